//! Counterexamples that read well, and what led to them.

use gcn_emu::{Counterexample, Fuzz, Ir, Program, Source};

fn bind(ir: &str, code: &Program, function: &str) -> Program {
    Ir::parse(&Source::new("test.ll", ir)).unwrap().bind(code, function, &[]).unwrap()
}

fn failure(program: Program) -> Counterexample {
    Fuzz::new(program).jobs(1).run().unwrap().counterexample.unwrap()
}

fn callee(ir: &str, body: &str) -> Program {
    bind(ir, &Program::from_asm(&format!("f: s_waitcnt 0\n{body}\ns_setpc_b64 s[30:31]"), "gfx900").unwrap(), "f")
}

/// A function of `programs/`, with the first `old` after its label made `new`, and the line of that.
fn damaged(name: &str, mcpu: &str, function: &str, [old, new]: [&str; 2]) -> (Program, usize) {
    let read = |path: String| std::fs::read_to_string(format!("programs/{path}")).unwrap();
    let listing = read(format!("listings/{name}.{mcpu}.s"));
    let (before, own) = listing.split_at(listing.find(&format!("\n{function}:")).unwrap());
    let line = listing[..before.len() + own.find(old).unwrap()].lines().count();
    let code = Program::from_asm(&format!("{before}{}", own.replacen(old, new, 1)), mcpu).unwrap();
    (bind(&read(format!("ir/{name}.ll")), &code, function), line)
}

const STEPS: &str =
    "define i32 @f(i32 %a, i32 %b) {\n %c = mul i32 %a, %b\n %d = xor i32 %c, %a\n %e = add i32 %d, %b\n ret i32 %e\n}";

#[test]
fn the_slice_has_only_what_fed_the_result_beside_the_values_of_the_ir() {
    let body = ".file 1 \"f.cl\"\n v_mul_lo_u32 v2, v0, v1\n v_not_b32 v5, v1\n .loc 1 7 0\n v_or_b32 v2, v2, v0\n v_add_u32 v0, v2, v1";
    let explanation = failure(callee(STEPS, body)).program().explain().unwrap().unwrap();
    let lines: Vec<_> = explanation.steps.iter().map(|step| step.site.line.unwrap()).collect();
    assert_eq!((lines, explanation.suspect), (vec![3, 6, 7], Some(1)));
    assert_eq!(explanation.steps[0].equals, ["%c"]);
    assert_eq!(explanation.steps[1].source.as_deref(), Some("f.cl:7"));
    assert!(explanation.to_string().contains("no proof"));
}

#[test]
fn right_code_has_no_explanation() {
    let program = callee(STEPS, "v_mul_lo_u32 v2, v0, v1\n v_xor_b32 v2, v2, v0\n v_add_u32 v0, v2, v1");
    assert!(program.set("a", 3).unwrap().set("b", 5).unwrap().explain().unwrap().is_none());
}

#[test]
fn right_code_shows_the_steps_within_a_division() {
    let change = |new| damaged("division", "gfx1010", "sdiv_i32_lanes", ["v_mul_hi_u32", new]);
    let ((wrong, line), (right, _)) = (change("v_mul_lo_u32"), change("v_mul_hi_u32"));
    let explanation = failure(wrong).program().explain_beside(&[right]).unwrap().unwrap();
    assert_eq!(explanation.steps[explanation.suspect.unwrap()].site.line, Some(line));
}

#[test]
fn a_value_is_followed_through_lds_from_another_lane() {
    let (wrong, line) = damaged("grid", "gfx1100", "reduce", ["v_add_nc_u32_e32 v2", "v_sub_nc_u32_e32 v2"]);
    let example = failure(wrong);
    let explanation = example.program().explain().unwrap().unwrap();
    assert!(example.to_string().lines().count() <= 12, "{example}");
    assert!(explanation.steps.iter().any(|step| step.lane.is_some()), "{explanation}");
    assert_eq!(explanation.steps[explanation.suspect.unwrap()].site.line, Some(line), "{explanation}");
}

#[test]
fn a_store_is_shown_at_its_own_width_under_its_arguments_name() {
    let ir = "define void @f(ptr addrspace(1) %0, i16 %1) {\n %p = getelementptr i16, ptr addrspace(1) %0, i64 3\n store i16 %1, ptr addrspace(1) %p\n ret void\n}";
    let text = failure(callee(ir, "v_or_b32 v2, 0x400, v2\n global_store_short v[0:1], v2, off offset:6")).to_string();
    assert!(
        text.contains("%0[3]") && text.contains("expected 0x0000 (0), got 0x0400 (1024); wrong in bit 10"),
        "{text}"
    );
}

#[test]
fn an_undefined_result_names_what_was_unset() {
    let program = Program::from_asm("s_add_u32 s1, s0, s9\n s_lshl_b32 s2, s1, 1", "gfx900").unwrap();
    let outcome = program.set("s0", 1).unwrap().expect("s2", 2).unwrap().run().unwrap();
    assert!(outcome.findings()[0].message.contains("s9"), "{outcome}");
}

#[test]
fn a_saved_program_holds_only_what_it_can_reach() {
    let (wrong, _) = damaged("division", "gfx1010", "udiv_i32", ["s_mul_hi_u32", "s_mul_i32"]);
    let folder = tempfile::tempdir().unwrap();
    let saved = std::fs::read_to_string(failure(wrong).save(folder.path()).unwrap()).unwrap();
    assert!(saved.contains("udiv_i32") && !saved.contains("sdiv_i64"), "{saved}");
}

#[cfg(feature = "cli")]
#[test]
fn a_trace_shows_the_failing_lane_unless_told_otherwise() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lanes.s");
    std::fs::write(&path, "v_min_u32 v1, 30, v0").unwrap();
    let traced = |option: &str| {
        let line = format!("run {} --mcpu=gfx1010 --set v0=lane --expect v1=v0 {option}", path.display());
        let (status, objects) = crate::cli::json(&line);
        (status, objects.first().map(|step| step["written"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()))
    };
    assert_eq!(traced("--trace"), (1, Some(vec!["v1@31".to_owned()])));
    assert_eq!(traced("--trace 4"), (1, Some(vec!["v1@4".to_owned()])));
    assert_eq!(traced("--trace=all").1.map(|places| places.len()), Some(32));
    assert_eq!(traced("--trace=32"), (2, None));
}

#[cfg(feature = "cli")]
#[test]
fn a_long_replay_goes_through_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("{}.s", "long".repeat(50)));
    std::fs::write(&path, "s_not_b32 s0, s0").unwrap();
    let line = format!("fuzz {0} --mcpu=gfx900 --expect s0=s0 --against {0}x", path.display());
    std::fs::write(format!("{}x", path.display()), "s_brev_b32 s0, s0").unwrap();
    let output = crate::cli::command(&line).env("TMPDIR", folder.path()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let replay = text.lines().find_map(|line| line.strip_prefix("  replay: gcn-emu ")).unwrap();
    assert!(replay.ends_with(".ron") && replay.len() < 200, "{replay}");
    assert_eq!(crate::cli::json(replay).0, 1);
}
