//! Other code as the reference.

use gcn_emu::{ErrorKind, Fuzz, Program, Report, Totals, Verdict};

const NO_RESULTS: &[&str] = &[];

fn asm(text: &str) -> Program {
    Program::from_asm(text, "gfx900").unwrap()
}

fn search(new: Program, old: &Program, results: &[&str]) -> Report {
    Fuzz::new(new.against(old, results).unwrap()).cases(6000).jobs(1).run().unwrap()
}

#[track_caller]
fn assert_verdict(new: &str, old: &str, results: &[&str], verdict: Verdict) -> Report {
    let report = search(asm(new), &asm(old), results);
    assert_eq!(report.verdict, verdict, "{report}");
    report
}

fn kernel(mcpu: &str, name: &str) -> Program {
    Program::load(format!("programs/listings/grid.{mcpu}.s")).unwrap().function(name).unwrap()
}

#[test]
fn the_inputs_are_what_the_old_code_reads() {
    let old = "s_max_i32 s2, s0, s1";
    assert_verdict("s_cmp_gt_i32 s0, s1\n s_cselect_b32 s2, s0, s1", old, &["s2"], Verdict::Pass);
    let report = assert_verdict("s_max_u32 s2, s0, s1", old, &["s2"], Verdict::Fail);
    let names: Vec<String> = report.counterexample.unwrap().inputs.into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["s0", "s1"]);
    let report = assert_verdict("s_max_i32 s2, s0, s7", old, &["s2"], Verdict::Fail);
    assert!(report.to_string().contains("s7"), "{report}");
}

#[test]
fn with_nothing_to_compare_the_error_asks_for_a_result() {
    let error = asm("s_mov_b32 s0, 1").against(&asm("s_mov_b32 s0, 2"), NO_RESULTS).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.message().contains("--result"), "{error}");
}

#[test]
fn a_result_may_be_narrower_than_its_register() {
    let (new, old) = ("v_add_u16 v0, v0, v1", "v_add_u32 v0, v0, v1");
    assert_verdict(new, old, &["v0:i16"], Verdict::Pass);
    assert_verdict(new, old, &["v0"], Verdict::Fail);
}

#[test]
fn bits_that_the_old_code_leaves_undefined_are_not_compared() {
    // Nothing has written the lanes of v1 that are off.
    let old = "s_mov_b64 exec, 1\n v_mov_b32 v1, s0\n s_mov_b64 exec, -1";
    assert_verdict("v_mov_b32 v1, s0", old, &["v1"], Verdict::Pass);
    assert_verdict("v_not_b32 v1, s0", old, &["v1"], Verdict::Fail);
    // The opposite is no refinement.
    assert_verdict(old, "v_mov_b32 v1, s0", &["v1"], Verdict::Fail);
}

#[test]
fn cases_on_which_the_old_code_faults_are_skipped() {
    let old = "s_cmp_eq_u32 s0, 0\n s_cbranch_scc0 fine\n s_trap 2\n fine: s_flbit_i32_b32 s1, s0";
    let new = "s_flbit_i32_b32 s1, s0\n s_min_u32 s1, s1, 32";
    assert!(assert_verdict(new, old, &["s1"], Verdict::Pass).skipped > 0);
    assert_verdict(new, "s_flbit_i32_b32 s1, s0", &["s1"], Verdict::Fail);
}

#[test]
fn the_reciprocal_of_zero_as_a_float_is_compared() {
    let old = "v_cvt_f32_u32 v1, v0\n v_rcp_f32 v1, v1";
    let new = format!("{old}\n v_cmp_ne_u32 vcc, 0, v0\n v_cndmask_b32 v1, 0, v1, vcc");
    assert_verdict(&new, old, &["v1"], Verdict::Fail);
}

#[test]
fn memory_is_an_input_and_stores_are_results() {
    let code = |work: &str| format!("global_load_dword v2, v[0:1], off\n s_waitcnt 0\n {work}\n s_endpgm");
    let store = "global_store_dword v[0:1], v2, off offset:4";
    let old = code(&format!("v_lshlrev_b32 v2, 1, v2\n {store}"));
    assert_verdict(&code(&format!("v_add_u32 v2, v2, v2\n {store}")), &old, NO_RESULTS, Verdict::Pass);
    for wrong in [
        format!("v_mul_u32_u24 v2, 2, v2\n {store}"),
        "v_add_u32 v2, v2, v2".to_owned(),
        format!("v_add_u32 v2, v2, v2\n {store}\n global_store_byte v[0:1], v2, off offset:8"),
    ] {
        assert_verdict(&code(&wrong), &old, NO_RESULTS, Verdict::Fail);
    }
}

