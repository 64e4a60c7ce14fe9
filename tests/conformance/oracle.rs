//! Calling LLVM's tools and finding its test files.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

/// Runs `program` with `input` on its standard input, whatever its exit status.
pub fn try_tool(program: &str, args: &[&str], input: &[u8]) -> Output {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    let output = Command::new(program).args(args).stdin(stdin).output();
    output.unwrap_or_else(|error| panic!("the conformance tests need {program}: {error}"))
}

/// The standard output of a run that must succeed.
pub fn tool_bytes(program: &str, args: &[&str], input: &[u8]) -> Vec<u8> {
    let output = try_tool(program, args, input);
    assert!(output.status.success(), "{program} {args:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The text that a run which must succeed prints.
pub fn tool(program: &str, args: &[&str], input: &str) -> String {
    String::from_utf8(tool_bytes(program, args, input.as_bytes())).unwrap()
}

/// A path under the folder of LLVM's test files.
pub fn llvm_tests(path: &str) -> PathBuf {
    let root = std::env::var_os("GCN_EMU_LLVM_TESTS").expect("set GCN_EMU_LLVM_TESTS to LLVM's AMDGPU test files");
    PathBuf::from(root).join(path)
}
