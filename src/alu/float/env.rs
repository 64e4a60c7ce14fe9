//! MODE and the exception flags: how an operation reads its arguments and rounds its result.

use bitflags::bitflags;
use num_traits::Float;

use super::exact::Exact;
use super::format::Format;

bitflags! {
    /// The fields of the MODE register.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Mode: u32 {
        /// Rounding of f32: 0 nearest even, 1 up, 2 down, 3 toward zero.
        const ROUND_32 = 3;
        /// Rounding of f16 and f64.
        const ROUND_16 = 3 << 2;
        /// f32 denormals: the low bit keeps inputs, the high bit outputs.
        const DENORM_32 = 3 << 4;
        /// f16 and f64 denormals.
        const DENORM_16 = 3 << 6;
        /// Clamping turns NaN into zero, and vector exceptions are suppressed (to GFX11).
        const DX10_CLAMP = 1 << 8;
        /// Signalling NaNs are quieted, and output multipliers ignored (to GFX11).
        const IEEE = 1 << 9;
        /// An f16 overflow gives the largest finite value.
        const FP16_OVFL = 1 << 23;
        /// M0 offsets VGPR numbers (GFX8, GFX9).
        const GPR_IDX_EN = 1 << 27;
        /// Vector instructions are skipped (to GFX9).
        const VSKIP = 1 << 28;
        /// The depth of the branch stack (to GFX9).
        const CSP = 7 << 29;
        const _ = !0;
    }

    /// The sticky exception flags, as TRAPSTS and EXCP_FLAG_USER hold them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Exceptions: u32 {
        /// An invalid operation, or a signalling NaN.
        const INVALID = 1;
        /// A denormal argument that MODE keeps.
        const INPUT_DENORMAL = 1 << 1;
        /// A division by zero, or the logarithm of zero.
        const DIVIDE_BY_ZERO = 1 << 2;
        /// A result too large for its format.
        const OVERFLOW = 1 << 3;
        /// A tiny result that lost bits.
        const UNDERFLOW = 1 << 4;
        /// A rounded result.
        const INEXACT = 1 << 5;
        /// `v_rcp_iflag_f32` of zero or a denormal.
        const INTEGER_DIVIDE_BY_ZERO = 1 << 6;
    }
}

/// What the approximate functions give: the transcendentals, and the dot products of floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Approximation {
    /// What was measured on hardware.
    #[default]
    Hardware,
    /// The nearest number, to learn whether a failure depends on the difference.
    Nearest,
}

/// How a processor adds up a dot product of floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DotAdder {
    /// With one rounding. This stands in for the processors of which there is no capture.
    Exact,
    Gfx11,
    Gfx12,
}

/// What a float operation reads besides its arguments, and the exceptions that it raises.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatEnv {
    pub mode: Mode,
    pub approximation: Approximation,
    /// Whether min and max obey the denormal mode, as they do from GFX9 on.
    pub min_max_flush: bool,
    /// Whether they quiet a NaN outside IEEE mode too, as GFX12 does, which has no such mode.
    pub min_max_quiet: bool,
    pub dot_adder: DotAdder,
    /// Whether it is known how the processor rounds the approximations of doubles.
    pub has_measured_doubles: bool,
    pub raised: Exceptions,
    /// Rounding is to nearest and nobody reads `raised`.
    host: bool,
}

/// A rounding field of MODE.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    NearestEven,
    Up,
    Down,
    TowardZero,
}

const ROUNDING: Mode = Mode::ROUND_32.union(Mode::ROUND_16);

impl FloatEnv {
    pub fn new(mode: Mode, min_max_flush: bool) -> Self {
        let (approximation, dot_adder) = (Approximation::Hardware, DotAdder::Exact);
        Self {
            mode,
            approximation,
            min_max_flush,
            min_max_quiet: false,
            dot_adder,
            has_measured_doubles: true,
            raised: Exceptions::empty(),
            host: false,
        }
    }

