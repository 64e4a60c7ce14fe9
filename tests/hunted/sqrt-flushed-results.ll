; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define float @f(float %a0) "denormal-fp-math"="preserve-sign,ieee" {
  %v0 = call float @llvm.sqrt.f32(float %a0)
  ret float %v0
}
declare float @llvm.sqrt.f32(float)
