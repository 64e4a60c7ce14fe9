//! The immediates of scalar instructions.

use super::Printer;
use super::line::Line;
use crate::isa::symbolic::{self, Field, Message, name_of};
use crate::isa::{Immediate, Scalar, Spelling};
use crate::target::Target;

impl Printer {
    pub(super) fn immediate(&mut self, scalar: &Scalar) {
        let (imm, target, decoded) = (scalar.imm, self.target, self.decoded);
        let written = if matches!(scalar.spelling, Spelling::Negative) { i32::from(imm as i16) } else { imm.into() };
        let line = self.separate();
        match scalar.op.row().immediate {
            Immediate::Label | Immediate::Optional => line.decimal(written),
            Immediate::Count if (-16..=64).contains(&written) => line.decimal(written),
            Immediate::Count => line.hex(written as u32),
            Immediate::Hwreg => line.hwreg(imm, target),
            Immediate::Message => line.message(imm, target),
            Immediate::Waitcnt => line.counters(imm, symbolic::wait_counters(target)),
            Immediate::Depctr => match symbolic::dependency_counters(target) {
                counters if imm & !symbolic::no_wait(counters) == 0 => line.counters(imm, counters),
                _ => line.hex(imm),
            },
            Immediate::Delay => line.delay(imm),
            Immediate::GprIndex if imm < 16 => {
                let modes = symbolic::GPR_INDEX_MODES.iter().enumerate().filter(|(i, _)| imm >> i & 1 == 1);
                line.text("gpr_idx(").list(modes, ",", |line, (_, name)| line.text(name)).text(")")
            }
            Immediate::Version if decoded => line.version(imm, target),
            _ => line.hex(imm),
        };
    }
}

impl Line {
    fn hwreg(&mut self, imm: u16, target: Target) -> &mut Self {
        let id = Field::HWREG_ID.get(imm);
        match name_of(symbolic::HWREGS, id, target) {
            Some(name) => self.text("hwreg(").text(symbolic::HWREG_PREFIX).text(name),
            None => self.text("hwreg(").decimal(id),
        };
        if imm != id | Field::HWREG_LAST_BIT.0 {
            self.text(", ")
                .decimal(Field::HWREG_OFFSET.get(imm))
                .text(", ")
                .decimal(Field::HWREG_LAST_BIT.get(imm) + 1);
        }
        self.text(")")
    }

    fn message(&mut self, imm: u16, target: Target) -> &mut Self {
        let message = Message::from_immediate(imm, target);
        match name_of(symbolic::MESSAGES, message.id, target).filter(|_| message.is_valid(target)) {
            Some(name) => {
                self.text("sendmsg(").text(symbolic::MESSAGE_PREFIX).text(name);
                if let Some(operation) = name_of(message.operations(target), message.operation, target) {
                    self.text(", ").text(operation);
                }
                if message.has_stream(target) {
                    self.text(", ").decimal(message.stream);
                }
                self.text(")")
            }
            None if message.immediate() == imm => self
                .text("sendmsg(")
                .list([message.id, message.operation, message.stream], ", ", Self::decimal)
                .text(")"),
            None => self.decimal(imm),
        }
    }

    /// The counters that are waited for, or all of them if none is.
    fn counters(&mut self, imm: u16, counters: &[(&str, Field)]) -> &mut Self {
        let waits = |field: Field| imm & field.0 != field.0;
        let none = !counters.iter().any(|counter| waits(counter.1));
        let shown = counters.iter().filter(|counter| none || waits(counter.1));
        self.list(shown, " ", |line, (name, field)| line.text(name).text("(").decimal(field.get(imm)).text(")"))
    }

    fn delay(&mut self, imm: u16) -> &mut Self {
        let shown = || symbolic::DELAYS.iter().filter(|delay| imm & delay.1.0 != 0);
        self.text_if(shown().count() == 0, "0").list(shown(), " | ", |line, (name, field, values)| {
            match values.get(usize::from(field.get(imm))) {
                Some(value) => line.text(name).text("(").text(value).text(")"),
                None => line.text(name).text("(/* invalid ").text(name.trim_end_matches(['0', '1'])).text(" value */)"),
            }
        })
    }

    fn version(&mut self, imm: u16, target: Target) -> &mut Self {
        const VERSION: u16 = 0xff;
        let flags = || symbolic::VERSION_FLAGS.iter().filter(|flag| imm & flag.1 != 0);
        if imm & VERSION | flags().map(|flag| flag.1).sum::<u16>() != imm {
            return self.hex(imm);
        }
        for _ in 1..flags().count() {
            self.text("(");
        }
        match name_of(symbolic::VERSIONS, imm & VERSION, target) {
            Some(name) => self.text(name),
            None => self.decimal(imm & VERSION),
        };
        self.list(flags(), ")", |line, flag| line.text("|").text(flag.0))
    }
}
