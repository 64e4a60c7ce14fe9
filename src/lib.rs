//! A cycle-level emulator of the AMD GCN/RDNA scalar unit.

mod error;
mod reference;
mod simd;
mod target;
mod wave;

pub mod alu;
pub mod isa;
pub mod timing;

pub use error::{Error, ErrorKind, Location, Result};
pub use simd::SimdLevel;
pub use target::{Features, Generation, Target, WaveSize};
