//! Reported miscompiles are caught, and their counterexamples fail again.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::process::Command;

use gcn_emu::{Fuzz, LoadOptions, Program, Verdict};
use serde_json::Value;

use crate::oracle::llvm_tests;
use crate::verdicts::{assemble, parse, search};

/// The folder and the processor of each bug.
fn bugs() -> Vec<(PathBuf, String)> {
    let folders = llvm_tests("../miscompiles").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let with_mcpu = |folder: PathBuf| {
        let case: Value = serde_json::from_str(&read_to_string(folder.join("case.json")).ok()?).unwrap();
        Some((folder, case["mcpu"].as_str().unwrap().to_owned()))
    };
    let bugs: Vec<_> = folders.filter_map(with_mcpu).collect();
    assert!(bugs.len() >= 9);
    bugs
}

/// Each function of a bug's IR, bound to one of its listings.
fn programs(folder: &Path, mcpu: &str, listing: &str) -> Vec<Program> {
    let Ok(listing) = read_to_string(folder.join(listing)) else { return Vec::new() };
    let (ir, code) = (
        parse(&read_to_string(folder.join("case.ll")).unwrap()),
        assemble(&listing, &LoadOptions::mcpu(mcpu).unwrap()),
    );
    ir.functions().map(|name| ir.bind(&code, name, &[]).unwrap()).collect()
}

#[test]
fn every_wrong_listing_is_caught_with_default_settings() {
    for (folder, mcpu) in bugs() {
        let fails = |program| Fuzz::new(program).run().unwrap().verdict == Verdict::Fail;
        assert!(programs(&folder, &mcpu, "wrong.s").into_iter().any(fails), "{}", folder.display());
    }
}

#[test]
fn every_right_listing_passes() {
    let programs: Vec<_> = bugs().iter().flat_map(|(folder, mcpu)| programs(folder, mcpu, "right.s")).collect();
    assert!(programs.len() >= 4);
    for report in programs.into_iter().map(|program| search(program, 0.05)) {
        assert!(report.verdict == Verdict::Pass, "{report}");
    }
}

/// The exit status and the output of `gcn-emu`.
fn gcn_emu<S: AsRef<std::ffi::OsStr>>(args: impl IntoIterator<Item = S>) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gcn-emu")).args(args).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn replay_commands_and_saved_counterexamples_fail_again() {
    let text = |path: PathBuf| path.display().to_string();
    let fuzz = |(folder, mcpu): (PathBuf, String)| {
        vec![
            "fuzz".to_owned(),
            text(folder.join("case.ll")),
            format!("--code={}", text(folder.join("wrong.s"))),
            format!("--mcpu={mcpu}"),
        ]
    };
    let check = |(file, function): (&str, &str)| {
        vec!["check".to_owned(), text(llvm_tests("CodeGen").join(file)), format!("--function={function}")]
    };
    // Inputs in memory with a lone lane, a kernel's arguments, junk that reaches a result, and a hazard.
    let listings = [
        ("ctlz.ll", "v_ctlz_i8_sel_eq_neg1"),
        ("sdiv64.ll", "s_test_sdiv24_48"),
        ("GlobalISel/saddsat.ll", "s_saddsat_i48"),
        ("llvm.mulo.ll", "umulo_i64_v_v"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for command in bugs().into_iter().map(fuzz).chain(listings.map(check)) {
        let (status, output) =
            gcn_emu([&command[..], &["--json".to_owned(), format!("--save={}", folder.path().display())]].concat());
        assert_eq!(status, Some(1), "{command:?}");
        let reports = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        for example in reports.map(|report| report["counterexample"].clone()).filter(|example| !example.is_null()) {
            let replay = shlex::split(example["replay"].as_str().unwrap()).unwrap();
            assert_eq!(gcn_emu(&replay[1..]).0, Some(1), "{replay:?}");
            assert_eq!(gcn_emu(["run", example["saved"].as_str().unwrap()]).0, Some(1), "saved from {command:?}");
        }
    }
}
