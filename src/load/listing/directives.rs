//! The assembler directives that llc and people write.

use super::assembler::{Assembler, Pending, Section};
use super::macros::needs_expansion;
use super::symbols::{Assigned, Position};
use crate::error::{Error, Result, suggestion};
use crate::isa;
use crate::load::assembly::S_NOP;
use crate::load::descriptor::{Descriptor, Register};
use crate::load::relocation::{MAX_IMAGE, check_image_size};

/// Directives that change nothing that a run can see, or that the header has read. `*` stands for any ending.
const IGNORED: &str = ".globl .global .extern .local .weak .weakref .hidden .protected .internal .type .size .file .loc \
    .loc_label .ident .cfi_* .cg_profile .addrsig .addrsig_sym .no_dead_strip .amdgcn_target .amd_amdgpu_isa \
    .amdhsa_code_object_version .hsa_code_object_* .amdgpu_hsa_kernel .amdgpu_lds .amd_amdgpu_pal_metadata";

const NOT_MODELLED: &str = ".include .incbin .org .pushsection .previous .subsection .reloc";

/// Directives that put other things than integers in a section.
const CONTENTS: &str = ".p2align .balign .align .zero .space .skip .fill .ascii .asciz .string .float .double .comm";

const DATA_SIZES: &[(&str, usize)] = &[
    (".byte", 1),
    (".short", 2),
    (".hword", 2),
    (".2byte", 2),
    (".long", 4),
    (".int", 4),
    (".4byte", 4),
    (".quad", 8),
    (".8byte", 8),
];

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.strip_suffix('*').map_or(known == name, |start| name.starts_with(start)))
}

/// A run of lines with a syntax of its own: a kernel's descriptor, or metadata.
pub(super) struct Block<'a> {
    pub opening: &'a str,
    kernel: Option<(&'a str, Descriptor)>,
}

/// Whether the directive `name`, in lower case, starts a [`Block`].
pub(super) fn opens_block(name: &str) -> bool {
    let is_metadata = matches!(name, ".amdgpu_metadata" | ".amdgpu_pal_metadata" | ".amd_amdgpu_hsa_metadata");
    is_metadata || matches!(name, ".amdhsa_kernel" | ".amd_kernel_code_t")
}

/// The first word of a statement, and the rest.
pub(super) fn split(code: &str) -> (&str, &str) {
    let end = code.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b'='));
    let (name, rest) = code.split_at(end.unwrap_or(code.len()));
    (name, rest.trim_ascii_start())
}

/// The first of some operands, which is a name, and the others.
fn split_symbol(operands: &str) -> (&str, &str) {
    let quoted = crate::isa::split_quoted(operands);
    let (name, rest) = quoted.or_else(|| operands.split_once([',', ' ', '\t'])).unwrap_or((operands, ""));
    (name, rest.trim_start_matches([',', ' ', '\t']))
}

/// The name that some operands start with.
pub(super) fn symbol(operands: &str) -> &str {
    split_symbol(operands).0
}

/// The bytes of `value`, which must fit in the first `size` of them.
pub(super) fn data_bytes(value: i64, size: usize) -> Result<[u8; 8]> {
    match size >= 8 || (-1 << (8 * size - 1)..1 << (8 * size)).contains(&value) {
        true => Ok(value.to_le_bytes()),
        false => Err(Error::input(format!("{value} does not fit in {} bits", 8 * size))),
    }
}

/// The bytes of some quoted strings, with `end` after each.
fn string_bytes(text: &str, end: &[u8]) -> Option<Vec<u8>> {
    let (mut input, mut bytes) = (text.bytes().peekable(), Vec::new());
    while let Some(opening) = input.find(|byte| !b", \t".contains(byte)) {
        (opening == b'"').then_some(())?;
        while let Some(byte) = Some(input.next()?).filter(|&byte| byte != b'"') {
            if byte != b'\\' {
                bytes.push(byte);
                continue;
            }
            let (radix, most) = if input.next_if_eq(&b'x').is_some() { (16, usize::MAX) } else { (8, 3) };
            let digit = |byte: &u8| char::from(*byte).to_digit(radix).map(|digit| digit as u8);
            let digits = std::iter::from_fn(|| digit(&input.next_if(|byte| digit(byte).is_some())?)).take(most);
            bytes.push(match digits.reduce(|value, digit| value.wrapping_mul(radix as u8) | digit) {
                Some(value) => value,
                None => b"\x08\x0c\n\r\t\"\\"["bfnrt\"\\".find(char::from(input.next()?))?],
            });
        }
        bytes.extend(end);
    }
    Some(bytes)
}

