; llc -mtriple=amdgcn -mcpu=gfx942 -O2
define float @f(bfloat %a0, float %a1) {
  %v0 = fpext bfloat %a0 to float
  %v1 = call float @llvm.maximumnum.f32(float %v0, float %a1)
  ret float %v1
}
declare float @llvm.maximumnum.f32(float, float)
