//! The loops of the operations that need nothing but their inputs.

use super::graph::Op;
use super::number::{Binary, Compare, Number, Unary, Width, sign_extend};
use super::schedule::Step;
use super::storage::{Class, Storage, Stored, with_word};
use crate::simd::SimdLevel;

/// Runs the statement as SIMD code, if the words are narrow enough to gain from that.
macro_rules! vectorized {
    ($simd:expr, $($word:ty),+ => $body:expr) => {
        if const { $(<$word as Number>::BITS <= 64)&&+ } {
            $simd.vectorize(
                #[inline(always)]
                || $body,
            )
        } else {
            $body
        }
    };
}
pub(super) use vectorized;

#[inline(always)]
pub(super) fn map<A: Copy, R>(out: &mut [R], a: &[A], f: impl Fn(A) -> R) {
    for (out, &a) in out.iter_mut().zip(a) {
        *out = f(a);
    }
}

/// Fills `$out` from the columns `$a` and `$b`, with a loop of its own for each operation if the
/// words are narrow, so that it has no branch and vectorises.
macro_rules! zip_each {
    ($simd:ident, $op:ident: $kind:ident { $($name:ident)* }, $out:ident, $width:ident, $a:ident, $b:ident) => {{
        let rows = $out.iter_mut().zip($a).zip($b);
        if const { T::BITS > 64 } {
            return rows.for_each(|((out, &a), &b)| *out = $op.apply($width, a, b));
        }
        vectorized!($simd, T => match $op {
            $($kind::$name => for ((out, &a), &b) in rows {
                *out = $kind::$name.apply($width, a, b);
            })*
        })
    }};
}

fn binary<T: Number>(simd: SimdLevel, op: Binary, width: Width<T>, out: &mut [T], a: &[T], b: &[T]) {
    zip_each!(simd, op: Binary { Add Sub Mul UDiv SDiv And Or Xor Shl LShr AShr }, out, width, a, b);
}

fn compare<T: Number>(simd: SimdLevel, op: Compare, width: Width<T>, out: &mut [u32], a: &[T], b: &[T]) {
    zip_each!(simd, op: Compare { Equal NotEqual Below Less CannotDivide Overlaps }, out, width, a, b);
}

fn unary<T: Number>(simd: SimdLevel, op: Unary, width: Width<T>, out: &mut [T], a: &[T]) {
    vectorized!(simd, T => map(out, a, #[inline(always)] move |a| op.apply(width, a)));
}

/// `a` if `condition` is 1, and `b` if it is 0. An `if` would become a choice of address, and that a gather.
#[inline(always)]
fn chosen<T: Number>(condition: u32, a: T, b: T) -> T {
    debug_assert!(condition <= 1);
    b ^ (a ^ b) & T::zero().wrapping_sub(&condition.cast())
}

fn select<T: Number>(simd: SimdLevel, out: &mut [T], conditions: &[u32], a: &[T], b: &[T]) {
    vectorized!(simd, T => for (((out, &condition), &a), &b) in out.iter_mut().zip(conditions).zip(a).zip(b) {
        *out = chosen(condition, a, b);
    });
}

pub(super) fn assign<T: Number>(simd: SimdLevel, out: &mut [T], mask: &[u32], values: &[T]) {
    vectorized!(simd, T => for ((out, &mask), &value) in out.iter_mut().zip(mask).zip(values) {
        *out = chosen(mask, value, *out);
    });
}

fn resize<A: Number, T: Number>(simd: SimdLevel, ones: T, out: &mut [T], a: &[A]) {
    vectorized!(simd, A, T => map(out, a, move |a| a.cast::<T>() & ones));
}

/// Joins the columns of an argument's words, and drops the junk above it.
fn join<T: Number>(simd: SimdLevel, ones: T, out: &mut [T], words: &[&[u32]]) {
    if let (64, [low, high]) = (T::BITS, words) {
        return vectorized!(simd, T => for ((out, &low), &high) in out.iter_mut().zip(*low).zip(*high) {
            *out = (u64::from(high) << 32 | u64::from(low)).cast::<T>() & ones;
        });
    }
    resize(simd, ones, out, &words[0][..out.len()]);
    for (index, words) in words.iter().enumerate().skip(1) {
        for (out, &word) in out.iter_mut().zip(*words) {
            *out = *out | word.cast::<T>() << (32 * index) & ones;
        }
    }
}

/// Runs a step that gives a `T`, and leaves alone one that is not of those here.
pub(super) fn compute<T: Stored>(simd: SimdLevel, step: &Step, out: &mut [T], storage: &Storage) {
    let [a, b, c, ..] = step.inputs;
    let width = Width::<T>::new(step.bits);
    match step.op {
        Op::Argument(first) => join(simd, width.ones, out, &storage.args[first..][..step.bits.div_ceil(32) as usize]),
        Op::Copy => with_word!(a.class, A => resize::<A, T>(simd, width.ones, out, storage.get(a))),
        Op::SignExtend(from) => {
            let from = Width::new(from);
            vectorized!(simd, T => map(out, storage.get(a), move |a| sign_extend(from, width, a)));
        }
        Op::Unary(op) => unary(simd, op, width, out, storage.get(a)),
        Op::Binary(op) => binary(simd, op, width, out, storage.get(a), storage.get(b)),
        Op::Select => select(simd, out, storage.get(a), storage.get(b), storage.get(c)),
        Op::Float(kernel, format) => {
            super::float::compute(simd, (kernel, format), step, bytemuck::cast_slice_mut(out), storage);
        }
        _ => {}
    }
}

pub(super) fn compare_step(simd: SimdLevel, step: &Step, op: Compare, bits: u32, storage: &mut Storage) {
    let [a, b, ..] = step.inputs;
    storage.write(step.output, |out, storage| {
        with_word!(a.class, T => compare::<T>(simd, op, Width::new(bits), out, storage.get(a), storage.get(b)));
    });
}
