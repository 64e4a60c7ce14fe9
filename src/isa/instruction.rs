//! The compact IR. Operands that an encoding only implies (VCC in `_e32` forms) are spelled out.

use bitflags::bitflags;

use super::format::Format;
use super::{Action, Dpp, Op, Operand};
use crate::target::{Generation, Target};

/// One instruction, the same whether it came from text or from words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instruction {
    /// SOP1, SOP2, SOPK, SOPC or SOPP.
    Scalar(Scalar),
    /// SMEM or SMRD.
    ScalarMemory(ScalarMemory),
    /// VOP1, VOP2, VOPC, VOP3, VOP3P or SDWA, with or without DPP.
    Vector(Vector),
    /// VOPD.
    Dual(Dual),
    /// FLAT, GLOBAL, SCRATCH or MUBUF.
    VectorMemory(VectorMemory),
    /// DS.
    DataShare(DataShare),
    /// A real instruction, or a real form of one, that is not modelled.
    Unmodelled {
        /// Its size in bytes: exact when decoded, a guess when parsed.
        size: u8,
    },
}

const _: () = assert!(size_of::<Instruction>() <= 36);

impl Instruction {
    /// The size in bytes.
    #[inline]
    pub fn size(&self, target: Target) -> usize {
        let literal = |sources: &[Operand]| 4 * usize::from(sources.contains(&Operand::Literal));
        match self {
            Self::Scalar(scalar) => 4 + literal(&scalar.src),
            Self::ScalarMemory(memory) if target.generation() <= Generation::Gfx7 && !memory.has_long_offset() => 4,
            Self::ScalarMemory(_) => 8,
            Self::Vector(vector) => {
                let trailing = if vector.dpp.is_some() { 4 } else { literal(&vector.src) };
                trailing + if vector.encoding == Encoding::E32 { 4 } else { 8 }
            }
            Self::Dual(Dual { halves: [x, y], .. }) => 8 + literal(&x.src).max(literal(&y.src)),
            Self::VectorMemory(_) if target.generation() >= Generation::Gfx12 => 12,
            Self::VectorMemory(_) | Self::DataShare(_) => 8,
            Self::Unmodelled { size } => usize::from(*size),
        }
    }

    /// The table row: X's for a VOPD pair, and none for what is not modelled.
    pub fn op(&self) -> Option<Op> {
        match *self {
            Self::Scalar(Scalar { op, .. })
            | Self::ScalarMemory(ScalarMemory { op, .. })
            | Self::Vector(Vector { op, .. })
            | Self::VectorMemory(VectorMemory { op, .. })
            | Self::DataShare(DataShare { op, .. }) => Some(op),
            Self::Dual(dual) => Some(dual.halves[0].op),
            Self::Unmodelled { .. } => None,
        }
    }

    /// What the row of [`Self::op`] does.
    pub(crate) fn action(&self) -> Option<Action> {
        self.op().map(|op| op.row().action)
    }
}

/// Which of two ways to write the same instruction was used. It changes no result, so all spellings are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
#[non_exhaustive]
pub enum Spelling {
    /// As a disassembler writes it.
    #[default]
    Usual,
    /// An immediate as a negative number.
    Negative,
    /// An immediate as a number, where it has a name.
    Number,
    /// 16-bit operands as `v0.l` and `v0.h`.
    Halves,
    /// 16-bit operands as whole registers.
    Whole,
    /// A scalar load's absent offset register as `null`.
    NullOffset,
    /// The same, followed by `offset:`.
    NullAndOffset,
    /// A scalar load's immediate in its longer form: `offset:0` after a register, or GFX7's literal.
    LongOffset,
}

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A scalar ALU or control instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scalar {
    /// The table row.
    pub op: Op,
    /// The register written.
    pub dst: Operand,
    /// The sources in assembly order. SOPK's register is `src[0]` where it is only read.
    pub src: [Operand; 3],
    /// The 16-bit immediate of SOPK and SOPP, or a source field that is a plain number.
    pub imm: u16,
    /// The value of [`Operand::Literal`].
    pub literal: u32,
    /// How it was written.
    pub spelling: Spelling,
}

/// A scalar memory instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScalarMemory {
    /// The table row.
    pub op: Op,
    /// The registers loaded or stored, or an atomic's data and result. A prefetch's length and a probe's
    /// kind are an [`Operand::Int`].
    pub data: Operand,
    /// The address or buffer descriptor.
    pub base: Operand,
    /// A register that adds bytes.
    pub soffset: Operand,
    /// The immediate as written: dwords to GFX7, then bytes.
    pub offset: i32,
    /// The cache policy, whose lowest bit asks an atomic for the old value.
    pub policy: u16,
    /// How it was written.
    pub spelling: Spelling,
}

impl ScalarMemory {
    /// Whether GFX7 puts the offset in a literal.
    pub(super) fn has_long_offset(&self) -> bool {
        self.soffset == Operand::None && (self.offset as u32 > 0xff || matches!(self.spelling, Spelling::LongOffset))
    }
}

/// Which encoding a vector ALU instruction uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// VOP1, VOP2 or VOPC.
    E32,
    /// VOP3 or VOP3P.
    E64,
    /// SDWA.
    Sdwa,
}

