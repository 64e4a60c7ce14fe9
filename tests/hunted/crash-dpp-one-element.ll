; llc -mtriple=amdgcn -mcpu=gfx1200 -O2
define <1 x i32> @f() {
  %v0 = call <1 x i32> @llvm.amdgcn.update.dpp.v1i32(<1 x i32> <i32 -1>, <1 x i32> zeroinitializer, i32 282, i32 15, i32 1, i1 true)
  ret <1 x i32> %v0
}
declare <1 x i32> @llvm.amdgcn.update.dpp.v1i32(<1 x i32>, <1 x i32>, i32, i32, i32, i1)
