; llc -mtriple=amdgcn -mcpu=gfx906 -O2
define <2 x i32> @f(<2 x i32> %a0, <2 x i32> %a1, i32 %a2) {
b0:
  %v0 = and i32 %a2, 7
  switch i32 %v0, label %b3 [ i32 0, label %b1 i32 1, label %b2 i32 5, label %b1 ]
b1:
  br i1 true, label %b3, label %b2
b2:
  br label %b3
b3:
  %v1 = phi <2 x i32> [ <i32 0, i32 0>, %b0 ], [ %a0, %b1 ], [ %a1, %b2 ]
  ret <2 x i32> %v1
}
