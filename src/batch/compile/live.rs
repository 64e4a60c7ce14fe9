//! Which registers may yet be read. Most carries, overflows and SCCs never are.

use crate::micro::{Alu, Cell, Micro, Rare, Word, scalar, vector};

const SCALARS: usize = 256;
type Bits = [u64; (SCALARS + vector::COUNT).div_ceil(64)];

/// A set of registers. A write to a VGPR leaves the lanes that are off alone, so those count apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Live {
    on: Bits,
    off: Bits,
}

/// The word and the bit of a register.
fn locate(word: Word) -> (usize, u64) {
    let index = match word {
        Word::Const(_) => return (0, 0),
        Word::Scalar(slot) => usize::from(slot),
        Word::Vector(slot) => SCALARS + usize::from(slot),
    };
    (index / 64, 1 << (index % 64))
}

impl Live {
    /// Every lane of the registers that `is_live` picks. Temporaries do not outlive an instruction.
    pub fn new(is_live: impl Fn(Cell) -> bool) -> Self {
        let mut live = Self::default();
        let vgprs = (vector::VGPR..vector::COUNT as u16).map(Word::Vector);
        let registers = (0..scalar::TEMPORARY).map(Word::Scalar).chain(vgprs);
        registers.filter(|word| word.cell().is_some_and(&is_live)).for_each(|word| live.read_every_lane(word));
        live
    }

    pub fn union(self, other: Self) -> Self {
        let or = |a: Bits, b: Bits| std::array::from_fn(|index| a[index] | b[index]);
        Self { on: or(self.on, other.on), off: or(self.off, other.off) }
    }

    /// Whether the word may be read, in a lane that is on. Steps use EXEC and MODE unannounced.
    pub fn is_on(&self, word: Word) -> bool {
        let (index, bit) = locate(word);
        self.on[index] & bit != 0 || word == Word::MODE || Word::EXEC.contains(&word)
    }

    /// Whether a lane that is off may be read.
    pub fn is_off(&self, word: Word) -> bool {
        let (index, bit) = locate(word);
        self.off[index] & bit != 0
    }

    pub fn read(&mut self, word: Word) {
        let (index, bit) = locate(word);
        self.on[index] |= bit;
    }

    fn read_every_lane(&mut self, word: Word) {
        self.read(word);
        if let Word::Vector(vector::VGPR..) = word {
            let (index, bit) = locate(word);
            self.off[index] |= bit;
        }
    }

    /// Moves back over a write.
    pub fn overwrite(&mut self, word: Word) {
        let (index, bit) = locate(word);
        self.on[index] &= !bit;
        if Word::EXEC.contains(&word) {
            // Any lane may have been on before, or off.
            let first = SCALARS + usize::from(vector::VGPR);
            for index in first / 64..self.on.len() {
                let vgprs = u64::MAX << first.saturating_sub(64 * index);
                let either = (self.on[index] | self.off[index]) & vgprs;
                (self.on[index], self.off[index]) = (self.on[index] | either, either);
            }
        }
    }

    /// Moves back over what only reads the arguments of a call.
    pub fn read_args(&mut self, alu: &Alu) {
        alu.args.as_flattened().iter().for_each(|&word| self.read(word));
    }

    /// Moves back over a step.
    pub fn undo(&mut self, step: &Micro) {
        // The other lanes of a `WriteLane` stay as they were.
        if !matches!(step, Micro::WriteLane { .. }) {
            step.visit_words(|_| {}, |written| self.overwrite(written));
        }
        step.visit_words(|read| self.read(read), |_| {});
        match step {
            Micro::ReadLane { src, .. } => self.read_every_lane(*src),
            Micro::Rare(rare) if let Rare::Relative { dst, src, src_offset, .. } = **rare => {
                if Word::EXEC.contains(&dst) {
                    self.overwrite(dst);
                }
                self.read(src);
                match (src_offset, src.is_vector()) {
                    (Word::ZERO, _) => {}
                    (_, true) => (vector::VGPR..vector::AGPR).for_each(|slot| self.read(Word::Vector(slot))),
                    (_, false) => (0..scalar::VCC).for_each(|slot| self.read(Word::Scalar(slot))),
                }
            }
            Micro::Permute(permute) if permute.reads_inactive => self.read_every_lane(permute.src),
            _ => {}
        }
    }
}
