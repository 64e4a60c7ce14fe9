//! How the batch engine reaches the memory that waves share.

use std::borrow::Cow;

use super::cases::CaseMemory;
use super::dword::{Dword, Mark};
use crate::simd::SimdLevel;

/// Where each element of an access goes.
#[derive(Clone, Copy)]
pub(crate) enum Addresses<'a> {
    Same(u64),
    /// A base, and what each element adds to it.
    Near(u64, &'a [u32]),
    /// A power of two of them. If they are those of only the first few workgroups, the others repeat them.
    Each(&'a [u64]),
}

/// The same few bytes at an address of each element's own. An element is a wave, or a lane of one.
#[derive(Clone, Copy)]
pub(crate) struct Accesses<'a> {
    pub addresses: Addresses<'a>,
    /// Not zero for each element that takes part.
    pub on: &'a [u32],
    pub bytes: u32,
    /// Element `e` is of workgroup `e >> group_shift`.
    pub group_shift: u32,
}

impl Accesses<'_> {
    #[inline(always)]
    pub fn address(&self, element: usize) -> u64 {
        match self.addresses {
            Addresses::Same(address) => address,
            Addresses::Near(base, offsets) => base.wrapping_add(offsets[element].into()),
            Addresses::Each(addresses) => addresses[element & (addresses.len() - 1)],
        }
    }

    pub fn elements(&self) -> impl Iterator<Item = usize> {
        (0..self.on.len()).filter(|&element| self.on[element] != 0)
    }

    /// The bits of a word that it moves.
    #[inline(always)]
    pub fn ones(&self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes)
    }

    /// Whether any element's bytes lie in two dwords.
    #[inline(always)]
    pub fn straddles(&self) -> bool {
        let straddles = |address: u64| u32::from(address as u32 % 4 + self.bytes > 4);
        match self.addresses {
            Addresses::Same(address) => straddles(address) != 0,
            Addresses::Near(base, offsets) => {
                let rows = offsets.iter().zip(self.on);
                rows.fold(0, |any, (&at, &on)| any | straddles(at.wrapping_add(base as u32).into()) & on.min(1)) != 0
            }
            Addresses::Each(all) if straddles(all.iter().fold(0, |any, at| any | at)) == 0 => false,
            Addresses::Each(all) => {
                let mut any = 0;
                for on in self.on.chunks(all.len()) {
                    any |= all.iter().zip(on).fold(0, |any, (&at, &on)| any | straddles(at) & on.min(1));
                }
                any != 0
            }
        }
    }
}

/// All ones for an element that is on. With an `if` in its place, a loop would gather.
#[inline(always)]
pub(super) fn wide_mask(on: u32) -> u64 {
    u64::from(on.min(1)).wrapping_neg()
}

/// For each of `period` elements, whether it or any that repeats it is on.
pub(crate) fn any_on(simd: SimdLevel, on: &[u32], period: usize) -> Cow<'_, [u32]> {
    let (first, rest) = on.split_at(period);
    let mut any = Cow::Borrowed(first);
    if !rest.is_empty() && first.contains(&0) {
        let any = any.to_mut();
        simd.vectorize(
            #[inline(always)]
            || rest.chunks(period).for_each(|on| any.iter_mut().zip(on).for_each(|(any, on)| *any |= on)),
        );
    }
    any
}

/// The AND and the OR of the addresses of the elements that are on, which all lie between the two.
/// With none, the first is the greater.
#[inline(always)]
pub(crate) fn hull(addresses: &[u64], on: &[u32]) -> (u64, u64) {
    addresses.iter().zip(on).fold((u64::MAX, 0), |(all, any), (&address, &on)| {
        (all & (address | !wide_mask(on)), any | address & wide_mask(on))
    })
}

/// Like [`hull`], but the lowest and the highest.
#[inline(always)]
pub(crate) fn bounds(addresses: &[u64], on: &[u32]) -> (u64, u64) {
    let ((all, any), rows) = (hull(addresses, on), addresses.iter().zip(on));
    if (all ^ any) >> 32 != 0 {
        let taken = rows.filter(|(_, on)| **on != 0);
        return taken.fold((u64::MAX, 0), |(low, high), (&address, _)| (low.min(address), high.max(address)));
    }
    // Only AVX-512 has a minimum of 64 bits.
    let (low, high) = rows.fold((u32::MAX, 0), |(low, high), (&address, &on)| {
        let off = u32::from(on == 0).wrapping_neg();
        (low.min(address as u32 | off), high.max(address as u32 & !off))
    });
    (all >> 32 << 32 | u64::from(low), all >> 32 << 32 | u64::from(high))
}

/// Global memory, LDS and callers' frames. Each method gives nothing if only the interpreter can go on.
pub(crate) trait Shared {
    /// Says which step the next access is for. `has_lanes` tells whether any takes part.
    fn comes_to(&mut self, _step: &crate::micro::address::Access, _has_lanes: &dyn Fn() -> bool) {}

