//! Turning the loads and stores of simple allocas into plain values, as LLVM's `mem2reg` does.
//!
//! It changes no meaning. But memory holds only bits, so a float loses its set of allowed values there, and a
//! comparison cannot be traced back to an input. Unoptimised IR keeps every variable in an alloca.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Body, Callee, Instruction, Opcode, Operand, Operation, Promises, Value};
use crate::ir::operation::{Cast, Elementwise, Flags};
use crate::ir::types::Type;

/// How many casts and offsets a pointer is followed through.
const MAX_DEPTH: usize = 8;
/// Bounds the number of phis, which is at most that of the slots times that of the blocks.
const MAX_PHIS: usize = 1 << 18;

/// An alloca, by its local's number, and an offset in it.
type Slot = (usize, u64);

/// A local's number, or nothing for `undef`.
type Definition = Option<usize>;

fn local(operand: &Operand) -> Option<usize> {
    if let Value::Local(number) = operand.value { Some(number) } else { None }
}

fn operand(ty: &Type, definition: Definition) -> Operand {
    Operand { ty: ty.clone(), value: definition.map_or(Value::Undef, Value::Local) }
}

/// The bytes that a `getelementptr` moves by, if its indices are literals that are not negative.
fn constant_offset(source: &Type, indices: &[Operand]) -> Option<u64> {
    let (mut ty, mut offset): (Option<&Type>, u64) = (None, 0);
    for index in indices {
        let index = index.literal().filter(|value| value.checked_shr(index.ty.bits() - 1).unwrap_or(0) == 0)?;
        let (inner, step) = match ty {
            None => (source, source.alloc_size().checked_mul(index)?),
            Some(Type::Array(_, element)) => (&**element, element.alloc_size().checked_mul(index)?),
            Some(parent @ Type::Struct { fields, .. }) => {
                (fields.get(index as usize)?, parent.field_offsets()[index as usize])
            }
            Some(_) => return None,
        };
        (ty, offset) = (Some(inner), offset.checked_add(step)?);
    }
    Some(offset)
}

/// Where the local `number` points, if that is a fixed place in an alloca.
fn slot_of(number: usize, operations: &[Option<&Operation>], depth: usize) -> Option<Slot> {
    let operation = operations[number].filter(|operation| matches!(operation.ty, Type::Pointer(0 | 5)))?;
    let step = match &operation.opcode {
        Opcode::Alloca(_) if operation.operands.is_empty() => return Some((number, 0)),
        Opcode::Bitcast | Opcode::Elementwise(Elementwise::Cast(Cast::AddressSpace)) => 0,
        Opcode::Offset(source) => constant_offset(source, &operation.operands[1..])?,
        _ => return None,
    };
    let (alloca, offset) = slot_of(local(&operation.operands[0])?, operations, depth.checked_sub(1)?)?;
    Some((alloca, offset.checked_add(step)?))
}

/// The slot of each pointer into an alloca that is only loaded and stored, and each part of it always as one type.
fn promotable(body: &Body) -> FxHashMap<usize, Slot> {
    let (mut operations, mut sizes) = (vec![None; body.locals], FxHashMap::default());
    for (block, instructions) in body.blocks.iter().enumerate() {
        for (number, operation) in instructions.iter().filter_map(|one| Some((one.result?, &one.operation))) {
            operations[number] = Some(operation);
            if let (0, Opcode::Alloca(content)) = (block, &operation.opcode) {
                sizes.insert(number, content.alloc_size());
            }
        }
    }
    if sizes.is_empty() {
        return FxHashMap::default();
    }
    let mut slots: FxHashMap<usize, Slot> =
        (0..body.locals).filter_map(|number| Some((number, slot_of(number, &operations, MAX_DEPTH)?))).collect();
    let mut types = BTreeMap::new();
    for Instruction { result, operation, .. } in body.blocks.iter().flatten() {
        // What is computed in whole-wave mode does not get through memory in the lanes that are off.
        if matches!(&operation.opcode, Opcode::Call { callee: Callee::Intrinsic(name), .. } if name.contains("wwm")) {
            return FxHashMap::default();
        }
        for (position, used) in operation.operands.iter().enumerate() {
            let Some(&(alloca, offset)) = local(used).and_then(|number| slots.get(&number)) else { continue };
            let accessed = match (&operation.opcode, position) {
                (_, 0) if result.is_some_and(|result| slots.contains_key(&result)) => continue,
                (Opcode::Load(access), 0) => Some((access, &operation.ty)),
                (Opcode::Store(access), 1) => Some((access, &operation.operands[0].ty)),
                _ => None,
            };
            let is_simple = accessed.is_some_and(|(access, ty)| {
                !access.volatile
                    && !access.is_atomic()
                    && offset.is_multiple_of(access.align)
                    && ty.unmodelled_part().is_none()
                    && *types.entry((alloca, offset)).or_insert(ty) == ty
            });
            if !is_simple {
                sizes.remove(&alloca);
            }
        }
    }
    // Going down, each part must end before the next one starts.
    for (&(alloca, offset), ty) in types.iter().rev() {
        if sizes.remove(&alloca).is_some_and(|end| offset.saturating_add(ty.store_size()) <= end) {
            sizes.insert(alloca, offset);
        }
    }
    let is_affordable = types.len() * body.blocks.len() <= MAX_PHIS;
    slots.retain(|_, (alloca, _)| is_affordable && sizes.contains_key(alloca));
    slots
}

