//! The hardware's reciprocal, bit for bit.
//!
//! It gives one of the two floats around 1/x, and `rcp-f32.bits` has a bit set for each
//! mantissa where that is the farther one. The table records captures made by AMD on gfx1100
//! and gfx1201, published as figures in rocjitsu (ROCm/rocm-systems, MIT licence,
//! © 2026 Advanced Micro Devices, Inc.).

use super::float_env::{Exceptions, F32, FloatEnv, Format, Reciprocal};

const MANTISSA: u32 = F32::MIN_NORMAL - 1;

/// Whole words, so that SIMD can gather them.
static FARTHER: &[[u8; 4]; 1 << 18] = include_bytes!("rcp-f32.bits").as_chunks().0.first_chunk().unwrap();

inlined! {
    /// Denormal arguments and results are flushed whatever MODE says.
    fn reciprocal(a: F32, rounding: Reciprocal) -> F32 {
        let mantissa = a.0 & MANTISSA;
        let nearest = (1.0 / f32::from_bits(mantissa | F32::ONE)).to_bits();
        let farther = u32::from_le_bytes(FARTHER[mantissa as usize >> 5]) >> (mantissa & 31) & 1;
        let step = if rounding == Reciprocal::Hardware { farther } else { 0 };
        // The significands' product is within 2^23 of 2^47, so its low word is the signed error.
        let error = (nearest & MANTISSA | F32::MIN_NORMAL).wrapping_mul(mantissa | F32::MIN_NORMAL) as i32;
        let rounded = if error > 0 { nearest - step } else { nearest + step };
        let scaled = (rounded + F32::ONE).wrapping_sub(a.0 & F32::INFINITY);
        let finite = if (scaled as i32) < F32::MIN_NORMAL as i32 { 0 } else { scaled };
        let magnitude = if a.magnitude() < F32::MIN_NORMAL { F32::INFINITY } else { finite };
        if a.is_nan() { a.quieted() } else { F32(a.0 & F32::SIGN | magnitude) }
    }

    pub fn rcp(env: &mut FloatEnv, a: F32) -> F32 {
        let result = reciprocal(a, env.reciprocal);
        let normal = (F32::MIN_NORMAL..F32::INFINITY).contains(&a.magnitude());
        env.raise_if(a.is_signalling(), Exceptions::INVALID);
        env.raise_if(a.magnitude() < F32::MIN_NORMAL, Exceptions::DIVIDE_BY_ZERO);
        env.raise_if(normal & (a.0 & MANTISSA != 0), Exceptions::INEXACT);
        env.raise_if(normal & (result.magnitude() == 0), Exceptions::UNDERFLOW | Exceptions::INEXACT);
        result
    }

    pub fn rcp_quiet(env: &mut FloatEnv, a: F32) -> F32 { reciprocal(a, env.reciprocal) }

    pub fn rcp_iflag(env: &mut FloatEnv, a: F32) -> F32 {
        env.raise_if(a.magnitude() < F32::MIN_NORMAL, Exceptions::INTEGER_DIVIDE_BY_ZERO);
        reciprocal(a, env.reciprocal)
    }
}
