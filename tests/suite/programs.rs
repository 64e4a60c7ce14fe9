//! The example programs, and the library as a compiler test uses it.

use gcn_emu::{FindingKind, LoadOptions, Program, Source, Verdict};
use proptest::prelude::*;
use proptest::test_runner::{FileFailurePersistence, RngSeed};

pub fn path(name: &str) -> String {
    format!("{}/programs/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn kinds(program: &Program) -> Vec<FindingKind> {
    program.run().unwrap().findings().iter().map(|finding| finding.kind).collect()
}

fn asm(text: &str) -> Program {
    Program::from_asm(&text.replace(';', "\n"), "gfx1010").unwrap()
}

#[test]
fn every_example_passes_with_no_flag_and_compares_something() {
    let files = std::fs::read_dir(path("")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension == "ron")).collect();
    assert!(examples.len() >= 6);
    for example in examples {
        let outcome = Program::load(&example).unwrap().run().unwrap();
        outcome.assert_pass();
        assert!(outcome.compared() > 0, "{}", example.display());
    }
}

#[test]
fn mcpu_picks_the_code_and_the_first_is_the_default() {
    assert_eq!(Program::load(path("sop2_words.ron")).unwrap().target().name(), "gfx1010");
    let outcome = Program::load_for(path("sop2_words.ron"), "fiji").unwrap().run().unwrap();
    assert_eq!((outcome.target().name(), outcome.get("s2").unwrap().signed()), ("gfx803", Some(42)));
}

/// Quotient and remainder from one of the division kernels.
fn divide(bits: usize, mcpu: &str, a: i64, b: i64) -> [Option<i128>; 2] {
    let program = Program::load_for(path(&format!("sdiv_i{bits}.ron")), mcpu).unwrap();
    let program = program
        .set(&format!("mem{bits}[0x1010]"), a)
        .unwrap()
        .set(&format!("mem{bits}[{}]", 0x1010 + bits / 8), b)
        .unwrap();
    let outcome = program.run().unwrap();
    [0x2000, 0x3000].map(|address| outcome.get(&format!("mem{bits}[{address}]")).unwrap().signed())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: Some(Box::new(FileFailurePersistence::Direct("proptest-regressions/programs.txt"))),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_division_kernels_agree_with_rust(
        a: i64, b: i64, shifts in [0..64u32, 0..64u32], mcpu in prop::sample::select(&["gfx803", "gfx900", "gfx1010"][..]),
    ) {
        let (a, b) = (a >> shifts[0], b >> shifts[1]);
        if a.checked_div(b).is_some() {
            prop_assert_eq!(divide(64, mcpu, a, b), [a / b, a % b].map(|value| Some(value.into())));
        }
        let (a, b) = (a as i32, b as i32);
        if a.checked_div(b).is_some() {
            prop_assert_eq!(divide(32, mcpu, a.into(), b.into()), [a / b, a % b].map(|value| Some(value.into())));
        }
    }
}

#[test]
fn a_failed_expectation_has_both_values() {
    let outcome = asm("s_add_u32 s0, s0, 1").set("s0", -3).unwrap().expect("s0", 5).unwrap().run().unwrap();
    assert_eq!(outcome.verdict(), Verdict::Fail);
    assert_eq!(
        outcome.findings()[0].to_string(),
        "mismatch: s0: expected 0x00000005 (5), got 0xfffffffe (4294967294, -2)"
    );
}

#[test]
fn only_junk_that_reaches_a_result_is_a_finding() {
    let half_junk = asm("s_pack_ll_b32_b16 s0, 7, s9");
    assert_eq!(half_junk.run().unwrap().get("s0").unwrap().to_string(), "0x????0007 (undefined bits 0xffff0000)");
    assert_eq!(kinds(&half_junk.clone().expect("s0", "0x????0007").unwrap()), []);
    assert_eq!(kinds(&half_junk.expect("s0", 7).unwrap()), [FindingKind::Undefined]);
    // Neither a result that nothing wrote, nor one unset bit, gets by on a lucky fill.
    for junk in [0, 1, 2, u32::MAX] {
        assert_eq!(kinds(&asm("s_nop 0").expect("s5", 0).unwrap().junk(junk)), [FindingKind::Undefined]);
        assert_eq!(kinds(&asm("s_cselect_b32 s0, 1, 0").expect("s0", 0).unwrap().junk(junk)), [FindingKind::Undefined]);
        let partial = asm("s_mov_b32 exec_lo, 1; v_mov_b32 v0, 0");
        assert_eq!(kinds(&partial.expect("v0", 0).unwrap().junk(junk)), [FindingKind::Undefined]);
    }
    assert_eq!(kinds(&asm("s_xor_b32 s0, s9, s9").expect("s0", 0).unwrap().expect("s9", "s9").unwrap()), []);
}

