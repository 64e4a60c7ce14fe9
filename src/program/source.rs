//! An input file, whatever it holds.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};

/// The largest input file, in bytes.
const MAX_BYTES: u64 = 64 << 20;

/// What a [`Source`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    /// Assembly text, in any of the forms that tools print.
    Assembly,
    /// A RON program.
    Ron,
    /// LLVM IR as text.
    Ir,
    /// An ELF file.
    Elf,
}

#[derive(Debug)]
struct Contents {
    path: PathBuf,
    bytes: Vec<u8>,
    text: OnceLock<String>,
    line_starts: OnceLock<Vec<usize>>,
}

/// The contents of an input file, and the name that messages give it. Clones share it.
#[derive(Clone, Debug)]
pub struct Source(Arc<Contents>);

impl Source {
    /// Contents that are already in memory. Files that they name are looked for beside `name`.
    pub fn new(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self(Arc::new(Contents {
            path: name.into(),
            bytes: bytes.into(),
            text: OnceLock::new(),
            line_starts: OnceLock::new(),
        }))
    }

    /// Reads a file of at most 64 MiB.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| Error::input(error.to_string()).in_file(path.display()))?;
        Self::from_reader(path, file)
    }

    /// Reads at most 64 MiB from a stream.
    pub fn from_reader(name: impl AsRef<Path>, reader: impl Read) -> Result<Self> {
        let fail = |cause: String| Error::input(cause).in_file(name.as_ref().display());
        let mut bytes = Vec::new();
        if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| fail(error.to_string()))? as u64
            > MAX_BYTES
        {
            return Err(fail(format!("the input is larger than the limit of {} MiB", MAX_BYTES >> 20)));
        }
        Ok(Self::new(name.as_ref(), bytes))
    }

    /// The name that it was read or made with.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// What it holds, going by its first bytes, its name and its first lines.
    pub fn kind(&self) -> SourceKind {
        if self.bytes().starts_with(&object::elf::ELFMAG) {
            return SourceKind::Elf;
        }
        let extension = self.path().extension().map(|extension| extension.to_ascii_lowercase());
        let mut lines =
            self.text().lines().map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with("//"));
        let opens_ron = |line: &str| ["(", "Program", "#!["].iter().any(|start| line.starts_with(start));
        match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("ron") => SourceKind::Ron,
            Some("s") => SourceKind::Assembly,
            _ if lines.clone().next().is_some_and(opens_ron) => SourceKind::Ron,
            _ if lines.any(|line| line.starts_with("define ")) => SourceKind::Ir,
            _ => SourceKind::Assembly,
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The text: UTF-8, or what a byte-order mark says.
    pub(crate) fn text(&self) -> &str {
        self.0.text.get_or_init(|| encoding_rs::UTF_8.decode(self.bytes()).0.into_owned())
    }

    /// Where `part`, a slice of the text, lies in it.
    pub(crate) fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text().as_ptr() as usize;
        start..start + part.len()
    }

    /// The number of the line that holds byte `offset` of the text.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        let starts = self.0.line_starts.get_or_init(|| self.text().match_indices('\n').map(|(at, _)| at + 1).collect());
        starts.partition_point(|&start| start <= offset) + 1
    }

    /// Names this file in `error`.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.in_file(self.path().display())
    }

    /// Places an error that was found in `part`, a slice of the text.
    pub(crate) fn locate(&self, error: Error, part: &str) -> Error {
        self.blame(error.within(self.text(), part))
    }
}
