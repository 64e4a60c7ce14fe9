//! Stepping through a program, and judging it over several fills of its unset state.

use std::fmt;

use super::Program;
use super::binding::Binding;
use super::execution::{Execution, Running};
use super::findings::{cause_of, findings, never_compared};
use super::outcome::{Finding, FindingKind, Outcome, Reading};
use super::value::Value;
use crate::error::{Error, Result};
use crate::load::Site;
use crate::memory::{Junk, Trouble};
use crate::micro::{Cell, Place, Storage, Word, scalar, vector};

/// The fills tried after a run has met unset state.
const OTHER_FILLS: [Junk; 4] = [Junk::ZEROS, Junk::ONES, Junk(0x5eed_0002), Junk::by_lane(0x0eed_0001)];

/// A run that can be stepped and inspected.
pub struct Session<'p> {
    program: &'p Program,
    running: Running<'p>,
}

/// One instruction that ran.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The instruction.
    pub site: Site,
    /// What it wrote.
    pub writes: Vec<Reading>,
    /// The lanes of its wave. Those of later waves are counted on.
    pub lanes: std::ops::Range<usize>,
}

impl Step {
    /// What it did for one lane, unless that is of another wave.
    pub fn in_lane(mut self, lane: usize) -> Option<Self> {
        let own = lane.checked_sub(self.lanes.start).filter(|_| lane < self.lanes.end)?;
        for reading in self.writes.iter_mut().filter(|reading| reading.place.has_lanes()) {
            reading.lanes.retain(|(lane, _)| *lane == own);
            reading.place = reading.place.in_lane(own);
        }
        self.writes.retain(|reading| !reading.lanes.is_empty());
        Some(self)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if self.writes.is_empty() { 0 } else { 44 };
        write!(f, "{:>10}  {:width$}", self.site.position(), self.site.text)?;
        self.writes.iter().try_for_each(|reading| write!(f, "  {reading}"))
    }
}

impl<'p> Session<'p> {
    pub(super) fn new(program: &'p Program) -> Self {
        Self { program, running: Running::new(program, program.junk) }
    }

    fn reading(&self, place: Place, lanes: u64) -> Reading {
        let (group, binding) = (&self.running.group, Binding::whole(place, self.program.target()));
        Reading::new(place, place.lanes(lanes), |lane| {
            Value::exact(binding.read(group, group.wave().first_workitem + lane), binding.bits)
        })
    }

    /// How many lanes its waves have in all.
    pub fn lanes(&self) -> usize {
        self.running.group.waves.len() * self.program.target().lanes()
    }

    /// The present value of a place. Unset bits show as the junk that fills them.
    pub fn get(&self, place: &str) -> Result<Value> {
        self.reading(self.program.place(place)?, self.running.group.wave().exec()).value()
    }

    /// Runs one instruction. Gives nothing once the run has stopped.
    pub fn step(&mut self) -> Option<Step> {
        let number = self.running.group.schedule().ok()?;
        let wave = &mut self.running.group.waves[number];
        let (index, executed, exec) = (wave.pc, wave.executed, wave.exec());
        wave.store_log = Some(Vec::new());
        self.running.advance(1);
        // The step may have ended this wave, so that another is next.
        let current = std::mem::replace(&mut self.running.group.current, number);
        let wave = &mut self.running.group.waves[number];
        let Some(stores) = wave.store_log.take().filter(|_| wave.executed > executed) else {
            return if current == number { None } else { self.step() };
        };

        let mut places = indexmap::IndexMap::<Place, u64>::new();
        for step in self.program.image.code.steps(index) {
            let lanes =
                if let crate::micro::Micro::WriteLane { .. } = step { self.program.target().all_lanes() } else { exec };
            step.visit_words(
                |_| {},
                |word| match word {
                    Word::Scalar(slot @ ..scalar::TEMPORARY) => _ = places.insert(Cell::Scalar(slot).into(), lanes),
                    Word::Vector(slot @ vector::VGPR..) if lanes != 0 => {
                        _ = places.insert(Cell::Vector(slot).into(), lanes)
                    }
                    _ => {}
                },
            );
        }
        for (slice, lane) in stores {
            let (skip, bits) = (slice.shift / 8, slice.bits.next_power_of_two());
            let storage = match slice.cell {
                Cell::Private(address) => Storage::Stack { address: address + skip, bits },
                Cell::Global(address) => Storage::Memory { address: address + u64::from(skip), bits },
                _ => continue,
            };
            *places.entry(storage.into()).or_default() |= 1 << lane;
        }
        let writes = places.into_iter().map(|(place, lanes)| self.reading(place, lanes)).collect();
        self.running.group.current = if self.running.has_stopped() { current } else { number };
        let size = self.program.target().lanes();
        Some(Step { site: self.program.image.assembly.site(index), writes, lanes: number * size..(number + 1) * size })
    }

    /// Runs to the end and judges the result.
    pub fn finish(self) -> Result<Outcome> {
        let program = self.program;
        program.launch.check(program.target().lanes())?;
        let expectations = (!program.expectations.is_empty()).then(|| program.expression_spec()).transpose()?;
        let mut executions = vec![self.running.finish(expectations.as_ref())];
        let first = &executions[0];
        // A grid compares no results, so other fills would only multiply its cost.
        if first.met_junk && program.device.is_none() && (first.has_ended() || !first.trouble.is_empty()) {
            for junk in OTHER_FILLS {
                executions.push(Running::new(program, junk).finish(expectations.as_ref()));
                if executions.last().is_some_and(|execution| execution.stop.is_none() && execution.trouble.is_empty()) {
                    break;
                }
            }
        }
        if executions.iter().all(|execution| execution.trouble.contains(Trouble::UNDEFINED) && execution.compared == 0)
        {
            return Err(Error::input(
                "the expected value is undefined for these inputs, as it is for a division by zero",
            ));
        }
        if let Some(expectation) = program
            .expectations
            .iter()
            .find(|expectation| expectation.place.lanes(executions[0].start.waves[0].exec()) == 0)
        {
            return Err(Error::input(format!(
                "no lane is active at the start, so `{}` names nothing",
                expectation.place
            )));
        }
        // A fill for which the reference is undefined says nothing.
        if executions.iter().any(|execution| execution.trouble.is_empty()) {
            executions.retain(|execution| execution.trouble.is_empty());
        }
        let findings = match executions[0].trouble {
            trouble if trouble.intersects(Trouble::RACE | Trouble::LIMIT) => {
                vec![Finding::new(
                    FindingKind::Unsupported,
                    format!("{} gives no answer, for {}", program.reference_name(), cause_of(trouble)),
                )]
            }
            _ => {
                let mut findings = findings(program, &executions);
                findings
                    .extend(program.uncompared(&executions).map(|cause| Finding::new(FindingKind::Unsupported, cause)));
                findings
            }
        };
        Ok(Outcome::new(program, executions, findings))
    }
}

impl Program {
    /// Why a run is no pass, if its IR gave results that were of no defined value under any fill.
    fn uncompared(&self, executions: &[Execution]) -> Option<String> {
        let spec = self.spec.as_ref().filter(|spec| spec.duties.is_some() && executions[0].has_ended())?;
        let word = |index: usize| executions.iter().fold(0, |all, run| all | run.definedness.get(index).unwrap_or(&0));
        let definedness: Vec<u32> = (0..executions[0].definedness.len()).map(word).collect();
        never_compared(&spec.outputs_where(&definedness, |[some, not_all]| !some && not_all))
    }
}
