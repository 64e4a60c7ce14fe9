//! What a float `Scalar` may be, more closely than its undefined bits can say.
//!
//! The undefined bits always cover every allowed value, so code that knows nothing of floats stays
//! sound. A latitude names the columns that it refines, and lapses when either is replaced.

use super::allowed::{Allowed, columns};
use super::rewrite::{Chain, DotPart, Fusible};
use crate::ir::lower::Scalar;
use crate::term::{Column, Format, Real};

/// The allowed values of a float, and what a later operation may be merged with.
#[derive(Clone, Copy)]
pub(super) struct Float<'g> {
    pub allowed: Allowed<'g>,
    pub fusible: Option<Fusible<'g>>,
    pub chain: Option<Chain<'g>>,
}

/// A `Float`, and the node of the undefined bits that it refines.
#[derive(Clone, Copy)]
pub(crate) struct Latitude<'g> {
    float: Float<'g>,
    undefined: usize,
}

/// Which columns a `Float` has. Those that meet in a select or a variable need the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::ir::lower) struct Shape {
    spread: bool,
    product: bool,
    chain: bool,
}

impl Shape {
    pub(in crate::ir::lower) fn or(self, other: Self) -> Self {
        Self {
            spread: self.spread | other.spread,
            product: self.product | other.product,
            chain: self.chain | other.chain,
        }
    }
}

impl<'g> From<Allowed<'g>> for Float<'g> {
    fn from(allowed: Allowed<'g>) -> Self {
        Self { allowed, fusible: None, chain: None }
    }
}

impl<'g> Float<'g> {
    pub fn factors(self) -> Option<[Allowed<'g>; 2]> {
        if let Some(Fusible::Product(factors)) = self.fusible { Some(factors) } else { None }
    }

    pub fn is(self, part: DotPart) -> bool {
        matches!(self.fusible, Some(Fusible::Dot(own)) if own == part)
    }

    fn shape(self) -> Shape {
        let spread = [self.allowed].iter().chain(self.factors().iter().flatten()).any(|set| set.spread.is_some());
        Shape { spread, product: self.factors().is_some(), chain: self.chain.is_some() }
    }

    fn shaped(self, shape: Shape) -> Self {
        let factors = || self.factors().unwrap_or([self.allowed, self.allowed.like(1.0)]);
        Self {
            allowed: self.allowed.shaped(shape.spread),
            fusible: shape.product.then(|| Fusible::Product(factors().map(|factor| factor.shaped(shape.spread)))),
            chain: shape.chain.then(|| self.chain()),
        }
    }

    /// Applies `f` to each column but the nominal value's, always in the same order.
    fn map_columns(self, f: &mut dyn FnMut(Column<'g>) -> Column<'g>) -> Self {
        let mut is_nominal = true;
        Self {
            allowed: self.allowed.map_columns(&mut |c| if std::mem::take(&mut is_nominal) { c } else { f(c) }),
            fusible: self.factors().map(|factors| Fusible::Product(factors.map(|factor| factor.map_columns(f)))),
            chain: self.chain.map(|chain| chain.map_columns(f)),
        }
    }

    pub fn or_either_zero(self) -> Self {
        Self { allowed: self.allowed.or_either_zero(), ..self }
    }

    /// As a value that is computed from `operands`.
    ///
    /// Once it has been through memory or an integer, a rewrite that spans it cannot be followed. So
    /// its bits are defined only if no rewrite would change anything.
    pub fn after(self, operands: &[Scalar<'g>]) -> Scalar<'g> {
        let scalar = Scalar::after(operands, self.allowed.nominal.bits).undefined_in(self.allowed.open_bits());
        scalar.undefined_if(self.may_be_rewritten()).refined(self)
    }
}

impl<'g> Scalar<'g> {
    fn refinement(self) -> Option<Float<'g>> {
        let Latitude { float, undefined } = *self.latitude?;
        let nominal = float.allowed.nominal.bits;
        ((nominal.node, nominal.bits, undefined) == (self.value.node, self.bits(), self.undefined.node))
            .then_some(float)
    }

    /// This, known to be one of the values of `float`. Its own value becomes the nominal one.
    pub(super) fn refined(self, mut float: Float<'g>) -> Self {
        float.allowed.nominal.bits = self.value;
        Self { latitude: Some(self.value.graph.keep(Latitude { float, undefined: self.undefined.node })), ..self }
    }

    pub(in crate::ir::lower) fn has_latitude(self) -> bool {
        self.refinement().is_some()
    }

    /// Its format, if it is known to be a float.
    pub(in crate::ir::lower) fn format(self) -> Option<Format> {
        self.refinement().map(|float| float.allowed.format())
    }

    /// How many ULPs one of its allowed values is from the exact one, as the bits of an `f32`.
    pub(super) fn error_of(self, member: Column<'g>) -> Option<Column<'g>> {
        let allowed = self.refinement()?.allowed;
        Some(allowed.error_of(allowed.nominal.with(member)).bits)
    }

    /// As a float of `format`.
    pub(super) fn float(self, format: Format) -> Float<'g> {
        let plain = || Allowed::from(Real { format, bits: self.value }).unknown_if(self.is_vague()).into();
        self.refinement().filter(|float| float.allowed.format() == format).unwrap_or_else(plain)
    }

    pub(super) fn allowed(self, format: Format) -> Allowed<'g> {
        self.float(format).allowed
    }

    /// Whether it is `undef` in some bit, as a float that may be one of several is not.
    pub(in crate::ir::lower) fn is_arbitrary(self) -> Column<'g> {
        self.refinement().map_or_else(|| self.is_vague(), |float| float.allowed.unknown)
    }

