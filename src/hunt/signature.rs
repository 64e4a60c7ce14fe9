//! Names the cause of a reduced failure, so that failures with one cause fall into one group.
//!
//! A crash is named by its message and pass, and a hazard by its rule. Wrong code is named by its selector, by the
//! flag that cures it if a narrow one does, and by the most telling thing in its listing or its IR. Processor,
//! constants and the other instructions play no part: they vary too much among the cases of one cause.

use super::clues::{CLUES, CURES, Clue, Cure, Sign};
use super::pattern::{Types, steps};
use super::reduce::Failing;
use super::trial::{BugKind, Symptom, Trial, diagnosis};
use crate::judge::FindingKind;
use crate::toolchain::{Cause, Failure};

/// The longest name, in bytes.
const MAX_NAME: usize = 100;

/// What is said of an access to a wrong address.
const STRAY: [&str; 3] = ["is no address of", "it loads from", "it stores to"];

/// Messages that name no operation.
const VAGUE: [&str; 2] = ["unsupported library call", "Do not know how to"];

/// The first `count` words of `text` that are the same from one case to the next: none with a digit or a sigil.
fn steady_words(text: &str, count: usize) -> Vec<&str> {
    let is_steady = |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    text.split([' ', ',', ':', '(', ')', '.', '\'', '\t']).filter(is_steady).take(count).collect()
}

/// The innermost function with a name in a stack dump, below those that handle the signal.
fn innermost_frame(messages: &str) -> Option<&str> {
    let frames = messages.lines().filter(|line| line.contains(" 0x")).filter_map(|line| line.split_once("llvm::"));
    let mut names =
        frames.filter_map(|(_, name)| name.split(['(', '<']).next()).filter(|name| !name.starts_with("sys::"));
    names.next()?.rsplit("::").next()
}

/// Where and how a tool failed.
pub(super) fn crash_site(failure: &Failure) -> String {
    let pass = steady_words(failure.pass().unwrap_or(""), 4);
    let message = failure.complaints().next().map(|line| {
        // What follows is the node or instruction, of which only the operation is steady.
        let line = diagnosis(line.trim_start_matches("LLVM ERROR: ").split(" (in function").next().unwrap_or(line));
        let line = line.rsplit_once("Assertion ").map_or(line, |(_, condition)| condition);
        match line.split_once(" = ") {
            Some((before, after)) => {
                [steady_words(before.split(':').next().unwrap_or(""), 6), steady_words(after, 1)].concat()
            }
            None => steady_words(line, 8),
        }
    });
    match (failure.cause, message) {
        (Cause::Crash, Some(message)) => message,
        (Cause::Crash, None) => pass.into_iter().chain(innermost_frame(&failure.messages)).collect(),
        _ => pass,
    }
    .join("-")
}

/// The rule that the code breaks, or nothing for a wrong result.
pub(super) fn broken_rule(symptom: &Symptom) -> String {
    let Some(finding) = symptom.finding() else { return String::new() };
    match finding.kind {
        // A place that is no result comes with the reason that it matters, as in `v3 (kept for the caller): ...`.
        FindingKind::Mismatch | FindingKind::Undefined | FindingKind::Unsupported => {
            let place = finding.message.split(':').next().unwrap_or("");
            let Some((register, reason)) = place.split_once(" (") else { return String::new() };
            let file = register.split(|c: char| !c.is_ascii_alphabetic()).next();
            file.into_iter().chain(steady_words(reason, 6)).collect::<Vec<_>>().join("-")
        }
        FindingKind::StepLimit => "endless".to_owned(),
        // A wrong address is a wrong value like any other, and what it leads to is chance.
        FindingKind::Fault if STRAY.iter().any(|words| finding.message.contains(words)) => String::new(),
        FindingKind::Fault | FindingKind::Hazard => {
            let unquoted: String = finding.message.split('`').step_by(2).collect();
            steady_words(&unquoted.replace("at line", ""), 10).join("-")
        }
    }
}

/// The clues that a listing has.
pub(super) fn listing_clues(listing: &str) -> Vec<&'static str> {
    let has = |text: &&str| {
        let (start, end) = text.split_once('*').unwrap_or((text, ""));
        listing.lines().any(|line| line.split_once(start).is_some_and(|(_, rest)| rest.contains(end)))
    };
    let is_there = |sign: &Sign| matches!(sign, Sign::Listing(texts) if texts.iter().any(has));
    CLUES.iter().filter(|clue| is_there(&clue.sign)).map(|clue| clue.name).collect()
}

