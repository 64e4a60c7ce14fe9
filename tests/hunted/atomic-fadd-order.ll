; llc -mtriple=amdgcn -mcpu=gfx1010 -O2
define float @f(ptr addrspace(1) inreg %a0) {
  %v0 = atomicrmw fadd ptr addrspace(1) %a0, float 0xBFF0000000000000 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{ }
  ret float %v0
}
