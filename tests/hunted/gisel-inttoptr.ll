; llc -mtriple=amdgcn -mcpu=gfx1200 -global-isel -O2
define i64 @f(i64 %a0) {
  %v0 = inttoptr i64 %a0 to ptr addrspace(3)
  %v1 = ptrtoint ptr addrspace(3) %v0 to i64
  ret i64 %v1
}
