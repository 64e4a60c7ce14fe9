//! The interpreter, which runs a wave an instruction at a time and has the last word on every case.
//!
//! A [`Workgroup`] owns its waves and their memory, and runs one [`Wave`] until that ends or comes to a barrier.
//! `dispatch` runs scalar arithmetic and branches from their quick form, and hands any other instruction to `execute`,
//! which runs its micro-operations. An [`Observer`] is told the path taken, and never changes a result, but for
//! answering a read of the clock. State that nobody set holds junk, and a run notes whether it read any.
//!
//! [`Dataflow`] runs the same steps one by one, and records where each value came from.

mod dataflow;
mod device;
mod dispatch;
mod execute;
mod memory;
mod observer;
mod permute;
mod unset;
mod wave;
mod workgroup;

pub(crate) use dataflow::{Dataflow, Making, NO_NODE, Node, NodeId};
pub(crate) use dispatch::Stop;
pub(crate) use observer::{Observer, Touch};
pub(crate) use unset::ScalarUse;
pub(crate) use wave::Wave;
pub(crate) use workgroup::Workgroup;