/// The part of a register that an SDWA operand names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Select {
    Byte0,
    Byte1,
    Byte2,
    Byte3,
    Word0,
    Word1,
    #[default]
    Dword,
}

impl Select {
    /// In the order of their codes.
    pub(super) const ALL: [Self; 7] =
        [Self::Byte0, Self::Byte1, Self::Byte2, Self::Byte3, Self::Word0, Self::Word1, Self::Dword];
}

/// What SDWA does with the rest of the destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unused {
    /// Zeroes it.
    #[default]
    Pad,
    /// Extends the sign upward and zeroes the bits below.
    Sext,
    /// Keeps it.
    Preserve,
}

impl Unused {
    /// In the order of their codes.
    pub(super) const ALL: [Self; 3] = [Self::Pad, Self::Sext, Self::Preserve];
}

/// Vector ALU modifiers. In each mask, bit `i` is for `src[i]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifiers {
    /// Negate; `neg_lo` of VOP3P.
    pub neg: u8,
    /// Absolute value; `neg_hi` of VOP3P.
    pub abs: u8,
    /// Take the high half, however it was written (`op_sel`, `v0.h`). Bit 3 is the destination.
    /// A permlane has `fi` in bit 0 and `bound_ctrl` in bit 1.
    pub op_sel: u8,
    /// VOP3P's `op_sel_hi`; SDWA's `sext`; the truth table of `v_bitop3`.
    pub extra: u8,
    /// The output multiplier: 0 none, 1 ×2, 2 ×4, 3 ÷2.
    pub omod: u8,
    /// Saturate the result.
    pub clamp: bool,
    /// SDWA's `src0_sel` and `src1_sel`.
    pub src_sel: [Select; 2],
    /// SDWA's `dst_sel`.
    pub dst_sel: Select,
    /// SDWA's `dst_unused`.
    pub dst_unused: Unused,
}

/// A vector ALU instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vector {
    /// The table row.
    pub op: Op,
    /// The encoding.
    pub encoding: Encoding,
    /// The value written: a VGPR, or an SGPR for lane reads and `v_s_*`. None for compares.
    pub dst: Operand,
    /// The lane mask written: a carry, or a compare's result. None for `v_cmpx` from GFX10 on.
    pub mask_dst: Operand,
    /// The sources in assembly order, a lane mask and the constant of `v_madmk` included.
    pub src: [Operand; 3],
    /// The modifiers.
    pub modifiers: Modifiers,
    /// How a source is taken from another lane, if one is.
    pub dpp: Option<Dpp>,
    /// The value of [`Operand::Literal`].
    pub literal: u32,
    /// How it was written.
    pub spelling: Spelling,
}

impl Vector {
    /// Whether no modifier has an effect, as in most instructions. VOP3P's usual `op_sel_hi` is not zero.
    pub(super) fn is_plain(&self) -> bool {
        let Modifiers { neg, abs, op_sel, extra, omod, clamp, src_sel, dst_sel, dst_unused } = self.modifiers;
        neg | abs | op_sel | extra | omod | u8::from(clamp) == 0
            && (src_sel, dst_sel, dst_unused) == Default::default()
            && self.op.row().format != Format::Vop3p
    }
}

/// One of the two operations of a VOPD instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DualHalf {
    /// The row of the ordinary instruction: `v_mov_b32` for `v_dual_mov_b32`.
    pub op: Op,
    /// The VGPR written.
    pub dst: Operand,
    /// The sources, as [`Vector::src`] has them.
    pub src: [Operand; 3],
}

/// Two vector operations that issue together; both read before either writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dual {
    /// X, then Y.
    pub halves: [DualHalf; 2],
    /// The value of [`Operand::Literal`].
    pub literal: u32,
}

bitflags! {
    /// What the address VGPRs of a buffer instruction hold.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BufferMode: u8 {
        /// An offset, after the index if there is one.
        const OFFEN = 1;
        /// An index.
        const IDXEN = 2;
        /// A 64-bit address (to GFX7).
        const ADDR64 = 4;
    }
}

/// A flat, global, scratch or buffer load, store or atomic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VectorMemory {
    /// The table row.
    pub op: Op,
    /// The registers loaded or stored, or an atomic's data.
    pub data: Operand,
    /// Where an atomic's old value goes, if anywhere. A buffer atomic's goes to `data`, so it has none.
    pub result: Operand,
    /// The address VGPRs.
    pub vaddr: Operand,
    /// The scalar address, or the buffer descriptor. None for `off`.
    pub base: Operand,
    /// A buffer instruction's scalar offset.
    pub soffset: Operand,
    /// What `vaddr` holds, for a buffer instruction.
    pub mode: BufferMode,
    /// The cache policy, whose lowest bit asks an atomic for the old value.
    pub policy: u16,
    /// The immediate, in bytes.
    pub offset: i32,
}

/// An access to LDS, or an exchange between lanes that goes through its crossbar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DataShare {
    /// The table row.
    pub op: Op,
    /// The registers written.
    pub dst: Operand,
    /// The address VGPR, or the word that `ds_swizzle_b32` moves.
    pub address: Operand,
    /// The values stored, or an atomic's operands.
    pub data: [Operand; 2],
    /// The immediate: bytes, or `offset0` in the low byte and `offset1` in the high, or a swizzle's pattern.
    pub offset: u16,
}
