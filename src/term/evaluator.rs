//! Running a program on a batch.

use ruint::aliases::U256;

use super::batch::{Batch, Prediction, Word};
use super::graph::{Given, MemoryOp, Op, Sink};
use super::kernels::{self, map, vectorized};
use super::memory::{Accessor, Context};
use super::number::Number;
use super::objects::{Access, Objects};
use super::schedule::{Program, Step};
use super::storage::{Banks, Class, Home, Storage, banks, with_word};
use crate::buffer::Buffer;
use crate::memory::{CaseMemory, Trouble};
use crate::simd::SimdLevel;

/// Past this many, values are not listed.
const MAX_NAMED: usize = 1 << 22;

/// One thread's means of running a program, batch after batch.
pub(crate) struct Evaluator<'p> {
    program: &'p Program,
    simd: SimdLevel,
    banks: Banks,
    /// 1 for each element that runs, and the lanes and masks that it was made from.
    active: Buffer<u32>,
    masks: (usize, Vec<u64>),
    /// Whether `active` repeats, and whether any element may have been skipped.
    active_repeats: bool,
    has_skips: bool,
    accessor: Accessor,
    objects: Objects<'p>,
    /// The first step of each loop that is running.
    loops: Vec<usize>,
    /// Each element's own words of [`Prediction::definedness`], or one period of them.
    definedness: Vec<Buffer<u32>>,
    pub prediction: Prediction,
}

impl<'p> Evaluator<'p> {
    pub(crate) fn new(program: &'p Program, simd: SimdLevel) -> Self {
        Self {
            program,
            simd,
            banks: banks(program.slots),
            active: Buffer::default(),
            masks: Default::default(),
            active_repeats: false,
            has_skips: true,
            accessor: Accessor::default(),
            objects: Objects::new(&program.objects, simd),
            loops: Vec::new(),
            definedness: Vec::new(),
            prediction: Prediction::default(),
        }
    }

    /// What the batch should give. Its loads and stores go to `memory`.
    pub(crate) fn run(&mut self, batch: &Batch<'_>, memory: &mut CaseMemory) -> &Prediction {
        let mut banks = std::mem::take(&mut self.banks);
        let storage = &mut Storage::new(batch, &mut banks);
        self.start(batch, storage);
        let (steps, simd) = (&self.program.steps, self.simd);
        let mut next = if storage.count == 0 { steps.len() } else { 0 };
        while let Some(step) = steps.get(next) {
            next += 1;
            self.prepare(step, storage);
            self.prediction.work += step.work(storage.count);
            self.prediction.steps += 1;
            match step.op {
                Op::LoopStart => self.loops.push(next - 1),
                Op::Repeat => {
                    let start = self.loops.pop().unwrap_or(next);
                    let conditions = storage.get::<u32>(step.inputs[0]);
                    if memory.is_full() {
                        self.has_skips = true;
                        let skipped = self.prediction.skipped.iter_mut().zip(conditions);
                        skipped.for_each(|(skipped, goes_on)| *skipped |= Trouble::LIMIT.bits() * goes_on);
                    } else if vectorized!(simd, u32 => conditions.iter().fold(0, |any, condition| any | condition)) != 0
                    {
                        next = start;
                    }
                }
                Op::Memory(op) => {
                    let (prediction, active) = (&mut self.prediction, &*self.active);
                    self.accessor
                        .run(op, Context { number: next, step, batch, storage, memory, prediction, active, simd });
                }
                Op::Given(given) => storage.fill(step.output, U256::from(given.value(batch, memory))),
                _ if step.bits == 0 => self.apply_effect(step, batch, storage),
                _ => self.compute(step, batch, storage),
            }
        }
        self.banks = banks;
        self.finish(batch, memory);
        &self.prediction
    }

