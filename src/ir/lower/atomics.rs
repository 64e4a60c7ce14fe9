//! Atomic updates, fences and barriers.
//!
//! An update is a loop. In each round, one of the workitems that wait for a location loads it, computes with the
//! ordinary operations, and stores. The batch says in which order they take their turns.

use super::scalar::Scalar;
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::Needs;
use crate::ir::operation::{Elementwise, Flags, INSTRUCTIONS, INTRINSICS, find};
use crate::ir::syntax::{Access, Update};
use crate::ir::types::Type;
use crate::memory::Order;
use crate::term::{Column, Format, MemoryOp, Op, Real, Rounding, power_of_two, relation};

/// Whether a float is a multiple of 1/16 below 2^`bits`. Such numbers add up exactly, in whatever order.
fn is_coarse(x: Real<'_>, bits: i32) -> Column<'_> {
    let sixteenths = x * x.like(16.0);
    sixteenths.to_whole(Rounding::TowardZero).is(relation::EQUAL, sixteenths) & x.abs().less(x.like(power_of_two(bits)))
}

impl<'g> Lowering<'g> {
    /// `atomicrmw` or `cmpxchg` on a value of type `ty`. It gives the old value.
    pub(super) fn atomic(
        &mut self,
        update: Update,
        (pointer, pointer_ty): (Scalar<'g>, &Type),
        ty: &Type,
        operands: &[Leaves<'g>],
        access: Access,
    ) -> Result<Leaves<'g>> {
        let (graph, place) =
            (self.graph, self.place(pointer, pointer_ty, ty.store_size(), access.with(Order::UPDATE))?);
        let (location, waiting) = (place.locate(0), self.variable(1));
        waiting.assign(graph.ones(1), self.running());
        let is_summed = self.is_summed_first(update, ty, place.in_shared, location);
        let held = self.filled(ty, |zero| zero.map(|column| graph.node(Op::Variable, column.bits, &[])))?;

        graph.effect(Op::LoopStart, &[]);
        self.loop_depth += 1;
        let turn = graph.node(Op::Memory(MemoryOp::Turn), 1, &[waiting.read(), location]);
        let (outer, place) = (std::mem::replace(&mut self.mask, turn), place.within(turn));
        let old = self.load(ty, place)?;
        let element = |(index, &old)| {
            let operands: Vec<_> = operands.iter().map(|leaves| leaves[index]).collect();
            let new = self.updated(update, old, &operands, ty.scalar())?;
            let is_exact = |format: Format| {
                let [total, term] = [old, operands[0]].map(|leaf| Real { format, bits: leaf.value });
                is_coarse(total, 19) & is_coarse(term, 12)
            };
            Ok(is_summed.map_or(new, |(format, is_summed)| new.undefined_if(is_summed & !is_exact(format))))
        };
        let new = old.iter().enumerate().map(element).collect::<Result<Leaves>>()?;
        self.store(ty, &new, place)?;
        for (variable, column) in
            held.iter().zip(&old).flat_map(|(to, from)| to.columns().into_iter().zip(from.columns()))
        {
            variable.assign(turn, column);
        }
        waiting.assign(turn, turn.zero());
        graph.effect(Op::Repeat, &[waiting.read()]);
        self.loop_depth -= 1;
        self.mask = outer;

        let mut result: Leaves = held.iter().zip(&old).map(|(held, _)| held.map(|variable| variable.read())).collect();
        if !ty.is_pointer() {
            result.iter_mut().for_each(|leaf| leaf.object = leaf.object.zero());
        }
        if update == Update::CompareExchange {
            result.push(Scalar::mixing(&[result[0], operands[0][0]], result[0].value.equals(operands[0][0].value)));
        }
        Ok(result)
    }

    /// For a float sum, the waves in which llc's atomic optimiser may add the lanes' values up before one lane makes the
    /// atomic: those with several lanes, all at one location. No order of the lanes rounds as that does.
    fn is_summed_first(
        &self,
        update: Update,
        ty: &Type,
        mask: Column<'g>,
        location: Column<'g>,
    ) -> Option<(Format, Column<'g>)> {
        let is_sum = matches!((update, ty), (Update::Apply("fadd" | "fsub"), Type::Float | Type::Double));
        let format = Format::of(ty).filter(|_| is_sum)?;
        let lanes = |condition: Column<'g>| self.graph.node(Op::Ballot, 64, &[condition]);
        let (on, first) = (lanes(mask), self.graph.node(Op::FirstLane, 32, &[mask, location]));
        Some((format, on.like(1u8).below(on.count_ones()) & lanes(mask & location.differs(first)).none()))
    }

    fn updated(&mut self, update: Update, old: Scalar<'g>, operands: &[Scalar<'g>], ty: &Type) -> Result<Scalar<'g>> {
        let (x, y) = (old.value, operands[0].value);
        let (mixing, one) = (|value| Scalar::mixing(&[old, operands[0]], value), x.like(1u8));
        Ok(match update {
            Update::Exchange => operands[0],
            Update::CompareExchange => mixing(x.equals(y)).select(operands[1], old),
            Update::Nand => mixing(!(x & y)),
            Update::IncrementWrapping => mixing(x.below(y).select(x + one, x.zero())),
            Update::DecrementWrapping => mixing((x.none() | y.below(x)).select(y, x - one)),
            Update::SubtractIfEnough => mixing(x.below(y).select(x, x - y)),
            Update::Apply(name) => {
                let op: Option<Elementwise> = find(INSTRUCTIONS, name).or(find(INTRINSICS, name));
                let op = op.filter(|op| op.accepts(&[ty, ty], ty));
                let op = op.ok_or_else(|| Error::input(format!("an atomic `{name}` cannot take `{ty}`")))?;
                let new = self.elementwise(op, Flags::empty(), &[old, operands[0]], ty, ty)?;
                // The memory's own adders may flush denormals whatever MODE says.
                let is_tiny = |format: Format| {
                    [x, y, new.value]
                        .map(|value| ((value & !value.sign_bit()) - one).below(value.like(format.min_normal() - 1)))
                };
                Format::of(ty).into_iter().flat_map(is_tiny).fold(new, Scalar::undefined_if)
            }
        })
    }

    pub(super) fn fence(&mut self, order: Order) {
        self.facts.needs |= Needs::FENCES;
        let note = MemoryOp::Note { bytes: 0, store: false, volatile: false, order };
        self.graph.effect(Op::Memory(note), &[self.running(), self.graph.zero(64)]);
    }

    pub(super) fn barrier(&mut self) {
        self.facts.needs |= Needs::LANES | Needs::BARRIER;
        self.graph.effect(Op::Memory(MemoryOp::Barrier), &[self.running()]);
    }
}
