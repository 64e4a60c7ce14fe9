//! One batch's cases, and the starting state that they make.

use std::cell::RefCell;
use std::ops::Range;

use ruint::aliases::U256;

use super::harness::{Case, Harness};
use super::inputs::Input;
use super::number::Dice;
use super::scene::{Lanes, Scene};
use crate::alu::CHUNK;
use crate::batch::{Cells, Column, Plan, State, Value};
use crate::judge::{BatchStart, Layout, Spec, low_bits};
use crate::memory::{Accesses, Addresses, CaseMemory, Fills, Mark};
use crate::micro::{Cell, scalar};
use crate::term::Format;

const EXEC: [Cell; 2] = [Cell::Scalar(scalar::EXEC), Cell::Scalar(scalar::EXEC + 1)];

/// A scene, made ready for its batches.
pub(super) struct Stage {
    pub scene: Scene,
    pub common: BatchStart,
}

/// One batch's inputs.
pub(super) struct Cases {
    fills: Fills,
    /// The two words of each wave's EXEC, unless the scene's own stands.
    exec: Option<[Value; 2]>,
    /// The words of each input, with an element for each case of a full batch.
    pub columns: Vec<Vec<Column>>,
}

impl Stage {
    pub fn new(harness: &Harness, scene: Scene) -> Self {
        // With no IR to load it, memory at a few fixed addresses is quickest held like registers.
        let named =
            named_memory(&harness.spec).filter(|_| harness.spec.duties.is_none() && scene.size.group_shift == 0);
        Self { common: BatchStart::new(&scene.program, scene.size, named.unwrap_or(0..0)), scene }
    }

    /// About how many nanoseconds setting up a batch takes, besides its columns.
    pub fn work(&self) -> u64 {
        30 * self.common.count() as u64
    }

    pub fn cases(&self, harness: &Harness, columns: Vec<Vec<Column>>, dice: &mut Dice) -> Cases {
        let (scene, series) = (&self.scene, dice.next() as u32);
        let (program, lanes) = (&scene.program, scene.size.lanes);
        let all = if program.wiring.sets_exec { program.launch.exec(0, lanes) } else { harness.start_exec };
        let mut mask = || {
            let last = dice.below(all.count_ones().max(1) as usize);
            let mask = match dice.below(5) {
                // The first workitem is often special.
                0 if scene.lanes == Lanes::One => 1,
                _ if scene.lanes == Lanes::One => 1 << last,
                0 => u64::MAX >> (63 - last),
                1 => 1 << last,
                2 => u64::MAX << last,
                3 => dice.next(),
                _ => dice.next() & dice.next() & dice.next(),
            };
            if mask & all == 0 { all } else { mask & all }
        };
        let exec = (scene.lanes != Lanes::All).then(|| {
            let masks: Vec<u64> = (0..scene.size.waves).map(|_| mask()).collect();
            [0, 32].map(|shift| {
                Value::Waves(Column::from_words(&masks.iter().map(|mask| (mask >> shift) as u32).collect::<Vec<_>>()))
            })
        });
        Cases {
            fills: if scene.has_junk_by_lane { Fills::ByLane(series) } else { Fills::Alike(series) },
            exec,
            columns,
        }
    }

    /// One word of an input, for the waves of this scene.
    fn value(&self, harness: &Harness, input: &Input, column: &Column) -> Value {
        let size = self.scene.size;
        let count = (size.waves * harness.lanes).max(CHUNK);
        let column =
            if column.words().len() == count { column.clone() } else { Column::from_words(&column.words()[..count]) };
        let column = input.widened.map_or(column.clone(), |format| {
            let passed = column.words().iter().map(|&word| format.convert(word.into(), Format::Single) as u32);
            Column::from_words(&passed.collect::<Vec<_>>())
        });
        match (harness.lanes, input.per_lane) {
            (1, _) => Value::Waves(column),
            (_, true) => Value::Lanes(column),
            (_, false) => Value::Waves(Column::build(size.wave_chunks(), |words| {
                let first = |wave: usize| column.words()[(wave >> size.group_shift << size.group_shift) * size.lanes];
                words[..size.waves].iter_mut().enumerate().for_each(|(wave, word)| *word = first(wave));
            })),
        }
    }

