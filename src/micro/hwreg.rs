//! The hardware registers of each generation: their ids, and the bits that user code can write.

use super::address::{PRIVATE_APERTURE, SHARED_APERTURE};
use super::operation::scalar;
use crate::alu::{DotAdder, FloatEnv, Mode};
use crate::isa::Sgpr;
use crate::target::Generation::*;
use crate::target::{Features, Target};

/// What an id of `s_getreg` and `s_setreg` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hwreg {
    /// Held in a scalar slot; the bits `fixed` always read as one.
    Stored {
        slot: u8,
        writable: u32,
        fixed: u32,
    },
    Status,
    /// GFX12's home for SCC and the priority.
    StatePriv,
    Constant(u32),
    /// `bits` bits of the clock, from its word `word`.
    Cycles {
        word: usize,
        bits: u32,
    },
}

/// A processor's hardware registers.
#[derive(Clone, Copy)]
pub(crate) struct HwregBank(pub Target);

/// The mask of bits `high` down to `low`.
const fn field(high: u32, low: u32) -> u32 {
    u32::MAX >> (31 - high) >> low << low
}

/// The ids that `hwreg(..)` takes. Some mean another register on other generations.
mod id {
    pub const MODE: u16 = 1;
    pub const STATUS: u16 = 2;
    pub const TRAPSTS: u16 = 3;
    pub const HW_ID: u16 = 4;
    pub const STATE_PRIV: u16 = 4;
    pub const GPR_ALLOC: u16 = 5;
    pub const LDS_ALLOC: u16 = 6;
    pub const IB_STS: u16 = 7;
    pub const SH_MEM_BASES: u16 = 15;
    pub const EXCP_FLAG_PRIV: u16 = 17;
    pub const EXCP_FLAG_USER: u16 = 18;
    pub const TRAP_CTRL: u16 = 19;
    pub const FLAT_SCR_LO: u16 = 20;
    pub const FLAT_SCR_HI: u16 = 21;
    pub const HW_ID1: u16 = 23;
    pub const HW_ID2: u16 = 24;
    pub const SHADER_CYCLES: u16 = 29;
    pub const SHADER_CYCLES_HI: u16 = 30;
}

impl HwregBank {
    /// MODE as LLVM sets it for compute code.
    pub fn default_mode(self) -> u32 {
        (Mode::DENORM_32 | Mode::DENORM_16 | Mode::DX10_CLAMP | Mode::IEEE).bits() & self.writable(scalar::MODE)
    }

    /// The bits of a scalar slot that exist. Only GFX12's masks are measured; the others are
    /// the fields that the manuals list.
    pub fn writable(self, slot: u8) -> u32 {
        match (slot, self.0.generation()) {
            (scalar::MODE, Gfx6 | Gfx7) => field(18, 0) | field(31, 28),
            (scalar::MODE, Gfx8) => field(18, 0) | field(31, 27),
            (scalar::MODE, Gfx9) => field(20, 0) | field(31, 23),
            (scalar::MODE, Gfx10) => field(10, 0) | field(20, 12) | 1 << 23 | 1 << 27,
            (scalar::MODE, Gfx11) => field(21, 0) | 1 << 23 | 1 << 27,
            (scalar::MODE, Gfx12) => 0x0980_00ff,
            (scalar::EXCEPTIONS, Gfx6 | Gfx7) => field(6, 0) | field(21, 16),
            (scalar::EXCEPTIONS, Gfx8) => field(8, 0) | 1 << 10 | field(21, 16),
            (scalar::EXCEPTIONS, Gfx9) => field(8, 0) | field(14, 10) | field(21, 16),
            (scalar::EXCEPTIONS, Gfx10) => field(8, 0) | field(24, 10) | 1 << 28,
            (scalar::EXCEPTIONS, Gfx11) => field(8, 0) | field(18, 10) | 1 << 20,
            (scalar::EXCEPTIONS, Gfx12) => 0xc000_007f,
            (scalar::PRIORITY, _) => 3,
            _ => u32::MAX,
        }
    }

