//! Calling llc, and opt before it.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::compiled::Compiled;
use crate::convention::{Ir, option};
use crate::error::{Error, Result};
use crate::judge::Program;
use crate::load::{LoadOptions, llvm_release};
use crate::process::{self, Failure, Limits};
use crate::target::{Features, Target};

/// A compiler, and how to call it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Llc {
    /// The program.
    pub path: PathBuf,
    /// Flags such as `-global-isel`. They are passed as they are, never through a shell.
    pub flags: Vec<String>,
    /// A pipeline such as `default<O2>`, which opt runs first. The IR as it was given stays the reference.
    pub passes: Option<String>,
    /// The opt for those passes. By default it is the one that goes with this llc.
    pub opt: Option<PathBuf>,
    /// How long one call may take.
    pub time_limit: Duration,
    /// How long it may take on a processor, where that is less.
    pub(crate) processor_seconds: Option<u64>,
    /// Once this is set, a call that is under way is stopped.
    pub interrupt: Option<&'static AtomicBool>,
}

/// What llc is told of the target, and how its listing is then to be read.
#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    /// The triple, processor and features, for opt too.
    pub target_flags: Vec<String>,
    pub options: LoadOptions,
}

/// What one compilation gives.
pub(crate) struct Products {
    /// The module as opt left it, if that ran.
    pub optimised: Option<Vec<u8>>,
    pub listing: Vec<u8>,
    /// llc's.
    pub messages: String,
}

impl Llc {
    /// How long one call may take, unless `time_limit` is changed.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

