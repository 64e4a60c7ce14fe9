//! A reduced failure, and the folder that holds it.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Bug;
use super::case::Case;
use super::edit::instructions;
use super::pattern::Pattern;
use super::reduce::Failing;
use super::signature::signature;
use super::trial::{Budget, Setup, Symptom, Trial};
use crate::convention::{Ir, option};
use crate::error::{Error, Result};
use crate::load::{LoadOptions, Source};
use crate::output::{OutputFolder, is_occupied};
use crate::toolchain::Llc;

/// The shares of `fuzz`'s budget that a given function gets, one after the other until it fails.
const EFFORTS: [f64; 4] = [0.001, 0.01, 0.1, 1.0];

/// A failure of the compiler, made as small as it can be.
#[derive(Clone, Debug)]
pub struct Reduced {
    pub(super) failing: Failing,
    pub(super) pattern: Pattern,
    signature: String,
}

/// How `case` fails, and a budget that finds that easily; or why it could not be judged.
fn first_failure(case: Case, setup: &Setup, seed: u64) -> Result<Option<Failing>> {
    for effort in EFFORTS {
        match setup.try_module(&case, Budget::new(effort, seed))?.0 {
            Trial::Failed(symptom) => {
                let budget = Budget::new((2.0 * effort).min(1.0), seed);
                return Ok(Some(Failing { case, setup: setup.clone(), symptom, budget }));
            }
            Trial::Unjudged(reason) if effort == 1.0 => return Err(Error::unsupported(reason)),
            Trial::Passed | Trial::Unjudged(_) => {}
        }
    }
    Ok(None)
}

/// Each folder of a finding, at any depth of these.
pub(super) fn known_folders(roots: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let entries = roots.iter().flat_map(|root| walkdir::WalkDir::new(root).sort_by_file_name());
    let paths =
        entries.map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(|error| Error::input(error.to_string())));
    paths.filter(|path| path.as_ref().map_or(true, |path| path.join("case.json").is_file())).collect()
}

impl Reduced {
    /// Nothing if the work was interrupted, or if the case does not fail as a module of its own.
    pub(super) fn new(failing: Failing) -> Option<Self> {
        Self::from_rough(failing.cut_roughly())
    }

    /// Like [`Self::new`], for a case that has been cut roughly.
    pub(super) fn from_rough(mut failing: Failing) -> Option<Self> {
        failing.cut_finely();
        let cut = failing.clone();
        failing.normalise();
        let pattern = Pattern::new(&cut, failing.setup.level() == cut.setup.level());
        failing.symptom = failing.setup.try_one(&failing.case, Budget { shrinks: true, ..failing.budget }).symptom()?;
        let signature = signature(&failing);
        (!failing.setup.is_interrupted()).then_some(Self { failing, pattern, signature })
    }

    /// Reduces `function` of `ir`, or else the first that `llc` miscompiles, crashes on or hangs on. Nothing if none does.
    ///
    /// The result is a function named `f`, under the plainest flags with which it still fails.
    pub fn find(ir: &Ir, function: Option<&str>, llc: &Llc, options: &LoadOptions, seed: u64) -> Result<Option<Self>> {
        let mcpu = llc.invocation(ir, options)?.options.mcpu;
        let setup = Setup { llc: llc.clone(), options: LoadOptions { mcpu, ..options.clone() } };
        let named = function.map(|name| ir.signature(name)).transpose()?;
        let (compiled, mut obstacle) = (llc.compile_each(ir, options)?, None);
        for (number, name) in
            ir.functions().enumerate().filter(|(_, name)| named.is_none_or(|named| named.name == *name))
        {
            let judge = |effort: f64| setup.judge(&compiled, name, Budget::new(effort, seed));
            // A hazard does not end a search, so a brief one goes first: any failure will do here.
            let trial = match judge(EFFORTS[0]) {
                failed @ Trial::Failed(_) => failed,
                Trial::Passed | Trial::Unjudged(_) => judge(1.0),
            };
            match trial {
                Trial::Passed => {}
                Trial::Unjudged(_) if setup.is_interrupted() => break,
                Trial::Unjudged(reason) => {
                    obstacle = obstacle.or(Some(compiled.bind(name).err().unwrap_or(Error::unsupported(reason))))
                }
                Trial::Failed(_) => {
                    let own = ir.module.text_of(&ir.module.with_callees(number));
                    let alone = Case::cut_out(&own, name).and_then(|case| first_failure(case, &setup, seed));
                    let lost =
                        || Error::unsupported(format!("`{name}` fails only beside the other functions of its module"));
                    return match alone.map_err(|error| ir.source.blame(error))?.and_then(Self::new) {
                        None if !setup.is_interrupted() => Err(ir.source.blame(lost())),
                        reduced => Ok(reduced),
                    };
                }
            }
        }
        obstacle.map_or(Ok(None), |error| Err(ir.source.blame(error)))
    }

