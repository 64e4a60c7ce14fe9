//! llc's float sequences pass, and the float miscompiles that are known do not.

use gcn_emu::{Fuzz, Llc, LoadOptions, Program, Report, Verdict};
use rayon::prelude::*;

use crate::corpus::{Build, load};
use crate::verdicts::parse;

const FLOATS: [(&str, &str); 3] = [("half", "f16"), ("float", "f32"), ("double", "f64")];

/// A function of `%a`, and of `%b` if it has two parameters, that returns `operation`.
fn function(name: &str, result: &str, params: &[&str], operation: &str) -> String {
    let params: Vec<_> = params.iter().zip(["a", "b"]).map(|(ty, name)| format!("{ty} %{name}")).collect();
    format!("define {result} @{name}({}) {{\n  %r = {operation}\n  ret {result} %r\n}}\n", params.join(", "))
}

/// Division, remainder, roots, rounding and conversions, in each format.
fn exact_operations() -> String {
    let examples = include_str!("../../programs/ir/float.ll");
    let mut ir = examples.split("\n\n").find(|function| function.contains("@fdiv_f64")).unwrap().to_owned() + "\n";
    for (ty, suffix) in FLOATS {
        for op in ["fdiv", "frem"].into_iter().filter(|&op| (op, ty) != ("fdiv", "double")) {
            ir += &function(&format!("{op}_{suffix}"), ty, &[ty, ty], &format!("{op} {ty} %a, %b"));
        }
        for op in ["sqrt", "floor", "ceil", "trunc", "rint", "round", "roundeven"] {
            ir += &function(&format!("{op}_{suffix}"), ty, &[ty], &format!("call {ty} @llvm.{op}.{suffix}({ty} %a)"));
        }
        let integers = ["i32", "i64"]
            .into_iter()
            .flat_map(|int| [("fptosi", ty, int), ("fptoui", ty, int), ("sitofp", int, ty), ("uitofp", int, ty)]);
        let floats = FLOATS.into_iter().filter(|(other, _)| *other != ty);
        let floats = floats.map(|(other, its)| (if its > suffix { "fpext" } else { "fptrunc" }, ty, other));
        for (op, from, to) in integers.chain(floats) {
            ir += &function(&format!("{op}_{from}_{to}"), to, &[from], &format!("{op} {from} %a to {to}"));
        }
    }
    ir
}

/// Whether docs/floats.md lists this as one that llc-22 gets wrong.
fn is_known_to_be_wrong(build: Build, function: &str) -> bool {
    let by_floor = ["fptosi_double_i64", "fptoui_double_i64"].contains(&function) && build.selector == "-global-isel";
    build.mcpu == "gfx600" && (by_floor || ["floor_f64", "ceil_f64", "rint_f64", "roundeven_f64"].contains(&function))
}

#[test]
fn exact_operations_pass_on_every_target_with_both_selectors() {
    let ir = &parse(&exact_operations());
    let builds: Vec<_> = Build::all().into_iter().filter(|build| build.level == "-O2").collect();
    let surprises = builds.into_par_iter().flat_map_iter(|build| {
        let mut llc = Llc::new("llc-22");
        llc.flags.push(build.selector.to_owned());
        let code = llc.compile(ir, &LoadOptions::mcpu(build.mcpu).unwrap()).unwrap();
        ir.functions().filter_map(move |function| {
            let report = Fuzz::new(ir.bind(&code, function, &llc.flags).unwrap()).cases(8000).jobs(1).run().unwrap();
            let expected = if is_known_to_be_wrong(build, function) { Verdict::Fail } else { Verdict::Pass };
            (report.verdict != expected).then(|| format!("{build:?} {report}"))
        })
    });
    let surprises: Vec<String> = surprises.collect();
    assert!(surprises.is_empty(), "{} surprises:\n{}", surprises.len(), surprises.join("\n"));
}

/// A search of `@f`, as an llc compiles it.
fn search(llc: &str, mcpu: &str, text: &str) -> Report {
    let ir = parse(text);
    let code = Llc::new(llc).compile(&ir, &LoadOptions::mcpu(mcpu).unwrap()).unwrap();
    Fuzz::new(ir.bind(&code, "f", &[]).unwrap()).cases(30_000).jobs(1).run().unwrap()
}

#[test]
fn approximations_pass_and_report_their_worst_error() {
    for (operation, least, most) in [
        ("call float @llvm.amdgcn.rcp.f32(float %a)", 0.6, 1.0),
        ("call float @llvm.exp.f32(float %a)", 0.5, 3.0),
        ("call float @llvm.log10.f32(float %a)", 0.5, 3.0),
        ("fdiv float %a, %b, !fpmath !{float 2.5}", 1.0, 2.5),
    ] {
        let report = search("llc-22", "gfx1100", &function("f", "float", &["float", "float"], operation));
        let ulps = report.worst_error.as_ref().map(|worst| worst.ulps);
        assert!(report.verdict == Verdict::Pass && ulps.is_some_and(|ulps| least < ulps && ulps <= most), "{report}");
    }
}

