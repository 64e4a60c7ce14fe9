//! LLVM's types, laid out as on AMDGPU.

use std::fmt;

use crate::term::Format;

/// The numbers of AMDGPU's address spaces.
pub(crate) mod space {
    pub const FLAT: u32 = 0;
    pub const GLOBAL: u32 = 1;
    pub const GDS: u32 = 2;
    pub const LDS: u32 = 3;
    pub const CONSTANT: u32 = 4;
    pub const PRIVATE: u32 = 5;
    pub const CONSTANT_32: u32 = 6;
    /// A buffer's descriptor and an offset.
    pub const BUFFER_FAT: u32 = 7;
    /// A descriptor alone.
    pub const BUFFER_RESOURCE: u32 = 8;
    /// A descriptor, an index and an offset.
    pub const BUFFER_STRIDED: u32 = 9;
}

/// The widest integer that is evaluated.
pub(super) const MAX_BITS: u32 = 256;
/// The most scalars that one value may have.
pub(super) const MAX_LEAVES: u64 = 4096;

/// A type, with its names resolved and its pointers opaque.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
    /// A pointer into this address space.
    Pointer(u32),
    Vector(u32, Box<Type>),
    Array(u64, Box<Type>),
    Struct {
        fields: Vec<Type>,
        packed: bool,
    },
    /// A type that is not modelled, as it was written.
    Other(String),
}

impl Type {
    /// The width of a scalar or a vector, and 0 for anything else.
    pub(crate) fn bits(&self) -> u32 {
        match self {
            Self::Int(bits) => *bits,
            Self::Half | Self::BFloat => 16,
            Self::Float | Self::Pointer(space::GDS | space::LDS | space::PRIVATE | space::CONSTANT_32) => 32,
            Self::Pointer(space::BUFFER_FAT) => 160,
            Self::Pointer(space::BUFFER_RESOURCE) => 128,
            Self::Pointer(space::BUFFER_STRIDED) => 192,
            Self::Double | Self::Pointer(_) => 64,
            Self::Vector(count, element) => count.saturating_mul(element.bits()),
            Self::Void | Self::Array(..) | Self::Struct { .. } | Self::Other(_) => 0,
        }
    }

    /// The bytes that a store may write.
    pub(crate) fn store_size(&self) -> u64 {
        match self {
            Self::Array(count, element) => count.saturating_mul(element.alloc_size()),
            Self::Struct { .. } => round_up(self.lay_out_fields().1, self.align()),
            _ => self.bits().div_ceil(8).into(),
        }
    }

    /// The distance between two elements of an array.
    pub(crate) fn alloc_size(&self) -> u64 {
        round_up(self.store_size(), self.align())
    }

    /// The ABI alignment in bytes.
    pub(crate) fn align(&self) -> u64 {
        match self {
            Self::Int(_) => self.store_size().next_power_of_two().min(8),
            Self::Array(_, element) => element.align(),
            Self::Struct { packed: true, .. } => 1,
            Self::Struct { fields, .. } => fields.iter().map(Self::align).max().unwrap_or(1),
            _ => self.store_size().next_power_of_two(),
        }
    }

    /// Where each field of a struct starts.
    pub(crate) fn field_offsets(&self) -> Vec<u64> {
        self.lay_out_fields().0
    }

    /// The fields' offsets, and the end of the last.
    fn lay_out_fields(&self) -> (Vec<u64>, u64) {
        let Self::Struct { fields, packed } = self else { return (Vec::new(), 0) };
        let mut end = 0;
        let place = |field: &Type| {
            let offset = round_up(end, if *packed { 1 } else { field.align() });
            end = offset.saturating_add(field.alloc_size());
            offset
        };
        (fields.iter().map(place).collect(), end)
    }

    /// The scalars of a value, in order.
    pub(crate) fn leaves(&self) -> Vec<Type> {
        let repeat = |count: u64, leaves: Vec<Type>| {
            leaves.iter().cycle().take(leaves.len().saturating_mul(count as usize)).cloned().collect()
        };
        match self {
            Self::Void => Vec::new(),
            Self::Vector(count, element) => repeat((*count).into(), element.leaves()),
            Self::Array(count, element) => repeat(*count, element.leaves()),
            Self::Struct { fields, .. } => fields.iter().flat_map(Self::leaves).collect(),
            _ => vec![self.clone()],
        }
    }

    /// The length of `leaves`.
    pub(super) fn leaf_count(&self) -> u64 {
        match self {
            Self::Void => 0,
            Self::Vector(count, _) => (*count).into(),
            Self::Array(count, element) => count.saturating_mul(element.leaf_count()),
            Self::Struct { fields, .. } => fields.iter().map(Self::leaf_count).fold(0, u64::saturating_add),
            _ => 1,
        }
    }

    /// The first part of the type that has no known layout.
    pub(super) fn unmodelled_part(&self) -> Option<&Type> {
        match self {
            Self::Other(_) => Some(self),
            Self::Vector(_, element) | Self::Array(_, element) => element.unmodelled_part(),
            Self::Struct { fields, .. } => fields.iter().find_map(Self::unmodelled_part),
            _ => None,
        }
    }

    /// A vector's element, or else the type itself.
    pub(crate) fn scalar(&self) -> &Type {
        match self {
            Self::Vector(_, element) => element,
            _ => self,
        }
    }

    /// The length of a vector.
    pub(crate) fn vector_length(&self) -> Option<u32> {
        match self {
            Self::Vector(count, _) => Some(*count),
            _ => None,
        }
    }

    /// The same shape, scalar or vector, of another element.
    pub(crate) fn with_scalar(&self, scalar: Type) -> Type {
        match self {
            Self::Vector(count, _) => Self::Vector(*count, Box::new(scalar)),
            _ => scalar,
        }
    }

    /// Whether this is an integer or a vector of them.
    pub(crate) fn is_integer(&self) -> bool {
        matches!(self.scalar(), Self::Int(_))
    }

    /// Whether this is a float or a vector of them.
    pub(crate) fn is_float(&self) -> bool {
        matches!(self.scalar(), Self::Half | Self::BFloat | Self::Float | Self::Double)
    }

    /// Whether this is a pointer or a vector of them.
    pub(crate) fn is_pointer(&self) -> bool {
        matches!(self.scalar(), Self::Pointer(_))
    }

    /// Whether it is a flat, global or constant pointer.
    pub(crate) fn is_global_pointer(&self) -> bool {
        matches!(self, Self::Pointer(space::FLAT | space::GLOBAL | space::CONSTANT))
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Half => f.write_str("half"),
            Self::BFloat => f.write_str("bfloat"),
            Self::Float => f.write_str("float"),
            Self::Double => f.write_str("double"),
            Self::Pointer(space::FLAT) => f.write_str("ptr"),
            Self::Pointer(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(count, element) => write!(f, "<{count} x {element}>"),
            Self::Array(count, element) => write!(f, "[{count} x {element}]"),
            Self::Struct { fields, packed } => {
                let (open, close) = if *packed { ("<{", "}>") } else { ("{", "}") };
                let pad = if fields.is_empty() { "" } else { " " };
                let fields: Vec<_> = fields.iter().map(Self::to_string).collect();
                write!(f, "{open}{pad}{}{pad}{close}", fields.join(", "))
            }
            Self::Other(text) => f.write_str(text),
        }
    }
}

impl Format {
    pub(crate) fn of(ty: &Type) -> Option<Self> {
        match ty {
            Type::Half => Some(Self::Half),
            Type::BFloat => Some(Self::BFloat),
            Type::Float => Some(Self::Single),
            Type::Double => Some(Self::Double),
            _ => None,
        }
    }
}
