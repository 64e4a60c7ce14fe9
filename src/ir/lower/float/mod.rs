//! Float operations.
//!
//! The LangRef often allows several results: any NaN, a flushed denormal, a fused product, an
//! approximation. So each float carries the set of its allowed values, and each operation maps sets
//! to sets. Where a float leaves the function, the reference follows the code: it expects what the
//! code gave if that is in the set, and the nominal value if not. Only where no set is sound is a
//! result undefined.

mod allowed;
mod amdgcn;
mod approximate;
mod class;
mod constrained;
mod convert;
mod follow;
mod intrinsics;
mod latitude;
mod rewrite;
mod rules;

use self::allowed::{Allowed, Nans, any};
pub(crate) use self::follow::{FloatOptions, Widening};
use self::latitude::Float;
pub(super) use self::latitude::{Latitude, Shape};
use self::rewrite::{DotPart, Fusible, Link};
pub(super) use self::rules::{AssumedMode, FloatRules};
use super::{Lowering, Scalar};
use crate::ir::operation::{Flags, FloatOp, NanRule};
use crate::term::{Column, Format, Library, Real, relation};

/// What one instruction lets the compiler do.
#[derive(Clone, Copy, Default)]
pub(super) struct Licence {
    pub flags: Flags,
    /// The error that `!fpmath` allows.
    pub ulps: Option<f64>,
}

