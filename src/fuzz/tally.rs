//! Compares a batch's results with the reference's.

use std::ops::Range;

use super::cases::word_of;
use super::harness::{BATCH, Harness};
use crate::alu::{CHUNK, Chunk, Func};
use crate::batch::{Column, State, Value};
use crate::program::{Binding, Effects, hwreg_words, result_words};
use crate::reference::{Outcome, Word};
use crate::wave::Cell;

impl Harness {
    /// A value as a whole column, with a word for each of `lanes` lanes of each wave.
    /// One lane stands for a wave whose lanes are alike.
    pub fn column(&self, value: &Value, lanes: usize) -> Column {
        let shape = self.shape;
        let column = match lanes {
            1 if value.has_lanes() => {
                shape.column(&shape.lane(value, self.start_exec.trailing_zeros() as usize % 64), false)
            }
            _ => shape.column(value, lanes > 1),
        };
        let chunks = (shape.waves * lanes).div_ceil(CHUNK);
        if chunks == column.chunks().len() {
            return column;
        }
        let mut whole = Column::new(chunks);
        whole.chunks_mut().fill(column.chunks()[0]);
        whole
    }
}

/// Word `index` of a binding's extended value.
pub(super) fn read(state: &mut State, binding: &Binding, index: u32) -> Value {
    let word = state.read_pieces(&binding.pieces, index);
    match binding.place.lane {
        Some(lane) => state.shape.lane(&word, lane.into()),
        None => word,
    }
}

/// How some cases came out.
pub(super) struct Counts {
    pub compared: u64,
    pub skipped: u64,
    pub any_wrong: bool,
}

/// For each case of a batch, the bits that were compared and those that were wrong.
pub(super) struct Tally<'a> {
    harness: &'a Harness,
    outcome: &'a Outcome,
    /// A flag for each lane that was on at the start.
    exec: Value,
    /// The same for each case, unless every one counts.
    is_case: Option<Column>,
    compared: Column,
    wrong: Column,
    /// Whether those two still hold stale words. The first comparison saves clearing them.
    is_blank: bool,
}

impl<'a> Tally<'a> {
    /// Compares `end` with `outcome`. The waves that are not in `ended` are suspect.
    pub fn new(harness: &'a Harness, outcome: &'a Outcome, start: &mut State, end: &mut State, ended: &Value) -> Self {
        let (shape, exec) = (harness.shape, start.exec_flags());
        let is_case = (harness.lanes > 1 && !exec.is(&Value::ONES)).then(|| harness.column(&exec, harness.lanes));
        let [compared, wrong] = [(); 2].map(|()| Column::new(BATCH / CHUNK));
        let mut tally = Self { harness, outcome, exec, is_case, compared, wrong, is_blank: true };
        tally.compare_effects(end);
        for (binding, mask, words) in result_words(&harness.contract.results, outcome) {
            for (index, expected) in (0..).zip(words) {
                tally.compare_result(&read(end, binding, index), expected, binding, index, word_of(mask, index));
            }
        }
        if let Some(effects) = &harness.contract.effects {
            tally.compare_unchanged(effects, start, end);
        }
        let abandoned = shape.is_zero(ended);
        if shape.any(&abandoned, &Value::ONES) {
            tally.suspect(&abandoned);
        }
        tally.clear_if_blank();
        tally
    }

    fn clear_if_blank(&mut self) {
        if std::mem::take(&mut self.is_blank) {
            [&mut self.compared, &mut self.wrong].into_iter().for_each(|column| column.words_mut().fill(0));
        }
    }

    /// Suspects each wave in any lane of which `value` is not zero.
    fn suspect(&mut self, value: &Value) {
        if value.is(&Value::ZERO) {
            return;
        }
        self.clear_if_blank();
        let Harness { shape, lanes, .. } = *self.harness;
        let suspects = self.harness.column(&shape.any_lane(value), lanes);
        let cases = self.wrong.words_mut().iter_mut().zip(suspects.words());
        shape.simd.vectorize(
            #[inline(always)]
            || cases.for_each(|(wrong, suspect)| *wrong |= suspect),
        );
    }

    /// Compares the first `count` words. `extend` gives the bits that a word of the reference stands for.
    #[inline(always)]
    fn compare(&mut self, actual: &Column, expected: &Word, count: usize, extend: impl Fn(u32, u32) -> (u32, u32)) {
        let kept = if std::mem::take(&mut self.is_blank) { 0 } else { u32::MAX };
        let tallies = self.compared.words_mut().iter_mut().zip(self.wrong.words_mut());
        let words = actual.words().iter().zip(&expected.value[..count]).zip(&expected.defined[..count]);
        self.harness.shape.simd.vectorize(
            #[inline(always)]
            move || {
                for ((compared, wrong), ((actual, value), defined)) in tallies.zip(words) {
                    let (value, defined) = extend(*value, *defined);
                    *compared = *compared & kept | defined;
                    *wrong = *wrong & kept | (actual ^ value) & defined;
                }
            },
        );
    }

