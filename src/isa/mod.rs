//! The instruction table and the compact IR; decoding, encoding, parsing and printing.

mod instruction;
mod operand;
mod row;

pub use instruction::*;
pub use operand::*;
pub use row::*;
