//! How the batch engine reaches a grid's buffers, and each workgroup's LDS.
//!
//! An access is taken a run of neighbouring elements at a time. Mostly a run is consecutive dwords, which are
//! copied, or lies in one page, which is indexed. Only otherwise is each element looked up for itself.
//! The engine's flag for an element that takes part is all ones.

use std::ops::Range;
use std::sync::Arc;

use crate::memory::{Accesses, Addresses, Buffer, Contents, Device, Shared, hull, store_bits};
use crate::micro::address::{self, SHARED_APERTURE};
use crate::simd::SimdLevel;

/// The most elements in a run.
const MAX_RUN: usize = 256;

/// How the addresses of a run lie.
enum Pattern<'a> {
    Same(u64),
    /// Every element takes part, each with the dword after the one before.
    Consecutive(u64),
    /// Each is a multiple of its size, from `low` to `high`. Its offset and `skew` make its distance from the first dword.
    Aligned {
        offsets: &'a [u32],
        skew: u32,
        low: u64,
        high: u64,
    },
    Scattered,
}

#[inline(always)]
fn pattern<'a>(access: &Accesses<'a>, run: Range<usize>, room: &'a mut [u32; MAX_RUN]) -> Pattern<'a> {
    let on = &access.on[run.clone()];
    let (base, offsets) = match access.addresses {
        Addresses::Same(address) => return Pattern::Same(address),
        Addresses::Near(base, offsets) => (base, &offsets[run]),
        Addresses::Each(all) => {
            let addresses = &all[run.start & (all.len() - 1)..][..run.len()];
            let (low, high) = hull(addresses, on);
            if (low ^ high) >> 32 != 0 {
                return Pattern::Scattered;
            }
            room.iter_mut().zip(addresses).for_each(|(offset, &address)| *offset = address as u32);
            (low >> 32 << 32, &room[..run.len()])
        }
    };
    let (at, first, mut gaps) = (|offset: u32| base.wrapping_add(offset.into()), offsets[0], 0);
    for (index, (&offset, &on)) in offsets.iter().zip(on).enumerate() {
        gaps |= offset ^ first.wrapping_add(4 * index as u32) | !on;
    }
    if gaps == 0 && access.bytes == 4 && at(first) % 4 == 0 && first <= offsets[offsets.len() - 1] {
        return Pattern::Consecutive(at(first));
    }
    let (mut least, mut most, mut bits) = (u32::MAX, 0, 0);
    for (&offset, &on) in offsets.iter().zip(on) {
        (least, most) = (least.min(offset | !on), most.max(offset & on));
        bits |= offset.wrapping_add(base as u32) & on;
    }
    let (low, high) = (at(least), at(most));
    match bits & (access.bytes - 1) {
        0 => Pattern::Aligned { offsets, skew: base.wrapping_sub(low & !3) as u32, low, high },
        _ => Pattern::Scattered,
    }
}

/// The runs of an access, none of which has elements of two workgroups.
#[inline(always)]
fn runs(access: &Accesses) -> impl Iterator<Item = Range<usize>> + use<> {
    let (count, length) = (access.on.len(), MAX_RUN.min(1 << access.group_shift));
    (0..count).step_by(length).map(move |first| first..count.min(first + length))
}

/// A run without the elements at its ends that take no part, if any does.
#[inline(always)]
fn trimmed(access: &Accesses, run: Range<usize>) -> Option<Range<usize>> {
    let on = &access.on[run.clone()];
    if on[0] != 0 && on[on.len() - 1] != 0 {
        return Some(run);
    }
    let (mut first, mut end) = (u32::MAX, 0);
    for (at, &on) in on.iter().enumerate() {
        (first, end) = (first.min(at as u32 | !on), end.max((at as u32 + 1) & on));
    }
    (end > 0).then(|| run.start + first as usize..run.start + end as usize)
}

/// One thread's view of memory. An access outside it is for the interpreter to report.
pub(super) struct BatchMemory<'a> {
    device: &'a Device,
    /// For each workgroup of the batch.
    lds: Vec<Buffer>,
    simd: SimdLevel,
}

impl<'a> BatchMemory<'a> {
    pub fn new(device: &'a Device, starting_lds: &Arc<Contents>, groups: usize, simd: SimdLevel) -> Self {
        let groups = if starting_lds.len == 0 { 0 } else { groups };
        Self { device, lds: (0..groups).map(|_| Buffer::new(address::local(0), starting_lds.clone())).collect(), simd }
    }

    /// Makes LDS ready for the next batch.
    pub fn reset(&mut self) {
        self.lds.iter_mut().for_each(|lds| *lds = lds.afresh());
    }