    /// The llc at `path`, with no flags.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let time_limit = Self::DEFAULT_TIME_LIMIT;
        Self {
            path: path.into(),
            flags: Vec::new(),
            passes: None,
            opt: None,
            time_limit,
            processor_seconds: None,
            interrupt: None,
        }
    }

    /// Each llc on PATH, folder by folder. Within a folder the highest versioned name, such as `llc-22`, is first.
    pub(crate) fn installed() -> Vec<PathBuf> {
        process::installed("llc")
    }

    /// The llc in the first folder of PATH that has one. Within a folder the highest
    /// versioned name, such as `llc-22`, goes before plain `llc`.
    pub fn find() -> Result<Self> {
        let found = Self::installed().into_iter().next().map(Self::new);
        found.ok_or_else(|| Error::input("no llc is on PATH; install LLVM, or name the llc to use"))
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits { time: self.time_limit, processor_seconds: self.processor_seconds, interrupt: self.interrupt }
    }

    /// The line of its `--version` that has the release, such as `Debian LLVM version 22.1.8`.
    pub fn version(&self) -> Option<String> {
        static ASKED: Mutex<Vec<(PathBuf, Option<String>)>> = Mutex::new(Vec::new());
        let mut asked = ASKED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, version)) = asked.iter().find(|(path, _)| *path == self.path) {
            return version.clone();
        }
        let (written, _) = process::run(&self.path, &["--version".to_owned()], &[], self.limits()).unwrap_or_default();
        let text = String::from_utf8_lossy(&written);
        let version = text.lines().find(|line| llvm_release(line).is_some()).map(|line| line.trim().to_owned());
        asked.push((self.path.clone(), version.clone()));
        version
    }

    /// Its major release, if it says.
    pub fn release(&self) -> Option<u32> {
        llvm_release(&self.version()?)
    }

    /// The opt that was named, else the one beside llc with the same suffix, else the one on PATH for its release.
    pub(crate) fn opt_path(&self) -> PathBuf {
        let name = self.path.file_name().and_then(|name| name.to_str()?.strip_prefix("llc"));
        let beside = name.map(|suffix| self.path.with_file_name(format!("opt{suffix}")));
        let beside = beside.filter(|path| path.is_file() || path.parent() == Some(Path::new("")));
        let on_path = || self.release().map_or("opt".into(), |release| format!("opt-{release}").into());
        self.opt.clone().or(beside).unwrap_or_else(on_path)
    }

    /// The processor is that of `options`, else of the flags, else of a function's `target-cpu`.
    pub(crate) fn invocation(&self, ir: &Ir, options: &LoadOptions) -> Result<Invocation> {
        let attribute = |name: &str| ir.signatures.iter().find_map(|signature| signature.attribute(name));
        let flagged = option(&self.flags, "mcpu").last().map(str::parse).transpose()?;
        let own = attribute("target-cpu").and_then(|name| name.parse().ok());
        let named = [options.mcpu, flagged, own].into_iter().flatten().collect::<Vec<Target>>();
        let mcpu = *named.first().ok_or_else(|| {
            ir.source.blame(Error::input("the IR names no processor; give one, as with --mcpu=gfx1010"))
        })?;
        if let Some(other) = named.iter().find(|other| other.name() != mcpu.name()) {
            return Err(ir.source.blame(Error::input(format!(
                "llc would compile for {other}, not {mcpu}: its flags or the IR's `target-cpu` say so"
            ))));
        }
        let module_triple = ir.module.triple().filter(|triple| triple.starts_with("amdgcn"));
        let triple = option(&self.flags, "mtriple").last().or(options.mtriple.as_deref()).or(module_triple);
        let xnack = mcpu.has(Features::XNACK_ON).then_some("+xnack");
        let mattr = options.mattr.split(',').chain(xnack).chain(option(&self.flags, "mattr"));
        let mattr: Vec<&str> = mattr.filter(|feature| !feature.is_empty()).collect();

        let mut target_flags =
            vec![format!("-mtriple={}", triple.unwrap_or("amdgcn")), format!("-mcpu={}", mcpu.name())];
        target_flags.extend(mattr.iter().map(|feature| format!("-mattr={feature}")));
        // Unless told otherwise, llc compiles for XNACK "any".
        let mattr =
            ["+xnack"].into_iter().chain(mattr).chain(attribute("target-features")).collect::<Vec<_>>().join(",");
        Ok(Invocation { target_flags, options: LoadOptions { mcpu: Some(mcpu), mattr, ..LoadOptions::default() } })
    }

    /// The arguments of opt, if it is to run.
    pub(crate) fn opt_arguments(&self, invocation: &Invocation) -> Option<Vec<String>> {
        let passes = format!("-passes={}", self.passes.as_ref()?);
        Some(invocation.target_flags.iter().cloned().chain([passes, "-S".to_owned()]).collect())
    }

    /// The arguments of llc.
    pub(crate) fn arguments(&self, invocation: &Invocation) -> Vec<String> {
        let is_given = |flag: &String| {
            let (name, value) = flag[1..].split_once('=').unwrap_or_default();
            option(&self.flags, name).any(|given| given == value || name != "mattr")
        };
        invocation.target_flags.iter().filter(|flag| !is_given(flag)).chain(&self.flags).cloned().collect()
    }

    /// What the tools make of the module `text`.
    pub(crate) fn products(&self, text: &str, invocation: &Invocation) -> Result<Products, Failure> {
        let optimise =
            |arguments: Vec<String>| process::run(&self.opt_path(), &arguments, text.as_bytes(), self.limits());
        let optimised = self.opt_arguments(invocation).map(optimise).transpose()?.map(|(written, _)| written);
        let input = optimised.as_deref().unwrap_or(text.as_bytes());
        let (listing, messages) = process::run(&self.path, &self.arguments(invocation), input, self.limits())?;
        Ok(Products { optimised, listing, messages })
    }

    /// Compiles all of `ir`, or fails. The processor is that of `options`, else of the flags, else of a
    /// function's `target-cpu`.
    pub fn compile(&self, ir: &Ir, options: &LoadOptions) -> Result<Program> {
        self.compile_each(ir, options)?.into_whole()
    }

    /// As [`compile`](Self::compile), but a function on which llc crashes, hangs or reports an error costs only
    /// itself and its callers.
    pub fn compile_each<'a>(&self, ir: &'a Ir, options: &LoadOptions) -> Result<Compiled<'a>> {
        self.compile_until(ir, options, &|_| false)
    }

    /// As [`compile_each`](Self::compile_each), but gives up on the rest after a failure that is `enough`.
    pub(crate) fn compile_until<'a>(
        &self,
        ir: &'a Ir,
        options: &LoadOptions,
        enough: &dyn Fn(&Failure) -> bool,
    ) -> Result<Compiled<'a>> {
        Compiled::new(self, ir, &self.invocation(ir, options)?, enough)
    }
}
