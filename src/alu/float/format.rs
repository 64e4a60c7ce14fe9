//! The binary float formats, as bits.

use num_traits::Float;

/// The bits of a half float.
#[derive(Clone, Copy)]
pub(crate) struct F16(pub u16);

/// The bits of a bfloat: the high half of a float.
#[derive(Clone, Copy)]
pub(crate) struct Bf16(pub u16);

/// The bits of a float.
#[derive(Clone, Copy)]
pub(crate) struct F32(pub u32);

/// The bits of a double.
#[derive(Clone, Copy)]
pub(crate) struct F64(pub u64);

/// A float type of the host.
pub(crate) trait Host: Float + Into<f64> + 'static {
    /// `2^exponent`, which must be a normal number.
    fn power_of_two(exponent: i32) -> Self;
    fn round_even(self) -> Self;
    /// The rounded sum, and what it lacks of the exact one.
    fn two_sum(self, other: Self) -> (Self, Self);
    /// A sum that is made odd if it loses bits, so that rounding it again cannot take it for a tie.
    fn sum_to_odd(self, other: Self) -> Self;
}

macro_rules! host {
    ($($float:ty: $bits:ty),*) => {$(
        impl Host for $float {
            inlined! {
                fn power_of_two(exponent: i32) -> Self {
                    Self::from_bits((exponent.wrapping_add(Self::MAX_EXP - 1) as $bits) << (Self::MANTISSA_DIGITS - 1))
                }

                fn round_even(self) -> Self { self.round_ties_even() }

                fn two_sum(self, other: Self) -> (Self, Self) {
                    let sum = self + other;
                    let other_part = sum - self;
                    (sum, (self - (sum - other_part)) + (other - other_part))
                }

                fn sum_to_odd(self, other: Self) -> Self {
                    let (sum, error) = self.two_sum(other);
                    let truncated = sum.to_bits().wrapping_sub(((error < 0.0) != (sum < 0.0)).into());
                    if error.abs() > 0.0 { Self::from_bits(truncated | 1) } else { sum }
                }
            }
        }
    )*};
}

host!(f32: u32, f64: u64);

/// A binary float format. Bits are handled as `u64` in all of them; the optimiser narrows most work again.
pub(crate) trait Format: Copy {
    /// The narrowest host type that holds every value.
    type Host: Host;
    const BITS: u32;
    const FRACTION_BITS: u32;
    /// Where the format's rounding field lies in MODE; its denormal field is four bits higher.
    const MODE_SHIFT: u32;
    /// Whether MODE.FP16_OVFL applies.
    const IS_HALF: bool = Self::FRACTION_BITS == 10;
    const SIGN: u64 = 1 << (Self::BITS - 1);
    const MIN_NORMAL: u64 = 1 << Self::FRACTION_BITS;
    const INFINITY: u64 = Self::SIGN - Self::MIN_NORMAL;
    const LARGEST: u64 = Self::INFINITY - 1;
    const QUIET: u64 = Self::MIN_NORMAL / 2;
    /// The NaN that an invalid operation gives.
    const DEFAULT_NAN: u64 = Self::SIGN | Self::INFINITY | Self::QUIET;
    const BIAS: i32 = (Self::INFINITY >> (Self::FRACTION_BITS + 1)) as i32;
    const ONE: u64 = (Self::BIAS as u64) << Self::FRACTION_BITS;

    fn new(bits: u64) -> Self;
    fn bits(self) -> u64;
    fn value(self) -> Self::Host;
    /// The nearest number of the format, ties to even. Of a NaN, anything.
    fn nearest(value: Self::Host) -> Self;

