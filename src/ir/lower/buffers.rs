//! Buffers: memory that is reached through a descriptor, by intrinsics or by pointers of address space 7.
//!
//! A descriptor has a base, a stride, a number of records and flags. An access inside its range is one to global
//! memory; outside, a load gives zero and a store is dropped. An intrinsic checks each dword by itself, as its instruction
//! does. The compiler may cut other accesses as it likes, so a case in which one of those crosses the end is skipped.
//! So is one with a swizzled buffer, or with a stride but no index.
//!
//! A `ptr addrspace(7)` is held as registers hold it: the descriptor, and above it the offset.

use super::intrinsics::literal;
use super::scalar::{Scalar, regroup};
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::syntax::{Access, Opcode, Operation, Update};
use crate::ir::types::Type::{self, Int, Pointer, Vector, Void};
use crate::ir::{Needs, Source, space};
use crate::memory::Order;
use crate::target::Generation;
use crate::term::Column;

const GLOBAL: Type = Pointer(space::GLOBAL);
/// The bit of an intrinsic's last operand that makes it volatile.
const VOLATILE: u64 = 1 << 31;

const UPDATES: [(&str, Update); 18] = [
    ("swap", Update::Exchange),
    ("cmpswap", Update::CompareExchange),
    ("inc", Update::IncrementWrapping),
    ("dec", Update::DecrementWrapping),
    ("cond.sub.u32", Update::SubtractIfEnough),
    ("sub.clamp.u32", Update::Apply("usub.sat")),
    ("add", Update::Apply("add")),
    ("sub", Update::Apply("sub")),
    ("and", Update::Apply("and")),
    ("or", Update::Apply("or")),
    ("xor", Update::Apply("xor")),
    ("smin", Update::Apply("smin")),
    ("smax", Update::Apply("smax")),
    ("umin", Update::Apply("umin")),
    ("umax", Update::Apply("umax")),
    ("fadd", Update::Apply("fadd")),
    ("fmin", Update::Apply("minnum")),
    ("fmax", Update::Apply("maxnum")),
];

/// The parts of an address in a buffer.
#[derive(Clone, Copy)]
struct Location<'g> {
    descriptor: Scalar<'g>,
    index: Option<Scalar<'g>>,
    offset: Scalar<'g>,
    scalar_offset: Scalar<'g>,
    /// Whether the compiler may cut the access into other pieces, each with its own range check.
    may_be_recut: bool,
}

impl<'g> Location<'g> {
    fn raw(descriptor: Scalar<'g>, offset: Scalar<'g>) -> Self {
        Self { descriptor, index: None, offset, scalar_offset: offset.value.zero().into(), may_be_recut: true }
    }

    /// Some bits of the descriptor: the base from bit 0, the stride from 48, the records from 64, and then the flags.
    fn field(self, start: u32, bits: u32) -> Column<'g> {
        self.descriptor.value.field(start, bits).resize(64)
    }

    fn stride(self) -> Column<'g> {
        self.field(48, 14)
    }

    fn index(self) -> Column<'g> {
        self.index.map_or(self.offset.value.zero(), |index| index.value).resize(64)
    }

    fn plus(self, bytes: u32) -> Self {
        Self { offset: Scalar::mixing(&[self.offset], self.offset.value + self.offset.value.like(bytes)), ..self }
    }

    /// The location of each dword of a value, where it has several. Each has its own range check.
    fn dwords(self, ty: &Type, access: Access) -> Option<impl Iterator<Item = Self> + use<'g>> {
        let is_cut = matches!(ty, Int(_) | Type::Double | Vector(..))
            && ty.bits() > 32
            && ty.bits().is_multiple_of(32)
            && !access.volatile;
        is_cut.then(|| (0..ty.bits() / 8).step_by(4).map(move |at| self.plus(at)))
    }
}

/// The descriptor and the offset of a `ptr addrspace(7)`.
pub(super) fn split(pointer: Scalar<'_>) -> [Scalar<'_>; 2] {
    [(0, 128), (128, 32)].map(|(start, bits)| pointer.rearrange(|column| column.field(start, bits)))
}

pub(super) fn join<'g>([descriptor, offset]: [Scalar<'g>; 2]) -> Scalar<'g> {
    regroup(&[regroup(&[descriptor], 4, 32), vec![offset]].concat(), 1, 160)[0]
}

