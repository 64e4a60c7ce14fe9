//! Division, roots and the transcendental functions, and how far each may be from the exact result.

use super::Licence;
use super::allowed::{Allowed, Nans, Spread, Tolerance, any};
use super::latitude::Float;
use super::rewrite::Fusible;
use crate::ir::lower::Lowering;
use crate::ir::operation::Flags;
use crate::term::{Format, Library, Real, Rounding, power_of_two, relation};

/// OpenCL's bounds for a division that need not be correctly rounded, for `exp` and `log`, and for `pow`.
pub(super) const DIVISION_ULPS: f64 = 2.5;
const EXP_AND_LOG_ULPS: f64 = 3.0;
const POW_ULPS: f64 = 16.0;
/// What is added for each power of two between the result and 1, where a rounded product is the exponent.
const ULPS_PER_BINADE: f64 = 4.0;

/// The error of the hardware's reciprocal, roots, `exp2` and `log2`, by AMD's manuals.
fn hardware_ulps(format: Format) -> f64 {
    if format == Format::Double { power_of_two(29) } else { 1.0 }
}

/// `ulps` from a result of `format` that is known as an `f64`, which for `f64` is itself rounded.
fn slack(format: Format, ulps: f64) -> f64 {
    if format == Format::Double { ulps + 1.0 } else { ulps }
}

fn widened<'g>(operands: &[Allowed<'g>]) -> Vec<Allowed<'g>> {
    operands.iter().map(|operand| operand.map(Real::wide)).collect()
}

/// The floats within `ulps` of the result of `op`.
pub(super) fn within<'g>(ulps: f64, operands: &[Allowed<'g>], op: impl Fn(&[Real<'g>]) -> Real<'g>) -> Allowed<'g> {
    let (format, exact) = (operands[0].format(), Allowed::apply(&widened(operands), Nans::Propagate, op));
    exact.approximated(format, Tolerance { ulps: exact.nominal.like(slack(format, ulps)), absolute: None })
}

