; Kernels as HIP's and tinygrad's front ends write them.

%Arguments = type { ptr, i32, ptr }
@partial = internal addrspace(3) global [32 x float] undef, align 16

; A struct that is passed by value holds the pointers.
define amdgpu_kernel void @in_struct(ptr addrspace(4) byref(%Arguments) align 8 %arguments) {
  %in = load ptr, ptr addrspace(4) %arguments
  %step.at = getelementptr inbounds i8, ptr addrspace(4) %arguments, i64 8
  %step = load i32, ptr addrspace(4) %step.at
  %out.at = getelementptr inbounds i8, ptr addrspace(4) %arguments, i64 16
  %out = load ptr, ptr addrspace(4) %out.at
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr inbounds i32, ptr %in, i32 %id
  %to = getelementptr inbounds i32, ptr %out, i32 %id
  %x = load i32, ptr %from
  %y = xor i32 %x, %step
  store i32 %y, ptr %to
  ret void
}

; The atomic optimiser adds the lanes' values up first.
define amdgpu_kernel void @total(ptr addrspace(1) noalias %in, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr inbounds float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %from
  %old = atomicrmw fadd ptr addrspace(1) %out, float %x syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @any_length(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out, i32 %bytes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %id, 5
  %from = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %offset
  %to = getelementptr inbounds i8, ptr addrspace(1) %out, i32 %offset
  %length = and i32 %bytes, 31
  call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %length, i1 false)
  ret void
}

; A total in an alloca, partial sums through LDS, and a workgroup of 4 by 8 of which only the count is stated.
define amdgpu_kernel void @dot(ptr noalias align 32 %out, ptr noalias align 32 %a, ptr noalias align 32 %b) #0 {
entry:
  %total = alloca [1 x float], addrspace(5)
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %row = shl i32 %y, 2
  %id = add i32 %row, %x
  %first = shl i32 %id, 2
  store float 0.0, ptr addrspace(5) %total
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = add i32 %first, %i
  %a.at = getelementptr inbounds float, ptr %a, i32 %at
  %b.at = getelementptr inbounds float, ptr %b, i32 %at
  %left = load float, ptr %a.at
  %right = load float, ptr %b.at
  %old = load float, ptr addrspace(5) %total
  %product = fmul nsz arcp contract afn float %left, %right
  %new = fadd nsz arcp contract afn float %old, %product
  store float %new, ptr addrspace(5) %total
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %meet
meet:
  %own = load float, ptr addrspace(5) %total
  %own.at = getelementptr inbounds float, ptr addrspace(3) @partial, i32 %id
  store float %own, ptr addrspace(3) %own.at
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %opposite = xor i32 %id, 31
  %other.at = getelementptr inbounds float, ptr addrspace(3) @partial, i32 %opposite
  %other = load float, ptr addrspace(3) %other.at
  %sum = fsub nsz arcp contract afn float %own, %other
  %to = getelementptr inbounds float, ptr %out, i32 %id
  store float %sum, ptr %to
  ret void
}

; Each workitem reads 4,096 dwords of its own, as in the product of two large matrices.
define amdgpu_kernel void @long_rows(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = shl i32 %id, 12
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi i32 [ 0, %entry ], [ %new, %loop ]
  %at = add i32 %first, %i
  %from = getelementptr inbounds i32, ptr addrspace(1) %in, i32 %at
  %four = load <4 x i32>, ptr addrspace(1) %from
  %most = call i32 @llvm.vector.reduce.umax.v4i32(<4 x i32> %four)
  %new = xor i32 %old, %most
  %next = add i32 %i, 4
  %more = icmp ult i32 %next, 4096
  br i1 %more, label %loop, label %end
end:
  %to = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  store i32 %new, ptr addrspace(1) %to
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,32" }
