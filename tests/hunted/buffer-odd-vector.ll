; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define void @f(ptr addrspace(7) inreg %a0) {
  store <2 x i24> <i24 -37, i24 -37>, ptr addrspace(7) %a0, align 4
  ret void
}
