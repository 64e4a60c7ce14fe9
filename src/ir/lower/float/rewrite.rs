//! What `contract`, `reassoc` and `arcp` allow across several operations.
//!
//! A contraction has one outcome, so its operands are kept and the fused result joins the set.
//!
//! A chain of `reassoc` operations can be rewritten in too many ways to list. But each way is
//! within a known distance of the true value, which grows with the number of steps and with the size
//! of the terms. And if all the terms are short numbers near 1, every way is exact.

use super::allowed::{Allowed, Spread, Tolerance, any};
use super::latitude::Float;
use crate::term::{Column, Format, Real, power_of_two, relation};

/// How a value was computed, where `contract` lets the next operation skip its rounding.
#[derive(Clone, Copy)]
pub(super) enum Fusible<'g> {
    Product([Allowed<'g>; 2]),
    /// A number plus 1 or −1, which a factor is distributed over.
    Step([Allowed<'g>; 2]),
    /// The root of this, whose reciprocal is one instruction.
    Root(Allowed<'g>),
    Dot(DotPart),
}

/// A part of a sum of products of `half`s, two of which one instruction adds with one rounding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DotPart {
    Factor,
    /// As a `float` it is exact.
    Product,
    Sum,
}

impl Fusible<'_> {
    pub fn negated(self) -> Option<Self> {
        match self {
            Self::Product([a, b]) => Some(Self::Product([a.map(|x| -x), b])),
            Self::Step(terms) => Some(Self::Step(terms.map(|term| term.map(|x| -x)))),
            Self::Root(_) | Self::Dot(_) => None,
        }
    }

    pub fn extended(self, format: Format) -> Option<Self> {
        let Self::Product(factors) = self else { return None };
        Some(Self::Product(factors.map(|factor| factor.map(|x| x.to(format)))))
    }
}

/// Bounds that hold however an expression is rearranged. All are `f64`.
#[derive(Clone, Copy)]
pub(super) struct Chain<'g> {
    /// Its value if every term were positive.
    size: Real<'g>,
    /// No part of it is larger than this, nor, unless terms cancel, smaller than the reciprocal.
    reach: Real<'g>,
    /// A power of two that makes every part a whole number, or ∞.
    grain: Real<'g>,
    /// The number of operations.
    steps: Real<'g>,
}

/// How an operation joins the chains of its operands.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Sum,
    Product,
    /// A product and a sum.
    MulAdd,
    Quotient,
    /// A function, whose result is a new term.
    Function,
}

impl<'g> Chain<'g> {
    /// A term that no rewrite looks into.
    fn term(set: Allowed<'g>) -> Self {
        let (spread, x) = (set.spread(), set.nominal.wide().abs());
        let (one, infinity) = (x.like(1.0), x.like(f64::INFINITY));
        let sizes = set.ends().into_iter().map(|end| end.wide().abs());
        let size = infinity.or_else(spread.nan, sizes.reduce(Real::greatest).unwrap_or(x));
        let fraction = x.bits.resize(52).resize(64);
        let lowest_bit = (x - x.with(x.bits & (x.bits - x.bits.like(1u8)))).or_else(fraction.any(), x);
        let grain = one.or_else(x.is_zero(), one.greatest(one / lowest_bit));
        Self {
            size,
            reach: one.or_else(size.is_zero(), size.greatest(one / size)),
            grain: grain.or_else(spread.low.is(relation::EQUAL, spread.high), infinity),
            steps: x.like(0.0),
        }
    }

    fn sum(self, other: Self) -> Self {
        Self {
            size: self.size + other.size,
            reach: self.reach + other.reach,
            grain: self.grain.greatest(other.grain),
            steps: self.steps + other.steps + self.steps.like(1.0),
        }
    }

    fn product(self, other: Self) -> Self {
        let (size, reach, grain) = (self.size * other.size, self.reach * other.reach, self.grain * other.grain);
        Self { size, reach, grain, ..self.sum(other) }
    }

