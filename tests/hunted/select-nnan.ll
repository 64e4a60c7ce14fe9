; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2
define float @f(float %a0, float %a1) {
  %v0 = fcmp olt float %a0, %a1
  %v1 = select nnan i1 %v0, float %a1, float %a0
  ret float %v1
}
