//! One wave's state and the interpreter.
//!
//! Each instruction is lowered once to micro-operations on 32-bit words, which spell out its
//! modifiers and implicit registers. The interpreter and the batch engine both run those.

pub(crate) mod address;
mod code;
mod execute;
mod hwreg;
mod interpreter;
mod junk;
mod lower;
mod memory;
pub(crate) mod micro;
mod observer;
mod place;
mod state;
mod unset;

pub(crate) use code::{Code, FUNCTION_END, pc_relative};
pub(crate) use hwreg::HwregBank;
pub(crate) use interpreter::Stop;
pub(crate) use junk::Junk;
pub(crate) use memory::Constants;
pub(crate) use observer::Observer;
pub use place::Place;
pub(crate) use place::{Cell, Piece, Storage};
pub(crate) use state::{Wave, lanes_of};
pub(crate) use unset::ScalarUse;
