//! Applies ALU functions to values, and turns values from one shape into another.

use super::value::{Column, Value};
use crate::alu::{CHUNK, Chunk, Columns, FloatEnv, Func, Mode};
use crate::simd::SimdLevel;

/// The size of a batch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// A power of two, and more than one chunk's worth of lanes.
    pub waves: usize,
    pub lanes: usize,
    pub simd: SimdLevel,
}

/// The low and high words of a function's arguments.
pub(super) type Args<'a> = [[&'a Value; 2]; 3];

impl Shape {
    pub fn wave_chunks(self) -> usize {
        self.waves.div_ceil(CHUNK)
    }

    pub fn lane_chunks(self) -> usize {
        self.waves * self.lanes / CHUNK
    }

    /// The value's low and high words, and the flag if `wants_flag`. Absent ones are zero.
    pub(super) fn apply(self, func: Func, args: Args, mut env: FloatEnv, wants_flag: bool) -> [Value; 3] {
        let signature = func.signature();
        let (mut has_lanes, mut has_waves) = (false, false);
        for value in args.as_flattened() {
            has_lanes |= value.has_lanes();
            has_waves |= !matches!(value, Value::Const(_))
                && !matches!(value, Value::Lanes(column) if column.chunks().len() == 1);
        }
        let chunks = match (has_lanes, has_waves) {
            (false, false) => {
                let output = func.evaluate(&args.map(|pair| pair.map(|value| self.word(value, 0, 0))), &mut env);
                return [output.words[0], output.words[1], output.flag].map(Value::Const);
            }
            (true, false) => 1,
            (false, true) => self.wave_chunks(),
            (true, true) => self.lane_chunks(),
        };
        let mut converted: [[Option<Column>; 2]; 3] = Default::default();
        let mut inputs: [[&[Chunk]; 2]; 3] = [[&[]; 2]; 3];
        for (arg, spare) in converted.iter_mut().enumerate() {
            for (word, spare) in spare.iter_mut().enumerate().take(signature.args[arg]) {
                inputs[arg][word] = match args[arg][word] {
                    Value::Lanes(column) => column,
                    Value::Waves(column) | Value::Flags(column) if !has_lanes => column,
                    other => spare.insert(self.column(other, has_lanes)),
                }
                .chunks();
            }
        }
        let fresh = |exists: bool| exists.then(|| Column::new(chunks));
        let mut outputs = [fresh(signature.words > 0), fresh(signature.words > 1), fresh(signature.own_flag)];
        let [low, high, flag] = &mut outputs;
        fn chunks_of(output: &mut Option<Column>) -> &mut [Chunk] {
            output.as_mut().map(Column::chunks_mut).unwrap_or_default()
        }
        func.apply(
            self.simd,
            env,
            &mut Columns { chunks, args: inputs, results: [chunks_of(low), chunks_of(high), chunks_of(flag)] },
        );
        let value =
            |output: Option<Column>| output.map_or(Value::ZERO, if has_lanes { Value::Lanes } else { Value::Waves });
        let [low, high, flag] = outputs;
        let low = value(low);
        let flag = if wants_flag && !signature.own_flag { low.clone() } else { value(flag) };
        [low, value(high), flag]
    }

    /// An integer function of single words: its value, or its flag if it has no value.
    pub fn compute<const N: usize>(self, func: Func, args: [&Value; N]) -> Value {
        let args = [0, 1, 2].map(|arg| [args.get(arg).copied().unwrap_or(&Value::ZERO), &Value::ZERO]);
        let [value, _, flag] = self.apply(func, args, FloatEnv::new(Mode::empty(), false), false);
        if func.signature().words == 0 { flag } else { value }
    }

    /// `a` where `condition` is not zero, else `b`.
    pub fn select(self, condition: &Value, a: &Value, b: &Value) -> Value {
        match (condition, a, b) {
            (Value::Const(0), ..) => b.clone(),
            (Value::Const(_), ..) => a.clone(),
            _ if a.is(b) => a.clone(),
            // Lane by lane, so that a register of spills stays small.
            (_, Value::Split(_), other) | (_, other, Value::Split(_))
                if !condition.has_lanes() && !matches!(other, Value::Lanes(_)) =>
            {
                Value::Split(
                    (0..self.lanes)
                        .map(|lane| self.select(condition, &self.lane(a, lane), &self.lane(b, lane)))
                        .collect(),
                )
            }
            _ => self.compute(Func::Select32, [a, b, condition]),
        }
    }

    /// One word of a value.
    pub fn word(self, value: &Value, wave: usize, lane: usize) -> u32 {
        match value {
            Value::Const(word) => *word,
            Value::Waves(column) | Value::Flags(column) => column.words()[wave],
            Value::Lanes(column) => column.words()[(wave * self.lanes + lane) & (column.words().len() - 1)],
            Value::Mask(..) => self.column(value, false).words()[wave],
            Value::Split(lanes) => self.word(&lanes[lane], wave, 0),
        }
    }

