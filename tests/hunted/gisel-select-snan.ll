; llc -mtriple=amdgcn -mcpu=gfx1200 -O2 -global-isel
define float @f(float %a0) {
  %v0 = fcmp ult float %a0, 1.0
  %v1 = select i1 %v0, float %a0, float 1.0
  ret float %v1
}
