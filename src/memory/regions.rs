//! Which region an address is in.

use std::ops::Range;

use crate::micro::Cell;
use crate::micro::address::{self, PRIVATE_APERTURE};

/// A caller's frame has fewer bytes than this for each lane.
const FRAME_BITS: u32 = 20;

/// The bounds of the regions, for one case or batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Regions {
    /// The dispatch packet and the arguments.
    pub provided: Range<u64>,
    /// The memory that expectations name, if a batch holds that like registers too.
    pub named: Range<u64>,
    /// Below this, a lane's scratch memory is its caller's frame.
    pub frame: u32,
    /// From this on, a lane has no scratch memory.
    pub stack_limit: u32,
    /// Below this, LDS holds variables that the compiler has laid out.
    pub own_lds: u32,
    /// Whether the code must point FLAT_SCRATCH at its stack before it goes through it.
    pub needs_flat_scratch: bool,
}

impl Default for Regions {
    fn default() -> Self {
        Self { provided: 0..0, named: 0..0, frame: 0, stack_limit: u32::MAX, own_lds: 0, needs_flat_scratch: false }
    }
}

impl Regions {
    /// The most that `frame` can be.
    pub const MAX_FRAME: u32 = 1 << FRAME_BITS;

    /// Where the reference keeps LDS variables. No instruction can reach it.
    pub const VARIABLES: u64 = 0x3000_0000 << 32;

    /// The address that stands for a byte of one workitem's caller's frame.
    #[inline(always)]
    pub fn in_frame(offset: u32, workitem: usize) -> u64 {
        u64::from(PRIVATE_APERTURE) << 32 | (workitem as u64) << FRAME_BITS | u64::from(offset)
    }

    /// The address that code and IR share for a cell, if they do.
    #[inline(always)]
    pub fn shared_address(&self, cell: Cell, workitem: usize) -> Option<u64> {
        match cell {
            Cell::Global(address) => Some(address),
            Cell::Private(offset) if offset < self.frame => Some(Self::in_frame(offset, workitem)),
            _ => None,
        }
    }

    /// The cell and the workitem that a shared address stands for.
    #[inline(always)]
    pub fn cell(address: u64) -> (Cell, usize) {
        if address >> 32 == u64::from(PRIVATE_APERTURE) {
            (Cell::Private(address as u32 % Self::MAX_FRAME), (address as u32 >> FRAME_BITS) as usize)
        } else {
            (Cell::Global(address), 0)
        }
    }

    /// Whether each engine holds it for itself, as it does all that the driver or the loader decides.
    #[inline(always)]
    pub fn is_reserved(&self, address: u64) -> bool {
        (self.provided.start <= address) & (address < self.provided.end)
            | (self.named.start <= address) & (address < self.named.end)
            | (address.wrapping_sub(address::RESERVED) < address::END - address::RESERVED)
    }

    /// Whether only one side knows what is where, so that there is nothing to compare.
    #[inline(always)]
    pub fn is_one_sided(&self, address: u64) -> bool {
        (address.wrapping_sub(address::local(0)) < u64::from(self.own_lds)) | (address >= Self::VARIABLES)
    }
}
