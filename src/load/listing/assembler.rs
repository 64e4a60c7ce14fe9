//! Lays a listing out, then fills in the symbols that it names.

use super::aco::Shader;
use super::directives::{Block, data_bytes, split};
use super::dump;
use super::header::ListingHeader;
use super::statements::Statement;
use super::symbols::{Assigned, Context, Position, Table};
use crate::error::{Error, Result, suggestion};
use crate::isa::{self, Instruction};
use crate::load::assembly::{AsmBlock, Assembly};
use crate::load::link::Links;
use crate::load::relocation::{MAX_IMAGE, defined_elsewhere};
use crate::load::source::Source;
use crate::micro::{FUNCTION_END, address};

/// Kernels and shaders start at a multiple of this.
const ENTRY_ALIGNMENT: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Text,
    Data,
    /// Notes, debug information and the like, which are not loaded.
    Other,
    /// What follows `.end`.
    Ended,
}

/// What some text, which waits for the layout, is for.
#[derive(Clone, Copy)]
pub(super) enum Pending<'a> {
    /// The instruction with this index.
    Instruction(usize),
    /// Data of this size.
    Data(usize),
    /// This meaning of this name.
    Assignment(&'a str, usize),
}

pub(super) struct Assembler<'a> {
    pub assembly: Assembly,
    pub symbols: Table<'a>,
    header: &'a ListingHeader<'a>,
    pub section: Section,
    pub block: Option<Block<'a>>,
    /// The last function to start.
    pub function: &'a str,
    /// The size of the code so far.
    pub offset: usize,
    /// Bytes that directives put in the code since the last instruction or label.
    pub loose: Vec<u8>,
    pub data: Vec<u8>,
    /// What the start of the data must be a multiple of.
    pub data_alignment: usize,
    /// The last word of a section that is not loaded.
    pub last_word: Option<i64>,
    pending: Vec<(Pending<'a>, Context, &'a str)>,
    /// What to take from llvm-objdump's addresses in this section to get offsets.
    dump_base: Option<u64>,
    /// The size that llvm-objdump gave the next instruction, or zero.
    dumped_size: u8,
    pub shader: Shader<'a>,
    /// The inline assembly that is being read.
    asm: Option<AsmBlock>,
}

pub(super) fn assemble<'a>(
    assembly: Assembly,
    source: &Source,
    header: &'a ListingHeader<'a>,
    statements: &[Statement<'a>],
    links: Links<'a>,
) -> Result<Assembly> {
    let mut assembler = Assembler {
        assembly,
        symbols: Table::new(),
        header,
        section: Section::Text,
        block: None,
        function: "",
        offset: 0,
        loose: Vec::new(),
        data: Vec::new(),
        data_alignment: ENTRY_ALIGNMENT,
        pending: Vec::new(),
        last_word: None,
        dump_base: None,
        dumped_size: 0,
        shader: Shader::default(),
        asm: None,
    };
    for (number, &statement) in statements.iter().enumerate() {
        assembler.symbols.context.statement = number;
        assembler.statement(source, statement).map_err(|error| match statement {
            Statement::Label(text)
            | Statement::Code(text)
            | Statement::DumpedSymbol(text)
            | Statement::Repeat(text)
            | Statement::Constants(text) => source.locate(error, text),
            _ => error,
        })?;
    }
    assembler.finish(source, links)
}

impl<'a> Assembler<'a> {
    fn statement(&mut self, source: &Source, statement: Statement<'a>) -> Result<()> {
        if let (Some(asm), Statement::Code(text) | Statement::AsmComment(text)) = (&mut self.asm, statement) {
            asm.text.extend([text, "\n"]);
        }
        let next = self.assembly.instructions.len();
        let words = self.shader.words.take();
        match statement {
            _ if self.section == Section::Ended => {}
            Statement::Code(code) if self.block.is_some() => self.in_block(code)?,
            _ if self.block.is_some() => {}
            Statement::Code(code) if code.starts_with('.') || split(code).1.starts_with('=') => self.directive(code)?,
            Statement::Code(code) if let Some(words) = words => self.encoded_instruction(source, code, words)?,
            Statement::Code(code) => {
                let size = std::mem::take(&mut self.dumped_size);
                self.instruction(source, code, size)?
            }
            Statement::Words(words) => self.shader.words = Some(words),
            Statement::Repeat(count) => self.repeat(source, count)?,
            Statement::Constants(line) => self.constants(line)?,
            Statement::Label(name) => self.label(name)?,
            Statement::Entry | Statement::AsmComment(_) => {}
            Statement::Exit => self.end_function()?,
            Statement::AsmStart => {
                self.asm = Some(AsmBlock {
                    text: String::new(),
                    instructions: next..next,
                    symbols: self.assembly.symbols.len(),
                })
            }
            Statement::AsmEnd => {
                let block = self.asm.take().map(|asm| AsmBlock { instructions: asm.instructions.start..next, ..asm });
                self.assembly.asm_blocks.extend(block);
            }
            Statement::DumpedSection => {
                self.end_function()?;
                self.offset = self.offset.next_multiple_of(ENTRY_ALIGNMENT);
                self.dump_base = None;
            }
            Statement::DumpedSymbol(name) => self.dumped_symbol(name)?,
            Statement::DumpedAddress(address, size) => {
                self.move_to(address)?;
                self.dumped_size = size;
            }
        }
        Ok(())
    }

