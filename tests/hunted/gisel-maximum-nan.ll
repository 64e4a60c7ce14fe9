; llc -mtriple=amdgcn -mcpu=gfx906 -O2 -global-isel
define float @f(float %a0, float %a1) {
  %v0 = call float @llvm.maxnum.f32(float %a1, float 1.0)
  %v1 = call float @llvm.maximum.f32(float %v0, float %a0)
  ret float %v1
}
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.maximum.f32(float, float)
