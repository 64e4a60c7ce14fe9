; llc -mtriple=amdgcn -mcpu=gfx900 -O2
define float @f(half %a0) {
  %v0 = fpext half %a0 to float
  %v1 = call float @llvm.exp2.f32(float %v0)
  ret float %v1
}
declare float @llvm.exp2.f32(float)
