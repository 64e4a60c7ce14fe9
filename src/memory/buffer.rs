//! A run of bytes that the threads of a grid share.
//!
//! What it starts with is never changed. A page is copied when it is first stored to, so an input costs no copy,
//! and a run can start afresh at no cost. Stores release and loads acquire, as a kernel's fences do nothing here.

use std::io::{self, Read};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::{Arc, OnceLock};

/// All of a workgroup's LDS is one page, on most processors.
const PAGE_BYTES: usize = 1 << 16;

static ZEROS: [u32; PAGE_BYTES / 4] = [0; _];

/// Bytes that are aligned for any number.
#[derive(Debug)]
pub(crate) struct Contents {
    /// Empty if they are all zero.
    words: Vec<u64>,
    pub len: usize,
}

impl Contents {
    pub const MAX_BYTES: u64 = 4 << 30;

    pub fn zeros(len: usize) -> Self {
        Self { words: Vec::new(), len }
    }

    pub fn of(bytes: &[u8]) -> Self {
        Self { words: bytemuck::pod_collect_to_vec(bytes), len: bytes.len() }
    }

    pub fn filled(len: usize, fill: impl FnOnce(&mut [u8])) -> Self {
        let mut words = vec![0u64; len.div_ceil(8)];
        fill(&mut bytemuck::cast_slice_mut(&mut words)[..len]);
        Self { words, len }
    }

