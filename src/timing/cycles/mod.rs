//! The cycle model: what each instruction needs before it issues, and what it then holds.
//!
//! A wave issues in order. Each instruction gets a [`Cost`] once, from its facts and the
//! processor's [`Figures`], and the scoreboard in `pipeline` plays the costs along a path. An
//! instruction that waits for an operand holds up the wave here, where RDNA lets it wait in its
//! unit's queue: that moves a stall by a few instructions, and seldom changes the total.

pub(super) mod critical;
mod figures;
mod interlocks;
mod memory;
pub(super) mod pipeline;
mod rates;

pub(super) use figures::Figures;
use figures::{Queue, Rate, SLEEP_CYCLES};
use pipeline::{Cost, Hint, Hold, Need, Reader, Resource};

use super::counters::Counter;
use super::facts::{Facts, Unit};
use super::{Cause, Latencies};
use crate::isa::effects::{self, Access, Register, Role};
use crate::isa::{Action, Barrier, Class};
use crate::target::Target;

/// The longest delay that `s_delay_alu` can ask for after a scalar instruction.
const SALU_DELAY_LIMIT: u8 = 3;

/// The cost of each instruction, given the byte offset of each.
pub(super) fn costs(facts: &[Facts], addresses: &[u32], target: Target, latencies: Latencies) -> Vec<Cost> {
    let mut figures = Figures::of(target);
    let to_cadence = |cycles: u32| cycles.div_ceil(figures.cadence).saturating_mul(figures.cadence);
    figures.scalar_memory = latencies.scalar_memory.map_or(figures.scalar_memory, to_cadence);
    figures.vector_memory = latencies.vector_memory.map_or(figures.vector_memory, to_cadence);
    let mut cached_vgprs = None;
    let cost = |(facts, &address)| Builder::new(facts, address, target, &figures).build(&mut cached_vgprs);
    facts.iter().zip(addresses).map(cost).collect()
}

struct Builder<'a> {
    facts: &'a Facts,
    address: u32,
    target: Target,
    figures: &'a Figures,
    rate: Rate,
    cost: Cost,
}

impl<'a> Builder<'a> {
    fn new(facts: &'a Facts, address: u32, target: Target, figures: &'a Figures) -> Self {
        let rate = rates::of(facts, target, figures);
        let unit = match facts.unit {
            Unit::Valu if facts.is_transcendental() => "trans",
            Unit::Valu => "valu",
            Unit::Salu => "salu",
            Unit::Smem => "smem",
            Unit::Vmem => "vmem",
            Unit::Lds => "lds",
            Unit::Control => "control",
        };
        let (mut needs, holds) = (Vec::with_capacity(8), Vec::with_capacity(8));
        needs.push(Need::free(Resource::Issue));
        let cost = Cost { issue: figures.cadence, latency: rate.latency, unit, needs, holds, ..Cost::default() };
        Self { facts, address, target, figures, rate, cost }
    }

    fn build(mut self, cached_vgprs: &mut Option<[u8; 3]>) -> Cost {
        self.operands();
        self.waits();
        match self.facts.unit {
            Unit::Salu => self.scalar_alu(),
            Unit::Valu => self.vector_alu(),
            Unit::Smem | Unit::Vmem | Unit::Lds => self.memory(),
            Unit::Control => {}
        }
        self.control();
        if let Some(interlocks) = &self.figures.interlocks {
            self.interlocks(interlocks, cached_vgprs);
        }
        if self.figures.fetches_blocks {
            self.block_fetch();
        }
        self.cost
    }

    fn size(&self) -> usize {
        self.facts.instruction.size(self.target)
    }

    fn need(&mut self, resource: Resource) {
        self.cost.needs.push(Need::free(resource));
    }

    fn hold(&mut self, resource: Resource, cycles: u32, cause: Cause) {
        if cycles > self.cost.issue {
            self.cost.holds.push(Hold { resource, cause, cycles });
        }
    }

