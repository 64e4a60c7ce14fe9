//! The 12-byte form in which the interpreter's dispatch loop takes an instruction.
//!
//! Scalar integer arithmetic and branches, which are one step each, run straight from this form. Their constants are
//! pooled in the scalar file, so that every operand is a slot. Any other instruction is marked [`Kind::Steps`].

use rustc_hash::FxHashMap;

use super::fusion::Fusion;
use super::operation::{Alu, Micro, OUTSIDE, Pair, Word};
use crate::alu::Func;

/// The size of the interpreter's scalar file: registers and temporaries, then pooled constants.
pub(crate) const SCALAR_FILE: usize = 4096;
/// Slots that take dropped results.
const SINK: u8 = 252;
/// A slot that is always zero.
const ZERO: u8 = 255;
/// The slot of the first pooled constant.
pub(crate) const POOL: usize = 256;

/// What an instruction does if it calls no function.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    BranchIfZero,
    BranchIfNotZero,
    Nothing,
    /// Run the instruction's micro-operations.
    Steps,
}

/// An instruction as the dispatch loop takes it: every operand is a slot of the scalar file.
/// A branch tests `dst | flag` and has its target in the first two `args`.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(crate) struct Quick {
    /// Kept out of `kind`, so that the dispatch loop finds it with one test.
    pub func: Option<Func>,
    pub kind: Kind,
    /// Set if it and the next instruction can run as one.
    pub fusion: Option<Fusion>,
    pub dst: u8,
    pub flag: u8,
    pub args: [u16; 3],
}

impl Quick {
    const NOTHING: Self = Self { func: None, kind: Kind::Nothing, fusion: None, dst: 0, flag: 0, args: [0; 3] };
    pub(super) const STEPS: Self = Self { kind: Kind::Steps, ..Self::NOTHING };
}

const _: () = assert!(size_of::<Quick>() == 12);

/// Marks the first of two instructions if the second takes its result, which then becomes its second argument.
pub(super) fn fuse(pair: &mut [Quick]) {
    let [first, second] = pair else { return };
    let Some(fusion) = first.func.zip(second.func).and_then(|(first, second)| Fusion::of(first, second)) else {
        return;
    };
    let args = &mut second.args[..2];
    // The first one's flag is never written.
    let is_flag_dead = [SINK, second.flag].contains(&first.flag) && !args.contains(&first.flag.into());
    if let Some(taken) = args.iter().position(|&arg| arg == u16::from(first.dst)).filter(|_| is_flag_dead) {
        args.swap(taken, 1);
        first.fusion = Some(fusion);
    }
}

/// The constants that the quick forms read, from slot [`POOL`] on.
#[derive(Default)]
pub(super) struct Pool {
    pub words: Vec<u32>,
    slots: FxHashMap<[u32; 2], u16>,
}

impl Pool {
    /// The slot of an argument, if its words lie side by side or can be pooled.
    fn slot(&mut self, pair: Pair, words: usize) -> Option<u16> {
        match pair {
            [Word::Scalar(low), high] if words < 2 || high == Word::Scalar(low + 1) => Some(low.into()),
            [Word::Const(low), Word::Const(high)] => {
                let next = POOL + self.words.len();
                if next + 2 <= SCALAR_FILE && !self.slots.contains_key(&[low, high]) {
                    self.slots.insert([low, high], next as u16);
                    self.words.extend([low, high]);
                }
                self.slots.get(&[low, high]).copied()
            }
            _ => None,
        }
    }

    /// The quick form of an instruction with these steps, if it has one.
    pub fn quick(&mut self, steps: &[Micro]) -> Option<Quick> {
        let slot_or = |word, other| if let Word::Scalar(slot) = word { slot } else { other };
        match *steps {
            [] => Some(Quick::NOTHING),
            [Micro::Branch { test, if_zero, target }] if target != OUTSIDE => Some(Quick {
                func: None,
                fusion: None,
                kind: if if_zero { Kind::BranchIfZero } else { Kind::BranchIfNotZero },
                dst: slot_or(test[0], ZERO),
                flag: slot_or(test[1], ZERO),
                args: [target as u16, (target >> 16) as u16, 0],
            }),
            [Micro::Alu(alu @ Alu { func, args, results })] if !alu.is_vector() && !func.signature().float => {
                let words = func.signature().args;
                let args =
                    [self.slot(args[0], words[0])?, self.slot(args[1], words[1])?, self.slot(args[2], words[2])?];
                Some(Quick {
                    func: Some(func),
                    fusion: None,
                    kind: Kind::Nothing,
                    dst: slot_or(results[0], SINK),
                    flag: slot_or(results[2], SINK),
                    args,
                })
            }
            _ => None,
        }
    }
}
