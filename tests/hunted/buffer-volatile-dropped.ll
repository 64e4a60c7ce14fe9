; llc -mtriple=amdgcn -mcpu=gfx1100 -O2
define void @f(ptr addrspace(7) inreg %a0) {
  %v0 = load volatile i32, ptr addrspace(7) %a0
  ret void
}
