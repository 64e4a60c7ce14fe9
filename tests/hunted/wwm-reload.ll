; llc -mtriple=amdgcn -mcpu=gfx1100 -O0
define i32 @f(i32 %a0) {
b0:
  br i1 false, label %b1, label %b2
b1:
  br label %b2
b2:
  %v0 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %a0, i32 2147483647)
  %v1 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v0)
  ret i32 %v1
}
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
