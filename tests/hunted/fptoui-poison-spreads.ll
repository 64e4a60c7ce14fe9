; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define <4 x i8> @f(<4 x float> %a0) {
  %v0 = fptoui <4 x float> %a0 to <4 x i8>
  ret <4 x i8> %v0
}
