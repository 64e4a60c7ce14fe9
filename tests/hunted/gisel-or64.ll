; llc -mtriple=amdgcn -mcpu=gfx700 -global-isel -O2
define i64 @f(i64 %a0) {
  %v0 = or i64 -3, %a0
  ret i64 %v0
}
