; llc -mtriple=amdgcn -mcpu=gfx1200 -O2
define <2 x half> @f(half %a0) {
  %v0 = insertelement <2 x half> <half 0xH8000, half 0xH8000>, half %a0, i32 0
  ret <2 x half> %v0
}
