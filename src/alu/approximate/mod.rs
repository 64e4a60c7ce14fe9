//! The transcendental unit, bit for bit: reciprocal, roots, exponential, logarithm, sine and cosine.
//!
//! The unit cuts its argument's range into segments, and evaluates a cubic for each in fixed point. The coefficients,
//! and the place where each step rounds, are facts that AMD fitted to captures of gfx1100 and gfx1201 and published
//! in rocjitsu (ROCm/rocm-systems, MIT licence, © 2026 Advanced Micro Devices, Inc.). The tests hold them to AMD's
//! digests. MODE's rounding never counts.
//!
//! This file has what the functions share: NaNs, the formats, and the exception flags, which are IEEE 754's.

mod coefficients;
mod exponential;
mod fixed;
mod roots;
mod trigonometry;

pub(super) use exponential::{Exp, Log};
pub(super) use roots::{Rcp, Root, Rsq, Sqrt, reciprocals};
pub(super) use trigonometry::{Cos, Sin, two_over_pi};

use super::float::env::{Approximation, Exceptions, FloatEnv};
use super::float::format::{F16, F32, F64, Format, Host};

/// A function that the unit approximates.
pub(super) trait Curve {
    /// Whether floats follow MODE's denormal fields. Otherwise they are always flushed.
    const TAKES_DENORMALS: bool = false;

    /// The function itself, as well as the host knows it.
    fn ideal(x: f64) -> f64;
    /// Whether `y` is the function of `x` exactly. Both are finite.
    fn is_exact(x: f64, y: f64) -> bool;
    /// What the unit gives for a float that is no NaN.
    fn measured(a: F32) -> F32;

    /// What it gives for a half, before that is rounded to one.
    #[inline(always)]
    fn measured_half(a: F16) -> f32 {
        Self::measured(F32::nearest(a.value())).value()
    }
}

/// A float that rounds to the half nearest to the function.
fn ideal_half<C: Curve>(a: F16) -> f32 {
    let ideal = C::ideal(a.wide());
    let nearest = ideal as f32;
    if nearest.is_normal() { nearest.sum_to_odd((ideal - f64::from(nearest)) as f32) } else { nearest }
}

inlined! {
    /// Raises the flags of `result`, and passes a NaN argument on.
    fn conclude<C: Curve, F: Format>(env: &mut FloatEnv, a: F, result: F) -> F {
        let inexact = !env.is_host() && a.is_finite() & result.is_finite() && !C::is_exact(a.wide(), result.wide());
        let escapes = a.is_finite() & result.is_infinite();
        env.raise_if(result.is_nan() & !a.is_nan(), Exceptions::INVALID);
        env.raise_if(escapes & a.is_zero(), Exceptions::DIVIDE_BY_ZERO);
        env.raise_if(escapes & !a.is_zero(), Exceptions::OVERFLOW | Exceptions::INEXACT);
        env.raise_if(inexact, Exceptions::INEXACT);
        env.raise_if(inexact & (result.exponent() == 0), Exceptions::UNDERFLOW);
        if a.is_nan() { a.quieted() } else if result.is_nan() { F::new(F::DEFAULT_NAN) } else { result }
    }

    pub fn single<C: Curve>(env: &mut FloatEnv, a: F32) -> F32 {
        let a = env.input(a.flushed_if(!C::TAKES_DENORMALS));
        let result = match env.approximation {
            Approximation::Hardware => C::measured(a),
            Approximation::Nearest => F32::nearest(C::ideal(a.wide()) as f32),
        };
        conclude::<C, F32>(env, a, result.flushed_if(!(C::TAKES_DENORMALS & env.keeps_outputs::<F32>())))
    }

    /// `a` rounded to 25 bits. It stands in where no capture shows the last bits: as coarse as the measured results, so
    /// that too few refinements show, and without their quirks, on which no verdict should then rest. Next to a
    /// power of two it stays exact, since Newton's steps cannot mend a last bit there.
    fn shortened(a: F64) -> F64 {
        const CUT: u32 = 28;
        let rounded = F64(a.0.wrapping_add(1 << (CUT - 1)) >> CUT << CUT);
        if (rounded.fraction() != 0) & (a.exponent() != 0) { rounded } else { a }
    }

    pub fn double<C: Root>(env: &mut FloatEnv, a: F64) -> F64 {
        let a = env.input(a);
        let ideal = F64::nearest(C::ideal(a.value()));
        let is_ordinary = a.is_finite() & !a.is_zero() & !ideal.is_nan();
        let measured = if env.has_measured_doubles { C::measured_double(a) } else { shortened(ideal) };
        let result = if is_ordinary & (env.approximation == Approximation::Hardware) { measured } else { ideal };
        conclude::<C, F64>(env, a, result.flushed_if(!env.keeps_outputs::<F64>()))
    }

    /// With FP16_OVFL, even a division by zero gives the largest half.
    pub fn half<C: Curve>(env: &mut FloatEnv, a: F16) -> F16 {
        let a = env.input(a);
        let wide = match env.approximation {
            Approximation::Hardware => C::measured_half(a),
            Approximation::Nearest => ideal_half::<C>(a),
        };
        let narrowed = if wide.is_nan() { F16::new(F16::DEFAULT_NAN) } else { F16::nearest(wide) };
        let result = conclude::<C, F16>(env, a, narrowed.flushed_if(!env.keeps_outputs::<F16>()));
        if a.is_finite() & env.caps_overflow::<F16>() { largest_for_infinity(result) } else { result }
    }

    fn largest_for_infinity<F: Format>(a: F) -> F { if a.is_infinite() { a.with_magnitude(F::LARGEST) } else { a } }

    /// The reciprocal without its float flags.
    pub fn rcp_quiet(env: &mut FloatEnv, a: F32) -> F32 { single::<Rcp>(&mut { *env }, a) }

    pub fn rcp_iflag(env: &mut FloatEnv, a: F32) -> F32 {
        env.raise_if(a.exponent() == 0, Exceptions::INTEGER_DIVIDE_BY_ZERO);
        rcp_quiet(env, a)
    }
}

/// GFX6's `_clamp` forms of the reciprocals.
pub fn clamped<C: Root>(env: &mut FloatEnv, a: F32) -> F32 {
    largest_for_infinity(single::<C>(env, a))
}

pub fn clamped_double<C: Root>(env: &mut FloatEnv, a: F64) -> F64 {
    largest_for_infinity(double::<C>(env, a))
}

/// Only negative infinity is clamped.
pub fn clamped_log(env: &mut FloatEnv, a: F32) -> F32 {
    let result = single::<Log>(env, a);
    if result.is_negative() { largest_for_infinity(result) } else { result }
}

/// GFX6's `_legacy` forms of the reciprocals, which give zero in place of infinity.
pub fn legacy<C: Root>(env: &mut FloatEnv, a: F32) -> F32 {
    let result = single::<C>(env, a);
    if result.is_infinite() { result.with_magnitude(0) } else { result }
}
