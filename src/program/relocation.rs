//! What listings and ELF files share in being laid out.

use crate::wave::address::STACK_DESCRIPTOR;

/// The most code and data that a program may have, in bytes.
pub(super) const MAX_IMAGE: usize = 64 << 20;

/// The value of a symbol that a graphics driver would fill in.
pub(super) fn driver_symbol(name: &str) -> Option<u64> {
    let index = ["SCRATCH_RSRC_DWORD0", "SCRATCH_RSRC_DWORD1"].iter().position(|known| *known == name)?;
    Some(STACK_DESCRIPTOR[index].into())
}
