//! Assembly text to the IR.

mod cursor;
mod data_share;
mod dpp;
mod expression;
mod list;
mod memory;
mod operand;
mod scalar;
mod vector;

use std::ops::Range;

pub(crate) use self::cursor::is_word_byte;
use self::cursor::{Cursor, strip_prefix};
use self::list::List;
use super::format::Format;
use super::processors::absence;
use super::slots::Operands;
use super::{Encoding, Instruction, Op, real, rules, table};
use crate::error::{Error, Result, suggestion};
use crate::target::Target;

/// The values of the names in a listing.
pub trait Symbols {
    /// The value that `.set` gave `name`.
    fn constant(&self, name: &str) -> Option<i64>;

    /// The value of any other symbol. `modifier` is what follows the `@`, such as `rel32@lo`, or is empty.
    ///
    /// All 64 bits are wanted, for `@lo` and `@hi` alike: the parser adds the addend and then takes the half.
    /// So `rel32@lo` and `rel32@hi` both give the symbol's address less the literal's own, `here() + 4`.
    fn address(&self, name: &str, modifier: &str) -> Option<i64>;

    /// The address of the instruction being read.
    fn here(&self) -> i64;
}

/// No symbols, at address zero.
impl Symbols for () {
    fn constant(&self, _: &str) -> Option<i64> {
        None
    }

    fn address(&self, _: &str, _: &str) -> Option<i64> {
        None
    }

    fn here(&self) -> i64 {
        0
    }
}

/// What [`parse`] read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// The instruction. Its size does not depend on the address of any symbol.
    pub instruction: Instruction,
    /// The bytes of the first symbol that had no address, and so counted as zero.
    pub unresolved: Option<Range<usize>>,
}

/// Reads one instruction, in any letter case, without its label or comment.
pub fn parse(text: &str, target: Target, symbols: &dyn Symbols) -> Result<Parsed> {
    let mut parser = Parser { cursor: Cursor::new(text, symbols), operands: List::default(), target };
    let instruction = parser.instruction()?;
    Ok(Parsed { instruction, unresolved: parser.cursor.unresolved })
}

/// The value of an integer expression. Every symbol in it must have one.
pub fn evaluate(text: &str, symbols: &dyn Symbols) -> Result<i64> {
    let mut cursor = Cursor::new(text, symbols);
    let value = cursor.expression()?;
    cursor.finish()?;
    match cursor.unresolved.clone() {
        Some(span) => Err(cursor.error(span.clone(), format!("`{}` is not defined", &text[span]))),
        None => Ok(value.resolved()),
    }
}

/// No mnemonic is longer.
const MAX_MNEMONIC: usize = 64;

/// What a mnemonic's suffix asks for.
#[derive(Clone, Copy, PartialEq)]
enum Suffix {
    None,
    Encoding(Encoding),
    Dpp(Encoding),
}

fn split_suffix(name: &[u8]) -> (&[u8], Suffix) {
    const SUFFIXES: [(&[u8], Suffix); 5] = [
        (b"_e32", Suffix::Encoding(Encoding::E32)),
        (b"_e64", Suffix::Encoding(Encoding::E64)),
        (b"_sdwa", Suffix::Encoding(Encoding::Sdwa)),
        (b"_e64_dpp", Suffix::Dpp(Encoding::E64)),
        (b"_dpp", Suffix::Dpp(Encoding::E32)),
    ];
    SUFFIXES.iter().find_map(|&(text, suffix)| Some((name.strip_suffix(text)?, suffix))).unwrap_or((name, Suffix::None))
}

/// What the parser gives for a real instruction that is not modelled. Most take eight bytes.
const UNMODELLED: Instruction = Instruction::Unmodelled { size: 8 };

struct Parser<'a> {
    cursor: Cursor<'a>,
    operands: List,
    target: Target,
}

