//! What a register holds across a batch.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::alu::{CHUNK, Chunk};

/// Boxed, so that a [`Value`] is two words and the count of owners shares no cache line with the data.
type Shared = Rc<Box<[Chunk]>>;

thread_local! {
    /// Free columns by the logarithm of their length. The last one freed is still in cache.
    static FREE: RefCell<[Vec<Shared>; 32]> = const { RefCell::new([const { Vec::new() }; _]) };
    static WORK: Cell<u64> = const { Cell::new(0) };
}

/// What this thread has spent on columns, in about nanoseconds. Unlike a clock, it counts the same on any machine.
pub(crate) fn work() -> u64 {
    WORK.get()
}

pub(super) fn charge(work: u64) {
    WORK.set(WORK.get() + work);
}

/// Charges for computing a column.
#[inline(always)]
pub(super) fn charge_pass(chunks: usize) {
    charge(10 + 2 * chunks as u64);
}

/// A shared run of words, a power of two chunks long.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column(Option<Shared>);

impl Column {
    pub(super) const EMPTY: Self = Self(None);

    /// A column of stale words, to be filled through [`Self::chunks_mut`].
    pub fn new(chunks: usize) -> Self {
        charge_pass(chunks);
        let reused = FREE.with_borrow_mut(|free| free[chunks.trailing_zeros() as usize].pop());
        Self(Some(reused.unwrap_or_else(|| Rc::new(vec![Chunk::ZERO; chunks].into()))))
    }

    /// Gives a column that is not shared another length. Its words are stale after this.
    #[inline(always)]
    pub(super) fn resize(&mut self, chunks: usize) {
        if self.chunks().len() != chunks {
            *self = Self::new(chunks);
        }
    }

    /// Makes it a copy that can be changed.
    pub fn unshare(&mut self) {
        if self.0.as_ref().is_some_and(|chunks| Rc::strong_count(chunks) > 1) {
            *self = Self::from_words(self.words());
        }
    }

    /// One chunk of a word.
    pub(super) fn splat(word: u32) -> Self {
        let mut column = Self::new(1);
        column.chunks_mut()[0] = Chunk::splat(word);
        column
    }

    #[inline(always)]
    pub fn build(chunks: usize, fill: impl FnOnce(&mut [u32])) -> Self {
        let mut column = Self::new(chunks);
        fill(column.words_mut());
        column
    }

    /// A column that starts with `words`, and is zero after them.
    pub fn from_words(words: &[u32]) -> Self {
        Self::build(words.len().div_ceil(CHUNK), |all| {
            let (start, rest) = all.split_at_mut(words.len());
            start.copy_from_slice(words);
            rest.fill(0);
        })
    }

    #[inline(always)]
    pub fn chunks(&self) -> &[Chunk] {
        self.0.as_deref().map_or(&[], |chunks| chunks)
    }

    /// The chunks of a column that is not shared yet.
    #[inline(always)]
    pub fn chunks_mut(&mut self) -> &mut [Chunk] {
        match &mut self.0 {
            Some(chunks) => Rc::get_mut(chunks).expect("a column is filled before it is shared"),
            None => &mut [],
        }
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(self.chunks_mut())
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(self.chunks())
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.chunks(), other.chunks())
    }
}

impl Drop for Column {
    #[inline(always)]
    fn drop(&mut self) {
        #[inline(never)]
        fn release(chunks: Shared) {
            if Rc::strong_count(&chunks) == 1 {
                FREE.with_borrow_mut(|free| free[chunks.len().trailing_zeros() as usize].push(chunks));
            }
        }
        if let Some(chunks) = self.0.take() {
            release(chunks);
        }
    }
}

bitflags::bitflags! {
    /// What varies in a value: at most one of these. The arguments of a call may have several between them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Extent: u8 {
        /// The wave alone.
        const WAVES = 1;
        /// The lane alone.
        const LANES = 1 << 1;
        const BOTH = 1 << 2;
    }
}

impl Extent {
    #[inline(always)]
    pub fn has_lanes(self) -> bool {
        self.intersects(Self::LANES | Self::BOTH)
    }

    /// What varies in the result of such arguments.
    #[inline(always)]
    pub fn joined(self) -> Self {
        if self.bits() > Self::LANES.bits() { Self::BOTH } else { self }
    }
}

/// One register or memory dword of every wave.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// The same everywhere.
    Const(u32),
    /// A word for each wave.
    Waves(Column),
    /// Like `Waves`, and known to be zero or all ones.
    Flags(Column),
    /// A word for each lane of each wave. One chunk stands for all, if the waves agree.
    Lanes(Column),
    /// One word of a lane mask, kept as a flag for each lane until the scalar unit reads it.
    Mask(Column, u8),
    /// Each lane's own value across the waves, as spills and per-lane loads make them.
    Split(Rc<Vec<Value>>),
}

impl Value {
    pub const ZERO: Self = Self::Const(0);
    pub const ONES: Self = Self::Const(u32::MAX);

    #[inline(always)]
    pub(super) fn new(column: Column, extent: Extent) -> Self {
        match extent {
            _ if extent.has_lanes() => Self::Lanes(column),
            Extent::WAVES => Self::Waves(column),
            _ => Self::Const(column.words()[0]),
        }
    }

    /// What varies in it.
    #[inline(always)]
    pub(super) fn extent(&self) -> Extent {
        match self {
            Self::Const(_) => Extent::empty(),
            Self::Waves(_) | Self::Flags(_) | Self::Mask(..) => Extent::WAVES,
            Self::Lanes(column) if column.chunks().len() == 1 => Extent::LANES,
            Self::Lanes(_) | Self::Split(_) => Extent::BOTH,
        }
    }

    /// Whether the two are certainly equal.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Const(a), Self::Const(b)) => a == b,
            (Self::Waves(a), Self::Waves(b)) | (Self::Flags(a), Self::Flags(b)) | (Self::Lanes(a), Self::Lanes(b)) => {
                a.is(b)
            }
            (Self::Mask(a, a_word), Self::Mask(b, b_word)) => a.is(b) && a_word == b_word,
            (Self::Split(a), Self::Split(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub fn has_lanes(&self) -> bool {
        matches!(self, Self::Lanes(_) | Self::Split(_))
    }
}
