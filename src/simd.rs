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
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => Some(Permuter::Avx2(simd)),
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
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
}

impl Permuter {
    /// Gives each of `out` the word of `table` at its index, counted modulo the table's length.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn look_up(self, table: &[u32; 32], indices: &[u32; 64], out: &mut [u32; 64]) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => x86::look_up_512(simd, table, indices, out),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => x86::look_up_256(simd, table, indices, out),
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::{SimdFrom, u32x16};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn look_up_512(simd: Avx512, table: &[u32; 32], indices: &[u32; 64], out: &mut [u32; 64]) {
            let vector = |words: [u32; 16]| __m512i::from(u32x16::simd_from(simd, words));
            let [low, high]: [[u32; 16]; 2] = cast(*table);
            for (out, &indices) in out.as_chunks_mut::<16>().0.iter_mut().zip(indices.as_chunks::<16>().0) {
                let found = _mm512_permutex2var_epi32(vector(low), vector(indices), vector(high));
                *out = u32x16::simd_from(simd, found).into();
            }
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn look_up_256(_simd: Avx2, table: &[u32; 32], indices: &[u32; 64], out: &mut [u32; 64]) {
            let quarters: [__m256; 4] = cast(*table);
            for (out, &indices) in out.as_chunks_mut::<8>().0.iter_mut().zip(indices.as_chunks::<8>().0) {
                // A permute reads the low three bits of an index, and a blend its top bit.
                let at: __m256i = cast(indices);
                let (is_odd, is_high) = (cast(_mm256_slli_epi32::<28>(at)), cast(_mm256_slli_epi32::<27>(at)));
                let from = |quarter: usize| _mm256_permutevar8x32_ps(quarters[quarter], at);
                let (low, high) =
                    (_mm256_blendv_ps(from(0), from(1), is_odd), _mm256_blendv_ps(from(2), from(3), is_odd));
                *out = cast(_mm256_blendv_ps(low, high, is_high));
            }
        }
    );
}
