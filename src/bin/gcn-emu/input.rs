//! From the arguments to programs.

use std::path::{Path, PathBuf};

use gcn_emu::{
    Error, ErrorKind, Explanation, Grid, Ir, Llc, LoadOptions, Program, Result, Source, SourceKind, Target, TestListing,
};

use crate::args::{Common, Compiler, OldCode, Reading, Subject};
use crate::interrupt::INTERRUPTED;

pub fn read(path: &Path) -> Result<Source> {
    if path == Path::new("-") { Source::from_reader("<stdin>", std::io::stdin().lock()) } else { Source::read(path) }
}

/// A path as a word of a command, which is not taken for an option.
pub fn as_argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') && text != "-" { format!("./{text}") } else { text }
}

impl Compiler {
    fn is_given(&self) -> bool {
        self.llc.is_some() || self.passes.is_some() || !self.llc_flags.is_empty()
    }

    pub fn llc(&self) -> Result<Llc> {
        let missing = |_| Error::input("no llc is on PATH; install LLVM, or name one with --llc");
        let mut llc = self.llc.as_ref().map_or_else(|| Llc::find().map_err(missing), |path| Ok(Llc::new(path)))?;
        llc.flags.clone_from(&self.llc_flags);
        llc.passes.clone_from(&self.passes);
        llc.opt.clone_from(&self.opt);
        llc.time_limit = self.llc_timeout.unwrap_or(llc.time_limit);
        llc.interrupt = Some(&INTERRUPTED);
        Ok(llc)
    }
}

impl Reading {
    /// The options for each processor named, or for whichever the file names.
    pub fn options(&self) -> Result<Vec<LoadOptions>> {
        let options = |mcpu| LoadOptions {
            mcpu,
            mattr: self.mattr.join(","),
            mtriple: self.mtriple.clone(),
            check_prefixes: self.check_prefix.clone(),
        };
        if self.mcpu.is_empty() {
            Ok(vec![options(None)])
        } else {
            self.mcpu.iter().map(|name| Ok(options(Some(name.parse()?)))).collect()
        }
    }
}

impl Common {
    pub fn apply(&self, mut program: Program) -> Program {
        if let Some(steps) = self.max_steps {
            program = program.max_steps(steps);
        }
        if self.no_timing { program.timing(None) } else { program }
    }
}

impl OldCode {
    /// Loads it, to be set beside `new`, which was loaded with `options`.
    fn load(&self, source: &Source, new: Target, options: &LoadOptions) -> Result<Program> {
        let mattr = self.against_mattr.clone().unwrap_or_else(|| options.mattr.clone());
        let load = |mcpu| {
            let options = LoadOptions { mcpu, mattr: mattr.clone(), check_prefixes: Vec::new(), ..options.clone() };
            Program::from_source(source, &options)
        };
        match &self.against_mcpu {
            Some(name) => load(Some(name.parse()?)),
            None => load(None).or_else(|_| load(Some(options.mcpu.map_or_else(|| new.name().parse(), Ok)?))),
        }
    }
}

/// Why `program` fails, with the help of `old` and of whatever llc there is.
pub fn explain(program: &Program, old: Option<&Program>, llc: Option<&Llc>) -> Result<Option<Explanation>> {
    let others = old.map_or(&[][..], std::slice::from_ref);
    match llc.cloned().or_else(|| Llc::find().ok()) {
        Some(mut llc) => {
            llc.interrupt = Some(&INTERRUPTED);
            llc.explain(program, others)
        }
        None => program.explain_beside(others),
    }
}

/// One function on one processor, or why it cannot be run.
pub struct Loaded {
    pub function: Option<String>,
    pub mcpu: String,
    pub program: Result<Program>,
    /// The old code, if the IR judges both.
    pub old: Option<Result<Program>>,
}

impl Loaded {
    fn new(function: Option<&str>, mcpu: &str, program: Result<Program>) -> Self {
        Self { function: function.map(str::to_owned), mcpu: mcpu.to_owned(), program, old: None }
    }
}

/// The files that the arguments name, read once.
pub struct Inputs<'a> {
    subject: &'a Subject,
    common: &'a Common,
    pub source: Source,
    ir: Option<Ir>,
    code: Option<Source>,
    old: Option<Source>,
    llc: Option<Llc>,
}

