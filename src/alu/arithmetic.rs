//! Integer addition, multiplication and order.

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::bits::{extract, shift_left};
use super::relation::{EQUAL, GREATER, LESS};

/// An integer of at most 32 bits, whose exact products and sums fit an `i64`.
pub(super) trait Narrow: PrimInt + AsPrimitive<i64> {
    fn wrap(exact: i64) -> Self;

    /// `exact` in this type: saturated if `SATURATE`, else wrapped.
    #[inline(always)]
    fn fit<const SATURATE: bool>(exact: i64) -> Self {
        Self::wrap(if SATURATE { exact.clamp(Self::min_value().as_(), Self::max_value().as_()) } else { exact })
    }
}

macro_rules! narrow {
    ($($ty:ty),*) => {$(
        impl Narrow for $ty {
            #[inline(always)]
            fn wrap(exact: i64) -> Self {
                exact as Self
            }
        }
    )*};
}

narrow!(u16, i16, u32, i32);

inlined! {
    pub fn add<T: WrappingAdd>(a: T, b: T) -> T { a.wrapping_add(&b) }
    pub fn sub<T: WrappingSub>(a: T, b: T) -> T { a.wrapping_sub(&b) }
    pub fn add3(a: u32, b: u32, c: u32) -> u32 { add(add(a, b), c) }
    pub fn xor_add(a: u32, b: u32, c: u32) -> u32 { add(a ^ b, c) }
    pub fn add_lshl(a: u32, b: u32, count: u32) -> u32 { shift_left(add(a, b), count) }
    pub fn abs(a: i32) -> i32 { a.wrapping_abs() }
    pub fn abs_diff(a: i32, b: i32) -> i32 { abs(sub(a, b)) }

    // Written with comparisons, since `overflowing_add` does not vectorise.
    pub fn add_carry_out(a: u32, b: u32) -> (u32, bool) { (add(a, b), add(a, b) < a) }
    pub fn sub_borrow_out(a: u32, b: u32) -> (u32, bool) { (sub(a, b), a < b) }
    pub fn add_overflow(a: i32, b: i32) -> (i32, bool) { (add(a, b), (add(a, b) ^ a) & !(a ^ b) < 0) }
    pub fn sub_overflow(a: i32, b: i32) -> (i32, bool) { (sub(a, b), (sub(a, b) ^ a) & (a ^ b) < 0) }

    pub fn add_carry_in(a: u32, b: u32, carry: bool) -> u32 { add3(a, b, carry.into()) }

    pub fn add_carry(a: u32, b: u32, carry: bool) -> (u32, bool) {
        let sum = add_carry_in(a, b, carry);
        (sum, (sum < a) | (carry & (sum == a)))
    }

    pub fn sub_borrow(a: u32, b: u32, borrow: bool) -> (u32, bool) {
        (sub(sub(a, b), borrow.into()), (a < b) | (borrow & (a == b)))
    }

    /// The bits shifted out count toward the carry.
    pub fn lshl_add(a: u32, count: u32, b: u32) -> (u32, bool) {
        let (sum, carry) = add_carry_out(shift_left(a, count), b);
        (sum, carry | (shift_left(a, count) >> (count & 31) != a))
    }

    /// The hardware shifts by at most 4; a larger count reads as 0.
    pub fn lshl_add_64(a: u64, count: u32, b: u64) -> u64 {
        add(if count & 7 <= 4 { a << (count & 7) } else { a }, b)
    }

    fn limit_on_carry((value, carry): (u32, bool), limit: u32) -> (u32, bool) {
        (if carry { limit } else { value }, carry)
    }

    pub fn add_saturating<T: PrimInt>(a: T, b: T) -> T { a.saturating_add(b) }
    pub fn sub_saturating<T: PrimInt>(a: T, b: T) -> T { a.saturating_sub(b) }
    pub fn add_carry_out_saturating(a: u32, b: u32) -> (u32, bool) { limit_on_carry(add_carry_out(a, b), u32::MAX) }
    pub fn sub_borrow_out_saturating(a: u32, b: u32) -> (u32, bool) { limit_on_carry(sub_borrow_out(a, b), 0) }
    pub fn add_carry_saturating(a: u32, b: u32, c: bool) -> (u32, bool) { limit_on_carry(add_carry(a, b, c), u32::MAX) }
    pub fn sub_borrow_saturating(a: u32, b: u32, c: bool) -> (u32, bool) { limit_on_carry(sub_borrow(a, b, c), 0) }

    fn product<T: Narrow>(a: T, b: T) -> i64 { a.as_().wrapping_mul(b.as_()) }
    fn low_24<T: Narrow>(a: T) -> T { extract(a, 0, 24) }

    pub fn mul<T: WrappingMul>(a: T, b: T) -> T { a.wrapping_mul(&b) }
    pub fn mad_32(a: u32, b: u32, c: u32) -> u32 { add(mul(a, b), c) }
    pub fn mul_hi<T: Narrow>(a: T, b: T) -> T { T::wrap(product(a, b) >> 32) }
    pub fn mul_hi_24<T: Narrow>(a: T, b: T) -> T { mul_hi(low_24(a), low_24(b)) }

    pub fn mad_24<T: Narrow, const SATURATE: bool>(a: T, b: T, c: T) -> T {
        mad::<T, T, SATURATE>(low_24(a), low_24(b), c)
    }

    pub fn mad<T: Narrow, Sum: Narrow, const SATURATE: bool>(a: T, b: T, c: Sum) -> Sum {
        Sum::fit::<SATURATE>(product(a, b) + c.as_())
    }

    /// The flag is bit 64 of the exact sum.
    pub fn mad_u64<const SATURATE: bool>(a: u32, b: u32, c: u64) -> (u64, bool) {
        let sum = add(product(a, b) as u64, c);
        (if SATURATE && sum < c { u64::MAX } else { sum }, sum < c)
    }

    /// The flag is bit 64 of the exact sum, which is its sign.
    pub fn mad_i64<const SATURATE: bool>(a: i32, b: i32, c: i64) -> (i64, bool) {
        let saturated = product(a, b).saturating_add(c);
        (if SATURATE { saturated } else { add(product(a, b), c) }, saturated < 0)
    }

    pub fn compare<T: PartialOrd>(a: T, b: T, relations: u32) -> bool {
        let holds = |relation: u8| relations & u32::from(relation) != 0;
        (a < b) & holds(LESS) | (a == b) & holds(EQUAL) | (a > b) & holds(GREATER)
    }

    pub fn related<T: PartialOrd, const RELATIONS: u8>(a: T, b: T) -> bool { compare(a, b, RELATIONS.into()) }

    // The flags are strict: a tie clears SCC.
    pub fn min<T: PrimInt>(a: T, b: T) -> (T, bool) { (a.min(b), a < b) }
    pub fn max<T: PrimInt>(a: T, b: T) -> (T, bool) { (a.max(b), a > b) }
    pub fn min3<T: Ord>(a: T, b: T, c: T) -> T { a.min(b).min(c) }
    pub fn max3<T: Ord>(a: T, b: T, c: T) -> T { a.max(b).max(c) }
    pub fn med3<T: PrimInt>(a: T, b: T, c: T) -> T { a.min(b).max(a.max(b).min(c)) }
    pub fn min_max<T: Ord>(a: T, b: T, c: T) -> T { a.min(b).max(c) }
    pub fn max_min<T: Ord>(a: T, b: T, c: T) -> T { a.max(b).min(c) }
}
