//! The address map, and how a load or store finds its bytes.

use super::operation::Word;
use crate::isa::BufferMode;
use crate::target::{Generation, Target};

/// Where a program's first byte lies.
pub(crate) const CODE: u64 = 0x7f00_0000_0000;
/// The return address that a function is given.
pub(crate) const RETURN: u64 = 0x7e00_0000_0000;
/// The wave's scratch memory, as a buffer descriptor names it.
pub(crate) const SCRATCH: u64 = 0x7d00_0000_0000;
/// Where a kernel's dispatch packet lies.
pub(crate) const DISPATCH_PACKET: u64 = 0xf00;
/// Where the queue's description lies.
pub(crate) const QUEUE: u64 = 0xe00;
/// A table that stands in for the device libraries. Its rows have a dword for each axis and one for any other: the size
/// of a whole workgroup, of this one, and of the grid in workitems and in workgroups.
pub(crate) const LAUNCH_SIZES: u64 = QUEUE + 0x80;
/// Where a kernel's arguments lie.
pub(crate) const KERNARG: u64 = 0x1000;
/// From here on, global memory holds only what the loader has put there.
pub(crate) const RESERVED: u64 = 0x7c00_0000_0000;
/// Addresses have 48 bits, as a buffer descriptor's base does.
pub(crate) const END: u64 = 1 << 48;
/// The high word of flat addresses in scratch memory.
pub(crate) const PRIVATE_APERTURE: u32 = 0x2000_0000;
/// The high word of flat addresses in LDS.
pub(crate) const SHARED_APERTURE: u32 = 0x1000_0000;
/// The stack pointer that a function is given in s32.
pub(crate) const STACK_POINTER: u32 = 0x4_0000;

/// The flat address of a byte of LDS.
#[inline(always)]
pub(crate) const fn local(offset: u32) -> u64 {
    (SHARED_APERTURE as u64) << 32 | offset as u64
}

/// In a descriptor's last word: each lane adds its own number to the index.
const ADD_TID: u32 = 1 << 23;
/// In its second word: the lanes' elements are interleaved.
const SWIZZLE: u32 = 1 << 31;
/// Where a descriptor's last word chooses its range check, from GFX10 on.
const OOB_SELECT: u32 = 28;

/// The buffer descriptor of the stack.
pub(crate) const STACK_DESCRIPTOR: [u32; 4] = [SCRATCH as u32, (SCRATCH >> 32) as u32 | SWIZZLE, u32::MAX, ADD_TID];

/// How the parts of an [`Access`] combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Addressing {
    Scalar,
    ScalarBuffer,
    Global,
    Flat,
    Scratch,
    Buffer(BufferMode),
    /// LDS, at the first address VGPR. The third part is the limit that M0 sets, or all ones.
    Local,
}

/// A load or store of at most one dword.
#[derive(Clone, Debug)]
pub(crate) struct Access {
    pub store: bool,
    pub addressing: Addressing,
    /// Four words for a descriptor, of which a base address takes the first two; a scalar offset; and two
    /// address VGPRs. Those that the addressing lacks are zero.
    pub parts: [Word; 7],
    pub offset: i64,
    /// 1, 2 or 4. A load zero-extends.
    pub bytes: u8,
    pub data: Word,
}

