//! What each operation computes: pure functions over values, knowing no machine.
//!
//! A function takes up to three arguments and gives a value, a flag, or both. One that
//! returns no flag has "the value is not zero" as its flag. A `bool` argument is SCC or a
//! lane's bit of a mask. Table rows reorder arguments and pass constants, so `subrev`,
//! `cmov`, `fmac` and `lshl2_add` need no function of their own.
//!
//! Bodies are branch-free and inlined, so that a plain loop over cases vectorises.

/// Marks each function `#[inline(always)]`, which a loop needs to be compiled for its SIMD level.
macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

/// Declares [`Func`], with a variant for each name.
macro_rules! functions {
    ($($name:ident = $body:expr,)*) => {
        /// An operation that instructions are bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Func {
            $($name,)*
        }

        impl Func {
            /// Every operation.
            #[cfg(test)]
            pub(crate) const ALL: &[Func] = &[$(Func::$name,)*];

            #[inline(always)]
            pub(crate) fn signature(self) -> &'static Signature {
                static SIGNATURES: &[Signature] = &[$(function::signature_of($body),)*];
                &SIGNATURES[self as usize]
            }

            /// Hands the operation's own function to `visitor`, which is compiled once for each.
            #[inline(always)]
            pub(crate) fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self {
                    $(Func::$name => visitor.visit($body),)*
                }
            }
        }
    };
}

/// Wraps a float function, which is too large to be inlined through its `Fn` shim as SIMD needs.
macro_rules! simd {
    ($function:expr, $($arg:ident),*) => {
        std::convert::identity(#[inline(always)] |env: &mut FloatEnv, $($arg),*| $function(env, $($arg),*))
    };
}

/// Wraps a float function that is large or rare, so that it is compiled once and not for each SIMD level.
macro_rules! once {
    ($function:expr, $($arg:ident),*) => {
        function::OneByOne(#[inline(never)] |env: &mut FloatEnv, $($arg),*| $function(env, $($arg),*))
    };
}

mod approximate;
mod arithmetic;
mod atomic;
mod bits;
mod column;
mod float;
mod function;
mod list;
mod subword;
#[cfg(test)]
mod tests;

pub(crate) use column::{CHUNK, Chunk, Columns};
pub(crate) use float::env::{Approximation, DotAdder, Exceptions, FloatEnv, Mode};
pub(crate) use function::{Function, Operands, Signature, Visitor};
pub(crate) use list::Func;

/// The outcomes for which a comparison holds, as in the low bits of `v_cmp` opcodes.
pub(crate) mod relation {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;
    pub const UNORDERED: u8 = 8;
}

/// The numbers by which functions know the 8-bit float formats.
pub(crate) mod fp8_formats {
    pub use super::float::fp8::{BF8, BF8_FNUZ, FP8, FP8_FNUZ};
}
