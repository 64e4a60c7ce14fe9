; llc -mtriple=amdgcn -mcpu=gfx90a -mattr=+enable-flat-scratch -O0
define i32 @f(i32 inreg %a0) {
b0:
  %v0 = icmp eq i32 %a0, 0
  %v1 = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 0, i32 1)
  br i1 %v0, label %b1, label %b2
b1:
  br label %b2
b2:
  %v2 = phi i32 [ %v1, %b0 ], [ 2, %b1 ]
  ret i32 %v2
}
declare i32 @llvm.amdgcn.wave.reduce.sub.i32(i32, i32)