/// Where an access lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Address {
    Global(u64),
    /// In the lane's own scratch memory.
    Private(u32),
    /// In the workgroup's LDS.
    Local(u32),
    /// Outside its buffer: a load gives zero and a store is dropped.
    OutOfRange,
    Fault(&'static str),
    Unsupported(&'static str),
}

impl Address {
    /// The address some bytes further on.
    pub fn plus(self, bytes: u32) -> Self {
        match self {
            Self::Global(at) => Self::Global(at.wrapping_add(bytes.into())),
            Self::Private(at) => Self::Private(at.wrapping_add(bytes)),
            Self::Local(at) => Self::Local(at.wrapping_add(bytes)),
            Self::OutOfRange | Self::Fault(_) | Self::Unsupported(_) => self,
        }
    }
}

impl Access {
    pub fn is_scalar(&self) -> bool {
        matches!(self.addressing, Addressing::Scalar | Addressing::ScalarBuffer)
    }

    /// The address, given one lane's values of [`Self::parts`].
    #[inline(always)]
    pub fn locate(&self, parts: [u32; 7], target: Target) -> Address {
        let [low, high, records, flags, soffset, v0, v1] = parts.map(u64::from);
        let (pointer, offset, bytes) = (high << 32 | low, self.offset as u64, u64::from(self.bytes));
        let sum = |terms: &[u64]| terms.iter().fold(0, |sum: u64, &term| sum.wrapping_add(term));
        let (base, stride) = (pointer & 0xffff_ffff_ffff, high >> 16 & 0x3fff);
        let generation = target.generation();
        // The scalar unit drops the low bits of each part separately.
        let aligned = |part: u64| part & !(bytes - 1);
        match self.addressing {
            Addressing::Scalar if self.offset + (soffset as i64) < 0 && generation >= Generation::Gfx11 => {
                Address::Fault("the offsets of a scalar load add up to less than zero")
            }
            Addressing::Scalar => Address::Global(sum(&[pointer, soffset, offset].map(aligned))),
            Addressing::ScalarBuffer => match aligned(soffset) + aligned(offset) {
                at if at + bytes > records * stride.max(1) => Address::OutOfRange,
                at => Address::Global(aligned(base) + at),
            },
            Addressing::Global => Address::Global(sum(&[pointer, v1 << 32 | v0, offset])),
            Addressing::Flat if v1 == u64::from(PRIVATE_APERTURE) => Address::Private(sum(&[v0, offset]) as u32),
            Addressing::Flat if v1 == u64::from(SHARED_APERTURE) => Address::Local(sum(&[v0, offset]) as u32),
            Addressing::Flat => Address::Global(sum(&[v1 << 32 | v0, offset])),
            Addressing::Local => match sum(&[v0, offset]) as u32 {
                at if u64::from(at) + bytes > records => Address::OutOfRange,
                at => Address::Local(at),
            },
            Addressing::Scratch => Address::Private(sum(&[low, v0, offset]) as u32),
            Addressing::Buffer(mode) if mode.contains(BufferMode::ADDR64) => {
                // llc puts negative offsets in the base, so the sum must wrap at its width.
                Address::Global(sum(&[base, soffset, v1 << 32 | v0, offset]) & 0xffff_ffff_ffff)
            }
            Addressing::Buffer(mode) => {
                let indexed = mode.contains(BufferMode::IDXEN);
                let (index, voffset) = if indexed { (v0, v1) } else { (0, v0) };
                let within = u64::from(sum(&[voffset, offset]) as u32);
                let swizzle = if generation >= Generation::Gfx11 { SWIZZLE | SWIZZLE >> 1 } else { SWIZZLE };
                let end = within + bytes;
                let is_outside = match generation {
                    Generation::Gfx10 | Generation::Gfx11 | Generation::Gfx12 => match flags >> OOB_SELECT & 3 {
                        0 => index >= records || end > stride,
                        1 => index >= records,
                        2 => records == 0,
                        _ => soffset + end > records,
                    },
                    // GFX8 counts records in bytes even where there is a stride.
                    _ if generation != Generation::Gfx8 && indexed && stride != 0 => index >= records,
                    _ => soffset + index * stride + end > records,
                };
                if flags & u64::from(ADD_TID) != 0 && base.abs_diff(SCRATCH) < 1 << 32 && !indexed {
                    // Lanes are interleaved, so a scalar offset counts the bytes of the whole wave.
                    let wave_offset = u64::from(sum(&[base, soffset]) as u32);
                    Address::Private((wave_offset / target.lanes() as u64 + within) as u32)
                } else if flags & u64::from(ADD_TID) != 0 || high & u64::from(swizzle) != 0 {
                    Address::Unsupported("a swizzled buffer other than the stack is not modelled")
                } else if is_outside {
                    Address::OutOfRange
                } else {
                    Address::Global(base + soffset + index * stride + within)
                }
            }
        }
    }
}