    /// Decides how many elements a step takes, and sees that its inputs have them.
    #[inline(always)]
    fn prepare(&self, step: &Step, storage: &mut Storage) {
        let inputs = &step.inputs[..step.arity];
        let is_short = storage.period < storage.elements
            && inputs.iter().all(|&slot| storage.repeats(slot))
            && match step.op {
                Op::Argument(first) => storage.argument_repeats(first, step.bits),
                Op::Alive => self.active_repeats && !self.has_skips,
                Op::Skip(_) => storage.shortest::<u32>(inputs[0]).iter().fold(0, |any, word| any | word) == 0,
                Op::Defined(_) => true,
                op => op.is_pure(),
            };
        storage.count = if is_short { storage.period } else { storage.elements };
        if !is_short {
            // Memory makes good use of addresses that repeat.
            let is_locate = matches!(step.op, Op::Memory(MemoryOp::Locate { .. }));
            inputs[..if is_locate { 1 } else { inputs.len() }].iter().for_each(|&slot| storage.spell_out(slot));
        }
    }

    fn start(&mut self, batch: &Batch<'_>, storage: &mut Storage) {
        let (count, prediction) = (storage.count, &mut self.prediction);
        if self.active.len() != count {
            self.program.constants.iter().for_each(|&(slot, value)| storage.fill(slot, value));
        }
        for &slot in &self.program.variables {
            storage.fill(slot, U256::ZERO);
        }
        if self.active.len() != count || (self.masks.0, &*self.masks.1) != (batch.lanes, batch.active) {
            self.masks = (batch.lanes, batch.active.to_vec());
            let waves = self.active.resized(count).chunks_exact_mut(batch.lanes).zip(batch.active.iter().cycle());
            vectorized!(self.simd, u64 => for (wave, mask) in waves {
                for (lane, active) in wave.iter_mut().enumerate() {
                    *active = (mask >> lane) as u32 & 1;
                }
            });
        }
        prediction.work = 0;
        (prediction.steps, prediction.accesses) = (0, 0);
        prediction.wasted_inputs = false;
        self.active_repeats = batch.active.len() == 1 || storage.has_period(&self.active);
        if std::mem::take(&mut self.has_skips) || prediction.skipped.len() != count {
            prediction.skipped.resized(count).fill(0);
        }
        prediction.volatile.clear();
        prediction.events.clear();
        prediction.values.clear();
        prediction.plain.clear();
        prediction.updated.clear();
        self.definedness.iter_mut().for_each(|words| words.resized(storage.period).fill(0));
        self.accessor.reset();
        self.objects.reset(count);
    }

    fn finish(&mut self, batch: &Batch<'_>, memory: &CaseMemory) {
        let (simd, active, Prediction { skipped, definedness, work, .. }) =
            (self.simd, &*self.active, &mut self.prediction);
        // What a skipped workitem does to memory is unknown, so its whole workgroup is skipped.
        let size = 1 << batch.element_shift();
        if self.program.has_effects && size > 1 && self.has_skips || memory.is_troubled {
            self.has_skips = true;
            for ((skipped, active), trouble) in skipped.chunks_mut(size).zip(active.chunks(size)).zip(&memory.troubles)
            {
                let all = skipped.iter().fold((*trouble & Trouble::SKIPS).bits(), |any, word| any | word);
                skipped.iter_mut().zip(active).for_each(|(skipped, on)| *skipped = all * on);
            }
        }
        definedness.clear();
        let periods = if self.active_repeats && !self.has_skips { 1 } else { usize::MAX };
        definedness.extend(self.definedness.iter().map(|words| {
            let (mut any, parts) = (0, skipped.chunks(words.len().max(1)).zip(active.chunks(words.len().max(1))));
            vectorized!(simd, u32 => for (skipped, active) in parts.take(periods) {
                any |= words.iter().zip(skipped).zip(active).fold(0, |any, ((&word, &skipped), &on)| any | word & on.saturating_sub(skipped).wrapping_neg());
            });
            any
        }));
        *work += self.objects.work;
    }

