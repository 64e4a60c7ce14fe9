; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 -global-isel
define amdgpu_kernel void @f(ptr addrspace(1) %a0, <5 x i24> %a1) {
  store <5 x i24> %a1, ptr addrspace(1) %a0
  ret void
}
