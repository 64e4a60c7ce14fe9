//! One program over many waves at once.
//!
//! A [`Plan`] cuts the code into blocks, and gathers their ALU steps into stretches that compute
//! only what will be read.
//!
//! A register holds a [`Value`], which is only as large as it needs to be: one word if all
//! waves agree, a word for each wave, or a word for each lane. Values are shared and never
//! changed, so moves, loads and stores copy no data, and neither does a branch on which waves
//! part ways: each side goes on with its own registers, and where the sides meet again the
//! registers that differ are blended. What this engine cannot do, it hands back as abandoned.

mod block;
mod draft;
mod engine;
mod lanes;
mod live;
mod memory;
mod pieces;
mod plan;
mod shape;
mod state;
mod stretch;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use engine::run;
pub(crate) use plan::Plan;
pub(crate) use shape::Shape;
pub(crate) use state::State;
pub(crate) use stretch::Frame;
pub(crate) use value::{Column, Value, work};
