//! Cuts code into blocks, which waves enter only at the start and leave only at the end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{FusedOpsBuilder, Literals};
use super::fused::FusedOps;
use super::indexed::indexed_moves;
use super::live::Live;
use crate::micro::{Alu, Code, Micro, OUTSIDE, Pair, Rare};

/// A piece of a block. `S` is a fused run, or its builder.
pub(crate) enum Part<S> {
    Fused(S),
    /// A step that reaches memory or another lane.
    Step(Micro),
    /// Notes the exceptions that the float call which follows will raise.
    Raise(Alu),
}

/// How a block ends.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Next,
    /// To `target` if whether `test` is zero equals `if_zero`, else to the next block.
    Branch {
        test: Pair,
        if_zero: bool,
        target: usize,
    },
    Jump(Pair),
    End,
    /// Only the interpreter can go on.
    Abandon,
}

pub(crate) struct Block<S = FusedOps> {
    pub parts: Vec<Part<S>>,
    pub exit: Exit,
    /// The index of its last instruction.
    pub last: usize,
    /// The registers that may be read from its start on.
    pub live: Live,
}

/// How a step ends its block, if it does.
fn exit_of(step: &Micro, is_last: bool) -> Option<Exit> {
    Some(match *step {
        // Only the last step of an instruction can let some waves go on.
        Micro::Branch { test, if_zero, target } if target != OUTSIDE && is_last => {
            Exit::Branch { test, if_zero, target: target as usize }
        }
        Micro::Rare(ref rare) if matches!(**rare, Rare::Relative { .. }) => return None,
        Micro::Branch { .. } | Micro::Trap | Micro::Rare(_) => Exit::Abandon,
        Micro::Jump(address) => Exit::Jump(address),
        Micro::End | Micro::FunctionEnd => Exit::End,
        _ => return None,
    })
}

impl Block<FusedOpsBuilder> {
    /// The block from instruction `first`, up to the next one that `is_start`.
    fn new(code: &Code, first: usize, is_start: impl Fn(usize) -> bool, raises: bool) -> Self {
        let mut block = Self { parts: Vec::new(), exit: Exit::Next, last: first, live: Live::default() };
        loop {
            let indexed = indexed_moves(code, block.last, &is_start);
            let (steps, last) =
                indexed.as_ref().map_or((code.steps(block.last), block.last), |(steps, last)| (steps, *last));
            block.last = last;
            for (position, step) in steps.iter().enumerate() {
                if let Some(exit) = exit_of(step, position + 1 == steps.len()) {
                    return Self { exit, ..block };
                }
                if let Micro::Alu(alu) = step
                    && raises
                    && alu.func.signature().float
                {
                    block.parts.push(Part::Raise(*alu));
                }
                block.add(step, code.target.lanes() / 32);
            }
            if is_start(block.last + 1) {
                return block;
            }
            block.last += 1;
        }
    }

    fn add(&mut self, step: &Micro, mask_words: usize) {
        if !matches!(step, Micro::Alu(_) | Micro::Pack { .. } | Micro::Unpack { .. }) {
            return self.parts.push(Part::Step(step.clone()));
        }
        let mut takes = |part: &mut Part<FusedOpsBuilder>| match part {
            Part::Fused(builder) => builder.add(step, mask_words),
            Part::Step(_) | Part::Raise(_) => false,
        };
        while !self.parts.last_mut().is_some_and(&mut takes) {
            self.parts.push(Part::Fused(FusedOpsBuilder::default()));
        }
    }
}

/// What may be read once the code has ended, and once it has jumped to an address.
#[derive(Clone, Copy)]
pub(crate) struct Beyond {
    pub end: Live,
    pub jump: Live,
}

type Builders = FxHashMap<usize, Block<FusedOpsBuilder>>;

/// What is live where the parts of `block` end, as far as is known yet.
fn live_at_exit(code: &Code, blocks: &Builders, block: &Block<FusedOpsBuilder>, beyond: &Beyond) -> Live {
    let following = || {
        let next = code.successors(block.last).filter_map(|next| blocks.get(&next));
        next.fold(Live::default(), |live, next| live.union(next.live))
    };
    let (mut live, read) = match &block.exit {
        Exit::Next => (following(), &[][..]),
        Exit::Branch { test, .. } => (following(), &test[..]),
        Exit::Jump(address) => (beyond.jump, &address[..]),
        Exit::End => (beyond.end, &[][..]),
        Exit::Abandon => (Live::default(), &[][..]),
    };
    read.iter().for_each(|&word| live.read(word));
    live
}

/// Grows each block's live set until none changes.
fn solve(code: &Code, blocks: &mut Builders, beyond: &Beyond) {
    let mut predecessors = FxHashMap::<usize, Vec<usize>>::default();
    for (&first, block) in &*blocks {
        code.successors(block.last).for_each(|next| predecessors.entry(next).or_default().push(first));
    }
    let mut pending: std::collections::BTreeSet<usize> = blocks.keys().copied().collect();
    while let Some(first) = pending.pop_last() {
        let mut live = live_at_exit(code, blocks, &blocks[&first], beyond);
        for part in blocks[&first].parts.iter().rev() {
            match part {
                Part::Fused(builder) => _ = builder.undo(&mut live),
                Part::Step(step) => live.undo(step),
                Part::Raise(alu) => live.read_args(alu),
            }
        }
        if blocks.get_mut(&first).is_some_and(|block| std::mem::replace(&mut block.live, live) != live) {
            pending.extend(predecessors.get(&first).into_iter().flatten());
        }
    }
}

/// The blocks of the `reachable` instructions, entry first, by the index at which each starts,
/// and the constants that they take. With `raises`, they keep the exception flags.
pub(crate) fn blocks(
    code: &Code,
    reachable: &[usize],
    beyond: &Beyond,
    raises: bool,
) -> (FxHashMap<usize, Block>, Literals) {
    let mut starts = FxHashSet::from_iter([0, reachable[0]]);
    for &index in reachable {
        starts.extend(code.address_taken(index).and_then(|address| code.callee_at(address)));
        // Waves can wait only at the start of a block.
        starts.extend(matches!(code.steps(index), [Micro::Barrier, ..]).then_some(index));
        if code.steps(index).iter().any(|step| exit_of(step, true).is_some()) {
            starts.extend(code.successors(index).chain([index + 1]));
        }
    }
    let firsts = reachable.iter().copied().filter(|index| starts.contains(index));
    let mut builders: Builders =
        firsts.map(|first| (first, Block::new(code, first, |next| starts.contains(&next), raises))).collect();
    solve(code, &mut builders, beyond);
    let mut literals = Literals::default();
    for part in builders.values().flat_map(|block| &block.parts) {
        if let Part::Fused(builder) = part {
            literals.extend(builder.literals());
        }
    }
    let finish = |(&first, block): (&usize, &Block<FusedOpsBuilder>)| {
        let mut live = live_at_exit(code, &builders, block, beyond);
        let finish = |part: &Part<FusedOpsBuilder>| match part {
            Part::Fused(builder) => Part::Fused(builder.finish(&mut live, &literals)),
            Part::Step(step) => {
                live.undo(step);
                Part::Step(step.clone())
            }
            Part::Raise(alu) => {
                live.read_args(alu);
                Part::Raise(*alu)
            }
        };
        let mut parts: Vec<_> = block.parts.iter().rev().map(finish).collect();
        parts.reverse();
        (first, Block { parts, exit: block.exit, last: block.last, live })
    };
    (builders.iter().map(finish).collect(), literals)
}
