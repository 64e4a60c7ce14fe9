; llc -mtriple=amdgcn -mcpu=gfx900 -O2
define i32 @f(i32 %a0, i32 %a1) {
  %v0 = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 %a0, i32 263, i32 15, i32 15, i1 false)
  %v1 = call i32 @llvm.amdgcn.mul.u24(i32 %v0, i32 %a1)
  ret i32 %v1
}
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.mul.u24(i32, i32)
