//! The memory of a batch of cases, as the reference and as the code leave it.
//!
//! Each workgroup has memory of its own, but only the dwords that it uses exist. An access first *locates* its
//! dwords, making those that are new, and then updates them.
//!
//! The reference runs first. What it loads from bytes that nothing has fixed is an input: it decides what they
//! held from the start. The code then runs on those contents, and [`CaseMemory::scan`] sets the two side by side.

use std::ops::Range;

use super::dword::{Block, Dword, EACH_BYTE, GROUP_BITS, GROUP_SHIFT, Mark, Trouble, WIDTH};
use super::junk::{Fills, Junk};
use super::locating::{Directory, Shape};
use super::races::Races;
use super::regions::Regions;
use crate::simd::SimdLevel;

/// What a dword costs to use where the work does not vectorise, in about nanoseconds.
pub(super) const SCALAR_WORK: u64 = 2;

const CACHED_DWORDS: usize = 1 << 16;

pub(crate) struct CaseMemory {
    pub(super) simd: SimdLevel,
    pub regions: Regions,
    pub(super) reads_reserved: bool,
    /// For each workgroup.
    pub troubles: Vec<Trouble>,
    pub is_troubled: bool,
    /// What all this has cost, in about nanoseconds.
    pub work: u64,
    /// The low bits of a workitem's number are its lane.
    pub(super) lanes: usize,
    pub(super) fills: Fills,
    /// The first block takes the accesses of elements that are off. Those that have no shape are stale.
    pub(super) blocks: Vec<Block>,
    pub(super) shapes: Vec<Shape>,
    pub(super) directory: Directory,
    pub(super) races: Races,
    /// Ranges that a workgroup may load from besides.
    readable: Vec<Vec<Range<u64>>>,
    pub(super) locations: Vec<u32>,
}

impl CaseMemory {
    pub fn new(simd: SimdLevel) -> Self {
        Self {
            simd,
            regions: Regions::default(),
            reads_reserved: true,
            troubles: Vec::new(),
            is_troubled: false,
            work: 0,
            lanes: 1,
            fills: Fills::One(Junk::ZEROS),
            blocks: Vec::new(),
            shapes: Vec::new(),
            directory: Directory::default(),
            races: Races::default(),
            readable: Vec::new(),
            locations: Vec::new(),
        }
    }

    /// Forgets everything, for a batch of `groups` workgroups whose waves have `lanes` lanes.
    /// With `reads_reserved`, the reference may load from reserved regions, whose contents must then be set.
    pub fn start(&mut self, groups: usize, lanes: usize, fills: Fills, regions: &Regions, reads_reserved: bool) {
        self.regions.clone_from(regions);
        self.reads_reserved = reads_reserved;
        self.directory.clear();
        if self.is_troubled || self.troubles.len() != groups {
            self.troubles.clear();
            self.troubles.resize(groups, Trouble::empty());
        }
        (self.lanes, self.fills, self.is_troubled) = (lanes, fills, false);
        self.work = 0;
        self.shapes.clear();
        self.forget_uses();
    }

    fn forget_uses(&mut self) {
        self.races.clear();
        self.readable.clear();
    }

    /// Undoes all that the reference did but deciding the first contents, so that it can run again.
    pub fn rewind(&mut self) {
        let kept = EACH_BYTE * (1 << Mark::Fixed as u32 | 1 << Mark::Loaded as u32 | 1 << Mark::Stored as u32);
        for block in &mut self.blocks[..self.shapes.len()] {
            for at in 0..WIDTH {
                let (dword, unset) = (block.get(at), Self::is_variable(block.keys[at]));
                let expected = dword.initial & !unset;
                block.set(at, Dword { expected, undefined: unset, marks: dword.marks & kept, ..dword });
            }
        }
        self.work += (self.shapes.len() * WIDTH) as u64 / 2;
        self.troubles.fill(Trouble::empty());
        self.forget_uses();
    }

    /// All ones for an LDS variable, which starts as undef.
    #[inline(always)]
    pub(super) fn is_variable(key: u64) -> u32 {
        u32::from(key & !GROUP_BITS >= Regions::VARIABLES).wrapping_neg()
    }

