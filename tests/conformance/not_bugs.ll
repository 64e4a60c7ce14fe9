; Functions that llc compiles rightly, each for the reason that it gives.

; A store that the range check drops may be forwarded to a load.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
define i32 @f(ptr addrspace(7) %a0) {
  store i32 4092, ptr addrspace(7) %a0, align 1
  %v0 = load i32, ptr addrspace(7) %a0, align 1
  ret i32 %v0
}

; An undefined lane may be one that is off.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906
define i32 @f(i64 %a0) {
  %v0 = trunc i64 %a0 to i32
  %v1 = call i32 @llvm.amdgcn.ds.swizzle(i32 %v0, i32 32772)
  %v2 = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %v1)
  %v3 = call i32 @llvm.amdgcn.writelane.i32(i32 %v2, i32 %v2, i32 %v1)
  ret i32 %v3
}

; An `inbounds` pointer does not leave the stack's aperture and come back.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a
define float @f(float %a0, i8 %a1, ptr %a2, float %a3) {
  %v0 = sext i8 %a1 to i32
  %v1 = getelementptr inbounds <4 x i32>, ptr %a2, i32 %v0
  %v2 = getelementptr inbounds <4 x i32>, ptr %v1, i32 243
  store  float %a0, ptr %v2, align 1
  ret float %a3
}

; A denormal of either sign may be flushed to a zero divisor.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
define float @f(double %a0, float %a1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %v0 = fptrunc double %a0 to float
  %v1 = call float @llvm.copysign.f32(float %a1, float %v0)
  %v2 = fdiv float 0.0, %v1
  ret float %v2
}

; So may that of a remainder.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
define float @f(double %a0, float %a1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %v0 = fptrunc double %a0 to float
  %v1 = call float @llvm.copysign.f32(float %a1, float %v0)
  %v2 = frem float 0.0, %v1
  ret float %v2
}

; So may the operand of a reciprocal root.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
define float @f(float %a0, float %a1, float %a2) {
  %v0 = call float @llvm.amdgcn.fmad.ftz.f32(float %a1, float %a2, float %a0)
  %v1 = fmul  float %v0, 0.5
  %v2 = call float @llvm.amdgcn.rsq.f32(float %v1)
  ret float %v2
}

; In whole-wave mode a lane that is off divides by zero.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010
define i32 @f(i32 %a0) {
  %v0 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %a0, i32 -2147483648)
  %v1 = and i32 %v0, 1
  %v2 = udiv i32 %v0, %v1
  %v3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 -2147483648, i32 %v2, i32 302, i32 15, i32 15, i1 false)
  %v4 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v3)
  ret i32 %v4
}

; GFX6 loads three dwords as four.
; llc -mtriple=amdgcn -mcpu=gfx600
define <3 x i32> @f(ptr addrspace(8) %a0) {
  %v0 = call <3 x i32> @llvm.amdgcn.struct.ptr.buffer.load.v3i32(ptr addrspace(8) %a0, i32 4, i32 4096, i32 0, i32 0)
  ret <3 x i32> %v0
}

; `contract` lets two products of `half`s be added with one rounding.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942
define float @f(<2 x half> %a0, <2 x half> %a1, float %a2) "denormal-fp-math-f32"="preserve-sign" {
  %v0 = extractelement <2 x half> %a0, i32 0
  %v1 = extractelement <2 x half> %a1, i32 0
  %v2 = extractelement <2 x half> %a0, i32 1
  %v3 = extractelement <2 x half> %a1, i32 1
  %v4 = fpext half %v0 to float
  %v5 = fpext half %v1 to float
  %v6 = fpext half %v2 to float
  %v7 = fpext half %v3 to float
  %v8 = call contract float @llvm.fma.f32(float %v4, float %v5, float %a2)
  %v9 = call contract float @llvm.fma.f32(float %v6, float %v7, float %v8)
  ret float %v9
}

; An `inreg` argument must be the same in every lane.
; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel
define i32 @g(i32 inreg %a0) noinline {
  ret i32 %a0
}
define i32 @f(i32 %a0) {
  %v0 = call i32 @g(i32 inreg %a0)
  ret i32 %v0
}
