; Stores the quotient and the remainder of a signed division.
define amdgpu_kernel void @sdiv_i64(ptr addrspace(1) %quotient, ptr addrspace(1) %remainder, i64 %a, i64 %b) #0 {
  %q = sdiv i64 %a, %b
  %r = srem i64 %a, %b
  store i64 %q, ptr addrspace(1) %quotient
  store i64 %r, ptr addrspace(1) %remainder
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" }