#[test]
fn a_register_that_only_a_rare_path_reads_is_an_input() {
    let old = "s_cmp_eq_u32 s0, 0x12345\n s_cbranch_scc1 on\n s_mov_b32 s1, 0\n on: s_add_u32 s2, s1, 1";
    assert_verdict("s_mov_b32 s2, 1", old, &["s2"], Verdict::Fail);
}

#[test]
fn an_argument_on_the_stack_is_an_input() {
    let callee = |work: &str| format!("f: s_waitcnt 0\n {work}\n s_waitcnt 0\n s_setpc_b64 s[30:31]");
    let old = callee("buffer_load_dword v0, off, s[0:3], s32");
    assert_verdict(&old, &old, &["v0"], Verdict::Pass);
    assert_verdict(&callee("v_mov_b32 v0, 7"), &old, &["v0"], Verdict::Fail);
}

#[test]
fn a_result_that_the_old_code_never_gives_is_no_pass() {
    assert_verdict("v_not_b32 v0, v0\n v_mov_b32 v7, 0", "v_not_b32 v0, v0", &["v0", "v7"], Verdict::Unsupported);
}

#[test]
fn any_nan_may_stand_for_one_that_arithmetic_gives_but_no_number_may() {
    let stores = "global_store_dword v[4:5], v2, off\n global_store_dword v[4:5], v3, off offset:4";
    for (add, then) in
        [("v_add_f16", ""), ("v_pk_add_f16", ""), ("v_add_f32", "v_xor_b32 v2, 0x80000000, v2"), ("v_add_f32", stores)]
    {
        assert_verdict(
            &format!("{add} v2, v1, v0\n {then}"),
            &format!("{add} v2, v0, v1\n {then}"),
            &["v2"],
            Verdict::Pass,
        );
    }
    let without_nan = "v_add_f32 v2, v0, v1\n v_cmp_o_f32 vcc, v2, v2\n v_cndmask_b32 v2, 0, v2, vcc";
    assert_verdict(without_nan, "v_add_f32 v2, v0, v1", &["v2"], Verdict::Fail);
}

#[test]
fn a_store_that_no_case_reaches_is_no_pass() {
    // No square leaves 3 when it is divided by 4.
    let guard = "s_mul_i32 s3, s2, s2\n s_cmp_eq_u32 s3, 3\n s_cbranch_scc0 end";
    let store = "global_store_dword v[0:1], v2, off";
    let old = format!("{store}\n {guard}\n {store} offset:4\n end: s_endpgm");
    let report = assert_verdict(&format!("{store}\n s_endpgm"), &old, NO_RESULTS, Verdict::Unsupported);
    assert!(report.to_string().contains("the old store at line 5"), "{report}");
}

#[test]
fn kernels_agree_across_processors_and_wave_sizes() {
    for (name, new, old) in [
        ("saxpy", "gfx1200", "gfx942"),
        ("divide", "gfx803", "gfx1100"),
        ("reduce", "gfx1100", "gfx942"),
        ("total", "gfx942", "gfx1200"),
    ] {
        let report = search(kernel(new, name), &kernel(old, name), NO_RESULTS);
        assert_eq!(report.verdict, Verdict::Pass, "{report}");
    }
    let with_variable = search(kernel("gfx942", "histogram"), &kernel("gfx1200", "histogram"), NO_RESULTS);
    assert_eq!(with_variable.verdict, Verdict::Unsupported, "{with_variable}");
    let text = std::fs::read_to_string("programs/listings/grid.gfx1100.s").unwrap().replace("v_fmac_f32", "v_mul_f32");
    let wrong = Program::from_asm(&text, "gfx1100").unwrap().function("saxpy").unwrap();
    assert_eq!(search(wrong, &kernel("gfx942", "saxpy"), NO_RESULTS).verdict, Verdict::Fail);
}

#[test]
fn a_saved_counterexample_holds_the_old_code() {
    let report = assert_verdict("s_max_u32 s2, s0, s1", "s_max_i32 s2, s0, s1", &["s2"], Verdict::Fail);
    let (example, folder) = (report.counterexample.unwrap(), tempfile::tempdir().unwrap());
    let outcome = Program::load(example.save(folder.path()).unwrap()).unwrap().run().unwrap();
    assert_eq!(outcome.findings()[0].message, example.findings[0].message);
}

