//! What a run gave.

use std::fmt;
use std::sync::Arc;

use super::Program;
use super::binding::Binding;
use super::execution::Execution;
use super::spec::Spec;
use super::value::Value;
use crate::error::{Error, Result};
use crate::load::{Image, Site};
use crate::memory::Junk;
use crate::micro::{BitSlice, Cell, Place, Storage, lanes_of, scalar};
use crate::target::Target;
use crate::timing::Timing;

/// The judgement on some code. Of several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Nothing is wrong.
    Pass,
    /// Nothing wrong was found, but something could not be checked.
    Unsupported,
    /// The code is wrong.
    Fail,
}

impl Verdict {
    /// What some findings come to.
    pub(crate) fn of(findings: &[Finding]) -> Self {
        let verdict =
            |finding: &Finding| if finding.kind == FindingKind::Unsupported { Self::Unsupported } else { Self::Fail };
        findings.iter().map(verdict).max().unwrap_or(Self::Pass)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pass", "unsupported", "fail"][*self as usize])
    }
}

/// The sorts of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// A result has the wrong value.
    Mismatch,
    /// A result depends on unset state.
    Undefined,
    /// The wave did what hardware would not survive, such as jumping outside its code.
    Fault,
    /// The run did not end in time.
    StepLimit,
    /// A wait is missing.
    Hazard,
    /// The run reached something that is not modelled.
    Unsupported,
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["mismatch", "undefined", "fault", "step limit", "hazard", "unsupported"][*self as usize])
    }
}

/// One thing that is wrong with the code, or that could not be run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its sort.
    pub kind: FindingKind,
    /// All of the below, in words.
    pub message: String,
    /// The instructions concerned: for a hazard the earlier, then the later.
    pub sites: Vec<Site>,
    /// The result that is wrong.
    pub place: Option<Place>,
    /// What it should be.
    pub expected: Option<Value>,
    /// What it is.
    pub actual: Option<Value>,
    /// A hazard's register.
    pub register: Option<String>,
    /// The wait that would clear a hazard.
    pub fix: Option<String>,
    pub(crate) trail: Option<Trail>,
}

/// Where to start tracing a finding back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trail {
    /// The fill of the run that showed it.
    pub junk: Junk,
    /// The instruction at fault, or else a wrong result's name and home.
    pub instruction: Option<usize>,
    pub label: String,
    pub slices: Vec<BitSlice>,
    pub workitem: usize,
}

impl Trail {
    pub fn new(junk: Junk) -> Self {
        Self { junk, instruction: None, label: String::new(), slices: Vec::new(), workitem: 0 }
    }
}

impl Finding {
    pub(super) fn new(kind: FindingKind, message: String) -> Self {
        Self {
            kind,
            message,
            sites: Vec::new(),
            place: None,
            expected: None,
            actual: None,
            register: None,
            fix: None,
            trail: None,
        }
    }

    /// The bits in which a wrong result differs from what it should be.
    pub fn differing(&self) -> Option<Value> {
        Some(self.expected?.differences(self.actual?))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.message)
    }
}

/// A place and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The place.
    pub place: Place,
    /// The value of each lane concerned. A place without lanes has lane 0.
    pub lanes: Vec<(usize, Value)>,
}

impl Reading {
    pub(super) fn new(place: Place, lanes: u64, value: impl Fn(usize) -> Value) -> Self {
        Self { place, lanes: lanes_of(lanes).map(|lane| (lane, value(lane))).collect() }
    }

    /// The place with its value or, if the lanes differ, each lane with its own, as `v0@3`.
    pub fn entries(&self) -> Vec<(String, Value)> {
        match self.value() {
            Ok(value) => vec![(self.place.to_string(), value)],
            Err(_) => self.lanes.iter().map(|(lane, value)| (format!("{}@{lane}", self.place), *value)).collect(),
        }
    }

