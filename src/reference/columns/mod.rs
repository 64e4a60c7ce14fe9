//! Programs of total operations on columns, with one element for each case.
//!
//! Nothing here knows of poison or branches: lowering spells those out as further columns.

mod evaluator;
mod float;
mod global_memory;
mod graph;
mod kernels;
mod number;
mod objects;
mod schedule;
mod storage;

pub(crate) use evaluator::Evaluator;
pub(super) use float::{FloatKernel, Format};
pub(super) use graph::{Column, Graph, Op, Plane, Sink};
pub(super) use number::{Binary, low_bits};
pub(super) use objects::{Cell, OBJECT_BASE, Object};
pub(super) use schedule::Program;
