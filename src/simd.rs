//! Choosing SIMD instructions at run time.

use fearless_simd::{Level, Simd};

/// A set of SIMD instructions that this machine has. The default is the widest.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(Level);

impl Default for SimdLevel {
    fn default() -> Self {
        Self(Level::new())
    }
}

impl SimdLevel {
    /// Every level that this machine can run, widest first.
    pub fn available() -> Vec<Self> {
        let mut levels = vec![Self::default(), Self(Level::baseline())];
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            levels.insert(1, Self(Level::Avx2(avx2)));
        }
        levels.dedup_by_key(|level| level.name());
        levels
    }

    /// `avx512`, `avx2`, or `baseline` for what every such processor has (SSE2, NEON).
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            _ => "baseline",
        }
    }

    /// Runs `work`, compiled for this level. Only inlined code gains, so mark the
    /// closure and all that it calls `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => simd.vectorize(work),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => simd.vectorize(work),
            _ => work(),
        }
    }
}
