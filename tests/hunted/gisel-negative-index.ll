; llc -mtriple=amdgcn -mcpu=gfx950 -global-isel -O2
define i64 @f(<9 x i64> %a0, i32 inreg %a1) {
  %v0 = add i32 %a1, 2
  %v1 = extractelement <9 x i64> %a0, i32 %v0
  ret i64 %v1
}
