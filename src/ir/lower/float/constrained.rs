//! `llvm.experimental.constrained.*`: operations that round as MODE says, and raise the exception flags.

use super::allowed::{Allowed, Nans, any};
use super::intrinsics::{Element, rounding_named};
use super::latitude::Float;
use super::rules::{HALF_OVERFLOW, OTHER_DENORMALS, ROUNDING, SINGLE_DENORMALS};
use crate::error::Result;
use crate::ir::lower::hwreg::Register;
use crate::ir::lower::{Lowering, Scalar};
use crate::ir::operation::{COMPARISONS, Cast, Elementwise, FloatOp, INSTRUCTIONS, INTRINSICS, find};
use crate::ir::types::Type::Int;
use crate::target::Generation;
use crate::term::{Column, Format, Real, Rounding, Sign, SoftOp, exception};

/// The flag for a denormal operand, of which IEEE 754 says nothing.
const DENORMAL_OPERAND: u32 = 1 << 1;
const ALL_FLAGS: u32 = 0x3f;
/// With this bit of MODE set, the vector unit raises no flags. GFX12 has no such bit.
const DX10_CLAMP: u64 = 1 << 8;

/// How one operation is to be done.
#[derive(Clone, Copy)]
struct Environment<'g> {
    /// MODE's two bits.
    rounding: Column<'g>,
    /// Whether it must raise just the flags that IEEE 754 says.
    is_strict: bool,
}

