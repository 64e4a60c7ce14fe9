//! A cycle-level emulator and fuzzer for compiled AMD GCN and RDNA code.
//!
//! A [`Program`] is code with its starting values and expectations. Running it gives an
//! [`Outcome`]; a [`Fuzz`] searches for an input on which it is wrong; [`Ir`] makes LLVM IR
//! its specification. A [`Grid`] runs a kernel on buffers.
//!
//! ```
//! use gcn_emu::{Fuzz, Program};
//!
//! let program = Program::from_asm("s_abs_i32 s2, s4", "gfx1010")?.expect("s2", "abs(s4)")?;
//! program.clone().set("s4", -42)?.run()?.assert_pass();
//! Fuzz::new(program).cases(100_000).assert_pass();
//! # Ok::<(), gcn_emu::Error>(())
//! ```

mod against;
mod alu;
mod batch;
mod buffer;
mod convention;
mod error;
mod explain;
mod fuzz;
mod grid;
mod hunt;
mod interpreter;
mod ir;
mod json;
mod judge;
mod launch;
mod load;
mod memory;
mod micro;
mod output;
mod process;
mod ron;
mod simd;
mod target;
mod term;
mod toolchain;

pub mod isa;
pub mod timing;

pub use convention::Ir;
pub use error::{Error, ErrorKind, Location, Result};
pub use explain::{Explanation, SliceStep};
pub use fuzz::{
    Cases, Comparison, Cost, Counterexample, Coverage, Cycles, Fuzz, Loss, Progress, Report, Totals, WorstError,
};
pub use grid::{Arg, Grid, GridOutcome, Number};
pub use hunt::{Area, Bug, BugKind, Event, Hunt, HuntReport, Reduced, command_line};
pub use judge::{Finding, FindingKind, Outcome, Program, Reading, Session, Step, Value, Verdict};
pub use load::{Assembly, Item, LoadOptions, Site, Source, SourceKind};
pub use micro::Place;
pub use output::{OutputFile, OutputKind};
pub use simd::SimdLevel;
pub use target::{Features, Generation, Target, WaveSize};
pub use toolchain::{Compiled, Llc, TestListing, ir_files};

/// The Rust in the manual is tested too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/grids.md")]
struct Manual;
