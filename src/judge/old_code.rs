//! Other code as the oracle.
//!
//! The old code takes the reference's side of memory: its loads decide what is there, and its stores are expected.
//! In a search it runs on the batch engine, and for one case on the interpreter. Its unset state is filled otherwise
//! than the new code's, so bits that it leaves undefined come out wrong at first. It then runs again with more fills,
//! and the bits that change are not compared.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::batch_start::BatchStart;
use super::binding::Binding;
use super::counterpart::{MODE, Seating};
use super::excuses::Inquiry;
use super::layout::Layout;
use super::nans::open_bits;
use crate::batch::{self, Alone, BatchSize, Cells, Column, Frame, Plan, State, Value};
use crate::buffer::Buffer;
use crate::interpreter::{Observer, Touch, Workgroup};
use crate::ir::Facts;
use crate::memory::{AsReference, CaseMemory, Fills, Journal, Junk, LoadSites, Mark, Regions, Stores, Trouble};
use crate::micro::{Cell, first_lane, scalar};
use crate::term::{Batch, Format, Prediction, Word};

/// How many instructions the old code may take for each iteration that a loop of the IR may.
const STEPS_PER_ITERATION: u64 = 16;

/// The fills after the first. If the first few change nothing, no more are tried.
const FIRST_FILLS: u32 = 3;
const BATCH_FILLS: u32 = 16;
const CASE_FILLS: u32 = 40;

/// What an instruction costs besides its columns, and what one costs on the interpreter, in about nanoseconds.
const DISPATCH_WORK: u64 = 10;
const INSTRUCTION_WORK: u64 = 100;

pub(crate) struct OldCode {
    /// Its spec has its own places for the arguments and the results.
    pub program: Program,
    /// What is worth trying, as far as trial runs show.
    pub facts: Facts,
    pub loads: LoadSites,
    /// In the order of the outputs that follow the results.
    pub stores: Stores,
    /// The results, as the user named them.
    pub named_results: Vec<String>,
    /// Whether its results rest on a division by zero where there is one, so that such inputs tell nothing.
    pub needs_divisors: bool,
}

impl OldCode {
    fn arguments(&self) -> &[Binding] {
        self.program.spec.as_ref().map_or(&[], |spec| &spec.arguments)
    }

    pub(super) fn results(&self) -> impl Iterator<Item = &Binding> + Clone {
        self.program.spec.iter().flat_map(|spec| &spec.results).map(|(result, _)| result)
    }

    fn step_limit(&self, batch: &Batch) -> u64 {
        let instructions = self.program.image.code.instructions.len() as u64;
        STEPS_PER_ITERATION * u64::from(batch.max_iterations) + 4 * instructions
    }
}

/// The instructions that have touched memory.
#[derive(Default)]
struct Reached(FxHashSet<usize>);

impl Observer for Reached {
    fn ran(&mut self, _: std::ops::Range<usize>, _: bool) {}

    fn touches(&mut self, index: usize, _: &Touch) {
        self.0.insert(index);
    }
}

/// How the new code starts.
enum Case<'a> {
    Batch { arguments: Vec<Vec<Value>>, mode: Value },
    Alone(&'a Program, Box<Workgroup>),
}

