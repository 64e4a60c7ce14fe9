//! Moves values between an instruction's fields and its bits, in whichever direction.

use std::ops::Range;

use crate::isa::Operand;
use crate::isa::registers::FIRST_VGPR_CODE;
use crate::target::Target;

/// An instruction's words. With `READ` each method sets its argument from the bits; without, the reverse.
pub(super) struct Bits<const READ: bool> {
    pub target: Target,
    /// The words, first word lowest.
    pub value: u128,
    /// The bits that have been accounted for.
    pub known: u128,
    /// Whether a field holds a value that means nothing.
    pub invalid: bool,
    /// Whether a field asks for something that is not modelled.
    pub unmodelled: bool,
}

impl<const READ: bool> Bits<READ> {
    pub fn new(value: u128, target: Target) -> Self {
        Self { target, value, known: 0, invalid: false, unmodelled: false }
    }

    /// Writes `value` and returns it, or returns what is read.
    #[inline]
    pub fn exchange(&mut self, at: Range<u8>, value: u32) -> u32 {
        let mask = ((1u64 << at.len()) - 1) as u32;
        if READ {
            self.known |= u128::from(mask) << at.start;
            (self.value >> at.start) as u32 & mask
        } else {
            self.value |= u128::from(value & mask) << at.start;
            value
        }
    }

    /// The same for one bit.
    #[inline]
    pub fn flag(&mut self, at: u8, value: bool) -> bool {
        self.exchange(at..at + 1, value.into()) != 0
    }

    /// A field that means nothing in this instruction, with the value that assemblers leave in it.
    #[inline]
    pub fn filler(&mut self, at: Range<u8>, value: u32) {
        self.exchange(at, value);
    }

    /// A bit that asks for something that is not modelled.
    pub fn unmodelled(&mut self, at: u8) {
        self.unmodelled |= self.flag(at, false);
    }

    /// The bits of `value` from bit `first` up, as many as the field has.
    #[inline]
    pub fn part(&mut self, at: Range<u8>, value: &mut u8, first: u8) {
        let mask = ((1u32 << at.len()) - 1) << first;
        let field = self.exchange(at, (u32::from(*value) & mask) >> first);
        *value = (u32::from(*value) & !mask | field << first) as u8;
    }

    #[inline]
    pub fn offset(&mut self, at: Range<u8>, value: &mut i32, signed: bool) {
        let unused = if signed { 32 - at.len() } else { 0 };
        *value = (self.exchange(at, *value as u32) << unused) as i32 >> unused;
    }

    /// One of `all`, by its position among them.
    pub fn choice<T: Copy + PartialEq>(&mut self, at: Range<u8>, value: &mut T, all: &[T]) {
        let position = all.iter().position(|known| known == value).unwrap_or(0);
        match all.get(self.exchange(at, position as u32) as usize) {
            Some(&chosen) => *value = chosen,
            None => self.invalid = true,
        }
    }

    /// An operand, whose code `field` moves.
    #[inline]
    pub fn coded(&mut self, operand: &mut Operand, field: impl FnOnce(&mut Self, u32) -> u32) {
        let code = field(self, if READ { 0 } else { operand.code(self.target).unwrap_or(0).into() });
        if READ {
            match Operand::from_code(code as u16, self.target) {
                Some(read) => *operand = read,
                None => self.invalid = true,
            }
        }
    }

    /// An operand of any kind that the field is wide enough for.
    #[inline]
    pub fn operand(&mut self, at: Range<u8>, operand: &mut Operand) {
        self.coded(operand, |bits, code| bits.exchange(at, code));
    }

    /// Aligned scalar registers, without the low `dropped` bits of the first one's code.
    pub fn aligned(&mut self, at: Range<u8>, operand: &mut Operand, dropped: u8) {
        self.coded(operand, |bits, code| bits.exchange(at, code >> dropped) << dropped);
    }

    /// A VGPR, in eight bits from `at`.
    #[inline]
    pub fn vgpr(&mut self, at: u8, operand: &mut Operand) {
        self.coded(operand, |bits, code| bits.exchange(at..at + 8, code) | u32::from(FIRST_VGPR_CODE));
    }
}

/// Makes a register that was read as a VGPR an AGPR, if `accumulator`. The two share their codes.
pub(super) fn accumulate(operand: &mut Operand, accumulator: bool) {
    if let (Operand::Vgpr(number), true) = (*operand, accumulator) {
        *operand = Operand::Agpr(number);
    }
}
