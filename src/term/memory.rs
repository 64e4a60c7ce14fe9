//! The steps that reach the memory which workitems share, and those that order them.

use rustc_hash::FxHashMap;

use super::batch::{Batch, Prediction};
use super::graph::{MemoryOp, Plane};
use super::kernels::vectorized;
use super::number::Number;
use super::schedule::Step;
use super::storage::Storage;
use crate::memory::{CaseMemory, Event, Junk, Mark, Transfer, Trouble, Use};
use crate::simd::SimdLevel;

/// Past this many, a workitem's volatile accesses are not listed.
const MAX_VOLATILE: usize = 1 << 12;

const NO_TURN: u64 = u64::MAX;

/// What the memory steps of one run remember.
#[derive(Default)]
pub(super) struct Accessor {
    /// How often each load has run, by its output's step.
    visits: FxHashMap<usize, usize>,
    rotated: Vec<u32>,
    /// The bits that `Loosen` has noted, by dword.
    loose: Vec<u32>,
    /// The number of the atomic operation under way.
    operation: u32,
    /// Whether that is an update.
    is_update: bool,
    /// For each dword, the rank and then the element whose turn is next. Between steps, all are [`NO_TURN`].
    turns: Vec<u64>,
}

/// A step, and all that it may use.
pub(super) struct Context<'a, 'b> {
    pub number: usize,
    pub step: &'a Step,
    pub batch: &'a Batch<'a>,
    pub storage: &'a mut Storage<'b>,
    pub memory: &'a mut CaseMemory,
    pub prediction: &'a mut Prediction,
    pub active: &'a [u32],
    pub simd: SimdLevel,
}

#[inline(always)]
fn ones(bytes: u32) -> u32 {
    u32::MAX >> (32 - 8 * bytes)
}

/// Whose value element 0 loads on its `visit`th time round a loop: that of another lane of another wave.
fn rotation(visit: usize, elements: usize) -> usize {
    // Over a whole lap every element would see the same values, and over two their `xor` would cancel.
    (if visit < elements.div_ceil(2) { visit * 65 } else { Junk::mix(visit as u32) as usize }) % elements
}

/// The elements whose flag is set. After an atomic's first turn few are.
fn elements_on(flags: &[u32]) -> Vec<usize> {
    const STRIDE: usize = 16;
    let mut elements = Vec::with_capacity(flags.len());
    for (first, flags) in (0..).step_by(STRIDE).zip(flags.chunks(STRIDE)) {
        if flags != &[0; STRIDE][..flags.len()] {
            elements.extend((first..).zip(flags).filter(|(_, on)| **on != 0).map(|(element, _)| element));
        }
    }
    elements
}

impl Accessor {
    pub fn reset(&mut self) {
        self.visits.clear();
        self.loose.clear();
        self.operation = 0;
    }

