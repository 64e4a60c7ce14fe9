//! The inputs of one batch. They follow from the seed and the batch's number alone.
//!
//! A run of neighbouring cases shares one recipe, so that the loops vectorise and so that
//! whole waves take the rare paths together.

use super::floats::FloatInputs;
use super::harness::{BATCH, Harness};
use super::hints::{Division, Field, Term};
use super::inputs::Input;
use super::number::{Dice, Number, Stream, scaled};
use super::scene::{Cue, Scene};
use crate::alu::{CHUNK, Chunk};
use crate::batch::Column;
use crate::buffer::Buffer;
use crate::ir::Needs;

/// Which cases a batch holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Sampled,
    /// Case number `n` has the bits of `n`, dealt out to the inputs.
    Exhaustive,
    /// One input counts up, once for each of [`SWEEP_PASSES`].
    Sweep(usize),
}

/// A sweep tries each divisor three times, with these dividends: its largest multiple, one less, and sampled ones.
pub(super) const SWEEP_PASSES: u64 = 3;

/// Early batches vary more, at some cost in speed, since a small budget has only those.
pub(super) const EARLY_BATCHES: u64 = 512;

/// Fills the columns of each input, low word first.
pub(super) trait Generate {
    fn batch(&mut self, number: u64, order: Order, scene: &Scene, dice: &mut Dice) -> Vec<Vec<Column>>;
}

pub(super) fn generator<'h>(harness: &'h Harness) -> Box<dyn Generate + 'h> {
    match harness.inputs.iter().map(|input| input.binding.extended).max().unwrap_or(0) {
        0..=32 => Box::new(Generator::<u32>::new(harness)),
        33..=64 => Box::new(Generator::<u64>::new(harness)),
        65..=128 => Box::new(Generator::<u128>::new(harness)),
        _ => Box::new(Generator::<ruint::aliases::U256>::new(harness)),
    }
}

struct Generator<'h, T> {
    harness: &'h Harness,
    /// Repeated, so that a chunk can start at any of them.
    constants: Vec<T>,
    /// A batch of values of `T` for each input.
    values: Vec<Column>,
    scratch: Buffer<T>,
    floats: FloatInputs<'h>,
}

#[inline(always)]
fn numbers<T: Number>(column: &Column, start: usize, len: usize) -> &[T] {
    &bytemuck::cast_slice(column.chunks())[start..][..len]
}

#[inline(always)]
fn numbers_mut<T: Number>(column: &mut Column, start: usize, len: usize) -> &mut [T] {
    &mut bytemuck::cast_slice_mut(column.chunks_mut())[start..][..len]
}

#[inline(always)]
fn fill<T>(values: &mut [T], value: impl Fn(u32, &T) -> T) {
    // Whole chunks leave the loop no scalar tail.
    for (start, chunk) in (0..).step_by(CHUNK).zip(values.as_chunks_mut::<CHUNK>().0) {
        for (position, slot) in chunk.iter_mut().enumerate() {
            *slot = value(start + position as u32, slot);
        }
    }
}

/// Like [`fill`], with the value beside each in `others` too.
#[inline(always)]
fn fill_with<T: Copy>(values: &mut [T], others: &[T], value: impl Fn(u32, T, T) -> T) {
    for (start, (chunk, others)) in
        (0..).step_by(CHUNK).zip(values.as_chunks_mut::<CHUNK>().0.iter_mut().zip(others.as_chunks::<CHUNK>().0))
    {
        let others = *others;
        for position in 0..CHUNK {
            chunk[position] = value(start + position as u32, chunk[position], others[position]);
        }
    }
}

macro_rules! fill {
    ($values:expr, |$position:pat_param, $old:pat_param| $value:expr) => {
        fill(
            $values,
            #[inline(always)]
            move |$position, &$old| $value,
        )
    };
    ($values:expr, $others:expr, |$position:pat_param, $old:pat_param, $other:pat_param| $value:expr) => {
        fill_with(
            $values,
            $others,
            #[inline(always)]
            move |$position, $old, $other| $value,
        )
    };
}