    /// The signature that the finding in `folder` states, and what its case gives with `llc`, if that still fails.
    pub(super) fn replay(folder: &Path, llc: &Llc) -> Result<(Option<String>, Option<Self>)> {
        let description = Source::read(folder.join("case.json"))?;
        let invalid = |cause: &dyn ToString| description.blame(Error::input(cause.to_string()));
        let stated: Value = serde_json::from_str(description.text()).map_err(|error| invalid(&error))?;
        let field = |name: &str| stated[name].as_str().map(str::to_owned);
        let flags = shlex::split(&field("llc_flags").unwrap_or_default())
            .ok_or_else(|| invalid(&"`llc_flags` has an open quote"))?;
        let mcpu = field("mcpu")
            .or(option(&flags, "mcpu").last().map(str::to_owned))
            .ok_or_else(|| invalid(&"it has no `mcpu`"))?;
        let mut llc = llc.clone();
        (llc.flags, llc.passes) = (flags, field("passes"));
        // A folder may come from anywhere, and these flags would have llc write files or load code.
        let is_risky = |flag: &&String| {
            let name = flag.trim_start_matches('-').split('=').next().unwrap_or("");
            !flag.starts_with('-')
                || name == "o"
                || ["load", "load-pass-plugin"].contains(&name)
                || ["file", "output", "path", "dir"].iter().any(|end| name.ends_with(end))
        };
        if let Some(flag) = llc.flags.iter().find(is_risky) {
            return Err(invalid(&format!("`{flag}` is no flag that a finding may have")));
        }
        let (ir, options) = (
            Ir::parse(&Source::read(folder.join("case.ll"))?)?,
            LoadOptions::mcpu(&mcpu).map_err(|error| invalid(&error))?,
        );
        let function = field("function").or_else(|| Some(ir.functions().last()?.to_owned())).unwrap_or_default();
        let case = Case::cut_out(ir.source.text(), &function).map_err(|error| ir.source.blame(error))?;
        // This llc may lack the processor or a flag. Either way the case does not fail.
        let failing = first_failure(case, &Setup { llc, options }.impatient(10), stated["seed"].as_u64().unwrap_or(0))
            .unwrap_or_default();
        // One that a hunt saved is as small as it gets.
        let is_own = |failing: &Failing| field("kind") == Some(failing.symptom.kind().to_string());
        let reduced = failing.and_then(|failing| match field("signature").filter(|_| is_own(&failing)) {
            Some(signature) => Some(Self { pattern: Pattern::new(&failing, true), failing, signature }),
            None => Self::new(failing),
        });
        Ok((field("signature"), reduced))
    }

    /// A name for its cause, which other failures with that cause share.
    pub fn signature(&self) -> &str {
        &self.signature
    }

    /// The reduced module.
    pub fn ir(&self) -> String {
        self.failing.case.module()
    }

    /// The arguments of opt, if it runs, and of llc.
    pub(super) fn arguments(&self) -> Result<(Option<Vec<String>>, Vec<String>)> {
        let Setup { llc, options } = &self.failing.setup;
        let invocation = llc.invocation(&Ir::parse(&Source::new("case.ll", self.ir()))?, options)?;
        Ok((llc.opt_arguments(&invocation), llc.arguments(&invocation)))
    }

    /// What there is to say of it in brief.
    pub fn bug(&self) -> Bug {
        let Failing { case, setup, symptom, .. } = &self.failing;
        Bug {
            signature: self.signature.clone(),
            kind: symptom.kind(),
            summary: symptom.summary(),
            mcpu: setup.mcpu().to_owned(),
            llc_flags: self.arguments().map(|(_, flags)| flags).unwrap_or_default(),
            ir: self.ir(),
            instructions: case
                .outline()
                .map_or_else(|_| case.text.matches("\n  ").count(), |function| instructions(&function)),
            failures: 1,
            is_known: false,
            folder: None,
        }
    }

    /// The files of its folder.
    pub(super) fn files(&self) -> Result<Vec<(&'static str, String)>> {
        let (Failing { case, setup, symptom, budget }, bug) = (&self.failing, self.bug());
        let example = if let Symptom::Code(report, _) = symptom { report.counterexample.as_ref() } else { None };
        let inputs = example
            .iter()
            .flat_map(|example| &example.inputs)
            .map(|(name, value)| (name.clone(), json!(format!("{value:#}"))));
        let description = json!({
            "signature": self.signature,
            "kind": bug.kind.to_string(),
            "mcpu": bug.mcpu,
            "function": "f",
            "llc_flags": super::report::command_line(&bug.llc_flags),
            "passes": setup.llc.passes,
            "wrong_llc": setup.llc.release(),
            "seed": budget.seed,
            "instructions": bug.instructions,
            "inputs": inputs.collect::<serde_json::Map<_, _>>(),
            "finding": bug.summary,
        });
        // The survey is finished even after Ctrl-C, so that the finding is kept whole.
        let mut whole = self.clone();
        whole.failing.setup.llc.interrupt = None;
        let mut files =
            vec![("case.ll", self.ir()), ("case.json", format!("{description:#}\n")), ("report.md", whole.report()?)];
        if bug.kind.is_miscompile() {
            files.push(("wrong.s", whole.failing.setup.try_module(case, *budget)?.1));
        }
        Ok(files)
    }

    /// Fails unless [`save`](Self::save) could make `folder`.
    pub fn check_folder(folder: &Path) -> Result<()> {
        if is_occupied(folder) || folder.is_file() || folder.file_name().is_none() {
            return Err(Error::input("it is taken, and will not be overwritten; name a new or empty folder")
                .in_file(folder.display()));
        }
        OutputFolder::new(folder.parent().unwrap_or(folder)).map(drop)
    }

    /// Writes `case.ll`, `case.json`, `report.md` and, if there is code, `wrong.s` into a folder that is new or empty.
    pub fn save(&self, folder: &Path) -> Result<()> {
        Self::check_folder(folder)?;
        let name = folder.file_name().unwrap_or_default().as_ref();
        OutputFolder::new(folder.parent().unwrap_or(folder))?.add(name, &self.files()?).map(drop)
    }
}
