//! Loads and stores.
//!
//! An access is cut into pieces that each lie within a dword. Memory has no poison flag: an undefined bit there
//! is poison if its value is 1.

use std::ops::Range;

use super::overlaps::Span;
use super::pointers::aperture;
use super::scalar::{Scalar, regroup};
use super::values::checked_leaves;
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::syntax::Access;
use crate::ir::types::Type;
use crate::ir::{Needs, Source};
use crate::memory::{Order, Regions, Use};
use crate::micro::address::{self, PRIVATE_APERTURE, SHARED_APERTURE};
use crate::term::{Column, Format, Given, MemoryOp, OBJECT_BASE, Op, Plane, SHARED_OBJECT};

/// For one load, store, `memcpy` or `memset`.
const MAX_ACCESS_BYTES: u64 = 16 << 10;

/// Past this many, loads share inputs.
const MAX_LOAD_INPUTS: usize = 128;

/// Where the pointers that are loaded point to: in global memory, and in LDS.
const LOADED_BUFFERS: u64 = 0x4000_0000_0000;
const LOADED_LDS: u64 = 0x4000;

/// Up to four bytes as memory holds them: value, undefined bits, and the object pointed into.
type Stored<'g> = [Column<'g>; 3];

/// A pointer that has been checked.
#[derive(Clone, Copy)]
pub(super) struct Place<'g> {
    /// The pointer's value and its object.
    pointer: Column<'g>,
    object: Column<'g>,
    /// Its address in the memory that workitems share.
    address: Column<'g>,
    /// The elements for which it is in that memory, and those for which it is in an alloca or a constant.
    pub in_shared: Column<'g>,
    in_object: Column<'g>,
    /// Those for which the code has the same address for it.
    is_visible: Column<'g>,
    /// Whether it may be in LDS or on the stack, where a function keeps what it will load again.
    is_temporary: bool,
    access: Access,
}

impl<'g> Place<'g> {
    /// The same, for only the elements of `mask`.
    pub fn within(self, mask: Column<'g>) -> Self {
        Self {
            in_shared: self.in_shared & mask,
            in_object: self.in_object & mask,
            is_visible: self.is_visible & mask,
            ..self
        }
    }

    /// Whether it starts inside the `length` bytes at `other`, and not at the first of them.
    pub fn starts_within(self, other: Self, length: Column<'g>) -> Column<'g> {
        let distance = self.address - other.address;
        self.object.equals(other.object) & distance.any() & distance.below(length)
    }

    /// The alignment of what lies `offset` bytes on.
    fn align_at(self, offset: u64) -> u64 {
        1 << (self.access.align | offset).trailing_zeros()
    }

    fn span(self, offset: u64, bytes: u64) -> Span<'g> {
        Span { mask: self.is_visible, base: self.address, offset, bytes, align: self.align_at(offset) }
    }

    pub fn locate(self, offset: u64) -> Column<'g> {
        match self.in_shared.is_never_set() {
            true => self.object.zero(),
            false => {
                self.object.graph.node(Op::Memory(MemoryOp::Locate { offset }), 32, &[self.in_shared, self.address])
            }
        }
    }

    fn kind(self, plain: Use) -> Use {
        if self.access.is_atomic() { Use::Atomic } else { plain }
    }
}

/// Lists the scalars of `ty` with their offsets. A vector of elements that are not whole bytes stays one.
fn lay_out<'t>(ty: &'t Type, start: u64, parts: &mut Vec<(u64, &'t Type)>) {
    let mut repeat = |count: u64, element: &'t Type, stride: u64| {
        (0..count).for_each(|index| lay_out(element, start + index * stride, parts));
    };
    match ty {
        _ if ty.leaf_count() == 0 => {}
        Type::Vector(count, element) if element.bits().is_multiple_of(8) => {
            repeat((*count).into(), element, element.store_size());
        }
        Type::Array(count, element) => repeat(*count, element, element.alloc_size()),
        Type::Struct { fields, .. } => {
            fields.iter().zip(ty.field_offsets()).for_each(|(field, offset)| lay_out(field, start + offset, parts));
        }
        _ => parts.push((start, ty)),
    }
}

/// The parts of a value in memory, each with the one scalar type that holds it.
fn parts(ty: &Type) -> Result<Vec<(u64, &Type, Type)>> {
    check_size(ty.store_size())?;
    let mut parts = Vec::new();
    lay_out(ty, 0, &mut parts);
    let hold = |(offset, part): (u64, _)| {
        let scalar = if Type::vector_length(part).is_some() { Type::Int(part.bits()) } else { part.clone() };
        checked_leaves(&scalar).map(|_| (offset, part, scalar))
    };
    parts.into_iter().map(hold).collect()
}

