//! Searching for an input on which the code is wrong.
//!
//! A search is a numbered series of batches, each of which follows from the seed and its number alone. A batch has
//! a *scene*, which its cases share: a launch, where pointers point, and so on. Its inputs are generated, and now
//! and then aimed at the boundaries of the IR's comparisons. The `checker` runs it on the batch engine and hands
//! the interpreter the cases that look wrong, and one for each new path. The `campaign` shares the batches among
//! threads, and adds up their results in order. A failing case is then shrunk. After a pass, `costs` sets the code
//! beside any old code.
//!
//! Sampling is no proof, so a report says what it covered and what it left out.

mod aiming;
mod buffers;
mod campaign;
mod cases;
mod checker;
mod closure;
mod costs;
mod counterexample;
mod floats;
mod generate;
mod harness;
mod hints;
mod inputs;
mod launches;
mod number;
mod omissions;
mod paths;
mod report;
mod samples;
mod scene;
pub(crate) mod sharing;
mod shrink;
mod tally;
mod totals;
mod worst;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use closure::Cases;
pub use costs::{Comparison, Cost, Cycles, Loss};
pub use counterexample::Counterexample;
pub use report::{Coverage, Progress, Report};
pub(crate) use samples::samples;
pub use totals::Totals;
pub use worst::WorstError;

use crate::error::{Error, Result};
use crate::judge::{Program, Verdict};
use crate::simd::SimdLevel;

/// Which inputs are tried.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Domain {
    Sampled,
    Exhaustive,
    Sweep(String),
}

/// A search for an input on which a [`Program`] is wrong.
///
/// It varies the places that the program's expectations read or, for a program bound to IR,
/// the function's arguments and the memory that it loads.
#[derive(Clone)]
pub struct Fuzz {
    program: Program,
    domain: Domain,
    cases: Option<u64>,
    time: Option<Duration>,
    effort: f64,
    seed: u64,
    jobs: usize,
    shard: (u64, u64),
    simd: SimdLevel,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    interrupt: Option<&'static AtomicBool>,
    shrinks: bool,
    /// Other code for the same IR, whose costs are set beside the program's.
    rival: Option<Program>,
}

impl Fuzz {
    /// After how many instructions a case is given up, unless its IR or the program's own limit says how long it may be.
    pub const DEFAULT_MAX_STEPS: u64 = 1_000_000;
    /// The most threads that a search uses.
    pub const MAX_JOBS: usize = 1024;

    /// A search with the default budget, on all cores.
    pub fn new(mut program: Program) -> Self {
        program.patience = Self::DEFAULT_MAX_STEPS;
        Self {
            program,
            domain: Domain::Sampled,
            cases: None,
            time: None,
            effort: 1.0,
            seed: 0,
            jobs: 0,
            shard: (0, 1),
            simd: SimdLevel::default(),
            progress: None,
            interrupt: None,
            shrinks: true,
            rival: None,
        }
    }

    /// Compares `result` with what a closure gives for the starting values of `inputs`, in
    /// place of the program's expectations. Inputs are zero-extended, the result is cut to
    /// the width of its place, and `None` skips the case.
    pub fn against<const N: usize>(
        self,
        inputs: [&str; N],
        result: &str,
        reference: impl Fn([u128; N]) -> Option<u128> + Send + Sync + 'static,
    ) -> Result<Self> {
        self.against_batches(&inputs, result, move |cases| {
            for case in 0..cases.count() {
                if let Some(value) = reference(std::array::from_fn(|input| cases.input(input, case))) {
                    cases.answer(case, value);
                }
            }
        })
    }

    /// Changes the program, as with [`Program::max_steps`].
    pub fn with_program(self, change: impl FnOnce(Program) -> Result<Program>) -> Result<Self> {
        Ok(Self { program: change(self.program)?, ..self })
    }

    /// Sets the costs of `old`, which is bound to the same IR, beside the program's in the report.
    /// A program that is run [against](Program::against) other code has that anyway.
    pub fn timed_against(self, old: Program) -> Result<Self> {
        let widths = |code: &Program| Some(Vec::from_iter(code.spec.as_ref()?.arguments.iter().map(|one| one.bits)));
        if old.duties().is_none() || widths(&old) != widths(&self.program) {
            return Err(Error::input("the old code and the new are not bound to functions with the same arguments"));
        }
        Ok(Self { rival: Some(old), ..self })
    }

    /// Narrows an input to a type such as `i24` or `u16`, which is extended to fill it.
    pub fn input(mut self, place: &str, ty: &str) -> Self {
        self.program.input_types.push((place.to_owned(), ty.to_owned()));
        self
    }

    /// Stops once this many cases have been compared.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Stops after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Scales the default budget, a fixed amount of work worth about a second.
    pub fn effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Tries every combination of the inputs.
    pub fn exhaustive(self) -> Self {
        Self { domain: Domain::Exhaustive, ..self }
    }

    /// Tries every value of one input, each with the hardest values of the others.
    pub fn sweep(self, place: &str) -> Self {
        Self { domain: Domain::Sweep(place.to_owned()), ..self }
    }

    sharing::sharing_setters!();

    /// Uses narrower SIMD instructions than the machine's widest.
    pub fn simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// Calls `report` from time to time.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Stops early, with no pass, once `flag` is set.
    pub fn interrupted_by(self, flag: &'static AtomicBool) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Whether a failing input is made plainer, which takes far longer than a brief search does.
    pub(crate) fn shrinks(self, shrinks: bool) -> Self {
        Self { shrinks, ..self }
    }

    /// Searches. Wrong code is no error, but the verdict of the report.
    pub fn run(&self) -> Result<Report> {
        campaign::run(self)
    }

    /// Searches, and panics with the whole report unless the verdict is a pass.
    #[track_caller]
    pub fn assert_pass(&self) {
        match self.run() {
            Ok(report) => assert!(report.verdict == Verdict::Pass, "{report}"),
            Err(error) => panic!("{error}"),
        }
    }
}
