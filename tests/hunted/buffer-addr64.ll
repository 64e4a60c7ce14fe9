; llc -mtriple=amdgcn -mcpu=gfx700 -O2
define i32 @f(ptr addrspace(8) %a0) {
  %v0 = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %a0, i32 64, i32 0, i32 0)
  ret i32 %v0
}
declare i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8), i32, i32, i32)
