; llc -mtriple=amdgcn -mcpu=gfx90a -O2
define float @f(float %a0) "amdgpu-ieee"="false" {
  %v0 = call float @llvm.canonicalize.f32(float %a0)
  ret float %v0
}
declare float @llvm.canonicalize.f32(float)