/// Fills `values` by one of the recipes for a number of `bits` bits. The bits above are arbitrary.
#[inline(always)]
fn recipe<T: Number>(values: &mut [T], bits: u32, constants: &[T], dice: &mut Dice) {
    let (a, b, ones, top) = (dice.stream(), dice.stream(), T::ones(bits), T::one().left(bits - 1));
    let (negates, variant) = (u32::from(dice.one_in(2)) << 31, dice.next() as u32);
    match dice.below(16) {
        0..=2 => fill!(values, |i, _| a.number(i)),
        // Every magnitude, from zero or from the most negative number.
        3..=7 => {
            let origin = if variant % 8 == 0 { top } else { T::zero() };
            fill!(values, |i, _| ((a.number::<T>(i) & ones | top).right(scaled(b.word(i), bits)))
                .negated_if(b.word(i) & negates != 0)
                ^ origin);
        }
        8 | 9 => fill!(values, |i, _| T::one()
            .left(scaled(a.word(i), bits))
            .nudged(scaled(a.word(i) >> 15, 5), 2)
            .negated_if(a.word(i) & negates != 0)),
        // The ends of the signed and the unsigned range.
        10 | 11 => {
            fill!(values, |i, _| (if a.word(i) >> 29 < 3 { top } else { T::zero() }).nudged(scaled(a.word(i), 5), 2))
        }
        12 if !constants.is_empty() => {
            for chunk in values.as_chunks_mut::<CHUNK>().0 {
                chunk.copy_from_slice(&constants[dice.below(constants.len() - CHUNK)..][..CHUNK]);
            }
            fill!(values, |i, constant| {
                let random = a.word(i);
                constant
                    .nudged((random >> 16 & 1) + (random >> 17 & 1), 1)
                    .negated_if(random & random << 1 & negates != 0)
            });
        }
        // A run of ones, or of zeros.
        12 | 13 if variant % 2 == 0 => fill!(values, |i, _| {
            let run = ones.right(scaled(a.word(i), bits)) ^ ones.right(1).right(scaled(a.word(i) >> 15, bits));
            if a.word(i) & negates != 0 { !run } else { run }
        }),
        12 | 13 => fill!(values, |i, _| {
            let sparse = a.number::<T>(i) & b.number(i) & a.number(i + BATCH as u32);
            if negates != 0 { !sparse } else { sparse }
        }),
        // Shift amounts and indices.
        14 => fill!(values, |i, _| T::from_word(a.word(i) >> (23 + variant % 7))),
        // Pieces that are all zeros, all ones or random, which make long carries.
        _ => {
            let piece = [8, 16, 32, 32][variant as usize % 4].min(bits.next_power_of_two() / 2).max(1);
            let lowest = T::max_value() / T::ones(piece);
            fill!(values, |i, _| {
                let spread = |chosen: T| (chosen & lowest).wrapping_mul(&T::ones(piece));
                let choice = b.number::<T>(i);
                a.number::<T>(i) & spread(choice)
                    | spread(choice.right(1) & choice.right(2) | choice.right(3) & !choice)
            });
        }
    }
}

impl Field {
    /// The magnitude of the field, and whether it is negative.
    #[inline(always)]
    fn read<T: Number>(self, input: T) -> (T, bool) {
        let value = input.right(self.shift).extended(self.bits, self.signed);
        let negative = self.signed & (value.right(T::BITS - 1) == T::one());
        (value.negated_if(negative), negative)
    }

    #[inline(always)]
    fn write<T: Number>(self, input: T, value: T) -> T {
        let mask = T::ones(self.bits).left(self.shift);
        input & !mask | value.left(self.shift) & mask
    }

    #[inline(always)]
    fn largest<T: Number>(self) -> T {
        T::ones(self.bits).right(self.signed.into())
    }
}

