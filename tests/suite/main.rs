//! The tests that need only Rust.

mod cli;
mod fuzz;
mod hazards;
mod isa;
mod mutants;
mod programs;
mod timing;
