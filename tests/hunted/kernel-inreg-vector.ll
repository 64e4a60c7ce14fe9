; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2
define amdgpu_kernel void @f(<16 x i1> inreg %a0, ptr addrspace(1) %out) {
  %v0 = bitcast <16 x i1> %a0 to i16
  store i16 %v0, ptr addrspace(1) %out
  ret void
}
