; A shader takes uniform values in SGPRs and returns integers there.
define amdgpu_ps <8 x i32> @mul_i256(i256 inreg %a, i256 inreg %b) {
  %product = mul i256 %a, %b
  %words = bitcast i256 %product to <8 x i32>
  ret <8 x i32> %words
}
