//! Operations on the bytes, nibbles and halves of a word.

use super::arithmetic::Narrow;
use super::bits::extract;

inlined! {
    fn element<T: Narrow>(word: T, bits: u32, index: u32) -> i64 { extract(word, index * bits, bits).as_() }

    fn from_bytes(byte: impl Fn(u32) -> u32) -> u32 { byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24 }

    /// A half of `low` below a half of `high`. Bits 0 and 1 of `upper` take the upper half of each.
    pub fn pack(low: u32, high: u32, upper: u32) -> u32 {
        (low >> (16 * (upper & 1))) & 0xffff | (high >> (8 * (upper & 2))) << 16
    }

    /// Selectors 0-7 pick a byte, 8-11 spread the sign of a half, 12 gives 0 and the rest 0xff.
    pub fn permute(high: u32, low: u32, selectors: u32) -> u32 {
        from_bytes(#[inline(always)] |index| {
            let selector = extract(selectors, 8 * index, 8);
            let byte = extract(if selector & 4 == 0 { low } else { high }, 8 * selector, 8);
            let sign = extract(if selector & 2 == 0 { low } else { high }, 16 * selector + 15, 1) * 0xff;
            if selector < 8 { byte } else if selector < 12 { sign } else if selector == 12 { 0 } else { 0xff }
        })
    }

    pub fn lerp(a: u32, b: u32, round_up: u32) -> u32 {
        from_bytes(#[inline(always)] |i| {
            (extract(a, 8 * i, 8) + extract(b, 8 * i, 8) + extract(round_up, 8 * i, 1)) >> 1
        })
    }

    pub fn sad<const BITS: u32, const SHIFT: u32, const SATURATE: bool>(a: u32, b: u32, c: u32) -> u32 {
        let sum: i64 = (0..32 / BITS).map(|i| (element(a, BITS, i) - element(b, BITS, i)).abs()).sum();
        u32::fit::<SATURATE>((sum << SHIFT) + i64::from(c))
    }

    /// Bytes where the reference is zero do not count.
    pub fn masked_sad<const SATURATE: bool>(a: u32, reference: u32, c: u32) -> u32 {
        let counted = from_bytes(#[inline(always)] |i| if element(reference, 8, i) == 0 { 0 } else { 0xff });
        sad::<8, 0, SATURATE>(a & counted, reference, c)
    }

    pub fn pack_saturating<T: Narrow, Half: Narrow>(low: T, high: T) -> u32 {
        let half = |value: T| Half::fit::<true>(value.as_()).as_() as u32;
        pack(half(low), half(high), 0)
    }

    pub fn saturate_to_bytes(halves: i32) -> u16 {
        let byte = |i| element(halves, 16, i).clamp(0, 255) as u16;
        byte(0) | byte(1) << 8
    }

    /// Shifts both values right, and saturates each to a byte whose least value is `MIN`.
    pub fn shift_to_bytes<const MIN: i32>(low: i32, high: i32, count: u32) -> u16 {
        let byte = |value: i32| u16::from(value.wrapping_shr(count).clamp(MIN, MIN + 255) as u8);
        byte(low) | byte(high) << 8
    }

    pub fn dot<A: Narrow, B: Narrow, Sum: Narrow, const BITS: u32, const SATURATE: bool>(a: A, b: B, c: Sum) -> Sum {
        let sum: i64 = (0..32 / BITS).map(|i| element(a, BITS, i) * element(b, BITS, i)).sum();
        Sum::fit::<SATURATE>(sum + c.as_())
    }
}

/// Four sums of differences, each added to a half of `sums`. Each starts one byte further on than the last.
#[inline(never)]
pub fn quad_sad<const MASKED: bool, const SATURATE: bool>(bytes: u64, reference: u32, sums: u64) -> u64 {
    (0..4).fold(0, |packed, index| {
        let (window, sum) = ((bytes >> (8 * index)) as u32, (sums >> (16 * index)) as u16);
        let add = if MASKED { masked_sad::<false> } else { sad::<8, 0, false> };
        packed | u64::from(u16::fit::<SATURATE>(add(window, reference, sum.into()).into())) << (16 * index)
    })
}
