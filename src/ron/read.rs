//! Loading programs and grids, from RON or from code alone.

use std::path::{Component, Path, PathBuf};

use super::document::{Axes, Code, Document, Text, VERSION};
use crate::convention::Ir;
use crate::error::{Error, Result};
use crate::grid::{Arg, Grid};
use crate::judge::Program;
use crate::load::{Assembly, LoadOptions, Source, SourceKind, listing};
use crate::target::{Features, Target};

impl Source {
    /// What it says if it is a RON program that can be read, and else nothing.
    fn document(&self) -> Document {
        (self.kind() == SourceKind::Ron).then(|| Document::parse(self).ok()).flatten().unwrap_or_default()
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
        if let Some(name) = &self.function {
            grid = grid.function(name)?;
        }
        if let Some(workgroups) = &self.grid {
            grid = grid.workgroups(axes(workgroups)?);
        }
        if let Some(block) = &self.block {
            grid = grid.block(axes(block)?);
        }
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
        let document = Document::parse(source)?;
        if let Some(version) = document.version.filter(|version| !(1..=VERSION).contains(version)) {
            return Err(Error::input(format!(
                "the program has format version {version}, and this release reads 1 to {VERSION}"
            )));
        }
        let mut program = document.code(source, options)?;
        let mut expected = &document.expect.0[..];
        if let Some(old) = &document.against {
            let has_values = !(old.set.0.is_empty() && old.expect.0.is_empty() && old.inputs.0.is_empty());
            let has_more = old.against.is_some() || !old.results.is_empty() || old.junk.is_some() || old.has_grid();
            if has_values || has_more || old.version.is_some_and(|version| version > VERSION) {
                return Err(Error::input("`against` holds only the old code, its processor and its function"));
            }
            let options = LoadOptions { mcpu: old.mcpu.is_none().then(|| program.target()), ..Default::default() };
            let old = old.code(source, &options)?;
            // The old code's values take the place of the expected ones.
            let places = std::mem::take(&mut expected).iter().map(|(place, _)| place);
            program = program.against(&old, &Vec::from_iter(document.results.iter().chain(places)))?;
        } else if !document.results.is_empty() {
            return Err(Error::input("`results` are compared with those of other code, and there is no `against`"));
        }
        for (place, Text(value)) in &document.set.0 {
            program = program.set(place, value).map_err(|error| at_key(source, "set", place, error))?;
        }
        for (place, Text(expression)) in expected {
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
}
