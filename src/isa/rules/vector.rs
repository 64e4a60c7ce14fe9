//! The rules of the vector ALU: encodings, modifiers, the constant bus and dual issue.

use super::{Checked, Fault, operands, require};
use crate::isa::format::Format;
use crate::isa::slots::{DST_BIT, Operands, Slot};
use crate::isa::{
    Action, Dual, Encoding, Modifiers, Operand, Pattern, Row, Select, Sgpr, Special, Traits, Type, Vector,
};
use crate::target::Generation::*;
use crate::target::Target;

/// The distinct scalar values that a vector instruction reads.
struct ConstantBus {
    values: [(Operand, u8); 2],
    used: usize,
    limit: usize,
}

impl ConstantBus {
    fn new(limit: usize) -> Self {
        Self { values: [(Operand::None, 0); 2], used: 0, limit }
    }

    /// Takes the operand at `position` on.
    fn carry(&mut self, operand: Operand, dwords: u8, position: u8) -> Checked {
        let value = match operand {
            Operand::Sgpr(Sgpr::NULL) | Operand::Special(Special::LdsDirect) => return Ok(()),
            Operand::Sgpr(_) | Operand::Special(_) | Operand::Literal => (operand, dwords),
            _ => return Ok(()),
        };
        if self.values[..self.used].contains(&value) {
            return Ok(());
        }
        if self.used == self.limit {
            let problem = match self.limit {
                1 => "is one scalar source too many: the constant bus carries one SGPR or literal",
                _ => "is one scalar source too many: the constant bus carries two SGPRs or literals",
            };
            return Err(Fault::Operand(position, problem));
        }
        self.values[self.used] = value;
        self.used += 1;
        Ok(())
    }

    fn carry_sources(&mut self, mut instruction: impl Operands, mut position: u8, target: Target) -> Checked {
        instruction.walk(target, |slot: Slot, &mut operand| {
            position += 1;
            if slot.is_source() { self.carry(operand, slot.dwords, position - 1) } else { Ok(()) }
        })
    }
}

impl Row {
    #[inline]
    pub(in crate::isa) fn has_encoding(&self, encoding: Encoding, target: Target) -> bool {
        let short = self.format_on(target).is_short_vector();
        let only_short = short && (self.is(Traits::SHORT_ONLY) || self.constant.is_some());
        let generation = target.generation();
        match encoding {
            Encoding::E32 => short,
            Encoding::E64 => !only_short,
            Encoding::Sdwa => {
                short
                    && !only_short
                    && !self.has_lane_controls()
                    && (Gfx8..=Gfx10).contains(&generation)
                    && self.src[0].dwords(target) == 1
                    && (self.dst.dwords(target) <= 1 || self.is(Traits::SOURCE_SELECT_ONLY))
                    && (generation == Gfx8 || !self.accumulates())
                    && (generation == Gfx10 || !matches!(self.action, Action::MoveRelative { .. }))
            }
        }
    }

    /// The sources whose sign `neg` and `abs` change, as a mask.
    pub(in crate::isa) fn signed_sources(&self) -> u8 {
        let [a, b, c] = self.src.map(|ty| u8::from(ty.holds_floats()));
        if self.is(Traits::SIGN_MODIFIERS) { 0b011 } else { a | b << 1 | c << 2 }
    }

    fn has_clamp(&self, target: Target) -> bool {
        let asked = self.saturates() || self.src[0].holds_floats();
        let selects = self.has_op_sel(target) && self.action != Action::BitOp3;
        !self.is(Traits::NO_CLAMP)
            && !self.is_bare_conversion(target)
            && (self.dst.holds_floats() || selects || asked && target.generation() >= Gfx8)
    }

    fn is_bare_conversion(&self, target: Target) -> bool {
        self.is(Traits::SOURCE_SELECT_ONLY) && target.generation() >= Gfx12
    }

    fn has_omod(&self, target: Target) -> bool {
        let usual = self.format != Format::Vop3p && self.dst.is_float();
        (self.is(Traits::OMOD) || usual && !self.is(Traits::NO_OMOD)) && !self.is_bare_conversion(target)
    }
}

