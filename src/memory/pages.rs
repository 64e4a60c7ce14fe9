//! One workgroup's sparse memory, for the interpreter.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::device::Device;
use super::journal::Journal;
use super::junk::Junk;
use super::regions::Regions;
use crate::launch::Launch;
use crate::micro::{Cell, Constants};

const PAGE_DWORDS: usize = 64;
/// The most memory that a run may write, in bytes.
pub(crate) const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(crate) struct Dword {
    pub value: u32,
    /// A bit for each byte that is not junk.
    pub known: u8,
    /// A bit for each byte that the program stored.
    pub stored: u8,
}

/// A bit for each byte that `mask` touches.
#[inline]
pub(crate) fn bytes_of(mask: u32) -> u8 {
    if mask == u32::MAX { 0xf } else { (0..4).map(|byte| u8::from(mask >> (8 * byte) & 0xff != 0) << byte).sum() }
}

/// The bits of the bytes that `bytes` has a bit for.
pub(crate) fn bits_of(bytes: u8) -> u32 {
    (0..4).map(|byte| (u32::from(bytes >> byte & 1) * 0xff) << (8 * byte)).sum()
}

/// The first of 64 consecutive dwords, or a scratch dword with the first of 64 workitems.
type Page = (Cell, usize);

#[derive(Clone)]
pub(crate) struct Pages {
    pages: IndexMap<Page, Box<[Dword; PAGE_DWORDS]>, FxBuildHasher>,
    /// The index of the page last used, which the next lane most likely uses too.
    recent: usize,
    lanes: usize,
    pub constants: Arc<Constants>,
    pub junk: Junk,
    /// The fill of what no other code for the same function shares: its own stack and its own LDS.
    pub own_junk: Junk,
    pub regions: Regions,
    /// Kept only if there is a reference to account for each access.
    pub journal: Option<Journal>,
    /// In a grid: what holds global memory, and the launch by which a stray access names its workitem.
    pub device: Option<Arc<Device>>,
    pub launch: Launch,
}

fn page_of(cell: Cell, workitem: usize) -> (Page, usize) {
    match cell {
        Cell::Global(address) => ((Cell::Global(address & !0xff), 0), (address & 0xff) as usize / 4),
        _ => ((cell, workitem & !(PAGE_DWORDS - 1)), workitem % PAGE_DWORDS),
    }
}

fn cell_in(page: Page, index: usize) -> (Cell, usize) {
    match page {
        (Cell::Global(start), _) => (Cell::Global(start + 4 * index as u64), 0),
        (cell, first) => (cell, first + index),
    }
}

impl Pages {
    pub fn new(constants: Arc<Constants>, lanes: usize, junk: Junk) -> Self {
        Self {
            pages: IndexMap::default(),
            recent: 0,
            lanes,
            constants,
            junk,
            own_junk: junk,
            regions: Regions::default(),
            journal: None,
            device: None,
            launch: Launch::of([lanes as u32, 1, 1]),
        }
    }

    fn untouched(&self, (cell, workitem): (Cell, usize)) -> Dword {
        match if let Cell::Global(address) = cell { self.constants.dword(address) } else { None } {
            Some(value) => Dword { value, known: 0xf, stored: 0 },
            None => {
                let is_shared = |address| !self.regions.is_one_sided(address);
                let junk = if self.regions.shared_address(cell, workitem).is_some_and(is_shared) {
                    self.junk
                } else {
                    self.own_junk
                };
                Dword { value: junk.word(cell, workitem % self.lanes), known: 0, stored: 0 }
            }
        }
    }

    #[inline]
    fn find(&self, page: Page) -> Option<usize> {
        let is_recent = self.pages.get_index(self.recent).is_some_and(|(known, _)| *known == page);
        if is_recent { Some(self.recent) } else { self.pages.get_index_of(&page) }
    }

    #[inline]
    pub fn get(&self, cell: Cell, workitem: usize) -> Dword {
        let (page, index) = page_of(cell, workitem);
        self.find(page).map_or_else(|| self.untouched((cell, workitem)), |found| self.pages[found][index])
    }

    /// Like [`Self::get`], for a load that others near it will follow.
    #[inline]
    pub fn load(&mut self, cell: Cell, workitem: usize) -> Dword {
        self.recent = self.find(page_of(cell, workitem).0).unwrap_or(self.recent);
        self.get(cell, workitem)
    }

    /// Whether the bits `mask` of a dword were set or stored to.
    pub fn is_known(&self, cell: Cell, workitem: usize, mask: u32) -> bool {
        bytes_of(mask) & !self.get(cell, workitem).known == 0
    }

    /// Replaces the bits `mask` of a dword.
    #[inline]
    pub fn set(&mut self, cell: Cell, workitem: usize, value: u32, mask: u32) -> &mut Dword {
        let (page, index) = page_of(cell, workitem);
        self.recent = self.find(page).unwrap_or_else(|| self.add(page));
        let dword = &mut self.pages[self.recent][index];
        dword.value = dword.value & !mask | value & mask;
        dword.known |= bytes_of(mask);
        dword
    }

    #[cold]
    fn add(&mut self, page: Page) -> usize {
        let dwords = std::array::from_fn(|index| self.untouched(cell_in(page, index)));
        self.pages.insert_full(page, Box::new(dwords)).0
    }

    pub fn is_full(&self) -> bool {
        self.pages.len() * PAGE_DWORDS * 4 > MAX_BYTES
    }

    /// Each dword that was set or stored to, with its workitem if it is scratch memory.
    pub fn known(&self) -> impl Iterator<Item = (Cell, usize, Dword)> {
        self.pages.iter().flat_map(|(&page, dwords)| {
            let known = dwords.iter().enumerate().filter(|(_, dword)| dword.known != 0);
            known.map(move |(index, &dword)| (cell_in(page, index).0, cell_in(page, index).1, dword))
        })
    }

    /// Each dword of global memory or LDS that the program stored to, by address, with the bytes stored.
    pub fn stored(&self) -> impl Iterator<Item = (u64, u8)> {
        let global = self.pages.iter().filter_map(|(page, dwords)| match *page {
            (Cell::Global(start), _) => Some((start, dwords)),
            _ => None,
        });
        let mut pages: Vec<_> = global.collect();
        pages.sort_unstable_by_key(|&(start, _)| start);
        let dwords = pages
            .into_iter()
            .flat_map(|(start, dwords)| (0..).zip(&**dwords).map(move |(at, dword)| (start + 4 * at, dword.stored)));
        dwords.filter(|&(_, bytes)| bytes != 0)
    }
}
