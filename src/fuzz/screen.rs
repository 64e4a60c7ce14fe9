//! Runs one batch against the reference, and picks the waves that the interpreter must see.
//!
//! The screen may suspect a wave wrongly, since the interpreter has the last word. It never clears one wrongly.

use std::cell::RefCell;

use ruint::aliases::U256;

use super::generate::{Generate, Order, generator};
use super::harness::{BATCH, Case, Exec, Harness, Input};
use super::number::Dice;
use super::paths::Paths;
use crate::alu::{CHUNK, Func};
use crate::batch::{self, Column, Plan, Shape, State, Value};
use crate::program::{Binding, Consultation, Setting, hwreg_words, low_bits, result_words};
use crate::reference::{Batch, Outcome, Word};
use crate::wave::micro::scalar;
use crate::wave::{Cell, HwregBank, Junk, Piece, Place};

/// What an instruction costs besides its columns, in the units of [`batch::work`].
const DISPATCH_WORK: u64 = 25;

/// One batch's inputs.
pub(super) struct Cases {
    junk: Column,
    exec: [Value; 2],
    mode: Option<u32>,
    /// The words of each input.
    values: Vec<Vec<Value>>,
}

/// What became of one batch.
#[derive(Default)]
pub(super) struct Screened {
    /// The cases that were compared and found right.
    pub compared: u64,
    pub skipped: u64,
    pub work: u64,
    /// The waves that the batch engine found wrong or could not run, each with its number of cases.
    pub suspects: Vec<(usize, u64)>,
    /// A wave for each set of branch outcomes that this screen has not met before.
    pub witnesses: Vec<(Vec<u32>, usize)>,
}

/// One thread's scratch space.
pub(super) struct Screen<'h> {
    harness: &'h Harness,
    plan: &'h Plan<'h>,
    seed: u64,
    generator: Box<dyn Generate + 'h>,
    consultation: Consultation<'h>,
    paths: Paths,
    /// The program's own starting values but EXEC: their words, and the lane if they are for only one.
    settings: Vec<(&'h Setting, Vec<Value>, Option<Value>)>,
}

fn shifted(shape: Shape, value: Value, right: u32, left: u32) -> Value {
    let value = if right > 0 { shape.compute(Func::Lshr32, [&value, &Value::Const(right)]) } else { value };
    if left > 0 { shape.compute(Func::Lshl32, [&value, &Value::Const(left)]) } else { value }
}

/// Spreads the words of a value over its pieces, in the lanes `on`.
fn write(state: &mut State, pieces: &[Piece], words: &[Value], on: &Value) {
    let shape = state.shape;
    for piece in pieces {
        let (index, at) = (piece.offset as usize / 32, piece.offset % 32);
        let word = |index: usize| words.get(index).cloned().unwrap_or(Value::ZERO);
        let aligned = if at == 0 {
            word(index)
        } else {
            shape.compute(Func::AlignBit, [&word(index + 1), &word(index), &Value::Const(at)])
        };
        let mut value = shifted(shape, aligned, 0, piece.shift);
        if piece.cell.has_lanes() && !on.is(&Value::ONES) {
            value = shape.select(on, &value, &state.cell(piece.cell));
        }
        state.set_cell(piece.cell, value, piece.mask());
    }
}

/// The words of a binding's extended value.
fn read(state: &mut State, binding: &Binding) -> Vec<Value> {
    let (shape, mut words) = (state.shape, vec![Value::ZERO; binding.extended.div_ceil(32) as usize]);
    for piece in &binding.pieces {
        let cell = state.cell(piece.cell);
        let cell = binding.place.lane.map_or_else(|| cell.clone(), |lane| shape.lane(&cell, lane.into()));
        let (index, at) = (piece.offset as usize / 32, piece.offset % 32);
        if piece.bits == 32 && at == 0 {
            words[index] = cell;
            continue;
        }
        let bits = shifted(shape, shape.compute(Func::And32, [&cell, &Value::Const(piece.mask())]), piece.shift, 0);
        words[index] = shape.compute(Func::LshlOr, [&bits, &Value::Const(at), &words[index]]);
        if at + piece.bits > 32 {
            words[index + 1] = shifted(shape, bits, 32 - at, 0);
        }
    }
    words
}

fn constant_words(value: U256) -> impl Iterator<Item = u32> {
    value.into_limbs().into_iter().flat_map(|limb| [limb as u32, (limb >> 32) as u32])
}

