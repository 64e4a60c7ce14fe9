//! gcn-emu for C and C++. `include/gcn_emu.h` is made from this crate, and opens with the rules for its callers.
//!
//! Each handle wraps the Rust type of its name. Pointers to handles cross as `Option<&T>`, `Option<&mut T>` and
//! `Option<Box<T>>`, which have a pointer's layout, so the functions are safe Rust. What `unsafe` there is reads C's
//! strings and arrays, through `boundary`. Whatever could panic runs inside `error::attempt`.

mod boundary;
mod error;
mod explain;
mod fuzz;
mod grid;
mod ir;
mod outcome;
mod program;
mod session;

// The header promises that handles may be shared among threads.
const _: fn() = || {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(error::Error, fuzz::Fuzz, fuzz::Report, grid::Grid, grid::GridOutcome)>();
    is_shareable::<(explain::Explanation, ir::Ir, outcome::Outcome, program::Program, session::Session)>();
};
