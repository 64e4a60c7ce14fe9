//! An input file, whatever it holds.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};

/// What starts a terminal's control code.
const ESCAPE: &str = "\x1b[";

/// What a [`Source`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
enum Body {
    /// Bytes that are their own text.
    Plain(String),
    /// Other bytes, and their text once it is needed.
    Encoded(Vec<u8>, OnceLock<String>),
}

#[derive(Debug)]
struct Contents {
    path: PathBuf,
    body: Body,
    line_starts: OnceLock<Vec<usize>>,
    /// If this is a file with its macros expanded: that file, and the number there of each line here.
    original: Option<(Source, Vec<usize>)>,
}

/// The contents of an input file, and the name that messages give it. Clones share it.
#[derive(Clone, Debug)]
pub struct Source(Arc<Contents>);

/// What a character from a web page, a PDF file or a word processor stands for, if for anything.
fn plain(character: char) -> Option<char> {
    match character {
        '\u{200b}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
        _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// `text` without the codes that colour a terminal.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split(ESCAPE);
    let first = pieces.next();
    let codes = pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    first.into_iter().chain(codes.map(|rest| rest.strip_prefix(['m', 'K']).unwrap_or(rest))).collect()
}

/// UTF-8, or what a byte-order mark says, without what pasting adds to it.
fn decode(bytes: &[u8]) -> String {
    let text: String = encoding_rs::UTF_8.decode(bytes).0.chars().filter_map(plain).collect();
    without_colours(&if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

/// Whether the first thing after any comments is the start of a RON program.
fn opens_ron(mut text: &str) -> bool {
    loop {
        text = text.trim_ascii_start();
        let comment =
            [("//", "\n"), ("/*", "*/")].into_iter().find_map(|(start, end)| text.strip_prefix(start)?.split_once(end));
        match comment {
            Some((_, rest)) => text = rest,
            None => return text.starts_with("#![") || text.trim_start_matches("Program").trim_start().starts_with('('),
        }
    }
}

impl Source {
    /// The largest input file, in bytes.
    pub(crate) const MAX_BYTES: u64 = crate::process::MAX_BYTES;

    /// Contents that are already in memory. Files that they name are looked for beside `name`.
    pub fn new(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        let body = match String::from_utf8(bytes.into()) {
            Ok(text) if text.is_ascii() && text.contains('\n') && !text.contains('\x1b') => Body::Plain(text),
            Ok(text) => Body::Encoded(text.into_bytes(), OnceLock::new()),
            Err(error) => Body::Encoded(error.into_bytes(), OnceLock::new()),
        };
        Self(Arc::new(Contents { path: name.into(), body, line_starts: OnceLock::new(), original: None }))
    }

    /// What this file expands to. Errors and sites give, for each line of `text`, its number in `origins`.
    pub(crate) fn expanded(&self, text: String, origins: Vec<usize>) -> Self {
        let (path, original) = (self.0.path.clone(), Some((self.clone(), origins)));
        Self(Arc::new(Contents { path, body: Body::Plain(text), line_starts: OnceLock::new(), original }))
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
        if reader.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| fail(error.to_string()))? as u64
            > Self::MAX_BYTES
        {
            return Err(fail(format!("the input is larger than the limit of {} MiB", Self::MAX_BYTES >> 20)));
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
        if self.bytes().starts_with(b"BC\xc0\xde") {
            return SourceKind::Ir;
        }
        let extension = self.path().extension().map(|extension| extension.to_ascii_lowercase());
        let defines = |line: &str| {
            line.trim_ascii_start().strip_prefix("define").is_some_and(|rest| rest.starts_with([' ', '\t']))
        };
        match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("ron") => SourceKind::Ron,
            Some("s") => SourceKind::Assembly,
            _ if opens_ron(self.text()) => SourceKind::Ron,
            _ if self.text().contains("define") && self.text().lines().any(defines) => SourceKind::Ir,
            _ => SourceKind::Assembly,
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.0.body {
            Body::Plain(text) => text.as_bytes(),
            Body::Encoded(bytes, _) => bytes,
        }
    }

    pub(crate) fn text(&self) -> &str {
        match &self.0.body {
            Body::Plain(text) => text,
            Body::Encoded(bytes, text) => text.get_or_init(|| decode(bytes)),
        }
    }

    /// Fails if the contents are plainly no text.
    pub(crate) fn require_text(&self) -> Result<()> {
        match self.text().contains('\0') {
            true if ["__CLANG_OFFLOAD_BUNDLE__", "CCOB"].iter().any(|magic| self.text().starts_with(magic)) => {
                Err(Error::input("this is an offload bundle; compile with --no-gpu-bundle-output, or unbundle it"))
            }
            true => Err(Error::input("the file is neither ELF nor text in UTF-8, or in UTF-16 with a byte-order mark")),
            false => Ok(()),
        }
    }

    /// Where `part`, a slice of the text, lies in it.
    pub(crate) fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text().as_ptr() as usize;
        start..start + part.len()
    }

    /// The number of the line that holds byte `offset` of the text.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        let starts = self.0.line_starts.get_or_init(|| self.text().match_indices('\n').map(|(at, _)| at + 1).collect());
        let index = starts.partition_point(|&start| start <= offset);
        self.0.original.as_ref().and_then(|(_, origins)| origins.get(index).copied()).unwrap_or(index + 1)
    }

    /// The line with this number, without the space around it.
    pub(crate) fn line(&self, number: usize) -> &str {
        self.text().lines().nth(number.saturating_sub(1)).unwrap_or(&self.text()[..0]).trim_ascii()
    }

    /// Names this file in `error`.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.in_file(self.path().display())
    }

    /// Places an error that was found in `part`, a slice of the text.
    pub(crate) fn locate(&self, error: Error, part: &str) -> Error {
        let error = error.within(self.text(), part);
        self.blame(match (&self.0.original, error.location()) {
            (Some((original, origins)), Some(at)) => {
                let line = original.line(origins.get(at.line - 1).copied().unwrap_or(1));
                error.at(original.text(), original.span_of(line))
            }
            _ => error,
        })
    }
}
