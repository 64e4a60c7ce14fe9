//! Finding the data races of the IR.
//!
//! Each byte remembers who has used it since the workgroup's last barrier, and how. Two workitems race if
//! either writes plainly, or if only one of them is atomic. To write what is there already is let pass.
//!
//! Most accesses have their dwords to themselves, or share them only with other reads. Such a one cannot race yet,
//! so it is *deferred*: its bytes are only marked if another access comes near them, or a barrier.

use std::ops::Range;

use super::cases::{CaseMemory, SCALAR_WORK};
use super::dword::{Trouble, WIDTH};
use super::runs::{Run, are_in_order, span};

/// The most accesses that are deferred at once.
const MAX_DEFERRED: usize = 16;

/// How the reference uses a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Read = 1,
    Write = 2,
    Atomic = 3,
}

const KIND: u32 = 3;
const OWNER_SHIFT: u32 = 2;
const SEVERAL: u32 = 0x7ff;
const EPOCH_SHIFT: u32 = 13;

/// A word for each dword of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Words([u32; WIDTH]);

/// The uses of a batch's dwords, by block.
#[derive(Default)]
struct Uses {
    /// For each byte of a dword, its epoch, owner and [`Use`]. While only whole dwords are used, there is one for all.
    bytes: [Vec<Words>; 4],
    is_split: bool,
    /// The number of the last atomic operation.
    operations: Vec<Words>,
}

struct Deferred {
    kind: Use,
    bytes: u32,
    span: Range<u32>,
    /// Where its locations, and then its flags, are in [`Races::copies`].
    copy: Range<usize>,
}

#[derive(Default)]
pub(super) struct Races {
    uses: Uses,
    /// All the dwords that have been marked lie in this.
    marked: Option<Range<u32>>,
    deferred: Vec<Deferred>,
    copies: Vec<u32>,
    /// How many barriers each workgroup has passed.
    epochs: Vec<u32>,
}

impl Races {
    pub fn clear(&mut self) {
        self.uses.bytes.iter_mut().chain([&mut self.uses.operations]).for_each(Vec::clear);
        self.uses.is_split = false;
        self.epochs.clear();
        self.marked = None;
        self.deferred.clear();
        self.copies.clear();
    }

    fn widen_marked(&mut self, span: Range<u32>) {
        let old = self.marked.take().unwrap_or(span.clone());
        self.marked = Some(old.start.min(span.start)..old.end.max(span.end));
    }
}

/// One use, by one workitem.
#[derive(Clone, Copy)]
struct Usage {
    kind: Use,
    /// What it makes of a byte that nobody else has used.
    state: u32,
    operation: u32,
    /// The bits used, and those of them that a write changes.
    bits: u32,
    changed: u32,
}

#[inline(always)]
fn state_of(epoch: u32, workitem: u32, kind: Use) -> u32 {
    epoch << EPOCH_SHIFT | workitem << OWNER_SHIFT | kind as u32
}

/// What a use makes of a byte, and whether another workitem has used that since the last barrier.
#[inline(always)]
fn after(old: u32, new: u32) -> (u32, bool) {
    let is_first = (old & KIND == 0) | ((old ^ new) >> EPOCH_SHIFT != 0);
    let is_shared = !is_first & ((old ^ new) >> OWNER_SHIFT != 0);
    // A mix of kinds conflicts with every other workitem, as a write does.
    let own = if is_first | (old == new) { new } else { new & !KIND | Use::Write as u32 };
    (if is_shared { new | SEVERAL << OWNER_SHIFT } else { own }, is_shared)
}

impl Uses {
    /// Makes ready for uses of `bytes` bytes, in `blocks` blocks.
    fn prepare(&mut self, blocks: usize, kind: Use, bytes: u32) {
        if bytes < 4 && !std::mem::replace(&mut self.is_split, true) {
            let [whole, rest @ ..] = &mut self.bytes;
            rest.iter_mut().for_each(|states| states.clone_from(whole));
        }
        let kept = self.bytes.iter_mut().take(if self.is_split { 4 } else { 1 });
        let operations = (kind == Use::Atomic).then_some(&mut self.operations);
        kept.chain(operations).for_each(|words| words.resize(blocks, Words::default()));
    }

    /// The bytes whose states a use of `bits` changes.
    #[inline(always)]
    fn bytes_of(&self, bits: u32) -> Range<usize> {
        if self.is_split { bits.trailing_zeros() as usize / 8..4 - bits.leading_zeros() as usize / 8 } else { 0..1 }
    }

    /// Notes that consecutive workitems use a dword of a block each, unless one meets another. `first` is the first's use.
    #[inline(always)]
    fn note_block(&mut self, block: usize, on: [u32; WIDTH], first: Usage) -> bool {
        let (state, mut meets) = (|at: usize| first.state + ((at as u32) << OWNER_SHIFT), 0);
        for byte in self.bytes_of(first.bits) {
            let Words(old) = self.bytes[byte][block];
            for at in 0..WIDTH {
                meets |= on[at] & u32::from(after(old[at], state(at)).1).wrapping_neg();
            }
        }
        if meets != 0 {
            return false;
        }
        for byte in self.bytes_of(first.bits) {
            for (at, old) in self.bytes[byte][block].0.iter_mut().enumerate() {
                *old ^= (*old ^ after(*old, state(at)).0) & on[at].min(1).wrapping_neg();
            }
        }
        if first.kind == Use::Atomic {
            for (last, on) in self.operations[block].0.iter_mut().zip(&on) {
                *last = if *on != 0 { first.operation } else { *last };
            }
        }
        true
    }

