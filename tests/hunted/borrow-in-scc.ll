; llc -mtriple=amdgcn -mcpu=gfx950 -O2
define i128 @f(i128 %a0, i128 inreg %a1) {
  %v0 = shl i128 %a0, 88
  %v1 = or i128 %v0, %a1
  %v2 = sub i128 1, %v1
  ret i128 %v2
}
