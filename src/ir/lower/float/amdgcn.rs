//! The float intrinsics of `llvm.amdgcn`, as far as AMD's manuals fix their results.

use std::f64::consts::TAU;

use super::Licence;
use super::allowed::{Allowed, Nans, Tolerance, any};
use super::approximate::{DIVISION_ULPS, or_hardware_flushed, reciprocal, trigonometric_error};
use super::intrinsics::Element;
use super::latitude::Float;
use crate::ir::lower::{Leaves, Lowering, Scalar};
use crate::ir::operation::Flags;
use crate::ir::types::Type::{self, Int, Vector};
use crate::target::Generation;
use crate::term::{Column, Format, Library, Real, Rounding, Sign, power_of_two, relation};

/// This, with an infinity made the largest finite number.
fn clamped(set: Allowed<'_>) -> Allowed<'_> {
    // LLVM's stand-in for the instructions clamps a NaN too.
    set.map(|x| x.with(x.bits - x.is_infinite().resize(x.bits.bits))).unknown_if(set.may_be_nan())
}

/// Whether a member may be so far from 1 that a division's helpers scale it or mend its quotient.
fn needs_scaling(set: Allowed<'_>) -> Column<'_> {
    let limit = power_of_two(set.format().max_exponent() / 4);
    let size = set.nominal.abs();
    set.unknown | set.has_choice() | !size.like(1.0 / limit).less(size) | !size.less(size.like(limit))
}

/// The face of a cube that a direction points at, its two coordinates there, and twice its major axis.
fn cube<'g>([x, y, z]: [Real<'g>; 3]) -> [Real<'g>; 4] {
    let covers = |a: Real<'g>, b: Real<'g>| !a.abs().less(b.abs());
    let by_sign = |axis: Real<'g>, negative: Real<'g>, positive| negative.or_else(axis.less(axis.like(0.0)), positive);
    let face = |axis: Real<'g>, first: f64| by_sign(axis, axis.like(first + 1.0), axis.like(first));
    let on_z = [face(z, 4.0), by_sign(z, -x, x), -y, z + z];
    let on_y = [face(y, 2.0), x, by_sign(y, -z, z), y + y];
    let on_x = [face(x, 0.0), by_sign(x, z, -z), -y, x + x];
    std::array::from_fn(|at| on_z[at].or_else(covers(z, x) & covers(z, y), on_y[at].or_else(covers(y, x), on_x[at])))
}

/// `x`, or +0 if either factor is a zero.
fn unless_zero<'g>(factors: &[Real<'g>], x: Real<'g>) -> Real<'g> {
    x.like(0.0).or_else(factors[0].is_zero() | factors[1].is_zero(), x)
}

