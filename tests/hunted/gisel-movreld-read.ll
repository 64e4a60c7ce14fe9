; llc -mtriple=amdgcn -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -global-isel
define <16 x i32> @f(i32 inreg %a0, i32 inreg %a1) {
  %v0 = insertelement <16 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>, i32 %a0, i32 %a1
  ret <16 x i32> %v0
}
