//! Drops results that nothing reads: most carries, overflows and SCCs.

use crate::alu::Func;
use crate::wave::Code;
use crate::wave::micro::{Micro, Word, scalar, vector};

/// The scalar slots and vector temporaries that may yet be read. A VGPR always may, since a
/// write to it can leave lanes alone.
#[derive(Clone, Copy)]
struct Live {
    scalars: [bool; 256],
    temporaries: [bool; vector::VGPR as usize],
}

impl Live {
    fn new(is_live: impl Fn(u8) -> bool) -> Self {
        Self {
            scalars: std::array::from_fn(|slot| slot < scalar::TEMPORARY.into() && is_live(slot as u8)),
            temporaries: [false; _],
        }
    }

    /// Marks a word, and says whether it was live. What steps use unannounced stays live.
    fn set(&mut self, word: Word, live: bool) -> bool {
        match word {
            Word::Const(_) => false,
            Word::Scalar(scalar::MODE | scalar::EXCEPTIONS) => true,
            _ if Word::EXEC.contains(&word) => true,
            Word::Scalar(slot) => std::mem::replace(&mut self.scalars[usize::from(slot)], live),
            Word::Vector(slot) => {
                self.temporaries.get_mut(usize::from(slot)).is_none_or(|known| std::mem::replace(known, live))
            }
        }
    }

    /// Removes the dead ones of `results`, and says whether any is left.
    fn keep(&mut self, results: &mut [Word]) -> bool {
        for result in results.iter_mut() {
            if !self.set(*result, false) {
                *result = Word::NOWHERE;
            }
        }
        results.iter().any(|result| *result != Word::NOWHERE)
    }

    /// Moves back over a step, and says whether it is needed.
    fn undo(&mut self, step: &mut Micro) -> bool {
        let needed = match step {
            Micro::Alu(alu) => {
                // A float operation may raise exceptions that are read.
                let needed = self.keep(&mut alu.results) || alu.func.signature().float;
                alu.func = match (alu.func, alu.results[2]) {
                    (Func::AddCarryOut | Func::AddOverflow, Word::NOWHERE) => Func::Add32,
                    (Func::SubBorrowOut | Func::SubOverflow, Word::NOWHERE) => Func::Sub32,
                    (func, _) => func,
                };
                needed
            }
            Micro::Pack { dst, .. } => self.keep(dst),
            _ => true,
        };
        if needed {
            step.visit_words(|read| _ = self.set(read, true), |_| {});
        }
        needed
    }
}

/// The steps of each of the `reachable` instructions, which are in order. At the end of a run only
/// the `observed` scalars count; where it branches or calls, all do.
pub(super) fn simplified(code: &Code, reachable: &[usize], observed: &dyn Fn(u8) -> bool) -> Vec<(usize, Vec<Micro>)> {
    let (everything, at_end) = (Live::new(|_| true), Live::new(observed));
    let mut live = everything;
    let simplify = |&index: &usize| {
        let mut kept = Vec::new();
        for mut step in code.steps(index).iter().rev().cloned() {
            match step {
                Micro::End | Micro::FunctionEnd => live = at_end,
                Micro::Jump(_) | Micro::Branch { .. } | Micro::Rare(_) => {
                    live = Live {
                        temporaries: live.temporaries,
                        scalars: std::array::from_fn(|slot| live.scalars[slot] | everything.scalars[slot]),
                    }
                }
                _ => {}
            }
            kept.extend(live.undo(&mut step).then_some(step));
        }
        kept.reverse();
        (index, kept)
    };
    reachable.iter().rev().map(simplify).collect()
}
