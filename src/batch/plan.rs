//! What the batch engine works out about a function before it runs any batch.

use rustc_hash::FxHashMap;

use super::simplify::simplified;
use crate::wave::micro::{Micro, Word, scalar, vector};
use crate::wave::{Cell, Code};

/// Marks a register that the code never names.
const UNUSED: u16 = u16::MAX;

/// The facts about one function that all batches share.
pub(crate) struct Plan<'c> {
    pub(super) code: &'c Code,
    pub(super) entry: usize,
    /// For each instruction that may be reached, its steps but those whose results nobody reads.
    steps: FxHashMap<usize, Vec<Micro>>,
    /// The registers that the code names. A [`State`](super::State) holds them in this order.
    pub(super) registers: Vec<Cell>,
    scalar_positions: [u16; 256],
    vector_positions: [u16; vector::COUNT],
    /// For each instruction that may be reached, the rank of its loop: earlier code has a higher one.
    ranks: FxHashMap<usize, usize>,
    /// The number of each conditional branch.
    pub(super) branches: FxHashMap<usize, usize>,
    /// Whether the exception flags matter, which this engine does not compute.
    pub(super) needs_exceptions: bool,
}

impl<'c> Plan<'c> {
    /// Of the scalar registers, only those that are `observed` are right at the end.
    pub fn new(code: &'c Code, entry: usize, observed: &dyn Fn(u8) -> bool) -> Self {
        let mut reachable = code.reachable(entry);
        reachable.sort_unstable();
        let mut plan = Self {
            code,
            entry,
            steps: FxHashMap::default(),
            registers: Vec::new(),
            scalar_positions: [UNUSED; 256],
            vector_positions: [UNUSED; vector::COUNT],
            ranks: FxHashMap::default(),
            branches: FxHashMap::default(),
            needs_exceptions: observed(scalar::EXCEPTIONS),
        };
        let mut named = [Word::EXEC[0], Word::EXEC[1], Word::MODE].to_vec();
        for (index, steps) in simplified(code, &reachable, observed) {
            for step in &steps {
                let mut written = Vec::new();
                step.visit_words(|read| named.push(read), |word| written.push(word));
                plan.needs_exceptions |= named.contains(&Word::Scalar(scalar::EXCEPTIONS));
                named.drain(..).chain(written).filter_map(Word::cell).for_each(|cell| plan.name(cell));
                if matches!(step, Micro::Branch { test: [Word::Scalar(_), _], .. }) {
                    let next = plan.branches.len();
                    plan.branches.entry(index).or_insert(next);
                }
            }
            plan.steps.insert(index, steps);
        }
        if !plan.branches.is_empty() {
            [entry].into_iter().chain(reachable).for_each(|root| plan.rank_loops(root));
        }
        plan
    }

    /// Whether waves can part ways.
    pub fn has_branches(&self) -> bool {
        !self.branches.is_empty()
    }

    fn name(&mut self, cell: Cell) {
        let position = match cell {
            Cell::Scalar(slot) => &mut self.scalar_positions[usize::from(slot)],
            Cell::Vector(slot) => &mut self.vector_positions[usize::from(slot)],
            _ => return,
        };
        if *position == UNUSED {
            *position = self.registers.len() as u16;
            self.registers.push(cell);
        }
    }

    /// Where a cell is in [`Self::registers`], or else a position past their end.
    #[inline(always)]
    pub(super) fn position(&self, cell: Cell) -> usize {
        usize::from(match cell {
            Cell::Scalar(slot) => self.scalar_positions[usize::from(slot)],
            Cell::Vector(slot) => self.vector_positions[usize::from(slot)],
            _ => UNUSED,
        })
    }

    /// The steps of an instruction, unless only a computed jump can reach it.
    #[inline(always)]
    pub(super) fn steps(&self, index: usize) -> Option<&[Micro]> {
        self.steps.get(&index).map(Vec::as_slice)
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
