//! The registers that code may read before it has written them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::alu::Func;
use crate::judge::Program;
use crate::micro::{Cell, Code, Micro, Word, scalar, vector};

/// Whether a step only puts some bits into a register, and keeps the rest.
pub(super) fn is_merge(step: &Micro) -> bool {
    let Micro::Alu(alu) = step else { return false };
    alu.func == Func::Bfi && alu.args[0][0].cell().is_none() && alu.args[2][0] == alu.results[0]
}

/// Whether a register holds data, and is no part of the wave's own state.
pub(super) fn may_be_input(cell: Cell) -> bool {
    matches!(cell, Cell::Scalar(..scalar::EXEC | scalar::SCC) | Cell::Vector(vector::VGPR..))
}

/// Adds what instruction `index` reads, of the registers that are not `written`, and then what it writes whole.
fn pass(code: &Code, index: usize, read: &mut BTreeSet<Cell>, written: &mut Rc<BTreeSet<Cell>>) {
    for step in code.steps(index) {
        let (mut sources, mut results) = (Vec::new(), Vec::new());
        step.visit_words(|word| sources.extend(word.cell()), |word| results.extend(word.cell()));
        if is_merge(step) {
            // It neither uses what the register held nor writes it whole.
            sources.pop_if(|_| results.pop().is_some());
        }
        read.extend(sources.into_iter().filter(|cell| !written.contains(cell) && may_be_input(*cell)));
        if !results.iter().all(|cell| written.contains(cell)) {
            Rc::make_mut(written).extend(results);
        }
    }
}

/// The registers that some path from the entry reads before it writes them whole.
pub(super) fn live_in(program: &Program) -> BTreeSet<Cell> {
    let (code, mut read) = (&program.image.code, BTreeSet::new());
    // The order of the listing also leads through the functions that it calls.
    let (mut reachable, mut written) = (code.reachable(program.entry), Rc::default());
    reachable.sort_unstable_by_key(|&index| index.wrapping_sub(program.entry));
    reachable.into_iter().for_each(|index| pass(code, index, &mut read, &mut written));

    // What every path to an instruction has written.
    let (mut before, mut open) =
        (BTreeMap::from([(program.entry, Rc::new(BTreeSet::new()))]), BTreeSet::from([program.entry]));
    while let Some(index) = open.pop_first() {
        let mut written: Rc<BTreeSet<Cell>> = before[&index].clone();
        pass(code, index, &mut read, &mut written);
        // A branch on EXEC only skips what no lane would do.
        let skips =
            |step: &Micro| matches!(step, Micro::Branch { test, if_zero: true, .. } if test[0] == Word::EXEC[0]);
        let is_followed = |next: &usize| *next == index + 1 || !code.steps(index).iter().any(skips);
        for next in code.successors(index).filter(is_followed) {
            let common = match before.get(&next) {
                Some(known) if known.is_subset(&written) => continue,
                Some(known) => Rc::new(&**known & &*written),
                None => written.clone(),
            };
            before.insert(next, common);
            open.insert(next);
        }
    }
    read
}
