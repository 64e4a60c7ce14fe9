//! The contents of state that nobody has set.

use super::Regions;
use crate::micro::address::PRIVATE_APERTURE;
use crate::micro::{Cell, scalar};

/// The top four bits of a fill that differs from lane to lane.
const BY_LANE: u32 = 0xa;

/// A lane's salt is its number times this.
const LANE_STEP: u32 = 0x9e37_79b9;
// The kinds of cell, which keep their keys apart.
const SCALAR: u32 = 1;
const VECTOR: u32 = 2;
const GLOBAL: u32 = 3;
const PRIVATE: u32 = 4;

#[inline(always)]
fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

#[inline(always)]
fn key_of(space: u32, high: u32, low: u32) -> u32 {
    Junk::mix(Junk::mix(space << 24 ^ high) ^ low)
}

/// One way to fill unset state: with zeros, with ones, or with a hash of this seed and each cell's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Junk(pub u32);

impl Junk {
    pub const ZEROS: Self = Self(0);
    pub const ONES: Self = Self(u32::MAX);

    /// A well-mixed permutation of words (the constants are those of Wellons' lowbias32).
    #[inline(always)]
    pub fn mix(mut word: u32) -> u32 {
        word = (word ^ word >> 16).wrapping_mul(0x7feb_352d);
        word = (word ^ word >> 15).wrapping_mul(0x846c_a68b);
        word ^ word >> 16
    }

    /// A fill that differs from lane to lane.
    #[inline(always)]
    pub const fn by_lane(seed: u32) -> Self {
        Self(BY_LANE << 28 | seed & 0x0fff_ffff)
    }

    /// Whether the last wave of a workgroup runs first, which nobody can set either.
    pub fn reverses_waves(self) -> bool {
        self.0 & 2 != 0
    }

    /// What it puts in the word that has `key`, for a lane with `salt`. Masks in place of branches let it vectorise.
    #[inline(always)]
    pub(super) fn content(self, key: u32, salt: u32) -> u32 {
        let (is_plain, by_lane) = (mask(self.0.wrapping_add(1) < 2), mask(self.0 >> 28 == BY_LANE));
        self.0 & is_plain | Self::mix(self.0 ^ key ^ salt & by_lane) & !is_plain
    }

    /// What each fill puts in each lane of `cell`.
    #[inline(always)]
    pub fn of(cell: Cell) -> impl Fn(Junk, usize) -> u32 {
        let key = match cell {
            Cell::Scalar(slot) => key_of(SCALAR, 0, slot.into()),
            Cell::Vector(slot) => key_of(VECTOR, 0, slot.into()),
            Cell::Global(address) => key_of(GLOBAL, (address >> 32) as u32, address as u32),
            Cell::Private(address) => key_of(PRIVATE, 0, address),
        };
        let bits = if cell == Cell::Scalar(scalar::SCC) { 1 } else { u32::MAX };
        let step = if cell.has_lanes() { LANE_STEP } else { 0 };
        #[inline(always)]
        move |junk, lane| bits & junk.content(key, step.wrapping_mul(lane as u32))
    }

    /// The key and the salt of the cell of [`Regions::cell`], for waves of `lanes` lanes.
    #[inline(always)]
    pub(super) fn site([high, low]: [u32; 2], lanes: u32) -> [u32; 2] {
        let frame = mask(high == PRIVATE_APERTURE);
        let key = key_of(PRIVATE & frame | GLOBAL & !frame, high & !frame, low & (!frame | (Regions::MAX_FRAME - 1)));
        [key, frame & LANE_STEP.wrapping_mul((low / Regions::MAX_FRAME) & lanes.wrapping_sub(1))]
    }

    #[inline(always)]
    pub fn word(self, cell: Cell, lane: usize) -> u32 {
        Self::of(cell)(self, lane)
    }
}

/// A fill for each workgroup of a batch.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fills {
    /// The same for all.
    One(Junk),
    /// Of a series, one in sixteen is all zeros and one all ones. The rest fill a register's lanes alike.
    Alike(u32),
    /// Likewise, but the rest differ from lane to lane.
    ByLane(u32),
}

impl Fills {
    /// The fill of each workgroup.
    #[inline(always)]
    pub fn series(self) -> impl Fn(u32) -> Junk + Copy {
        let (series, [kept, set], varies) = match self {
            Self::One(junk) => (0, [0, junk.0], 0),
            // Bit 28 keeps the top four bits from being `BY_LANE`.
            Self::Alike(series) => (series, [u32::MAX, 1 << 28], u32::MAX),
            Self::ByLane(series) => (series, [0x0fff_ffff, Junk::by_lane(0).0], u32::MAX),
        };
        #[inline(always)]
        move |group| {
            let random = Junk::mix(series.wrapping_add(group));
            let is_plain = varies & mask(random >> 29 == 0);
            Junk((random & 1).wrapping_neg() & is_plain | (random & kept | set) & !is_plain)
        }
    }

    pub fn nth(self, group: usize) -> Junk {
        self.series()(group as u32)
    }
}