    /// All that `reader` has, which is likely to be `expected` bytes. It stops once that is too much.
    pub fn read(reader: impl Read, expected: u64) -> io::Result<Self> {
        let mut reader = reader.take(Self::MAX_BYTES + 1);
        let (mut words, mut len) = (vec![0u64; expected.min(Self::MAX_BYTES) as usize / 8 + 1], 0);
        loop {
            if len == 8 * words.len() {
                words.resize((2 * words.len()).min(Self::MAX_BYTES as usize / 8 + 1), 0);
            }
            match reader.read(&mut bytemuck::cast_slice_mut(&mut words)[len..]) {
                Ok(0) => return Ok(Self { words, len }),
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// The bytes, unless they are zeros that nothing holds.
    pub fn bytes(&self) -> Option<&[u8]> {
        bytemuck::cast_slice(&self.words).get(..self.len)
    }

    fn page(&self, page: usize) -> &[u32] {
        let (first, count) = (page * PAGE_BYTES / 4, (self.len - page * PAGE_BYTES).min(PAGE_BYTES).div_ceil(4));
        if self.words.is_empty() { &ZEROS[..count] } else { &bytemuck::cast_slice(&self.words)[first..first + count] }
    }
}

/// Some dwords of one page.
#[derive(Clone, Copy)]
pub(crate) enum Dwords<'a> {
    Initial(&'a [u32]),
    Written(&'a [AtomicU32]),
}

impl Dwords<'_> {
    #[inline(always)]
    pub fn get(self, index: usize) -> u32 {
        match self {
            Self::Initial(dwords) => dwords[index],
            Self::Written(dwords) => dwords[index].load(Acquire),
        }
    }

    #[inline(always)]
    pub fn copy_to(self, out: &mut [u32]) {
        match self {
            Self::Initial(dwords) => out.copy_from_slice(&dwords[..out.len()]),
            Self::Written(dwords) => out.iter_mut().zip(dwords).for_each(|(out, dword)| *out = dword.load(Acquire)),
        }
    }
}

/// Replaces the bits `mask` of a dword, whose other bits may be another thread's.
#[inline(always)]
pub(crate) fn store_bits(dword: &AtomicU32, value: u32, mask: u32) {
    match mask {
        u32::MAX => dword.store(value, Release),
        _ => _ = dword.update(AcqRel, Acquire, |old| old & !mask | value & mask),
    }
}

/// Each method that takes an address gives nothing if the bytes lie outside.
pub(crate) struct Buffer {
    pub base: u64,
    initial: Arc<Contents>,
    pages: Box<[OnceLock<Box<[AtomicU32]>>]>,
}

impl Buffer {
    pub fn new(base: u64, initial: Arc<Contents>) -> Self {
        Self { base, pages: (0..initial.len.div_ceil(PAGE_BYTES)).map(|_| OnceLock::new()).collect(), initial }
    }

    /// A copy of it as it started.
    pub fn afresh(&self) -> Self {
        Self::new(self.base, self.initial.clone())
    }

    pub fn size(&self) -> u64 {
        self.initial.len as u64
    }

    /// The page that has all the bytes from `first` to `last`, and the dword in it that has the first.
    #[inline(always)]
    fn page_of(&self, first: u64, last: u64) -> Option<(usize, usize)> {
        let [first, last] = [first, last].map(|address| address.wrapping_sub(self.base));
        let is_inside = first <= last && last < self.size() && first ^ last < PAGE_BYTES as u64;
        is_inside.then_some((first as usize / PAGE_BYTES, first as usize % PAGE_BYTES / 4))
    }

    /// The dwords from that with byte `first` on, if one page has all up to byte `last`.
    #[inline(always)]
    pub fn readable(&self, first: u64, last: u64) -> Option<Dwords<'_>> {
        let (page, dword) = self.page_of(first, last)?;
        Some(match self.pages[page].get() {
            Some(written) => Dwords::Written(&written[dword..]),
            None => Dwords::Initial(&self.initial.page(page)[dword..]),
        })
    }

    /// Like [`Self::readable`], for storing to.
    #[inline(always)]
    pub fn writable(&self, first: u64, last: u64) -> Option<&[AtomicU32]> {
        let (page, dword) = self.page_of(first, last)?;
        let copy = || self.initial.page(page).iter().copied().map(AtomicU32::new).collect();
        Some(&self.pages[page].get_or_init(copy)[dword..])
    }

    /// Loads up to four bytes. Compilers widen a load to its aligned dword, so only its first byte need be inside.
    #[inline]
    pub fn load(&self, address: u64, bytes: u32) -> Option<u32> {
        let part = |at: u64| Some(self.readable(at, at)?.get(0) >> (8 * (at % 4)));
        let word = match address as u32 % 4 + bytes {
            ..=4 => part(address)?,
            _ => part(address)? | part((address | 3) + 1)? << (32 - 8 * (address % 4)),
        };
        Some(word & u32::MAX >> (32 - 8 * bytes))
    }

    /// Stores up to four bytes.
    #[inline]
    pub fn store(&self, address: u64, bytes: u32, value: u32) -> Option<()> {
        let (last, shift) = (address.wrapping_add(u64::from(bytes) - 1), 8 * (address % 4));
        let [value, mask] = [value, u32::MAX >> (32 - 8 * bytes)].map(|word| u64::from(word) << shift);
        let (low, high) = (&self.writable(address, address)?[0], &self.writable(last, last)?[0]);
        store_bits(low, value as u32, mask as u32);
        if mask >> 32 != 0 {
            store_bits(high, (value >> 32) as u32, (mask >> 32) as u32);
        }
        Some(())
    }

    /// Replaces four or eight aligned bytes with what `change` makes of them, which may be called more than once.
    /// Eight bytes are two dwords, and no other thread may be using them.
    pub fn modify(&self, address: u64, bytes: u32, mut change: impl FnMut(u64) -> u64) -> Option<()> {
        let dwords = self.writable(address, address.wrapping_add(u64::from(bytes) - 1))?;
        if bytes == 4 {
            dwords[0].update(AcqRel, Acquire, |old| change(old.into()) as u32);
        } else {
            let new = change(u64::from(dwords[1].load(Acquire)) << 32 | u64::from(dwords[0].load(Acquire)));
            dwords[0].store(new as u32, Release);
            dwords[1].store((new >> 32) as u32, Release);
        }
        Some(())
    }

    /// Copies what it holds now to `out`, which is as large.
    pub fn copy_to(&self, out: &mut [u8]) {
        let mut page = vec![0; PAGE_BYTES.min(out.len()).div_ceil(4)];
        for (first, out) in (self.base..).step_by(PAGE_BYTES).zip(out.chunks_mut(PAGE_BYTES)) {
            let dwords = self.readable(first, first).expect("each page starts inside");
            if let Ok(out) = bytemuck::try_cast_slice_mut(out) {
                dwords.copy_to(out);
            } else {
                dwords.copy_to(&mut page[..out.len().div_ceil(4)]);
                out.copy_from_slice(&bytemuck::cast_slice(&page)[..out.len()]);
            }
        }
    }

    /// What it holds now, with every byte spelled out.
    pub fn contents(&self) -> Arc<Contents> {
        if self.initial.bytes().is_some() && self.pages.iter().all(|page| page.get().is_none()) {
            return self.initial.clone();
        }
        Arc::new(Contents::filled(self.initial.len, |bytes| self.copy_to(bytes)))
    }
}
