//! The loops of the float operations.

use bytemuck::{cast_slice, cast_slice_mut};

use super::soft::SoftOp;
use super::{Format, Rounding};
use crate::simd::SimdLevel;
use crate::term::number::{Number, relation};
use crate::term::schedule::Step;
use crate::term::storage::{Storage, Stored};

/// An operation on floats of the format that its node names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatKernel {
    // These take `f32` and `f64`.
    Add,
    Mul,
    Div,
    Sqrt,
    Fma,
    // These take only `f64`.
    /// A sum that is rounded to odd, so that rounding it to a narrower format is as good as rounding once.
    AddToOdd,
    ToWhole(Rounding),
    Library(Library),
    /// From a number below 2^63.
    FromInteger,
    // These take any format.
    /// The lesser, with −0 below +0. A NaN loses to a number.
    Least,
    Greatest,
    /// One of the bits of `relation`.
    Relation,
    /// To `f64`.
    Widen,
    /// From `f64`.
    Narrow(Rounding),
    /// (rounding, a, b, c), all of 64 bits: the result.
    Soft(SoftOp),
    /// The same, giving the bits of `exception`.
    Exceptions(SoftOp),
}

impl FloatKernel {
    /// About how many nanoseconds it takes on 32 elements.
    pub(in crate::term) fn work(self, format: Format) -> usize {
        let words = format.bits().div_ceil(32) as usize;
        match self {
            Self::Add | Self::Mul | Self::Fma | Self::ToWhole(_) | Self::FromInteger => words,
            Self::Least | Self::Greatest | Self::Relation | Self::AddToOdd => 2 * words,
            Self::Div | Self::Sqrt => 4 * words * words,
            Self::Widen => 4,
            Self::Narrow(_) => 10,
            Self::Library(Library::Ldexp) => 100,
            Self::Library(Library::Pow | Library::Rem) => 1000,
            Self::Library(_) => 300,
            Self::Soft(_) | Self::Exceptions(_) => 1000,
        }
    }
}

/// The functions of the C library, good to 1 ULP of `f64`. The first two are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Library {
    Rem,
    /// The exponent is a float too.
    Ldexp,
    Exp,
    Exp2,
    Exp10,
    Log,
    Log2,
    Log10,
    Pow,
    Sin,
    Cos,
}

impl Library {
    fn function(self) -> fn(f64, f64) -> f64 {
        match self {
            Self::Rem => libm::fmod,
            Self::Ldexp => |x, exponent| libm::scalbn(x, exponent as i32),
            Self::Exp => |x, _| libm::exp(x),
            Self::Exp2 => |x, _| libm::exp2(x),
            Self::Exp10 => |x, _| libm::exp10(x),
            Self::Log => |x, _| libm::log(x),
            Self::Log2 => |x, _| libm::log2(x),
            Self::Log10 => |x, _| libm::log10(x),
            Self::Pow => libm::pow,
            Self::Sin => |x, _| libm::sin(x),
            Self::Cos => |x, _| libm::cos(x),
        }
    }
}

#[inline(always)]
fn zip<A: Copy, R>(simd: SimdLevel, out: &mut [R], [a, b, c]: [&[A]; 3], f: impl Fn(A, A, A) -> R) {
    simd.vectorize(
        // Behind a reference, what `f` holds would be loaded again after each store.
        #[inline(always)]
        move || {
            for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(c) {
                *out = f(a, b, c);
            }
        },
    );
}

/// Fills `$out` from up to three columns, with a loop that is compiled for this one operation.
macro_rules! each {
    ($simd:expr, $out:expr, $inputs:expr, |$a:pat_param, $b:pat_param, $c:pat_param| $value:expr) => {
        zip(
            $simd,
            $out,
            $inputs,
            #[inline(always)]
            move |$a, $b, $c| $value,
        )
    };
}

/// Evaluates `$body` with `$name` as a constant that equals `$value`, so that its loop has no branch.
macro_rules! specialised {
    ($value:expr, $name:ident: $kind:ident { $($variant:ident)* } => $body:expr) => {
        match $value {
            $($kind::$variant => {
                const $name: $kind = $kind::$variant;
                $body
            })*
        }
    };
}

#[inline(always)]
fn add_to_odd(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let part = sum - a;
    let lost = (a - (sum - part)) + (b - part);
    let is_inexact = lost.abs() > 0.0;
    let was_rounded_away = is_inexact & ((lost < 0.0) != (sum < 0.0));
    f64::from_bits((sum.to_bits() - u64::from(was_rounded_away)) | u64::from(is_inexact))
}

/// A word that orders as the float does, with −0 below +0.
#[inline(always)]
fn rank<T: Number>(sign: T, x: T) -> T {
    x ^ if x & sign == T::zero() { sign } else { sign | (sign - T::one()) }
}