    fn compute(&mut self, step: &Step, batch: &Batch<'_>, storage: &mut Storage) {
        let Self { simd, objects, prediction: Prediction { skipped, .. }, .. } = self;
        let ([a, b, ..], output, lanes) = (step.inputs, step.output, batch.lanes);
        match step.op {
            Op::Constant(value) => storage.fill(output, value),
            Op::Compare(op, bits) => kernels::compare_step(*simd, step, op, bits, storage),
            Op::StartMode => storage.fill(output, batch.mode.to_wide()),
            Op::Lane => storage.write(output, |out: &mut [u32], _| {
                out.chunks_exact_mut(lanes).for_each(|wave| wave.iter_mut().zip(0..).for_each(|(out, n)| *out = n));
            }),
            Op::Workitem(axis) => storage.write(output, |out: &mut [u32], _| {
                let (first, rest) = out.split_at_mut(1 << batch.element_shift());
                let ids = batch.launch.workitem_ids(first.len(), lanes).zip(0..);
                first.iter_mut().zip(ids).for_each(|(out, (ids, number))| *out = axis.map_or(number, |axis| ids[axis]));
                rest.chunks_exact_mut(first.len()).for_each(|group| group.copy_from_slice(first));
            }),
            Op::Actual(word) => storage.write(output, |out: &mut [u32], _| match batch.actual.get(word) {
                Some(words) => out.copy_from_slice(&words[..out.len()]),
                None => out.fill(0),
            }),
            Op::Alive => storage.write(output, |out: &mut [u32], _| {
                let rows = self.active.iter().zip(&**skipped).zip(out);
                vectorized!(simd, u32 => for ((active, skipped), out) in rows {
                    *out = u32::from(active > skipped);
                });
            }),
            Op::FirstLane => storage.write(output, |out: &mut [u32], storage| {
                let waves = storage.get::<u32>(a).chunks_exact(lanes).zip(storage.get(b).chunks_exact(lanes));
                for (out, (mask, words)) in out.chunks_exact_mut(lanes).zip(waves) {
                    out.fill(words[mask.iter().position(|&on| on != 0).unwrap_or(0)]);
                }
            }),
            Op::Shuffle => storage.write(output, |out: &mut [u32], storage| {
                let waves = storage.get::<u32>(a).chunks_exact(lanes).zip(storage.get(b).chunks_exact(lanes));
                for (out, (sources, words)) in out.chunks_exact_mut(lanes).zip(waves) {
                    map(out, sources, |source| words[source as usize & (lanes - 1)]);
                }
            }),
            Op::Ballot => storage.write(output, |out: &mut [u64], storage| {
                for (out, wave) in out.chunks_exact_mut(lanes).zip(storage.get::<u32>(a).chunks_exact(lanes)) {
                    out.fill(wave.iter().rfold(0, |bits, &bit| bits << 1 | u64::from(bit)));
                }
            }),
            Op::LoadObject { offset, bytes, plane } => storage.write(output, |out, storage| {
                objects.load(&object_access(step, storage, offset, bytes), plane as usize, out);
            }),
            Op::ObjectSize => storage.write(output, |out, storage| map(out, storage.get(a), |n| objects.size(n))),
            _ => with_word!(output.class, T => {
                storage.write(output, |out, storage| kernels::compute::<T>(*simd, step, out, storage));
            }),
        }
    }

