; llc -mtriple=amdgcn -mcpu=gfx1010 -global-isel -O1
define i32 @f(i32 inreg %a0) {
  %v0 = icmp ule i32 %a0, %a0
  %v1 = select i1 %v0, i32 1, i32 -16711936
  %v2 = freeze i32 %v1
  ret i32 %v2
}
