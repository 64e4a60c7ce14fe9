//! The unit's fixed-point steps. "Qn" means a number in units of 2^-n.

use crate::alu::float::format::{F32, F64, Format, Host};

inlined! {
    /// `value / 2^shift` to nearest, ties to even.
    pub fn rounded(value: u64, shift: u32) -> u64 { (value + ((1 << (shift - 1)) - 1) + (value >> shift & 1)) >> shift }

    /// `a * b / 2^shift` as the multipliers round it: to 24 significant bits if it has 25.
    pub fn product(a: u32, b: u32, shift: u32) -> u32 {
        let exact = u64::from(a) * u64::from(b);
        (if exact >> (shift + 24) == 0 { rounded(exact, shift) } else { rounded(exact, shift + 1) << 1 }) as u32
    }

    /// [`product`] by the host's float multiplier, which rounds alike. Each factor has at most 24 significant bits.
    pub fn float_product(a: u32, b: u32, shift: u32) -> u32 {
        let (a, b, unit) = (a as i32 as f32 * f32::power_of_two(-(shift as i32)), b as i32 as f32, f32::power_of_two(23));
        // Below 2^23 a float has places after the point, which adding that much rounds away.
        let (small, large) = (a.mul_add(b, unit).to_bits() - unit.to_bits(), a * b);
        // Its bits count by ones up to 2^24, and then by twos.
        let steps = large.to_bits().wrapping_sub(unit.to_bits());
        if large < unit { small } else { steps.wrapping_add(steps.max(1 << 23)) }
    }

    /// `a² / 2^shift`, truncated.
    pub fn square(a: u32, shift: u32) -> u32 { ((u64::from(a) * u64::from(a)) >> shift) as u32 }
}

/// The float at or below `value / 2^point`. The value has at most 53 bits and is not zero.
pub fn float_below(value: u64, point: u32) -> F32 {
    let exact = F64::nearest(value as f64 * f64::power_of_two(-(point as i32)));
    F32::nearest(F64(exact.0 >> 29 << 29).value() as f32)
}

/// The float at or above `value / 2^point`. The value has from 25 to 53 bits.
pub fn float_above(value: u64, point: u32) -> F32 {
    F32(float_below(value - 1, point).0 + 1)
}
