; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -O0
define { i32, i16 } @f(i32 %a0, i32 %a1) {
b0:
  %v0 = and i32 %a0, 3
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v3, %b1 ], [ %v3, %b2 ]
  %v2 = phi i32 [ %a1, %b0 ], [ 0, %b1 ], [ 0, %b2 ]
  %v3 = add i32 %v1, 1
  %v4 = icmp ult i32 %v1, %v0
  %v5 = and i1 %v4, true
  br i1 %v5, label %b1, label %b2
b2:
  br i1 %v4, label %b1, label %b3
b3:
  %v6 = insertvalue { i32, i16 } poison, i32 %v2, 0
  ret { i32, i16 } %v6
}