    /// `size` is what a disassembler says that it takes, or zero.
    pub fn instruction(&mut self, source: &Source, code: &'a str, size: u8) -> Result<()> {
        if self.section != Section::Text {
            return Err(Error::input("an instruction stands outside the text section"));
        }
        self.flush()?;
        self.symbols.context.position = Position::Code(self.offset);
        let parsed = isa::parse(code, self.assembly.target, &self.symbols)?;
        if parsed.unresolved.is_some() {
            self.defer(Pending::Instruction(self.assembly.instructions.len()), code);
        }
        self.place(parsed.instruction, size, source.span_of(code))
    }

    pub fn place(&mut self, instruction: Instruction, size: u8, span: std::ops::Range<usize>) -> Result<()> {
        // A disassembler knows the sizes that we can only guess.
        let instruction = match instruction {
            Instruction::Unmodelled { .. } if size > 0 => Instruction::Unmodelled { size },
            instruction => instruction,
        };
        self.assembly.push(instruction, self.offset, span)?;
        self.offset += instruction.size(self.assembly.target).max(size.into());
        Ok(())
    }

    /// Where the next byte goes.
    pub fn position(&self) -> Position {
        match self.section {
            Section::Text => Position::Code(self.offset + self.loose.len()),
            _ => Position::Data(self.data.len()),
        }
    }

    /// Reads `text` again once the layout is known.
    pub fn defer(&mut self, purpose: Pending<'a>, text: &'a str) {
        self.pending.push((purpose, Context { position: self.position(), ..self.symbols.context }, text));
    }

    /// Decodes the loose bytes, which may be instructions written as `.long`.
    pub fn flush(&mut self) -> Result<()> {
        if self.loose.is_empty() {
            return Ok(());
        }
        self.loose.resize(self.loose.len().next_multiple_of(4), 0);
        self.assembly.push_bytes(&self.loose, self.offset, false)?;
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
        self.assembly.end_function(self.offset)
    }

