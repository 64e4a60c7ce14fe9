//! Runs micro-operations on one wave.

use std::borrow::Cow;

use super::dispatch::Stop;
use super::observer::Observer;
use super::wave::Wave;
use crate::alu::{CHUNK, Chunk, Columns, FloatEnv, Mode};
use crate::isa::{Instruction, Operand, Sgpr};
use crate::memory::Pages;
use crate::micro::address;
use crate::micro::{Alu, Code, HwregBank, Micro, OUTSIDE, Rare, Word, lanes_of, scalar, vector};
use crate::micro::{Site, lower};

/// What follows a step.
pub(super) enum Flow {
    Next,
    Jump(usize),
    Stop(Stop),
}

/// Where MODE has the depth of the branch stack.
const CSP_SHIFT: u32 = Mode::CSP.bits().trailing_zeros();

pub(super) fn fault(message: impl Into<String>) -> Flow {
    Flow::Stop(Stop::Fault(message.into()))
}

pub(super) fn unsupported(reason: impl Into<String>) -> Flow {
    Flow::Stop(Stop::Unsupported(reason.into()))
}

impl Wave {
    /// Runs the instruction at `pc`.
    pub(super) fn execute(&mut self, code: &Code, memory: &mut Pages, observer: &mut impl Observer) -> Flow {
        self.run_steps(code, memory, &self.steps(code), observer)
    }