/// One thread's use of the old code.
pub(super) struct OldRun<'a> {
    old: &'a OldCode,
    target: crate::target::Target,
    engine: Option<(Plan<'a>, Frame)>,
    common: Option<(Seating, usize, BatchStart)>,
    case: Option<(Layout, Case<'a>)>,
    /// How many fills have been tried after the first, and whether any has changed a bit.
    round: u32,
    has_varied: bool,
    /// Which of the old code's stores the last run has made.
    has_stored: Vec<bool>,
    pub prediction: Prediction,
}

impl<'a> OldRun<'a> {
    /// `target` is the new code's.
    pub fn new(old: &'a OldCode, target: crate::target::Target) -> Self {
        let prediction = Prediction::default();
        Self {
            old,
            target,
            engine: None,
            common: None,
            case: None,
            round: 0,
            has_varied: false,
            has_stored: Vec::new(),
            prediction,
        }
    }

    /// Takes the start of a batch, with the words of each argument.
    pub fn take_batch(&mut self, layout: &Layout, arguments: Vec<Vec<Value>>, start: &mut impl Cells) {
        self.case = Some((layout.clone(), Case::Batch { arguments, mode: start.cell(MODE) }));
    }

    /// Takes the start of one workgroup instead.
    pub fn take_case(&mut self, layout: &Layout, program: &'a Program, start: &Workgroup) {
        self.case = Some((layout.clone(), Case::Alone(program, Box::new(start.clone()))));
    }

    /// Runs with its first fill. The words of `batch.args` are for its loads.
    pub fn predict(&mut self, batch: &Batch, memory: &mut CaseMemory) {
        (self.round, self.has_varied, self.prediction.work) = (0, false, 0);
        self.run(batch, memory);
        let results = self.old.results().map(|_| [true, false]);
        self.prediction.definedness = packed(results.chain(self.has_stored.iter().map(|&has| [has, false])));
    }

    /// Leaves out more of what is not to be compared, if there may be any. Says whether it did anything.
    pub fn reconsider(&mut self, batch: &Batch, memory: &mut CaseMemory) -> bool {
        let fills = match (self.has_varied, &self.case) {
            (false, _) => FIRST_FILLS,
            (true, Some((_, Case::Alone(..)))) => CASE_FILLS,
            (true, _) => BATCH_FILLS,
        };
        match (self.round, &self.case) {
            (0, _) => {
                let facts = &self.old.facts;
                let stored = facts.stored_formats.first().copied().filter(|_| facts.stored_formats.len() == 1);
                self.open_nans(memory, &|number, _, _| facts.result_formats[number], &|_| stored.flatten());
            }
            // Zeros alone might happen to be what the new code gives, so ones follow at once.
            (1, _) => {
                self.run_again(batch, memory);
                self.round += 1;
                self.run_again(batch, memory);
            }
            (round, _) if round <= fills => self.run_again(batch, memory),
            (round, Some((layout, Case::Alone(program, start)))) if round == fills + 1 => {
                let (group, seating) = self.old.program.start_like(program, start, start.memory.junk);
                let inquiry = Inquiry::new(self.old, group);
                let trouble = inquiry.excuse(self.target.lanes());
                // Where all lanes are alike, there is one element for a wave.
                let lanes = layout.lanes;
                let first = first_lane(start.waves[0].exec());
                let workitem = |element: usize| seating.offset + if lanes == 1 { first } else { element };
                self.prediction.skipped.iter_mut().for_each(|skipped| *skipped |= trouble.bits());
                self.prediction.work += inquiry.work();
                let in_result =
                    |number, word, element| inquiry.result_nans.get(&(number, word, workitem(element))).copied();
                self.open_nans(memory, &in_result, &|address| inquiry.stored_nans.get(&address).copied());
            }
            _ => return false,
        }
        self.round += 1;
        self.note_definedness(memory);
        true
    }

    fn note_definedness(&mut self, memory: &CaseMemory) {
        let Prediction { results, skipped, definedness, .. } = &mut self.prediction;
        let (mut words, Some((layout, _))) = (results.iter(), &self.case) else { return };
        let is_case = |&at: &usize| skipped[at] == 0 && layout.is_active(at);
        let note = |[some, not_all]: [bool; 2], [defined, all]: [u32; 2]| {
            [some || defined & all != 0, not_all || !defined & all != 0]
        };
        let of_result = |result: &Binding| {
            let masks = (1..=result.bits).rev().step_by(32).map(|bits| u32::MAX >> 32u32.saturating_sub(bits));
            let own = masks.zip(words.by_ref());
            own.flat_map(|(all, word)| (0..skipped.len()).filter(is_case).map(move |at| [word.defined[at], all]))
                .fold([false; 2], note)
        };
        // Memory does not say which store a dword is from, so all those that ran share one answer.
        let of_stores =
            stored(memory).into_values().map(|[_, undefined, written]| [!undefined, written]).fold([false; 2], note);
        let of_store = |&has_stored: &bool| [of_stores[0] || !of_stores[1], of_stores[1]].map(|bit| bit && has_stored);
        *definedness = packed(self.old.results().map(of_result).chain(self.has_stored.iter().map(of_store)));
    }

    /// Lets any NaN stand for one that arithmetic has given. `in_result` gives the format of such a float from a result's
    /// number, its word and the element, and `in_memory` from an address.
    fn open_nans(
        &mut self,
        memory: &mut CaseMemory,
        in_result: &dyn Fn(usize, usize, usize) -> Option<Format>,
        in_memory: &dyn Fn(u64) -> Option<Format>,
    ) {
        let mut rest = &mut self.prediction.results[..];
        for (number, result) in self.old.results().enumerate() {
            let words = rest.split_off_mut(..result.bits.div_ceil(32) as usize).unwrap_or_default();
            for (word, at) in
                (0..words.len()).flat_map(|word| (0..self.prediction.skipped.len()).map(move |at| (word, at)))
            {
                let Some(format) = in_result(number, word, at) else { continue };
                let pair = [word & !1, word | 1].map(|word| words.get(word).map_or(0, |word| word.value[at]));
                words[word].defined[at] &= !open_bits(format, pair, word % 2);
            }
        }
        let stored = stored(memory);
        for &(address, group) in stored.keys() {
            let Some(format) = in_memory(address) else { continue };
            let pair = [address & !7, address | 4]
                .map(|address| stored.get(&(address, group)).map_or(0, |[value, ..]| *value));
            memory.change(address, group, |dword| dword.undefined |= open_bits(format, pair, address as usize / 4 % 2));
        }
    }

    /// Runs with the next fill, and leaves undefined each bit that comes out otherwise than before.
    fn run_again(&mut self, batch: &Batch, memory: &mut CaseMemory) {
        let (earlier, mut before) = (self.prediction.clone(), stored(memory));
        memory.rewind();
        self.run(batch, memory);
        let mut changed = 0;
        for (word, old) in self.prediction.results.iter_mut().zip(&earlier.results) {
            for at in (0..word.value.len()).filter(|&at| earlier.skipped[at] == 0) {
                changed |= (word.value[at] ^ old.value[at]) & old.defined[at];
                word.defined[at] = old.defined[at] & !(word.value[at] ^ old.value[at]);
            }
        }
        self.prediction.skipped.iter_mut().zip(&*earlier.skipped).for_each(|(skipped, old)| *skipped |= old);
        stored(memory).into_keys().for_each(|key| _ = before.entry(key).or_default());
        for ((address, group), [value, undefined, written]) in before {
            memory.change(address, group, |dword| {
                let differs = (dword.expected ^ value) & written | dword.marked(Mark::Written) ^ written;
                changed |= differs & !undefined;
                dword.undefined = undefined | differs;
                dword.mark(Mark::Written, written);
            });
        }
        memory.work += 40 * memory.len() as u64;
        self.has_varied |= changed != 0;
    }

    /// What fills its unset state in this round, where the new code's has `theirs`.
    fn junk(&self, theirs: u32) -> Junk {
        match self.round {
            1 => Junk::ZEROS,
            2 => Junk::ONES,
            round => Junk(Junk::mix(theirs ^ round) | 1 << 28),
        }
    }

    fn run(&mut self, batch: &Batch, memory: &mut CaseMemory) {
        let Some((layout, case)) = self.case.take() else { return };
        let seating = Seating::new(batch.launch, self.target, self.old.program.target());
        self.prediction.skipped.resized(layout.size.waves * layout.lanes).fill(0);
        self.prediction.unanswered.clear();
        match &case {
            Case::Batch { arguments, mode } => self.run_batch((&layout, seating, batch), arguments, mode, memory),
            Case::Alone(program, start) => self.run_alone((&layout, seating, batch), program, start, memory),
        }
        self.case = Some((layout, case));
    }

    fn run_alone(
        &mut self,
        (layout, seating, batch): (&Layout, Seating, &Batch),
        program: &Program,
        start: &Workgroup,
        memory: &mut CaseMemory,
    ) {
        let (old, junk) = (self.old, self.junk(start.memory.junk.0));
        let (mut group, _) = old.program.start_like(program, start, junk);
        group.memory.journal = Some(Journal::default());
        let mut observers: Vec<_> = group.waves.iter().map(|_| Reached::default()).collect();
        let budget = old.step_limit(batch) * observers.len() as u64;
        let mut trouble = match group.run(&old.program.image.code, budget, &mut observers) {
            None | Some(crate::interpreter::Stop::Unsupported(_)) => Trouble::LIMIT,
            Some(stop) if stop.is_proper() => Trouble::empty(),
            Some(_) => Trouble::UNDEFINED,
        };
        self.has_stored = old.stores.values().map(|index| observers.iter().any(|own| own.0.contains(index))).collect();
        self.prediction.steps = group.executed();
        self.prediction.work += INSTRUCTION_WORK * group.executed();
        for (&address, entry) in group.memory.journal.iter().flat_map(|journal| &journal.dwords) {
            let (cell, workitem) = Regions::cell(address);
            if group.memory.regions.is_reserved(address) {
                // The file's own variables lie elsewhere for the new code, so a store to one cannot be compared.
                trouble |= if entry.bits[1] | entry.updated != 0 { Trouble::LIMIT } else { Trouble::empty() };
            } else {
                memory.change(address, 0, |dword| {
                    dword.expected = group.cell(cell, workitem);
                    dword.touch(Mark::Read, entry.bits[0], 4);
                    dword.touch(Mark::Written, entry.bits[1] | entry.updated, 4);
                });
            }
        }
        self.prediction.skipped.fill(trouble.bits());
        self.prediction.results = results(old, layout, seating, &mut Alone(&group, seating.size(layout.size)));
    }

    fn run_batch(
        &mut self,
        (layout, seating, batch): (&Layout, Seating, &Batch),
        arguments: &[Vec<Value>],
        mode: &Value,
        memory: &mut CaseMemory,
    ) {
        let (old, ours, size) = (self.old, layout.size, seating.size(layout.size));
        let fills = match (memory.fills(), self.junk(memory.fills().nth(0).0)) {
            (_, plain @ (Junk::ZEROS | Junk::ONES)) => Fills::One(plain),
            (Fills::ByLane(_), junk) => Fills::ByLane(junk.0),
            (_, junk) => Fills::Alike(junk.0),
        };
        let (plan, frame) = self.engine.get_or_insert_with(|| {
            let cells = old.results().flat_map(|result| &result.slices).map(|slice| slice.cell);
            let is_observed = |cell: Cell| cells.clone().any(|own| own == cell);
            let plan = Plan::new(&old.program.image.code, old.program.entry, &is_observed);
            let frame = Frame::new(&plan);
            (plan, frame)
        });
        self.common.take_if(|(known, waves, _)| (*known, *waves) != (seating, size.waves));
        let (.., common) = self.common.get_or_insert_with(|| {
            (
                seating,
                size.waves,
                BatchStart::new(&Program { launch: seating.launch, ..old.program.clone() }, size, 0..0),
            )
        });
        let shared = RefCell::new(AsReference::new(memory, &old.loads, batch.args));
        let mut state = State::new(plan, size, fills, &common.regions, &shared);
        let exec = exec_words(layout, seating, size);
        common.apply(&mut state, &|_, _, _| {}, |state, is_exec, active| {
            if is_exec {
                (scalar::EXEC..)
                    .zip(&exec)
                    .for_each(|(slot, word)| state.set_cell(Cell::Scalar(slot), word.clone(), !0));
                return state.set_cell(MODE, seating.reseat(mode, ours, size), old.program.shared_mode(self.target));
            }
            for (binding, words) in old.arguments().iter().zip(arguments) {
                let words: Vec<Value> = words.iter().map(|word| seating.reseat(word, ours, size)).collect();
                binding.set_in(state, &words, active, &|_, _, _| {});
            }
        });
        if size.group_shift > 0 || !seating.is_same() {
            let any = size.compute(crate::alu::Func::Or32, [&exec[0], &exec[1]]);
            state.active = size.select(&any, &Value::ONES, &Value::ZERO);
        }
        let (limit, mut start) = (old.step_limit(batch), state.clone());
        let mut finished = batch::run(state, frame, limit, &|| old.program.is_interrupted());
        let ended = finished.ended.as_ref().map_or(Value::ZERO, |end| end.active.clone());
        let left = size.compute(crate::alu::Func::AndNot32, [&start.active, &ended]);
        self.prediction.results = results(old, layout, seating, finished.ended.as_mut().unwrap_or(&mut start));
        self.has_stored = old.stores.keys().map(|key| shared.borrow().reached.contains(key)).collect();
        self.prediction.steps = finished.dispatched;
        self.prediction.work += DISPATCH_WORK * finished.dispatched + 30 * common.count() as u64;
        if size.any(&left, &Value::ONES) {
            let elements = layout.lanes << ours.group_shift;
            for group in (0..size.waves).filter(|&wave| size.word(&left, wave, 0) != 0).map(|at| at >> size.group_shift)
            {
                if finished.dispatched > limit / 2 {
                    let cases = (group * elements..(group + 1) * elements).filter(|&at| layout.is_active(at));
                    cases.for_each(|at| self.prediction.skipped[at] = Trouble::LIMIT.bits());
                } else {
                    self.prediction.unanswered.push(group << ours.group_shift);
                }
            }
        }
    }
}

/// [`Prediction::definedness`], from each output's two bits.
fn packed(outputs: impl Iterator<Item = [bool; 2]>) -> Vec<u32> {
    let bits: Vec<bool> = outputs.flatten().collect();
    bits.chunks(32).map(|word| word.iter().rev().fold(0, |all, &bit| all << 1 | u32::from(bit))).collect()
}

/// The value, the undefined bits and the written bits of each dword that the old code has stored to.
fn stored(memory: &CaseMemory) -> FxHashMap<(u64, usize), [u32; 3]> {
    let all = memory.dwords().map(|(address, group, dword)| {
        ((address, group), [dword.expected, dword.undefined, dword.marked(Mark::Written)])
    });
    all.filter(|(_, [.., written])| *written != 0).collect()
}

/// The two words of EXEC in the old code's batch.
fn exec_words(layout: &Layout, seating: Seating, size: BatchSize) -> [Value; 2] {
    let own_shift = layout.size.group_shift;
    let mask = |wave: usize| {
        let first = wave >> size.group_shift << own_shift;
        seating.exec(wave % (1 << size.group_shift), 1 << own_shift, |own| layout.exec(first + own))
    };
    let masks: Vec<u64> = (0..if layout.is_alike() { 1 << size.group_shift } else { size.waves }).map(mask).collect();
    [0, 32].map(|shift| match masks.iter().all(|&mask| mask == masks[0]) {
        true => Value::Const((masks[0] >> shift) as u32),
        false => Value::Waves(Column::build(size.wave_chunks(), |words| {
            words.iter_mut().zip(masks.iter().cycle()).for_each(|(word, mask)| *word = (mask >> shift) as u32)
        })),
    })
}

/// The words of the old code's results, with an element for each of the new code's cases.
fn results(old: &OldCode, layout: &Layout, seating: Seating, end: &mut impl Cells) -> Vec<Word> {
    let words = old.results().flat_map(|result| (0..result.bits.div_ceil(32)).map(move |index| (result, index)));
    let (count, size) = (layout.size.waves * layout.lanes, end.size());
    let word = |(result, index)| {
        let column = layout.column(&seating.reseat(&super::comparator::read(end, result, index), size, layout.size));
        let mut value = Buffer::default();
        value.resized(count).copy_from_slice(&column.words()[..count]);
        Word { value, defined: Buffer::filled(count, u32::MAX) }
    };
    words.map(word).collect()
}
