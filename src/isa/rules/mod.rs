//! Which instructions the hardware has, whether they come from text, from words or from a caller.

mod memory;
mod vector;

use super::slots::{Kinds, Operands};
use super::{Action, Instruction, Operand, Scalar, Sgpr, Special};
use crate::target::Generation::*;
use crate::target::{Features, Target};

/// A broken rule. It allocates nothing, so that trying an encoding is cheap.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    /// The operand at this position is not of these kinds.
    Kind(u8, Kinds),
    /// What is wrong with the operand at this position, said of it.
    Operand(u8, &'static str),
    /// The offset is outside these bounds.
    Offset(i32, i32),
    /// What is wrong with the whole.
    Whole(&'static str),
}

impl Fault {
    /// The position of the operand at fault.
    pub fn position(self) -> Option<usize> {
        match self {
            Self::Kind(position, _) | Self::Operand(position, _) => Some(position.into()),
            _ => None,
        }
    }

    /// The cause, with `operand` standing for the operand at fault.
    pub fn describe(self, operand: &str) -> String {
        const NAMES: [(Kinds, &str); 9] = [
            (Kinds::VGPR, "a VGPR"),
            (Kinds::AGPR, "an AGPR"),
            (Kinds::SGPR, "an SGPR"),
            (Kinds::VCC, "VCC"),
            (Kinds::EXEC, "EXEC"),
            (Kinds::M0, "M0"),
            (Kinds::INLINE, "an inline constant"),
            (Kinds::LITERAL, "a literal"),
            (Kinds::OFF, "`off`"),
        ];
        match self {
            Self::Kind(_, kinds) => {
                let kinds =
                    if kinds.contains(Kinds::ANY_SGPR) { (kinds - Kinds::ANY_SGPR) | Kinds::SGPR } else { kinds };
                let names: Vec<_> = NAMES.iter().filter(|name| kinds.contains(name.0)).map(|name| name.1).collect();
                format!("{operand} is not allowed here; expected {}", names.join(" or "))
            }
            Self::Operand(_, problem) => format!("{operand} {problem}"),
            Self::Offset(low, high) => format!("the offset does not fit; it must be from {low} to {high}"),
            Self::Whole(problem) => problem.to_owned(),
        }
    }
}

type Checked = Result<(), Fault>;

fn require(holds: bool, problem: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Fault::Whole(problem)) }
}

/// Finds the first rule that `instruction` breaks.
pub(super) fn check(instruction: &Instruction, target: Target) -> Checked {
    match instruction {
        Instruction::Scalar(scalar) => self::scalar(scalar, target),
        Instruction::ScalarMemory(access) => memory::scalar_memory(access, target),
        Instruction::Vector(vector) => vector::vector(vector, target),
        Instruction::Dual(dual) => vector::dual(dual, target),
        Instruction::VectorMemory(access) => memory::vector_memory(access, target),
        Instruction::DataShare(share) => memory::data_share(share, target),
        Instruction::Unmodelled { .. } => Ok(()),
    }
}

fn kind(operand: Operand) -> Kinds {
    match operand {
        Operand::None => Kinds::OFF,
        Operand::Sgpr(Sgpr::VCC) => Kinds::VCC,
        Operand::Sgpr(Sgpr::M0) => Kinds::M0,
        Operand::Sgpr(Sgpr(number)) if number & !1 == Sgpr::EXEC.0 => Kinds::EXEC,
        Operand::Sgpr(_) => Kinds::SGPR,
        Operand::Vgpr(_) => Kinds::VGPR,
        Operand::Agpr(_) => Kinds::AGPR,
        Operand::Int(_) | Operand::Float(_) => Kinds::INLINE,
        Operand::Literal => Kinds::LITERAL,
        Operand::Special(Special::LdsDirect) => Kinds::LDS_DIRECT,
        Operand::Special(_) => Kinds::SPECIAL,
    }
}

/// What is wrong with `dwords` registers from `operand` on.
fn register_problem(operand: Operand, dwords: u8, target: Target) -> Option<&'static str> {
    const ABSENT: &str = "does not exist on this processor";
    let span = dwords.saturating_sub(1);
    match operand {
        Operand::None => None,
        _ if operand.code(target).is_none() => Some(ABSENT),
        _ if span == 0 => None,
        Operand::Sgpr(Sgpr::NULL) => None,
        Operand::Sgpr(Sgpr(first)) => {
            // A tuple stays within its own kind of register.
            let end = match Sgpr(first) {
                register if register < Sgpr::VCC => Sgpr::VCC.0,
                register if (Sgpr::TTMP..Sgpr::M0).contains(&register) => Sgpr::M0.0,
                Sgpr::M0 => Sgpr::NULL.0,
                _ => (first | 1) + 1,
            };
            match first % dwords.next_power_of_two().min(4) {
                0 if first + span < end && Sgpr(first + span).code(target).is_some() => None,
                0 => Some(ABSENT),
                _ if dwords == 2 => Some("is misaligned; a pair starts at an even register"),
                _ => Some("is misaligned; it must start at a multiple of 4"),
            }
        }
        Operand::Vgpr(first) | Operand::Agpr(first) => match first.checked_add(span) {
            None => Some(ABSENT),
            Some(_) if first % 2 == 1 && target.has(Features::GFX90A) => {
                Some("is misaligned; on this processor it must start at an even register")
            }
            Some(_) => None,
        },
        Operand::Special(Special::LdsDirect) => Some("is only 32 bits wide"),
        _ => None,
    }
}

/// Checks each operand by itself. Positions count from `position`, and the next one is returned.
fn operands(mut instruction: impl Operands, mut position: u8, target: Target) -> Result<u8, Fault> {
    instruction.walk(target, |slot, &mut operand| {
        if !slot.kinds.contains(kind(operand)) {
            return Err(Fault::Kind(position, slot.kinds));
        }
        let on_every_target = matches!((operand, slot.dwords), (Operand::Vgpr(_) | Operand::Sgpr(Sgpr(..102)), 1));
        if !on_every_target && let Some(problem) = register_problem(operand, slot.dwords, target) {
            return Err(Fault::Operand(position, problem));
        }
        position += 1;
        Ok(())
    })?;
    Ok(position)
}

fn scalar(scalar: &Scalar, target: Target) -> Checked {
    operands(*scalar, 0, target)?;
    let adds_register = matches!(scalar.src[0], Operand::Sgpr(register) if register != Sgpr::NULL);
    if adds_register && target.generation() >= Gfx11 && matches!(scalar.op.row().action, Action::Wait(_)) {
        return Err(Fault::Operand(0, "must be `null` from GFX11 on"));
    }
    Ok(())
}
