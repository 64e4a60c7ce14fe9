//! LLVM's tools and tests: calling llc, and reading RUN and CHECK lines.

mod alternatives;
mod compiled;
mod llc;
mod run_line;
mod test_file;

pub(crate) use crate::process::{Cause, Failure};
pub use compiled::Compiled;
pub(crate) use compiled::Loss;
pub use llc::Llc;
pub use test_file::{TestListing, ir_files};
