//! The rows of the generator's tables. `template.rs` has the language of their text.

use fastrand::Rng;

use super::chance;
use crate::ir::Type;
use crate::target::{Generation, Target};

bitflags::bitflags! {
    /// What a function may use.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Features: u64 {
        const ARITHMETIC = 1;
        const LOGIC = 1 << 1;
        const SHIFTS = 1 << 2;
        const DIVISION = 1 << 3;
        const SELECTS = 1 << 4;
        /// Counts, reversals and funnel shifts.
        const BITS = 1 << 5;
        /// Overflow, carries and saturation.
        const CARRIES = 1 << 6;
        /// Packing bytes, and sums of their products.
        const BYTES = 1 << 7;
        const ODD_WIDTHS = 1 << 8;
        const VECTORS = 1 << 9;
        const BRANCHES = 1 << 10;
        const LOOPS = 1 << 11;
        const FLOATS = 1 << 12;
        /// Denormal modes, rounding modes and constrained operations.
        const FLOAT_MODES = 1 << 13;
        /// Memory behind pointer arguments, which may alias.
        const MEMORY = 1 << 14;
        const STACK = 1 << 15;
        const LDS = 1 << 16;
        const ATOMICS = 1 << 17;
        /// Operations across the lanes of a wave.
        const LANES = 1 << 18;
        const CALLS = 1 << 19;
        /// So many live registers that some are spilled.
        const PRESSURE = 1 << 20;
        /// Arithmetic intrinsics that only AMDGPU has.
        const AMDGCN = 1 << 21;
        /// `undef`, `poison`, and the flags that make poison.
        const POISON = 1 << 22;
        /// Shaders, and arguments in SGPRs.
        const ENTRY_POINTS = 1 << 23;
        /// Buffer intrinsics, and pointers into buffers.
        const BUFFERS = 1 << 24;
        /// Fast-math flags, and functions that are not exact.
        const APPROXIMATIONS = 1 << 25;
        /// Arithmetic on workitem ids, and a workgroup of a fixed size.
        const IDS = 1 << 26;
        /// Pointers as numbers, and casts between address spaces.
        const POINTERS = 1 << 27;
        /// Assumptions, ranges and unreachable code.
        const PROMISES = 1 << 28;
        /// Uses of the stack that rest on AMDGPU's layout of it.
        const FRAMES = 1 << 29;
        /// Two results, or two ways to return.
        const EXITS = 1 << 30;
        /// `half` and `bfloat`, where it is known how they are passed.
        const HALVES = 1 << 31;
        /// What only the HSA runtime provides. It runs no shaders.
        const HSA = 1 << 32;
        /// What a shader lacks, since nothing calls it or gives it ids.
        const CALLED = 1 << 33;
        const KERNELS = 1 << 34;
        /// The attributes that ask for small code.
        const SMALL_CODE = 1 << 35;
    }
}

impl Features {
    /// The operations on scalar integers that every back end has.
    pub const INTEGERS: Self = Self::from_bits_retain(Self::VECTORS.bits() - 1);

    /// Those that need no block, argument or definition of their own.
    pub const STRAIGHT: Self = Self::INTEGERS.union(Self::VECTORS).union(Self::FLOATS).union(Self::AMDGCN);

    /// Those that no shader has.
    pub const NOT_IN_SHADERS: Self =
        Self::CALLS.union(Self::STACK).union(Self::PRESSURE).union(Self::LDS).union(Self::IDS).union(Self::CALLED);

    /// Each feature, and the share of functions that have it, in percent.
    const SHARES: [(Self, u32); 36] = [
        (Self::ARITHMETIC, 60),
        (Self::LOGIC, 55),
        (Self::SHIFTS, 50),
        (Self::DIVISION, 14),
        (Self::SELECTS, 40),
        (Self::BITS, 25),
        (Self::CARRIES, 25),
        (Self::BYTES, 22),
        (Self::ODD_WIDTHS, 22),
        (Self::VECTORS, 30),
        (Self::BRANCHES, 12),
        (Self::LOOPS, 6),
        (Self::FLOATS, 28),
        (Self::FLOAT_MODES, 25),
        (Self::MEMORY, 10),
        (Self::STACK, 6),
        (Self::LDS, 2),
        (Self::ATOMICS, 5),
        (Self::LANES, 8),
        (Self::CALLS, 3),
        (Self::PRESSURE, 1),
        (Self::AMDGCN, 15),
        (Self::POISON, 12),
        (Self::ENTRY_POINTS, 100),
        (Self::BUFFERS, 3),
        (Self::APPROXIMATIONS, 20),
        (Self::IDS, 3),
        (Self::POINTERS, 2),
        (Self::PROMISES, 8),
        (Self::FRAMES, 100),
        (Self::EXITS, 15),
        (Self::HALVES, 100),
        (Self::HSA, 100),
        (Self::CALLED, 100),
        (Self::KERNELS, 100),
        (Self::SMALL_CODE, 4),
    ];

