//! The examples that need LLVM: the listings in `programs/`, lit, and llvm-reduce.
#![cfg(feature = "cli")]

use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs a command in the crate's folder, with our binary on PATH.
fn succeed(program: &str, args: &[&str]) {
    let ours = Path::new(env!("CARGO_BIN_EXE_gcn-emu")).parent().unwrap().to_owned();
    let path =
        std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())))
            .unwrap();
    let output =
        Command::new(program).args(args).current_dir(ROOT).env("PATH", path).env("LLC", "llc-22").output().unwrap();
    assert!(
        output.status.success(),
        "{program}: {}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn the_listings_are_what_the_script_makes() {
    let folder = tempfile::tempdir().unwrap();
    succeed("programs/regenerate.sh", &[folder.path().to_str().unwrap()]);
    succeed("diff", &["-r", "programs/listings", folder.path().to_str().unwrap()]);
}

#[test]
fn a_lit_test_pipes_llc_into_gcn_emu() {
    let folder = tempfile::tempdir().unwrap();
    succeed("lit-22", &["-v", "examples/lit", "-Dllc=llc-22", &format!("-Doutput={}", folder.path().display())]);
}

#[test]
fn llvm_reduce_shrinks_a_real_miscompile() {
    let folder = tempfile::tempdir().unwrap();
    let reduced = folder.path().join("reduced.ll");
    succeed(
        "llvm-reduce-22",
        // Each candidate costs a call of llc, so only the passes that delete code are run, and only once.
        &[
            "--delta-passes=functions,operands-skip,instructions",
            "--max-pass-iterations=1",
            "--test",
            "examples/reduce/interesting.sh",
            "examples/reduce/pixels.ll",
            "-o",
            reduced.to_str().unwrap(),
        ],
    );
    let text = std::fs::read_to_string(reduced).unwrap();
    assert!(text.contains("udiv") && !text.contains("%swapped") && !text.contains("@brighten"), "{text}");
}

#[test]
fn the_transcripts_that_need_llc_are_true() {
    trycmd::TestCases::new().case("docs/explaining.md");
}