    /// Waits for room in `queue`, and takes a place there.
    fn pass_through(&mut self, resource: Resource, queue: Queue, cause: Cause) {
        self.cost.needs.push(Need { allowed: queue.depth - 1, ..Need::free(resource) });
        self.hold(resource, queue.cycles, cause);
    }

    /// Waits for `unit`, and keeps it for the instruction's interval.
    fn occupy(&mut self, unit: Resource) {
        self.need(unit);
        self.hold(if self.figures.units_overlap { unit } else { Resource::Issue }, self.rate.interval, Cause::UnitBusy);
    }

    fn operands(&mut self) {
        for read in &self.facts.effects.reads {
            let reader = match self.facts.unit {
                Unit::Salu | Unit::Smem => Reader::Scalar,
                Unit::Control => Reader::Branch,
                _ if read.role == Role::Mask || read.register.is_exec() => Reader::Mask,
                Unit::Valu | Unit::Vmem | Unit::Lds => Reader::Vector,
            };
            self.need(Resource::Value(reader, read.register));
        }
    }

    /// A wait's own issue overlaps the end of its stall, so the next instruction issues on the release.
    /// After the vector unit's writes of SGPRs, traces show it a cycle later.
    fn waits(&mut self) {
        for &(counter, allowed) in &self.facts.waits {
            let cause = (!counter.is_memory()).then_some(Cause::AluWait);
            let early = if matches!(counter, Counter::ValuSgpr | Counter::ValuVcc) { 0 } else { self.cost.issue as u8 };
            self.cost.needs.push(Need { resource: Resource::Counter(counter), allowed, early, cause });
        }
    }

    fn scalar_alu(&mut self) {
        let writes = &self.facts.effects.writes;
        let interlocks = self.figures.interlocks;
        let saved = interlocks.filter(|_| self.facts.effects.reads.is_empty()).map_or(0, |it| it.operand_fetch);
        let latency = self.rate.latency.saturating_sub(saved).max(self.cost.issue);
        let committed = self.rate.latency + self.figures.commit - saved;
        self.cost.latency = latency;
        self.occupy(Resource::Salu);
        self.hold(Resource::RecentSalu, 1 + u32::from(SALU_DELAY_LIMIT), Cause::DelayHint);
        if !writes.is_empty() {
            self.hold(Resource::Counter(Counter::SaluSgpr), committed, Cause::Handoff);
        }
        for &Access { register, .. } in writes {
            self.hold(Resource::Value(Reader::Scalar, register), latency, Cause::Dependency);
            self.hold(Resource::Value(Reader::Branch, register), committed, Cause::Branch);
            let (cycles, cause) = match interlocks {
                _ if !register.is_scalar() => continue,
                Some(_) if register.is_exec() => (committed, Cause::ExecWrite),
                Some(interlocks) => (latency + interlocks.scalar_to_vector, Cause::Handoff),
                None => (latency, Cause::Dependency),
            };
            self.hold(Resource::Value(Reader::Vector, register), cycles, cause);
            self.hold(Resource::Value(Reader::Mask, register), cycles, cause);
        }
    }

    fn vector_alu(&mut self) {
        let latency = self.rate.latency;
        if self.facts.is_transcendental() {
            // One on doubles also takes the unit that the rest of their arithmetic runs on.
            match self.facts.class {
                Class::DoubleTrans => self.occupy(Resource::Valu),
                _ => self.need(Resource::Valu),
            }
            self.occupy(Resource::Trans);
            self.hold(Resource::TransResult, latency, Cause::Dependency);
        } else {
            self.occupy(Resource::Valu);
            self.hold(Resource::ValuResult, latency, Cause::Dependency);
        }
        for &Access { register, .. } in &self.facts.effects.writes {
            if register.is_vector() {
                self.hold(Resource::Value(Reader::Vector, register), latency, Cause::Dependency);
            } else if self.figures.interlocks.is_none() {
                // GCN's vector unit is done when the next instruction issues, but a branch looks earlier.
                self.hold(Resource::Value(Reader::Branch, register), latency + self.figures.commit, Cause::Branch);
            }
        }
        if let Some(delay) = self.figures.sgpr_write_to_salu.filter(|_| self.facts.writes_any(Register::is_scalar)) {
            self.hold(Resource::Salu, self.rate.interval + delay, Cause::Handoff);
        }
    }

