//! Cuts text into labels and code, without comments and what tools print around them.

use super::{aco, dump};
use crate::error::{Error, Result};
use crate::load::source::Source;

/// A slice of the text that means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement<'a> {
    Label(&'a str),
    /// An instruction or directive.
    Code(&'a str),
    /// llc's comment on a function's first block.
    Entry,
    /// llc's comment where a shader ends, with no instruction to say so.
    Exit,
    /// llc's comments around inline assembly.
    AsmStart,
    AsmEnd,
    /// A comment that inline assembly holds.
    AsmComment(&'a str),
    /// In llvm-objdump's output: a section of code starts.
    DumpedSection,
    /// In llvm-objdump's output: a symbol, or a label that it made up.
    DumpedSymbol(&'a str),
    /// In llvm-objdump's output: the address of what follows, and its size if it is an instruction.
    DumpedAddress(u64, u8),
    /// In ACO's output: the words of the instruction that follows.
    Words(&'a str),
    /// In ACO's output: how many more times the last instruction comes.
    Repeat(&'a str),
    /// In ACO's output: a line of the constant data.
    Constants(&'a str),
}

/// Whether `text` starts as only instructions do.
pub(crate) fn starts_with_instruction(text: &str) -> bool {
    let families = ["s", "v", "ds", "flat", "global", "scratch", "buffer", "tbuffer", "image"];
    let word = text.split_whitespace().next().unwrap_or("");
    !word.ends_with(':')
        && word
            .split_once('_')
            .is_some_and(|(family, _)| families.iter().any(|known| known.eq_ignore_ascii_case(family)))
}

/// What follows the line number that an editor, grep or a code browser put in front of `line`.
pub(super) fn after_line_number(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let separated = rest.is_empty() || rest.starts_with([' ', '\t', ':', '|', '│', '-', ';']);
    let rest = (rest.len() < line.len() && separated).then_some(rest.trim_ascii_start())?;
    Some(rest.strip_prefix([':', '|', '│', '-']).unwrap_or(rest).trim_ascii_start())
}

/// The lines of `text` without their numbers, if every line below its title has one.
/// Otherwise `1:` is a label.
fn numbered_lines(text: &str) -> Option<Vec<&str>> {
    let is_title = |line: &&str| {
        after_line_number(line).is_none()
            && !(starts_with_instruction(line) || line.starts_with('.') || split_label(line).is_some())
    };
    let lines = text.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !is_fence(line));
    lines.skip_while(is_title).map(after_line_number).collect::<Option<Vec<_>>>().filter(|lines| !lines.is_empty())
}

/// The lines of `text`, without what a paste from a page or an editor adds.
pub(super) fn lines_of(text: &str) -> Vec<&str> {
    numbered_lines(text).unwrap_or_else(|| text.lines().filter(|line| !is_fence(line.trim_ascii())).collect())
}

/// Whether `line` is what Markdown puts around code, or grep between its matches.
fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line == "--"
}

/// Where the first comment of `line` starts, other than a `/* */` between an instruction's operands.
fn comment_start(line: &str) -> usize {
    let (bytes, mut quoted, mut at) = (line.as_bytes(), false, 0);
    while let Some(skipped) = bytes.iter().skip(at).position(|byte| matches!(byte, b'"' | b'\\' | b';' | b'#' | b'/')) {
        at += skipped;
        match bytes[at..] {
            [b'"', ..] => quoted = !quoted,
            [b'\\', ..] if quoted => at += 1,
            _ if quoted => {}
            [b';' | b'#', ..] | [b'/', b'/', ..] => return at,
            [b'/', b'*', ..] => {
                let goes_on = |after: &str| {
                    let ends = after.is_empty() || [";", "#", "//", "/*"].iter().any(|start| after.starts_with(start));
                    !ends && line[..at].trim_ascii_end().ends_with(|c| c != ':')
                };
                match line[at + 2..].split_once("*/") {
                    Some((inside, after)) if goes_on(after.trim_ascii_start()) => at += inside.len() + 3,
                    _ => return at,
                }
            }
            _ => {}
        }
        at += 1;
    }
    line.len()
}

/// The label that `code` starts with, and what follows it.
fn split_label(code: &str) -> Option<(&str, &str)> {
    if let Some((name, rest)) = crate::isa::split_quoted(code) {
        return Some((name, rest.strip_prefix(':')?));
    }
    let end = code.bytes().position(|byte| !crate::isa::is_word_byte(byte)).filter(|&end| end > 0)?;
    Some((&code[..end], code[end..].trim_ascii_start().strip_prefix(':')?))
}

#[derive(Default)]
struct Scanner<'a> {
    /// The start of the block comment that is open.
    open_comment: Option<&'a str>,
    in_asm: bool,
    /// Whether this is llvm-objdump's output, and if so whether it is showing code.
    dumping_code: Option<bool>,
    found: Vec<Statement<'a>>,
}

impl<'a> Scanner<'a> {
    fn line(&mut self, line: &'a str) -> Result<()> {
        let mut rest = line.trim_ascii();
        if self.open_comment.is_none() && self.dump_line(rest) {
            return Ok(());
        }
        loop {
            if self.open_comment.is_some() {
                let Some((_, after)) = rest.split_once("*/") else { return Ok(()) };
                self.open_comment = None;
                rest = after.trim_ascii_start();
            }
            let (code, comment) = rest.split_at(comment_start(rest));
            self.found.extend(dump::address(comment).filter(|_| !code.is_empty()));
            self.found.extend(aco::words(comment).filter(|_| !code.is_empty() && !self.in_asm));
            self.code(code.trim_ascii_end());
            match comment.strip_prefix("/*") {
                Some(inside) => {
                    self.open_comment = Some(&comment[..2]);
                    rest = inside;
                }
                None if comment.is_empty() => return Ok(()),
                None => return self.comment(comment),
            }
        }
    }

    /// Takes a line that only llvm-objdump or ACO prints, or that says nothing.
    fn dump_line(&mut self, line: &'a str) -> bool {
        if line.ends_with("file format elf64-amdgpu") {
            self.dumping_code = Some(false);
        } else if let Some(section) = line.strip_prefix("Disassembly of section ") {
            self.dumping_code = Some(section.contains("text"));
            self.found.push(Statement::DumpedSection);
        } else if self.dumping_code == Some(false) {
            // Of headers and data, only the kernel descriptors matter.
            return !line.starts_with(".amdhsa_") && line != ".end_amdhsa_kernel";
        } else if let Some((address, name)) = dump::symbol(line) {
            self.found.extend(address.into_iter().chain([Statement::DumpedSymbol(name)]));
        } else if let Some(statement) = aco::line(line) {
            self.found.push(statement);
        } else {
            return line == "..." || is_fence(line) || dump::is_relocation(line);
        }
        true
    }

    fn comment(&mut self, comment: &'a str) -> Result<()> {
        let text = comment.trim_start_matches([';', '/', '#', ' ']);
        let says = |start: &str| text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start));
        if says("ASMSTART") || says("ASMEND") {
            self.in_asm = says("ASMSTART");
            self.found.push(if self.in_asm { Statement::AsmStart } else { Statement::AsmEnd });
        } else if self.in_asm {
            self.found.push(Statement::AsmComment(comment));
        } else if says("%bb.0:") {
            self.found.push(Statement::Entry);
        } else if says("return to shader part epilog") {
            self.found.push(Statement::Exit);
        } else if ["#if ", "#ifdef ", "#ifndef ", "#define ", "#include "].iter().any(|word| comment.starts_with(word))
        {
            return Err(Error::unsupported("the C preprocessor is not modelled; expand the file with clang -E first"));
        }
        Ok(())
    }

    fn code(&mut self, mut code: &'a str) {
        while let Some((label, rest)) = split_label(code) {
            self.found.push(Statement::Label(label));
            code = rest.trim_ascii_start();
        }
        if !code.is_empty() {
            self.found.push(Statement::Code(code));
        }
    }
}

/// The statements of some parts of the source's text, read as one.
pub(super) fn statements<'a>(source: &Source, parts: &[&'a str]) -> Result<Vec<Statement<'a>>> {
    let mut scanner = Scanner::default();
    let mut scan = |line| scanner.line(line).map_err(|error| source.locate(error, line));
    match if let [whole] = parts { numbered_lines(whole) } else { None } {
        Some(lines) => lines.into_iter().try_for_each(scan)?,
        None => parts.iter().flat_map(|part| part.lines()).try_for_each(&mut scan)?,
    }
    match scanner.open_comment {
        Some(start) => Err(source.locate(Error::input("this comment has no end"), start)),
        None => Ok(scanner.found),
    }
}
