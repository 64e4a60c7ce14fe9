//! What pointers point to, and arithmetic on them.
//!
//! A pointer either is a plain address, which the code must agree with, or points into an *object*: an alloca, a
//! constant global or an LDS variable. Only its offset in the object is known then.

use super::integer::{arithmetic, truncate};
use super::memory::encode;
use super::scalar::Scalar;
use super::{Lowering, buffers};
use crate::error::{Error, Result};
use crate::ir::Needs;
use crate::ir::imports::Variable;
use crate::ir::operation::{Arithmetic, Flags};
use crate::ir::syntax::{Global, Operand, Value};
use crate::ir::types::{Type, space};
use crate::memory::Trouble;
use crate::micro::address::{PRIVATE_APERTURE, SHARED_APERTURE};
use crate::term::{Column, OBJECT_BASE, Object, Op, Planes, SHARED_OBJECT, Sign, UNDEF, overwritten};

/// For all of one element's allocas.
const MAX_PRIVATE_BYTES: u64 = 16 << 10;
/// For one of variable size. A case that needs more is skipped.
const MAX_DYNAMIC_BYTES: u64 = 1 << 10;
const MAX_GLOBAL_BYTES: u64 = 1 << 20;

/// Where the variables of global memory lie, and the logarithm of their distance.
const VARIABLES: u64 = 0x5000_0000_0000;
const VARIABLE_BITS: u32 = 33;
const MAX_VARIABLES: usize = 1 << 10;

/// The size of the LDS that a dispatch adds, for variables declared with none.
pub(crate) const DYNAMIC_LDS: u64 = 8 << 10;

/// The high word of flat pointers into LDS or the stack.
pub(super) fn aperture(pointer: &Type) -> Option<u32> {
    match pointer {
        Type::Pointer(space::LDS) => Some(SHARED_APERTURE),
        Type::Pointer(space::PRIVATE) => Some(PRIVATE_APERTURE),
        _ => None,
    }
}

impl<'g> Lowering<'g> {
    fn new_object(&mut self, object: Object) -> Result<u32> {
        let number = self.objects.len() as u32;
        if number == SHARED_OBJECT {
            return Err(Error::unsupported("the function has too many allocas and globals"));
        }
        let flag = if let Object::Shared(_) = object { SHARED_OBJECT } else { 0 };
        self.objects.push(object);
        Ok(number | flag)
    }

    /// The number of an object that a function has at most one of. It goes by `key`, which is no global's name.
    fn only_object(&mut self, key: &'g str, object: Object) -> Result<u32> {
        let number = self.global_numbers.get(key).copied().map_or_else(|| self.new_object(object), Ok)?;
        self.global_numbers.insert(key, number);
        Ok(number)
    }

