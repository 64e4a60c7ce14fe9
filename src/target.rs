//! Processors: generation, wave size, features and register limits.

use std::fmt;
use std::str::FromStr;

use bitflags::bitflags;

use crate::error::{Error, Result, suggestion};

/// A family of processors that share an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Generation {
    /// GCN 1, Southern Islands.
    Gfx6,
    /// GCN 2, Sea Islands.
    Gfx7,
    /// GCN 3 and 4.
    Gfx8,
    /// GCN 5 (Vega) and CDNA.
    Gfx9,
    /// RDNA 1 and 2.
    Gfx10,
    /// RDNA 3 and 3.5.
    Gfx11,
    /// RDNA 4.
    Gfx12,
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GFX{}", *self as u8 + 6)
    }
}

/// How many lanes a wave has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WaveSize {
    /// 32 lanes, from GFX10 on.
    Wave32 = 32,
    /// 64 lanes.
    Wave64 = 64,
}

bitflags! {
    /// What sets processors of one generation apart.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Features: u32 {
        /// gfx90a and later CDNA: aligned VGPR tuples, packed f32.
        const GFX90A = 1 << 0;
        /// gfx940 and later CDNA.
        const GFX940 = 1 << 1;
        /// gfx950.
        const GFX950 = 1 << 2;
        /// RDNA 2 and later.
        const GFX10_3 = 1 << 3;
        /// RDNA 3.5 and later: scalar float.
        const SCALAR_FLOAT = 1 << 4;
        /// The processor can replay memory instructions, and has XNACK_MASK.
        const XNACK = 1 << 5;
        /// Replay is on (`+xnack`), or the code claims to run either way ("any").
        const XNACK_ON = 1 << 6;
        /// A workgroup may be split over compute units, and has no LDS (`+tgsplit`).
        const TG_SPLIT = 1 << 28;
        /// A workgroup keeps to one compute unit of its processor (`+cumode`).
        const CU_MODE = 1 << 29;
        /// The stack is reached by `scratch_*` instructions, by choice (`+enable-flat-scratch`).
        const FLAT_SCRATCH = 1 << 27;
        /// Full-rate 64-bit shifts.
        const FAST_F64 = 1 << 7;
        /// `v_mad_f32` and `v_mac_f32`.
        const MAD_F32 = 1 << 8;
        /// `v_mad_mix_f32` and its kin.
        const MAD_MIX = 1 << 9;
        /// `v_fma_mix_f32` and its kin.
        const FMA_MIX = 1 << 10;
        /// `v_fmac_f32` and `v_xnor_b32`.
        const FMAC = 1 << 11;
        /// `v_fmaak_f32` and `v_fmamk_f32`.
        const FMA_CONSTANT = 1 << 12;
        /// The 8-bit floats of gfx940 to gfx942.
        const FNUZ_FP8 = 1 << 30;
        /// The 8-bit floats of the Open Compute Project.
        const OCP_FP8 = 1 << 31;
        /// Dot products.
        const DOT = 1 << 13;
        /// Dot products that add to their destination.
        const DOT_ACCUMULATE = 1 << 14;
        /// Accumulation registers.
        const AGPRS = 1 << 15;
        /// LLVM writes 16-bit operands as register halves (`+real-true16`).
        const TRUE16 = 1 << 16;
        /// `v_movrels_b32` and its kin, which only GFX9 lacks.
        const MOVREL = 1 << 17;
    }
}

/// A processor and the wave size that it runs with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    name: &'static str,
    generation: Generation,
    features: Features,
    wave_size: WaveSize,
}