    /// The share of functions that have the rarest of these, in percent.
    pub(super) fn share(self) -> u32 {
        Self::SHARES
            .into_iter()
            .filter(|(feature, _)| self.contains(*feature))
            .map(|(_, share)| share)
            .min()
            .unwrap_or(100)
    }

    /// A random few of these.
    pub fn sample(self, rng: &mut Rng) -> Self {
        self & Self::SHARES.into_iter().filter(|(_, share)| chance(rng, *share)).map(|(feature, _)| feature).collect()
    }
}

/// One way to compute a value.
pub(super) struct Rule {
    /// All that it needs.
    pub features: Features,
    /// How often it is picked, beside the others that fit.
    pub weight: u32,
    /// The types that it can give.
    pub gives: fn(&Type) -> bool,
    pub text: &'static str,
    /// The holes that it fills: by default, those that ask for nothing special.
    pub group: &'static str,
    since: Generation,
    exists_on: fn(Target) -> bool,
}

pub(super) const fn rule(features: Features, weight: u32, gives: fn(&Type) -> bool, text: &'static str) -> Rule {
    Rule { features, weight, gives, text, group: "", since: Generation::Gfx6, exists_on: |_| true }
}

/// A rule for the holes that name `group`.
pub(super) const fn part(group: &'static str, weight: u32, gives: fn(&Type) -> bool, text: &'static str) -> Rule {
    Rule { group, ..rule(Features::empty(), weight, gives, text) }
}

impl Rule {
    /// Whether a function with these features may use it.
    pub fn suits(&self, features: Features, target: Target) -> bool {
        features.contains(self.features) && target.generation() >= self.since && (self.exists_on)(target)
    }

    pub const fn since(self, since: Generation) -> Self {
        Self { since, ..self }
    }

    pub const fn on(self, exists_on: fn(Target) -> bool) -> Self {
        Self { exists_on, ..self }
    }

    pub const fn with(self, more: Features) -> Self {
        Self { features: self.features.union(more), ..self }
    }
}

/// The types that rules give. All but `scalar` and `fixed` take in vectors.
pub(super) mod gives {
    use crate::ir::Type;

    pub fn any(ty: &Type) -> bool {
        ty.is_integer() || ty.is_float()
    }

    pub fn logical(ty: &Type) -> bool {
        ty.is_integer()
    }

    pub fn boolean(ty: &Type) -> bool {
        *ty.scalar() == Type::Int(1)
    }

    pub fn int(ty: &Type) -> bool {
        ty.is_integer() && !boolean(ty)
    }

    /// Integers of two bytes or more, and of an even number of them.
    pub fn bytes(ty: &Type) -> bool {
        ty.is_integer() && ty.scalar().bits().is_multiple_of(16)
    }

    /// Integers that llc divides without a long loop.
    pub fn divisible(ty: &Type) -> bool {
        int(ty) && ty.scalar().bits() <= 64 && ty.bits() <= 128
    }

    pub fn float(ty: &Type) -> bool {
        ty.is_float()
    }

    pub fn vector(ty: &Type) -> bool {
        any(ty) && ty.vector_length().is_some()
    }

    pub fn scalar(ty: &Type) -> bool {
        any(ty) && ty.vector_length().is_none()
    }

    pub fn scalar_int(ty: &Type) -> bool {
        scalar(ty) && int(ty)
    }

    pub fn scalar_float(ty: &Type) -> bool {
        scalar(ty) && float(ty)
    }

    /// What fills whole bytes in memory.
    pub fn stored(ty: &Type) -> bool {
        any(ty) && ty.scalar().bits().is_multiple_of(8)
    }

    pub fn fixed<const BITS: u32>(ty: &Type) -> bool {
        *ty == Type::Int(BITS)
    }

    pub fn word(ty: &Type) -> bool {
        matches!(ty, Type::Int(32 | 64))
    }

    pub fn single(ty: &Type) -> bool {
        *ty == Type::Float
    }

    pub fn native_float(ty: &Type) -> bool {
        matches!(ty, Type::Float | Type::Double)
    }

    pub fn pointer(ty: &Type) -> bool {
        ty.is_pointer()
    }
}