impl Parser<'_> {
    /// Reads a mnemonic into `buffer`, in lower case.
    fn mnemonic<'b>(&mut self, buffer: &'b mut [u8; MAX_MNEMONIC]) -> Result<&'b [u8]> {
        let start = self.cursor.at;
        let word = self.cursor.take_word();
        if word.is_empty() {
            return Err(self.cursor.expected("an instruction"));
        }
        let name = buffer.get_mut(..word.len()).ok_or_else(|| self.cursor.refuse(start, "is not an instruction"))?;
        name.copy_from_slice(word.as_bytes());
        name.make_ascii_lowercase();
        Ok(name)
    }

    fn instruction(&mut self) -> Result<Instruction> {
        let start = self.cursor.at;
        let mut buffer = [0; MAX_MNEMONIC];
        let (name, suffix) = split_suffix(self.mnemonic(&mut buffer)?);
        if name.starts_with(b"v_dual_") {
            self.cursor.at = start;
            return self.dual();
        }
        let Some(op) = table::by_name(name, self.target) else {
            self.require_real(name, start)?;
            return Ok(if suffix == Suffix::Encoding(Encoding::E32) {
                Instruction::Unmodelled { size: 4 }
            } else {
                UNMODELLED
            });
        };
        let instruction = match op.row().format {
            Format::Vop1 | Format::Vop2 | Format::Vopc | Format::Vop3 | Format::Vop3p => {
                return self.vector(op, suffix);
            }
            _ if !matches!(suffix, Suffix::None | Suffix::Encoding(Encoding::E32)) => {
                return Err(self.cursor.refuse(start, "has a suffix that only vector ALU instructions take"));
            }
            Format::Smem => self.scalar_memory(op)?,
            Format::Flat | Format::Global | Format::Scratch | Format::Mubuf => self.vector_memory(op)?,
            Format::Ds => self.data_share(op)?,
            _ => self.scalar(op)?,
        };
        self.checked(instruction)
    }

    /// Fails unless `name`, just read from `start` and not in the table for this target, is real here.
    fn require_real(&self, name: &[u8], start: usize) -> Result<()> {
        let text = String::from_utf8_lossy(name);
        let in_table = |target: Target| table::by_name(name, target).is_some();
        // The list knows only generations; the table also knows which of their processors have a row.
        let exists_on = |target: Target| {
            let mut peers = Target::all().filter(|peer| peer.generation() == target.generation());
            in_table(target) || real::has_mnemonic(&text, target.generation()) && !peers.any(in_table)
        };
        if exists_on(self.target) {
            return Ok(());
        }
        let message = if Target::all().any(exists_on) {
            absence(&text, self.target, exists_on)
        } else {
            let modelled = Op::all().filter(|op| op.exists_on(self.target)).map(|op| op.name(self.target));
            format!("unknown instruction `{text}`{}", suggestion(&text, modelled.chain(real::mnemonics())))
        };
        Err(self.cursor.error(start..self.cursor.end, message))
    }

    /// Passes `name:`, if that name is here.
    fn eat_key(&mut self, name: &str) -> Result<bool> {
        let found = self.cursor.word().eq_ignore_ascii_case(name);
        if found {
            self.cursor.advance(name.len());
            self.cursor.expect(b':')?;
        }
        Ok(found)
    }

    /// Whether a word of the line starts with one of `prefixes`.
    fn mentions(&self, prefixes: &[&str]) -> bool {
        let mut words = self.cursor.text.split([' ', '\t', ',']);
        words.any(|word| prefixes.iter().any(|prefix| strip_prefix(word, prefix).is_some()))
    }

    /// Fits the operands that were read, from `position` on, to an instruction that takes no modifiers on them.
    fn fit_plain(&mut self, instruction: &mut impl Operands, mut position: usize) -> Result<()> {
        instruction.walk(self.target, |slot, operand| {
            *operand = self.operands.fit_plain(position, slot, self.target, &self.cursor)?;
            position += 1;
            Ok::<(), Error>(())
        })
    }

    /// `instruction`, if it ends the line and breaks no rule.
    fn checked(&self, instruction: Instruction) -> Result<Instruction> {
        if instruction.op().is_some() {
            self.cursor.finish()?;
        }
        rules::check(&instruction, self.target).map_err(|fault| self.operands.blame(fault, &self.cursor))?;
        Ok(instruction)
    }
}
