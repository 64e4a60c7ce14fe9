//! `!invariant.load`: to store to bytes that such a load reads is undefined behaviour.

use super::Lowering;
use crate::term::Column;

/// The most invariant loads, and the most stores, that later accesses are compared with.
const MAX_SPANS: usize = 64;

/// The bytes of one access, and the elements that make it.
#[derive(Clone, Copy)]
pub(super) struct Span<'g> {
    pub mask: Column<'g>,
    pub address: Column<'g>,
    pub bytes: u64,
}

impl<'g> Span<'g> {
    fn starts_in(self, other: Self) -> Column<'g> {
        (self.address - other.address).below(self.address.like(other.bytes))
    }
}

/// The invariant loads so far, and then the stores.
pub(super) type Spans<'g> = [Vec<Span<'g>>; 2];

impl<'g> Lowering<'g> {
    /// Skips the elements whose store, or invariant load, meets an earlier access of the other kind.
    pub(super) fn keep_invariant(&mut self, span: Span<'g>, is_store: bool) {
        for &other in &self.spans[usize::from(!is_store)] {
            self.skip_if(span.mask & other.mask & (span.starts_in(other) | other.starts_in(span)));
        }
        let own = &mut self.spans[usize::from(is_store)];
        // A loop's columns hold only its last iteration.
        if self.loop_depth == 0 && own.len() < MAX_SPANS {
            own.push(span);
        }
    }
}
