; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2
define i32 @f(i32 inreg %a0, i32 inreg %a1) {
  %v0 = ashr i32 %a0, 8
  %v1 = ashr i32 %a1, 8
  %v2 = call i32 @llvm.smax.i32(i32 %v0, i32 -128)
  %v3 = call i32 @llvm.smin.i32(i32 %v2, i32 127)
  %v4 = call i32 @llvm.smax.i32(i32 %v1, i32 -128)
  %v5 = call i32 @llvm.smin.i32(i32 %v4, i32 127)
  %v6 = and i32 %v3, 255
  %v7 = shl i32 %v5, 8
  %v8 = or i32 %v6, %v7
  ret i32 %v8
}
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.smin.i32(i32, i32)
