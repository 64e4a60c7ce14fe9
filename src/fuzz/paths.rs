//! Which waves are worth a hazard check: one for each set of branch outcomes.

use rustc_hash::FxHashSet;

use crate::batch::{State, Value};
use crate::reference::Outcome;
use crate::wave::Junk;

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
        let is_new = new_edge || self.seen.len() < MAX_PATHS && !self.seen.contains(path);
        if is_new {
            self.edges.iter_mut().zip(path).for_each(|(known, word)| *known |= word);
            self.seen.insert(path.to_vec());
        }
        is_new
    }

    /// A wave of a finished batch for each new set. Waves with undefined behaviour do not count.
    pub fn witnesses(&mut self, end: &State, outcome: &Outcome, lanes: usize) -> Vec<(Vec<u32>, usize)> {
        let shape = end.shape;
        let (mut witnesses, mut path, mut recent) = (Vec::new(), vec![0; end.edges.len()], [None; 64]);
        let alike = end.edges.iter().all(|word| matches!(word, Value::Const(_)));
        for wave in 0..shape.waves {
            path.iter_mut().zip(&end.edges).for_each(|(word, edges)| *word = shape.word(edges, wave, 0));
            // Most waves repeat a neighbour's path, and this is quicker than the set.
            let slot = &mut recent[path.iter().fold(0, |hash, word| Junk::mix(hash ^ word)) as usize % 64];
            if slot.is_some_and(|earlier| {
                end.edges.iter().zip(&path).all(|(edges, word)| shape.word(edges, earlier, 0) == *word)
            }) {
                continue;
            }
            if shape.word(&end.active, wave, 0) == 0
                || outcome.skipped[wave * lanes..][..lanes].iter().any(|skipped| *skipped != 0)
            {
                continue;
            }
            *slot = Some(wave);
            if self.is_new(&path) {
                witnesses.push((path.clone(), wave));
            }
            if alike {
                break;
            }
        }
        witnesses
    }
}
