//! The float intrinsics whose operands and results differ in type.

use super::Licence;
use super::allowed::{Allowed, Nans};
use super::latitude::Float;
use crate::error::Result;
use crate::ir::lower::{Leaves, Lowering, Scalar};
use crate::ir::operation::{Cast, Elementwise, Flags, FloatOp, INSTRUCTIONS, INTRINSICS, find};
use crate::ir::syntax::{Operand, Operation, Value};
use crate::ir::types::Type::{self, Int};
use crate::term::{Format, Library, Real, Rounding, Sign};

/// One element of a call.
pub(super) struct Element<'a, 'g> {
    pub name: &'a str,
    pub licence: Licence,
    /// The operands that are not metadata, and the scalar type of each.
    pub leaves: &'a [Scalar<'g>],
    pub types: &'a [&'a Type],
    /// The scalar type of the result, or of each of its fields.
    pub results: &'a [&'a Type],
    /// The text of each metadata operand.
    pub metadata: &'a [&'a str],
}

pub(super) fn rounding_named(name: &str) -> Option<Rounding> {
    match name {
        "round.tonearest" => Some(Rounding::NearestEven),
        "round.upward" => Some(Rounding::Up),
        "round.downward" => Some(Rounding::Down),
        "round.towardzero" => Some(Rounding::TowardZero),
        "round.tonearestaway" => Some(Rounding::NearestAway),
        _ => None,
    }
}

