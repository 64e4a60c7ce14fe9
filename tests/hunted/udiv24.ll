; llc -mtriple=amdgcn -mcpu=gfx90a -O2
define i32 @f(i32 %a0, i32 %a1) {
  %v0 = lshr i32 %a0, 8
  %v1 = and i32 %a1, 65535
  %v2 = urem i32 %v0, %v1
  ret i32 %v2
}
