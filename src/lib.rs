//! A cycle-level emulator and fuzzer for compiled AMD GCN and RDNA code.
//!
//! A [`Program`] is code with its starting values and expectations. Running it gives an
//! [`Outcome`]; a [`Fuzz`] searches for an input on which it is wrong; [`Ir`] makes LLVM IR
//! its specification.
//!
//! ```
//! use gcn_emu::{Fuzz, Program};
//!
//! let program = Program::from_asm("s_abs_i32 s2, s4", "gfx1010")?.expect("s2", "abs(s4)")?;
//! program.clone().set("s4", -42)?.run()?.assert_pass();
//! Fuzz::new(program).cases(100_000).assert_pass();
//! # Ok::<(), gcn_emu::Error>(())
//! ```

mod alu;
mod batch;
mod buffer;
mod error;
mod fuzz;
mod llvm;
mod program;
mod reference;
mod simd;
mod target;
mod wave;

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

/// The Rust in the manual is tested too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
