//! Registers that memory has yet to fill or to read.
//!
//! Latency plays no part: a register is at risk until a wait proves the access complete. A wait
//! for a count of `n` proves that of an in-order access with `n` in-order ones after it. Only a
//! wait for zero proves it of any other.

use super::checker::{Finding, Fix};
use super::counters::Counter;
use super::facts::{Facts, Unit};
use crate::isa::effects::{Access, Register, Role};
use crate::isa::{Part, Segment};
use crate::target::Generation;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Pending {
    register: Register,
    /// A bit for each half of the register.
    halves: u8,
    counter: Counter,
    /// How many in-order accesses have raised the counter since; `None` if this one is not in order.
    newer: Option<u8>,
    instruction: u32,
}

impl Pending {
    /// Whether this is a GFX6 store's data, which is only at risk of being overwritten.
    fn is_store_data(&self) -> bool {
        self.counter == Counter::Export
    }
}

fn halves(part: Part) -> u8 {
    match part {
        Part::Low => 1,
        Part::High => 2,
        Part::Whole => 3,
    }
}

/// Scalar loads return in any order, and so do GFX9's flat accesses.
fn counts_in_order(facts: &Facts, generation: Generation) -> bool {
    facts.unit == Unit::Vmem && !(generation == Generation::Gfx9 && facts.is_in(Segment::Flat))
}

/// Whether a load fills its registers after every earlier one has. GFX12 only counts in order.
fn lands_in_order(facts: &Facts, generation: Generation) -> bool {
    facts.raises == [Counter::Load] && generation < Generation::Gfx12
}

/// Sorted, and at most one for each part of a register and counter.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Loads(Vec<Pending>);

impl Loads {
    pub(super) fn any_in(&self, counter: Counter) -> bool {
        self.0.iter().any(|pending| pending.counter == counter)
    }

    pub(super) fn step(&mut self, index: u32, facts: &Facts, generation: Generation, found: &mut Vec<Finding>) {
        if !self.0.is_empty() {
            self.check(index, facts, generation, found);
            for &(counter, count) in &facts.waits {
                self.retire(counter, count);
            }
        }
        for &counter in facts.raises {
            self.raise(index, facts, counter, generation);
        }
    }

    /// Reports the loads into registers that are read once the run is over.
    pub(super) fn finish(&mut self, is_read: impl Fn(Register) -> bool, found: &mut Vec<Finding>) {
        let at_risk = |pending: &Pending| !pending.is_store_data() && is_read(pending.register);
        self.report(at_risk, None, "still being loaded when the code returns", found);
    }

    fn check(&mut self, index: u32, facts: &Facts, generation: Generation, found: &mut Vec<Finding>) {
        // On GFX11 a load into one half can undo the vector unit's work on the other.
        let whole = generation == Generation::Gfx11 && facts.unit == Unit::Valu;
        let touches = |accesses: &[Access], pending: &Pending| {
            let overlaps = |access: &Access| whole || halves(access.part) & pending.halves != 0;
            accesses.iter().any(|access| access.register == pending.register && overlaps(access))
        };
        let (reads, writes) = (&facts.effects.reads, &facts.effects.writes);
        let queued = |pending: &Pending| {
            pending.counter == Counter::Load && pending.newer.is_some() && lands_in_order(facts, generation)
        };
        let second = Some(index);
        self.report(|p| !p.is_store_data() && touches(reads, p), second, "read before its load is waited for", found);
        self.report(|p| p.is_store_data() && touches(writes, p), second, "overwritten before a store reads it", found);
        self.report(|p| !queued(p) && touches(writes, p), second, "written while a load may still land on it", found);
    }

    /// Reports each access that has a register at risk, and forgets it, so that one missing wait is one finding.
    fn report(
        &mut self,
        at_risk: impl Fn(&Pending) -> bool,
        second: Option<u32>,
        rule: &'static str,
        found: &mut Vec<Finding>,
    ) {
        while let Some(&Pending { register, instruction: first, .. }) = self.0.iter().find(|pending| at_risk(pending)) {
            let same = self.0.iter().filter(|pending| pending.instruction == first && pending.register == register);
            let waits = same.map(|pending| (pending.counter, pending.newer.unwrap_or(0))).collect();
            found.push(Finding { first, second, register, rule, fix: Fix::Waits(waits) });
            self.0.retain(|pending| pending.instruction != first);
        }
    }

    fn retire(&mut self, counter: Counter, count: u8) {
        self.0.retain(|pending| {
            // A store that is complete has read its data.
            let counted = pending.counter == counter || (pending.is_store_data() && counter == Counter::Load);
            !counted || pending.newer.unwrap_or(0) < count
        });
    }

    fn raise(&mut self, instruction: u32, facts: &Facts, counter: Counter, generation: Generation) {
        let in_order = counts_in_order(facts, generation);
        if in_order {
            let same = self.0.iter_mut().filter(|pending| pending.counter == counter);
            same.filter_map(|pending| pending.newer.as_mut()).for_each(|newer| *newer += 1);
            self.retire(counter, counter.limit(generation));
        }
        let store_data =
            facts.effects.reads.iter().filter(|read| read.role == Role::Data && counter == Counter::Export);
        for &Access { register, part, .. } in facts.effects.writes.iter().chain(store_data) {
            let new = Pending { register, halves: halves(part), counter, newer: in_order.then_some(0), instruction };
            let place = |pending: &Pending| (pending.register, pending.halves, pending.counter);
            match self.0.binary_search_by_key(&place(&new), place) {
                Ok(at) => self.0[at] = new,
                Err(at) => self.0.insert(at, new),
            }
        }
    }
}