    /// The bits of MODE that change what vector instructions mean.
    pub fn vector_controls(self) -> u32 {
        if self.0.generation() <= Gfx9 {
            (Mode::VSKIP | Mode::GPR_IDX_EN).bits() & self.writable(scalar::MODE)
        } else {
            0
        }
    }

    /// The environment of float operations under `mode`.
    pub fn float_env(self, mode: u32) -> FloatEnv {
        // GFX12 has no such bit, and always clamps NaN to zero.
        let implied = if self.0.generation() == Gfx12 { Mode::DX10_CLAMP } else { Mode::empty() };
        let mut env = FloatEnv::new(Mode::from_bits_retain(mode) | implied, self.0.generation() >= Gfx9);
        env.min_max_quiet = self.0.generation() == Gfx12;
        env.has_measured_doubles = self.0.generation() >= Gfx11;
        env.dot_adder = match self.0.generation() {
            Gfx6 | Gfx7 | Gfx8 | Gfx9 | Gfx10 => DotAdder::Exact,
            Gfx11 => DotAdder::Gfx11,
            Gfx12 => DotAdder::Gfx12,
        };
        env
    }

    /// Whether float operations set the sticky flags under `mode`.
    pub fn records_exceptions(mode: u32) -> bool {
        mode & Mode::DX10_CLAMP.bits() == 0
    }

    /// The register with this id, or why there is none.
    pub(super) fn register(self, id: u16) -> Result<Hwreg, String> {
        let stored = |slot, fixed| Hwreg::Stored { slot, writable: self.writable(slot), fixed };
        let given = |slot| Hwreg::Stored { slot, writable: 0, fixed: 0 };
        let flat_scratch = || Sgpr::FLAT_SCRATCH.0 + (id - id::FLAT_SCR_LO) as u8;
        /// The field of GFX10's TRAPSTS that gives the rate of doubles.
        const DP_RATE: u32 = 2 << 29;
        Ok(match (id, self.0.generation()) {
            (id::MODE, _) => stored(scalar::MODE, 0),
            (id::STATUS, _) => Hwreg::Status,
            (id::TRAPSTS, Gfx10) => stored(scalar::EXCEPTIONS, DP_RATE),
            (id::TRAPSTS, Gfx12) => return Err(format!("hwreg {id} does not exist on {}", self.0)),
            (id::TRAPSTS, _) | (id::EXCP_FLAG_USER, Gfx12) => stored(scalar::EXCEPTIONS, 0),
            (id::STATE_PRIV, Gfx12) => Hwreg::StatePriv,
            (id::HW_ID, Gfx6 | Gfx7 | Gfx8 | Gfx9) | (id::HW_ID1, Gfx10 | Gfx11 | Gfx12) => given(scalar::HW_ID),
            (id::HW_ID2, Gfx10 | Gfx11 | Gfx12) => given(scalar::HW_ID2),
            (id::GPR_ALLOC, _) => given(scalar::GPR_ALLOC),
            (id::LDS_ALLOC, _) => given(scalar::LDS_ALLOC),
            (id::IB_STS, _) => given(scalar::IB_STS),
            (id::SH_MEM_BASES, Gfx9 | Gfx10 | Gfx11) => Hwreg::Constant(SHARED_APERTURE | PRIVATE_APERTURE >> 16),
            // No trap is ever pending or enabled.
            (id::EXCP_FLAG_PRIV | id::TRAP_CTRL, Gfx12) => Hwreg::Constant(0),
            (id::FLAT_SCR_LO | id::FLAT_SCR_HI, Gfx10) => stored(flat_scratch(), 0),
            (id::FLAT_SCR_LO | id::FLAT_SCR_HI, Gfx11 | Gfx12) => given(flat_scratch()),
            (id::SHADER_CYCLES, Gfx12) => Hwreg::Cycles { word: 0, bits: 32 },
            (id::SHADER_CYCLES_HI, Gfx12) => Hwreg::Cycles { word: 1, bits: 32 },
            (id::SHADER_CYCLES, _) if self.0.has(Features::GFX10_3) => Hwreg::Cycles { word: 0, bits: 20 },
            _ => return Err(format!("hwreg {id} is not modelled on {}", self.0)),
        })
    }
}
