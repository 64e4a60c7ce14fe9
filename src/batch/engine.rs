//! Runs micro-operations on a batch, and steers its paths.

use super::shape::{Applied, Arg, wrap};
use super::state::State;
use super::value::Value;
use crate::alu::{FloatEnv, Func, Mode};
use crate::wave::micro::{Alu, Micro, OUTSIDE, Pair, Word};
use crate::wave::{HwregBank, address};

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

/// Runs every wave of `start`. Waves still going after `max_steps` dispatched instructions are abandoned.
pub(crate) fn run(start: State<'_>, max_steps: u64) -> Finished<'_> {
    let plan = start.plan;
    let mut finished = Finished { ended: None, dispatched: 0 };
    let mut waiting = vec![start];
    let mut steps_left = max_steps;
    while let Some(next) = (0..waiting.len()).min_by_key(|&path| plan.order(waiting[path].pc)) {
        let mut state = waiting.swap_remove(next);
        if state.advance(&mut waiting, &mut steps_left).is_none() {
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
    fn advance(&mut self, waiting: &mut Vec<Self>, steps_left: &mut u64) -> Step {
        self.check_mode()?;
        while self.pc != ENDED {
            *steps_left = steps_left.checked_sub(1)?;
            let (index, steps) = (self.pc, self.plan.steps(self.pc)?);
            self.pc += 1;
            for step in steps {
                match *step {
                    Micro::Alu(ref alu) => self.alu(alu)?,
                    Micro::Unpack { dst, mask } => self.unpack(dst, mask),
                    Micro::Pack { dst, flag } => self.pack(dst, flag),
                    Micro::ReadLane { dst, src, lane } => self.read_lane(dst, src, lane)?,
                    Micro::WriteLane { dst, src, lane } => self.write_lane(dst, src, lane)?,
                    Micro::Memory(ref access) => self.access(access)?,
                    // Only the last step of an instruction can let some waves go on.
                    Micro::Branch { test, if_zero, target }
                        if target != OUTSIDE && std::ptr::eq(step, steps.last()?) =>
                    {
                        self.branch(index, test, if_zero, target as usize, waiting);
                        return Some(());
                    }
                    Micro::Jump(address) => return self.jump(address),
                    Micro::End | Micro::FunctionEnd => self.pc = ENDED,
                    Micro::Branch { .. } | Micro::Rare(_) => return None,
                }
            }
            if waiting.iter().any(|other| other.pc == self.pc) {
                break;
            }
        }
        Some(())
    }

    /// Gives up on modes that change what vector instructions mean.
    fn check_mode(&mut self) -> Step {
        let (mode, controls) = (self.read(Word::MODE), HwregBank(self.plan.code.target).vector_controls());
        let set = if let Value::Const(mode) = mode {
            Value::Const(mode & controls)
        } else {
            self.shape.compute(Func::And32, [&mode, &Value::Const(controls)])
        };
        (!self.shape.any(&set, &self.active)).then_some(())
    }

    fn float_env(&mut self) -> Option<FloatEnv> {
        let mode = self.read(Word::MODE);
        let mode = self.agreed(&mode)?;
        let recorded = self.plan.needs_exceptions && HwregBank::records_exceptions(mode);
        (!recorded).then(|| HwregBank(self.plan.code.target).float_env(mode))
    }

    fn alu(&mut self, alu: &Alu) -> Step {
        let [low, high, flag] = alu.results;
        if matches!(alu.func, Func::Mov32 | Func::Mov64) && flag == Word::NOWHERE {
            let [low_word, high_word] = [self.read(alu.args[0][0]), self.read(alu.args[0][1])];
            self.write(low, low_word);
            self.write(high, high_word);
        } else {
            let signature = alu.func.signature();
            let env = if signature.float { self.float_env()? } else { FloatEnv::new(Mode::empty(), false) };
            for (pair, words) in alu.args.iter().zip(signature.args) {
                for cell in pair[..words].iter().filter_map(|word| word.cell()) {
                    self.touch(cell);
                }
            }
            let mut args = [[Arg::Const(0); 2]; 3];
            for ((args, pair), words) in args.iter_mut().zip(&alu.args).zip(signature.args) {
                for (arg, word) in args.iter_mut().zip(&pair[..words]) {
                    *arg = match *word {
                        Word::Const(value) => Arg::Const(value),
                        register => register.cell().and_then(|cell| self.peek(cell)).map_or(Arg::Const(0), Arg::from),
                    };
                }
            }
            let Applied { columns: [low_part, high_part, flag_part], constants, has_lanes } =
                self.shape.apply(alu.func, &args, env, flag != Word::NOWHERE);
            self.write_with(
                low,
                #[inline(always)]
                || wrap(low_part, constants[0], has_lanes),
            );
            self.write_with(
                high,
                #[inline(always)]
                || wrap(high_part, constants[1], has_lanes),
            );
            self.write_with(
                flag,
                #[inline(always)]
                || wrap(flag_part, constants[2], has_lanes),
            );
        }
        if low == Word::MODE { self.check_mode() } else { Some(()) }
    }

    fn branch(&mut self, index: usize, test: Pair, if_zero: bool, target: usize, waiting: &mut Vec<Self>) {
        let (shape, [low, high]) = (self.shape, test.map(|word| self.read(word)));
        let zero = shape.is_zero(&if high.is(&Value::ZERO) { low } else { shape.compute(Func::Or32, [&low, &high]) });
        let sides = [Func::And32, Func::AndNot32].map(|func| shape.compute(func, [&self.active, &zero]));
        let [taken, not_taken] = if if_zero {
            sides
        } else {
            let [a, b] = sides;
            [b, a]
        };
        let (any_taken, any_not_taken) = (shape.any(&taken, &Value::ONES), shape.any(&not_taken, &Value::ONES));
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
            *word = self.shape.compute(Func::Or32, [word, &Value::Const(1 << (edge % 32))]);
        }
    }

    fn jump(&mut self, address: Pair) -> Step {
        let [low, high] = address.map(|word| self.read(word));
        let address = u64::from(self.agreed(&high)?) << 32 | u64::from(self.agreed(&low)?);
        self.pc = if address == address::RETURN { ENDED } else { self.plan.code.index_at(address)? };
        Some(())
    }
}
