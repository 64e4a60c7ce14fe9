//! Results as JSON. Values are strings in hex, since many readers round large numbers.

use serde_json::{Map, Value, json};

use crate::explain::{Explanation, SliceStep};
use crate::fuzz::{Comparison, Cost, Counterexample, Coverage, Report, Totals};
use crate::grid::GridOutcome;
use crate::judge::{self, Finding, Outcome, Reading, Step, Verdict};
use crate::load::Site;
use crate::timing::{Slot, Timing};

fn hex(value: judge::Value) -> String {
    format!("{value:#}")
}

fn named(values: &[(String, judge::Value)]) -> Map<String, Value> {
    values.iter().map(|(name, value)| (name.clone(), hex(*value).into())).collect()
}

fn readings(readings: &[Reading]) -> Map<String, Value> {
    named(&readings.iter().flat_map(Reading::entries).collect::<Vec<_>>())
}

fn site(site: &Site) -> Value {
    json!({ "line": site.line, "function": site.function, "offset": site.offset, "text": site.text })
}

fn finding(finding: &Finding) -> Value {
    let mut object = json!({
        "kind": finding.kind.to_string(),
        "message": finding.message,
        "place": finding.place.map(|place| place.to_string()),
        "expected": finding.expected.map(hex),
        "actual": finding.actual.map(hex),
        "differing": finding.differing().map(hex),
        "register": finding.register,
        "fix": finding.fix,
        "instructions": Some(finding.sites.iter().map(site).collect::<Vec<_>>()).filter(|sites| !sites.is_empty()),
    });
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}

impl Step {
    /// The instruction and what it wrote, as JSON.
    pub fn to_json(&self) -> Value {
        json!({ "step": site(&self.site), "written": readings(&self.writes) })
    }
}

fn stalls(timing: &Timing) -> Map<String, Value> {
    timing.stalls.iter().map(|(cause, cycles)| (cause.name().to_owned(), json!(cycles))).collect()
}

fn slot(outcome: &Outcome, slot: &Slot) -> Value {
    json!({
        "instruction": outcome.site(slot.instruction).as_ref().map(site),
        "unit": slot.unit,
        "issue": slot.issue,
        "done": slot.done,
        "stall": slot.stall,
        "cause": slot.cause.map(|cause| cause.name()),
        "critical": slot.critical,
        "waited_for": slot.waited_for.and_then(|index| outcome.site(index)).as_ref().map(site),
    })
}

impl Outcome {
    /// The report as JSON. `with_timeline` adds each instruction's cycles, if the run recorded them.
    pub fn to_json(&self, with_timeline: bool) -> Value {
        let timing = self.timing();
        let mut object = json!({
            "file": self.file(),
            "function": self.function(),
            "mcpu": self.target().name(),
            "wave_size": self.target().lanes(),
            "verdict": self.verdict().to_string(),
            "instructions": self.instructions(),
            "cycles": timing.map(|timing| timing.cycles),
            "basis": timing.map(|timing| timing.basis),
            "stalls": timing.map(stalls),
            "written": readings(&self.written()),
            "findings": self.findings().iter().map(finding).collect::<Vec<_>>(),
        });
        for (name, reading) in self.results() {
            object["results"][name] =
                reading.value().map_or_else(|_| readings(&[reading]).into(), |value| hex(value).into());
        }
        if let Some(timing) = timing.filter(|_| with_timeline) {
            object["timeline"] = timing.timeline.iter().map(|each| slot(self, each)).collect();
        }
        object
    }

    /// The timelines of some runs in Chrome's trace event format, with a cycle shown as a microsecond.
    pub fn to_perfetto(outcomes: &[Self]) -> Value {
        let events: Vec<Value> = (1..).zip(outcomes).flat_map(|(process, run)| trace_events(process, run)).collect();
        json!({ "traceEvents": events })
    }
}

/// One run as a process of a trace, with a thread for each unit and one for the stalls.
fn trace_events(process: usize, outcome: &Outcome) -> Vec<Value> {
    let mcpu = outcome.target().name();
    let mut events = vec![json!({ "name": "process_name", "ph": "M", "pid": process, "args": { "name": mcpu } })];
    let mut tracks = indexmap::IndexSet::new();
    let slots = outcome.timing().map_or(&[][..], |timing| &timing.timeline);
    let mut has_started = false;
    for (index, each) in slots.iter().enumerate() {
        let mut event = |track: &'static str, name: &str, start: u64, end: u64| {
            let (thread, is_new) = tracks.insert_full(track);
            let thread = 100 * process + thread;
            if is_new {
                events.push(json!({
                    "name": "thread_name", "ph": "M", "pid": process, "tid": thread, "args": { "name": track },
                }));
            }
            events.push(json!({
                "name": name, "ph": "X", "pid": process, "tid": thread,
                "ts": start, "dur": end.saturating_sub(start), "args": slot(outcome, each),
            }));
            thread
        };
        if let Some(cause) = each.cause {
            event("stalls", cause.name(), each.issue.saturating_sub(each.stall), each.issue);
        }
        // Slices of one track may not overlap, so each lasts only until the next instruction is ready to issue.
        let end = slots.get(index + 1).map_or(each.done, |next| next.issue.saturating_sub(next.stall));
        let text = outcome.site(each.instruction).map(|site| site.text).unwrap_or_default();
        let thread = event(each.unit, &text, each.issue, end);
        // One flow of arrows starts at the first link of the chain, and steps through the rest.
        if each.critical {
            let phase = if std::mem::replace(&mut has_started, true) { "t" } else { "s" };
            events.push(json!({
                "name": "critical path", "cat": "critical", "ph": phase, "id": process,
                "pid": process, "tid": thread, "ts": each.issue,
            }));
        }
    }
    events
}

