//! A kernel descriptor, from directives or from bytes.

use crate::alu::Mode;
use crate::target::{Features, Generation, Target, WaveSize};

/// The first bit and the width of a field, in the layout of AMDGPUUsage's "Kernel Descriptor".
type Field = (usize, usize);

// The first bits of COMPUTE_PGM_RSRC3, 1 and 2, and of the kernel code properties.
const RSRC3: usize = 352;
const RSRC1: usize = 384;
pub(crate) const RSRC2: usize = 416;
pub(crate) const PROPERTIES: usize = 448;
pub(crate) const KERNARG_SIZE: Field = (64, 32);
const LDS_SIZE: Field = (0, 32);
pub(crate) const STACK_SIZE: Field = (32, 32);
const ACCUM_OFFSET: Field = (RSRC3, 6);
const VGPR_BLOCKS: Field = (RSRC1, 6);
const SGPR_BLOCKS: Field = (RSRC1 + 6, 4);
const DYNAMIC_STACK: Field = (PROPERTIES + 11, 1);
const PRELOAD_LENGTH: Field = (464, 7);
pub(crate) const PRELOAD_OFFSET: Field = (471, 9);
const FLOAT_MODE: Field = (RSRC1 + 12, 8);
const DX10_CLAMP: Field = (RSRC1 + 21, 1);
const IEEE: Field = (RSRC1 + 23, 1);
const FP16_OVERFLOW: Field = (RSRC1 + 26, 1);
pub(crate) const USER_SGPRS: Field = (RSRC2 + 1, 5);
const WORKGROUP_IDS: Field = (RSRC2 + 7, 4);
const WORKITEM_IDS: Field = (RSRC2 + 11, 2);
/// On gfx90a and later CDNA.
pub(super) const TG_SPLIT: Field = (RSRC3 + 16, 1);
/// From GFX10 on.
pub(super) const WGP_MODE: Field = (RSRC1 + 29, 1);
const WAVE32: Field = (PROPERTIES + 10, 1);

/// Fields by the ending that their `.amdhsa_` directive and their `amd_kernel_code_t` key share.
const NAMES: &[(&str, Field)] = &[
    ("kernarg_size", KERNARG_SIZE),
    ("float_mode", FLOAT_MODE),
    ("float_round_mode_32", (RSRC1 + 12, 2)),
    ("float_round_mode_16_64", (RSRC1 + 14, 2)),
    ("float_denorm_mode_32", (RSRC1 + 16, 2)),
    ("float_denorm_mode_16_64", (RSRC1 + 18, 2)),
    ("dx10_clamp", DX10_CLAMP),
    ("ieee_mode", IEEE),
    ("fp16_overflow", FP16_OVERFLOW),
    ("user_sgpr_count", USER_SGPRS),
    ("sgpr_workgroup_id_x", (RSRC2 + 7, 1)),
    ("sgpr_workgroup_id_y", (RSRC2 + 8, 1)),
    ("sgpr_workgroup_id_z", (RSRC2 + 9, 1)),
    ("sgpr_workgroup_info", (RSRC2 + 10, 1)),
    ("vgpr_workitem_id", WORKITEM_IDS),
    ("sgpr_private_segment_buffer", (PROPERTIES, 1)),
    ("sgpr_dispatch_ptr", (PROPERTIES + 1, 1)),
    ("sgpr_queue_ptr", (PROPERTIES + 2, 1)),
    ("sgpr_kernarg_segment_ptr", (PROPERTIES + 3, 1)),
    ("sgpr_dispatch_id", (PROPERTIES + 4, 1)),
    ("sgpr_flat_scratch_init", (PROPERTIES + 5, 1)),
    ("sgpr_private_segment_size", (PROPERTIES + 6, 1)),
    ("wavefront_size32", WAVE32),
    ("kernarg_segment_byte_size", KERNARG_SIZE),
    ("kernarg_preload_length", PRELOAD_LENGTH),
    ("kernarg_preload_offset", PRELOAD_OFFSET),
];

bitflags::bitflags! {
    /// The fields that say how much a kernel is allotted, where they are known.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Allotments: u8 {
        const VGPRS = 1;
        const SGPRS = 1 << 1;
        const ACCUM_OFFSET = 1 << 2;
        const STACK = 1 << 3;
        const LDS = 1 << 4;
        const DYNAMIC_STACK = 1 << 5;
    }
}