    #[inline(always)]
    fn buffer(&self, access: &Accesses, element: usize, address: u64) -> Option<&Buffer> {
        match address >> 32 == u64::from(SHARED_APERTURE) {
            true => self.lds.get(element >> access.group_shift),
            false => self.device.nearest(address),
        }
    }

    #[inline(always)]
    fn load_run(&self, access: &Accesses, run: Range<usize>, room: &mut [u32; MAX_RUN], out: &mut [u32]) -> Option<()> {
        let (on, bytes, ones) = (&access.on[run.clone()], u64::from(access.bytes), access.ones());
        let buffer = |address| self.buffer(access, run.start, address);
        match pattern(access, run.clone(), room) {
            Pattern::Same(address) => {
                let word = buffer(address)?.load(address, access.bytes)?;
                out.iter_mut().zip(on).for_each(|(out, &on)| *out = if on != 0 { word } else { 0 });
            }
            Pattern::Consecutive(first)
                if let Some(dwords) = buffer(first)?.readable(first, first + 4 * on.len() as u64 - 1) =>
            {
                dwords.copy_to(out)
            }
            Pattern::Aligned { offsets, skew, low, high }
                if let Some(dwords) = buffer(low)?.readable(low, high + bytes - 1) =>
            {
                for ((out, &offset), &on) in out.iter_mut().zip(offsets).zip(on) {
                    let distance = offset.wrapping_add(skew) & on;
                    *out = dwords.get(distance as usize / 4) >> (8 * (distance % 4)) & ones & on;
                }
            }
            Pattern::Consecutive(_) | Pattern::Aligned { .. } | Pattern::Scattered => {
                for (element, out) in run.clone().zip(out) {
                    let address = access.address(element);
                    *out = if access.on[element] != 0 { buffer(address)?.load(address, access.bytes)? } else { 0 };
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn store_run(&self, access: &Accesses, run: Range<usize>, room: &mut [u32; MAX_RUN], values: &[u32]) -> Option<()> {
        let (on, bytes, ones) = (&access.on[run.clone()], u64::from(access.bytes), access.ones());
        let buffer = |address| self.buffer(access, run.start, address);
        match pattern(access, run.clone(), room) {
            Pattern::Same(address) => {
                buffer(address)?.store(address, access.bytes, values[on.iter().rposition(|&on| on != 0)?])?
            }
            Pattern::Consecutive(first)
                if let Some(dwords) = buffer(first)?.writable(first, first + 4 * on.len() as u64 - 1) =>
            {
                dwords.iter().zip(values).for_each(|(dword, &value)| store_bits(dword, value, u32::MAX))
            }
            Pattern::Aligned { offsets, skew, low, high }
                if let Some(dwords) = buffer(low)?.writable(low, high + bytes - 1) =>
            {
                for ((&value, &offset), _) in values.iter().zip(offsets).zip(on).filter(|(_, on)| **on != 0) {
                    let distance = offset.wrapping_add(skew);
                    let shift = 8 * (distance % 4);
                    store_bits(&dwords[distance as usize / 4], value << shift, ones << shift);
                }
            }
            Pattern::Consecutive(_) | Pattern::Aligned { .. } | Pattern::Scattered => {
                for (element, &value) in run.clone().zip(values).filter(|(element, _)| access.on[*element] != 0) {
                    let address = access.address(element);
                    buffer(address)?.store(address, access.bytes, value)?;
                }
            }
        }
        Some(())
    }
}

impl Shared for BatchMemory<'_> {
    fn load(&mut self, access: Accesses, out: &mut [u32]) -> Option<()> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let room = &mut [0; MAX_RUN];
                for run in runs(&access) {
                    let Some(used) = trimmed(&access, run.clone()) else {
                        out[run].fill(0);
                        continue;
                    };
                    if used != run {
                        out[run].fill(0);
                    }
                    self.load_run(&access, used.clone(), room, &mut out[used])?;
                }
                Some(())
            },
        )
    }

    fn store(&mut self, access: Accesses, values: &[u32]) -> Option<()> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let room = &mut [0; MAX_RUN];
                for run in runs(&access) {
                    if let Some(used) = trimmed(&access, run) {
                        self.store_run(&access, used.clone(), room, &values[used])?;
                    }
                }
                Some(())
            },
        )
    }

    fn modify(&mut self, access: Accesses, change: &mut dyn FnMut(usize, u64) -> u64) -> Option<()> {
        access.elements().try_for_each(|element| {
            let address = Some(access.address(element)).filter(|address| address % u64::from(access.bytes) == 0)?;
            self.buffer(&access, element, address)?.modify(address, access.bytes, |old| change(element, old))
        })
    }
}
