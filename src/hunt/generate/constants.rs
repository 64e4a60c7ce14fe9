//! Constants, of the kinds that make a back end take a special path.

use fastrand::Rng;
use ruint::aliases::U256;

use super::{chance, pick};
use crate::ir::Type;

fn ones(bits: u32) -> U256 {
    (U256::ONE << bits).wrapping_sub(U256::ONE)
}

/// An integer of `bits` bits that is often small, sparse or next to a boundary.
pub(crate) fn integer(rng: &mut Rng, bits: u32) -> U256 {
    let random = U256::from_limbs(std::array::from_fn(|_| rng.u64(..)));
    let edge = pick(rng, &[7, 8, 15, 16, 23, 24, 31, 32, 63, 64, bits - 1, bits - 1]).min(bits - 1);
    let value = match rng.u32(..12) {
        0 | 1 => U256::from(rng.u32(..3)),
        // Inline constants end at -16 and 64.
        2 | 3 => U256::from(rng.u32(..67)),
        4..=6 => (U256::ONE << edge).wrapping_add(U256::from(rng.u32(..3))).wrapping_sub(U256::ONE),
        7 => ones(rng.u32(1..=bits)) << rng.u32(..bits),
        8 => byte_mask(rng, bits),
        9 => random & ones(rng.u32(1..=bits)),
        // The bits of the inline float constants, in either half.
        10 => {
            U256::from(pick(rng, &[0x3c00_u32, 0x3800, 0x4400, 0x3f80, 0x3118, 0x3ff0])) << pick(rng, &[0u32, 16, 48])
        }
        _ => random,
    };
    (if chance(rng, 25) { !value } else { value }) & ones(bits)
}

fn byte_mask(rng: &mut Rng, bits: u32) -> U256 {
    (0..bits.div_ceil(8)).filter(|_| rng.bool()).fold(U256::ZERO, |mask, byte| mask | U256::from(255) << (8 * byte))
}

/// An integer of a kind that a rule names, or a number, or one from a range such as `1..4`.
fn integer_of_kind(rng: &mut Rng, bits: u32, kind: &str) -> U256 {
    let shift =
        if rng.bool() { pick(rng, &[1, 8, 16, 24, 31, 32, bits / 2, bits - 1]) % bits } else { rng.u32(..bits) };
    match kind {
        "any" => integer(rng, bits),
        "nonzero" => integer(rng, bits).max(U256::ONE),
        "shift" => U256::from(shift),
        "byte_shift" => U256::from(8 * rng.u32(..bits.div_ceil(8))),
        "mask" => ones(shift.max(1)),
        "byte_mask" => byte_mask(rng, bits),
        "power" => U256::ONE << shift,
        "amount_mask" => ones(bits.ilog2()),
        "bits" => U256::from(bits),
        "top" => U256::from(bits - 1),
        "least" => U256::ONE << (bits - 1),
        "most" => ones(bits - 1),
        _ => {
            let (low, high) = kind.split_once("..").unwrap_or((kind, kind));
            let [low, high] = [low, high].map(|end| end.parse::<i64>().expect("a rule names a known kind of constant"));
            let value = rng.i64(low..=high);
            if value < 0 { U256::from(-value).wrapping_neg() } else { U256::from(value) }
        }
    }
}

/// A float, from its fields, so that every format has its own edges. A rule may name a number instead.
fn float(rng: &mut Rng, ty: &Type, kind: &str) -> String {
    if !matches!(kind, "any" | "below_one") {
        return kind.to_owned();
    }
    let (exponent_bits, fraction_bits) = match ty {
        Type::Half => (5, 10),
        Type::BFloat => (8, 7),
        Type::Float => (8, 23),
        _ => (11, 52),
    };
    let (top, full) = ((1u64 << exponent_bits) - 1, (1u64 << fraction_bits) - 1);
    let (one, half, any) = (top / 2, full / 2 + 1, rng.u64(..=full));
    let (exponent, fraction) = match rng.u32(..16) {
        _ if kind == "below_one" => (one - 1, full),
        0..=2 => (0, 0),
        3..=5 => (one, 0),
        6..=8 => (one + rng.u64(..4) - 1, 0),
        9 => (top, pick(rng, &[0, 0, half])),
        10 => pick(rng, &[(1, 0), (top - 1, full), (one - 1, full), (one, 1)]),
        11 | 12 => (rng.u64(1..top), 0),
        _ => (one + rng.u64(..12) - 3, pick(rng, &[half, any])),
    };
    let bits = (u64::from(kind == "any" && chance(rng, 35)) << exponent_bits | exponent) << fraction_bits | fraction;
    match ty {
        Type::Half => format!("0xH{bits:04X}"),
        Type::BFloat => format!("0xR{bits:04X}"),
        Type::Float => format!("0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
        _ => format!("0x{bits:016X}"),
    }
}

/// The lowest `bits` bits of `value`, as LLVM writes them.
pub(crate) fn signed(value: U256, bits: u32) -> String {
    match value & ones(bits) {
        value if bits == 1 => (!value.is_zero()).to_string(),
        value if value.bit(bits as usize - 1) => format!("-{}", value.wrapping_neg() & ones(bits)),
        value => value.to_string(),
    }
}

/// The text of a constant of type `ty`. A vector's elements are mostly alike.
pub(crate) fn constant(rng: &mut Rng, ty: &Type, kind: &str) -> String {
    match ty {
        Type::Vector(count, element) => {
            let (first, is_splat) = (constant(rng, element, kind), chance(rng, 70));
            let mut each =
                || format!("{element} {}", if is_splat { first.clone() } else { constant(rng, element, kind) });
            format!("<{}>", (0..*count).map(|_| each()).collect::<Vec<_>>().join(", "))
        }
        Type::Int(bits) => signed(integer_of_kind(rng, *bits, kind), *bits),
        _ if ty.is_float() => float(rng, ty, kind),
        _ => "zeroinitializer".to_owned(),
    }
}