/// The same for fields that llc may give as expressions of symbols which it sets later, and what each is part of.
const ALLOTTING: &[(&str, Field, Allotments)] = &[
    ("next_free_vgpr", VGPR_BLOCKS, Allotments::VGPRS),
    ("granulated_workitem_vgpr_count", VGPR_BLOCKS, Allotments::VGPRS),
    ("next_free_sgpr", SGPR_BLOCKS, Allotments::SGPRS),
    ("granulated_wavefront_sgpr_count", SGPR_BLOCKS, Allotments::SGPRS),
    ("accum_offset", ACCUM_OFFSET, Allotments::ACCUM_OFFSET),
    ("private_segment_fixed_size", STACK_SIZE, Allotments::STACK),
    ("workitem_private_segment_byte_size", STACK_SIZE, Allotments::STACK),
    ("group_segment_fixed_size", LDS_SIZE, Allotments::LDS),
    ("workgroup_group_segment_byte_size", LDS_SIZE, Allotments::LDS),
    ("uses_dynamic_stack", DYNAMIC_STACK, Allotments::DYNAMIC_STACK),
    ("is_dynamic_callstack", DYNAMIC_STACK, Allotments::DYNAMIC_STACK),
    ("private_segment_wavefront_offset", (RSRC2, 1), Allotments::empty()),
    ("private_segment_wave_byte_offset", (RSRC2, 1), Allotments::empty()),
    ("enable_private_segment", (RSRC2, 1), Allotments::empty()),
];

/// VCC, FLAT_SCRATCH and XNACK_MASK may take this many SGPRs of a wave's, before GFX10.
const SPECIAL_SGPRS: u64 = 6;

