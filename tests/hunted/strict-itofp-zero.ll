; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2
define float @f(i32 %a0) strictfp {
  %v0 = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %a0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %v0
}
declare float @llvm.experimental.constrained.sitofp.f32.i32(i32, metadata, metadata)