    /// Loads up to four bytes, zero-extended. Elements that take no part get zero.
    fn load(&mut self, access: Accesses, out: &mut [u32]) -> Option<()>;

    /// Stores up to four bytes, for each element in turn.
    fn store(&mut self, access: Accesses, values: &[u32]) -> Option<()>;

    /// For each element in turn, replaces four or eight aligned bytes with what `change` makes of it and them.
    fn modify(&mut self, access: Accesses, change: &mut dyn FnMut(usize, u64) -> u64) -> Option<()>;
}

impl CaseMemory {
    /// Calls `step` with each element's dword, the bits of it that are accessed, how far up they lie, and its value.
    #[inline(always)]
    pub(super) fn transfer(
        &mut self,
        access: Accesses,
        values: &[u32],
        out: &mut [u32],
        step: impl Fn(&mut Dword, u32, u32, u32) -> u32,
    ) {
        let straddles = self.simd.vectorize(
            #[inline(always)]
            || access.straddles(),
        );
        if straddles {
            out.fill(0);
            for (element, byte) in
                access.elements().flat_map(|element| (0..access.bytes).map(move |byte| (element, byte)))
            {
                let (address, value) = (access.address(element) + u64::from(byte), values[element] >> (8 * byte));
                let shift = 8 * (address % 4) as u32;
                let result = self.change(address & !3, element >> access.group_shift, |dword| {
                    step(dword, 0xff << shift, shift, value)
                });
                out.get_mut(element).into_iter().for_each(|out| *out |= result << (8 * byte));
            }
            return;
        }
        let mut locations = std::mem::take(&mut self.locations);
        locations.resized(access.on.len());
        match access.addresses {
            Addresses::Same(address) => self.locate_same(address, access.on, access.group_shift, &mut locations),
            Addresses::Near(base, offsets) => {
                let offsets: Vec<u64> = offsets.iter().map(|&offset| offset.into()).collect();
                self.locate(&offsets, base, access.on, access.group_shift, &mut locations);
            }
            Addresses::Each(addresses) => self.locate(addresses, 0, access.on, access.group_shift, &mut locations),
        }
        let ones = access.ones();
        self.update(
            &locations,
            [access.on, values],
            out,
            #[inline(always)]
            move |dword, shift, [on, value]| step(dword, if on != 0 { ones << shift } else { 0 }, shift, value),
        );
        self.locations = locations;
    }

    /// As [`Shared::modify`], for the side that `get` and `put` take of a dword.
    pub(super) fn modify_each(
        &mut self,
        access: Accesses,
        change: &mut dyn FnMut(usize, u64) -> u64,
        get: impl Fn(&Dword) -> u32,
        put: impl Fn(&mut Dword, u32),
    ) {
        for element in access.elements() {
            let (address, group) = (access.address(element), element >> access.group_shift);
            let dwords = (0..u64::from(access.bytes / 4)).map(|index| (address + 4 * index, 32 * index));
            let old = dwords.clone().map(|(at, shift)| u64::from(self.change(at, group, |dword| get(dword))) << shift);
            let new = change(element, old.sum());
            dwords.for_each(|(at, shift)| self.change(at, group, |dword| put(dword, (new >> shift) as u32)));
        }
    }

    /// Gives some bytes their first content, from outside the program.
    pub fn set(&mut self, access: Accesses, values: &[u32], mask: u32) {
        let fix = |dword: &mut Dword, bits: u32, _, value| {
            dword.fix(value, bits & mask);
            0
        };
        let was_allowed = std::mem::replace(&mut self.reads_reserved, true);
        self.transfer(access, values, &mut [], fix);
        self.reads_reserved = was_allowed;
    }
}

impl Shared for CaseMemory {
    fn load(&mut self, access: Accesses, out: &mut [u32]) -> Option<()> {
        self.transfer(
            access,
            access.on,
            out,
            #[inline(always)]
            |dword, bits, shift, _| {
                dword.mark(Mark::Loaded, bits);
                (dword.actual & bits) >> shift
            },
        );
        Some(())
    }

    fn store(&mut self, access: Accesses, values: &[u32]) -> Option<()> {
        self.transfer(
            access,
            values,
            &mut [],
            #[inline(always)]
            |dword, bits, shift, value| {
                dword.mark(Mark::Stored, bits);
                dword.actual = dword.actual & !bits | value << shift & bits;
                0
            },
        );
        Some(())
    }

    fn modify(&mut self, access: Accesses, change: &mut dyn FnMut(usize, u64) -> u64) -> Option<()> {
        self.modify_each(
            access,
            change,
            |dword| dword.actual,
            |dword, new| {
                dword.mark(Mark::Loaded, u32::MAX);
                dword.mark(Mark::Stored, super::changed_bytes(dword.actual, new));
                dword.actual = new;
            },
        );
        Some(())
    }
}
