; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2
define half @f(half inreg %a0, i1 inreg %a1, half %a2, i32 inreg %a3) {
b0:
  br i1 %a1, label %b2, label %b1
b1:
  %v0 = uitofp i32 %a3 to half
  br label %b2
b2:
  %v1 = phi half [ %a0, %b0 ], [ %v0, %b1 ]
  %v2 = call half @llvm.copysign.f16(half %v1, half %a2)
  ret half %v2
}
declare half @llvm.copysign.f16(half, half)