impl Cases {
    fn exec(&self, shape: Shape, wave: usize) -> u64 {
        let [low, high] = self.exec.each_ref().map(|word| u64::from(shape.word(word, wave, 0)));
        (high << 32 | low) & u64::MAX >> (64 - shape.lanes)
    }

    /// The start of one wave.
    pub fn case(&self, harness: &Harness, wave: usize) -> Case {
        let values = harness.inputs.iter().zip(&self.values).map(|(input, words)| {
            let value = |lane| {
                words
                    .iter()
                    .rev()
                    .fold(U256::ZERO, |value, word| value << 32 | U256::from(harness.shape.word(word, wave, lane)))
            };
            (0..if input.per_lane { harness.lanes } else { 1 }).map(|lane| value(lane) & low_bits(input.bits)).collect()
        });
        Case {
            junk: Junk(self.junk.words()[wave]),
            exec: self.exec(harness.shape, wave),
            mode: self.mode,
            values: values.collect(),
        }
    }
}

/// For each case of a batch, the bits that were compared and those that were wrong.
struct Tally {
    shape: Shape,
    /// How many lanes of a wave are cases.
    lanes: usize,
    compared: Column,
    wrong: Column,
}

impl Tally {
    /// A word for each case. With uniform lanes, all lanes must agree, or the wave is suspect.
    fn by_case(&mut self, value: &Value, exec: &Value) -> Column {
        let shape = self.shape;
        if self.lanes > 1 || !value.has_lanes() {
            return by_case(shape, value, self.lanes);
        }
        let first = shape.lane(value, 0);
        let differs = shape.compute(Func::And32, [&shape.compute(Func::Xor32, [value, &first]), exec]);
        self.suspect(&differs);
        by_case(shape, &first, 1)
    }

    /// Suspects each wave in any lane of which `value` is not zero.
    fn suspect(&mut self, value: &Value) {
        let (shape, per_wave) = (self.shape, if value.has_lanes() { self.shape.lanes } else { 1 });
        if value.is(&Value::ZERO) {
            return;
        }
        let column = shape.column(value, value.has_lanes());
        let wrong = self.wrong.words_mut();
        for (cases, words) in wrong.chunks_exact_mut(self.lanes).zip(column.words().chunks_exact(per_wave).cycle()) {
            let any = words.iter().fold(0, |any, word| any | word);
            cases.iter_mut().for_each(|case| *case |= any);
        }
    }

    /// Compares word `index` of a result. `mask` has the bits of that word that count.
    fn compare(&mut self, actual: &Column, expected: &Word, binding: &Binding, index: usize, mask: u32) {
        let unused = (32 * (index as u32 + 1)).saturating_sub(binding.bits);
        let mask = mask & u32::MAX >> (32 * (index as u32 + 1)).saturating_sub(binding.extended);
        let kept = if binding.signed { u32::MAX } else { u32::MAX >> unused };
        let (compared, wrong) = (self.compared.words_mut(), self.wrong.words_mut());
        let (actual, values, defined) =
            (&actual.words()[..BATCH], &expected.value[..BATCH], &expected.defined[..BATCH]);
        self.shape.simd.vectorize(
            #[inline(always)]
            move || {
                let extended = |word: u32| ((word << unused) as i32 >> unused) as u32;
                for (case, (compared, wrong)) in compared[..BATCH].iter_mut().zip(&mut wrong[..BATCH]).enumerate() {
                    let counts = extended(defined[case]) & mask;
                    *compared |= counts;
                    *wrong |= (actual[case] ^ extended(values[case]) & kept) & counts;
                }
            },
        );
    }

    /// Compares a dword that has one value for each wave.
    fn compare_waves(&mut self, actual: &Value, expected: &Word) {
        let (shape, actual) = (self.shape, by_case(self.shape, actual, 1));
        let (compared, wrong) = (self.compared.words_mut(), self.wrong.words_mut());
        let waves = actual.words().iter().zip(&expected.value[..shape.waves]).zip(&expected.defined);
        // Until the end, a wave's first few words stand for the wave.
        shape.simd.vectorize(
            #[inline(always)]
            || {
                for (((actual, value), defined), (compared, wrong)) in waves.zip(compared.iter_mut().zip(wrong)) {
                    *compared |= defined;
                    *wrong |= (actual ^ value) & defined;
                }
            },
        );
    }
}

