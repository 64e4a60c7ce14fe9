//! Conversions to and from floats.

use super::allowed::Allowed;
use super::latitude::Float;
use super::rewrite::{DotPart, Fusible};
use crate::ir::lower::{Lowering, Scalar};
use crate::ir::operation::Flags;
use crate::term::{Format, Real, Rounding, Sign};

impl<'g> Lowering<'g> {
    /// `fptrunc` and `fpext`.
    pub(in crate::ir::lower) fn convert_float(
        &mut self,
        flags: Flags,
        (from, to): (Format, Format),
        rounding: Rounding,
        leaf: Scalar<'g>,
    ) -> Scalar<'g> {
        let operand = leaf.float(from);
        let mut result = Float::from(self.exactly(operand.allowed, |x| x.rounded_to(to, rounding)));
        if from.bits() < to.bits() {
            let factor = ((from, to) == (Format::Half, Format::Single)).then_some(Fusible::Dot(DotPart::Factor));
            result.fusible = operand.fusible.and_then(|fusible| fusible.extended(to)).or(factor);
        } else if from == Format::Double && to.bits() == 16 && flags.intersects(Flags::AFN | Flags::CONTRACT) {
            let single = self.exactly(operand.allowed, |x| x.to(Format::Single));
            result.allowed = result.allowed.or(self.exactly(single, |x| x.to(to)));
        } else if let Some(factors) = operand.factors().filter(|_| flags.contains(Flags::CONTRACT)) {
            let product = self.rounded(Default::default(), &factors.map(|set| set.map(Real::wide)), |x| x[0] * x[1]);
            result.allowed = result.allowed.or(self.exactly(product, |x| x.to(to)));
        }
        result.after(&[leaf])
    }

    pub(in crate::ir::lower) fn integer_to_float(
        &mut self,
        sign: Sign,
        format: Format,
        leaf: Scalar<'g>,
    ) -> Scalar<'g> {
        let unknown = leaf.is_vague() | self.leaves_default_mode();
        let nominal = Real::from_integer(format, sign, leaf.value);
        Float::from(Allowed { nominal, signals: unknown.zero(), unknown, spread: None }).after(&[leaf])
    }

    /// Needs no particular MODE, since it always rounds towards zero.
    pub(in crate::ir::lower) fn float_to_integer(
        &mut self,
        (sign, saturates): (Sign, bool),
        format: Format,
        leaf: Scalar<'g>,
        bits: u32,
    ) -> Scalar<'g> {
        self.found.raises_flags = true;
        let operand = leaf.allowed(format);
        let (value, is_open) = operand.decide(|x| x.to_integer(sign, bits).0);
        let result = Scalar::after(&[leaf], value).undefined_if(is_open);
        let may_overflow = || operand.unknown | operand.may_be_nan() | operand.any_end(|x| !x.to_integer(sign, bits).1);
        if saturates { result } else { result.poison_if(may_overflow()) }
    }
}
