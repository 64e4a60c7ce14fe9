//! The registers of one wave.

use crate::alu::{Approximation, Chunk};
use crate::memory::Junk;
use crate::micro::{BitSlice, Cell, Code, HwregBank, POOL, Pair, SCALAR_FILE, Word, scalar, vector};
use crate::simd::SimdLevel;
use crate::target::Target;

/// A set of scalar slots.
pub(super) type Slots = [bool; POOL];

/// A vector register, with a bit for each lane in each mask.
#[derive(Clone)]
pub(super) struct Lanes {
    pub values: Chunk,
    /// Set at the start or written since.
    pub known: u64,
    pub written: u64,
    /// The bits that were set at the start in lanes that are not wholly known.
    pub partly: u32,
}

/// One wave, at some point of its code.
#[derive(Clone)]
pub(crate) struct Wave {
    pub target: Target,
    /// The index of the next instruction, or of the one at which the run stopped.
    pub pc: usize,
    /// How many instructions have run.
    pub executed: u64,
    pub approximation: Approximation,
    pub(super) scalars: Box<[u32; SCALAR_FILE]>,
    /// The scalars that were given a value from outside.
    pub(super) scalars_set: Slots,
    /// Those that were written where [`ScalarUse`](super::ScalarUse) cannot see.
    pub(super) scalars_written: Slots,
    /// Grows to the highest register used.
    pub(super) vectors: Vec<Lanes>,
    /// The number of lane 0 among the workitems that run.
    pub first_workitem: usize,
    pub(super) junk: Junk,
    pub(super) simd: SimdLevel,
    /// Whether junk was read from a VGPR, from memory or through an index.
    pub(super) read_junk: bool,
    /// The value of `executed` when it last loaded from a grid's buffer.
    pub(super) last_buffer_load: Option<u64>,
    /// Where to note each store, with its lane, for a trace.
    pub store_log: Option<Vec<(BitSlice, usize)>>,
}

impl Wave {
    /// Wave `number` of its workgroup, about to run instruction `entry`, with every lane on and the default MODE.
    pub fn new(code: &Code, entry: usize, number: usize, junk: Junk) -> Self {
        let mut scalars = Box::new([0; SCALAR_FILE]);
        for slot in 0..=scalar::SCC {
            scalars[usize::from(slot)] = junk.word(Cell::Scalar(slot), 0);
        }
        scalars[POOL..][..code.pool.len()].copy_from_slice(&code.pool);
        let mut wave = Self {
            target: code.target,
            pc: entry,
            executed: 0,
            approximation: Approximation::Hardware,
            scalars,
            scalars_set: [false; POOL],
            scalars_written: [false; POOL],
            vectors: Vec::new(),
            first_workitem: number * code.target.lanes(),
            junk,
            simd: SimdLevel::default(),
            read_junk: false,
            last_buffer_load: None,
            store_log: None,
        };
        for slot in scalar::EXEC..scalar::TEMPORARY {
            if let Some(value) = Self::starting_scalar(code.target, slot) {
                wave.set_register(Cell::Scalar(slot), 0, value, u32::MAX);
            }
        }
        wave
    }

    /// What a scalar slot starts with, unless that is junk.
    pub fn starting_scalar(target: Target, slot: u8) -> Option<u32> {
        match slot {
            _ if slot & !1 == scalar::EXEC => Some((target.all_lanes() >> (32 * (slot & 1))) as u32),
            scalar::MODE => Some(HwregBank(target).default_mode()),
            scalar::EXCEPTIONS | scalar::PRIORITY => Some(0),
            _ => None,
        }
    }

    /// The active lanes.
    pub fn exec(&self) -> u64 {
        self.pair(Word::EXEC) & self.target.all_lanes()
    }

    /// The value of a word that is the same for all lanes.
    #[inline]
    pub(super) fn scalar(&self, word: Word) -> u32 {
        match word {
            Word::Const(value) => value,
            Word::Scalar(slot) => self.scalars[usize::from(slot)],
            Word::Vector(slot) => self.register(Cell::Vector(slot), 0),
        }
    }

    pub(super) fn pair(&self, [low, high]: Pair) -> u64 {
        u64::from(self.scalar(high)) << 32 | u64::from(self.scalar(low))
    }

    pub(super) fn set_scalar(&mut self, word: Word, value: u32) {
        if let Word::Scalar(slot) = word {
            self.scalars[usize::from(slot)] = value;
        }
    }

    pub(super) fn set_pair(&mut self, [low, high]: Pair, value: u64) {
        self.set_scalar(low, value as u32);
        self.set_scalar(high, (value >> 32) as u32);
    }

    #[inline]
    pub(super) fn vector(&mut self, slot: u16) -> &mut Lanes {
        if self.vectors.len() <= usize::from(slot) {
            self.grow_to(slot);
        }
        &mut self.vectors[usize::from(slot)]
    }

    #[cold]
    fn grow_to(&mut self, slot: u16) {
        for fresh in self.vectors.len() as u16..=slot {
            let values = match fresh {
                ..vector::TEMPORARY => Chunk(std::array::from_fn(|lane| vector::lanes_below(fresh, lane))),
                _ => {
                    let (junk_in, junk) = (Junk::of(Cell::Vector(fresh)), self.junk);
                    Chunk(std::array::from_fn(|lane| junk_in(junk, lane)))
                }
            };
            self.vectors.push(Lanes {
                values,
                known: if fresh < vector::VGPR { u64::MAX } else { 0 },
                written: 0,
                partly: 0,
            });
        }
    }

    /// The value of a register. `lane` matters only where it has lanes.
    pub(super) fn register(&self, cell: Cell, lane: usize) -> u32 {
        match cell {
            Cell::Scalar(scalar::SCC) => (self.scalar(Word::SCC) != 0).into(),
            Cell::Scalar(slot) => self.scalars[usize::from(slot)],
            Cell::Vector(slot) if let Some(lanes) = self.vectors.get(usize::from(slot)) => lanes.values.0[lane],
            _ => self.junk.word(cell, lane),
        }
    }

    /// Gives the bits `mask` of a register a value from outside the program.
    pub(super) fn set_register(&mut self, cell: Cell, lane: usize, value: u32, mask: u32) {
        let merged = self.register(cell, lane) & !mask | value & mask;
        if let Cell::Scalar(slot) = cell {
            self.scalars[usize::from(slot)] = merged & HwregBank(self.target).writable(slot);
            self.scalars_set[usize::from(slot)] = true;
        } else if let Cell::Vector(slot) = cell {
            let lanes = self.vector(slot);
            lanes.values.0[lane] = merged;
            lanes.known |= u64::from(mask == u32::MAX) << lane;
            lanes.partly |= if mask == u32::MAX { 0 } else { mask };
        }
    }

    /// Whether the bits `mask` of a register were set or, for a VGPR, written.
    pub(super) fn is_known(&self, cell: Cell, lane: usize, mask: u32) -> bool {
        match cell {
            Cell::Scalar(slot) => self.scalars_set[usize::from(slot)],
            Cell::Vector(slot) if let Some(lanes) = self.vectors.get(usize::from(slot)) => {
                lanes.known >> lane & 1 != 0 || mask & !lanes.partly == 0
            }
            _ => false,
        }
    }

    /// Each VGPR that the program wrote, with the lanes written.
    pub fn written_vectors(&self) -> impl Iterator<Item = (u16, u64)> {
        (0..)
            .zip(&self.vectors)
            .skip(vector::VGPR.into())
            .filter(|(_, lanes)| lanes.written != 0)
            .map(|(slot, lanes)| (slot, lanes.written))
    }
}
