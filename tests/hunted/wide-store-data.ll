; llc -mtriple=amdgcn -mcpu=gfx950 -O0
define amdgpu_kernel void @f(ptr addrspace(8) %a0) {
  %v0 = addrspacecast ptr addrspace(8) %a0 to ptr addrspace(7)
  store  i105 6, ptr addrspace(7) %v0, align 1
  ret void
}
