//! The operands of a line, and fitting them to an instruction's slots: widths, inline constants and the literal.

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Status};

use super::cursor::Cursor;
use super::operand::{ANY_WIDTH, Value, Written};
use crate::error::{Error, Result};
use crate::isa::constant::is_64_bit;
use crate::isa::rules::Fault;
use crate::isa::slots::{Kinds, Slot};
use crate::isa::{Operand, Type};
use crate::target::Target;

/// The most operands that an instruction has: those of a VOPD pair.
const MAX_OPERANDS: usize = 8;

/// The operands of a line, and its one literal.
#[derive(Default)]
pub(super) struct List {
    items: [Written; MAX_OPERANDS],
    count: usize,
    /// The literal, and whether it came from a symbol.
    literal: Option<(u32, bool)>,
}

impl Cursor<'_> {
    /// Adds operands to `list`, at most `limit` of them. As in llvm-mc, commas are optional.
    pub fn operands(&mut self, list: &mut List, limit: usize) -> Result<()> {
        for _ in 0..limit {
            match self.simple_register() {
                Some(written) => list.push(written),
                None if self.after_operands() => break,
                None => list.push(self.operand()?),
            }
            self.eat(b',');
        }
        Ok(())
    }
}

/// `number` in a narrower float type, unless it is too large or too small for it.
fn narrow<F: Float>(number: f64) -> Option<u64>
where
    Double: FloatConvert<F>,
{
    let converted = Double::from_bits(number.to_bits().into()).convert(&mut false);
    (!converted.status.intersects(Status::OVERFLOW | Status::UNDERFLOW)).then(|| converted.value.to_bits() as u64)
}

fn fits(number: i64, bits: u32) -> bool {
    (-1 << (bits - 1)..1 << bits).contains(&number)
}

impl Written {
    /// The bits of a number in an operand of type `ty`, and whether a literal can hold them.
    fn bits(&self, ty: Type, target: Target) -> Option<(u64, bool)> {
        let is_bfloat = matches!(ty, Type::Bf16 | Type::PackedBf16);
        match self.value {
            // A double's literal is its high word, and llvm-mc drops the low one of a float.
            Value::Integer(number) if ty == Type::F64 && Operand::inline(number as u64, ty, target).is_none() => {
                fits(number, 32).then_some(((number as u64) << 32, true))
            }
            Value::Float(number) if ty == Type::F64 => Some((number.to_bits(), true)),
            Value::Integer(number) if is_64_bit(ty, target) => Some((number as u64, fits(number, 32))),
            Value::Integer(number) => {
                fits(number, if ty.is_16_bit() { 16 } else { 32 }).then_some((number as u64, true))
            }
            Value::Float(number) if is_64_bit(ty, target) => Some((number.to_bits(), false)),
            Value::Float(number) if matches!(ty, Type::F16 | Type::PackedF16) => Some((narrow::<Half>(number)?, true)),
            // The inline 1/(2π) is the float truncated, which is not the nearest bfloat.
            Value::Float(0.159_154_94) if is_bfloat => Some((0x3e22, true)),
            Value::Float(number) if is_bfloat => Some((narrow::<BFloat>(number)?, true)),
            Value::Float(number) if ty == Type::B16 && narrow::<Half>(number).is_none() => None,
            Value::Float(number) => Some((narrow::<Single>(number)?, true)),
            _ => None,
        }
    }
}

impl List {
    pub fn push(&mut self, written: Written) {
        self.items[self.count] = written;
        self.count += 1;
    }

    pub fn pop(&mut self) -> Option<Written> {
        self.count = self.count.checked_sub(1)?;
        Some(self.items[self.count].clone())
    }

    pub fn items(&self) -> &[Written] {
        &self.items[..self.count]
    }

    pub fn literal(&self) -> u32 {
        self.literal.map_or(0, |literal| literal.0)
    }

