; llc -mtriple=amdgcn -mcpu=gfx942 -O2
define i32 @f(i32 inreg %a0) {
  %v0 = call i32 @llvm.amdgcn.ds.permute(i32 2, i32 %a0)
  %v1 = call i32 @llvm.amdgcn.readlane.i32(i32 %v0, i32 7)
  ret i32 %v1
}
declare i32 @llvm.amdgcn.ds.permute(i32, i32)
declare i32 @llvm.amdgcn.readlane.i32(i32, i32)
