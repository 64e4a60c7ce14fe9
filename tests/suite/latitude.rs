//! Which floats the reference accepts, shown with code that returns one fixed value.

use gcn_emu::{Ir, Program, Source, Verdict};

const FLUSHING: &str = r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#;
const INF: f32 = f32::INFINITY;
const NAN: f32 = f32::NAN;
const SIGNALLING: f32 = f32::from_bits(0x7f80_0001);
const DENORMAL: f32 = f32::from_bits(0x10);
const THIRD: f32 = 1.0 / 3.0;

/// The float `steps` places further from zero.
fn off(value: f32, steps: i32) -> f32 {
    f32::from_bits(value.to_bits().wrapping_add_signed(steps))
}

/// A function of `%x`, `%y` and `%z`, whose lines are parted by `|` and define `%r`.
struct Function<'a> {
    body: &'a str,
    attributes: &'a str,
    flags: &'a [&'a str],
}

fn function(body: &str) -> Function<'_> {
    Function { body, attributes: "", flags: &[] }
}

impl Function<'_> {
    fn verdict(&self, args: &[f32], result: f32) -> Verdict {
        let (body, attributes) = (self.body.replace('|', "\n"), self.attributes);
        let text = format!("define float @f(float %x, float %y, float %z) {attributes} {{\n{body}\nret float %r\n}}");
        let code = format!("f:\ns_waitcnt 0\nv_mov_b32 v0, {:#x}\ns_setpc_b64 s[30:31]", result.to_bits());
        let code = Program::from_asm(&code, "gfx1010").unwrap();
        let flags: Vec<String> = self.flags.iter().map(|flag| flag.to_string()).collect();
        let program = Ir::parse(&Source::new("f.ll", text)).unwrap().bind(&code, "f", &flags).unwrap();
        let values = args.iter().chain(&[0.0; 3]).map(|value| value.to_bits());
        let set = |program: Program, (name, bits)| program.set(name, bits).unwrap();
        ["x", "y", "z"].into_iter().zip(values).fold(program, set).run().unwrap().verdict()
    }

    /// Checks that on `args` it may give each of `allowed`, and none of `refused`.
    #[track_caller]
    fn on(self, args: &[f32], allowed: &[f32], refused: &[f32]) -> Self {
        for (results, verdict) in [(allowed, Verdict::Pass), (refused, Verdict::Fail)] {
            for &result in results {
                assert_eq!(self.verdict(args, result), verdict, "{result:e} for `{}` on {args:?}", self.body);
            }
        }
        self
    }
}

#[test]
fn what_ieee_754_fixes_is_exact() {
    function("%r = fdiv float %x, %y").on(&[1.0, 3.0], &[THIRD], &[off(THIRD, -1), off(THIRD, 1)]);
    function("%r = frem float %x, %y").on(&[1073741824.0, 3.0], &[1.0], &[-32.0]).on(&[-0.0, 1.0], &[-0.0], &[0.0]);
    function("%r = call float @llvm.sqrt.f32(float %x)").on(&[2.0], &[2f32.sqrt()], &[off(2f32.sqrt(), 1)]);
    function("%r = call float @llvm.ldexp.f32.i32(float %x, i32 -146)").on(&[2.0], &[DENORMAL], &[0.0]);
    function("%p = call {float, i32} @llvm.frexp.f32.i32(float %x) | %r = extractvalue {float, i32} %p, 0").on(
        &[-DENORMAL],
        &[-0.5],
        &[-0.0, 0.5],
    );
    function("%r = call float @llvm.minimumnum.f32(float %x, float %y)").on(&[SIGNALLING, 1.0], &[1.0], &[NAN]).on(
        &[0.0, -0.0],
        &[-0.0],
        &[0.0],
    );
    function("%r = call float @llvm.minnum.f32(float %x, float %y)")
        .on(&[SIGNALLING, 1.0], &[1.0, NAN], &[0.0])
        .on(&[NAN, 1.0], &[1.0], &[NAN])
        .on(&[0.0, -0.0], &[-0.0, 0.0], &[1.0]);
    function(
        "%m = call float @llvm.minnum.f32(float %x, float 0.0) | %r = call float @llvm.minnum.f32(float %y, float %m)",
    )
    .on(&[SIGNALLING, -0.0], &[-0.0, 0.0], &[1.0]);
}