fn vgpr_block(target: Target) -> u32 {
    if target.has(Features::GFX90A) || target.wave_size() == WaveSize::Wave32 { 8 } else { 4 }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Descriptor {
    bytes: [u8; 64],
    known: Allotments,
}

impl Descriptor {
    /// What a block with no directives means.
    pub fn new(target: Target) -> Self {
        let mut descriptor = Self { bytes: [0; 64], known: Allotments::empty() };
        let wave32 = (target.wave_size() == WaveSize::Wave32).into();
        for (field, value) in [(FLOAT_MODE, 0xc0), (DX10_CLAMP, 1), (IEEE, 1), (WORKGROUP_IDS, 1), (WAVE32, wave32)] {
            descriptor.put(field, value);
        }
        descriptor
    }

    pub fn from_bytes(bytes: [u8; 64]) -> Self {
        Self { bytes, known: Allotments::all() }
    }

    fn put(&mut self, (first, bits): Field, value: u64) {
        for (bit, at) in (first..first + bits).enumerate() {
            self.bytes[at / 8] = self.bytes[at / 8] & !(1 << (at % 8)) | ((value >> bit) as u8 & 1) << (at % 8);
        }
    }

    pub fn get(&self, (first, bits): Field) -> u32 {
        (first..first + bits).rev().fold(0, |value, at| value << 1 | u32::from(self.bytes[at / 8] >> (at % 8) & 1))
    }

    /// Takes one directive. `value` is only called for those that matter.
    pub fn set<E>(&mut self, name: &str, target: Target, value: impl FnOnce() -> Result<i64, E>) -> Result<(), E> {
        if let Some(&(_, field)) = NAMES.iter().find(|(ending, _)| name.ends_with(ending)) {
            self.put(field, value()? as u64);
        } else if let Some(&(ending, field, part)) = ALLOTTING.iter().find(|(ending, ..)| name.ends_with(ending)) {
            let number = value().ok().map(|number| number as u64);
            let blocks = |count: u64, block: u64| count.max(1).div_ceil(block) - 1;
            let encoded = number.map(|number| match ending {
                "next_free_vgpr" => blocks(number, vgpr_block(target).into()),
                "next_free_sgpr" => blocks(number.saturating_add(SPECIAL_SGPRS), 8),
                "accum_offset" => blocks(number, 4),
                _ => number,
            });
            // A flag that is not known is taken to be set, which allots the more.
            self.put(field, encoded.unwrap_or(1).min(u64::MAX >> (64 - field.1)));
            self.known.set(part, number.is_some());
        }
        Ok(())
    }

    /// How many SGPRs, VGPRs and AGPRs a wave has, where that is known and is a limit.
    pub fn registers(&self, target: Target) -> [Option<u32>; 3] {
        let count = |part, field, block: u32| self.known.contains(part).then(|| (self.get(field) + 1) * block);
        let sgprs = count(Allotments::SGPRS, SGPR_BLOCKS, 8).filter(|_| target.generation() < Generation::Gfx10);
        let vgprs = count(Allotments::VGPRS, VGPR_BLOCKS, vgpr_block(target));
        match count(Allotments::ACCUM_OFFSET, ACCUM_OFFSET, 4).filter(|_| target.has(Features::GFX90A)) {
            Some(offset) => {
                [sgprs, Some(offset.min(vgprs.unwrap_or(offset))), vgprs.map(|all| all.saturating_sub(offset))]
            }
            None => [sgprs, vgprs, vgprs],
        }
    }

    /// The bytes of each lane's stack, unless the dispatcher is to add more.
    pub fn stack_bytes(&self) -> Option<u32> {
        (self.known.contains(Allotments::STACK) && self.get(DYNAMIC_STACK) == 0).then(|| self.get(STACK_SIZE))
    }

    /// Whether it is sure that the dispatcher is to add to the stack.
    pub fn has_dynamic_stack(&self) -> bool {
        self.known.contains(Allotments::DYNAMIC_STACK) && self.get(DYNAMIC_STACK) == 1
    }

    /// The bytes of LDS that its variables take.
    pub fn lds_bytes(&self) -> Option<u32> {
        self.known.contains(Allotments::LDS).then(|| self.get(LDS_SIZE))
    }

    /// GPR_ALLOC and LDS_ALLOC for the first wave on an idle unit, whose bases are zero. The sizes have the
    /// fields and units that Linux's handlers for saving a wave read.
    pub fn allocations(&self, target: Target) -> [Option<u32>; 2] {
        let generation = target.generation();
        let known = |part, field| self.known.contains(part).then(|| self.get(field));
        let vgprs = known(Allotments::VGPRS, VGPR_BLOCKS).map(|blocks| match generation {
            Generation::Gfx11 | Generation::Gfx12 => ((blocks + 1) * vgpr_block(target) / 4 - 1) << 12,
            Generation::Gfx10 => ((blocks + 1) * vgpr_block(target) / 4 - 1) << 8,
            _ => blocks << 8,
        });
        let sgprs = if generation < Generation::Gfx10 {
            known(Allotments::SGPRS, SGPR_BLOCKS).map(|blocks| (blocks / 2) << 24)
        } else {
            Some(0)
        };
        let granule = if generation == Generation::Gfx6 {
            256
        } else if target.has(Features::GFX950) {
            1280
        } else {
            512
        };
        let lds = self.lds_bytes().map(|bytes| ((bytes.div_ceil(granule) * (granule / 256)) & 0x3ff) << 12);
        [vgprs.zip(sgprs).map(|(vgprs, sgprs)| vgprs | sgprs), lds]
    }

    /// How many dwords of the arguments start in SGPRs. The code then starts 256 bytes in.
    pub fn preloaded_dwords(&self, target: Target) -> usize {
        if target.has(Features::GFX90A) { self.get(PRELOAD_LENGTH) as usize } else { 0 }
    }

    pub fn wave_size(&self) -> WaveSize {
        if self.get(WAVE32) == 1 { WaveSize::Wave32 } else { WaveSize::Wave64 }
    }

    pub fn mode(&self) -> u32 {
        let flags = [(DX10_CLAMP, Mode::DX10_CLAMP), (IEEE, Mode::IEEE), (FP16_OVERFLOW, Mode::FP16_OVFL)];
        flags.into_iter().fold(self.get(FLOAT_MODE), |mode, (field, flag)| mode | (self.get(field) * flag.bits()))
    }
}

/// The registers of `.AMDGPU.config`, a descriptor's stand-in, that say how code starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    ComputePgmRsrc2,
    SpiPsInputAddr,
}

impl Register {
    pub fn at(address: i64) -> Option<Self> {
        match address {
            0xb84c => Some(Self::ComputePgmRsrc2),
            0x2_86d0 => Some(Self::SpiPsInputAddr),
            _ => None,
        }
    }
}
