//! Makes a plan: blocks of fused operations that compute only what is read.

pub(super) mod block;
mod builder;
pub(super) mod fused;
mod indexed;
pub(super) mod live;
pub(super) mod plan;
