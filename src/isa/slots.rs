//! Each instruction's operands in assembly order, with what each may be. Parser, printer and checker walk these.

use bitflags::bitflags;

use super::format::Format;
use super::{
    Action, Addresses, Base, BufferMode, Class, DataShare, DualHalf, Encoding, Exchange, Modifiers, Op, Operand, Row,
    Scalar, ScalarMemory, Segment, Sgpr, Spelling, Traits, Type, Vector, VectorMemory,
};
use crate::target::Generation::*;
use crate::target::{Features, Target};

bitflags! {
    /// The kinds of operand that a slot takes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Kinds: u16 {
        /// An SGPR, or a named scalar register that has no kind of its own.
        const SGPR = 1 << 0;
        const VCC = 1 << 1;
        const EXEC = 1 << 2;
        const M0 = 1 << 3;
        const SPECIAL = 1 << 4;
        const LDS_DIRECT = 1 << 5;
        const VGPR = 1 << 6;
        const AGPR = 1 << 7;
        const INLINE = 1 << 8;
        const LITERAL = 1 << 9;
        const OFF = 1 << 10;

        const PLAIN_SGPR = Self::SGPR.bits() | Self::VCC.bits();
        const ANY_SGPR = Self::PLAIN_SGPR.bits() | Self::EXEC.bits() | Self::M0.bits();
        const SCALAR = Self::ANY_SGPR.bits() | Self::SPECIAL.bits() | Self::INLINE.bits();
    }
}

impl Kinds {
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

/// The bit of `op_sel` that stands for the destination.
pub(super) const DST_BIT: u8 = 8;
/// The bit that stands for the accumulator of `v_fmac_f16`, in text only.
pub(super) const ACCUMULATOR_BIT: u8 = 4;

/// A place in an instruction's list of operands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    /// The type that constants are written in.
    pub ty: Type,
    pub dwords: u8,
    pub kinds: Kinds,
    /// Its bit in the masks of [`Modifiers`], or zero.
    pub bit: u8,
}

impl Slot {
    fn typed(ty: Type, kinds: Kinds, bit: u8, target: Target) -> Self {
        Self { ty, dwords: ty.dwords(target), kinds, bit }
    }

    fn registers(dwords: u8, kinds: Kinds) -> Self {
        Self { ty: Type::B32, dwords, kinds, bit: 0 }
    }

    /// Registers that go to memory or come from it.
    fn data(dwords: u8, target: Target) -> Self {
        Self::registers(dwords, Kinds::VGPR | Kinds::AGPR.when(target.has(Features::GFX90A)))
    }

    pub fn is_source(self) -> bool {
        self.bit & !DST_BIT != 0
    }
}

/// An instruction with a list of operands.
pub(super) trait Operands: Copy {
    /// Calls `visit` on each operand in assembly order, until it fails.
    fn walk<E>(&mut self, target: Target, visit: impl FnMut(Slot, &mut Operand) -> Result<(), E>) -> Result<(), E>;

    /// Calls `visit` on each operand in assembly order.
    fn for_each(mut self, target: Target, mut visit: impl FnMut(Slot, Operand)) {
        let Ok(()) = self.walk(target, |slot, operand| {
            visit(slot, *operand);
            Ok::<(), std::convert::Infallible>(())
        });
    }
}

impl Scalar {
    pub(super) fn blank(op: Op) -> Self {
        Self { op, dst: Operand::None, src: [Operand::None; 3], imm: 0, literal: 0, spelling: Spelling::Usual }
    }
}

impl Operands for Scalar {
    fn walk<E>(&mut self, target: Target, mut visit: impl FnMut(Slot, &mut Operand) -> Result<(), E>) -> Result<(), E> {
        let row = self.op.row();
        if row.dst != Type::None {
            visit(Slot::typed(row.dst, Kinds::ANY_SGPR, DST_BIT, target), &mut self.dst)?;
        }
        for i in 0..row.sources() {
            let kinds = match row.format {
                _ if row.constant == Some(i as u8) => Kinds::LITERAL,
                Format::Sopk => Kinds::ANY_SGPR,
                _ if i == 0 && row.is(Traits::REGISTER_SOURCE) => Kinds::ANY_SGPR,
                _ if row.is(Traits::M0_SOURCE) => Kinds::M0 | Kinds::INLINE,
                _ => Kinds::SCALAR | Kinds::LITERAL.when(!row.is(Traits::NO_LITERAL)),
            };
            // LLVM's assembler reads these halves as integers.
            let ty = match (row.format, row.src[i]) {
                (Format::Sop1, Type::F16) => Type::B32,
                (Format::Sopc, Type::F16) => Type::B16,
                (_, ty) => ty,
            };
            visit(Slot::typed(ty, kinds, 1 << i, target), &mut self.src[i])?;
        }
        Ok(())
    }
}

