; llc -mtriple=amdgcn -mcpu=gfx900 -mattr=+enable-flat-scratch -O2
define half @f(i1 inreg %a0) {
  %v0 = alloca <4 x i32>, align 16, addrspace(5)
  %v1 = alloca [2 x half], align 16, addrspace(5)
  %v2 = getelementptr half, ptr addrspace(5) %v1, i32 1
  store half zeroinitializer, ptr addrspace(5) %v1
  %v3 = load half, ptr addrspace(5) %v0, align 1
  store half %v3, ptr addrspace(5) %v2
  %v4 = select i1 %a0, ptr addrspace(5) %v1, ptr addrspace(5) %v2
  %v5 = load half, ptr addrspace(5) %v4
  ret half %v5
}
