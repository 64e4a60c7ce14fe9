//! Scalar ALU instructions and the hardware registers.

use super::{Lowered, Lowering, NOT_MODELLED, is_privileged, narrow};
use crate::alu::{Func, Mode};
use crate::isa::{Action, Arg, FlagTo, Scalar, Type, effects};
use crate::micro::hwreg::{Hwreg, HwregBank};
use crate::micro::operation::{Pair, Rare, Word, scalar};
use crate::target::{Generation, WaveSize};

const PRIORITY: Word = Word::Scalar(scalar::PRIORITY);
const MSG_INTERRUPT: u16 = 1;
const MSG_DEALLOC_VGPRS: u16 = 3;
const MSG_RTN_GET_DOORBELL: u16 = 128;

/// The id, offset and size of a `hwreg(..)` operand. A field is clipped at bit 31.
fn hwreg_field(imm: u16) -> (u16, u32, u32) {
    let (first, last) = effects::hardware_bits(imm).into_inner();
    (effects::hardware_id(imm), first.into(), u32::from(last.min(31) - first) + 1)
}

impl Lowering<'_> {
    pub(super) fn scalar(&mut self, instruction: &Scalar) -> Lowered {
        let (row, imm) = (instruction.op.row(), instruction.imm);
        let mut src = [Word::pair(0); 3];
        for (index, pair) in src.iter_mut().enumerate().filter(|&(index, _)| row.src[index] != Type::None) {
            *pair = self.source(instruction.src[index], row.src[index], instruction.literal)?;
        }
        let dst = self.destination(instruction.dst, row.dst);
        let scc = if is_privileged(instruction.dst) { Word::NOWHERE } else { Word::SCC };
        match row.action {
            Action::Compute(compute) => {
                let mut args = [Word::pair(0); 3];
                for (pair, arg) in args.iter_mut().zip(compute.args) {
                    *pair = match *arg {
                        Arg::S0 => src[0],
                        Arg::S1 => src[1],
                        Arg::S2 => src[2],
                        Arg::Dst => dst,
                        Arg::Scc => narrow(Word::SCC),
                        Arg::Simm => Word::pair(imm as i16 as u64),
                        Arg::Uimm => Word::pair(imm.into()),
                        Arg::Const(value) => Word::pair(value.into()),
                    };
                }
                let flag = if compute.flag == FlagTo::Scc { scc } else { Word::NOWHERE };
                self.call(compute.func, &args, [dst[0], dst[1], flag]);
            }
            Action::SaveExec { func, swap, write_new } => {
                let old = [self.value(Func::Mov32, &Word::EXEC[..1]), self.value(Func::Mov32, &Word::EXEC[1..])];
                self.call(func, &if swap { [old, src[0]] } else { [src[0], old] }, [Word::EXEC[0], Word::EXEC[1], scc]);
                self.copy_pair(dst, if write_new { Word::EXEC } else { old });
            }
            Action::MoveRelative { source, destination, split } => {
                self.move_relative(dst, src[0], [source, destination, split])
            }
            Action::GetReg => self.get_hwreg(dst[0], imm)?,
            Action::SetReg => self.set_hwreg(src[0][0], imm)?,
            Action::SetModeNibble(at) => self.insert(Word::MODE, 0xf << at, Word::Const(u32::from(imm) << at)),
            Action::SetVskip => {
                let bit = self.value(Func::BfeI32, &[src[0][0], src[1][0], Word::Const(1)]);
                self.insert(Word::MODE, Mode::VSKIP.bits(), bit);
            }
            Action::GprIndexOn | Action::GprIndexOff | Action::GprIndex | Action::GprIndexMode => {
                self.set_gpr_index(row.action, src[0][0], imm);
            }
            Action::SetPriority => self.copy(PRIORITY, Word::Const(u32::from(imm) & 3)),
            Action::SendMessage if imm == MSG_INTERRUPT => {}
            Action::SendMessage if imm == MSG_DEALLOC_VGPRS && self.target.generation() >= Generation::Gfx11 => {}
            Action::AskByMessage if imm == MSG_RTN_GET_DOORBELL => {
                self.copy_pair(dst, narrow(Word::Scalar(scalar::DOORBELL)))
            }
            Action::SendMessage | Action::AskByMessage => return Err("messages need the rest of a GPU".into()),
            action => self.control(action, instruction, dst, src)?,
        }
        Ok(())
    }

    /// Lowers what any format may do: nothing, or something unsupported.
    pub(super) fn inert(action: Action) -> Lowered {
        match action {
            Action::Wait(_) | Action::Nop | Action::Sleep | Action::DelayAlu | Action::Hint | Action::Touch(_) => {
                Ok(())
            }
            Action::Unsupported(reason) => Err(reason.into()),
            _ => Err(NOT_MODELLED.into()),
        }
    }

    /// M0 holds the index in its low byte, and in bits 15:12 which operands it applies to.
    fn set_gpr_index(&mut self, action: Action, index: Word, mode: u16) {
        let on = action == Action::GprIndexOn;
        if on || action == Action::GprIndex {
            self.insert(Word::M0, 0xff, index);
        }
        if on || action == Action::GprIndexMode {
            self.insert(Word::M0, 0xf000, Word::Const(u32::from(mode) << 12));
        }
        if on || action == Action::GprIndexOff {
            self.insert(Word::MODE, Mode::GPR_IDX_EN.bits(), Word::Const(u32::from(on).wrapping_neg()));
        }
    }

    /// SCC at bit `scc_at` and the priority at `priority_at`.
    fn scc_and_priority(&mut self, scc_at: u32, priority_at: u32) -> Word {
        let scc = self.value(Func::Select32, &[Word::Const(1 << scc_at), Word::ZERO, Word::SCC]);
        self.value(Func::LshlOr, &[PRIORITY, Word::Const(priority_at), scc])
    }

    /// The bits `wanted` of STATUS. The others are left out, so that they read no unset state.
    fn status(&mut self, wanted: u32) -> Word {
        const TRAP_EN: u32 = 1 << 6;
        const VALID: u32 = 1 << 16;
        const WAVE64: u32 = 1 << 29;
        let mut status = if self.target.generation() == Generation::Gfx12 {
            Word::Const(VALID | TRAP_EN | if self.target.wave_size() == WaveSize::Wave64 { WAVE64 } else { 0 })
        } else {
            let low = self.scc_and_priority(0, 3);
            self.value(Func::Or32, &[low, Word::Const(VALID)])
        };
        let empty_bits: [(Pair, u32); 2] = [(Word::EXEC, 1 << 9), (Word::VCC, 1 << 10)];
        for (mask, bit) in empty_bits.into_iter().filter(|(_, bit)| wanted & bit != 0) {
            let empty = self.bit_if_empty(mask, bit);
            status = self.value(Func::Or32, &[status, empty]);
        }
        status
    }

    fn get_hwreg(&mut self, dst: Word, imm: u16) -> Lowered {
        let (id, offset, bits) = hwreg_field(imm);
        let whole = match HwregBank(self.target).register(id)? {
            Hwreg::Stored { slot, fixed, .. } => self.value(Func::Or32, &[Word::Scalar(slot), Word::Const(fixed)]),
            Hwreg::Status => self.status(u32::MAX >> (32 - bits) << offset),
            Hwreg::StatePriv => self.scc_and_priority(9, 12),
            Hwreg::Constant(value) => Word::Const(value),
            Hwreg::Cycles { word, bits } => {
                let clock = [self.temporary(false), self.temporary(false)];
                self.rare(Rare::Clock { dst: clock });
                self.field(clock[word], 0, bits, false)
            }
        };
        let field = self.field(whole, offset, bits, false);
        self.copy(dst, field);
        Ok(())
    }

    /// Bits that user code may not write are dropped silently, as on hardware.
    fn set_hwreg(&mut self, src: Word, imm: u16) -> Lowered {
        let (id, offset, bits) = hwreg_field(imm);
        if let Hwreg::Stored { slot, writable: writable @ 1.., .. } = HwregBank(self.target).register(id)? {
            let shifted = self.value(Func::Lshl32, &[src, Word::Const(offset)]);
            self.insert(Word::Scalar(slot), u32::MAX >> (32 - bits) << offset & writable, shifted);
        }
        Ok(())
    }
}
