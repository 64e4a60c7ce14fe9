//! Choosing the reader and the target for an input.

use super::assembly::{Assembly, Origin};
use super::source::{Source, SourceKind};
use super::{elf, listing, words};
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

/// The wave sizes that the parts of a file state.
#[derive(Clone, Copy, Default)]
pub(crate) struct WaveSizes {
    last: Option<WaveSize>,
    mixed: bool,
}

impl WaveSizes {
    pub fn insert(&mut self, size: WaveSize) {
        self.mixed |= self.last.replace(size).is_some_and(|other| other != size);
    }
}

/// Where a file's kernel descriptors have the waves of a workgroup run.
#[derive(Clone, Copy, Default)]
pub(crate) struct WorkgroupModes {
    pub cu_mode: bool,
    pub tg_split: bool,
}

impl WorkgroupModes {
    fn set_in(self, target: Target) -> Result<Target> {
        let features = [self.cu_mode.then_some("+cumode"), self.tg_split.then_some("+tgsplit")];
        features.into_iter().flatten().try_fold(target, Target::with_attributes)
    }
}

impl LoadOptions {
    /// Options that name only the processor.
    pub fn mcpu(name: &str) -> Result<Self> {
        Ok(Self { mcpu: Some(name.parse()?), ..Self::default() })
    }

    /// Calls `read` for the right target. `named`, `modes` and `wave_sizes` are what the file says of itself.
    pub(crate) fn read_for(
        &self,
        named: Option<Target>,
        modes: WorkgroupModes,
        wave_sizes: WaveSizes,
        read: impl Fn(Target) -> Result<Assembly>,
    ) -> Result<Assembly> {
        let read = |target| {
            read(target).map(|assembly| Assembly { triple: self.mtriple.clone().or(assembly.triple), ..assembly })
        };
        // The file's own target has its features, so it stands unless `mcpu` differs or has settings of its own.
        let chosen = self
            .mcpu
            .filter(|mcpu| named.is_none_or(|named| named.name() != mcpu.name() || mcpu.name().parse() != Ok(*mcpu)));
        let target = chosen
            .or(named)
            .ok_or_else(|| Error::input("the file names no processor; give one, as with --mcpu=gfx1010"))?;
        let stated = self.mattr.contains("+wavefrontsize");
        if wave_sizes.mixed && !stated {
            return Err(Error::unsupported(
                "the file has both wave32 and wave64 kernels; choose one size, as with --mattr=+wavefrontsize64",
            ));
        }
        let sized = wave_sizes.last.and_then(|size| target.with_wave_size(size).ok());
        let target = modes.set_in(sized.unwrap_or(target))?.with_attributes(&self.mattr)?;
        let first = read(target);
        let settled = sized.is_some() || stated || target.wave_size() == WaveSize::Wave64;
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

impl Assembly {
    /// Assembles a listing, or reads an ELF file.
    pub fn read(source: &Source, options: &LoadOptions) -> Result<Self> {
        match source.kind() {
            SourceKind::Elf => elf::read(source, options),
            SourceKind::Ron => Err(Error::input("this is a RON program; give a listing or an ELF file")),
            _ => source.require_text().and_then(|()| listing::read(source, source.text(), options)),
        }
        .map_err(|error| source.blame(error))
    }

    /// Decodes an ELF file, raw bytes, or bytes or words written in hex.
    pub fn disassemble(source: &Source, options: &LoadOptions) -> Result<Self> {
        if source.bytes().starts_with(&object::elf::ELFMAG) {
            return Self::read(source, options);
        }
        Self::from_bytes(source, &words::read(source)?, options).map_err(|error| source.blame(error))
    }

    pub(crate) fn from_bytes(source: &Source, bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        if bytes.is_empty() {
            return Err(Error::input("there are no instructions"));
        } else if !bytes.len().is_multiple_of(4) {
            return Err(Error::input(format!(
                "the code is cut short: its {} bytes are no whole number of words",
                bytes.len()
            )));
        }
        options.read_for(None, WorkgroupModes::default(), WaveSizes::default(), |target| {
            let mut assembly = Self::new(source.clone(), Origin::Words, target);
            assembly.push_bytes(bytes, 0, true)?;
            assembly.end_function(bytes.len())?;
            assembly.bytes = bytes.to_vec();
            Ok(assembly)
        })
    }
}