    /// Whether another workitem has used those bytes of dword `number` since the last barrier.
    #[inline(always)]
    fn is_shared(&self, number: usize, usage: Usage) -> bool {
        self.bytes_of(usage.bits).any(|byte| after(self.bytes[byte][number / WIDTH].0[number % WIDTH], usage.state).1)
    }

    /// Notes a use of dword `number`, and says what is amiss with it.
    #[inline(always)]
    fn note(&mut self, number: usize, usage: Usage) -> Trouble {
        let (block, at, mut trouble) = (number / WIDTH, number % WIDTH, Trouble::empty());
        for byte in self.bytes_of(usage.bits) {
            let old = &mut self.bytes[byte][block].0[at];
            let (is_same_kind, (state, is_shared)) = (*old & KIND == usage.kind as u32, after(*old, usage.state));
            let changed = if self.is_split { usage.changed >> (8 * byte) & 0xff } else { usage.changed };
            *old = state;
            trouble |= match usage.kind {
                _ if !is_shared => Trouble::empty(),
                _ if !is_same_kind => Trouble::RACE,
                Use::Read => Trouble::empty(),
                Use::Write if changed == 0 => Trouble::empty(),
                Use::Write => Trouble::RACE,
                Use::Atomic if usage.operation == self.operations[block].0[at] => Trouble::CONTENDED,
                Use::Atomic => Trouble::INTERLEAVED,
            };
        }
        if usage.kind == Use::Atomic {
            self.operations[block].0[at] = usage.operation;
        }
        trouble
    }
}

impl CaseMemory {
    /// Notes how the workitems of each workgroup are about to use `bytes` bytes, to find races.
    /// A write comes with its values. The workitems of atomic `operation` may come in several calls.
    pub fn note_uses(&mut self, kind: Use, locations: &[u32], on: &[u32], bytes: u32, values: &[u32], operation: u32) {
        let (span, is_harmless) = self.simd.vectorize(
            #[inline(always)]
            || (span(locations, on), kind == Use::Read || kind == Use::Write && are_in_order(locations, on)),
        );
        self.work += locations.len() as u64 / 4;
        if span.is_empty() {
            return;
        }
        let (races, is_near) = (&mut self.races, |other: &Range<u32>| other.start < span.end && span.start < other.end);
        let mut near = races.deferred.iter().filter(|other| is_near(&other.span));
        if is_harmless
            && races.deferred.len() < MAX_DEFERRED
            && !races.marked.as_ref().is_some_and(is_near)
            && near.clone().all(|other| [other.kind, kind] == [Use::Read; 2])
        {
            let start = races.copies.len();
            races.copies.extend_from_slice(locations);
            races.copies.extend_from_slice(on);
            return races.deferred.push(Deferred { kind, bytes, span, copy: start..races.copies.len() });
        }
        if near.next().is_some() {
            self.mark_deferred();
        }
        self.races.widen_marked(span);
        self.mark_uses(kind, locations, on, bytes, values, operation);
    }

    fn mark_deferred(&mut self) {
        let mut copies = std::mem::take(&mut self.races.copies);
        for Deferred { kind, bytes, span, copy } in std::mem::take(&mut self.races.deferred) {
            let (locations, on) = copies[copy.clone()].split_at(copy.len() / 2);
            self.races.widen_marked(span);
            self.mark_uses(kind, locations, on, bytes, &[], 0);
        }
        copies.clear();
        self.races.copies = copies;
    }

