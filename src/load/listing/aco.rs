//! What Mesa's ACO prints for a shader.
//!
//! That is a disassembler's text with each instruction's words in a comment, a count in place of equal instructions
//! in a row, and a hex dump of the constant data. The text counts, so that it can be edited. The words give sizes,
//! and stand in where the text is no assembly of LLVM's.

use super::assembler::Assembler;
use super::dump::hex;
use super::statements::{Statement, starts_with_instruction};
use crate::error::{Error, Result};
use crate::isa::{self, Instruction, Operand};
use crate::load::assembly::check_count;
use crate::load::source::Source;
use crate::target::Generation;

/// What ACO prints where LLVM's disassembler fails.
const PLACEHOLDERS: [&str; 3] = ["integer addition + clamp", "v_cndmask_b32 + sdwa", "(invalid instruction)"];

/// What has been read of ACO's additions.
#[derive(Default)]
pub(super) struct Shader<'a> {
    /// The words of the next instruction.
    pub words: Option<&'a str>,
    /// The last instruction that had words, with them and with the index after it.
    last: Option<(&'a str, &'a str, usize)>,
    constants: Vec<u8>,
}

/// The disassembly in what `RADV_DEBUG=shaders` prints among its IR, if `text` is that.
pub(super) fn in_driver_dump<'a>(source: &Source, text: &'a str) -> Result<Option<&'a str>> {
    const TITLE: &str = "disasm:";
    let mut shaders = text.match_indices(TITLE).filter_map(|(at, title)| {
        let rest = text[at + TITLE.len()..].trim_ascii_start();
        rest.starts_with("BB0:").then_some((title, rest))
    });
    let Some((_, rest)) = shaders.next() else { return Ok(None) };
    if let Some((title, _)) = shaders.next() {
        return Err(source.locate(Error::input("this is a second shader; give one at a time"), title));
    }
    // The next shader's IR, or statistics, may follow.
    let is_own = |line: &&str| {
        line.starts_with(char::is_whitespace)
            || ["BB", "/*", "["].iter().any(|start| line.starts_with(start))
            || starts_with_instruction(line)
    };
    Ok(Some(&rest[..rest.split_inclusive('\n').take_while(is_own).map(str::len).sum()]))
}

fn words_in(text: &str) -> Option<Vec<u32>> {
    text.split_ascii_whitespace().map(|word| hex(word, 8).map(|word| word as u32)).collect()
}

/// Reads a comment such as `; d1fd0009 04051100`.
pub(super) fn words(comment: &str) -> Option<Statement<'_>> {
    let words = comment.strip_prefix("; ").filter(|words| words.len() % 9 == 8)?;
    words.split(' ').all(|word| hex(word, 8).is_some()).then_some(Statement::Words(words))
}

/// Reads a line that only ACO prints: `(then repeated 3 times)`, or `[000032] 3f800000 ...` of the constant data.
pub(super) fn line(line: &str) -> Option<Statement<'_>> {
    if let Some(rest) = line.strip_prefix("(then repeated ") {
        return rest.strip_suffix(" times)").map(Statement::Repeat);
    }
    let (offset, _) = line.strip_prefix('[')?.split_once("] ")?;
    (offset.len() >= 6 && offset.bytes().all(|byte| byte.is_ascii_digit())).then_some(Statement::Constants(line))
}

impl<'a> Assembler<'a> {
    /// Adds an instruction that came with its words.
    pub(super) fn encoded_instruction(&mut self, source: &Source, code: &'a str, text: &'a str) -> Result<()> {
        let (target, words) = (self.assembly.target, words_in(text).unwrap_or_default());
        // For GFX6 and GFX7 the text is CLRX's, whose syntax is its own in places.
        let is_foreign = PLACEHOLDERS.contains(&code)
            || target.generation() < Generation::Gfx8 && isa::parse(code, target, &self.symbols).is_err();
        let size = (4 * words.len()).min(u8::MAX.into()) as u8;
        if is_foreign {
            self.flush()?;
            let decoded = isa::decode(&words, target).map_or(Instruction::Unmodelled { size }, |decoded| decoded.0);
            self.place(decoded, size, source.span_of(code))?;
        } else {
            self.instruction(source, code, size)?;
        }
        // A disassembler prints a small literal as the inline constant, and the constant data's distance may be one.
        if let (Some(Instruction::Scalar(scalar)), &[_, literal]) = (self.assembly.instructions.last_mut(), &words[..])
            && !scalar.src.contains(&Operand::Literal)
            && matches!(scalar.src[1], Operand::Int(small) if u32::try_from(small) == Ok(literal))
        {
            scalar.src[1] = Operand::Literal;
            scalar.literal = literal;
        }
        self.shader.last = Some((code, text, self.assembly.instructions.len()));
        Ok(())
    }

    /// Adds the last instruction `count` more times.
    pub(super) fn repeat(&mut self, source: &Source, count: &str) -> Result<()> {
        let count: u32 = count.parse().map_err(|_| Error::input("expected a count"))?;
        check_count(count as usize)?;
        let last = self.shader.last.filter(|&(.., next)| next == self.assembly.instructions.len());
        let (code, words, _) = last.ok_or_else(|| Error::input("no instruction with its words comes before this"))?;
        // Equal words are equal distances, and so lead to different places.
        if isa::parse(code, self.assembly.target, &()).is_ok_and(|parsed| parsed.unresolved.is_some()) {
            return Err(Error::unsupported("repeating an instruction that names a label is not modelled"));
        }
        (0..count).try_for_each(|_| self.encoded_instruction(source, code, words))
    }

    /// Adds a line of the constant data.
    pub(super) fn constants(&mut self, line: &str) -> Result<()> {
        let (offset, words) = line[1..].split_once("] ").unwrap_or_default();
        let constants = &mut self.shader.constants;
        if offset.parse() != Ok(constants.len()) {
            return Err(Error::input(format!("expected the constant data from byte {} on", constants.len())));
        }
        let words = words_in(words).ok_or_else(|| Error::input("expected words of eight hex digits"))?;
        constants.extend(words.into_iter().flat_map(u32::to_le_bytes));
        Ok(())
    }

    /// Puts the constant data where the code looks for it, or else stops a run that would look.
    ///
    /// The padding before it is not printed. It is five words, none before an epilog, or in older releases three
    /// cache lines and what aligns it. The lowest address that the code forms past its end tells which.
    pub(super) fn place_constants(&mut self) {
        let constants = std::mem::take(&mut self.shader.constants);
        if self.shader.last.is_none() && constants.is_empty() || !self.data.is_empty() {
            return;
        }
        let end = self.offset;
        let mut uses = self.assembly.relative_addresses();
        uses.retain(|&(.., offset)| offset as usize >= end);
        let Some(start) = uses.iter().map(|&(.., offset)| offset as usize).min() else { return };
        let obstacle = if constants.is_empty() {
            "the listing lacks the constant data that this address leads to"
        } else if ![end + 20, end, (end + 3 * 64).next_multiple_of(64)].contains(&start) {
            "this address does not fit where ACO puts constant data, as after an edit that changes the code's size"
        } else {
            self.assembly.bytes.resize(start, 0);
            return self.assembly.bytes.extend(constants);
        };
        uses.into_iter().for_each(|(index, ..)| self.assembly.block(index, obstacle.into()));
    }
}
