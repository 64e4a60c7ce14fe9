//! Float arithmetic, compares and conversions.

use num_traits::AsPrimitive;

use super::arithmetic::{self, Narrow};
use super::float_env::{Exceptions, F16, F32, FloatEnv, Format, Mode};
use super::relation::UNORDERED;
use super::subword::pack;

/// `a + b` rounded to odd, so that rounding it again to a narrower format is exact.
fn sum_to_odd(a: f64, b: f64, rounds_down: bool) -> f64 {
    let sum = a + b;
    let b_part = sum - a;
    let error = (a - (sum - b_part)) + (b - b_part);
    if sum == 0.0 && rounds_down {
        return -(-a - b);
    }
    if error == 0.0 || !sum.is_finite() {
        return sum;
    }
    f64::from_bits((sum.to_bits() - u64::from((error < 0.0) != (sum < 0.0))) | 1)
}

inlined! {
    /// An arithmetic operation: `host` computes it rounded to nearest, `exact` as
    /// [`FloatEnv::round`] needs. A NaN result is the first NaN argument, quieted.
    fn operate<F: Format, const N: usize>(
        env: &mut FloatEnv,
        args: [F; N],
        host: impl Fn([f32; N]) -> f32,
        exact: impl Fn([f64; N]) -> f64,
    ) -> F {
        let (mut values, mut nan, mut any_nan) = ([0.0; N], F::new(F::SIGN | F::INFINITY), false);
        for index in (0..N).rev() {
            values[index] = env.input(args[index]).value();
            nan = if args[index].is_nan() { args[index] } else { nan };
            any_nan |= args[index].is_nan();
        }
        if env.uses_host::<F>() {
            let result = host(values);
            let number = F::new(result.to_bits()).flushed_if(!env.keeps_outputs::<F>());
            return if result.is_nan() { nan.quieted() } else { number };
        }
        let result = exact(values.map(f64::from));
        env.raise_if(result.is_nan() && !any_nan, Exceptions::INVALID);
        if result.is_nan() { nan.quieted() } else { env.round(result) }
    }

    pub fn add<F: Format>(env: &mut FloatEnv, a: F, b: F) -> F {
        let down = env.rounds_down::<F>();
        operate(env, [a, b], |[a, b]| a + b, |[a, b]| sum_to_odd(a, b, down))
    }

    pub fn sub<F: Format>(env: &mut FloatEnv, a: F, b: F) -> F { add(env, a, F::new(b.bits() ^ F::SIGN)) }
    pub fn mul<F: Format>(env: &mut FloatEnv, a: F, b: F) -> F { operate(env, [a, b], |[a, b]| a * b, |[a, b]| a * b) }

    /// Zero times anything is +0.
    pub fn mul_legacy(env: &mut FloatEnv, a: F32, b: F32) -> F32 {
        if (env.input(a).magnitude() == 0) | (env.input(b).magnitude() == 0) { F32(0) } else { mul(env, a, b) }
    }

    pub fn fma<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F {
        let down = env.rounds_down::<F>();
        // Zero times infinity is invalid even beside a NaN addend.
        let (x, y) = (env.input(a).magnitude(), env.input(b).magnitude());
        let c = if c.is_nan() & (x.min(y) == 0) & (x.max(y) == F::INFINITY) { F::new(0) } else { c };
        operate(env, [a, b, c], |[a, b, c]| a.mul_add(b, c), |[a, b, c]| sum_to_odd(a * b, c, down))
    }

    pub fn mad<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F {
        env.under(env.mode - Mode::DENORM_32 - Mode::DENORM_16, #[inline(always)] |env| {
            let product = mul(env, a, b);
            add(env, product, c)
        })
    }

    pub fn ldexp(env: &mut FloatEnv, a: F32, exponent: i32) -> F32 {
        // Past this every finite value overflows or vanishes.
        let scale = f64::from_bits(((exponent.clamp(-400, 400) + 1023) as u64) << 52);
        operate(env, [a], |[a]| (f64::from(a) * scale) as f32, |[a]| a * scale)
    }

    pub fn trunc<F: Format>(env: &mut FloatEnv, a: F) -> F { operate(env, [a], |[a]| a.trunc(), |[a]| a.trunc()) }
    pub fn ceil<F: Format>(env: &mut FloatEnv, a: F) -> F { operate(env, [a], |[a]| a.ceil(), |[a]| a.ceil()) }
    pub fn floor<F: Format>(env: &mut FloatEnv, a: F) -> F { operate(env, [a], |[a]| a.floor(), |[a]| a.floor()) }

    pub fn round_even<F: Format>(env: &mut FloatEnv, a: F) -> F {
        operate(env, [a], |[a]| a.round_ties_even(), |[a]| a.round_ties_even())
    }

    /// The lesser or greater of two numbers, with -0 below +0. Only the input denormal mode counts.
    fn extreme<F: Format>(env: &mut FloatEnv, a: F, b: F, lesser: bool) -> F {
        let seen = (env.input(a), env.input(b));
        let (a, b) = if env.min_max_flush { seen } else { (a, b) };
        let first = (a.value().total_cmp(&b.value()).is_lt() == lesser) & !a.is_nan() | b.is_nan();
        if first { a } else { b }
    }

    /// A NaN loses to a number, unless it signals in IEEE mode.
    fn extreme_number<F: Format>(env: &mut FloatEnv, a: F, b: F, lesser: bool) -> F {
        let ieee = env.mode.contains(Mode::IEEE);
        let number = extreme(env, a, b, lesser);
        let result = if ieee & a.is_signalling() { a } else if ieee & b.is_signalling() { b } else { number };
        if result.is_nan() { result.quieted() } else { result }
    }

    fn extreme_or_nan<F: Format>(env: &mut FloatEnv, a: F, b: F, lesser: bool) -> F {
        let number = extreme(env, a, b, lesser);
        let first = a.is_signalling() | a.is_nan() & !b.is_signalling();
        if first { a.quieted() } else if b.is_nan() { b.quieted() } else { number }
    }

    pub fn min_number<F: Format>(env: &mut FloatEnv, a: F, b: F) -> F { extreme_number(env, a, b, true) }
    pub fn max_number<F: Format>(env: &mut FloatEnv, a: F, b: F) -> F { extreme_number(env, a, b, false) }
    pub fn minimum<F: Format>(env: &mut FloatEnv, a: F, b: F) -> F { extreme_or_nan(env, a, b, true) }
    pub fn maximum<F: Format>(env: &mut FloatEnv, a: F, b: F) -> F { extreme_or_nan(env, a, b, false) }

    pub fn min3<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F { chain(env, min_number, min_number, [a, b, c]) }
    pub fn max3<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F { chain(env, max_number, max_number, [a, b, c]) }
    pub fn minimum3<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F { chain(env, minimum, minimum, [a, b, c]) }
    pub fn maximum3<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F { chain(env, maximum, maximum, [a, b, c]) }

    pub fn min_max<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F {
        chain(env, min_number, max_number, [a, b, c])
    }

    pub fn max_min<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F {
        chain(env, max_number, min_number, [a, b, c])
    }

    pub fn minimum_maximum<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F {
        chain(env, minimum, maximum, [a, b, c])
    }

    pub fn maximum_minimum<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F {
        chain(env, maximum, minimum, [a, b, c])
    }

    /// `second(first(a, b), c)`.
    fn chain<F: Format>(
        env: &mut FloatEnv,
        first: impl Fn(&mut FloatEnv, F, F) -> F,
        second: impl Fn(&mut FloatEnv, F, F) -> F,
        [a, b, c]: [F; 3],
    ) -> F {
        let inner = first(env, a, b);
        second(env, inner, c)
    }

    /// With a NaN among the arguments, the least.
    pub fn med3<F: Format>(env: &mut FloatEnv, a: F, b: F, c: F) -> F {
        let (lesser, upper) = (min_number(env, a, b), max_min(env, a, b, c));
        let (least, median) = (min_number(env, lesser, c), max_number(env, lesser, upper));
        if a.is_nan() | b.is_nan() | c.is_nan() { least } else { median }
    }

    pub fn compare<F: Format>(env: &mut FloatEnv, a: F, b: F, relations: u32) -> bool {
        let unordered = (a.is_nan() | b.is_nan()) & (relations & u32::from(UNORDERED) != 0);
        arithmetic::compare(env.input(a).value(), env.input(b).value(), relations) | unordered
    }

    /// Bits of `classes`: signalling and quiet NaN, then -inf up to +inf through normal, denormal and zero.
    pub fn class<F: Format>(a: F, classes: u32) -> bool {
        let reaches = |least: u32| u32::from(a.magnitude() >= least);
        let size = reaches(1) + reaches(F::MIN_NORMAL) + reaches(F::INFINITY);
        let number = if a.is_negative() { 5 - size } else { 6 + size };
        classes >> (if a.is_nan() { u32::from(!a.is_signalling()) } else { number }) & 1 != 0
    }

    pub fn clamp<F: Format>(env: &mut FloatEnv, a: F) -> F {
        let number = F::new(if a.is_negative() { 0 } else { a.bits().min(F::ONE) });
        if !a.is_nan() { number } else if env.mode.contains(Mode::DX10_CLAMP) { F::new(0) } else { a }
    }

    /// Unless `always`, it is ignored in IEEE mode and when denormals are kept. It flushes its result.
    pub fn output_multiply<F: Format>(env: &mut FloatEnv, a: F, omod: u32, always: bool) -> F {
        if !always & (env.mode.contains(Mode::IEEE) | env.keeps_outputs::<F>()) {
            return a;
        }
        let factor = if omod == 3 { F::ONE - F::MIN_NORMAL } else { F::ONE + (omod & 3) * F::MIN_NORMAL };
        let scaled = mul(env, a, F::new(factor));
        if scaled.magnitude() < F::MIN_NORMAL { F::new(0) } else { scaled }
    }

    /// Never 1.0, although a tiny negative argument would round to it.
    pub fn fract<F: Format>(env: &mut FloatEnv, a: F) -> F {
        let down = env.rounds_down::<F>();
        let rest = operate(env, [a], |[a]| a - a.floor(), |[a]| sum_to_odd(a, -a.floor(), down));
        F::new(rest.bits() - u32::from(rest.bits() == F::ONE))
    }

    pub fn from_integer<F: Format, T: AsPrimitive<f32> + Into<f64>>(env: &mut FloatEnv, a: T) -> F {
        if env.uses_host::<F>() { F::new(a.as_().to_bits()) } else { env.round(a.into()) }
    }

    pub fn from_byte(a: u32, byte: u32) -> F32 { F32(((a.wrapping_shr(byte << 3) & 0xff) as i32 as f32).to_bits()) }

    /// The whole part of `|a|`, saturated; 0 for NaN. `as` would do, but does not vectorise.
    fn whole_part(a: F32) -> u32 {
        let exponent = a.magnitude() >> 23;
        let whole = (a.0 << 8 | 1 << 31).wrapping_shr(158u32.wrapping_sub(exponent));
        if (exponent < 127) | a.is_nan() { 0 } else if exponent > 158 { u32::MAX } else { whole }
    }

    pub fn to_u32(env: &mut FloatEnv, a: F32) -> u32 {
        env.input(a);
        env.raise_if(a.is_nan() | (a.value() <= -1.0) | (a.value() >= 4_294_967_296.0), Exceptions::INVALID);
        if a.is_negative() { 0 } else { whole_part(a) }
    }

    pub fn to_i32(env: &mut FloatEnv, a: F32) -> u32 {
        env.input(a);
        let whole = whole_part(a).min(i32::MAX as u32 + u32::from(a.is_negative()));
        env.raise_if(a.is_nan() | (whole != whole_part(a)), Exceptions::INVALID);
        if a.is_negative() { whole.wrapping_neg() } else { whole }
    }

    /// Unlike the other conversions, it saturates a NaN by its sign.
    pub fn floor_to_i32(env: &mut FloatEnv, a: F32) -> u32 {
        let whole = floor(env, a);
        let number = to_i32(env, whole);
        if a.is_nan() { i32::MAX as u32 + u32::from(a.is_negative()) } else { number }
    }

    pub fn half_to_integer<T: Narrow>(env: &mut FloatEnv, a: F16) -> T {
        let whole = env.input(a).value() as i64;
        env.raise_if(a.is_nan() | (T::fit::<true>(whole).as_() != whole), Exceptions::INVALID);
        T::fit::<true>(whole)
    }

    /// What the clamp bit adds to a conversion to an integer.
    pub fn inexact_if_fraction<F: Format>(env: &mut FloatEnv, a: F) -> F {
        let value = env.input(a).value();
        env.raise_if(value.fract().abs() > 0.0, Exceptions::INEXACT);
        a
    }

    pub fn convert<From: Format, To: Format>(env: &mut FloatEnv, a: From) -> To {
        let value = env.input(a).value();
        let payload = value.to_bits() >> (23 - To::FRACTION_BITS) & (To::MIN_NORMAL - 1);
        let nan = To::new(if a.is_negative() { To::SIGN } else { 0 } | To::INFINITY | payload).quieted();
        if a.is_nan() {
            nan
        } else if env.uses_host::<To>() {
            To::new(value.to_bits())
        } else {
            env.round(value.into())
        }
    }

    pub fn from_high_half(env: &mut FloatEnv, a: u32) -> F32 { convert(env, F16::new(a >> 16)) }

    pub fn pack_toward_zero(env: &mut FloatEnv, low: F32, high: F32) -> u32 {
        env.under(env.mode | Mode::ROUND_16, |env| {
            pack(convert::<_, F16>(env, low).bits(), convert::<_, F16>(env, high).bits(), 0)
        })
    }

    pub fn pack_halves(env: &mut FloatEnv, low: F16, high: F16) -> u32 {
        let flush = !env.keeps_inputs::<F16>();
        pack(low.flushed_if(flush).bits(), high.flushed_if(flush).bits(), 0)
    }
}
