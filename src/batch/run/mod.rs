//! Runs a plan on a batch.
//!
//! A `State` is the waves that are on one path. `engine` takes the state that is earliest in the code through its
//! next blocks, splits it where its waves branch differently, and merges states that come to the same block. A step
//! that gives `None` abandons the waves of its state, which the interpreter must then run.

pub(super) mod engine;
mod exceptions;
pub(super) mod fused;
mod gather;
mod indexed;
mod lanes;
mod memory;
mod permute;
pub(super) mod state;
