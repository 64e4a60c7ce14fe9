//! Inputs that are read as floats.
//!
//! Random bits are nearly always huge or tiny, and hardly ever meet a special case. So a run of
//! cases takes its exponents from one range that matters, and ends its fractions in a tie or next to
//! one. Then some inputs are derived from others, so that they cancel, overflow or divide badly.

use std::sync::LazyLock;

use super::hints::Field;
use super::number::{Dice, Stream, scaled};
use crate::buffer::Buffer;
use crate::simd::SimdLevel;
use crate::term::{Format, Rounding};

const FORMATS: [Format; 4] = [Format::Half, Format::BFloat, Format::Single, Format::Double];
/// The widths of integers and of fractions, at which a conversion's range or precision ends.
const WIDTHS: [i32; 12] = [0, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63, 64];

/// Where a fraction's random bits stop.
#[derive(Clone, Copy)]
enum Cut {
    /// Before this many low bits.
    At(u32),
    Anywhere,
    /// This many bits after the binary point.
    PastPoint(i32),
}

/// How the floats of one run are made.
#[derive(Clone, Copy)]
struct Recipe {
    /// The lowest and the highest exponent.
    exponents: (i32, i32),
    cut: Cut,
    /// Whether what is cut off becomes a half, rather than zero.
    ties: bool,
    /// Whether the fraction starts with any number of zeros.
    is_thin: bool,
    /// The most that the last place is then moved by.
    nudge: u32,
}

impl Recipe {
    const PLAIN: Self = Self { exponents: (-4, 4), cut: Cut::At(0), ties: false, is_thin: false, nudge: 0 };

    /// Small whole numbers or halves, on which sums and products are exact in any order.
    fn exact(dice: &mut Dice) -> Self {
        let (low, high) = dice.pick(&[(0, 0), (0, 1), (0, 1), (0, 3), (-1, 2)]);
        Self { exponents: (low, high), cut: Cut::PastPoint(-low), ..Self::PLAIN }
    }

    fn any(format: Format, dice: &mut Dice) -> Self {
        let (fraction, denormal, top) = (format.fraction_bits(), format.min_exponent() - 1, format.max_exponent());
        let (cut, nudge) = (dice.pick(&[Cut::At(0), Cut::Anywhere]), dice.pick(&[0, 1, 2]));
        let usual = Self { cut, nudge, is_thin: dice.one_in(8), ..Self::PLAIN };
        let (narrower, width) = (dice.pick(&FORMATS[..3]), dice.pick(&WIDTHS));
        let lowest = narrower.min_exponent() - narrower.fraction_bits() as i32;
        match dice.below(12) {
            0 | 1 => usual,
            2 => Self { exponents: (-30, 30), ..usual },
            3 | 4 => Self { exponents: (denormal, top + 1), ..usual },
            5 => Self { exponents: (denormal, denormal + dice.pick(&[0, 1, 2])), is_thin: dice.one_in(2), ..usual },
            6 => Self { exponents: (denormal, denormal + 2 * fraction as i32), ..usual },
            7 => Self { exponents: (top - dice.pick(&[0, 2, fraction as i32]), top + dice.pick(&[0, 1])), ..usual },
            8 => {
                Self { exponents: (-2, dice.pick(&[3, 33, 65])), cut: Cut::PastPoint(0), ties: dice.one_in(2), ..usual }
            }
            9 => Self { exponents: (width - 1, width), cut: dice.pick(&[Cut::At(fraction), cut]), ..usual },
            10 => {
                let ends = [narrower.max_exponent(), narrower.min_exponent(), 0];
                let (near, spare) = (dice.pick(&ends), fraction.saturating_sub(narrower.fraction_bits()));
                Self { exponents: (near - 1, near + 1), cut: Cut::At(spare), ties: true, ..usual }
            }
            _ => Self { exponents: (lowest - 2, narrower.min_exponent()), cut: Cut::Anywhere, ..usual },
        }
    }

