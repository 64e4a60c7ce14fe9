; llc -mtriple=amdgcn -mcpu=gfx803 -O2
define half @f(double %a0) {
  %v0 = call half @llvm.experimental.constrained.fptrunc.f16.f64(double %a0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret half %v0
}
declare half @llvm.experimental.constrained.fptrunc.f16.f64(double, metadata, metadata)
