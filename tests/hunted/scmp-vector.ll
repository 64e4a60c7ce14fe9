; llc -mtriple=amdgcn -mcpu=gfx700 -O2
define <6 x i32> @f(<6 x i64> %a0, <6 x i64> %a1) {
  %v0 = call <6 x i32> @llvm.scmp.v6i32.v6i64(<6 x i64> %a0, <6 x i64> %a1)
  ret <6 x i32> %v0
}
declare <6 x i32> @llvm.scmp.v6i32.v6i64(<6 x i64>, <6 x i64>)
