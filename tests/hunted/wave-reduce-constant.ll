; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+wavefrontsize64 -O2
define i32 @f() {
  %v0 = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 -2, i32 1)
  ret i32 %v0
}
declare i32 @llvm.amdgcn.wave.reduce.xor.i32(i32, i32)
