; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define i32 @f(<4 x i32> %a0) {
  %v0 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %a0, i32 0, i32 0)
  ret i32 %v0
}
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