pub(super) fn vector(vector: &Vector, target: Target) -> Checked {
    let row = vector.op.row();
    require(row.has_encoding(vector.encoding, target), "the instruction does not have this encoding")?;
    if let Some(problem) = vector.dpp.and_then(|dpp| dpp.problem(row, vector.encoding, target)) {
        return Err(Fault::Whole(problem));
    }
    operands(*vector, 0, target)?;
    if !vector.is_plain() {
        modifiers(vector, target)?;
    }
    if vector.encoding == Encoding::E32 && target.generation() >= Gfx11 {
        short_halves(vector)?;
    }
    let wide_bus = target.generation() >= Gfx10 && !row.is(Traits::NARROW_BUS);
    let lane_in_m0 = row.action == Action::WriteLane && vector.src[1] == Operand::Sgpr(Sgpr::M0);
    let mut bus = ConstantBus::new(if wide_bus || lane_in_m0 { 2 } else { 1 });
    if matches!(row.action, Action::MoveRelative { .. }) {
        bus.carry(Operand::Sgpr(Sgpr::M0), 1, 0)?;
    }
    if row.reads_vcc() {
        bus.carry(Operand::Sgpr(Sgpr::VCC), 2, 0)?;
    }
    let on_bus = |source: &&Operand| matches!(source, Operand::Sgpr(_) | Operand::Special(_) | Operand::Literal);
    if vector.src.iter().filter(on_bus).count() + bus.used > 1 {
        bus.carry_sources(*vector, 0, target)?;
    }
    Ok(())
}

/// From GFX11 on, a 32-bit encoding spends the top bit of a 16-bit operand's number on the half.
fn short_halves(vector: &Vector) -> Checked {
    let halves = vector.op.row().halves();
    let fits = |(bit, operand): (u8, Operand)| match operand {
        _ if halves & bit == 0 => true,
        Operand::Vgpr(number) => number < 128,
        _ => vector.modifiers.op_sel & bit == 0,
    };
    let mut operands = [1, 2, 4].into_iter().zip(vector.src).chain([(DST_BIT, vector.dst)]);
    require(halves == 0 || operands.all(fits), "the 32-bit encoding reaches only the halves of v0 to v127")
}

fn modifiers(vector: &Vector, target: Target) -> Checked {
    let row = vector.op.row();
    let generation = target.generation();
    let Modifiers { neg, abs, op_sel, extra, omod, clamp, .. } = vector.modifiers;
    let signs = "only float sources take `neg` and `abs`";
    let no_omod = "the instruction takes no output multiplier";
    match vector.encoding {
        Encoding::E32 => {
            // DPP16's word has room for the signs.
            let has_signs = vector.dpp.is_some_and(|dpp| matches!(dpp.pattern, Pattern::Control(_)));
            let kept = if has_signs { row.signed_sources() } else { 0 };
            let plain = Modifiers { op_sel, neg: neg & kept, abs: abs & kept, ..Modifiers::default() };
            require(vector.modifiers == plain, "the 32-bit encoding takes no modifiers")?;
            let halves = if generation >= Gfx11 { row.halves() } else { 0 };
            require(op_sel & !halves == 0, "the 32-bit encoding takes no `op_sel`")
        }
        Encoding::E64 => {
            require(row.format == Format::Vop3p || (neg | abs) & !row.signed_sources() == 0, signs)?;
            let carries = row.writes_mask && row.format != Format::Vopc;
            require(!carries || abs == 0, "an instruction that also writes a lane mask takes no `abs`")?;
            require(
                !clamp || row.has_clamp(target) && (!carries || generation >= Gfx8),
                "the instruction takes no `clamp`",
            )?;
            require(omod == 0 || row.has_omod(target), no_omod)?;
            let selects =
                row.has_op_sel(target) || generation >= Gfx11 && (row.halves() != 0 || row.is(Traits::BYTE_SELECT));
            require(
                op_sel == 0 || selects || row.has_lane_controls() && op_sel < 4,
                "the instruction takes no `op_sel`",
            )
        }
        Encoding::Sdwa => {
            require((neg | abs) & !row.signed_sources() == 0, signs)?;
            require(
                extra & row.signed_sources() == 0 || row.is(Traits::SIGN_MODIFIERS),
                "only integer sources take `sext`",
            )?;
            require(op_sel == 0, "SDWA takes no `op_sel`")?;
            require(!clamp || row.format != Format::Vopc || generation == Gfx8, "an SDWA compare takes no `clamp`")?;
            require(omod == 0 || generation >= Gfx9 && row.dst.holds_floats(), no_omod)?;
            let whole = vector.modifiers.dst_sel == Select::Dword;
            require(
                whole && extra == 0 || !row.is(Traits::SOURCE_SELECT_ONLY),
                "the conversion takes no `dst_sel` and no `sext`",
            )?;
            require(whole || !row.accumulates(), "an accumulating instruction needs `dst_sel:DWORD`")
        }
    }
}

