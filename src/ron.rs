//! RON programs: reading them, and writing a program back as one that stands alone.

use std::collections::BTreeMap;
use std::fmt;
use std::fmt::Write;
use std::marker::PhantomData;
use std::path::{Component, Path, PathBuf};

use ron::extensions::Extensions;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::convention::Ir;
use crate::error::{Error, Result};
use crate::grid::{Arg, Grid};
use crate::judge::{Program, Value, is_float, is_number};
use crate::load::{Assembly, LoadOptions, Origin, Source, SourceKind, listing, words_of};
use crate::micro::lanes_of;
use crate::target::{Features, Target};

/// The newest version of the format. Version 2 adds `ir`, `mtriple`, `llc_flags`, `llvm_release`, `against`, `results` and grids.
const VERSION: u32 = 2;
/// How deeply values may nest.
const MAX_DEPTH: usize = 64;

#[derive(Deserialize, Serialize)]
enum Code {
    Asm(String),
    Words(Vec<u32>),
    File(String),
    /// The bytes of an ELF file.
    Elf(Vec<u8>),
}

/// A map that keeps its order and its repeated keys.
struct Entries<T>(Vec<(String, T)>);

/// A number, or text that holds a number or an expression.
#[derive(Serialize)]
#[serde(transparent)]
struct Text(String);

/// A size on one axis, or on several.
#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a size such as 64 or [8, 8]")]
enum Axes {
    One(u32),
    Several(Vec<u32>),
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename = "Program", default, deny_unknown_fields)]
struct Document {
    version: Option<u32>,
    mcpu: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    mattr: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<String>,
    set: Entries<Text>,
    expect: Entries<Text>,
    #[serde(skip_serializing_if = "Entries::is_empty")]
    inputs: Entries<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    junk: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ir: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mtriple: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    llc_flags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    llvm_release: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Axes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<Axes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lds: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    args: Vec<Text>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    dump: BTreeMap<usize, PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    results: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<Box<Document>>,
    code: Option<Code>,
    #[serde(skip_serializing_if = "Entries::is_empty")]
    targets: Entries<Code>,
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

impl Source {
    /// What it says if it is a RON program that can be read, and else nothing.
    fn document(&self) -> Document {
        (self.kind() == SourceKind::Ron).then(|| parse(self).ok()).flatten().unwrap_or_default()
    }

    /// Whether it is a RON program that launches a [`Grid`].
    pub fn has_grid(&self) -> bool {
        self.document().has_grid()
    }

