; llc -mtriple=amdgcn -mcpu=gfx900 -global-isel -O2
define <2 x i28> @f(<7 x i8> %a0) {
  %v0 = bitcast <7 x i8> %a0 to <2 x i28>
  ret <2 x i28> %v0
}
