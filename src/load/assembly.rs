//! Instructions laid out at their addresses, from text, words or an ELF file.

use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::descriptor::Descriptor;
use super::source::Source;
use crate::error::{Error, Result};
use crate::isa::{self, Action, Instruction, Operand, Sgpr, Type};
use crate::micro::{FUNCTION_END, pc_relative};
use crate::target::{Target, WaveSize};

/// What pads code.
pub(crate) const S_NOP: u32 = 0xbf80_0000;

/// The most instructions that a program may have.
const MAX_INSTRUCTIONS: usize = 2_000_000;

/// No instruction is longer.
const MAX_INSTRUCTION_BYTES: usize = 20;

#[inline]
pub(super) fn check_count(instructions: usize) -> Result<()> {
    match instructions > MAX_INSTRUCTIONS {
        true => Err(Error::input(format!("the code is longer than the limit of {MAX_INSTRUCTIONS} instructions"))),
        false => Ok(()),
    }
}

/// What an [`Assembly`] was made from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// These parts of the source's text.
    Text(Vec<Range<usize>>),
    Words,
    Elf,
}

/// A name for an instruction.
#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub name: String,
    pub index: usize,
    /// Whether a function starts here, rather than a mere label standing here.
    pub is_function: bool,
}

/// What llc printed for a statement of inline assembly.
#[derive(Clone, Debug)]
pub(crate) struct AsmBlock {
    pub text: String,
    pub instructions: Range<usize>,
    /// How many symbols come before it.
    pub symbols: usize,
}

/// Machine code, with its symbols and data.
#[derive(Clone, Debug)]
pub struct Assembly {
    pub(crate) source: Source,
    pub(crate) origin: Origin,
    pub(crate) target: Target,
    /// The target triple, if the file names it.
    pub(crate) triple: Option<String>,
    /// The major release of the LLVM that compiled it: that of the llc that we called, else the one in `.ident`.
    pub(crate) llvm_release: Option<u32>,
    /// With [`FUNCTION_END`] after each function.
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) offsets: Vec<u32>,
    /// Read through [`Self::span`], since it ends at the last instruction that came as text.
    pub(crate) spans: Vec<Range<u32>>,
    /// In the order of their instructions.
    pub(crate) symbols: Vec<Symbol>,
    /// The positions in `symbols` of those that are functions.
    pub(super) functions: Vec<usize>,
    pub(crate) descriptors: FxHashMap<String, Descriptor>,
    /// The words of `.AMDGPU.config`, each with the index of the instruction after it.
    pub(crate) resources: Vec<(usize, super::descriptor::Register, u32)>,
    /// Why each of some instructions cannot run, where the reason is not that it is unmodelled.
    pub(crate) obstacles: FxHashMap<usize, String>,
    pub(crate) asm_blocks: Vec<AsmBlock>,
    pub(super) kernels: super::metadata::Kernels,
    /// The first instruction of the stubs that linking has added, which have no bytes.
    pub(super) stubs: Option<usize>,
    /// The data, and the code if it came as bytes, by offset.
    pub(crate) bytes: Vec<u8>,
    /// The fields of those bytes that name another file's symbol, each with that name.
    pub(super) external: Vec<(Range<usize>, String)>,
}

/// An instruction's place in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// Its line, if it came from text.
    pub line: Option<usize>,
    /// The function that it is in, if that has a name.
    pub function: Option<String>,
    /// Its distance in bytes from the start of that function, or else of the code.
    pub offset: u32,
    /// The instruction, as assembly.
    pub text: String,
}