    /// Keeps an integer at `position` from being taken for an inline float.
    pub fn keep_as_bits(&mut self, position: usize) {
        let written = &mut self.items[position];
        written.forced |= matches!(written.value, Value::Integer(65..0x1_0000));
    }

    /// Puts `written` at `position`, for an operand that the text leaves out.
    pub fn insert(&mut self, position: usize, written: Written) {
        self.push(written);
        self.items[position.min(self.count - 1)..self.count].rotate_right(1);
    }

    /// The operand at `position`, as a value for `slot`. The caller deals with its modifiers.
    #[inline]
    pub fn fit(&mut self, position: usize, slot: Slot, target: Target, cursor: &Cursor) -> Result<Operand> {
        match self.items().get(position).map(|written| written.value) {
            Some(Value::Register(operand, dwords))
                if dwords == slot.dwords || dwords == ANY_WIDTH || slot.dwords == 0 =>
            {
                Ok(operand)
            }
            _ => self.fit_other(position, slot, target, cursor),
        }
    }

    /// The same, for anything but a register of the right width.
    fn fit_other(&mut self, position: usize, slot: Slot, target: Target, cursor: &Cursor) -> Result<Operand> {
        let Some(written) = self.items[..self.count].get(position) else {
            return Err(cursor.expected("another operand"));
        };
        let refuse = |problem: &str| written.refuse(cursor, problem);
        let literal = match written.value {
            Value::Off => return Ok(Operand::None),

            Value::Register(_, dwords) => {
                let (found, wanted) = (u32::from(dwords) * 32, u32::from(slot.dwords) * 32);
                let why = if slot.ty == Type::Mask { format!(" in wave{wanted}") } else { String::new() };
                return Err(refuse(&format!("has {found} bits, but this operand has {wanted}{why}")));
            }
            Value::Address(address) => (address, true),
            Value::Integer(_) | Value::Float(_) => {
                let too_wide = || refuse("is too wide for this operand");
                let (bits, fits_literal) = written.bits(slot.ty, target).ok_or_else(too_wide)?;
                let inline = Operand::inline(bits, slot.ty, target);
                match inline.filter(|_| !written.forced && slot.kinds != Kinds::LITERAL) {
                    Some(inline) => return Ok(inline),
                    None if !fits_literal => return Err(refuse("is too wide for a literal, which has 32 bits")),
                    None if matches!(slot.ty, Type::F16 | Type::Bf16) && slot.kinds != Kinds::LITERAL => {
                        (bits as u32 & 0xffff, false)
                    }
                    None if slot.ty == Type::F64 && !(-16..=64).contains(&(bits as i64)) => {
                        ((bits >> 32) as u32, false)
                    }
                    None => (bits as u32, false),
                }
            }
        };
        // Two symbols may be equal in one pass and differ in the next.
        if self.literal.is_some_and(|earlier| earlier != literal || literal.1) {
            return Err(refuse("is a second literal; an instruction has room for one"));
        }
        self.literal = Some(literal);
        Ok(Operand::Literal)
    }

    /// The same, where the instruction takes no modifiers.
    pub fn fit_plain(&mut self, position: usize, slot: Slot, target: Target, cursor: &Cursor) -> Result<Operand> {
        match self.items().get(position) {
            Some(written) if written.neg || written.abs || written.sext || written.half.is_some() => {
                Err(written.refuse(cursor, "has a modifier, which this operand does not take"))
            }
            _ => self.fit(position, slot, target, cursor),
        }
    }

    /// The error for a broken rule, at the operand that breaks it.
    #[cold]
    pub fn blame(&self, fault: Fault, cursor: &Cursor) -> Error {
        match fault.position().and_then(|position| self.items().get(position)) {
            Some(written) => {
                cursor.error(written.span.clone(), fault.describe(&format!("`{}`", &cursor.text[written.span.clone()])))
            }
            None => cursor.error(0..cursor.end, fault.describe("an operand")),
        }
    }
}
