//! What is wrong with a program, going by its runs with several fills.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::attempt::Attempt;
use super::binding::Binding;
use super::contract::Demand;
use super::outcome::{Finding, FindingKind};
use super::value::Value;
use crate::wave::{Place, Storage};

/// What a demand is about, whichever lane it is for.
pub(super) type Subject = (Storage, u32);

impl Demand {
    pub(super) fn subject(&self) -> Subject {
        (self.binding.place.storage, self.binding.pieces[0].offset + self.binding.pieces[0].shift)
    }
}

/// One finding for each hazard, each way that a run did not end, and each wrong result.
pub(super) fn findings(program: &Program, attempts: &[Attempt]) -> Vec<Finding> {
    let ended: Vec<&Attempt> = attempts.iter().filter(|attempt| attempt.has_ended()).collect();
    let mut demanded = FxHashMap::<(Subject, Option<u8>), Vec<Value>>::default();
    if ended.iter().any(|attempt| attempt.unmet().next().is_some()) {
        for demand in ended.iter().flat_map(|attempt| &attempt.demands) {
            demanded.entry((demand.subject(), demand.binding.place.lane)).or_default().push(demand.value);
        }
    }
    let (mut findings, mut subjects, mut messages) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for (number, attempt) in attempts.iter().enumerate() {
        for mut finding in attempt.troubles(program).into_iter().filter(|found| messages.insert(found.message.clone()))
        {
            if number > 0 {
                finding.message += " (on a path that depends on unset state)";
            }
            findings.push(finding);
        }
        let mut unmet = indexmap::IndexMap::<Subject, Vec<&Demand>>::new();
        attempt.unmet().for_each(|demand| unmet.entry(demand.subject()).or_default().push(demand));
        for (subject, lanes) in unmet.into_iter().filter(|(subject, _)| subjects.insert(*subject)) {
            // Where the expected value itself follows the fill, only this fill's result compares with it.
            let agreeing =
                demanded[&(subject, lanes[0].binding.place.lane)].iter().filter(|value| **value == lanes[0].value);
            findings.push(wrong_result(attempt, if agreeing.count() >= ended.len() { &ended } else { &[] }, &lanes));
        }
    }
    findings
}

/// The finding for one result, which is wrong in each of `lanes`.
fn wrong_result(attempt: &Attempt, others: &[&Attempt], lanes: &[&Demand]) -> Finding {
    let Demand { binding, value: expected } = lanes[0];
    let actual = attempt.value(others.iter().copied(), binding, 0);
    let kind =
        if (expected.defined & !actual.defined).is_zero() { FindingKind::Mismatch } else { FindingKind::Undefined };
    let everywhere = Binding { place: Place { lane: None, ..binding.place }, ..binding.clone() };
    let is_alike = |other: &&&Demand| {
        other.value == *expected && other.binding.read(&attempt.wave, 0) == binding.read(&attempt.wave, 0)
    };
    let all_alike =
        lanes.iter().filter(is_alike).count() >= everywhere.place.lanes(attempt.start.exec()).count_ones() as usize;
    let binding = if all_alike { &everywhere } else { binding };
    let is_returned = binding.name.as_ref().is_some_and(|name| name.starts_with("result"));
    let place = if is_returned { format!(" in {}", everywhere.place) } else { String::new() };
    let message = format!("{}{place}: expected {expected}, got {actual}", binding.label());
    Finding {
        place: Some(binding.place),
        expected: Some(*expected),
        actual: Some(actual),
        ..Finding::new(kind, message)
    }
}
