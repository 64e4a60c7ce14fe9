//! The tests that need only Rust.