    fn apply_effect(&mut self, step: &Step, batch: &Batch<'_>, storage: &mut Storage) {
        let Self { simd, objects, prediction, has_skips, .. } = self;
        let [a, b, c, d, e, f] = step.inputs;
        let active = &*self.active;
        match step.op {
            Op::Assign => with_word!(a.class, T => {
                storage.write(a, |out, storage| kernels::assign::<T>(*simd, out, storage.get(b), storage.get(c)));
            }),
            Op::Skip(trouble) => {
                let rows = prediction.skipped.iter_mut().zip(active).zip(storage.get::<u32>(a));
                let cause = trouble.bits();
                *has_skips |= vectorized!(simd, u32 => rows.fold(0, move |any, ((skipped, &active), &condition)| {
                    // The first cause stands, since all that follows it is of no account.
                    *skipped |= cause & (active & condition).saturating_sub(*skipped).wrapping_neg();
                    any | *skipped
                })) != 0;
            }
            Op::SkipWaves if batch.lanes > 1 && *has_skips => {
                for (skipped, on) in
                    prediction.skipped.chunks_exact_mut(batch.lanes).zip(active.chunks_exact(batch.lanes))
                {
                    let all = skipped.iter().fold(0, |any, word| any | word);
                    skipped.iter_mut().zip(on).for_each(|(skipped, on)| *skipped = all * on);
                }
            }
            Op::StoreObject { offset, bytes } => {
                let refuse = |element: usize| {
                    prediction.skipped[element] |= Trouble::UNDEFINED.bits();
                    *has_skips = true;
                };
                objects.store(
                    &object_access(step, storage, offset, bytes),
                    [d, e, f].map(|slot| storage.get(slot)),
                    refuse,
                );
            }
            Op::Forget => {
                let rows = storage.get::<u32>(a).iter().zip(storage.get::<u32>(b)).enumerate();
                rows.filter(|(_, (on, _))| **on != 0)
                    .for_each(|(element, (_, object))| objects.forget(element, *object));
            }
            Op::Defined(output) => {
                let words = self.definedness.len().max(output / 16 + 1);
                self.definedness.resize_with(words, || Buffer::filled(storage.period, 0));
                let (words, shift) = (&mut self.definedness[output / 16], 2 * (output % 16) as u32);
                words.repeat_to(storage.count);
                let (parts, some, not_all) =
                    (words.chunks_mut(storage.count), storage.get::<u32>(a), storage.get::<u32>(b));
                vectorized!(simd, u32 => parts.for_each(move |words| {
                    for ((word, some), not_all) in words.iter_mut().zip(some).zip(not_all) {
                        *word |= (some | not_all << 1) << shift;
                    }
                }));
            }
            Op::Name(number) if prediction.values.len() < MAX_NAMED => {
                let rows = (0..).zip(storage.get::<u32>(a).iter().zip(active)).zip(storage.get::<u32>(b));
                let named = rows.filter(|((_, (on, active)), _)| **on & **active != 0);
                prediction.values.extend(named.map(|((element, _), &word)| [number as u32, element, word]));
            }
            Op::Output(sink) => {
                fn nth(words: &mut Vec<Word>, index: usize) -> &mut Word {
                    words.resize_with(words.len().max(index + 1), Word::default);
                    &mut words[index]
                }
                let (word, stride) = match sink {
                    Sink::Result(word) | Sink::Aim(word) => (nth(&mut prediction.results, word), 1),
                    Sink::Error => (&mut prediction.errors, 1),
                    Sink::Mode => (prediction.mode.get_or_insert_default(), batch.lanes),
                    Sink::Trapsts => (prediction.trapsts.get_or_insert_default(), batch.lanes),
                };
                let copy = |out: &mut Buffer<u32>, slot, storage: &Storage| {
                    let words = storage.get::<u32>(slot);
                    match stride {
                        1 if slot.home == Home::Constant && out.len() == words.len() => {}
                        1 => out.resized(words.len()).copy_from_slice(words),
                        _ => out
                            .resized(batch.waves)
                            .iter_mut()
                            .zip(words.iter().step_by(stride))
                            .for_each(|(out, word)| *out = *word),
                    }
                };
                copy(&mut word.defined, b, storage);
                if step.ends_first && stride == 1 {
                    storage.swap(a, &mut word.value);
                } else {
                    copy(&mut word.value, a, storage);
                }
            }
            _ => {}
        }
    }
}

fn object_access<'a>(step: &Step, storage: &'a Storage, offset: u64, bytes: u32) -> Access<'a> {
    let [on, addresses, objects, ..] = step.inputs;
    Access {
        on: storage.get(on),
        addresses: storage.get(addresses),
        objects: storage.get(objects),
        is_uniform: addresses.home == Home::Constant && objects.home == Home::Constant,
        offset,
        ones: u32::MAX >> (32 - 8 * bytes),
    }
}

impl Given {
    fn value(self, batch: &Batch, memory: &CaseMemory) -> u64 {
        let launch = &batch.launch;
        u64::from(match self {
            Self::WorkgroupId(axis) => launch.group[axis],
            Self::WorkgroupSize(axis) => launch.size()[axis],
            Self::Block(axis) => launch.block[axis],
            Self::Extent(axis) => launch.extent()[axis],
            Self::Frame => memory.regions.frame,
            Self::OwnLds => memory.regions.own_lds,
            Self::MaxIterations => batch.max_iterations,
            Self::ImplicitArguments => return batch.implicit_arguments,
        })
    }
}
