//! Runs micro-operations on a batch, and steers its paths.

use super::fused::Frame;
use super::state::State;
use crate::alu::{FloatEnv, Func};
use crate::batch::compile::block::{Exit, Part};
use crate::batch::value::Value;
use crate::micro::{HwregBank, Micro, Pair, Rare, Word, address};

/// Nothing if only the interpreter can go on.
pub(super) type Step = Option<()>;

/// The `pc` of waves that have ended.
const ENDED: usize = usize::MAX;

/// What became of a batch.
pub(crate) struct Finished<'p> {
    /// The waves that ended, if any did. The others are for the interpreter to run.
    pub ended: Option<State<'p>>,
    /// How many instructions were dispatched.
    pub dispatched: u64,
}

/// Runs every wave of `start`. Waves still going after `max_steps` dispatched instructions, or once
/// it is interrupted, are abandoned.
pub(crate) fn run<'p>(
    mut start: State<'p>,
    frame: &mut Frame,
    max_steps: u64,
    is_interrupted: &dyn Fn() -> bool,
) -> Finished<'p> {
    let plan = start.plan;
    start.started = start.active.clone();
    let mut finished = Finished { ended: None, dispatched: 0 };
    let has_waves = start.size.any(&start.active, &Value::ONES);
    let mut waiting = Vec::from_iter(start.check_mode().filter(|()| has_waves).map(|()| start));
    let mut steps_left = max_steps;
    while let Some(next) =
        (0..waiting.len()).min_by_key(|&path| plan.order(waiting[path].pc)).filter(|_| !is_interrupted())
    {
        let mut state = waiting.swap_remove(next);
        if state.advance(frame, &mut waiting, &mut steps_left).is_none() {
            continue;
        }
        let met = if state.pc == ENDED {
            finished.ended.as_mut()
        } else {
            waiting.iter_mut().find(|other| other.pc == state.pc)
        };
        match met {
            Some(other) => other.absorb(state),
            None if state.pc == ENDED => finished.ended = Some(state),
            None => waiting.push(state),
        }
    }
    Finished { dispatched: max_steps - steps_left, ..finished }
}

impl<'p> State<'p> {
    /// Runs until these waves end, branch while others wait, or come to where others wait.
    fn advance(&mut self, frame: &mut Frame, waiting: &mut Vec<Self>, steps_left: &mut u64) -> Step {
        while self.pc != ENDED {
            let block = self.plan.blocks.get(&self.pc)?;
            *steps_left = steps_left.checked_sub((block.last + 1 - self.pc) as u64)?;
            for part in &block.parts {
                match *part {
                    Part::Fused(ref fused) => self.run_fused(fused, frame)?,
                    Part::Step(Micro::ReadLane { dst, src, lane }) => self.read_lane(dst, src, lane)?,
                    Part::Step(Micro::WriteLane { dst, src, lane }) => self.write_lane(dst, src, lane)?,
                    Part::Step(Micro::Permute(ref permute)) => self.permute(permute),
                    Part::Step(Micro::Memory(ref access)) => self.access(access)?,
                    Part::Step(Micro::Atomic(ref atomic)) => self.atomic(atomic)?,
                    Part::Step(Micro::Barrier) => self.barrier()?,
                    Part::Step(Micro::Rare(ref rare))
                        if let Rare::Relative { dst, dst_offset, src, src_offset } = **rare =>
                    {
                        self.move_relative([dst, dst_offset], [src, src_offset])
                    }
                    Part::Raise(ref alu) => self.raise(alu)?,
                    Part::Step(_) => return None,
                }
            }
            self.pc = block.last + 1;
            match block.exit {
                Exit::Next => {}
                Exit::Branch { test, if_zero, target } => {
                    self.branch(block.last, test, if_zero, target, waiting);
                    break;
                }
                Exit::Jump(address) => return self.jump(address),
                Exit::End => self.pc = ENDED,
                Exit::Abandon => return None,
            }
            if waiting.iter().any(|other| other.pc == self.pc) || !waiting.is_empty() && self.plan.has_barrier(self.pc)
            {
                break;
            }
        }
        Some(())
    }

    /// Gives up on modes that change what vector instructions mean.
    pub(super) fn check_mode(&mut self) -> Step {
        let (mode, controls) = (self.read(Word::MODE), HwregBank(self.plan.code.target).vector_controls());
        let set = if let Value::Const(mode) = mode {
            Value::Const(mode & controls)
        } else {
            self.size.compute(Func::And32, [&mode, &Value::Const(controls)])
        };
        (!self.size.any(&set, &self.active)).then_some(())
    }

    pub(super) fn float_env(&mut self) -> Option<FloatEnv> {
        let mode = self.read(Word::MODE);
        Some(HwregBank(self.plan.code.target).float_env(self.agreed(&mode)?))
    }

    fn branch(&mut self, index: usize, test: Pair, if_zero: bool, target: usize, waiting: &mut Vec<Self>) {
        let (size, [low, high]) = (self.size, test.map(|word| self.read(word)));
        let zero = size.is_zero(&if high.is(&Value::ZERO) { low } else { size.compute(Func::Or32, [&low, &high]) });
        let sides = [Func::And32, Func::AndNot32].map(|func| size.compute(func, [&self.active, &zero]));
        let [taken, not_taken] = if if_zero {
            sides
        } else {
            let [a, b] = sides;
            [b, a]
        };
        let (any_taken, any_not_taken) = (size.any(&taken, &Value::ONES), size.any(&not_taken, &Value::ONES));
        if any_taken && any_not_taken {
            let mut other = self.clone();
            (other.active, other.pc, self.active) = (taken, target, not_taken);
            other.note_edge(index, true);
            match waiting.iter_mut().find(|waiting| waiting.pc == target) {
                Some(waiting) => waiting.absorb(other),
                None => waiting.push(other),
            }
        } else if any_taken {
            self.pc = target;
        }
        self.note_edge(index, !any_not_taken);
    }

    fn note_edge(&mut self, index: usize, taken: bool) {
        if let Some(branch) = self.plan.branches.get(&index) {
            let edge = 2 * branch + usize::from(taken);
            let word = &mut self.edges[edge / 32];
            *word = self.size.compute(Func::Or32, [word, &Value::Const(1 << (edge % 32))]);
        }
    }

    fn jump(&mut self, address: Pair) -> Step {
        let [low, high] = address.map(|word| self.read(word));
        let address = u64::from(self.agreed(&high)?) << 32 | u64::from(self.agreed(&low)?);
        let is_planned = |index: &usize| self.plan.takes_addresses && self.plan.blocks.contains_key(index);
        self.pc =
            if address == address::RETURN { ENDED } else { self.plan.code.index_at(address).filter(is_planned)? };
        Some(())
    }
}
