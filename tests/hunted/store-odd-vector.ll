; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O2
define void @f(ptr addrspace(1) %a0) {
  store <4 x i24> <i24 56, i24 56, i24 56, i24 56>, ptr addrspace(1) %a0
  ret void
}
