//! Choosing the reader and the target for an input.

use super::assembly::{Assembly, Origin};
use super::source::{Source, SourceKind};
use super::{elf, listing};
use crate::error::{Error, Result};
use crate::target::{Target, WaveSize};

/// How to read a file. The default takes everything from the file itself.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// The processor.
    pub mcpu: Option<Target>,
    /// An LLVM feature list, such as `+wavefrontsize64`.
    pub mattr: String,
    /// The target triple, which decides where a kernel's arguments start.
    pub mtriple: Option<String>,
    /// The FileCheck prefixes whose lines are the code.
    pub check_prefixes: Vec<String>,
}

impl LoadOptions {
    /// Options that name only the processor.
    pub fn mcpu(name: &str) -> Result<Self> {
        Ok(Self { mcpu: Some(name.parse()?), ..Self::default() })
    }

    /// Calls `read` for the right target. `named` and `wave_size` are what the file says of itself.
    pub(crate) fn read_for(
        &self,
        named: Option<Target>,
        wave_size: Option<WaveSize>,
        read: impl Fn(Target) -> Result<Assembly>,
    ) -> Result<Assembly> {
        let read = |target| {
            read(target).map(|assembly| Assembly { triple: self.mtriple.clone().or(assembly.triple), ..assembly })
        };
        let chosen = self
            .mcpu
            .filter(|mcpu| named.is_none_or(|named| named.name() != mcpu.name() || mcpu.name().parse() != Ok(*mcpu)));
        let target = chosen
            .or(named)
            .ok_or_else(|| Error::input("the file names no processor; give one, as with --mcpu=gfx1010"))?;
        let sized = wave_size.and_then(|size| target.with_wave_size(size).ok());
        let target = sized.unwrap_or(target).with_attributes(&self.mattr)?;
        let first = read(target);
        let settled =
            sized.is_some() || self.mattr.contains("+wavefrontsize") || target.wave_size() == WaveSize::Wave64;
        if settled || first.as_ref().is_ok_and(|assembly| !assembly.looks_like_wave64()) {
            return first;
        }
        let line = |error: &Error| error.location().map(|at| at.line);
        match (first, read(target.with_wave_size(WaveSize::Wave64)?)) {
            (_, Ok(wave64)) => Ok(wave64),
            // The reading that got further is the one that the author meant.
            (Err(wave32), Err(wave64)) if line(&wave64) > line(&wave32) => Err(wave64),
            (first, Err(_)) => first,
        }
    }
}

/// The words of `0x04,0x06,...` or `0x89020604 ...`, with comments, brackets and `encoding:` around them.
fn parse_words(source: &Source) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in source.text().lines() {
        let line = line.split_once("encoding:").map_or(line, |(_, encoding)| encoding);
        let line = &line[..line.find(['#', ';', '/']).unwrap_or(line.len())];
        for token in line.split([' ', '\t', ',', '[', ']']).filter(|token| !token.is_empty()) {
            let digits = token.strip_prefix("0x").or_else(|| token.strip_prefix("0X"));
            let (radix, is_word) = match digits {
                Some(digits) => (16, digits.len() > 2),
                None if token.len() == 8 => (16, true),
                None => (10, false),
            };
            match u32::from_str_radix(digits.unwrap_or(token), radix) {
                Ok(word) if is_word && bytes.len() % 4 == 0 => bytes.extend(word.to_le_bytes()),
                Ok(byte @ 0..256) if !is_word => bytes.push(byte as u8),
                _ => {
                    return Err(source.locate(
                        Error::input("expected a byte such as 0x04, or a whole word such as 0x89020604"),
                        token,
                    ));
                }
            }
        }
    }
    Ok(bytes)
}

impl Assembly {
    /// Assembles a listing, or reads an ELF file.
    pub fn read(source: &Source, options: &LoadOptions) -> Result<Self> {
        match source.kind() {
            SourceKind::Elf => elf::read(source, options),
            _ => listing::read(source, source.text(), options),
        }
        .map_err(|error| source.blame(error))
    }

    /// Decodes an ELF file, raw bytes, or bytes or words written in hex.
    pub fn disassemble(source: &Source, options: &LoadOptions) -> Result<Self> {
        if source.bytes().starts_with(&object::elf::ELFMAG) {
            return Self::read(source, options);
        }
        // Nearly every instruction has a byte that text does not.
        let is_text =
            !source.text().contains(|c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace());
        let bytes = if is_text { parse_words(source)? } else { source.bytes().to_vec() };
        Self::from_bytes(source, &bytes, options).map_err(|error| source.blame(error))
    }

    pub(crate) fn from_bytes(source: &Source, bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        let (words, rest) = bytes.as_chunks();
        if words.is_empty() && rest.is_empty() {
            return Err(Error::input("there are no instructions"));
        } else if !rest.is_empty() {
            return Err(Error::input(format!(
                "the code is cut short: its {} bytes are no whole number of words",
                bytes.len()
            )));
        }
        let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
        options.read_for(None, None, |target| {
            let mut assembly = Self::new(source.clone(), Origin::Words, target);
            assembly.push_words(&words, 0, true)?;
            assembly.end_function(bytes.len());
            assembly.bytes = bytes.to_vec();
            Ok(assembly)
        })
    }
}
