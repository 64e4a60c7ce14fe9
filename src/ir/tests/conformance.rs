//! The reference against LLVM's own tools and tests.

#[path = "../../../tests/conformance/oracle.rs"]
mod oracle;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use ruint::aliases::U256;

use super::generate::{BUFFER_BYTES, Generator};
use super::*;

const FUNCTIONS: usize = 150;
const CASES: usize = 24;
const BUFFER: u64 = 0x1000;

/// Fills the buffer as `memory` does, calls a function, and writes the buffer out.
const HARNESS: &str = "
@buffer = global [128 x i32] zeroinitializer, align 64
declare i64 @write(i32, ptr, i64)
define void @test(ptr %function, i32 %first, i256 %a, i256 %b) {
  br label %fill
fill:
  %i = phi i32 [0, %0], [%next, %fill]
  %at = getelementptr i8, ptr @buffer, i32 %i
  %dword = add i32 %first, %i
  store i32 %dword, ptr %at
  %next = add i32 %i, 4
  %more = icmp ult i32 %next, 512
  br i1 %more, label %fill, label %run
run:
  call void %function(ptr @buffer, i256 %a, i256 %b)
  call i64 @write(i32 1, ptr @buffer, i64 512)
  ret void
}
";

fn run_cases(reference: &Reference, cases: &[[U256; 2]]) -> Outcome {
    let word = |index: usize| cases.iter().map(|case| (case[index / 8] >> (32 * (index % 8))).wrapping_to()).collect();
    let columns: Vec<Vec<u32>> = [vec![BUFFER as u32], vec![0]].into_iter().chain((0..16).map(word)).collect();
    run_waves(reference, 1, &[1; CASES], DEFAULT_MODE, &columns.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// A value and its defined bits.
type Dword = (u32, u32);

fn buffer(outcome: &Outcome, case: usize) -> Vec<Dword> {
    let dword = |address| match outcome.stores.iter().find(|(stored, _)| *stored == address) {
        Some((_, word)) => (word.value[case], word.defined[case]),
        None => (initial_dword(address, case), u32::MAX),
    };
    (BUFFER..BUFFER + BUFFER_BYTES as u64).step_by(4).map(dword).collect()
}

struct Sample {
    name: String,
    text: String,
    cases: Vec<[U256; 2]>,
    outcome: Outcome,
}

impl Sample {
    fn all(mut generator: Generator) -> Vec<Self> {
        let sample = |number| {
            let name = format!("f{number}");
            let text = generator.function(&name);
            let cases: Vec<_> = (0..CASES).map(|_| [generator.number(), generator.number()]).collect();
            let outcome = run_cases(&compile(&text.replace(&format!("@{name}("), "@f(")), &cases);
            Self { name, text, cases, outcome }
        };
        (0..FUNCTIONS).map(sample).collect()
    }

    fn defined_cases(&self) -> impl Iterator<Item = usize> {
        (0..CASES).filter(|&case| self.outcome.skipped[case] == 0)
    }

    /// Checks the bits that both define, and counts them.
    fn compare(&self, case: usize, other: impl Iterator<Item = Dword>) -> usize {
        let check = |(index, ((value, defined), (theirs, known))): (usize, (Dword, Dword))| {
            let (offset, [a, b]) = (4 * index, self.cases[case]);
            let bits = defined & known;
            assert_eq!(value & bits, theirs & bits, "at offset {offset}, for {a:#x} and {b:#x}, in\n{}", self.text);
            bits.count_ones() as usize
        };
        buffer(&self.outcome, case).into_iter().zip(other).enumerate().map(check).sum()
    }
}

#[test]
#[ignore = "needs LLVM"]
fn random_functions_agree_with_lli() {
    let samples = Sample::all(Generator::new(seed()).with_floats());
    let mut ir: String =
        samples.iter().map(|sample| &*sample.text).chain([HARNESS, "define i32 @main() {\n"]).collect();
    for sample in &samples {
        for case in sample.defined_cases() {
            let (first, [a, b]) = (initial_dword(BUFFER, case), sample.cases[case]);
            writeln!(ir, "call void @test(ptr @{}, i32 {first}, i256 {a}, i256 {b})", sample.name).unwrap();
        }
    }
    ir += "ret i32 0\n}";
    // CodeGenPrepare never finishes on some of these functions.
    let output = oracle::tool_bytes("lli-22", &["-disable-cgp"], ir.as_bytes());
    let mut dwords = output.as_chunks().0.iter().map(|&bytes| (u32::from_le_bytes(bytes), u32::MAX));
    let mut compared = 0;
    for sample in &samples {
        compared += sample.defined_cases().map(|case| sample.compare(case, dwords.by_ref())).sum::<usize>();
    }
    assert!(compared > FUNCTIONS * CASES * BUFFER_BYTES * 8 / 2, "only {compared} bits were compared");
}

/// The optimiser exploits poison and undef, and infers flags and attributes. So it changes a bit that
/// is wrongly taken as defined, and its output shows a rule that is too strict.
#[test]
#[ignore = "needs LLVM"]
fn optimisation_keeps_what_is_defined() {
    // opt would store a float as such, and the reference then needs the code's value to choose among those allowed.
    let samples = Sample::all(Generator::new(seed()));
    let ir: String = samples.iter().map(|sample| &*sample.text).collect();
    let optimised = Module::parse(&oracle::tool("opt-22", &["-O2", "-S"], &ir)).unwrap();
    let (mut defined, mut compared) = (0, 0);
    for sample in &samples {
        let outcome = match optimised.compile(&sample.name, gfx900(), &Default::default()) {
            Ok(reference) => run_cases(&reference, &sample.cases),
            Err(error) if error.kind() == crate::ErrorKind::Unsupported => continue,
            Err(error) => panic!("{error}"),
        };
        for case in sample.defined_cases() {
            defined += sample.compare(case, buffer(&sample.outcome, case).into_iter());
            if outcome.skipped[case] == 0 {
                compared += sample.compare(case, buffer(&outcome, case).into_iter());
            }
        }
    }
    assert!(defined > FUNCTIONS * CASES * BUFFER_BYTES * 8 / 2, "only {defined} bits were defined");
    assert!(compared > defined / 100 * 97, "of {defined} defined bits, only {compared} stayed so");
}

fn ir_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { ir_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).collect()
}

#[test]
#[ignore = "needs LLVM"]
fn every_function_of_llvms_tests_compiles() {
    let mut functions = 0;
    for path in ir_files(&oracle::llvm_tests("CodeGen")) {
        let locate = |error: crate::Error| error.in_file(path.display());
        let module = Module::parse(&std::fs::read_to_string(&path).unwrap()).map_err(locate).unwrap();
        for signature in module.functions() {
            let reference = module.compile(&signature.name, gfx900(), &Default::default()).map_err(locate).unwrap();
            run_waves(&reference, 64, &[u64::MAX], DEFAULT_MODE, &[&[64][..]; 128]);
            functions += 1;
        }
    }
    assert!(functions > 900, "found only {functions} functions");
}
