//! Intrinsics in which lanes read each other's values.
//!
//! Each is a choice of a source lane for every lane. A source that does not run here gives what the manuals
//! promise for DPP and the permlanes, and otherwise an undefined value.

use super::intrinsics::literal;
use super::scalar::Scalar;
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::Needs;
use crate::ir::syntax::Operation;
use crate::ir::types::Type::{self, Int};
use crate::target::Generation;
use crate::term::Sign::{Signed, Unsigned};
use crate::term::{Column, Op};

/// The lane that each lane reads.
#[derive(Clone, Copy)]
struct Source<'g> {
    lane: Column<'g>,
    /// Whether there is such a lane.
    exists: Column<'g>,
}

impl<'g> From<Column<'g>> for Source<'g> {
    fn from(lane: Column<'g>) -> Self {
        Self { lane, exists: lane.graph.ones(1) }
    }
}

/// What `column` is in lane `source` of the same wave.
fn shuffle<'g>(column: Column<'g>, source: Column<'g>) -> Column<'g> {
    if column.as_constant().is_some() {
        return column;
    }
    let word = |start: u32| {
        let bits = (column.bits - start).min(32);
        column.graph.node(Op::Shuffle, bits, &[source, column.field(start, bits)]).place(start, column.bits)
    };
    (0..column.bits).step_by(32).map(word).fold(column.zero(), |all, word| all | word)
}

/// `lane` with its low `bits` bits taken from `low`.
fn within<'g>(lane: Column<'g>, bits: u32, low: Column<'g>) -> Column<'g> {
    let mask = lane.like((1u32 << bits) - 1);
    lane & !mask | low.resize(32) & mask
}

/// The lane of its group of `1 << bits` that each lane's field of `selectors` names.
fn selected<'g>(lane: Column<'g>, bits: u32, selectors: Column<'g>) -> Column<'g> {
    let at = lane.resize(bits).resize(selectors.bits) * selectors.like(bits);
    within(lane, bits, selectors.shift_right(Unsigned, at))
}

/// The source under a `dpp_ctrl`. `is_gcn` is for GFX8 and GFX9, which have patterns that cross rows.
fn dpp_source(lane: Column<'_>, control: u64, is_gcn: bool) -> Option<Source<'_>> {
    let (number, count) = (|number: u32| lane.like(number), lane.like(control & 15));
    let in_row = |source| Source { lane: source, exists: (source ^ lane).below(number(16)) };
    let in_wave = |source| Source { lane: source, exists: source.below(number(64)) };
    Some(match (control, is_gcn) {
        (..=0xff, _) => selected(lane, 2, lane.like(control)).into(),
        (0x101..=0x10f, _) => in_row(lane + count),
        (0x111..=0x11f, _) => in_row(lane - count),
        (0x121..=0x12f, _) => within(lane, 4, lane - count).into(),
        (0x130, true) => in_wave(lane + number(1)),
        (0x134, true) => (lane + number(1)).into(),
        (0x138, true) => in_wave(lane - number(1)),
        (0x13c, true) => (lane - number(1)).into(),
        (0x140, _) => within(lane, 4, !lane).into(),
        (0x141, _) => within(lane, 3, !lane).into(),
        (0x142, true) => in_wave((lane | number(15)) - number(16)),
        (0x143, true) => in_wave((lane | number(31)) - number(32)),
        (0x150..0x160, _) => within(lane, 4, count).into(),
        (0x160..0x170, false) => (lane ^ count).into(),
        _ => return None,
    })
}

/// The source under the offset of `ds_swizzle_b32`. GFX9 added the rotations and the FFT pattern.
fn swizzle_source(lane: Column<'_>, offset: u64, is_gfx9_on: bool) -> Option<Column<'_>> {
    let [low, middle, high] = [0, 5, 10].map(|at| lane.like(offset >> at & 31));
    let source = match offset >> 8 {
        ..0x80 => (lane & low | middle) ^ high,
        0x80 => selected(lane, 2, lane.like(offset)),
        0xc0..0xe0 if is_gfx9_on => {
            lane & low | (if offset & 1 << 10 == 0 { lane + middle } else { lane - middle }) & !low
        }
        0xe0..0x100 if is_gfx9_on => lane & low | lane.reverse_bits().field(27 + (offset & 31).count_ones(), 32),
        _ => return None,
    };
    Some(within(lane, 5, source))
}

/// A step of a reduction, and the value that leaves it as it is.
type Reduction<'g> = (fn(Column<'g>, Column<'g>) -> Column<'g>, Column<'g>);

fn reduction<'g>(name: &str, like: Column<'g>) -> Option<Reduction<'g>> {
    Some(match name {
        "add" | "sub" => (|a, b| a + b, like.zero()),
        "and" => (|a, b| a & b, like.ones()),
        "or" => (|a, b| a | b, like.zero()),
        "xor" => (|a, b| a ^ b, like.zero()),
        "umin" => (|a, b| a.below(b).select(a, b), like.ones()),
        "umax" => (|a, b| a.below(b).select(b, a), like.zero()),
        "min" => (|a, b| a.less(Signed, b).select(a, b), !like.sign_bit()),
        "max" => (|a, b| a.less(Signed, b).select(b, a), like.sign_bit()),
        _ => return None,
    })
}