    /// The state in which `cases` start, with their memory in `memory`, and how they lie.
    pub fn start<'a>(
        &'a self,
        harness: &Harness,
        cases: &Cases,
        plan: &'a Plan<'a>,
        memory: &'a RefCell<CaseMemory>,
    ) -> (State<'a>, Layout) {
        let size = self.scene.size;
        let is_copied = harness.spec.duties.as_ref().is_some_and(|duties| duties.reads_provided);
        memory.borrow_mut().start(
            size.groups(),
            size.lanes,
            cases.fills,
            &self.common.regions,
            is_copied || harness.spec.duties.is_none(),
        );
        let mut state = State::new(plan, size, cases.fills, &self.common.regions, memory);
        let share = |address: u64, value: &Value, mask: u32| {
            let (on, words) = (size.whole(&Value::ONES, false), size.whole(value, false));
            let access = Accesses {
                addresses: Addresses::Same(address),
                on: &on.words()[..size.waves],
                bytes: 4,
                group_shift: size.group_shift,
            };
            memory.borrow_mut().set(access, words.words(), mask);
        };
        self.common.apply(&mut state, &share, |state, is_exec, active| {
            for (cell, word) in EXEC.into_iter().zip(cases.exec.iter().flatten()).filter(|_| is_exec) {
                state.set_cell(cell, word.clone(), u32::MAX);
            }
            for (input, columns) in harness
                .inputs
                .iter()
                .zip(&cases.columns)
                .filter(|(input, _)| !input.is_load() && input.binding.is_exec() == is_exec)
            {
                let words: Vec<Value> = columns.iter().map(|column| self.value(harness, input, column)).collect();
                input.binding.set_in(state, &words, active, &share);
            }
        });
        state.provided().filter(|_| is_copied).for_each(|(address, value)| share(address, value, u32::MAX));
        let layout = Layout::new(size, harness.lanes, size.waves, EXEC.map(|cell| state.cell(cell)));
        (state, layout)
    }

    /// The start of one workgroup. `loaded` is what its reference has made of its memory.
    pub fn case(&self, harness: &Harness, cases: &Cases, group: usize, loaded: Vec<Loaded>) -> Case {
        let (size, program) = (self.scene.size, &self.scene.program);
        let wave = group << size.group_shift;
        let values = harness.inputs.iter().zip(&cases.columns).map(|(input, columns)| {
            let value = |lane: usize| {
                let words = columns.iter().rev().map(|column| U256::from(column.words()[wave * harness.lanes + lane]));
                words.fold(U256::ZERO, |value, word| value << 32 | word) & low_bits(input.bits)
            };
            let count = match (input.is_load(), input.per_lane) {
                (true, _) => 0,
                (_, true) => harness.lanes,
                (_, false) => 1,
            };
            (0..count).map(value).collect()
        });
        Case {
            junk: cases.fills.nth(group),
            launch: program.launch,
            settings: program.settings[harness.program.settings.len()..].to_vec(),
            exec: cases
                .exec
                .as_ref()
                .map(|[low, high]| u64::from(size.word(high, wave, 0)) << 32 | u64::from(size.word(low, wave, 0))),
            values: values.collect(),
            memory: loaded,
        }
    }
}

/// The addresses up to the last that `spec` names, if that is as low as a kernel's arguments are.
fn named_memory(spec: &Spec) -> Option<Range<u64>> {
    const REACH: u64 = 1 << 16;
    let bindings = spec.arguments.iter().chain(spec.results.iter().map(|(result, _)| result));
    let cells = bindings.flat_map(|binding| &binding.slices).map(|slice| slice.cell);
    let last = cells.filter_map(|cell| if let Cell::Global(address) = cell { Some(address) } else { None }).max()?;
    (last < REACH).then_some(0..last + 4)
}

/// Some bits of a dword of shared memory, and what the dword starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Loaded {
    pub address: u64,
    pub bits: u32,
    pub value: u32,
}

/// For each workgroup, the memory that its reference has loaded.
pub(super) fn loaded(memory: &CaseMemory) -> Vec<Vec<Loaded>> {
    let mut groups = vec![Vec::new(); memory.groups()];
    for (address, group, dword) in memory.dwords().filter(|(address, ..)| !memory.regions.is_reserved(*address)) {
        let bits = dword.marked(Mark::Read);
        groups[group].extend((bits != 0).then_some(Loaded { address, bits, value: dword.initial & bits }));
    }
    groups
}