    fn control(&mut self) {
        let (figures, imm) = (self.figures, self.facts.imm);
        let branch = |cycles| Some(Hold { resource: Resource::Issue, cause: Cause::Branch, cycles });
        self.cost.exits[1] = branch(figures.jump);
        match self.facts.action {
            Action::Branch(_) => {
                let back = -self.branch_distance();
                let refetches = figures.long_loops.iter().filter(|long| back >= long.bytes).map(|long| long.cycles);
                self.cost.exits = [branch(figures.branch_untaken), branch(refetches.fold(figures.jump, u32::max))];
            }
            Action::Barrier(Barrier::Whole) => self.hold(Resource::Issue, figures.barrier, Cause::Barrier),
            Action::Barrier(Barrier::Signal) => self.hold(Resource::Barrier, figures.barrier, Cause::Barrier),
            Action::Barrier(Barrier::Wait) => {
                self.cost.needs.push(Need { early: self.cost.issue as u8, ..Need::free(Resource::Barrier) });
            }
            Action::Nop => {
                let states = self.facts.wait_states(self.target.generation());
                self.hold(Resource::Issue, u32::from(states) * figures.cadence, Cause::Idle);
            }
            Action::Sleep => self.hold(Resource::Issue, u32::from(imm & 127) * SLEEP_CYCLES, Cause::Idle),
            Action::DelayAlu => {
                let [first, skip, second] = effects::delay_fields(imm);
                let hint = |code, skip| Some(Hint { skip, need: delay_need(code)? });
                self.cost.hints = Some([hint(first, 0), hint(second, skip)]);
                (self.cost.issue, self.cost.latency) = (0, 0);
            }
            _ => {}
        }
    }

    /// Bytes from the end of a branch to its target.
    fn branch_distance(&self) -> i32 {
        i32::from(self.facts.imm as i16) * 4
    }

    /// GFX6 and GFX7 lose whole turns to what lies late in a block of eight dwords.
    fn block_fetch(&mut self) {
        let turn = self.figures.cadence;
        let dword = |address: u32| address / 4 % 8;
        let here = dword(self.address);
        // A slow instruction hides the fetch of as many of the block's last dwords as it has turns.
        let hidden = self.rate.interval > turn && here + self.rate.interval / turn >= 8;
        if self.size() == 8 && here >= 3 && !hidden {
            self.hold(Resource::Issue, self.rate.interval + turn, Cause::Fetch);
        }
        let distance = self.branch_distance();
        if let (Action::Branch(_), [Some(untaken), Some(taken)]) = (self.facts.action, &mut self.cost.exits) {
            untaken.cycles += here.saturating_sub(3) * turn;
            if distance >= 0 {
                taken.cycles += dword(self.address.wrapping_add_signed(4 + distance)).saturating_sub(4) * turn;
            }
        }
    }
}

/// What a dependency code of `s_delay_alu` waits for.
fn delay_need(code: u8) -> Option<Need> {
    let (resource, allowed, early) = match code {
        // VALU_DEP_1 to 4, TRANS32_DEP_1 to 3, and SALU_CYCLE_1 to 3.
        1..=4 => (Resource::ValuResult, code - 1, 0),
        5..=7 => (Resource::TransResult, code - 5, 0),
        9..=11 => (Resource::RecentSalu, 0, SALU_DELAY_LIMIT - (code - 8)),
        _ => return None,
    };
    Some(Need { resource, allowed, early, cause: Some(Cause::DelayHint) })
}
