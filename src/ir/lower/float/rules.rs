//! What a function's attributes and MODE say of its floats.

use super::allowed::Allowed;
use crate::ir::lower::Lowering;
use crate::ir::lower::hwreg::Register;
use crate::ir::operation::Flags;
use crate::ir::{Needs, Signature};
use crate::term::{Column, Format, Op};

/// MODE's fields for rounding, and FP16_OVFL. LLVM assumes that all are 0.
pub(super) const ROUNDING: u32 = 0xf;
pub(super) const HALF_OVERFLOW: u32 = 1 << 23;

/// MODE's bits that keep the denormals of f32, and those of f16 and f64.
pub(super) const SINGLE_DENORMALS: u32 = 0x30;
pub(super) const OTHER_DENORMALS: u32 = 0xc0;

/// What becomes of denormals.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Denormals {
    /// MODE decides.
    #[default]
    Dynamic,
    Kept,
    /// Only operands or only results are flushed, or a caller and its callee disagree.
    Mixed,
    Flushed,
}

impl Denormals {
    fn parse(setting: Option<&str>) -> Self {
        let one = |kind: &str| match kind.trim() {
            "dynamic" => Self::Dynamic,
            "preserve-sign" | "positive-zero" => Self::Flushed,
            _ => Self::Kept,
        };
        let both = |a, b| match (a, b) {
            _ if a == b => a,
            (Self::Dynamic, Self::Kept) | (Self::Kept, Self::Dynamic) => Self::Dynamic,
            _ => Self::Mixed,
        };
        setting.unwrap_or("").split(',').map(one).reduce(both).unwrap_or(Self::Kept)
    }

    /// In a callee that has `own`. Inlining may apply either's.
    fn within(self, own: Self) -> Self {
        match (self, own) {
            (Self::Dynamic, other) | (other, Self::Dynamic) => other,
            _ if self == own => own,
            _ => Self::Mixed,
        }
    }
}

/// What a function's attributes allow the compiler to do with floats.
#[derive(Clone, Copy, Default)]
pub(in crate::ir::lower) struct FloatRules {
    single: Denormals,
    others: Denormals,
    /// Whether a denormal may become +0 whatever its sign.
    drops_sign: bool,
    pub flags: Flags,
    /// Whether the operation in hand is a constrained one, which holds under any MODE.
    pub(super) is_constrained: bool,
}

impl FloatRules {
    /// The rules in a function that is called under these. `defaults` stand in for attributes that it lacks.
    pub fn within(self, signature: &Signature, defaults: &[(String, String)]) -> Self {
        let default = |name| defaults.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str());
        let attribute = |name| signature.attribute(name).or_else(|| default(name));
        let others = attribute("denormal-fp-math").or(attribute("denormal_fpenv"));
        let single = attribute("denormal-fp-math-f32").or(others);
        let implied = [
            ("no-nans-fp-math", "true", Flags::NNAN),
            ("no-infs-fp-math", "true", Flags::NINF),
            ("no-signed-zeros-fp-math", "true", Flags::NSZ),
            ("approx-func-fp-math", "true", Flags::AFN),
            ("unsafe-fp-math", "true", Flags::AFN | Flags::ARCP | Flags::REASSOC | Flags::CONTRACT | Flags::NSZ),
            ("fp-contract", "fast", Flags::CONTRACT),
        ];
        let implied = implied.into_iter().filter(|&(name, value, _)| attribute(name) == Some(value));
        Self {
            single: self.single.within(Denormals::parse(single)),
            others: self.others.within(Denormals::parse(others)),
            drops_sign: self.drops_sign || [single, others].iter().flatten().any(|mode| mode.contains("positive-zero")),
            flags: implied.fold(self.flags, |flags, (.., implied)| flags | implied),
            is_constrained: false,
        }
    }

    /// The settings that bear on `format`, each with the bits of MODE that keep its denormals.
    fn denormals(self, format: Format) -> Vec<(Denormals, u32)> {
        let (single, others) = ((self.single, SINGLE_DENORMALS), (self.others, OTHER_DENORMALS));
        match format {
            Format::Single => vec![single],
            // It is computed as f32.
            Format::BFloat => vec![single, others],
            Format::Half | Format::Double => vec![others],
        }
    }
}

