//! A finding's `report.md`: all that a bug report needs, and where else the case fails.

use std::fmt::Write;

use rayon::prelude::*;

use super::clues::{ASSUMED, CURES};
use super::finding::Reduced;
use super::reduce::Failing;
use super::signature::{broken_rule, clues};
use super::trial::{BugKind, Setup, Symptom, Trial, is_level, is_selector_flag};
use crate::convention::Ir;
use crate::error::Result;
use crate::load::Source;
use crate::toolchain::Llc;

/// One processor of each generation.
const PROCESSORS: [&str; 6] = ["gfx700", "gfx803", "gfx950", "gfx1030", "gfx1100", "gfx1200"];

/// Words as a shell would need them.
pub fn command_line(words: &[String]) -> String {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_=./,:+@%".contains(&byte));
    let quoted =
        words.iter().map(|word| shlex::try_quote(word).ok().filter(|_| !is_plain(word)).unwrap_or(word.into()));
    quoted.collect::<Vec<_>>().join(" ")
}

/// Each other release and option, with its name.
fn variations(failing: &Failing) -> Vec<(String, Setup)> {
    let setup = &failing.setup;
    let (mut all, mut releases) = (Vec::new(), vec![setup.llc.release()]);
    for path in Llc::installed() {
        let mut other = setup.clone();
        (other.llc.path, other.llc.opt) = (path, None);
        if let Some(release) = other.llc.release().filter(|&release| !releases.contains(&Some(release))) {
            releases.push(Some(release));
            all.push((format!("LLVM {release}"), other));
        }
    }
    all.push(match setup.uses_global_isel() {
        true => ("SelectionDAG".to_owned(), setup.replacing(is_selector_flag, &[])),
        false => ("`-global-isel`".to_owned(), setup.replacing(is_selector_flag, &["-global-isel"])),
    });
    let levels = ["-O0", "-O2"].into_iter().filter(|level| *level != setup.level());
    all.extend(levels.map(|level| (format!("`{level}`"), setup.replacing(is_level, &[level]))));
    let cures = CURES.iter().filter(|cure| (cure.applies)(failing) && !cure.flag.starts_with("-mcpu"));
    all.extend(cures.map(|cure| (format!("`{}`", cure.flag), setup.with(cure.flag))));
    let processors = PROCESSORS.into_iter().filter(|name| *name != setup.mcpu());
    all.extend(processors.map(|name| (name.to_owned(), setup.with(&format!("-mcpu={name}")))));
    all
}

fn verdict(setup: &Setup, failing: &Failing) -> String {
    match setup.try_one(&failing.case, failing.budget) {
        Trial::Passed => "no failure found".to_owned(),
        Trial::Unjudged(_) => "not compiled, or not judged".to_owned(),
        Trial::Failed(symptom) => format!("**{}**", symptom.kind()),
    }
}

/// The optional pass of llc that makes the code wrong: the one at which bisection turns, if the code is also right
/// without that pass alone. Bisection by itself often ends on instruction selection, or on a bystander.
fn guilty_pass(failing: &Failing) -> Option<String> {
    let Failing { case, setup, budget, .. } = failing;
    let is_right = |flag: String| matches!(setup.with(&flag).try_one(case, *budget), Trial::Passed);
    let limit = |count: usize| format!("-opt-bisect-limit={count}");
    is_right(limit(0)).then_some(())?;
    let ir = Ir::parse(&Source::new("case.ll", case.module())).ok()?;
    let llc = setup.with("-opt-bisect-limit=-1").llc;
    let messages = llc.products(ir.source.text(), &llc.invocation(&ir, &setup.options).ok()?).ok()?.messages;
    let passes: Vec<&str> = (messages.lines())
        .filter_map(|line| line.strip_prefix("BISECT: running pass (")?.split_once(") ")?.1.split(" on ").next())
        .collect();
    let counts: Vec<usize> = (1..=passes.len()).collect();
    let pass = *passes.get(counts.partition_point(|&count| is_right(limit(count))))?;
    (!pass.contains("isel") && is_right(format!("-opt-disable={pass}"))).then(|| pass.to_owned())
}

