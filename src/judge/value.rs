//! Values, some of whose bits may be undefined, and how they are written.

use std::fmt;

use ruint::aliases::U256;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Half, Single};

use crate::error::{Error, Result};
use crate::term::Format;

/// The lowest `bits` bits.
pub(crate) fn low_bits(bits: u32) -> U256 {
    U256::MAX >> (256 - bits)
}

/// Word `index` of a value.
pub(crate) fn word_of(value: U256, index: u32) -> u32 {
    (value >> (32 * index)).as_limbs()[0] as u32
}

/// `value`, a number of `bits` bits, extended with its sign or with zeros.
pub(crate) fn extend(value: U256, bits: u32, signed: bool) -> U256 {
    if signed && value.bit(bits as usize - 1) { value | !low_bits(bits) } else { value & low_bits(bits) }
}

/// Whether `text` is a float and no integer: `1.5`, `1e-10`, `0x1p-3`, `inf` or `nan`, perhaps with a sign.
pub(crate) fn is_float(text: &str) -> bool {
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let magnitude = text.strip_prefix(['-', '+']).unwrap_or(&text);
    match magnitude.strip_prefix("0x") {
        Some(digits) => digits.contains('p') && magnitude.parse::<Double>().is_ok(),
        None => !magnitude.bytes().all(|byte| byte.is_ascii_digit()) && text.parse::<f64>().is_ok(),
    }
}

/// The bits of the float nearest to `text`, which is in lower case, unless it is too large.
fn float_bits<F: Float>(text: &str) -> Option<u128> {
    let magnitude = match text.trim_start_matches(['-', '+']) {
        "inf" | "infinity" => F::INFINITY,
        "nan" => F::NAN,
        digits => digits.parse::<F>().ok().filter(|float| float.is_finite())?,
    };
    Some(if text.starts_with('-') { -magnitude } else { magnitude }.to_bits())
}

/// The value of a place: up to 256 bits, of which some may be undefined.
///
/// It prints as `0xfffffffd (4294967293, -3)`, a float in a report as `0x3fc00000 (1.5)`, and an undefined digit as
/// `?`. With `{:#}` it leaves out what is in parentheses, and then reads back as an expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub(crate) number: U256,
    pub(crate) defined: U256,
    bits: u32,
    /// Set if it prints as a float.
    format: Option<Format>,
}

impl Value {
    pub(crate) fn new(number: U256, defined: U256, bits: u32) -> Self {
        let defined = defined & low_bits(bits);
        Self { number: number & defined, defined, bits, format: None }
    }

    pub(crate) fn exact(number: U256, bits: u32) -> Self {
        Self::new(number, U256::MAX, bits)
    }

    /// Makes it print as a float beside its bits, if it has the width of one.
    pub(crate) fn as_float(self, format: Option<Format>) -> Self {
        Self { format: format.filter(|format| format.bits() == self.bits), ..self }
    }

    /// The bits that it has defined, and in which `actual` is not the same.
    pub(crate) fn differences(self, actual: Self) -> Self {
        Self::exact((self.number ^ actual.number | !actual.defined) & self.defined, self.bits)
    }

    /// Its bits that are set, in words: `bit 3`, `bits 8 to 15` or `bits 0x00f00f00`.
    pub(crate) fn as_bits(self) -> String {
        let (first, last) = (self.number.trailing_zeros(), self.number.bit_len().saturating_sub(1));
        match self.number.count_ones() {
            1 => format!("bit {first}"),
            count if count + first == last + 1 => format!("bits {first} to {last}"),
            _ => format!("bits {self:#}"),
        }
    }

    /// The width in bits.
    pub fn bits(self) -> u32 {
        self.bits
    }

    /// Whether no bit depends on unset state.
    pub fn is_defined(self) -> bool {
        self.defined == low_bits(self.bits)
    }

    /// The value read as unsigned, if it is defined and fits.
    pub fn unsigned(self) -> Option<u128> {
        self.number.try_into().ok().filter(|_| self.is_defined())
    }

    /// The value read as signed, if it is defined and fits.
    pub fn signed(self) -> Option<i128> {
        let extended = extend(self.number, self.bits, true);
        (self.is_defined() && extend(extended, 128, true) == extended).then(|| extended.wrapping_to::<u128>() as i128)
    }

