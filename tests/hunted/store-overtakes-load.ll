; llc -mtriple=amdgcn -mcpu=gfx803 -O0
define amdgpu_kernel void @f(ptr addrspace(1) %a0, ptr addrspace(1) %a1, ptr addrspace(1) %a2) {
  %v0 = load i32, ptr addrspace(1) %a2, align 4
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) align 4 %a1, ptr addrspace(1) align 4 %a2, i32 14, i1 false)
  store i32 %v0, ptr addrspace(1) %a0
  ret void
}
declare void @llvm.memmove.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)
