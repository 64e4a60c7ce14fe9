//! The reciprocal, the square root and its reciprocal.
//!
//! Floats and doubles go through the same cubics, which read 29 bits of the fraction (28 for the square root). A float
//! is the sum rounded to nearest. A double is the sum itself, so it is good to only about 25 bits.

use super::coefficients::{RCP, RSQ, SQRT, Segment};
use super::fixed::{float_product, product, rounded, square};
use super::{Curve, conclude};
use crate::alu::float::arithmetic::split;
use crate::alu::float::format::{F32, F64, Format, Host};
use crate::alu::{CHUNK, Chunk, FloatEnv};
use crate::simd::{Permuter, Table};

/// A function that doubles have too.
pub(crate) trait Root: Curve {
    /// What the unit gives for a finite double that is not zero, and has such a root.
    fn measured_double(a: F64) -> F64;
}

pub(crate) struct Rcp;
pub(crate) struct Rsq;
pub(crate) struct Sqrt;

/// An argument's place in its segment.
const OFFSET_BITS: u32 = 24;
const OFFSET: u32 = (1 << OFFSET_BITS) - 1;

inlined! {
    /// The quadratic and cubic terms. The shifts bring the two coefficients to one scale.
    fn curvature([.., quadratic, cubic]: Segment, offset: u32, up: u32, down: u32) -> u64 {
        let slope = (quadratic << up) - rounded((cubic * ((offset >> 4) + 1)).into(), down) as u32;
        product(slope, square(offset >> 7, 10), 23).into()
    }

    /// `1 / x` in Q35, where `position` is the Q29 fraction of x.
    fn reciprocal(position: u32) -> u64 {
        let (segment, offset) = (RCP[(position >> OFFSET_BITS) as usize % 32], position & OFFSET);
        let linear = (product(segment[1], offset, 20) + 1) >> 1;
        (u64::from(segment[0]) << 9) - (u64::from(linear) << 6) + curvature(segment, offset, 8, 12)
    }

    /// The linear term of [`reciprocal`], for a float's fraction. Words and floats vectorise better than long products.
    fn linear_term(linear: u32, fraction: u32) -> u32 { (float_product(linear, fraction << 6 & OFFSET, 20) + 1) >> 1 }

    /// Likewise the two factors of its [`curvature`], given both coefficients in one word.
    fn curvature_factors(bends: u32, fraction: u32) -> [u32; 2] {
        let offset = fraction << 6 & OFFSET;
        let bend = (bends & 0xffff) * ((offset >> 4) + 1);
        let slope = (bends >> 16 << 8) - ((bend + 0x7ff + (bend >> 12 & 1)) >> 12);
        // A quarter of a square, truncated, is the product of its root's two halves.
        [slope, ((offset >> 8) * (((offset >> 7) + 1) >> 1)) >> 8]
    }

    /// The sum of those terms, rounded to Q24.
    fn sum_of_terms(constant: u32, linear: u32, [slope, square]: [u32; 2]) -> u32 {
        let rest = ((constant % 8) << 9).wrapping_add(float_product(slope, square, 23)).wrapping_sub(linear << 6) as i32;
        (constant / 8 * 2).wrapping_add_signed((rest + 0x3ff + (rest >> 11 & 1)) >> 11)
    }

    /// The reciprocal of a float, given that of its fraction in Q24.
    fn scaled_reciprocal(a: F32, significand: u32) -> F32 {
        // A result that is too small, like that of infinity, comes out denormal or negative.
        let finite = (float(significand.into(), F32::BIAS - 1 - a.exponent()) as i32).max(0);
        a.with_magnitude(if a.is_zero() { F32::INFINITY } else { (finite as u32).into() })
    }

    /// `1 / √x` in Q36, where `position` is the Q29 fraction of x, below a bit that doubles x.
    fn reciprocal_root(position: u32) -> u64 {
        let (index, offset) = ((position >> OFFSET_BITS) as usize % 64, position & OFFSET);
        // The last segment's linear term misses two bits, which a float does not have.
        let seen = if index % 32 == 31 { offset & !0x30 } else { offset };
        let linear = (product(RSQ[index][1], seen, 19) + 3) >> 2;
        (u64::from(RSQ[index][0]) << 10) - (u64::from(linear) << 7) + curvature(RSQ[index], offset, 9, 11)
    }

    /// `√x` in Q35, where `position` is the Q28 fraction of x, below a bit that doubles x.
    fn root(position: u32) -> u64 {
        let (segment, offset) = (SQRT[(position >> OFFSET_BITS) as usize % 32], position & OFFSET);
        let linear = product(segment[1], offset, 21) >> 1;
        (1 << 35) + (u64::from(segment[0]) << 10) + (u64::from(linear) << 7) - curvature(segment, offset, 8, 11)
    }

    /// A normal number's top `bits` fraction bits below its exponent's parity, and half of that exponent.
    fn halve<F: Format>(fraction: u64, exponent: i32, bits: u32) -> (u32, i32) {
        let top = fraction << bits.saturating_sub(F::FRACTION_BITS) >> F::FRACTION_BITS.saturating_sub(bits);
        ((exponent as u32 & 1) << bits | top as u32, exponent >> 1)
    }

    /// The float `significand × 2^(exponent - 23)`, where the significand is from 2^23 to 2^24.
    fn float(significand: u64, exponent: i32) -> u32 {
        (((exponent + F32::BIAS - 1) << 23) + significand as i32) as u32
    }

    /// The double `value × 2^exponent`, which is exact unless it overflows.
    fn double(value: u64, exponent: i32) -> F64 {
        let whole = F64(F64::ONE + 52 * F64::MIN_NORMAL + value).value() - f64::power_of_two(52);
        F64::nearest(whole * f64::power_of_two(exponent >> 1) * f64::power_of_two(exponent - (exponent >> 1)))
    }

    /// A double's fraction and exponent, even if it is denormal.
    fn normalised(a: F64) -> (u64, i32) {
        let (mantissa, exponent) = split(a);
        (mantissa.fraction(), exponent - 1)
    }

    /// What a root of `a` is, given its value if `a` is positive and normal, and those at zero and infinity.
    fn real_root(a: F32, ordinary: u32, [at_zero, at_infinity]: [u64; 2]) -> F32 {
        let positive = if a.is_finite() { F32(ordinary) } else { F32::new(at_infinity) };
        let nonzero = if a.is_negative() { F32::new(F32::DEFAULT_NAN) } else { positive };
        if a.is_zero() { a.with_magnitude(at_zero) } else { nonzero }
    }
}