fn check_size(bytes: u64) -> Result<()> {
    match bytes {
        ..=MAX_ACCESS_BYTES => Ok(()),
        _ => Err(Error::unsupported(format!("an access of more than {MAX_ACCESS_BYTES} bytes is not modelled"))),
    }
}

/// The offsets and lengths of the pieces that cover `range`, which counts from a multiple of `align`'s lowest bit.
fn pieces(range: Range<u64>, align: u64) -> impl Iterator<Item = (u64, u32)> {
    let grain = 1 << (align | 4).trailing_zeros();
    let piece = move |offset: u64| (offset, (range.end.saturating_sub(offset)).min(grain - offset % grain) as u32);
    std::iter::successors(Some(piece(range.start)), move |&(offset, bytes)| Some(piece(offset + u64::from(bytes))))
        .take_while(|&(_, bytes)| bytes > 0)
}

/// The pieces of a value, with their offsets and lengths. Padding is undef.
pub(super) fn encode<'g>(ty: &Type, mut leaves: &[Scalar<'g>], align: u64) -> Result<Vec<(u64, u32, Stored<'g>)>> {
    let Some(graph) = leaves.first().map(|leaf| leaf.value.graph) else { return Ok(Vec::new()) };
    let undef = [graph.zero(32), graph.ones(32), graph.zero(32)];
    let padding = |range| pieces(range, align).map(|(at, bytes)| (at, bytes, undef));
    let mut encoded = Vec::new();
    let mut end = 0;
    for (start, part, scalar) in parts(ty)? {
        let (own, rest) = leaves.split_at(part.leaf_count() as usize);
        let leaf = regroup(own, 1, scalar.bits())[0];
        let poison = leaf.poison.spread(leaf.bits());
        let (value, defined) = ((leaf.value & !leaf.undefined) | poison, !(leaf.undefined | poison));
        encoded.extend(padding(end..start));
        (leaves, end) = (rest, start + part.store_size());
        encoded.extend(pieces(start..end, align).map(|(offset, bytes)| {
            let word = |column: Column<'g>| column.field(8 * (offset - start) as u32, 32);
            (offset, bytes, [word(value), !word(defined), leaf.object])
        }));
    }
    encoded.extend(padding(end..ty.store_size()));
    Ok(encoded)
}

