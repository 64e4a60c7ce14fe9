//! Micro-operations, and lowering instructions to them.
//!
//! Each instruction is lowered once to a few steps on 32-bit words. The steps spell out all that its
//! modifiers and implicit registers mean, so the two engines that run them need know nothing of the ISA.
//! A word is a constant, a slot of the scalar file, or a slot of the vector file.

pub(crate) mod address;
mod cell;
mod code;
mod constants;
mod fusion;
mod hwreg;
mod lower;
mod operation;
mod permute;
mod place;
pub(crate) mod probe;
mod quick;
#[cfg(test)]
mod tests;

pub(crate) use cell::{BitSlice, Cell, first_lane, lanes_of};
pub(crate) use code::{Code, FUNCTION_END, pc_relative};
pub(crate) use constants::Constants;
pub(crate) use fusion::PairVisitor;
pub(crate) use hwreg::HwregBank;
pub(crate) use lower::{Site, lower};
pub(crate) use operation::{Alu, Atomic, Micro, OUTSIDE, Pair, Rare, Word, scalar, vector};
pub(crate) use permute::Permute;
pub use place::Place;
pub(crate) use place::Storage;
pub(crate) use quick::{Kind, POOL, Quick, SCALAR_FILE};
