//! Lane masks, and reading and writing single lanes.

use super::engine::Step;
use super::state::State;
use crate::alu::{CHUNK, Func};
use crate::batch::value::{Column, Value, charge_pass};
use crate::micro::{Cell, Pair, Word};

impl State<'_> {
    /// The words of a lane mask. Wave32 has the low one twice.
    fn mask_words(&mut self, mask: Pair) -> [Value; 2] {
        [self.read(mask[0]), self.read(mask[usize::from(self.size.lanes == 64)])]
    }

    /// A flag for each lane of a mask. It has no lanes if, in each wave `among`, they agree.
    fn flags(&self, [low, high]: &[Value; 2], among: &Value) -> Value {
        let size = self.size;
        match (low, high) {
            (Value::Const(low), Value::Const(high)) => {
                let bits = u64::from(*high) << 32 | u64::from(*low);
                if bits == 0 || bits == u64::MAX {
                    Value::Const(*low)
                } else {
                    size.by_lane(|lane| ((bits >> lane) as u32 & 1).wrapping_neg())
                }
            }
            (Value::Flags(a), Value::Flags(b)) if a.is(b) => low.clone(),
            (Value::Mask(a, 0), Value::Mask(b, word)) if a.is(b) && usize::from(*word) == size.lanes / 64 => {
                Value::Lanes(a.clone())
            }
            _ => {
                let [low, high] = [low, high].map(|word| {
                    if let Value::Mask(..) = word { Value::Waves(size.column(word, false)) } else { word.clone() }
                });
                let sign = size.compute(Func::Ashr32, [&low, &Value::Const(31)]);
                let differs = |word| size.any(&size.compute(Func::Xor32, [word, &sign]), among);
                if differs(&low) || !high.is(&low) && differs(&high) {
                    Value::Lanes(size.spread_bits([&low, &high]))
                } else {
                    sign
                }
            }
        }
    }

    /// A flag for each lane that EXEC has on.
    pub fn exec_flags(&mut self) -> Value {
        if let Some(flags) = &self.exec {
            return flags.clone();
        }
        let words = self.mask_words(Word::EXEC);
        let mut flags = self.flags(&words, &self.active);
        if !flags.has_lanes() && !self.size.any(&self.size.is_zero(&flags), &self.active) {
            flags = Value::ONES;
        }
        self.exec.insert(flags).clone()
    }

    pub(super) fn unpack(&mut self, mask: Pair) -> Value {
        let (words, exec) = (self.mask_words(mask), self.exec_flags());
        // Where EXEC is empty the mask may be junk, which must not make every lane differ.
        let among = match exec {
            Value::Waves(_) | Value::Flags(_) => self.size.compute(Func::And32, [&self.active, &exec]),
            _ => self.active.clone(),
        };
        self.flags(&words, &among)
    }

    pub(super) fn pack(&mut self, dst: Pair, flag: Value) {
        let exec = self.exec_flags();
        let flag = if exec.is(&Value::ONES) { flag } else { self.size.compute(Func::And32, [&flag, &exec]) };
        for (word, dst) in (0..).zip(dst) {
            self.write(
                dst,
                match &flag {
                    Value::Waves(column) => Value::Flags(column.clone()),
                    Value::Lanes(column) => Value::Mask(column.clone(), word),
                    other => other.clone(),
                },
            );
        }
    }

    /// Each wave's value in its first active lane, or with `last` its last. With none it is lane 0.
    pub(super) fn active_lane(&mut self, value: &Value, last: bool) -> Value {
        let (size, exec) = (self.size, self.exec_flags());
        if !value.has_lanes() || exec.is(&Value::ONES) {
            return size.lane(value, if last { size.lanes - 1 } else { 0 });
        }
        let [low, high] = self.mask_words(Word::EXEC).map(|word| size.column(&word, false));
        Value::Waves(Column::build(size.wave_chunks(), |words| {
            for (wave, word) in words[..size.waves].iter_mut().enumerate() {
                let of = |column: &Column| u64::from(column.words()[wave % column.words().len()]);
                let mask = (of(&high) << 32 | of(&low)) & self.plan.code.target.all_lanes();
                let lane = if last { (mask | 1).ilog2() } else { mask.trailing_zeros() % 64 };
                *word = size.word(value, wave, lane as usize);
            }
        }))
    }

    /// The word that a value without lanes has in all of these waves.
    pub(super) fn agreed(&self, value: &Value) -> Option<u32> {
        self.agreed_among(value, &self.active)
    }

    /// The word that a value has wherever `among` is all ones.
    pub(super) fn agreed_among(&self, value: &Value, among: &Value) -> Option<u32> {
        let [least, most] = self.range_among(value, among);
        (least == most).then_some(least)
    }

    /// The least and the greatest word of a value, wherever `among` is all ones.
    pub(super) fn range_among(&self, value: &Value, among: &Value) -> [u32; 2] {
        let size = self.size;
        let among = match value {
            Value::Const(word) => return [*word; 2],
            _ if value.has_lanes() => among.clone(),
            _ => size.any_lane(among),
        };
        let (values, among) = match size.column(value, value.has_lanes()) {
            values if values.chunks().len() > 1 => (values, size.whole(&among, value.has_lanes())),
            values => (values, size.column(&among, value.has_lanes())),
        };
        let (values, among) = (values.words(), among.words());
        let values = if value.has_lanes() { values } else { &values[..size.waves] };
        charge_pass(among.len() / CHUNK);
        let [least, most] = size.simd.vectorize(
            #[inline(always)]
            move || {
                let (mut least, mut most) = (u32::MAX, 0);
                for among in among.chunks(values.len().max(CHUNK)) {
                    for (value, on) in values.iter().zip(among) {
                        (least, most) = (least.min(value | !on), most.max(value & on));
                    }
                }
                [least, most]
            },
        );
        if least > most { [values[0]; 2] } else { [least, most] }
    }

    fn lane_number(&mut self, lane: Word) -> Option<usize> {
        let lane = self.read(lane);
        Some(self.agreed(&lane)? as usize % self.size.lanes)
    }

    pub(super) fn read_lane(&mut self, dst: Word, src: Word, lane: Option<Word>) -> Step {
        let src = self.read(src);
        let value = match lane {
            Some(lane) => self.size.lane(&src, self.lane_number(lane)?),
            None => self.active_lane(&src, false),
        };
        self.write(dst, value);
        Some(())
    }

    pub(super) fn write_lane(&mut self, dst: u16, src: Word, lane: Word) -> Step {
        let (written, new, old) = (self.lane_number(lane)?, self.read(src), self.read(Word::Vector(dst)));
        let lanes =
            (0..self.size.lanes).map(|lane| if lane == written { new.clone() } else { self.size.lane(&old, lane) });
        self.put(Cell::Vector(dst), Value::Split(Vec::from_iter(lanes).into()));
        Some(())
    }
}
