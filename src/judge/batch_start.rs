//! A program's starting values, as the batch engine holds them.

use std::ops::Range;

use ruint::aliases::U256;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::binding::{Binding, Setting};
use super::value::word_of;
use super::wiring::STACK_POINTER;
use crate::batch::{BatchSize, Cells, State, Value};
use crate::memory::Regions;
use crate::micro::{BitSlice, Cell, HwregBank, scalar};

/// Gives the bits that a mask has, of the dword of shared memory at an address, their first content.
pub(crate) type Share<'a> = &'a dyn Fn(u64, &Value, u32);

/// One starting value.
struct Fixed {
    binding: Binding,
    words: Vec<Value>,
    /// Set in its one lane, if it names one.
    only: Option<Value>,
}

impl Fixed {
    fn new(setting: Setting, size: BatchSize) -> Self {
        let has_lanes = setting.binding.place.has_lanes();
        let count = setting.offsets.as_ref().map_or(1, |offsets| offsets.len());
        let values: Vec<U256> =
            (0..count).map(|workitem| setting.binding.stored(setting.value_for(workitem))).collect();
        let word = |index| match values[..] {
            [only] => Value::Const(word_of(only, index)),
            _ => size.by_workitem(has_lanes, |workitem| word_of(values[workitem % count], index)),
        };
        let only = setting.binding.place.lane.map(|only| size.by_lane(|lane| (lane == usize::from(only)).into()));
        Self { words: (0..setting.binding.extended.div_ceil(32)).map(word).collect(), binding: setting.binding, only }
    }
}

impl Binding {
    /// Gives it `words` in a batch: if it has lanes, in those that are `on`.
    pub fn set_in(&self, state: &mut State, words: &[Value], on: &Value, share: Share) {
        for &slice in &self.slices {
            match state.shared_address(slice.cell) {
                Some(address) => share(address, &state.sliced(slice, words), slice.mask()),
                None => state.write_slices(&[slice], words, if self.place.has_lanes() { on } else { &Value::ONES }),
            }
        }
    }
}

/// What every workgroup of a batch starts with.
pub(crate) struct BatchStart {
    /// The whole cells without lanes, which a batch looks up when it needs them, and then all else.
    given: FxHashMap<Cell, Value>,
    fixed: Vec<Fixed>,
    preloads: Vec<(u8, u64)>,
    pub regions: Regions,
    pub mode: u32,
}

impl BatchStart {
    /// The memory in `named` is held like registers.
    pub fn new(program: &Program, size: BatchSize, named: Range<u64>) -> Self {
        let settings = program.all_settings();
        let last = |slot: u8| {
            let setting = settings
                .iter()
                .rfind(|setting| setting.binding.slices.first().is_some_and(|slice| slice.cell == Cell::Scalar(slot)));
            setting.map(|setting| setting.value.wrapping_to::<u32>())
        };
        let bank = HwregBank(program.target());
        let regions = Regions { named, ..program.regions(last(STACK_POINTER).unwrap_or(0)) };
        let mode = last(scalar::MODE).map_or(bank.default_mode(), |mode| mode & bank.writable(scalar::MODE));
        let is_plain = |slice: &BitSlice| {
            slice.bits == 32
                && slice.offset.is_multiple_of(32)
                && match slice.cell {
                    Cell::Scalar(slot) => bank.writable(slot) == u32::MAX && slot & !1 != scalar::EXEC,
                    Cell::Global(address) => regions.is_reserved(address),
                    Cell::Vector(_) | Cell::Private(_) => false,
                }
        };
        let (mut given, mut fixed, mut set) = (FxHashMap::default(), Vec::new(), FxHashSet::default());
        for one in settings.into_iter().map(|setting| Fixed::new(setting, size)) {
            let slices = one.binding.slices.iter();
            if slices.clone().all(|slice| is_plain(slice) && !set.contains(&slice.cell)) {
                given.extend(slices.map(|slice| (slice.cell, one.words[slice.offset as usize / 32].clone())));
            } else {
                set.extend(slices.map(|slice| slice.cell));
                fixed.push(one);
            }
        }
        Self { given, fixed, preloads: program.wiring.preloads.clone(), regions, mode }
    }

    /// How many starting values each batch must set.
    pub fn count(&self) -> usize {
        self.fixed.len()
    }

    /// Sets EXEC, and then all else. After each, `more` may add its own: it is told whether this is EXEC's turn,
    /// and the lanes that are on.
    pub fn apply<'p>(&'p self, state: &mut State<'p>, share: Share, mut more: impl FnMut(&mut State, bool, &Value)) {
        state.given = Some(&self.given);
        let mut active = Value::ONES;
        for is_exec in [true, false] {
            for fixed in self.fixed.iter().filter(|fixed| fixed.binding.is_exec() == is_exec) {
                fixed.binding.set_in(state, &fixed.words, fixed.only.as_ref().unwrap_or(&active), share);
            }
            more(state, is_exec, &active);
            active = state.exec_flags();
        }
        for &(slot, address) in &self.preloads {
            let word = state.cell(Cell::Global(address));
            state.set_cell(Cell::Scalar(slot), word, u32::MAX);
        }
    }
}
