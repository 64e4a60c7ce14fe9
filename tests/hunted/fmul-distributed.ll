; llc -mtriple=amdgcn -mcpu=gfx900 -O2
define float @f(float %a0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %v0 = fsub fast float %a0, -1.0
  %v1 = fmul float %v0, 0x405D329580000000
  ret float %v1
}
