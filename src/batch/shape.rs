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

/// One word of an argument.
#[derive(Clone, Copy)]
pub(super) enum Arg<'a> {
    Const(u32),
    Waves(&'a [Chunk]),
    Lanes(&'a [Chunk]),
    Other(&'a Value),
}

impl<'a> From<&'a Value> for Arg<'a> {
    #[inline(always)]
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Const(word) => Self::Const(*word),
            Value::Waves(column) | Value::Flags(column) => Self::Waves(column.chunks()),
            Value::Lanes(column) => Self::Lanes(column.chunks()),
            _ => Self::Other(value),
        }
    }
}

/// The low and high words of a function's arguments.
type Args<'a> = [[Arg<'a>; 2]; 3];

/// A function's value, low word first, and its flag. The parts are not yet wrapped as
/// [`Value`]s, since moving those about is what a dispatch would mostly spend its time on.
pub(super) struct Applied {
    /// Empty for a part that is constant, or that the function lacks.
    pub columns: [Column; 3],
    pub constants: [u32; 3],
    pub has_lanes: bool,
}

/// One part of an [`Applied`].
#[inline(always)]
pub(super) fn wrap(column: Column, constant: u32, has_lanes: bool) -> Value {
    match has_lanes {
        _ if column.is_empty() => Value::Const(constant),
        true => Value::Lanes(column),
        false => Value::Waves(column),
    }
}

impl Shape {
    pub fn wave_chunks(self) -> usize {
        self.waves.div_ceil(CHUNK)
    }

    pub fn lane_chunks(self) -> usize {
        self.waves * self.lanes / CHUNK
    }

    /// Computes `func`. A flag that is only a copy of the value is left out unless `wants_flag`.
    #[inline(always)]
    pub(super) fn apply(self, func: Func, args: &Args, mut env: FloatEnv, wants_flag: bool) -> Applied {
        let signature = func.signature();
        let (mut has_lanes, mut has_waves) = (false, false);
        for arg in args.as_flattened() {
            match arg {
                Arg::Const(_) => {}
                Arg::Waves(_) => has_waves = true,
                Arg::Lanes(chunks) => (has_lanes, has_waves) = (true, has_waves | (chunks.len() > 1)),
                Arg::Other(value) => (has_lanes, has_waves) = (has_lanes | value.has_lanes(), true),
            }
        }
        let chunks = match (has_lanes, has_waves) {
            (false, false) => {
                let words = args.map(|pair| pair.map(|arg| if let Arg::Const(word) = arg { word } else { 0 }));
                let output = func.evaluate(&words, &mut env);
                let constants = [output.words[0], output.words[1], output.flag];
                return Applied { columns: [Column::EMPTY; 3], constants, has_lanes };
            }
            (true, false) => 1,
            (false, true) => self.wave_chunks(),
            (true, true) => self.lane_chunks(),
        };
        let mut splats: [[Option<Chunk>; 2]; 3] = Default::default();
        let mut converted: [[Option<Column>; 2]; 3] = Default::default();
        let mut inputs: [[&[Chunk]; 2]; 3] = [[&[]; 2]; 3];
        for (arg, (splats, converted)) in splats.iter_mut().zip(&mut converted).enumerate() {
            for (word, (splat, converted)) in splats.iter_mut().zip(converted).enumerate().take(signature.args[arg]) {
                inputs[arg][word] = match args[arg][word] {
                    Arg::Const(word) => std::slice::from_ref(splat.insert(Chunk::splat(word))),
                    Arg::Waves(chunks) if has_lanes => {
                        converted.insert(self.spread(bytemuck::cast_slice(chunks))).chunks()
                    }
                    Arg::Waves(chunks) | Arg::Lanes(chunks) => chunks,
                    Arg::Other(value) => converted.insert(self.column(value, has_lanes)).chunks(),
                };
            }
        }
        let mut low = Column::new_if(signature.words > 0, chunks);
        let mut high = Column::new_if(signature.words > 1, chunks);
        let mut flag = Column::new_if(signature.own_flag, chunks);
        func.apply(
            self.simd,
            env,
            &mut Columns { chunks, args: inputs, results: [low.chunks_mut(), high.chunks_mut(), flag.chunks_mut()] },
        );
        let flag = if wants_flag && !signature.own_flag { low.clone() } else { flag };
        Applied { columns: [low, high, flag], constants: [0; 3], has_lanes }
    }

    /// An integer function of single words: its value, or its flag if it has no value.
    #[inline(always)]
    pub fn compute<const N: usize>(self, func: Func, values: [&Value; N]) -> Value {
        self.compute_slice(func, &values)
    }

    fn compute_slice(self, func: Func, values: &[&Value]) -> Value {
        let mut args = [[Arg::Const(0); 2]; 3];
        args.iter_mut().zip(values).for_each(|(arg, value)| arg[0] = Arg::from(*value));
        let Applied { columns: [value, _, flag], constants, has_lanes } =
            self.apply(func, &args, FloatEnv::new(Mode::empty(), false), false);
        if func.signature().words == 0 {
            wrap(flag, constants[2], has_lanes)
        } else {
            wrap(value, constants[0], has_lanes)
        }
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
    #[inline]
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
            Value::Waves(column) | Value::Flags(column) if for_lanes => self.spread(column.words()),
            Value::Waves(column) | Value::Flags(column) => column.clone(),
            Value::Mask(flags, word) if for_lanes => self.spread(self.gather_bits(flags, *word).words()),
            Value::Mask(flags, word) => self.gather_bits(flags, *word),
            Value::Split(lanes) => Column::build(self.lane_chunks(), |words| {
                for (lane, value) in lanes.iter().enumerate() {
                    let waves = words.chunks_exact_mut(self.lanes);
                    match value {
                        Value::Waves(column) => waves.zip(column.words()).for_each(|(wave, word)| wave[lane] = *word),
                        _ => waves.enumerate().for_each(|(number, wave)| wave[lane] = self.word(value, number, 0)),
                    }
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

    fn spread(self, words: &[u32]) -> Column {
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
        let (value, among) = if let Value::Const(_) = value { (among, value) } else { (value, among) };
        let column = self.column(value, false);
        let words = &column.words()[..self.waves];
        match among {
            Value::Const(bits) => self.simd.vectorize(
                #[inline(always)]
                || words.iter().fold(0, |any, word| any | word) & bits != 0,
            ),
            _ => {
                let among = self.column(among, false);
                self.simd.vectorize(
                    #[inline(always)]
                    || words.iter().zip(among.words()).fold(0, |any, (word, bits)| any | word & bits) != 0,
                )
            }
        }
    }

    /// All ones where `value` is zero, and zero elsewhere.
    pub fn is_zero(self, value: &Value) -> Value {
        self.compute(Func::CmpU32, [value, &Value::ZERO, &Value::Const(crate::alu::relation::EQUAL.into())])
    }
}
