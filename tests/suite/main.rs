//! The tests that need only Rust.

mod hazards;
mod timing;
