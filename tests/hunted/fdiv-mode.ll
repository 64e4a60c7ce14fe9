; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define float @f(float %a0, float %a1) "denormal-fp-math"="preserve-sign,ieee" {
  %v0 = fdiv float %a0, %a1
  ret float %v0
}