impl ScalarMemory {
    pub(super) fn blank(op: Op) -> Self {
        let none = Operand::None;
        Self { op, data: none, base: none, soffset: none, offset: 0, policy: 0, spelling: Spelling::Usual }
    }

    /// How many registers `data` names.
    pub fn data_dwords(&self, target: Target) -> u8 {
        let row = self.op.row();
        row.data_dwords().max(row.dst.dwords(target))
    }

    /// How many registers `base` names.
    pub fn base_dwords(&self) -> u8 {
        let row = self.op.row();
        match row.transfer() {
            Some(transfer) if transfer.segment == Segment::Buffer => 4,
            None if row.action == Action::Touch(Base::Descriptor) => 4,
            None if row.action != Action::Touch(Base::Pointer) => 0,
            _ => 2,
        }
    }

    /// Where an atomic's old value goes, if anywhere.
    pub fn returned(&self) -> Operand {
        if self.op.row().returns(self.policy) { self.data } else { Operand::None }
    }

    /// Whether it takes offsets.
    pub(super) fn has_address(&self) -> bool {
        self.op.row().transfer().is_some() || matches!(self.op.row().action, Action::Touch(_))
    }
}

impl Operands for ScalarMemory {
    fn walk<E>(&mut self, target: Target, mut visit: impl FnMut(Slot, &mut Operand) -> Result<(), E>) -> Result<(), E> {
        if let dwords @ 1.. = self.data_dwords(target) {
            visit(Slot::registers(dwords, Kinds::PLAIN_SGPR), &mut self.data)?;
        }
        if let dwords @ 1.. = self.base_dwords() {
            visit(Slot::registers(dwords, Kinds::ANY_SGPR), &mut self.base)?;
        }
        if self.soffset != Operand::None {
            visit(Slot::registers(1, Kinds::ANY_SGPR), &mut self.soffset)?;
        }
        Ok(())
    }
}

impl Row {
    /// Whether a vector instruction's result goes to a scalar register.
    pub(super) fn has_scalar_result(&self) -> bool {
        self.class == Class::ScalarTrans || matches!(self.action, Action::ReadFirstLane | Action::ReadLane)
    }

    /// Whether a lane mask is among the operands written. From GFX10 on `v_cmpx` writes only EXEC.
    pub(super) fn names_mask(&self, target: Target) -> bool {
        self.writes_mask && !(self.flags_exec() && target.generation() >= Gfx10)
    }
}

impl Vector {
    /// An instruction with only the operands that its encoding implies.
    pub(super) fn blank(op: Op, encoding: Encoding, target: Target) -> Self {
        let row = op.row();
        let vcc_if = |implied| if implied { Operand::Sgpr(Sgpr::VCC) } else { Operand::None };
        let mut src = [Operand::None, Operand::None, vcc_if(row.src[2] == Type::Mask)];
        if let Some(i) = row.constant {
            src[usize::from(i)] = Operand::Literal;
        }
        let extra = if row.format == Format::Vop3p && !row.is_mix() { (1 << row.sources()) - 1 } else { 0 };
        Self {
            op,
            encoding,
            dst: Operand::None,
            mask_dst: vcc_if(row.names_mask(target)),
            src,
            modifiers: Modifiers { extra, ..Modifiers::default() },
            dpp: None,
            literal: 0,
            spelling: Spelling::Usual,
        }
    }

