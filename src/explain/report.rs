//! An explanation, and how it reads.

use std::fmt;

use super::source_lines::SourceLines;
use crate::judge::{Finding, Program, Value, counted};
use crate::load::Site;

/// A longer slice is printed only about its suspect, and at its end.
const SHOWN: usize = 48;

/// How a wrong result came about. It prints as a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The result that is wrong, unless the fault is of another kind.
    pub subject: Option<String>,
    /// The lane that it is wrong in. Those of later waves are counted on.
    pub lane: Option<usize>,
    /// The instructions that fed it, in the order that they ran.
    pub steps: Vec<SliceStep>,
    /// Whether those are all. Of a very long run or slice, only a part is kept.
    pub is_whole: bool,
    /// The step at which the code first parts from its references. It is a pointer, and no proof.
    pub suspect: Option<usize>,
    /// What the code's values were set beside: the IR, and other code that is right on this input.
    pub references: Vec<String>,
}

/// One instruction that fed a wrong result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SliceStep {
    /// The instruction.
    pub site: Site,
    /// Its place in the source, as `kernel.cl:12`, if the listing has debug lines.
    pub source: Option<String>,
    /// Its lane, if that is not the failing one.
    pub lane: Option<usize>,
    /// What it wrote that the result depends on.
    pub writes: Vec<(String, Value)>,
    /// The values of the IR that those equal.
    pub equals: Vec<String>,
    /// A value of the IR that it gives wherever the code is right, and what that is here.
    pub parts_from: Option<(String, Value)>,
}

impl SliceStep {
    pub(super) fn new(site: Site, lines: &SourceLines) -> Self {
        let source = site.line.and_then(|line| lines.at(line));
        Self { site, source, lane: None, writes: Vec::new(), equals: Vec::new(), parts_from: None }
    }
}

impl Explanation {
    /// A hazard has no wrong value to follow, only its two instructions.
    pub(super) fn of_hazard(program: &Program, hazard: &Finding) -> Self {
        let lines = SourceLines::of(program);
        let steps: Vec<_> = hazard.sites.iter().map(|site| SliceStep::new(site.clone(), &lines)).collect();
        let suspect = steps.len().checked_sub(1);
        Self { subject: None, lane: None, steps, is_whole: true, suspect, references: Vec::new() }
    }
}

impl fmt::Display for SliceStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self.writes.iter().map(|(name, value)| format!("{name} = {value:#}")).collect();
        parts.extend(self.lane.map(|lane| format!("in lane {lane}")));
        parts.extend((!self.equals.is_empty()).then(|| format!("is {}", self.equals.join(", "))));
        parts.extend(self.parts_from.as_ref().map(|(name, value)| format!("but {name} is {value:#}")));
        parts.extend(self.source.as_ref().map(|source| format!("({source})")));
        let line = format!("{:>10}  {:44}  {}", self.site.position(), self.site.text, parts.join("  "));
        f.write_str(line.trim_end())
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lane = self.lane.map_or(String::new(), |lane| format!(" in lane {lane}"));
        let subject = self.subject.as_deref().unwrap_or("this");
        match (self.steps.is_empty(), self.is_whole) {
            (true, _) => return write!(f, "  no instruction led to {subject}{lane}"),
            (_, true) => write!(f, "  what led to {subject}{lane}:")?,
            (_, false) => write!(f, "  a part of what led to {subject}{lane}:")?,
        }
        let (count, first) = (self.steps.len(), self.suspect.unwrap_or(self.steps.len()).saturating_sub(SHOWN / 2));
        let is_shown =
            |at: usize| count <= SHOWN || (first..first + SHOWN * 3 / 4).contains(&at) || at + SHOWN / 4 >= count;
        for run in (0..count).collect::<Vec<_>>().chunk_by(|&a, &b| !is_shown(a) && !is_shown(b)) {
            match run {
                [at] => write!(f, "\n  {}{}", if self.suspect == Some(*at) { '>' } else { ' ' }, self.steps[*at])?,
                _ => write!(f, "\n      ... {}", counted(run.len() as u64, "more instruction"))?,
            }
        }
        let Some(step) = self.suspect.map(|at| &self.steps[at]).filter(|_| !self.references.is_empty()) else {
            return Ok(());
        };
        let source = step.source.as_ref().map_or(String::new(), |source| format!(" ({source})"));
        let (position, references) = (step.site.position(), self.references.join(" and "));
        write!(f, "\n  at {position}{source} the code first parts from {references}; that is a pointer, and no proof")
    }
}