#[test]
fn a_nan_may_be_any_nan_and_nothing_else() {
    function("%r = fadd float %x, %y").on(&[INF, -INF], &[NAN, -NAN, off(NAN, 5)], &[INF, SIGNALLING, 0.0]).on(
        &[SIGNALLING, 1.0],
        &[NAN, SIGNALLING],
        &[INF],
    );
    function("%r = call float @llvm.canonicalize.f32(float %x)").on(&[SIGNALLING], &[NAN], &[SIGNALLING]);
    Function { attributes: r#""amdgpu-ieee"="false""#, ..function("%r = call float @llvm.canonicalize.f32(float %x)") }
        .on(&[SIGNALLING], &[NAN], &[SIGNALLING]);
    function("%r = fneg float %x").on(&[off(NAN, 1)], &[-off(NAN, 1)], &[-NAN]);
    function("%s = fmul float %x, %y | %r = call float @llvm.fabs.f32(float %s)").on(&[INF, 0.0], &[NAN], &[-NAN]);
    function("%s = fmul float %x, %y | %c = fcmp uno float %s, 0.0 | %r = select i1 %c, float %z, float %s").on(
        &[INF, 0.0, 7.0],
        &[7.0],
        &[NAN],
    );
}

#[test]
fn a_denormal_is_kept_or_flushed_as_the_attributes_allow() {
    let cube = "%m = call float @llvm.amdgcn.cubema(float %x, float %y, float %z) | %c = fcmp one float %m, 0.0 \
        | %r = select i1 %c, float 1.0, float 2.0";
    function(cube).on(&[DENORMAL], &[1.0, 2.0], &[3.0]).on(&[1.0], &[1.0], &[2.0]);
    let product = "%r = fmul float %x, %y";
    function(product).on(&[DENORMAL, 2.0], &[2.0 * DENORMAL], &[0.0]);
    Function { attributes: FLUSHING, ..function(product) }
        .on(&[-DENORMAL, 2.0], &[-2.0 * DENORMAL, -0.0], &[0.0, -DENORMAL])
        .on(&[DENORMAL, INF], &[INF, NAN], &[0.0]);
    Function { flags: &["-denormal-fp-math-f32=preserve-sign"], ..function(product) }.on(&[DENORMAL, 2.0], &[0.0], &[]);
    Function { attributes: FLUSHING, ..function("%r = call float @llvm.canonicalize.f32(float %x)") }.on(
        &[DENORMAL],
        &[0.0],
        &[DENORMAL],
    );
}

#[test]
fn a_product_is_fused_only_where_both_operations_contract() {
    let (args, fused) = ([THIRD, 3.0, -1.0], THIRD.mul_add(3.0, -1.0));
    let between = [fused / 2.0];
    function("%p = fmul contract float %x, %y | %r = fadd contract float %p, %z").on(&args, &[0.0, fused], &between);
    function("%r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)").on(&args, &[0.0, fused], &between);
    function("%p = fmul contract float %x, %y | %r = fadd float %p, %z").on(&args, &[0.0], &[fused]);
    let plain = "%p = fmul float %x, %y | %r = fadd float %p, %z";
    function(plain).on(&args, &[0.0], &[fused]);
    Function { flags: &["-fp-contract=fast"], ..function(plain) }.on(&args, &[0.0, fused], &between);
    function("%s = fadd contract float %x, %x | %r = fsub contract float %s, %x").on(
        &[f32::MAX],
        &[INF, f32::MAX],
        &[0.0],
    );
}

#[test]
fn reassociation_is_exact_on_short_numbers_and_bounded_on_others() {
    function("%s = fadd reassoc float %x, %y | %r = fadd reassoc float %s, %z")
        .on(&[3.0, 0.5, -2.0], &[1.5], &[off(1.5, 1)])
        .on(&[1e-9, 1.0, -1.0], &[0.0, 1e-9], &[1e-4]);
    function("%s = fadd reassoc float %x, %y | %r = fadd float %s, %z").on(&[1e-9, 1.0, -1.0], &[0.0], &[1e-9]);
    function("%r = fadd nsz float %x, %y").on(&[0.0, 0.0], &[0.0, -0.0], &[DENORMAL]);
    function("%r = fdiv nsz float %x, %y").on(&[1.0, 0.0], &[INF, -INF], &[0.0]);
}

#[test]
fn approximations_keep_to_their_bounds() {
    function("%r = fdiv float %x, %y, !fpmath !{float 2.5}")
        .on(&[3.0, 1.0], &[off(3.0, -2), off(3.0, 2)], &[off(3.0, -3), off(3.0, 3)])
        .on(&[0.0, 1.0], &[0.0], &[off(0.0, 1)]);
    function("%r = fdiv arcp float %x, %y").on(&[5.0, 3.0], &[5.0 / 3.0, 5.0 * THIRD], &[off(5.0 / 3.0, -2)]);
    function("%r = call float @llvm.amdgcn.rcp.f32(float %x)").on(&[3.0], &[THIRD, off(THIRD, -1)], &[off(THIRD, 1)]);
    let e = std::f32::consts::E;
    function("%r = call float @llvm.exp.f32(float %x)")
        .on(&[1.0], &[off(e, 3)], &[off(e, 4)])
        .on(&[0.0], &[1.0], &[off(1.0, 1)])
        .on(&[-INF], &[0.0], &[-0.0, NAN]);
    function("%r = call float @llvm.pow.f32(float %x, float %y)").on(&[-2.0, 2.0], &[4.0], &[NAN, -4.0]);
    function("%r = call float @llvm.sin.f32(float %x)").on(&[1.0], &[off(1f32.sin(), 4)], &[0.84]);
}

#[test]
fn a_set_passes_through_later_arithmetic_and_loops() {
    let quotient = "%q = fdiv float %x, %y, !fpmath !{float 2.5}";
    let step = off(3.0, 1) - 3.0;
    function(&format!("{quotient} | %r = fsub float %q, %z")).on(&[3.0, 1.0, 3.0], &[-2.0 * step, step], &[3.0 * step]);
    function(&format!("{quotient} | %r = call float @llvm.floor.f32(float %q)")).on(&[3.0, 1.0], &[2.0, 3.0], &[4.0]);
    let doubling = "br label %loop | loop: | %v = phi float [%q, %0], [%r, %loop] | %r = fmul float %v, 2.0 \
                    | %more = fcmp olt float %r, 20.0 | br i1 %more, label %loop, label %done | done:";
    function(&format!("{quotient} | {doubling}")).on(&[3.0, 1.0], &[off(24.0, 2)], &[off(24.0, 3)]);
}

#[test]
fn the_flags_of_a_select_speak_only_of_its_result() {
    function("%c = fcmp ord float %x, 0.0 | %r = select nnan i1 %c, float %x, float 1.0").on(&[NAN], &[1.0], &[NAN]);
}

#[test]
fn a_function_starts_in_ieee_mode_unless_it_is_a_shader() {
    let verdict = |convention: &str, start: &str, end: &str| {
        let text = format!(
            "define {convention} float @f(float %x) {{\n%r = call float @llvm.canonicalize.f32(float %x)\nret float %r\n}}"
        );
        let code = Program::from_asm(&format!("f:\n{start}\nv_max_f32 v0, v0, v0\n{end}"), "gfx1010").unwrap();
        let program = Ir::parse(&Source::new("f.ll", text)).unwrap().bind(&code, "f", &[]).unwrap();
        program.set("x", SIGNALLING.to_bits()).unwrap().run().unwrap().verdict()
    };
    for convention in ["", "amdgpu_gfx"] {
        assert_eq!(verdict(convention, "s_waitcnt 0", "s_setpc_b64 s[30:31]"), Verdict::Pass, "{convention}");
    }
    assert_eq!(verdict("amdgpu_ps", "", ""), Verdict::Fail);
}

#[test]
fn a_callee_that_is_compiled_for_another_mode_is_unsupported() {
    let bind = |caller: &str, callee: &str| {
        let text = format!(
            "define void @g() {callee} {{\nret void\n}}\ndefine void @f() {caller} {{\ncall void @g()\nret void\n}}"
        );
        let code = Program::from_asm("f:\ns_waitcnt 0\ns_setpc_b64 s[30:31]", "gfx1010").unwrap();
        Ir::parse(&Source::new("f.ll", text)).unwrap().bind(&code, "f", &[]).map(|_| ())
    };
    for off in [r#""amdgpu-ieee"="false""#, r#""amdgpu-dx10-clamp"="false""#] {
        assert!(bind("", off).unwrap_err().message().contains("is not its caller's"), "{off}");
        bind(off, off).unwrap();
    }
}

#[test]
fn a_float_that_is_partly_overwritten_may_still_have_had_any_allowed_value() {
    let text = r#"define void @f(float %x, ptr addrspace(1) %p, i32 %at) "denormal-fp-math-f32"="preserve-sign" {
        %sum = fadd float %x, 0.0
        store float %sum, ptr addrspace(1) %p
        %q = getelementptr i8, ptr addrspace(1) %p, i32 %at
        store i8 1, ptr addrspace(1) %q
        ret void
    }"#;
    let verdict = |sum: &str, at: i32| {
        let code = format!(
            "f:\ns_waitcnt 0\n{sum}\nglobal_store_dword v[1:2], v0, off\nv_mov_b32 v0, 1\n\
             global_store_byte v[1:2], v0, off offset:{at}\ns_waitcnt 0\ns_setpc_b64 s[30:31]"
        );
        let code = Program::from_asm(&code, "gfx900").unwrap();
        let program = Ir::parse(&Source::new("f.ll", text)).unwrap().bind(&code, "f", &[]).unwrap();
        program.set("x", 0x10100).unwrap().set("at", at).unwrap().set("exec", 1).unwrap().run().unwrap().verdict()
    };
    for at in [0, 3] {
        assert_eq!(verdict("v_add_f32 v0, 0, v0", at), Verdict::Unsupported, "{at}");
    }
    for at in [-1, 4] {
        assert_eq!(verdict("v_add_f32 v0, 0, v0", at), Verdict::Pass, "{at}");
        assert_eq!(verdict("v_mov_b32 v0, 0x100", at), Verdict::Fail, "{at}");
    }
}

#[test]
fn a_legacy_factor_that_may_be_zero_may_absorb_a_nan() {
    for factors in ["float %s, float %y", "float %y, float %s"] {
        let body =
            format!("%s = call float @llvm.sin.f32(float %x) | %r = call float @llvm.amdgcn.fmul.legacy({factors})");
        let product = function(&body).on(&[1.0, NAN], &[NAN], &[0.0]);
        for result in [0.0, NAN] {
            assert_eq!(product.verdict(&[std::f32::consts::PI, NAN], result), Verdict::Unsupported);
        }
    }
}
