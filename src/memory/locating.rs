//! Finding the dwords of an access, and making those that are new.
//!
//! A *location* is four times a dword's number, plus the byte. Work on an access vectorises if its dwords lie side by
//! side in the order of its elements, so new ones are laid out so.

use super::blocks::Spread;
use super::cases::{CaseMemory, SCALAR_WORK};
use super::code_side::{any_on, wide_mask};
use super::directory::{GAP, Row, address_in, group_of, key_of};
use super::dword::{Dword, Trouble, WIDTH};

/// Strays are laid out by element, gaps and all, until the batch has used this many dwords for each element.
const ROOMY: usize = 16;

/// The address of an element that is off. No region has this bit.
const OFF: u64 = 1 << 63;

/// In place of a location that is yet to be found.
const MISSING: u32 = u32::MAX;

#[inline(always)]
fn is_off(key: u64) -> bool {
    key & OFF != 0
}

/// The keys of the elements from `start` on.
#[inline(always)]
fn name_keys(keys: &mut [u64], (addresses, on): (&[u64], &[u32]), [offset, off]: [u64; 2], [start, shift]: [u32; 2]) {
    for (element, ((key, &address), &on)) in keys.iter_mut().zip(addresses).zip(on).enumerate() {
        let address = address.wrapping_add(offset) & !OFF & wide_mask(on) | off & !wide_mask(on);
        *key = key_of(address, (start as usize + element) >> shift);
    }
}

impl CaseMemory {
    /// The dword at `address`, if it has been used.
    pub fn get(&self, address: u64, group: usize) -> Option<Dword> {
        let number = self.directory.probe(key_of(address, group), &self.keys).ok()?;
        Some(self.blocks[number / WIDTH].get(number % WIDTH))
    }

    /// The number of the dword at an aligned address.
    pub(super) fn locate_one(&mut self, address: u64, group: usize) -> usize {
        self.directory.reserve(1, &self.keys);
        self.work += 2 * SCALAR_WORK;
        self.find(key_of(address, group))
    }

    /// The number of the dword with `key`, which is made if it is new. There is room to list it.
    #[inline(always)]
    fn find(&mut self, key: u64) -> usize {
        match self.directory.probe(key, &self.keys) {
            Ok(number) => number,
            Err(slot) => self.add_stray(key, slot),
        }
    }

    fn add_stray(&mut self, key: u64, slot: usize) -> usize {
        let (address, group) = (address_in(key), group_of(key));
        if self.directory.next_stray.is_multiple_of(WIDTH) {
            let Some(first) = self.grow(Spread::Mixed, 1, 1) else {
                self.trouble(group, Trouble::LIMIT);
                return 0;
            };
            self.clear_block(first);
            self.directory.next_stray = first * WIDTH;
        }
        if !self.reads_reserved && self.regions.is_reserved(address) {
            self.trouble(group, Trouble::UNDEFINED);
        }
        let number = self.directory.next_stray;
        self.fill_one(number, key);
        self.directory.list(slot, key, number);
        self.directory.next_stray += 1;
        self.work += 2 * SCALAR_WORK;
        number
    }

    fn may_have_row(&self, address: u64) -> bool {
        !self.directory.may_have_stray(address) && !self.regions.is_reserved(address)
    }

    /// The row of an aligned address, which is made if it can be.
    fn row(&mut self, address: u64) -> Option<Row> {
        if let Some(&row) = self.directory.rows.get(&address) {
            return Some(row);
        }
        if self.groups() < WIDTH || !self.may_have_row(address) {
            return None;
        }
        let first = self.grow(Spread::Across, 1, self.groups() / WIDTH)?;
        self.keys[first] = std::array::from_fn(|group| key_of(address, group));
        self.fill(first, 1);
        let row = Row { first: (first * WIDTH) as u32, stride: 1 };
        self.directory.rows.insert(address, row);
        Some(row)
    }

    /// Locates `address` for each element that is `on`. Element `e` is of workgroup `e >> shift`.
    pub fn locate_same(&mut self, address: u64, on: &[u32], shift: u32, locations: &mut [u32]) {
        let byte = address as u32 % 4;
        if let Some(Row { first, stride }) = self.row(address_in(address & !3)) {
            return self.simd.vectorize(
                #[inline(always)]
                move || {
                    for (location, element) in locations.iter_mut().zip(0u32..) {
                        *location = 4 * (first + stride * (element >> shift)) + byte;
                    }
                },
            );
        }

        for (group, (own, on)) in locations.chunks_mut(1 << shift).zip(on.chunks(1 << shift)).enumerate() {
            let is_on = on.iter().any(|&on| on != 0);
            own.fill(if is_on { 4 * self.locate_one(address & !3, group) as u32 + byte } else { 0 });
        }
    }

