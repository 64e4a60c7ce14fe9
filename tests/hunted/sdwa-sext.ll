; llc -mtriple=amdgcn -mcpu=gfx90a -O2
define float @f(i16 %a0) {
  %v0 = ashr i16 %a0, 8
  %v1 = zext i16 %v0 to i32
  %v2 = sitofp i32 %v1 to float
  ret float %v2
}
