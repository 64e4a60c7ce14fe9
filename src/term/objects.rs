//! Allocas, constant globals and LDS variables, whose addresses are the compiler's choice.
//!
//! A pointer to one is its number, from 1 up, and `OBJECT_BASE` plus an offset. An alloca is kept as
//! `[dword][element]`. An access lies within one dword.

use super::kernels::{map, vectorized};
use super::number::Number;
use crate::buffer::Buffer;
use crate::simd::SimdLevel;

/// The address of every object: not null, well aligned, and far from wrapping in 32 bits.
pub(crate) const OBJECT_BASE: u64 = 1 << 30;

/// Set in the number of an LDS variable.
pub(crate) const SHARED_OBJECT: u32 = 1 << 15;

/// A dword: its value, its undefined bits, and the object that a pointer in it points into.
pub(crate) type Planes = [u32; 3];

pub(crate) const UNDEF: Planes = [0, u32::MAX, 0];

/// `old`, with the `bits` of it from `shift` up replaced. Part of a pointer is no pointer, and of no known value.
#[inline(always)]
pub(crate) fn overwritten(old: Planes, new: Planes, shift: u32, bits: u32) -> Planes {
    let undefined = |[_, undefined, object]: Planes| if object != 0 { u32::MAX } else { undefined };
    let merged = |old: u32, new: u32| old & !bits | new << shift & bits;
    let value = merged(old[0] & !(undefined(old) ^ old[1]), new[0] & !(undefined(new) ^ new[1]));
    // Masks in place of branches let it vectorise.
    let (none, all) = (u32::from(bits == 0).wrapping_neg(), u32::from(bits == u32::MAX).wrapping_neg());
    let pick = |plane: usize, part: u32| old[plane] & none | new[plane] & all | part & !(none | all);
    [pick(0, value), pick(1, merged(undefined(old), undefined(new))), pick(2, 0)]
}

#[derive(Clone, Debug)]
pub(crate) enum Object {
    /// Each element has its own, of this size.
    Private(u64),
    Constant(u64, Vec<Planes>),
    /// Each workgroup has its own, which the batch's memory holds.
    Shared(u64),
}

impl Object {
    pub(crate) fn size(&self) -> u64 {
        let (Self::Private(size) | Self::Constant(size, _) | Self::Shared(size)) = self;
        *size
    }
}

/// A few bytes of an object, for each element.
pub(super) struct Access<'a> {
    pub on: &'a [u32],
    pub addresses: &'a [u64],
    pub objects: &'a [u32],
    /// Whether all elements have the same address and object.
    pub is_uniform: bool,
    pub offset: u64,
    pub ones: u32,
}

impl Access<'_> {
    /// An element's object, the dword in it, and the shift of the first byte.
    #[inline(always)]
    fn place(&self, element: usize) -> (usize, usize, u32) {
        let offset = self.addresses[element].wrapping_add(self.offset).wrapping_sub(OBJECT_BASE);
        (self.objects[element] as usize, (offset / 4) as usize, 8 * (offset % 4) as u32)
    }
}

/// Up to this size, a pass over each dword of an alloca is quicker than finding each element's own.
const FEW_DWORDS: usize = 16;

/// The objects of a batch. Object 0 stands for no object, and is empty.
pub(super) struct Objects<'a> {
    objects: &'a [Object],
    simd: SimdLevel,
    /// For each dword of each alloca, its three planes one after another. Empty until it is stored to.
    private: Vec<Vec<Buffer<u32>>>,
    elements: usize,
    /// What they have cost, in about nanoseconds.
    pub work: u64,
}

impl<'a> Objects<'a> {
    pub(super) fn new(objects: &'a [Object], simd: SimdLevel) -> Self {
        let dwords = |object: &Object| if let Object::Private(size) = object { size.div_ceil(4) as usize } else { 0 };
        let private = objects.iter().map(|object| vec![Buffer::default(); dwords(object)]).collect();
        Self { objects, simd, private, elements: 0, work: 0 }
    }

