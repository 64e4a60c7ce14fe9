//! How the calling conventions spread a value over registers.

use std::iter::Peekable;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::ir::{Param, Type};
use crate::judge::Binding;
use crate::micro::{BitSlice, Place, Storage, lanes_of, vector};
use crate::target::Target;

/// A scalar within an argument or a result.
pub(super) struct Leaf {
    pub name: String,
    pub ty: Type,
    /// Whether it lies in the high half of the register of the leaf before.
    pub shares: bool,
}

impl Leaf {
    /// Binds it to `runs` of registers, low bits first, extended as `param` says. With none it is not passed.
    pub fn bind(&self, runs: &[Storage], param: &Param, target: Target) -> Binding {
        let bits = self.ty.bits();
        let extended = match runs {
            _ if (param.signext || param.zeroext) && matches!(param.ty, Type::Int(_)) => bits.next_multiple_of(32),
            // In memory, an `i1` is a byte of 0 or 1.
            [Storage::Stack { .. }] if bits == 1 => 8,
            _ => bits,
        };
        let (mut slices, mut done) = (Vec::new(), 0);
        for place in runs.iter().copied().map(Place::from) {
            let part = Binding::part(place, target, 16 * u32::from(self.shares), [extended - done; 2], false);
            slices.extend(part.slices.into_iter().map(|slice| BitSlice { offset: slice.offset + done, ..slice }));
            done += place.bits(target);
        }
        let place = runs.first().copied().map_or(Place::EXEC, Place::from);
        Binding { name: Some(self.name.clone()), place, bits, extended, signed: param.signext, slices }
    }
}

/// Calls `visit` with the name, type and byte offset of each part of `ty` that is no struct or array.
pub(super) fn for_each_member(
    name: &str,
    ty: &Type,
    offset: u64,
    visit: &mut impl FnMut(&str, &Type, u64) -> Result<()>,
) -> Result<()> {
    match ty {
        Type::Void => Ok(()),
        Type::Array(..) if ty.alloc_size() == 0 => Ok(()),
        Type::Struct { fields, .. } => {
            (fields.iter().zip(ty.field_offsets()).enumerate()).try_for_each(|(index, (field, at))| {
                for_each_member(&format!("{name}.{index}"), field, offset + at, visit)
            })
        }
        Type::Array(count, element) => (0..*count).try_for_each(|index| {
            for_each_member(&format!("{name}.{index}"), element, offset + index * element.alloc_size(), visit)
        }),
        Type::Other(text) => Err(Error::unsupported(format!("the type `{text}` is not modelled"))),
        _ => visit(name, ty, offset),
    }
}

/// The name and type of each element of a vector, or of a scalar itself.
pub(super) fn elements<'a>(name: &'a str, ty: &'a Type) -> impl Iterator<Item = (String, &'a Type)> {
    let (count, element) = if let Type::Vector(count, element) = ty { (*count, &**element) } else { (1, ty) };
    (0..count).map(move |index| (if element == ty { name.to_owned() } else { format!("{name}.{index}") }, element))
}

pub(super) fn leaves(name: &str, ty: &Type, packs_halves: bool) -> Result<Vec<Leaf>> {
    let mut leaves = Vec::new();
    for_each_member(name, ty, 0, &mut |name, member, _| {
        for (index, (name, ty)) in elements(name, member).enumerate() {
            let shares = packs_halves && ty.bits() == 16 && index % 2 == 1;
            leaves.push(Leaf { name, ty: ty.clone(), shares });
        }
        Ok(())
    })?;
    Ok(leaves)
}

/// The registers of one kind that are still free, in the order that they are handed out.
pub(super) struct Bank {
    free: Peekable<Box<dyn Iterator<Item = Storage>>>,
    /// Those of the latest leaf.
    runs: Vec<Storage>,
}

impl Bank {
    /// The SGPRs of a mask.
    pub fn sgprs(mask: u64) -> Self {
        Self::new(lanes_of(mask).map(|first| Storage::Scalars { first: first as u8, count: 1 }))
    }

    /// Some VGPRs, and then the dwords of the stack at these addresses.
    pub fn vgprs(numbers: Range<u16>, stack: Range<u32>) -> Self {
        let vgprs = numbers.map(|number| Storage::Vectors { first: vector::VGPR + number, count: 1 });
        Self::new(vgprs.chain(stack.step_by(4).map(|address| Storage::Stack { address, bits: 32 })))
    }

    fn new(free: impl Iterator<Item = Storage> + 'static) -> Self {
        let free: Box<dyn Iterator<Item = Storage>> = Box::new(free);
        Self { free: free.peekable(), runs: Vec::new() }
    }

    /// The runs of registers that hold the next leaf.
    pub fn take(&mut self, leaf: &Leaf) -> Result<&[Storage]> {
        if leaf.shares {
            return Ok(&self.runs);
        }
        self.runs.clear();
        for _ in 0..leaf.ty.bits().div_ceil(32) {
            let full = || Error::unsupported("more arguments or results than their registers hold are not modelled");
            match (self.runs.last_mut(), self.free.next().ok_or_else(full)?) {
                (Some(Storage::Scalars { first, count }), Storage::Scalars { first: next, .. })
                    if next == *first + *count =>
                {
                    *count += 1
                }
                (Some(Storage::Vectors { count, .. }), Storage::Vectors { .. }) => *count += 1,
                (Some(Storage::Stack { bits, .. }), Storage::Stack { .. }) => *bits += 32,
                (_, next) => self.runs.push(next),
            }
        }
        Ok(&self.runs)
    }

    /// Takes `count` dwords of the stack, aligned to `align` bytes, whatever registers are free.
    pub fn take_stack(&mut self, count: usize, align: u64) -> Result<Vec<Storage>> {
        let (mut free, stack): (Vec<_>, Vec<_>) =
            self.free.by_ref().partition(|one| !matches!(one, Storage::Stack { .. }));
        let is_aligned =
            |one: &Storage| matches!(*one, Storage::Stack { address, .. } if u64::from(address) % align == 0);
        let parts = stack.iter().position(is_aligned).and_then(|first| stack[first..].split_at_checked(count));
        let (taken, rest) = parts.ok_or_else(|| Error::unsupported("so large a `byval` argument is not modelled"))?;
        free.extend(rest);
        self.free = Self::new(free.into_iter()).free;
        Ok(taken.to_vec())
    }

    /// The first SGPR that is still free.
    pub fn next_sgpr(&mut self) -> Option<u8> {
        if let Some(Storage::Scalars { first, .. }) = self.free.peek() { Some(*first) } else { None }
    }
}

/// The mask of some SGPRs.
pub(super) const fn sgprs(numbers: Range<u8>) -> u64 {
    (1 << numbers.end) - (1 << numbers.start)
}