impl Vector {
    /// Whether each modifier has a known effect. Assemblers take some that no manual explains.
    pub(in crate::isa) fn is_modelled(&self) -> bool {
        let row = self.op.row();
        if self.dpp.is_some() && matches!(row.action, Action::Hint | Action::MoveRelative { .. }) {
            return false;
        }
        if self.is_plain() || row.has_lane_controls() {
            return true;
        }
        let Modifiers { neg, abs, op_sel, extra, omod, clamp, .. } = self.modifiers;
        let packed = row.format == Format::Vop3p;
        let [a, b, c] = row.src.map(|ty| u8::from(row.is_mix() || !matches!(ty, Type::None | Type::B32 | Type::F32)));
        let selectable = match row.byte_bits() {
            Some([low, high]) => low | high,
            None if packed => a | b << 1 | c << 2,
            None => row.halves(),
        };
        // No manual says what one sign bit does to two floats, or what `neg_hi` does to the accumulator of their dot.
        let pairs = row.src[0].is_short_floats();
        let unclear = if packed { abs & !selectable } else { (neg | abs) & 3 };
        if pairs && (unclear != 0 || self.encoding == Encoding::Sdwa) {
            return false;
        }
        let unselected = ((1 << row.sources()) - 1) & !selectable;
        (!clamp || row.saturates() || row.dst.holds_floats() || row.src[0].holds_floats())
            && (omod == 0 || row.dst.is_float())
            && (neg | abs) & !row.signed_sources() == 0
            && op_sel & !selectable == 0
            && (!packed || extra & unselected == unselected && (abs == 0 || row.dst.holds_floats()))
    }
}

pub(super) fn dual(dual: &Dual, target: Target) -> Checked {
    let [x, y] = dual.halves;
    require(target.generation() >= Gfx11 && target.lanes() == 32, "dual issue needs GFX11 and wave32")?;
    require(x.op.row().fits_either_half(), "the first operation can only come second")?;
    require(y.op.row().dual.is_some() && y.op.exists_on(target), "the second operation cannot be paired")?;
    let second = operands(x, 0, target)?;
    operands(y, second, target)?;

    let mut bus = ConstantBus::new(2);
    if x.op.row().src[2] == Type::Mask || y.op.row().src[2] == Type::Mask {
        // It takes a place even where `vcc_lo` is also named.
        bus.carry(Operand::Sgpr(Sgpr::VCC), 2, 0)?;
    }
    bus.carry_sources(x, 0, target)?;
    bus.carry_sources(y, second, target)?;

    // Both may read one VGPR, which llvm-mc refuses and the hardware runs.
    let clash =
        |a, b, banks| matches!((a, b), (Operand::Vgpr(a), Operand::Vgpr(b)) if a != b && a % banks == b % banks);
    require(x.dst != y.dst && !clash(x.dst, y.dst, 2), "one destination must be even and the other odd")?;
    let [x_third, y_third] = dual.halves.map(|half| if half.op.row().accumulates() { half.dst } else { half.src[2] });
    // GFX12 feeds the second of two moves through another port.
    let two_moves = target.generation() >= Gfx12 && x.op == y.op && x.op.row().sources() == 1;
    let apart = !clash(x.src[0], y.src[0], 4) && !clash(x.src[1], y.src[1], 4) && !clash(x_third, y_third, 2);
    require(apart || two_moves, "sources in the same position must be in different VGPR banks")
}
