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

    /// This level, if it can look words up in a small table without a gather.
    pub(crate) fn permuter(self) -> Option<Permuter> {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => Some(Permuter::Avx512(simd)),
            _ => None,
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

/// A SIMD level whose registers hold a table of 32 words.
#[derive(Clone, Copy)]
pub(crate) enum Permuter {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::x86::Avx512),
}

impl Permuter {
    /// The word of `table` at each index, counted modulo its length.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn look_up(self, table: &[u32; 32], indices: [u32; 16]) -> [u32; 16] {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => {
                use std::arch::x86_64::{__m512i, _mm512_permutex2var_epi32};

                use fearless_simd::{SimdInto, u32x16};

                fearless_simd::kernel!(
                    #[inline(always)]
                    fn permute(_simd: Avx512, low: __m512i, indices: __m512i, high: __m512i) -> __m512i {
                        _mm512_permutex2var_epi32(low, indices, high)
                    }
                );
                let [low, high]: [[u32; 16]; 2] = bytemuck::cast(*table);
                let [low, indices, high]: [u32x16<_>; 3] =
                    [low.simd_into(simd), indices.simd_into(simd), high.simd_into(simd)];
                let found: u32x16<_> = permute(simd, low.into(), indices.into(), high.into()).simd_into(simd);
                found.into()
            }
        }
    }
}
