//! The dwords that a wave's state is made of, and the parts of them that a value takes.

use super::operation::vector;
use crate::isa::{Operand, Sgpr};

/// One dword of a wave's state. Addresses are multiples of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cell {
    Scalar(u8),
    Vector(u16),
    Global(u64),
    Private(u32),
}

impl Cell {
    /// The register, if it is one that an instruction can name.
    pub fn register(self) -> Option<Operand> {
        match self {
            Self::Scalar(slot) if usize::from(slot) < Sgpr::COUNT => Some(Operand::Sgpr(Sgpr(slot))),
            Self::Vector(slot) if slot >= vector::AGPR => Some(Operand::Agpr((slot - vector::AGPR) as u8)),
            Self::Vector(slot) => Some(Operand::Vgpr((slot - vector::VGPR) as u8)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn has_lanes(self) -> bool {
        matches!(self, Self::Vector(_) | Self::Private(_))
    }
}

/// `bits` bits of a cell, from its bit `shift` up. They hold the bits of some value from bit `offset` up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitSlice {
    pub cell: Cell,
    pub shift: u32,
    pub bits: u32,
    pub offset: u32,
}

impl BitSlice {
    pub fn whole(cell: Cell) -> Self {
        Self { cell, shift: 0, bits: 32, offset: 0 }
    }

    /// The bits of the cell that this covers.
    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits) << self.shift
    }

    /// The slices of a value of `bits` bits that starts `start` bits into `cell(0)`.
    pub fn span(start: u32, bits: u32, cell: impl Fn(u32) -> Cell) -> impl Iterator<Item = BitSlice> {
        (start / 32..(start + bits).div_ceil(32)).map(move |dword| {
            let (from, to) = (start.max(32 * dword), (start + bits).min(32 * dword + 32));
            BitSlice { cell: cell(dword), shift: from % 32, bits: to - from, offset: from - start }
        })
    }

    /// The slices of `bits` bits of global memory.
    pub fn global(address: u64, bits: u32) -> impl Iterator<Item = BitSlice> {
        Self::span(address as u32 % 4 * 8, bits, move |i| Cell::Global((address & !3).wrapping_add(4 * u64::from(i))))
    }

    /// The slices of `bits` bits of scratch memory.
    pub fn private(address: u32, bits: u32) -> impl Iterator<Item = BitSlice> {
        Self::span(address % 4 * 8, bits, move |i| Cell::Private((address & !3).wrapping_add(4 * i)))
    }
}

/// The number of the lowest set bit, or 0 if there is none.
pub(crate) fn first_lane(mask: u64) -> usize {
    mask.trailing_zeros() as usize % 64
}

/// The numbers of the set bits, lowest first.
pub(crate) fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
