//! Sets of floats, and arithmetic on them.
//!
//! A set holds one float, two, or all that lie between two, and perhaps the NaNs. An operation that
//! only rises or only falls with each operand has its extremes at the operands' ends, so it is
//! worked out for every combination of ends.

use crate::term::{Column, Format, Real, Rounding, relation};

/// The floats that a value may be.
#[derive(Clone, Copy)]
pub(super) struct Allowed<'g> {
    /// The one that IEEE 754 gives for the IR as it is written. A NaN stands for any.
    pub nominal: Real<'g>,
    /// Whether a NaN may be a signalling one.
    pub signals: Column<'g>,
    /// Whether it may be anything at all.
    pub unknown: Column<'g>,
    /// Nothing if no case can have another.
    pub spread: Option<Spread<'g>>,
}

/// A set that may have several members.
#[derive(Clone, Copy)]
pub(super) struct Spread<'g> {
    /// The least and the greatest number, with −0 below +0. They are NaNs if there is none.
    pub low: Real<'g>,
    pub high: Real<'g>,
    /// Whether the numbers between them belong too.
    pub dense: Column<'g>,
    /// Whether the NaNs do.
    pub nan: Column<'g>,
    /// Whether a denormal may have been flushed on the way, after which an error in ULPs says nothing.
    pub flushed: Column<'g>,
    /// What an approximation's exact result has more than the nominal one, as an `f64`.
    pub residue: Real<'g>,
    /// Whether it comes of an approximation.
    pub is_approximate: Column<'g>,
}

/// What an operation makes of a NaN among its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nans {
    Propagate,
    /// The result may be a number.
    Absorb,
}

/// How far an approximation may be from the exact result. Both are `f64`.
#[derive(Clone, Copy)]
pub(super) struct Tolerance<'g> {
    pub ulps: Real<'g>,
    pub absolute: Option<Real<'g>>,
}

pub(super) fn any<'g>(conditions: impl IntoIterator<Item = Column<'g>>) -> Column<'g> {
    conditions.into_iter().reduce(|any, condition| any | condition).expect("there is a condition")
}

impl<'g> Spread<'g> {
    /// The smallest set that holds all of `members`.
    fn of(members: &[Real<'g>]) -> Self {
        let [low, high] = [Real::least, Real::greatest].map(|pick| members[1..].iter().copied().fold(members[0], pick));
        let never = low.bits.graph.zero(1);
        let residue = Real::constant(never.graph, Format::Double, 0.0);
        let is_inner = |x: &Real<'g>| x.bits.differs(low.bits) & x.bits.differs(high.bits) & !x.is_nan();
        let dense = if members.len() > 2 { any(members.iter().map(is_inner)) } else { never };
        Self {
            low,
            high,
            dense,
            nan: any(members.iter().map(|x| x.is_nan())),
            flushed: never,
            residue,
            is_approximate: never,
        }
    }

    /// This, with what `other` has besides its ends.
    fn keeping(self, other: Self) -> Self {
        Self {
            dense: self.dense | other.dense,
            nan: self.nan | other.nan,
            flushed: self.flushed | other.flushed,
            is_approximate: self.is_approximate | other.is_approximate,
            ..self
        }
    }

    /// Whether it has more members than its ends.
    pub fn is_range(self) -> Column<'g> {
        self.dense & self.low.bits.differs(self.high.bits)
    }
}

impl<'g> From<Real<'g>> for Allowed<'g> {
    fn from(nominal: Real<'g>) -> Self {
        Self { nominal, signals: nominal.is_signalling(), unknown: nominal.bits.graph.zero(1), spread: None }
    }
}

impl<'g> Allowed<'g> {
    /// The floats that differ from `x` only in the bits `open`, if those are neighbours, zeros or NaNs.
    pub fn of_bits(x: Real<'g>, open: Column<'g>) -> Self {
        let (sign, fraction) = (open.sign_bit(), open.like(x.format.min_normal() - 1));
        let (least, most) = (x.with(x.bits & !open), x.with(x.bits | open));
        let is_near = (open & !fraction).none() & !most.is_nan();
        let is_zero = least.is_zero() & (open & !sign).none();
        let ends = Spread::of(&[least, most]);
        let spread = Some(Spread { dense: ends.dense.ones(), ..ends });
        Self { spread, signals: least.is_signalling(), ..x.into() }
            .unknown_if(!(is_near | is_zero | least.is_nan() | open.none()))
    }

