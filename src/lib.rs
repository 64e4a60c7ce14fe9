//! A cycle-level emulator of the AMD GCN/RDNA scalar unit.

mod batch;
mod error;
mod fuzz;
mod llvm;
mod program;
mod reference;
mod simd;
mod target;
mod wave;

pub mod alu;
pub mod isa;
pub mod timing;

pub use error::{Error, ErrorKind, Location, Result};
pub use fuzz::{Counterexample, Coverage, Fuzz, Progress, Report};
pub use llvm::{Ir, Llc, TestListing};
pub use program::{
    Assembly, Finding, FindingKind, Item, LoadOptions, Outcome, Program, Reading, Session, Site, Source, SourceKind,
    Step, Value, Verdict,
};
pub use simd::SimdLevel;
pub use target::{Features, Generation, Target, WaveSize};
pub use wave::Place;
