//! The dispatch loop.

use super::execute::Flow;
use super::observer::Observer;
use super::wave::Wave;
use crate::alu::{FloatEnv, Func, Function, Mode, Operands, Visitor};
use crate::memory::Pages;
use crate::micro::{Code, Kind, PairVisitor, Quick, SCALAR_FILE};

/// Why a wave runs no further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// `s_endpgm`.
    End,
    /// It jumped to its return address.
    Return,
    /// It ran off the end of its function.
    FunctionEnd,
    /// It waits for the rest of its workgroup.
    Barrier,
    /// `s_trap 2`.
    Trap,
    Fault(String),
    Unsupported(String),
}

impl Stop {
    /// Whether the wave came to an end of its code.
    pub fn is_proper(&self) -> bool {
        matches!(self, Self::End | Self::Return | Self::FunctionEnd)
    }
}

struct ScalarStep<'a> {
    file: &'a mut [u32; SCALAR_FILE],
    op: &'a Quick,
}

impl Operands for ScalarStep<'_> {
    #[inline(always)]
    fn low(&self, index: usize) -> u32 {
        self.file[usize::from(self.op.args[index]) % SCALAR_FILE]
    }

    #[inline(always)]
    fn high(&self, index: usize) -> u32 {
        self.file[(usize::from(self.op.args[index]) + 1) % SCALAR_FILE]
    }
}

impl Visitor for ScalarStep<'_> {
    type Output = ();

    #[inline(always)]
    fn visit<Shape, F: Function<Shape>>(self, function: F) {
        // Float functions never come this way; the test keeps their code out of the loop.
        if !F::SIGNATURE.float {
            let output = function.call(&self, &mut FloatEnv::new(Mode::empty(), false));
            let words = F::SIGNATURE.words;
            self.file[usize::from(self.op.dst)..][..words].copy_from_slice(&output.words[..words]);
            self.file[usize::from(self.op.flag)] = output.flag;
        }
    }
}

/// Two instructions that run as one.
struct FusedStep<'a> {
    file: &'a mut [u32; SCALAR_FILE],
    ops: [&'a Quick; 2],
}

impl PairVisitor for FusedStep<'_> {
    #[inline(always)]
    fn visit(self, first: Func, second: Func) {
        let (Self { file, ops }, env) = (self, &mut FloatEnv::new(Mode::empty(), false));
        let read = |file: &[u32; SCALAR_FILE], slot: u16| [file[usize::from(slot) % SCALAR_FILE], 0];
        let passed =
            first.evaluate_inline(&[read(file, ops[0].args[0]), read(file, ops[0].args[1]), [0; 2]], env).words;
        file[usize::from(ops[0].dst)] = passed[0];
        let output = second.evaluate_inline(&[read(file, ops[1].args[0]), passed, [0; 2]], env);
        file[usize::from(ops[1].dst)] = output.words[0];
        file[usize::from(ops[1].flag)] = output.flag;
    }
}

impl Wave {
    /// Runs at most `budget` instructions. Gives nothing if the wave can go on.
    pub(super) fn run(
        &mut self,
        code: &Code,
        memory: &mut Pages,
        budget: u64,
        observer: &mut impl Observer,
    ) -> Option<Stop> {
        let limit = self.executed.saturating_add(budget);
        loop {
            self.run_quick(code, limit, observer);
            // The end of a function is no instruction, so it needs no budget.
            if code.instructions[self.pc] == crate::micro::FUNCTION_END {
                return Some(Stop::FunctionEnd);
            }
            if self.executed == limit {
                return None;
            }
            let index = self.pc;
            let flow = self.execute(code, memory, observer);
            if !matches!(flow, Flow::Stop(Stop::Unsupported(_))) {
                self.executed += 1;
                observer.executed(index, matches!(flow, Flow::Jump(_) | Flow::Stop(Stop::Return)));
            }
            match flow {
                Flow::Next => self.pc += 1,
                Flow::Jump(target) => self.pc = target,
                Flow::Stop(stop) => return Some(stop),
            }
        }
    }

    /// Runs until `limit` instructions have run or the next one needs [`Self::execute`].
    #[inline(never)]
    fn run_quick(&mut self, code: &Code, limit: u64, observer: &mut impl Observer) {
        let (all, file) = (&code.quick[..], &mut *self.scalars);
        let (mut start, mut left) = (self.pc, limit - self.executed);
        loop {
            let stretch = &all[start..];
            let mut ops = stretch[..(stretch.len() as u64).min(left) as usize].iter();
            let allowed = ops.len();
            let (unfinished, target) = loop {
                let Some(op) = ops.next() else { break (0, None) };
                if let Some(fusion) = op.fusion
                    && let Some(next) = ops.next()
                {
                    fusion.visit(FusedStep { file, ops: [op, next] });
                    continue;
                } else if let Some(func) = op.func {
                    func.visit(ScalarStep { file, op });
                    continue;
                }
                // Without the hint, arithmetic pays for two indirect jumps: one on the kind, one on the function.
                std::hint::cold_path();
                let taken = match op.kind {
                    Kind::Nothing => continue,
                    Kind::BranchIfZero => file[usize::from(op.dst)] | file[usize::from(op.flag)] == 0,
                    Kind::BranchIfNotZero => file[usize::from(op.dst)] | file[usize::from(op.flag)] != 0,
                    Kind::Steps => break (1, None),
                };
                if taken {
                    break (0, Some(usize::from(op.args[0]) | usize::from(op.args[1]) << 16));
                }
            };
            let ran = allowed - ops.len() - unfinished;
            left -= ran as u64;
            if ran > 0 {
                observer.ran(start..start + ran, target.is_some());
            }
            match target {
                Some(target) => start = target,
                None => return (self.pc, self.executed) = (start + ran, limit - left),
            }
        }
    }
}
