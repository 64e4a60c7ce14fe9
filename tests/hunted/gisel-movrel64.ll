; llc -mtriple=amdgcn -mcpu=gfx1010 -global-isel -O2
define amdgpu_gs i64 @f(<9 x i64> inreg %a0, i32 inreg %a1) {
  %v0 = extractelement <9 x i64> %a0, i32 %a1
  ret i64 %v0
}
