//! The bytes that a program brings with it.

use rustc_hash::FxHashMap;

use super::cell::Cell;

/// The bytes that a program brings with it: its code and data sections.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constants {
    /// The address of the first byte, a multiple of four.
    pub start: u64,
    pub bytes: Vec<u8>,
    /// The dwords that only a linker could fill in, by address, each with the reason.
    pub unknown: FxHashMap<u64, String>,
}

impl Constants {
    pub fn dword(&self, address: u64) -> Option<u32> {
        let bytes = self.bytes.get(usize::try_from(address.checked_sub(self.start)?).ok()?..)?;
        bytes
            .first_chunk()
            .copied()
            .map(u32::from_le_bytes)
            .filter(|_| self.unknown.is_empty() || !self.unknown.contains_key(&address))
    }

    /// Why a cell cannot be loaded before it is stored to, if it cannot.
    pub fn obstacle(&self, cell: Cell) -> Option<&String> {
        if let Cell::Global(address) = cell { self.unknown.get(&address) } else { None }
    }
}
