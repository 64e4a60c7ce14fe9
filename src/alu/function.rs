//! Calls a plain Rust function on register words, whatever its argument types.

use super::float::format::{Bf16, F16, F32, F64};
use super::{FloatEnv, Func};

/// The words of up to three arguments.
pub(crate) trait Operands {
    /// The low word of argument `index`.
    fn low(&self, index: usize) -> u32;
    /// Its high word; asked only of 64-bit arguments.
    fn high(&self, index: usize) -> u32;
}

impl Operands for [[u32; 2]; 3] {
    #[inline(always)]
    fn low(&self, index: usize) -> u32 {
        self[index][0]
    }

    #[inline(always)]
    fn high(&self, index: usize) -> u32 {
        self[index][1]
    }
}

/// What a function gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Output {
    /// The value, low word first.
    pub words: [u32; 2],
    /// Not zero if set. A flag that the function itself returns is 0 or all ones.
    pub flag: u32,
}

/// The shape of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    /// The words of each argument: 0 (absent), 1 or 2.
    pub args: [usize; 3],
    /// The words of the value.
    pub words: usize,
    /// Whether the flag is anything but a copy of a one-word value.
    pub own_flag: bool,
    /// Whether it reads MODE and can raise exceptions.
    pub float: bool,
    /// Whether a loop over it is SIMD code.
    pub vectorises: bool,
}

impl Signature {
    /// Whether it gives a low word, a high word and a flag of its own.
    #[inline(always)]
    pub fn results(&self) -> [bool; 3] {
        [self.words > 0, self.words > 1, self.own_flag]
    }
}

pub(crate) trait Argument {
    const WORDS: usize;
    fn read(operands: &impl Operands, index: usize) -> Self;
}

pub(crate) trait Returned {
    const WORDS: usize;
    const OWN_FLAG: bool;
    fn output(self) -> Output;
}

macro_rules! values {
    ($($ty:ty: $words:literal, $from:expr, $to:expr;)*) => {$(
        impl Argument for $ty {
            const WORDS: usize = $words;
            #[inline(always)]
            fn read(operands: &impl Operands, index: usize) -> Self {
                let from: fn(u64) -> $ty = $from;
                let high = if $words == 2 { operands.high(index) } else { 0 };
                from(u64::from(high) << 32 | u64::from(operands.low(index)))
            }
        }

        impl Returned for $ty {
            const WORDS: usize = $words;
            const OWN_FLAG: bool = $words == 2;
            #[inline(always)]
            fn output(self) -> Output {
                let to: fn($ty) -> u64 = $to;
                let words = [to(self) as u32, (to(self) >> 32) as u32];
                Output { words, flag: words[0] | words[1] }
            }
        }
    )*};
}

values! {
    u16: 1, |bits| bits as u16, u64::from;
    i16: 1, |bits| bits as i16, |value| u64::from(value as u16);
    u32: 1, |bits| bits as u32, u64::from;
    i32: 1, |bits| bits as i32, |value| u64::from(value as u32);
    u64: 2, |bits| bits, |value| value;
    i64: 2, |bits| bits as i64, |value| value as u64;
    F16: 1, |bits| F16(bits as u16), |value| u64::from(value.0);
    Bf16: 1, |bits| Bf16(bits as u16), |value| u64::from(value.0);
    F32: 1, |bits| F32(bits as u32), |value| u64::from(value.0);
    F64: 2, F64, |value| value.0;
}

impl Argument for bool {
    const WORDS: usize = 1;
    #[inline(always)]
    fn read(operands: &impl Operands, index: usize) -> Self {
        operands.low(index) != 0
    }
}

impl Returned for bool {
    const WORDS: usize = 0;
    const OWN_FLAG: bool = true;
    #[inline(always)]
    fn output(self) -> Output {
        Output { words: [0; 2], flag: u32::from(self).wrapping_neg() }
    }
}

impl<T: Returned> Returned for (T, bool) {
    const WORDS: usize = T::WORDS;
    const OWN_FLAG: bool = true;
    #[inline(always)]
    fn output(self) -> Output {
        Output { words: self.0.output().words, flag: self.1.output().flag }
    }
}

/// A function that an engine can call. `Shape` only keeps the implementations apart.
pub(crate) trait Function<Shape>: Copy {
    const SIGNATURE: Signature;
    fn call(self, operands: &impl Operands, env: &mut FloatEnv) -> Output;
}

macro_rules! arity {
    ($($arg:ident $index:literal),*) => {
        arity!(@impl false, (), |function, env, operands| function($($arg::read(operands, $index)),*), Fn($($arg),*), $($arg $index)*);
        arity!(@impl true, FloatEnv, |function, env, operands| function(env, $($arg::read(operands, $index)),*), Fn(&mut FloatEnv, $($arg),*), $($arg $index)*);
    };
    (@impl $float:literal, $marker:ty, |$function:ident, $env:ident, $operands:ident| $call:expr, Fn($($param:ty),*), $($arg:ident $index:literal)*) => {
        impl<F: Copy + Fn($($param),*) -> R, R: Returned, $($arg: Argument),*> Function<($marker, $($arg),*)> for F {
            const SIGNATURE: Signature = {
                let mut args = [0; 3];
                $(args[$index] = $arg::WORDS;)*
                Signature { args, words: R::WORDS, own_flag: R::OWN_FLAG, float: $float, vectorises: true }
            };

            #[inline(always)]
            #[allow(unused_variables)]
            fn call(self, $operands: &impl Operands, $env: &mut FloatEnv) -> Output {
                let $function = self;
                $call.output()
            }
        }
    };
}

arity!(A 0);
arity!(A 0, B 1);
arity!(A 0, B 1, C 2);

/// A function that is called for one element at a time.
#[derive(Clone, Copy)]
pub(super) struct OneByOne<F>(pub F);

impl<Shape, F: Function<Shape>> Function<OneByOne<Shape>> for OneByOne<F> {
    const SIGNATURE: Signature = Signature { vectorises: false, ..F::SIGNATURE };

    #[inline(always)]
    fn call(self, operands: &impl Operands, env: &mut FloatEnv) -> Output {
        self.0.call(operands, env)
    }
}

pub(super) const fn signature_of<Shape, F: Function<Shape>>(_: F) -> Signature {
    F::SIGNATURE
}

/// Work that is compiled once for each function.
pub(crate) trait Visitor {
    type Output;
    fn visit<Shape, F: Function<Shape>>(self, function: F) -> Self::Output;
}

impl Func {
    /// The result for one set of arguments.
    pub(crate) fn evaluate(self, operands: &[[u32; 2]; 3], env: &mut FloatEnv) -> Output {
        self.evaluate_inline(operands, env)
    }

    /// The same, for a caller to which the function is a constant.
    #[inline(always)]
    pub(crate) fn evaluate_inline(self, operands: &[[u32; 2]; 3], env: &mut FloatEnv) -> Output {
        struct Once<'a>(&'a [[u32; 2]; 3], &'a mut FloatEnv);
        impl Visitor for Once<'_> {
            type Output = Output;
            #[inline(always)]
            fn visit<Shape, F: Function<Shape>>(self, function: F) -> Output {
                function.call(self.0, self.1)
            }
        }
        self.visit(Once(operands, env))
    }
}