    /// Its bits, lowest word first. Those that are undefined are 0.
    pub fn words(self) -> [u64; 4] {
        self.number.into_limbs()
    }

    /// Like [`Self::words`], with a 1 for each bit that is defined.
    pub fn defined_words(self) -> [u64; 4] {
        self.defined.into_limbs()
    }

    /// Reads a number for a place of `bits` bits: decimal, `0x` or `0b`, perhaps negative, with
    /// `?` for digits that do not matter; or, for 16, 32 or 64 bits, a float.
    pub(crate) fn parse(text: &str, bits: u32) -> Result<Self> {
        let cleaned = text.trim().replace('_', "").to_ascii_lowercase();
        let too_wide =
            || Error::input(format!("{} does not fit in {bits} bit{}", text.trim(), if bits == 1 { "" } else { "s" }));
        if is_float(text) {
            let float = match bits {
                16 => float_bits::<Half>(&cleaned),
                32 => float_bits::<Single>(&cleaned),
                64 => float_bits::<Double>(&cleaned),
                _ => return Err(Error::input(format!("{} is a float, which needs 16, 32 or 64 bits", text.trim()))),
            };
            return float.map(|float| Self::exact(U256::from(float), bits)).ok_or_else(too_wide);
        }
        let (negative, unsigned) =
            cleaned.strip_prefix('-').map_or((false, cleaned.trim_start_matches('+')), |rest| (true, rest));
        let (radix, digits, top_digit) = match unsigned.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits, "f"),
            Some(("0b", digits)) => (2, digits, "1"),
            _ => (10, unsigned, "?"),
        };
        let masked = radix != 10 && !negative;
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix) || masked && digit == '?') {
            return Err(Error::input(format!("`{}` is not a number", text.trim())));
        }
        let read = |digits: &str| U256::from_str_radix(digits, radix.into()).map_err(|_| too_wide());
        let magnitude = read(&digits.replace('?', "0"))?;
        let undefined = read(&digits.replace('?', top_digit))? ^ magnitude;
        if magnitude > if negative { U256::ONE << (bits - 1) } else { low_bits(bits) } {
            return Err(too_wide());
        }
        Ok(Self::new(if negative { magnitude.wrapping_neg() } else { magnitude }, !undefined, bits))
    }

    /// The digits of `step` bits each, unless one of them is only partly defined.
    fn digits(self, step: u32) -> Option<String> {
        let digit = |value: U256, index: u32| (value >> (index * step)).as_limbs()[0] as u32 & ((1 << step) - 1);
        let digits = (0..self.bits.div_ceil(step)).rev().map(|index| match digit(self.defined, index) {
            0 => Some('?'),
            defined if defined == digit(low_bits(self.bits), index) => char::from_digit(digit(self.number, index), 16),
            _ => None,
        });
        digits.collect()
    }
}

fn float_text(format: Format, bits: u64) -> String {
    match format.decode(bits) {
        nan if nan.is_nan() => if bits & format.quiet() == 0 { "signalling NaN" } else { "NaN" }.to_owned(),
        value if format == Format::Double => format!("{value:?}"),
        value => format!("{:?}", value as f32),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // For the reader, a digit with any undefined bit is undefined; the mask follows.
        let (undefined, digit_lows) = (!self.defined & low_bits(self.bits), U256::MAX / U256::from(15));
        let blurred = digit_lows & (0..4).fold(U256::ZERO, |spread, bit| spread | (undefined >> bit));
        let shown = if f.alternate() { *self } else { Self::new(self.number, !(blurred * U256::from(15)), self.bits) };
        match shown.digits(4) {
            Some(hex) => write!(f, "0x{hex}")?,
            None => write!(f, "0b{}", self.digits(1).unwrap_or_default())?,
        }
        let signed = extend(self.number, self.bits, true);
        match () {
            () if f.alternate() => Ok(()),
            () if self.defined.is_zero() => write!(f, " (undefined)"),
            () if !self.is_defined() => write!(f, " (undefined bits {:#})", Self::exact(!self.defined, self.bits)),
            () if let Some(format) = self.format => write!(f, " ({})", float_text(format, self.number.wrapping_to())),
            () if self.bits > 1 && signed.bit(255) => write!(f, " ({}, -{})", self.number, signed.wrapping_neg()),
            () => write!(f, " ({})", self.number),
        }
    }
}
