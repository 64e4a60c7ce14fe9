//! What is wrong with a program, going by its runs with several fills.

use rustc_hash::FxHashSet;

use super::Program;
use super::binding::Binding;
use super::comparator::{Expected, Ground};
use super::execution::Execution;
use super::outcome::{Finding, FindingKind, Trail};
use super::unset;
use super::value::Value;
use crate::memory::Trouble;
use crate::micro::{Place, Storage};

/// Past this many wrong results, the rest are only counted.
const MAX_WRONG_RESULTS: usize = 16;

/// Past this many findings, an undefined result is not traced to its source.
const MAX_TRACED: usize = 4;

/// What an expected value is about, whichever lane it is for.
type Subject = (Storage, u32);

fn subject(expected: &Expected) -> Subject {
    let Binding { place, slices, .. } = &expected.binding;
    (place.storage, slices.first().map_or(0, |first| first.offset + first.shift))
}

/// Why a search or a run that found nothing wrong is no pass, if outputs with these names were never compared.
pub(crate) fn never_compared(names: &[String]) -> Option<String> {
    let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
    Some(format!("{}{others} could not be compared: no case gave it a defined value", names.first()?))
}

/// Why the oracle has no answer.
pub(crate) fn cause_of(trouble: Trouble) -> &'static str {
    match trouble {
        _ if trouble.contains(Trouble::UNDEFINED) => "undefined behaviour",
        _ if trouble.contains(Trouble::RACE) => "a data race",
        _ if trouble.contains(Trouble::TRAP) => "a trap",
        _ => "a limit on iterations or memory",
    }
}

/// One finding for each hazard, each way that a run did not end or broke a rule, and each wrong result.
pub(crate) fn findings(program: &Program, executions: &[Execution]) -> Vec<Finding> {
    let ended: Vec<&Execution> = executions.iter().filter(|execution| execution.has_ended()).collect();
    let (mut findings, mut subjects, mut messages) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for (number, execution) in executions.iter().enumerate() {
        let first = findings.len();
        // An instruction is at fault once, whatever the details are under each fill.
        let is_new = |found: &Finding| {
            messages.insert(
                (found.sites.first().filter(|_| found.kind == FindingKind::Fault))
                    .map_or(found.message.clone(), ToString::to_string),
            )
        };
        for mut finding in execution.troubles(program).into_iter().filter(is_new) {
            if number > 0 {
                finding.message += " (on a path that depends on unset state)";
            }
            findings.push(finding);
        }
        let mut unmet = indexmap::IndexMap::<Subject, Vec<&Expected>>::new();
        execution.unmet.iter().for_each(|expected| unmet.entry(subject(expected)).or_default().push(expected));
        for (subject, lanes) in unmet {
            // Where the expected value itself follows the fill, only this fill's result compares with it.
            let others = if execution.rests_on_junk || lanes[0].ground == Ground::Kept { &[] } else { &ended[..] };
            if subjects.insert(subject) && (subjects.len() <= MAX_WRONG_RESULTS || program.duties().is_none()) {
                findings.push(wrong_result(program, execution, others, &lanes, findings.len() < MAX_TRACED));
            }
        }
        if execution.is_inconclusive {
            doubt(&mut findings[first..], "the atomics may have run in an order that was not tried");
        }
    }
    if program.duties().is_some()
        && let more @ 1.. = subjects.len().saturating_sub(MAX_WRONG_RESULTS)
        && let Some(last) = findings.iter_mut().rfind(|finding| finding.expected.is_some())
    {
        last.message += &format!("; {more} more places are wrong");
    }
    if program.duties().is_some_and(|duties| duties.is_guessed) {
        doubt(&mut findings, "the code may follow another LLVM release's convention");
    }
    findings
}

/// Makes what may be wrong for a `reason` of our own no verdict on the code.
fn doubt(findings: &mut [Finding], reason: &str) {
    for finding in findings.iter_mut().filter(|finding| finding.kind < FindingKind::Hazard) {
        (finding.kind, finding.message) = (FindingKind::Unsupported, format!("{reason}: {}", finding.message));
    }
}

/// Which bits differ, unless that is plain or they are all over the value.
fn wrong_bits(expected: Value, actual: Value) -> Option<String> {
    let (differing, bits) = (expected.differences(actual), expected.bits() as usize);
    let span = differing.number.bit_len().saturating_sub(differing.number.trailing_zeros());
    let is_local = 2 * span <= bits || differing.number.count_ones() <= 3;
    let is_plain = (expected.number | actual.number).bit_len() <= 4;
    (is_local && !is_plain || !expected.is_defined()).then(|| format!("wrong in {}", differing.as_bits()))
}

/// The finding for one result, which is wrong in each of `lanes`. With `traces`, it says where unset state came from.
fn wrong_result(
    program: &Program,
    execution: &Execution,
    others: &[&Execution],
    lanes: &[&Expected],
    traces: bool,
) -> Finding {
    let Expected { binding, value: expected, wave, .. } = lanes[0];
    let format = program.float_format(binding, true);
    let workitem = wave * execution.end.target.lanes();
    let actual = execution.value(others.iter().copied(), binding, workitem);
    let kind =
        if (expected.defined & !actual.defined).is_zero() { FindingKind::Mismatch } else { FindingKind::Undefined };
    let own = workitem + binding.place.lane.map_or(0, usize::from);
    let everywhere = Binding { place: Place { lane: None, ..binding.place }, ..binding.clone() };
    let trail = Trail {
        label: everywhere.label(),
        slices: binding.slices.clone(),
        workitem: own,
        ..Trail::new(execution.start.memory.junk)
    };
    let remark = match kind {
        FindingKind::Mismatch => wrong_bits(*expected, actual),
        _ => traces.then(|| unset::cause(program, execution, binding, own)).flatten(),
    };
    let is_alike = |other: &&&Expected| {
        other.value == *expected
            && other.binding.read(&execution.end, workitem) == binding.read(&execution.end, workitem)
    };
    let active = everywhere.place.lanes(execution.start.waves[0].exec()).count_ones() as usize;
    let all_alike = lanes.iter().filter(is_alike).count() >= active && lanes[0].ground != Ground::Kept;
    let binding = if all_alike { &everywhere } else { binding };
    let place = if binding.name.is_some() && lanes[0].ground == Ground::Result {
        format!(" in {}", everywhere.place)
    } else {
        String::new()
    };
    let remark = remark.map_or(String::new(), |remark| format!("; {remark}"));
    let message = format!(
        "{}{place}: expected {}, got {}{remark}",
        binding.label(),
        expected.as_float(format),
        actual.as_float(format)
    );
    Finding {
        place: Some(binding.place),
        expected: Some(*expected),
        actual: Some(actual),
        trail: Some(trail),
        ..Finding::new(kind, message)
    }
}
