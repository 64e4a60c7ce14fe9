//! Float formats, and how MODE reads and rounds them.
//!
//! Operations work in `f64`, which holds any product of two floats exactly, and round once
//! at the end. Where the program cannot tell the difference, the host's `f32` stands in.

use bitflags::bitflags;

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
        /// The reciprocal of zero.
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

/// How `v_rcp_f32` rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reciprocal {
    /// As measured.
    #[default]
    Hardware,
    /// Correctly, to learn whether a failure depends on it.
    Nearest,
}

/// The bits of a half float.
#[derive(Clone, Copy)]
pub(crate) struct F16(pub u16);

/// The bits of a float.
#[derive(Clone, Copy)]
pub(crate) struct F32(pub u32);

/// A binary float format.
pub(super) trait Format: Copy {
    const BITS: u32;
    const FRACTION_BITS: u32;
    /// Where the format's rounding field lies in MODE; its denormal field is four bits higher.
    const MODE_SHIFT: u32;
    const SIGN: u32 = 1 << (Self::BITS - 1);
    const MIN_NORMAL: u32 = 1 << Self::FRACTION_BITS;
    const INFINITY: u32 = Self::SIGN - Self::MIN_NORMAL;
    const QUIET: u32 = Self::MIN_NORMAL / 2;
    const BIAS: i32 = (Self::INFINITY >> (Self::FRACTION_BITS + 1)) as i32;
    const ONE: u32 = (Self::BIAS as u32) << Self::FRACTION_BITS;

    fn new(bits: u32) -> Self;
    fn bits(self) -> u32;

    inlined! {
        fn magnitude(self) -> u32 { self.bits() & !Self::SIGN }
        fn is_negative(self) -> bool { self.bits() & Self::SIGN != 0 }
        fn is_nan(self) -> bool { self.magnitude() > Self::INFINITY }
        fn is_signalling(self) -> bool { self.is_nan() & (self.bits() & Self::QUIET == 0) }
        fn is_denormal(self) -> bool { self.magnitude().wrapping_sub(1) < Self::MIN_NORMAL - 1 }
        fn quieted(self) -> Self { Self::new(self.bits() | Self::QUIET) }
        fn flushed_if(self, flush: bool) -> Self {
            let below = if flush { Self::MIN_NORMAL } else { 0 };
            Self::new(if self.magnitude() < below { self.bits() & Self::SIGN } else { self.bits() })
        }

        /// The value, which `f32` holds exactly in either format.
        fn value(self) -> f32 {
            if Self::BITS == 32 {
                return f32::from_bits(self.bits());
            }
            let widened = self.magnitude() << (23 - Self::FRACTION_BITS);
            let finite = f32::from_bits(widened) * f32::from_bits((254 - Self::BIAS as u32) << 23);
            let magnitude = if self.magnitude() >= Self::INFINITY { widened | F32::INFINITY } else { finite.to_bits() };
            f32::from_bits(magnitude | u32::from(self.is_negative()) << 31)
        }
    }
}

impl Format for F16 {
    const BITS: u32 = 16;
    const FRACTION_BITS: u32 = 10;
    const MODE_SHIFT: u32 = 2;
    inlined! {
        fn new(bits: u32) -> Self { Self(bits as u16) }
        fn bits(self) -> u32 { self.0.into() }
    }
}

impl Format for F32 {
    const BITS: u32 = 32;
    const FRACTION_BITS: u32 = 23;
    const MODE_SHIFT: u32 = 0;
    inlined! {
        fn new(bits: u32) -> Self { Self(bits) }
        fn bits(self) -> u32 { self.0 }
    }
}

/// What a float operation reads besides its arguments, and the exceptions that it raises.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatEnv {
    pub mode: Mode,
    pub reciprocal: Reciprocal,
    /// Whether min and max obey the denormal mode, as they do from GFX9 on.
    pub min_max_flush: bool,
    pub raised: Exceptions,
    /// Rounding is to nearest and nobody reads `raised`.
    host: bool,
}

const ROUND_UP: u32 = 1;
const ROUND_DOWN: u32 = 2;