impl Curve for Rcp {
    inlined! {
        fn ideal(x: f64) -> f64 { 1.0 / x }
        fn is_exact(x: f64, y: f64) -> bool { x.mul_add(y, -1.0) == 0.0 }

        fn measured(a: F32) -> F32 {
            scaled_reciprocal(a, rounded(reciprocal((a.fraction() as u32) << 6), 11) as u32)
        }
    }
}

/// [`RCP`] by coefficient. The last two share a word.
static RCP_COLUMNS: [Table; 3] = {
    let (mut columns, mut at) = ([[0; 32]; 3], 0);
    while at < 32 {
        let [constant, linear, quadratic, cubic] = RCP[at];
        [columns[0][at], columns[1][at], columns[2][at]] = [constant, linear, quadratic << 16 | cubic];
        at += 1;
    }
    [Table::new(columns[0]), Table::new(columns[1]), Table::new(columns[2])]
};

/// The reciprocals of floats, of which every integer division needs one. Exceptions are not recorded.
///
/// It goes in short loops, since the host cannot overlap the rounds of a long one.
#[inline(always)]
pub fn reciprocals<'a>(permuter: Permuter, env: FloatEnv, rows: impl Iterator<Item = (&'a mut Chunk, &'a Chunk)>) {
    let [mut segments, mut constants, mut linears, mut bends] = [[0; CHUNK]; 4];
    for (Chunk(out), &Chunk(floats)) in rows {
        for at in 0..CHUNK {
            segments[at] = floats[at] >> (OFFSET_BITS - 6);
        }
        permuter.look_up(&RCP_COLUMNS, &segments, [&mut constants, &mut linears, &mut bends]);
        for at in 0..CHUNK {
            linears[at] = linear_term(linears[at], floats[at]);
        }
        for at in 0..CHUNK {
            [bends[at], segments[at]] = curvature_factors(bends[at], floats[at]);
        }
        for at in 0..CHUNK {
            constants[at] = sum_of_terms(constants[at], linears[at], [bends[at], segments[at]]);
        }
        for at in 0..CHUNK {
            let measured = scaled_reciprocal(F32(floats[at]).flushed_if(true), constants[at]).flushed_if(true);
            out[at] = conclude::<Rcp, F32>(&mut env.on_host(), F32(floats[at]), measured).0;
        }
    }
}

