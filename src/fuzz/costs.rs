//! What old code and new code cost, side by side.

use std::collections::BTreeMap;
use std::fmt;

use super::counterexample::Counterexample;
use super::harness::{Case, Harness};
use super::shrink::shrink_while;
use crate::judge::{Program, Value, counted};
use crate::micro::{FUNCTION_END, Word, scalar, vector};
use crate::target::Target;

const MAX_SAMPLES: usize = 256;

/// The cycles of some paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycles {
    /// The quickest.
    pub least: u64,
    /// The middle one.
    pub median: u64,
    /// The slowest.
    pub most: u64,
}

/// What one function's code costs, with the functions that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The processor and wave size.
    pub target: Target,
    /// Those of a workgroup's first wave, unless timing is off or no case ended.
    pub cycles: Option<Cycles>,
    /// How many instructions it has.
    pub instructions: u64,
    /// Their size.
    pub bytes: u64,
    /// One more than the highest SGPR that it names.
    pub sgprs: u64,
    /// Likewise for VGPRs, and for AGPRs on top.
    pub vgprs: u64,
}

/// The sampled input on which the new code loses most cycles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The inputs that are not 0.
    pub inputs: Vec<(String, Value)>,
    /// The old code's cycles.
    pub old: u64,
    /// The new code's.
    pub new: u64,
}

/// Old code beside new. It prints as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// What the old code costs.
    pub old: Cost,
    /// What the new code costs.
    pub new: Cost,
    /// How many paths were timed. Those on which both take the same cycles as on another count once.
    pub paths: u64,
    /// Nothing if the new code never loses, or loses the same on every path.
    pub worst: Option<Loss>,
}

impl Cost {
    fn of(program: &Program, mut cycles: Vec<u64>) -> Self {
        let (code, target) = (&program.image.code, program.target());
        let mut reachable = code.reachable(program.entry);
        reachable.retain(|index| code.instructions[*index] != FUNCTION_END && !code.probed.contains(index));
        let mut words = Vec::new();
        for step in reachable.iter().flat_map(|&index| code.steps(index)) {
            let mut written = Vec::new();
            step.visit_words(|word| words.push(word), |word| written.push(word));
            words.append(&mut written);
        }
        let (mut scalars, mut vectors) = (Vec::new(), Vec::new());
        for word in words {
            match word {
                Word::Scalar(slot) => scalars.push(u16::from(slot)),
                Word::Vector(slot) => vectors.push(slot),
                Word::Const(_) => {}
            }
        }
        // How many registers of a bank there are up to the highest that is named.
        let used = |slots: &[u16], bank: std::ops::Range<u16>| {
            slots.iter().filter(|slot| bank.contains(slot)).max().map_or(0, |last| u64::from(last - bank.start) + 1)
        };
        cycles.sort_unstable();
        Self {
            target,
            cycles: cycles.last().map(|&most| Cycles {
                least: cycles[0],
                median: cycles[(cycles.len() - 1) / 2],
                most,
            }),
            instructions: reachable.len() as u64,
            bytes: reachable.iter().map(|&index| code.instructions[index].size(target) as u64).sum(),
            sgprs: used(&scalars, 0..target.sgprs().min(scalar::VCC).into()),
            vgprs: used(&vectors, vector::VGPR..vector::AGPR) + used(&vectors, vector::AGPR..vector::COUNT as u16),
        }
    }

    /// The name and the value of each figure but the cycles.
    pub fn sizes(&self) -> [(&'static str, u64); 4] {
        [("instructions", self.instructions), ("bytes", self.bytes), ("sgprs", self.sgprs), ("vgprs", self.vgprs)]
    }
}

impl Comparison {
    pub(super) fn new(harness: &Harness, old: &Program, seed: u64) -> Self {
        let cycles = |case: &Case| {
            let new = harness.program(case);
            let start = new.starting_workgroup(new.junk);
            Some([old.cycles_from(old.start_like(&new, &start, new.junk).0)?, new.cycles_from(start)?])
        };
        let is_timed = old.model.is_some() && harness.program.model.is_some();
        let samples = if is_timed { harness.samples(seed, MAX_SAMPLES, true) } else { Vec::new() };
        let paths: BTreeMap<[u64; 2], Case> =
            samples.into_iter().rev().filter_map(|(case, _)| Some((cycles(&case)?, case))).collect();
        let loss = |[old, new]: [u64; 2]| new as i64 - old as i64;
        let (least, worst) = (paths.keys().copied().map(loss).min(), paths.iter().max_by_key(|(both, _)| loss(**both)));
        let worst = worst.filter(|(both, _)| loss(**both) > least.unwrap_or(0).max(0)).map(|(&both, case)| {
            let case = shrink_while(harness, case.clone(), &|case| cycles(case) == Some(both));
            Loss { inputs: Counterexample::nonzero_inputs(harness, &case), old: both[0], new: both[1] }
        });
        let [old, new] = [(old, 0), (&harness.program, 1)]
            .map(|(code, side)| Cost::of(code, paths.keys().map(|both| both[side]).collect()));
        Self { old, new, paths: paths.len() as u64, worst }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Of a long input, this many parts are printed.
        const SHOWN: usize = 6;
        let cycles = [self.old, self.new].map(|cost| match cost.cycles {
            Some(Cycles { least, median, most }) => format!("{least}, {median}, {most}"),
            None => "-".to_owned(),
        });
        let title = "cycles: least, median, most";
        let width = cycles.iter().map(String::len).fold(title.len(), usize::max);
        write!(f, "       {title:width$}")?;
        self.old.sizes().iter().try_for_each(|(name, _)| write!(f, "  {name}"))?;
        write!(f, "  ({})", counted(self.paths, "path"))?;
        for ((side, cost), cycles) in [("old", self.old), ("new", self.new)].into_iter().zip(cycles) {
            write!(f, "\n  {side}  {cycles:width$}")?;
            cost.sizes().iter().try_for_each(|(name, value)| write!(f, "  {value:0$}", name.len()))?;
            if self.old.target != self.new.target {
                write!(f, "  {}, wave{}", cost.target, cost.target.lanes())?;
            }
        }
        let Some(Loss { inputs, old, new }) = &self.worst else { return Ok(()) };
        let mut parts: Vec<String> =
            inputs.iter().take(SHOWN).map(|(name, value)| format!("{name} = {value:#}")).collect();
        parts.extend((inputs.len() > SHOWN).then(|| format!("and {} more", inputs.len() - SHOWN)));
        let input = if parts.is_empty() { "every input 0".to_owned() } else { parts.join(", ") };
        write!(f, "\n  the new code loses most, {new} cycles to {old}, with {input}")
    }
}
