; llc -mtriple=amdgcn -mcpu=gfx803 -O2
define i32 @f(i32 %a0) {
  %v0 = alloca [2 x i32], addrspace(5)
  %v1 = addrspacecast ptr addrspace(5) %v0 to ptr
  store i32 %a0, ptr %v1
  ret i32 0
}
