//! The registers and memory of the waves that are on one path.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::alu::Func;
use crate::batch::cells::Cells;
use crate::batch::compile::plan::Plan;
use crate::batch::size::BatchSize;
use crate::batch::value::{Column, Value, charge};
use crate::interpreter::Wave;
use crate::memory::{Accesses, Addresses, Fills, Junk, Regions, Shared};
use crate::micro::{BitSlice, address};
use crate::micro::{Cell, HwregBank, Word, scalar, vector};

/// What finding a memory cell costs, in the units of [`work`](crate::batch::work).
const CELL_WORK: u64 = 25;

/// A batch that holds more stack than this many chunks, 64 MiB, goes to the interpreter.
const MAX_CHUNKS: usize = 1 << 18;

/// Some waves of a batch, all at the same instruction. Values mean nothing in the other waves.
#[derive(Clone)]
pub(crate) struct State<'p> {
    pub(super) plan: &'p Plan<'p>,
    pub size: BatchSize,
    pub(super) pc: usize,
    /// All ones for each wave that is here.
    pub active: Value,
    /// The same for each wave that was there at the start.
    pub(super) started: Value,
    fills: Fills,
    pub(super) regions: &'p Regions,
    pub(super) memory: &'p RefCell<dyn Shared + 'p>,
    /// The registers that the code names. Nothing stands for junk that has not been needed yet.
    registers: Vec<Option<Value>>,
    /// What some cells hold until they are set. A kernel is given far more than it reads.
    pub given: Option<&'p FxHashMap<Cell, Value>>,
    /// The stack, what the dispatcher provides, and any other register that was set from outside.
    others: FxHashMap<Cell, Value>,
    /// A bit for each way that each conditional branch has gone.
    pub edges: Vec<Value>,
    /// A flag for each lane that EXEC has on, once it has been worked out.
    pub(super) exec: Option<Value>,
}

impl<'p> State<'p> {
    /// Every wave, as [`Wave::new`] would make each from its workgroup's fill.
    pub fn new(
        plan: &'p Plan<'p>,
        size: BatchSize,
        fills: Fills,
        regions: &'p Regions,
        memory: &'p RefCell<dyn Shared + 'p>,
    ) -> Self {
        Self {
            plan,
            size,
            pc: plan.entry,
            active: Value::ONES,
            started: Value::ONES,
            fills,
            regions,
            memory,
            registers: vec![None; plan.registers.len()],
            given: None,
            others: FxHashMap::with_capacity_and_hasher(7, Default::default()),
            edges: vec![Value::ZERO; (2 * plan.branches.len()).div_ceil(32)],
            exec: None,
        }
    }

    #[inline(always)]
    pub(super) fn peek(&self, cell: Cell) -> Option<&Value> {
        match self.registers.get(self.plan.position(cell)) {
            Some(register) => register.as_ref(),
            None => self.peek_other(cell),
        }
    }

    fn peek_other(&self, cell: Cell) -> Option<&Value> {
        charge(CELL_WORK);
        self.others.get(&cell)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, cell: Cell, value: Value) {
        if matches!(cell, Cell::Scalar(slot) if slot & !1 == scalar::EXEC) {
            self.exec = None;
        }
        match self.registers.get_mut(self.plan.position(cell)) {
            Some(register) => *register = Some(value),
            None => self.put_other(cell, value),
        }
    }

    fn put_other(&mut self, cell: Cell, value: Value) {
        charge(2 * CELL_WORK);
        self.others.insert(cell, value);
    }

    /// What a cell holds before anything sets it.
    fn untouched(&self, cell: Cell) -> Value {
        match cell {
            _ if let Some(value) = self.given.and_then(|given| given.get(&cell)) => return value.clone(),
            Cell::Scalar(slot) if let Some(word) = Wave::starting_scalar(self.plan.code.target, slot) => {
                return Value::Const(word);
            }
            Cell::Vector(slot @ ..vector::TEMPORARY) => {
                return self.size.by_lane(|lane| vector::lanes_below(slot, lane));
            }
            Cell::Global(address) if let Some(word) = self.plan.code.constants.dword(address) => {
                return Value::Const(word);
            }
            _ => {}
        }
        let (size, junk_in, fills) = (self.size, Junk::of(cell), self.fills.series());
        // With the lanes alike, a register of junk costs a word for each wave.
        let by_lane = cell.has_lanes() && !matches!(self.fills, Fills::Alike(_));
        let (lane_bits, chunks) =
            if by_lane { (size.lanes.ilog2(), size.lane_chunks()) } else { (0, size.wave_chunks()) };
        let column = Column::build(chunks, |words| {
            size.simd.vectorize(
                #[inline(always)]
                move || {
                    let (shift, last_lane) = (lane_bits + size.group_shift, (1 << lane_bits) - 1);
                    for (word, element) in words.iter_mut().zip(0u32..) {
                        *word = junk_in(fills(element >> shift), (element & last_lane) as usize);
                    }
                },
            );
        });
        if by_lane { Value::Lanes(column) } else { Value::Waves(column) }
    }

    #[inline(never)]
    fn fill(&mut self, cell: Cell) -> Value {
        let value = self.untouched(cell);
        self.put(cell, value.clone());
        value
    }

    /// The address of a cell, if it is held by the memory that the waves share.
    pub fn shared_address(&self, cell: Cell) -> Option<u64> {
        let Cell::Global(address) = cell else { return None };
        (!self.regions.is_reserved(address)).then_some(address)
    }

