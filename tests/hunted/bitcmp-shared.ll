; llc -mtriple=amdgcn -mcpu=gfx900 -O2
define amdgpu_kernel void @f(<2 x i64> %a0, i32 %a1, i64 %a2, ptr addrspace(1) %a3) {
  %v0 = and i32 %a1, 1
  %v1 = insertelement <2 x i64> %a0, i64 %a2, i32 %v0
  store <2 x i64> %v1, ptr addrspace(1) %a3
  ret void
}