impl Root for Rcp {
    /// A power of two is exact. So is the side that the result lies on, just above or below one.
    #[inline(always)]
    fn measured_double(a: F64) -> F64 {
        let (fraction, exponent) = normalised(a);
        let (position, is_last) = ((fraction >> 23) as u32, fraction == F64::MIN_NORMAL - 1);
        let bias = if position >> OFFSET_BITS == 0 { 0 } else { 256 };
        let result = double(if is_last { 1 << 34 } else { reciprocal(position) + bias }, -35 - exponent);
        let step = i64::from(is_last) - i64::from((position == 0) & (fraction != 0));
        a.with_magnitude(result.0.wrapping_add_signed(if result.is_finite() { step } else { 0 }))
    }
}

impl Curve for Rsq {
    inlined! {
        fn ideal(x: f64) -> f64 { 1.0 / x.sqrt() }
        fn is_exact(x: f64, y: f64) -> bool { (F64::nearest(y).fraction() == 0) & (y * x * y == 1.0) }

        fn measured(a: F32) -> F32 {
            let (position, half) = halve::<F32>(a.fraction(), a.exponent() - F32::BIAS, 29);
            real_root(a, float(rounded(reciprocal_root(position), 12), -1 - half), [F32::INFINITY, 0])
        }
    }
}

impl Root for Rsq {
    #[inline(always)]
    fn measured_double(a: F64) -> F64 {
        let (fraction, exponent) = normalised(a);
        let (position, half) = halve::<F64>(fraction, exponent, 29);
        let bias = if position >> OFFSET_BITS & 31 == 0 { 0 } else { 512 };
        F64(double(reciprocal_root(position) + bias, -36 - half).0 - u64::from((position == 0) & (fraction != 0)))
    }
}

impl Curve for Sqrt {
    inlined! {
        fn ideal(x: f64) -> f64 { x.sqrt() }
        fn is_exact(x: f64, y: f64) -> bool { (x == 0.0) | (x / y == y) & (y.mul_add(y, -x) == 0.0) }

        fn measured(a: F32) -> F32 {
            let (position, half) = halve::<F32>(a.fraction(), a.exponent() - F32::BIAS, 28);
            real_root(a, float(rounded(root(position), 12), half), [0, F32::INFINITY])
        }
    }
}

impl Root for Sqrt {
    /// Not even the root of 1 is exact.
    #[inline(always)]
    fn measured_double(a: F64) -> F64 {
        let (fraction, exponent) = normalised(a);
        let (position, half) = halve::<F64>(fraction, exponent, 28);
        let bias = if position >> OFFSET_BITS & 15 == 15 { 0 } else { 512 };
        double(root(position) + bias, half - 35)
    }
}

#[test]
fn the_quick_reciprocal_is_the_cubic() {
    let differs = |&fraction: &u32| {
        let [constant, linear, bends] = RCP_COLUMNS.each_ref().map(|column| column.words[fraction as usize >> 18]);
        let quick = sum_of_terms(constant, linear_term(linear, fraction), curvature_factors(bends, fraction));
        u64::from(quick) != rounded(reciprocal(fraction << 6), 11)
    };
    assert_eq!((0..1 << 23).find(differs), None);
}
