; llc -mtriple=amdgcn -mcpu=gfx1030 -O2
define i32 @f(ptr %a0) {
  %v0 = atomicrmw usub_sat ptr %a0, i32 29 syncscope("workgroup") monotonic, align 8, !amdgpu.no.fine.grained.memory !{ }, !amdgpu.no.remote.memory !{ }
  ret i32 %v0
}
