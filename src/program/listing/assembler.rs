//! Lays a listing out, then fills in the symbols that it names.

use rustc_hash::FxHashSet;

use super::directives::split;
use super::statements::Statement;
use super::symbols::{Position, Table};
use crate::error::{Error, Result, suggestion};
use crate::isa::{self, Instruction};
use crate::program::assembly::Assembly;
use crate::program::descriptor::Descriptor;
use crate::program::relocation::MAX_IMAGE;
use crate::program::source::Source;
use crate::wave::FUNCTION_END;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Text,
    Data,
    /// Notes, debug information and the like, which are not loaded.
    Other,
}

/// A run of lines with a syntax of its own.
pub(super) enum Block<'a> {
    Descriptor(&'a str, Descriptor),
    Metadata,
}

pub(super) struct Assembler<'a> {
    pub assembly: Assembly,
    pub symbols: Table<'a>,
    pub functions: FxHashSet<&'a str>,
    pub section: Section,
    pub block: Option<Block<'a>>,
    /// The last function to start.
    pub function: &'a str,
    /// The size of the code so far.
    pub offset: usize,
    /// Bytes that directives put in the code since the last instruction or label.
    pub loose: Vec<u8>,
    pub data: Vec<u8>,
    /// Instructions, by index, and data of some size, that wait for a symbol.
    pending_instructions: Vec<(usize, &'a str)>,
    pub pending_data: Vec<(Position, usize, &'a str)>,
    /// The address that llvm-objdump gave the code's first byte.
    dump_base: Option<u64>,
}

pub(super) fn assemble<'a>(assembly: Assembly, source: &'a Source, statements: &[Statement<'a>]) -> Result<Assembly> {
    let mut assembler = Assembler {
        assembly,
        symbols: Table::default(),
        functions: FxHashSet::default(),
        section: Section::Text,
        block: None,
        function: "",
        offset: 0,
        loose: Vec::new(),
        data: Vec::new(),
        pending_instructions: Vec::new(),
        pending_data: Vec::new(),
        dump_base: None,
    };
    for &statement in statements {
        match statement {
            Statement::Label(_) | Statement::Function(_) if assembler.block.is_some() => Ok(()),
            Statement::Label(name) => assembler.label(name, false).map_err(|error| source.locate(error, name)),
            Statement::Function(name) => assembler.label(name, true).map_err(|error| source.locate(error, name)),
            Statement::Code(code) => assembler.code(source, code).map_err(|error| source.locate(error, code)),
            Statement::Address(address) => assembler.move_to(address),
            Statement::AsmComment(text) => {
                assembler.assembly.asm_comments.push((assembler.assembly.instructions.len(), text.to_owned()));
                Ok(())
            }
        }?;
    }
    assembler.finish(source)
}

impl<'a> Assembler<'a> {
    fn code(&mut self, source: &Source, code: &'a str) -> Result<()> {
        if self.block.is_some() || code.starts_with('.') || split(code).1.starts_with('=') {
            return self.directive(code);
        }
        if self.section != Section::Text {
            return Err(Error::input("an instruction stands outside the text section"));
        }
        self.flush()?;
        self.symbols.here = self.offset;
        let parsed = isa::parse(code, self.assembly.target, &self.symbols)?;
        if parsed.unresolved.is_some() {
            self.pending_instructions.push((self.assembly.instructions.len(), code));
        }
        self.assembly.push(parsed.instruction, self.offset, source.span_of(code));
        self.offset += parsed.instruction.size(self.assembly.target);
        Ok(())
    }

    /// Decodes the loose bytes, which may be instructions written as `.long`.
    pub fn flush(&mut self) -> Result<()> {
        if self.loose.is_empty() {
            return Ok(());
        }
        self.loose.resize(self.loose.len().next_multiple_of(4), 0);
        let words: Vec<u32> = self.loose.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        self.assembly.push_words(&words, self.offset, false)?;
        self.assembly.bytes.resize(self.offset, 0);
        self.assembly.bytes.append(&mut self.loose);
        self.offset = self.assembly.bytes.len();
        Ok(())
    }

    /// Whether a run could fall into the next byte of code.
    pub fn in_function(&self) -> bool {
        self.assembly.instructions.last().is_some_and(|last| *last != FUNCTION_END)
    }

    pub fn end_function(&mut self) -> Result<()> {
        self.flush()?;
        self.assembly.end_function(self.offset);
        Ok(())
    }

    pub fn label(&mut self, name: &'a str, is_function: bool) -> Result<()> {
        let is_function = is_function || self.functions.contains(name);
        let position = match self.section {
            Section::Other => return Ok(()),
            Section::Data => Position::Data(self.data.len()),
            Section::Text if name.starts_with(".Lfunc_end") => {
                self.end_function()?;
                Position::Code(self.offset)
            }
            Section::Text => {
                self.flush()?;
                if is_function && self.in_function() {
                    self.end_function()?;
                }
                if is_function {
                    self.function = name;
                }
                self.assembly.label(name, is_function);
                Position::Code(self.offset)
            }
        };
        match self.symbols.labels.insert(name, (position, self.symbols.labels.len())) {
            Some(_) => Err(Error::input(format!("the label `{name}` is defined twice"))),
            None => Ok(()),
        }
    }

    /// Follows llvm-objdump's addresses, which know the sizes that we can only guess.
    fn move_to(&mut self, address: u64) -> Result<()> {
        self.flush()?;
        let base = *self.dump_base.get_or_insert(address.wrapping_sub(self.offset as u64));
        let offset = address.wrapping_sub(base) as usize;
        if offset < MAX_IMAGE && self.assembly.offsets.last().is_none_or(|&last| offset >= last as usize) {
            self.offset = offset.max(self.assembly.bytes.len());
        }
        Ok(())
    }

    fn finish(mut self, source: &Source) -> Result<Assembly> {
        if self.block.is_some() {
            return Err(Error::input("the file is cut short: a descriptor or metadata block has no end"));
        }
        self.end_function()?;
        if self.assembly.instructions.is_empty() {
            return Err(Error::input("there are no instructions"));
        }
        let data = self.offset.next_multiple_of(256);
        self.symbols.layout = Some([data, data + self.data.len().next_multiple_of(8)]);
        let mut uses_table = false;
        for (index, code) in std::mem::take(&mut self.pending_instructions) {
            uses_table |= code.contains("@gotpcrel");
            self.resolve(index, code).map_err(|error| source.locate(error, code))?;
        }
        if uses_table {
            let mut table = vec![[0; 8]; self.symbols.labels.len()];
            for &(position, number) in self.symbols.labels.values() {
                table[number] = self.symbols.address_of(position).unwrap_or(0).to_le_bytes();
            }
            self.data.resize(self.data.len().next_multiple_of(8), 0);
            self.data.extend(table.as_flattened());
        }
        if !self.data.is_empty() {
            self.assembly.bytes.resize(data, 0);
            self.assembly.bytes.append(&mut self.data);
        }
        for &(position, size, text) in &self.pending_data {
            self.symbols.here = match position {
                Position::Code(offset) => offset,
                Position::Data(offset) => data + offset,
            };
            let value = isa::evaluate(text, &self.symbols).map_err(|error| source.locate(error, text))?;
            self.assembly.bytes[self.symbols.here..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
        }
        Ok(self.assembly)
    }

    fn resolve(&mut self, index: usize, code: &str) -> Result<()> {
        self.symbols.here = self.assembly.offsets[index] as usize;
        let parsed = isa::parse(code, self.assembly.target, &self.symbols)?;
        self.assembly.instructions[index] = parsed.instruction;
        let Some(span) = parsed.unresolved else { return Ok(()) };
        let name = code[span.clone()].split('@').next().unwrap_or("");
        if !code[span.start..].contains('@') {
            let hint = suggestion(name, self.symbols.labels.keys().copied());
            return Err(
                Error::input(format!("`{name}` is neither a register nor a label of this file{hint}")).at(code, span)
            );
        }
        self.assembly.instructions[index] =
            Instruction::Unmodelled { size: parsed.instruction.size(self.assembly.target) as u8 };
        self.assembly.obstacles.insert(index, format!("`{name}` is defined in another file"));
        Ok(())
    }
}