    /// How many dwords there is room taken for.
    pub fn len(&self) -> usize {
        self.shapes.len().saturating_sub(1) * WIDTH
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn fills(&self) -> Fills {
        self.fills
    }

    pub fn groups(&self) -> usize {
        self.troubles.len()
    }

    pub fn trouble(&mut self, group: usize, trouble: Trouble) {
        self.troubles[group] |= trouble;
        self.is_troubled = true;
    }

    /// The address of a location's dword.
    pub fn address_of(&self, location: u32) -> u64 {
        self.blocks[location as usize / 4 / WIDTH].keys[location as usize / 4 % WIDTH] & !GROUP_BITS
    }

    /// Changes one dword.
    pub fn change<R>(&mut self, address: u64, group: usize, change: impl FnOnce(&mut Dword) -> R) -> R {
        let number = self.locate_one(address, group);
        let block = &mut self.blocks[number / WIDTH];
        let mut dword = block.get(number % WIDTH);
        let result = change(&mut dword);
        block.set(number % WIDTH, dword);
        result
    }

    /// For each element in turn, calls `step` with its dword, the shift of its byte, and its inputs.
    /// What that gives goes to `out`, unless it is empty.
    #[inline(always)]
    pub fn update<const N: usize>(
        &mut self,
        locations: &[u32],
        inputs: [&[u32]; N],
        out: &mut [u32],
        step: impl Fn(&mut Dword, u32, [u32; N]) -> u32,
    ) {
        let (first, count, blocks) = (locations[0], locations.len(), &mut self.blocks);
        self.work += self.simd.vectorize(
            #[inline(always)]
            move || {
                if let Some(start) = run_of(locations) {
                    let run = &mut blocks[start..][..count / WIDTH];
                    update_run(run, 8 * (first % 4), inputs, out, &step);
                    return count as u64 / 4;
                }
                let inputs = inputs.map(|input| &input[..count]);
                for (element, &location) in locations.iter().enumerate() {
                    let (block, at) = (&mut blocks[location as usize / 4 / WIDTH], location as usize / 4 % WIDTH);
                    let mut dword = block.get(at);
                    let result = step(&mut dword, 8 * (location % 4), std::array::from_fn(|i| inputs[i][element]));
                    block.set(at, dword);
                    if let Some(out) = out.get_mut(element) {
                        *out = result;
                    }
                }
                SCALAR_WORK * count as u64
            },
        );
    }

    /// Lets the code of a workgroup load from `range`.
    pub fn allow(&mut self, group: usize, range: Range<u64>) {
        self.readable.resize(self.groups(), Vec::new());
        if self.readable[group].last() != Some(&range) {
            self.readable[group].push(range);
        }
        self.work += 2 * SCALAR_WORK;
    }

    /// Whether anything in the IR shows that the dword at `address` is there to be loaded.
    pub fn is_readable(&self, address: u64, group: usize) -> bool {
        let is_listed = |range: &Range<u64>| range.start < address + 4 && address < range.end;
        let vouches = |other: u64| self.get(other, group).is_some_and(|dword| other ^ address < dword.reach());
        // Only global memory can be missing. A load from LDS or the stack never faults.
        address >= crate::micro::address::RESERVED
            || self.regions.provided.contains(&address)
            || self.readable.get(group).is_some_and(|ranges| ranges.iter().any(is_listed))
            || (1..128).any(|distance| vouches(address ^ (4 * distance)))
    }

    /// Gives `status` each dword that both sides know, and ORs what it makes of it into its workgroup's word.
    #[inline(always)]
    pub fn scan(&mut self, statuses: &mut [u32], status: impl Fn(Dword) -> u32) {
        let (regions, blocks) = (&self.regions, self.blocks.iter().zip(&self.shapes).skip(1));
        self.simd.vectorize(
            #[inline(always)]
            move || {
                for (block, &shape) in blocks {
                    let mut found = [0; WIDTH];
                    for (at, found) in found.iter_mut().enumerate() {
                        let is_one_sided = regions.is_one_sided(block.keys[at] & !GROUP_BITS);
                        *found = if is_one_sided { 0 } else { status(block.get(at)) };
                    }
                    let group = |at: usize| ((block.keys[at] & GROUP_BITS) >> GROUP_SHIFT) as usize;
                    match shape {
                        Shape::Across => statuses[group(0)..][..WIDTH]
                            .iter_mut()
                            .zip(found)
                            .for_each(|(status, found)| *status |= found),
                        Shape::Within => statuses[group(0)] |= found.iter().fold(0, |any, found| any | found),
                        Shape::Mixed => (0..WIDTH).for_each(|at| statuses[group(at)] |= found[at]),
                    }
                }
            },
        );
        // Past the caches, every pass over a dword has cost more than it was charged.
        self.work += if self.len() > CACHED_DWORDS { 4 * self.len() } else { self.len() / 2 } as u64;
    }

    /// Each dword that both sides know and that has been used, with its address and its workgroup.
    pub fn dwords(&self) -> impl Iterator<Item = (u64, usize, Dword)> {
        let all =
            self.blocks[..self.shapes.len()].iter().skip(1).flat_map(|block| (0..WIDTH).map(move |at| (block, at)));
        all.map(|(block, at)| (block.keys[at], block.get(at)))
            .filter(|(key, dword)| dword.marks != 0 && !self.regions.is_one_sided(key & !GROUP_BITS))
            .map(|(key, dword)| (key & !GROUP_BITS, ((key & GROUP_BITS) >> GROUP_SHIFT) as usize, dword))
    }
}

/// The first of the whole blocks that `locations` go through in order, if they do.
#[inline(always)]
pub(super) fn run_of(locations: &[u32]) -> Option<usize> {
    let first = locations[0];
    let gaps = locations.iter().zip(0..).fold(0, |any, (at, e): (_, u32)| any | at ^ (first + 4 * e));
    let is_run = gaps == 0 && (first as usize / 4).is_multiple_of(WIDTH) && locations.len().is_multiple_of(WIDTH);
    is_run.then_some(first as usize / 4 / WIDTH)
}

/// Separate `&mut` parameters tell the optimiser that the blocks overlap no input.
#[inline(always)]
fn update_run<const N: usize>(
    blocks: &mut [Block],
    shift: u32,
    inputs: [&[u32]; N],
    out: &mut [u32],
    step: &impl Fn(&mut Dword, u32, [u32; N]) -> u32,
) {
    for (number, block) in blocks.iter_mut().enumerate() {
        let (mut words, mut results) = ([[0; WIDTH]; N], [0; WIDTH]);
        for (words, input) in words.iter_mut().zip(inputs) {
            *words = input.as_chunks().0[number];
        }
        for (at, result) in results.iter_mut().enumerate() {
            let (mut dword, mut own) = (block.get(at), [0; N]);
            own.iter_mut().zip(&words).for_each(|(own, words)| *own = words[at]);
            *result = step(&mut dword, shift, own);
            block.set(at, dword);
        }
        if let Some(out) = out.as_chunks_mut().0.get_mut(number) {
            *out = results;
        }
    }
}