impl<'g> Lowering<'g> {
    pub(super) fn constrained(&mut self, element: &Element<'_, 'g>) -> Result<Option<Scalar<'g>>> {
        let Element { types, results, metadata, .. } = *element;
        let formats: Vec<_> = results.iter().chain(types).filter_map(|ty| Format::of(ty)).collect();
        let mode = self.register(Register::Mode);
        let [single, others] = [0, 2].map(|start| mode.value.field(start, 2));
        let rounding = if formats[0] == Format::Single { single } else { others };
        let is_mixed = formats.iter().any(|&format| format != formats[0] || format.bits() == 16);
        // Which of the two fields such an operation follows depends on how it is lowered.
        let is_unclear = (single.differs(others) & self.graph.constant(1, is_mixed))
            | mode.value.has_any_of(HALF_OVERFLOW.into())
            | mode.undefined.has_any_of((ROUNDING | SINGLE_DENORMALS | OTHER_DENORMALS).into());
        if let Some(promised) = metadata.iter().find_map(|text| rounding_named(text)) {
            let number = Rounding::OF_MODE.iter().position(|&known| known == promised);
            self.assumed_mode.names_rounding = true;
            self.skip_if(number.map_or(self.graph.ones(1), |number| rounding.differs(rounding.like(number as u8))));
        }
        self.assumed_mode.follows_rounding = true;
        let environment = Environment { rounding, is_strict: metadata.contains(&"fpexcept.strict") };
        self.found.raises_flags |= !environment.is_strict;
        self.float_rules.is_constrained = true;
        let result = self.constrained_result(element, environment);
        self.float_rules.is_constrained = false;
        self.raise(self.graph.zero(32), is_unclear.spread(32) & mode.value.like(ALL_FLAGS));
        Ok(result?.map(|leaf| leaf.undefined_if(is_unclear)))
    }

    fn constrained_result(&mut self, element: &Element<'_, 'g>, how: Environment<'g>) -> Result<Option<Scalar<'g>>> {
        let Element { name, licence, leaves, types, results, metadata } = *element;
        let (own, [result]) = (types[0], results) else { return Ok(None) };
        let plain = match name {
            "fcmp" | "fcmps" => metadata.first().and_then(|predicate| find(COMPARISONS, &format!("fcmp.{predicate}"))),
            _ => find(INSTRUCTIONS, name).or(find(INTRINSICS, name)),
        };
        let plain = plain.filter(|op| op.accepts(types, result));
        let sets: Vec<_> =
            types.iter().zip(leaves).filter_map(|(ty, leaf)| Some(leaf.allowed(Format::of(ty)?))).collect();
        let format = Format::of(result).or(Format::of(own)).unwrap_or(Format::Single);
        let mut soft = |op, sets: &[Allowed<'g>], integer| self.directed(op, format, how, sets, integer);
        let set = match (plain, name) {
            (Some(Elementwise::Float(FloatOp::Add)), _) => soft(SoftOp::Add, &sets, None),
            (Some(Elementwise::Float(FloatOp::Sub)), _) => soft(SoftOp::Add, &[sets[0], sets[1].map(|x| -x)], None),
            (Some(Elementwise::Float(FloatOp::Mul)), _) => soft(SoftOp::Mul, &sets, None),
            (Some(Elementwise::Float(FloatOp::Div)), _) => {
                soft(SoftOp::Div, &sets, None).unknown_if(self.as_operand(sets[1]).straddles_zero())
            }
            (Some(Elementwise::Float(FloatOp::Fma)), _) => soft(SoftOp::Fma, &sets, None),
            (Some(Elementwise::Float(FloatOp::Sqrt)), _) => soft(SoftOp::Sqrt, &sets, None),
            (Some(Elementwise::Float(FloatOp::MulAdd)), _) => {
                let product = soft(SoftOp::Mul, &sets[..2], None);
                let either = soft(SoftOp::Fma, &sets, None).or(soft(SoftOp::Add, &[product, sets[2]], None));
                self.found.raises_flags = true;
                either
            }
            (Some(Elementwise::Cast(Cast::FloatTrunc | Cast::FloatExtend)), _) => {
                soft(SoftOp::From(sets[0].format()), &sets, None)
            }
            (Some(Elementwise::Cast(Cast::ToFloat(sign))), _) if own.bits() <= 64 => {
                soft(SoftOp::FromInteger(sign), &[], Some(leaves[0].rearrange(|column| column.extend(sign, 64))))
            }
            (None, "ldexp") if matches!(types, [_, Int(..=64)]) && own == *result => {
                soft(SoftOp::Ldexp, &sets, Some(leaves[1].rearrange(|column| column.extend(Sign::Signed, 64))))
            }
            (Some(Elementwise::FloatCompare(predicate)), _) => {
                let is_invalid = |set: &Allowed<'g>| {
                    if name == "fcmps" { set.nominal.is_nan() } else { set.nominal.is_signalling() }
                };
                self.raise_for(how, &sets, any(sets.iter().map(is_invalid)).resize(32), self.graph.zero(32));
                return Ok(Some(self.compare_floats(predicate, format, [leaves[0], leaves[1]])));
            }
            (Some(Elementwise::Float(FloatOp::Round(_))), "rint" | "nearbyint") => {
                self.found.raises_flags = true;
                let pick = |x: Real<'g>, others, (number, way): (u8, _)| {
                    x.to_whole(way).or_else(how.rounding.equals(how.rounding.like(number)), others)
                };
                self.exactly(sets[0], |x| (0..).zip(Rounding::OF_MODE).fold(x, |others, way| pick(x, others, way)))
            }
            // The rest are as their plain forms, and leave the flags open.
            _ => {
                self.found.raises_flags = true;
                let found = match plain {
                    Some(op) => Some(self.elementwise(op, licence.flags, leaves, types[types.len() - 1], result)?),
                    None => self.float_element(element)?.map(|fields| fields[0]),
                };
                let is_directed = match plain {
                    Some(Elementwise::Float(FloatOp::Round(_) | FloatOp::Rem | FloatOp::Extreme { .. })) => false,
                    Some(Elementwise::Cast(Cast::FromFloat { .. })) => false,
                    _ => !name.ends_with("round"),
                };
                return Ok(
                    found.map(|leaf| leaf.undefined_if(how.rounding.any() & self.graph.constant(1, is_directed)))
                );
            }
        };
        Ok(Some(Float::from(Allowed { signals: self.graph.zero(1), ..set }).after(leaves)))
    }

    /// An operation on `floats`, and then on `integer`, that rounds once and raises its flags.
    fn directed(
        &mut self,
        op: SoftOp,
        format: Format,
        how: Environment<'g>,
        floats: &[Allowed<'g>],
        integer: Option<Scalar<'g>>,
    ) -> Allowed<'g> {
        let run = |floats: &[Real<'g>]| {
            let operands: Vec<_> = floats.iter().map(|x| x.bits).chain(integer.map(|leaf| leaf.value)).collect();
            Real::soft(op, format, how.rounding, &operands)
        };
        let (nominal, raised) = run(&floats.iter().map(|set| set.nominal).collect::<Vec<_>>());
        let operands: Vec<_> = floats.iter().map(|&set| self.as_operand(set)).collect();
        let result =
            if floats.is_empty() { nominal.into() } else { Allowed::apply(&operands, Nans::Propagate, |x| run(x).0) };
        let result = self.as_result(result.unknown_if(integer.map_or(self.graph.zero(1), Scalar::is_unusable)));
        // IEEE 754 lets a result be called tiny before or after it is rounded, and 0 × ∞ + NaN be valid.
        let is_borderline = nominal.has_size_in(format.min_normal(), format.min_normal() + 1);
        let adds_nan = floats.get(2).map_or(self.graph.zero(1), |addend| addend.may_be_nan());
        let open = [
            (result.unknown | result.has_choice(), ALL_FLAGS),
            (is_borderline, exception::UNDERFLOW),
            (adds_nan, exception::INVALID),
        ];
        let open = open.map(|(condition, flags)| condition.spread(32) & raised.like(flags));
        self.raise_for(how, &operands, raised, open[0] | open[1] | open[2]);
        result
    }

    /// Raises the flags of an operation on `operands`. Those in `open` may be raised or not.
    fn raise_for(&mut self, how: Environment<'g>, operands: &[Allowed<'g>], raised: Column<'g>, mut open: Column<'g>) {
        if !how.is_strict {
            return;
        }
        for set in operands {
            // A NaN that was computed by a plain operation may or may not be a signalling one.
            let may_signal = set.signals & set.may_be_nan() & !set.nominal.is_signalling();
            open = open | ((set.unknown | set.has_choice() | may_signal).spread(32) & open.like(ALL_FLAGS));
            open = open | (set.nominal.is_denormal().spread(32) & open.like(DENORMAL_OPERAND));
        }
        if self.target.generation() < Generation::Gfx12 {
            open = open | (self.register(Register::Mode).value.has_any_of(DX10_CLAMP).spread(32) & raised);
        }
        self.raise(raised & !open, open);
    }

    /// Sets the flags that any running lane has `raised`, and forgets those that one leaves `open`, unless they are set.
    fn raise(&mut self, raised: Column<'g>, open: Column<'g>) {
        if !self.assumed.reads_flags {
            return;
        }
        let of_wave = |flags: Column<'g>| {
            let flag = |bit| self.ballot(flags.field(bit, 1)).any().place(bit, 32);
            (0..ALL_FLAGS.count_ones()).map(flag).fold(flags.zero(), |all, flag| all | flag)
        };
        self.accumulate_flags(of_wave(raised), of_wave(open));
    }
}
