//! Which waves are worth a hazard check: one for each set of branch outcomes.

use rustc_hash::FxHashSet;

use crate::alu::Func;
use crate::batch::{State, Value};
use crate::reference::Outcome;

/// Past this many sets, only one with an outcome that none had is new.
const MAX_PATHS: usize = 2048;

/// The sets of branch outcomes met so far.
#[derive(Default)]
pub(super) struct Paths {
    seen: FxHashSet<Vec<u32>>,
    /// Every outcome of any of them.
    edges: Vec<u32>,
}

impl Paths {
    /// Whether `path` is new. It is not, after this.
    pub fn is_new(&mut self, path: &[u32]) -> bool {
        self.edges.resize(path.len(), 0);
        let new_edge = path.iter().zip(&self.edges).any(|(word, known)| word & !known != 0);
        let is_new = new_edge
            || self.seen.is_empty()
            || !path.is_empty() && self.seen.len() < MAX_PATHS && !self.seen.contains(path);
        if is_new {
            self.edges.iter_mut().zip(path).for_each(|(known, word)| *known |= word);
            self.seen.insert(path.to_vec());
        }
        is_new
    }

    /// A wave of a finished batch for each new set. Waves with undefined behaviour do not count.
    pub fn witnesses(&mut self, end: &State, outcome: &Outcome, lanes: usize) -> Vec<(Vec<u32>, usize)> {
        let shape = end.shape;
        let is_defined = |wave: &usize| {
            shape.word(&end.active, *wave, 0) != 0
                && outcome.skipped[wave * lanes..][..lanes].iter().all(|skipped| *skipped == 0)
        };
        let mut witnesses = Vec::new();
        let mut left = end.active.clone();
        if self.seen.len() >= MAX_PATHS {
            let unknown = |all: Value, (edges, known): (&Value, &u32)| {
                shape.compute(Func::AndOr, [edges, &Value::Const(!known), &all])
            };
            left = shape.select(&end.edges.iter().zip(&self.edges).fold(Value::ZERO, unknown), &left, &Value::ZERO);
        }
        // There are seldom more than a few paths, so take out all the waves of each at once.
        let mut from = 0;
        while let Some(wave) = (from..shape.waves).find(|wave| shape.word(&left, *wave, 0) != 0 && is_defined(wave)) {
            let path: Vec<u32> = end.edges.iter().map(|edges| shape.word(edges, wave, 0)).collect();
            let differs = |all: Value, (edges, word): (&Value, &u32)| {
                shape.compute(Func::Or32, [&all, &shape.compute(Func::Xor32, [edges, &Value::Const(*word)])])
            };
            left = shape.select(&end.edges.iter().zip(&path).fold(Value::ZERO, differs), &left, &Value::ZERO);
            if self.is_new(&path) {
                witnesses.push((path, wave));
            }
            from = if shape.any(&left, &Value::ONES) { wave + 1 } else { shape.waves };
        }
        witnesses
    }
}