    pub(super) fn reset(&mut self, elements: usize) {
        self.elements = elements;
        self.work = 0;
        self.private.iter_mut().flatten().for_each(|planes| _ = planes.resized(0));
    }

    pub(super) fn size(&self, object: u32) -> u64 {
        self.objects.get((object & !SHARED_OBJECT) as usize).map_or(0, Object::size)
    }

    /// Nothing for what is not a dword of an alloca.
    #[inline(always)]
    fn writable(&mut self, object: usize, dword: usize) -> Option<&mut [u32]> {
        let planes = self.private.get_mut(object)?.get_mut(dword)?;
        if planes.is_empty() {
            planes
                .resized(3 * self.elements)
                .chunks_mut(self.elements)
                .zip(UNDEF)
                .for_each(|(plane, word)| plane.fill(word));
            self.work += self.elements as u64 / 4;
        }
        Some(planes)
    }

    #[inline(always)]
    fn word(&self, (object, dword): (usize, usize), plane: usize, element: usize) -> u32 {
        let found = match self.objects.get(object) {
            Some(Object::Constant(_, dwords)) => dwords.get(dword).map(|planes| &planes[plane]),
            _ => self.private.get(object).and_then(|dwords| dwords.get(dword)?.get(plane * self.elements + element)),
        };
        found.copied().unwrap_or(UNDEF[plane])
    }

    /// Loads one of the [`Planes`]. Elements that take no part get zero.
    pub(super) fn load(&mut self, access: &Access, plane: usize, out: &mut [u32]) {
        let part = if plane == 2 { [0, u32::MAX] } else { [3, access.ones] };
        let extract = move |word: u32, shift: u32, on: u32| extracted(word, shift / 8, on, part);
        let (object, dword, shift) = access.place(0);
        let stored = self.private.get(object).and_then(|dwords| dwords.get(dword)?.get(plane * self.elements..));
        match stored.filter(|words| access.is_uniform && !words.is_empty()) {
            Some(words) => {
                vectorized!(self.simd, u32 => for ((out, &word), &on) in out.iter_mut().zip(words).zip(access.on) {
                    *out = extract(word, shift, on);
                })
            }
            None if let Some((object, offsets)) = self.small_alloca(access) => {
                out.fill(0);
                let undef = vec![UNDEF[plane]; out.len()];
                for (dword, planes) in (0..).zip(&self.private[object]) {
                    let words = if planes.is_empty() { &undef } else { &planes[plane * self.elements..] };
                    vectorized!(self.simd, u32 => load_dword(out, [words, &offsets, access.on], dword, part));
                }
                self.work += (out.len() * self.private[object].len()) as u64 / 8;
            }
            None => {
                for (element, out) in out.iter_mut().enumerate() {
                    let (object, dword, shift) = access.place(element);
                    *out = extract(self.word((object, dword), plane, element), shift, access.on[element]);
                }
                self.work += 2 * out.len() as u64;
            }
        }
    }

    /// The one alloca of an access and each element's offset in it, if it has so few dwords that a pass over each is quick.
    fn small_alloca(&self, access: &Access) -> Option<(usize, Vec<u32>)> {
        let object = access.objects[access.on.iter().position(|&on| on != 0)?];
        let rows = access.objects.iter().zip(access.on);
        let others =
            vectorized!(self.simd, u32 => rows.fold(0, |any, (other, on)| any | (other ^ object) & on.wrapping_neg()));
        self.private.get(object as usize).filter(|dwords| others == 0 && (1..=FEW_DWORDS).contains(&dwords.len()))?;
        let (mut offsets, bias) = (vec![0; self.elements], access.offset.wrapping_sub(OBJECT_BASE));
        vectorized!(self.simd, u32 => map(&mut offsets, access.addresses, move |at| at.wrapping_add(bias).min(u32::MAX.into()) as u32));
        Some((object as usize, offsets))
    }