/// A value as a whole column: a word for each lane, or with `lanes` 1 for each wave.
fn by_case(shape: Shape, value: &Value, lanes: usize) -> Column {
    let column = if lanes == 1 && value.has_lanes() {
        shape.column(&shape.lane(value, 0), false)
    } else {
        shape.column(value, lanes > 1)
    };
    match (shape.waves * lanes).div_ceil(CHUNK) {
        chunks if chunks == column.chunks().len() => column,
        chunks => {
            let mut whole = Column::new(chunks);
            whole.chunks_mut().fill(column.chunks()[0]);
            whole
        }
    }
}

impl<'h> Screen<'h> {
    pub fn new(harness: &'h Harness, plan: &'h Plan<'h>, seed: u64) -> Self {
        let shape = harness.shape;
        let settings = harness.program.all_settings().filter(|setting| !setting.binding.is_exec()).map(|setting| {
            let in_lane = |lane, index| constant_words(setting.in_lane(lane)).nth(index).unwrap_or(0);
            let word = |index| {
                if setting.step == 0 {
                    Value::Const(in_lane(0, index))
                } else {
                    shape.by_lane(|lane| in_lane(lane, index))
                }
            };
            let only =
                setting.binding.place.lane.map(|only| shape.by_lane(|lane| u32::from(lane == usize::from(only))));
            (setting, (0..setting.binding.extended.div_ceil(32) as usize).map(word).collect(), only)
        });
        Self {
            harness,
            plan,
            seed,
            generator: generator(harness),
            consultation: harness.contract.oracle.consult(harness.shape.simd),
            paths: Paths::default(),
            settings: settings.collect(),
        }
    }

    fn generate(&mut self, number: u64) -> Cases {
        let (harness, shape) = (self.harness, self.harness.shape);
        let mut dice = Dice::new(self.seed, number);
        let value = |input: &Input, column| match (harness.lanes, input.per_lane) {
            (1, _) => Value::Waves(column),
            (_, true) => Value::Lanes(column),
            (_, false) => shape.lane(&Value::Lanes(column), 0),
        };
        let columns = harness.inputs.iter().zip(self.generator.batch(number, &mut dice));
        let values =
            columns.map(|(input, columns)| columns.into_iter().map(|column| value(input, column)).collect()).collect();
        let stream = dice.stream();
        let junk = Column::build(shape.wave_chunks(), |words| {
            shape.simd.vectorize(
                #[inline(always)]
                || {
                    for (wave, word) in words.iter_mut().enumerate() {
                        // One wave in sixteen has all zeros, and one all ones.
                        let random = stream.word(wave as u32);
                        *word = if random >> 29 == 0 { (random & 1).wrapping_neg() } else { random };
                    }
                },
            );
        });
        let mut exec = [harness.start_exec as u32, (harness.start_exec >> 32) as u32].map(Value::Const);
        let alone = harness.contract.effects.as_ref().is_some_and(|effects| effects.lanes_race) && number % 2 == 0;
        if harness.exec != Exec::Fixed && (number % 4 == 1 || alone) {
            let masks: Vec<u64> = (0..shape.waves).map(|_| partial_exec(harness, alone, &mut dice)).collect();
            exec = [0, 32].map(|shift| {
                Value::Waves(Column::from_words(&masks.iter().map(|mask| (mask >> shift) as u32).collect::<Vec<_>>()))
            });
        }
        let any_mode = harness.contract.effects.as_ref().is_some_and(|effects| effects.any_mode)
            && number % 4 != 0
            && matches!(harness.order, Order::Sampled);
        const FLOAT_FIELDS: u32 = 0x00ff_f7ff;
        let mode = any_mode
            .then(|| dice.next() as u32 & FLOAT_FIELDS & HwregBank(harness.program.target()).writable(scalar::MODE));
        Cases { junk, exec, mode, values }
    }