    /// This, with the latitude of `old`, but for where `condition` makes it anything.
    pub(in crate::ir::lower) fn with_latitude_unless(self, old: Self, condition: Column<'g>) -> Self {
        let unless = |float: Float<'g>| self.refined(Float { allowed: float.allowed.unknown_if(condition), ..float });
        old.refinement().map_or(self, unless)
    }

    /// This float, with the latitude that its undefined bits leave it, as after a store and a load.
    pub(in crate::ir::lower) fn with_latitude_of_bits(self, format: Format) -> Self {
        if self.undefined.is_never_set() {
            return self;
        }
        self.refined(Allowed::of_bits(Real { format, bits: self.value }, self.undefined).into())
    }

    /// This, with what `f` makes of each column of the latitude of `old`.
    pub(in crate::ir::lower) fn with_latitude_mapped(
        self,
        old: Self,
        mut f: impl FnMut(Column<'g>) -> Column<'g>,
    ) -> Self {
        old.refinement().map_or(self, |float| self.refined(float.map_columns(&mut f)))
    }

    /// This, with the latitude of `a` where `condition` holds, and that of `b` elsewhere.
    pub(in crate::ir::lower) fn with_latitude_chosen(self, condition: Column<'g>, a: Self, b: Self) -> Self {
        let Some(format) = a.format().or(b.format()) else { return self };
        let (a, b) = (a.float(format), b.float(format));
        let shape = a.shape().or(b.shape());
        let mut others = columns(|f| b.shaped(shape).map_columns(f));
        self.refined(a.shaped(shape).map_columns(&mut |own| condition.select(own, others.next().unwrap_or(own))))
    }

    /// The shape that variables need to hold its latitude. Nothing is fused across them.
    pub(in crate::ir::lower) fn shape(self) -> Shape {
        self.refinement().map_or_else(Shape::default, |float| Float { fusible: None, ..float }.shape())
    }

    /// These variables, with further ones for a latitude.
    pub(in crate::ir::lower) fn with_latitude_variables(
        self,
        format: Format,
        shape: Shape,
        mut variable: impl FnMut(Column<'g>) -> Column<'g>,
    ) -> Self {
        let sample = Float::from(Allowed::from(Real { format, bits: self.value.zero() })).shaped(shape);
        self.refined(sample.map_columns(&mut variable))
    }

    /// Each column of this latitude, with the one of `other` that answers to it.
    pub(in crate::ir::lower) fn latitude_pairs(self, other: Self) -> Vec<(Column<'g>, Column<'g>)> {
        let Some(own) = self.refinement() else { return Vec::new() };
        let other = other.float(own.allowed.format()).shaped_like(own);
        columns(|f| own.map_columns(f)).zip(columns(|f| other.map_columns(f))).collect()
    }

    /// What the code must have given, if it gave `actual`: just that if it is allowed, and else the nominal value.
    pub(super) fn following(self, actual: Column<'g>) -> Self {
        let Some(Float { allowed, .. }) = self.refinement() else { return self };
        let keeps_defined_bits = ((actual ^ self.value) & !self.undefined).none();
        let is_allowed = allowed.contains(allowed.nominal.with(actual)) & keeps_defined_bits;
        let undefined = allowed.unknown.select(self.undefined, self.undefined.zero());
        Self { value: is_allowed.select(actual, self.value), undefined, latitude: None, ..self }
    }
}

impl<'g> Float<'g> {
    /// With just the columns that `model` has.
    fn shaped_like(self, model: Self) -> Self {
        let reshape = |own: Allowed<'g>, model: Allowed<'g>| own.shaped(model.spread.is_some());
        let factors =
            self.factors().zip(model.factors()).map(|(own, model)| [0, 1].map(|at| reshape(own[at], model[at])));
        Self {
            allowed: reshape(self.allowed, model.allowed),
            fusible: factors.map(Fusible::Product),
            chain: model.chain.map(|_| self.chain()),
        }
    }
}
