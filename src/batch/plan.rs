//! What the batch engine works out about a function before it runs any batch.

use rustc_hash::FxHashMap;

use crate::wave::Code;
use crate::wave::micro::{Micro, Word, scalar};

/// The facts about one function that all batches share.
pub(crate) struct Plan<'c> {
    pub(super) code: &'c Code,
    pub(super) entry: usize,
    /// For each instruction that may be reached, the rank of its loop: earlier code has a higher one.
    ranks: FxHashMap<usize, usize>,
    /// The number of each conditional branch.
    pub(super) branches: FxHashMap<usize, usize>,
    pub(super) edge_words: usize,
    pub(super) scalar_slots: usize,
    pub(super) vector_slots: usize,
    /// Whether the exception flags matter, which this engine does not compute.
    pub(super) needs_exceptions: bool,
}

impl<'c> Plan<'c> {
    /// `checks_exceptions` says whether the caller will read the exception flags.
    pub fn new(code: &'c Code, entry: usize, checks_exceptions: bool) -> Self {
        let mut plan = Self {
            code,
            entry,
            ranks: FxHashMap::default(),
            branches: FxHashMap::default(),
            edge_words: 0,
            scalar_slots: scalar::TEMPORARY.into(),
            vector_slots: 0,
            needs_exceptions: checks_exceptions,
        };
        let reachable = code.reachable(entry);
        for &index in &reachable {
            for step in code.steps(index) {
                step.visit_words(
                    |read| plan.needs_exceptions |= read == Word::Scalar(scalar::EXCEPTIONS),
                    |written| match written {
                        Word::Scalar(slot) => plan.scalar_slots = plan.scalar_slots.max(usize::from(slot) + 1),
                        Word::Vector(slot) => plan.vector_slots = plan.vector_slots.max(usize::from(slot) + 1),
                        Word::Const(_) => {}
                    },
                );
                if matches!(step, Micro::Branch { test: [Word::Scalar(_), _], .. }) {
                    let next = plan.branches.len();
                    plan.branches.entry(index).or_insert(next);
                }
            }
        }
        plan.edge_words = (2 * plan.branches.len()).div_ceil(32);
        if !plan.branches.is_empty() {
            reachable.into_iter().for_each(|root| plan.rank_loops(root));
        }
        plan
    }

    /// Gabow's path-based search for strongly connected components, which finishes later code first.
    fn rank_loops(&mut self, root: usize) {
        let mut depths = FxHashMap::default();
        let (mut open, mut bounds, mut work) = (Vec::new(), Vec::new(), vec![(root, false)]);
        while let Some((index, leaving)) = work.pop() {
            match depths.get(&index) {
                _ if self.ranks.contains_key(&index) => {}
                Some(&depth) if leaving => {
                    if bounds.pop_if(|bound| *bound == depth).is_some() {
                        let rank = self.ranks.len();
                        self.ranks.extend(open.drain(depth..).map(|member| (member, rank)));
                    }
                }
                Some(&depth) => bounds.truncate(bounds.partition_point(|&bound| bound <= depth)),
                None => {
                    depths.insert(index, open.len());
                    bounds.push(open.len());
                    open.push(index);
                    work.push((index, true));
                    work.extend(self.code.successors(index).map(|next| (next, false)));
                }
            }
        }
    }

    /// Paths run in this order, so that waves which leave a loop or an `if` early wait for the rest.
    pub(super) fn order(&self, pc: usize) -> (std::cmp::Reverse<usize>, usize) {
        (std::cmp::Reverse(self.ranks.get(&pc).copied().unwrap_or(0)), pc)
    }
}