/// Runs a kernel that only orders its operands.
fn order<T: Stored>(simd: SimdLevel, kernel: FloatKernel, format: Format, out: &mut [u32], inputs: [&[T]; 3]) {
    let [sign, infinity, nan] = [format.sign(), format.infinity(), format.nan()].map(Number::cast::<T>);
    let size = move |x: T| x & !sign;
    if kernel == FloatKernel::Relation {
        return each!(simd, out, inputs, |a, b, _| u32::from(if size(a).max(size(b)) > infinity {
            relation::UNORDERED
        } else if (a == b) | (size(a | b) == T::zero()) {
            relation::EQUAL
        } else if rank(sign, a) < rank(sign, b) {
            relation::LESS
        } else {
            relation::GREATER
        }));
    }
    let wants_less = kernel == FloatKernel::Least;
    each!(simd, cast_slice_mut(out), inputs, |a, b, _| {
        let takes_a = (size(b) > infinity) | ((size(a) <= infinity) & ((rank(sign, a) < rank(sign, b)) == wants_less));
        let taken = if takes_a { a } else { b };
        if size(taken) > infinity { nan } else { taken }
    });
}

/// Runs a step. `out` is its column, as words of 32 bits.
pub(in crate::term) fn compute(
    simd: SimdLevel,
    (kernel, format): (FloatKernel, Format),
    step: &Step,
    out: &mut [u32],
    storage: &Storage,
) {
    let [a, b, c, d, ..] = step.inputs;
    let narrow = || [a, b, c].map(|slot| storage.get::<u32>(slot));
    let wide = || [a, b, c].map(|slot| storage.get::<u64>(slot));
    macro_rules! in_host {
        ($float:ty, $format:ident, $columns:ident, |$a:pat_param, $b:pat_param, $c:pat_param| $value:expr) => {
            each!(simd, cast_slice_mut(out), $columns().map(cast_slice::<_, $float>), |$a, $b, $c| {
                let value: $float = $value;
                if value.is_nan() { Format::$format.nan() as _ } else { value.to_bits() }
            })
        };
    }
    macro_rules! in_double {
        ($($closure:tt)*) => { in_host!(f64, Double, wide, $($closure)*) };
    }
    macro_rules! in_either {
        ($($closure:tt)*) => {
            if format == Format::Double { in_double!($($closure)*) } else { in_host!(f32, Single, narrow, $($closure)*) }
        };
    }
    match kernel {
        FloatKernel::Add => in_either!(|a, b, _| a + b),
        FloatKernel::Mul => in_either!(|a, b, _| a * b),
        FloatKernel::Div => in_either!(|a, b, _| a / b),
        FloatKernel::Sqrt => in_either!(|a, _, _| a.sqrt()),
        FloatKernel::Fma => in_either!(|a, b, c| a.mul_add(b, c)),
        FloatKernel::AddToOdd => in_double!(|a, b, _| add_to_odd(a, b)),
        FloatKernel::ToWhole(rounding) => {
            specialised!(rounding, WAY: Rounding { NearestEven Up Down TowardZero NearestAway } => {
                in_double!(|a, _, _| WAY.to_whole(a))
            });
        }
        FloatKernel::Library(library) => {
            let function = library.function();
            in_double!(|a, b, _| function(a, b));
        }
        FloatKernel::FromInteger => each!(simd, cast_slice_mut(out), wide(), |a, _, _| a as i64 as f64),
        FloatKernel::Least | FloatKernel::Greatest | FloatKernel::Relation => match format {
            Format::Double => order(simd, kernel, format, out, wide()),
            _ => order(simd, kernel, format, out, narrow()),
        },
        FloatKernel::Widen => specialised!(format, FROM: Format { Half BFloat Single Double } => {
            each!(simd, cast_slice_mut(out), narrow(), |a, _, _| FROM.decode(a.into()))
        }),
        FloatKernel::Narrow(rounding) => {
            specialised!(rounding, WAY: Rounding { NearestEven Up Down TowardZero NearestAway } => {
                specialised!(format, TO: Format { Half BFloat Single Double } => {
                    each!(simd, out, wide(), |a, _, _| TO.encode(f64::from_bits(a), WAY) as u32)
                })
            });
        }
        FloatKernel::Soft(op) | FloatKernel::Exceptions(op) => {
            let ([modes, a, b], c) = (wide(), storage.get::<u64>(d));
            for (index, out) in cast_slice_mut::<_, u64>(out).iter_mut().enumerate() {
                let rounding = Rounding::OF_MODE[modes[index] as usize & 3];
                let (result, exceptions) = op.apply(format, rounding, [a[index], b[index], c[index]]);
                *out = if kernel == FloatKernel::Soft(op) { result } else { exceptions.into() };
            }
        }
    }
}
