//! Rules for addresses, each kind of memory, atomics and buffers.

use super::rule::gives::*;
use super::rule::{Features as F, Rule, part, rule};
use crate::ir::Type;
use crate::target::Generation::{Gfx7, Gfx8};

/// Pointers that may be far from their base.
fn far(ty: &Type) -> bool {
    matches!(ty, Type::Pointer(0 | 1 | 4))
}

/// What one atomic instruction, or a loop around one, can update.
fn atomic(ty: &Type) -> bool {
    matches!(ty, Type::Int(8 | 16 | 32 | 64))
}

fn atomic_float(ty: &Type) -> bool {
    float(ty) && matches!(ty.bits(), 16 | 32 | 64)
}

/// What a buffer intrinsic can load or store.
fn buffered(ty: &Type) -> bool {
    scalar(ty) && matches!(ty.bits(), 8 | 16 | 32 | 64)
        || ty.scalar().bits() >= 16 && stored(ty) && matches!(ty.bits(), 32 | 64 | 96 | 128)
}

#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    part("divergent", 3, stored, "%i = call i32 @llvm.amdgcn.workitem.id.x(); %p = getelementptr $T, ptr addrspace(1) {p1:leaf}, i32 %i; \
        load $T, ptr addrspace(1) %p"),
    part("divergent", 2, fixed::<32>, "call i32 @llvm.amdgcn.workitem.id.[x|x|x|y|z]()"),
    part("address", 3, pointer, ".is {T:leaf}"),
    part("address", 2, pointer, "getelementptr [|inbounds|nuw] i8, $T {T:leaf}, i32 [16|32|64|256|1024|2048]"),
    part("address", 2, far, "getelementptr [|inbounds] i8, $T {T:leaf}, i64 [-16|4096|-4096|8192|65536|1048576|-1048576|8388608|4294967296|-4294967312]"),
    part("address", 2, pointer, "%i = and i32 {i32}, 7; %j = [add|sub|or|add nuw|xor] i32 %i, {i32=-9..300}; getelementptr [|inbounds] <4 x i32>, $T {T:leaf}, i32 %j"),
    part("address", 1, pointer, "%i = [zext|sext] i8 {i8} to i64; %p = getelementptr [1:|inbounds] <4 x i32>, $T {T:leaf}, i64 %i; \
        getelementptr [1:|inbounds] <4 x i32>, $T %p, i64 {i64=-300..300}"),
    // A 32-bit offset, which may wrap where the address does not.
    part("address", 2, far, "%i = [shl i32 {i32}, 4|and i32 {i32}, -16]; %j = [add|add|or|sub|add nuw|add nsw] i32 %i, [16|-16|2048|0]; \
        %k = [zext|zext|sext] i32 %j to i64; %p = getelementptr [|inbounds] i8, $T {T:leaf}, i64 %k; getelementptr [|inbounds] i8, $T %p, i64 [0|16|-16|4096]"),
    part("address", 1, pointer, "select i1 {i1}, $T {T:leaf}, $T {T:leaf}"),

    rule(F::MEMORY, 10, stored, "load [||||volatile] $T, $P {P:address}[|, align 1|, align 2|, align 4]"),
    rule(F::MEMORY, 5, stored, "load $T, ptr addrspace([1:1|4]) {[1:p1|p4]:address}[|, align 1|, align 2|, align 4][|||[1:|, !invariant.load !{ }]|, !nontemporal !{ i32 1 }]"),
    rule(F::MEMORY, 8, any, ".let {x@T}; store [||||volatile] $A {A:operand}, $P {P:address}[|, align 1|, align 2|, align 4]; .is {x}"),
    rule(F::MEMORY, 5, stored, "store $A {A}, $P {p@P:address}, align [1|4]; %q = getelementptr i8, $P [{p}|{p}|{P:leaf}], i32 {i32=0..4}; load $T, $P %q, align 1"),
    rule(F::MEMORY, 5, stored, "%a = load $T, $P {p@P:address}, align [1:1|4]; %q = getelementptr $T, $P {p}, i32 [{i32=1..2}|64|255|256]; \
        [|store $A {A}, $P {P:address}, align 1]; %b = load $T, $P %q, align [1:1|4]; \
        store $T [%b|{T}], $P {p}, align [1:1|4]; store $T [%a|{T=any}], $P %q, align [1:1|4]; .is [%a|%b]"),
    // Neighbours of two types, which may be merged.
    rule(F::MEMORY, 4, stored, "%q = getelementptr [|inbounds] $T, $P {p@P:address}, i32 1; .let {x@T:operand} {y@A:operand}; \
        [store $T {x}, $P {p}, align 4; store $A {y}, $P %q, align 1; .is {T}\
        |%a = load $T, $P {p}, align 4; %b = load $A, $P %q, align 1; store $A %b, ptr addrspace(1) {p1:leaf}, align 1; .is %a]"),
    rule(F::MEMORY, 3, |ty| int(ty) && stored(ty), "%a = load $T, $P {p@P:address}; %b = [and|or|xor] $T %a, {T=[any|byte_mask]}; store $T %b, $P {p}; .is {T}"),
    rule(F::MEMORY, 3, |ty| vector(ty) && stored(ty), "%a = load $E, $P {P:address}; insertelement $T {T}, $E %a, i32 {T=index}"),
    // A byte or a half to and from one half of a register.
    rule(F::MEMORY, 3, fixed::<32>, "[%a = load i8, $P {p@P:address}; %b = [zext|sext] i8 %a to i16|%b = load i16, $P {p@P:address}]; \
        [|store i16 {i16}, $P [{p}|{P:address}]]; %v = insertelement <2 x i16> [{v2i16}|zeroinitializer], i16 %b, i32 [0|1]; bitcast <2 x i16> %v to i32"),
    rule(F::MEMORY, 2, scalar_int, "%a = [lshr|ashr] $T {x@T}, {T=byte_shift}; %b = trunc $T %a to $N; store $N %b, $P {P:address}; .is {x}"),
    rule(F::MEMORY, 2, stored, "call void @llvm.[[memmove|memcpy|memcpy.inline].#P.#Q.i32($P [1:|align 4|align 16] {p@P:address}, $Q [1:|align 4|align 16] {Q:address}\
        |memset.#P.i32($P [1:|align 4|align 16] {p@P:address}, i8 {i8:operand}], i32 [{i32=1..40}|{i32=1..40}|{i32=41..300}], i1 false); load $T, $P {p}, align 1"),
    rule(F::MEMORY, 3, stored, "%a = load [1:{ i8, $T }|[2 x $T]|<{ i16, $T }>|{ <3 x i16>, $T }], $P {P:address}, align [1|4]; \
        [|store [1:{ i8, $T }|[2 x $T]|<{ i16, $T }>|{ <3 x i16>, $T }] %a, $Q {Q:address}, align 4]; extractvalue [1:{ i8, $T }|[2 x $T]|<{ i16, $T }>|{ <3 x i16>, $T }] %a, 1"),
    rule(F::MEMORY, 3, stored, ".define @~t = internal addrspace([1:4|1]) constant [4 x $T] [ $T {T=any}, $T {T=any}, $T {T=any}, $T {T=any} ]; \
        %i = and i32 {i32}, [1|3]; %p = getelementptr $T, ptr addrspace([1:4|1]) @~t, i32 %i; load $T, ptr addrspace([1:4|1]) %p"),
    rule(F::MEMORY, 1, stored, ".define @~v = [|protected] addrspace(1) global [4 x $T] zeroinitializer; %p = getelementptr $T, ptr addrspace(1) @~v, i32 {i32=0..3}; \
        load $T, ptr addrspace(1) %p"),
    rule(F::MEMORY, 2, scalar_int, "%a = load $N, ptr addrspace([1:1|4]) {[1:p1|p4]:address}, align [1|4], !range !{ $N [0|-2], $N 1 }; [zext|sext] $N %a to $T")
        .with(F::PROMISES),

    rule(F::POINTERS, 6, word, "%p = inttoptr $T {T} to ptr addrspace([1:0|1|3|4|5]); \
        %q = getelementptr [i8|i16|<3 x i32>|[5 x i64]], ptr addrspace([1:0|1|3|4|5]) %p, $C {C:operand}; ptrtoint ptr addrspace([1:0|1|3|4|5]) %q to $T"),
    rule(F::POINTERS, 8, fixed::<1>, "%p = inttoptr i64 {i64} to ptr addrspace([1:1|3|5]); %q = getelementptr i8, ptr addrspace([1:1|3|5]) %p, $C {C:operand}; \
        icmp [eq|ne|ult|sgt] ptr addrspace([1:1|3|5]) %q, [%p|null]"),
    rule(F::POINTERS, 6, fixed::<1>, "%p = inttoptr i32 [{i32}|{i32:bitwise}|-1|0] to ptr addrspace([1:3|5]); %f = addrspacecast ptr addrspace([1:3|5]) %p to ptr; \
        [icmp eq ptr %f, null|call i1 @llvm.amdgcn.is.[shared|private](ptr %f)]").with(F::CALLED).since(Gfx7),
    rule(F::POINTERS, 3, fixed::<32>, "%p = inttoptr i32 [{i32}|{i32:bitwise}|-1] to ptr addrspace([1:3|5]); %f = addrspacecast ptr addrspace([1:3|5]) %p to ptr; \
        %g = select i1 {i1}, ptr %f, ptr null; %q = addrspacecast ptr %g to ptr addrspace([1:3|5]); ptrtoint ptr addrspace([1:3|5]) %q to i32")
        .with(F::CALLED).since(Gfx7),
    rule(F::POINTERS, 2, word, "%p = getelementptr [i8|i32], ptr addrspace(7) {p7:leaf}, $C {C:operand}; ptrtoint ptr addrspace(7) %p to $T").with(F::BUFFERS),

    rule(F::STACK, 12, stored, "%m = alloca [4 x $T], addrspace(5); store [4 x $T] zeroinitializer, ptr addrspace(5) %m; \
        %i = and i32 {i32}, 3; %p = getelementptr $T, ptr addrspace(5) %m, i32 [%i|{i32=0..3}]; store [|||volatile] $T {T}, ptr addrspace(5) %p; \
        %j = and i32 {i32}, 1; %b = getelementptr [2:|inbounds] $T, ptr addrspace(5) %m, i32 [%j|%j|0]; \
        %q = getelementptr [2:|inbounds] $T, ptr addrspace(5) %b, i32 {i32=0..2}; load $T, ptr addrspace(5) %q"),
    rule(F::STACK, 10, stored, "%m = alloca [1:<4 x i32>|<8 x i16>|<16 x i8>|<2 x i64>], align 16, addrspace(5); \
        store [1:<4 x i32> {v4i32}|<8 x i16> {v8i16}|<16 x i8> {v16i8}|<2 x i64> {v2i64}], ptr addrspace(5) %m; %i = and i32 {i32}, [1|2|4|6|7]; \
        %p = getelementptr i8, ptr addrspace(5) %m, i32 [%i|{i32=0..8}]; \
        [store $C {C}, ptr addrspace(5) %p, align 1|call void @llvm.memset.p5.i32(ptr addrspace(5) %p, i8 {i8:operand}, i32 {i32=1..8}, i1 false)|]; \
        %q = getelementptr i8, ptr addrspace(5) %m, i32 [%i|0|{i32=0..8}]; load $T, ptr addrspace(5) %q, align 1"),
    // Types that fill no whole bytes can be loaded only where they were stored.
    rule(F::STACK, 5, any, "%m = alloca [2 x $T][|, align 16], addrspace(5); %n = getelementptr $T, ptr addrspace(5) %m, i32 1; \
        store [1:|volatile] $T {T}, ptr addrspace(5) %m[2:|, align 1]; store $T {T:operand}, ptr addrspace(5) %n[2:|, align 1]; \
        %p = select i1 {i1:operand}, ptr addrspace(5) %m, ptr addrspace(5) %n; load [1:|volatile] $T, ptr addrspace(5) %p[2:|, align 1]"),
    // An index that is negative, or counts down, from inside the object.
    rule(F::STACK, 5, |ty| scalar(ty) && stored(ty), "%m = alloca [1:[8 x $T]|[2 x [4 x $T]]|[2 x <4 x $T>]|[3 x <3 x $T>]], addrspace(5); \
        store [1:[8 x $T]|[2 x [4 x $T]]|[2 x <4 x $T>]|[3 x <3 x $T>]] zeroinitializer, ptr addrspace(5) %m; \
        %a = getelementptr $T, ptr addrspace(5) %m, i32 {i32=4..6}; store [|volatile] $T {T}, ptr addrspace(5) %a; \
        %i = [or i8 {i8}, -2|ashr i8 {i8}, 7|lshr i8 {i8}, 7]; %j = [2:sext i8 %i to i32|sext i8 %i to i64|or i8 %i, 0|sext i8 %i to i16]; \
        %p = getelementptr [|inbounds] $T, ptr addrspace(5) [%a|%m], [2:i32|i64|i8|i16] %j; \
        %q = getelementptr $T, ptr addrspace(5) %p, i32 [0|1|4]; load $T, ptr addrspace(5) %q").with(F::FRAMES),
    rule(F::STACK, 3, stored, "%m = alloca [4 x $T], addrspace(5); store [4 x $T] [ $T {T=any}, $T {T=any}, $T {T=any}, $T {T=any} ], ptr addrspace(5) %m; \
        %a = getelementptr $T, ptr addrspace(5) %m, i32 {i32=1..2}; store $T {T}, ptr addrspace(5) %a; \
        call void @llvm.[memmove|memcpy].p5.p5.i32(ptr addrspace(5) [2:%m|%a], ptr addrspace(5) [2:%a|%m], i32 [1|2|4|6|8|16], i1 false); \
        %i = and i32 {i32}, 3; %p = getelementptr $T, ptr addrspace(5) %m, i32 %i; load $T, ptr addrspace(5) %p").with(F::FRAMES),
    // Offsets too large for an instruction, and a frame that must be aligned.
    rule(F::STACK, 3, stored, "%b = alloca [[1100|1100|2100] x i32], align [4|64|256], addrspace(5); %m = alloca [2 x $T], addrspace(5); \
        store volatile i32 {i32:operand}, ptr addrspace(5) %b; %i = and i32 {i32}, 1; %p = getelementptr $T, ptr addrspace(5) %m, i32 [%i|1]; \
        store volatile $T {T}, ptr addrspace(5) %p; load volatile $T, ptr addrspace(5) %p").with(F::FRAMES),
    rule(F::STACK, 2, stored, "%i = and i32 {i32}, 3; %n = add i32 %i, 1; .let {x@T}; [1:|%s = call ptr addrspace(5) @llvm.stacksave.p5()]; \
        .here %m = alloca $T, i32 %n, align [16|128], addrspace(5); \
        %p = getelementptr $T, ptr addrspace(5) %m, i32 %i; store volatile $T {x}, ptr addrspace(5) %p, align 1; .let {y@T}; \
        %z = load volatile $T, ptr addrspace(5) %p, align 1; [1:|call void @llvm.stackrestore.p5(ptr addrspace(5) %s)]; select i1 {i1}, $T {y}, $T %z").with(F::FRAMES),
    rule(F::STACK, 3, stored, "%m = alloca [2 x $T], addrspace(5); store [2 x $T] zeroinitializer, ptr addrspace(5) %m; \
        %f = addrspacecast ptr addrspace(5) %m to ptr; %i = and i32 {i32}, 1; %j = sub i32 1, %i; %p = getelementptr [|inbounds] $T, ptr %f, i32 [%i|%j]; \
        %q = select i1 {i1}, ptr %p, ptr {p0:leaf}; store $T {T}, ptr %q; load $T, ptr addrspace(5) %m")
        .with(F::FRAMES).since(Gfx7),

    rule(F::LDS, 20, stored, ".attribute \"amdgpu-flat-work-group-size\"=\"1,128\"; %i = call i32 @llvm.amdgcn.workitem.id.x(); %j = shl i32 %i, 1; \
        %p = getelementptr $T, ptr addrspace(3) {T=variable}, i32 %j; %q = getelementptr $T, ptr addrspace(3) %p, i32 1; \
        store $T {T}, ptr addrspace(3) %p; store $T {T:operand}, ptr addrspace(3) %q; %k = and i32 {i32}, 1; \
        %r = getelementptr [$T|i8], ptr addrspace(3) %p, i32 %k; load [|volatile] $T, ptr addrspace(3) %r, align 1"),
    rule(F::LDS, 10, stored, ".attribute \"amdgpu-flat-work-group-size\"=\"[1:1,128|64,64|1,32]\"; %i = call i32 @llvm.amdgcn.workitem.id.x(); \
        %j = [xor i32 %i, 1|sub i32 [31|63|127], %i|lshr i32 %i, 1]; %p = getelementptr $T, ptr addrspace(3) {v@T=variable}, i32 %i; \
        store $T {T}, ptr addrspace(3) %p; fence syncscope(\"workgroup\") release; call void @llvm.amdgcn.s.barrier(); fence syncscope(\"workgroup\") acquire; \
        %q = getelementptr $T, ptr addrspace(3) {v}, i32 %j; load $T, ptr addrspace(3) %q"),

    rule(F::ATOMICS, 25, atomic, "atomicrmw [add|sub|and|or|xor|xchg|min|max|umin|umax|nand|uinc_wrap|udec_wrap|usub_cond|usub_sat] $Q {Q:address}, $T {T:operand} \
        [|syncscope(\"agent\")|syncscope(\"workgroup\")] [monotonic|monotonic|seq_cst][||, align 8][|, !amdgpu.no.fine.grained.memory !{ }, !amdgpu.no.remote.memory !{ }]"),
    rule(F::ATOMICS, 10, word, "%a = atomicrmw [add|sub|and|or|xor|min|max|umin|umax] $Q {Q:leaf}, $T {T:operand} syncscope(\"agent\") monotonic; .is [%a|{T}]"),
    rule(F::ATOMICS, 5, atomic, "atomicrmw [1:add|or|xor|and|sub|umax|umin] $Q {Q:address}, $T [1:0|0|0|-1|0|0|-1] [monotonic|acquire]"),
    rule(F::ATOMICS, 8, atomic, ".let {x@T:operand}; %p = cmpxchg $Q {Q:address}, $T [{x}|{T=-1..1}], $T {T} monotonic monotonic; %v = extractvalue { $T, i1 } %p, 0; \
        %c = extractvalue { $T, i1 } %p, 1; select i1 [%c|true], $T %v, $T {x}"),
    rule(F::ATOMICS, 10, atomic_float, "atomicrmw [fadd|fsub|fmin|fmax|fminimum|fmaximum] $Q {Q:address}, $T {T:operand} [|syncscope(\"agent\")] monotonic\
        [|, !amdgpu.no.fine.grained.memory !{ }]"),
    rule(F::ATOMICS, 6, |ty| atomic(ty) || scalar_float(ty), "[|store atomic $T {T:operand}, $Q {Q:address} [monotonic|release], align 8]; \
        load atomic $T, $Q {Q:address} [unordered|monotonic|acquire], align 8"),

    part("offset", 3, fixed::<32>, "%i = and i32 {i32}, [28|252]; [add|add|or|sub] i32 %i, [0|4|16|64|4092|4096|8200]"),
    part("offset", 2, fixed::<32>, ".is [0|4|16|64|4092|4096|65540]"),
    part("offset", 1, fixed::<32>, "%i = or i32 {i32}, [-16|-64]; %j = and i32 %i, -4; add i32 %j, [16|64|4096]"),
    rule(F::BUFFERS, 10, buffered, "call $T @llvm.amdgcn.[1:raw|struct].ptr.buffer.load.#T(ptr addrspace(8) {p8:leaf}, [1:|i32 {i32:offset},] i32 {i32:offset}, i32 [0|0|16|{i32:offset}], i32 0)"),
    rule(F::BUFFERS, 6, buffered, "call void @llvm.amdgcn.[1:raw|struct].ptr.buffer.store.#T($T {T}, ptr addrspace(8) {r@p8:leaf}, [1:|i32 {i@i32:offset},] i32 {o@i32:offset}, i32 0, i32 0); \
        %q = add i32 {o}, [0|4|8]; [call void @llvm.amdgcn.[1:raw|struct].ptr.buffer.store.#T($T {T:operand}, ptr addrspace(8) {r}, [1:|i32 {i},] i32 %q, i32 0, i32 0); .is {T}\
        |call $T @llvm.amdgcn.[1:raw|struct].ptr.buffer.load.#T(ptr addrspace(8) {r}, [1:|i32 {i},] i32 %q, i32 0, i32 0)]"),
    rule(F::BUFFERS, 3, word, "%a = call $T @llvm.amdgcn.raw.ptr.buffer.load.#T(ptr addrspace(8) {r@p8:leaf}, i32 {o@i32:offset}, i32 0, i32 0); %q = add i32 {o}, [4|8]; \
        %b = call $T @llvm.amdgcn.raw.ptr.buffer.load.#T(ptr addrspace(8) {r}, i32 %q, i32 0, i32 0); sub $T %a, %b"),
    rule(F::BUFFERS, 4, word, "call $T @llvm.amdgcn.raw.ptr.buffer.atomic.[[swap|add|sub|smin|umin|smax|umax|and|or|xor|inc|dec].#T(|cmpswap.#T($T {T:operand}, ]$T {T:operand}, \
        ptr addrspace(8) {p8:leaf}, i32 {i32:offset}, i32 0, i32 0)"),
    rule(F::BUFFERS, 4, |ty| buffered(ty) && ty.scalar().bits() == 32, "call $T @llvm.amdgcn.s.buffer.load.#T(<4 x i32> {v4i32:descriptor}, i32 {i32:offset}, i32 0)"),
    rule(F::BUFFERS, 2, buffered, "%r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) {p1:address}, i16 0, i64 [16|4096|-1], i32 822243328); \
        call $T @llvm.amdgcn.raw.ptr.buffer.load.#T(ptr addrspace(8) %r, i32 {i32:offset}, i32 0, i32 0)").since(Gfx8),
    rule(F::BUFFERS, 3, word, "[atomicrmw [add|sub|and|xchg|min|umax|uinc_wrap|udec_wrap] ptr addrspace(7) {p7:address}, $T {T:operand} monotonic\
        |%p = cmpxchg ptr addrspace(7) {p7:address}, $T {T}, $T {T} monotonic monotonic; extractvalue { $T, i1 } %p, 0]"),
];