#[test]
fn the_costs_name_the_input_on_which_the_new_code_loses() {
    let new = "s_cmp_lt_u32 s0, 0x100\n s_cbranch_scc1 quick\n s_nop 15\n s_nop 15\n quick: s_not_b32 s5, s0";
    let report = assert_verdict(new, "s_not_b32 s5, s0", &["s5"], Verdict::Pass);
    let comparison = report.comparison.as_ref().unwrap();
    assert_eq!(comparison.old.sizes(), [("instructions", 1), ("bytes", 4), ("sgprs", 6), ("vgprs", 0)]);
    assert_eq!((comparison.paths, comparison.new.instructions, comparison.new.bytes), (2, 5, 24));
    let (cycles, worst) = (comparison.new.cycles.unwrap(), comparison.worst.as_ref().unwrap());
    assert!(cycles.least < cycles.most && worst.new == cycles.most);
    assert_eq!(worst.inputs[0].1.unsigned().map(|value| value >= 0x100), Some(true));
    assert_eq!(Totals::of([&report, &report]).sums[1], ("instructions", [2, 10]));
}

#[cfg(feature = "cli")]
#[test]
fn files_are_compared_function_by_function() {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, functions: &[(&str, &str)]| {
        let text = |(name, work): &(&str, &str)| {
            format!(".type {name},@function\n{name}:\n s_waitcnt 0\n {work}\n s_setpc_b64 s[30:31]\n")
        };
        std::fs::write(folder.path().join(file), functions.iter().map(text).collect::<String>()).unwrap();
        folder.path().join(file).display().to_string()
    };
    let (double, not) = ("v_add_u32 v0, v0, v0", "v_not_b32 v0, v0");
    let old = write("old.s", &[("a", double), ("b", not), ("c", not), ("gone", not)]);
    let new = write("new.s", &[("c", double), ("a", "v_lshlrev_b32 v0, 1, v0"), ("b", "v_xor_b32 v0, -1, v0")]);
    let (status, objects) =
        crate::cli::json(&format!("fuzz {new} --against {old} --mcpu=gfx900 --result v0 --cases 3000"));
    let verdicts: Vec<_> =
        objects[..4].iter().map(|it| ["function", "verdict"].map(|key| it[key].as_str().unwrap())).collect();
    assert_eq!(verdicts, [["c", "fail"], ["a", "pass"], ["b", "pass"], ["gone", "unsupported"]]);
    assert_eq!((status, &objects[4]["functions"]), (1, &2.into()));
    let replay = objects[0]["counterexample"]["replay"].as_str().unwrap();
    assert_eq!(crate::cli::json(replay.strip_prefix("gcn-emu ").unwrap()).0, 1);
}

#[cfg(feature = "cli")]
#[test]
fn the_ir_judges_both_and_the_old_code_stands_in_where_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: String| {
        std::fs::write(folder.path().join(file), text).unwrap();
        folder.path().join(file).display().to_string()
    };
    let code = |file, work: &str| write(file, format!("f:\n s_waitcnt 0\n {work} v0, 1, v0\n s_setpc_b64 s[30:31]"));
    let (right, wrong) = (code("right.s", "v_lshrrev_b32"), code("wrong.s", "v_ashrrev_i32"));
    let ir = |file, work: &str| write(file, format!("define i32 @f(i32 %a) {{\n %b = {work}\n ret i32 %b\n}}"));
    let fuzz = |ir: &str, new: &str, old: &str, more: &str| {
        let (status, objects) =
            crate::cli::json(&format!("fuzz {ir} --code {new} --against {old} --mcpu=gfx900 --cases 3000 {more}"));
        (status, objects[0]["old"]["verdict"].as_str().map(str::to_owned))
    };
    let (known, unknown) = (ir("known.ll", "lshr i32 %a, 1"), ir("unknown.ll", "call i32 @llvm.amdgcn.novel(i32 %a)"));
    assert_eq!(fuzz(&known, &right, &wrong, ""), (0, Some("fail".to_owned())));
    assert_eq!(fuzz(&known, &wrong, &right, ""), (1, Some("pass".to_owned())));
    let other = write("other.s", "g:\n s_setpc_b64 s[30:31]".to_owned());
    let (status, objects) =
        crate::cli::json(&format!("run {known} --code {right} --against {other} --mcpu=gfx900 --set a=6"));
    assert_eq!((status, &objects[0]["old"]["verdict"]), (0, &"unsupported".into()));
    assert_eq!(fuzz(&unknown, &right, &right, ""), (3, None));
    assert_eq!(fuzz(&unknown, &right, &right, "--result v0"), (0, None));
    assert_eq!(fuzz(&unknown, &wrong, &right, "--result v0"), (1, None));
}
