//! How the calling conventions spread a value over registers.

use crate::error::{Error, Result};
use crate::program::Binding;
use crate::reference::{Param, Type};
use crate::target::Target;
use crate::wave::micro::vector;
use crate::wave::{Place, Storage};

/// A scalar within an argument or a result.
pub(super) struct Leaf {
    pub name: String,
    pub ty: Type,
    /// Whether it lies in the high half of the register of the leaf before.
    pub shares: bool,
}

impl Leaf {
    /// How many more registers it takes.
    pub fn registers(&self) -> u32 {
        if self.shares { 0 } else { self.ty.bits().div_ceil(32) }
    }

    /// Binds it to `place`, extended as `param` says.
    pub fn bind(&self, place: Place, param: &Param, target: Target) -> Binding {
        let bits = self.ty.bits();
        let extends = (param.signext || param.zeroext) && matches!(param.ty, Type::Int(_));
        let extended = match place.storage {
            _ if extends => bits.next_multiple_of(32),
            // In memory, an `i1` is a byte of 0 or 1.
            Storage::Stack { .. } if bits == 1 => 8,
            _ => bits,
        };
        Binding::part(place, target, 16 * u32::from(self.shares), [bits, extended], param.signext)
            .named(self.name.clone())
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
            let packed = packs_halves && ty.bits() == 16 && ty != member;
            leaves.push(Leaf { name, ty: ty.clone(), shares: packed && index % 2 == 1 });
        }
        Ok(())
    })?;
    Ok(leaves)
}

/// The registers of one kind that are still free, in the order that they are handed out.
pub(super) struct Bank {
    free: std::vec::IntoIter<Storage>,
    last: Option<Place>,
}

impl Bank {
    pub fn new(free: impl IntoIterator<Item = Storage>) -> Self {
        Self { free: free.into_iter().collect::<Vec<_>>().into_iter(), last: None }
    }

    pub fn sgprs(numbers: impl IntoIterator<Item = u8>) -> Self {
        Self::new(numbers.into_iter().map(|first| Storage::Scalars { first, count: 1 }))
    }

    pub fn vgprs(numbers: std::ops::Range<u16>) -> impl Iterator<Item = Storage> {
        numbers.map(|number| Storage::Vectors { first: vector::VGPR + number, count: 1 })
    }

    /// The place of the next leaf.
    pub fn take(&mut self, leaf: &Leaf) -> Result<Place> {
        let mut joined = None;
        for _ in 0..leaf.registers() {
            joined = Some(match (joined, self.free.next()) {
                (None, Some(first)) => first,
                (Some(Storage::Scalars { first, count }), Some(Storage::Scalars { first: next, .. }))
                    if next == first + count =>
                {
                    Storage::Scalars { first, count: count + 1 }
                }
                (Some(Storage::Vectors { first, count }), Some(Storage::Vectors { .. })) => {
                    Storage::Vectors { first, count: count + 1 }
                }
                (Some(Storage::Stack { address, bits }), Some(Storage::Stack { .. })) => {
                    Storage::Stack { address, bits: bits + 32 }
                }
                _ => {
                    return Err(Error::unsupported(
                        "a value that does not fit in one run of its registers is not modelled",
                    ));
                }
            });
        }
        self.last = joined.map(Place::from).or(self.last);
        self.last.ok_or_else(|| Error::unsupported("a value of no bits is not modelled"))
    }
}
