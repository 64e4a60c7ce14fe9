//! Runs a plan on a batch.

pub(super) mod engine;
mod exceptions;
pub(super) mod fused;
mod gather;
mod indexed;
mod lanes;
mod memory;
mod permute;
pub(super) mod state;
