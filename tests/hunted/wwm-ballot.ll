; llc -mtriple=amdgcn -mcpu=gfx1030 -O2
define i32 @f() {
  %v0 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %v1 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v0)
  ret i32 %v1
}
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
