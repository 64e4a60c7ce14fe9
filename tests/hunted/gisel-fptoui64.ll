; llc -mtriple=amdgcn -mcpu=gfx600 -global-isel -O2
define i64 @f(double %a0) {
  %v0 = fptoui double %a0 to i64
  ret i64 %v0
}
