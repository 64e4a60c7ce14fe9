//! The lines of LLVM's own tests, against llvm-mc.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use gcn_emu::isa;

use crate::mc::{Processor, assert_none};
use crate::oracle::llvm_tests;

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn is_modelled(line: &str, processor: Processor) -> bool {
    isa::parse(line, processor.target(), &()).is_ok_and(|parsed| parsed.instruction.op().is_some())
}

/// Whether the line needs only itself: it names no label and no `.set` value.
fn stands_alone(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').skip(1);
    !line.contains('@') && !words.any(|word| word.starts_with(".L") || SET_NAMES.split(' ').any(|name| name == word))
}

/// The symbols that LLVM's assembler tests define.
const SET_NAMES: &str = "x y msg op stream gpr_idx hwreg_id offset width raw i1 i2 foo";

#[test]
fn scalar_tests_are_accepted_and_refused_alike() {
    let mut all = Vec::new();
    for path in files(&llvm_tests("MC")) {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().map(|line| line.split("//").next().unwrap().split(';').next().unwrap().trim());
        let lines: Vec<_> =
            code.filter(|line| line.starts_with("s_") && stands_alone(line)).map(str::to_owned).collect();
        let processors: &[&str] = match path.file_name().unwrap().to_str().unwrap().split('_').next().unwrap() {
            "gfx7" => &["gfx700"],
            "gfx8" => &["gfx803"],
            "gfx9" => &["gfx900"],
            "gfx10" => &["gfx1010", "gfx1030"],
            "gfx11" => &["gfx1100", "gfx1150"],
            "gfx12" => &["gfx1200"],
            _ => &["gfx600", "gfx700", "gfx803", "gfx900", "gfx1010", "gfx1100", "gfx1200"],
        };
        let mut compared = 0;
        for &processor in processors {
            let (differences, agreed) = Processor(processor).differences(&lines);
            all.extend(differences);
            compared += agreed;
        }
        assert!(compared > 0 || path.to_string_lossy().contains("err"), "nothing was compared in {}", path.display());
    }
    assert_none(&all);
}

#[test]
fn check_lines_are_modelled_and_agree() {
    let mut lines = BTreeSet::new();
    for path in files(&llvm_tests("CodeGen")) {
        let text = fs::read_to_string(path).unwrap();
        let checks = text.lines().filter_map(|line| Some(line.strip_prefix(';')?.split_once(": ")?.1));
        let code = checks.map(|line| line.split(';').next().unwrap().trim());
        let is_instruction = |line: &&str| {
            ["s_", "v_", "buffer_", "flat_", "global_", "scratch_"].iter().any(|prefix| line.starts_with(prefix))
                && !line.ends_with(':')
                && !line.contains("{{")
                && !line.contains("[[")
        };
        lines.extend(code.filter(is_instruction).map(str::to_owned));
    }
    assert!(lines.len() > 1000);

    // Each line goes to the first of these that has it.
    let processors = [
        "gfx1100",
        "gfx900",
        "gfx1010",
        "gfx803",
        "gfx700",
        "gfx1200",
        "gfx950",
        "gfx90a",
        "gfx1030",
        "gfx1010,+wavefrontsize64",
        "gfx1100,+wavefrontsize64",
        "gfx1200,+real-true16",
    ];
    let (mut rest, mut all): (Vec<_>, _) = (lines.into_iter().collect(), Vec::new());
    for processor in processors.map(Processor) {
        let mut taken: Vec<_> = rest.extract_if(.., |line| is_modelled(line, processor)).collect();
        taken.retain(|line| stands_alone(line));
        all.extend(processor.differences(&taken).0);
    }
    all.extend(rest.iter().map(|line| format!("not modelled: {line}")));
    assert_none(&all);
}
