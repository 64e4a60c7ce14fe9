//! Rules for integers: each operation, and the idioms that a back end's combines look for, with their near misses.

use super::rule::gives::*;
use super::rule::{Features as F, Rule, part, rule};
use crate::target::{Features, Generation, Target};

const ALWAYS: F = F::empty();

fn has_dots(target: Target) -> bool {
    target.has(Features::DOT)
}

#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    // Values with known bits.
    part("narrow", 4, int, "[zext|sext] $N {N} to $T"),
    part("narrow", 2, int, "and $T {T}, {T=mask}"),
    part("narrow", 3, int, "[lshr|ashr] $T {T}, {T=shift}"),
    part("narrow", 1, int, "%a = shl $T {T}, {s@T=shift}; ashr $T %a, {s}"),
    part("narrow", 1, word, "[and $T {T}, 16777215|lshr $T {T}, {T=7..9}|ashr $T {T}, {T=7..9}]"),
    part("byte", 3, int, "[zext|sext] $O {O} to $T"),
    part("byte", 3, bytes, "%a = [lshr|lshr|ashr] $T {T}, {T=byte_shift}; and $T %a, {T=255}"),
    part("byte", 2, bytes, "%a = [lshr|ashr] $T {T}, {T=byte_shift}; %b = trunc $T %a to $O; [zext|sext] $O %b to $T"),
    part("byte", 2, scalar_int, "%a = extractelement <4 x i8> {v4i8:leaf}, i32 {i32=0..3}; .let $O; [zext|sext] i8 %a to $T"),
    part("byte", 1, int, "%a = [lshr|ashr] $N {N}, {N=byte_shift}; [zext|sext] $N %a to $T"),
    part("placed", 4, int, "shl $T {T:byte}, {T=byte_shift}"),
    part("placed", 2, int, "and $T {T}, {T=byte_mask}"),
    part("placed", 2, int, "[shl|lshr|ashr] $T {T}, {T=byte_shift}"),
    part("placed", 2, int, "%a = [shl|lshr|ashr] $T {T}, {T=byte_shift}; [and|and|or] $T %a, {T=byte_mask}"),
    part("placed", 2, int, ".is {T:byte}"),
    part("placed", 1, bytes, "call $T @llvm.[bswap.#T($T {T})|fshr.#T($T {T}, $T {T}, $T {T=byte_shift})]"),
    part("product", 3, int, "%a = [1:zext|sext] $O {O} to $T; %b = [[1:zext|sext]|[1:zext|sext]|zext] $O {O} to $T; mul $T %a, %b"),
    part("product", 3, int, "mul $T {T:byte}, {T:byte}"),
    part("product", 1, int, "mul $T {T:narrow}, {T:narrow}"),
    part("amount", 3, int, ".is {T=shift}"),
    part("amount", 2, int, "and $T {T}, {T=amount_mask}"),
    part("amount", 1, int, "%a = and $T {T}, {T=amount_mask}; [or|xor|sub] $T {T=shift}, %a"),
    part("operand", 3, logical, ".is {T}"),
    part("operand", 2, logical, ".is {T=any}"),
    part("bitwise", 4, logical, "[and|or|xor] $T {T}, {T:operand}"),
    part("bitwise", 2, logical, "xor $T {T}, {T=-1}"),
    part("bitwise", 2, logical, ".is {T}"),
    part("half", 2, fixed::<16>, "%a = [lshr|ashr] i32 {i32}, [16|16|8]; trunc i32 %a to i16"),
    part("half", 1, fixed::<16>, "trunc i32 {i32} to i16"),
    part("half", 1, scalar, "extractelement $V {V}, i32 {V=index}"),
    part("half", 2, scalar, ".is {T:operand}"),
    part("swizzled", 2, vector, "shufflevector $T {T}, $T [{T}|poison|zeroinitializer], {T=shuffle}"),
    part("swizzled", 1, vector, "%a = insertelement $T poison, $E {E:half}, i32 0; shufflevector $T %a, $T poison, {T=splat}"),
    part("swizzled", 1, vector, "%a = insertelement $T {T=any}, $E {E:half}, i32 0; insertelement $T %a, $E {E:half}, i32 {T=index}"),
    part("swizzled", 1, vector, ".is {T:operand}"),
    part("flag", 1, int, "[zext|sext] $B {B:compare} to $T"),
    part("compare", 5, boolean, "icmp [eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge] $U {U}, {U:operand}"),
    part("compare", 1, boolean, "icmp [eq|ne] $U {U:bitwise}, {U=0}"),
    part("compare", 1, boolean, ".is {T}"),

    // Casts and comparisons.
    rule(ALWAYS, 5, int, "[zext|sext] $N {N} to $T"),
    rule(ALWAYS, 4, logical, "trunc $W {W} to $T"),
    rule(ALWAYS, 1, int, ".is {T:flag}"),
    rule(ALWAYS, 12, boolean, "icmp [eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge] $U {U}, {U:operand}"),
    rule(ALWAYS, 3, boolean, "icmp [eq|ne|ult|ugt|slt|sgt] $U {U:narrow}, [{U:narrow}|{U=any}]"),
    rule(ALWAYS, 2, boolean, "%a = and $U {U}, {m@U=power}; icmp [eq|ne] $U %a, [{m}|{U=0}]"),
    rule(ALWAYS, 2, boolean, "%a = [add|sub] $U {x@U}, {U:operand}; icmp [ult|ugt|ule|slt|eq] $U %a, [{x}|{U=0}]"),
    rule(ALWAYS, 1, boolean, "%a = select $B {B}, $U {k@U=any}, $U {U:operand}; icmp [eq|ne|ult|sgt] $U %a, {k}"),
    rule(ALWAYS, 1, boolean, "icmp [eq|ne|ult|ule|sgt|sle] $U {U:flag}, {U=-1..1}"),
    rule(ALWAYS, 1, boolean, "[add|sub|mul|icmp ult|icmp sgt|icmp eq] $T {T}, {T}"),

    rule(F::ARITHMETIC, 10, int, "[add|sub|mul] $T {T}, {T:operand}"),
    rule(F::ARITHMETIC, 2, int, "sub $T {T=any}, {T}"),
    rule(F::ARITHMETIC, 3, int, "%a = mul $T {T:narrow}, [{T:narrow}|{T:operand}]; [add|add|sub] $T %a, {T:operand}"),
    rule(F::ARITHMETIC, 2, int, "%a = mul $T {T:narrow}, [{T:narrow}|{T=any}]; [lshr|ashr] $T %a, {T=shift}"),
    rule(F::ARITHMETIC, 2, int, "%a = [1:zext|sext] $T {T} to $D; %b = [[1:zext|sext]|zext] $T {T:operand} to $D; \
        %c = [mul|mul|add|sub] $D %a, %b; %s = zext $T {T=bits} to $D; %d = [lshr|ashr] $D %c, [%s|%s|{D=1}]; trunc $D %d to $T"),
    rule(F::ARITHMETIC, 2, int, "%a = [add|shl|xor|mul] $T {T}, {T:amount}; [add|or|shl] $T %a, {T:amount}"),
    rule(F::ARITHMETIC, 1, int, "%a = add $T {T}, {T=1}; mul $T %a, {T}"),
    rule(F::ARITHMETIC, 3, int, "%a = [add|sub] $T {T}, {T:operand}; [add|sub] $T %a, {T:flag}"),
    rule(F::ARITHMETIC, 2, int, "%a = shl $T {T}, {T=1..4}; [add $T %a, {T}|sub $T {T}, %a]"),
    rule(F::ARITHMETIC, 2, int, "%a = mul $T {x@T}, {y@T:operand}; [add $T %a, [{x}|{y}]|sub $T {T:operand}, %a]"),
    rule(F::ARITHMETIC, 1, int, "%a = [and|or] $T {x@T}, {y@T}; %b = xor $T {x}, {y}; %c = [lshr|ashr] $T %b, {T=1}; [add|sub] $T %a, %c"),
    rule(F::ARITHMETIC, 2, fixed::<64>, "%a = [zext|sext] i32 {i32} to i64; %b = shl i64 %a, 32; %c = [zext|zext|sext] i32 {i32:operand} to i64; \
        %d = [or|add] i64 %b, %c; [add|sub|mul|and|xor] i64 [%d|%b], {T:operand}"),
    rule(F::ARITHMETIC, 1, fixed::<64>, "%a = [lshr|ashr] i64 {x@T}, 32; %b = mul i64 %a, [{T=any}|-4294967295|{T:narrow}]; add i64 %b, [{x}|{T}]"),
    rule(F::PROMISES, 3, scalar_int, "%c = icmp [ult|ugt|slt|sgt|ne] $T {x@T}, {T=power}; call void @llvm.assume(i1 %c); .is {x}"),
    rule(F::POISON, 2, boolean, "icmp samesign [ult|ugt|slt|sge] $U {U}, {U:operand}"),
    rule(F::POISON, 1, int, "call $T @llvm.abs.#T($T [{T}|{T:narrow}], i1 true)"),
    rule(F::POISON, 2, divisible, "%a = mul $T {T:narrow}, {k@T=nonzero}; [udiv|sdiv] exact $T %a, {k}").with(F::DIVISION),
    rule(F::POISON, 5, int, "[add|sub|mul|shl] [nsw|nuw|nuw nsw] $T {T:narrow}, [{T:narrow}|{T=shift}]"),
    rule(F::POISON, 2, int, "[or disjoint|lshr exact|ashr exact] $T {T:placed}, {T=shift}"),
    rule(F::POISON, 2, int, "[zext nneg $N {N:narrow}|trunc nuw $W {W:narrow}|trunc nsw $W {W:narrow}] to $T"),
    rule(F::POISON, 2, any, "freeze $T {T}"),

    rule(F::LOGIC, 10, logical, "[and|or|xor] $T {T}, {T:operand}"),
    rule(F::LOGIC, 4, logical, "[and|or|xor] $T {T:bitwise}, {T:bitwise}"),
    rule(F::LOGIC, 2, logical, "%a = [and|or|xor] $T {x@T:bitwise}, {y@T:operand}; %b = [and|or|xor] $T %a, [{x}|{y}|{T:operand}]; \
        [and|or|xor] $T %b, [%a|{x}|{y}]"),
    rule(F::LOGIC, 2, logical, "%a = and $T {m@T}, {T:operand}; %n = xor $T {m}, {T=-1}; %b = and $T %n, {T:operand}; [or|xor|add] $T %a, %b"),
    rule(F::LOGIC, 1, logical, "%a = xor $T {T}, {y@T}; %b = and $T %a, {T:operand}; xor $T %b, {y}"),
    rule(F::LOGIC, 2, logical, "%a = [and|or|xor] $T {T}, {T}; xor $T %a, {T=-1}"),
    rule(F::LOGIC, 1, int, "%a = shl $T {T=1}, {T:amount}; %n = xor $T %a, {T=-1}; [or $T {T}, %a|and $T {T}, [%n|%a]]"),
    rule(F::LOGIC, 3, boolean, "%a = icmp [1:ult|sgt|eq|ne|slt|uge] $U {x@U}, {k@U:operand}; %b = icmp [[1:ult|sgt|eq|ne|slt|uge]|ugt] $U [{U}, {k}|{x}, {U:operand}]; \
        [and $T %a, %b|or $T %a, %b|select $T %a, $T %b, $T {T=[0|1]}]"),
    rule(F::LOGIC, 1, int, "[and|or|xor] $T {T:operand}, {T:flag}"),

    rule(F::SHIFTS, 10, int, "[shl|lshr|ashr] $T {T}, {T:amount}"),
    rule(F::SHIFTS, 3, int, "%a = [shl|lshr|ashr] $T {T}, {T:amount}; [shl|lshr|ashr] $T %a, {T:amount}"),
    rule(F::SHIFTS, 2, int, "%a = [lshr|ashr|shl] $T {T}, {T:amount}; and $T %a, {T=mask}"),
    rule(F::SHIFTS, 2, int, "[shl|lshr|ashr] $T [{T:narrow}|{T:bitwise}|{T=any}], {T:amount}"),
    rule(F::SHIFTS, 1, int, "%a = shl $T {T=1}, {T:amount}; %m = add $T %a, {T=-1}; %b = lshr $T {T}, {T:amount}; \
        [and $T %b, %m|shl $T %m, {T:amount}]"),
    rule(F::SHIFTS, 1, int, "%n = sub $T {T=bits}, {s@T:amount}; %a = shl $T {T}, %n; [lshr|ashr] $T %a, %n"),
    rule(F::SHIFTS, 1, int, "%n = sub $T {T=bits}, {s@T:amount}; %a = shl $T {x@T}, {s}; %b = lshr $T [{x}|{T}], %n; or $T %a, %b"),
    rule(F::SHIFTS, 2, fixed::<64>, "%a = [or|and|add] i64 {T:amount}, [32|31|63]; [shl|lshr|ashr] i64 [{T}|{T:narrow}], %a"),
    rule(F::SHIFTS, 1, int, "%a = [zext|sext] $N {N:amount} to $T; [shl|lshr|ashr] $T {T:narrow}, %a"),
    rule(F::SHIFTS, 2, int, "%a = [shl|lshr|ashr] $W {W}, {W:amount}; trunc $W %a to $T"),

    rule(F::DIVISION, 8, divisible, "[udiv|sdiv|urem|srem] $T [{T}|{T:narrow}], {T=nonzero}"),
    rule(F::DIVISION, 5, divisible, "[udiv|sdiv|urem|srem] $T {T:operand}, {T}"),
    rule(F::DIVISION, 12, divisible, "[udiv|sdiv|urem|srem] $T {T:narrow}, {T:narrow}"),
    rule(F::DIVISION, 3, divisible, "%a = shl $T {T=power}, {T:amount}; [udiv|sdiv|urem|srem] $T {T}, %a"),
    rule(F::DIVISION, 2, divisible, "%a = select i1 {i1}, $T {T=nonzero}, $T {T=nonzero}; [udiv|sdiv|urem|srem] $T {T:operand}, %a"),
    rule(F::DIVISION, 2, divisible, "%a = [1:udiv|sdiv] $T {x@T}, {y@T:narrow}; %b = [1:urem|srem] $T {x}, {y}; xor $T %a, %b"),
    rule(F::DIVISION, 8, boolean, "%a = [urem|srem] $C {C}, {C=nonzero}; icmp [eq|ne] $C %a, {C=[0|0|1]}"),
    rule(F::DIVISION, 1, scalar_int, "[udiv|sdiv|urem|srem] $T {T}, {T=nonzero}"),

    rule(F::SELECTS, 6, any, "select $B {B:compare}, $T {T}, $T [{T}|{T=any}]"),
    rule(F::SELECTS, 2, any, "select i1 {i1:compare}, $T [{T}|{T=any}], $T [{T}|{T=any}]"),
    rule(F::SELECTS, 4, int, "call $T @llvm.[smin|smax|umin|umax].#T($T {T}, $T {T:operand})"),
    rule(F::SELECTS, 3, int, "%a = call $T @llvm.[1:s|u][min|max].#T($T {T}, $T {T:operand}); \
        call $T @llvm.[[1:s|u]|[1:s|u]|s][min|max].#T($T %a, $T {T:operand})"),
    rule(F::SELECTS, 2, int, "%a = call $W @llvm.[smin|smax|umin].#W($W {W}, $W {W=any}); \
        %b = call $W @llvm.[smin|smax|umin].#W($W %a, $W {W=any}); trunc $W %b to $T"),
    rule(F::SELECTS, 1, int, "%l = sext $T {T=least} to $W; %m = [sext|zext] $T {T=most} to $W; %a = call $W @llvm.smax.#W($W {W}, $W [%l|{W=0}]); \
        %b = call $W @llvm.[smin|umin].#W($W %a, $W %m); trunc $W %b to $T"),
    rule(F::SELECTS, 1, int, "%a = call $T @llvm.[1:s|u]min.#T($T {x@T}, $T {y@T}); %b = call $T @llvm.[1:s|u]max.#T($T {x}, $T [{y}|{y}|{T}]); \
        %c = call $T @llvm.[1:s|u]min.#T($T %b, $T {T}); [call $T @llvm.[1:s|u]max.#T($T %a, $T %c)|sub $T %b, %a]"),
    rule(F::SELECTS, 2, int, "%c = icmp [ult|ugt|slt|sgt|sle|uge|eq] $T {x@T}, {y@T:operand}; select $B %c, $T [{x}|{y}], $T [{x}|{y}|{T=any}]"),
    rule(F::SELECTS, 1, int, "%c = icmp [ugt|sgt|ult] $T {x@T}, {y@T}; %a = sub $T {x}, {y}; %b = sub $T {y}, {x}; \
        %d = select $B %c, $T %a, $T [%b|{T=0}]; add $T %d, {T:operand}"),
    rule(F::SELECTS, 2, int, "call $T @llvm.abs.#T($T [{T}|{T:narrow}], i1 false)"),
    rule(F::SELECTS, 1, int, "%a = sub $T {T}, {T:operand}; %b = call $T @llvm.abs.#T($T %a, i1 false); [sub $T {T=0}, %b|add $T %b, {T}]"),
    rule(F::SELECTS, 2, int, "%a = [add|sub|and|or|xor|shl] $T {x@T}, {T:operand}; select $B {B:compare}, $T %a, $T {x}"),
    rule(F::SELECTS, 2, int, "%a = select $B {c@B:compare}, $T {T=any}, $T {T:operand}; [[add|sub|and|or|mul|lshr] $T {T=any}, %a|select $B [{c}|{B}], $T {T:operand}, $T %a]"),
    rule(F::SELECTS, 1, int, "%a = call $T @llvm.[1:s|u]max.#T($T {T}, $T {T=-9..9}); call $T @llvm.[1:s|u]min.#T($T %a, $T {T=0..300})"),
    // Two clamped values in one register.
    rule(F::SELECTS, 2, |ty| fixed::<16>(ty) || fixed::<32>(ty), "%a = [ashr|add] $T {T}, {s@T=0..8}; %b = [ashr|add] $T {T}, [{s}|{T=0..8}]; \
        %c = call $T @llvm.smax.#T($T %a, $T [1:0|-128]); %d = call $T @llvm.smin.#T($T %c, $T [1:255|127]); \
        %e = call $T @llvm.smax.#T($T %b, $T [1:0|-128]); %f = call $T @llvm.smin.#T($T %e, $T [1:255|127]); %g = and $T %d, 255; %h = shl $T %f, 8; or $T %g, %h"),
    rule(F::SELECTS, 1, int, "call $T @llvm.[scmp|ucmp].#T.#U($U {U}, $U {U:operand})"),

    rule(F::BITS, 5, int, "call $T @llvm.[ctlz|cttz].#T($T [{T}|{T:narrow}], i1 [false|false|true])"),
    rule(F::BITS, 4, int, "call $T @llvm.[ctpop|bitreverse].#T($T {T})"),
    rule(F::BITS, 2, bytes, "call $T @llvm.bswap.#T($T {T})"),
    rule(F::BITS, 5, int, "call $T @llvm.[fshl|fshr].#T($T {x@T}, $T [{x}|{T:operand}], $T {T:operand})"),
    rule(F::BITS, 4, int, "%n = call $T @llvm.[ctlz|cttz].#T($T {x@T}, i1 [true|false]); %c = icmp [1:eq|ne] $T {x}, [{T=0}|{T=0}|{T=-1}]; \
        .let {k@T=[-1|-1|bits|any]}; select $B %c, [1:$T {k}, $T %n|$T %n, $T {k}]"),
    rule(F::BITS, 1, int, "%n = call $T @llvm.[ctlz|cttz].#T($T {T}, i1 false); %c = icmp [eq|ne] $T %n, {T=bits}; select $B %c, $T {T=-1}, $T %n"),
    rule(F::BITS, 1, int, "%a = ashr $T {x@T}, {T=top}; %b = xor $T %a, {x}; call $T @llvm.ctlz.#T($T %b, i1 false)"),
    rule(F::BITS, 3, boolean, "%a = call $U @llvm.[ctpop.#U($U {U})|ctlz.#U($U {U}, i1 false)]; icmp [eq|ne|ult|ugt] $U %a, {U=0..2}"),
    rule(F::BITS, 1, int, "%a = call $T @llvm.ctpop.#T($T {T}); [add $T %a, {T}|and $T %a, {T=1}]"),

    rule(F::CARRIES, 6, int, "call $T @llvm.[sadd|uadd|ssub|usub].sat.#T($T {T}, $T {T:operand})"),
    rule(F::CARRIES, 1, int, "call $T @llvm.[sshl|ushl].sat.#T($T {T}, $T {T:amount})"),
    rule(F::CARRIES, 2, int, "%s = [1:add|sub] $T {x@T}, {y@T:operand}; %c = icmp [1:ult|ugt] $T %s, {x}; %z = [zext|sext] $B %c to $T; %h = [1:add|sub] $T {T}, {T:operand}; \
        [[1:add|sub] $T %h, %z|or $T %s, %z|select $B %c, $T {T=-1..0}, $T %s]"),
    rule(F::CARRIES, 10, boolean, "%p = call { $C, $T } @llvm.[s|u][add|sub|mul].with.overflow.#C($C {C}, $C [{C:operand}|{C:flag}]); \
        extractvalue { $C, $T } %p, 1"),
    rule(F::CARRIES, 5, int, "%p = call { $T, $B } @llvm.[s|u|u][add|sub|add|sub|mul].with.overflow.#T($T {T}, $T {T:operand}); \
        %v = extractvalue { $T, $B } %p, 0; %c = extractvalue { $T, $B } %p, 1; %z = [zext|sext] $B %c to $T; \
        [add $T %z, {T}|sub $T {T}, %z|xor $T %v, %z|select $B %c, $T {T:operand}, $T %v]"),
    rule(F::CARRIES, 4, int, "%p = call { $T, $B } @llvm.u[1:add|sub].with.overflow.#T($T {T}, $T {T:operand}); \
        %c = extractvalue { $T, $B } %p, 1; %z = zext $B %c to $T; %s = [add|sub] $T {T}, {T:operand}; \
        %q = call { $T, $B } @llvm.u[[1:add|sub]|[1:add|sub]|add].with.overflow.#T($T %s, $T %z); %v = extractvalue { $T, $B } %q, 0; \
        %d = extractvalue { $T, $B } %q, 1; select $B %d, $T {T:operand}, $T %v"),

    rule(F::BYTES, 8, int, "[or|or|or|xor|add] $T {T:placed}, {T:placed}"),
    rule(F::BYTES, 4, int, "%a = or $T {T:placed}, {T:placed}; %b = or $T %a, {T:placed}; [or $T %b, {T:placed}|and $T %b, {T=byte_mask}]"),
    rule(F::BYTES, 4, int, "[add|sub|mul|and|or|xor] $T {T:byte}, [{T:byte}|{T:narrow}|{T}]"),
    rule(F::BYTES, 5, scalar_int, "%a = add $T {T:product}, {T:operand}; [add|add|add|xor|sub] $T {T:product}, %a"),
    rule(F::BYTES, 2, scalar_int, "%a = add $T {T:product}, {T:product}; %b = add $T %a, {T:product}; add $T %b, [{T:product}|{T}]"),

    rule(F::AMDGCN, 3, fixed::<32>, "call $T @llvm.amdgcn.[u|s]bfe.#T($T [{T}|{T:narrow}|{T=any}], i32 {i32:amount}, i32 {i32:amount})"),
    rule(F::AMDGCN, 3, fixed::<32>, "call i32 @llvm.amdgcn.[mul.u24|mul.i24](i32 {T}, i32 {T:operand})"),
    rule(F::AMDGCN, 1, fixed::<32>, "call i32 @llvm.amdgcn.[mulhi.u24|mulhi.i24](i32 {T}, i32 {T:operand})"),
    rule(F::AMDGCN, 3, fixed::<32>, "call i32 @llvm.amdgcn.[sad.u8|sad.u16|sad.hi.u8|msad.u8|lerp|alignbyte](i32 {T}, i32 {T:operand}, i32 {T:operand})"),
    rule(F::AMDGCN, 1, fixed::<32>, "call i32 @llvm.amdgcn.sffbh.i32(i32 {T})"),
    rule(F::AMDGCN, 3, fixed::<32>, "%s = and i32 {T=any}, 252645135; call i32 @llvm.amdgcn.perm(i32 {T:operand}, i32 {T}, i32 [%s|{T=0..3343}|{T}])")
        .since(Generation::Gfx8),
    rule(F::AMDGCN, 2, fixed::<32>, "%a = call i32 @llvm.amdgcn.udot[4|8](i32 {T}, i32 {T:operand}, i32 {T:operand}, i1 [true|false]); add i32 %a, {T:operand}")
        .on(has_dots),
    rule(F::AMDGCN, 2, fixed::<32>, "call i32 @llvm.amdgcn.[s|u]dot2(<2 x i16> {v2i16}, <2 x i16> {v2i16:operand}, i32 {T:operand}, i1 [true|false])")
        .on(|target| has_dots(target) && target.generation() < Generation::Gfx11),

    rule(F::AMDGCN, 2, fixed::<32>, "%a = call i32 @llvm.amdgcn.sdot[4|8](i32 {T}, i32 {T:operand}, i32 {T:operand}, i1 [true|false]); add i32 %a, {T:operand}")
        .on(|target| has_dots(target) && target.generation() < Generation::Gfx11),
    rule(F::AMDGCN, 2, fixed::<32>, "call i32 @llvm.amdgcn.sudot[4|8](i1 [true|false], i32 {T}, i1 [true|false], i32 {T:operand}, i32 {T:operand}, i1 [true|false])")
        .since(Generation::Gfx11),
    rule(F::AMDGCN, 2, |ty| fixed::<16>(ty) || fixed::<32>(ty), "call $T @llvm.amdgcn.bitop3.#T($T {T}, $T {T:operand}, $T {T:operand}, i32 {i32=0..255})")
        .on(|target| target.has(Features::GFX950)),

    rule(F::VECTORS, 5, |ty| vector(ty) && int(ty), "[[add|sub|mul|and|shl|lshr|ashr] $T {T:swizzled}, {T:swizzled}\
        |call $T @llvm.[smin|umax|uadd.sat|ssub.sat].#T($T {T:swizzled}, $T {T:swizzled})]"),
    rule(F::VECTORS, 2, vector, ".is {T:swizzled}"),
    rule(F::VECTORS, 3, fixed::<1>, "call i1 @llvm.vector.reduce.[and|or|xor|add|umax|smin].#V($V {V})"),
    // A long vector is indexed in registers, and a constant in the index is folded.
    rule(F::VECTORS, 2, scalar, "%i = and i32 {i32}, 3; %j = [add|add|xor|or] i32 %i, {i32=0..2}; %k = and i32 {i32}, [1|3]; %m = [add i32 %k, 2|sub i32 5, %k]; \
        %a = insertelement $L {L=any}, $T {T}, i32 [%j|%i|{L=index}]; extractelement $L %a, i32 [%m|%k|{L=index}]"),
    rule(F::VECTORS, 1, scalar, "%i = and $C {C}, 1; extractelement $V {V}, $C %i"),
    rule(F::VECTORS, 6, any, "bitcast $S {S} to $T"),
    rule(F::VECTORS, 6, scalar, "extractelement $V {V}, i32 {V=index}"),
    rule(F::VECTORS, 2, scalar, "%i = and i32 {i32}, {V=index}; extractelement $V {V}, i32 %i"),
    rule(F::VECTORS, 2, scalar_int, "call $T @llvm.vector.reduce.[add|mul|and|or|xor|smin|smax|umin|umax].#V($V {V})"),
    rule(F::VECTORS, 5, vector, "insertelement $T [{T}|{T}|{T=any}], $E {E}, i32 {T=index}"),
    rule(F::VECTORS, 2, vector, "%i = and i32 {i32}, {T=index}; insertelement $T {T}, $E {E}, i32 %i"),
    rule(F::VECTORS, 6, vector, "shufflevector $V {V}, $V [{V}|{V=any}], {V=shuffle}"),
];