/// How a dividend is moved to a multiple of its divisor.
#[derive(Clone, Copy)]
struct Multiple {
    /// Whether to start from the top of the range, and how many random bits to go below it.
    from_top: Option<u32>,
    /// What is added, plus one; or random, from -1 to 1.
    step: Option<u32>,
}

impl<'h, T: Number> Generator<'h, T> {
    fn new(harness: &'h Harness) -> Self {
        let known = &harness.aim.constants;
        let constants = known.iter().cycle().take(known.len() + CHUNK).map(|&constant| T::truncate(constant)).collect();
        let floats = FloatInputs::new(&harness.aim.floats, harness.simd);
        Self { harness, constants, values: Vec::new(), scratch: Buffer::filled(BATCH, T::zero()), floats }
    }

    /// Fills the cases `start..start + len` of every input.
    #[inline(always)]
    fn sample(&mut self, start: usize, len: usize, dice: &mut Dice) {
        let Self { harness, constants, values, scratch, floats } = self;
        let (scratch, shared_width) =
            (&mut scratch[..len], dice.one_in(4).then(|| dice.pick(&[8, 16, 24, 31, 32, 32, 32, 33, 48, 64, 64])));
        for (index, input) in harness.inputs.iter().enumerate() {
            let (earlier, rest) = values.split_at_mut(index);
            let run = numbers_mut::<T>(&mut rest[0], start, len);
            if index > 0 && dice.one_in(12) {
                // Equal to another input, or nearly, or to its negation.
                let (other, noise, negate) =
                    (numbers(&earlier[dice.below(index)], start, len), dice.stream(), dice.one_in(4));
                let flipped =
                    if dice.one_in(2) { T::one().left(dice.below(input.bits as usize) as u32) } else { T::zero() };
                run.copy_from_slice(other);
                fill!(run, |i, other| other.negated_if(negate).nudged((noise.word(i) & 1) + (noise.word(i) >> 31), 1)
                    ^ flipped);
                continue;
            }
            let bits = shared_width.filter(|&width| width < input.bits).unwrap_or(input.bits);
            recipe(run, bits, constants, dice);
            if bits < input.bits {
                let signed = dice.one_in(3);
                fill!(run, |_, value| value.extended(bits, signed));
            }
        }
        for (field, floats) in floats.sample(len, dice) {
            for (input, &float) in numbers_mut::<T>(&mut values[field.input], start, len).iter_mut().zip(floats) {
                *input = field.write(*input, T::from_words(|word| float.checked_shr(32 * word).unwrap_or(0) as u32));
            }
        }
        for &field in &harness.aim.fields {
            if dice.one_in(2) {
                recipe(scratch, field.bits, constants, dice);
                let keeps_rest = dice.one_in(2);
                fill!(numbers_mut::<T>(&mut values[field.input], start, len), scratch, |_, input, value| {
                    field.write(if keeps_rest { input } else { T::zero() }, value)
                });
            }
        }
    }

    /// Copies the magnitudes of a term to the scratch space, with one in place of zero.
    #[inline(always)]
    fn load(&mut self, term: Term, start: usize, len: usize) {
        let scratch = &mut self.scratch[..len];
        match term {
            Term::Constant(value) => scratch.fill(T::truncate(ruint::Uint::from(value)).max(T::one())),
            Term::Field(field) => {
                fill!(scratch, numbers(&self.values[field.input], start, len), |_, _, input| field
                    .read(input)
                    .0
                    .max(T::one()));
                // Such an input takes each wave's first value.
                if self.harness.lanes > 1 && !self.harness.inputs[field.input].per_lane {
                    scratch.chunks_exact_mut(self.harness.lanes).for_each(|wave| wave.fill(wave[0]));
                }
            }
        }
    }

