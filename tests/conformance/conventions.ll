; A function or two for each part of each calling convention.

@table = private addrspace(4) constant [8 x i16] [i16 3, i16 -1, i16 4, i16 1, i16 -5, i16 9, i16 2, i16 6]

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workitem.id.y()
declare i32 @llvm.amdgcn.workgroup.id.x()

define signext i8 @extended(i8 signext %a, i16 zeroext %b, i1 zeroext %c) {
  %x = sext i8 %a to i32
  %y = zext i16 %b to i32
  %z = zext i1 %c to i32
  %sum = add i32 %x, %y
  %shifted = ashr i32 %sum, 9
  %all = add i32 %shifted, %z
  %r = trunc i32 %all to i8
  ret i8 %r
}

define i1 @unextended(i8 %a, i16 %b, i1 %c) {
  %x = zext i8 %a to i16
  %less = icmp ult i16 %b, %x
  %r = xor i1 %less, %c
  ret i1 %r
}

define i72 @odd_widths(i72 %a, i40 %b, i7 %c) {
  %x = zext i40 %b to i72
  %y = zext i7 %c to i72
  %sum = add i72 %a, %x
  %r = xor i72 %sum, %y
  ret i72 %r
}

define i32 @in_sgprs(i32 inreg %a, i32 %b, i32 inreg %unused, i32 inreg %c) {
  %x = sub i32 %a, %c
  %r = xor i32 %x, %b
  ret i32 %r
}

define { i16, [2 x i32] } @aggregates({ i8, i64 } %s, [2 x i16] %list) {
  %wide = extractvalue { i8, i64 } %s, 1
  %second = extractvalue [2 x i16] %list, 1
  %shifted = lshr i64 %wide, 20
  %middle = trunc i64 %shifted to i32
  %x = insertvalue { i16, [2 x i32] } zeroinitializer, i16 %second, 0
  %r = insertvalue { i16, [2 x i32] } %x, i32 %middle, 1, 1
  ret { i16, [2 x i32] } %r
}

define <3 x i16> @halves(<3 x i16> %a, <3 x i16> %b) {
  %r = sub <3 x i16> %a, %b
  ret <3 x i16> %r
}

define <2 x i8> @bytes(<2 x i8> %a, <2 x i8> %b) {
  %r = xor <2 x i8> %a, %b
  ret <2 x i8> %r
}

define i64 @on_the_stack([30 x i32] %many, i64 %a, i16 %b, i1 %c) {
  %last = extractvalue [30 x i32] %many, 29
  %x = zext i32 %last to i64
  %y = zext i16 %b to i64
  %z = zext i1 %c to i64
  %sum = add i64 %a, %x
  %more = add i64 %y, %z
  %r = sub i64 %sum, %more
  ret i64 %r
}

define i32 @callee(i32 %a, i32 %b) noinline {
  call void asm sideeffect "; clobber", "~{v41},~{s36}"()
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @caller(i32 %a, i32 %b) {
  %x = call i32 @callee(i32 %a, i32 %b)
  %y = call i32 @callee(i32 %b, i32 7)
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @private_array(i32 %a, i32 %b, i1 %which) {
  %array = alloca [2 x i32], addrspace(5)
  %second = getelementptr i32, ptr addrspace(5) %array, i32 1
  store volatile i32 %a, ptr addrspace(5) %array
  store volatile i32 %b, ptr addrspace(5) %second
  %index = zext i1 %which to i32
  %at = getelementptr i32, ptr addrspace(5) %array, i32 %index
  %r = load volatile i32, ptr addrspace(5) %at
  ret i32 %r
}

define i16 @constant_table(i32 %a) {
  %index = and i32 %a, 7
  %at = getelementptr [8 x i16], ptr addrspace(4) @table, i32 0, i32 %index
  %r = load i16, ptr addrspace(4) %at
  ret i16 %r
}

define void @through_pointers(ptr addrspace(1) %to, ptr addrspace(4) %from, i8 %a) {
  %x = load i8, ptr addrspace(4) %from
  %r = add i8 %x, %a
  store i8 %r, ptr addrspace(1) %to
  ret void
}

define ptr addrspace(1) @pointer_values(ptr addrspace(1) %p, ptr addrspace(3) %q) {
  %offset = ptrtoint ptr addrspace(3) %q to i32
  %r = getelementptr i16, ptr addrspace(1) %p, i32 %offset
  ret ptr addrspace(1) %r
}

define i32 @ids(i32 %a) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %sum = add i32 %a, %x
  %r = add i32 %sum, %group
  ret i32 %r
}

define i32 @diverges(i32 %a, i32 %b) {
start:
  %count = and i32 %a, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %loop ]
  %x = phi i32 [ %b, %start ], [ %r, %loop ]
  %r = mul i32 %x, 3
  %next = add i32 %i, 1
  %done = icmp uge i32 %i, %count
  br i1 %done, label %end, label %loop
end:
  ret i32 %r
}

define void @used_by_asm(i32 %a, i64 %b) {
  %x = zext i32 %a to i64
  %r = add i64 %x, %b
  call void asm sideeffect "; use $0", "v"(i64 %r)
  ret void
}

define amdgpu_gfx i32 @graphics(i32 inreg %a, i32 %b, i64 inreg %c) {
  call void asm sideeffect "; clobber", "~{s12}"()
  %high = lshr i64 %c, 32
  %x = trunc i64 %high to i32
  %y = sub i32 %a, %x
  %r = xor i32 %y, %b
  ret i32 %r
}

define amdgpu_ps float @pixel(i32 inreg %a, i32 %unused, i32 %b) {
  %x = sub i32 %a, %b
  %r = bitcast i32 %x to float
  ret float %r
}

define amdgpu_cs { i64, float } @compute(i64 inreg %a, i32 inreg %b, i32 %c) {
  %wide = zext i32 %b to i64
  %x = add i64 %a, %wide
  %y = xor i32 %c, %b
  %z = bitcast i32 %y to float
  %first = insertvalue { i64, float } undef, i64 %x, 0
  %r = insertvalue { i64, float } %first, float %z, 1
  ret { i64, float } %r
}

define amdgpu_kernel void @kernel_arguments(i8 %a, ptr addrspace(1) %out, <3 x i32> %b, i16 %c, { i8, i64 } %d) {
  %x = sext i8 %a to i32
  %y = extractelement <3 x i32> %b, i32 2
  %z = zext i16 %c to i32
  %wide = extractvalue { i8, i64 } %d, 1
  %w = trunc i64 %wide to i32
  %sum = add i32 %x, %y
  %other = xor i32 %z, %w
  %r = sub i32 %sum, %other
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @kernel_byref(ptr addrspace(1) %out, i8 %a, ptr addrspace(4) byref([3 x i16]) align 4 %list, i16 %b) {
  %at = getelementptr i16, ptr addrspace(4) %list, i32 2
  %x = load i16, ptr addrspace(4) %at
  %r = sub i16 %x, %b
  store i16 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @kernel_ids(ptr addrspace(1) %out, ptr addrspace(1) %in) "amdgpu-no-workitem-id-x" {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %sum = add i32 %x, %y
  %index = add i32 %sum, %group
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %index
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %index
  %value = load i32, ptr addrspace(1) %from
  %r = mul i32 %value, %value
  store i32 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @kernel_race(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %x
  %value = load i32, ptr addrspace(1) %from
  %r = add i32 %value, 5
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @kernel_call(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %r = call i32 @caller(i32 %a, i32 %b)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
