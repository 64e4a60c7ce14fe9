; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define i32 @f(i32 %a0) {
  %v0 = ashr i32 %a0, 31
  %v1 = call i32 @llvm.amdgcn.ubfe.i32(i32 %v0, i32 0, i32 11)
  ret i32 %v1
}
declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