impl Site {
    /// `line 12`, or `f+0x1c`.
    pub fn position(&self) -> String {
        match (self.line, &self.function) {
            (Some(line), _) => format!("line {line}"),
            (None, Some(function)) => format!("{function}+{:#x}", self.offset),
            (None, None) => format!("offset {:#x}", self.offset),
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` at {}", self.text, self.position())
    }
}

/// One line of a listing.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    /// A label.
    Label(&'a str),
    /// An instruction and its words.
    Instruction(&'a Instruction, &'a [u32]),
}

/// The major release in text such as `Debian clang version 22.1.8`.
pub(crate) fn llvm_release(text: &str) -> Option<u32> {
    let (_, version) = text.split_once("LLVM version ").or_else(|| text.split_once("clang version "))?;
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The whole words of `bytes`.
pub(crate) fn words_of(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

impl Assembly {
    pub(crate) fn new(source: Source, origin: Origin, target: Target) -> Self {
        Self {
            source,
            origin,
            target,
            triple: None,
            llvm_release: None,
            instructions: Vec::new(),
            offsets: Vec::new(),
            spans: Vec::new(),
            symbols: Vec::new(),
            functions: Vec::new(),
            descriptors: FxHashMap::default(),
            resources: Vec::new(),
            obstacles: FxHashMap::default(),
            kernels: Default::default(),
            asm_blocks: Vec::new(),
            stubs: None,
            bytes: Vec::new(),
            external: Vec::new(),
        }
    }

    /// The processor and wave size that it is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The major release of the LLVM that compiled it, if that is known.
    pub fn llvm_release(&self) -> Option<u32> {
        self.llvm_release
    }

    #[inline]
    pub(crate) fn push(&mut self, instruction: Instruction, offset: usize, span: Range<usize>) -> Result<()> {
        check_count(self.instructions.len())?;
        // Machine code has no spans, and is spared their memory.
        if !span.is_empty() {
            self.spans.resize(self.instructions.len(), 0..0);
            self.spans.push(span.start as u32..span.end as u32);
        }
        self.instructions.push(instruction);
        self.offsets.push(offset as u32);
        Ok(())
    }

    /// Where instruction `index` is in the text; empty if it came as machine code.
    fn span(&self, index: usize) -> Range<u32> {
        self.spans.get(index).cloned().unwrap_or_default()
    }

    /// Makes instruction `index` stop a run that reaches it, for this reason.
    pub(crate) fn block(&mut self, index: usize, reason: String) {
        self.instructions[index] = Instruction::Unmodelled { size: self.instructions[index].size(self.target) as u8 };
        self.obstacles.insert(index, reason);
    }

    /// Ends the function that runs up to `offset`, unless it has just been ended.
    pub(crate) fn end_function(&mut self, offset: usize) -> Result<()> {
        let labelled = self.symbols.last().is_some_and(|symbol| symbol.index == self.instructions.len());
        if labelled || self.instructions.last().is_some_and(|last| *last != FUNCTION_END) {
            self.push(FUNCTION_END, offset, 0..0)?;
        }
        Ok(())
    }

    /// Names the next instruction.
    pub(crate) fn label(&mut self, name: &str, is_function: bool) {
        self.functions.extend(is_function.then_some(self.symbols.len()));
        self.symbols.push(Symbol { name: name.to_owned(), index: self.instructions.len(), is_function });
    }

    /// Decodes the words of `bytes`, which lie at `offset`. One that is no instruction is an error if
    /// `strict`, and otherwise stops only a run that reaches it.
    pub(crate) fn push_bytes(&mut self, bytes: &[u8], mut offset: usize, strict: bool) -> Result<()> {
        check_count(bytes.len() / MAX_INSTRUCTION_BYTES)?;
        let all: Vec<u32> = words_of(bytes).collect();
        let mut words = &all[..];
        let room = words.len().min(MAX_INSTRUCTIONS) + 1;
        self.instructions.reserve(room);
        self.offsets.reserve(room);
        while !words.is_empty() {
            let (instruction, count) = match isa::decode(words, self.target) {
                Ok(decoded) => decoded,
                Err(error) if strict => return Err(Error::input(format!("at byte {offset:#x}: {}", error.message()))),
                Err(error) => {
                    self.obstacles.insert(self.instructions.len(), error.message().to_owned());
                    (Instruction::Unmodelled { size: 4 }, 1)
                }
            };
            self.push(instruction, offset, 0..0)?;
            (words, offset) = (&words[count..], offset + 4 * count);
        }
        Ok(())
    }

    /// Whether scalar instructions treat EXEC or VCC as 64 bits wide, and none takes EXEC as 32.
    pub(crate) fn looks_like_wave64(&self) -> bool {
        if self.target.wave_size() == WaveSize::Wave64 {
            return false;
        }
        let (exec, vcc) = (Operand::Sgpr(Sgpr::EXEC), Operand::Sgpr(Sgpr::VCC));
        let (mut wide, mut narrow) = (false, false);
        let mut note = |operand, ty| {
            wide |= ty == Type::B64 && (operand == exec || operand == vcc);
            narrow |= ty == Type::B32 && operand == exec;
        };
        for instruction in &self.instructions {
            let Instruction::Scalar(scalar) = instruction else { continue };
            let row = scalar.op.row();
            (0..scalar.src.len()).for_each(|i| note(scalar.src[i], row.src[i]));
            note(scalar.dst, row.dst);
            if matches!(row.action, Action::SaveExec { .. }) {
                note(exec, row.dst);
            }
        }
        wide && !narrow
    }

    /// Each addition of a literal to the result of `s_getpc_b64`: its index, the literal, and the offset that it gives.
    pub(crate) fn relative_addresses(&self) -> Vec<(usize, u32, u32)> {
        let sum_after = |getpc| pc_relative(&self.instructions, &self.offsets, self.target, getpc);
        let takes_pc = |&index: &usize| self.instructions[index].action() == Some(Action::GetPc);
        (0..self.instructions.len()).filter(takes_pc).filter_map(sum_after).collect()
    }

    #[inline]
    fn words_at(&self, index: usize, words: &mut Vec<u32>) {
        let start = self.offsets[index] as usize;
        let bytes = self.bytes.get(start..start + self.instructions[index].size(self.target)).unwrap_or_default();
        words.extend(words_of(bytes));
    }

    /// Appends the words of instruction `index`.
    #[inline]
    pub(crate) fn encode(&self, index: usize, words: &mut Vec<u32>) -> Result<()> {
        let span = self.span(index);
        if span.is_empty() && !self.bytes.is_empty() {
            self.words_at(index, words);
            return Ok(());
        }
        let text = &self.source.text()[span.start as usize..span.end as usize];
        match (self.instructions[index], self.obstacles.get(&index)) {
            (Instruction::Unmodelled { .. }, Some(reason)) => Err(Error::unsupported(reason)),
            (Instruction::Unmodelled { .. }, None) => {
                Err(Error::unsupported("this instruction is not modelled, so it cannot be encoded"))
            }
            (instruction, _) => isa::encode(&instruction, self.target, words),
        }
        .map_err(|error| self.source.locate(error, text))
    }

    /// Calls `visit` with each label and instruction in order. Fails at an instruction
    /// that came as text and is not modelled.
    pub fn for_each<E: From<Error>>(&self, mut visit: impl FnMut(Item) -> Result<(), E>) -> Result<(), E> {
        let (mut symbols, mut words) = (self.symbols.iter().peekable(), Vec::new());
        for (index, instruction) in self.instructions.iter().enumerate() {
            while let Some(symbol) = symbols.next_if(|symbol| symbol.index == index) {
                visit(Item::Label(&symbol.name))?;
            }
            if *instruction != FUNCTION_END {
                words.clear();
                self.encode(index, &mut words)?;
                visit(Item::Instruction(instruction, &words))?;
            }
        }
        Ok(())
    }

    /// The code and data as they lie in memory, with `s_nop` between functions.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.bytes_with(|index, words| self.encode(index, words))
    }

    /// The code and data, with the words of each instruction that came as text from `encode`.
    pub(crate) fn bytes_with(&self, encode: impl Fn(usize, &mut Vec<u32>) -> Result<()>) -> Result<Vec<u8>> {
        let (mut bytes, mut words, mut end) = (self.bytes.clone(), Vec::new(), 0);
        let own = self.stubs.unwrap_or(self.offsets.len());
        bytes.resize(bytes.len().max(self.offsets[..own].last().map_or(0, |&end| end as usize)).next_multiple_of(4), 0);
        for (index, instruction) in
            self.instructions[..own].iter().enumerate().filter(|_| matches!(self.origin, Origin::Text(_)))
        {
            let offset = self.offsets[index] as usize;
            words.clear();
            words.resize(offset.saturating_sub(end) / 4, S_NOP);
            if *instruction != FUNCTION_END {
                encode(index, &mut words)?;
            }
            bytes[end.min(offset)..]
                .iter_mut()
                .zip(words.iter().flat_map(|word| word.to_le_bytes()))
                .for_each(|(to, byte)| *to = byte);
            end = offset + instruction.size(self.target);
        }
        Ok(bytes)
    }

    /// The function that instruction `index` is in.
    pub(crate) fn function_at(&self, index: usize) -> Option<&Symbol> {
        let after = self.functions.partition_point(|&function| self.symbols[function].index <= index);
        Some(&self.symbols[self.functions[after.checked_sub(1)?]])
    }

    pub(crate) fn site(&self, index: usize) -> Site {
        let (span, function) = (self.span(index), self.function_at(index));
        let text = match self.instructions[index] {
            _ if !span.is_empty() => self.source.text()[span.start as usize..span.end as usize].to_owned(),
            Instruction::Unmodelled { .. } => {
                let mut words = Vec::new();
                self.words_at(index, &mut words);
                let shown = words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(", ");
                match words.first().and_then(|&word| isa::mnemonic(word, self.target)) {
                    Some(name) => format!("{name} (.long {shown})"),
                    None => format!(".long {shown}"),
                }
            }
            instruction => instruction.display(self.target).to_string(),
        };
        Site {
            line: (!span.is_empty()).then(|| self.source.line_of(span.start as usize)),
            function: function.map(|function| function.name.clone()),
            offset: self.offsets[index] - function.map_or(0, |function| self.offsets[function.index]),
            text,
        }
    }
}
