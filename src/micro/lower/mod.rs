//! Lowers an instruction to micro-operations. All that operands and modifiers mean is here.

mod control;
mod data_share;
mod lanes;
mod memory;
mod scalar;
mod vector;

use super::address::{PRIVATE_APERTURE, SHARED_APERTURE};
use super::operation::{Alu, Micro, Pair, Rare, Word};
use crate::alu::Func;
use crate::isa::{Instruction, Operand, Sgpr, Special, Type};
use crate::target::{Target, WaveSize};

/// The reason that an instruction cannot run.
type Lowered<T = ()> = Result<T, String>;

/// Where an instruction lies.
pub(crate) struct Site<'a> {
    /// The address after it.
    pub next: u64,
    /// The index of the instruction at an address.
    pub index_of: &'a dyn Fn(u64) -> u32,
}

struct Lowering<'a> {
    target: Target,
    site: Site<'a>,
    steps: &'a mut Vec<Micro>,
    next_scalar: u8,
    next_vector: u16,
    /// The source that DPP has taken from other lanes, and its words.
    crossed: Option<(usize, Pair)>,
}

/// Appends the steps of `instruction`.
pub(crate) fn lower(instruction: &Instruction, target: Target, site: Site, steps: &mut Vec<Micro>) {
    let start = steps.len();
    let mut lowering = Lowering {
        target,
        site,
        steps,
        next_scalar: crate::micro::scalar::TEMPORARY,
        next_vector: crate::micro::vector::TEMPORARY,
        crossed: None,
    };
    let lowered = match instruction {
        Instruction::Scalar(instruction) => lowering.scalar(instruction),
        Instruction::ScalarMemory(instruction) => lowering.scalar_memory(instruction),
        Instruction::Vector(instruction) if let Some(dpp) = instruction.dpp => lowering.dpp(instruction, dpp),
        Instruction::Vector(instruction) => lowering.vector(instruction),
        Instruction::Dual(instruction) => lowering.dual(instruction),
        Instruction::VectorMemory(instruction) => lowering.vector_memory(instruction),
        Instruction::DataShare(instruction) => lowering.data_share(instruction),
        Instruction::Unmodelled { .. } => Err(NOT_MODELLED.into()),
    };
    if let Err(reason) = lowered {
        steps.truncate(start);
        steps.push(Micro::Rare(Box::new(Rare::Unsupported(reason))));
    }
}

const NOT_MODELLED: &str = "the instruction is not modelled";

/// One word as an argument.
fn narrow(word: Word) -> Pair {
    [word, Word::ZERO]
}

/// Dword `index` of a register operand; zero if there is none.
fn register(operand: Operand, index: u8) -> Word {
    match operand {
        Operand::Sgpr(first) => Word::sgpr(first, index),
        Operand::Vgpr(first) => Word::Vector(crate::micro::vector::VGPR + u16::from(first.wrapping_add(index))),
        Operand::Agpr(first) => Word::Vector(crate::micro::vector::AGPR + u16::from(first.wrapping_add(index))),
        _ => Word::ZERO,
    }
}

/// Whether only a trap handler may write `operand`.
fn is_privileged(operand: Operand) -> bool {
    matches!(operand, Operand::Sgpr(sgpr) if (Sgpr::TTMP..Sgpr::M0).contains(&sgpr) || sgpr >= Sgpr::TBA)
}

/// Dword `index` of a destination.
fn written(operand: Operand, index: u8) -> Word {
    if is_privileged(operand) { Word::NOWHERE } else { register(operand, index) }
}

