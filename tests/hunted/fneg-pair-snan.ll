; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2
define <2 x float> @f(<2 x float> %a0) {
  %v0 = fneg <2 x float> %a0
  ret <2 x float> %v0
}
