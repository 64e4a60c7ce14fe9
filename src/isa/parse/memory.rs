//! Memory instructions: their offsets, addressing modes and cache policies.

use super::cursor::strip_prefix;
use super::operand::Value;
use super::{Parser, UNMODELLED};
use crate::error::Result;
use crate::isa::format::Format;
use crate::isa::symbolic::{self, SCOPE, SCOPES, TEMPORAL_HINT};
use crate::isa::{
    Action, BufferMode, Immediate, Instruction, Op, Operand, Row, ScalarMemory, Sgpr, Spelling, VectorMemory,
};
use crate::target::Generation;

/// What follows the operands of a memory instruction.
#[derive(Default)]
struct Trailer {
    offset: Option<i32>,
    mode: BufferMode,
    policy: u16,
}

impl Parser<'_> {
    fn offset(&mut self) -> Result<i32> {
        Ok(self.cursor.bounded(i32::MIN.into()..=i32::MAX.into())? as i32)
    }

    fn trailer(&mut self, row: &Row) -> Result<Trailer> {
        let mut trailer = Trailer::default();
        let scoped = self.target.generation() >= Generation::Gfx12;
        let mut hint = None;
        while !self.cursor.is_done() {
            let (start, word) = (self.cursor.at, self.cursor.word());
            let is = |name: &str| word.eq_ignore_ascii_case(name);
            let policies = symbolic::policies(row.format, self.target);
            let policy =
                |name: &str| policies.iter().find(|policy| policy.0.eq_ignore_ascii_case(name)).map(|policy| policy.1);
            let mode = BufferMode::all().iter_names().find(|(name, _)| is(name) && row.format == Format::Mubuf);
            let touches = matches!(row.action, Action::Touch(_));
            if trailer.offset.is_none() && (row.transfer().is_some() || touches) && self.eat_key("offset")? {
                trailer.offset = Some(self.offset()?);
            } else if touches {
                return Err(self.cursor.expected("nothing more"));
            } else if scoped && self.eat_key("scope")? {
                trailer.policy |= SCOPE.put(self.cursor.one_of(SCOPES)? as u16);
            } else if scoped && self.eat_key("th")? {
                if self.cursor.byte(0).is_ascii_digit() {
                    trailer.policy |= TEMPORAL_HINT.put(self.up_to(TEMPORAL_HINT.max())?);
                } else {
                    hint = Some((self.cursor.at, self.cursor.take_word()));
                }
            } else if let Some((_, mode)) = mode {
                self.cursor.advance(word.len());
                trailer.mode |= mode;
            } else if let Some(bit) = policy(word).or(strip_prefix(word, "no").and_then(policy).map(|_| 0)) {
                self.cursor.advance(word.len());
                if trailer.policy & bit != 0 {
                    return Err(self.cursor.refuse(start, "is given twice"));
                }
                trailer.policy |= bit;
            } else {
                return Err(self
                    .cursor
                    .expected(&format!("a modifier that this instruction takes on {}", self.target)));
            }
            self.cursor.eat(b',');
        }
        if let Some((start, word)) = hint.filter(|(_, word)| !word.eq_ignore_ascii_case("TH_DEFAULT")) {
            let (prefix, names) = symbolic::temporal_hints(row.action, trailer.policy);
            let name = strip_prefix(word, prefix).unwrap_or_default();
            let Some(value) = names.iter().position(|known| !name.is_empty() && known.eq_ignore_ascii_case(name))
            else {
                let message = format!("expected `{prefix}` and one of {}", names.join(", ").replace(" ,", ""));
                return Err(self.cursor.error(start..start + word.len(), message));
            };
            trailer.policy |= TEMPORAL_HINT.put(value as u16);
        }
        Ok(trailer)
    }

    pub(super) fn scalar_memory(&mut self, op: Op) -> Result<Instruction> {
        let (row, generation) = (op.row(), self.target.generation());
        let mut memory = ScalarMemory::blank(op);
        if !memory.has_address() {
            self.cursor.operands(&mut self.operands, memory.data_dwords(self.target).min(1).into())?;
            self.fit_plain(&mut memory, 0)?;
            return Ok(Instruction::ScalarMemory(memory));
        }
        if row.immediate == Immediate::Length {
            return self.prefetch(memory);
        }
        if row.immediate == Immediate::Probe {
            memory.data = Operand::Int(self.up_to(7)? as i8);
            self.cursor.eat(b',');
        }
        let registers = 1 + usize::from(row.transfer().is_some());
        self.cursor.operands(&mut self.operands, registers)?;
        let at_policy = symbolic::policies(row.format, self.target).iter().any(|policy| policy.0 == self.cursor.word());
        if !at_policy {
            self.cursor.operands(&mut self.operands, 1)?;
        }
        match self.operands.items().get(registers).map(|written| (written, written.value)) {
            None => {}
            Some((_, Value::Register(register, _))) => memory.soffset = register,
            Some((written, value)) => {
                // GFX7's literal is unsigned, and has all 32 bits.
                let offset = match value {
                    Value::Integer(number) if generation == Generation::Gfx7 => {
                        u32::try_from(number).ok().map(|n| n as i32)
                    }
                    Value::Integer(number) => i32::try_from(number).ok(),
                    _ => None,
                };
                memory.offset = offset.ok_or_else(|| written.refuse(&self.cursor, "is not an offset that fits"))?;
                self.operands.pop();
            }
        }
        self.fit_plain(&mut memory, 0)?;
        let start = self.cursor.at;
        let trailer = self.trailer(row)?;
        memory.policy = trailer.policy;
        if let Some(offset) = trailer.offset {
            if memory.soffset == Operand::None || generation < Generation::Gfx9 {
                return Err(self.cursor.refuse(start, "needs an offset register before it, and GFX9"));
            }
            memory.offset = offset;
            memory.spelling = Spelling::LongOffset;
        }
        if memory.soffset == Operand::Sgpr(Sgpr::NULL) && generation >= Generation::Gfx10 {
            memory.soffset = Operand::None;
            memory.spelling = if trailer.offset.is_some() { Spelling::NullAndOffset } else { Spelling::NullOffset };
        }
        Ok(Instruction::ScalarMemory(memory))
    }

    /// An address, an offset, a register that adds to the length, and the length.
    fn prefetch(&mut self, mut memory: ScalarMemory) -> Result<Instruction> {
        self.cursor.operands(&mut self.operands, memory.base_dwords().min(1).into())?;
        memory.offset = self.offset()?;
        self.cursor.eat(b',');
        self.cursor.operands(&mut self.operands, 1)?;
        memory.soffset = Operand::Sgpr(Sgpr::NULL);
        self.fit_plain(&mut memory, 0)?;
        if memory.soffset == Operand::Sgpr(Sgpr::NULL) {
            memory.soffset = Operand::None;
        }
        memory.data = Operand::Int(self.up_to(31)? as i8);
        Ok(Instruction::ScalarMemory(memory))
    }

    pub(super) fn vector_memory(&mut self, op: Op) -> Result<Instruction> {
        // These change what is moved, and with it the operands.
        self.plain_transfer(op)
            .or_else(|error| if self.mentions(&["lds", "tfe", "swz"]) { Ok(UNMODELLED) } else { Err(error) })
    }

    fn plain_transfer(&mut self, op: Op) -> Result<Instruction> {
        let row = op.row();
        let mut memory = VectorMemory::blank(op);
        let count = match row.format {
            _ if row.transfer().is_none() => 0,
            Format::Flat => 2,
            Format::Mubuf => 4,
            _ => 3,
        };
        self.cursor.operands(&mut self.operands, count)?;
        // An atomic that returns a value has one operand more, and says so only after them.
        let may_return = matches!(row.action, Action::Atomic(..)) && row.format != Format::Mubuf;
        if may_return && self.cursor.at_register() {
            self.cursor.operands(&mut self.operands, 1)?;
        }
        let Trailer { offset, mode, policy } = self.trailer(row)?;
        (memory.offset, memory.mode, memory.policy) = (offset.unwrap_or(0), mode, policy);
        let results = usize::from(may_return && row.returns(policy));
        if may_return && self.operands.items().len() != count + results {
            let problem = "an atomic names a result exactly when its cache policy asks for the old value";
            return Err(self.cursor.error(0..self.cursor.end, problem));
        }
        // The width of the address depends on whether there is a base.
        if let Some(Value::Register(base, _)) = self.operands.items().get(2 + results).map(|written| written.value) {
            memory.base = base;
        }
        self.fit_plain(&mut memory, 0)?;
        Ok(Instruction::VectorMemory(memory))
    }
}
