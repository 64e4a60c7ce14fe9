; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2
define amdgpu_kernel void @f(ptr addrspace(1) %out, double %a0) {
  %v0 = call float @llvm.fptrunc.round.f32.f64(double %a0, metadata !"round.downward")
  store float %v0, ptr addrspace(1) %out
  ret void
}
declare float @llvm.fptrunc.round.f32.f64(double, metadata)
