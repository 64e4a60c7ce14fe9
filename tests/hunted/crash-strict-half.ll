; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define half @f(half %a0, half %a1, half %a2) {
  %v0 = call half @llvm.experimental.constrained.fma.f16(half %a0, half %a1, half %a2, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret half %v0
}
declare half @llvm.experimental.constrained.fma.f16(half, half, half, metadata, metadata)
