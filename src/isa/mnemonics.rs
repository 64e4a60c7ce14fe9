//! The real instructions, modelled or not, as llvm-mc knows them. A conformance test regenerates the lists.

use std::sync::LazyLock;

use crate::target::Generation;

/// A line for each mnemonic, sorted: the name, then the generations that have it.
const MNEMONICS: &str = include_str!("mnemonics.txt");

static ENTRIES: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| MNEMONICS.lines().filter_map(|line| line.split_once(' ')).collect());

/// Whether some processor of `generation` has the mnemonic.
pub(super) fn is_real(name: &str, generation: Generation) -> bool {
    let found = ENTRIES.binary_search_by_key(&name, |entry| entry.0);
    found.is_ok_and(|i| ENTRIES[i].1.split(' ').any(|number| number.parse() == Ok(generation as u8 + 6)))
}

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    ENTRIES.iter().map(|entry| entry.0)
}