    /// Makes the dividend k·d or k·d±1 or, where it is a constant, makes the divisor nearly go into it.
    #[inline(always)]
    fn relate(&mut self, division: Division, how: Multiple, start: usize, len: usize, noise: Stream) {
        let (fixed_step, steps) = how.step.map_or((0, 3), |step| (step, 0));
        let step = move |position: u32| fixed_step + scaled(noise.word(position) >> 16, steps);
        let Term::Field(field) = division.dividend else { return self.divide(division, start, len, step) };
        self.load(division.divisor, start, len);
        let (largest, below) = (field.largest::<T>(), how.from_top.filter(|&bits| bits > 0).map_or(T::zero(), T::ones));
        let from_top = how.from_top.is_some();
        let run = numbers_mut::<T>(&mut self.values[field.input], start, len);
        fill!(run, &self.scratch, |i, input, divisor| {
            let (magnitude, negative) = field.read(input);
            let near = if from_top { largest - (noise.number::<T>(i) & below & largest) } else { magnitude };
            let product = near.near_quotient(divisor).wrapping_mul(&divisor);
            let multiple =
                if near.wrapping_sub(&product) >= divisor { product.wrapping_sub(&divisor) } else { product };
            field.write(input, multiple.nudged(step(i), 1).negated_if(negative))
        });
    }

    #[inline(always)]
    fn aim(&mut self, start: usize, len: usize, spares_zero: bool, dice: &mut Dice) {
        let aim = &self.harness.aim;
        let guess = aim.guessed.then(|| dice.below(3 * aim.divisions.len().max(1)));
        for (index, &division) in aim.divisions.iter().enumerate() {
            if guess.map_or_else(|| dice.one_in(2), |chosen| chosen == index) {
                let bits = if let Term::Field(field) = division.dividend { field.bits } else { 1 };
                let from_top = [None, None, Some(0), Some(dice.below(bits as usize) as u32 + 1), Some(bits)];
                self.relate(
                    division,
                    Multiple { from_top: dice.pick(&from_top), step: None },
                    start,
                    len,
                    dice.stream(),
                );
            }
            // One zero divisor can cost the whole wave its comparison.
            if let (Term::Field(field), true) =
                (division.divisor, guess.is_none() && (self.harness.lanes > 1 && !dice.one_in(16) || spares_zero))
            {
                fill!(numbers_mut::<T>(&mut self.values[field.input], start, len), |_, input| {
                    if field.read(input).0.is_zero() { field.write(input, T::one()) } else { input }
                });
            }
        }
    }

    /// Gives an input the bits of each case's number from `shift` up.
    #[inline(always)]
    fn count(&mut self, input: usize, first: u64, shift: u32) {
        fill!(numbers_mut(&mut self.values[input], 0, BATCH), |i, _| {
            let number = (first + u64::from(i)) >> shift;
            T::from_words(
                #[inline(always)]
                |word| number.checked_shr(32 * word).unwrap_or(0) as u32,
            )
        });
    }

