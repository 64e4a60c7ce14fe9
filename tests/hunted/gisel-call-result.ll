; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+wavefrontsize64 -global-isel -O2
define i4 @f.g10(i4 %x.10, i4 %y.10) { ret i4 %x.10 }
define i4 @f.h10(i4 %x.10, i4 %y.10) { ret i4 %y.10 }
define i4 @f.g15(i4 %a0) noinline {
entry:
  %t1502 = xor i4 %a0, -1
  %a.1501 = xor i4 %t1502, -7
  %b.1501 = and i4 %a.1501, -7
  %t1501 = xor i4 %b.1501, %t1502
  ret i4 %t1501
}
define i4 @f(i1 %a0, i4 %a1) {
  %v0 = select i1 %a0, ptr @f.g10, ptr @f.h10
  %v1 = call i4 %v0(i4 0, i4 %a1)
  %v2 = call i4 @f.g15(i4 0)
  ret i4 %v1
}
