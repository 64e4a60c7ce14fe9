//! The instruction table and the compact IR; decoding, encoding, parsing and printing.
//!
//! Each instruction is one row of a table, which an [`Op`] names: its mnemonics and opcodes on each generation, the
//! types of its operands, its timing class and what it does. An [`Instruction`] is a row with operands and modifiers,
//! and is the same value whether [`parse()`] made it from text or [`decode`] from words. Those and [`encode`] hold it
//! to one set of rules for what the hardware has. A real instruction with no row is [`Instruction::Unmodelled`].

mod action;
mod codec;
mod constant;
mod dpp;
pub(crate) mod effects;
#[cfg(test)]
pub(crate) mod examples;
mod format;
mod instruction;
mod op;
mod operand;
mod parse;
mod print;
mod processors;
mod quirks;
mod quoted;
mod real;
mod registers;
mod row;
mod rules;
mod slots;
mod summary;
mod swizzle;
mod symbolic;
mod table;

pub use codec::{decode, encode, mnemonic};
pub use dpp::{Dpp, Pattern};
pub use instruction::*;
pub use operand::*;
pub(crate) use parse::is_word_byte;
pub use parse::{Parsed, Symbols, evaluate, parse};
pub(crate) use quirks::Quirks;
pub(crate) use quoted::{split_quoted, unescaped};
pub(crate) use row::*;
pub use row::{Class, Op, Type};
pub use summary::{Kind, Summary};
pub(crate) use swizzle::Swizzle;