    /// The batch's starting state. It must agree with [`Harness::program`] for each wave.
    fn start(&self, cases: &mut Cases) -> State<'h> {
        let (harness, shape) = (self.harness, self.harness.shape);
        let mut state = State::new(self.plan, shape, cases.junk.clone());
        let exec = Binding::whole(Place::EXEC, harness.program.target());
        let inputs = || harness.inputs.iter().zip(&cases.values);
        write(&mut state, &exec.pieces, &cases.exec, &Value::ONES);
        for (input, words) in inputs().filter(|(input, _)| input.binding.is_exec()) {
            write(&mut state, &input.binding.pieces, words, &Value::ONES);
        }
        let on = state.exec_flags();
        for (setting, words, only) in &self.settings {
            write(&mut state, &setting.binding.pieces, words, only.as_ref().unwrap_or(&on));
        }
        if let Some(mode) = cases.mode {
            state.set_cell(Cell::Scalar(scalar::MODE), Value::Const(mode), u32::MAX);
        }
        for (input, words) in inputs().filter(|(input, _)| !input.binding.is_exec()) {
            let Some(stride) = input.stride.filter(|_| input.per_lane) else {
                write(&mut state, &input.binding.pieces, words, &on);
                continue;
            };
            for lane in 0..shape.lanes {
                let words: Vec<Value> = words.iter().map(|word| shape.lane(word, lane)).collect();
                write(&mut state, &input.pieces_at(stride, lane), &words, &Value::ONES);
            }
        }
        let words = read(&mut state, &exec);
        cases.exec = [words[0].clone(), words.get(1).cloned().unwrap_or(Value::ZERO)];
        state
    }

    pub fn run(&mut self, number: u64) -> (Cases, Screened) {
        let (harness, shape, lanes) = (self.harness, self.harness.shape, self.harness.lanes);
        let work_before = batch::work();
        let mut cases = self.generate(number);
        let mut start = self.start(&mut cases);
        let on = start.exec_flags();
        let mut finished = batch::run(start.clone(), harness.program.max_steps.unwrap_or(u64::MAX));

        let arguments: Vec<Column> = harness
            .contract
            .arguments
            .iter()
            .flat_map(|argument| {
                let words = read(&mut start, argument).into_iter().take(argument.bits.div_ceil(32) as usize);
                words.map(|word| by_case(shape, &word, lanes))
            })
            .collect();
        let active: Vec<u64> =
            if lanes == 1 { Vec::new() } else { (0..shape.waves).map(|wave| cases.exec(shape, wave).max(1)).collect() };
        let mode = start.cell(Cell::Scalar(scalar::MODE));
        let start = RefCell::new(start);
        let outcome = self.consultation.run(&Batch {
            waves: shape.waves,
            lanes,
            active: if lanes == 1 { &[1; BATCH] } else { &active },
            args: &arguments.iter().map(Column::words).collect::<Vec<_>>(),
            mode: shape.word(&mode, 0, 0),
            memory: &|address, words| {
                let column = by_case(shape, &start.borrow_mut().cell(Cell::Global(address)), 1);
                words.copy_from_slice(&column.words()[..words.len()]);
            },
        });

        let zeros = || Column::build(BATCH / CHUNK, |words| words.fill(0));
        let mut tally = Tally { shape, lanes, compared: zeros(), wrong: zeros() };
        let ended = finished.ended.as_ref().map_or(Value::ZERO, |state| state.active.clone());
        let mut start = start.into_inner();
        let mut untouched = None;
        let end = finished.ended.as_mut().unwrap_or_else(|| untouched.insert(start.clone()));
        compare(harness, outcome, &mut start, end, &on, &mut tally);
        if shape.any(&shape.is_zero(&ended), &Value::ONES) {
            tally.suspect(&shape.is_zero(&ended));
        }
        let mut screened = count(harness, outcome, &tally, &by_case(shape, &on, lanes));
        screened.work = batch::work() - work_before + DISPATCH_WORK * finished.dispatched;
        if let Some(end) = finished.ended.as_ref().filter(|_| harness.program.model.is_some()) {
            screened.witnesses = self.paths.witnesses(end, outcome, lanes);
        }
        (cases, screened)
    }
}

fn partial_exec(harness: &Harness, alone: bool, dice: &mut Dice) -> u64 {
    let last = dice.below(harness.start_exec.count_ones().max(1) as usize);
    let mask = match if harness.exec == Exec::Prefix { 0 } else { dice.below(5) } {
        _ if alone => 1 << last,
        0 => u64::MAX >> (63 - last),
        1 => 1 << last,
        2 => u64::MAX << last,
        3 => dice.next(),
        _ => dice.next() & dice.next() & dice.next(),
    };
    if mask & harness.start_exec == 0 { harness.start_exec } else { mask & harness.start_exec }
}

