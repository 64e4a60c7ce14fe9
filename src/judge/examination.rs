//! Putting one workgroup of the interpreter before the comparator.

use std::cell::RefCell;

use ruint::aliases::U256;

use super::Program;
use super::comparator::{Comparator, Differences};
use super::layout::Layout;
use super::spec::Spec;
use super::value::Value;
use crate::batch::{Alone, BatchSize, Cells};
use crate::interpreter::Workgroup;
use crate::ir::{Needs, space};
use crate::memory::{CaseMemory, Fills, Mark, Regions, Trouble, bits_of};
use crate::micro::{Cell, Word, first_lane, lanes_of, scalar};
use crate::simd::SimdLevel;
use crate::term::{Batch, Prediction};

/// The limit on a case's iterations where cases are few.
pub(crate) const LONG_ITERATIONS: u32 = 1 << 18;

/// How many shuffled orders of contended atomics are tried, after the four plain ones.
const SHUFFLES: u32 = 48;

/// With no more workitems than this, those are all the orders that there are.
const FEW_WORKITEMS: u32 = 3;

/// What a trial run of an oracle shows.
pub(crate) struct Probe {
    /// Why it has no answer, if it has none.
    pub trouble: Trouble,
    pub work: u64,
    pub accesses: usize,
}

pub(super) struct Examination<'p> {
    pub spec: &'p Spec,
    program: &'p Program,
    comparator: Comparator<'p>,
    layout: Layout,
    mode: u32,
    max_iterations: u32,
    memory: RefCell<CaseMemory>,
    pub differences: Differences,
    /// Whether the differences may only be those of another order of atomics.
    pub is_inconclusive: bool,
}

/// Whether the lanes of a wave differ in nothing that the oracle can see.
fn lanes_are_alike(spec: &Spec, start: &Workgroup) -> bool {
    let exec = start.waves[0].exec();
    let is_alike = |argument: &super::Binding| {
        let first = argument.read(start, first_lane(exec));
        !argument.place.has_lanes() || lanes_of(exec).all(|lane| argument.read(start, lane) == first)
    };
    let mut pointers = spec.duties.iter().flat_map(|duties| &duties.pointers);
    let is_to_stack = |pointer: &super::Pointer| {
        let value = pointer.binding.read(start, first_lane(exec));
        pointer.space == space::PRIVATE || Regions::cell(value.wrapping_to()).0.has_lanes()
    };
    !spec.needs(Needs::LANES | Needs::STACK_POINTERS)
        && start.waves.len() == 1
        && spec.arguments.iter().all(is_alike)
        && !pointers.any(is_to_stack)
}

impl<'p> Examination<'p> {
    /// Asks the oracle what a run from `start` should give.
    pub fn new(program: &'p Program, spec: &'p Spec, start: &Workgroup, max_iterations: u32) -> Self {
        let (target, simd, real) = (start.target, SimdLevel::default(), start.waves.len());
        let slots = real.next_power_of_two();
        let size = BatchSize {
            waves: slots.max(128 / target.lanes()),
            lanes: target.lanes(),
            group_shift: slots.ilog2(),
            simd,
        };
        let mut cells = Alone(start, size);
        let exec = Word::EXEC.map(|word| cells.cell(word.cell().unwrap_or(Cell::Scalar(scalar::EXEC))));
        let layout = Layout::new(size, if lanes_are_alike(spec, start) { 1 } else { size.lanes }, real, exec);

        let mut memory = CaseMemory::new(simd);
        memory.start(size.groups(), size.lanes, Fills::One(start.memory.junk), &start.memory.regions, true);
        for (cell, workitem, dword) in start.memory.known().filter(|_| spec.duties.is_some()) {
            if let Some(address) = start.memory.regions.shared_address(cell, workitem) {
                memory.change(address, 0, |own| own.fix(dword.value, bits_of(dword.known)));
            }
        }
        let mut comparator = Comparator::new(spec, target, simd);
        comparator.read_inputs(&layout, &mut cells, std::iter::empty());
        comparator.read_case(&layout, program, start);
        let mode = start.cell(Cell::Scalar(scalar::MODE), 0);
        let (memory, differences) = (RefCell::new(memory), Differences::default());
        let mut examination = Self {
            spec,
            program,
            comparator,
            layout,
            mode,
            max_iterations,
            memory,
            differences,
            is_inconclusive: false,
        };
        examination.predict(0);
        examination
    }

    fn predict(&mut self, order: u32) {
        let batch = batch(self.program, &self.layout, self.mode, [self.max_iterations, order]);
        self.comparator.predict(batch, self.memory.get_mut());
    }

    pub fn prediction(&self) -> &Prediction {
        self.comparator.prediction()
    }

