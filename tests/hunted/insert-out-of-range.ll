; llc -mtriple=amdgcn -mcpu=gfx942 -O0
define <2 x i32> @f(i32 %a0) {
  %v0 = insertelement <2 x i32> <i32 2, i32 3>, i32 0, i32 %a0
  ret <2 x i32> %v0
}