    #[inline(always)]
    fn fill(self, format: Format, values: &mut [u64], dice: &mut Dice) {
        let (fraction, bias, a, b) = (format.fraction_bits(), format.max_exponent(), dice.stream(), dice.stream());
        let [low, high] = [self.exponents.0, self.exponents.1].map(|end| (end + bias).clamp(0, 2 * bias + 1) as u32);
        let (start, span, slope) = match self.cut {
            Cut::At(bits) => (bits as i32, 0, 0),
            Cut::Anywhere => (0, fraction + 1, 0),
            Cut::PastPoint(bits) => (fraction as i32 + bias - bits, 0, 1),
        };
        let (thinning, ties) = (if self.is_thin { fraction } else { 0 }, u64::from(self.ties));
        for (position, value) in values.iter_mut().enumerate() {
            let (choice, bits) = (a.word(position as u32), b.number::<u64>(position as u32));
            let exponent = low + scaled(choice, high - low + 1);
            let cut = (start + scaled(choice >> 16, span) as i32 - slope * exponent as i32).max(0).min(fraction as i32);
            let random = (bits & (format.min_normal() - 1)) >> scaled(choice >> 11, thinning);
            let size = u64::from(exponent) << fraction | random >> cut << cut | ties << cut >> 1;
            let step = scaled((bits >> 47) as u32, 2 * self.nudge + 1);
            *value = nudged(format, size, step, self.nudge) | (bits >> 63) << (format.bits() - 1);
        }
    }
}

/// The float `step - bias` places further from zero.
#[inline(always)]
fn nudged(format: Format, bits: u64, step: u32, bias: u32) -> u64 {
    let size = (bits & (format.sign() - 1)).wrapping_add(step.into()).wrapping_sub(bias.into());
    bits & format.sign() | size & (format.sign() - 1)
}

/// Replaces one value in `odds` with a zero, an infinity, a NaN, or an end of the denormals or the finite numbers.
#[inline(always)]
fn sprinkle(format: Format, values: &mut [u64], odds: u32, noise: Stream) {
    let (normal, infinity, one) = (format.min_normal(), format.infinity(), format.encode(1.0, Rounding::NearestEven));
    let nans = [format.nan(), format.sign() - 1, infinity + 1, format.nan() - 1];
    let numbers = [0, 0, 0, 1, normal - 1, normal, one, one, one + normal, infinity - 1, infinity, infinity];
    let specials: [u64; 16] = std::array::from_fn(|index| *numbers.get(index).unwrap_or(&nans[index % 4]));
    for (position, value) in values.iter_mut().enumerate() {
        let choice = noise.word(position as u32);
        let special = specials[choice as usize >> 16 & 15] | u64::from(choice >> 31) << (format.bits() - 1);
        *value ^= (*value ^ special) & u64::from(scaled(choice, odds).min(1)).wrapping_sub(1);
    }
}

/// The significand of a dividend whose quotient by `divisor` is as near as can be to a number of `bits` bits,
/// but for a remainder of about `miss`.
fn hard_dividend(divisor: u64, bits: u32, miss: u64) -> u64 {
    let odd = divisor >> divisor.trailing_zeros();
    let inverse = (0..5).fold(odd, |x, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x))));
    let low = inverse.wrapping_mul(miss) & ((1 << bits) - 1);
    let quotient = low.max((1 << bits) - low);
    ((u128::from(odd) * u128::from(quotient) + (1 << (bits - 1))) >> bits) as u64
}

/// A number from 1 up to 4 whose root is all but halfway between two floats. A larger `index` is further off.
fn hard_square(format: Format, index: u64) -> u64 {
    let precision = format.fraction_bits() + 1;
    // Odd squares are 1 more than a multiple of 8, and each further bit of the root fixes one of the square.
    let miss = if index.is_multiple_of(2) { 4 * index + 1 } else { (4 * index + 3).wrapping_neg() };
    let fix = |root: u64, bit: u32| root + ((root.wrapping_mul(root).wrapping_sub(miss) >> bit & 1) << (bit - 1));
    let low = (3..precision + 2).fold(1, fix) & ((2 << precision) - 1);
    let root = u128::from(low.max((2 << precision) - low));
    format.encode((root * root) as f64 / (1u128 << (2 * precision)) as f64, Rounding::NearestEven)
}