    inlined! {
        /// Whether [`Self::on_host`] gives the same values.
        pub fn suits_host(self) -> bool {
            !self.mode.intersects(ROUNDING) && self.approximation == Approximation::Hardware
        }

        /// The environment of a vectorised loop, in which the exact paths fold away.
        pub fn on_host(self) -> Self {
            Self { host: true, mode: self.mode - ROUNDING, approximation: Approximation::Hardware, ..self }
        }

        pub fn is_host(&self) -> bool { self.host }
        pub fn rounds_down<F: Format>(&self) -> bool { self.rounding::<F>() == Rounding::Down }
        /// Whether MODE keeps denormal arguments of this format, rather than flush them.
        pub fn keeps_inputs<F: Format>(&self) -> bool { self.mode.bits() >> F::MODE_SHIFT & 0x10 != 0 }
        /// The same for results.
        pub fn keeps_outputs<F: Format>(&self) -> bool { self.mode.bits() >> F::MODE_SHIFT & 0x20 != 0 }
        pub fn caps_overflow<F: Format>(&self) -> bool { F::IS_HALF & self.mode.contains(Mode::FP16_OVFL) }

        pub fn rounding<F: Format>(&self) -> Rounding {
            match self.mode.bits() >> F::MODE_SHIFT & 3 {
                0 => Rounding::NearestEven,
                1 => Rounding::Up,
                2 => Rounding::Down,
                _ => Rounding::TowardZero,
            }
        }

        pub fn raise_if(&mut self, condition: bool, exceptions: Exceptions) {
            self.raised |= if condition { exceptions } else { Exceptions::empty() };
        }

        /// Runs `work` under another MODE. On the host, it must round to nearest too.
        pub fn under<R>(&mut self, mode: Mode, work: impl FnOnce(&mut Self) -> R) -> R {
            let outer = std::mem::replace(&mut self.mode, mode);
            let result = work(self);
            self.mode = outer;
            result
        }

        /// MODE with its rounding fields set to nearest.
        pub fn mode_to_nearest(&self) -> Mode { self.mode - ROUNDING }

        /// An argument as the operation sees it.
        pub fn input<F: Format>(&mut self, a: F) -> F {
            self.raise_if(a.is_denormal() & self.keeps_inputs::<F>(), Exceptions::INPUT_DENORMAL);
            self.raise_if(a.is_signalling(), Exceptions::INVALID);
            a.flushed_if(!self.keeps_inputs::<F>())
        }

        /// The result of an operation that the host computes as `value`. If its arguments are `finite`,
        /// `exact` can compute it too.
        pub fn result<F: Format>(&mut self, value: F::Host, finite: bool, exact: impl FnOnce() -> Exact) -> F {
            let nearest = F::nearest(value);
            // Once inexact has been raised, an ordinary result has no flag to add.
            let is_ordinary = (F::MIN_NORMAL + 1..F::INFINITY).contains(&nearest.magnitude());
            let settled = self.raised.contains(Exceptions::INEXACT) && self.rounding::<F>() == Rounding::NearestEven;
            if !self.host && finite && !(settled && is_ordinary) {
                // On a copy, so that no call sees `self` and the optimiser still knows `host` afterwards.
                let mut copy = *self;
                let rounded = copy.round(exact());
                self.raised = copy.raised;
                return rounded;
            }
            let capped = self.caps_overflow::<F>() & value.is_finite() & nearest.is_infinite();
            if capped { nearest.with_magnitude(F::LARGEST) } else { nearest.flushed_if(!self.keeps_outputs::<F>()) }
        }
    }

    /// Rounds `exact` as MODE says.
    #[inline(never)]
    pub fn round<F: Format>(&mut self, exact: Exact) -> F {
        if exact.is_zero() {
            return F::signed(exact.negative, 0);
        }
        let leading = exact.leading().max(1 - F::BIAS);
        // Two bits below the last place: the half, and whether there is anything more.
        let quarters = exact.units(leading - F::FRACTION_BITS as i32 - 2) as u64;
        let (kept, rest) = (quarters >> 2, quarters & 3);
        let nearest = self.rounding::<F>() == Rounding::NearestEven;
        let away = self.rounding::<F>() == if exact.negative { Rounding::Down } else { Rounding::Up };
        let step = if nearest { rest + (kept & 1) > 2 } else { away && rest != 0 };
        // The hidden bit carries into the exponent field.
        let exponent = (leading.min(F::BIAS + 1) + F::BIAS - 1) as u64;
        let magnitude = (exponent << F::FRACTION_BITS) + kept + u64::from(step);
        if magnitude >= F::INFINITY {
            self.raised |= Exceptions::OVERFLOW | Exceptions::INEXACT;
            let infinite = (nearest || away) && !self.caps_overflow::<F>();
            return F::signed(exact.negative, if infinite { F::INFINITY } else { F::LARGEST });
        }
        let result = F::signed(exact.negative, magnitude).flushed_if(!self.keeps_outputs::<F>());
        let inexact = rest != 0 || result.is_zero();
        self.raise_if(inexact, Exceptions::INEXACT);
        self.raise_if(inexact && magnitude < F::MIN_NORMAL, Exceptions::UNDERFLOW);
        result
    }
}