/// What a section holds, going by its name and its flags.
fn section_kind(name: &str, flags: &str) -> Section {
    let (name, flags) = (name.to_ascii_lowercase(), symbol(flags).to_ascii_lowercase());
    let is = |kinds: &[&str]| kinds.iter().any(|kind| name.starts_with(kind));
    if is(&[".text", ".hsatext"]) || flags.contains('x') {
        Section::Text
    } else if is(&[".rodata", ".data", ".bss"]) || flags.contains('a') && !is(&[".note", ".eh_frame"]) {
        Section::Data
    } else {
        Section::Other
    }
}

impl<'a> Assembler<'a> {
    pub(super) fn directive(&mut self, code: &'a str) -> Result<()> {
        let (name, rest) = split(code);
        let (symbol, more) = split_symbol(rest);
        let target = self.assembly.target;
        let block = |kernel: Option<&'a str>| {
            Some(Block { opening: name, kernel: kernel.map(|kernel| (kernel, Descriptor::new(target))) })
        };
        match &*name.to_ascii_lowercase() {
            _ if rest.starts_with('=') => self.assign(name, rest[1..].trim_ascii_start())?,
            ".set" | ".equ" | ".equiv" => self.assign(symbol, more)?,
            section @ (".text" | ".data" | ".rodata" | ".bss") => self.enter(section_kind(section, ""))?,
            ".section" => self.enter(section_kind(symbol, more))?,
            ".end" => self.enter(Section::Ended)?,
            ".amdhsa_kernel" => self.block = block(Some(symbol)),
            ".amd_kernel_code_t" => self.block = block(Some(self.function)),
            name if opens_block(name) => self.block = block(None),
            ".size" if self.section == Section::Text && symbol == self.function => self.end_function()?,
            ".comm" | ".lcomm" => {
                let size = self.number(code, more.split(',').next(), 0)?;
                let section = std::mem::replace(&mut self.section, Section::Data);
                self.align(self.number(code, more.split(',').nth(1), 0)?.max(16), 0, u64::MAX)?;
                self.define_label(symbol, self.position())?;
                self.emit(&[0], size)?;
                self.section = section;
            }
            name if is_among(NOT_MODELLED, name) || needs_expansion(name) => {
                return Err(Error::unsupported(format!("`{name}` is not modelled here; expand it with llvm-mc first")));
            }
            // With no operating system, llc lists a kernel's registers as pairs of an address and a value.
            ".long" if self.section == Section::Other => {
                let (word, index) = (self.early_value(rest), self.assembly.instructions.len());
                let register = std::mem::replace(&mut self.last_word, word).and_then(Register::at);
                self.assembly
                    .resources
                    .extend(register.zip(word).map(|(register, word)| (index, register, word as u32)));
            }
            name if self.section == Section::Other || is_among(IGNORED, name) => {}
            name => self.contents(code, name, rest)?,
        }
        Ok(())
    }

    /// The value of an expression, unless it may need the layout, as `.` and labels do.
    fn early_value(&self, text: &str) -> Option<i64> {
        let names_here = text.as_bytes().split(|&byte| !isa::is_word_byte(byte)).any(|word| word == b".");
        isa::evaluate(text, &self.symbols).ok().filter(|_| !names_here)
    }

    fn assign(&mut self, name: &'a str, text: &'a str) -> Result<()> {
        if name == "." {
            return Err(Error::unsupported("assigning to `.` is not modelled"));
        }
        let value = self.early_value(text);
        let meanings = self.symbols.assigned.entry(name).or_default();
        let purpose = Pending::Assignment(name, meanings.len());
        // The new meaning starts with the next statement, so that `.set i, i + 1` reads the old one.
        meanings.push((self.symbols.context.statement + 1, value.map_or(Assigned::Late(None), Assigned::Constant)));
        if value.is_none() {
            self.defer(purpose, text);
        }
        Ok(())
    }

    fn enter(&mut self, section: Section) -> Result<()> {
        self.section = section;
        self.flush()
    }

    pub(super) fn in_block(&mut self, code: &str) -> Result<()> {
        let (name, rest) = split(code);
        let name = name.to_ascii_lowercase();
        if name.starts_with(".end_amd") {
            let kernel = self.block.take().and_then(|block| block.kernel);
            self.assembly.descriptors.extend(kernel.map(|(name, descriptor)| (name.to_owned(), descriptor)));
        } else if let Some(Block { kernel: Some((_, descriptor)), .. }) = &mut self.block {
            let value = rest.trim_start_matches('=').trim_ascii_start();
            descriptor
                .set(&name, self.assembly.target, || isa::evaluate(value, &self.symbols))
                .map_err(|error| error.within(code, value))?;
        }
        Ok(())
    }

    /// The value of an operand of `code`, which may be left out.
    fn number(&self, code: &str, operand: Option<&str>, default: u64) -> Result<u64> {
        match operand.map(str::trim_ascii).filter(|text| !text.is_empty()) {
            Some(text) => {
                isa::evaluate(text, &self.symbols).map(|value| value as u64).map_err(|error| error.within(code, text))
            }
            None => Ok(default),
        }
    }

    /// Directives that put bytes in a loaded section.
    fn contents(&mut self, code: &str, name: &str, rest: &'a str) -> Result<()> {
        let number = |index: usize, default: u64| self.number(code, rest.split(',').nth(index), default);
        let mut operands = rest.split(',').map(str::trim_ascii);
        match name {
            ".p2align" | ".p2alignl" => {
                self.align(1 << number(0, 0)?.min(40), number(1, 0)? as u8, number(2, u64::MAX)?)
            }
            ".align" | ".balign" => self.align(number(0, 1)?.max(1), number(1, 0)? as u8, number(2, u64::MAX)?),
            ".zero" | ".space" | ".skip" => self.emit(&[number(1, 0)? as u8], number(0, 0)?),
            // Only four bytes of the value count.
            ".fill" => {
                let value = number(2, 0)? & u64::from(u32::MAX);
                self.emit(&value.to_le_bytes()[..number(1, 1)?.min(8) as usize], number(0, 0)?)
            }
            ".ascii" | ".asciz" | ".string" => {
                let bytes = string_bytes(rest, if name == ".ascii" { &[] } else { &[0] });
                self.emit(&bytes.ok_or_else(|| Error::input("expected quoted strings").within(code, rest))?, 1)
            }
            ".float" | ".single" | ".double" => operands.try_for_each(|text| {
                let bytes = match name {
                    ".double" => text.parse::<f64>().map(|value| value.to_le_bytes().to_vec()),
                    _ => text.parse::<f32>().map(|value| value.to_le_bytes().to_vec()),
                };
                self.emit(&bytes.map_err(|_| Error::input("expected a float").within(code, text))?, 1)
            }),
            _ => {
                let Some(&(_, size)) = DATA_SIZES.iter().find(|(known, _)| *known == name) else {
                    let others =
                        [CONTENTS, IGNORED, ".text .section .set"].into_iter().flat_map(|list| list.split(' '));
                    let hint = suggestion(name, DATA_SIZES.iter().map(|(known, _)| *known).chain(others));
                    return Err(Error::input(format!("unknown directive `{name}`{hint}")).at(code, 0..name.len()));
                };
                operands.try_for_each(|text| {
                    let value = self.early_value(text).unwrap_or_else(|| {
                        self.defer(Pending::Data(size), text);
                        0
                    });
                    self.emit(&data_bytes(value, size).map_err(|error| error.within(code, text))?[..size], 1)
                })
            }
        }
    }

    fn check_size(&self, more: u64) -> Result<()> {
        check_image_size(more.saturating_add((self.offset + self.loose.len() + self.data.len()) as u64))
    }

    fn emit(&mut self, bytes: &[u8], times: u64) -> Result<()> {
        self.check_size(times.saturating_mul(bytes.len() as u64))?;
        let section = if self.section == Section::Text { &mut self.loose } else { &mut self.data };
        section.extend(bytes.iter().cycle().take(bytes.len() * times as usize));
        Ok(())
    }

    /// Pads unless that takes more than `most` bytes. Within a function the padding runs, as `s_nop`.
    fn align(&mut self, alignment: u64, fill: u8, most: u64) -> Result<()> {
        if !alignment.is_power_of_two() {
            return Err(Error::input(format!("an alignment must be a power of two, and {alignment} is none")));
        }
        self.flush()?;
        let (Position::Code(size) | Position::Data(size)) = self.position();
        let padding = (size as u64).wrapping_neg() % alignment;
        match self.section {
            _ if padding > most => Ok(()),
            Section::Text if self.in_function() => self.emit(&S_NOP.to_le_bytes(), padding / 4),
            Section::Text => self.check_size(padding).map(|()| self.offset += padding as usize),
            _ => {
                self.data_alignment = self.data_alignment.max(alignment.min(MAX_IMAGE as u64) as usize);
                self.emit(&[fill], padding)
            }
        }
    }
}
