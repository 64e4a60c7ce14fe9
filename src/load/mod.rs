//! Listings, ELF files and raw words, read into code.
//!
//! A [`Source`] is a file's bytes. A reader turns it into an [`Assembly`]: instructions at their addresses,
//! with symbols, data and kernel descriptors. An [`Image`] is that, lowered and ready to run.

mod assembly;
pub(crate) mod descriptor;
pub(crate) mod elf;
mod excerpt;
mod image;
mod link;
pub(crate) mod listing;
pub(crate) mod metadata;
mod options;
mod relocation;
mod source;
mod words;

pub(crate) use assembly::{AsmBlock, Origin, llvm_release, words_of};
pub use assembly::{Assembly, Item, Site};
pub(crate) use descriptor::Descriptor;
pub(crate) use image::Image;
pub(crate) use link::Stub;
pub use options::LoadOptions;
pub use source::{Source, SourceKind};