    /// The steps of the instruction at `pc`, under the present MODE.
    #[inline]
    pub(super) fn steps<'c>(&self, code: &'c Code) -> Cow<'c, [Micro]> {
        let index = self.pc;
        let controls = Mode::from_bits_retain(self.scalar(Word::MODE) & HwregBank(code.target).vector_controls());
        match code.instructions[index] {
            Instruction::Vector(_) | Instruction::VectorMemory(_) | Instruction::DataShare(_)
                if controls.contains(Mode::VSKIP) =>
            {
                Cow::Borrowed(&[])
            }
            Instruction::Vector(mut instruction) if controls.contains(Mode::GPR_IDX_EN) => {
                // M0 has the index in its low byte, and from bit 12 up a bit for each operand that it applies to.
                let m0 = self.scalar(Word::M0);
                for (bit, operand) in instruction.src.iter_mut().chain([&mut instruction.dst]).enumerate() {
                    if let (Operand::Vgpr(number), 1) = (operand, m0 >> (12 + bit) & 1) {
                        *number = number.wrapping_add(m0 as u8);
                    }
                }
                let mut steps = Vec::new();
                lower(
                    &Instruction::Vector(instruction),
                    code.target,
                    Site { next: 0, index_of: &|_| OUTSIDE },
                    &mut steps,
                );
                Cow::Owned(steps)
            }
            _ => Cow::Borrowed(code.steps(index)),
        }
    }

    fn run_steps(&mut self, code: &Code, memory: &mut Pages, steps: &[Micro], observer: &mut dyn Observer) -> Flow {
        steps
            .iter()
            .map(|step| self.run_step(code, memory, step, observer))
            .find(|flow| !matches!(flow, Flow::Next))
            .unwrap_or(Flow::Next)
    }

    pub(super) fn run_step(
        &mut self,
        code: &Code,
        memory: &mut Pages,
        step: &Micro,
        observer: &mut dyn Observer,
    ) -> Flow {
        let lane_count = self.target.lanes();
        match *step {
            Micro::Alu(ref alu) if alu.is_vector() => self.vector_alu(alu),
            Micro::Alu(ref alu) => {
                let mut env = self.float_env();
                let output = alu.func.evaluate(&alu.args.map(|pair| pair.map(|word| self.scalar(word))), &mut env);
                for (dst, value) in alu.results.into_iter().zip([output.words[0], output.words[1], output.flag]) {
                    self.set_scalar(dst, value);
                }
                self.record(env);
            }
            Micro::Unpack { dst, mask } => {
                let mask = self.pair(mask);
                self.write_lanes(dst, &Chunk(std::array::from_fn(|lane| (mask >> lane) as u32 & 1)));
            }
            Micro::Pack { dst, flag } => {
                let flags = self.lanes(flag, 0);
                let mask = (0..CHUNK).fold(0, |mask, lane| mask | u64::from(flags.0[lane] != 0) << lane);
                self.set_pair(dst, mask & self.exec());
            }
            Micro::ReadLane { dst, src, lane } => {
                let lane = lane.map_or(self.exec().trailing_zeros(), |lane| self.scalar(lane)) as usize % lane_count;
                self.prepare(src, 1 << lane);
                self.set_scalar(dst, self.lane(src, lane));
            }
            Micro::WriteLane { dst, src, lane } => {
                self.blend(dst, &Chunk::splat(self.scalar(src)), 1 << (self.scalar(lane) as usize % lane_count));
            }
            Micro::Permute(ref permute) => self.permute(permute),
            Micro::Memory(ref access) => return self.access(memory, access, observer),
            Micro::Atomic(ref atomic) => return self.atomic(memory, atomic, observer),
            Micro::Barrier => return Flow::Stop(Stop::Barrier),
            Micro::Branch { test, if_zero, .. } if (self.pair(test) == 0) != if_zero => {}
            Micro::Branch { target: OUTSIDE, .. } => return fault("the branch leaves the code"),
            Micro::Branch { target, .. } => return Flow::Jump(target as usize),
            Micro::Jump(address) => return Self::jump(code, self.pair(address)),
            Micro::Trap => return Flow::Stop(Stop::Trap),
            Micro::End => return Flow::Stop(Stop::End),
            Micro::FunctionEnd => return Flow::Stop(Stop::FunctionEnd),
            Micro::Rare(ref rare) => return self.rare(code, rare, observer),
        }
        Flow::Next
    }

    fn jump(code: &Code, address: u64) -> Flow {
        match code.index_at(address) {
            Some(index) => Flow::Jump(index),
            None if address == address::RETURN => Flow::Stop(Stop::Return),
            None => fault(format!("the jump to {address:#x} reaches no instruction")),
        }
    }

    pub(super) fn float_env(&self) -> FloatEnv {
        let mut env = HwregBank(self.target).float_env(self.scalar(Word::MODE));
        env.approximation = self.approximation;
        env
    }

    /// Adds the exceptions that `env` has gathered to the sticky flags.
    fn record(&mut self, env: FloatEnv) {
        if !env.raised.is_empty() && HwregBank::records_exceptions(self.scalar(Word::MODE)) {
            self.scalars[usize::from(scalar::EXCEPTIONS)] |= env.raised.bits();
            self.scalars_written[usize::from(scalar::EXCEPTIONS)] = true;
        }
    }

    /// Makes a word ready for [`Self::lane`] and [`Self::chunk`], and notes if the lanes `used` hold junk.
    #[inline]
    pub(super) fn prepare(&mut self, word: Word, used: u64) {
        if let Word::Vector(slot) = word {
            self.read_junk |= used & !self.vector(slot).known != 0;
        }
    }

    #[inline]
    pub(super) fn lane(&self, word: Word, lane: usize) -> u32 {
        if let Word::Vector(slot) = word { self.vectors[usize::from(slot)].values.0[lane] } else { self.scalar(word) }
    }

    /// Every lane of a word; a scalar is spread over `spare`.
    #[inline]
    fn chunk<'a>(&'a self, word: Word, spare: &'a mut Option<Chunk>) -> &'a Chunk {
        match word {
            Word::Vector(slot) => &self.vectors[usize::from(slot)].values,
            _ => spare.insert(Chunk::splat(self.scalar(word))),
        }
    }

    /// A copy of every lane of a word, of which the lanes `used` are read.
    pub(super) fn lanes(&mut self, word: Word, used: u64) -> Chunk {
        self.prepare(word, used);
        *self.chunk(word, &mut None)
    }

    fn blend(&mut self, slot: u16, values: &Chunk, lanes: u64) {
        let whole = lanes == self.target.all_lanes();
        let register = self.vector(slot);
        if whole {
            register.values = *values;
        } else {
            lanes_of(lanes).for_each(|lane| register.values.0[lane] = values.0[lane]);
        }
        register.known |= lanes;
        register.written |= lanes;
    }

    pub(super) fn write_lanes(&mut self, dst: Word, values: &Chunk) {
        match dst {
            Word::Vector(slot) => {
                self.blend(slot, values, if slot < vector::VGPR { self.target.all_lanes() } else { self.exec() })
            }
            Word::Scalar(_) => self.set_scalar(dst, values.0[0]),
            Word::Const(_) => {}
        }
    }

    fn vector_alu(&mut self, alu: &Alu) {
        let (exec, signature, mut env) = (self.exec(), alu.func.signature(), self.float_env());
        alu.args.as_flattened().iter().for_each(|&word| self.prepare(word, exec));
        let mut results = [Chunk::ZERO; 3];
        if signature.float && HwregBank::records_exceptions(self.scalar(Word::MODE)) {
            let mut last = None;
            for lane in lanes_of(exec) {
                let operands = alu.args.map(|pair| pair.map(|word| self.lane(word, lane)));
                // Lanes are mostly alike, and exact rounding is slow.
                let (_, output) = *last.insert(
                    last.filter(|&(same, _)| same == operands)
                        .unwrap_or_else(|| (operands, alu.func.evaluate(&operands, &mut env))),
                );
                [results[0].0[lane], results[1].0[lane]] = output.words;
                results[2].0[lane] = output.flag;
            }
            self.record(env);
        } else {
            let mut spare: [[Option<Chunk>; 2]; 3] = Default::default();
            let mut args: [[&[Chunk]; 2]; 3] = Default::default();
            for (arg, spare) in spare.iter_mut().enumerate() {
                for (word, spare) in spare.iter_mut().enumerate().take(signature.args[arg]) {
                    args[arg][word] = std::slice::from_ref(self.chunk(alu.args[arg][word], spare));
                }
            }
            alu.func.apply(
                self.simd,
                env,
                &mut Columns { chunks: 1, args, results: results.each_mut().map(std::slice::from_mut) },
            );
        }
        let flag = if signature.own_flag { 2 } else { 0 };
        for (dst, result) in alu.results.into_iter().zip([0, 1, flag]) {
            self.write_lanes(dst, &results[result]);
        }
    }

    fn rare(&mut self, code: &Code, step: &Rare, observer: &mut dyn Observer) -> Flow {
        let depth = self.scalar(Word::MODE) >> CSP_SHIFT;
        match *step {
            Rare::Relative { dst, dst_offset, src, src_offset } => {
                let values = self.lanes(src.read_at(self.scalar(src_offset), self.target), self.exec());
                if let Some(dst) = dst.offset_by(self.scalar(dst_offset), self.target) {
                    self.write_lanes(dst, &values);
                    self.note_written(dst);
                }
                self.read_junk |= !src.is_vector();
            }
            Rare::Fork { mask, target, next } => {
                let (exec, target) = (self.exec(), self.pair(target));
                // Each side is its lanes and its address. The one with fewer lanes runs first, unless it has none.
                let (mut now, mut later) = ((exec & self.pair(mask), target), (exec & !self.pair(mask), next));
                if later.0 != 0 && (now.0 == 0 || later.0.count_ones() < now.0.count_ones()) {
                    (now, later) = (later, now);
                }
                if later.0 != 0 {
                    for (pair, value) in Self::stack_entry(depth).into_iter().zip([later.0, later.1]) {
                        self.set_pair(pair, value);
                        pair.into_iter().for_each(|word| self.note_written(word));
                    }
                    self.set_scalar(Word::MODE, self.scalar(Word::MODE).wrapping_add(1 << CSP_SHIFT));
                }
                self.set_pair(Word::EXEC, now.0);
                if now.1 != next {
                    return Self::jump(code, now.1);
                }
            }
            Rare::Join { depth: saved } if self.scalar(saved) == depth => {}
            Rare::Join { .. } => {
                let [exec, address] = Self::stack_entry(depth.wrapping_sub(1) & 7).map(|pair| self.pair(pair));
                self.set_scalar(Word::MODE, self.scalar(Word::MODE).wrapping_sub(1 << CSP_SHIFT));
                self.set_pair(Word::EXEC, exec);
                return Self::jump(code, address);
            }
            Rare::Clock { dst } => match observer.clock(self.pc) {
                Some(cycle) => self.set_pair(dst, cycle),
                None => return unsupported("the clock needs the cycle model, which is off"),
            },
            Rare::Unsupported(ref reason) => return unsupported(reason),
        }
        Flow::Next
    }

    /// The registers that hold EXEC and the address of an entry of the branch stack.
    fn stack_entry(depth: u32) -> [[Word; 2]; 2] {
        [0, 2].map(|pair| [0, 1].map(|word| Word::sgpr(Sgpr(4 * depth as u8), pair + word)))
    }

    fn note_written(&mut self, word: Word) {
        if let Word::Scalar(slot) = word {
            self.scalars_written[usize::from(slot)] = true;
        }
    }
}
