; llc -mtriple=amdgcn -mcpu=gfx700 -global-isel -O2
define float @f(float %a0, float %a1) {
  %v0 = call float @llvm.fabs.f32(float %a1)
  %v1 = bitcast float %v0 to i32
  %v2 = call float @llvm.ldexp.f32.i32(float %a0, i32 %v1)
  ret float %v2
}
declare float @llvm.fabs.f32(float)
declare float @llvm.ldexp.f32.i32(float, i32)
