; llc -mtriple=amdgcn -mcpu=gfx908 -O2
define i32 @f(i32 %a0, i32 %a1) {
  %v0 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %a0, i32 148, i32 15, i32 15, i1 true)
  %v1 = sub i32 -16777216, %v0
  %v2 = add i32 %v1, %a1
  ret i32 %v2
}
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