/// The bits of MODE that the function's float operations take to be clear, and to be set.
#[derive(Clone, Copy, Default)]
pub(in crate::ir::lower) struct AssumedMode {
    clear: u32,
    set: u32,
    /// Whether there are constrained operations, and whether one of them names a rounding.
    pub(super) follows_rounding: bool,
    pub(super) names_rounding: bool,
}

impl AssumedMode {
    pub fn rounds_dynamically(self) -> bool {
        self.follows_rounding && !self.names_rounding && self.clear == 0
    }
}

impl<'g> Lowering<'g> {
    /// Whether denormals of this format may be flushed to zero.
    pub(super) fn may_flush(&mut self, format: Format) -> Column<'g> {
        let mut may_flush = self.graph.zero(1);
        for (denormals, kept) in self.float_rules.denormals(format) {
            let by_mode = match denormals {
                Denormals::Mixed | Denormals::Flushed => return self.graph.ones(1),
                _ if self.assumed.sets_mode => self.register(Register::Mode).value,
                Denormals::Dynamic => self.graph.node(Op::StartMode, 32, &[]),
                Denormals::Kept => {
                    self.assumed_mode.set |= kept;
                    continue;
                }
            };
            may_flush = may_flush | (!by_mode).has_any_of(kept.into());
        }
        may_flush
    }

    /// Whether `canonicalize` has no choice but to flush them.
    pub(super) fn must_flush(&self, format: Format) -> bool {
        let flushes = |(denormals, _)| denormals == Denormals::Flushed;
        self.float_rules.denormals(format).into_iter().all(flushes) && !self.assumed.sets_mode
    }

    fn or_flushed(&mut self, set: Allowed<'g>, largest: u64) -> Allowed<'g> {
        let flushed = set.or_flushed(self.may_flush(set.format()), largest);
        if self.float_rules.drops_sign { flushed.or_either_zero() } else { flushed }
    }

    /// What an operation may read an operand as.
    pub(super) fn as_operand(&mut self, set: Allowed<'g>) -> Allowed<'g> {
        self.facts.needs |= Needs::FLOATS;
        self.or_flushed(set, set.format().min_normal() - 1)
    }

    /// The same for an operation that rises and falls. Flushing can make a range of two numbers.
    pub(super) fn as_operand_without_ranges(&mut self, set: Allowed<'g>) -> Allowed<'g> {
        self.as_operand(set).without_ranges()
    }

    /// What an operation may deliver. The smallest normal number may have been rounded up from below.
    pub(super) fn as_result(&mut self, set: Allowed<'g>) -> Allowed<'g> {
        let result = self.or_flushed(set, set.format().min_normal());
        result.unknown_if(self.leaves_default_mode())
    }

    /// Notes an operation that may raise flags, and says whether it may run under a MODE that LLVM does not expect.
    pub(super) fn leaves_default_mode(&mut self) -> Column<'g> {
        self.facts.needs |= Needs::FLOATS;
        if self.float_rules.is_constrained {
            return self.graph.zero(1);
        }
        self.found.raises_flags = true;
        self.assumed_mode.clear |= ROUNDING | HALF_OVERFLOW;
        // Such an operation may be moved, so it does not matter where in the function MODE is set.
        self.graph.constant(1, self.assumed.sets_mode)
    }

    /// Skips the cases that start with another MODE than the float operations assume, which is undefined behaviour.
    pub(in crate::ir) fn skip_unexpected_mode(&self) {
        let (AssumedMode { clear, set, .. }, mode) = (self.assumed_mode, self.graph.node(Op::StartMode, 32, &[]));
        if clear | set != 0 && !self.assumed.sets_mode {
            self.skip_if((mode ^ mode.like(set)).has_any_of((clear | set).into()));
        }
    }
}
