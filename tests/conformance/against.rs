//! Comparing llc's outputs with no IR at hand, and explaining what is wrong with their mutants.

use gcn_emu::{FindingKind, Fuzz, LoadOptions, Program, Report, Source, Verdict};
use rayon::prelude::*;

use crate::corpus::{Build, Function, listings, load, module_ir};
use crate::kernels::mutants;
use crate::oracle::tool;
use crate::verdicts::parse;

/// `function` of `new`, with that of `old` as its reference.
fn against(new: &Program, old: &Program, function: Function) -> Program {
    let [new, old] = new.pair_with(old, &function.name()).unwrap();
    let result = format!("v[0:{}]:i{}", function.bits.div_ceil(32) - 1, function.bits);
    new.against(&old, Some(result).filter(|_| !function.uniform).as_slice()).unwrap()
}

fn search(program: Program, cases: u64) -> Report {
    Fuzz::new(program).cases(cases).jobs(1).run().unwrap()
}

fn optimised(selector: &'static str) -> impl Iterator<Item = &'static (Build, String)> {
    listings().iter().filter(move |(build, _)| build.level == "-O2" && build.selector == selector)
}

/// How every `stride`th function differs between llc-22 and llc-19, and between the selectors.
fn disagreements(stride: usize) -> Vec<String> {
    let pairs: Vec<_> = optimised("-global-isel=0").zip(optimised("-global-isel")).enumerate().collect();
    let compare = |(number, ((build, listing), (_, global))): (usize, (&(Build, String), &(Build, String)))| {
        let flags = ["-mtriple=amdgcn-amd-amdhsa", &format!("-mcpu={}", build.mcpu)];
        let (new, others) = (load(&**listing), [load(tool("llc-19", &flags, &module_ir())), load(&**global)]);
        let all = Function::all().into_iter().flat_map(|function| others.iter().map(move |old| (function, old)));
        let reports = all
            .skip(number % stride)
            .step_by(stride)
            .map(|(function, old)| search(against(&new, old, function).timing(None), 1000));
        reports.filter(|report| report.verdict != Verdict::Pass).map(|report| report.to_string()).collect::<Vec<_>>()
    };
    pairs.into_par_iter().flat_map(compare).collect()
}

#[test]
fn releases_and_selectors_agree() {
    let others = disagreements(11);
    assert!(others.is_empty(), "{}", others.join("\n"));
}

#[test]
#[ignore = "takes minutes"]
fn releases_and_selectors_agree_on_every_function() {
    let others = disagreements(1);
    assert!(others.is_empty(), "{}", others.join("\n"));
}

#[test]
fn old_code_catches_the_mutants_that_the_ir_does_and_shows_where_they_are() {
    let (ir, builds): (_, Vec<_>) = (parse(&module_ir()), optimised("-global-isel=0").collect());
    let divisions = Function::all().into_iter().filter(|function| function.op != "mul" && function.bits <= 64);
    let try_function = |(number, function): (usize, Function)| {
        let (listing, name) = (&builds[number % builds.len()].1, function.name());
        let right = load(&**listing);
        let attempt = |(text, change): (String, String)| {
            let code = Program::from_source(&Source::new("mutant.s", text), &LoadOptions::default()).ok()?;
            let example = search(ir.bind(&code, &name, &[]).ok()?, 4000).counterexample?;
            (example.findings[0].kind == FindingKind::Mismatch).then_some(())?;
            let report = search(against(&code, &right, function), 40_000);
            assert_eq!(report.verdict, Verdict::Fail, "{change}: {report}");
            assert!(example.to_string().lines().count() <= 12, "{example}");
            let explanation =
                example.program().explain_beside(&[ir.bind(&right, &name, &[]).unwrap()]).unwrap().unwrap();
            let marked = explanation.steps[explanation.suspect?].site.line?;
            // An instruction that was dropped cannot be marked.
            (!change.ends_with("``")).then(|| change.starts_with(&format!("line {marked}:")))
        };
        mutants(listing, &name).into_iter().skip(number % 7).step_by(29).filter_map(attempt).collect::<Vec<_>>()
    };
    let marks: Vec<bool> = divisions.enumerate().collect::<Vec<_>>().into_par_iter().flat_map(try_function).collect();
    let exact = marks.iter().filter(|&&is_exact| is_exact).count();
    assert!(marks.len() >= 10 && 5 * exact >= 4 * marks.len(), "{exact} of {} are marked", marks.len());
}