    #[inline(always)]
    fn fill_values(&mut self, number: u64, order: Order, (cue, cases): (Cue, usize), dice: &mut Dice) {
        let harness = self.harness;
        let len = if number < EARLY_BATCHES { CHUNK } else { cases };
        if let Order::Exhaustive = order {
            return harness.digits().for_each(
                #[inline(always)]
                |(input, shift)| self.count(input, number * BATCH as u64, shift),
            );
        }
        if !harness.aim.floats.is_empty() && harness.spec.needs(Needs::LOOPS | Needs::BARRIER | Needs::ATOMICS) {
            self.floats.choose_taming(dice);
        }
        for start in (0..cases).step_by(len) {
            self.sample(start, len, dice);
            if let Order::Sampled = order {
                self.aim(start, len, harness.aim.spares_zero && number % 4096 > 1, dice);
            }
        }
        // Trip counts are mostly small. In a long batch one of them passes 2^16, and the others stay tiny.
        let (counts, mut seen) = (harness.loops.counts as u64, 0);
        for (input, values) in harness.inputs.iter().zip(&mut self.values).filter(
            #[inline(always)]
            |(input, _)| input.is_count && number % 4096 != 4095 || input.may_be_count && number % 4 != 3,
        ) {
            let is_long = cue.is_long && !harness.loops.are_always_long && seen == number / 32 % counts.max(1);
            let bits = if cue.is_long {
                2
            } else if number % 64 == 63 {
                9
            } else {
                dice.pick(&[2, 4, 5])
            };
            let (kept, added) = (T::ones(bits + input.stride_bits), T::from_word(u32::from(is_long) << 16));
            fill!(numbers_mut::<T>(values, 0, cases), |_, value| value & kept | added);
            seen += 1;
        }
        if let Order::Sweep(swept) = order {
            let per_pass = harness.batches().unwrap_or(SWEEP_PASSES) / SWEEP_PASSES;
            let pass = (number / per_pass) as u32;
            let is_swept = |term| matches!(term, Term::Field(field) if field.input == swept);
            let first = number % per_pass * BATCH as u64;
            self.count(swept, first, harness.sweep_shift(swept));
            for &division in harness.aim.divisions.iter().filter(|_| pass < 2) {
                if is_swept(division.divisor)
                    && !is_swept(division.dividend)
                    && matches!(division.dividend, Term::Field(_))
                {
                    self.relate(
                        division,
                        Multiple { from_top: Some(0), step: Some(1 - pass) },
                        0,
                        BATCH,
                        dice.stream(),
                    );
                } else if let (true, Term::Field(_), false) =
                    (is_swept(division.dividend), division.divisor, is_swept(division.divisor))
                {
                    self.divide(division, 0, BATCH, |_| 1 + pass);
                }
            }
        }
    }

    /// Makes the divisor go a whole number of times, or nearly, into a dividend that must stay as it is.
    #[inline(always)]
    fn divide(&mut self, division: Division, start: usize, len: usize, step: impl Copy + Fn(u32) -> u32) {
        let Term::Field(field) = division.divisor else { return };
        self.load(division.dividend, start, len);
        let run = numbers_mut::<T>(&mut self.values[field.input], start, len);
        fill!(run, &self.scratch, |i, input, dividend| {
            let (magnitude, negative) = field.read(input);
            field.write(
                input,
                dividend.near_quotient(magnitude.max(T::one())).nudged(step(i), 1).max(T::one()).negated_if(negative),
            )
        });
    }
}

/// The words of an input's values, extended to fill its place.
#[inline(always)]
fn words<T: Number>(input: &Input, values: Column, cases: usize) -> Vec<Column> {
    if T::BITS == 32 && input.bits == 32 {
        return vec![values];
    }
    let (mut columns, bits, signed) =
        (Vec::new(), [input.bits, input.binding.bits], [input.signed, input.binding.signed]);
    for word in 0..input.binding.extended.div_ceil(32) {
        let mut column = Column::new(cases / CHUNK);
        for (slot, value) in column.words_mut().iter_mut().zip(numbers::<T>(&values, 0, cases)) {
            *slot = value.extended(bits[0], signed[0]).extended(bits[1], signed[1]).right(32 * word).low_word();
        }
        columns.push(column);
    }
    columns
}

impl<T: Number> Generate for Generator<'_, T> {
    fn batch(&mut self, number: u64, order: Order, scene: &Scene, dice: &mut Dice) -> Vec<Vec<Column>> {
        let (harness, cases) = (self.harness, scene.cases);
        self.values.resize_with(harness.inputs.len(), || Column::new(cases * size_of::<T>() / size_of::<Chunk>()));
        T::vectorize(
            harness.simd,
            #[inline(always)]
            || {
                self.fill_values(number, order, (scene.cue, cases), dice);
                let mut all = Vec::with_capacity(harness.inputs.len());
                for (input, values) in harness.inputs.iter().zip(self.values.drain(..)) {
                    all.push(words::<T>(input, values, cases));
                }
                all
            },
        )
    }
}
