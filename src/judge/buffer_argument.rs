//! Arguments that are buffer descriptors. Few random words are one, so a search places them as it does pointers.

use ruint::aliases::U256;

use super::{Binding, Pointer, Setting};
use crate::ir::Facts;

/// A descriptor among the arguments.
#[derive(Clone, Debug)]
pub(crate) struct BufferArgument {
    /// Its leaves, lowest first. A `ptr addrspace(7)` has an offset above the descriptor.
    leaves: Vec<Binding>,
    /// What it describes unless a search says otherwise.
    pub usual: Buffer,
    /// Whether the lanes can each have their own.
    has_lanes: bool,
}

/// What a descriptor says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Buffer {
    pub base: u64,
    pub stride: u32,
    pub records: u32,
    /// Which range check GFX10 and later make: 3 is by bytes. Earlier generations ignore it.
    pub check: u32,
    /// The offset of a `ptr addrspace(7)`.
    pub offset: u32,
    /// What each lane adds to the base of the one before, if they can differ.
    pub step: u64,
}

impl BufferArgument {
    /// Those of a function with these arguments. `first` is how many buffers its pointers take.
    pub fn all(facts: &Facts, arguments: &[Binding], first: usize, lanes_differ: bool) -> Vec<Self> {
        let argument = |(index, numbers): (u64, &Vec<usize>)| {
            let leaves: Vec<Binding> = numbers.iter().map(|&number| arguments[number].clone()).collect();
            let (stride, check) = if facts.indexes_buffers && leaves[0].bits <= 128 { (0x40, 1) } else { (0, 3) };
            let (base, step) = (Pointer::global_home(index, 1), Pointer::GLOBAL_STEP);
            let usual = Buffer { base, stride, records: 1 << 31, check, offset: 0, step };
            Self { has_lanes: lanes_differ && leaves[0].place.has_lanes(), leaves, usual }
        };
        let is_passed = |argument: &Self| argument.leaves.iter().all(|leaf| !leaf.slices.is_empty());
        (first as u64..).zip(&facts.descriptors).map(argument).filter(is_passed).collect()
    }

    /// Its name, and the address of its buffer for a workitem.
    pub fn named_base(&self, start: &crate::interpreter::Workgroup, workitem: usize) -> (String, u64) {
        let whole = self.leaves.iter().rfold(U256::ZERO, |all, leaf| all << leaf.bits | leaf.read(start, workitem));
        (self.leaves[0].label(), whole.wrapping_to::<u64>() % crate::micro::address::END)
    }

    /// The starting values that make it describe `buffer`.
    pub fn settings(&self, buffer: Buffer, lanes: usize) -> Vec<Setting> {
        /// Each channel as itself, and a format of 32 bits. Untyped accesses need only that the format is valid.
        const FORMAT: u32 = 0x0002_7fac;
        let words = [
            buffer.base as u32,
            (buffer.base >> 32) as u32 | buffer.stride << 16,
            buffer.records,
            FORMAT | buffer.check << 28,
            buffer.offset,
        ];
        let mut rest = words.into_iter().rfold(U256::ZERO, |all, word| all << 32 | U256::from(word));
        let setting = |leaf: &Binding| {
            let value = rest & !(U256::MAX << leaf.bits);
            rest >>= leaf.bits;
            Setting::of(leaf.clone(), value)
        };
        let mut settings: Vec<Setting> = self.leaves.iter().map(setting).collect();
        if self.has_lanes && buffer.step != 0 {
            settings[0].offsets = Some((0..lanes as u64).map(|lane| lane * buffer.step).collect());
        }
        settings
    }
}