    fn label(&mut self, name: &'a str) -> Result<()> {
        if self.section == Section::Other {
            return Ok(());
        } else if name.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.local_label(name);
        }
        // A label among bytes of data may stand inside a word.
        if self.section == Section::Text && self.loose.len().is_multiple_of(4) {
            self.flush()?;
            let is_function = self.header.functions.contains(name);
            let is_end = name.get(..10).is_some_and(|start| start.eq_ignore_ascii_case(".Lfunc_end"));
            if is_end || is_function && self.in_function() {
                self.end_function()?;
            }
            if is_function {
                self.function = name;
            }
            if !is_end {
                self.assembly.label(&crate::isa::unescaped(name), is_function);
            }
        }
        self.define_label(name, self.position())
    }

    pub fn define_label(&mut self, name: &'a str, position: Position) -> Result<()> {
        match self.symbols.labels.insert(name, position) {
            Some(_) => Err(Error::input(format!("the label `{name}` is defined twice"))),
            None => Ok(()),
        }
    }

    fn local_label(&mut self, name: &'a str) -> Result<()> {
        let meaning = (self.symbols.context.statement, self.position());
        self.symbols.local_labels.entry(name).or_default().push(meaning);
        Ok(())
    }

    /// llvm-objdump prints functions and mere labels alike. Only a kernel or shader may follow
    /// code that does not return, so a run goes on through any other symbol.
    fn dumped_symbol(&mut self, name: &'a str) -> Result<()> {
        if dump::is_made_up(name) {
            return self.local_label(name);
        }
        self.flush()?;
        let is_function = !self.header.branch_targets.contains(name) && !name.starts_with(".L");
        if is_function && self.in_function() && self.offset.is_multiple_of(ENTRY_ALIGNMENT) {
            self.end_function()?;
        }
        self.symbols.context.scope = self.symbols.context.statement;
        self.assembly.label(name, is_function);
        // Local symbols of different objects may share a name.
        self.symbols.labels.insert(name, Position::Code(self.offset));
        Ok(())
    }

    /// Follows llvm-objdump's addresses over the bytes that it leaves out.
    fn move_to(&mut self, address: u64) -> Result<()> {
        self.flush()?;
        // The first address keeps its place among the multiples of the alignment.
        let start = self.offset as u64 + address.wrapping_sub(self.offset as u64) % ENTRY_ALIGNMENT as u64;
        let offset = address.wrapping_sub(*self.dump_base.get_or_insert(address.wrapping_sub(start)));
        if offset < MAX_IMAGE as u64 && offset.is_multiple_of(4) {
            self.offset = self.offset.max(offset as usize);
        }
        Ok(())
    }

    fn finish(mut self, source: &Source, links: Links<'a>) -> Result<Assembly> {
        if let Some(block) = &self.block {
            return Err(source.locate(Error::input("the file is cut short: this block has no end"), block.opening));
        }
        self.end_function()?;
        if self.header.is_dump && !self.assembly.instructions.is_empty() {
            dump::block_missing_addresses(&mut self.assembly);
        }
        self.place_constants();
        self.link(links);
        self.name_aliases();
        self.place_data();
        let (assignments, uses): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.pending).into_iter().partition(|entry| matches!(entry.0, Pending::Assignment(..)));
        for (purpose, context, text) in assignments.into_iter().chain(uses) {
            self.symbols.context = context;
            self.resolve(purpose, text).map_err(|error| source.locate(error, text))?;
        }
        Ok(self.assembly)
    }

    /// Gives each name its address, and with it the labels that llc makes of that name for uses within the file.
    fn link(&mut self, links: Links<'a>) {
        for (name, at) in links {
            let position = Position::Code(at.wrapping_sub(address::CODE) as usize);
            self.symbols.labels.insert(name, position);
            for local in [format!(".L{name}"), format!("{name}$local"), format!(".L{name}$local")] {
                self.symbols.labels.get_mut(&*local).into_iter().for_each(|label| *label = position);
            }
        }
    }

    /// Makes a label of each name that is set once, to a label.
    fn name_aliases(&mut self) {
        for &(purpose, _, text) in &self.pending {
            if let Pending::Assignment(name, _) = purpose
                && self.symbols.assigned[name].len() == 1
                && let Some(&position) =
                    self.symbols.labels.get(crate::isa::split_quoted(text).map_or(text, |(name, _)| name))
            {
                self.symbols.labels.entry(name).or_insert(position);
            }
        }
    }

    /// Puts the data after the code, and after that every label's address, if any is loaded from there.
    fn place_data(&mut self) {
        let (start, table) = (self.offset.next_multiple_of(self.data_alignment), self.data.len().next_multiple_of(8));
        self.symbols.layout = Some([start, start + table]);
        if self.pending.iter().any(|(.., text)| text.to_ascii_lowercase().contains("@gotpcrel")) {
            self.data.resize(table, 0);
            self.data.extend(self.symbols.labels.values().flat_map(|&at| self.symbols.address_of(at).to_le_bytes()));
        }
        if !self.data.is_empty() {
            self.assembly.bytes.resize(start, 0);
            self.assembly.bytes.append(&mut self.data);
            self.assembly.bytes.resize(self.assembly.bytes.len().next_multiple_of(4), 0);
        }
    }

    fn resolve(&mut self, purpose: Pending<'a>, text: &str) -> Result<()> {
        match purpose {
            // llc's resource counts use functions of its own, and no instruction reads them.
            Pending::Assignment(name, meaning) => {
                let value = isa::evaluate(text, &self.symbols).ok();
                self.symbols.assigned.entry(name).or_default()[meaning].1 = Assigned::Late(value);
            }
            Pending::Data(size) => {
                let is_pointer =
                    size == 8 && text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '"');
                let value = isa::evaluate(text, &self.symbols);
                let offset = self.symbols.offset_of(self.symbols.context.position);
                if is_pointer && value.is_err() {
                    self.assembly.external.push((offset..offset + size, text.to_owned()));
                    return Ok(());
                }
                let bytes = data_bytes(value?, size)?;
                self.assembly.bytes[offset..][..size].copy_from_slice(&bytes[..size]);
            }
            Pending::Instruction(index) => {
                let parsed = isa::parse(text, self.assembly.target, &self.symbols)?;
                self.assembly.instructions[index] = parsed.instruction;
                let Some(span) = parsed.unresolved else { return Ok(()) };
                let name = &text[span.clone()];
                if !text[span.end..].starts_with('@') {
                    let hint = suggestion(name, self.symbols.labels.keys().copied());
                    let message = format!("`{name}` is neither a register nor a label of this file{hint}");
                    return Err(Error::input(message).at(text, span));
                }
                self.assembly.block(index, defined_elsewhere(name));
            }
        }
        Ok(())
    }
}