impl<'g> Lowering<'g> {
    /// An operation that IEEE 754 rounds once.
    fn rounded(
        &mut self,
        licence: Licence,
        operands: &[Allowed<'g>],
        op: impl Fn(&[Real<'g>]) -> Real<'g>,
    ) -> Allowed<'g> {
        let operands: Vec<_> = operands.iter().map(|&operand| self.as_operand(operand)).collect();
        let result = match licence.ulps {
            None => Allowed::apply(&operands, Nans::Propagate, op),
            Some(ulps) => approximate::within(ulps, &operands, op),
        };
        self.as_result(result)
    }

    pub(super) fn float(&mut self, op: FloatOp, licence: Licence, format: Format, leaves: &[Scalar<'g>]) -> Scalar<'g> {
        let flags = licence.flags;
        // Elsewhere the sign of a zero operand can only change that of a zero result.
        let sees_sign = matches!(op, FloatOp::Div | FloatOp::CopySign | FloatOp::Function(Library::Pow));
        let relaxing = if sees_sign { flags & Flags::NSZ } else { Flags::empty() };
        let leaves: Vec<_> = leaves.iter().map(|leaf| leaf.relaxed(relaxing, format)).collect();
        let mut operands: Vec<_> = leaves.iter().map(|leaf| leaf.float(format)).collect();
        let sets: Vec<_> = operands.iter().map(|operand| operand.allowed).collect();
        let (result, link): (Float, _) = match op {
            FloatOp::Neg => return negate(format, leaves[0]),
            FloatOp::Abs => return copy_sign(format, leaves[0], leaves[0].value.zero().into()),
            FloatOp::CopySign => return copy_sign(format, leaves[0], leaves[1]),
            FloatOp::Fence => return leaves[0].refined(sets[0].into()),
            FloatOp::Add | FloatOp::Sub => {
                if op == FloatOp::Sub {
                    operands[1] = negate(format, leaves[1]).float(format);
                }
                (self.add(licence, operands[0], operands[1]), Some(Link::Sum))
            }
            FloatOp::Mul => (self.multiply(licence, operands[0], operands[1]), Some(Link::Product)),
            FloatOp::Div => (self.divide(licence, sets[0], operands[1]).into(), Some(Link::Quotient)),
            FloatOp::Fma | FloatOp::MulAdd
                if flags.contains(Flags::CONTRACT) && operands[..2].iter().all(|factor| factor.is(DotPart::Factor)) =>
            {
                let product = self.multiply(licence, operands[0], operands[1]);
                (self.add(licence, product, operands[2]), Some(Link::MulAdd))
            }
            FloatOp::Fma => (self.fuse(licence, [sets[0], sets[1]], sets[2]).into(), Some(Link::MulAdd)),
            FloatOp::MulAdd => {
                let product = self.multiply(licence, operands[0], operands[1]);
                let unfused = self.add(licence, product, operands[2]).allowed;
                (self.fuse(licence, [sets[0], sets[1]], sets[2]).or(unfused).into(), Some(Link::MulAdd))
            }
            FloatOp::Sqrt => (self.square_root(licence, sets[0]), Some(Link::Function)),
            FloatOp::Function(function) => (self.function(licence, function, &sets).into(), Some(Link::Function)),
            FloatOp::Rem => (self.remainder(licence, sets[0], sets[1]).into(), None),
            FloatOp::Round(rounding) => (self.exactly(sets[0], |x| x.to_whole(rounding)).into(), None),
            FloatOp::Canonicalize => (self.canonicalize(sets[0]).into(), None),
            // It folds away, and lets a rewrite through.
            FloatOp::Extreme { keep, nans } if leaves[0].value.node == leaves[1].value.node => {
                (Float { allowed: self.extreme(keep, nans, sets[0], sets[1]), ..operands[0] }, None)
            }
            FloatOp::Extreme { keep, nans } => (self.extreme(keep, nans, sets[0], sets[1]).into(), None),
        };
        // `arcp` moves a factor into or out of a quotient.
        let moves = op == FloatOp::Div || op == FloatOp::Mul && operands.iter().any(|operand| operand.chain.is_some());
        match link.filter(|_| flags.contains(Flags::REASSOC) || flags.contains(Flags::ARCP) && moves) {
            Some(link) => result.linked(link, &operands, self.may_flush(format)),
            None => result,
        }
        .after(&leaves)
    }

    /// An operation on one float that only rises with it, and that no flag lets be approximated.
    fn exactly(&mut self, operand: Allowed<'g>, op: impl Fn(Real<'g>) -> Real<'g>) -> Allowed<'g> {
        let result = self.as_operand(operand).map(op);
        self.as_result(result)
    }

    fn fuse(&mut self, licence: Licence, [a, b]: [Allowed<'g>; 2], addend: Allowed<'g>) -> Allowed<'g> {
        self.rounded(licence, &[a, b, addend], |x| x[0].mul_add(x[1], x[2]))
    }

    fn add(&mut self, licence: Licence, a: Float<'g>, b: Float<'g>) -> Float<'g> {
        let mut sum = Float::from(self.rounded(licence, &[a.allowed, b.allowed], |x| x[0] + x[1]));
        if !licence.flags.contains(Flags::CONTRACT) {
            return sum;
        }
        for (term, other) in [(a, b.allowed), (b, a.allowed)] {
            if let Some(factors) = term.factors() {
                sum.allowed = sum.allowed.or(self.fuse(licence, factors, other));
                // Unrolling shows that a total starts at zero, and its first product can then fuse with the second.
                if self.loop_depth > 0 && licence.flags.contains(Flags::NSZ) && other.spread.is_some() {
                    let is_rounded = term.may_be_rewritten() | term.allowed.is_range();
                    sum.allowed = sum.allowed.or_neighbours(other.nominal.is_zero() & is_rounded);
                }
            }
            sum.fusible = match other.nominal.as_constant().map(f64::abs) {
                // This is how negation was once spelled.
                Some(0.0) => term.fusible,
                Some(1.0) => Some(Fusible::Step([term.allowed, other])),
                _ => sum.fusible,
            };
        }
        for (term, other) in [(a, b), (b, a)].into_iter().filter(|(term, _)| term.is(DotPart::Product)) {
            if other.is(DotPart::Sum) {
                let unrounded = other.allowed.or_neighbours(self.graph.ones(1));
                sum.allowed = sum.allowed.or(self.rounded(licence, &[term.allowed, unrounded], |x| x[0] + x[1]));
            }
            sum.fusible = Some(Fusible::Dot(DotPart::Sum));
        }
        if a.allowed.nominal.bits.node == b.allowed.nominal.bits.node {
            sum.fusible = Some(Fusible::Product([a.allowed, a.allowed.like(2.0)]));
        }
        sum
    }

    fn multiply(&mut self, licence: Licence, a: Float<'g>, b: Float<'g>) -> Float<'g> {
        let mut product = Float::from(self.rounded(licence, &[a.allowed, b.allowed], |x| x[0] * x[1]));
        if !licence.flags.contains(Flags::CONTRACT) {
            return product;
        } else if a.is(DotPart::Factor) && b.is(DotPart::Factor) {
            return Float { fusible: Some(Fusible::Dot(DotPart::Product)), ..product };
        }
        for (factor, other) in [(a, b.allowed), (b, a.allowed)] {
            if let Some(Fusible::Step([term, one])) = factor.fusible {
                let step = Allowed::apply(&[one, other], Nans::Propagate, |x| x[0] * x[1]);
                product.allowed = product.allowed.or(self.fuse(licence, [term, other], step));
            }
        }
        // A factor of 1 or −1 folds away, and lets an earlier product through.
        let through = [(a, b), (b, a)].into_iter().find_map(|(factor, one)| match one.allowed.nominal.as_constant() {
            Some(1.0) => factor.fusible,
            Some(-1.0) => factor.fusible?.negated(),
            _ => None,
        });
        Float { fusible: through.or(Some(Fusible::Product([a.allowed, b.allowed]))), ..product }
    }

    fn canonicalize(&mut self, operand: Allowed<'g>) -> Allowed<'g> {
        let operand = if self.must_flush(operand.format()) { operand.map(Real::flushed) } else { operand };
        Allowed { signals: self.graph.zero(1), ..self.exactly(operand, Real::quieted) }
    }

    fn extreme(&mut self, keep: u8, nans: NanRule, a: Allowed<'g>, b: Allowed<'g>) -> Allowed<'g> {
        let operands = [a, b].map(|operand| self.as_operand(operand));
        let pick =
            |keep: u8, x: &[Real<'g>]| if keep == relation::LESS { x[0].least(x[1]) } else { x[0].greatest(x[1]) };
        let or_nan = |condition, x: Real<'g>| x.like(f64::NAN).or_else(condition, x);
        let result = match nans {
            NanRule::Wins => {
                Allowed::apply(&operands, Nans::Propagate, |x| or_nan(x[0].is_nan() | x[1].is_nan(), pick(keep, x)))
            }
            NanRule::Loses => Allowed::apply(&operands, Nans::Absorb, |x| pick(keep, x)),
            // A signalling NaN may win, and either of two zeros.
            NanRule::QuietLoses => {
                let signals = any([a, b].map(|operand| operand.signals & operand.may_be_nan()));
                let other = |x: &[Real<'g>]| {
                    let loser = pick(keep ^ (relation::LESS | relation::GREATER), x);
                    loser.or_else(x[0].is(relation::EQUAL, x[1]), pick(keep, x))
                };
                let usual = Allowed::apply(&operands, Nans::Absorb, |x| pick(keep, x));
                usual.or(Allowed::apply(&operands, Nans::Absorb, other)).or_changed(|x| or_nan(signals, x))
            }
        };
        result.unknown_if(self.leaves_default_mode())
    }

    pub(super) fn compare_floats(&mut self, predicate: u8, format: Format, leaves: [Scalar<'g>; 2]) -> Scalar<'g> {
        let [a, b] = leaves.map(|leaf| self.as_operand(leaf.allowed(format)));
        let mut is_open = a.unknown | b.unknown | self.leaves_default_mode();
        if a.spread.is_some() || b.spread.is_some() {
            is_open = is_open | (a.may_be(predicate, b) & a.may_be(!predicate, b));
        }
        Scalar::after(&leaves, a.nominal.is(predicate, b.nominal)).undefined_if(is_open)
    }
}

/// LLVM's `select` of floats. If the condition is open, either is allowed.
pub(super) fn select<'g>(format: Format, condition: Scalar<'g>, a: Scalar<'g>, b: Scalar<'g>) -> Scalar<'g> {
    if condition.undefined.is_never_set() {
        return condition.select(a, b);
    }
    let chosen = Scalar { undefined: condition.undefined.zero(), ..condition }.select(a, b).float(format);
    let either = chosen.allowed.or(b.allowed(format).or_else(condition.value, a.allowed(format)));
    let either = Float { allowed: either.or_else(condition.undefined, chosen.allowed), ..chosen };
    // `Scalar::select` gives the first arm where the condition is open.
    let bits = condition.select(a, b);
    Scalar { value: chosen.allowed.nominal.bits, ..bits }.refined(either)
}

fn negate(format: Format, leaf: Scalar<'_>) -> Scalar<'_> {
    let result = Scalar { value: leaf.value ^ leaf.value.sign_bit(), ..leaf };
    if !leaf.has_latitude() {
        return result;
    }
    let Float { allowed, fusible, chain } = leaf.float(format);
    result.refined(Float { allowed: allowed.map(|x| -x), fusible: fusible.and_then(Fusible::negated), chain })
}

fn copy_sign<'g>(format: Format, size: Scalar<'g>, signed: Scalar<'g>) -> Scalar<'g> {
    let join = |size: Column<'g>, signed: Column<'g>| (size & !size.sign_bit()) | (signed & size.sign_bit());
    let result = Scalar::after(&[size, signed], join(size.value, signed.value));
    let result = result.undefined_in(join(size.undefined, signed.undefined));
    if !size.has_latitude() && !signed.has_latitude() {
        return result;
    }
    let (magnitude, sign) = (size.float(format), signed.allowed(format));
    let (_, disagree) = sign.decide(|x| x.bits.is_negative());
    let is_free = (disagree | sign.may_be_nan()) & signed.undefined.is_negative();
    let allowed = magnitude.allowed.abs().map(|x| x.with_sign_of(sign.nominal));
    result.refined(Float { allowed: allowed.or_changed(|x| (-x).or_else(is_free, x)), fusible: None, ..magnitude })
}
