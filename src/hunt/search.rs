//! The hunt's loop.
//!
//! It goes in rounds. The batches of a round are compiled and judged side by side; then their failures are taken in
//! order, and those that no earlier one explains are reduced, a few side by side. What has been learnt steers only
//! the next round, so no finding depends on the number of threads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::finding::{Reduced, known_folders};
use super::generate::chance;
use super::pattern::{Pattern, steps};
use super::plan::Plan;
use super::reduce::Failing;
use super::signature::sketch;
use super::trial::{Budget, Trial};
use super::{Bug, Event, Hunt, HuntReport};
use crate::error::{Error, Result};
use crate::fuzz::Report;
use crate::fuzz::sharing::first_batch;
use crate::output::OutputFolder;

/// How many programs one call of llc gets.
const BATCH: u64 = 100;
/// The most batches in a round. The first rounds are shorter, so that steering starts early.
const ROUND: u64 = 32;
/// How many failures are reduced side by side.
const REDUCED_TOGETHER: usize = 4;
/// Each program's share of what `fuzz` spends on a function. More programs find more than more inputs do.
const EFFORT: f64 = 0.000_1;
/// How many times that a case gets while it is reduced, since an edit changes which inputs are tried.
const REDUCING: f64 = 8.0;

/// How long the failures in hand may still be reduced once the time is up.
const GRACE: Duration = Duration::from_secs(10);

/// A pattern, and how it has fared.
struct Lesson {
    pattern: Pattern,
    /// The signature of its group.
    group: String,
    /// The programs that had it, and the failures that it explained.
    tried: u64,
    failed: u64,
}

impl Lesson {
    /// Whether programs that have the pattern fail so often that they are mostly a waste. A crash costs a whole call.
    fn is_avoided(&self) -> bool {
        let tolerated = if self.pattern.kind().is_miscompile() { 5 } else { 50 };
        self.failed >= 2 && self.failed * tolerated >= self.tried || self.pattern.kind() == super::BugKind::Hang
    }
}

/// Whether the failure that is the `count`th of its sort is reduced all the same, in case it has another cause.
fn is_doubted(failing: &Failing, count: u64) -> bool {
    failing.symptom.kind().is_miscompile() && count >= 4 && count.is_power_of_two()
}

/// What one batch gave.
#[derive(Default)]
struct Haul {
    programs: u64,
    unjudged: Vec<String>,
    failures: Vec<Failing>,
    /// For each program, the lessons whose patterns it had.
    matched: Vec<usize>,
}

struct Search<'a> {
    hunt: &'a Hunt,
    plan: Plan,
    began: Instant,
    folder: Option<OutputFolder>,
    lessons: Vec<Lesson>,
    /// For each sketch, the group that its first failure came to, and how many have had it.
    sketches: FxHashMap<String, (String, u64)>,
    bugs: IndexMap<String, Bug>,
    report: HuntReport,
    /// Counts as batches end, for the status line.
    programs: AtomicU64,
}