    #[inline(always)]
    fn source_kinds(&self, i: usize, target: Target) -> Kinds {
        let row = self.op.row();
        let generation = target.generation();
        let short = self.encoding == Encoding::E32;
        let literal = Kinds::LITERAL.when(if short { i == 0 } else { generation >= Gfx10 });
        let lds_direct = Kinds::LDS_DIRECT.when(i == 0);
        match (row.action, i) {
            _ if row.constant == Some(i as u8) => Kinds::LITERAL,
            _ if row.src[i] == Type::Mask && self.encoding != Encoding::E64 => Kinds::VCC,
            _ if row.src[i] == Type::Mask => Kinds::ANY_SGPR | Kinds::SPECIAL,
            _ if row.src[i] == Type::B128 => Kinds::VGPR,
            _ if row.is(Traits::AGPR_SOURCE) => Kinds::AGPR,
            _ if row.is(Traits::AGPR_RESULT) && !target.has(Features::GFX90A) => Kinds::VGPR | Kinds::INLINE,
            (Action::ReadFirstLane | Action::ReadLane, 0) => Kinds::VGPR | lds_direct,
            (Action::ReadLane | Action::WriteLane, 1) => Kinds::SCALAR,
            (Action::WriteLane, _) => Kinds::SCALAR | literal | lds_direct.when(short),
            (Action::Exchange(_), 1..) if row.sources() == 3 => Kinds::SCALAR | literal,
            (Action::Exchange(_), _) => Kinds::VGPR,
            _ if row.is(Traits::REGISTER_SOURCE) => Kinds::VGPR,
            _ if self.dpp.is_some() => {
                let takes_second =
                    target.has(Features::SCALAR_FLOAT) && (row.format != Format::Vop3p || row.src[1].is_short_floats());
                Kinds::VGPR | Kinds::SCALAR.when(!short && (i == 2 || i == 1 && takes_second))
            }
            _ if row.class == Class::ScalarTrans => Kinds::SCALAR | literal,
            _ => match self.encoding {
                Encoding::E32 if i > 0 => Kinds::VGPR,
                Encoding::Sdwa => Kinds::VGPR | Kinds::SCALAR.when(generation >= Gfx9),
                _ => Kinds::VGPR | Kinds::SCALAR | literal | lds_direct,
            },
        }
    }
}

impl Operands for Vector {
    fn walk<E>(&mut self, target: Target, mut visit: impl FnMut(Slot, &mut Operand) -> Result<(), E>) -> Result<(), E> {
        let row = self.op.row();
        if row.dst != Type::None {
            let kinds = match row.has_scalar_result() {
                true if row.class == Class::ScalarTrans => Kinds::PLAIN_SGPR | Kinds::M0,
                true => Kinds::PLAIN_SGPR | Kinds::EXEC,
                false if row.is(Traits::AGPR_RESULT) => Kinds::AGPR,
                false => Kinds::VGPR,
            };
            visit(Slot::typed(row.dst, kinds, DST_BIT, target), &mut self.dst)?;
        }
        if row.names_mask(target) {
            let any = match self.encoding {
                Encoding::E32 => false,
                Encoding::E64 => true,
                Encoding::Sdwa => row.format == Format::Vopc && target.generation() >= Gfx9,
            };
            visit(Slot::typed(Type::Mask, Kinds::VCC | Kinds::ANY_SGPR.when(any), 0, target), &mut self.mask_dst)?;
        }
        for i in 0..row.sources() {
            let ty = match row.src[i] {
                _ if row.is_mix() => Type::F16,
                // llvm-mc reads the exponent of `v_ldexp_f16` as a half.
                Type::B16 if i == 1 && row.dst == Type::F16 => Type::F16,
                Type::B16 if row.is(Traits::SOURCE_SELECT_ONLY) && target.generation() < Gfx12 => Type::B32,
                Type::B16 if row.is(Traits::SOURCE_SELECT_ONLY) => Type::F16,
                Type::B16 if row.is(Traits::WIDE_LAST) && target.generation() < Gfx11 => Type::B32,
                Type::B16 if row.is(Traits::WIDE_LAST) && row.writes_mask => Type::F16,
                ty => ty,
            };
            visit(Slot::typed(ty, self.source_kinds(i, target), 1 << i, target), &mut self.src[i])?;
        }
        Ok(())
    }
}

impl DualHalf {
    /// The same operation on its own.
    pub fn to_vector(self, literal: u32, target: Target) -> Vector {
        Vector { dst: self.dst, src: self.src, literal, ..Vector::blank(self.op, Encoding::E32, target) }
    }

    pub(super) fn blank(op: Op, target: Target) -> Self {
        Self { op, dst: Operand::None, src: Vector::blank(op, Encoding::E32, target).src }
    }
}

impl Operands for DualHalf {
    fn walk<E>(&mut self, target: Target, mut visit: impl FnMut(Slot, &mut Operand) -> Result<(), E>) -> Result<(), E> {
        let mut vector = self.to_vector(0, target);
        vector.walk(target, |slot, operand| if slot.ty == Type::Mask { Ok(()) } else { visit(slot, operand) })?;
        (self.dst, self.src) = (vector.dst, vector.src);
        Ok(())
    }
}

impl VectorMemory {
    pub(super) fn blank(op: Op) -> Self {
        let none = Operand::None;
        let mode = BufferMode::empty();
        Self { op, data: none, result: none, vaddr: none, base: none, soffset: none, mode, policy: 0, offset: 0 }
    }