impl<'g> Lowering<'g> {
    pub(super) fn amdgcn_float(&mut self, element: &Element<'_, 'g>) -> Option<Scalar<'g>> {
        let Element { name, licence, leaves, types, results, .. } = *element;
        let (format, generation) = (Format::of(types[0])?, self.target.generation());
        let first = leaves[0].relaxed(licence.flags & Flags::NSZ, format).float(format);
        let x = first.allowed;
        let is_before = |later| x.unknown.like(generation < later);
        // On GFX6 `frexp` is wrong for these.
        let is_misread = is_before(Generation::Gfx7) & (x.may_be_nan() | x.any_end(Real::is_infinite));
        match (name, &types[1..], results) {
            ("frexp.exp", [], [Int(bits)]) => {
                return Some(self.split(leaves[0], format, *bits).1.undefined_if(is_misread));
            }
            ("fcmp", [other, Int(32)], [Int(bits)]) if *other == types[0] && *bits as usize == self.target.lanes() => {
                let predicate = leaves[2].value.as_constant()?.try_into().ok().filter(|predicate| *predicate < 16)?;
                let holds = self.compare_floats(predicate, format, [leaves[0], leaves[1]]);
                return Some(self.votes(holds, *bits));
            }
            ("cvt.pk.u8", [Int(32), Int(32)], [Int(32)]) => {
                let (byte, is_open) = x.decide(|x| x.to_integer(Sign::Unsigned, 8).0);
                let start = leaves[1].value.resize(2).place(3, 32);
                let rest = leaves[2].value & !start.like(0xffu8).shift_left(start);
                // The manuals do not say how it rounds.
                let is_whole = x.nominal.is(relation::EQUAL, x.nominal.to_whole(Rounding::TowardZero));
                let packed = Scalar::mixing(&leaves[1..], rest | byte.resize(32).shift_left(start));
                self.found.raises_flags = true;
                return Some(packed.poison_if(leaves[0].poison).undefined_if(is_open | x.has_choice() | !is_whole));
            }
            ("div.fmas", [b, c, Int(1)], [result]) if [b, c, result].iter().all(|ty| **ty == types[0]) => {
                let [b, c] = [1, 2].map(|at| leaves[at].allowed(format));
                let fused = self.fuse(Licence::default(), [x, b], c).unknown_if(leaves[3].value | leaves[3].is_vague());
                return Some(Float::from(fused).after(leaves));
            }
            _ if results != [types[0]] || types.iter().any(|ty| *ty != types[0]) => return None,
            _ => {}
        }
        let sets: Vec<_> = leaves.iter().map(|leaf| leaf.allowed(format)).collect();
        let root_reciprocal = |x: Real<'g>| reciprocal(x.sqrt());
        let call = |function| move |x: Real<'g>| x.call(function, x);
        let result = match (name, sets.len()) {
            ("frexp.mant", 1) => return Some(self.split(leaves[0], format, 32).0.undefined_if(is_misread)),
            ("rcp", 1) => self.hardware_reciprocal(first),
            ("sqrt", 1) => {
                let licence = Licence { flags: Flags::AFN, ulps: None };
                return Some(self.square_root(licence, x).after(leaves));
            }
            ("rsq", 1) => self.by_hardware_with_pole(x, root_reciprocal),
            ("rsq.clamp", 1) => clamped(self.by_hardware_with_pole(x, root_reciprocal)),
            ("rcp.legacy" | "rsq.legacy", 1) => {
                let plain = if name == "rcp.legacy" {
                    self.hardware_reciprocal(first)
                } else {
                    self.by_hardware_with_pole(x, root_reciprocal)
                };
                let is_infinite = plain.any_end(Real::is_infinite);
                x.like(0.0).or_either_zero().unknown_if(plain.unknown | plain.has_choice()).or_else(is_infinite, plain)
            }
            ("exp2", 1) => self.by_hardware(x, call(Library::Exp2)),
            ("log", 1) => self.by_hardware(x, call(Library::Log2)),
            ("log.clamp", 1) => clamped(self.by_hardware(x, call(Library::Log2))),
            ("sin" | "cos", 1) => {
                let turns = self.as_operand_without_ranges(x).map(Real::wide);
                let angle = |x: Real<'g>| (x - x.to_whole(Rounding::NearestEven)) * x.like(TAU);
                let exact = turns.map(|x| call(if name == "sin" { Library::Sin } else { Library::Cos })(angle(x)));
                let (zero, error) = (turns.nominal.like(0.0), trigonometric_error(format, angle(turns.nominal)));
                let is_too_far = is_before(Generation::Gfx9) & turns.any_end(|x| x.like(256.0).less(x.abs()));
                self.as_result(exact.approximated(format, Tolerance { ulps: zero, absolute: Some(error) }))
                    .unknown_if(is_too_far)
            }
            ("fract", 1) => {
                let below_one = x.nominal.like(1.0 - power_of_two(-(format.fraction_bits() as i32) - 1));
                let fraction = |x: Real<'g>| {
                    let rest = x - x.to_whole(Rounding::Down);
                    below_one.or_else(below_one.less(rest), rest)
                };
                // Before GFX8 it rounds otherwise, and is wrong for infinities.
                let is_odd = is_before(Generation::Gfx8) & x.any_end(|x| x.bits.is_negative() | !x.is_finite());
                let operand = self.as_operand_without_ranges(x);
                self.exactly(operand, fraction).unknown_if(is_odd)
            }
            ("fdiv.fast", 2) => {
                let operands = [0, 1].map(|at| or_hardware_flushed(sets[at]));
                let licence = Licence { flags: Flags::empty(), ulps: Some(DIVISION_ULPS) };
                or_hardware_flushed(self.divide(licence, operands[0], operands[1].into()))
            }
            ("fmul.legacy", 2) | ("fma.legacy", 3) => {
                let operands: Vec<_> = sets.iter().map(|&set| self.as_operand(set)).collect();
                let result = Allowed::apply(&operands, Nans::Absorb, |x| match x.get(2) {
                    None => unless_zero(x, x[0] * x[1]),
                    Some(&addend) => unless_zero(x, x[0]).mul_add(unless_zero(x, x[1]), addend),
                });
                // The ends of a range do not show whether a zero inside it absorbs a NaN.
                let may_absorb = |(a, b): (usize, usize)| operands[a].straddles_zero() & operands[b].may_be_nan();
                self.as_result(result).unknown_if(any([(0, 1), (1, 0)].map(may_absorb)))
            }
            ("fmad.ftz", 3) => {
                let flush = |set: Allowed<'g>| set.or_flushed(set.unknown.ones(), format.min_normal());
                let product = self.rounded(Licence::default(), &[flush(sets[0]), flush(sets[1])], |x| x[0] * x[1]);
                flush(self.rounded(Licence::default(), &[flush(product), flush(sets[2])], |x| x[0] + x[1]))
            }
            ("div.fixup", 3) => {
                let signed = x.nominal.with_sign_of(x.nominal.with(sets[1].nominal.bits ^ sets[2].nominal.bits));
                Allowed::from(signed).unknown_if(any(sets.into_iter().map(needs_scaling)) | self.leaves_default_mode())
            }
            ("cubeid" | "cubesc" | "cubetc" | "cubema", 3) => {
                let at = ["cubeid", "cubesc", "cubetc", "cubema"].iter().position(|known| *known == name)?;
                // The hardware picks a face as if denormals were zeros.
                let is_denormal = |set: &Allowed<'g>| set.any_end(|end| end.has_size_in(1, format.min_normal()));
                let is_open = any(sets.iter().map(|set| set.may_be_nan() | set.is_range() | is_denormal(set)));
                self.rounded(Licence::default(), &sets, |x| cube([x[0], x[1], x[2]])[at])
                    .or_either_zero()
                    .unknown_if(is_open)
            }
            ("fmed3", 3) => {
                let operands: Vec<_> = sets.iter().map(|&set| self.as_operand(set)).collect();
                let middle = |x: &[Real<'g>]| x[0].least(x[1]).greatest(x[0].greatest(x[1]).least(x[2]));
                let result = Allowed::apply(&operands, Nans::Propagate, middle).or_either_zero();
                // Which operand stands in for a NaN differs between the manuals and LLVM.
                result.unknown_if(
                    result.may_be_nan() | any(sets.iter().map(|set| set.may_be_nan())) | self.leaves_default_mode(),
                )
            }
            _ => return None,
        };
        Some(Float::from(result).after(leaves))
    }

    /// Those that take or give a pair.
    pub(super) fn amdgcn_vectors(
        &mut self,
        name: &str,
        types: &[&Type],
        result: &Type,
        leaves: &[Scalar<'g>],
    ) -> Option<Leaves<'g>> {
        let is_pair_of = |ty: &Type, element: &Type| matches!(ty, Vector(2, own) if **own == *element);
        Some(match (name.strip_prefix("amdgcn.")?, types) {
            ("cvt.pkrtz", [Type::Float, Type::Float]) if is_pair_of(result, &Type::Half) => {
                let formats = (Format::Single, Format::Half);
                leaves
                    .iter()
                    .map(|&leaf| self.convert_float(Flags::empty(), formats, Rounding::TowardZero, leaf))
                    .collect()
            }
            ("cvt.pknorm" | "cvt.pknorm.u16", [Type::Float, Type::Float]) if is_pair_of(result, &Int(16)) => {
                let sign = if name.ends_with("u16") { Sign::Unsigned } else { Sign::Signed };
                leaves.iter().map(|&leaf| self.normalised(sign, leaf)).collect()
            }
            ("div.scale", [a, b, Int(1)]) if a == b && result.leaves() == [(*a).clone(), Int(1)] => {
                let format = Format::of(a)?;
                let is_open =
                    any([0, 1].map(|at| needs_scaling(leaves[at].allowed(format)))) | self.leaves_default_mode();
                let kept = leaves[2].value.select(leaves[0].value, leaves[1].value);
                [kept, self.graph.zero(1)].map(|value| Scalar::after(leaves, value).undefined_if(is_open)).to_vec()
            }
            ("fdot2", [a @ Vector(2, element), b, addend, rest @ ..]) if a == b && *addend == result => {
                let clamps = match rest {
                    [] => self.graph.zero(1),
                    [Int(1)] => leaves[5].value,
                    _ => return None,
                };
                // In older releases a `bfloat` was spelled `i16` here.
                let format = |ty: &Type| if *ty == Int(16) { Some(Format::BFloat) } else { Format::of(ty) };
                vec![self.dot(format(element)?, format(result)?, clamps, leaves)]
            }
            _ => return None,
        })
    }

    /// A number from −1 or 0 up to 1, as a 16-bit integer over its whole range.
    fn normalised(&mut self, sign: Sign, leaf: Scalar<'g>) -> Scalar<'g> {
        let (lowest, scale) = if sign == Sign::Signed { (-1.0, 32767.0) } else { (0.0, 65535.0) };
        let operand = leaf.allowed(Format::Single);
        let scaled = operand.map(|x| x.greatest(x.like(lowest)).least(x.like(1.0)).wide() * x.wide().like(scale));
        // The manuals do not say whether the product is rounded first.
        let scaled = scaled.or_changed(|x| x.to(Format::Single).wide());
        let (value, is_open) = scaled.decide(|x| x.to_whole(Rounding::NearestEven).to_integer(sign, 16).0);
        Scalar::after(&[leaf], value).undefined_if(is_open | operand.may_be_nan() | self.leaves_default_mode())
    }

    /// Two products and an addend. The manuals leave open how the sum is rounded, and what becomes of denormals.
    fn dot(&mut self, from: Format, to: Format, clamps: Column<'g>, leaves: &[Scalar<'g>]) -> Scalar<'g> {
        const ULPS_OF_THE_TERMS: f64 = 2.0;
        let sets: Vec<_> = (0..5).map(|at| leaves[at].allowed(if at < 4 { from } else { to })).collect();
        let is_unusual = |x: Real<'g>| !x.is_normal() & !x.is_zero();
        let is_open = any(sets.iter().map(|set| set.unknown | set.has_choice() | is_unusual(set.nominal)));
        let x: Vec<_> = sets.iter().map(|set| set.nominal.wide()).collect();
        let terms = [x[0] * x[2], x[1] * x[3], x[4]];
        let size = terms[0].abs() + terms[1].abs() + terms[2].abs();
        let tolerance = Tolerance { ulps: size.like(0.0), absolute: Some(size.ulp(to) * size.like(ULPS_OF_THE_TERMS)) };
        let sum = Allowed::from(terms[0] + terms[1] + terms[2]).approximated(to, tolerance);
        let is_extreme = any([terms[0], terms[1], size].map(|term| !term.to(to).is_normal() & !term.is_zero()));
        let sum = self.as_result(sum.or_flushed(clamps.ones(), to.min_normal())).unknown_if(is_open | is_extreme);
        // Hardware that cannot clamp this instruction ignores the request.
        Float::from(sum.or_changed(|x| x.greatest(x.like(0.0)).least(x.like(1.0)).or_else(clamps, x))).after(leaves)
    }
}
