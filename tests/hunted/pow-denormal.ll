; llc -mtriple=amdgcn -mcpu=gfx700 -O2
define float @f(float %a0) {
  %v0 = call float @llvm.pow.f32(float %a0, float 0x3810000000000000)
  ret float %v0
}
declare float @llvm.pow.f32(float, float)
