//! What the interpreter's run did to the memory that it shares with the reference.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Past this many, a workitem's accesses are not listed.
const MAX_TRANSFERS: usize = 1 << 16;

/// A load or a store of some bits of one dword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    pub address: u64,
    pub bits: u32,
    pub store: bool,
    /// The instruction's index or, for the reference, a number that the parts of one access share.
    pub origin: usize,
}

/// The uses of one dword: of each pair, the first is for loads and the second for stores.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub bits: [u32; 2],
    /// The last instruction that used bits which none had before.
    pub origins: [usize; 2],
    /// The bits that stores other than atomics have written, and the last of those.
    pub plain: (u32, usize),
    /// The bits that a scalar load has read since a vector store wrote them, and the last such load.
    pub stale: (u32, usize),
    /// The bits that atomics have updated, whether or not that changed them.
    pub updated: u32,
    /// The bits that vector stores other than atomics have written.
    by_vector: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    pub dwords: IndexMap<u64, Entry, FxBuildHasher>,
    /// The workitem whose accesses are listed in order.
    pub followed: usize,
    pub transfers: Vec<Transfer>,
    /// While an atomic stores, the bits of the bytes that it changes. The rest it has as good as left alone.
    pub changing: Option<u32>,
}

impl Journal {
    /// Notes an access. Those of the followed workitem include the scalar ones of its wave.
    pub fn note(&mut self, mut transfer: Transfer, is_scalar: bool, is_followed: bool) {
        let (entry, side) = (self.dwords.entry(transfer.address).or_default(), usize::from(transfer.store));
        match (transfer.store, self.changing) {
            (true, Some(changed)) => {
                entry.updated |= transfer.bits;
                transfer.bits &= changed;
            }
            (true, None) => entry.plain = (entry.plain.0 | transfer.bits, transfer.origin),
            (false, _) if is_scalar && transfer.bits & entry.by_vector != 0 => {
                entry.stale = (entry.stale.0 | transfer.bits & entry.by_vector, transfer.origin)
            }
            (false, _) => {}
        }
        // What an atomic has changed may be loaded stale, as the first guess of a compare-and-swap loop.
        entry.by_vector |= if transfer.store && !is_scalar && self.changing.is_none() { transfer.bits } else { 0 };
        if transfer.bits & !entry.bits[side] != 0 {
            entry.bits[side] |= transfer.bits;
            entry.origins[side] = transfer.origin;
        }
        if is_followed && self.is_whole() {
            self.transfers.push(transfer);
        }
    }

    /// Whether every access of the followed workitem is listed.
    pub fn is_whole(&self) -> bool {
        self.transfers.len() < MAX_TRANSFERS
    }
}

/// All the bits of each byte in which two words differ.
pub(crate) fn changed_bytes(old: u32, new: u32) -> u32 {
    u32::from_le_bytes((old ^ new).to_le_bytes().map(|byte| if byte == 0 { 0 } else { 0xff }))
}