    /// Its own path and, if it is a RON program, each file that it names for any processor.
    pub fn files(&self) -> Vec<PathBuf> {
        let document = self.document();
        let both = [&document].into_iter().chain(document.against.as_deref());
        let codes = both.flat_map(|one| one.code.iter().chain(one.targets.0.iter().map(|(_, code)| code)));
        let named = codes.filter_map(|code| if let Code::File(name) = code { Some(Path::new(name)) } else { None });
        let named = named.chain(document.args.iter().filter_map(|Text(text)| Arg::file_named(text)));
        named.map(|name| self.path().with_file_name(name)).chain([self.path().to_owned()]).collect()
    }
}

fn parse(source: &Source) -> Result<Document> {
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

/// Points an error that has no place at the quoted `key`, looking from the field `field` on.
fn at_key(source: &Source, field: &str, key: &str, error: Error) -> Error {
    let text = source.text();
    let from = text.find(&format!("{field}:")).unwrap_or(0);
    match text[from..].find(&format!("\"{key}\"")).filter(|_| error.location().is_none()) {
        Some(at) => error.at(text, from + at..from + at + key.len() + 2),
        None => error,
    }
}

impl Document {
    fn has_grid(&self) -> bool {
        let sizes = self.grid.is_some() || self.block.is_some() || self.lds.is_some();
        sizes || !self.args.is_empty() || !self.dump.is_empty()
    }

    /// The grid that it launches `program` over.
    fn launch(&self, source: &Source, program: Program) -> Result<Grid> {
        let axes = |axes: &Axes| match axes {
            Axes::One(size) => Grid::axes(&[*size]),
            Axes::Several(sizes) => Grid::axes(sizes),
        };
        let folder = source.path().parent().unwrap_or(Path::new(""));
        let arg = |Text(text): &Text| {
            Arg::parse(text, folder).map_err(|error| at_key(source, "args", text, Error::input(error.to_string())))
        };
        let mut grid = Grid::new(program).args(self.args.iter().map(arg).collect::<Result<Vec<_>>>()?);
        grid = self.function.as_deref().into_iter().try_fold(grid, Grid::function)?;
        grid = self.grid.as_ref().map(axes).transpose()?.into_iter().fold(grid, Grid::workgroups);
        grid = self.block.as_ref().map(axes).transpose()?.into_iter().fold(grid, Grid::block);
        for (&number, path) in &self.dump {
            // Running somebody's program must not write all over the machine.
            if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
                let error = Error::input("a program may dump only within its own folder");
                return Err(at_key(source, "dump", &path.to_string_lossy(), error));
            }
            grid.dumps.push((number, folder.join(path)));
        }
        Ok(grid.dynamic_lds(self.lds.unwrap_or(0)))
    }

    /// Its code, at its function and bound to its IR.
    fn code(&self, source: &Source, options: &LoadOptions) -> Result<Program> {
        let mut options = LoadOptions { mattr: format!("{},{}", self.mattr, options.mattr), ..options.clone() };
        let code = self.choose(source, &mut options)?;
        // A saved program's `mcpu` says all that was known of XNACK, whatever its copy of the code claims.
        let is_saved = self.version.is_some() && self.mcpu.is_some() && !matches!(code, Code::File(_));
        if is_saved && options.mcpu.is_some_and(|mcpu| !mcpu.has(Features::XNACK_ON)) {
            options.mattr.insert_str(0, "-xnack,");
        }
        options.mtriple = options.mtriple.or(self.mtriple.clone());
        let mut assembly = assemble(source, code, &options)?;
        assembly.llvm_release = self.llvm_release.or(assembly.llvm_release);
        let mut program = Program::from(assembly);
        if let Some(text) = &self.ir {
            let ir = Ir::parse(&Source::new(format!("{} (ir).ll", source.path().display()), &**text))?;
            let name = self.function.as_deref().or(ir.functions().next()).unwrap_or("");
            program = ir.bind(&program, name, &self.llc_flags)?;
        } else if let Some(name) = &self.function {
            program = program
                .function(name)
                .map_err(|error| at_key(source, "function", name, Error::input(error.message())))?;
        }
        Ok(program)
    }

    /// The code for the processor that `options` names, or else for the document's first.
    fn choose(&self, source: &Source, options: &mut LoadOptions) -> Result<&Code> {
        let target = |field, name: &String| name.parse::<Target>().map_err(|error| at_key(source, field, name, error));
        let targets = self
            .targets
            .0
            .iter()
            .map(|(name, code)| Ok((target("targets", name)?, code)))
            .collect::<Result<Vec<_>>>()?;
        let own = self.mcpu.as_ref().map(|name| target("mcpu", name)).transpose()?;
        options.mcpu = options.mcpu.or(own).or(targets.first().map(|(first, _)| *first));
        let listed = targets.iter().find(|(target, _)| options.mcpu.is_some_and(|mcpu| mcpu.name() == target.name()));
        listed.map(|(_, code)| *code).or(self.code.as_ref()).ok_or_else(|| {
            let names: Vec<&str> = targets.iter().map(|(target, _)| target.name()).collect();
            match options.mcpu.filter(|_| !names.is_empty()) {
                Some(mcpu) => {
                    Error::input(format!("the program has no code for {mcpu}, only for {}", names.join(", ")))
                }
                None => Error::input("the program has neither `code` nor `targets`"),
            }
        })
    }
}

fn assemble(source: &Source, code: &Code, options: &LoadOptions) -> Result<Assembly> {
    match code {
        // Read in place where it has no escapes, so that lines are those of this file.
        Code::Asm(text) => match source.text().find(&format!("\"{text}\"")) {
            Some(at) => listing::read(source, &source.text()[at + 1..][..text.len()], options),
            None => Assembly::read(&Source::new(format!("{} (code).s", source.path().display()), &**text), options),
        },
        Code::Words(words) => {
            Assembly::from_bytes(source, &words.iter().copied().flat_map(u32::to_le_bytes).collect::<Vec<_>>(), options)
        }
        Code::Elf(bytes) => crate::load::elf::read(&Source::new(source.path(), &**bytes), options),
        Code::File(name) => {
            let file = Source::read(source.path().with_file_name(name));
            let file = file.map_err(|error| at_key(source, "", name, Error::input(error.to_string())))?;
            match file.kind() {
                SourceKind::Assembly | SourceKind::Elf => Assembly::read(&file, options),
                _ => Err(at_key(source, "", name, Error::input("the code must be a listing or an ELF file"))),
            }
        }
    }
}

fn read(source: &Source, options: &LoadOptions) -> Result<(Program, Document)> {
    let build = || {
        source.require_text()?;
        let document = parse(source)?;
        if let Some(version) = document.version.filter(|version| !(1..=VERSION).contains(version)) {
            return Err(Error::input(format!(
                "the program has format version {version}, and this release reads 1 to {VERSION}"
            )));
        }
        let mut program = document.code(source, options)?;
        let mut expected = Some(&document.expect.0);
        if let Some(old) = &document.against {
            let old = old.code(
                source,
                &LoadOptions { mcpu: old.mcpu.is_none().then(|| program.target()), ..Default::default() },
            )?;
            let expectations = expected.take().into_iter().flatten().map(|(place, _)| place);
            program = program.against(&old, &Vec::from_iter(document.results.iter().chain(expectations)))?;
        } else if !document.results.is_empty() {
            return Err(Error::input("`results` are compared with those of other code, and there is no `against`"));
        }
        for (place, Text(value)) in &document.set.0 {
            program = program.set(place, value).map_err(|error| at_key(source, "set", place, error))?;
        }
        for (place, Text(expression)) in expected.into_iter().flatten() {
            program = program.expect(place, expression).map_err(|error| at_key(source, "expect", place, error))?;
        }
        let mut program = program.junk(document.junk.unwrap_or(Program::DEFAULT_JUNK.0));
        program.file = source.path().display().to_string();
        program.input_types = document.inputs.0.clone();
        program.max_steps = document.max_steps;
        Ok((program, document))
    };
    build().map_err(|error| source.blame(error))
}

impl Grid {
    /// Loads a RON program with its launch, or the first kernel of a listing or an ELF file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_source(&Source::read(path)?, &LoadOptions::default())
    }

