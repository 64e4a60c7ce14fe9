//! Short searches against IR, for the tests of its verdicts.

use gcn_emu::{Fuzz, Ir, LoadOptions, Program, Report, Result, Source, Verdict};

/// The share of the default budget that finds all but the rarest faults.
const BRIEF: f64 = 0.0002;

pub fn parse(text: &str) -> Ir {
    Ir::parse(&Source::new("test.ll", text)).unwrap()
}

pub fn assemble(listing: &str, options: &LoadOptions) -> Program {
    Program::from_source(&Source::new("test.s", listing), options).unwrap()
}

pub fn search(program: Program, effort: f64) -> Report {
    Fuzz::new(program).effort(effort).jobs(1).run().unwrap()
}

/// The verdict of a brief search, and the reason for it.
pub fn judge(program: Result<Program>) -> (Verdict, String) {
    match program.map(|program| search(program, BRIEF)) {
        Ok(report) => (report.verdict, report.to_string()),
        Err(error) => (Verdict::Unsupported, error.to_string()),
    }
}

/// Why each function of `ir` that does not pass in `code` does not.
pub fn shortfalls(ir: &Ir, code: &Program, flags: &[String]) -> Vec<String> {
    let judged = ir.functions().map(|name| (name, judge(ir.bind(code, name, flags))));
    judged
        .filter(|(_, (verdict, _))| *verdict != Verdict::Pass)
        .map(|(name, (_, why))| format!("{name}: {why}"))
        .collect()
}