/// This, and zero for a denormal, which the 32-bit transcendental instructions flush under any MODE.
pub(super) fn or_hardware_flushed(set: Allowed<'_>) -> Allowed<'_> {
    let flushes = matches!(set.format(), Format::Single | Format::BFloat);
    set.or_flushed(set.unknown.like(flushes), set.format().min_normal())
}

pub(super) fn reciprocal(x: Real<'_>) -> Real<'_> {
    x.like(1.0) / x
}

impl<'g> Lowering<'g> {
    /// What one of the hardware's transcendental instructions may give for `op`.
    pub(super) fn by_hardware(&mut self, operand: Allowed<'g>, op: impl Fn(Real<'g>) -> Real<'g>) -> Allowed<'g> {
        let operand = or_hardware_flushed(self.as_operand(operand));
        let result = within(hardware_ulps(operand.format()), &[operand], |x| op(x[0]));
        self.as_result(or_hardware_flushed(result))
    }

    /// The same for an `op` that leaps from one infinity to the other at zero.
    pub(super) fn by_hardware_with_pole(
        &mut self,
        operand: Allowed<'g>,
        op: impl Fn(Real<'g>) -> Real<'g>,
    ) -> Allowed<'g> {
        let has_pole = or_hardware_flushed(self.as_operand(operand)).straddles_zero();
        self.by_hardware(operand, op).unknown_if(has_pole)
    }

    /// The hardware's reciprocal, into which `contract` lets a root be merged.
    pub(super) fn hardware_reciprocal(&mut self, divisor: Float<'g>) -> Allowed<'g> {
        let plain = self.by_hardware_with_pole(divisor.allowed, reciprocal);
        let Some(Fusible::Root(square)) = divisor.fusible else { return plain };
        plain.or(self.by_hardware_with_pole(square, |x| reciprocal(x.sqrt())))
    }

    pub(super) fn divide(&mut self, licence: Licence, a: Allowed<'g>, divisor: Float<'g>) -> Allowed<'g> {
        let (b, flags, exact) = (divisor.allowed, licence.flags, Licence::default());
        let is_approximate = flags.contains(Flags::AFN);
        let ulps = if is_approximate { Some(licence.ulps.unwrap_or(0.0).max(DIVISION_ULPS)) } else { licence.ulps };
        let has_pole = self.as_operand(b).straddles_zero();
        let mut quotient = self.rounded(Licence { ulps, flags }, &[a, b], |x| x[0] / x[1]).unknown_if(has_pole);
        let within_one_ulp = Licence { ulps: Some(licence.ulps.unwrap_or(0.0).max(1.0)), flags };
        let mut reciprocals = Vec::new();
        if is_approximate {
            reciprocals.push(self.hardware_reciprocal(divisor));
        } else if flags.contains(Flags::ARCP) {
            reciprocals.push(self.rounded(within_one_ulp, &[b], |x| reciprocal(x[0])));
        }
        if let Some(Fusible::Root(square)) = divisor.fusible.filter(|_| flags.contains(Flags::CONTRACT)) {
            reciprocals.push(self.rounded(within_one_ulp, &[square], |x| reciprocal(x[0].sqrt())));
        }
        for reciprocal in reciprocals {
            quotient = quotient.or(self.rounded(exact, &[a, reciprocal], |x| x[0] * x[1]));
        }
        // Newton's steps make a NaN of a zero or an infinity.
        if is_approximate && a.format() == Format::Double {
            let is_special = |set: Allowed<'g>| set.any_end(|end| !end.is_normal());
            quotient = quotient.unknown_if(any([a, b, b.map(reciprocal), quotient].map(is_special)));
        }
        quotient
    }

    pub(super) fn square_root(&mut self, licence: Licence, square: Allowed<'g>) -> Float<'g> {
        let mut root = self.rounded(licence, &[square], |x| x[0].sqrt());
        if licence.flags.contains(Flags::AFN) {
            root = self.by_hardware(square, Real::sqrt).or(root);
        }
        let fusible = licence.flags.intersects(Flags::CONTRACT | Flags::AFN).then_some(Fusible::Root(square));
        Float { fusible, ..root.into() }
    }

    pub(super) fn remainder(&mut self, licence: Licence, a: Allowed<'g>, b: Allowed<'g>) -> Allowed<'g> {
        let operands = [a, b].map(|operand| self.as_operand_without_ranges(operand));
        let exact = self.rounded(Licence::default(), &operands, |x| x[0].call(Library::Rem, x[1]));
        if !licence.flags.contains(Flags::AFN) && licence.ulps.is_none() {
            return exact;
        }
        // An approximate remainder is what a whole multiple leaves, so it is right if the quotient's whole part is.
        let quotient = self.divide(licence, a, b.into());
        let (_, is_unclear) = quotient.decide(|x| x.to_whole(Rounding::TowardZero).abs().bits);
        let multiple = quotient.map(|x| -x.to_whole(Rounding::TowardZero));
        let unfused = self.multiply(Licence::default(), multiple.into(), b.into());
        let unfused = self.add(Licence::default(), unfused, a.into()).allowed;
        let is_huge = quotient.any_end(|x| !x.abs().less(x.like(a.format().min_normal() as f64)));
        exact.or(unfused).or_either_zero().unknown_if(is_unclear | is_huge | b.any_end(|end| !end.is_normal()))
    }

    pub(super) fn function(&mut self, licence: Licence, function: Library, operands: &[Allowed<'g>]) -> Allowed<'g> {
        let is_approximate = licence.flags.contains(Flags::AFN);
        let relax = |set| if is_approximate { or_hardware_flushed(set) } else { set };
        let format = operands[0].format();
        let mut operands: Vec<_> = operands.iter().map(|&operand| relax(self.as_operand(operand))).collect();
        if matches!(function, Library::Pow | Library::Sin | Library::Cos) {
            operands.iter_mut().for_each(|operand| *operand = operand.without_ranges());
        }
        let (operands, nans) =
            (widened(&operands), if function == Library::Pow { Nans::Absorb } else { Nans::Propagate });
        let mut exact = Allowed::apply(&operands, nans, |x| x[0].call(function, x[x.len() - 1]));
        let x = operands[0].nominal;
        let binades = || {
            let (_, exponent) = exact.nominal.split();
            Real::from_integer(Format::Double, crate::term::Sign::Signed, exponent).abs() * x.like(ULPS_PER_BINADE)
        };
        let base = |ulps: f64| x.like(slack(format, ulps.max(licence.ulps.unwrap_or(0.0))));
        let (ulps, absolute) = match function {
            Library::Exp | Library::Exp10 if is_approximate => (base(EXP_AND_LOG_ULPS) + binades(), None),
            Library::Pow => (base(POW_ULPS) + binades(), None),
            Library::Sin | Library::Cos => (base(0.0), Some(trigonometric_error(format, x))),
            _ => (base(EXP_AND_LOG_ULPS), None),
        };
        let is_special = |set: &Allowed<'g>| (set.nominal.is_zero() | !set.nominal.is_finite()) & !set.has_choice();
        let mut is_exact = any(operands.iter().map(is_special));
        if function == Library::Pow {
            is_exact = is_exact | (x.is(relation::EQUAL, x.like(1.0)) & !operands[0].has_choice());
            // A signalling NaN need not be taken for a quiet one.
            exact = exact.or_changed(|end| end.like(f64::NAN).or_else(exact.signals, end));
            // `exp2(y * log2(x))` has no answer for these.
            let is_outside = operands[0].any_end(|end| end.bits.is_negative()) | is_exact;
            exact = exact.unknown_if(is_outside & is_outside.like(is_approximate));
        }
        let unless_exact = |error: Real<'g>| x.like(0.0).or_else(is_exact, error);
        let near =
            exact.approximated(format, Tolerance { ulps: unless_exact(ulps), absolute: absolute.map(unless_exact) });
        let is_bounded = matches!(function, Library::Sin | Library::Cos);
        self.as_result(relax(if is_bounded { within_one(near) } else { near }))
    }
}

/// Without what lies beyond −1 and 1.
fn within_one<'g>(set: Allowed<'g>) -> Allowed<'g> {
    let limit = |x: Real<'g>| x.like(1.0).with_sign_of(x).or_else(x.like(1.0).less(x.abs()), x);
    Allowed { spread: set.spread.map(|old| Spread { low: limit(old.low), high: limit(old.high), ..old }), ..set }
}

/// The absolute error of a sine or cosine of `angle`, an `f64`. The angle is rounded when it is scaled to
/// turns, so the error grows with it, until any answer from −1 to 1 will do.
pub(super) fn trigonometric_error(format: Format, angle: Real<'_>) -> Real<'_> {
    let unit = angle.like(power_of_two(2 - format.fraction_bits() as i32));
    ((angle.abs() + angle.like(1.0)) * unit).least(angle.like(2.0))
}
