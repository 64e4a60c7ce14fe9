//! Memory: its regions, their contents and their rules.
//!
//! | Region | Owner | Held by |
//! |---|---|---|
//! | Code and constants | The program | [`Constants`](crate::micro::Constants) |
//! | The dispatch packet and a kernel's arguments | The grid, read-only | Each engine, like registers |
//! | A function's own stack | A lane | Each engine, like registers |
//! | Global memory, LDS, and the caller's frame | A workgroup | [`Pages`] for one, [`CaseMemory`] for a batch |
//!
//! Code and IR have the last row in common, so one flat address names those regions for both: see [`Regions`].
//! Nothing is allocated beforehand. A dword holds [`Junk`] until something sets it or stores to it.
//!
//! In a grid, global memory is a [`Device`] instead: buffers with bounds, which all workgroups share.

mod blocks;
mod buffer;
mod cases;
mod code_side;
mod device;
mod directory;
mod dword;
mod journal;
mod junk;
mod locating;
mod old_side;
mod order;
mod pages;
mod races;
mod regions;
mod runs;

pub(crate) use buffer::{Buffer, Contents, store_bits};
pub(crate) use cases::CaseMemory;
pub(crate) use code_side::{Accesses, Addresses, Shared, any_on, bounds, hull};
pub(crate) use device::Device;
pub(crate) use dword::{Dword, Mark, Trouble};
pub(crate) use journal::{Entry, Journal, Transfer, changed_bytes};
pub(crate) use junk::{Fills, Junk};
pub(crate) use old_side::{AsReference, LoadKey, LoadSite, LoadSites, Stores, load_key};
pub(crate) use order::{Event, Order};
pub(crate) use pages::{MAX_BYTES, Pages, bits_of, bytes_of};
pub(crate) use races::Use;
pub(crate) use regions::Regions;