    /// Compares memory and the hardware registers, which have one value for each wave. It must come first.
    fn compare_effects(&mut self, end: &mut State) {
        let (harness, outcome) = (self.harness, self.outcome);
        let stores = outcome.stores.iter().map(|(address, word)| (Cell::Global(*address), word));
        let mut any = false;
        for (cell, word) in stores.chain(hwreg_words(outcome)) {
            self.compare(&harness.column(&end.cell(cell), 1), word, harness.shape.waves, |value, defined| {
                (value, defined)
            });
            any = true;
        }
        if any && harness.lanes > 1 {
            for column in [&mut self.compared, &mut self.wrong] {
                *column = harness.shape.column(&Value::Waves(column.clone()), true);
            }
        }
    }

    /// Compares word `index` of a result, of which the bits `mask` count.
    fn compare_result(&mut self, actual: &Value, expected: &Word, binding: &Binding, index: u32, mask: u32) {
        let (shape, lanes) = (self.harness.shape, self.harness.lanes);
        let column = self.harness.column(actual, lanes);
        if lanes == 1 && actual.has_lanes() {
            let differs = shape.compute(Func::Xor32, [actual, &Value::Waves(column.clone())]);
            self.suspect(&shape.compute(Func::And32, [&differs, &self.exec]));
        }
        let one_lane = binding.place.lane.map(usize::from).map(|lane| {
            self.suspect(&shape.is_zero(&shape.lane(&self.exec, lane)));
            let mut word = expected.clone();
            word.defined
                .iter_mut()
                .enumerate()
                .filter(|(case, _)| case % lanes != lane)
                .for_each(|(_, bits)| *bits = 0);
            word
        });
        let unused = (32 * (index + 1)).saturating_sub(binding.bits);
        let mask = mask & u32::MAX >> (32 * (index + 1)).saturating_sub(binding.extended);
        let kept = if binding.signed { u32::MAX } else { u32::MAX >> unused };
        let signed = move |word: u32| ((word << unused) as i32 >> unused) as u32;
        self.compare(&column, one_lane.as_ref().unwrap_or(expected), BATCH, move |value, defined| {
            (signed(value) & kept, signed(defined) & mask)
        });
    }

    /// Compares what the code must leave alone: the caller's registers, and memory that the reference does not store to.
    fn compare_unchanged(&mut self, effects: &Effects, start: &mut State, end: &mut State) {
        let outcome = self.outcome;
        let is_set = |cell: &Cell| match cell {
            Cell::Global(address) => outcome.stores.binary_search_by_key(address, |(known, _)| *known).is_ok(),
            _ => hwreg_words(outcome).any(|(set, _)| set == *cell),
        };
        for cell in
            effects.preserved.iter().copied().chain(std::mem::take(&mut end.stored)).filter(|cell| !is_set(cell))
        {
            let (before, after) = (start.cell(cell), end.cell(cell));
            if !before.is(&after) {
                self.suspect(&self.harness.shape.compute(Func::Xor32, [&before, &after]));
            }
        }
    }

    pub fn count(&self, cases: Range<usize>) -> Counts {
        static ALL: [Chunk; BATCH / CHUNK] = [Chunk::splat(1); _];
        let is_case = self.is_case.as_ref().map_or(bytemuck::cast_slice(&ALL), Column::words);
        let [compared, wrong, is_case, skipped] =
            [self.compared.words(), self.wrong.words(), is_case, &self.outcome.skipped]
                .map(|column| &column[cases.clone()]);
        self.harness.shape.simd.vectorize(
            #[inline(always)]
            move || {
                let (mut counted, mut left_out, mut any_wrong) = (0u32, 0u32, 0u32);
                for (((compared, wrong), is_case), skipped) in compared.iter().zip(wrong).zip(is_case).zip(skipped) {
                    let is_case = u32::from(*is_case != 0);
                    let is_live = is_case & u32::from(*skipped == 0);
                    counted = counted.wrapping_add(is_live & u32::from(*compared != 0));
                    left_out = left_out.wrapping_add(is_case ^ is_live);
                    any_wrong |= wrong & is_live.wrapping_neg();
                }
                Counts { compared: counted.into(), skipped: left_out.into(), any_wrong: any_wrong != 0 }
            },
        )
    }
}
