//! The one comparator, which sets what the code did beside what the oracle predicts.
//!
//! It works on a batch. The interpreter's one workgroup is a batch too, for which it also lists what is wrong.
//! The oracle goes first, since its loads decide what memory holds. Where it allows several answers and the code
//! has not given the usual one, it runs again with the code's results in hand.

use std::cell::RefCell;

use ruint::aliases::U256;

use super::binding::Binding;
use super::layout::Layout;
use super::spec::{Consultation, Duties, Spec};
use super::value::{Value as Number, extend, word_of};
use crate::alu::Func;
use crate::batch::{Cells, Column, Value};
use crate::buffer::Buffer;
use crate::ir::Needs;
use crate::memory::{CaseMemory, Dword, Mark, Trouble};
use crate::micro::{Cell, Place, scalar};
use crate::simd::SimdLevel;
use crate::target::Target;
use crate::term::{Batch, Prediction, Word};

bitflags::bitflags! {
    /// What is known of a case. The low bits are the [`Trouble`] for which it is skipped.
    #[derive(Clone, Copy)]
    pub(crate) struct Status: u32 {
        const SKIPPED = Trouble::SKIPS.bits();
        /// Its lane was off at the start, so it is no case.
        const OFF = 1 << 8;
        const COMPARED = 1 << 9;
        const WRONG = 1 << 10;
        /// The code loaded a dword that the reference does not use.
        const OVERREAD = 1 << 11;
    }
}

impl Status {
    #[inline(always)]
    pub fn when(self, condition: bool) -> u32 {
        if condition { self.bits() } else { 0 }
    }

    #[inline(always)]
    fn of(actual: u32, expected: u32, defined: u32) -> u32 {
        Self::COMPARED.when(defined != 0) | Self::WRONG.when((actual ^ expected) & defined != 0)
    }

    #[inline(always)]
    fn of_dword(dword: Dword) -> u32 {
        let written = dword.marked(Mark::Written);
        Self::of(dword.actual, dword.expected, written & !dword.undefined)
            | Self::WRONG.when(dword.marked(Mark::Stored) & !written != 0)
            | Self::OVERREAD.when((dword.marked(Mark::Loaded) != 0) & !dword.is_touched())
    }
}

/// A final value that the code has not given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expected {
    pub binding: Binding,
    pub wave: usize,
    /// As wide as the extended value.
    pub value: Number,
    pub ground: Ground,
}

/// Why a value is expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Result,
    Stored,
    /// The place started with it.
    Kept,
}

/// All that is wrong with one workgroup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Differences {
    pub unmet: Vec<Expected>,
    /// Each dword of shared memory with a wrong value: its address, what it should hold, and which bits of it.
    pub unmet_dwords: Vec<(u64, u32, u32)>,
    /// Each that the code should not have used: its address, the bits, and whether it stored to them.
    pub strays: Vec<(u64, u32, bool)>,
    /// How many places were compared.
    pub compared: usize,
}

impl Differences {
    pub fn is_empty(&self) -> bool {
        self.unmet.is_empty() && self.unmet_dwords.is_empty() && self.strays.is_empty()
    }
}

/// One thread's means of judging batches against a spec.
pub(crate) struct Comparator<'s> {
    spec: &'s Spec,
    target: Target,
    consultation: Consultation<'s>,
    /// The words of the arguments, and then of the loads.
    pub inputs: Vec<Column>,
}

impl<'s> Comparator<'s> {
    pub fn new(spec: &'s Spec, target: Target, simd: SimdLevel) -> Self {
        Self { spec, target, consultation: spec.oracle.consult(target, simd), inputs: Vec::new() }
    }

    pub fn prediction(&self) -> &Prediction {
        self.consultation.prediction()
    }

