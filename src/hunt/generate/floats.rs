//! Rules for floats, and for the modes that they are computed in.

use super::rule::gives::*;
use super::rule::{Features as F, Rule, part, rule};
use crate::ir::Type;
use crate::target::{Features, Generation};

/// Attributes that set a function's float mode.
pub(super) const MODES: &[&str] = &[
    r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#,
    r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#,
    r#""denormal-fp-math"="preserve-sign,preserve-sign""#,
    r#""denormal-fp-math"="dynamic,dynamic""#,
    r#""denormal-fp-math-f32"="dynamic,dynamic""#,
    r#""denormal-fp-math"="preserve-sign,ieee""#,
    r#""amdgpu-ieee"="false" "denormal-fp-math"="preserve-sign,preserve-sign""#,
    r#""amdgpu-ieee"="false""#,
    r#""amdgpu-dx10-clamp"="false""#,
];

/// The formats in which llc has the transcendental functions.
fn half_or_single(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Half | Type::Float) && ty.bits() <= 64
}

#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    // What a back end folds into an operand.
    part("modified", 6, float, ".is {T}"),
    part("modified", 2, float, "fneg $T {T}"),
    part("modified", 1, float, "call $T @llvm.fabs.#T($T {T})"),
    part("modified", 1, float, "%a = call $T @llvm.fabs.#T($T {T}); fneg $T %a"),
    part("modified", 1, float, "fpext $H {H:modified} to $T"),
    part("modified", 1, float, "%a = [and|or|xor] $I {I}, {I=[least|most]}; bitcast $I %a to $T"),
    part("operand", 2, float, ".is {T:modified}"),
    part("operand", 1, float, ".is {T=any}"),
    part("compare", 8, boolean, "fcmp [oeq|one|olt|ole|ogt|oge|ord|uno|ueq|une|ult|ule|ugt|uge] $F {F:modified}, {F:operand}").with(F::FLOATS),

    rule(F::FLOATS, 12, float, "[fadd|fsub|fmul] $T {T:modified}, {T:operand}"),
    rule(F::FLOATS, 4, |ty| vector(ty) && float(ty), "%a = fneg $E {E:half}; %b = insertelement $T {T:swizzled}, $E %a, i32 {T=index}; \
        [[fadd|fmul] $T [%b|{T:swizzled}], {T:swizzled}|call $T @llvm.[fma.#T($T {T:swizzled}, $T %b, |minnum.#T($T %b, |canonicalize.#T(]$T [%b|{T:swizzled}])]"),
    // A factor or a clamp that becomes an output modifier.
    rule(F::FLOATS, 3, float, "%a = [fadd|fmul] [1:|nsz] $T {T:modified}, {T:operand}; %b = fmul [1:|nsz] $T %a, {T=[2.0|4.0|0.5|1.0]}; \
        [.is %b|%c = call $T @llvm.maxnum.#T($T %b, $T {T=0.0}); call $T @llvm.minnum.#T($T %c, $T {T=1.0})]"),
    rule(F::FLOATS, 2, float, "%a = [[fadd|fmul|fsub] $T {T:modified}, {T:operand}|call $T @llvm.[minnum|maximum|maximumnum|copysign].#T($T {T}, $T {T:operand})\
        |call $T @llvm.[rint|trunc|canonicalize].#T($T {T})|select $B {B}, $T {T:operand}, $T {T:operand}]; [fneg $T %a|call $T @llvm.[fabs|canonicalize].#T($T %a)]"),
    rule(F::FLOATS, 2, float, "%a = [fptosi|fptoui] $T {T:modified} to $C; [sitofp|uitofp] $C %a to $T"),
    rule(F::FLOATS, 1, float, "%a = [fpext $H {H}|fptrunc $X {X}] to $T; call $T @llvm.copysign.#T($T [{T:operand}, $T %a|%a, $T {T}])"),
    rule(F::FLOATS, 1, |ty| float(ty) && ty.bits() <= 64, "[fdiv $T {T:operand}, {T:operand}|call $T @llvm.sqrt.#T($T {T})]"),
    rule(F::FLOATS, 1, half_or_single, "call $T @llvm.ldexp.#T.#I($T {T:modified}, $I [{I}|{I:narrow}])").since(Generation::Gfx8),
    rule(F::FLOATS, 1, scalar_float, "call $T @llvm.vector.reduce.[fadd|fmul].#V($T {T:operand}, $V {V})"),
    rule(F::FLOATS, 3, int, "%a = call $F @llvm.[floor.#F($F {x@F:modified})|rint.#F($F {x@F})]; %b = fadd $F {x}, {F=0.5}; %c = call $F @llvm.floor.#F($F %b); \
        [fptosi|fptoui] $F [%a|%c] to $T"),
    rule(F::FLOATS, 1, float, "fsub $T {T=any}, {T}"),
    rule(F::FLOATS, 4, float, "call $T @llvm.[fma|fma|fmuladd].#T($T {T:modified}, $T {T:operand}, $T {T:operand})"),
    rule(F::FLOATS, 2, float, "%a = fmul [1:|contract] $T {T:modified}, {T:operand}; [fadd|fsub] [1:|contract] $T %a, {T:operand}"),
    rule(F::FLOATS, 1, float, "%a = fadd $T {x@T}, {x}; [fadd|fsub] $T %a, {T:operand}"),
    rule(F::FLOATS, 4, float, "fneg $T {T}"),
    rule(F::FLOATS, 3, float, "call $T @llvm.[fabs|canonicalize].#T($T {T})"),
    rule(F::FLOATS, 3, float, "call $T @llvm.copysign.#T($T {T:operand}, $T {T:modified})"),
    rule(F::FLOATS, 4, float, "call $T @llvm.[floor|ceil|trunc|rint|nearbyint|round|roundeven].#T($T {T:modified})"),
    rule(F::FLOATS, 5, float, "call $T @llvm.[minnum|maxnum|minimum|maximum|minimumnum|maximumnum].#T($T {T:modified}, $T {T:operand})"),
    rule(F::FLOATS, 4, float, "%a = call $T @llvm.[2:max|min][1:num|imum|imumnum].#T($T {T}, $T [{T=0.0}|{T:operand}]); \
        call $T @llvm.[[2:min|max]|[2:min|max]|min][1:num|imum|imumnum].#T($T %a, $T [{T=1.0}|{T:operand}])"),
    rule(F::FLOATS, 4, float, "%c = fcmp [olt|ole|ogt|oge|ult|ule|ugt|uge|oeq|une] $T {x@T}, {y@T:operand}; %n = fneg $T {x}; \
        select $B %c, [$T {x}, $T {y}|$T {y}, $T {x}|$T %n, $T {T:operand}]"),
    rule(F::FLOATS, 3, float, "select $B {B:compare}, $T {T:modified}, $T {T:operand}"),
    rule(F::FLOATS, 2, float, "%k = select $B {B}, $T {T=[any|[1:2.0|-1.0]]}, $T {T=[any|[1:0.5|-4.0]]}; [fmul|fmul|fadd] $T {T:modified}, %k"),
    rule(F::FLOATS, 2, float, "%a = call $T @llvm.floor.#T($T {x@T}); %b = fsub $T {x}, %a; %m = call $T @llvm.[minnum|minimum|minimumnum].#T($T %b, $T {T=[any|below_one|below_one]}); \
        %n = fcmp uno $T {x}, zeroinitializer; [.is %m|select $B %n, $T {x}, $T %m]"),
    rule(F::FLOATS, 2, scalar_float, "[fdiv|fdiv|fdiv|frem] $T {T:operand}, {T:operand}"),
    rule(F::FLOATS, 1, scalar_float, "call $T @llvm.sqrt.#T($T {T:modified})"),
    rule(F::FLOATS, 2, scalar_float, "call $T @llvm.ldexp.#T.i32($T {T:modified}, i32 [{i32}|{i32:narrow}])"),
    rule(F::FLOATS, 1, scalar_float, "%p = call { $T, i32 } @llvm.frexp.#T.i32($T {T}); extractvalue { $T, i32 } %p, 0"),
    rule(F::FLOATS, 1, fixed::<32>, "%p = call { $F, i32 } @llvm.frexp.#F.i32($F {F}); extractvalue { $F, i32 } %p, 1"),
    rule(F::FLOATS, 1, scalar_float, "call $T @llvm.vector.reduce.[fmin|fmax|fminimum|fmaximum].#V($V {V})"),
    rule(F::FLOATS, 4, float, "[fpext $H {H}|fptrunc $X {X}] to $T"),
    rule(F::FLOATS, 2, float, "%a = fpext $T {T:modified} to $X; %b = [fmul $X %a, {X:operand}|call $X @llvm.fma.#X($X %a, $X {X:operand}, $X {X:operand})]; \
        fptrunc $X %b to $T"),
    rule(F::FLOATS, 6, float, "[uitofp|sitofp] $C [{C}|{C:narrow}|{C:byte}] to $T"),
    rule(F::FLOATS, 1, float, "[uitofp|sitofp] [$B {B}|$U {U}] to $T"),
    rule(F::FLOATS, 2, float, "bitcast $I {I} to $T"),
    rule(F::FLOATS, 8, int, "bitcast $S {S} to $T"),
    rule(F::FLOATS, 8, logical, "[fptoui|fptosi] $F {F:modified} to $T"),
    rule(F::FLOATS, 5, |ty| logical(ty) && ty.scalar().bits() <= 64, "call $T @llvm.[fptoui|fptosi].sat.#T.#F($F {F:modified})"),
    rule(F::FLOATS, 1, word, "call $T @llvm.[lround|lrint].#T.#F($F {F})"),
    rule(F::FLOATS, 1, fixed::<64>, "call $T @llvm.[llround|llrint].#T.#F($F {F})"),
    rule(F::FLOATS, 20, boolean, ".is {T:compare}"),
    rule(F::FLOATS, 8, boolean, "call $T @llvm.is.fpclass.#F($F {F:modified}, i32 {i32=1..1022})"),
    rule(F::FLOATS, 6, boolean, "%a = call $F @llvm.fabs.#F($F {x@F}); %b = fcmp [ord|uno|oeq|une|olt] $F {x}, [{x}|{F=any}]; \
        %c = [fcmp [one|une|oeq|ult] $F %a, {F=any}|call $T @llvm.is.fpclass.#F($F [{x}|%a], i32 {i32=1..1022})]; [and|or|xor] $T %b, %c"),
    rule(F::FLOATS, 4, boolean, "%a = fcmp [1:olt|ogt|ule|uge|ole|ult] $F {F}, {k@F:operand}; %b = fcmp [1:olt|ogt|ule|uge|ole|ult] $F {F}, {k}; [and|or] $T %a, %b"),

    rule(F::POISON, 6, float, "[fadd|fsub|fmul] [nnan|ninf|nsz|nnan ninf nsz] $T {T:modified}, {T:operand}"),
    rule(F::POISON, 3, float, "%c = fcmp [|nnan|ninf] [olt|ogt|ule|uge] $T {x@T}, {y@T:operand}; select [nnan|nsz|nnan nsz] $B %c, [$T {x}, $T {y}|$T {y}, $T {x}]"),
    rule(F::POISON, 2, float, "%a = call nnan $T @llvm.[1:minnum|maxnum].#T($T {x@T}, $T {y@T:operand}); %b = call nnan $T @llvm.[1:maxnum|minnum].#T($T {x}, $T {y}); \
        %c = call nnan $T @llvm.[1:minnum|maxnum].#T($T %b, $T {T:operand}); call nnan $T @llvm.[1:maxnum|minnum].#T($T %a, $T %c)"),
    rule(F::POISON, 3, float, "call [nnan|nsz|nnan nsz] $T @llvm.[minnum|maxnum|minimum|maximum].#T($T {T:modified}, $T {T:operand})"),

    rule(F::APPROXIMATIONS, 4, scalar_float, "fdiv [arcp|afn|arcp afn|contract|arcp contract] $T [{T:operand}|{T=1.0}|{T=-1.0}], {T:operand}"),
    rule(F::APPROXIMATIONS, 2, single, "[fdiv $T [{T:operand}|1.0], {T:operand}|call $T @llvm.sqrt.#T($T {T:modified})], !fpmath !{ float [2.5|3.0] }"),
    rule(F::APPROXIMATIONS, 2, scalar_float, "%a = call [1:contract|contract afn] $T @llvm.sqrt.#T($T {T:modified}); fdiv [1:contract|contract afn] $T {T=[1.0|-1.0]}, %a"),
    rule(F::APPROXIMATIONS, 4, half_or_single, "call [||afn] $T @llvm.[exp|exp2|exp10|log|log2|log10|sin|cos].#T($T {T:modified})"),
    rule(F::APPROXIMATIONS, 1, half_or_single, "call $T @llvm.[pow.#T($T {T}, $T {T:operand})|powi.#T.i32($T {T}, i32 [{i32=-3..5}|{i32:narrow}])]"),
    rule(F::APPROXIMATIONS, 2, float, "%a = [fadd|fmul|fsub] [1:reassoc nsz|fast] $T {T:modified}, {T:operand}; [fadd|fmul|fsub] [1:reassoc nsz|fast] $T %a, {T:operand}"),
    rule(F::APPROXIMATIONS, 2, float, "%a = fmul contract $H {H:modified}, {H}; %b = fpext $H %a to $T; [fadd|fsub] contract $T [%b, {T:operand}|{T}, %b]"),
    rule(F::APPROXIMATIONS, 3, native_float, "call $T @llvm.amdgcn.[rcp|rsq|sqrt].#T($T {T:operand})"),
    rule(F::APPROXIMATIONS, 1, single, "call $T @llvm.amdgcn.[[exp2|log|sin|cos].#T(|fdiv.fast($T {T:operand}, ]$T {T:operand})"),
    rule(F::APPROXIMATIONS, 1, single, "%p = call { $T, $T } @llvm.sincos.#T($T {T:modified}); extractvalue { $T, $T } %p, [0|1]"),

    rule(F::AMDGCN, 1, single, "call float @llvm.amdgcn.cube[id|ma|sc|tc](float {T:modified}, float {T:operand}, float {T:operand})"),
    rule(F::AMDGCN, 1, single, "%a = call float @llvm.amdgcn.fmul.legacy(float {T:modified}, float {T:operand}); fadd float %a, {T:operand}"),
    rule(F::AMDGCN, 1, single, "call float @llvm.amdgcn.fma.legacy(float {T:modified}, float {T:operand}, float {T:operand})").on(|target| target.has(Features::GFX10_3)),
    rule(F::AMDGCN, 1, single, "call float @llvm.amdgcn.fmad.ftz.f32(float {T:modified}, float {T:operand}, float {T:operand})").on(|target| target.has(Features::MAD_F32)),
    rule(F::AMDGCN, 1, |ty| *ty == Type::Half, "call half @llvm.amdgcn.[fmed3.f16(half {T:operand}, half {T:operand}, |fract.f16(|frexp.mant.f16(]half {T:modified})")
        .since(Generation::Gfx9),
    rule(F::AMDGCN, 1, single, "call float @llvm.amdgcn.fdot2(<2 x half> {v2f16:modified}, <2 x half> {v2f16:swizzled}, float {T:operand}, i1 false)")
        .on(|target| target.has(Features::DOT)),
    rule(F::AMDGCN, 2, fixed::<32>, "[%a = call <2 x i16> @llvm.amdgcn.cvt.pknorm.[i|u]16(float {f32:modified}, float {f32:operand}); bitcast <2 x i16> %a to i32\
        |call i32 @llvm.amdgcn.cvt.pk.u8.f32(float {f32:modified}, i32 {i32=0..3}, i32 {T:operand})|call i32 @llvm.amdgcn.frexp.exp.i32.f32(float {f32:operand})]").with(F::FLOATS),
    rule(F::AMDGCN, 1, native_float, "[call $T @llvm.amdgcn.div.[1:fixup|fmas].#T($T {T:modified}, $T {T:operand}, $T {T:operand}[1:|, i1 {i1:operand}])\
        |%p = call { $T, i1 } @llvm.amdgcn.div.scale.#T($T {T:modified}, $T {T:operand}, i1 [true|false]); extractvalue { $T, i1 } %p, 0]"),
    rule(F::AMDGCN, 3, single, "call $T @llvm.amdgcn.fmed3.#T($T {T:operand}, $T {T:operand}, $T {T:operand})"),
    rule(F::AMDGCN, 2, native_float, "call $T @llvm.amdgcn.[fract|frexp.mant].#T($T {T:modified})"),
    rule(F::AMDGCN, 2, single, "call float @llvm.amdgcn.fmul.legacy(float {T:modified}, float {T:operand})"),
    rule(F::AMDGCN, 2, fixed::<32>, "%a = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float {f32:modified}, float {f32:operand}); bitcast <2 x half> %a to i32")
        .with(F::FLOATS),
    rule(F::AMDGCN, 1, fixed::<1>, "call i1 @llvm.amdgcn.class.f32(float {f32:modified}, i32 [{i32=1..1022}|{i32}])").with(F::FLOATS),
    rule(F::VECTORS, 2, single, "%a = extractelement <2 x half> {x@v2f16}, i32 [2:0|0|{i@i32:leaf}]; %b = extractelement <2 x half> {y@v2f16}, i32 [2:0|1|{i}]; \
        %c = extractelement <2 x half> {x}, i32 [2:1|1|{j@i32:leaf}]; %d = extractelement <2 x half> {y}, i32 [2:1|0|{j}]; %e = fpext half %a to float; \
        %f = fpext half %b to float; %g = fpext half %c to float; %h = fpext half %d to float; \
        %i = call [1:|contract] float @llvm.fma.f32(float %e, float %f, float {T}); call [1:|contract] float @llvm.fma.f32(float %g, float %h, float %i)")
        .with(F::AMDGCN).on(|target| target.has(Features::DOT)),

    rule(F::FLOAT_MODES, 3, scalar_float, "call $T @llvm.fptrunc.round.#T.#X($X {X}, metadata !\"round.[upward|downward|towardzero]\")")
        .since(Generation::Gfx8),
    rule(F::FLOAT_MODES, 2, native_float, ".attribute strictfp; .let {x@T:leaf} {y@T:leaf}; call void @llvm.set.rounding(i32 {i32=0..3}) strictfp; \
        %a = call $T @llvm.experimental.constrained.[fadd|fsub|fmul].#T($T {x}, $T {y}, metadata !\"round.dynamic\", metadata !\"fpexcept.strict\") strictfp; \
        call void @llvm.set.rounding(i32 1) strictfp; .is %a"),
    rule(F::FLOAT_MODES, 3, float, ".attribute strictfp; call $T @llvm.experimental.constrained.[[fadd|fsub|fmul].#T($T {T:leaf}, $T {T:leaf}\
        |fma.#T($T {T:leaf}, $T {T:leaf}, $T {T:leaf}|fptrunc.#T.#X($X {X:leaf}|[sitofp|uitofp].#T.#C($C {C:leaf}], \
        metadata !\"round.[dynamic|tonearest]\", metadata !\"fpexcept.[strict|ignore]\") strictfp"),
    // The low byte of MODE by its own register, and all of it with the exception flags.
    rule(F::FLOAT_MODES, 1, native_float, ".attribute strictfp; .let {x@T:leaf} {y@T:leaf}; \
        %m = call [1:i32 @llvm.amdgcn.s.getreg(i32 14337)|i64 @llvm.get.fpenv.i64()] strictfp; %n = xor [1:i32|i64] %m, [5|10|15]; \
        call void @llvm.[1:amdgcn.s.setreg(i32 14337, i32|set.fpenv.i64(i64] %n) strictfp; \
        %a = call $T @llvm.experimental.constrained.[fadd|fmul].#T($T {x}, $T {y}, metadata !\"round.dynamic\", metadata !\"fpexcept.ignore\") strictfp; \
        call void @llvm.[1:amdgcn.s.setreg(i32 14337, i32|set.fpenv.i64(i64] %m) strictfp; .is %a"),
    rule(F::FLOAT_MODES, 1, fixed::<32>, ".attribute strictfp; %m = and i32 {T}, 3; call void @llvm.set.rounding(i32 [%m|{i32=0..3}]) strictfp; \
        %a = call i32 @llvm.get.rounding() strictfp; call void @llvm.set.rounding(i32 1) strictfp; .is %a").with(F::FLOATS),
];
