//! What one row of the instruction table says.

use bitflags::bitflags;

pub(crate) use super::action::*;
use super::format::Format;
use super::processors::Processors;
use crate::target::{Generation, Target};

/// An instruction of the table, on whichever generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Op(pub(super) u16);

/// An operand's type: its width, and how constants and modifiers apply to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// No operand.
    None,
    /// A 16-bit integer.
    B16,
    /// A half float.
    F16,
    /// A bfloat.
    Bf16,
    /// 32 bits.
    B32,
    /// A float.
    F32,
    /// A double; a literal is its high word.
    F64,
    /// 64 bits; a literal is zero-extended.
    B64,
    /// A signed 64-bit integer; a literal is sign-extended.
    I64,
    /// Four words, in VGPRs.
    B128,
    /// Two 16-bit integers.
    PackedB16,
    /// Two half floats.
    PackedF16,
    /// Two bfloats.
    PackedBf16,
    /// Two floats, in a register pair.
    PackedF32,
    /// A bit for each lane: one SGPR in wave32, two in wave64.
    Mask,
}

impl Type {
    /// How many registers an operand of this type takes.
    pub fn dwords(self, target: Target) -> u8 {
        match self {
            Self::None => 0,
            Self::F64 | Self::B64 | Self::I64 | Self::PackedF32 => 2,
            Self::B128 => 4,
            Self::Mask => (target.lanes() / 32) as u8,
            _ => 1,
        }
    }

    /// Whether it is half a register.
    pub fn is_16_bit(self) -> bool {
        matches!(self, Self::B16 | Self::F16 | Self::Bf16)
    }

    /// Whether it is one float, of a format that has output modifiers.
    pub(crate) fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    pub(super) fn holds_floats(self) -> bool {
        self.is_float() || matches!(self, Self::Bf16 | Self::PackedF32) || self.is_short_floats()
    }

    /// Whether it is two floats in one register.
    pub(crate) fn is_short_floats(self) -> bool {
        matches!(self, Self::PackedF16 | Self::PackedBf16)
    }
}

/// Which unit runs an instruction, and at what rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// Scalar integer work.
    Salu,
    /// `s_mul_i32`, `s_mul_hi_*`, `s_mulk_i32`.
    SaluMul,
    /// `s_mul_u64`.
    SaluMul64,
    /// Scalar float arithmetic, compares and conversions.
    SaluFloat,
    /// Branches, waits and hints.
    Control,
    /// Scalar memory.
    Smem,
    /// Full-rate vector work.
    Valu,
    /// `v_mul_lo_u32`, `v_mul_hi_*`, and the sums of differences at four offsets.
    ValuMul,
    /// `v_mad_u64_u32`, `v_mad_i64_i32`.
    ValuMad64,
    /// 64-bit shifts, compares and moves.
    Valu64,
    /// Dot products.
    ValuDot,
    /// The steps of a division of floats: `v_div_scale_f32` and its kin.
    ValuDivision,
    /// The transcendental unit.
    Trans,
    /// Sums, compares, roundings and scalings of doubles.
    DoubleAdd,
    /// Products of doubles, and the rest of their arithmetic.
    Double,
    /// Conversions to and from doubles.
    DoubleConvert,
    /// The transcendental unit, on doubles.
    DoubleTrans,
    /// The transcendental unit, from an SGPR to an SGPR.
    ScalarTrans,
    /// Vector memory.
    Vmem,
    /// The DS instructions.
    Lds,
}

/// How a scalar instruction's immediate is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Immediate {
    None,
    /// Signed or unsigned, printed in hexadecimal.
    Hex,
    /// Unsigned, printed in hexadecimal.
    Unsigned,
    /// Printed as an inline constant would be.
    Count,
    /// `s_endpgm`'s, which is left out when zero.
    Optional,
    Label,
    Hwreg,
    Message,
    Waitcnt,
    Depctr,
    Delay,
    GprIndex,
    Version,
    /// `s_atc_probe`'s kind of access, before the address.
    Probe,
    /// A prefetch's length, after the address.
    Length,
}

bitflags! {
    /// Where an instruction's syntax departs from what its format and types imply.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Traits: u32 {
        /// The first source is a register, never a constant.
        const REGISTER_SOURCE = 1 << 0;
        /// No source is a literal.
        const NO_LITERAL = 1 << 1;
        /// Only the 32-bit encoding exists, and the name takes no suffix.
        const SHORT_ONLY = 1 << 2;
        /// The sources take `neg` and `abs` although they are not floats.
        const SIGN_MODIFIERS = 1 << 3;
        /// `op_sel` is not printed beside the halves.
 const SILENT_OP_SEL = 1 << 4;
        /// The clamp bit does not exist although the types call for it.
        const NO_CLAMP = 1 << 5;
        /// The output multiplier exists although the result is not one float.
        const OMOD = 1 << 6;
        /// There is no `op_sel`, unless halves are written as such.
        const NO_OP_SEL = 1 << 7;
        /// Text gives the last source 32 bits before GFX11; from then on, a compare's is a half float.
        const WIDE_LAST = 1 << 8;
        /// The constant bus carries one value even from GFX10 on.
        const NARROW_BUS = 1 << 9;
        /// The first source is an accumulation register.
        const AGPR_SOURCE = 1 << 10;
        /// The destination is an accumulation register.
        const AGPR_RESULT = 1 << 11;
        /// The source is M0 or an inline constant.
        const M0_SOURCE = 1 << 12;
        /// It exists only with halves written as such.
        const HALVES_ONLY = 1 << 13;
        /// It takes no DPP, although its format and types do.
        const NO_DPP = 1 << 14;
        /// VCC is a further source, which is not written: `v_div_fmas`.
        const READS_VCC = 1 << 15;
        /// `op_sel` holds the number of a byte: of the only source, or else of the destination.
        const BYTE_SELECT = 1 << 16;
        /// SDWA has no `dst_sel` and no `sext`, and GFX12 has no output modifiers.
        const SOURCE_SELECT_ONLY = 1 << 17;
        /// There is no output multiplier although the result is one float.
        const NO_OMOD = 1 << 18;
    }
}

/// A mnemonic, and the generations that take it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    pub text: &'static str,
    pub since: Generation,
    pub until: Generation,
    /// Whether it is only read, never printed.
    pub alias: bool,
}

/// One instruction of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// The type of the value written.
    pub dst: Type,
    /// The types of the sources, in assembly order.
    pub src: [Type; 3],
    /// The timing class.
    pub class: Class,
    /// What it does.
    pub action: Action,
    /// Whether it writes a lane mask: a carry, or a compare's result.
    pub writes_mask: bool,
    /// Oldest first; those not in use are empty.
    pub(super) names: [Name; 4],
    pub(super) format: Format,
    /// On GFX6/7, GFX8/9, GFX10, GFX11 and GFX12.
    pub(super) opcodes: [u16; 5],
    pub(super) processors: Processors,
    pub(super) immediate: Immediate,
    /// The source that is always the literal.
    pub(super) constant: Option<u8>,
    /// The opcode as half of a VOPD pair.
    pub(super) dual: Option<u8>,
    pub(super) traits: Traits,
    pub(crate) quirks: super::Quirks,
}
