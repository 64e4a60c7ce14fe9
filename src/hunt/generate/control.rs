//! Rules for control flow, calls and register pressure.

use super::rule::gives::*;
use super::rule::{Features as F, Rule, part, rule};

#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    rule(F::BRANCHES, 10, any, "br i1 {i1:compare}, label %y, label %n; %y:; .open; .let {x@T} {a@block}; .close; br label %j; \
        %n:; .open; .let {y@T:operand} {b@block}; .close; br label %j; %j:; phi $T [ {x}, {a} ], [ {y}, {b} ]"),
    rule(F::BRANCHES, 8, any, ".let {c@i1:compare} {k@T:operand}; %x = select i1 {c}, $T {T:operand}, $T {T:leaf}; .let {a@block}; \
        br i1 {c}, label [1:%y|%j], label [1:%j|%y]; %y:; .open; .let {y@T} {b@block}; .close; br label %j; \
        %j:; phi $T [ [{k}|%x], {a} ], [ [{y}|{y}|%x], {b} ]"),
    rule(F::BRANCHES, 3, any, ".let {x@T:operand}; %s = and i32 {i32}, 7; .let {a@block}; \
        switch i32 %s, label %j [ i32 0, label %p i32 {i32=1..3}, label %q i32 {i32=4..7}, label %p ]; \
        %p:; .open; .let {y@T} {c@i1} {b@block}; .close; br i1 {c}, label %j, label %q; %q:; .open; .let {z@T} {d@block}; .close; br label %j; \
        %j:; phi $T [ {x}, {a} ], [ {y}, {b} ], [ {z}, {d} ]"),
    // Two conditions that share their targets, which no `if` and `else` can spell.
    rule(F::BRANCHES, 4, any, ".let {x@T:operand} {c@i1:compare} {d@i1:compare}; br i1 {c}, label %p, label %q; \
        %p:; .open; .let {y@T} {a@block}; .close; br i1 {d}, label [1:%j|%r], label [1:%r|%j]; \
        %q:; .open; .let {z@T:operand} {e@i1} {b@block}; .close; br i1 {e}, label %r, label %j; \
        %r:; %m = phi $T [ {x}, {a} ], [ {z}, {b} ]; .open; .carry T %m; .let {w@T:step} {g@block}; .close; br label %j; \
        %j:; phi $T [ {y}, {a} ], [ {x}, {b} ], [ {w}, {g} ]"),
    rule(F::BRANCHES, 2, scalar_int, ".let {x@T:operand} {s@T:narrow} {a@block}; switch $T {s}, label %j [ $T 0, label %p $T [-1|1], label %q ]; \
        %p:; br label %j; %q:; .open; .let {y@T} {b@block}; .close; br label %j; %j:; phi $T [ {x}, {a} ], [ {T=any}, %p ], [ {y}, {b} ]"),
    rule(F::BRANCHES, 2, any, "%c = icmp eq i32 {i32}, {i32=any}; br i1 %c, label %u, label %j; %u:; [|call void @llvm.trap()]; unreachable; %j:; .is {T}")
        .with(F::PROMISES),

    rule(F::LOOPS, 12, any, "%n = and i32 {i32}, [3|7]; .let {x@T:operand} {a@block}; br label %h; \
        %h:; %i = phi i32 [ 0, {a} ], [ %k, %l ]; %p = phi $T [ {x}, {a} ], [ %r, %l ]; .open; .carry T %p; .carry i32 %i; \
        .let {y@T:step}; %r = select i1 [true|true|{i1}], $T {y}, $T %p; .close; br label %l; \
        %l:; %k = add i32 %i, 1; %c = icmp ult i32 %i, %n; br i1 %c, label %h, label %e; %e:; .is [%r|%r|%p]"),
    rule(F::LOOPS, 8, any, "%n = and i32 {i32}, 7; .let {x@T:operand} {a@block}; br label %h; \
        %h:; %i = phi i32 [ 0, {a} ], [ %k, %l ]; %p = phi $T [ {x}, {a} ], [ %r, %l ]; .open; .carry T %p; .carry i32 %i; \
        .let {y@T} {c@i1:compare} {b@block}; br i1 {c}, label %e, label %m; %m:; %r = select i1 true, $T {T:step}, $T %p; .close; br label %l; \
        %l:; %k = add i32 %i, 1; %d = icmp ult i32 %i, %n; br i1 %d, label %h, label %e; %e:; phi $T [ {y}, {b} ], [ [%r|%p], %l ]"),
    // What is the same for all lanes inside a loop differs after it, since they leave at different times.
    rule(F::LOOPS, 6, any, "%n = and i32 {i32}, 7; .let {a@block}; br label %h; %h:; %i = phi i32 [ 0, {a} ], [ %k, %l ]; \
        %b = phi i1 [ [true|false], {a} ], [ %o, %l ]; .open; .carry i32 %i; .carry i1 %b; .let {y@A} {z@i1}; %o = xor i1 {z}, [%b|true]; .close; br label %l; \
        %l:; %k = add i32 %i, 1; %c = icmp ult i32 %i, %n; br i1 %c, label %h, label %e; %e:; \
        .open; .carry A {y}; .carry i32 %k; %r = select i1 [%b|%o], $T {T}, $T {T:operand}; .close; .is %r"),
    // Two values that change places, and a second way back.
    rule(F::LOOPS, 4, any, "%n = and i32 {i32}, 3; .let {x@T:operand} {y@T} {a@block}; br label %h; \
        %h:; %i = phi i32 [ 0, {a} ], [ %k, %m ], [ %k, %l ]; %p = phi $T [ {x}, {a} ], [ %q, %m ], [ %q, %l ]; %q = phi $T [ {y}, {a} ], [ %p, %m ], [ %r, %l ]; \
        %k = add i32 %i, 1; %c = icmp ult i32 %i, %n; .open; .carry T %p; .carry i32 %i; %d = and i1 %c, {i1:compare}; br label %m; %m:; br i1 %d, label %h, label %s; \
        %s:; %r = select i1 true, $T {T:step}, $T %q; .close; br label %l; %l:; br i1 %c, label %h, label %e; %e:; .is [%r|%q]"),
    // A walk through an array, whose addresses are strength-reduced.
    rule(F::LOOPS, 30, stored, "%n = and i32 {i32}, 3; .let {x@T:operand} {s@P:address} {a@block}; br label %h; \
        %h:; %i = phi i32 [ [0|0|-2], {a} ], [ %k, %l ]; %p = phi $T [ {x}, {a} ], [ %r, %l ]; %j = [add|mul|shl|sub] i32 %i, {i32=1..4}; \
        %q = getelementptr [|inbounds] $T, $P {s}, i32 %j; %v = load $T, $P %q, align 1; .open; .carry T %v; .carry T %p; \
        %r = select i1 true, $T {T:step}, $T %p; [|store $T %r, $P %q, align 1]; .close; br label %l; \
        %l:; %k = add [|nsw] i32 %i, 1; %c = icmp slt i32 %i, %n; br i1 %c, label %h, label %e; %e:; .is [%r|%v]").with(F::MEMORY),
    part("step", 1, logical, "[add|xor|sub|mul|or] $T {T:leaf}, {T}"),
    part("step", 1, float, "[fadd|fmul] $T {T:leaf}, {T}"),

    rule(F::CALLS, 20, any, "[||tail] call $T {T=call}"),
    rule(F::CALLS, 10, scalar, ".define declare [1:|fastcc|amdgpu_gfx] $T @~e($U, i32[2:| inreg], $C[3:| signext| zeroext]) [|memory(none) nounwind willreturn]; \
        [||tail] call [1:|fastcc|amdgpu_gfx] $T @~e($U {U}, i32[2: {i32}| inreg {i32:uniform}], $C[3:| signext| zeroext] {C:operand})"),
    // The last arguments go on the stack.
    rule(F::CALLS, 8, any, ".define define $T @~g(<29 x i32> %p, $A %q, $T %x) noinline { ret $T %x }; \
        [|tail] call $T @~g(<29 x i32> zeroinitializer, $A {A}, $T {T})"),
    rule(F::CALLS, 6, stored, ".define define $T @~g(i32 %i, ptr addrspace(5) byval([2 x $T]) %p) noinline { \
        %q = getelementptr $T, ptr addrspace(5) %p, i32 %i %x = load $T, ptr addrspace(5) %q store $T zeroinitializer, ptr addrspace(5) %p ret $T %x }; \
        %m = alloca [2 x $T], addrspace(5); %n = getelementptr $T, ptr addrspace(5) %m, i32 1; store $T {T}, ptr addrspace(5) %m; store $T {T:operand}, ptr addrspace(5) %n; \
        %k = and i32 {i32}, 1; %r = call $T @~g(i32 %k, ptr addrspace(5) byval([2 x $T]) %m); %s = load $T, ptr addrspace(5) %m; select i1 {i1}, $T %r, $T %s"),
    rule(F::CALLS, 4, stored, ".define define void @~g(ptr addrspace(5) sret($T) %p, $T %x) noinline { store $T %x, ptr addrspace(5) %p ret void }; \
        %m = alloca $T, [1:align 16|align 64], addrspace(5); call void @~g(ptr addrspace(5) sret($T) %m, $T {T}); load $T, ptr addrspace(5) %m, align 16"),
    rule(F::CALLS, 4, any, ".define define $T @~g($T %x, $T %y) { ret $T %x }; .define define $T @~h($T %x, $T %y) { ret $T %y }; \
        %f = select i1 {i1}, ptr @~g, ptr @~h; [|tail] call $T %f($T {T}, $T {T:operand})"),
    rule(F::CALLS, 4, any, ".define define { $A, $T } @~g($T %x, $A %y) noinline { %a = insertvalue { $A, $T } poison, $A %y, 0 \
        %b = insertvalue { $A, $T } %a, $T %x, 1 ret { $A, $T } %b }; %p = call { $A, $T } @~g($T {T}, $A {A}); extractvalue { $A, $T } %p, 1"),

    rule(F::CALLS, 4, |ty| word(ty) || native_float(ty), "call $T asm sideeffect \"\", \"=[v|s],v\"($T {T:operand})"),

    rule(F::PRESSURE, 20, any, ".let {x@T}; .clobber [v|s]; select i1 {i1}, $T {x}, $T {T}"),
    rule(F::PRESSURE, 6, any, ".let {x@T} {c@i1:compare} {a@block}; br i1 {i1:compare}, label %y, label %j; \
        %y:; .open; .clobber [v|s]; .let {y@T} {b@block}; .close; br label %j; %j:; %p = phi $T [ {T=any}, {a} ], [ {y}, {b} ]; select i1 {c}, $T {x}, $T %p"),
    rule(F::PRESSURE, 10, any, ".attribute \"amdgpu-waves-per-eu\"=\"8,8\"; %a = load volatile <32 x i32>, ptr addrspace(1) {p@p1:leaf}, align 4; \
        %b = load volatile <32 x i32>, ptr addrspace(1) {p}, align 4; .let {x@T}; store volatile <32 x i32> %a, ptr addrspace(1) {p}, align 4; \
        store volatile <32 x i32> %b, ptr addrspace(1) {p}, align 4; .is {x}"),
];