    /// One lane of a value, in every wave.
    pub fn lane(self, value: &Value, lane: usize) -> Value {
        match value {
            Value::Split(lanes) => lanes[lane].clone(),
            Value::Lanes(column) if column.chunks().len() == 1 => Value::Const(column.words()[lane]),
            Value::Lanes(column) => Value::Waves(Column::build(self.wave_chunks(), |words| {
                words
                    .iter_mut()
                    .zip(column.words().chunks_exact(self.lanes))
                    .for_each(|(word, wave)| *word = wave[lane]);
            })),
            _ => value.clone(),
        }
    }

    /// A value that depends on the lane alone.
    pub fn by_lane(self, word: impl Fn(usize) -> u32) -> Value {
        if (1..self.lanes).all(|lane| word(lane) == word(0)) {
            return Value::Const(word(0));
        }
        Value::Lanes(Column::build(1, |words| {
            words.iter_mut().enumerate().for_each(|(i, slot)| *slot = word(i % self.lanes))
        }))
    }

    /// A value as a word for each lane, or else for each wave. One chunk may stand for all.
    pub fn column(self, value: &Value, for_lanes: bool) -> Column {
        match value {
            Value::Const(word) => Column::build(1, |words| words.fill(*word)),
            Value::Lanes(column) => column.clone(),
            Value::Waves(column) | Value::Flags(column) if for_lanes => self.spread(column),
            Value::Waves(column) | Value::Flags(column) => column.clone(),
            Value::Mask(flags, word) if for_lanes => self.spread(&self.gather_bits(flags, *word)),
            Value::Mask(flags, word) => self.gather_bits(flags, *word),
            Value::Split(lanes) => Column::build(self.lane_chunks(), |words| {
                for (lane, value) in lanes.iter().enumerate() {
                    let column = self.column(value, false);
                    let waves = words.chunks_exact_mut(self.lanes);
                    waves.zip(column.words().iter().cycle()).for_each(|(wave, word)| wave[lane] = *word);
                }
            }),
        }
    }

    /// Calls `fill` with each wave's number and each group of 32 of its lanes, with the group's number.
    #[inline(always)]
    fn build_lanes(self, fill: impl Fn(usize, usize, &mut [u32; 32])) -> Column {
        let wide = usize::from(self.lanes == 64);
        Column::build(self.lane_chunks(), |words| {
            self.simd.vectorize(
                #[inline(always)]
                || {
                    for (group, lanes) in words.as_chunks_mut().0.iter_mut().enumerate() {
                        fill(group >> wide, group & wide, lanes);
                    }
                },
            );
        })
    }

    fn spread(self, waves: &Column) -> Column {
        let words = waves.words();
        self.build_lanes(
            #[inline(always)]
            |wave, _, lanes| *lanes = [words[wave]; 32],
        )
    }

    /// A flag for each lane, from the two words of a mask for each wave.
    pub fn spread_bits(self, mask: [&Value; 2]) -> Column {
        let columns = mask.map(|word| self.column(word, false));
        let words = columns.each_ref().map(Column::words);
        self.build_lanes(
            #[inline(always)]
            |wave, group, lanes| {
                let bits = words[group][wave & (words[group].len() - 1)];
                for (lane, flag) in lanes.iter_mut().enumerate() {
                    *flag = u32::from(bits & 1 << lane != 0).wrapping_neg();
                }
            },
        )
    }

    fn gather_bits(self, flags: &Column, word: u8) -> Column {
        let (groups, per_wave) = (flags.words().as_chunks::<32>().0, self.lanes / 32);
        Column::build(self.wave_chunks(), |words| {
            self.simd.vectorize(
                #[inline(always)]
                || {
                    for (wave, bits) in words[..self.waves].iter_mut().enumerate() {
                        let group = &groups[(wave * per_wave + usize::from(word)) & (groups.len() - 1)];
                        let mut gathered = 0;
                        for (lane, flag) in group.iter().enumerate() {
                            gathered |= flag & 1 << lane;
                        }
                        *bits = gathered;
                    }
                },
            );
        })
    }

    /// Whether any wave has a bit set in both `value`, which has no lanes, and `among`.
    pub fn any(self, value: &Value, among: &Value) -> bool {
        match (value, among) {
            (Value::Const(0), _) | (_, Value::Const(0)) => return false,
            (Value::Const(a), Value::Const(b)) => return a & b != 0,
            _ => {}
        }
        let both = self.column(&self.compute(Func::And32, [value, among]), false);
        self.simd.vectorize(
            #[inline(always)]
            || both.words()[..self.waves].iter().fold(0, |any, word| any | word) != 0,
        )
    }

    /// All ones where `value` is zero, and zero elsewhere.
    pub fn is_zero(self, value: &Value) -> Value {
        self.compute(Func::CmpU32, [value, &Value::ZERO, &Value::Const(crate::alu::relation::EQUAL.into())])
    }
}
