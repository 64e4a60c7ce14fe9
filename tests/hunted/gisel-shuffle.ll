; llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel -O2
define i32 @f(i32 %a0, i32 %a1) {
  %v0 = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %a0, i32 %a1)
  ret i32 %v0
}
declare i32 @llvm.amdgcn.wave.shuffle.i32(i32, i32)