impl GridOutcome {
    /// The report as JSON, like [`Outcome::to_json`]. It does not hold the buffers.
    pub fn to_json(&self, with_timeline: bool) -> Value {
        let mut object = self.first_workgroup().to_json(with_timeline);
        let is_timed = self.first_workgroup().timing().is_some();
        object.as_object_mut().into_iter().for_each(|fields| _ = fields.shift_remove("written"));
        object["verdict"] = self.verdict().to_string().into();
        object["findings"] = self.findings().iter().map(finding).collect();
        object["grid"] = json!(self.workgroups());
        object["block"] = json!(self.block());
        object["instructions_of"] = "first workgroup".into();
        object["cycles_of"] = is_timed.then_some("first wave").into();
        object["hazards_of"] = is_timed.then_some("first workgroup").into();
        object["interpreted"] = self.interpreted().into();
        object
    }
}

fn counterexample(example: &Counterexample) -> Value {
    json!({
        "inputs": named(&example.inputs),
        "idle": example.idle,
        "findings": example.findings.iter().map(finding).collect::<Vec<_>>(),
        "depends_on_approximation": example.depends_on_approximation,
    })
}

/// A search has the same fields whether or not it could begin.
fn search(report: Option<&Report>, reason: Option<&str>) -> Value {
    let worst = report.and_then(|report| report.worst_error.as_ref());
    json!({
        "file": report.map(|report| &report.file),
        "function": report.map(|report| &report.function),
        "mcpu": report.map(|report| report.target.name()),
        "verdict": report.map_or(Verdict::Unsupported, |report| report.verdict).to_string(),
        "cases": report.map_or(0, |report| report.cases),
        "reason": reason,
        "counterexample": report.and_then(|report| report.counterexample.as_ref()).map(counterexample),
        "hazards": report.iter().flat_map(|report| &report.hazards).map(finding).collect::<Vec<_>>(),
        "skipped": report.map_or(0, |report| report.skipped),
        "coverage": report.map(|report| match report.coverage {
            Coverage::Sampled => "sampled",
            Coverage::Exhaustive => "exhaustive",
            Coverage::Sweep(_) => "sweep",
        }),
        "only_sampled": report.map(|report| &report.only_sampled),
        "omissions": report.map(|report| &report.omissions),
        "worst_error": worst.map(|worst| json!({ "ulps": worst.ulps, "inputs": named(&worst.inputs) })),
        "seed": report.map(|report| report.seed),
    })
}

impl Report {
    /// The report as JSON.
    pub fn to_json(&self) -> Value {
        let mut object = search(Some(self), self.reason.as_deref());
        if let Some(comparison) = &self.comparison {
            object["comparison"] = comparison.to_json();
        }
        object
    }

    /// The fields of [`Self::to_json`] for a search that could not begin.
    pub fn unsupported_json(reason: &str) -> Value {
        search(None, Some(reason))
    }
}

impl Comparison {
    /// The table as JSON.
    pub fn to_json(&self) -> Value {
        let cost = |cost: Cost| {
            let cycles = cost.cycles.map(|it| json!({ "least": it.least, "median": it.median, "most": it.most }));
            let mut object = json!({ "mcpu": cost.target.name(), "wave_size": cost.target.lanes(), "cycles": cycles });
            cost.sizes().into_iter().for_each(|(name, value)| object[name] = value.into());
            object
        };
        let worst =
            self.worst.as_ref().map(|loss| json!({ "inputs": named(&loss.inputs), "old": loss.old, "new": loss.new }));
        json!({ "old": cost(self.old), "new": cost(self.new), "paths": self.paths, "worst": worst })
    }
}

impl Totals {
    /// The totals as JSON, with every change.
    pub fn to_json(&self) -> Value {
        let sum = |(name, [old, new]): &(&str, [u64; 2])| (name.to_string(), json!({ "old": old, "new": new }));
        let change = |(name, [old, new]): &(String, [u64; 2])| json!({ "function": name, "old": old, "new": new });
        json!({
            "functions": self.functions,
            "totals": self.sums.iter().map(sum).collect::<Map<_, _>>(),
            "changes": self.changes.iter().map(change).collect::<Vec<_>>(),
        })
    }
}

impl Explanation {
    /// The explanation as JSON, with every step.
    pub fn to_json(&self) -> Value {
        let step = |step: &SliceStep| {
            json!({
                "instruction": site(&step.site),
                "time": step.time,
                "source": step.source,
                "lane": step.lane,
                "written": named(&step.writes),
                "equals": step.equals,
                "parts_from": step.parts_from.as_ref().map(|(name, value)| json!({ "name": name, "value": hex(*value) })),
            })
        };
        json!({
            "subject": self.subject,
            "lane": self.lane,
            "references": self.references,
            "suspect": self.suspect,
            "whole": self.is_whole,
            "steps": self.steps.iter().map(step).collect::<Vec<_>>(),
        })
    }
}