/// Whether a smaller case still fails as `original` did. One whose listing has a new clue has likely met another bug.
pub(super) fn is_same_failure(original: &Symptom, other: &Symptom) -> bool {
    original.kind() == other.kind()
        && match (original, other) {
            (Symptom::Tool(original), Symptom::Tool(other)) => crash_site(original) == crash_site(other),
            _ => {
                let known = listing_clues(original.listing());
                broken_rule(original) == broken_rule(other)
                    && listing_clues(other.listing()).iter().all(|clue| known.contains(clue))
            }
        }
}

/// The clues that fit, the most telling first, each with its name and the types that it asks for.
pub(super) fn clues(failing: &Failing) -> Vec<(&'static Clue, String)> {
    let (steps, in_listing) = (steps(&failing.case.text), listing_clues(failing.symptom.listing()));
    let types_of = |names: &[&str], needed: Types| {
        let fitting = steps.iter().filter(|step| step.is_among(names) && step.types.contains(needed));
        fitting
            .map(|step| (step.operation.as_str(), step.types))
            .reduce(|(first, all), (_, types)| (first, all | types))
    };
    let fitting = CLUES.iter().filter_map(|clue| {
        let (operation, types) = match clue.sign {
            Sign::Listing(_) => types_of(&["*"], Types::empty()).filter(|_| in_listing.contains(&clue.name)),
            Sign::Ir(names, needed) => types_of(names, needed),
        }?;
        let name = if clue.name.is_empty() { operation } else { clue.name };
        (clue.beside.is_empty() || types_of(clue.beside, Types::empty()).is_some())
            .then(|| (clue, format!("{name}-{}", (types & clue.split_by).name())))
    });
    fitting.collect()
}

/// What a crash whose message names no operation is about.
fn crash_subject(failing: &Failing) -> Option<String> {
    // The legaliser knows none of the target's intrinsics, so which one it met makes no difference.
    if steps(&failing.case.text).iter().any(|step| step.is_among(&["amdgcn.*"])) {
        return Some("intrinsic".to_owned());
    }
    clues(failing).into_iter().next().map(|(_, name)| name)
}

/// The clue, and whether one instruction is enough. If it is, the cause is not that of a case that needs several.
fn telling_parts(failing: &Failing) -> Vec<String> {
    let is_alone = steps(&failing.case.text).iter().filter(|step| !step.is_among(&["ret", "kernel"])).count() == 1;
    let Some((clue, name)) = clues(failing).into_iter().next() else { return Vec::new() };
    [name].into_iter().chain((is_alone && !clue.is_enough).then(|| "alone".to_owned())).collect()
}

/// What can be said of a failure that is cut roughly, with no call of llc. Those alike in this come to one signature.
pub(super) fn sketch(failing: &Failing) -> String {
    let Failing { setup, symptom, .. } = failing;
    let site = if let Symptom::Tool(failure) = symptom { crash_site(failure) } else { broken_rule(symptom) };
    let cures: Vec<&str> = CURES.iter().filter(|cure| (cure.applies)(failing)).map(|cure| cure.name).collect();
    let flags = (setup.uses_global_isel(), setup.level() == "-O0");
    format!("{:?}", (symptom.kind(), site, telling_parts(failing), cures, flags))
}

/// A name for the cause of a reduced failure. It is also the name of its folder.
pub(super) fn signature(failing: &Failing) -> String {
    let Failing { setup, symptom, .. } = failing;
    let mut parts = vec![symptom.kind().to_string()];
    match symptom {
        Symptom::Tool(failure) => {
            parts.push(crash_site(failure));
            let is_vague = VAGUE.iter().any(|words| failure.messages.contains(words));
            parts.extend(is_vague.then(|| crash_subject(failing)).flatten());
        }
        Symptom::Code(..) if symptom.kind() == BugKind::Hazard => parts.push(broken_rule(symptom)),
        Symptom::Code(..) => {
            let (rule, stage) = (broken_rule(symptom), if setup.uses_global_isel() { "gisel" } else { "dag" });
            parts.push(if setup.llc.passes.is_some() { "opt" } else { stage }.to_owned());
            // Unoptimised code spills at every branch, and has causes of its own.
            let spills = setup.level() == "-O0" && failing.case.text.contains("br ");
            parts.extend((spills && rule.is_empty()).then(|| "O0".to_owned()));
            let is_cure = |cure: &&Cure| {
                (cure.applies)(failing)
                    && matches!(setup.with(cure.flag).try_one(&failing.case, failing.budget), Trial::Passed)
            };
            match CURES.iter().filter(|_| rule.is_empty()).find(is_cure) {
                _ if !rule.is_empty() => parts.push(rule),
                Some(cure) if (cure.is_one_cause)(setup) => parts.push(cure.name.to_owned()),
                cure => parts.extend(cure.map(|cure| cure.name.to_owned()).into_iter().chain(telling_parts(failing))),
            }
        }
    }
    let whole = parts.join("-");
    let words = whole.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME).collect()
}