    /// Why some lanes are skipped, and which of the first wave's are.
    pub fn skipped(&self) -> (Trouble, u64) {
        let (skipped, exec) =
            (&self.prediction().skipped[..self.layout.waves * self.layout.lanes], self.layout.exec(0).max(1));
        let lanes = lanes_of(exec).filter(|lane| skipped[lane % self.layout.lanes] != 0).map(|lane| 1 << lane);
        (Trouble::from_bits_retain(skipped.iter().fold(0, |all, trouble| all | trouble)), lanes.sum())
    }

    /// Each dword of shared memory that the reference loaded before storing to it, with the bits loaded.
    pub fn loaded(&self) -> Vec<(u64, u32)> {
        let memory = self.memory.borrow();
        let read = memory.dwords().map(|(address, _, dword)| (address, dword.marked(Mark::Read)));
        read.filter(|&(address, bits)| bits != 0 && !memory.regions.is_reserved(address)).collect()
    }

    /// What the reference has stored in `size` bytes from `address`, if it has stored to them all.
    pub fn stored(&self, address: u64, size: u64) -> Option<Value> {
        let (mut memory, mut number, mut defined) = (self.memory.borrow_mut(), U256::ZERO, U256::ZERO);
        for at in (address..address + size).rev() {
            let (dword, byte) = (memory.change(at & !3, 0, |dword| *dword), |word: u32| (word >> (at % 4 * 8)) as u8);
            if byte(dword.marked(Mark::Written)) == 0 {
                return None;
            }
            number = number << 8 | U256::from(byte(dword.expected));
            defined = defined << 8 | U256::from(byte(!dword.undefined));
        }
        Some(Value::new(number, defined, 8 * size as u32))
    }

    /// Compares the end of the run with what was predicted, in each order of atomics until one fits.
    pub fn compare(&mut self, start: &Workgroup, end: &Workgroup) {
        for (&address, entry) in
            end.memory.journal.iter().filter(|_| self.spec.duties.is_some()).flat_map(|journal| &journal.dwords)
        {
            let (cell, workitem) = Regions::cell(address);
            self.memory.get_mut().change(address, 0, |dword| {
                dword.actual = end.cell(cell, workitem);
                dword.mark(Mark::Loaded, entry.bits[0]);
                dword.mark(Mark::Stored, entry.bits[1]);
            });
        }
        self.differences = self.differences_in(0, start, end);
        let trouble = self.memory.get_mut().troubles[0];
        if self.differences.is_empty() || !trouble.intersects(Trouble::CONTENDED | Trouble::INTERLEAVED) {
            return;
        }
        let mut order_matters = false;
        // An order's low two bits choose a plain one, and the rest is the seed of a shuffle.
        for order in (1..4).chain((1..=SHUFFLES).map(|seed| seed << 2)) {
            self.memory.get_mut().rewind();
            self.predict(order);
            let differences = self.differences_in(order, start, end);
            order_matters |= differences != self.differences;
            if differences.is_empty() {
                return self.differences = differences;
            }
        }
        let workitems: u32 = start.waves.iter().map(|wave| wave.exec().count_ones()).sum();
        self.is_inconclusive = trouble.contains(Trouble::INTERLEAVED) || order_matters && workitems > FEW_WORKITEMS;
    }

    fn differences_in(&mut self, order: u32, start: &Workgroup, end: &Workgroup) -> Differences {
        let (batch, mut differences) =
            (batch(self.program, &self.layout, self.mode, [self.max_iterations, order]), Differences::default());
        let mut states = [start, end].map(|group| Alone(group, self.layout.size));
        self.comparator.compare((&self.layout, batch), states.each_mut(), &self.memory, Some(&mut differences));
        differences
    }
}

fn batch<'a>(program: &Program, layout: &'a Layout, mode: u32, [max_iterations, order]: [u32; 2]) -> Batch<'a> {
    let followed = Some(if layout.lanes == 1 { 0 } else { layout.lane_for(0, None) });
    Batch { max_iterations: program.iteration_limit(max_iterations), order, followed, ..program.batch(layout, mode) }
}

impl Program {
    /// Each value that the reference of `spec` names in a run from `start`, with its number and its workitem or, with
    /// `false`, the first of its wave.
    pub(crate) fn values_of(&self, spec: &Spec, start: &Workgroup) -> Vec<(u32, (u16, bool), u32)> {
        let examination = Examination::new(self, spec, start, LONG_ITERATIONS);
        let (has_lanes, lanes) = (examination.layout.lanes > 1, start.target.lanes() as u32);
        let owner = |element: u32| ((if has_lanes { element } else { element * lanes }) as u16, has_lanes);
        examination.prediction().values.iter().map(|&[number, element, word]| (number, owner(element), word)).collect()
    }

    /// Runs the oracle of `spec` alone, from this program's start.
    pub(crate) fn probe(&self, spec: &Spec, max_iterations: u32) -> Probe {
        let examination = Examination::new(self, spec, &self.starting_workgroup(self.junk), max_iterations);
        let (trouble, prediction) = (examination.skipped().0, examination.prediction());
        Probe { trouble, work: prediction.work + examination.memory.borrow().work, accesses: prediction.accesses }
    }
}