static HARD_SQUARES: [LazyLock<[u64; 256]>; 4] = {
    fn table<const FORMAT: usize>() -> [u64; 256] {
        std::array::from_fn(|index| hard_square(FORMATS[FORMAT], index as u64))
    }
    [LazyLock::new(table::<0>), LazyLock::new(table::<1>), LazyLock::new(table::<2>), LazyLock::new(table::<3>)]
};

/// Changes `values` so that they stand in some relation to those of one or two other inputs.
#[inline(always)]
fn relate(format: Format, values: &mut [u64], [firsts, seconds]: [&[u64]; 2], dice: &mut Dice) {
    let (noise, nudge, fraction) = (dice.stream(), dice.pick(&[0, 1, 3]), format.fraction_bits());
    let (sign, exponent) = (format.sign(), format.infinity());
    macro_rules! each {
        (|$own:pat_param, $first:pat_param, $second:pat_param, $random:ident| $value:expr) => {
            for (position, (value, (&$first, &$second))) in
                values.iter_mut().zip(firsts.iter().zip(seconds)).enumerate()
            {
                let ($own, $random) = (*value, noise.word(position as u32));
                *value = $value;
            }
        };
    }
    let near = move |bits: u64, random: u32| nudged(format, bits, scaled(random, 2 * nudge + 1), nudge);
    match dice.below(8) {
        // Equal or opposite.
        0 | 1 => each!(|own, first, _, random| near(first & !sign | own & sign, random)),
        // About half a unit in the last place of the other.
        2 => each!(|own, first, _, random| {
            let below = u64::from(fraction - 1 + (random >> 30)) << fraction;
            let top_bits = own & (format.min_normal() - 1) & !(format.quiet() - 1);
            near((first & exponent).saturating_sub(below) | top_bits | own & sign, random)
        }),
        // So that the product or the quotient is at an end of the range.
        3 | 4 => {
            let (bias, depth) = (format.max_exponent(), dice.pick(&[1, fraction as i32 + 2]));
            let (lowest, span) = dice.pick(&[(bias - 1, 3), (1 - bias - depth, depth + 2)]);
            let (way, slope) = dice.pick(&[(1, -1), (1, 1), (-1, 1)]);
            each!(|own, first, _, random| {
                let (other, end) =
                    (((first & exponent) >> fraction) as i32 - bias, lowest + scaled(random, span as u32) as i32);
                let wanted = way * end + slope * other + bias;
                if (0..=2 * bias).contains(&wanted) { own & !exponent | (wanted as u64) << fraction } else { own }
            });
        }
        // The product of two others, which a fused sum leaves only the error of.
        5 => each!(|own, first, second, random| {
            near(
                format.encode(format.decode(first) * format.decode(second), Rounding::NearestEven) ^ own & sign,
                random,
            )
        }),
        _ => {
            let bits = fraction + dice.pick(&[2, 2, 2, 1, 0]);
            each!(|own, first, _, random| {
                let divisor = first & (format.min_normal() - 1) | format.min_normal();
                let dividend = hard_dividend(divisor, bits, (random >> 30 | 1).into()).max(1);
                own & (sign | exponent) | dividend << dividend.leading_zeros() << 1 >> (64 - fraction)
            });
        }
    }
}

/// Compiles `work` for each format, since a loop that asks about its format does not vectorise.
#[inline(always)]
fn specialised(format: Format, work: impl FnOnce(Format)) {
    match format {
        Format::Half => work(Format::Half),
        Format::BFloat => work(Format::BFloat),
        Format::Single => work(Format::Single),
        Format::Double => work(Format::Double),
    }
}

/// Makes the float inputs of a run of cases.
pub(super) struct FloatInputs<'h> {
    fields: &'h [(Field, Format)],
    simd: SimdLevel,
    values: Vec<Buffer<u64>>,
    /// The recipe for all of this batch, if it is a tame one.
    tame: Option<Recipe>,
}

impl<'h> FloatInputs<'h> {
    pub fn new(fields: &'h [(Field, Format)], simd: SimdLevel) -> Self {
        Self { fields, simd, values: vec![Buffer::default(); fields.len()], tame: None }
    }

