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

/// So few words that SIMD registers hold them all.
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(crate) struct Table {
    pub words: [u32; 32],
    /// The lowest byte of each word, then the next, and so on.
    bytes: [[u8; 32]; 4],
}

impl Table {
    pub const fn new(words: [u32; 32]) -> Self {
        let (mut bytes, mut at) = ([[0; 32]; 4], 0);
        while at < 32 {
            [bytes[0][at], bytes[1][at], bytes[2][at], bytes[3][at]] = words[at].to_le_bytes();
            at += 1;
        }
        Self { words, bytes }
    }
}

/// A SIMD level that can index a [`Table`].
#[derive(Clone, Copy)]
pub(crate) enum Permuter {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
}

impl Permuter {
    /// Looks each index up in each of `tables`, modulo their length.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn look_up(self, tables: &[Table; 3], indices: &[u32; 64], out: [&mut [u32; 64]; 3]) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => x86::look_up_512(simd, tables, indices, out),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => x86::look_up_256(simd, tables, indices, out),
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::{SimdFrom, u32x16};

    use super::Table;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn look_up_512(simd: Avx512, tables: &[Table; 3], indices: &[u32; 64], out: [&mut [u32; 64]; 3]) {
            let vector = |words: [u32; 16]| __m512i::from(u32x16::simd_from(simd, words));
            for (table, out) in tables.iter().zip(out) {
                let [low, high]: [[u32; 16]; 2] = cast(table.words);
                for (out, &indices) in out.as_chunks_mut::<16>().0.iter_mut().zip(indices.as_chunks::<16>().0) {
                    let found = _mm512_permutex2var_epi32(vector(low), vector(indices), vector(high));
                    *out = u32x16::simd_from(simd, found).into();
                }
            }
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn look_up_256(_simd: Avx2, tables: &[Table; 3], indices: &[u32; 64], out: [&mut [u32; 64]; 3]) {
            let mut out = out;
            // Shuffling bytes is several times quicker than permuting words. Unpacking restores the order that packing upsets.
            for (part, &indices) in indices.as_chunks::<32>().0.iter().enumerate() {
                let indices: [__m256i; 4] = cast(indices);
                let index = |quarter: usize| _mm256_and_si256(indices[quarter], _mm256_set1_epi32(31));
                let at = _mm256_packus_epi16(
                    _mm256_packus_epi32(index(0), index(1)),
                    _mm256_packus_epi32(index(2), index(3)),
                );
                // A shuffle reaches 16 bytes, and gives zero for an index whose top bit is set.
                let halves = [_mm256_add_epi8(at, _mm256_set1_epi8(0x70)), _mm256_sub_epi8(at, _mm256_set1_epi8(16))];
                for (table, out) in tables.iter().zip(&mut out) {
                    let from = |byte: usize, half: usize| {
                        let bytes = cast(table.bytes[byte].as_chunks::<16>().0[half]);
                        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes), halves[half])
                    };
                    let byte = |byte: usize| _mm256_or_si256(from(byte, 0), from(byte, 1));
                    let pairs = |low, high| [_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)];
                    let words = |low, high| [_mm256_unpacklo_epi16(low, high), _mm256_unpackhi_epi16(low, high)];
                    let (low, high) = (pairs(byte(0), byte(1)), pairs(byte(2), byte(3)));
                    out.as_chunks_mut::<32>().0[part] = cast([words(low[0], high[0]), words(low[1], high[1])]);
                }
            }
        }
    );
}
