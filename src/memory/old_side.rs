//! How old code reaches a batch's memory, where it stands in for the reference.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cases::CaseMemory;
use super::code_side::{Accesses, Shared};
use super::dword::Mark;
use crate::micro::Word;
use crate::micro::address::Access;

/// Where one step that loads takes the contents of memory from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoadSite {
    /// Its word among those of the inputs.
    pub word: usize,
    /// The bits of that which it keeps, and those that it sets: a pointer must point somewhere.
    pub kept: u32,
    pub set: u32,
}

/// What tells one step that loads from another.
pub(crate) type LoadKey = (Word, [Word; 7], i64);

/// The steps that have a word of their own. Any other takes the last word of the inputs.
pub(crate) type LoadSites = FxHashMap<LoadKey, LoadSite>;

/// The instruction of each step that stores.
pub(crate) type Stores = indexmap::IndexMap<LoadKey, usize, rustc_hash::FxBuildHasher>;

pub(crate) fn load_key(access: &Access) -> LoadKey {
    (access.data, access.parts, access.offset)
}

/// A batch's memory as old code uses it: its loads decide what was there, and its stores are what is expected.
pub(crate) struct AsReference<'a> {
    memory: &'a mut CaseMemory,
    sites: &'a LoadSites,
    inputs: &'a [&'a [u32]],
    /// That of the access under way.
    site: LoadSite,
    /// How often each word of the inputs has been taken.
    visits: Vec<usize>,
    fresh: Vec<u32>,
    /// The steps that any lane has taken part in.
    pub reached: FxHashSet<LoadKey>,
}

impl<'a> AsReference<'a> {
    pub fn new(memory: &'a mut CaseMemory, sites: &'a LoadSites, inputs: &'a [&'a [u32]]) -> Self {
        let site = LoadSite { word: 0, kept: 0, set: 0 };
        Self {
            memory,
            sites,
            inputs,
            site,
            visits: vec![0; inputs.len()],
            fresh: Vec::new(),
            reached: FxHashSet::default(),
        }
    }
}

impl Shared for AsReference<'_> {
    fn comes_to(&mut self, access: &Access, has_lanes: &dyn Fn() -> bool) {
        let key = load_key(access);
        if !self.reached.contains(&key) && has_lanes() {
            self.reached.insert(key);
        }
        let other = LoadSite { word: self.inputs.len().saturating_sub(1), kept: u32::MAX, set: 0 };
        self.site = self.sites.get(&key).copied().unwrap_or(other);
    }

    fn load(&mut self, access: Accesses, out: &mut [u32]) -> Option<()> {
        let (LoadSite { word, kept, set }, count) = (self.site, access.on.len());
        let input = *self.inputs.get(word)?;
        // Each time round a loop, an element takes the value of another lane of another wave.
        let first = self.visits[word] * 65 % input.len();
        self.visits[word] += 1;
        self.fresh.clear();
        match input.len() == count {
            true => self.fresh.extend(input[first..].iter().chain(&input[..first])),
            false => self.fresh.extend((0..count).map(|at| input[(first + at * input.len() / count) % input.len()])),
        }
        self.memory.transfer(
            access,
            &self.fresh,
            out,
            #[inline(always)]
            move |dword, bits, shift, fresh| {
                dword.fix((fresh & kept | set) << shift, bits & !dword.marked(Mark::Fixed));
                dword.touch(Mark::Read, bits, 4);
                (dword.expected & bits) >> shift
            },
        );
        Some(())
    }

    fn store(&mut self, access: Accesses, values: &[u32]) -> Option<()> {
        self.memory.transfer(
            access,
            values,
            &mut [],
            #[inline(always)]
            |dword, bits, shift, value| {
                dword.expected = dword.expected & !bits | value << shift & bits;
                dword.touch(Mark::Written, bits, 4);
                0
            },
        );
        Some(())
    }

    fn modify(&mut self, access: Accesses, change: &mut dyn FnMut(usize, u64) -> u64) -> Option<()> {
        self.memory.modify_each(
            access,
            change,
            |dword| dword.expected,
            |dword, new| {
                dword.expected = new;
                dword.touch(Mark::Read, u32::MAX, 4);
                dword.touch(Mark::Written, u32::MAX, 4);
            },
        );
        Some(())
    }
}