impl<'g> Lowering<'g> {
    /// Skips the elements for which `bytes` bytes behind `pointer` cannot be used.
    pub(super) fn place(&mut self, pointer: Scalar<'g>, ty: &Type, bytes: u64, access: Access) -> Result<Place<'g>> {
        check_size(bytes)?;
        if pointer.object.is_never_set() && !ty.is_global_pointer() && aperture(ty).is_none() {
            return Err(Error::unsupported(format!("memory behind a `{ty}` is not modelled")));
        }
        let (value, object) = (pointer.value.resize(64), pointer.object);
        let (size, offset) = (self.object_size(object), value - value.like(OBJECT_BASE));
        let leaves_object = object.any() & (size.below(offset) | (size - offset).below(size.like(bytes)));
        let is_plain = object.none();
        let (mut address, is_nowhere) =
            if is_plain.is_never_set() { (value, is_plain) } else { self.address(value, ty, bytes) };
        self.skip_if(
            pointer.is_unusable() | leaves_object | (is_plain & is_nowhere) | value.has_any_of(access.align - 1),
        );

        let mut is_variable = self.graph.zero(1);
        // In a loop, a variable may be named only further on.
        if matches!(ty, Type::Pointer(0 | 3))
            && (self.facts.needs.contains(Needs::LDS_VARIABLES) || self.loop_depth > 0)
        {
            is_variable = object.has_any_of(SHARED_OBJECT.into());
            address = is_variable.select(object.place(32, 64) | offset | value.like(Regions::VARIABLES), address);
        }
        if !(is_plain | is_variable).is_never_set() {
            self.facts.needs |= Needs::MEMORY;
            self.facts.alignments |= access.align;
        }
        // Lanes that are alike still each have a stack.
        if *ty == Type::Pointer(5) && !is_plain.is_never_set() {
            self.facts.needs |= Needs::STACK_POINTERS;
        }
        if access.is_atomic() {
            // Lanes that are alike still each have an effect.
            self.facts.needs |= Needs::LANES | Needs::ATOMICS;
            self.graph.effect(Op::Memory(MemoryOp::NextAtomic), &[]);
        }
        let is_constant = matches!(ty, Type::Pointer(4 | 6));
        let access = if is_constant || self.has_unshared_arguments { access.with(Order::FREE) } else { access };
        let running = self.running();
        let (in_shared, in_object) = (running & (is_plain | is_variable), running & !(is_plain | is_variable));
        let is_temporary = matches!(ty, Type::Pointer(3 | 5)) || *ty == Type::Pointer(0) && !object.is_never_set();
        let is_visible = running & is_plain;
        Ok(Place { pointer: value, object, address, in_shared, in_object, is_visible, is_temporary, access })
    }

    /// Where a pointer that is into no object leads, and whether that is nowhere.
    fn address(&mut self, value: Column<'g>, ty: &Type, bytes: u64) -> (Column<'g>, Column<'g>) {
        let given = |given: Given| self.graph.node(Op::Given(given), 64, &[]);
        let offset = value & value.like(u32::MAX);
        let ends_past = |end: Column<'g>| end.below(offset + value.like(bytes));
        let local = || {
            (
                offset | value.like(address::local(0)),
                offset.below(given(Given::OwnLds)) | ends_past(value.like(self.target.lds_bytes())),
            )
        };
        let private = || {
            let stride = value.like(Regions::in_frame(0, 1) - Regions::in_frame(0, 0));
            let workitem = self.graph.node(Op::Workitem(None), 32, &[]).resize(64);
            ((offset | value.like(Regions::in_frame(0, 0))) + workitem * stride, ends_past(given(Given::Frame)))
        };
        let is_beyond = value.has_any_of(!(address::END - 1));
        match ty {
            Type::Pointer(3) => local(),
            Type::Pointer(5) => private(),
            Type::Pointer(0) => {
                let high = value.field(32, 32);
                let spaces = [(SHARED_APERTURE, local()), (PRIVATE_APERTURE, private())];
                // Only the flat address space has nothing at null.
                spaces.into_iter().fold((value, is_beyond | value.none()), |others, (aperture, own)| {
                    let is_there = high.equals(high.like(aperture));
                    (is_there.select(own.0, others.0), is_there.select(own.1, others.1))
                })
            }
            _ if ty.is_global_pointer() => (value, is_beyond),
            _ => (value, self.graph.ones(1)),
        }
    }

    /// What a load of `ty` finds where nothing has decided that yet, and by how many turns it lags that input.
    fn fresh(&mut self, ty: &Type) -> (Column<'g>, Option<Source>, usize) {
        let loads = &self.facts.loads;
        let alike: Vec<usize> =
            (0..loads.len()).filter(|&site| loads.len() >= MAX_LOAD_INPUTS && loads[site] == *ty).collect();
        self.load_count += 1;
        let (site, skew) = match alike.get(self.load_count % alike.len().max(1)) {
            Some(&site) => (site, self.load_count),
            None => {
                self.load_words.push(self.argument_words);
                self.argument_words += ty.bits().div_ceil(32) as usize;
                self.facts.loads.push(ty.clone());
                (self.facts.loads.len() - 1, 0)
            }
        };
        let input = self.graph.node(Op::Argument(self.load_words[site]), ty.bits(), &[]);
        // A pointer must mostly point somewhere.
        let spread =
            |base: u64, bits: u64| ((input * input.like(0x9e37_79b1u32)) & input.like(bits)) + input.like(base);
        let value = match ty {
            Type::Pointer(3) => spread(LOADED_LDS, 0x3ff0),
            Type::Pointer(5) => spread(0, 0x1f0),
            _ if ty.is_global_pointer() => input
                .equals(input.like(3u8))
                .select(input.zero(), spread(LOADED_BUFFERS + ((site as u64) << 34), 0x1_ffff_ff00)),
            _ => return (input, (skew == 0).then_some(Source::Load(site)), skew),
        };
        (value, None, skew)
    }

    fn read(&mut self, place: Place<'g>, (offset, bytes): (u64, u32), fresh: Column<'g>, skew: usize) -> Stored<'g> {
        let (graph, location) = (self.graph, place.locate(offset));
        let mut planes = [graph.zero(32); 3];
        if !place.in_shared.is_never_set() {
            let load = MemoryOp::Load { bytes, align: place.align_at(offset), kind: place.kind(Use::Read), skew };
            planes[0] = graph.node(Op::Memory(load), 32, &[place.in_shared, location, fresh]);
            if self.has_stored || self.loop_depth > 0 || self.facts.needs.contains(Needs::LDS_VARIABLES) {
                let peek = MemoryOp::Peek { bytes, plane: Plane::Undefined };
                planes[1] = graph.node(Op::Memory(peek), 32, &[place.in_shared, location]);
                self.found.reloads |= self.found.follows_stores || self.loop_depth > 0;
                if self.assumed.reloads {
                    let loose = graph.node(Op::Memory(MemoryOp::Loose { bytes }), 32, &[place.in_shared, location]);
                    (planes[0], planes[1]) = (planes[0] & !loose, planes[1] | loose);
                }
            }
        }
        for (word, plane) in planes.iter_mut().zip([Plane::Value, Plane::Undefined, Plane::Object]) {
            if !place.in_object.is_never_set() {
                *word = *word
                    | graph.node(
                        Op::LoadObject { offset, bytes, plane },
                        32,
                        &[place.in_object, place.pointer, place.object],
                    );
            }
        }
        planes
    }