impl FloatEnv {
    pub fn new(mode: Mode, min_max_flush: bool) -> Self {
        Self { mode, reciprocal: Reciprocal::Hardware, min_max_flush, raised: Exceptions::empty(), host: false }
    }

    inlined! {
        /// Whether [`Self::on_host`] gives the same values.
        pub(super) fn suits_host(self) -> bool {
            !self.mode.intersects(Mode::ROUND_32) && self.reciprocal == Reciprocal::Hardware
        }

        pub(super) fn on_host(self) -> Self { Self { host: true, reciprocal: Reciprocal::Hardware, ..self } }
        pub(super) fn uses_host<F: Format>(&self) -> bool { self.host && F::BITS == 32 }
        pub(super) fn rounds_down<F: Format>(&self) -> bool { self.rounding::<F>() == ROUND_DOWN }
        pub(super) fn keeps_inputs<F: Format>(&self) -> bool { self.mode.bits() >> F::MODE_SHIFT & 0x10 != 0 }
        pub(super) fn keeps_outputs<F: Format>(&self) -> bool { self.mode.bits() >> F::MODE_SHIFT & 0x20 != 0 }
        fn rounding<F: Format>(&self) -> u32 { self.mode.bits() >> F::MODE_SHIFT & 3 }

        pub(super) fn raise_if(&mut self, condition: bool, exceptions: Exceptions) {
            self.raised |= if condition { exceptions } else { Exceptions::empty() };
        }

        /// Runs `work` under another MODE.
        pub(super) fn under<R>(&mut self, mode: Mode, work: impl FnOnce(&mut Self) -> R) -> R {
            let mut inner = Self { mode, ..*self };
            let result = work(&mut inner);
            self.raised = inner.raised;
            result
        }

        /// An argument as the operation sees it.
        pub(super) fn input<F: Format>(&mut self, a: F) -> F {
            self.raise_if(a.is_denormal() & self.keeps_inputs::<F>(), Exceptions::INPUT_DENORMAL);
            self.raise_if(a.is_signalling(), Exceptions::INVALID);
            a.flushed_if(!self.keeps_inputs::<F>())
        }
    }

    /// Rounds `exact`, which is no NaN, as MODE says. An inexact `f64` must be rounded to odd.
    pub(super) fn round<F: Format>(&mut self, exact: f64) -> F {
        let sign = if exact.is_sign_negative() { F::SIGN } else { 0 };
        if exact == 0.0 || exact.is_infinite() {
            return F::new(sign | if exact == 0.0 { 0 } else { F::INFINITY });
        }
        let exponent = (exact.to_bits() >> 52 & 0x7ff) as i32 - 1023 + F::BIAS;
        let significand = exact.to_bits() & ((1 << 52) - 1) | 1 << 52;
        let dropped = (52 - F::FRACTION_BITS + (1 - exponent).max(0) as u32).min(63);
        let (kept, rest) = (significand >> dropped, significand & ((1 << dropped) - 1));
        let nearest = self.rounding::<F>() == 0;
        let away = self.rounding::<F>() == if sign == 0 { ROUND_UP } else { ROUND_DOWN };
        let step = if nearest { rest + (kept & 1) > 1 << (dropped - 1) } else { away && rest != 0 };
        // The hidden bit carries into the exponent field.
        let magnitude = (((exponent - 1).max(0) as u64) << F::FRACTION_BITS) + kept + u64::from(step);
        if magnitude >= F::INFINITY.into() {
            self.raised |= Exceptions::OVERFLOW | Exceptions::INEXACT;
            let capped = F::BITS == 16 && self.mode.contains(Mode::FP16_OVFL);
            return F::new(sign | if (nearest || away) && !capped { F::INFINITY } else { F::INFINITY - 1 });
        }
        let result = F::new(sign | magnitude as u32).flushed_if(!self.keeps_outputs::<F>());
        let inexact = rest != 0 || result.magnitude() == 0;
        self.raise_if(inexact, Exceptions::INEXACT);
        self.raise_if(inexact && magnitude < F::MIN_NORMAL.into(), Exceptions::UNDERFLOW);
        result
    }
}
