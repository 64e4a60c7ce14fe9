//! The observer that applies the cycle model and the hazard checker to a run.

use std::cmp::Reverse;
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::addresses::{Footprints, Verdict};
use super::cycles::critical::Timeline;
use super::cycles::pipeline::{Cost, Issued, Pipeline};
use super::cycles::{self, Figures};
use super::hazards::{Checker, Code, Finding};
use super::memo::{Memo, Stalls, Stretch};
use super::{Cause, Claims, Latencies, Slot, Timing};
use crate::interpreter::{Observer, Touch};
use crate::isa::effects::Register;
use crate::isa::{Action, Instruction, Operand};
use crate::target::Target;

/// Remembering states only pays in a run longer than this many instructions.
const SHORT_RUN: usize = 128;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// At `s_endpgm`, which waits for everything.
    Program,
    /// Through `s_setpc` to a caller, who may use any register, or off the end of the code.
    Return,
    /// At a fault, the step limit or an unsupported instruction: nothing more is judged.
    Stopped,
}

/// What can be known of a program's timing before it runs.
pub(crate) struct Model {
    code: Code,
    costs: Vec<Cost>,
}

impl Model {
    /// `addresses` has the byte offset of each instruction. `is_encoded` says that they came as words.
    pub(crate) fn new(
        instructions: &[Instruction],
        addresses: &[u32],
        target: Target,
        is_encoded: bool,
        latencies: Latencies,
    ) -> Self {
        let code = Code::new(instructions, target, is_encoded);
        Self { costs: cycles::costs(&code.facts, addresses, target, latencies), code }
    }

    pub(crate) fn with_asm(mut self, inputs: super::AsmInputs) -> Self {
        self.code.asm_inputs = inputs;
        self
    }

    /// An observer for one run, which keeps a timeline of the first `timeline_limit` instructions.
    pub(crate) fn watch(&self, timeline_limit: usize, claims: Claims) -> TimingObserver<'_> {
        let log = Log {
            cycles: 0,
            stalls: Stalls::default(),
            timeline: Timeline::default(),
            timeline_limit,
            outran_timeline: false,
            idled: 0,
            findings: IndexMap::default(),
        };
        let until_memo = timeline_limit.max(SHORT_RUN);
        let checker = Checker::new(claims, self.code.target);
        TimingObserver {
            model: self,
            early: State { checker, ..State::default() },
            until_memo,
            memo: None,
            last: None,
            footprints: Footprints::default(),
            log,
        }
    }
}

/// All that the past of a run means for its future.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    pipeline: Pipeline,
    checker: Checker,
}

/// What a run has come to so far.
struct Log {
    cycles: u64,
    stalls: Stalls,
    timeline: Timeline,
    timeline_limit: usize,
    outran_timeline: bool,
    /// The cycles spent waiting for other waves since the last slot.
    idled: u64,
    findings: IndexMap<(u32, Option<u32>), Finding, FxBuildHasher>,
}

impl Log {
    /// Works through a stretch an instruction at a time, and gives its stalls.
    fn simulate(&mut self, model: &Model, state: &mut State, stretch: Stretch) -> Stalls {
        let (mut stalls, mut found) = (Stalls::default(), Vec::new());
        for index in stretch.start..stretch.end {
            let cost = &model.costs[index as usize];
            let Issued { stall, queued } =
                state.pipeline.issue(index, cost, stretch.jumped && index + 1 == stretch.end);
            let lost = stall.map_or(0, |stall| u64::from(stall.cycles));
            if let Some(stall) = stall {
                stalls.0[stall.cause as usize] += lost;
            }
            let issue = self.cycles.saturating_add(lost);
            self.cycles = issue.saturating_add(cost.issue.into());
            if self.timeline.len() < self.timeline_limit {
                let idled = std::mem::take(&mut self.idled);
                let slot = Slot {
                    instruction: index as usize,
                    issue,
                    stall: lost + idled,
                    cause: (idled > 0).then_some(Cause::Barrier).or(stall.map(|stall| stall.cause)),
                    waited_for: stall.map(|stall| stall.waited_for as usize),
                    done: issue.saturating_add(u64::from(cost.latency) + u64::from(queued)),
                    unit: cost.unit,
                    critical: false,
                };
                self.timeline.push(slot, stall, cost.issue > 0);
            } else {
                self.outran_timeline = true;
            }
            state.checker.step(index, &model.code, &mut found);
        }
        self.stalls.add(&stalls, 1);
        self.note(found);
        stalls
    }

    fn note(&mut self, found: Vec<Finding>) {
        for finding in found {
            self.findings.entry((finding.first, finding.second)).or_insert(finding);
        }
    }
}

/// Times one run and checks it for hazards.
pub(crate) struct TimingObserver<'a> {
    model: &'a Model,
    /// The state until `memo` takes it over, `until_memo` instructions from now.
    early: State,
    until_memo: usize,
    memo: Option<Memo<State>>,
    /// The end of the last stretch.
    last: Option<usize>,
    footprints: Footprints,
    log: Log,
}