    pub fn run(&mut self, op: MemoryOp, context: Context) {
        let Context { number, step, batch, storage, memory, prediction, active, simd } = context;
        let ([a, b, c, d, ..], shift) = (step.inputs, batch.element_shift());
        let taking_part = |storage: &Storage| elements_on(storage.get(a));
        match op {
            MemoryOp::Locate { offset } => {
                prediction.accesses += 1;
                storage.write(step.output, |out, storage| memory.locate(storage.shortest(b), offset, storage.get(a), shift, out));
            }
            MemoryOp::Load { bytes, align, kind, skew } => storage.write(step.output, |out: &mut [u32], storage| {
                let (on, locations, mut fresh) = (storage.get(a), storage.get(b), storage.get::<u32>(c));
                let visit = self.visits.entry(number).or_insert(skew);
                if let first @ 1.. = rotation(std::mem::replace(visit, *visit + 1), fresh.len()) {
                    self.rotated.clear();
                    self.rotated.extend_from_slice(&fresh[first..]);
                    self.rotated.extend_from_slice(&fresh[..first]);
                    fresh = &self.rotated;
                }
                let (ones, decides) = (ones(bytes), u32::from(batch.decides_loads).wrapping_neg());
                memory.update(
                    locations,
                    [on, fresh],
                    out,
                    #[inline(always)]
                    move |dword, shift, [on, fresh]| {
                        let bits = ones << shift & on.wrapping_neg();
                        dword.fix(fresh << shift, bits & decides & !dword.marked(Mark::Fixed));
                        dword.touch(Mark::Read, bits, align);
                        (dword.expected & bits) >> shift
                    },
                );
                let rows = out.iter().zip(storage.get::<u32>(c)).zip(on);
                let unlike = vectorized!(simd, u32 => rows.fold(0, |any, ((out, fresh), on)| any | (out ^ fresh) & on.wrapping_neg()));
                prediction.wasted_inputs |= unlike & ones != 0;
                if shift > 0 {
                    memory.note_uses(kind, locations, on, bytes, &[], self.operation);
                }
            }),
            MemoryOp::Peek { bytes, plane } => storage.write(step.output, |out, storage| {
                let (ones, is_actual) = (ones(bytes), plane == Plane::Actual);
                memory.update(
                    storage.get(b),
                    [storage.get(a)],
                    out,
                    #[inline(always)]
                    move |dword, shift, [on]| (if is_actual { dword.actual } else { dword.undefined }) >> shift & ones & on.wrapping_neg(),
                );
            }),
            MemoryOp::Store { bytes, align, kind } => {
                let (on, locations, values, ones) = (storage.get(a), storage.get(b), storage.get(c), ones(bytes));
                if batch.followed.is_some() && shift > 0 {
                    for (&location, _) in locations.iter().zip(on).filter(|(_, on)| **on != 0) {
                        *prediction.updated.entry(memory.address_of(location)).or_insert(true) &= kind == Use::Atomic && self.is_update;
                    }
                }
                if shift > 0 {
                    memory.note_uses(kind, locations, on, bytes, if kind == Use::Write { values } else { &[] }, self.operation);
                }
                // Elements store in their own order, which is order 0.
                let last = (kind == Use::Atomic && !self.is_update && batch.order != 0).then(|| self.last_in_turn(batch, on, locations));
                memory.update(
                    locations,
                    [last.as_deref().unwrap_or(on), values, storage.get(d)],
                    &mut [],
                    #[inline(always)]
                    move |dword, shift, [on, value, undefined]| {
                        let bits = ones << shift & on.wrapping_neg();
                        dword.expected = dword.expected & !bits | value << shift & bits;
                        dword.undefined = dword.undefined & !bits | undefined << shift & bits;
                        dword.touch(Mark::Written, bits, align);
                        0
                    },
                );
            }
            MemoryOp::Loosen { bytes } => {
                for element in taking_part(storage) {
                    let (location, bits) = (storage.get::<u32>(b)[element] as usize, storage.get::<u32>(c)[element]);
                    self.loose.resize(self.loose.len().max(location / 4 + 1), 0);
                    let (dword, shift) = (&mut self.loose[location / 4], location % 4 * 8);
                    *dword = *dword & !(ones(bytes) << shift) | (bits & ones(bytes)) << shift;
                    prediction.work += 1;
                }
            }
            MemoryOp::Loose { bytes } => storage.write(step.output, |out: &mut [u32], storage| {
                for ((out, &location), on) in out.iter_mut().zip(storage.get::<u32>(b)).zip(storage.get::<u32>(a)) {
                    let dword = self.loose.get(location as usize / 4).map_or(0, |dword| dword * on);
                    *out = dword >> (location % 4 * 8) & ones(bytes);
                }
            }),
            MemoryOp::Allow { bytes } => {
                for element in taking_part(storage) {
                    let address = storage.get::<u64>(b)[element];
                    memory.allow(element >> shift, address..address.saturating_add(bytes));
                }
            }
            MemoryOp::Note { bytes, store, volatile, order } => {
                let Some(element) = batch.followed.filter(|&element| storage.get::<u32>(a)[element] != 0) else { return };
                let (first, list) = (storage.get::<u64>(b)[element], &mut prediction.volatile);
                if prediction.events.len() < Prediction::MAX_EVENTS {
                    prediction.events.push(Event { address: first, bytes, store, order });
                }
                let origin = list.last().map_or(0, |last| last.origin + 1);
                let byte = |address: u64| Transfer { address: address & !3, bits: 0xff << (address % 4 * 8), store, origin };
                match volatile && origin < MAX_VOLATILE {
                    true => list.extend((first..first + bytes).map(byte)),
                    // A load may be widened.
                    false => prediction.plain.extend((first & !15..(first + bytes).next_multiple_of(16)).step_by(4).map(|at| (at, store))),
                }
            }
            MemoryOp::NextAtomic => {
                self.operation += 1;
                self.is_update = false;
            }
            MemoryOp::Turn => storage.write(step.output, |out: &mut [u32], storage| {
                self.is_update = true;
                self.turns.resize(self.turns.len().max(memory.dword_numbers()), NO_TURN);
                let (waiting, locations) = (taking_part(storage), storage.get::<u32>(b));
                for &element in &waiting {
                    let turn = u64::from(self.rank(batch, element)) << 32 | element as u64;
                    let next = &mut self.turns[locations[element] as usize / 4];
                    *next = turn.min(*next);
                }
                out.fill(0);
                for &element in &waiting {
                    let dword = locations[element] as usize / 4;
                    if self.turns[dword] as u32 == element as u32 || dword == 0 {
                        (out[element], self.turns[dword]) = (1, NO_TURN);
                    }
                }
                prediction.work += 4 * waiting.len() as u64;
            }),
            MemoryOp::Barrier => {
                let groups = storage.get::<u32>(a).chunks(1 << shift).zip(active.chunks(1 << shift));
                for (group, (here, all)) in groups.enumerate().filter(|(_, (here, _))| here.contains(&1)) {
                    if here == all { memory.pass_barrier(group) } else { memory.trouble(group, Trouble::UNDEFINED) }
                }
            }
        }
    }

    /// The flags `on`, but only of the element whose turn is last at each location.
    fn last_in_turn(&self, batch: &Batch, on: &[u32], locations: &[u32]) -> Vec<u32> {
        let (mut elements, mut flags) = (elements_on(on), vec![0; on.len()]);
        elements.sort_by_key(|&element| self.rank(batch, element));
        let last: FxHashMap<u32, usize> = elements.into_iter().map(|element| (locations[element], element)).collect();
        last.into_values().for_each(|element| flags[element] = 1);
        flags
    }

    /// Of the elements that wait for one location, the lowest goes first.
    fn rank(&self, batch: &Batch, element: usize) -> u32 {
        let (lanes, order) = (batch.lanes as u32 - 1, batch.order);
        match order >> 2 {
            0 => element as u32 ^ if order & 1 != 0 { lanes } else { 0 } ^ if order & 2 != 0 { !lanes } else { 0 },
            seed => Junk::mix(Junk::mix(seed << 16 ^ self.operation) ^ element as u32),
        }
    }
}