    /// Where an atomic's old value goes, in any format.
    pub fn returned(&self) -> Operand {
        let row = self.op.row();
        if row.format == Format::Mubuf && row.returns(self.policy) { self.data } else { self.result }
    }

    /// How many registers `vaddr` names, unless it is `off`.
    pub fn vaddr_dwords(&self) -> u8 {
        match self.op.row().format {
            Format::Mubuf if self.mode.contains(BufferMode::ADDR64) => 2,
            Format::Mubuf => self.mode.bits().count_ones() as u8,
            Format::Scratch => 1,
            _ if self.base == Operand::None => 2,
            _ => 1,
        }
    }

    /// How many registers `base` names, unless it is `off`.
    pub fn base_dwords(&self) -> u8 {
        match self.op.row().format {
            Format::Mubuf => 4,
            Format::Global => 2,
            Format::Scratch => 1,
            _ => 0,
        }
    }
}

impl Operands for VectorMemory {
    fn walk<E>(&mut self, target: Target, mut visit: impl FnMut(Slot, &mut Operand) -> Result<(), E>) -> Result<(), E> {
        let row = self.op.row();
        let Some(transfer) = row.transfer() else { return Ok(()) };
        let data = Slot::data(row.data_dwords(), target);
        let vaddr = match self.vaddr_dwords() {
            0 => Slot::registers(0, Kinds::OFF),
            dwords => Slot::registers(dwords, Kinds::VGPR | Kinds::OFF.when(row.format == Format::Scratch)),
        };
        let buffer = row.format == Format::Mubuf;
        if buffer || matches!(row.action, Action::Load(_)) {
            visit(data, &mut self.data)?;
            visit(vaddr, &mut self.vaddr)?;
        } else {
            if row.returns(self.policy) {
                visit(Slot::data(transfer.dwords(), target), &mut self.result)?;
            }
            visit(vaddr, &mut self.vaddr)?;
            visit(data, &mut self.data)?;
        }
        if let dwords @ 1.. = self.base_dwords() {
            let registers = if dwords == 1 { Kinds::ANY_SGPR } else { Kinds::PLAIN_SGPR };
            visit(Slot::registers(dwords, registers | Kinds::OFF.when(!buffer)), &mut self.base)?;
        }
        if buffer {
            let kinds = if target.generation() >= Gfx12 { Kinds::ANY_SGPR } else { Kinds::SCALAR };
            visit(Slot::registers(1, kinds), &mut self.soffset)?;
        }
        Ok(())
    }
}

impl DataShare {
    pub(super) fn blank(op: Op) -> Self {
        Self { op, dst: Operand::None, address: Operand::None, data: [Operand::None; 2], offset: 0 }
    }

    /// How many registers `dst`, `address` and each of `data` name.
    pub fn dwords(&self) -> [u8; 4] {
        let row = self.op.row();
        let Some(transfer) = row.transfer() else {
            return match row.action {
                Action::Exchange(exchange) => [1, 1, u8::from(exchange != Exchange::Swizzle), 0],
                _ => [0; 4],
            };
        };
        let (results, values) = match row.action {
            Action::Atomic(_, update) => (u8::from(row.returns(0)), update.values()),
            Action::Load(_) => (1, 0),
            _ => (0, 1),
        };
        let data = |index| transfer.dwords() * u8::from(values * transfer.count() > index);
        let address = matches!(transfer.addresses, Addresses::One | Addresses::Two(_));
        [results * transfer.count() * transfer.dwords(), address.into(), data(0), data(1)]
    }

    /// Whether the immediate is `offset0` and `offset1`.
    pub(super) fn has_two_offsets(&self) -> bool {
        self.op.row().transfer().is_some_and(|transfer| transfer.count() == 2)
    }
}

impl Operands for DataShare {
    fn walk<E>(&mut self, target: Target, mut visit: impl FnMut(Slot, &mut Operand) -> Result<(), E>) -> Result<(), E> {
        let [dst, address, first, second] = self.dwords();
        let data = |dwords| Slot::data(dwords, target);
        let slots = [data(dst), Slot::registers(address, Kinds::VGPR), data(first), data(second)];
        let operands = [&mut self.dst, &mut self.address].into_iter().chain(&mut self.data);
        slots
            .into_iter()
            .zip(operands)
            .filter(|(slot, _)| slot.dwords > 0)
            .try_for_each(|(slot, operand)| visit(slot, operand))
    }
}
