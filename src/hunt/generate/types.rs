//! The few types of one function, and how a rule's other types follow from the one that it gives.

use fastrand::Rng;

use super::{Convention, Features, chance, pick};
use crate::ir::Type::{self, BFloat, Double, Float, Half, Int};
use crate::target::{Generation, Target};

/// The widest value, in bits.
const MAX_BITS: u32 = 512;

/// A type as an intrinsic's name has it.
pub(crate) fn mangled(ty: &Type) -> String {
    match ty {
        Type::Vector(count, element) => format!("v{count}{}", mangled(element)),
        Type::Pointer(space) => format!("p{space}"),
        BFloat => "bf16".to_owned(),
        _ => format!("{}{}", if ty.is_float() { 'f' } else { 'i' }, ty.bits()),
    }
}

/// The type that has this name in an intrinsic's.
pub(super) fn unmangled(name: &str) -> Option<Type> {
    let (kind, rest) = name.split_at_checked(1)?;
    Some(match (kind, rest) {
        ("v", _) => {
            let (count, element) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
            vector(count.parse().ok()?, unmangled(element)?)
        }
        ("i", bits) => Int(bits.parse().ok()?),
        ("p", space) => Type::Pointer(space.parse().ok()?),
        ("f", bits) => [Half, Float, Double].into_iter().find(|ty| bits.parse() == Ok(ty.bits()))?,
        _ => return None,
    })
}

fn vector(count: u32, element: Type) -> Type {
    Type::Vector(count, Box::new(element))
}

#[derive(Clone)]
pub(super) struct Palette {
    widths: Vec<u32>,
    floats: Vec<Type>,
    /// Those of its vectors, if it has any.
    lengths: Vec<u32>,
    /// Those that it loads from and stores to.
    spaces: Vec<u32>,
    lanes: u32,
}

impl Palette {
    pub fn new(rng: &mut Rng, features: Features, target: Target, convention: Convention) -> Self {
        let mut widths: Vec<u32> =
            (0..2).map(|_| pick(rng, &[8, 8, 16, 16, 16, 32, 32, 32, 32, 32, 64, 64, 64])).collect();
        if features.contains(Features::ODD_WIDTHS) {
            let (small, any) = (rng.u32(2..32), rng.u32(2..=128));
            widths.push(pick(rng, &[small, small, any, any, 4, 24, 24, 31, 33, 48, 63, 65, 96, 128, 128, 128, 256]));
            widths.push(widths[2]);
        }
        let count = |feature| if features.contains(feature) { 2 } else { 0 };
        let formats = [Half, Half, Half, BFloat, Float, Float, Float, Float, Float, Double, Double];
        let formats = &formats[if features.contains(Features::HALVES) { 0 } else { 4 }..];
        let floats = (0..count(Features::FLOATS)).map(|_| pick(rng, formats)).collect();
        let lengths = (0..count(Features::VECTORS))
            .map(|_| pick(rng, &[1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6, 8]))
            .collect();
        let exists = |space: &u32| match space {
            0 => target.generation() > Generation::Gfx6,
            5 => convention == Convention::Function,
            _ => true,
        };
        let usual: Vec<u32> = [0, 0, 1, 1, 1, 1, 3, 3, 5].into_iter().filter(exists).collect();
        let buffers = features.contains(Features::BUFFERS).then_some([7; 3]).into_iter().flatten();
        let spaces = (0..2).map(|_| pick(rng, &usual)).chain(buffers).collect();
        Self { widths, floats, lengths, spaces, lanes: target.lanes() as u32 }
    }

    fn scalar(&self, rng: &mut Rng) -> Type {
        match rng.u32(..20) {
            ..12 if !self.floats.is_empty() => pick(rng, &self.floats),
            19 => Int(1),
            _ => Int(pick(rng, &self.widths)),
        }
    }

