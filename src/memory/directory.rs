//! Which dword of a batch has an address.
//!
//! A *key* is an address with a workgroup. An address that every workgroup uses has a *row*, with a dword for each of
//! them at a fixed stride. Any other dword is a *stray*, found through a hash table.

use rustc_hash::FxHashMap;

use super::dword::WIDTH;

/// No region uses these bits of an address.
const GROUP_SHIFT: u32 = 48;
const GROUP_BITS: u64 = 0xfff << GROUP_SHIFT;

const FILTER_WORDS: usize = 128;

/// The address of a dword that only fills a gap. No real one is odd.
pub(super) const GAP: u64 = 1;

/// The keys of a block.
pub(super) type Keys = [u64; WIDTH];

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub first: u32,
    pub stride: u32,
}

#[derive(Default)]
pub(super) struct Directory {
    pub rows: FxHashMap<u64, Row>,
    /// Open addressing: the number of a stray dword, or 0.
    slots: Vec<u32>,
    strays: usize,
    /// The next free dword of a mixed block.
    pub next_stray: usize,
    /// A bit for the hash of each stray's address.
    filter: Vec<u64>,
}

#[inline(always)]
fn hash(key: u64) -> usize {
    // Neighbours stay neighbours, so that the lanes of a wave seldom collide.
    ((key >> 10).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize + (key >> 2) as usize % 256
}

#[inline(always)]
pub(super) fn key_of(address: u64, group: usize) -> u64 {
    address & !GROUP_BITS | (group as u64) << GROUP_SHIFT
}

#[inline(always)]
pub(super) fn group_of(key: u64) -> usize {
    ((key & GROUP_BITS) >> GROUP_SHIFT) as usize
}

#[inline(always)]
pub(super) fn address_in(key: u64) -> u64 {
    key & !GROUP_BITS
}

impl Directory {
    pub fn clear(&mut self) {
        if self.strays > 0 {
            // A table that one batch made huge would slow all the rest.
            self.slots.truncate((4 * self.strays).next_power_of_two());
            self.slots.fill(0);
            self.filter.fill(0);
        }
        (self.strays, self.next_stray) = (0, 0);
        self.rows.clear();
    }

    pub fn may_have_stray(&self, address: u64) -> bool {
        let bit = hash(address);
        self.strays > 0 && self.filter[bit / 64 % FILTER_WORDS] >> (bit % 64) & 1 != 0
    }

    /// The number of the dword with `key`, or else the free slot where it would be listed.
    #[inline(always)]
    pub fn probe(&self, key: u64, keys: &[Keys]) -> Result<usize, usize> {
        if !self.rows.is_empty()
            && let Some(row) = self.rows.get(&address_in(key))
        {
            return Ok((row.first + row.stride * group_of(key) as u32) as usize);
        }
        let mut slot = hash(key);
        loop {
            slot &= self.slots.len().wrapping_sub(1);
            match self.slots.get(slot).map_or(0, |&number| number as usize) {
                0 => return Err(slot),
                number if keys.as_flattened()[number] == key => return Ok(number),
                // An odd step that is no neighbour leaves a run of taken slots at once.
                _ => slot += 0x1_0101,
            }
        }
    }

    /// Makes room to list `more` strays.
    pub fn reserve(&mut self, more: usize, keys: &[Keys]) {
        self.filter.resize(FILTER_WORDS, 0);
        if 2 * (self.strays + more) > self.slots.len() {
            let size = (4 * (self.strays + more)).next_power_of_two();
            for number in std::mem::replace(&mut self.slots, vec![0; size]).into_iter().filter(|&number| number != 0) {
                let key = keys.as_flattened()[number as usize];
                self.probe(key, keys).err().into_iter().for_each(|slot| self.slots[slot] = number);
            }
        }
    }

    #[inline(always)]
    pub fn list(&mut self, slot: usize, key: u64, number: usize) {
        let bit = hash(address_in(key));
        self.filter[bit / 64 % FILTER_WORDS] |= 1 << (bit % 64);
        self.slots[slot] = number as u32;
        self.strays += 1;
    }
}
