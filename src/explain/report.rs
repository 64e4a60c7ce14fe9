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
    /// It is greater for an instruction that ran later, and the same for the lanes of one.
    pub time: u32,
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
    pub(super) fn new(site: Site, time: u32, lines: &SourceLines) -> Self {
        let source = site.line.and_then(|line| lines.at(line));
        Self { site, time, source, lane: None, writes: Vec::new(), equals: Vec::new(), parts_from: None }
    }
}

impl Explanation {
    /// One step for each time that an instruction ran, with the number of other lanes that it has steps for.
    fn rows(&self) -> Vec<(usize, usize)> {
        let numbers: Vec<usize> = (0..self.steps.len()).collect();
        let telling =
            |&at: &usize| (Some(at) != self.suspect, self.steps[at].parts_from.is_none(), self.steps[at].lane);
        let runs = numbers.chunk_by(|&a, &b| self.steps[a].time == self.steps[b].time);
        runs.filter_map(|run| Some((run.iter().copied().min_by_key(telling)?, run.len() - 1))).collect()
    }

    /// A hazard has no wrong value to follow, only its two instructions.
    pub(super) fn of_hazard(program: &Program, hazard: &Finding) -> Self {
        let lines = SourceLines::of(program);
        let steps: Vec<_> =
            (0..).zip(&hazard.sites).map(|(time, site)| SliceStep::new(site.clone(), time, &lines)).collect();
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
        let rows = self.rows();
        let marked = rows.iter().position(|&(at, _)| Some(at) == self.suspect);
        let (count, first) = (rows.len(), marked.unwrap_or(rows.len()).saturating_sub(SHOWN / 2));
        let is_shown =
            |row: usize| count <= SHOWN || (first..first + SHOWN * 3 / 4).contains(&row) || row + SHOWN / 4 >= count;
        for run in (0..count).collect::<Vec<_>>().chunk_by(|&a, &b| !is_shown(a) && !is_shown(b)) {
            let &[row] = run else {
                write!(f, "\n      ... {}", counted(run.len() as u64, "more instruction"))?;
                continue;
            };
            let (at, others) = rows[row];
            write!(f, "\n  {}{}", if marked == Some(row) { '>' } else { ' ' }, self.steps[at])?;
            if others > 0 {
                write!(f, "  and {}", counted(others as u64, "more lane"))?;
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
