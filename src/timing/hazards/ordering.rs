//! The waits that order memory between waves: at a barrier, a release and an acquire.
//!
//! Code does not say which of its accesses another wave depends on. These rules hold only where
//! the processor, cache control or the IR shows that a fence is meant.

use super::in_flight::{InFlight, Pending, Step};
use super::{Finding, Fix, Subject};
use crate::isa::{Action, Barrier, Instruction, Quirks, Segment};
use crate::target::{Features, Generation, Target};
use crate::timing::counters::Counter;
use crate::timing::facts::{Facts, Unit};
use crate::timing::{Claims, IF_ACQUIRE, IF_RELEASE};

/// Why an unfinished access matters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Lds,
    /// A store or atomic that other waves can see.
    Store,
    /// The same, if it is sure to be no spill: it goes through no buffer descriptor.
    Shared,
    /// Any other access by vector memory.
    Other,
    /// A write-back, or a store that was in flight at one.
    Released,
    /// The last access, if it may be the one that acquires.
    Acquiring,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Ordering {
    in_flight: InFlight<Kind>,
    /// Whether the IR releases all memory before each barrier.
    fenced_barriers: bool,
    has_atomics: bool,
    /// A store that was in flight at a barrier, its counter and the barrier, until memory is next accessed.
    crossed: Option<(u32, Counter, u32)>,
    /// Whether the wave has signalled a barrier that it has not yet waited for.
    has_signalled: bool,
    /// A scalar store that is only in the scalar cache.
    unflushed: Option<u32>,
}

/// Whether an access asks for more than the nearest cache.
fn has_policy(facts: &Facts) -> bool {
    match facts.instruction {
        Instruction::VectorMemory(memory) => memory.policy != 0,
        Instruction::ScalarMemory(memory) => memory.policy != 0,
        _ => false,
    }
}

fn finding(first: u32, second: u32, rule: &'static str, fix: Fix) -> Finding {
    Finding { first, second: Some(second), subject: Subject::Memory, rule, fix }
}

impl Ordering {
    pub(super) fn new(Claims { fenced_barriers, has_atomics, .. }: Claims) -> Self {
        Self { fenced_barriers, has_atomics, ..Self::default() }
    }

    pub(super) fn step(&mut self, step: Step, target: Target, found: &mut Vec<Finding>) {
        let facts = step.facts;
        match facts.unit {
            Unit::Vmem => self.check_vector_memory(step, found),
            Unit::Smem if facts.has(Quirks::WRITES_BACK) => self.unflushed = None,
            Unit::Smem if matches!(facts.action, Action::Store(_)) && !has_policy(facts) => {
                self.unflushed = Some(step.index);
            }
            _ if matches!(facts.action, Action::Barrier(Barrier::Whole | Barrier::Signal)) => {
                self.has_signalled = true;
                self.check_barrier(step, target, found);
            }
            // Without IR, the signal may be a caller's.
            _ if facts.action == Action::Barrier(Barrier::Wait) => {
                let (rule, fix) =
                    ("the wave waits at a barrier that it has not signalled", Fix::Insert("s_barrier_signal -1"));
                let hangs = !std::mem::take(&mut self.has_signalled) && self.fenced_barriers;
                found.extend(hangs.then(|| finding(step.index, step.index, rule, fix)));
            }
            _ if facts.action == Action::End => {
                let (rule, fix) = ("a scalar store is never written back", Fix::Insert("s_dcache_wb"));
                found.extend(self.unflushed.take().map(|store| finding(store, step.index, rule, fix)));
            }
            _ => {}
        }
        self.in_flight.pass(step);
        if facts.is_vector_access() {
            self.note(step, target);
        }
    }

    fn report(&mut self, kinds: &[Kind], step: Step, rule: &'static str, found: &mut Vec<Finding>) {
        while let Some((access, fix)) = self.in_flight.take(|pending| kinds.contains(&pending.key)) {
            found.push(finding(access.instruction, step.index, rule, fix));
        }
    }

