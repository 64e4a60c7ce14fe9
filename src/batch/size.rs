//! Applies ALU functions to values, and turns values from one size into another.

use super::value::{Column, Extent, Value};
use crate::alu::{CHUNK, Columns, FloatEnv, Func, Mode};
use crate::simd::SimdLevel;

/// The size of a batch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BatchSize {
    /// A power of two, and more than one chunk's worth of lanes.
    pub waves: usize,
    pub lanes: usize,
    /// Wave `w` is of workgroup `w >> group_shift`.
    pub group_shift: u32,
    pub simd: SimdLevel,
}

impl BatchSize {
    pub fn wave_chunks(self) -> usize {
        self.waves.div_ceil(CHUNK)
    }

    pub fn lane_chunks(self) -> usize {
        self.waves * self.lanes / CHUNK
    }

    /// The length of a column.
    #[inline(always)]
    pub(super) fn chunks(self, extent: Extent) -> usize {
        match extent {
            Extent::WAVES => self.wave_chunks(),
            Extent::BOTH => self.lane_chunks(),
            _ => 1,
        }
    }

    /// An integer function of single words: its value, or its flag if it has no value.
    pub fn compute<const N: usize>(self, func: Func, values: [&Value; N]) -> Value {
        let (mut env, has_value) = (FloatEnv::new(Mode::empty(), false), func.signature().words > 0);
        let extent = values.iter().map(|value| value.extent()).collect::<Extent>().joined();
        if extent.is_empty() {
            let words = std::array::from_fn(|arg| [values.get(arg).map_or(0, |value| self.word(value, 0, 0)), 0]);
            let output = func.evaluate(&words, &mut env);
            return Value::Const(if has_value { output.words[0] } else { output.flag });
        }
        let (chunks, columns) = (self.chunks(extent), values.map(|value| self.column(value, extent.has_lanes())));
        let args = std::array::from_fn(|arg| [columns.get(arg).map_or(&[][..], Column::chunks), &[]]);
        let (mut result, mut results) = (Column::new(chunks), <[&mut [_]; 3]>::default());
        let mut unread = if has_value && func.signature().own_flag { Column::new(chunks) } else { Column::EMPTY };
        results[2] = unread.chunks_mut();
        results[if has_value { 0 } else { 2 }] = result.chunks_mut();
        func.apply(self.simd, env, &mut Columns { chunks, args, results });
        Value::new(result, extent)
    }

    pub fn groups(self) -> usize {
        self.waves >> self.group_shift
    }

    pub fn shifted(self, value: Value, shift: Func, count: u32) -> Value {
        if count == 0 { value } else { self.compute(shift, [&value, &Value::Const(count)]) }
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
                let select = |lane| self.select(condition, &self.lane(a, lane), &self.lane(b, lane));
                Value::Split(Vec::from_iter((0..self.lanes).map(select)).into())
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

    /// The OR of each wave's lanes.
    pub fn any_lane(self, value: &Value) -> Value {
        let column = match value {
            Value::Lanes(column) if column.chunks().len() == 1 => {
                return Value::Const(column.words().iter().fold(0, |any, word| any | word));
            }
            Value::Lanes(_) | Value::Split(_) => self.column(value, true),
            _ => return value.clone(),
        };
        Value::Waves(Column::build(self.wave_chunks(), |words| {
            let waves = words.iter_mut().zip(column.words().chunks_exact(self.lanes).cycle());
            self.simd.vectorize(
                #[inline(always)]
                || waves.for_each(|(any, lanes)| *any = lanes.iter().fold(0, |any, word| any | word)),
            );
        }))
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
            Value::Const(word) => Column::splat(*word),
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

    /// Whether [`Self::column`] gives one chunk.
    pub fn is_one_chunk(self, value: &Value, for_lanes: bool) -> bool {
        let extent = value.extent();
        self.chunks(if for_lanes { (extent | Extent::LANES).joined() } else { extent }) == 1
    }

    /// Like [`Self::column`], with every chunk spelled out.
    pub fn whole(self, value: &Value, for_lanes: bool) -> Column {
        let (column, chunks) =
            (self.column(value, for_lanes), if for_lanes { self.lane_chunks() } else { self.wave_chunks() });
        if chunks == column.chunks().len() {
            return column;
        }
        let mut whole = Column::new(chunks);
        whole.chunks_mut().fill(column.chunks()[0]);
        whole
    }

    /// A value for each workitem of a workgroup, which is the same in every workgroup.
    pub fn by_workitem(self, has_lanes: bool, word: impl Fn(usize) -> u32) -> Value {
        let (count, step) = (self.lanes << self.group_shift, if has_lanes { 1 } else { self.lanes });
        if self.group_shift == 0 {
            return if has_lanes { self.by_lane(word) } else { Value::Const(word(0)) };
        }
        let own: Vec<u32> = (0..count).step_by(step).map(word).collect();
        let fill = |words: &mut [u32]| words.iter_mut().zip(own.iter().cycle()).for_each(|(word, own)| *word = *own);
        match has_lanes {
            _ if own.iter().all(|word| *word == own[0]) => Value::Const(own[0]),
            true => Value::Lanes(Column::build(self.lane_chunks(), fill)),
            false => Value::Waves(Column::build(self.wave_chunks(), fill)),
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

    pub fn spread(self, words: &[u32]) -> Column {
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
        self.compute(Func::Equal32, [value, &Value::ZERO])
    }
}