    fn pointer_to(&self, object: u32, pointer: &Type) -> Scalar<'g> {
        Scalar { object: self.graph.constant(32, object), ..self.graph.constant(pointer.bits(), OBJECT_BASE).into() }
    }

    pub(super) fn object_size(&self, object: Column<'g>) -> Column<'g> {
        let most = match object.as_constant() {
            Some(number) => {
                self.graph.constant(64, self.objects[(number.to::<u32>() & !SHARED_OBJECT) as usize].size())
            }
            None => self.graph.node(Op::ObjectSize, 64, &[object]),
        };
        self.dynamic_sizes.iter().fold(most, |other, &(own, size)| object.equals(own).select(size.read(), other))
    }

    pub(super) fn alloca(&mut self, content: &Type, pointer: &Type) -> Result<Scalar<'g>> {
        self.private_bytes = self.private_bytes.saturating_add(content.alloc_size());
        if self.private_bytes > MAX_PRIVATE_BYTES {
            return Err(Error::unsupported(format!("allocas of more than {MAX_PRIVATE_BYTES} bytes are not modelled")));
        }
        self.facts.needs |= Needs::ALLOCAS;
        let number = self.new_object(Object::Private(content.alloc_size()))?;
        let pointer = self.pointer_to(number, pointer);
        if self.loop_depth > 0 {
            self.forget(pointer);
        }
        Ok(pointer)
    }

    /// An alloca of `count` elements.
    pub(super) fn dynamic_alloca(&mut self, element: &Type, count: Scalar<'g>, pointer: &Type) -> Result<Scalar<'g>> {
        let (stride, wide) = (element.alloc_size(), count.value.resize(count.bits().max(64)));
        self.note_narrow_use(count.value);
        self.skip_if(count.is_unusable());
        self.skip_for(Trouble::LIMIT, wide.like(MAX_DYNAMIC_BYTES / stride.max(1)).below(wide));
        let pointer = self.alloca(&Type::Array(MAX_DYNAMIC_BYTES, Box::new(Type::Int(8))), pointer)?;
        let size = self.variable(64);
        size.assign(self.mask, wide.resize(64) * size.like(stride));
        self.dynamic_sizes.push((pointer.object, size));
        Ok(pointer)
    }

    /// What `llvm.stacksave` gives: a pointer to an empty object.
    pub(super) fn saved_stack(&mut self, pointer: &Type) -> Result<Scalar<'g>> {
        let number = self.only_object("llvm.stacksave", Object::Constant(0, Vec::new()))?;
        Ok(self.pointer_to(number, pointer))
    }

    /// `llvm.stackrestore`, which has a meaning only for what `llvm.stacksave` gave.
    pub(super) fn restore_stack(&mut self, to: Scalar<'g>, pointer: &Type) -> Result<()> {
        let saved = self.saved_stack(pointer)?;
        self.skip_if(to.is_unusable() | to.object.differs(saved.object) | to.value.differs(saved.value));
        Ok(())
    }

    /// A variable of global memory. It is a plain address, which the code is linked to.
    fn global_variable(&mut self, name: &str, global: &Global, size: u64, pointer: &Type) -> Result<Scalar<'g>> {
        let variables = &mut self.facts.imports.variables;
        let number = variables.iter().position(|known| known.name == name).unwrap_or(variables.len());
        let address = VARIABLES + ((number as u64) << VARIABLE_BITS | 1 << 31);
        if number == MAX_VARIABLES {
            return Err(Error::unsupported(format!("more than {MAX_VARIABLES} global variables are not modelled")));
        } else if number == variables.len() {
            variables.push(Variable { name: name.to_owned(), address, is_local: global.is_local });
        }
        let address = self.graph.constant(64, address).into();
        self.allow_loads(address, pointer, size);
        Ok(address)
    }

    /// Makes the content of an alloca undef.
    pub(super) fn forget(&mut self, pointer: Scalar<'g>) {
        self.graph.effect(Op::Forget, &[self.running(), pointer.object]);
    }

    pub(super) fn global(&mut self, name: &'g str, pointer: &Type) -> Result<Scalar<'g>> {
        let number = match (self.global_numbers.get(name), self.module.globals.get(name)) {
            (Some(&number), _) => number,
            (_, Some(Global { ty: Some(ty), .. })) if *pointer == Type::Pointer(space::LDS) => {
                self.lds_variable(ty.alloc_size())?
            }
            (_, Some(global @ Global { ty: Some(ty), .. })) if pointer.is_global_pointer() => {
                return self.global_variable(name, global, ty.alloc_size(), pointer);
            }
            _ if self.module.function(name).is_some() || self.module.declarations.contains_key(name) => {
                self.new_object(Object::Constant(0, Vec::new()))?
            }
            (_, Some(Global { content: Some(content), .. })) => {
                let size = content.ty.alloc_size();
                self.global_bytes = self.global_bytes.saturating_add(size);
                if self.global_bytes > MAX_GLOBAL_BYTES {
                    return Err(Error::unsupported(format!(
                        "globals of more than {MAX_GLOBAL_BYTES} bytes are not modelled"
                    )));
                }
                self.unfilled_globals.push((self.objects.len(), content));
                self.new_object(Object::Constant(size, Vec::new()))?
            }
            _ => {
                let why = "it is no function, constant or variable of global memory or LDS";
                return Err(Error::unsupported(format!("`@{name}` is not modelled: {why}")));
            }
        };
        self.global_numbers.insert(name, number);
        Ok(self.pointer_to(number, pointer))
    }

    /// Those with no size all stand for the dynamic LDS.
    fn lds_variable(&mut self, size: u64) -> Result<u32> {
        self.facts.needs |= Needs::LDS_VARIABLES;
        self.facts.lds_bytes = self.facts.lds_bytes.saturating_add(size);
        if size > 0 {
            return self.new_object(Object::Shared(size));
        }
        self.facts.needs |= Needs::DYNAMIC_LDS;
        self.only_object("", Object::Shared(DYNAMIC_LDS))
    }

    /// Gives the globals their content. This waits until the end, since they may point to each other.
    pub(super) fn fill_globals(&mut self) -> Result<()> {
        while let Some((number, content)) = self.unfilled_globals.pop() {
            let size = content.ty.alloc_size();
            let mut dwords = vec![UNDEF; size.div_ceil(4) as usize];
            self.fill(&mut dwords, 0, content)?;
            self.objects[number] = Object::Constant(size, dwords);
        }
        Ok(())
    }

    fn fill(&mut self, dwords: &mut [Planes], start: u64, content: &'g Operand) -> Result<()> {
        let mut put = |at: u64, bytes: u32, word: Planes| {
            let (dword, shift) = (&mut dwords[at as usize / 4], 8 * (at % 4) as u32);
            *dword = overwritten(*dword, word, shift, u32::MAX >> (32 - 8 * bytes) << shift);
        };
        match (&content.value, &content.ty) {
            (Value::Aggregate(elements), Type::Array(..) | Type::Struct { .. }) => {
                let offsets = content.ty.field_offsets();
                for (index, element) in elements.iter().enumerate() {
                    let offset = offsets.get(index).copied().unwrap_or_else(|| index as u64 * element.ty.alloc_size());
                    self.fill(dwords, start + offset, element)?;
                }
            }
            (Value::Bits(bits), ty) if bits.is_zero() => {
                (start..start + ty.store_size()).for_each(|at| put(at, 1, [0; 3]))
            }
            (_, ty) => {
                for (offset, bytes, word) in encode(ty, &self.operand(None, content)?, 4 | start)? {
                    let [Some(value), Some(undefined), Some(object)] = word.map(Column::as_constant) else {
                        return Err(Error::unsupported("a global whose value must be computed is not modelled"));
                    };
                    put(start + offset, bytes, [value, undefined, object].map(|plane| plane.wrapping_to()));
                }
            }
        }
        Ok(())
    }

    pub(super) fn change_address_space(&mut self, pointer: Scalar<'g>, from: &Type, to: &Type) -> Result<Scalar<'g>> {
        let (x, resized) = (pointer.value, pointer.rearrange(|column| column.resize(to.bits())));
        // The null of LDS and of the stack is all ones.
        let plain = match (aperture(from), aperture(to)) {
            _ if from.is_global_pointer() && to.is_global_pointer() => return Ok(pointer),
            (Some(high), None) if *to == Type::Pointer(space::FLAT) => {
                self.facts.needs |= Needs::APERTURES;
                x.equals(x.ones())
                    .select(resized.value.zero(), resized.value | resized.value.like(u64::from(high) << 32))
            }
            (None, Some(_)) if *from == Type::Pointer(space::FLAT) => {
                x.none().select(resized.value.ones(), resized.value)
            }
            _ if !pointer.object.is_never_set() => return Ok(resized.undefined_if(pointer.object.none())),
            _ => return Err(Error::unsupported(format!("a cast from `{from}` to `{to}` is not modelled"))),
        };
        // A flat pointer that is in another space has no counterpart in this one.
        let is_foreign =
            aperture(to).map_or(x.graph.zero(1), |high| x.any() & !self.is_in_aperture(pointer, high).value);
        let cast = Scalar { value: pointer.object.any().select(resized.value, plain), ..resized };
        Ok(cast.undefined_if(pointer.is_vague() | is_foreign))
    }

    /// `llvm.amdgcn.is.shared` and `is.private`.
    pub(super) fn is_in_aperture(&mut self, pointer: Scalar<'g>, high: u32) -> Scalar<'g> {
        self.facts.needs |= Needs::APERTURES;
        let is_of_space = |(number, object): (u32, &Object)| match object {
            Object::Private(_) if high == PRIVATE_APERTURE => Some(number),
            Object::Shared(_) if high == SHARED_APERTURE => Some(number | SHARED_OBJECT),
            _ => None,
        };
        let (object, word) = (pointer.object, pointer.value.field(32, 32));
        let numbers = (0..).zip(&self.objects).filter_map(is_of_space);
        Scalar::mixing(
            &[pointer],
            numbers.fold(word.equals(word.like(high)), |is, number| is | object.equals(object.like(number))),
        )
    }

    /// One element of a `getelementptr`, whose operands have the values `leaves`.
    pub(super) fn offset(
        &mut self,
        source: &Type,
        flags: Flags,
        operands: &[Operand],
        leaves: &[Scalar<'g>],
    ) -> Result<Scalar<'g>> {
        let base = leaves[0];
        if base.bits() == Type::Pointer(space::BUFFER_FAT).bits() {
            // Only its offset moves, and an offset of zero is no null pointer.
            let [descriptor, offset] = buffers::split(base);
            let moved = self.offset(
                source,
                flags - Flags::INBOUNDS - Flags::NUSW,
                operands,
                &[&[offset], &leaves[1..]].concat(),
            )?;
            return Ok(buffers::join([descriptor, moved]));
        }
        let bits = base.bits();
        if bits > 64 {
            return Err(Error::unsupported(format!("arithmetic on `{}` is not modelled", operands[0].ty)));
        }
        let is_flat = *operands[0].ty.scalar() == Type::Pointer(space::FLAT);
        if is_flat && !flags.contains(Flags::INBOUNDS) && !base.object.none().is_never_set() {
            self.facts.needs |= Needs::LOOSE_FLAT_OFFSETS;
        }
        let mut wraps = flags & Flags::NUW;
        wraps.set(Flags::NSW, flags.contains(Flags::NUSW));
        let (mut pointer, mut total) = (base, Scalar::from(base.value.zero()));
        let mut ty: Option<&Type> = None;
        for (operand, &index) in operands.iter().zip(leaves).skip(1) {
            self.note_narrow_use(index.value);
            let constant = |bytes: u64| Scalar::from(base.value.like(bytes));
            let scale = |stride: u64| {
                let fits = index.bits() + (u64::BITS - stride.leading_zeros()) <= bits;
                let index = match index.bits() > bits {
                    true => truncate(wraps, index, bits),
                    false => index.rearrange(|column| column.extend(Sign::Signed, bits)),
                };
                arithmetic(Arithmetic::Mul, if fits { wraps & Flags::NUW } else { wraps }, index, constant(stride))
            };
            let (inner, step) = match ty {
                Some(parent @ Type::Struct { fields, .. }) => {
                    let field = operand.literal().unwrap_or(0) as usize;
                    (&fields[field], constant(parent.field_offsets()[field]))
                }
                Some(Type::Array(_, element)) => (&**element, scale(element.alloc_size())),
                Some(Type::Vector(_, element)) => (&**element, scale(element.store_size())),
                _ => (source, scale(source.alloc_size())),
            };
            total = if ty.is_none() { step } else { arithmetic(Arithmetic::Add, wraps, total, step) };
            ty = Some(inner);
            let from = pointer;
            pointer = self.advance(from, flags, step);
            if is_flat && flags.contains(Flags::INBOUNDS) {
                // No object reaches into an aperture or out of one. Global memory lies below them both.
                let [old, new] = [from, pointer].map(|at| at.value.field(32, 32));
                let is_global = (old | new).below(old.like(SHARED_APERTURE));
                pointer = pointer.poison_if(!(is_global | old.equals(new)));
            }
        }
        Ok(pointer.poison_if(total.poison))
    }

    fn advance(&self, from: Scalar<'g>, flags: Flags, step: Scalar<'g>) -> Scalar<'g> {
        if step.value.is_never_set() && step.is_unusable().is_never_set() {
            return from;
        }
        let mut to = Scalar { object: from.object, ..arithmetic(Arithmetic::Add, flags & Flags::NUW, from, step) };
        if flags.contains(Flags::NUSW) {
            to = to.poison_if((to.value.below(from.value) ^ step.value.is_negative()) | to.is_vague());
        }
        if flags.contains(Flags::INBOUNDS) {
            let size = self.object_size(from.object);
            let is_outside = |pointer: Scalar<'g>| size.below(pointer.value.resize(64) - size.like(OBJECT_BASE));
            let leaves_object = from.object.any() & (is_outside(from) | is_outside(to));
            to = to.poison_if(step.value.any() & (leaves_object | from.value.none() | to.value.none()));
        }
        to
    }
}