/// Names (the first is canonical), generation and features.
const PROCESSORS: &[(&[&str], Generation, Features)] = {
    use Generation::*;
    const XNACK: Features = Features::XNACK;
    const FAST_F64: Features = Features::FAST_F64;
    const FMA: Features = Features::FMA_MIX.union(Features::FMAC);
    const DOTS: Features = Features::DOT.union(Features::DOT_ACCUMULATE);
    const MAD: Features = Features::MAD_F32;
    const GCN: Features = MAD.union(Features::MOVREL);
    const VEGA: Features = MAD.union(XNACK).union(Features::MAD_MIX);
    const VEGA20: Features = MAD.union(XNACK).union(FAST_F64).union(FMA).union(Features::DOT);
    const CDNA1: Features = VEGA20.union(DOTS).union(Features::AGPRS);
    const CDNA2: Features = CDNA1.union(Features::GFX90A);
    const CDNA3: Features = CDNA2.difference(MAD).union(Features::GFX940).union(Features::FMA_CONSTANT);
    const RDNA1: Features = GCN.union(XNACK).union(FMA).union(Features::FMA_CONSTANT);
    const RDNA2: Features = RDNA1.difference(MAD.union(XNACK)).union(DOTS).union(Features::GFX10_3);
    const RDNA3: Features = RDNA2.union(Features::TRUE16);
    const RDNA3_5: Features = RDNA3.union(Features::SCALAR_FLOAT);
    const RDNA4: Features = RDNA2.union(Features::SCALAR_FLOAT).union(Features::OCP_FP8);
    &[
        (&["gfx600", "tahiti", "generic"], Gfx6, GCN.union(FAST_F64)),
        (&["gfx601", "pitcairn", "verde"], Gfx6, GCN),
        (&["gfx602", "hainan", "oland"], Gfx6, GCN),
        (&["gfx700", "kaveri", "generic-hsa"], Gfx7, GCN),
        (&["gfx701", "hawaii"], Gfx7, GCN.union(FAST_F64)),
        (&["gfx702"], Gfx7, GCN),
        (&["gfx703", "kabini", "mullins"], Gfx7, GCN),
        (&["gfx704", "bonaire"], Gfx7, GCN),
        (&["gfx705"], Gfx7, GCN),
        (&["gfx801", "carrizo"], Gfx8, GCN.union(XNACK).union(FAST_F64)),
        (&["gfx802", "iceland", "tonga"], Gfx8, GCN),
        (&["gfx803", "fiji", "polaris10", "polaris11"], Gfx8, GCN),
        (&["gfx805", "tongapro"], Gfx8, GCN),
        (&["gfx810", "stoney"], Gfx8, GCN.union(XNACK)),
        (&["gfx900"], Gfx9, VEGA),
        (&["gfx902"], Gfx9, VEGA),
        (&["gfx904"], Gfx9, MAD.union(XNACK).union(Features::FMA_MIX)),
        (&["gfx906"], Gfx9, VEGA20),
        (&["gfx908"], Gfx9, CDNA1),
        (&["gfx909"], Gfx9, VEGA),
        (&["gfx90a"], Gfx9, CDNA2),
        (&["gfx90c"], Gfx9, VEGA),
        (&["gfx940"], Gfx9, CDNA3.union(Features::FNUZ_FP8)),
        (&["gfx941"], Gfx9, CDNA3.union(Features::FNUZ_FP8)),
        (&["gfx942"], Gfx9, CDNA3.union(Features::FNUZ_FP8)),
        (&["gfx950"], Gfx9, CDNA3.union(Features::GFX950).union(Features::OCP_FP8)),
        (&["gfx9-generic"], Gfx9, MAD.union(XNACK)),
        (&["gfx9-4-generic"], Gfx9, CDNA3),
        (&["gfx1010"], Gfx10, RDNA1),
        (&["gfx1011"], Gfx10, RDNA1.union(DOTS)),
        (&["gfx1012"], Gfx10, RDNA1.union(DOTS)),
        (&["gfx1013"], Gfx10, RDNA1),
        (&["gfx10-1-generic"], Gfx10, RDNA1),
        (&["gfx1030"], Gfx10, RDNA2),
        (&["gfx1031"], Gfx10, RDNA2),
        (&["gfx1032"], Gfx10, RDNA2),
        (&["gfx1033"], Gfx10, RDNA2),
        (&["gfx1034"], Gfx10, RDNA2),
        (&["gfx1035"], Gfx10, RDNA2),
        (&["gfx1036"], Gfx10, RDNA2),
        (&["gfx10-3-generic"], Gfx10, RDNA2),
        (&["gfx1100"], Gfx11, RDNA3),
        (&["gfx1101"], Gfx11, RDNA3),
        (&["gfx1102"], Gfx11, RDNA3),
        (&["gfx1103"], Gfx11, RDNA3),
        (&["gfx11-generic"], Gfx11, RDNA3),
        (&["gfx1150"], Gfx11, RDNA3_5),
        (&["gfx1151"], Gfx11, RDNA3_5),
        (&["gfx1152"], Gfx11, RDNA3_5),
        (&["gfx1153"], Gfx11, RDNA3_5),
        (&["gfx1200"], Gfx12, RDNA4),
        (&["gfx1201"], Gfx12, RDNA4),
        (&["gfx12-generic"], Gfx12, RDNA4),
    ]
};

impl Target {
    /// The LLVM features that say what its name does not, but for XNACK.
    pub(crate) fn mattr(self) -> String {
        let wave = (self.generation() >= Generation::Gfx10).then(|| format!("+wavefrontsize{}", self.lanes()));
        let modes = [(Features::CU_MODE, "+cumode"), (Features::TG_SPLIT, "+tgsplit")];
        let modes = modes.into_iter().filter(|(feature, _)| self.has(*feature)).map(|(_, name)| name.to_owned());
        wave.into_iter().chain(modes).collect::<Vec<_>>().join(",")
    }