    /// Takes the arguments from the start of a batch, and after them the words of `loads`, or else zeros.
    pub fn read_inputs(&mut self, layout: &Layout, start: &mut impl Cells, loads: impl Iterator<Item = Column>) {
        let words = self
            .spec
            .arguments
            .iter()
            .flat_map(|argument| (0..argument.bits.div_ceil(32)).map(move |index| (argument, index)));
        self.inputs.clear();
        if let Consultation::Code(run) = &mut self.consultation {
            let words = |one: &Binding| (0..one.bits.div_ceil(32)).map(|index| read(start, one, index)).collect();
            let arguments = self.spec.arguments.iter().map(words).collect();
            run.take_batch(layout, arguments, start);
        } else {
            self.inputs.extend(words.map(|(argument, index)| layout.column(&read(start, argument, index))));
        }
        let count =
            self.spec.facts().iter().flat_map(|facts| &facts.loads).map(|ty| ty.bits().div_ceil(32) as usize).sum();
        let mut zeros = None;
        let zeros = std::iter::repeat_with(|| zeros.get_or_insert_with(|| layout.column(&Value::ZERO)).clone());
        self.inputs.extend(loads.chain(zeros).take(count));
    }

    /// Says that the batch is one workgroup of `program`, for which old code too must be interpreted.
    pub fn read_case(&mut self, layout: &Layout, program: &'s super::Program, start: &crate::interpreter::Workgroup) {
        if let Consultation::Code(run) = &mut self.consultation {
            run.take_case(layout, program, start);
        }
    }

    /// Asks the oracle. `batch` has all but the arguments.
    pub fn predict(&mut self, batch: Batch, memory: &mut CaseMemory) -> &Prediction {
        let args: Vec<&[u32]> = self.inputs.iter().map(Column::words).collect();
        self.consultation.run(&Batch { args: &args, ..batch }, memory);
        self.prediction()
    }

    /// The [`Status`] of each case, given the states in which the code started and ended.
    pub fn compare(
        &mut self,
        (layout, batch): (&Layout, Batch),
        [start, end]: [&mut impl Cells; 2],
        memory: &RefCell<CaseMemory>,
        mut differences: Option<&mut Differences>,
    ) -> Column {
        let mut statuses = self.tally(layout, [start, end], memory, differences.as_deref_mut());
        let is_wrong = |status: &u32| status & !Status::COMPARED.bits() == Status::WRONG.bits();
        // Old code finds out what it leaves open only where there is a difference.
        while let Consultation::Code(run) = &mut self.consultation
            && (statuses.words().iter().fold(0, |any, status| any | u32::from(is_wrong(status))) != 0)
            && run.reconsider(
                &Batch { args: &self.inputs.iter().map(Column::words).collect::<Vec<_>>(), ..batch },
                &mut memory.borrow_mut(),
            )
        {
            statuses = self.tally(layout, [start, end], memory, differences.as_deref_mut());
        }
        // The error of an approximation is measured even where the usual answer fits.
        let measures = self.spec.facts().is_some_and(|facts| facts.approximates);
        if !self.spec.needs(Needs::ACTUAL) || !measures && !statuses.words().iter().any(is_wrong) {
            return statuses;
        }
        memory.borrow_mut().rewind();
        memory.borrow_mut().work += self.prediction().work;
        self.follow((layout, batch), [start, end], memory, differences)
    }

    /// Like [`Self::compare`], but asks the oracle itself, with the code's results in hand.
    pub fn follow(
        &mut self,
        (layout, batch): (&Layout, Batch),
        [start, end]: [&mut impl Cells; 2],
        memory: &RefCell<CaseMemory>,
        differences: Option<&mut Differences>,
    ) -> Column {
        let words = self
            .spec
            .results
            .iter()
            .flat_map(|(result, _)| (0..result.bits.div_ceil(32)).map(move |index| (result, index)));
        let actual: Vec<Column> = words.map(|(result, index)| layout.column(&read(end, result, index))).collect();
        self.predict(
            Batch { actual: &actual.iter().map(Column::words).collect::<Vec<_>>(), ..batch },
            &mut memory.borrow_mut(),
        );
        self.tally(layout, [start, end], memory, differences)
    }

