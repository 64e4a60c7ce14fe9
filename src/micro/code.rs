//! A program's instructions, made ready to run.

use std::ops::Range;
use std::sync::Arc;

use super::lower::{Site, lower};
use super::operation::{Micro, OUTSIDE, Word};
use super::probe::Probes;
use super::quick::{Pool, Quick, fuse};
use super::{Constants, address};
use crate::isa::{Action, Instruction};
use crate::target::Target;

/// Stands after each function's last instruction, at the address that follows it.
pub(crate) const FUNCTION_END: Instruction = Instruction::Unmodelled { size: 0 };

/// Instructions with their addresses and lowered forms.
#[derive(Debug)]
pub(crate) struct Code {
    pub target: Target,
    /// Ends with [`FUNCTION_END`].
    pub instructions: Vec<Instruction>,
    /// Each instruction's distance from [`address::CODE`], never decreasing.
    pub offsets: Vec<u32>,
    pub constants: Arc<Constants>,
    /// The instructions that have a probe among their steps.
    pub probed: Vec<usize>,
    steps: Vec<Micro>,
    /// Where each instruction's steps start, and where the last one's end.
    step_starts: Vec<u32>,
    pub(crate) quick: Vec<Quick>,
    pub(crate) pool: Vec<u32>,
}

impl Code {
    pub fn new(
        target: Target,
        instructions: Vec<Instruction>,
        offsets: Vec<u32>,
        constants: Arc<Constants>,
        probes: &Probes,
    ) -> Self {
        let (mut steps, mut step_starts, mut quick) = (Vec::new(), vec![0], Vec::new());
        let mut pool = Pool::default();
        for (index, instruction) in instructions.iter().enumerate() {
            let start = steps.len();
            if *instruction == FUNCTION_END {
                steps.push(Micro::FunctionEnd);
            } else {
                let next = address::CODE + u64::from(offsets[index]) + instruction.size(target) as u64;
                let index_of = |address| match entries_at(&offsets, address) {
                    // A function's end shares its address with the next one's start, and a branch means the end.
                    entries if entries.is_empty() => OUTSIDE,
                    entries if entries.start > index => entries.start as u32,
                    entries => entries.end as u32 - 1,
                };
                let probe =
                    |side: usize| probes.get(&index).into_iter().flat_map(move |probe| probe[side].iter().cloned());
                steps.extend(probe(0));
                lower(instruction, target, Site { next, index_of: &index_of }, &mut steps);
                steps.extend(probe(1));
            }
            quick.push(pool.quick(&steps[start..]).unwrap_or(Quick::STEPS));
            step_starts.push(steps.len() as u32);
        }
        (1..quick.len()).for_each(|second| fuse(&mut quick[second - 1..=second]));
        Self {
            target,
            instructions,
            offsets,
            constants,
            probed: probes.keys().copied().collect(),
            steps,
            step_starts,
            quick,
            pool: pool.words,
        }
    }

    pub fn steps(&self, index: usize) -> &[Micro] {
        &self.steps[self.step_starts[index] as usize..self.step_starts[index + 1] as usize]
    }

    /// The instructions that may follow one, as far as its words show. A call comes back.
    pub fn successors(&self, index: usize) -> impl Iterator<Item = usize> {
        let steps = self.steps(index);
        let calls = matches!(self.instructions[index].action(), Some(Action::SwapPc | Action::Call));
        let goes_on = calls
            || !matches!(
                steps,
                [
                    ..,
                    Micro::End
                        | Micro::Trap
                        | Micro::FunctionEnd
                        | Micro::Jump(_)
                        | Micro::Branch { test: [Word::Const(_), _], .. }
                ]
            );
        let targets = steps.iter().filter_map(|step| match step {
            Micro::Branch { target, .. } if *target != OUTSIDE => Some(*target as usize),
            _ => None,
        });
        targets.chain(goes_on.then_some(index + 1))
    }

    /// If instruction `index` is an `s_getpc_b64` that starts to form an address, that address.
    pub fn address_taken(&self, index: usize) -> Option<u64> {
        self.instructions[index].action().filter(|&action| action == Action::GetPc)?;
        let (.., offset) = pc_relative(&self.instructions, &self.offsets, self.target, index)?;
        Some(address::CODE + u64::from(offset))
    }

    /// The function at `address`, or the one that a table entry there points to.
    pub fn callee_at(&self, address: u64) -> Option<usize> {
        let pointer =
            || Some(u64::from(self.constants.dword(address + 4)?) << 32 | u64::from(self.constants.dword(address)?));
        self.index_at(address).or_else(|| self.index_at(pointer()?))
    }

    /// The instructions that a run from `entry` may reach, `entry` first. Code that calls
    /// or takes its own address in a way that cannot be followed may reach any.
    pub fn reachable(&self, entry: usize) -> Vec<usize> {
        let everything = || (entry..self.instructions.len()).chain(0..entry).collect();
        let mut found = indexmap::IndexSet::<usize, rustc_hash::FxBuildHasher>::from_iter([entry]);
        let (mut calls, mut knows_callee, mut reads_data) = (false, false, false);
        for position in 0.. {
            let Some(&index) = found.get_index(position) else { break };
            match self.instructions[index].action() {
                Some(Action::GetPc) if let Some(address) = self.address_taken(index) => {
                    let callee = self.callee_at(address);
                    knows_callee |= callee.is_some();
                    reads_data |= callee.is_none();
                    found.extend(callee);
                }
                Some(Action::GetPc | Action::Fork) => return everything(),
                Some(Action::SwapPc) => calls = true,
                _ => {}
            }
            found.extend(self.successors(index));
        }
        // The data may be a table of functions.
        if calls && (reads_data || !knows_callee) { everything() } else { found.into_iter().collect() }
    }

    /// The instruction that a jump to `address` reaches.
    pub fn index_at(&self, address: u64) -> Option<usize> {
        entries_at(&self.offsets, address).last()
    }
}

/// The addition of a literal to the result of the `s_getpc_b64` at `getpc`: its index, the literal, and the offset
/// that it gives. The addition is looked for among the next four instructions.
pub(crate) fn pc_relative(
    instructions: &[Instruction],
    offsets: &[u32],
    target: Target,
    getpc: usize,
) -> Option<(usize, u32, u32)> {
    instructions.iter().enumerate().skip(getpc + 1).take(4).find_map(|(index, instruction)| {
        let Instruction::Scalar(add) = instruction else { return None };
        // An older llvm-objdump prints a literal zero as the inline constant, so go by the size.
        let has_literal = offsets[index + 1] - offsets[index] == 8;
        (has_literal && matches!(add.op.name(target), "s_add_u32" | "s_add_co_u32"))
            .then(|| (index, add.literal, offsets[getpc + 1].wrapping_add(add.literal)))
    })
}

/// The instructions at `address`. There are two where one function ends and the next starts.
fn entries_at(offsets: &[u32], address: u64) -> Range<usize> {
    let offset = address.wrapping_sub(address::CODE);
    offsets.partition_point(|&at| u64::from(at) < offset)..offsets.partition_point(|&at| u64::from(at) <= offset)
}
