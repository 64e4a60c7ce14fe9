; llc -mtriple=amdgcn -mcpu=gfx950 -O2
define i32 @f(i32 %a0, i32 %a1) {
  %v0 = and i32 %a0, 255
  %v1 = and i32 %v0, %a1
  %v2 = xor i32 %v0, -1
  %v3 = and i32 %v2, 255
  %v4 = xor i32 %v1, %v3
  ret i32 %v4
}
