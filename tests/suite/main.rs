//! The tests that need only Rust.

mod hazards;
mod isa;
mod timing;