    /// The chain of a result that is a new term, but that a rewrite may see through.
    fn around(self, result: Allowed<'g>) -> Self {
        let term = Self::term(result);
        Self {
            reach: term.reach.greatest(self.reach),
            grain: term.grain.like(f64::INFINITY),
            steps: self.steps,
            ..term
        }
    }

    /// Whether every way of computing it is exact.
    fn is_exact(self, format: Format) -> Column<'g> {
        (self.reach * self.grain).less(self.reach.like(power_of_two(format.fraction_bits() as i32 + 1)))
    }

    pub fn map_columns(self, f: &mut dyn FnMut(Column<'g>) -> Column<'g>) -> Self {
        let [size, reach, grain, steps] = [self.size, self.reach, self.grain, self.steps].map(|x| x.with(f(x.bits)));
        Self { size, reach, grain, steps }
    }
}

impl<'g> Float<'g> {
    pub fn chain(self) -> Chain<'g> {
        self.chain.unwrap_or_else(|| Chain::term(self.allowed))
    }

    /// This result of an operation on `operands`, with all that rearranging them may give.
    pub fn linked(self, link: Link, operands: &[Self], may_flush: Column<'g>) -> Self {
        // The ULPs of its size by which one step may move the result: once as written, and once rewritten
        // with an approximate reciprocal.
        const STEP_ULPS: f64 = 3.0;
        let (format, part) = (self.allowed.format(), |index: usize| operands[index].chain());
        let chain = match link {
            Link::Sum => part(0).sum(part(1)),
            Link::Product => part(0).product(part(1)),
            Link::MulAdd => part(0).product(part(1)).sum(part(2)),
            Link::Quotient => {
                part(0).product(part(1).around(operands[1].allowed.map(|x| x.wide().like(1.0) / x.wide())))
            }
            Link::Function => {
                let steps = (0..operands.len()).map(part).fold(Chain::term(self.allowed), Chain::sum);
                steps.around(self.allowed)
            }
        };
        if operands.iter().all(|operand| operand.chain.is_none()) && !matches!(link, Link::MulAdd) {
            return Self { chain: Some(chain), ..self };
        }
        let constant = |value| chain.size.like(value);
        let error = chain.size * chain.steps * constant(STEP_ULPS * power_of_two(-(format.fraction_bits() as i32)));
        // Beyond this, a rewrite may overflow, or underflow and lose more than its share.
        let [flushing, gradual] = [format.fraction_bits() as i32 + 1, 0]
            .map(|margin| constant(power_of_two(-format.min_exponent() - margin)));
        let is_wild = !chain.reach.less(flushing.or_else(may_flush, gradual));
        let near = self.allowed.approximated(format, Tolerance { ulps: constant(0.0), absolute: Some(error) });
        // An error in ULPs says nothing where terms cancel.
        let is_approximate = self.allowed.spread().is_approximate;
        let near = Allowed { spread: near.spread.map(|spread| Spread { is_approximate, ..spread }), ..near };
        let stays = chain.is_exact(format) | !constant(1.0).less(chain.steps);
        let allowed = self.allowed.or_else(stays, near.unknown_if(is_wild)).or_either_zero();
        Self { allowed, chain: Some(chain), ..self }
    }

    /// Whether a rewrite that takes in a later operation may see another value than this one.
    pub fn may_be_rewritten(self) -> Column<'g> {
        let (result, format) = (self.allowed.nominal, self.allowed.format());
        let is_rounded = self.factors().map(|[a, b]| {
            let (a, b) = (a.nominal, b.nominal);
            // So near to underflow, what was lost may itself be lost.
            let is_small = result.has_size_in(0, u64::from(format.fraction_bits() + 2) * format.min_normal());
            !a.mul_add(b, -result).is_zero() | (is_small & !a.is_zero() & !b.is_zero())
        });
        let is_loose = self.chain.map(|chain| !chain.is_exact(format));
        any([is_rounded, is_loose].map(|doubt| doubt.unwrap_or(self.allowed.unknown.zero())))
    }
}