    /// Makes the next batch tame, or not. A sum of many cases' floats is a NaN or an infinity unless all are ordinary.
    pub fn choose_taming(&mut self, dice: &mut Dice) {
        self.tame = match dice.below(6) {
            0 | 1 => Some(Recipe::exact(dice)),
            2 => Some(Recipe::PLAIN),
            _ => None,
        };
    }

    /// The bits of `len` floats for each field. Now and then there are none, which leaves the fields as integers.
    pub fn sample(&mut self, len: usize, dice: &mut Dice) -> impl Iterator<Item = (Field, &[u64])> {
        let count = if self.fields.is_empty() || self.tame.is_none() && dice.one_in(8) { 0 } else { self.fields.len() };
        if count > 0 {
            self.simd.vectorize(
                #[inline(always)]
                || self.fill(len, dice),
            );
        }
        self.fields.iter().zip(&self.values).take(count).map(|((field, _), values)| (*field, &**values))
    }

    #[inline(always)]
    fn fill(&mut self, len: usize, dice: &mut Dice) {
        let shared = match dice.below(8) {
            _ if self.tame.is_some() => self.tame,
            0 => Some(Recipe::exact(dice)),
            1 => Some(Recipe::PLAIN),
            2 => Some(Recipe::any(self.fields[0].1, dice)),
            _ => None,
        };
        for (&(_, format), values) in self.fields.iter().zip(&mut self.values) {
            let values = values.resized(len);
            let recipe = shared.unwrap_or_else(|| Recipe::any(format, dice));
            specialised(
                format,
                #[inline(always)]
                |format| recipe.fill(format, values, dice),
            );
            if shared.is_none() && dice.one_in(16) {
                let (squares, noise) = (&*HARD_SQUARES[format as usize], dice.stream());
                let (kept, taken) = (format.infinity() & !format.min_normal(), 2 * format.min_normal() - 1);
                for (position, value) in values.iter_mut().enumerate() {
                    let square = squares[(noise.word(position as u32) >> 24 >> (position % 8)) as usize];
                    *value = *value & kept | square & taken;
                }
            }
            if self.tame.is_none() && dice.one_in(if shared.is_some() { 12 } else { 3 }) {
                let (odds, noise) = (dice.pick(&[1, 2, 8]), dice.stream());
                specialised(
                    format,
                    #[inline(always)]
                    |format| sprinkle(format, values, odds, noise),
                );
            }
        }
        // Vectors meet element by element, so one distance serves all the fields.
        let count = self.fields.len();
        if count == 1 || self.tame.is_some() || dice.one_in(2) {
            return;
        }
        let (distance, start) = (1 + dice.below(count - 1), dice.below(count));
        for index in (start..start + count / 2).map(|index| index % count) {
            let format = self.fields[index].1;
            let (first, second) = ((index + distance) % count, (index + 2 * distance) % count);
            let second = if second == index || self.fields[second].1 != format { first } else { second };
            if self.fields[first].1 == format {
                let mut values = std::mem::take(&mut self.values[index]);
                let others = [&*self.values[first], &*self.values[second]];
                specialised(
                    format,
                    #[inline(always)]
                    |format| relate(format, &mut values, others, dice),
                );
                self.values[index] = values;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far a value is from halfway between two `f32`s, in their ULPs.
    fn distance_from_tie(value: f64) -> f64 {
        ((value.to_bits() & ((1 << 29) - 1)) as f64 / f64::from(1 << 29) - 0.5).abs()
    }

    #[test]
    fn hard_cases_lie_next_to_ties() {
        for index in 0..256 {
            let root = Format::Single.decode(hard_square(Format::Single, index)).sqrt();
            assert!(distance_from_tie(root) < 1e-4, "{root}");
            let divisor = 0x80_0001 + 0x7ffe * index;
            let quotient = hard_dividend(divisor, 25, 1) as f64 / divisor as f64;
            assert!(distance_from_tie(quotient) < 1e-7, "{quotient}");
        }
    }
}