#[test]
fn a_run_ends_as_documented() {
    let identity = Program::from_asm("f:\n\t; return to shader part epilog\n", "gfx900").unwrap();
    assert_eq!(kinds(&identity.expect("s0", "s0").unwrap()), []);
    assert_eq!(
        kinds(&asm("s_setpc_b64 s[30:31]; image_sample v0, v0, s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_1D")),
        []
    );
    assert_eq!(kinds(&asm("s_mov_b64 s[0:1], 64; s_setpc_b64 s[0:1]")), [FindingKind::Fault]);
    assert_eq!(kinds(&asm("s_branch 5")), [FindingKind::Fault]);
    assert_eq!(kinds(&asm("s_rfe_b64 s[0:1]").expect("s0", 1).unwrap()), [FindingKind::Unsupported]);
    let forever = asm("again:; s_branch again").max_steps(1000);
    assert_eq!((kinds(&forever), forever.run().unwrap().instructions()), (vec![FindingKind::StepLimit], 1000));
    assert_eq!(kinds(&asm("s_nop 0; s_nop 0").max_steps(2)), []);
}

#[test]
fn an_undefined_expectation_is_an_error_not_a_pass() {
    let program = asm("s_nop 0").set("s0", 1).unwrap().set("s1", 0).unwrap().expect("s0", "udiv(s0, s1)").unwrap();
    assert!(program.run().unwrap_err().message().contains("undefined"));
}

#[test]
fn a_vgpr_means_the_lanes_that_were_active_at_the_start() {
    let program =
        asm("v_add_nc_u32 v0, 1, v0").set("v0", 1).unwrap().set("v0@2", 7).unwrap().set("exec", 0b110).unwrap();
    let outcome = program.clone().expect("v0", "add(v0, 1)").unwrap().run().unwrap();
    outcome.assert_pass();
    assert_eq!([0, 1, 2].map(|lane| outcome.get(&format!("v0@{lane}")).unwrap().unsigned()), [None, Some(2), Some(8)]);
    assert!(outcome.get("v0").is_err());
    assert!(program.expect("v0", 2).unwrap().run().unwrap().findings()[0].message.starts_with("v0@2: expected"));
}

#[test]
fn stepping_shows_each_write_and_changes_no_result() {
    let program = Program::load_for(path("sdiv_i32.ron"), "gfx900").unwrap();
    let mut session = program.start();
    let first = session.step().unwrap();
    assert!(first.site.text.starts_with("s_load_dword"));
    assert_eq!(session.get(&first.writes[0].place.to_string()).unwrap(), first.writes[0].value().unwrap());
    let rest: Vec<_> = std::iter::from_fn(|| session.step()).collect();
    assert!(
        rest.iter()
            .flat_map(|step| &step.writes)
            .any(|write| write.to_string() == "mem32[0x3000] = 0xfffffffe (4294967294, -2)")
    );
    let (stepped, whole) = (session.finish().unwrap(), program.run().unwrap());
    assert_eq!((stepped.to_string(), stepped.instructions()), (whole.to_string(), rest.len() as u64 + 1));
}

#[test]
fn counterexamples_of_format_version_1_give_their_verdicts() {
    let cases = [
        ("function", FindingKind::Mismatch, None),
        ("kernel", FindingKind::Mismatch, Some(("v_or_b32", "v_xor_b32"))),
        ("hazard", FindingKind::Hazard, Some(("v_xor_b32", "s_waitcnt vmcnt(0)\n v_xor_b32"))),
    ];
    for (name, kind, mend) in cases {
        let text = std::fs::read_to_string(path(&format!("../tests/suite/version1/{name}.ron"))).unwrap();
        let load =
            |text: String| Program::from_source(&Source::new("saved.ron", text), &LoadOptions::default()).unwrap();
        assert_eq!(kinds(&load(text.clone())), [kind], "{name}");
        if let Some((wrong, right)) = mend {
            load(text.replace(wrong, right)).run().unwrap().assert_pass();
        }
    }
}

#[test]
fn a_vgpr_can_start_as_the_lanes_number() {
    let text =
        r#"(mcpu: "gfx900", code: Asm("v_lshlrev_b32 v1, 1, v0"), set: {"v0": "lane"}, expect: {"v1": "add(v0, v0)"})"#;
    let program = gcn_emu::Program::from_source(&gcn_emu::Source::new("p.ron", text), &Default::default()).unwrap();
    let outcome = program.run().unwrap();
    outcome.assert_pass();
    assert!((0..64).all(|lane| outcome.get(&format!("v1@{lane}")).unwrap().unsigned() == Some(2 * lane)));
    gcn_emu::Fuzz::new(program.clone().set("v2", "lane").unwrap()).cases(1000).assert_pass();
    assert!(program.set("s0", "lane").unwrap_err().message().contains("the same in all lanes"));
}
