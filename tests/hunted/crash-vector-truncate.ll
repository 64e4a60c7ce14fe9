; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel -O2
define amdgpu_kernel void @f(ptr addrspace(1) %a0) {
  store <4 x i24> <i24 10, i24 60, i24 858667, i24 0>, ptr addrspace(1) %a0
  ret void
}
