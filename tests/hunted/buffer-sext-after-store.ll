; llc -mtriple=amdgcn -mcpu=gfx1200 -O2
define i32 @f(ptr addrspace(7) %a0) {
  %v0 = load i16, ptr addrspace(7) %a0, align 1
  store i16 zeroinitializer, ptr addrspace(7) %a0, align 1
  %v1 = sext i16 %v0 to i32
  ret i32 %v1
}