    /// Like [`Self::load`], for contents that have been read.
    pub fn from_source(source: &Source, options: &LoadOptions) -> Result<Self> {
        if source.kind() != SourceKind::Ron {
            return Program::from_source(source, options).map(Self::new);
        }
        let (program, document) = read(source, options)?;
        document.launch(source, program).map_err(|error| source.blame(error))
    }
}

impl Program {
    /// Loads a RON program, a listing or an ELF file that names its own processor.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_source(&Source::read(path)?, &LoadOptions::default())
    }

    /// Loads a RON program, a listing or an ELF file for the processor `mcpu`.
    pub fn load_for(path: impl AsRef<Path>, mcpu: &str) -> Result<Self> {
        Self::from_source(&Source::read(path)?, &LoadOptions::mcpu(mcpu)?)
    }

    /// Assembles a listing for the processor `mcpu`.
    pub fn from_asm(text: &str, mcpu: &str) -> Result<Self> {
        Self::from_source(&Source::new("<asm>.s", text), &LoadOptions::mcpu(mcpu)?)
    }

    /// Decodes machine words for the processor `mcpu`.
    pub fn from_words(words: &[u32], mcpu: &str) -> Result<Self> {
        let bytes: Vec<u8> = words.iter().copied().flat_map(u32::to_le_bytes).collect();
        Assembly::from_bytes(&Source::new("<words>", []), &bytes, &LoadOptions::mcpu(mcpu)?).map(Self::from)
    }

    /// Loads a RON program, a listing or an ELF file.
    pub fn from_source(source: &Source, options: &LoadOptions) -> Result<Self> {
        match source.kind() {
            SourceKind::Ron => match read(source, options)? {
                (_, document) if document.has_grid() => {
                    Err(source.blame(Error::input("this program launches a grid, and can only be run as one")))
                }
                (program, _) => Ok(program),
            },
            _ => Assembly::read(source, options).map(Self::from),
        }
    }

    /// What has been set, as [`Program::set`] takes it: the launch where it is not `usual`, and the settings
    /// from number `first` on.
    pub(crate) fn assignments(&self, first: usize, usual: crate::launch::Launch) -> Vec<(String, Value)> {
        let launch = self.launch.differences(usual).into_iter();
        let mut all: Vec<_> = launch.map(|(name, value)| (name, Value::exact(ruint::Uint::from(value), 32))).collect();
        let exec = self.starting_workgroup(self.junk).waves[0].exec();
        for setting in &self.settings[first..] {
            let lanes = setting.offsets.as_ref().map(|_| lanes_of(setting.binding.place.lanes(exec)));
            for lane in lanes.map_or(vec![None], |lanes| lanes.map(Some).collect()) {
                let binding = lane.map_or(setting.binding.clone(), |lane| setting.binding.in_lane(lane));
                let name = self.argument_text(&binding).unwrap_or_else(|| binding.place.to_string());
                all.push((name, Value::exact(setting.value_for(lane.unwrap_or(0)), binding.bits)));
            }
        }
        all
    }

    /// The program as RON that needs no other file. What a closure demands is not part of it.
    pub(crate) fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().struct_names(true).escape_strings(false).compact_arrays(true);
        let text = |document| {
            dialect().to_string_pretty(&document, style.clone()).expect("strings and numbers always serialise") + "\n"
        };
        // What is cut out may matter in a way that was not foreseen, so the short form has to prove itself.
        let kinds = |program: &Program| {
            Some(Vec::from_iter(program.run().ok()?.findings().iter().map(|it| (it.kind, it.actual))))
        };
        let short = text(self.document(true));
        let reread = Program::from_source(&Source::new("saved.ron", &*short), &LoadOptions::default());
        if reread.is_ok_and(|reread| kinds(&reread) == kinds(self)) { short } else { text(self.document(false)) }
    }

    /// With `is_short`, it has only the code and the IR that a run can reach.
    fn document(&self, is_short: bool) -> Document {
        let (assembly, target, old) = (&self.image.assembly, self.target(), self.old_code());
        let duties = self.duties().filter(|_| self.spec.iter().any(|spec| spec.oracle.reference().is_some()));
        let reached = is_short.then(|| self.image.code.reachable(self.entry));
        // A test's CHECK lines are most of it.
        let without_comments = |source: &Source| {
            let own = Ir::parse(source).ok().filter(|_| is_short).and_then(|ir| ir.text_of(self.function.as_deref()?));
            let mut last = "";
            let lines = own
                .as_deref()
                .unwrap_or(source.text())
                .lines()
                .filter(|&line| !std::mem::replace(&mut last, line).is_empty() || !line.is_empty())
                .filter(|line| !line.trim_start().starts_with(';'));
            lines.fold(String::new(), |mut text, line| {
                _ = writeln!(text, "{line}");
                text
            })
        };
        let code = match &assembly.origin {
            Origin::Text(parts) => Code::Asm(assembly.excerpt(parts, reached.as_deref())),
            Origin::Words => Code::Words(words_of(&assembly.bytes).collect()),
            Origin::Elf => Code::Elf(assembly.source.bytes().to_vec()),
        };
        Document {
            version: Some(if self.duties().is_some() || self.launch != self.usual_launch { VERSION } else { 1 }),
            mcpu: Some(format!("{target}{}", if target.has(Features::XNACK_ON) { ":xnack+" } else { "" })),
            mattr: target.mattr(),
            function: self.function.clone(),
            set: Entries(
                self.assignments(0, self.usual_launch)
                    .into_iter()
                    .map(|(name, value)| (name, Text(format!("{value:#}"))))
                    .collect(),
            ),
            expect: Entries(
                self.expectations
                    .iter()
                    .map(|expectation| (expectation.place.to_string(), Text(expectation.text.clone())))
                    .collect(),
            ),
            inputs: Entries(self.input_types.clone()),
            junk: Some(self.junk.0).filter(|_| self.junk != Self::DEFAULT_JUNK),
            max_steps: self.max_steps,
            ir: duties.map(|duties| without_comments(&duties.source)),
            results: old.map(|old| old.named_results.clone()).unwrap_or_default(),
            against: old.map(|old| Box::new(old.program.document(is_short))),
            mtriple: self.duties().and(assembly.triple.clone()),
            llc_flags: duties.map(|duties| duties.flags.clone()).unwrap_or_default(),
            llvm_release: duties.and(assembly.llvm_release),
            code: Some(code),
            ..Document::default()
        }
    }
}
