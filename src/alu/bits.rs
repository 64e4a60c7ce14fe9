//! Logic, shifts, bit fields and counts.

use num_traits::{AsPrimitive, PrimInt};

/// What a search gives when there is no such bit.
const NOT_FOUND: u32 = u32::MAX;

#[inline(always)]
pub(super) fn width<T>() -> u32 {
    size_of::<T>() as u32 * 8
}

/// A shift count or bit number: only as many bits as the width needs are used.
#[inline(always)]
fn position<T>(count: u32) -> usize {
    (count & (width::<T>() - 1)) as usize
}

inlined! {
    pub fn mov<T>(a: T) -> T { a }
    pub fn select<T>(a: T, b: T, first: bool) -> T { if first { a } else { b } }
    pub fn not<T: PrimInt>(a: T) -> T { !a }
    pub fn and<T: PrimInt>(a: T, b: T) -> T { a & b }
    pub fn or<T: PrimInt>(a: T, b: T) -> T { a | b }
    pub fn xor<T: PrimInt>(a: T, b: T) -> T { a ^ b }
    pub fn and_not<T: PrimInt>(a: T, b: T) -> T { a & !b }
    pub fn or_not<T: PrimInt>(a: T, b: T) -> T { a | !b }
    pub fn nand<T: PrimInt>(a: T, b: T) -> T { !(a & b) }
    pub fn nor<T: PrimInt>(a: T, b: T) -> T { !(a | b) }
    pub fn xnor<T: PrimInt>(a: T, b: T) -> T { !(a ^ b) }
    pub fn and_or(a: u32, b: u32, c: u32) -> u32 { a & b | c }
    pub fn or3(a: u32, b: u32, c: u32) -> u32 { a | b | c }
    pub fn xor3(a: u32, b: u32, c: u32) -> u32 { a ^ b ^ c }
    pub fn bfi(mask: u32, inserted: u32, base: u32) -> u32 { mask & inserted | !mask & base }

    pub fn shift_left<T: PrimInt>(a: T, count: u32) -> T { a << position::<T>(count) }
    pub fn shift_right<T: PrimInt>(a: T, count: u32) -> T { a >> position::<T>(count) }
    pub fn lshl_or(a: u32, count: u32, c: u32) -> u32 { shift_left(a, count) | c }
    pub fn align_byte(high: u32, low: u32, count: u32) -> u32 { align_bit(high, low, (count & 3) * 8) }

    pub fn align_bit(high: u32, low: u32, count: u32) -> u32 {
        shift_right(low, count) | shift_left(high << 1, !count)
    }

    /// `bits` bits from `offset`, cut to those that remain, extended as `T` is.
    pub(super) fn extract<T: PrimInt>(a: T, offset: u32, bits: u32) -> T {
        let unused = width::<T>().wrapping_sub(bits.min(width::<T>()));
        let field = shift_right(shift_left(shift_right(a, offset), unused), unused);
        if bits == 0 { T::zero() } else { field }
    }

    pub fn scalar_bfe<T: PrimInt>(a: T, control: u32) -> T { extract(a, control, control >> 16 & 0x7f) }
    pub fn vector_bfe<T: PrimInt>(a: T, offset: u32, bits: u32) -> T { extract(a, offset, bits & 31) }
    pub fn bfm<T: PrimInt>(bits: u32, offset: u32) -> T { shift_left(shift_left(T::one(), bits) - T::one(), offset) }
    pub fn bit_is<T: PrimInt>(a: T, bit: u32, set: bool) -> bool { (shift_right(a, bit) & T::one()).is_one() == set }

    pub fn bit_set<T: PrimInt>(a: T, bit: u32, set: bool) -> T {
        let mask = shift_left(T::one(), bit);
        if set { a | mask } else { a & !mask }
    }

    pub fn reverse<T: PrimInt>(a: T) -> T { a.reverse_bits() }
    pub fn count_zeros<T: PrimInt>(a: T) -> u32 { a.count_zeros() }
    pub fn count_ones<T: PrimInt>(a: T) -> u32 { a.count_ones() }
    pub fn count_ones_add(a: u32, b: u32) -> u32 { a.count_ones().wrapping_add(b) }
    pub fn first_zero<T: PrimInt>(a: T) -> u32 { first_one(!a) }
    pub fn first_one<T: PrimInt>(a: T) -> u32 { if a.is_zero() { NOT_FOUND } else { a.trailing_zeros() } }
    pub fn leading_zeros<T: PrimInt>(a: T) -> u32 { if a.is_zero() { NOT_FOUND } else { a.leading_zeros() } }
    pub fn leading_signs<T: PrimInt>(a: T) -> u32 { leading_zeros(a ^ shift_right(a, u32::MAX)) }

    /// The lowest bit of each group of four that is not zero.
    fn live_quads(a: u64) -> u64 { (a | a >> 1 | a >> 2 | a >> 3) & 0x1111_1111_1111_1111 }

    pub fn whole_quads<T: AsPrimitive<u64>>(a: T) -> T where u64: AsPrimitive<T> { (live_quads(a.as_()) * 15).as_() }

    pub fn quadmask<T: AsPrimitive<u64>>(a: T) -> T where u64: AsPrimitive<T> {
        let quads = live_quads(a.as_());
        (0..16).fold(0u64, |mask, quad| mask | (quads >> (4 * quad) & 1) << quad).as_()
    }

    /// `v_prng_b32`: a step of a linear feedback shift register, whose taps are the bits of 197.
    pub fn next_random(a: u32) -> u32 { a << 1 ^ if a >> 31 == 1 { 197 } else { 0 } }

    pub fn replicate(a: u32) -> u64 {
        (0..32).fold(0, |pairs, bit| pairs | (u64::from(a >> bit & 1) * 3) << (2 * bit))
    }
}
