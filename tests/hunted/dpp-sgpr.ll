; llc -mtriple=amdgcn -mcpu=gfx1200 -O2
define i32 @f(i32 inreg %a0, i32 %a1) {
  %v0 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %a0, i32 350, i32 15, i32 15, i1 true)
  %v1 = add i32 %v0, %a1
  %v2 = shl i32 %v1, 31
  ret i32 %v2
}
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