impl Lowering<'_> {
    fn temporary(&mut self, vector: bool) -> Word {
        if vector {
            self.next_vector += 1;
            debug_assert!(self.next_vector <= crate::micro::vector::VGPR);
            Word::Vector(self.next_vector - 1)
        } else {
            self.next_scalar += 1;
            Word::Scalar(self.next_scalar - 1)
        }
    }

    fn rare(&mut self, step: Rare) {
        self.steps.push(Micro::Rare(Box::new(step)));
    }

    /// Calls `func`. The words that it lacks are dropped from `args` and `results`.
    fn call(&mut self, func: Func, args: &[Pair], mut results: [Word; 3]) {
        let signature = func.signature();
        let args = [0, 1, 2].map(|arg| match (args.get(arg), signature.args[arg]) {
            (Some(&pair), 2) => pair,
            (Some(pair), 1) => narrow(pair[0]),
            _ => Word::pair(0),
        });
        results[signature.words..2].fill(Word::NOWHERE);
        self.steps.push(Micro::Alu(Alu { func, args, results }));
    }

    /// `dst = func(args)`, on single words.
    fn assign(&mut self, dst: Word, func: Func, args: &[Word]) {
        let args = [0, 1, 2].map(|arg| narrow(args.get(arg).copied().unwrap_or(Word::ZERO)));
        self.call(func, &args, [dst, Word::NOWHERE, Word::NOWHERE]);
    }

    /// `func(args)`, in a temporary.
    fn value(&mut self, func: Func, args: &[Word]) -> Word {
        let dst = self.temporary(args.iter().any(|arg| arg.is_vector()));
        self.assign(dst, func, args);
        dst
    }

    fn copy(&mut self, dst: Word, src: Word) {
        if dst != Word::NOWHERE {
            self.assign(dst, Func::Mov32, &[src]);
        }
    }

    fn copy_pair(&mut self, dst: Pair, src: Pair) {
        self.copy(dst[0], src[0]);
        self.copy(dst[1], src[1]);
    }

    /// Replaces the bits `mask` of `dst` with those of `src`.
    fn insert(&mut self, dst: Word, mask: u32, src: Word) {
        self.assign(dst, Func::Bfi, &[Word::Const(mask), src, dst]);
    }

    /// `bits` bits of `word` from `offset`, which end at or below bit 31.
    fn field(&mut self, word: Word, offset: u32, bits: u32, signed: bool) -> Word {
        let func = if signed { Func::BfeI32 } else { Func::BfeU32 };
        if bits == 32 { word } else { self.value(func, &[word, Word::Const(offset), Word::Const(bits)]) }
    }

    /// A lane mask without the word that wave32 ignores.
    fn mask(&self, pair: Pair) -> Pair {
        if self.target.wave_size() == WaveSize::Wave32 { narrow(pair[0]) } else { pair }
    }

    /// `bit` if a lane mask is empty, else zero.
    fn bit_if_empty(&mut self, mask: Pair, bit: u32) -> Word {
        let any = self.value(Func::Or32, &self.mask(mask));
        self.value(Func::Select32, &[Word::ZERO, Word::Const(bit), any])
    }

    fn source(&mut self, operand: Operand, ty: Type, literal: u32) -> Lowered<Pair> {
        let aperture = |high: u32, low: u32| [Word::Const(low), Word::Const(high)];
        let pair = match operand {
            Operand::Special(Special::Scc) => {
                narrow(self.value(Func::Select32, &[Word::Const(1), Word::ZERO, Word::SCC]))
            }
            Operand::Special(Special::Vccz) => narrow(self.bit_if_empty(Word::VCC, 1)),
            Operand::Special(Special::Execz) => narrow(self.bit_if_empty(Word::EXEC, 1)),
            Operand::Special(Special::SharedBase) => aperture(SHARED_APERTURE, 0),
            Operand::Special(Special::SharedLimit) => aperture(SHARED_APERTURE, u32::MAX),
            Operand::Special(Special::PrivateBase) => aperture(PRIVATE_APERTURE, 0),
            Operand::Special(Special::PrivateLimit) => aperture(PRIVATE_APERTURE, u32::MAX),
            Operand::Special(_) => return Err("its source needs the rest of a GPU".into()),
            _ => operand.constant(ty, literal, self.target).map_or([0, 1].map(|i| register(operand, i)), Word::pair),
        };
        Ok(if ty.dwords(self.target) > 1 { pair } else { narrow(pair[0]) })
    }

    fn destination(&self, operand: Operand, ty: Type) -> Pair {
        [0, 1].map(|index| if index < ty.dwords(self.target) { written(operand, index) } else { Word::NOWHERE })
    }

    /// A move whose source, destination or both M0 offsets.
    fn move_relative(&mut self, dst: Pair, src: Pair, [source, destination, split]: [bool; 3]) {
        let mut offset = |used: bool, at: u32| match (used, split) {
            (false, _) => Word::ZERO,
            // A pair ignores the low bit of its number.
            (true, false) if dst[1] != Word::NOWHERE => self.value(Func::AndNot32, &[Word::M0, Word::Const(1)]),
            (true, false) => Word::M0,
            (true, true) => self.field(Word::M0, at, 10, false),
        };
        let (src_offset, dst_offset) = (offset(source, 0), offset(destination, 16));
        for (dst, src) in dst.into_iter().zip(src).filter(|&(dst, _)| dst != Word::NOWHERE) {
            self.rare(Rare::Relative { dst, dst_offset, src, src_offset });
        }
    }
}