    /// The value, unless the lanes differ.
    pub fn value(&self) -> Result<Value> {
        match &self.lanes[..] {
            [(_, first), rest @ ..] if rest.iter().all(|(_, value)| value == first) => Ok(*first),
            _ => Err(Error::input(format!(
                "the active lanes of {0} hold no one value; name a lane, as in {0}@0",
                self.place
            ))),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        write!(f, "{:1$} =", self.place, f.width().unwrap_or(0))?;
        if let Ok(value) = self.value() {
            return write!(f, " {value}");
        }
        let runs: Vec<_> = self.lanes.chunk_by(|(a, ours), (b, theirs)| ours == theirs && a + 1 == *b).collect();
        for (number, run) in runs.iter().take(SHOWN).enumerate() {
            let ((first, value), separator) = (run[0], if number == 0 { "" } else { "," });
            let last = if run.len() > 1 { format!("-{}", first + run.len() - 1) } else { String::new() };
            write!(f, "{separator} @{first}{last} {value}")?;
        }
        f.write_str(if runs.len() > SHOWN { ", ..." } else { "" })
    }
}

/// The methods of an outcome that has `findings` and prints as a report.
macro_rules! verdict_from_findings {
    () => {
        /// The judgement.
        pub fn verdict(&self) -> Verdict {
            Verdict::of(&self.findings)
        }

        /// Panics with the whole report unless the verdict is a pass.
        #[track_caller]
        pub fn assert_pass(&self) {
            assert!(self.verdict() == Verdict::Pass, "{self}");
        }

        /// What is wrong or unsupported.
        pub fn findings(&self) -> &[Finding] {
            &self.findings
        }
    };
}
pub(crate) use verdict_from_findings;

/// The end of a run: its findings, its cost and its final state. It prints as a report.
pub struct Outcome {
    image: Arc<Image>,
    file: String,
    function: Option<String>,
    spec: Option<Arc<Spec>>,
    executions: Vec<Execution>,
    findings: Vec<Finding>,
}

impl Outcome {
    pub(super) fn new(program: &Program, executions: Vec<Execution>, findings: Vec<Finding>) -> Self {
        Self {
            image: program.image.clone(),
            file: program.file.clone(),
            function: program.function.clone(),
            spec: program.spec.clone(),
            executions,
            findings,
        }
    }

    verdict_from_findings!();

    /// The name of the file that was run.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The function that was run, if it has a name.
    pub fn function(&self) -> Option<&str> {
        self.function.as_deref()
    }

    /// The processor and wave size.
    pub fn target(&self) -> Target {
        self.image.target()
    }

    /// How many instructions ran.
    pub fn instructions(&self) -> u64 {
        self.executions[0].end.executed()
    }

    /// The cycles and where they went, unless timing was off.
    pub fn timing(&self) -> Option<&Timing> {
        self.executions[0].timing.as_ref()
    }

    /// The instruction with an index that [`Timing`] gives.
    pub fn site(&self, index: usize) -> Option<Site> {
        (index < self.image.code.instructions.len()).then(|| self.image.assembly.site(index))
    }

    fn reading(&self, place: Place, lanes: u64) -> Reading {
        let (first, binding) = (&self.executions[0], Binding::whole(place, self.target()));
        Reading::new(place, place.lanes(lanes), |lane| {
            let value = first.value(&self.executions[1..], &binding, lane);
            // With one fill only, nothing read junk, but a place may still hold some.
            let untouched = binding.slices.iter().filter(|slice| match slice.cell {
                Cell::Scalar(slot) if first.written_scalars.contains(&slot) => false,
                cell => self.executions.len() == 1 && !first.end.is_known(cell, lane, slice.mask()),
            });
            let junk: ruint::aliases::U256 =
                untouched.map(|slice| ruint::Uint::from(slice.mask() >> slice.shift) << slice.offset).sum();
            Value::new(value.number, value.defined & !junk, binding.bits)
        })
    }

    /// The final value of a place. Fails for a VGPR whose lanes differ; name one, as in `v0@3`.
    pub fn get(&self, place: &str) -> Result<Value> {
        self.reading(place.parse::<Place>()?.check(self.target())?, self.executions[0].start.waves[0].exec()).value()
    }

    /// Every register that the program wrote, and the global memory that it stored to.
    pub fn written(&self) -> Vec<Reading> {
        self.written_places().map(|(place, lanes)| self.reading(place, lanes)).collect()
    }

