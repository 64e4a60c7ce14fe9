; llc -mtriple=amdgcn -mcpu=gfx600 -global-isel -O2
define i32 @f(ptr addrspace(1) %a0) {
  %v0 = load atomic i16, ptr addrspace(1) %a0 monotonic, align 2
  %v1 = sext i16 %v0 to i32
  ret i32 %v1
}