impl<'g> Lowering<'g> {
    /// Whether lane `source` runs here.
    fn is_running(&self, source: Column<'g>) -> Column<'g> {
        shuffle(self.running_together(), source)
    }

    /// The value in lane `source`, undefined if that does not run here.
    fn read_from(&self, value: &[Scalar<'g>], source: Column<'g>) -> Leaves<'g> {
        let is_off = !self.is_running(source);
        let leaf = |leaf: &Scalar<'g>| {
            let read = leaf.exposed().map(|column| shuffle(column, source));
            Scalar { poison: read.poison & !is_off, ..read }.undefined_if(is_off)
        };
        value.iter().map(leaf).collect()
    }

    /// A move as DPP makes it: a lane with no source takes zero under `bound_ctrl`, and otherwise keeps `old`.
    fn moved(
        &self,
        [old, value]: [&[Scalar<'g>]; 2],
        source: Source<'g>,
        [fetch_inactive, bound_ctrl]: [bool; 2],
        enabled: Column<'g>,
    ) -> Leaves<'g> {
        let has_source = if fetch_inactive { source.exists } else { source.exists & self.is_running(source.lane) };
        let leaf = |(&old, read): (&Scalar<'g>, Scalar<'g>)| {
            let without = if bound_ctrl { old.value.zero().into() } else { old };
            Scalar::choose(enabled, Scalar::choose(has_source, read, without), old)
        };
        old.iter().zip(self.read_from(value, source.lane)).map(leaf).collect()
    }

    /// `value`, which is defined only if all lanes agree on each of `operands`.
    fn agreeing(&self, value: Leaves<'g>, operands: &[Scalar<'g>]) -> Leaves<'g> {
        let disagree = operands.iter().fold(self.graph.zero(1), |any, &operand| any | self.disagree_on(operand));
        value.into_iter().map(|leaf| leaf.undefined_if(disagree)).collect()
    }

    /// The lane that a byte address names. GFX10 and GFX11 keep each half of a wave64 to itself.
    fn addressed(&mut self, address: Scalar<'g>) -> Column<'g> {
        let by_halves = matches!(self.target.generation(), Generation::Gfx10 | Generation::Gfx11);
        let bits = if by_halves { 5 } else { self.target.lanes().ilog2() };
        self.note_narrow_use(address.value);
        within(self.lane(), bits, address.value.field(2, 32))
    }

    /// `ds.permute`: zero where no lane sends, and undefined where several do.
    fn sent(&mut self, address: Scalar<'g>, value: &[Scalar<'g>]) -> Leaves<'g> {
        let (lane, to) = (self.lane(), self.addressed(address));
        let matching = |senders, bit| senders & !(self.ballot(to.field(bit, 1)) ^ lane.field(bit, 1).spread(64));
        let senders = (0..6).fold(self.ballot(self.graph.ones(1)), matching);
        let is_open = senders.like(1u8).below(senders.count_ones()) | self.ballot(address.is_unusable()).any();
        let read = self.read_from(value, lane.like(63u8) - senders.leading_zeros().resize(32));
        read.into_iter()
            .map(|leaf| Scalar::choose(senders.any(), leaf, leaf.value.zero().into()).undefined_if(is_open))
            .collect()
    }

    fn reduced(&mut self, name: &str, operand: Scalar<'g>) -> Option<Scalar<'g>> {
        let ((step, neutral), lane) = (reduction(name, operand.value)?, self.lane());
        let own = self.running_together().select(operand.value, neutral);
        let halve = |total, bit: u32| step(total, shuffle(total, lane ^ lane.like(1u32 << bit)));
        let total = (0..self.target.lanes().ilog2()).fold(own, halve);
        let result = Scalar::from(if name == "sub" { -total } else { total });
        Some(result.undefined_if(self.ballot(operand.is_vague()).any()).poison_if(self.ballot(operand.poison).any()))
    }

    /// `update.dpp` and `mov.dpp`, whose last four operands are the control, the masks and `bound_ctrl`.
    fn dpp(&mut self, call: &Operation, values: [&[Scalar<'g>]; 2]) -> Result<Leaves<'g>> {
        let field = |index: usize| literal(call, call.operands.len() - 4 + index);
        let (lane, control) = (self.lane(), field(0)?);
        let source = dpp_source(lane, control, self.target.generation() < Generation::Gfx10);
        let source =
            source.ok_or_else(|| Error::unsupported(format!("{} has no DPP pattern {control:#x}", self.target)))?;
        let picks = |mask: u64, at| lane.like(mask).shift_right(Unsigned, lane.field(at, 2).resize(32)).resize(1);
        Ok(self.moved(values, source, [false, field(3)? != 0], picks(field(1)?, 4) & picks(field(2)?, 2)))
    }

    /// A call of `llvm.amdgcn.{name}`, if it is one of these.
    pub(super) fn lane_intrinsic(
        &mut self,
        name: &str,
        call: &Operation,
        types: &[&Type],
        args: &[Leaves<'g>],
    ) -> Result<Option<Leaves<'g>>> {
        let always = self.graph.ones(1);
        let controls = || Ok::<_, Error>([literal(call, types.len() - 2)? != 0, literal(call, types.len() - 1)? != 0]);
        let gives = |types: &[&&Type]| types.iter().all(|&&ty| *ty == call.ty);
        let unless_known = |leaves: Leaves<'g>, index: Scalar<'g>| {
            leaves.into_iter().map(|leaf| leaf.undefined_if(index.is_unusable())).collect()
        };
        let other_row = if name.starts_with("permlanex") { 16u8 } else { 0 };
        Ok(Some(match (name, types) {
            ("update.dpp", [old, value, Int(32), Int(32), Int(32), Int(1)]) if gives(&[old, value]) => {
                self.dpp(call, [&args[0], &args[1]])?
            }
            ("mov.dpp", [value, Int(32), Int(32), Int(32), Int(1)]) if gives(&[value]) => {
                let old = self.filled(value, |zero| zero.undefined_if(always))?;
                self.dpp(call, [&old, &args[0]])?
            }
            ("mov.dpp8", [value, Int(32)]) if gives(&[value]) => {
                let source = selected(self.lane(), 3, args[1][0].value);
                self.read_from(&args[0], source)
            }
            ("permlane16" | "permlanex16", [old, value, Int(32), Int(32), Int(1), Int(1)]) if gives(&[old, value]) => {
                let (lane, [low, high]) = (self.lane(), [args[2][0], args[3][0]]);
                let source = selected(lane, 4, high.value.place(32, 64) | low.value.resize(64)) ^ lane.like(other_row);
                self.agreeing(self.moved([&args[0], &args[1]], source.into(), controls()?, always), &[low, high])
            }
            ("permlane16.var" | "permlanex16.var", [old, value, Int(32), Int(1), Int(1)]) if gives(&[old, value]) => {
                let lane = self.lane();
                let source = within(lane, 4, args[2][0].value) ^ lane.like(other_row);
                unless_known(self.moved([&args[0], &args[1]], source.into(), controls()?, always), args[2][0])
            }
            ("permlane64", [value]) if gives(&[value]) && self.target.lanes() == 64 => {
                let lane = self.lane();
                self.read_from(&args[0], lane ^ lane.like(32u8))
            }
            ("permlane16.swap" | "permlane32.swap", [Int(32), Int(32), Int(1), Int(1)])
                if call.ty.leaves() == [Int(32), Int(32)] =>
            {
                let (lane, bit) = (self.lane(), if name == "permlane16.swap" { 4 } else { 5 });
                let (source, is_odd) = ((lane ^ lane.like(1u32 << bit)).into(), lane.field(bit, 1));
                let first = self.moved([&args[0], &args[1]], source, controls()?, is_odd);
                [first, self.moved([&args[1], &args[0]], source, controls()?, !is_odd)].concat()
            }
            ("ds.swizzle", [value, Int(32)]) if gives(&[value]) => {
                let source =
                    swizzle_source(self.lane(), literal(call, 1)?, self.target.generation() >= Generation::Gfx9);
                let Some(source) = source else { return Ok(None) };
                self.read_from(&args[0], source)
            }
            ("ds.bpermute" | "ds.bpermute.fi.b32", [Int(32), value]) if gives(&[value]) => {
                let source = self.addressed(args[0][0]);
                unless_known(self.read_from(&args[1], source), args[0][0])
            }
            ("ds.permute", [Int(32), value]) if gives(&[value]) => self.sent(args[0][0], &args[1]),
            ("wave.shuffle", [value, Int(32)]) if gives(&[value]) => {
                let (lanes, index) = (self.lane().like(self.target.lanes() as u32), args[1][0]);
                self.note_narrow_use(index.value);
                unless_known(self.read_from(&args[0], index.value), index.undefined_if(!index.value.below(lanes)))
            }
            ("readlane", [value, Int(32)]) if gives(&[value]) => {
                self.facts.needs |= Needs::LANES;
                self.note_narrow_use(args[1][0].value);
                self.agreeing(self.read_from(&args[0], args[1][0].value), &args[1])
            }
            ("writelane", [value, Int(32), old]) if gives(&[value, old]) => {
                // To write a lane that is off would overwrite whatever shares its register.
                self.facts.needs |= Needs::LANES;
                self.skip_if(!self.is_running(args[1][0].value) | args[1][0].is_unusable());
                let is_chosen = (self.lane() ^ args[1][0].value).resize(self.target.lanes().ilog2()).none();
                let leaves = args[0].iter().zip(&args[2]).map(|(&new, &old)| Scalar::choose(is_chosen, new, old));
                self.agreeing(leaves.collect(), &args[..2].concat())
            }
            ("set.inactive", [active, inactive]) if gives(&[active, inactive]) => {
                let running = self.running();
                args[0]
                    .iter()
                    .zip(&args[1])
                    .map(|(&active, &inactive)| Scalar::choose(running, active, inactive))
                    .collect()
            }
            ("strict.wwm" | "wwm", [value]) if gives(&[value]) => args[0].clone(),
            (_, [value @ Int(_), Int(32)])
                if let Some(name) = name.strip_prefix("wave.reduce.")
                    && gives(&[value]) =>
            {
                return Ok(self.reduced(name, args[0][0]).map(|total| vec![total]));
            }
            _ => return Ok(None),
        }))
    }
}