impl Search<'_> {
    /// Whether the time, and `grace` after it, has run out.
    fn is_over(&self, grace: Duration) -> bool {
        let is_late = |time: Duration| self.began.elapsed() >= time.saturating_add(grace);
        self.hunt.llc.limits().is_interrupted() || self.hunt.time.is_some_and(is_late)
    }

    fn tell(&self, event: Event) {
        self.hunt.listener.iter().for_each(|listener| listener(event));
    }

    fn batch(&self, number: u64, programs: u64) -> Haul {
        let (mut batch, mut haul, mut cases) = (self.plan.batch(self.hunt.seed, number), Haul::default(), Vec::new());
        while (cases.len() as u64) < programs {
            let case = batch.program();
            let steps = steps(&case.text);
            let matched: Vec<usize> =
                (0..self.lessons.len()).filter(|&at| self.lessons[at].pattern.is_in(&batch.setup, &steps)).collect();
            // A few go through, since they may hold another bug too.
            if !matched.iter().any(|&at| self.lessons[at].is_avoided()) || chance(&mut batch.rng, 2) {
                haul.matched.extend(matched);
                cases.push(case);
            }
        }
        let budget = Budget::new(EFFORT, batch.rng.u32(..).into());
        let trials = batch.setup.try_all(&cases, budget, &|_| false);
        for (case, trial) in cases.into_iter().zip(trials) {
            match trial {
                Trial::Passed => {}
                Trial::Unjudged(reason) => haul.unjudged.push(reason),
                Trial::Failed(symptom) => {
                    let budget = Budget { effort: EFFORT * REDUCING, ..budget };
                    haul.failures.push(Failing { case, setup: batch.setup.clone(), symptom, budget });
                }
            }
        }
        let programs_so_far = self.programs.fetch_add(programs, Relaxed) + programs;
        let findings = self.bugs.values().filter(|bug| !bug.is_known).count();
        self.tell(Event::Progress { programs: programs_so_far, findings });
        Haul { programs, ..haul }
    }

    /// Counts a failure that an earlier one explains.
    fn is_explained(&mut self, failing: &Failing) -> bool {
        let steps = steps(&failing.case.text);
        let Some(lesson) = self.lessons.iter_mut().find(|lesson| lesson.pattern.explains(failing, &steps)) else {
            return false;
        };
        lesson.failed += 1;
        let is_doubted = is_doubted(failing, lesson.failed);
        self.bugs[&lesson.group].failures += u64::from(!is_doubted);
        !is_doubted
    }

    fn learn(&mut self, pattern: Pattern, group: &str) {
        if self.lessons.iter().all(|lesson| lesson.pattern != pattern) {
            self.lessons.push(Lesson { pattern, group: group.to_owned(), tried: 1, failed: 1 });
        }
    }

    /// Counts a failure that is cut roughly, if others like it have come to a known group. That spares most of the work.
    fn is_foreseen(&mut self, failing: &Failing, sketch: &str) -> bool {
        let Some((group, count)) = self.sketches.get_mut(sketch) else { return false };
        *count += 1;
        if is_doubted(failing, *count) {
            return false;
        }
        let group = group.clone();
        self.bugs[&group].failures += 1;
        self.learn(Pattern::new(failing, true), &group);
        true
    }

    fn record(&mut self, reduced: &Reduced) -> Result<()> {
        self.learn(reduced.pattern.clone(), reduced.signature());
        if let Some(bug) = self.bugs.get_mut(reduced.signature()) {
            bug.failures += 1;
            return Ok(());
        }
        let name = reduced.signature().as_ref();
        let folder = self.folder.as_ref().map(|folder| folder.add(name, &reduced.files()?)).transpose()?;
        let bug = Bug { folder, ..reduced.bug() };
        self.tell(Event::Found(&bug));
        self.bugs.insert(bug.signature.clone(), bug);
        Ok(())
    }

    fn triage(&mut self, mut failures: VecDeque<Failing>) -> Result<()> {
        while !failures.is_empty() && !self.is_over(GRACE) {
            let novel = std::iter::from_fn(|| failures.pop_front()).filter(|failing| !self.is_explained(failing));
            let novel: Vec<Failing> = novel.take(REDUCED_TOGETHER).collect();
            let rough = novel.into_par_iter().map(Failing::cut_roughly).map(|failing| (sketch(&failing), failing));
            let mut rough: Vec<(String, Failing)> = rough.collect();
            rough.retain(|(sketch, failing)| !self.is_foreseen(failing, sketch));
            let finish = |(sketch, failing)| Some((sketch, Reduced::from_rough(failing)?));
            for (sketch, reduced) in rough.into_par_iter().filter_map(finish).collect::<Vec<_>>() {
                self.record(&reduced)?;
                self.sketches.entry(sketch).or_insert((reduced.signature().to_owned(), 1));
            }
        }
        Ok(())
    }

    /// Takes in the earlier findings, and notes those that no longer fail.
    fn recall(&mut self) -> Result<()> {
        let folders = known_folders(&self.hunt.known)?;
        let replayed = folders.par_iter().map(|folder| Reduced::replay(folder, &self.hunt.llc));
        for (folder, (stated, reduced)) in folders.iter().zip(replayed.collect::<Result<Vec<_>>>()?) {
            let Some(reduced) = reduced else {
                self.report.fixed.extend((!self.hunt.llc.limits().is_interrupted()).then(|| folder.clone()));
                continue;
            };
            self.learn(reduced.pattern.clone(), reduced.signature());
            for signature in stated.into_iter().chain([reduced.signature().to_owned()]) {
                let bug = Bug { signature, folder: Some(folder.clone()), is_known: true, failures: 0, ..reduced.bug() };
                self.bugs.entry(bug.signature.clone()).or_insert(bug);
            }
        }
        Ok(())
    }

    fn run(&mut self, first: u64) -> Result<()> {
        self.recall()?;
        self.began = Instant::now();
        let (total, (_, shards)) = (self.hunt.programs.unwrap_or(u64::MAX), self.hunt.shard);
        let mut numbers = (first..total.div_ceil(BATCH)).step_by(shards as usize).peekable();
        let mut length = 2;
        while numbers.peek().is_some() && !self.is_over(Duration::ZERO) {
            let round: Vec<u64> = numbers.by_ref().take(length as usize).collect();
            let batch = |&number: &u64| {
                (!self.is_over(Duration::ZERO)).then(|| self.batch(number, BATCH.min(total - number * BATCH)))
            };
            let hauls: Vec<Haul> = round.par_iter().with_max_len(1).filter_map(batch).collect();
            let mut failures = VecDeque::new();
            for haul in hauls {
                self.report.programs += haul.programs;
                self.report.failures += haul.failures.len() as u64;
                haul.unjudged
                    .iter()
                    .for_each(|reason| *self.report.unsupported.entry(Report::gist(reason)).or_default() += 1);
                haul.matched.into_iter().for_each(|at| self.lessons[at].tried += 1);
                failures.extend(haul.failures);
            }
            self.triage(failures)?;
            length = ROUND.min(length + 2);
        }
        Ok(())
    }
}

pub(super) fn run(hunt: &Hunt) -> Result<HuntReport> {
    let (began, first) = (Instant::now(), first_batch(hunt.shard)?);
    let plan = Plan::new(hunt)?;
    let folder = hunt.save.as_deref().map(OutputFolder::new).transpose()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(hunt.jobs).stack_size(8 << 20).build();
    let pool = pool.map_err(|error| Error::input(format!("the threads cannot be started: {error}")))?;
    let (lessons, sketches, bugs, report, programs) = Default::default();
    let mut search = Search { hunt, plan, began, folder, lessons, sketches, bugs, report, programs };
    pool.install(|| search.run(first))?;
    let (bugs, interrupted) = (search.bugs.into_values().collect(), hunt.llc.limits().is_interrupted());
    Ok(HuntReport { bugs, interrupted, elapsed: began.elapsed(), ..search.report })
}
