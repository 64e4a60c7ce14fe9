//! Shares batches among threads, and takes their results in order, so that no report
//! depends on which thread was quicker.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::checker::{BatchChecker, Plans};
use super::counterexample::Counterexample;
use super::generate::Order;
use super::harness::{BATCH, Case, Exec, Harness, Judgement};
use super::omissions::{omissions, only_sampled};
use super::paths::Paths;
use super::report::{Coverage, Progress, Report};
use super::sharing::first_batch;
use super::tally::{CAUSES, Tally};
use super::{Fuzz, shrink::shrink};
use crate::error::{Error, Result};
use crate::judge::{FindingKind, Verdict, cause_of, never_compared};
use crate::memory::Trouble;

/// The default budget, in units of about a nanosecond on one core.
const DEFAULT_WORK: f64 = 1e9;
/// What a batch costs besides its columns.
const BATCH_WORK: u64 = 1000;
/// An enumeration is followed by this many sampled batches, in which all else varies.
const SAMPLED_AFTER: u64 = 48;

/// A search that stops for its work has had this many scenes, unless they cost four times its budget.
const LEAST_BATCHES: u64 = 8;

/// The search gives up after this many waves that reach something unsupported.
const MAX_UNSUPPORTED: u64 = 64;

/// The result of one batch.
#[derive(Default)]
struct Entry {
    tally: Tally,
    wrong: Option<Case>,
    /// One that is wrong in the orders of its atomics that were tried.
    inconclusive: Option<Case>,
    hazard: Option<Case>,
    unsupported: Vec<String>,
    witnesses: Vec<(Vec<u32>, Case)>,
}

/// The results so far, up to the first batch that has not come in.
#[derive(Default)]
struct Ledger {
    total: Entry,
    /// How many of this shard's batches are in the total.
    batches: u64,
    /// The work since the last defined case. Sampling gives up when that is a tenth of the default budget.
    barren: u64,
    early: BTreeMap<u64, Vec<Entry>>,
    paths: Paths,
    stopped: bool,
    interrupted: bool,
}

struct Campaign<'a> {
    fuzz: &'a Fuzz,
    harness: &'a Harness,
    plans: &'a Plans<'a>,
    began: Instant,
    /// This shard's first batch, and its limits.
    first: u64,
    batches: Option<u64>,
    cases: Option<u64>,
    work: Option<u64>,
    /// What each batch costs besides its columns.
    batch_work: u64,
    /// The next of this shard's batches that no thread has taken, and the first that is not needed.
    next: AtomicU64,
    end: AtomicU64,
    ledger: Mutex<Ledger>,
}

/// Ends the search if a thread panics, as a user's closure may. The others would wait for its batches for ever.
struct StopsOnPanic<'a>(&'a AtomicU64);

impl Drop for StopsOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(0, Relaxed);
        }
    }
}

impl Entry {
    /// Takes the interpreter's word on a workgroup of `cases` cases.
    fn judge(&mut self, harness: &Harness, mut case: Case, cases: u64) {
        let first = match harness.judge(&mut case, &mut self.tally) {
            Judgement::Skipped(trouble) => return self.tally.skip(trouble, cases),
            Judgement::Unsupported(reason) => return self.unsupported.push(reason),
            Judgement::Inconclusive => {
                self.inconclusive.get_or_insert(case);
                return self.tally.skip(Trouble::RACE, cases);
            }
            Judgement::Wrong => Some(&mut self.wrong),
            Judgement::Right { hazard } => hazard.then_some(&mut self.hazard),
        };
        first.map(|first| first.get_or_insert(case));
        self.tally.compared += cases;
    }
}

