//! Where columns are kept while a program runs.
//!
//! Pointers, workitem ids and most masks are the same in every workgroup. Such a column *repeats*: only its first
//! period is computed and kept, until a step needs the rest.

use ruint::aliases::U256;

use super::batch::Batch;
use super::number::Number;
use crate::buffer::Buffer;

/// A period is a workgroup, or as many as have this many elements.
const LEAST_PERIOD: usize = 64;

/// The machine word that holds a width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Class {
    #[default]
    U32,
    U64,
    U128,
    U256,
}

impl Class {
    pub(super) fn of(bits: u32) -> Self {
        match bits {
            ..=32 => Self::U32,
            33..=64 => Self::U64,
            65..=128 => Self::U128,
            _ => Self::U256,
        }
    }

    pub(super) fn bytes(self) -> usize {
        4 << self as usize
    }
}

/// Evaluates `$body` with `$word` naming the type of `$class`.
macro_rules! with_word {
    ($class:expr, $word:ident => $body:expr) => {
        with_word!($class, $word, $body, U32 u32, U64 u64, U128 u128, U256 ruint::aliases::U256)
    };
    ($class:expr, $word:ident, $body:expr, $($name:ident $ty:ty),*) => {
        match $class {
            $(Class::$name => {
                type $word = $ty;
                $body
            })*
        }
    };
}
pub(super) use with_word;

/// Where a slot's column is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Home {
    /// In its class's bank, until its last use.
    #[default]
    Temporary,
    Variable,
    /// In the bank, and filled once for all batches of a size.
    Constant,
    /// Among the batch's own arguments.
    Argument,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) class: Class,
    pub(super) index: u32,
    pub(super) home: Home,
}

/// The columns of one batch.
pub(super) struct Storage<'a> {
    /// The number of elements in the batch, and in one period.
    pub(super) elements: usize,
    pub(super) period: usize,
    /// How many of them the step under way takes: one number or the other.
    pub(super) count: usize,
    /// Whether each of `args` repeats.
    repeating: Vec<bool>,
    pub(super) banks: &'a mut Banks,
    pub(super) args: &'a [&'a [u32]],
}

pub(super) type Banks = (Vec<Buffer<u32>>, Vec<Buffer<u64>>, Vec<Buffer<u128>>, Vec<Buffer<U256>>);

/// A word that has a bank of columns.
pub(super) trait Stored: Number {
    fn bank(banks: &Banks) -> &[Buffer<Self>];
    fn bank_mut(banks: &mut Banks) -> &mut [Buffer<Self>];
}

macro_rules! stored {
    ($($word:ty: $field:tt),*) => {$(
        impl Stored for $word {
            fn bank(banks: &Banks) -> &[Buffer<Self>] {
                &banks.$field
            }

            fn bank_mut(banks: &mut Banks) -> &mut [Buffer<Self>] {
                &mut banks.$field
            }
        }
    )*};
}

stored!(u32: 0, u64: 1, u128: 2, U256: 3);

/// Makes this many slots of each class.
pub(super) fn banks(slots: [u32; 4]) -> Banks {
    fn bank<T: Number>(count: u32) -> Vec<Buffer<T>> {
        vec![Buffer::default(); count as usize]
    }
    (bank(slots[0]), bank(slots[1]), bank(slots[2]), bank(slots[3]))
}

impl<'a> Storage<'a> {
    pub(super) fn new(batch: &Batch<'a>, banks: &'a mut Banks) -> Self {
        let (elements, period) = (batch.waves * batch.lanes, LEAST_PERIOD.max(1 << batch.element_shift()));
        let period = if elements > period && elements.is_multiple_of(period) { period } else { elements };
        let mut storage = Self { elements, period, count: elements, repeating: Vec::new(), banks, args: batch.args };
        storage.repeating = batch.args.iter().map(|words| storage.has_period(words)).collect();
        storage
    }

    /// Whether a column that is spelled out repeats.
    pub(super) fn has_period(&self, words: &[u32]) -> bool {
        words.get(self.period..self.elements).is_some_and(|rest| words.starts_with(rest))
    }

    /// Whether a slot is known to repeat.
    #[inline(always)]
    pub(super) fn repeats(&self, slot: Slot) -> bool {
        match slot.home {
            Home::Temporary => {
                with_word!(slot.class, T => T::bank(self.banks)[slot.index as usize].len()) < self.elements
            }
            Home::Variable => false,
            Home::Constant => true,
            Home::Argument => self.repeating[slot.index as usize],
        }
    }

    /// Whether the argument of `bits` bits that starts at word `first` repeats.
    pub(super) fn argument_repeats(&self, first: usize, bits: u32) -> bool {
        !self.repeating[first..][..bits.div_ceil(32) as usize].contains(&false)
    }

    /// Gives a slot all its elements.
    #[inline(always)]
    pub(super) fn spell_out(&mut self, slot: Slot) {
        if slot.home == Home::Temporary {
            with_word!(slot.class, T => T::bank_mut(self.banks)[slot.index as usize].repeat_to(self.elements));
        }
    }

    /// The first period of a slot that repeats, and all of any other.
    pub(super) fn shortest<T: Stored>(&self, slot: Slot) -> &[T] {
        self.first(slot, if self.repeats(slot) { self.period } else { self.elements })
    }

    #[inline(always)]
    pub(super) fn get<T: Stored>(&self, slot: Slot) -> &[T] {
        self.first(slot, self.count)
    }

    #[inline(always)]
    fn first<T: Stored>(&self, slot: Slot, count: usize) -> &[T] {
        match slot.home {
            Home::Argument => bytemuck::cast_slice(&self.args[slot.index as usize][..count]),
            _ => &T::bank(self.banks)[slot.index as usize][..count],
        }
    }

    /// Trades a temporary's column for another.
    pub(super) fn swap(&mut self, slot: Slot, other: &mut Buffer<u32>) {
        std::mem::swap(&mut self.banks.0[slot.index as usize], other);
    }

    /// Lets `fill` write one column while it reads the others.
    #[inline(always)]
    pub(super) fn write<T: Stored>(&mut self, slot: Slot, fill: impl FnOnce(&mut [T], &Self)) {
        let mut buffer = std::mem::take(&mut T::bank_mut(self.banks)[slot.index as usize]);
        fill(buffer.resized(self.count), self);
        T::bank_mut(self.banks)[slot.index as usize] = buffer;
    }

    pub(super) fn fill(&mut self, slot: Slot, value: U256) {
        with_word!(slot.class, T => self.write(slot, |out, _| out.fill(T::from_wide(value))));
    }
}
