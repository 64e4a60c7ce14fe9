//! The fields of a RON program, and their text.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;

use ron::extensions::Extensions;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::judge::{is_float, is_number};
use crate::load::Source;

/// The newest version of the format. Version 2 adds `ir`, `mtriple`, `llc_flags`, `llvm_release`, `against`, `results`
/// and grids.
pub(super) const VERSION: u32 = 2;
/// How deeply values may nest.
const MAX_DEPTH: usize = 64;

#[derive(Deserialize, Serialize)]
pub(super) enum Code {
    Asm(String),
    Words(Vec<u32>),
    File(String),
    /// The bytes of an ELF file.
    Elf(Vec<u8>),
}

/// A map that keeps its order and its repeated keys.
pub(super) struct Entries<T>(pub Vec<(String, T)>);

/// A number, or text that holds a number or an expression.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Text(pub String);

/// A size on one axis, or on several.
#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a size such as 64 or [8, 8]")]
pub(super) enum Axes {
    One(u32),
    Several(Vec<u32>),
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename = "Program", default, deny_unknown_fields)]
pub(super) struct Document {
    pub version: Option<u32>,
    pub mcpu: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub mattr: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    pub set: Entries<Text>,
    pub expect: Entries<Text>,
    #[serde(skip_serializing_if = "Entries::is_empty")]
    pub inputs: Entries<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub junk: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ir: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mtriple: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub llc_flags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llvm_release: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Axes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Axes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lds: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<Text>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub dump: BTreeMap<usize, PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Box<Document>>,
    pub code: Option<Code>,
    #[serde(skip_serializing_if = "Entries::is_empty")]
    pub targets: Entries<Code>,
}

impl<T> Entries<T> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Serialize> Serialize for Entries<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Collect<T> {
            type Value = Entries<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }
        deserializer.deserialize_map(Collect(PhantomData))
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A number is kept as it was written, so that no width or precision is lost.
        let raw = <&ron::value::RawValue>::deserialize(deserializer)?.trim();
        match raw.get_ron() {
            number if is_number(number) => Ok(Self(number.to_owned())),
            _ => raw.into_rust().map(Self).map_err(|_| de::Error::custom("expected a number or a string")),
        }
    }
}

fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(MAX_DEPTH)
}

fn cause(error: &ron::Error) -> String {
    match error {
        ron::Error::ExceededRecursionLimit => format!("the value is nested deeper than the limit of {MAX_DEPTH}"),
        ron::Error::ExpectedString => "expected text in straight quotes, as in \"s0\"".to_owned(),
        ron::Error::ExpectedIdentifier => {
            "expected a field's name, or code as Asm(..), Words(..) or File(..)".to_owned()
        }
        other => other.to_string(),
    }
}

/// `text` with quotes around each value of a map that is a float which RON itself lacks, such as `0x1p-3`.
fn with_floats_quoted(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len());
    for part in text.split_inclusive(':') {
        let word = part.trim_start().split(|c: char| c.is_whitespace() || ",}/".contains(c)).next().unwrap_or("");
        let follows_key = quoted.strip_suffix(':').is_some_and(|before| before.trim_end().ends_with('"'));
        if follows_key && is_float(word) && ron::from_str::<f64>(word).is_err() {
            quoted += &part.replacen(word, &format!("\"{word}\""), 1);
        } else {
            quoted += part;
        }
    }
    quoted
}

impl Document {
    pub fn parse(source: &Source) -> Result<Self> {
        let text = &with_floats_quoted(source.text());
        if text.trim().is_empty() {
            return Err(Error::input("the file is empty"));
        }
        dialect().from_str(text).map_err(|error| {
            let offset = |at: ron::error::Position| {
                let line: usize = text.split_inclusive('\n').take(at.line.saturating_sub(1)).map(str::len).sum();
                line + text[line..].chars().take(at.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
            };
            let (start, end) = (offset(error.span.start), offset(error.span.end));
            let start = if error.span.start.line == error.span.end.line { start } else { end };
            Error::input(cause(&error.code)).at(text, start..end)
        })
    }

    pub fn to_text(&self) -> String {
        let style = ron::ser::PrettyConfig::new().struct_names(true).escape_strings(false).compact_arrays(true);
        dialect().to_string_pretty(self, style).expect("strings and numbers always serialise") + "\n"
    }

    pub fn has_grid(&self) -> bool {
        let sizes = self.grid.is_some() || self.block.is_some() || self.lds.is_some();
        sizes || !self.args.is_empty() || !self.dump.is_empty()
    }
}
