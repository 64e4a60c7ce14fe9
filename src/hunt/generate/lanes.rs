//! Rules for what lanes know of themselves and of each other.

use super::rule::gives::*;
use super::rule::{Features as F, Rule, part, rule};
use crate::ir::Type;
use crate::target::Generation::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::target::{Features, Target};

/// What moves between lanes in whole registers, or in half of one.
fn moved(ty: &Type) -> bool {
    stored(ty) && matches!(ty.scalar().bits(), 16 | 32 | 64) && matches!(ty.bits(), 16 | 32 | 64 | 96 | 128)
}

fn has_row_broadcasts(target: Target) -> bool {
    matches!(target.generation(), Gfx8 | Gfx9)
}

#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    part("uniform", 3, word, "call $T @llvm.amdgcn.readfirstlane.#T($T {T})"),
    part("uniform", 1, word, ".is {T=any}"),
    part("pattern", 6, fixed::<32>, ".is [{i32=0..255}|{i32=257..271}|{i32=273..287}|{i32=289..303}|320|321]"),
    part("pattern", 2, fixed::<32>, ".is [304|308|312|316|322|323]").on(has_row_broadcasts),
    part("pattern", 2, fixed::<32>, ".is {i32=336..367}").since(Gfx10),
    // The old value is often one that the operation ignores, so that the move can be folded into it.
    part("dpp", 1, int, "call $T @llvm.amdgcn.update.dpp.#T($T [{T=[0|0|-1|1|least|most]}|{T=[0|0|-1|1|least|most]}|{T:operand}], $T {T}, i32 {i32:pattern}, \
        i32 [15|15|{i32=1..14}], i32 [15|15|{i32=1..14}], i1 [true|false])"),
    part("dpp", 1, float, "call $T @llvm.amdgcn.update.dpp.#T($T [zeroinitializer|{T:operand}], $T {T}, i32 {i32:pattern}, i32 [15|{i32=1..14}], i32 15, i1 [true|false])"),

    rule(F::LANES, 5, |ty| word(ty) || native_float(ty), "call $T @llvm.amdgcn.[readfirstlane.#T($T {T})|readlane.#T($T {T}, i32 {i32=0..31})]"),
    rule(F::LANES, 5, moved, "call $T @llvm.amdgcn.[readfirstlane.#T($T {T})|readlane.#T($T {T}, i32 {i32=0..31})]").since(Gfx8),
    rule(F::LANES, 2, word, "%l = and i32 {i32:uniform}, 31; call $T @llvm.amdgcn.[readlane.#T($T {T}, i32 %l)|writelane.#T($T {T:uniform}, i32 [%l|{i32=0..31}], $T {T:operand})]"),
    rule(F::LANES, 6, word, "%a = call $M @llvm.amdgcn.ballot.#M(i1 {i1:compare}); %b = [lshr $M %a, {M=shift}|call $M @llvm.ctpop.#M($M %a)|xor $M %a, {M}]; \
        %c = zext $M %b to i128; trunc i128 %c to $T"),
    rule(F::LANES, 2, fixed::<64>, "call i64 @llvm.amdgcn.ballot.i64(i1 {i1})"),
    rule(F::LANES, 10, fixed::<1>, "%a = call $M @llvm.amdgcn.ballot.#M(i1 {i1:compare}); %e = call $M @llvm.amdgcn.ballot.#M(i1 true); icmp [eq|ne] $M %a, [0|0|%e]"),
    rule(F::LANES, 4, any, "%a = call $M @llvm.amdgcn.ballot.#M(i1 {i1:compare}); %c = icmp [eq|ne] $M %a, 0; .let {x@T:operand} {a@block}; \
        br i1 %c, label %y, label %j; %y:; .open; .let {y@T} {b@block}; .close; br label %j; %j:; phi $T [ {x}, {a} ], [ {y}, {b} ]"),
    rule(F::LANES, 3, word, "%a = call $M @llvm.amdgcn.icmp.#M.[i16(i16 {i16}, i16 {i16:operand}|i32(i32 [{i32}|{i32:flag}], i32 {i32:operand}|i64(i64 {i64}, i64 {i64:operand}], \
        i32 {i32=32..41}); %c = zext $M %a to i128; trunc i128 %c to $T"),
    rule(F::LANES, 2, word, "%a = call $M @llvm.amdgcn.fcmp.#M.f32(float {f32:modified}, float {f32:operand}, i32 {i32=1..14}); %c = zext $M %a to i128; trunc i128 %c to $T")
        .with(F::FLOATS),
    rule(F::LANES, 4, fixed::<1>, "%a = call $M @llvm.amdgcn.ballot.#M(i1 {i1:compare}); %b = [xor|and|or|shl] $M %a, {M=[-1|shift]}; \
        call i1 @llvm.amdgcn.inverse.ballot.#M($M [%b|{M:uniform}])"),
    rule(F::LANES, 4, fixed::<32>, "%a = call i32 @llvm.amdgcn.mbcnt.lo(i32 [-1|{T}], i32 [0|{T:operand}]); %b = call i32 @llvm.amdgcn.mbcnt.hi(i32 [-1|{T}], i32 %a); \
        [and|lshr|urem] i32 [%a|%b], [1|5|31|32|63|-32|-64]"),
    rule(F::LANES, 6, word, "call $T @llvm.amdgcn.wave.reduce.[add|sub|and|or|xor|min|max|umin|umax].#T($T {T:operand}, i32 [0|1])"),
    rule(F::LANES, 3, word, ".let {c@i1:compare}; %a = call $T @llvm.amdgcn.s.[quadmask|wqm].#T($T {T:uniform}); select i1 [{c}|true], $T %a, $T {T}"),
    rule(F::LANES, 1, fixed::<64>, "call i64 @llvm.amdgcn.s.bitreplicate(i32 {i32:uniform})").since(Gfx9),
    rule(F::LANES, 2, fixed::<32>, "call i32 @llvm.amdgcn.ds.swizzle(i32 {T}, i32 [{T=32768..33023}|{T=0..32767}])"),
    rule(F::LANES, 3, fixed::<32>, "%a = [shl i32 {T}, 2|and i32 {T}, 124]; %b = add i32 %a, [0|4|128|-4|256]; call i32 @llvm.amdgcn.ds.[bpermute|bpermute|permute](i32 %b, i32 {T})")
        .since(Gfx8),
    rule(F::LANES, 1, fixed::<32>, "call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 {T}, i32 {T})").since(Gfx12),
    rule(F::LANES, 1, fixed::<32>, "%a = call i32 @llvm.amdgcn.wavefrontsize(); [add|urem|and] i32 {T}, %a"),
    rule(F::LANES, 2, fixed::<32>, "%a = and i32 {T}, [31|63]; call i32 @llvm.amdgcn.wave.shuffle.i32(i32 {T}, i32 %a)").since(Gfx8),

    rule(F::LANES, 14, |ty| int(ty) && moved(ty), ".let {d@T:dpp}; [[add|sub|sub|and|or|xor|mul] $T [{d}, {T}|{T}, {d}]\
        |call $T @llvm.[smin|smax|umin|umax|uadd.sat|usub.sat].#T($T [{d}, $T {T}|{T}, $T {d}])|[shl|lshr|ashr] $T [{T}, {d}|{d}, {T:amount}]|select i1 {i1}, $T {d}, $T {T}]")
        .since(Gfx8),
    rule(F::LANES, 3, fixed::<1>, "icmp [eq|ult|sgt|sle] i32 [{i32:dpp}, {i32}|{i32}, {i32:dpp}]").since(Gfx8),
    rule(F::LANES, 3, fixed::<32>, "%a = call i32 @llvm.[ctpop.i32(i32 {T:dpp})|bitreverse.i32(i32 {T:dpp})|ctlz.i32(i32 {T:dpp}, i1 true)|amdgcn.mul.[u|i]24(i32 {T:dpp}, i32 {T})]; \
        add i32 %a, [0|{T}]").since(Gfx8),
    rule(F::LANES, 8, |ty| float(ty) && moved(ty), ".let {d@T:dpp}; %n = fneg $T {d}; [[fadd|fsub|fmul] $T [{d}, {T:modified}|{T:modified}, {d}|%n, {T}]\
        |call $T @llvm.[minnum.#T($T {d}, $T {T})|fma.#T($T {d}, $T {T}, $T {T})|floor.#T($T %n)]]").since(Gfx8),
    rule(F::LANES, 2, word, "%d = call $T @llvm.amdgcn.mov.dpp.#T($T {T}, i32 {i32:pattern}, i32 15, i32 15, i1 true); [add|sub] $T {T:operand}, %d").since(Gfx8),
    rule(F::LANES, 2, moved, "call $T @llvm.amdgcn.mov.dpp8.#T($T {T}, i32 {i32=0..16777215})").since(Gfx10),
    rule(F::LANES, 4, moved, "call $T @llvm.amdgcn.permlane[|x]16.#T($T {T:operand}, $T {T}, i32 {i32:uniform}, i32 {i32:uniform}, i1 [true|false], i1 [true|false])")
        .since(Gfx10),
    rule(F::LANES, 2, moved, "call $T @llvm.amdgcn.permlane64.#T($T {T})").on(|target| target.generation() >= Gfx11 && target.lanes() == 64),
    rule(F::LANES, 2, fixed::<32>, "call i32 @llvm.amdgcn.permlane[|x]16.var(i32 {T:operand}, i32 {T}, i32 {T:operand}, i1 [true|false], i1 [true|false])")
        .since(Gfx12),
    rule(F::LANES, 3, fixed::<32>, "%p = call { i32, i32 } @llvm.amdgcn.permlane[16|32].swap(i32 {T:operand}, i32 {T}, i1 false, i1 [true|false]); extractvalue { i32, i32 } %p, [0|1]")
        .on(|target| target.has(Features::GFX950)),
    // One step of a scan, in which the lanes that are off take part.
    rule(F::LANES, 6, word, "%a = call $T @llvm.amdgcn.set.inactive.#T($T {T}, $T {k@T=any}); \
        %d = call $T @llvm.amdgcn.update.dpp.#T($T {k}, $T %a, i32 {i32:pattern}, i32 15, i32 15, i1 false); %b = [add|xor|and|sub] $T %a, %d; \
        call $T @llvm.amdgcn.strict.wwm.#T($T [%b|%b|%d])").since(Gfx8),

    // What is known of an id's bits, and whether a wave's lanes share them.
    part("id", 4, fixed::<32>, "call i32 @llvm.amdgcn.workitem.id.[x|x|y|z]()"),
    part("id", 1, fixed::<32>, "call i32 @llvm.amdgcn.workgroup.id.[x|y|z]()"),
    rule(F::IDS, 4, fixed::<64>, "[zext|sext] i32 {i32:id} to $T"),
    rule(F::IDS, 4, |ty| scalar_int(ty) && ty.bits() < 32, "trunc i32 {i32:id} to $T"),
    rule(F::IDS, 12, fixed::<32>, "[and i32 {T:id}, [{T:operand}|{T:placed}|-32|-64]|[lshr|ashr] i32 {T:id}, [{T=4..10}|{T:amount}]|[udiv|urem|mul|add|xor] i32 {T:id}, {T=nonzero}]"),
    rule(F::IDS, 8, fixed::<1>, "icmp [ult|ugt|eq|slt] i32 {i32:id}, [{i32=0..65}|1023|{i32}]"),
    rule(F::IDS, 6, stored, "%m = shl i32 {i32}, [5|6]; %i = [and i32 {i32:id}, [%m|-32|-64]|lshr i32 {i32:id}, [5|6|%m]|add i32 {i32:id}, 0]; \
        %p = getelementptr $T, ptr addrspace(4) {p4:leaf}, i32 %i; load $T, ptr addrspace(4) %p"),
    rule(F::IDS, 2, fixed::<16>, "%d = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr(); %p = getelementptr i16, ptr addrspace(4) %d, i32 {i32=2..4}; load i16, ptr addrspace(4) %p")
        .with(F::HSA),
];