impl Campaign<'_> {
    fn batch(&self, checker: &mut BatchChecker, position: u64) -> Entry {
        let (harness, number) = (self.harness, self.first + position * self.fuzz.shard.1);
        let checked = checker.run(number);
        let mut entry = Entry { tally: checked.tally, witnesses: checked.witnesses, ..Entry::default() };
        entry.tally.work += self.batch_work;
        entry.tally.interpreted = !checked.suspects.is_empty();
        for (case, count) in checked.suspects {
            entry.judge(harness, case, count);
            // The rest of the batch is not counted.
            let spent = self.work.is_some_and(|budget| entry.tally.work > budget / 4)
                || self.is_out_of_time()
                || self.is_interrupted();
            if entry.wrong.is_some()
                || entry.inconclusive.is_some()
                || entry.unsupported.len() as u64 >= MAX_UNSUPPORTED / 4
                || spent
            {
                break;
            }
        }
        // The samples after an enumeration are no part of it.
        if harness.batches().is_some_and(|count| number >= count) && entry.wrong.is_none() {
            entry.tally = Tally { compared: 0, skipped: [0; 4], wasted_inputs: false, ..entry.tally };
        }
        entry
    }

    fn is_interrupted(&self) -> bool {
        self.fuzz.interrupt.is_some_and(|flag| flag.load(Relaxed)) || self.fuzz.program.is_interrupted()
    }

    fn is_out_of_time(&self) -> bool {
        self.fuzz.time.is_some_and(|time| self.began.elapsed() >= time)
    }

    fn work(&self) {
        let mut checker = BatchChecker::new(self.harness, self.plans, self.fuzz.seed);
        let (mut count, _guard) = (1, StopsOnPanic(&self.end));
        loop {
            let start = self.next.fetch_add(count, Relaxed);
            let mut entries: Vec<Entry> = Vec::new();
            for position in (start..start + count).take_while(|&position| position < self.end.load(Relaxed)) {
                let entry = self.batch(&mut checker, position);
                if entry.wrong.is_some() {
                    self.end.fetch_min(position + 1, Relaxed);
                }
                entries.push(entry);
            }
            if entries.is_empty() {
                return;
            }
            // Take about a fifth of a millisecond's worth at a time, so that threads seldom meet. What is taken
            // beyond the budget is wasted, so a brief search takes less.
            count =
                (self.work.map_or(u64::MAX, |budget| budget / 32).min(200_000) / entries[0].tally.work).clamp(1, 64);
            self.record(start, entries);
        }
    }

    fn record(&self, start: u64, entries: Vec<Entry>) {
        let ledger = &mut *self.ledger.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        ledger.early.insert(start, entries);
        while let Some(entries) = ledger.early.remove(&ledger.batches).filter(|_| !ledger.stopped) {
            for entry in entries {
                if !ledger.stopped {
                    self.add(ledger, entry);
                }
            }
        }
        ledger.interrupted |= !ledger.stopped && self.is_interrupted();
        ledger.stopped |= ledger.interrupted || self.is_out_of_time() && ledger.batches > 0;
        if ledger.stopped {
            self.end.store(0, Relaxed);
        } else if let Some(report) = &self.fuzz.progress {
            let total = &ledger.total.tally;
            let time = self.fuzz.time.map(|time| self.began.elapsed().div_duration_f64(time));
            let counts = [(ledger.batches, self.batches), (total.compared, self.cases), (total.work, self.work)];
            let parts = counts.into_iter().filter_map(|(done, limit)| Some(done as f64 / limit? as f64));
            report(Progress { cases: total.compared, fraction: parts.chain(time).fold(0.0, f64::max).min(1.0) });
        }
    }

    fn add(&self, ledger: &mut Ledger, mut entry: Entry) {
        let total = &mut ledger.total;
        for (path, case) in std::mem::take(&mut entry.witnesses) {
            if ledger.paths.is_new(&path) && entry.wrong.is_none() {
                entry.judge(self.harness, case, 0);
            }
        }
        ledger.batches += 1;
        ledger.barren = if entry.tally.compared == 0 { ledger.barren + entry.tally.work } else { 0 };
        total.tally.add(&entry.tally);
        total.inconclusive = total.inconclusive.take().or(entry.inconclusive);
        total.wrong = entry.wrong;
        total.hazard = total.hazard.take().or(entry.hazard);
        total.unsupported.append(&mut entry.unsupported);
        let reached = |done: u64, limit: Option<u64>| limit.is_some_and(|limit| done >= limit);
        ledger.stopped = total.wrong.is_some()
            || total.unsupported.len() as u64 >= MAX_UNSUPPORTED
            || reached(total.tally.compared, self.cases)
            || reached(total.tally.work, self.work)
                && (ledger.batches >= LEAST_BATCHES || reached(total.tally.work / 4, self.work))
            || reached(ledger.batches, self.batches)
            || self.batches.is_none()
                && ledger.barren as f64 >= DEFAULT_WORK * self.fuzz.effort / 10.0
                && ledger.batches >= LEAST_BATCHES;
    }
}

