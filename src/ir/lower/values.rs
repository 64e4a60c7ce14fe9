//! Operands, and the operations that compute a value from them.

use ruint::aliases::U256;

use super::buffers;
use super::float::{self, Licence};
use super::flow::Frame;
use super::integer::{compare, extend, truncate};
use super::scalar::{Scalar, regroup};
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::operation::{Cast, Elementwise, Flags};
use crate::ir::syntax::{Callee, Opcode, Operand, Operation, Promises, Value};
use crate::ir::types::{MAX_BITS, MAX_LEAVES, Type, space};
use crate::memory::Order;
use crate::term::{Column, Format, Rounding};

/// The scalars of a type, if a value of it can be evaluated.
pub(super) fn checked_leaves(ty: &Type) -> Result<Vec<Type>> {
    if let Some(part) = ty.unmodelled_part() {
        return Err(Error::unsupported(format!("type `{part}` is not modelled")));
    }
    if ty.leaf_count() > MAX_LEAVES {
        return Err(Error::unsupported(format!("a value of more than {MAX_LEAVES} scalars is not modelled")));
    }
    let leaves = ty.leaves();
    match leaves.iter().find(|leaf| leaf.bits() > MAX_BITS) {
        Some(wide) => Err(Error::unsupported(format!("`{wide}`, wider than {MAX_BITS} bits, is not modelled"))),
        None => Ok(leaves),
    }
}

fn float_format(ty: &Type) -> Result<Format> {
    Format::of(ty.scalar()).ok_or_else(|| Error::input(format!("expected a float, found `{ty}`")))
}

