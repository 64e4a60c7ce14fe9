; llc -mtriple=amdgcn -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2
define half @f(float %a0) strictfp {
  %v0 = call half @llvm.fptrunc.round.f16.f32(float %a0, metadata !"round.downward")
  ret half %v0
}
declare half @llvm.fptrunc.round.f16.f32(float, metadata)
