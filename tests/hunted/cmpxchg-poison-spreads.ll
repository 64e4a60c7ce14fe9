; llc -mtriple=amdgcn -mcpu=gfx950 -O2
define i32 @f(ptr %a0) {
  %v0 = fptoui float 0xBFFB334AC0000000 to i8
  %v1 = cmpxchg ptr %a0, i8 -45, i8 %v0 monotonic monotonic
  ret i32 0
}