    /// The places of [`Self::written`], with their lanes. There may be too many to hold.
    fn written_places(&self) -> impl Iterator<Item = (Place, u64)> {
        let Execution { end, written_scalars, .. } = &self.executions[0];
        let words = self.target().lanes() as u8 / 32;
        let mut places: Vec<(Place, u64)> = Vec::new();
        for &slot in written_scalars {
            let is_whole = |mask: u8| {
                (mask..mask + words).contains(&slot) && (mask..mask + words).all(|word| written_scalars.contains(&word))
            };
            let mask = [scalar::VCC, scalar::EXEC].into_iter().find(|&mask| is_whole(mask));
            places.push((mask.map_or(Cell::Scalar(slot).into(), |mask| Storage::Mask(mask).into()), 1));
        }
        places.dedup();
        places.extend(end.waves[0].written_vectors().map(|(slot, lanes)| (Cell::Vector(slot).into(), lanes)));
        let parts = end.memory.stored().flat_map(|(dword, mut bytes)| {
            std::iter::from_fn(move || {
                let skip = std::num::NonZero::new(bytes)?.trailing_zeros();
                let count = 1 << (bytes >> skip).trailing_ones().ilog2();
                bytes &= 0xf << (skip + count);
                Some((Storage::Memory { address: dword + u64::from(skip), bits: 8 * count }.into(), 1))
            })
        });
        places.into_iter().chain(parts)
    }

    /// For a function bound to IR that has returned, the name and value of each part of its result.
    pub fn results(&self) -> Vec<(&str, Reading)> {
        let (first, others) = (&self.executions[0], &self.executions[1..]);
        let bindings =
            self.spec.iter().flat_map(|spec| &spec.results).map(|(binding, _)| binding).filter(|_| first.has_ended());
        let reading = |binding: &Binding| {
            Reading::new(binding.place, binding.place.lanes(first.start.waves[0].exec()), |lane| {
                first.value(others, binding, lane)
            })
        };
        bindings.filter_map(|binding| Some((binding.name.as_deref()?, reading(binding)))).collect()
    }

    /// The lane in which the first wrong result is, if it has one. Those of later waves are counted on.
    pub fn failing_lane(&self) -> Option<usize> {
        const MAX_NODES: usize = 1 << 20;
        let trail = self.findings.iter().filter_map(|found| found.trail.as_ref()).find(|it| !it.slices.is_empty())?;
        let Cell::Global(_) = trail.slices[0].cell else {
            return trail.slices[0].cell.has_lanes().then_some(trail.workitem);
        };
        // Memory belongs to no lane, so the lane is the one that stored to it.
        let start = &self.executions.iter().find(|run| run.start.memory.junk == trail.junk)?.start;
        let mut flow = crate::interpreter::Dataflow::of(&self.image.code, start.clone(), MAX_NODES);
        let stores = flow.finals(&trail.slices, 0);
        stores.into_iter().map(|id| flow.node(id)).find(|node| node.has_lane).map(|node| node.workitem.into())
    }

    /// How many places were compared with an expected value.
    pub fn compared(&self) -> usize {
        self.executions[0].compared
    }
}

/// `1 case`, or `12,345 cases`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    fn grouped(count: u64) -> String {
        if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
    }
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 200;
        let target = self.target();
        write!(
            f,
            "{} on {target}, wave{}: {}",
            self.function().unwrap_or(self.file()),
            target.lanes(),
            counted(self.instructions(), "instruction")
        )?;
        if let Some(timing) = self.timing() {
            write!(f, ", {} ({})", counted(timing.cycles, "cycle"), timing.basis)?;
            let stalls: Vec<String> =
                timing.stalls.iter().map(|(cause, cycles)| format!(", {} {cycles}", cause.name())).collect();
            write!(f, "\n  cycles: issue {}{}", timing.issue_cycles(), stalls.concat())?;
        }
        let mut places = self.written_places();
        let shown: Vec<_> = places.by_ref().take(SHOWN).map(|(place, lanes)| self.reading(place, lanes)).collect();
        let width = shown.iter().map(|reading| reading.place.to_string().len()).max().unwrap_or(0);
        shown.iter().try_for_each(|reading| write!(f, "\n  {reading:width$}"))?;
        if let more @ 1.. = places.count() {
            write!(f, "\n  and {more} more places")?;
        }
        self.results().iter().try_for_each(|(name, reading)| write!(f, "\n{name} in {reading}"))?;
        self.findings.iter().try_for_each(|finding| write!(f, "\n{finding}"))?;
        match (self.verdict(), self.compared()) {
            (Verdict::Pass, 0) => write!(f, "\npass: no expectations to compare"),
            (Verdict::Pass, count) => write!(f, "\npass: {} as expected", counted(count as u64, "result")),
            (verdict, _) => write!(f, "\n{verdict}"),
        }
    }
}
