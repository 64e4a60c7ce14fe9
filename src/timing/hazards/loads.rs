//! Registers that memory has yet to fill or to read.

use super::in_flight::{InFlight, Pending, Step};
use super::{Finding, Subject};
use crate::isa::Part;
use crate::isa::effects::{Access, Register, Role};
use crate::target::Generation;
use crate::timing::counters::Counter;
use crate::timing::facts::Unit;

/// A register, and a bit for each half of it.
type Halves = (Register, u8);

fn halves(access: &Access) -> Halves {
    let bits = match access.part {
        Part::Low => 1,
        Part::High => 2,
        Part::Whole => 3,
    };
    (access.register, bits)
}

/// Whether this is a GFX6 store's data, which is only at risk of being overwritten.
fn is_store_data(pending: &Pending<Halves>) -> bool {
    pending.counter == Counter::Export
}

/// Whether an access fills its registers after an earlier one has. GFX12's vector memory only counts in order.
fn lands_after(step: Step, earlier: &Pending<Halves>) -> bool {
    let in_order = match step.facts.unit {
        Unit::Vmem => step.generation < Generation::Gfx12,
        unit => unit == Unit::Lds,
    };
    let mut counters = step.raises.iter().filter(|&&counter| counter != Counter::Export);
    // Of a flat load, only the part that goes to LDS can be overtaken, and that has a counter of its own.
    let is_in_line = earlier.newer.is_some() || earlier.counter == Counter::Load;
    in_order && is_in_line && counters.next() == Some(&earlier.counter) && counters.next().is_none()
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Loads(InFlight<Halves>);

impl Loads {
    /// The instructions whose results `counter` has yet to cover, once for each register.
    pub(super) fn pending_in(&self, counter: Counter) -> impl Iterator<Item = u32> {
        self.0.iter().filter(move |pending| pending.counter == counter).map(|pending| pending.instruction)
    }

    pub(super) fn step(&mut self, step: Step, found: &mut Vec<Finding>) {
        if self.0.iter().next().is_some() {
            self.check(step, found);
        }
        self.0.pass(step);
        let effects = &step.facts.effects;
        for &counter in step.raises {
            let data = effects.reads.iter().filter(|read| read.role == Role::Data && counter == Counter::Export);
            let results = effects.writes.iter().filter(|_| counter != Counter::Export);
            results.chain(data).for_each(|access| self.0.insert(halves(access), counter, step));
        }
    }

    /// Reports the loads into `inputs`, which inline assembly reads next to the instruction `index`.
    pub(super) fn read_by_asm(&mut self, inputs: impl Iterator<Item = Register>, index: u32, found: &mut Vec<Finding>) {
        for input in inputs {
            let at_risk = |pending: &Pending<Halves>| !is_store_data(pending) && pending.key.0 == input;
            self.report(at_risk, Some(index), "read by inline assembly before its load is waited for", found);
        }
    }

    /// Reports the loads into registers that are read once the run is over.
    pub(super) fn finish(&mut self, is_read: impl Fn(Register) -> bool, found: &mut Vec<Finding>) {
        let at_risk = |pending: &Pending<Halves>| !is_store_data(pending) && is_read(pending.key.0);
        self.report(at_risk, None, "still being loaded when the code returns", found);
    }

    fn check(&mut self, step: Step, found: &mut Vec<Finding>) {
        // On GFX11 a load into one half can undo the vector unit's work on the other.
        let whole = step.generation == Generation::Gfx11 && step.facts.unit == Unit::Valu;
        let touches = |accesses: &[Access], pending: &Pending<Halves>| {
            let overlaps = |(register, bits)| register == pending.key.0 && (whole || bits & pending.key.1 != 0);
            accesses.iter().map(halves).any(overlaps)
        };
        let (reads, writes) = (&step.facts.effects.reads, &step.facts.effects.writes);
        let second = Some(step.index);
        self.report(|p| !is_store_data(p) && touches(reads, p), second, "read before its load is waited for", found);
        self.report(|p| is_store_data(p) && touches(writes, p), second, "overwritten before a store reads it", found);
        let overtakes = |pending: &Pending<Halves>| touches(writes, pending) && !lands_after(step, pending);
        self.report(overtakes, second, "written while a load may still land on it", found);
    }

    fn report(
        &mut self,
        at_risk: impl Fn(&Pending<Halves>) -> bool,
        second: Option<u32>,
        rule: &'static str,
        found: &mut Vec<Finding>,
    ) {
        while let Some((access, fix)) = self.0.take(&at_risk) {
            found.push(Finding {
                first: access.instruction,
                second,
                subject: Subject::Register(access.key.0),
                rule,
                fix,
            });
        }
    }
}