    fn check_barrier(&mut self, step: Step, target: Target, found: &mut Vec<Finding>) {
        if self.fenced_barriers || !backs_off(target) {
            self.report(&[Kind::Lds], step, "an access to LDS may not be done at the barrier", found);
        }
        if !backs_off(target) && target.has(Features::XNACK_ON) {
            let rule = "an access that XNACK may replay is in flight at a barrier";
            self.report(&[Kind::Store, Kind::Other], step, rule, found);
        }
        if self.fenced_barriers && target.generation() >= Generation::Gfx10 && !target.has(Features::CU_MODE) {
            // The waves may be on both units of a workgroup processor, each with a cache of its own.
            self.report(&[Kind::Shared], step, "a store may not be done at the barrier", found);
        }
        let store = self.in_flight.iter().find(|pending| pending.key == Kind::Store);
        self.crossed = store.map(|store| (store.instruction, store.counter, step.index));
    }

    fn check_vector_memory(&mut self, step: Step, found: &mut Vec<Finding>) {
        if step.facts.has(Quirks::INVALIDATES) {
            // Waves that share a cache see its stores in order, and have no need to invalidate it.
            if let Some((store, counter, barrier)) = self.crossed.take() {
                let rule = "a store may not be done at a barrier that an acquire follows";
                found.push(finding(store, barrier, rule, Fix::Waits(vec![(counter, 0)])));
            }
            self.report(&[Kind::Acquiring], step, "the cache is invalidated before the acquire is done", found);
        } else if step.facts.writes_memory() && !step.facts.is_in(Segment::Scratch) {
            self.report(&[Kind::Released], step, "a store may be seen before what it releases", found);
        }
        if self.has_atomics && step.facts.transfer().is_some() {
            for pending in self.in_flight.iter() {
                let rule = match pending.key {
                    Kind::Acquiring => IF_ACQUIRE,
                    Kind::Store if step.facts.writes_memory() => IF_RELEASE,
                    Kind::Store | Kind::Shared | Kind::Lds | Kind::Other | Kind::Released => continue,
                };
                found.push(finding(pending.instruction, step.index, rule, self.in_flight.fix(pending)));
            }
        }
    }

    fn note(&mut self, step: Step, target: Target) {
        let facts = step.facts;
        if facts.has(Quirks::WRITES_BACK) {
            // LLVM 22 does not wait for CDNA's write-back itself, only for the stores before it.
            let store = self.in_flight.iter().find(|pending| pending.key == Kind::Store).map(|store| store.counter);
            if let Some(counter) = step.raises.first().copied().or(store) {
                self.in_flight.insert(Kind::Released, counter, step);
            }
        }
        let (Some(&counter), Some(transfer)) = (step.raises.first(), facts.transfer()) else { return };
        self.crossed = None;
        self.in_flight.forget(|pending: &Pending<Kind>| pending.key == Kind::Acquiring);
        match transfer.segment {
            Segment::Flat if step.flat_in_lds => {
                self.in_flight.insert(Kind::Lds, step.raises[step.raises.len() - 1], step)
            }
            Segment::Local => self.in_flight.insert(Kind::Lds, counter, step),
            Segment::Flat | Segment::Global | Segment::Buffer if facts.writes_memory() => {
                self.in_flight.insert(Kind::Store, counter, step);
                if self.fenced_barriers && transfer.segment != Segment::Buffer {
                    self.in_flight.insert(Kind::Shared, counter, step);
                }
            }
            _ if !backs_off(target) => self.in_flight.insert(Kind::Other, counter, step),
            _ => {}
        }
        let may_acquire = matches!(facts.action, Action::Atomic(..)) || (facts.is_load() && has_policy(facts));
        if facts.unit == Unit::Vmem && may_acquire {
            self.in_flight.insert(Kind::Acquiring, counter, step);
        }
    }
}

/// Whether a wave can wait at a barrier with accesses in flight (LLVM's `back-off-barrier`).
fn backs_off(target: Target) -> bool {
    target.generation() >= Generation::Gfx10 || target.has(Features::GFX90A)
}