impl<'a> Inputs<'a> {
    pub fn read(subject: &'a Subject, common: &'a Common) -> Result<Self> {
        let source = read(&subject.reading.file)?;
        // CHECK lines with expectations of the user's own are just a listing.
        let is_listing = !subject.reading.check_prefix.is_empty() && !subject.expect.is_empty();
        let ir = (source.kind() == SourceKind::Ir && !is_listing).then(|| Ir::parse(&source)).transpose()?;
        if ir.is_none() && (subject.code.is_some() || subject.run_line.is_some() || subject.compiler.is_given()) {
            return Err(Error::input(
                "--code, --llc, --passes, --run-line and flags for llc need LLVM IR, which this is not",
            )
            .in_file(source.path().display()));
        }
        let own_checks = (!subject.reading.check_prefix.is_empty()).then(|| source.clone());
        let code = subject.code.as_deref().map(read).transpose()?.or(own_checks);
        let compiles = ir.is_some() && code.is_none() && subject.run_line.is_none();
        if !compiles && subject.compiler.passes.is_some() {
            return Err(Error::input("--passes needs code that llc is to compile, not CHECK lines"));
        }
        let llc = compiles.then(|| subject.compiler.llc()).transpose()?;
        let old = subject.old.against.as_deref().map(read).transpose()?;
        if let Some(old) = old.as_ref().filter(|old| old.kind() == SourceKind::Ir) {
            return Err(
                Error::input("--against takes code, and this is IR: compile it first").in_file(old.path().display())
            );
        }
        Ok(Self { subject, common, source, ir, code, old, llc })
    }

    /// The function that the arguments name, or else the first or, with `all` and IR or old code, each one.
    pub fn load(&self, options: &LoadOptions, all: bool) -> Result<Vec<Loaded>> {
        let most = if all { usize::MAX } else { 1 };
        let found = match &self.ir {
            Some(ir) => self.load_with_ir(ir, options, most)?,
            None => self.load_code(options, most)?,
        };
        let nothing = || Error::input("there is no function to run").in_file(self.source.path().display());
        if found.is_empty() { Err(nothing()) } else { Ok(found) }
    }

    fn load_old(&self, new: Target, options: &LoadOptions) -> Result<Option<Program>> {
        self.old.as_ref().map(|source| self.subject.old.load(source, new, options)).transpose()
    }

    fn load_code(&self, options: &LoadOptions, most: usize) -> Result<Vec<Loaded>> {
        let (new, named) = (Program::from_source(&self.source, options)?, self.common.function.as_deref());
        let loaded = |name: Option<&str>, program| Loaded::new(name, new.target().name(), program);
        let Some(old) = self.load_old(new.target(), options)? else {
            let program = named.into_iter().try_fold(new.clone(), Program::function);
            return Ok(vec![loaded(named, program.and_then(|program| self.finish(program, None)))]);
        };
        let names = named.map_or_else(|| new.shared_functions(&old), |name| vec![name]);
        if names.is_empty() {
            return Ok(vec![loaded(None, self.finish(new.clone(), Some(&old)))]);
        }
        let pair = |name: &str| new.pair_with(&old, name).and_then(|[new, old]| self.finish(new, Some(&old)));
        let mut found: Vec<Loaded> = names.into_iter().take(most).map(|name| loaded(Some(name), pair(name))).collect();
        // What is amiss with all the functions is amiss with the command, and is said once.
        let is_bad = |one: &Loaded| one.program.as_ref().is_err_and(|error| error.kind() == ErrorKind::Input);
        if found.iter().all(is_bad) {
            found.truncate(1);
            return Ok(found);
        }
        for one in &mut found {
            one.program = one.program.clone().map_err(|error| Error::unsupported(error.message()));
        }
        Ok(found)
    }

    fn load_with_ir(&self, ir: &Ir, options: &LoadOptions, most: usize) -> Result<Vec<Loaded>> {
        let named = self.common.function.as_deref();
        if let Some(line) = self.subject.run_line {
            let is_wanted = |listing: &TestListing| {
                listing.run_line() == line && named.is_none_or(|name| name == listing.function())
            };
            let load = |listing: TestListing| {
                let (bound, name) = (listing.program(), listing.function());
                let old = bound.as_ref().ok().map(|new| self.load_old(new.target(), options)).transpose()?.flatten();
                Ok(self.judged(ir, (name, listing.mcpu()), bound, None, old.as_ref()))
            };
            return ir.test_listings().into_iter().filter(is_wanted).take(most).map(load).collect();
        }
        let functions = named.map_or_else(|| ir.functions().take(most).collect(), |name| vec![name]).into_iter();
        if let Some(llc) = &self.llc {
            let compiled = llc.compile_each(ir, options)?;
            let (mcpu, old) = (compiled.target().name(), self.load_old(compiled.target(), options)?);
            Ok(functions
                .map(|name| self.judged(ir, (name, mcpu), compiled.bind(name), compiled.code(), old.as_ref()))
                .collect())
        } else {
            let code = Program::from_source(self.code.as_ref().unwrap_or(&self.source), options)?;
            let (mcpu, old) = (code.target().name(), self.load_old(code.target(), options)?);
            let bind = |name| ir.bind(&code, name, &self.subject.compiler.llc_flags);
            Ok(functions.map(|name| self.judged(ir, (name, mcpu), bind(name), Some(&code), old.as_ref())).collect())
        }
    }

