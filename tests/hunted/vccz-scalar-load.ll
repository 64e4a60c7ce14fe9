; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -O2
define amdgpu_kernel void @f(ptr addrspace(1) %a0, i64 %a1, i16 %a2, i32 %a3, i32 %a4, ptr addrspace(1) %a5) {
b0:
  %v0 = shl i64 %a1, 32
  %v1 = icmp sle i64 -1125899906842624, %v0
  %v2 = zext i16 %a2 to i32
  %v3 = call i32 @llvm.cttz.i32(i32 %v2, i1 false)
  br i1 %v1, label %b4, label %b1
b1:
  %v4 = icmp eq i16 %a2, 0
  br i1 %v4, label %b2, label %b3
b2:
  %v5 = or i32 %a3, -8388607
  %v6 = icmp ne i32 %v5, 0
  store i1 %v6, ptr addrspace(1) %a5
  ret void
b3:
  br label %b4
b4:
  %v7 = phi i32 [ %v3, %b0 ], [ %a4, %b3 ]
  store i32 %v7, ptr addrspace(1) %a0
  ret void
}
declare i32 @llvm.cttz.i32(i32, i1)
