//! Makes a plan: blocks of fused operations that compute only what is read.
//!
//! `block` cuts the code at its branches, and `builder` gathers each block's neighbouring ALU steps. `live` finds,
//! backwards from the end, which registers may yet be read. Each builder then drops the calls that feed none of them.

pub(super) mod block;
mod builder;
pub(super) mod fused;
mod indexed;
pub(super) mod live;
pub(super) mod plan;
