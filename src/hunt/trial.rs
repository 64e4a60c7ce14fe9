//! Compiling a batch of cases in one call of llc, and judging each as `fuzz` would.

use super::case::Case;
use crate::convention::{Ir, option};
use crate::error::{Error, ErrorKind, Result};
use crate::fuzz::{Fuzz, Report};
use crate::judge::{FindingKind, Program, Verdict};
use crate::load::{LoadOptions, Source};
use crate::toolchain::{Cause, Compiled, Failure, Llc, Loss};

/// Below this effort, a run is given up after so many instructions. To show that it never ends would take as long
/// as thousands of programs.
const BRIEF: f64 = 0.01;
const BRIEF_STEPS: u64 = 20_000;

/// How to compile a case.
#[derive(Clone, Debug)]
pub(super) struct Setup {
    pub llc: Llc,
    pub options: LoadOptions,
}

/// How hard a case is checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// The share of what `fuzz` spends on a function.
    pub effort: f64,
    pub seed: u64,
    /// Whether a failing input is made plain enough to show.
    pub shrinks: bool,
}

impl Budget {
    pub fn new(effort: f64, seed: u64) -> Self {
        Self { effort, seed, shrinks: false }
    }
}

/// The ways in which a compiler fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum BugKind {
    /// The code gives a wrong result, faults or does not end.
    WrongCode,
    /// The code lacks a wait that the hardware needs.
    Hazard,
    /// The compiler crashed.
    Crash,
    /// The compiler did not end.
    Hang,
}

impl BugKind {
    /// Whether the compiler gave code, which is wrong.
    pub fn is_miscompile(self) -> bool {
        matches!(self, Self::WrongCode | Self::Hazard)
    }
}

impl std::fmt::Display for BugKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["wrong", "hazard", "crash", "hang"][*self as usize])
    }
}

/// What went wrong with a case.
#[derive(Clone, Debug)]
pub(super) enum Symptom {
    /// The search's report, and the function's own lines of the listing.
    Code(Box<Report>, String),
    Tool(Failure),
}

impl Symptom {
    pub fn kind(&self) -> BugKind {
        match self {
            Self::Code(..) if self.finding().is_some_and(|finding| finding.kind == FindingKind::Hazard) => {
                BugKind::Hazard
            }
            Self::Code(..) => BugKind::WrongCode,
            Self::Tool(failure) if failure.cause == Cause::Crash => BugKind::Crash,
            Self::Tool(_) => BugKind::Hang,
        }
    }

    /// The gravest thing that is wrong with the code.
    pub fn finding(&self) -> Option<&crate::judge::Finding> {
        let Self::Code(report, _) = self else { return None };
        report.counterexample.as_ref()?.findings.iter().min_by_key(|finding| finding.kind)
    }

    pub fn listing(&self) -> &str {
        if let Self::Code(_, listing) = self { listing } else { "" }
    }

    /// What is wrong, in a line.
    pub fn summary(&self) -> String {
        match self {
            Self::Code(report, _) => report.reason.clone().unwrap_or_default(),
            Self::Tool(failure) => failure.to_string(),
        }
    }
}

/// What became of a case.
#[derive(Clone, Debug)]
pub(super) enum Trial {
    Passed,
    /// Why it could not be judged.
    Unjudged(String),
    Failed(Symptom),
}

impl Trial {
    pub fn symptom(self) -> Option<Symptom> {
        if let Self::Failed(symptom) = self { Some(symptom) } else { None }
    }
}

impl Setup {
    pub fn uses_global_isel(&self) -> bool {
        let given = self.llc.flags.iter().filter_map(|flag| flag.trim_start_matches('-').strip_prefix("global-isel"));
        given.into_iter().any(|value| ["", "=1", "=true"].contains(&value))
    }

    /// Such as `-O2`, which is llc's default.
    pub fn level(&self) -> &str {
        self.llc.flags.iter().rfind(|flag| is_level(flag)).map_or("-O2", String::as_str)
    }

    /// The processor's name.
    pub fn mcpu(&self) -> &str {
        self.options.mcpu.map(|target| target.name()).or(option(&self.llc.flags, "mcpu").last()).unwrap_or("")
    }

    /// This with the flags that `is_dropped` picks replaced by `added`.
    pub fn replacing(&self, is_dropped: impl Fn(&str) -> bool, added: &[&str]) -> Self {
        let mut changed = self.clone();
        changed.llc.flags.retain(|flag| !is_dropped(flag));
        changed.llc.flags.extend(added.iter().map(|&flag| flag.to_owned()));
        changed
    }