/// The assumed piece of hardware behaviour that the verdict rests on.
fn assumption(failing: &Failing) -> Option<&'static str> {
    let Symptom::Code(report, _) = &failing.symptom else { return None };
    let listed = |applies: &dyn Fn(&str) -> bool| ASSUMED.iter().find(|(name, _)| applies(name)).map(|(_, what)| *what);
    // A missing wait does not depend on what the instructions compute.
    if failing.symptom.kind() == BugKind::Hazard {
        let rule = broken_rule(&failing.symptom);
        return listed(&|name| rule.starts_with(name));
    }
    let (rounds, clues) = (report.counterexample.as_ref()?.depends_on_approximation, clues(failing));
    let by_clue = listed(&|name| clues.iter().any(|(clue, _)| clue.name == name));
    rounds.then_some("how an approximate instruction rounds").or(by_clue)
}

/// The instructions and labels of a listing.
fn code(listing: &str) -> String {
    let lines = listing
        .lines()
        .filter_map(|line| line.split(';').next())
        .map(str::trim_end)
        .filter(|line| !line.trim().is_empty());
    lines.map(|line| line.replace('\t', "  ") + "\n").collect()
}

impl Reduced {
    /// The text of `report.md`. It compiles the case a few dozen times more, to say where else it fails.
    pub fn report(&self) -> Result<String> {
        let (failing @ Failing { setup, symptom, .. }, (opt, llc)) = (&self.failing, self.arguments()?);
        let command = |tool: &std::path::Path, arguments: &[String]| {
            command_line(&[&[tool.display().to_string()], arguments].concat())
        };
        let llc = command(&setup.llc.path, &llc);
        let command = match opt {
            Some(opt) => format!("{} < case.ll | {llc}", command(&setup.llc.opt_path(), &opt)),
            None => format!("{llc} < case.ll"),
        };
        let title = ["Wrong code", "Missing wait", "Crash", "Hang"][symptom.kind() as usize];
        let version = setup.llc.version().unwrap_or_else(|| "an llc that does not give its version".to_owned());
        let mut text =
            format!("# [AMDGPU] {title} on {}: {}\n\n```llvm\n{}```\n\n", setup.mcpu(), self.signature(), self.ir());
        // Writing to a string cannot fail.
        _ = write!(text, "Compiled with {version}:\n\n```sh\n{command}\n```\n\n");
        match symptom {
            Symptom::Tool(failure) => {
                let messages: String = failure.messages.lines().take(24).flat_map(|line| [line, "\n"]).collect();
                _ = write!(text, "{}\n\n```text\n{messages}```\n\n", failure.to_string().lines().next().unwrap_or(""));
            }
            Symptom::Code(report, listing) => {
                let example = report.counterexample.as_ref();
                _ = write!(text, "```asm\n{}```\n\n## The failing input\n\n", code(listing));
                _ = write!(text, "```text\n{}```\n\n", example.map(ToString::to_string).unwrap_or_default());
                text += "Nothing ran on a GPU: the code ran in gcn-emu, and the expected values come from the IR.\n";
                text += &match assumption(failing) {
                    Some(what) => format!("The verdict rests on an assumed piece of hardware behaviour: {what}.\n\n"),
                    None if symptom.kind() == BugKind::Hazard => {
                        "The verdict rests on gcn-emu's table of the waits that the hardware needs.\n\n".to_owned()
                    }
                    None => {
                        "The verdict does not rest on how approximate instructions are assumed to round. For what else \
                        gcn-emu assumes of the hardware, see its docs/hardware.md.\n\n"
                            .to_owned()
                    }
                };
                match guilty_pass(failing) {
                    Some(pass) => {
                        _ = write!(text, "Bisection ends on the pass `{pass}`, and the code is right without it.\n\n")
                    }
                    None => text += "Bisection shows no single optional pass of llc.\n\n",
                }
            }
        }
        // Each try of a hang would take the whole limit on time.
        if symptom.kind() != BugKind::Hang {
            text += "## Other releases and options\n\n| With | Result |\n|---|---|\n";
            let rows = variations(failing)
                .into_par_iter()
                .map(|(name, setup)| format!("| {name} | {} |\n", verdict(&setup, failing)));
            text += &rows.collect::<String>();
        }
        Ok(text)
    }
}
