//! How cases lie in a batch.

use crate::batch::{BatchSize, Column, Value};
use crate::micro::first_lane;

#[derive(Clone)]
pub(crate) struct Layout {
    pub size: BatchSize,
    /// How many lanes of a wave are cases of their own: all, or 1 if they are alike.
    pub lanes: usize,
    /// How many waves are real. Any others only fill the batch.
    pub waves: usize,
    /// The lanes that start in each wave. A single mask stands for every wave.
    execs: Vec<u64>,
    /// The same as a flag for each lane.
    pub exec: Value,
    /// What the oracle is told of them.
    pub active: Vec<u64>,
}

impl Layout {
    /// `exec` is the two words of each wave's EXEC at the start.
    pub fn new(size: BatchSize, lanes: usize, waves: usize, exec: [Value; 2]) -> Self {
        let all = u64::MAX >> (64 - size.lanes);
        let mask = |wave: usize| {
            (u64::from(size.word(&exec[1], wave, 0)) << 32 | u64::from(size.word(&exec[0], wave, 0))) & all
        };
        let is_constant = waves == size.waves && exec.iter().all(|word| matches!(word, Value::Const(_)));
        let execs: Vec<u64> = (0..if is_constant { 1 } else { size.waves })
            .map(|wave| if wave < waves { mask(wave) } else { 0 })
            .collect();
        let word = |shift: u32| {
            Value::Waves(Column::from_words(&execs.iter().map(|exec| (exec >> shift) as u32).collect::<Vec<_>>()))
        };
        let exec = match execs[..] {
            [only] if only == all => Value::ONES,
            [only] => size.by_lane(|lane| ((only >> lane) as u32 & 1).wrapping_neg()),
            _ => Value::Lanes(size.spread_bits([&word(0), &word(32)])),
        };
        // A wave with no lane on still has scalar results, unless it is no part of its workgroup.
        let runs = |wave: usize, exec: u64| wave < waves && (exec != 0 || size.group_shift == 0);
        let active = execs
            .iter()
            .enumerate()
            .map(|(wave, &exec)| if lanes == 1 || exec == 0 { runs(wave, exec).into() } else { exec });
        Self { size, lanes, waves, exec, active: active.collect(), execs }
    }

    pub fn exec(&self, wave: usize) -> u64 {
        self.execs[wave % self.execs.len()]
    }

    /// Whether every wave has the same lanes on.
    pub fn is_alike(&self) -> bool {
        self.execs.len() == 1
    }

    /// Whether an element is a case.
    pub fn is_active(&self, element: usize) -> bool {
        self.active[element / self.lanes % self.active.len()] >> (element % self.lanes) & 1 != 0
    }

    pub fn has_lanes_off(&self) -> bool {
        !self.exec.is(&Value::ONES)
    }

    /// The lane whose case stands for a wave: the one `named` if it is on, and else the first that is.
    pub fn lane_for(&self, wave: usize, named: Option<u8>) -> usize {
        let exec = self.exec(wave);
        named.map(usize::from).filter(|lane| exec >> lane & 1 != 0).unwrap_or(first_lane(exec))
    }

    /// A value as a column with a word for each case.
    pub fn column(&self, value: &Value) -> Column {
        let size = self.size;
        if self.lanes > 1 || !value.has_lanes() {
            return size.whole(value, self.lanes > 1);
        }
        Column::build(size.wave_chunks(), |words| {
            (0..size.waves).for_each(|wave| words[wave] = size.word(value, wave, self.lane_for(wave, None)));
        })
    }
}
