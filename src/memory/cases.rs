//! The memory of a batch of cases, as the reference and as the code leave it.
//!
//! Each workgroup has memory of its own, but only the dwords that it uses exist. An access first *locates* its
//! dwords, making those that are new, and then updates them.
//!
//! The reference runs first. What it loads from bytes that nothing has fixed is an input: it decides what they
//! held from the start. The code then runs on those contents, and [`CaseMemory::scan`] sets the two side by side.

use std::ops::Range;

use bytemuck::Zeroable;

use super::blocks::{Shape, Spread, is_variable};
use super::directory::{Directory, GAP, Keys, address_in, group_of};
use super::dword::{Block, Dword, EACH_BYTE, Mark, Trouble, WIDTH};
use super::junk::{Fills, Junk};
use super::races::Races;
use super::regions::Regions;
use super::runs::{Run, run_of};
use crate::buffer::Buffer;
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
    /// That of each workgroup, once a block has needed it.
    pub(super) junks: Buffer<u32>,
    /// The first block takes the accesses of elements that are off. Those that have no shape are stale.
    pub(super) blocks: Vec<Block>,
    pub(super) shapes: Vec<Shape>,
    /// By block. Only those of models mean anything.
    pub(super) keys: Vec<Keys>,
    /// Whether there is a dword that only one side knows.
    pub(super) has_one_sided: bool,
    pub(super) directory: Directory,
    pub(super) races: Races,
    /// Ranges that a workgroup may load from besides.
    readable: Vec<Vec<Range<u64>>>,
    /// The keys and the locations of the access under way.
    pub(super) wanted: Buffer<u64>,
    pub(super) locations: Buffer<u32>,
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
            junks: Buffer::default(),
            blocks: vec![Block::zeroed()],
            shapes: vec![Shape::SINK],
            keys: vec![[GAP; WIDTH]],
            has_one_sided: false,
            directory: Directory::default(),
            races: Races::default(),
            readable: Vec::new(),
            wanted: Buffer::default(),
            locations: Buffer::default(),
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
        self.junks.resized(0);
        self.shapes.truncate(1);
        self.has_one_sided = false;
        self.forget_uses();
    }

    fn forget_uses(&mut self) {
        self.races.clear();
        self.readable.clear();
    }

    /// Undoes all that the reference did but deciding the first contents, so that it can run again.
    pub fn rewind(&mut self) {
        let kept = EACH_BYTE * (1 << Mark::Fixed as u32 | 1 << Mark::Loaded as u32 | 1 << Mark::Stored as u32);
        let (blocks, models) = (self.blocks.iter_mut().zip(&self.shapes), &self.keys[..]);
        self.simd.vectorize(
            #[inline(always)]
            move || {
                for (block, shape) in blocks {
                    for (at, &key) in shape.keys(models).iter().enumerate() {
                        let (dword, unset) = (block.get(at), is_variable(key));
                        let expected = dword.initial & !unset;
                        block.set(at, Dword { expected, undefined: unset, marks: dword.marks & kept, ..dword });
                    }
                }
            },
        );
        self.work += self.len() as u64 / 4;
        self.troubles.fill(Trouble::empty());
        self.forget_uses();
    }

    /// How many dwords there is room taken for.
    pub fn len(&self) -> usize {
        (self.shapes.len() - 1) * WIDTH
    }

    /// One more than the highest number of a dword, which is a quarter of its location.
    pub fn dword_numbers(&self) -> usize {
        self.shapes.len() * WIDTH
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
        address_in(self.shapes[location as usize / 4 / WIDTH].key(&self.keys, location as usize / 4 % WIDTH))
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
    /// What that gives goes to `out`, unless it is empty. The first input is zero for an element that is off, for
    /// which `step` must change nothing and give zero.
    #[inline(always)]
    pub fn update<const N: usize>(
        &mut self,
        locations: &[u32],
        inputs: [&[u32]; N],
        out: &mut [u32],
        step: impl Fn(&mut Dword, u32, [u32; N]) -> u32,
    ) {
        let blocks = &mut self.blocks[..];
        self.work += self.simd.vectorize(
            #[inline(always)]
            move || {
                let mut work = locations.len() as u64 / 4;
                let (count, mut parts) = (locations.len() / WIDTH, [&[][..]; N]);
                parts.iter_mut().zip(inputs).for_each(|(parts, input)| *parts = &input.as_chunks().0[..count]);
                if let Some(first) = run_of(locations) {
                    for (part, block) in blocks[first as usize / 4 / WIDTH..][..count].iter_mut().enumerate() {
                        update_block(block, 8 * (first % 4), (&parts, part), out.as_chunks_mut().0, &step);
                    }
                    return work;
                }
                for start in (0..locations.len()).step_by(WIDTH) {
                    let end = locations.len().min(start + WIDTH);
                    match Run::at(start, locations, inputs[0]) {
                        Run::Idle => out.get_mut(start..end).into_iter().for_each(|out| out.fill(0)),
                        Run::From(first) => {
                            let block = &mut blocks[first as usize / 4 / WIDTH];
                            update_block(block, 8 * (first % 4), (&parts, start / WIDTH), out.as_chunks_mut().0, &step);
                        }
                        Run::Scattered => {
                            for element in start..end {
                                let (number, shift) = (locations[element] as usize / 4, 8 * (locations[element] % 4));
                                let block = &mut blocks[number / WIDTH];
                                let mut dword = block.get(number % WIDTH);
                                let result = step(&mut dword, shift, std::array::from_fn(|i| inputs[i][element]));
                                block.set(number % WIDTH, dword);
                                if let Some(out) = out.get_mut(element) {
                                    *out = result;
                                }
                            }
                            work += SCALAR_WORK * WIDTH as u64;
                        }
                    }
                }
                work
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
        let (blocks, models) = (self.blocks[1..].iter().zip(&self.shapes[1..]), &self.keys[..]);
        let regions = Some(&self.regions).filter(|_| self.has_one_sided);
        self.simd.vectorize(
            #[inline(always)]
            move || {
                for (block, &shape) in blocks {
                    let (mut found, group) = ([0; WIDTH], |at: usize| group_of(shape.key(models, at)));
                    for (at, found) in found.iter_mut().enumerate() {
                        *found = status(block.get(at));
                    }
                    if let Some(regions) = regions {
                        for (found, &key) in found.iter_mut().zip(&shape.keys(models)) {
                            *found &= u32::from(regions.is_one_sided(address_in(key))).wrapping_sub(1);
                        }
                    }
                    match shape.spread {
                        Spread::Across => statuses[group(0)..][..WIDTH]
                            .iter_mut()
                            .zip(&found)
                            .for_each(|(status, found)| *status |= found),
                        Spread::Within => statuses[group(0)] |= found.iter().fold(0, |any, found| any | found),
                        Spread::Mixed => (0..WIDTH).for_each(|at| statuses[group(at)] |= found[at]),
                    }
                }
            },
        );
        // Past the caches, every pass over a dword has cost more than it was charged.
        self.work += if self.len() > CACHED_DWORDS { 4 * self.len() } else { self.len() / 4 } as u64;
    }

    /// Each dword that both sides know and that has been used, with its address and its workgroup.
    pub fn dwords(&self) -> impl Iterator<Item = (u64, usize, Dword)> {
        let blocks = self.blocks.iter().zip(&self.shapes).skip(1);
        blocks
            .flat_map(|(block, shape)| (0..WIDTH).map(|at| (shape.key(&self.keys, at), block.get(at))))
            .map(|(key, dword)| (address_in(key), group_of(key), dword))
            .filter(|(address, _, dword)| dword.marks != 0 && !self.regions.is_one_sided(*address))
    }
}

/// Updates a block for part `part` of the elements. Their inputs are copied, so that the optimiser knows that the
/// block overlaps none.
#[inline(always)]
fn update_block<const N: usize>(
    block: &mut Block,
    shift: u32,
    (inputs, part): (&[&[[u32; WIDTH]]; N], usize),
    out: &mut [[u32; WIDTH]],
    step: &impl Fn(&mut Dword, u32, [u32; N]) -> u32,
) {
    let (mut words, mut results) = ([[0; WIDTH]; N], [0; WIDTH]);
    for (words, input) in words.iter_mut().zip(inputs) {
        *words = input[part];
    }
    for (at, result) in results.iter_mut().enumerate() {
        let (mut dword, mut own) = (block.get(at), [0; N]);
        own.iter_mut().zip(&words).for_each(|(own, words)| *own = words[at]);
        *result = step(&mut dword, shift, own);
        block.set(at, dword);
    }
    if let Some(out) = out.get_mut(part) {
        *out = results;
    }
}