/// Whether `index` is `position`, which may be too large for its type.
fn is_at(index: Column<'_>, position: usize) -> Column<'_> {
    let index = index.resize(index.bits.max(32));
    index.equals(index.like(position as u64))
}

impl<'g> Lowering<'g> {
    /// A value of type `ty`, each leaf made from a zero.
    pub(super) fn filled(&mut self, ty: &Type, leaf: impl Fn(Scalar<'g>) -> Scalar<'g>) -> Result<Leaves<'g>> {
        let leaves = checked_leaves(ty)?;
        self.spend(leaves.len())?;
        Ok(leaves.iter().map(|ty| leaf(self.graph.zero(ty.bits()).into())).collect())
    }

    pub(super) fn operands(&mut self, frame: Option<&Frame<'g>>, operands: &'g [Operand]) -> Result<Vec<Leaves<'g>>> {
        operands.iter().map(|operand| self.operand(frame, operand)).collect()
    }

    /// Without a frame, only a constant has a value.
    pub(super) fn operand(&mut self, frame: Option<&Frame<'g>>, operand: &'g Operand) -> Result<Leaves<'g>> {
        let (ty, graph) = (&operand.ty, self.graph);
        let leaves = match &operand.value {
            Value::Local(number) => frame.ok_or_else(|| Error::input("expected a constant"))?.local(*number)?,
            Value::Global(name) => vec![self.global(name, ty)?],
            Value::Bits(bits) if matches!(ty, Type::Int(_)) || Format::of(ty).is_some() => {
                vec![self.constant(ty.bits(), *bits)]
            }
            Value::Bits(bits) => self.filled(ty, |zero| graph.wide_constant(zero.bits(), *bits).into())?,
            Value::Undef => self.filled(ty, |zero| zero.undefined_if(graph.ones(1)))?,
            Value::Poison => self.filled(ty, |zero| zero.poison_if(graph.ones(1)))?,
            Value::Aggregate(elements) => {
                checked_leaves(ty)?;
                self.operands(frame, elements)?.concat()
            }
            Value::Splat(element) => {
                let leaf = self.operand(frame, element)?[0];
                self.filled(ty, |_| leaf)?
            }
            Value::Expression(operation) => self.operation(frame, operation)?,
            Value::Metadata(_) => Vec::new(),
        };
        self.spend(leaves.len())?;
        self.note_floats(ty, &leaves);
        Ok(leaves)
    }

    /// Any operation but control flow.
    pub(super) fn operation(&mut self, frame: Option<&Frame<'g>>, operation: &'g Operation) -> Result<Leaves<'g>> {
        let Operation { opcode, flags, operands, ty, promises } = operation;
        let leaf_types = checked_leaves(ty)?;
        let mut args = self.operands(frame, operands)?;
        if let Some(leaves) = self.fat_access(operation, &args)? {
            return Ok(self.promise(promises, ty, leaves));
        }
        let mut freedom = if promises.is_unshared { Order::FREE } else { Order::empty() };
        freedom.set(Order::INVARIANT, promises.is_invariant);
        let leaves = match opcode {
            Opcode::Elementwise(op) => self.each_element(*op, operation, *flags, &args)?,
            Opcode::Bitcast => regroup(&args[0], leaf_types.len() as u32, ty.scalar().bits()),
            Opcode::ExtractElement => {
                let index = args[1][0];
                let pick = |others, (at, &leaf)| Scalar::choose(is_at(index.value, at), leaf, others);
                let element = args[0].iter().enumerate().fold(args[0][0], pick);
                vec![element.poison_if(self.is_bad_index(index, args[0].len()))]
            }
            Opcode::InsertElement => {
                let (new, index) = (args[1][0], args[2][0]);
                let is_bad = self.is_bad_index(index, args[0].len());
                let insert = |(at, &old)| Scalar::choose(is_at(index.value, at), new, old).poison_if(is_bad);
                args[0].iter().enumerate().map(insert).collect()
            }
            Opcode::Shuffle => {
                let sources = args[..2].concat();
                let pick = |index: &Scalar<'g>| {
                    let at = index.value.as_constant().and_then(|at| sources.get(at.saturating_to::<usize>()));
                    at.map(|leaf| leaf.poison_if(index.is_unusable()))
                };
                let leaves: Option<_> = args[2].iter().map(pick).collect();
                leaves.ok_or_else(|| Error::input("a shuffle's mask must be constant and in range"))?
            }
            Opcode::ExtractValue(first) => args[0][*first..][..leaf_types.len()].to_vec(),
            Opcode::InsertValue(first) => {
                let mut leaves = std::mem::take(&mut args[0]);
                leaves[*first..][..args[1].len()].copy_from_slice(&args[1]);
                leaves
            }
            Opcode::Alloca(content) if let [count] = &args[..] => vec![self.dynamic_alloca(content, count[0], ty)?],
            Opcode::Alloca(content) => vec![self.alloca(content, ty)?],
            Opcode::Load(access) => {
                let place = self.place(args[0][0], &operands[0].ty, ty.store_size(), access.with(freedom))?;
                self.load(ty, place)?
            }
            Opcode::Store(access) => {
                let place =
                    self.place(args[1][0], &operands[1].ty, operands[0].ty.store_size(), access.with(freedom))?;
                self.store(&operands[0].ty, &args[0], place)?;
                Vec::new()
            }
            Opcode::Atomic(update, access) => {
                self.atomic(*update, (args[0][0], &operands[0].ty), &operands[1].ty, &args[1..], access.with(freedom))?
            }
            Opcode::Offset(source) => (0..leaf_types.len())
                .map(|at| {
                    let leaves: Vec<_> = args.iter().map(|arg| arg[at % arg.len()]).collect();
                    self.spend(leaves.len())?;
                    self.offset(source, *flags, operands, &leaves)
                })
                .collect::<Result<_>>()?,
            Opcode::Call { callee, promises } => {
                let promised = args.into_iter().zip(operands).zip(promises);
                let mut args: Vec<_> =
                    promised.map(|((arg, operand), promises)| self.promise(promises, &operand.ty, arg)).collect();
                let leaves = match callee {
                    Callee::Intrinsic(name) => self.intrinsic(name, operation, &args)?,
                    Callee::Named(site) => self.call(&site.name, site, args)?,
                    Callee::Pointer(site) => {
                        let pointer = args.remove(site.params.len());
                        self.call_through(pointer[0], site, &args)?
                    }
                };
                self.relax_floats(*flags, ty, leaves)
            }
            Opcode::Asm(asm) => self.asm_event(asm, operation, &args)?,
            Opcode::Fence { order, .. } => {
                self.fence(if promises.narrows_fence { Order::empty() } else { *order });
                Vec::new()
            }
            Opcode::Phi(_) | Opcode::Branch { .. } | Opcode::Return | Opcode::Unreachable => Vec::new(),
        };
        Ok(self.promise(promises, ty, leaves))
    }

    fn is_bad_index(&mut self, index: Scalar<'g>, length: usize) -> Column<'g> {
        self.note_narrow_use(index.value);
        let wide = index.value.resize(index.bits().max(32));
        index.is_unusable() | !wide.below(wide.like(length as u64))
    }

    /// Applies `op` to the first few `args` of `operation`. A scalar among vectors is repeated.
    pub(super) fn each_element(
        &mut self,
        op: Elementwise,
        operation: &Operation,
        flags: Flags,
        args: &[Leaves<'g>],
    ) -> Result<Leaves<'g>> {
        let from = operation.operands[op.arity() - 1].ty.leaves();
        let leaf = |(at, (from, to)): (usize, (&Type, Type))| {
            let operands: Vec<_> = args[..op.arity()].iter().map(|arg| arg[at % arg.len()]).collect();
            self.licensed(op, Licence { flags, ulps: operation.promises.ulps }, &operands, from, &to)
        };
        from.iter().zip(operation.ty.leaves()).enumerate().map(leaf).collect()
    }

    /// `from` is the type of the last operand, and `to` that of the result.
    pub(crate) fn elementwise(
        &mut self,
        op: Elementwise,
        flags: Flags,
        operands: &[Scalar<'g>],
        from: &Type,
        to: &Type,
    ) -> Result<Scalar<'g>> {
        self.licensed(op, Licence { flags, ulps: None }, operands, from, to)
    }

    fn licensed(
        &mut self,
        op: Elementwise,
        licence: Licence,
        operands: &[Scalar<'g>],
        from: &Type,
        to: &Type,
    ) -> Result<Scalar<'g>> {
        self.spend(1)?;
        let flags = licence.flags | self.float_rules.flags;
        let a = operands[0];
        let mut result = match op {
            Elementwise::Freeze => return Ok(a.frozen()),
            Elementwise::Integer(op) => self.integer(op, flags, operands),
            Elementwise::Float(op) => self.float(op, Licence { flags, ..licence }, float_format(to)?, operands),
            Elementwise::IntegerCompare(predicate, sign) if *from == Type::Pointer(space::BUFFER_FAT) => {
                compare(predicate, sign, flags, buffers::to_integer(a), buffers::to_integer(operands[1]))
            }
            Elementwise::IntegerCompare(predicate, sign) => {
                self.note_boundary(a.value, operands[1].value);
                compare(predicate, sign, flags, a, operands[1])
            }
            Elementwise::FloatCompare(predicate) => {
                self.compare_floats(predicate, float_format(from)?, [a, operands[1]])
            }
            Elementwise::Cast(cast) => self.cast(cast, flags, a, from, to)?,
            Elementwise::Select => match Format::of(to) {
                Some(format) => float::select(format, a, operands[1], operands[2]),
                None => a.select(operands[1], operands[2]),
            },
        };
        // A select's flags speak only of its result.
        if let Some(format) = Format::of(from).filter(|_| op != Elementwise::Select) {
            self.note_floats(from, operands);
            result = operands.iter().fold(result, |result, &operand| result.promising(flags, format, operand));
        }
        Ok(Format::of(to).map_or(result, |format| result.relaxed(flags, format)))
    }

    fn cast(&mut self, cast: Cast, flags: Flags, a: Scalar<'g>, from: &Type, to: &Type) -> Result<Scalar<'g>> {
        let bits = to.bits();
        Ok(match cast {
            Cast::Trunc => {
                let result = truncate(flags, a, bits);
                self.note_narrow_use(result.value);
                result
            }
            Cast::Extend(sign) => extend(sign, flags, a, bits),
            Cast::FloatTrunc | Cast::FloatExtend => {
                self.convert_float(flags, (float_format(from)?, float_format(to)?), Rounding::NearestEven, a)
            }
            Cast::ToFloat(sign) => self.integer_to_float(sign, float_format(to)?, extend(sign, flags, a, a.bits())),
            Cast::FromFloat { sign, saturates } => {
                self.float_to_integer((sign, saturates), float_format(from)?, a, bits)
            }
            Cast::PointerToInt if *from == Type::Pointer(space::BUFFER_FAT) => {
                buffers::to_integer(a).rearrange(|column| column.resize(bits))
            }
            Cast::IntToPointer if *to == Type::Pointer(space::BUFFER_FAT) => {
                buffers::from_integer(a.rearrange(|column| column.resize(bits)))
            }
            Cast::AddressSpace
                if (from, to) == (&Type::Pointer(space::BUFFER_RESOURCE), &Type::Pointer(space::BUFFER_FAT)) =>
            {
                buffers::join([a, self.graph.zero(32).into()])
            }
            Cast::PointerToInt | Cast::IntToPointer => a.exposed().rearrange(|column| column.resize(bits)),
            Cast::AddressSpace => self.change_address_space(a, from, to)?,
        })
    }

    /// Applies the fast-math flags of a phi or a call to its result.
    pub(super) fn relax_floats(&self, flags: Flags, ty: &Type, leaves: Leaves<'g>) -> Leaves<'g> {
        let relax = |(leaf, ty): (Scalar<'g>, _)| Format::of(&ty).map_or(leaf, |format| leaf.relaxed(flags, format));
        leaves.into_iter().zip(ty.leaves()).map(relax).collect()
    }

    /// Makes a value poison where it breaks `promises`.
    pub(super) fn promise(&mut self, promises: &Promises, ty: &Type, leaves: Leaves<'g>) -> Leaves<'g> {
        let Promises { noundef, nonnull, align, ranges, excluded_classes, .. } = promises;
        // Accesses with different tags promise not to overlap.
        let has_other_tag =
            promises.alias_tag.as_ref().is_some_and(|tag| self.alias_tag.get_or_insert_with(|| tag.clone()) != tag);
        self.facts.restricts_aliases |= promises.restricts_aliases || has_other_tag;
        if let (bytes @ 1.., [pointer]) = (promises.dereferenceable, &leaves[..]) {
            self.allow_loads(*pointer, ty, bytes);
        }
        if leaves.is_empty()
            || !(*noundef || *nonnull || align.is_some() || !ranges.is_empty() || *excluded_classes != 0)
        {
            return leaves;
        }
        let check = |(mut leaf, ty): (Scalar<'g>, Type)| {
            let (x, graph) = (leaf.value, self.graph);
            let outside = |&(low, high): &(U256, U256)| {
                let [low, high] = [low, high].map(|end| graph.wide_constant(x.bits, end));
                !(x - low).below(high - low)
            };
            let broken = [
                ranges.iter().map(outside).reduce(|a, b| a & b),
                (*nonnull && ty.is_global_pointer()).then(|| x.none()),
                align.map(|align| (x & x.like(align.wrapping_sub(1))).any()),
            ];
            for broken in broken.into_iter().flatten() {
                leaf = leaf.poison_if(broken | leaf.is_vague());
            }
            if let Some(format) = Format::of(&ty).filter(|_| *excluded_classes != 0) {
                leaf = leaf.poison_if(leaf.may_be_in(format, *excluded_classes));
            }
            if *noundef {
                self.skip_if(leaf.poison | leaf.is_arbitrary());
            }
            leaf
        };
        leaves.into_iter().zip(ty.leaves()).map(check).collect()
    }
}
