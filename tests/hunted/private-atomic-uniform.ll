; llc -mtriple=amdgcn -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2
define i32 @f(ptr addrspace(5) inreg %a0) {
  %v0 = atomicrmw fadd ptr addrspace(5) %a0, bfloat 0xR3480 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{ }
  ret i32 0
}