#[test]
fn the_inputs_on_which_llc_divides_wrongly_are_as_documented() {
    let ir = parse(&function("f", "double", &["double", "double"], "fdiv double %a, %b"));
    // How the reciprocal rounds is known only from GFX11 on.
    for (mcpu, verdict) in [("gfx1100", Verdict::Fail), ("gfx942", Verdict::Pass)] {
        let code = Llc::new("llc-22").compile(&ir, &LoadOptions::mcpu(mcpu).unwrap()).unwrap();
        let program = ir.bind(&code, "f", &[]).unwrap().set("a", "0x3ff6666666666663").unwrap();
        assert_eq!(program.set("b", "0x3ffffffffffffffb").unwrap().run().unwrap().verdict(), verdict);
    }
}

#[test]
fn a_caller_chooses_the_dynamic_rounding() {
    let add = r#"call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic",
                 metadata !"fpexcept.ignore")"#;
    let ir = parse(&function("f", "float", &["float", "float"], add));
    let verdict = |addition: &str| {
        let code = Program::from_asm(&format!("f:\ns_waitcnt 0\n{addition}\ns_setpc_b64 s[30:31]"), "gfx1010").unwrap();
        Fuzz::new(ir.bind(&code, "f", &[]).unwrap()).cases(40_000).jobs(1).run().unwrap().verdict
    };
    assert_eq!(verdict("v_add_f32 v0, v0, v1"), Verdict::Pass);
    assert_eq!(
        verdict(
            "s_getreg_b32 s4, hwreg(HW_REG_MODE)\ns_round_mode 0\nv_add_f32 v0, v0, v1\ns_setreg_b32 hwreg(HW_REG_MODE), s4"
        ),
        Verdict::Fail
    );
}

#[test]
fn a_reloaded_approximation_is_no_false_alarm() {
    let ir = "define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, float %a) {
                %r = call float @llvm.amdgcn.rcp.f32(float %a)
                store volatile float %r, ptr addrspace(1) %p
                %again = load volatile float, ptr addrspace(1) %p
                store volatile float 1.0, ptr addrspace(1) %p
                store float %again, ptr addrspace(1) %q
                ret void
              }";
    let report = search("llc-22", "gfx900", ir);
    assert!(report.verdict == Verdict::Pass, "{report}");
}

#[test]
fn sixteen_bit_floats_travel_as_each_release_passes_them() {
    for (llc, mcpu, ty) in
        [("llc-22", "gfx700", "half"), ("llc-22", "gfx700", "bfloat"), ("llc-22", "gfx900", "bfloat")]
    {
        let report = search(llc, mcpu, &function("f", "float", &[ty], &format!("fpext {ty} %a to float")));
        assert!(report.verdict == Verdict::Pass, "{report}");
    }
}

/// Rounds as `%mode` says, and gives the result and the environment.
const ENVIRONMENT: &str = r#"
define {float, i64} @f(i32 inreg %mode, float %a, float %b) strictfp "amdgpu-dx10-clamp"="false" {
  %rounding = and i32 %mode, 3
  call void @llvm.set.rounding(i32 %rounding) strictfp
  %r = call float @llvm.experimental.constrained.fmul.f32(float %a, float %b, metadata !"round.dynamic",
                                                          metadata !"fpexcept.strict") strictfp
  %environment = call i64 @llvm.get.fpenv.i64() strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %one = insertvalue {float, i64} poison, float %r, 0
  %both = insertvalue {float, i64} %one, i64 %environment, 1
  ret {float, i64} %both
}"#;

#[test]
fn constrained_operations_round_and_raise_flags_from_end_to_end() {
    let (ir, build) = (parse(ENVIRONMENT), Build { mcpu: "gfx1030", selector: "-global-isel=0", level: "-O0" });
    let listing = String::from_utf8(build.compile(ENVIRONMENT, &[])).unwrap();
    let verdict = |listing: &str| {
        Fuzz::new(ir.bind(&load(listing).timing(None), "f", &[]).unwrap()).cases(20_000).jobs(1).run().unwrap()
    };
    assert!(verdict(&listing).verdict == Verdict::Pass, "{}\n{listing}", verdict(&listing));
    let line = |start: &str| listing.lines().find(|line| line.trim().starts_with(start)).unwrap();
    let (product, rounding, flags) = (line("v_mul_f32"), line("s_setreg_b32"), line("s_getreg_b32"));
    let too_late = listing.replace(product, "").replace(flags, &format!("{flags}\n{product}"));
    for wrong in [listing.replacen(rounding, "", 1), too_late] {
        assert_eq!(verdict(&wrong).verdict, Verdict::Fail, "{wrong}");
    }
}
