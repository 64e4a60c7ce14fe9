//! The native part of the Python package `gcn_emu`.
//!
//! Each class wraps the Rust type of its name and never changes: a method that would change it gives a new one. What
//! needs NumPy is in `gcn_emu/_arrays.py`, and the types are in `gcn_emu/_native.pyi`.

mod convert;
mod costs;
mod explain;
mod fuzz;
mod grid;
mod ir;
mod outcome;
mod program;
mod session;
mod watch;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        costs::{Comparison, Cost},
        explain::{Explanation, SliceStep},
        fuzz::{Counterexample, Fuzz, Report},
        grid::{Arg, Grid, GridOutcome},
        ir::{Ir, Llc},
        outcome::{Finding, Outcome, Site, Timing, Value},
        program::Program,
        session::{Session, Step},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `gcn-emu` command, which may end the process, and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| gcn_emu_command::command(arguments))
    }
}
