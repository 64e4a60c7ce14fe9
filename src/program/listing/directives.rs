//! The assembler directives that llc writes.

use super::assembler::{Assembler, Block, Section};
use super::symbols::Position;
use crate::error::{Error, Result, suggestion};
use crate::isa;
use crate::program::assembly::S_NOP;
use crate::program::descriptor::Descriptor;
use crate::program::relocation::MAX_IMAGE;

/// Directives, or their beginnings, that change nothing that a run can see.
const IGNORED: &[&str] = &[
    ".globl",
    ".global",
    ".local",
    ".weak",
    ".hidden",
    ".protected",
    ".internal",
    ".file",
    ".loc",
    ".ident",
    ".cfi_",
    ".addrsig",
    ".amdgcn_target",
    ".amd_amdgpu_isa",
    ".amdhsa_code_object_version",
    ".hsa_code_object_",
    ".amdgpu_lds",
    ".amd_amdgpu_pal_metadata",
    ".end",
];

const NOT_MODELLED: &[&str] =
    &[".macro", ".rept", ".irp", ".if", ".include", ".incbin", ".org", ".pushsection", ".previous"];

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

/// The first word of a statement, and the rest.
pub(super) fn split(code: &str) -> (&str, &str) {
    let (name, rest) = code.split_at(code.bytes().position(|byte| b" \t=".contains(&byte)).unwrap_or(code.len()));
    (name, rest.trim_start())
}

/// The bytes of a quoted string, with the escapes that llc writes.
fn string_bytes(text: &str) -> Option<Vec<u8>> {
    let mut input = text.strip_prefix('"')?.strip_suffix('"')?.bytes().peekable();
    let mut bytes = Vec::new();
    while let Some(byte) = input.next() {
        bytes.push(match if byte == b'\\' { input.next()? } else { 0 } {
            0 => byte,
            first @ b'0'..=b'7' => {
                let digits = std::iter::from_fn(|| input.next_if(|digit| (b'0'..=b'7').contains(digit))).take(2);
                digits.fold(first - b'0', |value, digit| value << 3 | (digit - b'0'))
            }
            escape => *b"\x08\x0c\n\r\t\"\\".get(b"bfnrt\"\\".iter().position(|known| *known == escape)?)?,
        });
    }
    Some(bytes)
}

impl<'a> Assembler<'a> {
    pub(super) fn directive(&mut self, code: &'a str) -> Result<()> {
        let (name, rest) = split(code);
        if let Some(block) = self.block.take() {
            return self.in_block(block, code, name, rest);
        }
        let operands: Vec<&'a str> = rest.split(',').map(str::trim).collect();
        let symbol = operands[0].trim_matches('"');
        match &*name.to_ascii_lowercase() {
            _ if rest.starts_with('=') => self.define(name, &rest[1..]),
            ".set" | ".equ" => self.define(symbol, rest.split_once(',').map_or("", |(_, value)| value)),
            section @ (".text" | ".data" | ".rodata" | ".bss") => self.enter(section)?,
            ".section" => self.enter(symbol)?,
            ".amdhsa_kernel" => self.block = Some(Block::Descriptor(symbol, Descriptor::new(self.assembly.target))),
            ".amd_kernel_code_t" => {
                self.block = Some(Block::Descriptor(self.function, Descriptor::new(self.assembly.target)))
            }
            ".amdgpu_metadata" | ".amdgpu_pal_metadata" | ".amd_amdgpu_hsa_metadata" => {
                self.block = Some(Block::Metadata)
            }
            ".type" if rest.ends_with("function") => _ = self.functions.insert(symbol),
            ".size" if self.section == Section::Text && symbol == self.function => self.end_function()?,
            ".type" | ".size" | ".amdgpu_hsa_kernel" => {}
            _ if self.section == Section::Other => {}
            name => self.contents(code, name, rest, &operands)?,
        }
        Ok(())
    }

    /// Resource counts name symbols that come later, and no instruction reads them.
    fn define(&mut self, name: &'a str, value: &str) {
        if let Ok(value) = isa::evaluate(value.trim(), &self.symbols) {
            self.symbols.constants.insert(name, value);
        }
    }

    fn enter(&mut self, section: &str) -> Result<()> {
        self.flush()?;
        let is = |kinds: &[&str]| kinds.iter().any(|kind| section.starts_with(kind));
        self.section = match () {
            () if is(&[".text", ".hsatext"]) => Section::Text,
            () if is(&[".rodata", ".data", ".bss"]) => Section::Data,
            () => Section::Other,
        };
        Ok(())
    }

