; llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2
define <2 x float> @f(<2 x i1> %a0, <2 x i32> %a1, <2 x i32> %a2) {
  %v0 = select <2 x i1> %a0, <2 x i32> %a1, <2 x i32> %a2
  %v1 = xor <2 x i32> %v0, <i32 -2147483648, i32 -2147483648>
  %v2 = bitcast <2 x i32> %v1 to <2 x float>
  ret <2 x float> %v2
}