pub(super) fn run(fuzz: &Fuzz) -> Result<Report> {
    let (began, first, shards) = (Instant::now(), first_batch(fuzz.shard)?, fuzz.shard.1);
    if fuzz.jobs > Fuzz::MAX_JOBS {
        return Err(Error::input(format!("{} threads are more than the limit of {}", fuzz.jobs, Fuzz::MAX_JOBS)));
    }
    let harness =
        &Harness::new(fuzz, (DEFAULT_WORK * fuzz.effort) as u64).map_err(|error| error.in_file(&fuzz.program.file))?;
    let program = &harness.program;
    let share = |total: u64| total.saturating_sub(first).div_ceil(shards);
    let varies_more = harness.spec.duties.is_some() || harness.exec != Exec::Fixed;
    let all_batches = harness.batches().map(|count| count + if varies_more { SAMPLED_AFTER } else { 0 });
    // Generating an input; past 64 bits there is no SIMD.
    let per_input = |bits: u32| [900, 3000, 20_000, 80_000][bits.div_ceil(32).next_power_of_two().ilog2() as usize];
    let widest = harness.inputs.iter().map(|input| input.binding.extended).max().unwrap_or(1);
    let plans = &Plans::new(harness);
    let is_default = fuzz.cases.is_none() && fuzz.time.is_none() && harness.batches().is_none();
    let campaign = Campaign {
        fuzz,
        harness,
        plans,
        batch_work: BATCH_WORK + per_input(widest) * (harness.inputs.len() * harness.batch) as u64 / BATCH as u64,
        began,
        first,
        batches: all_batches.map(share),
        cases: fuzz.cases.map(share),
        work: is_default.then_some((DEFAULT_WORK * fuzz.effort) as u64),
        next: AtomicU64::new(0),
        end: AtomicU64::new(if fuzz.cases.map(share) == Some(0) { 0 } else { all_batches.map_or(u64::MAX, share) }),
        ledger: Mutex::default(),
    };
    // A saved counterexample fails at once.
    let mut own = Entry::default();
    if !program.settings.is_empty() {
        own.judge(harness, harness.own_case(), 1);
    }
    if own.wrong.is_none() {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = if fuzz.jobs == 0 { cores() } else { fuzz.jobs };
        let useful = campaign
            .cases
            .map_or(u64::MAX, |cases| cases.div_ceil(BATCH as u64))
            .min(campaign.batches.unwrap_or(u64::MAX));
        let threads = useful.min(jobs as u64);
        std::thread::scope(|scope| {
            // With fewer threads than were asked for, the result is the same.
            let spawn = |_: &u64| std::thread::Builder::new().spawn_scoped(scope, || campaign.work()).is_ok();
            // This thread's heap holds what all of them read, so its writes would slow the others.
            if threads < 2 || (0..threads).filter(spawn).count() == 0 {
                campaign.work();
            }
        });
    }
    let (cases, batches) = (campaign.cases, campaign.batches);
    let ledger = campaign.ledger.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
    let is_whole =
        batches == Some(ledger.batches) && !ledger.interrupted && fuzz.time.is_none_or(|time| began.elapsed() < time);
    let total = if own.wrong.is_some() { own } else { ledger.total };
    let mut report = Report::new(program, fuzz.seed);
    let tally = &total.tally;
    report.cases = tally.compared.min(cases.unwrap_or(u64::MAX));
    (report.skipped, report.interrupted, report.shard) =
        (tally.skipped_for(Trouble::SKIPS), ledger.interrupted, fuzz.shard);
    // Only undefined behaviour takes a case out of the domain.
    let is_whole = is_whole
        && report.cases == tally.compared
        && report.skipped == tally.skipped_for(Trouble::UNDEFINED | Trouble::TRAP);
    report.coverage = match harness.order {
        Order::Exhaustive if is_whole => Coverage::Exhaustive,
        Order::Sweep(input) if is_whole => Coverage::Sweep(harness.inputs[input].binding.label()),
        _ => Coverage::Sampled,
    };
    if report.coverage == Coverage::Exhaustive {
        report.only_sampled = only_sampled(harness, tally);
    }
    report.worst_error.clone_from(&tally.worst_error);
    report.omissions = omissions(harness, tally, &plans.get(0).unreached(&ledger.paths.edges));
    conclude(harness, total, fuzz.shrinks, &mut report)?;
    // The speed of wrong code is of no account.
    let old = fuzz.rival.as_ref().or(program.old_code().map(|old| &old.program));
    let old = old.filter(|_| report.verdict == Verdict::Pass);
    report.comparison = old.map(|old| super::Comparison::new(harness, old, fuzz.seed));
    report.elapsed = began.elapsed();
    Ok(report)
}