    fn in_block(&mut self, mut block: Block<'a>, code: &str, name: &str, rest: &str) -> Result<()> {
        match (&mut block, name.starts_with(".end_amd")) {
            (Block::Descriptor(kernel, descriptor), true) => {
                _ = self.assembly.descriptors.insert(kernel.to_string(), *descriptor)
            }
            (Block::Metadata, true) => {}
            (Block::Descriptor(_, descriptor), false) => {
                let value = rest.trim_start_matches('=').trim_start();
                descriptor
                    .set(name, || isa::evaluate(value, &self.symbols).map_err(|error| error.within(code, value)))?;
                self.block = Some(block);
            }
            (Block::Metadata, false) => self.block = Some(block),
        }
        Ok(())
    }

    /// Directives that put bytes in a loaded section.
    fn contents(&mut self, code: &str, name: &str, rest: &str, operands: &[&'a str]) -> Result<()> {
        let number = |index: usize, default: u64| match operands.get(index).filter(|text| !text.is_empty()) {
            Some(text) => {
                isa::evaluate(text, &self.symbols).map(|value| value as u64).map_err(|error| error.within(code, text))
            }
            None => Ok(default),
        };
        let starts = |names: &[&str]| names.iter().any(|known| name.starts_with(known));
        match name {
            ".p2align" | ".p2alignl" => self.align(1 << number(0, 0)?.min(40)),
            ".align" | ".balign" => self.align(number(0, 1)?.max(1)),
            ".zero" | ".space" | ".skip" => self.emit(&[number(1, 0)? as u8], number(0, 0)?),
            ".fill" => self.emit(&number(2, 0)?.to_le_bytes()[..number(1, 1)?.min(8) as usize], number(0, 0)?),
            ".ascii" | ".asciz" | ".string" => {
                self.emit(&string_bytes(rest).ok_or_else(|| Error::input("expected one quoted string"))?, 1)?;
                self.emit(&[0], (name != ".ascii").into())
            }
            _ if let Some(&(_, size)) = DATA_SIZES.iter().find(|(known, _)| *known == name) => {
                for &text in operands {
                    let value = isa::evaluate(text, &self.symbols);
                    if value.is_err() {
                        self.pending_data.push((self.position(), size, text));
                    }
                    self.emit(&value.unwrap_or(0).to_le_bytes()[..size], 1)?;
                }
                Ok(())
            }
            _ if starts(IGNORED) => Ok(()),
            _ if starts(NOT_MODELLED) => {
                Err(Error::unsupported(format!("`{name}` is not modelled; expand it with llvm-mc first")))
            }
            _ => {
                let known = DATA_SIZES.iter().map(|(known, _)| *known).chain(IGNORED.iter().copied());
                Err(Error::input(format!("unknown directive `{name}`{}", suggestion(name, known))))
            }
        }
    }

    fn position(&self) -> Position {
        if self.section == Section::Text {
            Position::Code(self.offset + self.loose.len())
        } else {
            Position::Data(self.data.len())
        }
    }

    fn check_size(&self, more: u64) -> Result<()> {
        match more.saturating_add((self.offset + self.loose.len() + self.data.len()) as u64) > MAX_IMAGE as u64 {
            true => {
                Err(Error::input(format!("the code and data are larger than the limit of {} MiB", MAX_IMAGE >> 20)))
            }
            false => Ok(()),
        }
    }

    fn emit(&mut self, bytes: &[u8], times: u64) -> Result<()> {
        self.check_size(times.saturating_mul(bytes.len() as u64))?;
        let section = if self.section == Section::Text { &mut self.loose } else { &mut self.data };
        section.extend(bytes.iter().cycle().take(bytes.len() * times as usize));
        Ok(())
    }

    /// Within a function the padding runs, as `s_nop`.
    fn align(&mut self, alignment: u64) -> Result<()> {
        self.flush()?;
        let (Position::Code(size) | Position::Data(size)) = self.position();
        let padding = (alignment - size as u64 % alignment) % alignment;
        match self.section {
            Section::Text if self.in_function() => self.emit(&S_NOP.to_le_bytes(), padding / 4),
            Section::Text => self.check_size(padding).map(|()| self.offset += padding as usize),
            _ => self.emit(&[0], padding),
        }
    }
}
