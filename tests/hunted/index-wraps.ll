; llc -mtriple=amdgcn -mcpu=gfx90a -O2
define i32 @f(i32 %a0, ptr addrspace(1) %a1) {
  %v0 = shl i32 %a0, 4
  %v1 = add i32 %v0, 16
  %v2 = getelementptr inbounds i8, ptr addrspace(1) %a1, i32 %v1
  %v3 = atomicrmw nand ptr addrspace(1) %v2, i32 2147483647 syncscope("workgroup") seq_cst
  ret i32 %v3
}