fn conclude(harness: &Harness, total: Entry, shrinks: bool, report: &mut Report) -> Result<()> {
    let example = |case: Case, judgement| {
        Counterexample::new(harness, &if shrinks { shrink(harness, case, &judgement) } else { case }, shrinks)
    };
    // With fewer lanes, every order can be tried.
    let doubtful = total
        .inconclusive
        .filter(|_| total.wrong.is_none())
        .map(|case| shrink(harness, case, &Judgement::Inconclusive));
    let wrong = total.wrong.or(doubtful);
    let wrong = wrong.map(|case| example(case, Judgement::Wrong)).transpose()?;
    let hazard = total.hazard.map(|case| example(case, Judgement::Right { hazard: true })).transpose()?;
    let findings = hazard.iter().chain(&wrong).flat_map(|example| &example.findings);
    for finding in findings.filter(|finding| finding.kind == FindingKind::Hazard) {
        if !report.hazards.contains(finding) {
            report.hazards.push(finding.clone());
        }
    }
    let is_sure =
        |example: &Counterexample| example.findings.iter().any(|finding| finding.kind < FindingKind::Unsupported);
    let doubt = wrong.as_ref().and_then(|example| Some(example.findings.first()?.message.clone()));
    report.counterexample = wrong.filter(is_sure).or(hazard);
    let tally = &total.tally;
    let commonest = CAUSES
        .into_iter()
        .zip(tally.skipped)
        .rev()
        .max_by_key(|&(_, count)| count)
        .filter(|&(cause, count)| count > 0 && cause != Trouble::UNDEFINED);
    let barren = commonest.map_or("no case has a defined result".to_owned(), |(cause, _)| {
        format!("its cases were skipped for {}", cause_of(cause))
    });
    let gap = (report.interrupted.then(|| "interrupted".to_owned()))
        .or(doubt)
        .or(total.unsupported.into_iter().next())
        .or((report.cases == 0).then(|| format!("nothing was compared: {barren}")))
        .or_else(|| never_compared(&harness.spec.outputs_where(&tally.definedness, |[some, _]| !some)));
    (report.verdict, report.reason) = match (&report.counterexample, gap) {
        (Some(example), _) => {
            (Verdict::Fail, example.findings.iter().min_by_key(|finding| finding.kind).map(ToString::to_string))
        }
        (None, Some(reason)) => (Verdict::Unsupported, Some(reason)),
        (None, None) => (Verdict::Pass, None),
    };
    Ok(())
}