    /// Every processor, with LLVM's default wave size.
    pub fn all() -> impl Iterator<Item = Target> {
        PROCESSORS.iter().map(|&(names, generation, features)| Target {
            name: names[0],
            generation,
            features,
            wave_size: if generation >= Generation::Gfx10 { WaveSize::Wave32 } else { WaveSize::Wave64 },
        })
    }

    /// The processor's `gfx` name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The processor's generation.
    pub fn generation(self) -> Generation {
        self.generation
    }

    /// Whether the processor has all of `features`.
    pub fn has(self, features: Features) -> bool {
        self.features.contains(features)
    }

    /// The wave size in use.
    pub fn wave_size(self) -> WaveSize {
        self.wave_size
    }

    /// The number of lanes in a wave.
    pub fn lanes(self) -> usize {
        self.wave_size as usize
    }

    /// The value of EXEC with every lane on.
    pub fn all_lanes(self) -> u64 {
        u64::MAX >> (64 - self.lanes())
    }

    /// Whether the hardware sets up the stack, which then needs no SGPRs.
    pub(crate) fn has_architected_stack(self) -> bool {
        self.has(Features::GFX940) || self.generation >= Generation::Gfx11
    }

    /// The most LDS that a workgroup can count on, in bytes.
    pub(crate) fn lds_bytes(self) -> u32 {
        match self.generation {
            Generation::Gfx6 => 32 << 10,
            _ if self.has(Features::GFX950) => 160 << 10,
            _ => 64 << 10,
        }
    }

    /// The number of addressable SGPRs.
    pub fn sgprs(self) -> u8 {
        match self.generation {
            Generation::Gfx6 | Generation::Gfx7 => 104,
            Generation::Gfx8 | Generation::Gfx9 => 102,
            _ => 106,
        }
    }

    /// The same processor with another wave size. Fails for wave32 before GFX10.
    pub fn with_wave_size(self, wave_size: WaveSize) -> Result<Self> {
        if wave_size == WaveSize::Wave32 && self.generation < Generation::Gfx10 {
            return Err(Error::input(format!("wave32 is not on {self}; needs GFX10")));
        }
        Ok(Self { wave_size, ..self })
    }

    /// Applies an LLVM feature list such as `+wavefrontsize64,-xnack`. Features that
    /// only steer the compiler are passed over.
    pub fn with_attributes(mut self, list: &str) -> Result<Self> {
        for attribute in list.split(',').map(str::trim) {
            let enabled = !attribute.starts_with('-');
            match attribute.trim_start_matches(['+', '-']) {
                "wavefrontsize32" if enabled => self = self.with_wave_size(WaveSize::Wave32)?,
                "wavefrontsize64" if enabled => self = self.with_wave_size(WaveSize::Wave64)?,
                "xnack" => self.features.set(Features::XNACK_ON, enabled && self.has(Features::XNACK)),
                "tgsplit" => self.features.set(Features::TG_SPLIT, enabled && self.has(Features::GFX90A)),
                "cumode" => self.features.set(Features::CU_MODE, enabled && self.generation >= Generation::Gfx10),
                "enable-flat-scratch" => {
                    self.features.set(Features::FLAT_SCRATCH, enabled && self.generation >= Generation::Gfx9)
                }
                "real-true16" => self.features.set(Features::TRUE16, enabled && self.generation >= Generation::Gfx11),
                name if enabled && name.starts_with("wave") => {
                    return Err(Error::input(format!("`{name}` is neither wavefrontsize32 nor wavefrontsize64")));
                }
                _ => {}
            }
        }
        Ok(self)
    }
}

/// Reads a processor name or a target id: `gfx1010`, `tonga`, `gfx90a:xnack+`.
impl FromStr for Target {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self> {
        let id = id.to_ascii_lowercase();
        let (name, settings) = id.split_once(':').unwrap_or((&id, ""));
        let found = PROCESSORS.iter().zip(Self::all()).find(|((names, ..), _)| names.contains(&name));
        match found {
            Some((_, target)) if settings.contains("xnack+") => target.with_attributes("+xnack"),
            Some((_, target)) => Ok(target),
            None if ["gfx1250", "gfx1251"].contains(&name) => {
                Err(Error::unsupported(format!("{name} is not modelled")))
            }
            None => {
                let names = PROCESSORS.iter().flat_map(|(names, ..)| names.iter().copied());
                Err(Error::input(format!("unknown processor `{name}`{}", suggestion(name, names))))
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

#[cfg(test)]
mod tests {
    use bitflags::Flags;

    use super::Features;

    #[test]
    fn each_feature_has_a_bit_of_its_own() {
        let bits: u32 = Features::FLAGS.iter().map(|flag| flag.value().bits().count_ones()).sum();
        assert_eq!(bits, Features::all().bits().count_ones());
    }
}
