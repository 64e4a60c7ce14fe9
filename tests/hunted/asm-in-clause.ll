; llc -mtriple=amdgcn -mcpu=gfx90a -O2
define i1 @f(<2 x i1> %a0, i1 %a1, ptr addrspace(1) %a2, ptr addrspace(1) %a3) {
  %v0 = load i32, ptr addrspace(1) %a3
  %v1 = extractelement <2 x i1> %a0, i32 %v0
  call void asm sideeffect "", "~{s4},~{s5},~{s6},~{s7},~{s8},~{s9},~{s10},~{s11},~{s12},~{s13},~{s14},~{s15},~{s16},~{s17},~{s18},~{s19},~{s20},~{s21},~{s22},~{s23},~{s24},~{s25},~{s26},~{s27},~{s28},~{s29}"()
  %v2 = load float, ptr addrspace(1) %a2
  %v3 = call i1 @llvm.is.fpclass.f32(float %v2, i32 13)
  %v4 = select i1 %v3, i1 %v1, i1 %a1
  ret i1 %v4
}
declare i1 @llvm.is.fpclass.f32(float, i32)