impl TimingObserver<'_> {
    /// The first cycle in which another instruction could issue.
    pub(crate) fn cycles(&self) -> u64 {
        self.log.cycles
    }

    /// Ends the run. `results` are the single registers that are read after it.
    pub(crate) fn finish(mut self, end: End, results: &[Operand]) -> Timing {
        let code = &self.model.code;
        if end == End::Return {
            let to_caller = self.last.is_some_and(|end| code.facts[end - 1].action == Action::SetPc);
            let is_result = |register| results.iter().any(|&result| Register::within(result, 0) == Some(register));
            let mut found = Vec::new();
            self.state().checker.clone().finish(code, to_caller, is_result, &mut found);
            self.log.note(found);
        }
        let mut cycles = self.cycles();
        let mut totals = self.memo.as_ref().map(Memo::replayed_stalls).unwrap_or_default();
        totals.add(&self.log.stalls, 1);
        let unfinished = self.state().pipeline.drain().filter(|_| end != End::Stopped);
        if let Some(hold) = unfinished {
            cycles = cycles.saturating_add(hold.cycles.into());
            totals.0[hold.cause as usize] = totals.0[hold.cause as usize].saturating_add(hold.cycles.into());
        }
        let mut stalls: Vec<_> = Cause::ALL.into_iter().zip(totals.0).filter(|&(_, cycles)| cycles > 0).collect();
        stalls.sort_by_key(|&(_, cycles)| Reverse(cycles));
        let hazards = self.log.findings.values().map(|finding| finding.describe(code.target)).collect();
        let timeline = self.log.timeline.finish(unfinished.filter(|_| !self.log.outran_timeline));
        Timing { cycles, basis: Figures::of(code.target).basis, stalls, timeline, hazards }
    }

    fn state(&self) -> &State {
        self.memo.as_ref().map_or(&self.early, Memo::state)
    }

    /// Changes the state from outside the path.
    fn change(&mut self, change: impl FnOnce(&mut State)) {
        match &mut self.memo {
            Some(memo) => {
                let mut state = memo.state().clone();
                change(&mut state);
                memo.jump(state);
            }
            None => change(&mut self.early),
        }
    }

    /// Takes in what the addresses of instruction `index` mean, before the instruction itself.
    #[inline(never)]
    fn judge_addresses(&mut self, index: usize) {
        let (code, mut found) = (&self.model.code, Vec::new());
        let checker = &self.memo.as_ref().map_or(&self.early, Memo::state).checker;
        let Verdict { lds_passes, flat_in_lds } = self.footprints.close(index as u32, code, checker, &mut found);
        self.log.note(found);
        let Cost { service, issue, .. } = self.model.costs[index];
        let conflicts = if flat_in_lds { 0 } else { lds_passes.saturating_sub(service).next_multiple_of(issue) };
        if conflicts > 0 || flat_in_lds {
            self.change(|state| {
                state.pipeline.conflicts = conflicts;
                state.checker.flat_in_lds = flat_in_lds;
            });
        }
    }

    #[inline(never)]
    fn work_out(&mut self, stretch: Stretch) {
        if let Some(memo) = &mut self.memo {
            let (mut state, before) = (memo.state().clone(), self.log.cycles);
            let stalls = self.log.simulate(self.model, &mut state, stretch);
            memo.learn(stretch, state, self.log.cycles - before, stalls);
        } else {
            self.log.simulate(self.model, &mut self.early, stretch);
            self.until_memo = self.until_memo.saturating_sub((stretch.end - stretch.start) as usize);
            if self.until_memo == 0 {
                self.memo = Some(Memo::new(std::mem::take(&mut self.early)));
            }
        }
    }
}

impl Observer for TimingObserver<'_> {
    #[inline]
    fn ran(&mut self, stretch: Range<usize>, jumped: bool) {
        self.last = Some(stretch.end);
        let stretch = Stretch { start: stretch.start as u32, end: stretch.end as u32, jumped };
        match self.memo.as_mut().and_then(|memo| memo.replay(stretch)) {
            Some(cycles) => self.log.cycles = self.log.cycles.saturating_add(cycles),
            None => self.work_out(stretch),
        }
    }

    fn touches(&mut self, index: usize, touch: &Touch) {
        let checker = &self.memo.as_ref().map_or(&self.early, Memo::state).checker;
        self.footprints.touch(index as u32, touch, &self.model.code, checker);
    }

    fn executed(&mut self, index: usize, jumped: bool) {
        if self.footprints.is_open {
            self.judge_addresses(index);
        }
        self.ran(index..index + 1, jumped);
    }

    fn arrival(&self) -> u64 {
        self.cycles()
    }

    fn meets(&mut self, cycle: u64) {
        if let idled @ 1.. = cycle.saturating_sub(self.log.cycles) {
            self.log.cycles = cycle;
            self.log.idled = idled;
            self.log.stalls.0[Cause::Barrier as usize] += idled;
            self.change(|state| state.pipeline.idle(idled.try_into().unwrap_or(u32::MAX)));
        }
    }

    fn clock(&mut self, index: usize) -> Option<u64> {
        let stall = self.state().pipeline.stall(&self.model.costs[index]);
        Some(self.cycles().saturating_add(stall.map_or(0, |stall| stall.cycles.into())))
    }
}
