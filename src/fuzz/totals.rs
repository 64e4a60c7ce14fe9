//! What many functions cost in all, old beside new.

use std::fmt;

use super::costs::Cost;
use super::report::Report;
use crate::judge::counted;

/// How many of the largest changes are printed.
const SHOWN: usize = 5;

/// The sum of some reports' [comparisons](Report::comparison). It prints as a table and a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// How many functions were compared.
    pub functions: u64,
    /// Each figure's name, with the old code's sum and the new code's. Cycles are each function's median.
    pub sums: Vec<(&'static str, [u64; 2])>,
    /// Each function whose cycles or, with timing off, instructions have changed, with the old and the new figure.
    /// The largest change is first.
    pub changes: Vec<(String, [u64; 2])>,
}

impl Totals {
    /// Of those `reports` that have a comparison.
    pub fn of<'a>(reports: impl IntoIterator<Item = &'a Report>) -> Self {
        let compared =
            |report: &'a Report| Some((report.function.as_ref().unwrap_or(&report.file), report.comparison.as_ref()?));
        let all: Vec<_> = reports.into_iter().filter_map(compared).collect();
        let is_timed = all.iter().any(|(_, comparison)| comparison.paths > 0);
        let figures = |cost: Cost| {
            let cycles = is_timed.then_some(("cycles", cost.cycles.map_or(0, |cycles| cycles.median)));
            cycles.into_iter().chain(cost.sizes())
        };
        let mut totals = Self { functions: all.len() as u64, ..Self::default() };
        for (function, comparison) in all {
            for (at, ((name, old), (_, new))) in figures(comparison.old).zip(figures(comparison.new)).enumerate() {
                if totals.sums.len() == at {
                    totals.sums.push((name, [0; 2]));
                }
                let (_, [old_sum, new_sum]) = &mut totals.sums[at];
                *old_sum += old;
                *new_sum += new;
                // Functions are ranked by the first figure.
                if at == 0 && old != new {
                    totals.changes.push((function.clone(), [old, new]));
                }
            }
        }
        totals.changes.sort_by_key(|(_, [old, new])| std::cmp::Reverse(old.abs_diff(*new)));
        totals
    }
}

fn change([old, new]: [u64; 2]) -> String {
    if old == 0 { String::new() } else { format!("{:+.1}%", 100.0 * (new as f64 - old as f64) / old as f64) }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, shown) =
            (format!("in all, {}", counted(self.functions, "function")), self.changes.iter().take(SHOWN));
        let width = shown.clone().map(|(name, _)| name.chars().count().min(60) + 2).fold(title.len(), usize::max);
        let row = |name: &str, both @ [old, new]: [u64; 2]| {
            format!("\n{:width$}  {old:>8}  {new:>8}  {:>7}", format!("  {name}"), change(both)).trim_end().to_owned()
        };
        write!(f, "{title:width$}  {:>8}  {:>8}", "old", "new")?;
        self.sums.iter().try_for_each(|(name, both)| f.write_str(&row(name, *both)))?;
        if let Some((figure, _)) = self.sums.first().filter(|_| !self.changes.is_empty()) {
            write!(f, "\nthe largest changes in {figure}")?;
        }
        shown.into_iter().try_for_each(|(name, both)| f.write_str(&row(name, *both)))
    }
}