    /// Like [`Self::locate_same`], for `offset` bytes after an address of each element's own.
    /// There may be addresses for only the first few workgroups, which the others then repeat.
    pub fn locate(&mut self, addresses: &[u64], offset: u64, on: &[u32], shift: u32, locations: &mut [u32]) {
        let first_on = &*any_on(self.simd, on, addresses.len());
        let Some(leader) = first_on.iter().position(|&on| on != 0) else { return locations.fill(0) };
        let first = addresses[leader];
        let differences = self.simd.vectorize(
            #[inline(always)]
            move || {
                addresses.iter().zip(first_on).fold(0, |any, (&address, &on)| any | (address ^ first) & wide_mask(on))
            },
        );
        if differences == 0 {
            return self.locate_same(first.wrapping_add(offset), on, shift, locations);
        }
        // An element that is off has the leader's byte, so that it breaks no run.
        let (mut buffer, off, simd) =
            (std::mem::take(&mut self.wanted), OFF | (first.wrapping_add(offset) % 4), self.simd);
        let name = |keys: &mut [u64], on: &[u32]| {
            simd.vectorize(
                #[inline(always)]
                move || {
                    let parts = keys.chunks_mut(addresses.len()).zip(on.chunks(addresses.len()));
                    for ((keys, on), start) in parts.zip((0..).step_by(addresses.len())) {
                        name_keys(keys, (addresses, on), [offset, off], [start, shift]);
                    }
                },
            );
        };
        let is_short = addresses.len() < on.len();
        name(buffer.resized(addresses.len()), first_on);
        if !is_short || self.locate_rows(&buffer, shift, locations).is_none() {
            if is_short {
                name(buffer.resized(on.len()), on);
            }
            self.work += locations.len() as u64 / 2;
            if !self.follow_run(&buffer, locations)
                && self.locate_rows(&buffer, shift, locations).is_none()
                && self.locate_by_element(&buffer, shift, locations).is_none()
            {
                locations.fill(MISSING);
                self.locate_missing(&buffer, locations);
            }
        }
        self.wanted = buffer;
    }

    /// Locates an access that goes where an earlier one did, as the code's mostly does after the reference's.
    fn follow_run(&mut self, keys: &[u64], locations: &mut [u32]) -> bool {
        let leader = keys.iter().position(|&key| !is_off(key)).unwrap_or(0);
        let start = self.directory.probe(keys[leader] & !3, &self.keys).ok().and_then(|at| at.checked_sub(leader));
        let fits = |start: &usize| (start | keys.len()).is_multiple_of(WIDTH) && *start > 0;
        let run = start.filter(fits).and_then(|start| self.shapes.get(start / WIDTH..(start + keys.len()) / WIDTH));
        let (Some(start), Some(run), models) = (start, run, &self.keys[..]) else { return false };
        let missing = self.simd.vectorize(
            #[inline(always)]
            || {
                let mut missing = 0;
                let chunks = locations.as_chunks_mut::<WIDTH>().0.iter_mut().zip(keys.as_chunks::<WIDTH>().0);
                for (((locations, keys), shape), first) in chunks.zip(run).zip((start as u32..).step_by(WIDTH)) {
                    let (mut found, there) = ([0; WIDTH], shape.keys(models));
                    for at in 0..WIDTH {
                        let is_there = (keys[at] & !3 == there[at]) | is_off(keys[at]);
                        found[at] = if is_there { 4 * (first + at as u32) + keys[at] as u32 % 4 } else { MISSING };
                        missing += u32::from(!is_there);
                    }
                    *locations = found;
                }
                missing as usize
            },
        );
        if (1..=keys.len() / 4).contains(&missing) {
            self.locate_missing(keys, locations);
        }
        missing <= keys.len() / 4
    }

