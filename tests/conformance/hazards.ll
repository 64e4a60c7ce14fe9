; Functions that make llc place waits. Each takes a buffer of 256 bytes and a small number.

define i32 @loads_in_flight(ptr addrspace(1) %p, i32 %n) {
  %pb = getelementptr i32, ptr addrspace(1) %p, i32 9
  %pc = getelementptr i32, ptr addrspace(1) %p, i32 20
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %pb
  %c = load i32, ptr addrspace(1) %pc
  %an = mul i32 %a, %n
  %ab = xor i32 %an, %b
  %r = mul i32 %ab, %c
  ret i32 %r
}

define i32 @wide_copy(ptr addrspace(1) %p, i32 %n) {
  %q = getelementptr i32, ptr addrspace(1) %p, i32 16
  %v = load <4 x i32>, ptr addrspace(1) %p
  %w = insertelement <4 x i32> %v, i32 %n, i32 1
  store volatile <4 x i32> %w, ptr addrspace(1) %q
  %x = mul <4 x i32> %w, %w
  store <4 x i32> %x, ptr addrspace(1) %p
  ret i32 7
}

define <2 x i16> @halves(ptr addrspace(1) %p, i32 %n) {
  %q = getelementptr i16, ptr addrspace(1) %p, i32 9
  %low = load i16, ptr addrspace(1) %p
  %high = load i16, ptr addrspace(1) %q
  %short = trunc i32 %n to i16
  %sum = add i16 %low, %short
  %half = insertelement <2 x i16> poison, i16 %sum, i32 0
  %both = insertelement <2 x i16> %half, i16 %high, i32 1
  %r = mul <2 x i16> %both, %both
  ret <2 x i16> %r
}

define i32 @sum(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %x = load i32, ptr addrspace(1) %at
  %more = add i32 %total, %x
  store i32 %total, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define i32 @load_or_not(ptr addrspace(1) %p, i32 %n) {
entry:
  %early = load i32, ptr addrspace(1) %p
  %small = icmp ult i32 %n, 2
  br i1 %small, label %other, label %done
other:
  %q = getelementptr i32, ptr addrspace(1) %p, i32 5
  %late = load i32, ptr addrspace(1) %q
  br label %done
done:
  %r = phi i32 [ %early, %entry ], [ %late, %other ]
  ret i32 %r
}

define i32 @scalar_loads(ptr addrspace(1) %p, i32 %n) {
  %address = ptrtoint ptr addrspace(1) %p to i64
  %uniform = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %address)
  %table = inttoptr i64 %uniform to ptr addrspace(4)
  %q = getelementptr i32, ptr addrspace(4) %table, i32 12
  %a = load i32, ptr addrspace(4) %table
  %b = load i32, ptr addrspace(4) %q
  %index = and i32 %a, 15
  %at = getelementptr i32, ptr addrspace(4) %table, i32 %index
  %c = load i32, ptr addrspace(4) %at
  %quotient = udiv i32 %b, 7
  %r = add i32 %quotient, %c
  ret i32 %r
}

define i32 @lanes(ptr addrspace(1) %p, i32 %n) {
  %square = mul i32 %n, %n
  %lane = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
  %x = call i32 @llvm.amdgcn.readlane.i32(i32 %square, i32 %lane)
  %r = call i32 @llvm.amdgcn.writelane.i32(i32 %x, i32 1, i32 %n)
  ret i32 %r
}

define i32 @stack(ptr addrspace(1) %p, i32 %n) {
  %slots = alloca [40 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %slots, i32 %n
  store volatile i32 %n, ptr addrspace(5) %at
  %r = load volatile i32, ptr addrspace(5) %at
  ret i32 %r
}

define i32 @modes(ptr addrspace(1) %p, i32 %n) {
  call void @llvm.amdgcn.s.setreg(i32 2049, i32 1)
  call void @llvm.amdgcn.s.setreg(i32 2049, i32 0)
  %r = call i32 @llvm.amdgcn.s.getreg(i32 6145)
  ret i32 %r
}

define i64 @carries(ptr addrspace(1) %p, i32 %n) {
  %x = load i64, ptr addrspace(1) %p
  %wide = zext i32 %n to i64
  %sum = add i64 %x, %wide
  %less = icmp ult i64 %sum, %x
  %chosen = select i1 %less, i64 %wide, i64 %sum
  %divisor = or i32 %n, 1
  %low = trunc i64 %chosen to i32
  %quotient = sdiv i32 %low, %divisor
  %extended = sext i32 %quotient to i64
  %r = sub i64 %chosen, %extended
  ret i64 %r
}
