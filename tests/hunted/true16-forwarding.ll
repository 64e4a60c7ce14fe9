; llc -mtriple=amdgcn -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2
define signext i8 @f(i8 %a0, i8 %a1, i8 %a2, i1 %a3) {
  br i1 %a3, label %b0, label %b1
b0:
  %v0 = icmp ne i8 %a1, 127
  %v1 = select i1 %v0, i8 %a1, i8 %a0
  ret i8 %v1
b1:
  %v2 = call i8 @llvm.smax.i8(i8 %a2, i8 %a1)
  ret i8 %v2
}
declare i8 @llvm.smax.i8(i8, i8)