    /// Locates an access in which each workitem has the same address in every workgroup.
    fn locate_rows(&mut self, keys: &[u64], shift: u32, locations: &mut [u32]) -> Option<()> {
        let period = Some(1 << shift).filter(|&period| period >= WIDTH && 2 * period <= locations.len())?;
        let mut pattern = vec![OFF; period];
        let differences = self.simd.vectorize(
            #[inline(always)]
            || {
                let mut differences = 0;
                for keys in keys.chunks_exact(period) {
                    for (address, &key) in pattern.iter_mut().zip(keys) {
                        *address = if is_off(*address) { address_in(key) } else { *address };
                        differences |= if is_off(key) { 0 } else { *address ^ address_in(key) };
                    }
                    if differences != 0 {
                        break;
                    }
                }
                differences
            },
        );
        Some(()).filter(|()| differences == 0)?;
        self.add_rows(&pattern)?;
        self.work += (5 * SCALAR_WORK as usize * period + (keys.len() + locations.len()) / 8) as u64;

        // A workitem that is off everywhere follows its neighbour.
        let (mut firsts, mut strides, mut last) = (vec![0; period], vec![0; period], Row::default());
        for ((first, stride), &address) in firsts.iter_mut().zip(&mut strides).zip(&pattern) {
            let end = last.first as usize + 1 + last.stride as usize * (self.groups() - 1);
            let fits = last.stride as usize == period && end < self.shapes.len() * WIDTH;
            let next = if fits { Row { first: last.first + 1, ..last } } else { Row::default() };
            last = if is_off(address) { next } else { self.directory.rows[&(address & !3)] };
            (*first, *stride) = (4 * last.first + address as u32 % 4, 4 * last.stride);
        }
        self.simd.vectorize(
            #[inline(always)]
            || {
                let parts = locations.as_chunks_mut::<WIDTH>().0;
                let rows = firsts.as_chunks::<WIDTH>().0.iter().zip(strides.as_chunks::<WIDTH>().0);
                for (part, (&first, &strides)) in rows.enumerate() {
                    let mut next = first;
                    for own in parts[part..].iter_mut().step_by(period / WIDTH) {
                        *own = next;
                        next.iter_mut().zip(strides).for_each(|(location, stride)| *location += stride);
                    }
                }
            },
        );
        Some(())
    }

    /// Gives each address of `pattern` a row, with each workgroup's new dwords side by side.
    fn add_rows(&mut self, pattern: &[u64]) -> Option<()> {
        let is_new = |&(_, address): &(usize, u64)| !is_off(address) && !self.directory.rows.contains_key(&address);
        let mut new: Vec<(usize, u64)> =
            pattern.iter().map(|address| address & !3).enumerate().filter(is_new).collect();
        new.dedup_by_key(|(_, address)| *address);
        if new.is_empty() {
            return Some(());
        }
        Some(()).filter(|()| new.iter().all(|&(_, address)| self.may_have_row(address)))?;
        let stride = if 2 * new.len() > pattern.len() { pattern.len() } else { new.len().next_multiple_of(WIDTH) };
        let (per_group, mut addresses) = (stride / WIDTH, vec![GAP; stride]);
        let first = self.grow(Spread::Within, per_group, self.groups())?;
        for (index, &(workitem, address)) in new.iter().enumerate() {
            let at = if stride == pattern.len() { workitem } else { index };
            self.directory.rows.entry(address).or_insert_with(|| {
                addresses[at] = address;
                Row { first: (first * WIDTH + at) as u32, stride: stride as u32 }
            });
        }
        self.keys[first..][..per_group].as_flattened_mut().copy_from_slice(&addresses);
        self.fill(first, per_group);
        Some(())
    }

    /// Locates strays, and puts each new one in its element's place of a new run.
    fn locate_by_element(&mut self, keys: &[u64], shift: u32, locations: &mut [u32]) -> Option<()> {
        let spread = if shift == 0 { Spread::Across } else { Spread::Within };
        let regions = self.regions.clone();
        let is_reserved = self.simd.vectorize(
            #[inline(always)]
            move || keys.iter().fold(false, |any, &key| any | regions.is_reserved(address_in(key))),
        );
        let fits = keys.len().is_multiple_of(WIDTH) && (shift == 0 || 1 << shift >= WIDTH);
        Some(()).filter(|()| fits && !is_reserved && self.len() < ROOMY * keys.len())?;
        let first = self.grow(spread, keys.len() / WIDTH, 1)?;
        let (directory, known) = (&mut self.directory, &mut self.keys[..]);
        directory.reserve(keys.len(), known);
        for ((location, &key), own) in locations.iter_mut().zip(keys).zip(first * WIDTH..) {
            let (mut number, mut kept) = (own, key_of(GAP, group_of(key)));
            if !is_off(key) {
                match directory.probe(key & !3, known) {
                    Ok(found) => number = found,
                    Err(slot) => {
                        kept = key & !3;
                        directory.list(slot, kept, own);
                    }
                }
            }
            known.as_flattened_mut()[own] = kept;
            *location = 4 * number as u32 + key as u32 % 4;
        }
        self.work += 2 * SCALAR_WORK * keys.len() as u64;
        self.fill(first, keys.len() / WIDTH);
        Some(())
    }

    fn locate_missing(&mut self, keys: &[u64], locations: &mut [u32]) {
        self.directory.reserve(keys.len(), &self.keys);
        let (mut last, mut number) = (GAP, 0);
        for (location, &key) in locations.iter_mut().zip(keys).filter(|(location, _)| **location == MISSING) {
            if !is_off(key) && key & !3 != last {
                (last, number) = (key & !3, self.find(key & !3));
                self.work += SCALAR_WORK;
            }
            *location = if is_off(key) { 0 } else { 4 * number as u32 + key as u32 % 4 };
        }
        self.work += keys.len() as u64;
    }
}