/// A `ptr addrspace(7)` as the integer that it is, with the offset lowest.
pub(super) fn to_integer(pointer: Scalar<'_>) -> Scalar<'_> {
    pointer.rearrange(|column| column.resize(128).place(32, 160) | column.field(128, 160))
}

pub(super) fn from_integer(number: Scalar<'_>) -> Scalar<'_> {
    number.rearrange(|column| column.resize(32).place(128, 160) | column.field(32, 160))
}

fn is_descriptor(ty: &Type) -> bool {
    matches!(ty, Pointer(space::BUFFER_RESOURCE)) || matches!(ty, Vector(4, word) if **word == Int(32))
}

impl<'g> Lowering<'g> {
    /// Whether `bytes` bytes at a location are in range.
    fn is_inside(&self, at: Location<'g>, bytes: u64) -> Column<'g> {
        let (records, stride, index) = (at.field(64, 32), at.stride(), at.index());
        let end = at.offset.value.resize(64) + records.like(bytes);
        let by_bytes = |end| !records.below(at.scalar_offset.value.resize(64) + end);
        match self.target.generation() {
            Generation::Gfx8 => by_bytes(index * stride + end),
            generation if generation < Generation::Gfx10 => stride.any().select(index.below(records), by_bytes(end)),
            _ => {
                // The descriptor's OOB_SELECT chooses the check.
                let [low, high] = [124, 125].map(|bit| at.descriptor.value.field(bit, 1));
                let by_index = index.below(records) & (low | !stride.below(end));
                high.select(low.select(by_bytes(end), records.any()), by_index)
            }
        }
    }

    /// The global address of `bytes` bytes, and whether they are in range.
    fn resolve(&mut self, at: Location<'g>, bytes: u64) -> (Scalar<'g>, Column<'g>) {
        let inside = self.is_inside(at, bytes);
        // Swizzling, the bit that adds the lane's number, and the type that makes it an image's descriptor.
        let mut is_open = at.field(62, 2).any() | at.field(119, 1).any() | at.field(126, 2).any();
        if at.index.is_none() {
            is_open = is_open | at.stride().any();
        }
        let [offset, scalar_offset] = [at.offset, at.scalar_offset].map(|part| part.value.resize(64));
        if at.may_be_recut {
            let wraps = (offset + offset.like(bytes.saturating_sub(1))).field(32, 1);
            is_open = is_open | wraps | self.is_inside(at, 1) & !inside;
        }
        let parts = [at.descriptor, at.offset, at.scalar_offset, at.index.unwrap_or(at.offset)];
        self.skip_if(parts.iter().fold(is_open, |any, part| any | part.is_unusable()));

        self.note_narrow_use(at.offset.value);
        self.note_narrow_use(at.scalar_offset.value);
        at.index.into_iter().for_each(|index| self.note_narrow_use(index.value));
        self.facts.indexes_buffers |= at.index.is_some();
        self.facts.needs |= Needs::MEMORY;
        ((at.field(0, 48) + scalar_offset + at.index() * at.stride() + offset).into(), inside)
    }

    /// What `access` gives for the global address of a location, and zeros where that is out of range.
    fn in_buffer(
        &mut self,
        at: Location<'g>,
        bytes: u64,
        access: impl FnOnce(&mut Self, Scalar<'g>) -> Result<Leaves<'g>>,
    ) -> Result<Leaves<'g>> {
        let (pointer, inside) = self.resolve(at, bytes);
        let outer = self.mask;
        self.mask = outer & inside;
        let leaves = access(self, pointer)?;
        self.mask = outer;
        Ok(leaves.into_iter().map(|leaf| Scalar::choose(inside, leaf, leaf.value.zero().into())).collect())
    }

    fn buffer_load(&mut self, at: Location<'g>, ty: &Type, access: Access) -> Result<Leaves<'g>> {
        self.in_buffer(at, ty.store_size(), |this, pointer| {
            let place = this.place(pointer, &GLOBAL, ty.store_size(), access)?;
            this.load(ty, place)
        })
    }

    fn buffer_store(
        &mut self,
        at: Location<'g>,
        ty: &Type,
        value: &[Scalar<'g>],
        access: Access,
    ) -> Result<Leaves<'g>> {
        self.in_buffer(at, ty.store_size(), |this, pointer| {
            let place = this.place(pointer, &GLOBAL, ty.store_size(), access)?;
            this.store(ty, value, place).map(|()| Vec::new())
        })
    }

    /// A load, store or atomic, if it goes through a `ptr addrspace(7)`.
    pub(super) fn fat_access(&mut self, operation: &Operation, args: &[Leaves<'g>]) -> Result<Option<Leaves<'g>>> {
        let (pointer, ty) = match operation.opcode {
            Opcode::Load(_) => (0, &operation.ty),
            Opcode::Store(_) => (1, &operation.operands[0].ty),
            Opcode::Atomic(..) => (0, &operation.operands[1].ty),
            _ => return Ok(None),
        };
        if ty.leaves().contains(&Pointer(space::BUFFER_FAT)) {
            return Err(Error::unsupported("a `ptr addrspace(7)` in memory is not modelled"));
        } else if operation.operands[pointer].ty != Pointer(space::BUFFER_FAT) {
            return Ok(None);
        }
        let [descriptor, offset] = split(args[pointer][0]);
        let at = Location::raw(descriptor, offset);
        match operation.opcode {
            Opcode::Load(access) => {
                // The optimiser takes this for plain memory, so it may forward a store that the range check drops.
                let may_be_forwarded = !access.volatile && (self.has_stored || self.loop_depth > 0);
                let is_open = if may_be_forwarded { !self.is_inside(at, ty.store_size()) } else { self.graph.zero(1) };
                let leaves = self.buffer_load(at, ty, access)?;
                Ok(leaves.into_iter().map(|leaf| leaf.undefined_if(is_open)).collect())
            }
            Opcode::Store(access) => self.buffer_store(at, ty, &args[0], access),
            Opcode::Atomic(update, access) => {
                // Whether a compare and exchange out of range succeeds is not said.
                let (pointer, inside) = self.resolve(at, ty.store_size());
                self.skip_if(!inside);
                self.atomic(update, (pointer, &GLOBAL), ty, &args[1..], access)
            }
            _ => return Ok(None),
        }
        .map(Some)
    }

    /// An intrinsic's descriptor as one number. If it is four arguments, a search must keep those valid.
    fn descriptor(&mut self, leaves: &[Scalar<'g>]) -> Scalar<'g> {
        let argument = |leaf: &Scalar<'g>| match self.inputs.source(leaf.value.node)? {
            (Source::Argument(number), _) => Some(number),
            (Source::Load(_), _) => None,
        };
        let numbers: Option<Vec<usize>> = leaves.iter().map(argument).collect();
        self.facts.descriptors.extend(numbers);
        regroup(leaves, 1, 128)[0]
    }

    /// A call of `llvm.amdgcn.{name}`, if it is one of these.
    pub(super) fn buffer_intrinsic(
        &mut self,
        name: &str,
        call: &Operation,
        types: &[&Type],
        args: &[Leaves<'g>],
    ) -> Result<Option<Leaves<'g>>> {
        match (name, types, &call.ty) {
            (
                "make.buffer.rsrc",
                [base, Int(16), Int(32 | 64), Int(32)],
                Pointer(kind @ (space::BUFFER_FAT | space::BUFFER_RESOURCE)),
            ) if base.is_global_pointer() => {
                let piece = |index: usize, count| regroup(&[args[index][0].exposed()], count, 16);
                let descriptor = regroup(&[piece(0, 3), piece(1, 1), piece(2, 2), piece(3, 2)].concat(), 1, 128)[0];
                return Ok(Some(vec![if *kind == space::BUFFER_RESOURCE {
                    descriptor
                } else {
                    join([descriptor, self.graph.zero(32).into()])
                }]));
            }
            ("s.buffer.load", [descriptor, Int(32), Int(32)], ty) if is_descriptor(descriptor) => {
                // It is taken to read memory that nothing changes.
                self.facts.restricts_aliases = true;
                let at = Location::raw(self.descriptor(&args[0]), args[1][0]);
                // The scalar unit drops the low bits of the base and of the offset.
                let align = ty.store_size().next_power_of_two().min(4);
                self.skip_if((at.field(0, 32) | at.offset.value.resize(64)).has_any_of(align - 1));
                // It may be made a scalar load or a vector one, and from GFX10 on only the flags make their checks alike.
                if self.target.generation() >= Generation::Gfx10 {
                    self.skip_if((!at.descriptor.value.field(124, 2)).any());
                }
                // Three dwords may be loaded as four, since the descriptor says what memory is there.
                let loaded = match ty {
                    Vector(count, element) => Vector(count.next_power_of_two(), element.clone()),
                    _ => ty.clone(),
                };
                let leaves = self.buffer_load(at, &loaded, Access::plain(align).with(Order::FREE))?;
                return Ok(Some(leaves[..ty.leaf_count() as usize].to_vec()));
            }
            _ => {}
        }

        let Some((kind, action)) = name.split_once(".buffer.") else { return Ok(None) };
        let (layout, is_atomic) = kind.strip_suffix(".atomic").map_or((kind, false), |layout| (layout, true));
        let address_operands = match layout {
            "raw" | "raw.ptr" => 4,
            "struct" | "struct.ptr" => 5,
            _ => return Ok(None),
        };
        // The values come first, then the descriptor, an index if there is one, two offsets and the cache policy.
        let Some(values) = types.len().checked_sub(address_operands) else { return Ok(None) };
        let ty = types[..values].first().copied().unwrap_or(&call.ty);
        let is_regular = is_descriptor(types[values]) && types[values + 1..].iter().all(|&ty| *ty == Int(32));
        let is_data = ty.store_size() > 0 && !matches!(ty, Type::Struct { .. });
        if !is_regular || !is_data || types[..values].iter().any(|&other| other != ty) {
            return Ok(None);
        }
        let from_end = |count: usize| args[args.len() - count][0];
        let index = (address_operands == 5).then(|| from_end(4));
        let at = Location {
            descriptor: self.descriptor(&args[values]),
            index,
            offset: from_end(3),
            scalar_offset: from_end(2),
            may_be_recut: false,
        };
        let align =
            if is_atomic || action != "load" && action != "store" { ty.store_size().next_power_of_two() } else { 1 };
        let access = Access {
            align,
            volatile: literal(call, types.len() - 1)? & VOLATILE != 0,
            order: if is_atomic { Order::ATOMIC } else { Order::empty() },
        };
        let update = action.strip_prefix("atomic.").and_then(|name| UPDATES.iter().find(|(known, _)| *known == name));
        let at = Location { may_be_recut: ty.store_size() > 4 && at.dwords(ty, access).is_none(), ..at };
        match (action, update) {
            ("load", _)
                if values == 0
                    && let Some(dwords) = at.dwords(ty, access) =>
            {
                let words: Result<Vec<_>> = dwords.map(|at| self.buffer_load(at, &Int(32), access)).collect();
                // GFX6 has no load of three dwords, and the descriptor says whether a fourth is there.
                if ty.bits() == 96 && self.target.generation() == Generation::Gfx6 {
                    self.buffer_load(at.plus(12), &Int(32), access.with(Order::FREE))?;
                }
                words.map(|words| regroup(&words.concat(), ty.leaf_count() as u32, ty.scalar().bits()))
            }
            ("store", _)
                if values == 1
                    && call.ty == Void
                    && let Some(dwords) = at.dwords(ty, access) =>
            {
                let mut words = dwords.zip(regroup(&args[0], ty.bits() / 32, 32));
                words.try_fold(Vec::new(), |_, (at, word)| self.buffer_store(at, &Int(32), &[word], access))
            }
            ("load", _) if values == 0 => self.buffer_load(at, ty, access),
            ("store", _) if values == 1 && call.ty == Void => self.buffer_store(at, ty, &args[0], access),
            (_, Some(&(_, update)))
                if values == 1 + usize::from(update == Update::CompareExchange) && call.ty == *ty =>
            {
                let operands: Vec<_> = args[..values].iter().rev().cloned().collect();
                let (access, (_, inside)) = (access.with(Order::ATOMIC), self.resolve(at, ty.store_size()));
                let old = self.in_buffer(at, ty.store_size(), |this, pointer| {
                    let mut old = this.atomic(update, (pointer, &GLOBAL), ty, &operands, access)?;
                    old.truncate(operands[0].len());
                    Ok(old)
                })?;
                // Out of range the instruction gives zero, but llc may have one lane run it for all and add to that.
                Ok(old.into_iter().map(|leaf| leaf.undefined_if(!inside)).collect())
            }
            _ => return Ok(None),
        }
        .map(Some)
    }
}