    fn tally(
        &self,
        layout: &Layout,
        [start, end]: [&mut impl Cells; 2],
        memory: &RefCell<CaseMemory>,
        mut differences: Option<&mut Differences>,
    ) -> Column {
        differences.iter_mut().for_each(|differences| **differences = Differences::default());
        let (prediction, target) = (self.prediction(), self.target);
        let mut tally = Tally { layout, prediction, statuses: Default::default(), differences };
        tally.statuses[usize::from(layout.lanes > 1)] = Some(Column::from_words(&prediction.skipped));
        let mut words = prediction.results.iter();
        for (binding, mask) in &self.spec.results {
            tally.result(binding, *mask, words.by_ref().take(binding.bits.div_ceil(32) as usize).collect(), end);
        }
        if let Some(duties) = &self.spec.duties {
            let set = [(scalar::MODE, &prediction.mode), (scalar::EXCEPTIONS, &prediction.trapsts)];
            let set = set.map(|(slot, word)| (Cell::Scalar(slot), word.as_ref()));
            for (cell, word) in set.into_iter().filter_map(|(cell, word)| Some((cell, word?))) {
                tally.check(&Binding::whole(cell.into(), target), U256::MAX, &[word], &[end.cell(cell)], false);
            }
            tally.preserved(
                duties,
                |cell| set.iter().any(|(set, word)| *set == cell && word.is_some()),
                target,
                [start, end],
            );
            tally.memory(&mut memory.borrow_mut(), self.spec.oracle.reference().is_some());
        }
        prediction
            .unanswered
            .iter()
            .for_each(|&wave| tally.statuses(false)[wave] |= (Status::WRONG | Status::COMPARED).bits());
        tally.finish()
    }
}

/// Word `index` of a binding's extended value.
pub(super) fn read(state: &mut impl Cells, binding: &Binding, index: u32) -> Value {
    let word = state.read_slices(&binding.slices, index);
    binding.place.lane.map_or(word.clone(), |lane| state.size().lane(&word, lane.into()))
}

/// A comparison that is under way.
struct Tally<'a> {
    layout: &'a Layout,
    prediction: &'a Prediction,
    /// The statuses of the waves, and those of their lanes.
    statuses: [Option<Column>; 2],
    differences: Option<&'a mut Differences>,
}