/// What a slot holds at the start of a block.
struct Phi {
    ty: Type,
    /// For each of the block's predecessors.
    incoming: Vec<Definition>,
    /// What it comes to, if every path brings the same.
    same: Option<Definition>,
}

/// The phis, by slot and block. Their locals are numbered from `first`, in this order.
struct Phis {
    first: usize,
    all: IndexMap<(Slot, usize), Phi>,
}

impl Phis {
    fn at(&mut self, slot: Slot, block: usize, ty: &Type) -> Definition {
        let entry = self.all.entry((slot, block));
        let number = self.first + entry.index();
        entry.or_insert_with(|| Phi { ty: ty.clone(), incoming: Vec::new(), same: None });
        Some(number)
    }

    fn resolved(&self, mut definition: Definition) -> Definition {
        while let Some(same) = definition.and_then(|number| self.all[number.checked_sub(self.first)?].same) {
            definition = same;
        }
        definition
    }

    /// Finds the phis that choose between nothing but themselves and one other value.
    fn simplify(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in (0..self.all.len()).rev() {
                let incoming = self.all[index].incoming.iter().map(|&definition| self.resolved(definition));
                let mut others = incoming.filter(|&definition| definition != Some(self.first + index));
                let first = others.next().flatten();
                if self.all[index].same.is_none() && others.all(|other| other == first) {
                    self.all[index].same = Some(first);
                    has_changed = true;
                }
            }
        }
    }
}

impl Body {
    /// Replaces each load and store of a simple alloca with a copy, and adds the phis that those need.
    pub(super) fn promote_allocas(&mut self) {
        let slots = promotable(self);
        if slots.is_empty() {
            return;
        }
        let slot = |pointer: &Operand| slots.get(&local(pointer)?).copied();
        let is_store = |operation: &Operation| {
            matches!(operation.opcode, Opcode::Store(_)) && slot(&operation.operands[1]).is_some()
        };
        let stores = self.blocks.iter().flatten().filter(|one| is_store(&one.operation)).count();
        let mut phis = Phis { first: self.locals + stores, all: IndexMap::new() };
        let (mut last_stores, mut predecessors) = (FxHashMap::default(), vec![Vec::new(); self.blocks.len()]);
        for (block, instructions) in self.blocks.iter_mut().enumerate() {
            for Instruction { result, operation, .. } in instructions {
                match &operation.opcode {
                    Opcode::Branch { targets } => {
                        targets.iter().for_each(|&target| predecessors[target].push(block));
                        continue;
                    }
                    Opcode::Load(_) if let Some(slot) = slot(&operation.operands[0]) => {
                        let stored = last_stores.get(&(slot, block)).copied();
                        let definition = stored.or_else(|| phis.at(slot, block, &operation.ty));
                        operation.operands[0] = operand(&operation.ty, definition);
                    }
                    Opcode::Store(_) if let Some(slot) = slot(&operation.operands[1]) => {
                        last_stores.insert((slot, block), self.locals);
                        *result = Some(self.locals);
                        self.locals += 1;
                        operation.operands.pop();
                        operation.ty = operation.operands[0].ty.clone();
                    }
                    _ => continue,
                }
                // All the leaves from the first on: a copy.
                operation.opcode = Opcode::ExtractValue(0);
            }
        }

        // A phi may call for more, in the blocks before its own.
        let mut index = 0;
        while let Some((&(slot, block), phi)) = phis.all.get_index(index) {
            let ty = phi.ty.clone();
            let at_end = |&from: &usize| last_stores.get(&(slot, from)).copied().or_else(|| phis.at(slot, from, &ty));
            let incoming = predecessors[block].iter().map(at_end).collect();
            phis.all[index].incoming = incoming;
            index += 1;
        }
        phis.simplify();
        self.insert(&phis, &predecessors);
    }

    fn insert(&mut self, phis: &Phis, predecessors: &[Vec<usize>]) {
        for used in self.blocks.iter_mut().flatten().flat_map(|one| &mut one.operation.operands) {
            if let Some(number) = local(used) {
                *used = operand(&used.ty, phis.resolved(Some(number)));
            }
        }
        for (number, (&(_, block), phi)) in (phis.first..).zip(&phis.all).filter(|(_, (_, phi))| phi.same.is_none()) {
            let operation = Operation {
                opcode: Opcode::Phi(predecessors[block].clone()),
                flags: Flags::empty(),
                operands: phi.incoming.iter().map(|&incoming| operand(&phi.ty, phis.resolved(incoming))).collect(),
                ty: phi.ty.clone(),
                promises: Promises::default(),
            };
            let span = self.blocks[block][0].span.clone();
            self.blocks[block].insert(0, Instruction { result: Some(number), operation, span });
        }
        self.locals += phis.all.len();
    }
}
