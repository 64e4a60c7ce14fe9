//! What a function's code reads and writes, found without running it.

use std::collections::BTreeSet;

use crate::isa::{Action, Segment};
use crate::load::Image;
use crate::micro::{Cell, Micro};

pub(super) struct Usage<'a> {
    image: &'a Image,
    /// The instructions that may run, in the order of the listing.
    reachable: Vec<usize>,
    /// The registers that are read before they are written, in that order.
    pub live_in: BTreeSet<Cell>,
    pub written: BTreeSet<Cell>,
}

impl<'a> Usage<'a> {
    pub fn new(image: &'a Image, entry: usize) -> Self {
        let mut reachable = image.code.reachable(entry);
        reachable.sort_unstable_by_key(|&index| index.wrapping_sub(entry));
        let (mut live_in, mut written, mut results) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for step in reachable.iter().flat_map(|&index| image.code.steps(index)) {
            step.visit_words(
                |word| live_in.extend(word.cell().filter(|cell| !written.contains(cell))),
                |word| results.extend(word.cell()),
            );
            written.extend(results.drain(..));
        }
        Self { image, reachable, live_in, written }
    }

    pub fn reaches(&self, index: usize) -> bool {
        self.reachable.contains(&index)
    }

    /// The registers that are read or written.
    pub fn named(&self) -> impl Iterator<Item = Cell> {
        self.live_in.union(&self.written).copied()
    }

    pub fn steps(&self) -> impl Iterator<Item = &Micro> {
        self.reachable.iter().flat_map(|&index| self.image.code.steps(index))
    }

    /// The registers that the chosen steps read.
    pub fn read_by(&self, is_chosen: impl Fn(&Micro) -> bool) -> BTreeSet<Cell> {
        let mut read = BTreeSet::new();
        for step in self.steps().filter(|step| is_chosen(step)) {
            step.visit_words(|word| read.extend(word.cell()), |_| {});
        }
        read
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        self.reachable.iter().filter_map(|&index| Some(self.image.code.instructions[index].op()?.row().action))
    }

    pub fn uses_segment(&self, wanted: Segment) -> bool {
        self.actions().any(|action| action.segment() == Some(wanted))
    }

    /// Whether the code learns its own address.
    pub fn takes_address(&self) -> bool {
        self.actions().any(|action| action == Action::GetPc)
    }
}
