//! Calls of unknown functions, and inline assembly: what they are passed goes to the [log], and what they give comes
//! from it. A function without effects leaves no record, and gives a [`hash`].

use super::scalar::Scalar;
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::imports::Asm;
use crate::ir::syntax::{Access, Operation, Signature};
use crate::ir::types::Type::{self, Int, Pointer};
use crate::ir::{Needs, Param};
use crate::memory::{Order, Trouble};
use crate::micro::probe::{hash, log};
use crate::term::{Column, Op, Sign};

const ALIGNED: Access = Access::plain(4);

/// The address of a record, and how much of its two kinds of values is taken.
struct Record<'g> {
    address: Column<'g>,
    passed: u64,
    given: u64,
}

/// Takes the slots for `bytes` bytes, and gives the offset of the first.
fn take_slots(taken: &mut u64, bytes: u64) -> Result<u64> {
    let offset = std::mem::replace(taken, taken.saturating_add(bytes.div_ceil(log::SLOT) * log::SLOT));
    match *taken > log::ROOM {
        true => Err(Error::unsupported("a call that passes or returns so many values is not modelled")),
        false => Ok(offset),
    }
}

impl<'g> Lowering<'g> {
    /// Starts event `number` in each element's next record. `order` keeps other accesses on their side of it.
    fn open(&mut self, number: usize, order: Order) -> Result<Record<'g>> {
        self.facts.needs |= Needs::LANES;
        self.opened_events += 1;
        let count = self.events.read();
        self.events.assign(self.mask, count + count.like(1u8));
        self.skip_for(Trouble::LIMIT, count.has_any_of(1 << log::EVENT_BITS));
        let record = self.graph.node(Op::Workitem(None), 32, &[]).place(log::EVENT_BITS, 32) | count;
        let address = record.place(log::RECORD_BITS, 64) + self.graph.constant(64, log::START);
        let first = self.place(address.into(), &Pointer(1), 4, ALIGNED.with(order))?;
        self.store(&Int(32), &[self.graph.constant(32, number as u32).into()], first)?;
        Ok(Record { address, passed: 0, given: 0 })
    }

    fn in_record(&mut self, record: Column<'g>, offset: u64, bytes: u64) -> Result<super::memory::Place<'g>> {
        let access = Access { align: 1 << (offset | 4).trailing_zeros(), ..ALIGNED };
        self.place((record + record.like(offset)).into(), &Pointer(1), bytes, access)
    }

    fn put(&mut self, record: Column<'g>, offset: u64, ty: &Type, leaves: &[Scalar<'g>]) -> Result<()> {
        let place = self.in_record(record, offset, ty.store_size())?;
        self.store(ty, leaves, place)
    }

    /// Leaves open the rest of the dword in which a value of `size` bytes at `offset` ends.
    fn pad(&mut self, record: Column<'g>, offset: u64, size: u64) -> Result<()> {
        let undef = Scalar::from(self.graph.zero(8)).undefined_if(self.graph.ones(1));
        (size..size.next_multiple_of(4)).try_for_each(|at| self.put(record, offset + at, &Int(8), &[undef]))
    }

    fn pass(&mut self, record: &mut Record<'g>, ty: &Type, leaves: &[Scalar<'g>]) -> Result<()> {
        let offset = log::PASSED + take_slots(&mut record.passed, ty.store_size())?;
        self.put(record.address, offset, ty, leaves)?;
        self.pad(record.address, offset, ty.store_size())
    }

    /// A leaf as a register holds it. An SGPR does only where all lanes agree on it.
    pub(super) fn held(&mut self, leaf: Scalar<'g>, in_sgpr: bool) -> Scalar<'g> {
        if !in_sgpr {
            return leaf;
        }
        self.facts.needs |= Needs::LANES;
        leaf.undefined_if(self.ballot(leaf.value.differs(self.first_lane(leaf).value) | leaf.poison).any())
    }

    /// Takes a value that the event gives back.
    fn receive(&mut self, record: &mut Record<'g>, ty: &Type) -> Result<Leaves<'g>> {
        let offset = log::GIVEN + take_slots(&mut record.given, ty.store_size())?;
        let place = self.in_record(record.address, offset, ty.store_size())?;
        match *ty {
            // Junk lies above it, which a load of this type would take for poison.
            Int(bits) => Ok(vec![self.load(&Int(bits.next_multiple_of(8)), place)?[0].rearrange(|x| x.resize(bits))]),
            _ => self.load(ty, place),
        }
    }

    /// A call of a function of which nothing is known. Each leaf has a slot, and so has the memory that is passed.
    pub(super) fn call_event(&mut self, number: usize, callee: &Signature, args: &[Leaves<'g>]) -> Result<Leaves<'g>> {
        let mut order = Order::empty();
        if callee.may_use_any_memory() {
            self.facts.needs |= Needs::OPAQUE_CALLS;
            order = Order::CALL | Order::ACQUIRE | Order::RELEASE;
        }
        let mut record = self.open(number, order)?;
        for (param, leaves) in callee.params.iter().zip(args) {
            match param.by_pointer.as_ref() {
                None => {
                    for (ty, leaf) in self.as_passed(param, leaves)? {
                        self.pass(&mut record, &ty, &[leaf])?;
                    }
                }
                Some((kind, ty)) => self.pass_memory(&mut record, param, (kind, ty), leaves[0])?,
            }
        }
        let results = callee.result.ty.leaves().into_iter().map(|ty| self.receive(&mut record, &ty));
        Ok(results.collect::<Result<Vec<_>>>()?.concat())
    }

    /// A call of a function without effects.
    pub(super) fn call_pure(&mut self, number: usize, callee: &Signature, args: &[Leaves<'g>]) -> Result<Leaves<'g>> {
        let mut passed = Vec::new();
        for (param, leaves) in callee.params.iter().zip(args) {
            passed.extend(self.as_passed(param, leaves)?.into_iter().map(|(_, leaf)| leaf));
        }
        let mut state = self.graph.constant(32, number as u32);
        let mut mix = |word: Column<'g>| {
            let product = (state ^ word) * word.like(hash::FACTOR);
            state = product ^ product.field(hash::SHIFT, 32);
            state
        };
        for leaf in &passed {
            (0..leaf.bits()).step_by(32).for_each(|start| _ = mix(leaf.value.field(start, 32)));
        }
        let mut result = |ty: &Type| {
            let (bits, zero) = (ty.bits(), self.graph.zero(32));
            let words = (0..bits).step_by(32).map(|start| mix(zero).place(start, bits));
            Scalar::mixing(&passed, words.fold(self.graph.zero(bits), |all, word| all | word))
        };
        Ok(callee.result.ty.leaves().iter().map(&mut result).collect())
    }

    /// The leaves of an argument with their types, extended as `param` says.
    fn as_passed(&mut self, param: &Param, leaves: &[Scalar<'g>]) -> Result<Vec<(Type, Scalar<'g>)>> {
        let mut passed = Vec::new();
        for (ty, &leaf) in param.ty.leaves().iter().zip(leaves) {
            // The callee could use what is behind it, and its value is the compiler's choice.
            if leaf.object.as_constant().is_some_and(|object| !object.is_zero()) {
                let what = "the address of an alloca, an LDS variable, a constant or a function";
                return Err(Error::unsupported(format!("passing {what} out of the file is not modelled")));
            }
            self.skip_for(Trouble::LIMIT, leaf.object.any());
            match param.ty {
                Int(bits) if param.signext || param.zeroext => {
                    let sign = if param.signext { Sign::Signed } else { Sign::Unsigned };
                    let wide = leaf.rearrange(|column| column.extend(sign, bits.next_multiple_of(32)));
                    passed.push((Int(wide.bits()), self.held(wide, param.inreg)));
                }
                _ => passed.push((ty.clone(), self.held(leaf, param.inreg))),
            }
        }
        Ok(passed)
    }

    /// The callee reads all that is behind a `byval` pointer, and writes all behind an `sret` one.
    fn pass_memory(
        &mut self,
        record: &mut Record<'g>,
        param: &Param,
        (kind, ty): (&str, &Type),
        pointer: Scalar<'g>,
    ) -> Result<()> {
        let (own, size) = (self.pointee(param, pointer)?, ty.alloc_size());
        if kind == "sret" {
            let offset = log::GIVEN + take_slots(&mut record.given, size)?;
            let given = self.in_record(record.address, offset, size)?;
            self.copy(own, given, size);
            return Ok(());
        }
        let offset = log::PASSED + take_slots(&mut record.passed, size)?;
        let passed = self.in_record(record.address, offset, size)?;
        self.copy(passed, own, size);
        self.pad(record.address, offset, size)
    }

    /// Inline assembly, whose text is given no meaning. Each operand that is in a register has a slot.
    pub(super) fn asm_event(&mut self, asm: &Asm, call: &Operation, args: &[Leaves<'g>]) -> Result<Leaves<'g>> {
        let imports = &mut self.facts.imports;
        let same_text = |(other, _): &&(Asm, usize)| Asm::words(&other.text).eq(Asm::words(&asm.text));
        let number = imports.asm.iter().find(same_text).map_or(imports.next_event(), |(_, number)| *number);
        if imports.asm.iter().all(|(other, _)| other != asm) {
            imports.asm.push((asm.clone(), number));
        }
        let outputs = match &call.ty {
            Type::Void => &[][..],
            Type::Struct { fields, .. } => fields,
            only => std::slice::from_ref(only),
        };
        let kinds = outputs.iter().map(|_| true).chain(args.iter().map(|_| false));
        if !asm.operands.iter().map(|operand| operand.is_output).eq(kinds) {
            return Err(Error::unsupported("inline assembly with these constraints is not modelled"));
        } else if !asm.is_event() {
            return Ok(Vec::new());
        } else if !asm.has_side_effects && !outputs.is_empty() {
            return Err(Error::unsupported("inline assembly with outputs that llc may move or drop is not modelled"));
        }
        let in_sgpr = |number: usize, ty: &Type| {
            let code = asm.operands[asm.home_of(number)].code.trim_start_matches('{');
            let is_whole =
                if ty.vector_length().is_some() { ty.scalar().bits().is_multiple_of(16) } else { ty.bits() > 1 };
            match is_whole && ty.store_size() <= log::SLOT && !code.starts_with(['*', 'X']) && code != "m" {
                true => Ok(code.starts_with("vcc") || !code.starts_with(['v', 'V', 'a'])),
                false => Err(Error::unsupported(format!("inline assembly with this `{ty}` operand is not modelled"))),
            }
        };
        let mut record = self.open(number, Order::empty())?;
        for (number, (operand, leaves)) in (outputs.len()..).zip(call.operands.iter().zip(args)) {
            if !asm.operands[number].is_immediate() {
                let is_scalar = in_sgpr(number, &operand.ty)?;
                let leaves: Leaves = leaves.iter().map(|&leaf| self.held(leaf, is_scalar)).collect();
                self.pass(&mut record, &operand.ty, &leaves)?;
            }
        }
        let mut results = Vec::new();
        for (number, ty) in outputs.iter().enumerate() {
            let (is_scalar, leaves) = (in_sgpr(number, ty)?, self.receive(&mut record, ty)?);
            results.extend(leaves.into_iter().map(|leaf| if is_scalar { self.first_lane(leaf) } else { leaf }));
        }
        Ok(results)
    }
}