    fn mark_uses(&mut self, kind: Use, locations: &[u32], on: &[u32], bytes: u32, values: &[u32], operation: u32) {
        let (shift, groups) = ((locations.len() / self.groups()).ilog2(), self.groups());
        let (Races { uses, epochs, .. }, blocks, troubles) = (&mut self.races, &self.blocks, &mut self.troubles);
        uses.prepare(self.shapes.len(), kind, bytes);
        epochs.resize(groups, 0);
        let (ones, mut distance, mut is_troubled) = (u32::MAX >> (32 - 8 * bytes), 1, false);
        let state = |element: usize| state_of(epochs[element >> shift], element as u32 & ((1 << shift) - 1), kind);
        let mut note_each = |uses: &mut Uses, elements: Range<usize>| {
            for element in elements.filter(|&element| on[element] != 0) {
                let (location, group) = (locations[element], element >> shift);
                // One cause is enough to skip a case.
                if troubles[group].intersects(Trouble::SKIPS) {
                    continue;
                }
                let (number, at) = (location as usize / 4, 8 * (location % 4));
                let mut usage = Usage { kind, state: state(element), operation, bits: ones << at, changed: 0 };
                if let Some(&value) = values.get(element).filter(|_| uses.is_shared(number, usage)) {
                    // The writes themselves come after this, so an earlier workitem's is not in memory yet. In a
                    // workgroup of several rows, that workitem is mostly as far back as the last one was.
                    let has_written = |&back: &usize| on[element - back] != 0 && locations[element - back] == location;
                    let most = element - (group << shift);
                    let found = [distance].into_iter().filter(|&back| back <= most).chain(1..=most).find(has_written);
                    distance = found.unwrap_or(distance);
                    usage.changed = match found {
                        Some(back) => (values[element - back] ^ value) << at,
                        None => blocks[number / WIDTH].get(number % WIDTH).expected ^ value << at,
                    };
                }
                let trouble = uses.note(number, usage);
                troubles[group] |= trouble;
                is_troubled |= !trouble.is_empty();
            }
        };
        self.work += self.simd.vectorize(
            #[inline(always)]
            || {
                let mut work = locations.len() as u64 / 4;
                for start in (0..locations.len()).step_by(WIDTH) {
                    let own = on[start..].first_chunk().filter(|_| 1 << shift >= WIDTH);
                    let is_done = match (own, Run::at(start, locations, on)) {
                        (_, Run::Idle) => true,
                        (Some(&on), Run::From(first)) => {
                            let usage = Usage {
                                kind,
                                state: state(start),
                                operation,
                                bits: ones << (8 * (first % 4)),
                                changed: 0,
                            };
                            uses.note_block(first as usize / 4 / WIDTH, on, usage)
                        }
                        (None, _) | (_, Run::Scattered) => false,
                    };
                    if !is_done {
                        note_each(uses, start..locations.len().min(start + WIDTH));
                        work += 2 * SCALAR_WORK * WIDTH as u64;
                    }
                }
                work
            },
        );
        self.is_troubled |= is_troubled;
    }

    /// Orders all that a workgroup has done before all that it will do.
    pub fn pass_barrier(&mut self, group: usize) {
        self.mark_deferred();
        self.races.epochs.resize(self.groups(), 0);
        self.races.epochs[group] += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::{Fills, Junk, Regions};
    use crate::simd::SimdLevel;

    /// The trouble of each workgroup after some random accesses and barriers.
    fn troubles(seed: u64, defers: bool) -> Vec<Trouble> {
        let (mut memory, mut dice) = (CaseMemory::new(SimdLevel::default()), fastrand::Rng::with_seed(seed));
        memory.start(2, 32, Fills::One(Junk::ZEROS), &Regions::default(), true);
        for operation in 0..dice.u32(2..7) {
            let (base, step) = (0x1000 * dice.u64(1..4) + 4 * dice.u64(..2), [0, 1, 4, 4, 4, 8][dice.usize(..6)]);
            let addresses: Vec<u64> = (0..32).map(|lane| base + step * lane).collect();
            let mask = [u64::MAX, dice.u64(..), 1 << dice.u32(..64)][dice.usize(..3)];
            let (on, mut locations): (Vec<u32>, _) = ((0..64).map(|at| (mask >> at) as u32 & 1).collect(), [0; 64]);
            memory.locate(&addresses, 0, &on, 5, &mut locations);
            let kind = [Use::Read, Use::Read, Use::Write, Use::Atomic][dice.usize(..4)];
            let values: Vec<u32> = (1..=64).filter(|_| kind == Use::Write).collect();
            let note = if defers { CaseMemory::note_uses } else { CaseMemory::mark_uses };
            note(&mut memory, kind, &locations, &on, if step == 1 { 1 } else { 4 }, &values, operation);
            if dice.u32(..4) == 0 {
                memory.pass_barrier(dice.usize(..2));
            }
        }
        memory.troubles
    }

    #[test]
    fn rows_that_store_the_same_values_do_not_race() {
        let trouble = |value: fn(u32) -> u32| {
            let mut memory = CaseMemory::new(SimdLevel::default());
            memory.start(1, 32, Fills::One(Junk::ZEROS), &Regions::default(), true);
            let addresses: Vec<u64> = (0..32).map(|lane| 0x1000 + lane % 8 * 4).collect();
            let (on, mut locations) = ([1; 32], [0; 32]);
            memory.locate(&addresses, 0, &on, 5, &mut locations);
            memory.note_uses(Use::Write, &locations, &on, 4, &Vec::from_iter((0..32).map(value)), 0);
            memory.troubles[0]
        };
        assert_eq!(trouble(|lane| lane % 8 + 1), Trouble::empty());
        // The last row stores what was there before, which is not what the others store.
        assert_eq!(trouble(|lane| u32::from(lane < 24)), Trouble::RACE);
    }

    #[test]
    fn deferring_changes_no_trouble() {
        let mut races = 0;
        for seed in 0..2000 {
            let found = troubles(seed, true);
            assert_eq!(found, troubles(seed, false), "seed {seed}");
            races += u32::from(found[0].contains(Trouble::RACE));
        }
        assert!((200..1800).contains(&races), "{races} raced");
    }
}