/// An integer, as an operand of a function that takes it as `f64`.
fn exponent(leaf: Scalar<'_>) -> Allowed<'_> {
    Allowed::from(Real::from_integer(Format::Double, Sign::Signed, leaf.value)).unknown_if(leaf.is_vague())
}

impl<'g> Lowering<'g> {
    /// Nothing if it is none of these, or has other types than it can.
    pub(in crate::ir::lower) fn float_intrinsic(
        &mut self,
        name: &str,
        call: &Operation,
        args: &[Leaves<'g>],
    ) -> Result<Option<Leaves<'g>>> {
        let text =
            |operand: &'_ Operand| if let Value::Metadata(text) = &operand.value { Some(text.clone()) } else { None };
        let metadata: Vec<_> = call.operands.iter().filter_map(text).collect();
        let metadata: Vec<_> = metadata.iter().map(String::as_str).collect();
        let (types, args): (Vec<_>, Vec<_>) = call
            .operands
            .iter()
            .zip(args)
            .filter(|(_, arg)| !arg.is_empty())
            .map(|(operand, arg)| (&operand.ty, arg))
            .unzip();
        let results = if let Type::Struct { fields, .. } = &call.ty { fields.iter().collect() } else { vec![&call.ty] };
        if !types.iter().chain(&results).any(|ty| ty.is_float()) || types.is_empty() || results.is_empty() {
            return Ok(None);
        }
        let licence = Licence { flags: call.flags | self.float_rules.flags, ulps: call.promises.ulps };
        if let Some(found) = self.whole_vectors(name, licence, &types, &call.ty, &args)? {
            return Ok(Some(found));
        }
        let length = types[0].vector_length();
        let is_alike = |ty: &&Type| ty.scalar().bits() > 0 && ty.vector_length() == length;
        if !results.iter().all(is_alike) || !types.iter().all(|ty| is_alike(ty) || matches!(ty, Int(_))) {
            return Ok(None);
        }
        let [types, results] = [types, results].map(|types| types.into_iter().map(Type::scalar).collect::<Vec<_>>());
        let mut fields = vec![Vec::new(); results.len()];
        for at in 0..args[0].len() {
            self.spend(1)?;
            let leaves: Vec<_> = args.iter().map(|arg| arg[at % arg.len()]).collect();
            let element =
                Element { name, licence, leaves: &leaves, types: &types, results: &results, metadata: &metadata };
            let Some(found) = self.float_element(&element)? else { return Ok(None) };
            let floats = || types.iter().zip(&leaves).filter_map(|(ty, &leaf)| Some((Format::of(ty)?, leaf)));
            for ((field, ty), result) in fields.iter_mut().zip(&results).zip(found) {
                let result =
                    floats().fold(result, |result, (format, leaf)| result.promising(licence.flags, format, leaf));
                field.push(Format::of(ty).map_or(result, |format| result.relaxed(self.float_rules.flags, format)));
            }
        }
        Ok(Some(fields.concat()))
    }

    /// The reductions, and the others that do not work element by element.
    fn whole_vectors(
        &mut self,
        name: &str,
        licence: Licence,
        types: &[&Type],
        result: &Type,
        args: &[&Leaves<'g>],
    ) -> Result<Option<Leaves<'g>>> {
        let leaves: Vec<_> = args.iter().copied().flatten().copied().collect();
        let step = match (name.strip_prefix("vector.reduce."), types) {
            (Some(op @ ("fadd" | "fmul")), [start, Type::Vector(_, element)])
                if **element == **start && *start == result =>
            {
                find(INSTRUCTIONS, op)
            }
            (Some(op @ ("fmin" | "fmax" | "fminimum" | "fmaximum")), [Type::Vector(_, element)])
                if **element == *result =>
            {
                find(INTRINSICS, &op[1..]).or(find(INTRINSICS, &format!("{}num", &op[1..])))
            }
            _ => return Ok(self.amdgcn_vectors(name, types, result, &leaves)),
        };
        let Some(step) = step else { return Ok(None) };
        let reduce = |total, &leaf| self.elementwise(step, licence.flags, &[total, leaf], result, result);
        let total = leaves[1..].iter().try_fold(leaves[0], reduce)?;
        // The order is open, and a signalling NaN hides what it meets first.
        let is_unordered = name.ends_with("fmin") || name.ends_with("fmax");
        let signalling = Format::of(result).filter(|_| is_unordered).map(|format| total.allowed(format).signals);
        Ok(Some(vec![signalling.map_or(total, |signals| total.undefined_if(signals))]))
    }

    /// The element of each field of the result.
    pub(super) fn float_element(&mut self, element: &Element<'_, 'g>) -> Result<Option<Leaves<'g>>> {
        let Element { name, licence, leaves, types, results, metadata } = *element;
        if let Some(name) = name.strip_prefix("experimental.constrained.") {
            return Ok(self.constrained(&Element { name, ..*element })?.map(|leaf| vec![leaf]));
        }
        if let Some(found) =
            name.strip_prefix("amdgcn.").and_then(|name| self.amdgcn_float(&Element { name, ..*element }))
        {
            return Ok(Some(vec![found]));
        }
        if let ("convert.from.fp16", [Int(16)], Some(to)) = (name, types, Format::of(results[0])) {
            return Ok(Some(vec![self.convert_float(
                licence.flags,
                (Format::Half, to),
                Rounding::NearestEven,
                leaves[0],
            )]));
        }
        let Some(format) = Format::of(types[0]) else { return Ok(None) };
        let (x, own) = (leaves[0].allowed(format), types[0]);
        let result = |set: Allowed<'g>| Float::from(set).after(leaves);
        Ok(Some(match (name, &types[1..], results) {
            ("is.fpclass" | "amdgcn.class", [Int(32)], [Int(1)]) => vec![leaves[0].is_in(format, leaves[1])],
            ("fptrunc.round", [], [to]) if Cast::FloatTrunc.accepts(own, to) => {
                let found = Format::of(to).zip(metadata.first().and_then(|name| rounding_named(name)));
                let Some((to, rounding)) = found else { return Ok(None) };
                vec![self.convert_float(Flags::empty(), (format, to), rounding, leaves[0])]
            }
            ("convert.to.fp16", [], [Int(16)]) => {
                vec![self.convert_float(licence.flags, (format, Format::Half), Rounding::NearestEven, leaves[0])]
            }
            ("ldexp" | "amdgcn.ldexp", [Int(_)], [to]) if *to == own => {
                let operands = [self.as_operand(x), exponent(leaves[1])];
                let scaled = Allowed::apply(&operands, Nans::Propagate, |x| x[0].call(Library::Ldexp, x[1]));
                vec![result(self.as_result(scaled))]
            }
            ("powi", [Int(_)], [to]) if *to == own => vec![result(self.whole_power(licence, x, exponent(leaves[1])))],
            ("frexp", [], [fraction, Int(bits)]) if *fraction == own => {
                let (fraction, exponent) = self.split(leaves[0], format, *bits);
                vec![fraction, exponent.undefined_if(x.may_be_nan() | x.any_end(Real::is_infinite))]
            }
            ("modf", [], [a, b]) if *a == own && *b == own => {
                let whole = |x: Real<'g>| x.to_whole(Rounding::TowardZero);
                let part = |x: Real<'g>| x.like(0.0).or_else(x.is_infinite(), x - whole(x)).with_sign_of(x).quieted();
                let operand = self.as_operand_without_ranges(x);
                vec![result(self.exactly(operand, part)), result(self.exactly(x, whole))]
            }
            ("sincos", [], [a, b]) if *a == own && *b == own => {
                [Library::Sin, Library::Cos].map(|function| result(self.function(licence, function, &[x]))).to_vec()
            }
            ("lround" | "llround" | "lrint" | "llrint", [], [to @ Int(_)]) => {
                let rounding = if name.ends_with("round") { Rounding::NearestAway } else { Rounding::NearestEven };
                let whole = self.float(FloatOp::Round(rounding), licence, format, &[leaves[0].frozen()]);
                let cast = Elementwise::Cast(Cast::FromFloat { sign: Sign::Signed, saturates: false });
                vec![self.elementwise(cast, Flags::empty(), &[whole], own, to)?.frozen().poison_if(leaves[0].poison)]
            }
            _ => return Ok(None),
        }))
    }

    /// `frexp`, with an exponent of `bits` bits that is 0 for an infinity or a NaN.
    pub(super) fn split(&mut self, leaf: Scalar<'g>, format: Format, bits: u32) -> (Scalar<'g>, Scalar<'g>) {
        let operand = self.as_operand_without_ranges(leaf.allowed(format));
        let fraction = operand.map(|x| x.split().0).unknown_if(self.leaves_default_mode());
        let (exponent, is_open) = operand.decide(|x| x.split().1.extend(Sign::Signed, bits));
        (
            Float::from(fraction).after(&[leaf]),
            Scalar::after(&[leaf], exponent).undefined_if(is_open | fraction.unknown),
        )
    }

    /// `powi`, which may be a chain of products, and then a reciprocal.
    fn whole_power(&mut self, licence: Licence, base: Allowed<'g>, count: Allowed<'g>) -> Allowed<'g> {
        let format = base.format();
        let power = self.function(licence, Library::Pow, &[base, count]);
        let ulps = count.nominal.abs();
        let near = power.approximated(format, super::allowed::Tolerance { ulps, absolute: None });
        let is_extreme = |x: Real<'g>| !x.is_normal() | !super::approximate::reciprocal(x).is_normal();
        let is_special = base.nominal.is_zero() | !base.nominal.is_finite();
        let is_long = ulps.like(format.min_normal() as f64 / 16.0).less(ulps);
        near.unknown_if((near.any_end(is_extreme) & !is_special) | is_long)
    }
}
