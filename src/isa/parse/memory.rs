//! Memory instructions: their offsets, addressing modes and cache policies.

use super::cursor::strip_prefix;
use super::operand::Value;
use super::{Parser, UNMODELLED};
use crate::error::Result;
use crate::isa::format::Format;
use crate::isa::symbolic::{self, SCOPE, SCOPES, TEMPORAL_HINT};
use crate::isa::{Action, BufferMode, Instruction, Op, Operand, Row, ScalarMemory, Sgpr, Spelling, VectorMemory};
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
            let policy = |name: &str| {
                let policies = symbolic::policies(row.format, self.target);
                policies.iter().find(|policy| policy.0.eq_ignore_ascii_case(name)).map(|policy| policy.1)
            };
            let mode = BufferMode::all().iter_names().find(|(name, _)| is(name) && row.format == Format::Mubuf);
            if is("offset") && trailer.offset.is_none() && row.transfer().is_some() {
                self.cursor.advance(word.len());
                self.cursor.expect(b':')?;
                trailer.offset = Some(self.offset()?);
            } else if scoped && (is("scope") || is("th")) {
                self.cursor.advance(word.len());
                self.cursor.expect(b':')?;
                if is("scope") {
                    trailer.policy |= SCOPE.put(self.cursor.one_of(SCOPES)? as u16);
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
            let (prefix, names) = symbolic::temporal_hints(matches!(row.action, Action::Store(_)), trailer.policy);
            let name = strip_prefix(word, prefix).unwrap_or_default();
            let Some(value) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else {
                let message = format!("expected `{prefix}` and one of {}", names.join(", "));
                return Err(self.cursor.error(start..start + word.len(), message));
            };
            trailer.policy |= TEMPORAL_HINT.put(value as u16);
        }
        Ok(trailer)
    }

    pub(super) fn scalar_memory(&mut self, op: Op) -> Result<Instruction> {
        let (row, generation) = (op.row(), self.target.generation());
        let mut memory = ScalarMemory::blank(op);
        if row.transfer().is_none() {
            self.cursor.operands(&mut self.operands, memory.data_dwords(self.target).min(1).into())?;
            self.fit_plain(&mut memory, 0)?;
            return Ok(Instruction::ScalarMemory(memory));
        }
        self.cursor.operands(&mut self.operands, 2)?;
        let at_policy = symbolic::policies(row.format, self.target).iter().any(|policy| policy.0 == self.cursor.word());
        if !at_policy {
            self.cursor.operands(&mut self.operands, 1)?;
        }
        match self.operands.items().get(2).map(|written| (written, written.value)) {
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
            (memory.offset, memory.spelling) = (offset, Spelling::LongOffset);
        }
        if memory.soffset == Operand::Sgpr(Sgpr::NULL) && generation >= Generation::Gfx10 {
            memory.soffset = Operand::None;
            memory.spelling = if trailer.offset.is_some() { Spelling::NullAndOffset } else { Spelling::NullOffset };
        }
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
        let Trailer { offset, mode, policy } = self.trailer(row)?;
        (memory.offset, memory.mode, memory.policy) = (offset.unwrap_or(0), mode, policy);
        // The width of the address depends on whether there is a base.
        if let Some(Value::Register(base, _)) = self.operands.items().get(2).map(|written| written.value) {
            memory.base = base;
        }
        self.fit_plain(&mut memory, 0)?;
        Ok(Instruction::VectorMemory(memory))
    }
}
