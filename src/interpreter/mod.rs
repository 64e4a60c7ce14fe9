//! The interpreter, which runs a wave an instruction at a time and has the last word on every case.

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