    inlined! {
        fn signed(negative: bool, magnitude: u64) -> Self {
            Self::new(magnitude | if negative { Self::SIGN } else { 0 })
        }
        fn magnitude(self) -> u64 { self.bits() & (Self::SIGN - 1) }
        /// The exponent field, which is biased.
        fn exponent(self) -> i32 { (self.magnitude() >> Self::FRACTION_BITS) as i32 }
        fn fraction(self) -> u64 { self.bits() & (Self::MIN_NORMAL - 1) }
        fn is_negative(self) -> bool { self.bits() & Self::SIGN != 0 }

        /// Whether its magnitude is less. The optimiser would not narrow such a comparison.
        fn is_below(self, magnitude: u64) -> bool {
            if Self::BITS > 32 {
                self.magnitude() < magnitude
            } else {
                self.bits() as u32 & (Self::SIGN - 1) as u32 <= (magnitude - 1) as u32
            }
        }

        fn is_zero(self) -> bool { self.is_below(1) }
        fn is_denormal(self) -> bool { !self.is_zero() & self.is_below(Self::MIN_NORMAL) }
        fn is_finite(self) -> bool { self.is_below(Self::INFINITY) }
        fn is_infinite(self) -> bool { !self.is_finite() & !self.is_nan() }
        fn is_nan(self) -> bool { !self.is_below(Self::INFINITY + 1) }
        fn is_signalling(self) -> bool { self.is_nan() & self.is_below(Self::INFINITY | Self::QUIET) }
        fn quieted(self) -> Self { Self::new(self.bits() | Self::QUIET) }
        fn negated_if(self, negate: bool) -> Self { Self::new(self.bits() ^ if negate { Self::SIGN } else { 0 }) }
        fn with_magnitude(self, magnitude: u64) -> Self { Self::new(self.bits() & Self::SIGN | magnitude) }
        fn wide(self) -> f64 { self.value().into() }

        /// A NaN quieted, and anything else as it is.
        fn silenced(self) -> Self { if self.is_nan() { self.quieted() } else { self } }

        fn flushed_if(self, flush: bool) -> Self {
            if flush & self.is_below(Self::MIN_NORMAL) { self.with_magnitude(0) } else { self }
        }
    }
}

impl Format for F16 {
    type Host = f32;
    const BITS: u32 = 16;
    const FRACTION_BITS: u32 = 10;
    const MODE_SHIFT: u32 = 2;
    inlined! {
        fn new(bits: u64) -> Self { Self(bits as u16) }
        fn bits(self) -> u64 { self.0.into() }

        fn value(self) -> f32 {
            let magnitude = self.magnitude() as u32;
            let denormal = (magnitude as i32 as f32 * f32::power_of_two(-24)).to_bits();
            let rebias = if self.is_finite() { F32::BIAS - Self::BIAS } else { 2 * (F32::BIAS - Self::BIAS) };
            let widened = if self.exponent() == 0 { denormal } else { (magnitude << 13) + ((rebias as u32) << 23) };
            f32::from_bits(widened | u32::from(self.is_negative()) << 31)
        }

        fn nearest(value: f32) -> Self {
            let magnitude = value.abs().to_bits();
            // Beside one half, a float's last place is worth the least denormal.
            let denormal = (value.abs() + 0.5).to_bits().wrapping_sub(0.5f32.to_bits());
            let rounded = (magnitude + 0xfff + (magnitude >> 13 & 1)) >> 13;
            let normal = rounded.wrapping_sub(((F32::BIAS - Self::BIAS) as u32) << 10).min(Self::INFINITY as u32);
            let narrowed = if value.abs() < f32::power_of_two(1 - Self::BIAS) { denormal } else { normal };
            Self::signed(value.is_sign_negative(), narrowed.into())
        }
    }
}

impl Format for Bf16 {
    type Host = f32;
    const BITS: u32 = 16;
    const FRACTION_BITS: u32 = 7;
    const MODE_SHIFT: u32 = 0;
    inlined! {
        fn new(bits: u64) -> Self { Self(bits as u16) }
        fn bits(self) -> u64 { self.0.into() }
        fn value(self) -> f32 { f32::from_bits(u32::from(self.0) << 16) }
        fn nearest(value: f32) -> Self {
            Self((value.to_bits().wrapping_add(0x7fff + (value.to_bits() >> 16 & 1)) >> 16) as u16)
        }
    }
}

impl Format for F32 {
    type Host = f32;
    const BITS: u32 = 32;
    const FRACTION_BITS: u32 = 23;
    const MODE_SHIFT: u32 = 0;
    inlined! {
        fn new(bits: u64) -> Self { Self(bits as u32) }
        fn bits(self) -> u64 { self.0.into() }
        fn value(self) -> f32 { f32::from_bits(self.0) }
        fn nearest(value: f32) -> Self { Self(value.to_bits()) }
    }
}

impl Format for F64 {
    type Host = f64;
    const BITS: u32 = 64;
    const FRACTION_BITS: u32 = 52;
    const MODE_SHIFT: u32 = 2;
    inlined! {
        fn new(bits: u64) -> Self { Self(bits) }
        fn bits(self) -> u64 { self.0 }
        fn value(self) -> f64 { f64::from_bits(self.0) }
        fn nearest(value: f64) -> Self { Self(value.to_bits()) }
    }
}