    /// Replaces the bits `mask` of a cell that is not shared.
    pub fn set_cell(&mut self, cell: Cell, value: Value, mask: u32) {
        let mask =
            if let Cell::Scalar(slot) = cell { mask & HwregBank(self.plan.code.target).writable(slot) } else { mask };
        let merged = match mask {
            u32::MAX => value,
            _ => self.size.compute(Func::Bfi, [&Value::Const(mask), &value, &self.cell(cell)]),
        };
        self.put(cell, merged);
    }

    /// What `slice` takes of the words of a value, in its place in the cell.
    pub fn sliced(&self, slice: BitSlice, words: &[Value]) -> Value {
        let word = |index: u32| words.get(index as usize).unwrap_or(&Value::ZERO);
        let aligned = match (slice.offset / 32, slice.offset % 32) {
            (index, 0) => word(index).clone(),
            (index, at) => self.size.compute(Func::AlignBit, [word(index + 1), word(index), &Value::Const(at)]),
        };
        self.size.shifted(aligned, Func::Lshl32, slice.shift)
    }

    /// Spreads the words of a value over some slices that are not shared, wherever `on` is not zero.
    pub fn write_slices(&mut self, slices: &[BitSlice], words: &[Value], on: &Value) {
        for &slice in slices {
            let mut value = self.sliced(slice, words);
            if !on.is(&Value::ONES) {
                value = self.size.select(on, &value, &self.cell(slice.cell));
            }
            self.set_cell(slice.cell, value, slice.mask());
        }
    }

    /// Whether lanes with the same stack address could load different values.
    pub(super) fn has_lanes_on_stack(&self) -> bool {
        !matches!(self.fills, Fills::Alike(_))
            || self.others.iter().any(|(cell, value)| matches!(cell, Cell::Private(_)) && value.has_lanes())
    }

    pub(super) fn is_full(&self) -> bool {
        let lanes = if self.size.lane_chunks() > 64 { self.size.wave_chunks() } else { self.size.lane_chunks() };
        self.others.len() * lanes > MAX_CHUNKS
    }

    /// The dwords of the dispatch packet and the arguments that have been set.
    pub fn provided(&self) -> impl Iterator<Item = (u64, &Value)> {
        let given = self.given.into_iter().flatten().filter(|(cell, _)| !self.others.contains_key(cell));
        given.chain(&self.others).filter_map(|(cell, value)| match *cell {
            Cell::Global(at) if !(address::CODE..address::END).contains(&at) => Some((at, value)),
            _ => None,
        })
    }

    pub(super) fn read(&mut self, word: Word) -> Value {
        match word {
            Word::Const(value) => Value::Const(value),
            Word::Scalar(slot) => self.raw(Cell::Scalar(slot)),
            Word::Vector(slot) => self.raw(Cell::Vector(slot)),
        }
    }

    #[inline(always)]
    fn raw(&mut self, cell: Cell) -> Value {
        match self.peek(cell) {
            Some(value) => value.clone(),
            None => self.fill(cell),
        }
    }

    /// Writes a result; a VGPR only in the active lanes.
    pub(super) fn write(&mut self, word: Word, mut value: Value) {
        let Some(cell) = word.cell() else { return };
        if let Cell::Vector(vector::VGPR..) = cell {
            let exec = self.exec_flags();
            if !exec.is(&Value::ONES) {
                value = self.size.select(&exec, &value, &self.raw(cell));
            }
        }
        self.put(cell, value);
    }

    /// Takes in the waves of `other`, which are at the same instruction.
    pub(super) fn absorb(&mut self, mut other: Self) {
        let only_here = self.others.keys().filter(|cell| !other.others.contains_key(cell));
        let others: Vec<Cell> = other.others.keys().chain(only_here).copied().collect();
        let live = self.plan.live_at(self.pc);
        let registers = self.plan.registers.iter().filter(|word| live.is_on(**word) || live.is_off(**word));
        for cell in registers.filter_map(|word| word.cell()).chain(others) {
            match (self.peek(cell), other.peek(cell)) {
                _ if matches!(cell, Cell::Vector(..vector::TEMPORARY)) => {}
                (None, None) => {}
                (Some(ours), Some(theirs)) if ours.is(theirs) => {}
                _ => {
                    let merged = self.size.select(&other.active.clone(), &other.raw(cell), &self.raw(cell));
                    self.put(cell, merged);
                }
            }
        }
        for (ours, theirs) in self.edges.iter_mut().zip(&other.edges) {
            *ours = self.size.select(&other.active, theirs, ours);
        }
        self.active = self.size.compute(Func::Or32, [&self.active, &other.active]);
        self.exec = None;
    }
}

impl Cells for State<'_> {
    fn size(&self) -> BatchSize {
        self.size
    }

    fn cell(&mut self, cell: Cell) -> Value {
        let size = self.size;
        match self.shared_address(cell) {
            Some(address) => Value::Waves(Column::build(size.wave_chunks(), |words| {
                let on = size.whole(&Value::ONES, false);
                let (addresses, on) = (Addresses::Same(address), &on.words()[..size.waves]);
                self.memory
                    .borrow_mut()
                    .load(Accesses { addresses, on, bytes: 4, group_shift: size.group_shift }, words);
            })),
            None if cell == Cell::Scalar(scalar::SCC) => size.select(&self.raw(cell), &Value::Const(1), &Value::ZERO),
            None => self.raw(cell),
        }
    }
}