fn compare(harness: &Harness, outcome: &Outcome, start: &mut State, end: &mut State, on: &Value, tally: &mut Tally) {
    let shape = harness.shape;
    let set: Vec<_> = outcome
        .stores
        .iter()
        .map(|(address, word)| (Cell::Global(*address), word))
        .chain(hwreg_words(outcome))
        .collect();
    set.iter().for_each(|&(cell, word)| tally.compare_waves(&end.cell(cell), word));
    if tally.lanes > 1 && !set.is_empty() {
        for column in [&mut tally.compared, &mut tally.wrong] {
            *column = shape.column(&Value::Waves(column.clone()), true);
        }
    }
    for (binding, mask, words) in result_words(&harness.contract.results, outcome) {
        for (index, ((actual, expected), mask)) in
            read(end, binding).iter().zip(words).zip(constant_words(mask)).enumerate()
        {
            let actual = tally.by_case(actual, on);
            match binding.place.lane.filter(|_| tally.lanes > 1) {
                // Only that lane's expected value is meant.
                Some(lane) => {
                    let defined = expected
                        .defined
                        .iter()
                        .enumerate()
                        .map(|(case, defined)| if case % tally.lanes == usize::from(lane) { *defined } else { 0 });
                    tally.compare(
                        &actual,
                        &Word { value: expected.value.clone(), defined: defined.collect() },
                        binding,
                        index,
                        mask,
                    );
                    tally.suspect(&shape.is_zero(&shape.lane(on, lane.into())));
                }
                None => tally.compare(&actual, expected, binding, index, mask),
            }
        }
    }
    let Some(effects) = &harness.contract.effects else { return };
    let stored = std::mem::take(&mut end.stored)
        .into_iter()
        .filter(|address| outcome.stores.binary_search_by_key(address, |(known, _)| *known).is_err());
    for cell in effects
        .preserved
        .iter()
        .copied()
        .filter(|cell| hwreg_words(outcome).all(|(set, _)| set != *cell))
        .chain(stored.map(Cell::Global))
    {
        let (before, after) = (start.cell(cell), end.cell(cell));
        if !before.is(&after) {
            tally.suspect(&shape.compute(Func::Xor32, [&before, &after]));
        }
    }
}

fn count(harness: &Harness, outcome: &Outcome, tally: &Tally, on: &Column) -> Screened {
    let lanes = harness.lanes;
    // A domain may be smaller than a batch.
    let valid = harness.enumerated_bits().map_or(BATCH, |bits| 1 << bits.min(BATCH.ilog2()));
    let valid = if let Order::Sweep(_) = harness.order { BATCH } else { valid };
    let (compared, wrong, on, skipped) =
        (tally.compared.words(), tally.wrong.words(), on.words(), &outcome.skipped[..]);
    let always_on = u32::from(lanes == 1);
    let totals = |cases: std::ops::Range<usize>| {
        let (compared, wrong, on, skipped) =
            (&compared[cases.clone()], &wrong[cases.clone()], &on[cases.clone()], &skipped[cases]);
        harness.shape.simd.vectorize(
            #[inline(always)]
            move || {
                let (mut counted, mut left_out, mut any_wrong) = (0u32, 0u32, 0u32);
                for (((compared, wrong), on), skipped) in compared.iter().zip(wrong).zip(on).zip(skipped) {
                    let is_on = u32::from(*on != 0) | always_on;
                    let is_live = is_on & u32::from(*skipped == 0);
                    counted = counted.wrapping_add(is_live & u32::from(*compared != 0));
                    left_out = left_out.wrapping_add(is_on ^ is_live);
                    any_wrong |= wrong & is_live.wrapping_neg();
                }
                (u64::from(counted), u64::from(left_out), any_wrong != 0)
            },
        )
    };
    let (compared_count, skipped_count, any_wrong) = totals(0..valid);
    let mut screened = Screened { compared: compared_count, skipped: skipped_count, ..Screened::default() };
    let shares_memory = lanes > 1 && !outcome.stores.is_empty() && skipped_count > 0;
    for wave in (0..valid.div_ceil(lanes)).filter(|_| any_wrong || shares_memory) {
        match totals(wave * lanes..valid.min((wave + 1) * lanes)) {
            // What a lane with undefined behaviour stores is unknown.
            (cases, 1.., _) if shares_memory => {
                (screened.compared, screened.skipped) = (screened.compared - cases, screened.skipped + cases)
            }
            (cases, _, true) => {
                screened.compared -= cases;
                screened.suspects.push((wave, cases));
            }
            _ => {}
        }
    }
    screened
}