    pub fn format(self) -> Format {
        self.nominal.format
    }

    pub fn like(self, value: f64) -> Self {
        self.nominal.like(value).into()
    }

    pub fn spread(self) -> Spread<'g> {
        self.spread.unwrap_or_else(|| Spread::of(&[self.nominal]))
    }

    pub fn ends(self) -> Vec<Real<'g>> {
        self.spread.map_or_else(|| vec![self.nominal], |spread| vec![spread.low, spread.high])
    }

    /// Whether `test` holds at either end.
    pub fn any_end(self, test: impl Fn(Real<'g>) -> Column<'g>) -> Column<'g> {
        any(self.ends().into_iter().map(test))
    }

    pub fn may_be_nan(self) -> Column<'g> {
        self.spread().nan
    }

    /// Whether it holds more than one number, or a number and the NaNs.
    pub fn has_choice(self) -> Column<'g> {
        let several = |Spread { low, high, nan, .. }| (low.bits.differs(high.bits) | nan) & !low.is_nan();
        self.spread.map_or(self.unknown.zero(), several)
    }

    pub fn is_range(self) -> Column<'g> {
        self.spread.map_or(self.unknown.zero(), Spread::is_range)
    }

    /// Whether it is a range with zero inside.
    pub fn straddles_zero(self) -> Column<'g> {
        let Spread { low, high, dense, .. } = self.spread();
        dense & (low.bits ^ high.bits).is_negative()
    }

    pub fn unknown_if(self, condition: Column<'g>) -> Self {
        Self { unknown: self.unknown | condition, ..self }
    }

    /// For an operation that rises and falls, whose results on a range cannot be told from those on its ends.
    pub fn without_ranges(self) -> Self {
        self.unknown_if(self.is_range())
    }

    /// Whether `x` is a member, a NaN's bits aside.
    pub fn contains(self, x: Real<'g>) -> Column<'g> {
        let Spread { low, high, dense, nan, .. } = self.spread();
        let is_end = self.any_end(|end| end.bits.equals(x.bits));
        let is_between = dense & x.least(low).bits.equals(low.bits) & x.greatest(high).bits.equals(high.bits);
        x.is_nan().select(nan, is_end | is_between)
    }

    /// How many ULPs the member `x` is from the exact result, as an `f32`. It is 0 unless this is an approximation.
    pub fn error_of(self, x: Real<'g>) -> Real<'g> {
        let zero = Real::constant(x.bits.graph, Format::Single, 0.0);
        let Some(Spread { is_approximate, flushed, residue, .. }) =
            self.spread.filter(|spread| !spread.is_approximate.is_never_set())
        else {
            return zero;
        };
        let exact = self.nominal.wide() + residue;
        let error = ((x.wide() - exact).abs() / exact.ulp(self.format())).to(Format::Single);
        error.or_else(is_approximate & !flushed & !self.unknown & error.is_finite(), zero)
    }

    /// The bits in which the members differ.
    pub fn open_bits(self) -> Column<'g> {
        let (format, bits) = (self.format(), self.nominal.bits);
        let Spread { low, high, dense, nan, .. } = self.spread();
        let of_nans = self.signals.select(!bits.like(format.infinity()), !bits.like(format.nan()));
        let open = match self.spread {
            None => nan.select(of_nans, bits.zero()),
            Some(_) => {
                let differing = low.bits ^ high.bits;
                let smear = |bits: Column<'g>, step: u32| bits | bits.field(1 << step, bits.bits);
                let of_numbers = dense.select((0..bits.bits.ilog2()).fold(differing, smear), differing);
                low.is_nan().select(of_nans, of_numbers | nan.spread(bits.bits))
            }
        };
        open | self.unknown.spread(bits.bits)
    }

    /// The results of `op`, which only rises or only falls with each operand while the others stay.
    pub fn apply(operands: &[Self], nans: Nans, op: impl Fn(&[Real<'g>]) -> Real<'g>) -> Self {
        let mut result = Self {
            nominal: op(&operands.iter().map(|operand| operand.nominal).collect::<Vec<_>>()),
            signals: any(operands.iter().map(|operand| operand.signals)),
            unknown: any(operands.iter().map(|operand| operand.unknown)),
            spread: None,
        };
        if operands.iter().all(|operand| operand.spread.is_none()) {
            return result;
        }
        let mut corners = vec![Vec::new()];
        for operand in operands {
            let mut ends = operand.ends();
            if let (Some(Spread { low, nan, .. }), Nans::Absorb) = (operand.spread, nans) {
                ends.push(low.like(f64::NAN).or_else(nan, low));
            }
            corners = corners.iter().flat_map(|start| ends.iter().map(|&end| [&start[..], &[end]].concat())).collect();
        }
        let found = Spread::of(&corners.iter().map(|corner| op(corner)).collect::<Vec<_>>());
        let has_range = any(operands.iter().map(|operand| operand.is_range()));
        // Part of a range lies outside the domain, or it may hold a zero that meets an infinity.
        let is_everywhere = found.low.is_infinite() & found.high.bits.equals((-found.low).bits);
        let is_given_nan = any(operands.iter().map(|operand| operand.spread().low.is_nan()));
        result = result.unknown_if(has_range & ((found.nan & !is_given_nan) | is_everywhere));
        let inherit = |found: Spread<'g>, operand: Spread<'g>| {
            let nan = if nans == Nans::Propagate { operand.nan } else { operand.nan.zero() };
            found.keeping(Spread { nan, dense: has_range, ..operand })
        };
        Self { spread: Some(operands.iter().filter_map(|operand| operand.spread).fold(found, inherit)), ..result }
    }

    /// The results of an operation on this alone.
    pub fn map(self, op: impl Fn(Real<'g>) -> Real<'g>) -> Self {
        Self::apply(&[self], Nans::Propagate, |x| op(x[0]))
    }

    /// An integer that only rises or only falls with the float, and whether the members disagree on it.
    pub fn decide(self, op: impl Fn(Real<'g>) -> Column<'g>) -> (Column<'g>, Column<'g>) {
        let value = op(self.nominal);
        let disagree = |spread: Spread<'g>| {
            self.any_end(|end| op(end).differs(value)) | (spread.nan & op(spread.low.like(f64::NAN)).differs(value))
        };
        (value, self.spread.map_or(self.unknown, |spread| self.unknown | disagree(spread)))
    }

    /// Whether some member stands in one of `relations` to some member of `other`.
    pub fn may_be(self, relations: u8, other: Self) -> Column<'g> {
        use relation::{EQUAL, GREATER, LESS, UNORDERED};
        let (a, b) = (self.spread(), other.spread());
        let possible = [
            (LESS, a.low.less(b.high)),
            (GREATER, b.low.less(a.high)),
            (EQUAL, a.low.is(LESS | EQUAL, b.high) & b.low.is(LESS | EQUAL, a.high)),
            (UNORDERED, a.nan | b.nan),
        ];
        any(possible.map(|(relation, holds)| holds & holds.like(relations & relation != 0)))
    }

    /// The union.
    pub fn or(self, other: Self) -> Self {
        let spread = Spread::of(&[self.ends(), other.ends()].concat());
        let spread = other.spread.map_or(spread, |other| spread.keeping(other));
        Self { signals: self.signals | other.signals, ..self.unknown_if(other.unknown).grown_to(spread) }
    }

    /// This, and what `change` makes of its ends.
    pub fn or_changed(self, change: impl Fn(Real<'g>) -> Real<'g>) -> Self {
        let (ends, changed): (Vec<_>, Vec<_>) = self.ends().into_iter().map(|end| (end, change(end))).unzip();
        if ends.iter().zip(&changed).all(|(end, changed)| end.bits.node == changed.bits.node) {
            return self;
        }
        self.grown_to(Spread::of(&[ends, changed].concat()))
    }

    /// With other ends, and the same nominal value.
    fn grown_to(self, new: Spread<'g>) -> Self {
        let spread = self.spread.map_or(new, |old| Spread { residue: old.residue, ..new.keeping(old) });
        Self { spread: Some(spread), ..self }
    }

    /// This, and a zero for each member that is at most `largest` in the bits of its magnitude, where `may_flush` holds.
    pub fn or_flushed(self, may_flush: Column<'g>, largest: u64) -> Self {
        let flushes = |x: Real<'g>| may_flush & x.has_size_in(1, largest + 1);
        let mut result = self.or_changed(|x| x.signed_zero().or_else(flushes(x), x));
        if let Some(spread) = &mut result.spread {
            spread.flushed = spread.flushed | self.any_end(flushes);
        }
        result
    }

    /// This, and the next float on each side with all between, where `condition` holds.
    pub fn or_neighbours(self, condition: Column<'g>) -> Self {
        let Spread { low, high, .. } = self.spread();
        let above = |x: Real<'g>| {
            let (one, is_negative) = (x.bits.like(1u8), x.bits.is_negative());
            let next = x.with(x.is_zero().select(one, is_negative.select(x.bits - one, x.bits + one)));
            next.or_else(condition & !x.is_nan() & !next.is_nan(), x)
        };
        self.grown_to(Spread { dense: condition, ..Spread::of(&[-above(-low), above(high)]) })
    }

    pub fn or_either_zero(self) -> Self {
        self.or_changed(|x| (-x).or_else(x.is_zero(), x))
    }

    /// The magnitudes.
    pub fn abs(self) -> Self {
        self.map(Real::abs).or_changed(|x| x.like(0.0).or_else(self.straddles_zero(), x))
    }

    /// The floats of `format` that are near enough to a member. A zero or an infinity has no error in ULPs.
    pub fn approximated(self, format: Format, Tolerance { ulps, absolute }: Tolerance<'g>) -> Self {
        let bound = |end: Real<'g>, inward: Rounding| {
            let exact = end.wide();
            let outward = |distance: Real<'g>| if inward == Rounding::Up { -distance } else { distance };
            let moved = exact + outward(ulps * exact.ulp(format));
            let moved = exact.signed_zero().or_else((moved.bits ^ exact.bits).is_negative(), moved);
            let moved = moved.or_else(exact.is_finite() & !exact.is_zero(), exact);
            let moved = absolute.map_or(moved, |by| moved.or_else(by.is_zero(), moved + outward(by)));
            let nearest = moved.to(format);
            nearest.or_else(nearest.is_infinite(), moved.rounded_to(format, inward))
        };
        let (old, rounded) = (self.spread(), self.map(|x| x.to(format)));
        let ends = [rounded.ends(), vec![bound(old.low, Rounding::Up), bound(old.high, Rounding::Down)]].concat();
        let residue = self.nominal.wide() - rounded.nominal.wide();
        Self {
            spread: Some(Spread {
                dense: old.dense.ones(),
                residue,
                is_approximate: old.dense.ones(),
                ..Spread::of(&ends).keeping(old)
            }),
            ..rounded
        }
    }

    /// Applies `f` to each column, always in the same order.
    pub fn map_columns(self, f: &mut dyn FnMut(Column<'g>) -> Column<'g>) -> Self {
        Self {
            nominal: self.nominal.with(f(self.nominal.bits)),
            signals: f(self.signals),
            unknown: f(self.unknown),
            spread: self.spread.map(|Spread { low, high, dense, nan, flushed, residue, is_approximate }| Spread {
                low: low.with(f(low.bits)),
                high: high.with(f(high.bits)),
                dense: f(dense),
                nan: f(nan),
                flushed: f(flushed),
                residue: residue.with(f(residue.bits)),
                is_approximate: f(is_approximate),
            }),
        }
    }

    /// With the columns of a spread or without them.
    pub fn shaped(self, has_spread: bool) -> Self {
        if has_spread {
            Self { spread: Some(self.spread()), ..self }
        } else {
            Self { spread: None, ..self.unknown_if(self.has_choice()) }
        }
    }

    /// This where `condition` holds, and `other` elsewhere.
    pub fn or_else(self, condition: Column<'g>, other: Self) -> Self {
        let has_spread = self.spread.is_some() || other.spread.is_some();
        let mut others = columns(|f| other.shaped(has_spread).map_columns(f));
        self.shaped(has_spread).map_columns(&mut |own| condition.select(own, others.next().unwrap_or(own)))
    }
}

/// The columns that `map` visits.
pub(super) fn columns<'g, T>(
    map: impl FnOnce(&mut dyn FnMut(Column<'g>) -> Column<'g>) -> T,
) -> std::vec::IntoIter<Column<'g>> {
    let mut seen = Vec::new();
    map(&mut |column| {
        seen.push(column);
        column
    });
    seen.into_iter()
}