    /// What the code leaves in the bytes of a value at `offset`, on a second evaluation. Zero in an alloca.
    fn actual_at(&mut self, place: Place<'g>, offset: u64, bits: u32) -> Column<'g> {
        self.facts.needs |= Needs::ACTUAL;
        pieces(offset..offset + u64::from(bits.div_ceil(8)), place.access.align).fold(
            self.graph.zero(bits),
            |all, (at, bytes)| {
                let peek = Op::Memory(MemoryOp::Peek { bytes, plane: Plane::Actual });
                all | self
                    .graph
                    .node(peek, 32, &[place.in_shared, place.locate(at)])
                    .place(8 * (at - offset) as u32, bits)
            },
        )
    }

    /// Stores some pieces, which make up one output.
    fn write(&mut self, place: Place<'g>, pieces: Vec<(u64, u32, Stored<'g>)>) {
        let (graph, mut words) = (self.graph, Vec::new());
        for (offset, bytes, [value, undefined, pointee]) in pieces {
            if !place.in_shared.is_never_set() {
                self.has_stored = true;
                let undefined = undefined | pointee.any().spread(32);
                let store = MemoryOp::Store { bytes, align: place.align_at(offset), kind: place.kind(Use::Write) };
                graph.effect(Op::Memory(store), &[place.in_shared, place.locate(offset), value, undefined]);
                self.loosen(place, (offset, bytes), graph.zero(32));
                words.push((value, undefined.resize(8 * bytes)));
            }
            if !place.in_object.is_never_set() {
                let inputs = [place.in_object, place.pointer, place.object, value, undefined, pointee];
                graph.effect(Op::StoreObject { offset, bytes }, &inputs);
            }
        }
        self.note_output(None, place.is_visible, &words);
    }

    fn note_access(&mut self, place: Place<'g>, bytes: u64, store: bool) {
        let Access { volatile, order, .. } = place.access;
        if bytes > 0 && !place.is_visible.is_never_set() {
            self.facts.needs |= if volatile { Needs::VOLATILE } else { Needs::empty() };
            self.graph.effect(
                Op::Memory(MemoryOp::Note { bytes, store, volatile, order }),
                &[place.is_visible, place.address],
            );
            if store {
                self.note_store(place.span(0, bytes));
            } else if order.contains(Order::INVARIANT) {
                self.note_invariant_load(place.span(0, bytes));
            }
        }
    }

    /// Lets the code load `bytes` bytes behind a pointer, whether or not the IR does.
    pub(super) fn allow_loads(&mut self, pointer: Scalar<'g>, ty: &Type, bytes: u64) {
        if ty.is_global_pointer() && !pointer.object.none().is_never_set() {
            self.facts.needs |= Needs::MEMORY;
            self.graph.effect(
                Op::Memory(MemoryOp::Allow { bytes }),
                &[self.running() & pointer.object.none(), pointer.value],
            );
        }
    }