    /// Stores for each element whose offset lies in one dword of an alloca.
    #[inline(always)]
    fn store_in(
        &mut self,
        (object, dword): (usize, usize),
        access: &Access,
        new: [&[u32]; 3],
        offsets: &[u32],
    ) -> Option<()> {
        let (simd, count, ones) = (self.simd, self.elements, access.ones);
        let (values, rest) = self.writable(object, dword)?.split_at_mut(count);
        let (undefined, objects) = rest.split_at_mut(count);
        vectorized!(simd, u32 => store_dword(values, undefined, objects, new, [offsets, access.on], [dword as u32, ones]));
        Some(())
    }

    /// Calls `refuse` with each element whose bytes may not be written.
    pub(super) fn store(&mut self, access: &Access, new: [&[u32]; 3], mut refuse: impl FnMut(usize)) {
        let count = self.elements;
        if let Some((object, offsets)) = self.small_alloca(access).filter(|_| !access.is_uniform) {
            let dwords = self.private[object].len();
            (0..dwords).for_each(|dword| _ = self.store_in((object, dword), access, new, &offsets));
            (0..count)
                .filter(|&element| offsets[element] as usize / 4 >= dwords && access.on[element] != 0)
                .for_each(refuse);
            self.work += (count * dwords) as u64 / 2;
            return;
        }
        let (object, dword, shift) = access.place(0);
        if access.is_uniform
            && self.store_in((object, dword), access, new, &vec![4 * dword as u32 + shift / 8; count]).is_some()
        {
            return;
        }
        for element in (0..count).filter(|&element| access.on[element] != 0) {
            let (object, dword, shift) = access.place(element);
            let Some(planes) = self.writable(object, dword) else {
                refuse(element);
                continue;
            };
            let [a, b, c] = [element, count + element, 2 * count + element];
            let (old, new) = ([planes[a], planes[b], planes[c]], new.map(|plane| plane[element]));
            [planes[a], planes[b], planes[c]] = overwritten(old, new, shift, access.ones << shift);
        }
        self.work += 4 * count as u64;
    }

    /// Makes an element's alloca undef.
    pub(super) fn forget(&mut self, element: usize, object: u32) {
        for planes in self.private.get_mut(object as usize).into_iter().flatten() {
            planes.iter_mut().skip(element).step_by(self.elements).zip(UNDEF).for_each(|(word, undef)| *word = undef);
            self.work += 1;
        }
    }
}

/// What a load takes of a word. `skips` keeps or drops the byte within it, since a pointer's object is never shifted.
#[inline(always)]
fn extracted(word: u32, offset: u32, on: u32, [skips, ones]: [u32; 2]) -> u32 {
    word >> (8 * (offset & skips)) & ones & on.wrapping_neg()
}

// As parameters, the slices of these two are known not to overlap, so their loops vectorise.

#[inline(always)]
fn load_dword(out: &mut [u32], [words, offsets, on]: [&[u32]; 3], dword: u32, part: [u32; 2]) {
    for (((out, &word), &offset), &on) in out.iter_mut().zip(words).zip(offsets).zip(on) {
        *out |= extracted(word, offset, on & u32::from(offset / 4 == dword), part);
    }
}

#[inline(always)]
fn store_dword(
    values: &mut [u32],
    undefined: &mut [u32],
    objects: &mut [u32],
    new: [&[u32]; 3],
    [offsets, on]: [&[u32]; 2],
    [dword, ones]: [u32; 2],
) {
    let (olds, news) = (values.iter_mut().zip(undefined).zip(objects), new[0].iter().zip(new[1]).zip(new[2]));
    for ((((a, b), c), ((x, y), z)), (&offset, &on)) in olds.zip(news).zip(offsets.iter().zip(on)) {
        let (shift, on) = (8 * (offset % 4), on & u32::from(offset / 4 == dword));
        [*a, *b, *c] = overwritten([*a, *b, *c], [*x, *y, *z], shift, ones << shift & on.wrapping_neg());
    }
}