    /// This with one more flag, which may name another processor.
    pub fn with(&self, flag: &str) -> Self {
        let Some(name) = flag.strip_prefix("-mcpu=") else { return self.replacing(|_| false, &[flag]) };
        let mut other = self.replacing(|flag| flag.contains("mcpu="), &[]);
        other.options.mcpu = name.parse().ok();
        other
    }

    /// This with a call's processor time cut to one of so many `parts` of its limit on time.
    pub fn impatient(mut self, parts: u64) -> Self {
        self.llc.processor_seconds = Some(self.llc.time_limit.as_secs().div_ceil(parts).max(1));
        self
    }

    pub fn is_interrupted(&self) -> bool {
        self.llc.limits().is_interrupted()
    }

    /// What becomes of `function` of a compiled module.
    pub fn judge(&self, compiled: &Compiled, function: &str, budget: Budget) -> Trial {
        if let Some(Loss::Tool(failure)) = compiled.root_loss(function) {
            return match failure.cause {
                Cause::Crash | Cause::Hang | Cause::Flood => Trial::Failed(Symptom::Tool(Failure::clone(failure))),
                Cause::Missing | Cause::Refusal | Cause::Interrupt => {
                    Trial::Unjudged(format!("llc refuses it: {}", failure.complaints().next().map_or("", diagnosis)))
                }
            };
        }
        let search = |mut program: Program| {
            if budget.effort < BRIEF {
                program.ceiling = BRIEF_STEPS;
            }
            let fuzz = Fuzz::new(program).effort(budget.effort).seed(budget.seed).shrinks(budget.shrinks).jobs(1);
            self.llc.interrupt.into_iter().fold(fuzz, Fuzz::interrupted_by).run()
        };
        match compiled.bind(function).and_then(search) {
            Ok(report) => match report.verdict {
                Verdict::Pass => Trial::Passed,
                Verdict::Unsupported => Trial::Unjudged(report.reason.unwrap_or_default()),
                Verdict::Fail => {
                    Trial::Failed(Symptom::Code(Box::new(report), compiled.listing_of(function).to_owned()))
                }
            },
            Err(error) => Trial::Unjudged(error.message().to_owned()),
        }
    }

    /// What becomes of each case. Once llc fails in a way that is `enough`, the rest are left unjudged.
    pub fn try_all(&self, cases: &[Case], budget: Budget, enough: &dyn Fn(&Failure) -> bool) -> Vec<Trial> {
        let attempt = || {
            let ir = Ir::parse(&Source::new("batch.ll", Case::batch(cases)))?;
            let compiled = self.llc.compile_until(&ir, &self.options, enough)?;
            Ok((0..cases.len()).map(|number| self.judge(&compiled, &Case::name_in_batch(number), budget)).collect())
        };
        attempt().unwrap_or_else(|error: Error| match cases.split_at(cases.len() / 2) {
            // An edit may make IR that LLVM's verifier rejects, and that does not say where.
            (first @ [_, ..], second) if error.kind() == ErrorKind::Input => {
                [first, second].into_iter().flat_map(|half| self.try_all(half, budget, enough)).collect()
            }
            _ => vec![Trial::Unjudged(error.message().to_owned()); cases.len()],
        })
    }

    /// What becomes of a case as a module of its own, and that module's whole listing.
    pub fn try_module(&self, case: &Case, budget: Budget) -> Result<(Trial, String)> {
        let ir = Ir::parse(&Source::new("case.ll", case.module()))?;
        let compiled = self.llc.compile_each(&ir, &self.options)?;
        Ok((self.judge(&compiled, "f", budget), compiled.listing().to_owned()))
    }

    pub fn try_one(&self, case: &Case, budget: Budget) -> Trial {
        self.try_module(case, budget)
            .map_or_else(|error| Trial::Unjudged(error.message().to_owned()), |(trial, _)| trial)
    }
}

/// A message of llc without the function and the place that it starts with.
pub(super) fn diagnosis(message: &str) -> &str {
    message.split_once("in function ").and_then(|(_, rest)| rest.split_once("): ")).map_or(message, |(_, rest)| rest)
}

pub(super) fn is_level(flag: &str) -> bool {
    flag.trim_start_matches('-')
        .strip_prefix('O')
        .is_some_and(|level| level.trim_start_matches('=').parse::<u8>().is_ok())
}

pub(super) fn is_selector_flag(flag: &str) -> bool {
    flag.contains("global-isel") || flag.contains("new-reg-bank-select")
}