    pub fn any(&self, rng: &mut Rng) -> Type {
        let scalar = self.scalar(rng);
        let is_vector = !self.lengths.is_empty() && scalar.bits() <= 64 && chance(rng, 65);
        if is_vector { vector(pick(rng, &self.lengths), scalar) } else { scalar }
    }

    /// A type that `fits`: one of its own, or else a common one, which it then takes in.
    pub fn fitting(&mut self, rng: &mut Rng, fits: fn(&Type) -> bool) -> Option<Type> {
        let own = (0..6).map(|_| self.any(rng)).find(fits);
        own.or_else(|| {
            let common = [Int(1), Int(16), Int(32), Int(64), Float].into_iter();
            let common: Vec<Type> =
                common.filter(|ty| fits(ty) && (ty.is_integer() || !self.floats.is_empty())).collect();
            let ty = (!common.is_empty()).then(|| pick(rng, &common))?;
            self.widths.extend((ty.is_integer() && ty.bits() > 1).then_some(ty.bits()));
            Some(ty)
        })
    }

    /// Another type with as many bits as `ty`.
    fn same_size(&self, rng: &mut Rng, ty: &Type) -> Option<Type> {
        let usual = [1, 8, 16, 32, 64].iter().chain(&self.widths).copied().chain([ty.bits()]).map(Int);
        let shaped = usual.chain(self.floats.iter().cloned()).filter_map(|element| match ty.bits() / element.bits() {
            _ if !ty.bits().is_multiple_of(element.bits()) || element.bits() > 256 => None,
            1 => Some(element),
            count => (count <= 16 && !self.lengths.is_empty()).then(|| vector(count, element)),
        });
        let others: Vec<Type> = shaped.filter(|other| other != ty).collect();
        (!others.is_empty()).then(|| pick(rng, &others))
    }

    /// The type that `letter` stands for in a rule that gives `ty`, if there is one.
    pub fn related(&self, rng: &mut Rng, letter: char, ty: &Type) -> Option<Type> {
        let (bits, element) = (ty.scalar().bits(), ty.scalar().clone());
        let mut among = |choices: Vec<Type>| (!choices.is_empty()).then(|| ty.with_scalar(pick(rng, &choices)));
        let ints = |keep: &dyn Fn(u32) -> bool| {
            let widths = [&self.widths[..], &self.widths, &[8, 16, 32, 64]].concat();
            widths.into_iter().filter(|&width| keep(width)).map(Int).collect()
        };
        let floats = |keep: &dyn Fn(u32) -> bool| {
            self.floats.iter().cloned().chain([Float]).filter(|float| keep(float.bits())).collect()
        };
        let related = match letter {
            'T' => ty.clone(),
            'B' => ty.with_scalar(Int(1)),
            'I' => ty.with_scalar(Int(bits)),
            'D' if bits <= 64 => ty.with_scalar(Int(2 * bits)),
            'O' if bits > 8 => ty.with_scalar(Int(8)),
            'N' => among(ints(&|width| width < bits))?,
            'W' => among(ints(&|width| width > bits))?,
            'U' => among(ints(&|_| true))?,
            'C' => among(ints(&|width| width <= 64))?,
            'F' => among(floats(&|_| true))?,
            'H' => among(floats(&|width| width < bits))?,
            'X' => among(floats(&|width| width > bits))?,
            'E' => element,
            'V' if bits <= 64 && !self.lengths.is_empty() => vector(pick(rng, &self.lengths), element),
            'S' => self.same_size(rng, ty)?,
            'A' => self.any(rng),
            'L' if bits <= 64 => {
                return Some(vector(pick(rng, &[6, 7, 9, 12, 16, 16, 32]).min(1024 / bits.max(32)), element));
            }
            'M' => Int(self.lanes),
            'P' => Type::Pointer(pick(rng, &self.spaces)),
            'Q' => Type::Pointer(pick(rng, &self.spaces[..2])),
            _ => return None,
        };
        (related.bits() <= MAX_BITS).then_some(related)
    }
}
