//! The tests that need only Rust.

mod cli;
mod control;
mod float;
mod fuzz;
mod hazards;
mod hwreg;
mod isa;
mod memory;
mod mutants;
mod programs;
mod rig;
mod scalar;
mod timing;
mod vector;