    pub(super) fn load(&mut self, ty: &Type, place: Place<'g>) -> Result<Leaves<'g>> {
        self.note_access(place, ty.store_size(), false);
        let mut leaves = Vec::new();
        for (start, part, scalar) in parts(ty)? {
            let leaf = self.load_scalar(place, start, &scalar);
            let parked = Format::of(&scalar).filter(|_| self.has_parked_floats && place.is_temporary);
            let leaf = parked.map_or(leaf, |format| leaf.with_latitude_of_bits(format));
            leaves.extend(regroup(&[leaf], part.leaf_count() as u32, part.scalar().bits()));
        }
        Ok(leaves)
    }

    fn load_scalar(&mut self, place: Place<'g>, start: u64, ty: &Type) -> Scalar<'g> {
        let stored_bits = 8 * ty.store_size() as u32;
        let (fresh, source, skew) =
            if place.is_visible.is_never_set() { (self.graph.zero(32), None, 0) } else { self.fresh(ty) };
        let mut leaf = Scalar::from(self.graph.zero(stored_bits));
        for (offset, bytes) in pieces(start..start + ty.store_size(), place.access.align) {
            let at = 8 * (offset - start) as u32;
            let [value, undefined, object] = self.read(place, (offset, bytes), fresh.field(at % fresh.bits, 32), skew);
            let position = |word: Column<'g>| Column { bits: 8 * bytes, ..word }.place(at, stored_bits);
            leaf.value = leaf.value | position(value);
            leaf = leaf.undefined_in(position(undefined)).poison_if((value & undefined).any());
            if offset == start {
                leaf.object = object;
            } else {
                leaf = leaf.poison_if(leaf.object.differs(object));
            }
        }
        // Bits above the type's own are left only by a store of another type.
        if ty.bits() < stored_bits {
            let is_foreign = leaf.value.field(ty.bits(), stored_bits).any();
            leaf = leaf.rearrange(|column| column.resize(ty.bits())).poison_if(is_foreign);
        }
        source.into_iter().for_each(|source| self.inputs.insert(leaf.value, source));
        if ty.is_pointer() { leaf } else { leaf.exposed() }
    }

    pub(super) fn store(&mut self, ty: &Type, leaves: &[Scalar<'g>], place: Place<'g>) -> Result<()> {
        self.note_access(place, ty.store_size(), true);
        self.has_parked_floats |= place.is_temporary && leaves.iter().any(|leaf| leaf.has_latitude());
        let (mut followed, mut index) = (leaves.to_vec(), 0);
        for (start, part, scalar) in parts(ty)?.into_iter().filter(|_| !place.in_shared.is_never_set()) {
            let leaf = leaves[index];
            self.facts.stored_formats.insert(Format::of(&scalar));
            self.facts.stored_sizes.insert(scalar.store_size());
            if leaf.has_latitude() {
                self.found.follows_stores = true;
                let actual = self.actual_at(place, start, leaf.bits());
                let stored = self.follow(leaf, actual, place.is_visible);
                let span = place.span(start, scalar.store_size());
                self.note_inexact_float(Span { mask: span.mask & leaf.undefined.any(), ..span });
                let in_object = Scalar { latitude: None, ..leaf };
                followed[index] = Scalar::choose(place.in_object, in_object, stored);
            }
            index += part.leaf_count() as usize;
        }
        let pieces = encode(ty, &followed, place.access.align)?;
        self.write(place, pieces.clone());
        if self.assumed.reloads && !place.in_shared.is_never_set() {
            for ((offset, bytes, tight), (.., loose)) in pieces.into_iter().zip(encode(ty, leaves, place.access.align)?)
            {
                if loose[1].node != tight[1].node {
                    self.loosen(place, (offset, bytes), loose[1] & !tight[1]);
                }
            }
        }
        Ok(())
    }

    /// Says which bits of a stored piece a later load cannot trust.
    fn loosen(&self, place: Place<'g>, (offset, bytes): (u64, u32), bits: Column<'g>) {
        if self.assumed.reloads {
            self.graph.effect(Op::Memory(MemoryOp::Loosen { bytes }), &[place.in_shared, place.locate(offset), bits]);
        }
    }

    /// Copies `length` bytes, all of which are read first.
    pub(super) fn copy(&mut self, to: Place<'g>, from: Place<'g>, length: u64) {
        self.note_access(from, length, false);
        self.note_access(to, length, true);
        let read = |(at, bytes)| {
            let (fresh, _, skew) = if from.is_visible.is_never_set() {
                (self.graph.zero(32), None, 0)
            } else {
                self.fresh(&Type::Int(32))
            };
            (at, bytes, self.read(from, (at, bytes), fresh, skew))
        };
        let content = pieces(0..length, to.access.align | from.access.align).map(read).collect();
        self.write(to, content);
    }

    /// Fills `length` bytes.
    pub(super) fn set(&mut self, to: Place<'g>, byte: Scalar<'g>, length: u64) -> Result<()> {
        self.note_access(to, length, true);
        for (_, _, word) in encode(&Type::Int(32), &regroup(&[byte; 4], 1, 32), 4)? {
            self.write(to, pieces(0..length, to.access.align).map(|(offset, bytes)| (offset, bytes, word)).collect());
        }
        Ok(())
    }
}
