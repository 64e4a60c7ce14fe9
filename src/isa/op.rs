//! What follows from an instruction's row on a given processor.

use super::format::Format;
use super::symbolic::RETURN;
use super::table::{self, NO, ROWS};
use super::{Action, Arg, Exchange, FlagTo, Op, Part, Returns, Row, Traits, Transfer, Type, Vector};
use crate::alu::Func;
use crate::target::{Generation, Target};

impl Op {
    /// Every instruction of the table.
    pub fn all() -> impl Iterator<Item = Op> {
        (0..ROWS.len() as u16).map(Op)
    }

    /// The instruction's row.
    #[inline]
    pub(crate) fn row(self) -> &'static Row {
        &ROWS[usize::from(self.0)]
    }

    /// The mnemonic that `target` knows it by, without a suffix for the encoding.
    #[inline]
    pub fn name(self, target: Target) -> &'static str {
        let names = &self.row().names;
        names.iter().rfind(|name| !name.alias && name.since <= target.generation()).unwrap_or(&names[0]).text
    }

    /// Whether `target` has the instruction.
    #[inline]
    pub fn exists_on(self, target: Target) -> bool {
        let row = self.row();
        row.opcode(target) != NO && row.processors.contains(target)
    }

    /// Whether a 16-bit result leaves the rest of its VGPR alone. Otherwise the rest becomes zero.
    pub fn keeps_high_half(self, target: Target) -> bool {
        let row = self.row();
        match (target.generation(), row.action) {
            (_, Action::Mix(_, Part::Low | Part::High)) => true,
            (Generation::Gfx9, Action::Compute(compute)) if compute.func == Func::MadF16 => !row.is(Traits::NO_OP_SEL),
            (Generation::Gfx9, _) => row.has_op_sel(target),
            (generation, _) => generation >= Generation::Gfx10,
        }
    }
}

impl Row {
    pub(super) fn opcode(&self, target: Target) -> u16 {
        self.opcodes[table::column(target.generation())]
    }

    /// The format of the shortest encoding.
    pub(super) fn format_on(&self, target: Target) -> Format {
        self.format_of(self.opcode(target))
    }

    /// No opcode of a 32-bit vector format passes 255, so one that does is VOP3's.
    pub(super) const fn format_of(&self, opcode: u16) -> Format {
        if self.format.is_short_vector() && opcode > 255 { Format::Vop3 } else { self.format }
    }