    /// A function that is `bound` to its IR or, if the IR cannot be evaluated, has `old` as its reference.
    fn judged(
        &self,
        ir: &Ir,
        (name, mcpu): (&str, &str),
        bound: Result<Program>,
        code: Option<&Program>,
        old: Option<&Program>,
    ) -> Loaded {
        if let (Err(error), Some(code), Some(old)) = (&bound, code, old)
            && error.kind() == ErrorKind::Unsupported
            && let Ok([new, old]) = code.pair_with(old, name)
        {
            let program = if self.results(&new).is_empty() && ir.has_result(name).unwrap_or(true) {
                Err(Error::unsupported(format!(
                    "{}; with --result, the old code can be the reference",
                    error.message()
                )))
            } else {
                self.finish(new, Some(&old))
            };
            return Loaded::new(Some(name), mcpu, program);
        }
        let old = old.map(|old| self.finish(ir.bind(old, name, &self.subject.compiler.llc_flags)?, None));
        Loaded { old, ..Loaded::new(Some(name), mcpu, bound.and_then(|program| self.finish(program, None))) }
    }

    /// The places that `--result` names. Among several functions, they are not meant for the kernels.
    fn results(&self, program: &Program) -> &[String] {
        let is_exempt = program.is_kernel() && self.common.function.is_none() && program.functions().count() > 1;
        if is_exempt { &[] } else { &self.subject.old.results }
    }

    /// The kernel that the arguments name, or else the first. IR is only compiled, as a grid has no reference.
    pub fn load_grid(&self, options: &LoadOptions) -> Result<Grid> {
        let grid = match (&self.ir, &self.llc) {
            (Some(ir), Some(llc)) => {
                // Only HSA's code objects say where the arguments go.
                let is_for_hsa = ir.triple().is_some_and(|triple| triple.contains("amdhsa"));
                let mtriple = options.mtriple.clone().or((!is_for_hsa).then(|| "amdgcn-amd-amdhsa".to_owned()));
                Grid::new(llc.compile(ir, &LoadOptions { mtriple, ..options.clone() })?)
            }
            _ => Grid::from_source(self.code.as_ref().unwrap_or(&self.source), options)?,
        };
        let grid = self.common.function.as_deref().into_iter().try_fold(grid, Grid::function)?;
        grid.with_program(|program| self.finish(program, None))
    }

    /// Gives `program` all that the arguments say, and `old` as its reference.
    fn finish(&self, program: Program, old: Option<&Program>) -> Result<Program> {
        let (results, mut expectations) = (self.results(&program), self.subject.expect.iter());
        let mut program = expectations.try_fold(program, |program, (place, value)| program.expect(place, value))?;
        if let Some(old) = old {
            program = program.against(&self.common.apply(old.clone()), results)?;
        }
        let program = self.subject.set.iter().try_fold(program, |program, (place, value)| program.set(place, value))?;
        Ok(self.common.apply(program))
    }

    /// The command that runs `program` again, with `more` arguments.
    pub fn replay(&self, loaded: &Loaded, more: &[String]) -> Vec<String> {
        let (subject, reading) = (self.subject, &self.subject.reading);
        let mut words = vec![as_argument(&reading.file)];
        let mut option = |name: &str, value: &dyn std::fmt::Display| words.push(format!("--{name}={value}"));
        let given = reading
            .mcpu
            .iter()
            .find(|name| name.parse().is_ok_and(|target: gcn_emu::Target| target.name() == loaded.mcpu));
        given.iter().for_each(|mcpu| option("mcpu", mcpu));
        reading.mattr.iter().for_each(|list| option("mattr", list));
        reading.mtriple.iter().for_each(|triple| option("mtriple", triple));
        reading.check_prefix.iter().for_each(|prefix| option("check-prefix", prefix));
        subject.code.iter().for_each(|path| option("code", &path.display()));
        subject.old.against.iter().for_each(|path| option("against", &path.display()));
        subject.old.against_mcpu.iter().for_each(|mcpu| option("against-mcpu", mcpu));
        subject.old.against_mattr.iter().for_each(|list| option("against-mattr", list));
        loaded.program.iter().flat_map(|program| self.results(program)).for_each(|place| option("result", place));
        subject.compiler.llc.iter().for_each(|path| option("llc", &path.display()));
        subject.compiler.passes.iter().for_each(|passes| option("passes", passes));
        subject.compiler.opt.iter().for_each(|path| option("opt", &path.display()));
        subject.compiler.llc_timeout.iter().for_each(|time| option("llc-timeout", &time.as_secs_f64()));
        subject.run_line.iter().for_each(|line| option("run-line", line));
        loaded.function.iter().for_each(|name| option("function", name));
        for (name, pairs) in [("--set", &subject.set), ("--expect", &subject.expect)] {
            words.extend(pairs.iter().flat_map(|(place, value)| [name.to_owned(), format!("{place}={value}")]));
        }
        words.extend_from_slice(more);
        if !subject.compiler.llc_flags.is_empty() {
            words.push("--".to_owned());
            words.extend_from_slice(&subject.compiler.llc_flags);
        }
        words
    }

    /// Each file that is read.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.source].into_iter().chain(&self.code).chain(&self.old).flat_map(Source::files).collect()
    }

    pub fn llc(&self) -> Option<&Llc> {
        self.llc.as_ref()
    }
}
