//! Making new blocks of dwords, and knowing whose they are.
//!
//! The blocks of a row differ only in their workgroups. So only the first few, their *models*, have keys of their own.

use bytemuck::Zeroable;

use super::cases::CaseMemory;
use super::directory::{GAP, Keys, address_in, group_of, key_of};
use super::dword::{Block, Dword, EACH_BYTE, Mark, WIDTH};
use super::junk::Junk;
use super::regions::Regions;

/// The most dwords that a batch may use.
const MAX_DWORDS: usize = 1 << 21;

/// Whose dwords a block holds.
#[derive(Clone, Copy)]
pub(super) enum Spread {
    /// One of each of some consecutive workgroups.
    Across,
    /// Those of one workgroup.
    Within,
    Mixed,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub spread: Spread,
    /// The block with the same addresses, and how many workgroups earlier it is.
    model: u32,
    distance: u32,
}

impl Shape {
    /// That of the first block, which takes the accesses of elements that are off.
    pub const SINK: Self = Self { spread: Spread::Mixed, model: 0, distance: 0 };

    #[inline(always)]
    pub fn key(self, models: &[Keys], at: usize) -> u64 {
        models[self.model as usize][at] + key_of(0, self.distance as usize)
    }

    #[inline(always)]
    pub fn keys(self, models: &[Keys]) -> Keys {
        let mut keys = models[self.model as usize];
        keys.iter_mut().for_each(|key| *key += key_of(0, self.distance as usize));
        keys
    }
}

/// All ones for an LDS variable, which starts as undef.
#[inline(always)]
pub(super) fn is_variable(key: u64) -> u32 {
    u32::from(address_in(key) >= Regions::VARIABLES).wrapping_neg()
}

/// What an address decides of a new dword: the key and the salt of its junk, its undefined bits and its marks.
#[inline(always)]
fn origin(address: u64, lanes: u32, regions: &Regions) -> [u32; 4] {
    let ([key, salt], unset) = (Junk::site([(address >> 32) as u32, address as u32], lanes), is_variable(address));
    let fixed = u32::from(regions.is_reserved(address)).wrapping_neg() | unset;
    [key, salt, unset, fixed & EACH_BYTE << Mark::Fixed as u32]
}

/// A dword that nothing has used yet.
#[inline(always)]
fn fresh([key, salt, unset, marks]: [u32; 4], fill: Junk) -> Dword {
    let junk = fill.content(key, salt);
    Dword { initial: junk, expected: junk & !unset, undefined: unset, actual: junk, marks }
}

impl CaseMemory {
    /// Whether there is no room for another dword.
    pub fn is_full(&self) -> bool {
        self.shapes.len() * WIDTH >= MAX_DWORDS
    }

    /// Takes `models` more blocks for each of `rounds` runs of workgroups, and gives the number of the first.
    pub(super) fn grow(&mut self, spread: Spread, models: usize, rounds: usize) -> Option<usize> {
        let first = self.shapes.len();
        let end = Some(first + models * rounds).filter(|end| end * WIDTH <= MAX_DWORDS)?;
        if self.blocks.len() < end {
            self.blocks.resize(end, Block::zeroed());
        }
        if self.keys.len() < first + models {
            self.keys.resize(first + models, [GAP; WIDTH]);
        }
        let step = if let Spread::Across = spread { WIDTH as u32 } else { 1 };
        let (mut model, mut distance) = (0, 0);
        self.shapes.resize_with(end, || {
            let shape = Shape { spread, model: (first + model) as u32, distance };
            (model, distance) = if model + 1 == models { (0, distance + step) } else { (model + 1, distance) };
            shape
        });
        Some(first)
    }

    /// Gives the blocks from `first` on their first contents, once their `models` have keys.
    pub(super) fn fill(&mut self, first: usize, models: usize) {
        let (regions, lanes) = (self.regions.clone(), self.lanes as u32);
        if self.junks.is_empty() {
            let (fills, groups) = (self.fills.series(), self.groups());
            let junks = self.junks.resized(groups);
            self.simd.vectorize(
                #[inline(always)]
                move || junks.iter_mut().zip(0..).for_each(|(junk, group)| *junk = fills(group).0),
            );
        }
        let junks = &*self.junks;
        let (shapes, keys) = (&self.shapes[first..], &self.keys[first..][..models]);
        let blocks = &mut self.blocks[first..][..shapes.len()];
        self.work += ((blocks.len() + 2 * models) * WIDTH) as u64 / 4;
        self.has_one_sided |= self.simd.vectorize(
            #[inline(always)]
            move || {
                let mut has_one_sided = false;
                for (model, keys) in keys.iter().enumerate() {
                    let mut origins = [[0; WIDTH]; 4];
                    for at in 0..WIDTH {
                        let address = address_in(keys[at]);
                        [origins[0][at], origins[1][at], origins[2][at], origins[3][at]] =
                            origin(address, lanes, &regions);
                        has_one_sided |= regions.is_one_sided(address);
                    }
                    for number in (model..blocks.len()).step_by(models) {
                        let (block, Shape { spread, distance, .. }) = (&mut blocks[number], shapes[number]);
                        let (group, mut fills) = (group_of(keys[0]) + distance as usize, [0; WIDTH]);
                        match spread {
                            Spread::Across => fills.copy_from_slice(&junks[group..][..WIDTH]),
                            Spread::Within | Spread::Mixed => fills.fill(junks[group]),
                        }
                        for at in 0..WIDTH {
                            let origin = [origins[0][at], origins[1][at], origins[2][at], origins[3][at]];
                            block.set(at, fresh(origin, Junk(fills[at])));
                        }
                    }
                }
                has_one_sided
            },
        );
    }

    /// Makes a mixed block all gaps.
    pub(super) fn clear_block(&mut self, number: usize) {
        self.blocks[number] = Block::zeroed();
        self.keys[number] = [GAP; WIDTH];
    }

    /// Puts a new dword in a gap of a mixed block.
    pub(super) fn fill_one(&mut self, number: usize, key: u64) {
        let (origin, fill) = (origin(address_in(key), self.lanes as u32, &self.regions), self.fills.nth(group_of(key)));
        self.keys.as_flattened_mut()[number] = key;
        self.blocks[number / WIDTH].set(number % WIDTH, fresh(origin, fill));
        self.has_one_sided |= self.regions.is_one_sided(address_in(key));
    }
}
