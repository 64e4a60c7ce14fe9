//! What a search found.

use std::fmt;
use std::time::Duration;

use super::costs::Comparison;
use super::counterexample::Counterexample;
use super::worst::WorstError;
use crate::judge::{Finding, Program, Verdict, counted};
use crate::target::Target;

/// How much of the inputs' domain a search covered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Some of it, which proves nothing of the rest.
    Sampled,
    /// All of it, or of a shard's part.
    Exhaustive,
    /// Every value of this input.
    Sweep(String),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The cases compared so far.
    pub cases: u64,
    /// From 0 to 1.
    pub fraction: f64,
}

/// The result of a search. It prints as a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The name of the file.
    pub file: String,
    /// The function, if it has a name.
    pub function: Option<String>,
    /// The processor and wave size.
    pub target: Target,
    /// The judgement. It is no pass if nothing was compared.
    pub verdict: Verdict,
    /// Why it is no pass.
    pub reason: Option<String>,
    /// The cases that were compared.
    pub cases: u64,
    /// The cases for which the reference has no answer.
    pub skipped: u64,
    /// What the cases cover.
    pub coverage: Coverage,
    /// What an exhaustive search varied besides the inputs, and only sampled.
    pub only_sampled: Vec<String>,
    /// What the search left out, each in a few words: skipped cases, open bits, code that no case reached.
    pub omissions: Vec<String>,
    /// The largest error seen, if the IR allows approximations and some result was not exact.
    pub worst_error: Option<WorstError>,
    /// Whether the search was stopped from outside.
    pub interrupted: bool,
    /// An input with a wrong result or, failing that, one whose path has a hazard.
    pub counterexample: Option<Counterexample>,
    /// The hazards found, which are apart from wrong results.
    pub hazards: Vec<Finding>,
    /// What the code costs beside old code, if there is any.
    pub comparison: Option<Comparison>,
    /// The seed.
    pub seed: u64,
    /// The shard's number, and how many there are.
    pub shard: (u64, u64),
    /// How long it took.
    pub elapsed: Duration,
}

impl Report {
    /// A [`reason`](Self::reason) without what differs from one program to the next: lines, and an instruction's
    /// operands. Reasons are counted by this.
    pub fn gist(reason: &str) -> String {
        let first = reason.lines().next().unwrap_or("");
        let parts = first.split('`').enumerate().map(|(index, part)| match (index % 2, part.split_once(" at line ")) {
            (1, _) if index == 1 && first.starts_with('`') => part.split(' ').next().unwrap_or(part).to_owned(),
            (0, Some((before, after))) => [before, after.trim_start_matches(|c: char| c.is_ascii_digit())].concat(),
            _ => part.to_owned(),
        });
        parts.collect::<Vec<_>>().join("`")
    }

    pub(super) fn new(program: &Program, seed: u64) -> Self {
        Self {
            file: program.file.clone(),
            function: program.function.clone(),
            target: program.target(),
            verdict: Verdict::Unsupported,
            reason: None,
            cases: 0,
            skipped: 0,
            coverage: Coverage::Sampled,
            only_sampled: Vec::new(),
            omissions: Vec::new(),
            worst_error: None,
            interrupted: false,
            counterexample: None,
            hazards: Vec::new(),
            comparison: None,
            seed,
            shard: (0, 1),
            elapsed: Duration::ZERO,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.function.as_deref().unwrap_or(&self.file);
        write!(f, "{}: {name} on {}: {}", self.verdict, self.target, counted(self.cases, "case"))?;
        match (&self.coverage, self.verdict) {
            (_, Verdict::Fail) => write!(f, " (seed {})", self.seed)?,
            (Coverage::Sampled, _) => write!(f, " sampled, which is no proof (seed {})", self.seed)?,
            (Coverage::Exhaustive, _) if self.only_sampled.is_empty() => write!(f, ", exhaustive")?,
            (Coverage::Exhaustive, _) => {
                write!(f, ", exhaustive in its inputs; only sampled: {}", self.only_sampled.join(", "))?
            }
            (Coverage::Sweep(input), _) => {
                write!(f, ", a sweep of every {input} with the others sampled (seed {})", self.seed)?
            }
        }
        if self.shard.1 > 1 {
            write!(f, ", shard {}/{} only", self.shard.0, self.shard.1)?;
        }
        if let Some(worst) = self.worst_error.as_ref().filter(|_| self.verdict == Verdict::Pass) {
            write!(f, "\n  worst error: {worst}")?;
        }
        match (&self.counterexample, &self.reason) {
            (Some(example), _) => {
                write!(f, "\n{}", example.to_string().trim_end())?;
                self.hazards
                    .iter()
                    .filter(|hazard| !example.findings.contains(hazard))
                    .try_for_each(|hazard| write!(f, "\n  on another path, {hazard}"))
            }
            (None, Some(reason)) => write!(f, "\n  {reason}"),
            (None, None) if self.omissions.is_empty() => Ok(()),
            (None, None) => write!(f, "\n  left out: {}", self.omissions.join("; ")),
        }?;
        self.comparison.iter().try_for_each(|comparison| write!(f, "\n{comparison}"))
    }
}
