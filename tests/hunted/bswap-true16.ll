; llc -mtriple=amdgcn -mcpu=gfx1150 -O0
define i64 @f(i64 %a0) {
  %v0 = call i64 @llvm.bswap.i64(i64 %a0)
  ret i64 %v0
}
declare i64 @llvm.bswap.i64(i64)
