; Division with operands in SGPRs, and with one pair in each lane.

define amdgpu_ps i32 @sdiv_i32(i32 inreg %a, i32 inreg %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}

define amdgpu_ps i32 @udiv_i32(i32 inreg %a, i32 inreg %b) {
  %q = udiv i32 %a, %b
  ret i32 %q
}

define amdgpu_ps i64 @sdiv_i64(i64 inreg %a, i64 inreg %b) {
  %q = sdiv i64 %a, %b
  ret i64 %q
}

define i16 @sdiv_i16_lanes(i16 %a, i16 %b) {
  %q = sdiv i16 %a, %b
  ret i16 %q
}

define i32 @sdiv_i32_lanes(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}

define i64 @sdiv_i64_lanes(i64 %a, i64 %b) {
  %q = sdiv i64 %a, %b
  ret i64 %q
}

define i128 @sdiv_i128_lanes(i128 %a, i128 %b) {
  %q = sdiv i128 %a, %b
  ret i128 %q
}

define amdgpu_kernel void @sdiv_i32_arrays(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %id
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %id
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %n = load i32, ptr addrspace(1) %a.at
  %d = load i32, ptr addrspace(1) %b.at
  %q = sdiv i32 %n, %d
  store i32 %q, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
