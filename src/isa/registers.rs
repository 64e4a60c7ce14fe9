//! The names of registers, and the codes of operands on each generation.

use super::constant::inline_floats;
use super::{Operand, Sgpr, Special};
use crate::target::Generation::*;
use crate::target::{Features, Target};

/// The pairs that have a name; their halves add `_lo` and `_hi`.
pub(super) const PAIRS: [(&str, Sgpr); 6] = [
    ("vcc", Sgpr::VCC),
    ("exec", Sgpr::EXEC),
    ("flat_scratch", Sgpr::FLAT_SCRATCH),
    ("xnack_mask", Sgpr::XNACK_MASK),
    ("tba", Sgpr::TBA),
    ("tma", Sgpr::TMA),
];

/// The read-only sources, each with its name after `src_` and its code.
pub(super) const SPECIALS: [(Special, &str, u16); 9] = [
    (Special::Vccz, "vccz", 251),
    (Special::Execz, "execz", 252),
    (Special::Scc, "scc", 253),
    (Special::SharedBase, "shared_base", 235),
    (Special::SharedLimit, "shared_limit", 236),
    (Special::PrivateBase, "private_base", 237),
    (Special::PrivateLimit, "private_limit", 238),
    (Special::PopsExitingWaveId, "pops_exiting_wave_id", 239),
    (Special::LdsDirect, "lds_direct", 254),
];

pub(super) const LITERAL_CODE: u16 = 255;
pub(super) const FIRST_VGPR_CODE: u16 = 256;

impl Sgpr {
    /// The number that `target` encodes the register as, if it has the register. The ranges below are [`Sgpr`]'s
    /// own: SGPRs, VCC and EXEC, TTMPs, M0 and null, FLAT_SCRATCH, XNACK_MASK, then TBA and TMA.
    #[inline]
    pub(super) fn code(self, target: Target) -> Option<u8> {
        let Self(number) = self;
        match (number, target.generation()) {
            (..106, _) => (number < target.sgprs()).then_some(number),
            (106 | 107 | 126 | 127, _) => Some(number),
            (108..120, Gfx6 | Gfx7 | Gfx8) => Some(number + 4),
            (108..124, Gfx9 | Gfx10 | Gfx11 | Gfx12) => Some(number),
            // M0 and null changed places.
            (124 | 125, Gfx11 | Gfx12) => Some(number ^ 1),
            (124, _) | (125, Gfx10) => Some(number),
            (128 | 129, Gfx7) => Some(number - 128 + 104),
            (128 | 129, Gfx8 | Gfx9) => Some(number - 128 + 102),
            (130 | 131, Gfx8 | Gfx9) if target.has(Features::XNACK) => Some(number - 130 + 104),
            (132..136, Gfx6 | Gfx7 | Gfx8) => Some(number - 132 + 108),
            _ => None,
        }
    }

    #[inline]
    fn from_code(code: u8, target: Target) -> Option<Self> {
        let has_code = |register: &Self| register.code(target) == Some(code);
        Some(Self(code)).filter(has_code).or_else(|| (Self::TTMP.0..Self::COUNT as u8).map(Self).find(has_code))
    }
}

impl Special {
    fn exists_on(self, target: Target) -> bool {
        let generation = target.generation();
        match self {
            Self::Scc => true,
            Self::Vccz | Self::Execz => generation <= Gfx10,
            Self::LdsDirect => generation <= Gfx10 && !target.has(Features::GFX90A),
            Self::PopsExitingWaveId => matches!(generation, Gfx9 | Gfx10),
            _ => generation >= Gfx9,
        }
    }
}

impl Operand {
    /// The operand's value in a 9-bit source field, if `target` has the operand.
    #[inline]
    pub(super) fn code(self, target: Target) -> Option<u16> {
        match self {
            Self::None => None,
            Self::Sgpr(register) => register.code(target).map(u16::from),
            Self::Vgpr(number) => Some(FIRST_VGPR_CODE + u16::from(number)),
            Self::Agpr(number) => target.has(Features::AGPRS).then_some(FIRST_VGPR_CODE + u16::from(number)),
            Self::Int(value @ 0..=64) => Some(128 + value as u16),
            Self::Int(value @ -16..0) => Some(192 + u16::from(value.unsigned_abs())),
            Self::Int(_) => None,
            Self::Float(index) => (index < inline_floats(target)).then_some(240 + u16::from(index)),
            Self::Literal => Some(LITERAL_CODE),
            Self::Special(special) => {
                SPECIALS.iter().find(|entry| entry.0 == special && special.exists_on(target)).map(|entry| entry.2)
            }
        }
    }

    /// The operand that a 9-bit source field names.
    #[inline]
    pub(super) fn from_code(code: u16, target: Target) -> Option<Self> {
        let operand = match code {
            ..128 => return Sgpr::from_code(code as u8, target).map(Self::Sgpr),
            128..=192 => Self::Int((code - 128) as i8),
            193..=208 => Self::Int(-((code - 192) as i8)),
            240..=248 => Self::Float((code - 240) as u8),
            LITERAL_CODE => Self::Literal,
            FIRST_VGPR_CODE.. => return Some(Self::Vgpr(code as u8)),
            _ => Self::Special(SPECIALS.iter().find(|entry| entry.2 == code)?.0),
        };
        operand.code(target).map(|_| operand)
    }
}
