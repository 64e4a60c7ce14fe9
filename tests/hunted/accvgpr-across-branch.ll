; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -O0
define float @f(i32 inreg %a0, i8 inreg %a1) "amdgpu-dx10-clamp"="false" {
b0:
  %v0 = and i32 %a0, 7
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v6, %b3 ]
  %v2 = phi float [ 0xC7B0000000000000, %b0 ], [ %v5, %b3 ]
  %v3 = icmp ule i8 %a1, %a1
  br i1 %v3, label %b4, label %b2
b2:
  %v4 = fmul float %v2, %v2
  %v5 = select i1 true, float %v4, float %v2
  br label %b3
b3:
  %v6 = add i32 %v1, 1
  %v7 = icmp ult i32 %v1, %v0
  br i1 %v7, label %b1, label %b4
b4:
  %v8 = phi float [ %v2, %b1 ], [ %v2, %b3 ]
  %v9 = fptosi float %v8 to i32
  %v10 = sitofp i32 %v9 to float
  %v11 = fadd float %v10, %v10
  %v12 = call float @llvm.fabs.f32(float %v8)
  %v13 = fneg float %v12
  %v14 = call float @llvm.amdgcn.frexp.mant.f32(float %v13)
  %v15 = fsub float %v11, %v14
  ret float %v15
}
declare float @llvm.fabs.f32(float)
declare float @llvm.amdgcn.frexp.mant.f32(float)
