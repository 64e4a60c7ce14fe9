; llc -mtriple=amdgcn -mcpu=gfx950 -global-isel -O2
define <3 x bfloat> @f(<3 x bfloat> %a0) {
  ret <3 x bfloat> %a0
}
