//! What the batch engine works out about a function before it runs any batch.

use rustc_hash::FxHashMap;

use super::block::{Beyond, Block, Exit, Part, blocks};
use super::builder::Literals;
use super::live::Live;
use crate::isa::Action;
use crate::micro::{Cell, Code, Micro, Word, scalar, vector};

/// Marks a register that the code never names.
const UNUSED: u16 = u16::MAX;

/// The facts about one function that all batches share.
pub(crate) struct Plan<'c> {
    pub(crate) code: &'c Code,
    pub(crate) entry: usize,
    /// By the index of the first instruction.
    pub(crate) blocks: FxHashMap<usize, Block>,
    pub(crate) literals: Literals,
    /// The registers that must be right at the end.
    pub(crate) observed: Live,
    /// Whether a jump may be anything but a return.
    pub(crate) takes_addresses: bool,
    /// The registers that the code names. A [`State`](crate::batch::State) holds them in this order.
    pub(crate) registers: Vec<Word>,
    scalar_positions: [u16; 256],
    vector_positions: [u16; vector::COUNT],
    /// For each instruction that may be reached, the rank of its loop: earlier code has a higher one.
    ranks: FxHashMap<usize, usize>,
    /// The number of each conditional branch.
    pub(crate) branches: FxHashMap<usize, usize>,
}

impl<'c> Plan<'c> {
    /// Of the registers, only those that are `observed` are right at the end.
    pub fn new(code: &'c Code, entry: usize, observed: &dyn Fn(Cell) -> bool) -> Self {
        let mut reachable = code.reachable(entry);
        let mut actions = reachable.iter().filter_map(|&index| code.instructions[index].action());
        let takes_addresses = actions.any(|action| matches!(action, Action::GetPc | Action::SwapPc | Action::Call));
        let end = Live::new(observed);
        let beyond = Beyond { end, jump: if takes_addresses { Live::new(|_| true) } else { end } };
        // The exception flags are slow to compute, and seldom read.
        let mut raises = observed(Cell::Scalar(scalar::EXCEPTIONS));
        for step in reachable.iter().flat_map(|&index| code.steps(index)) {
            step.visit_words(|word| raises |= word == Word::Scalar(scalar::EXCEPTIONS), |_| {});
        }
        let (blocks, literals) = blocks(code, &reachable, &beyond, raises);
        let mut plan = Self {
            code,
            entry,
            blocks,
            literals,
            observed: end,
            takes_addresses,
            registers: Vec::new(),
            scalar_positions: [UNUSED; 256],
            vector_positions: [UNUSED; vector::COUNT],
            ranks: FxHashMap::default(),
            branches: FxHashMap::default(),
        };
        reachable.sort_unstable();
        let (mut read, mut written) = ([Word::EXEC[0], Word::EXEC[1], Word::MODE].to_vec(), Vec::new());
        for step in reachable.iter().flat_map(|&index| code.steps(index)) {
            step.visit_words(|word| read.push(word), |word| written.push(word));
            read.drain(..).chain(written.drain(..)).for_each(|word| plan.name(word));
        }
        for block in reachable.iter().filter_map(|index| plan.blocks.get(index)) {
            if let Exit::Branch { test: [Word::Scalar(_), _], .. } = block.exit {
                plan.branches.insert(block.last, plan.branches.len());
            }
        }
        if !plan.branches.is_empty() {
            [entry].into_iter().chain(reachable).for_each(|root| plan.rank_loops(root));
        }
        plan
    }

    /// The reachable instructions that no run comes to while branches go only the ways in `edges`, which has a bit
    /// for each way of each conditional branch.
    pub fn unreached(&self, edges: &[u32]) -> Vec<usize> {
        let has_gone = |branch: usize, taken: bool| {
            let edge = 2 * branch + usize::from(taken);
            edges.get(edge / 32).is_some_and(|word| word >> (edge % 32) & 1 != 0)
        };
        let mut reached = indexmap::IndexSet::<usize, rustc_hash::FxBuildHasher>::from_iter([self.entry]);
        for position in 0.. {
            let Some(&index) = reached.get_index(position) else { break };
            let branch = self.branches.get(&index);
            let is_open = |&(way, _): &(usize, usize)| branch.is_none_or(|&branch| has_gone(branch, way == 0));
            reached.extend(self.code.successors(index).enumerate().filter(is_open).map(|(_, next)| next));
            reached.extend(self.code.address_taken(index).and_then(|address| self.code.callee_at(address)));
        }
        let is_instruction = |index: &usize| self.code.instructions[*index] != crate::micro::FUNCTION_END;
        let mut rest: Vec<usize> =
            self.ranks.keys().copied().filter(|index| !reached.contains(index)).filter(is_instruction).collect();
        rest.sort_unstable();
        rest
    }

    /// Whether waves can part ways.
    pub fn has_branches(&self) -> bool {
        !self.branches.is_empty()
    }

    fn name(&mut self, word: Word) {
        let position = match word {
            Word::Scalar(slot) => &mut self.scalar_positions[usize::from(slot)],
            Word::Vector(slot) => &mut self.vector_positions[usize::from(slot)],
            Word::Const(_) => return,
        };
        if *position == UNUSED {
            *position = self.registers.len() as u16;
            self.registers.push(word);
        }
    }

    /// Where a cell is in [`Self::registers`], or else a position past their end.
    #[inline(always)]
    pub(crate) fn position(&self, cell: Cell) -> usize {
        usize::from(match cell {
            Cell::Scalar(slot) => self.scalar_positions[usize::from(slot)],
            Cell::Vector(slot) => self.vector_positions[usize::from(slot)],
            _ => UNUSED,
        })
    }

    /// The registers that may be read by waves that wait at `pc`, or have ended.
    pub(crate) fn live_at(&self, pc: usize) -> &Live {
        self.blocks.get(&pc).map_or(&self.observed, |block| &block.live)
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

    /// Whether the block at `pc` starts with a barrier.
    pub(crate) fn has_barrier(&self, pc: usize) -> bool {
        self.blocks.get(&pc).is_some_and(|block| matches!(block.parts[..], [Part::Step(Micro::Barrier), ..]))
    }

    /// Paths run in this order, so that waves which come to a barrier, or leave a loop or an `if` early, wait for
    /// the rest.
    pub(crate) fn order(&self, pc: usize) -> (bool, std::cmp::Reverse<usize>, usize) {
        (self.has_barrier(pc), std::cmp::Reverse(self.ranks.get(&pc).copied().unwrap_or(0)), pc)
    }
}
