//! The labels and `.set` values of a listing, and what relocations make of them.

use rustc_hash::FxHashMap;

use crate::isa::Symbols;
use crate::program::relocation;
use crate::wave::address;

/// Where a label stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Position {
    Code(usize),
    Data(usize),
}

#[derive(Default)]
pub(super) struct Table<'a> {
    pub constants: FxHashMap<&'a str, i64>,
    /// Each label, and its number in the table of addresses that follows the data.
    pub labels: FxHashMap<&'a str, (Position, usize)>,
    /// The offsets of the data and of that table, once the code's size is known.
    pub layout: Option<[usize; 2]>,
    /// The offset of the instruction being read.
    pub here: usize,
}

impl Table<'_> {
    pub fn address_of(&self, position: Position) -> Option<u64> {
        let [data, _] = self.layout?;
        Some(
            address::CODE
                + match position {
                    Position::Code(offset) => offset,
                    Position::Data(offset) => data + offset,
                } as u64,
        )
    }
}

impl Symbols for Table<'_> {
    fn constant(&self, name: &str) -> Option<i64> {
        self.constants.get(name).copied()
    }

    fn address(&self, name: &str, modifier: &str) -> Option<i64> {
        let [_, table] = self.layout?;
        if let Some(word) = relocation::driver_symbol(name) {
            return Some(word as i64);
        }
        let Some(&(position, number)) = self.labels.get(name) else { return self.constant(name) };
        let address = if modifier.starts_with("gotpcrel") {
            address::CODE + (table + 8 * number) as u64
        } else {
            self.address_of(position)?
        };
        // A literal follows the first word of a scalar instruction.
        Some(address as i64 - if modifier.contains("rel") { self.here() + 4 } else { 0 })
    }

    fn here(&self) -> i64 {
        (address::CODE + self.here as u64) as i64
    }
}
