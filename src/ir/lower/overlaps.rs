//! Overlaps of one workitem's accesses that leave a case with nothing to compare.

use super::Lowering;
use crate::memory::Trouble;
use crate::term::Column;

/// The most accesses of each kind that later ones are compared with.
const MAX_SPANS: usize = 64;

/// The bytes of one access, and the elements that make it.
#[derive(Clone, Copy)]
pub(super) struct Span<'g> {
    pub mask: Column<'g>,
    /// The address is `base + offset`. Few spans are ever compared, so the sum waits until then.
    pub base: Column<'g>,
    pub offset: u64,
    pub bytes: u64,
    pub align: u64,
}

impl<'g> Span<'g> {
    /// Whether it starts in the first `bytes` bytes of `other`.
    fn starts_within(self, bytes: u64, other: Self) -> Column<'g> {
        let distance = self.base - other.base + self.base.like(self.offset.wrapping_sub(other.offset));
        distance.below(self.base.like(bytes))
    }

    fn meets(self, other: Self) -> Column<'g> {
        self.mask & other.mask & (self.starts_within(other.bytes, other) | other.starts_within(self.bytes, self))
    }

    /// Whether sizes and alignments alone let it cover a part of `other` and leave the rest.
    fn may_split(self, other: Self) -> bool {
        [self.bytes, self.align, other.align].iter().any(|size| !size.is_multiple_of(other.bytes))
    }

    fn splits(self, other: Self) -> Column<'g> {
        self.meets(other) & !other.starts_within((self.bytes + 1).saturating_sub(other.bytes), self)
    }
}

/// The accesses so far that a later one may conflict with.
#[derive(Default)]
pub(super) struct Spans<'g> {
    invariant_loads: Vec<Span<'g>>,
    stores: Vec<Span<'g>>,
    /// The stored floats that may have several values.
    inexact_floats: Vec<Span<'g>>,
}

impl<'g> Lowering<'g> {
    fn keep_span(&mut self, span: Span<'g>, list: for<'a> fn(&'a mut Spans<'g>) -> &'a mut Vec<Span<'g>>) {
        let list = list(&mut self.spans);
        // A loop's columns hold only its last iteration.
        if self.loop_depth == 0 && list.len() < MAX_SPANS {
            list.push(span);
        }
    }

    /// To store to bytes that an `!invariant.load` reads is undefined behaviour.
    pub(super) fn note_invariant_load(&mut self, load: Span<'g>) {
        self.spans.stores.iter().for_each(|store| self.skip_if(store.meets(load)));
        self.keep_span(load, |spans| &mut spans.invariant_loads);
    }

    /// Only a whole float shows which of its allowed values the code chose, so none may be partly overwritten.
    pub(super) fn note_inexact_float(&mut self, float: Span<'g>) {
        self.keep_span(float, |spans| &mut spans.inexact_floats);
    }

    pub(super) fn note_store(&mut self, store: Span<'g>) {
        self.spans.invariant_loads.iter().for_each(|load| self.skip_if(store.meets(*load)));
        for &float in self.spans.inexact_floats.iter().filter(|float| store.may_split(**float)) {
            self.skip_for(Trouble::LIMIT, store.splits(float));
        }
        self.keep_span(store, |spans| &mut spans.stores);
    }
}