    pub(super) fn is(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    #[inline]
    pub(super) fn sources(&self) -> usize {
        self.src.iter().take_while(|&&ty| ty != Type::None).count()
    }

    /// How many sources there are besides a lane mask.
    pub(super) fn value_sources(&self) -> usize {
        self.sources() - usize::from(self.src[2] == Type::Mask)
    }

    /// How many bits of a written `op_sel` come before the destination's. An accumulator has one.
    pub(super) fn selected_sources(&self) -> usize {
        self.value_sources() + usize::from(self.accumulates() || self.is(Traits::BYTE_SELECT))
    }

    pub(crate) fn transfer(&self) -> Option<Transfer> {
        self.action.transfer()
    }

    /// Whether, under this cache policy, it is an atomic that gives the old value.
    pub(super) fn returns(&self, policy: u16) -> bool {
        matches!(self.action, Action::Atomic(_, update) if match update.returns {
            Returns::Never => false,
            Returns::Always => true,
            Returns::IfAsked => policy & RETURN != 0,
        })
    }

    /// How many registers the data operand of a memory format other than DS names.
    pub(super) fn data_dwords(&self) -> u8 {
        match self.action {
            Action::Atomic(transfer, update) => transfer.dwords() * update.values(),
            _ => self.transfer().map_or(0, Transfer::dwords),
        }
    }

    /// Whether it is a permlane whose `op_sel` field holds `fi` and `bound_ctrl`.
    pub(super) fn has_lane_controls(&self) -> bool {
        matches!(self.action, Action::Exchange(Exchange::Row { .. } | Exchange::Swap(_)))
    }

    /// Whether it can be either half of a VOPD pair. The first half's opcode has four bits.
    pub(crate) fn fits_either_half(&self) -> bool {
        self.dual.is_some_and(|opcode| opcode < 16)
    }

    /// Whether VCC is a further source, beside those written. Only `v_div_fmas` has one.
    pub fn reads_vcc(&self) -> bool {
        self.is(Traits::READS_VCC)
    }

    /// Whether each half of a packed source has its own `op_sel` and `neg` bits.
    pub(crate) fn modifies_each_half(&self) -> bool {
        self.format == Format::Vop3p
    }

    /// Whether an inline constant fills both halves of a source of type `ty`. Otherwise the high one is zero.
    pub(crate) fn repeats_inline(&self, ty: Type, target: Target) -> bool {
        target.generation() >= Generation::Gfx11
            && (ty == Type::PackedBf16 || ty == Type::PackedF16 && !self.modifies_each_half())
    }

    /// The bits of `op_sel` that hold the number of a byte, from its low bit up.
    pub(super) fn byte_bits(&self) -> Option<[u8; 2]> {
        self.is(Traits::BYTE_SELECT).then_some(if self.sources() == 1 { [2, 1] } else { [4, 8] })
    }

    /// Whether SDWA has `dst_sel` and `dst_unused`.
    pub(super) fn selects_result(&self) -> bool {
        self.dst != Type::None && !self.is(Traits::SOURCE_SELECT_ONLY)
    }

    pub(super) fn is_mix(&self) -> bool {
        matches!(self.action, Action::Mix(..))
    }

    /// Whether its function has this argument.
    pub(super) fn takes(&self, arg: Arg) -> bool {
        matches!(self.action, Action::Compute(compute) if compute.args.contains(&arg))
    }

    /// Whether it reads its destination, as `v_fmac_f32` does.
    pub(super) fn accumulates(&self) -> bool {
        self.takes(Arg::Dst)
    }

    /// Whether its function's flag goes to EXEC, as that of `v_cmpx` does.
    pub(crate) fn flags_exec(&self) -> bool {
        matches!(self.action, Action::Compute(compute) if compute.flag == FlagTo::Exec)
    }

    pub(super) fn saturates(&self) -> bool {
        matches!(self.action, Action::Compute(compute) if compute.saturating.is_some())
    }

    /// The operands that are half a register, as bits of `op_sel`.
    pub(super) fn halves(&self) -> u8 {
        let [a, b, c, dst] = [self.src[0], self.src[1], self.src[2], self.dst].map(|ty| u8::from(ty.is_16_bit()));
        if self.format == Format::Vop3p || self.class == super::Class::ScalarTrans {
            return 0;
        }
        a | b << 1 | c << 2 | dst << 3
    }

    /// Whether `op_sel` can be written beside whole registers.
    pub(super) fn has_op_sel(&self, target: Target) -> bool {
        match self.format_on(target) {
            Format::Vop3p => !self.traits.intersects(Traits::AGPR_SOURCE | Traits::AGPR_RESULT),
            Format::Vop3 if self.is(Traits::NO_OP_SEL) => false,
            // GFX12 writes it as `byte_sel`.
            Format::Vop3 if self.is(Traits::BYTE_SELECT) => target.generation() < Generation::Gfx12,
            // GFX11 took it from those that GFX8 has as VOP2, apart from sums and differences.
            Format::Vop3 if self.format == Format::Vop2 && target.generation() >= Generation::Gfx11 => {
                self.halves() != 0 && self.saturates()
            }
            Format::Vop3 => target.generation() >= Generation::Gfx9 && self.halves() != 0,
            _ => false,
        }
    }
}

impl Vector {
    /// The byte that an instruction on one 8-bit float names.
    pub(super) fn selected_byte(&self) -> Option<u8> {
        let [low, high] = self.op.row().byte_bits()?.map(|bit| u8::from(self.modifiers.op_sel & bit != 0));
        Some(low | high << 1)
    }

    /// The byte of the source that is read, if `op_sel` can name one.
    pub(crate) fn source_byte(&self) -> Option<u8> {
        self.selected_byte().filter(|_| self.op.row().sources() == 1)
    }

    /// The byte of the destination that is written, if the others are kept.
    pub(crate) fn result_byte(&self) -> Option<u8> {
        self.selected_byte().filter(|_| self.op.row().sources() > 1)
    }
}
