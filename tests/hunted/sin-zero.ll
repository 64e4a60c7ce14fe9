; llc -mtriple=amdgcn -mcpu=gfx700 -O2
define float @f(float %a0) {
  %v0 = call float @llvm.sin.f32(float %a0)
  ret float %v0
}
declare float @llvm.sin.f32(float)
