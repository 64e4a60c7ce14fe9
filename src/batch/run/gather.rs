//! Loads and stores whose addresses vary, in the regions that are held like registers.
//!
//! The dwords in reach are laid side by side as `[dword][element]`, so each element finds its own by index.

use super::engine::Step;
use super::memory::{Located, STACK};
use super::state::State;
use crate::batch::cells::Cells;
use crate::batch::value::{Column, charge};
use crate::memory::{Accesses, Addresses, any_on, bounds};
use crate::micro::Cell;

/// The most bytes between the lowest address and the highest. Past it, the waves go to the interpreter.
const MAX_SPAN: u64 = 1 << 16;

/// With no more dwords in reach than this, it is quicker to take them all than to see which are used.
const FEW_DWORDS: usize = 16;

/// What one element costs, in the units of [`work`](crate::batch::work).
const ELEMENT_WORK: u64 = 3;

fn cell_at(flat: u64) -> Cell {
    if flat & STACK != 0 { Cell::Private(flat as u32) } else { Cell::Global(flat) }
}

/// The dwords that an element's bytes lie in, counted from `first`, and its bits in the two of them.
#[inline(always)]
fn place(all: &Accesses, first: u64, element: usize) -> (usize, u32, u64) {
    let distance = all.address(element) - first;
    let shift = 8 * (distance % 4) as u32;
    (distance as usize / 4, shift, u64::from(all.ones()) << shift)
}

impl State<'_> {
    /// The first dword in reach, and a column for each from there on that any element uses.
    fn columns_in_reach(&mut self, located: &Located) -> Option<(u64, Vec<Column>)> {
        let all = located.accesses();
        let (low, high) = match all.addresses {
            Addresses::Same(address) => (address, address),
            // Only shared memory is reached so.
            Addresses::Near(..) => return None,
            Addresses::Each(addresses) => {
                let on = any_on(self.size.simd, all.on, addresses.len());
                self.size.simd.vectorize(
                    #[inline(always)]
                    || bounds(addresses, &on),
                )
            }
        };
        let first = low.min(high) & !3;
        if high - first > MAX_SPAN || self.is_full() {
            return None;
        }
        let dwords = (high - first + u64::from(all.bytes)).div_ceil(4) as usize;
        let mut is_used = vec![dwords <= FEW_DWORDS; dwords];
        for (dword, _, bits) in
            all.elements().take_while(|_| dwords > FEW_DWORDS).map(|element| place(&all, first, element))
        {
            is_used[dword] = true;
            is_used[dword + usize::from(bits >> 32 != 0)] = true;
        }
        charge(ELEMENT_WORK * located.count as u64);
        let column = |(dword, is_used): (u64, bool)| match is_used {
            true => self.size.whole(&self.cell(cell_at(first + 4 * dword)), located.by_lane),
            false => Column::default(),
        };
        Some((first, (0..).zip(is_used).map(column).collect()))
    }

    pub(super) fn gather(&mut self, located: &Located, out: &mut [u32]) -> Step {
        let (all, (first, columns)) = (located.accesses(), self.columns_in_reach(located)?);
        let columns: Vec<&[u32]> = columns.iter().map(Column::words).collect();
        out.fill(0);
        for element in all.elements() {
            let (dword, shift, bits) = place(&all, first, element);
            let high = if bits >> 32 != 0 { columns[dword + 1][element] } else { 0 };
            out[element] = (((u64::from(high) << 32 | u64::from(columns[dword][element])) & bits) >> shift) as u32;
        }
        Some(())
    }

    pub(super) fn scatter(&mut self, located: &Located, values: &[u32]) -> Step {
        let (all, (first, mut columns)) = (located.accesses(), self.columns_in_reach(located)?);
        columns.iter_mut().for_each(Column::unshare);
        let mut words: Vec<&mut [u32]> = columns.iter_mut().map(Column::words_mut).collect();
        for element in all.elements() {
            let (dword, shift, bits) = place(&all, first, element);
            let value = u64::from(values[element]) << shift & bits;
            words[dword][element] = words[dword][element] & !(bits as u32) | value as u32;
            if bits >> 32 != 0 {
                words[dword + 1][element] = words[dword + 1][element] & !(bits >> 32) as u32 | (value >> 32) as u32;
            }
        }
        for (dword, column) in (0..).zip(columns).filter(|(_, column)| !column.chunks().is_empty()) {
            self.put(cell_at(first + 4 * dword), located.value(column));
        }
        Some(())
    }

    /// A load from the program's own data, as from a table.
    pub(super) fn gather_constants(&mut self, located: &Located, out: &mut [u32]) -> Step {
        let (all, constants) = (located.accesses(), &self.plan.code.constants);
        out.fill(0);
        for element in all.elements() {
            let (_, shift, bits) = place(&all, 0, element);
            let dword = all.address(element) & !3;
            let high = if bits >> 32 != 0 { constants.dword(dword + 4)? } else { 0 };
            out[element] = (((u64::from(high) << 32 | u64::from(constants.dword(dword)?)) & bits) >> shift) as u32;
        }
        charge(ELEMENT_WORK * located.count as u64);
        Some(())
    }
}