impl Tally<'_> {
    fn statuses(&mut self, by_lane: bool) -> &mut [u32] {
        let size = self.layout.size;
        let chunks = if by_lane { size.lane_chunks() } else { size.wave_chunks() };
        self.statuses[usize::from(by_lane)]
            .get_or_insert_with(|| Column::build(chunks, |words| words.fill(0)))
            .words_mut()
    }

    /// Compares a result, whose `words` have one element for each case.
    fn result(&mut self, binding: &Binding, mask: U256, words: Vec<&Word>, end: &mut impl Cells) {
        let (layout, size) = (self.layout, self.layout.size);
        let actual: Vec<Value> = (0..words.len() as u32).map(|index| read(end, binding, index)).collect();
        let is_in_every_lane = binding.place.has_lanes() && binding.place.lane.is_none();
        let by_lane =
            is_in_every_lane && (layout.lanes > 1 || self.differences.is_some() || actual.iter().any(Value::has_lanes));
        if by_lane == (layout.lanes > 1) {
            return self.check(binding, mask, &words, &actual, by_lane);
        }
        // Each wave's case stands for all its lanes, or the reverse: one lane's case stands for the wave.
        let sources: Vec<usize> = match by_lane {
            true => (0..size.waves * size.lanes).map(|element| element / size.lanes).collect(),
            false => {
                (0..size.waves).map(|wave| wave * size.lanes + layout.lane_for(wave, binding.place.lane)).collect()
            }
        };
        let regrouped = |word: &&Word| {
            let (mut value, mut defined) = (Buffer::filled(sources.len(), 0), Buffer::filled(sources.len(), 0));
            for (element, &source) in
                sources.iter().enumerate().filter(|&(_, &source)| self.prediction.skipped[source] == 0)
            {
                (value[element], defined[element]) = (word.value[source], word.defined[source]);
            }
            Word { value, defined }
        };
        let words: Vec<Word> = words.iter().map(regrouped).collect();
        self.check(binding, mask, &words.iter().collect::<Vec<_>>(), &actual, by_lane);
    }

    /// Compares the bits `mask` of a binding, in each lane or in each wave.
    fn check(&mut self, binding: &Binding, mask: U256, words: &[&Word], actual: &[Value], by_lane: bool) {
        let size = self.layout.size;
        // To list what is wrong with this binding alone, the statuses so far are put aside.
        let earlier = self.differences.is_some().then(|| self.statuses[usize::from(by_lane)].take());
        for (index, (expected, actual)) in (0..).zip(words.iter().zip(actual)) {
            let unused = (32 * (index + 1u32)).saturating_sub(binding.bits);
            let mask = word_of(mask, index) & u32::MAX >> (32 * (index + 1)).saturating_sub(binding.extended);
            let kept = if binding.signed { u32::MAX } else { u32::MAX >> unused };
            let signed = move |word: u32| ((word << unused) as i32 >> unused) as u32;
            let actual = size.whole(actual, by_lane);
            let rows =
                self.statuses(by_lane).iter_mut().zip(actual.words()).zip(&*expected.value).zip(&*expected.defined);
            size.simd.vectorize(
                #[inline(always)]
                move || {
                    for (((status, actual), value), defined) in rows {
                        *status |= Status::of(*actual, signed(*value) & kept, signed(*defined) & mask);
                    }
                },
            );
        }
        let Some(earlier) = earlier else { return };
        let (layout, lanes, skipped) = (self.layout, if by_lane { size.lanes } else { 1 }, &self.prediction.skipped);
        let is_case = |&element: &usize| {
            let (wave, lane) =
                (element / lanes, if by_lane { element % lanes } else { layout.lane_for(element, None) });
            let is_on = if by_lane { layout.exec(wave) >> lane & 1 != 0 } else { wave < layout.waves };
            is_on && skipped[if layout.lanes > 1 { wave * size.lanes + lane } else { wave }] == 0
        };
        let cases: Vec<(usize, u32)> =
            (0..size.waves * lanes).filter(is_case).map(|element| (element, self.statuses(by_lane)[element])).collect();
        let expected = |element: usize| {
            let join = |part: fn(&Word) -> &[u32]| {
                words.iter().rfold(U256::ZERO, |all, word| all << 32 | U256::from(part(word)[element]))
            };
            let value = extend(join(|word| &word.value), binding.bits, binding.signed);
            let value =
                Number::new(value, extend(join(|word| &word.defined), binding.bits, true) & mask, binding.extended);
            Expected {
                binding: if by_lane { binding.in_lane(element % lanes) } else { binding.clone() },
                wave: element / lanes,
                value,
                ground: Ground::Result,
            }
        };
        if let Some(differences) = &mut self.differences {
            let having = |status: Status| cases.iter().filter(move |(_, found)| found & status.bits() != 0);
            differences.unmet.extend(having(Status::WRONG).map(|&(element, _)| expected(element)));
            differences.compared += usize::from(having(Status::COMPARED).next().is_some());
        }
        let words = earlier.iter().flat_map(Column::words);
        self.statuses(by_lane).iter_mut().zip(words).for_each(|(status, earlier)| *status |= earlier);
    }

    /// Compares what a caller must get back with what it gave, but for the registers that the IR `sets`.
    fn preserved(
        &mut self,
        duties: &Duties,
        sets: impl Fn(Cell) -> bool,
        target: Target,
        [start, end]: [&mut impl Cells; 2],
    ) {
        let (layout, size) = (self.layout, self.layout.size);
        let when_off = duties.preserved_when_off.iter().filter(|_| layout.has_lanes_off()).map(|cell| (*cell, true));
        for (cell, only_when_off) in
            duties.preserved.iter().map(|cell| (*cell, false)).chain(when_off).filter(|(cell, _)| !sets(*cell))
        {
            let (before, after) = (start.cell(cell), end.cell(cell));
            if before.is(&after) {
                continue;
            }
            let mut changed = size.compute(Func::Xor32, [&before, &after]);
            if only_when_off {
                changed = size.compute(Func::AndNot32, [&changed, &layout.exec]);
            }
            let waves = size.whole(&size.any_lane(&changed), false);
            self.statuses(false)
                .iter_mut()
                .zip(waves.words())
                .for_each(|(status, bits)| *status |= Status::WRONG.when(*bits != 0));
            let Some(differences) =
                self.differences.as_mut().filter(|_| !self.prediction.skipped.iter().any(|&skipped| skipped != 0))
            else {
                continue;
            };
            let cause = if only_when_off { "inactive, so kept for the caller" } else { "kept for the caller" };
            let binding = Binding::whole(cell.into(), target).named(format!("{} ({cause})", Place::from(cell)));
            let lanes =
                (0..if cell.has_lanes() { size.lanes } else { 1 }).filter(|&lane| size.word(&changed, 0, lane) != 0);
            differences.unmet.extend(lanes.map(|lane| Expected {
                binding: binding.in_lane(lane),
                wave: 0,
                value: Number::exact(U256::from(size.word(&before, 0, lane)), 32),
                ground: Ground::Kept,
            }));
        }
    }

    /// With `knows_bounds`, the oracle shows all the memory that may be loaded.
    fn memory(&mut self, memory: &mut CaseMemory, knows_bounds: bool) {
        if memory.is_empty() {
            return;
        }
        let size = self.layout.size;
        let mut column = Column::build(size.wave_chunks(), |words| words.fill(0));
        let groups = column.words_mut();
        memory.scan(groups, Status::of_dword);
        let any = size.simd.vectorize(
            #[inline(always)]
            || groups.iter().fold(0, |any, status| any | status),
        );
        let overreads = any & Status::OVERREAD.bits() != 0;
        if overreads {
            groups.iter_mut().for_each(|status| *status &= !Status::OVERREAD.bits());
        }
        if overreads && knows_bounds || self.differences.is_some() {
            let is_skipped = self.prediction.skipped.iter().any(|&skipped| skipped != 0);
            for (address, group, dword) in memory.dwords() {
                let status = Status::from_bits_retain(Status::of_dword(dword));
                let is_open = groups[group] & Status::WRONG.bits() == 0 || self.differences.is_some();
                let strays =
                    is_open && knows_bounds && status.contains(Status::OVERREAD) && !memory.is_readable(address, group);
                groups[group] |= Status::WRONG.when(strays);
                let Some(differences) = self.differences.as_mut().filter(|_| !is_skipped) else { continue };
                let (written, stray) =
                    (dword.marked(Mark::Written), dword.marked(Mark::Stored) & !dword.marked(Mark::Written));
                let is_unmet =
                    Status::of(dword.actual, dword.expected, written & !dword.undefined) & Status::WRONG.bits() != 0;
                differences.unmet_dwords.extend(is_unmet.then_some((
                    address,
                    dword.expected,
                    written & !dword.undefined,
                )));
                differences.strays.extend((stray != 0).then_some((address, stray, true)));
                differences.strays.extend(strays.then_some((address, dword.marked(Mark::Loaded), false)));
                differences.compared += usize::from(status.contains(Status::COMPARED));
            }
            memory.work += 2 * memory.len() as u64;
        }
        let waves = self.statuses(false).iter_mut().enumerate();
        size.simd.vectorize(
            #[inline(always)]
            || match size.group_shift {
                0 => waves.zip(&*groups).for_each(|((_, status), group)| *status |= group),
                shift => waves.for_each(|(wave, status)| *status |= groups[wave >> shift]),
            },
        );
    }

    /// The status of each case.
    fn finish(self) -> Column {
        let (layout, size, [by_wave, by_lane]) = (self.layout, self.layout.size, self.statuses);
        let (own, other) = match layout.lanes {
            1 => (
                by_wave,
                by_lane.map(|lanes| size.any_lane(&size.compute(Func::And32, [&Value::Lanes(lanes), &layout.exec]))),
            ),
            _ => (by_lane, by_wave.map(Value::Waves)),
        };
        let mut statuses = own.unwrap_or_default();
        let off = (layout.lanes > 1 && layout.has_lanes_off())
            .then(|| size.select(&layout.exec, &Value::ZERO, &Value::Const(Status::OFF.bits())));
        for more in other.iter().chain(&off).map(|value| size.whole(value, layout.lanes > 1)) {
            let rows = statuses.words_mut().iter_mut().zip(more.words());
            size.simd.vectorize(
                #[inline(always)]
                || rows.for_each(|(status, more)| *status |= more),
            );
        }
        statuses
    }
}
