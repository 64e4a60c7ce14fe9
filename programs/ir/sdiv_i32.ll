; Stores the quotient and the remainder of a signed division.
define amdgpu_kernel void @sdiv_i32(ptr addrspace(1) %quotient, ptr addrspace(1) %remainder, i32 %a, i32 %b) #0 {
  %q = sdiv i32 %a, %b
  %r = srem i32 %a, %b
  store i32 %q, ptr addrspace(1) %quotient
  store i32 %r, ptr addrspace(1) %remainder
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" }
