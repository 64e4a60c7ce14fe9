//! The instruction table and the compact IR; decoding, encoding, parsing and printing.

mod constant;
pub(crate) mod effects;
mod format;
mod instruction;
mod mnemonics;
mod op;
mod operand;
mod parse;
mod processors;
mod registers;
mod row;
mod rules;
mod slots;
mod symbolic;
mod table;

pub use instruction::*;
pub use operand::*;
pub use parse::{Parsed, Symbols, evaluate, parse};
pub use row::*;
