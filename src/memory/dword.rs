//! What a batch knows of one dword of one workgroup.

use bytemuck::{Pod, Zeroable};

/// The dwords in a block.
pub(super) const WIDTH: usize = 16;

bitflags::bitflags! {
    /// Why a workgroup's case is none, or may have several answers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Trouble: u32 {
        /// Undefined behaviour.
        const UNDEFINED = 1;
        /// One of the emulator's limits.
        const LIMIT = 1 << 1;
        const RACE = 1 << 2;
        /// It reaches `llvm.trap`.
        const TRAP = 1 << 3;
        /// Workitems take turns within an atomic operation.
        const CONTENDED = 1 << 4;
        /// They meet in different ones.
        const INTERLEAVED = 1 << 5;
    }
}

impl Trouble {
    /// Those for which a case is skipped.
    pub const SKIPS: Self = Self::UNDEFINED.union(Self::LIMIT).union(Self::RACE).union(Self::TRAP);
}

/// What has been done to a byte.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// Its first content is decided.
    Fixed,
    /// By the reference.
    Read,
    Written,
    /// By the code.
    Loaded,
    Stored,
}

pub(super) const EACH_BYTE: u32 = 0x0101_0101;
/// Above the marks, the logarithm of the alignment in dwords that the reference's accesses promised.
const ALIGNMENT_SHIFT: u32 = 5;

/// One dword of one workgroup.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dword {
    /// What it held at the start.
    pub initial: u32,
    /// What the reference has left there.
    pub expected: u32,
    /// An undefined bit of `expected` is poison if it is 1, and undef if it is 0.
    pub undefined: u32,
    /// What the code has left there.
    pub actual: u32,
    /// For each byte, a bit for each [`Mark`], and above those the alignment.
    pub(super) marks: u32,
}

impl Dword {
    /// The bits of the bytes that have `mark`.
    #[inline(always)]
    pub fn marked(self, mark: Mark) -> u32 {
        let bytes = self.marks >> mark as u32 & EACH_BYTE;
        (bytes << 8).wrapping_sub(bytes)
    }

    #[inline(always)]
    pub fn mark(&mut self, mark: Mark, bits: u32) {
        self.marks |= bits & EACH_BYTE << mark as u32;
    }

    /// Notes that the reference used `bits` through a pointer that is aligned to `align` bytes.
    #[inline(always)]
    pub fn touch(&mut self, mark: Mark, bits: u32, align: u64) {
        let reach = align.max(4).ilog2().min(9) - 2;
        self.marks |= bits & (EACH_BYTE * (1 << Mark::Fixed as u32 | 1 << mark as u32 | reach << ALIGNMENT_SHIFT));
    }

    /// Gives `bits` their first content.
    #[inline(always)]
    pub fn fix(&mut self, value: u32, bits: u32) {
        self.initial = self.initial & !bits | value & bits;
        self.expected = self.expected & !bits | value & bits;
        self.actual = self.actual & !bits | value & bits;
        self.mark(Mark::Fixed, bits);
    }

    /// The size of the aligned block around it that the reference's accesses show to be there.
    pub(super) fn reach(self) -> u64 {
        4 << self.marks.to_le_bytes().into_iter().map(|marks| marks >> ALIGNMENT_SHIFT).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn is_touched(self) -> bool {
        self.marks & (EACH_BYTE << Mark::Read as u32 | EACH_BYTE << Mark::Written as u32) != 0
    }
}

/// Neighbouring dwords, a field at a time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block {
    fields: [[u32; WIDTH]; 5],
}

impl Block {
    #[inline(always)]
    pub fn get(&self, at: usize) -> Dword {
        let field = |index: usize| self.fields[index][at];
        Dword { initial: field(0), expected: field(1), undefined: field(2), actual: field(3), marks: field(4) }
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, dword: Dword) {
        self.fields[0][at] = dword.initial;
        self.fields[1][at] = dword.expected;
        self.fields[2][at] = dword.undefined;
        self.fields[3][at] = dword.actual;
        self.fields[4][at] = dword.marks;
    }
}
