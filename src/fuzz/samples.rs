//! A few whole cases, for what is too slow to do to all: one for each path, and some others.

use super::Fuzz;
use super::checker::{BatchChecker, Plans};
use super::harness::{Case, Harness, Judgement};
use super::tally::Tally;
use crate::judge::Program;

/// What taking samples may cost, in about nanoseconds.
const MAX_WORK: u64 = 100_000_000;
const BATCHES: u64 = 48;

impl Harness {
    /// At most `most` cases for which the reference has an answer, each with whether the code is right on it.
    /// With `by_path`, each new path has one. Otherwise each batch does.
    pub fn samples(&self, seed: u64, most: usize, by_path: bool) -> Vec<(Case, bool)> {
        let (plans, mut tally, mut found) = (Plans::new(self), Tally::default(), Vec::new());
        let mut checker = BatchChecker::new(self, &plans, seed);
        checker.takes_spares = true;
        let first = self.batches().unwrap_or(0);
        for number in (first..first + BATCHES).filter(|&number| !self.cue(number).1.is_long) {
            if found.len() >= most || tally.work > MAX_WORK && found.len() >= most.min(4) || tally.work > 4 * MAX_WORK {
                break;
            }
            let checked = checker.run(number);
            tally.work += checked.tally.work;
            let witnesses = checked.witnesses.into_iter().map(|(_, case)| case).filter(|_| by_path);
            for mut case in checked.spare.into_iter().chain(witnesses).take(most - found.len()) {
                match self.judge(&mut case, &mut tally) {
                    Judgement::Right { .. } => found.push((case, true)),
                    Judgement::Wrong => found.push((case, false)),
                    Judgement::Skipped(_) | Judgement::Inconclusive | Judgement::Unsupported(_) => {}
                }
            }
        }
        found
    }
}

/// At most `most` copies of a program with other inputs, each with whether it is right.
pub(crate) fn samples(program: &Program, most: usize) -> Vec<(Program, bool)> {
    let free = Program { settings: Vec::new(), launch: program.usual_launch, ..program.clone() };
    let Ok(harness) = Harness::new(&Fuzz::new(free.timing(None)), MAX_WORK) else { return Vec::new() };
    harness.samples(0, most, false).into_iter().map(|(case, is_right)| (harness.program(&case), is_right)).collect()
}
