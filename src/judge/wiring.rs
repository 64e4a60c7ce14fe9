//! What a dispatcher or a caller provides, and in which registers.

use std::sync::Arc;

use super::binding::Setting;
use crate::isa::{Action, Instruction, Operand, Segment, Sgpr};
use crate::launch::Launch;
use crate::load::Image;
use crate::load::descriptor::{self, Descriptor};
use crate::micro::address::{self, DISPATCH_PACKET, KERNARG, PRIVATE_APERTURE, QUEUE, SCRATCH, SHARED_APERTURE};
use crate::micro::{Cell, Place, Storage, Word, scalar, vector};
use crate::target::{Features, Generation, Target};

/// The size of the implicit arguments that follow a kernel's own.
pub(crate) const IMPLICIT_BYTES: u64 = 256;

/// The SGPRs of the calling convention.
const RETURN_ADDRESS: u8 = 30;
pub(crate) const STACK_POINTER: u8 = 32;

/// PGM_RSRC2 asks for the scratch offset in bit 0, counts the user SGPRs in the five after it, and then has these.
const MAX_USER_SGPRS: u32 = 31;
const WORKGROUP_ID_BIT: usize = 7;
const WORKGROUP_INFO_BIT: usize = 10;
const WORKITEM_AXES_BIT: usize = 11;

/// What an SGPR starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Provided {
    Word(u32),
    WorkgroupId(usize),
    /// The id on the y axis and, if asked for, that on the z axis in the high half.
    PackedIds {
        z: bool,
    },
    /// The wave's number, as TTMP8 has it.
    WaveNumber,
    /// The number of waves, and whether this is the first.
    WorkgroupInfo,
    ScratchOffset,
    /// A word of a number that the scratch offset must be added to.
    BeforeScratchOffset {
        sum: u64,
        word: u32,
    },
}

impl Provided {
    /// Its value in a running wave.
    pub fn word(self, launch: &Launch, wave: usize, lanes: usize) -> u32 {
        let (first_wave, [_, y, z]) = (launch.wave.unwrap_or(0), launch.group);
        match self {
            Provided::Word(word) => word,
            Provided::WorkgroupId(axis) => launch.group[axis],
            Provided::PackedIds { z: has_z } => y & 0xffff | if has_z { z << 16 } else { 0 },
            Provided::WaveNumber => (first_wave + wave as u32) << 25,
            Provided::WorkgroupInfo => {
                u32::from(first_wave + wave as u32 == 0) << 31 | launch.workitems().div_ceil(lanes) as u32
            }
            Provided::ScratchOffset => launch.scratch_offset,
            Provided::BeforeScratchOffset { sum, word } => {
                (sum.wrapping_sub(launch.scratch_offset.into()) >> (32 * word)) as u32
            }
        }
    }

    /// Whether it differs from one workgroup of a grid to the next.
    pub fn names_workgroup(self) -> bool {
        matches!(self, Self::WorkgroupId(_) | Self::PackedIds { .. })
    }
}

/// How a wave is given its workitem ids.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorkitemIds {
    pub vgpr: u16,
    pub axes: usize,
    /// Ten bits for each axis in one VGPR, rather than a VGPR for each.
    pub packed: bool,
}

impl WorkitemIds {
    pub fn of_kernel(target: Target, axes: usize) -> Self {
        Self { vgpr: 0, axes, packed: target.has(Features::GFX90A) || target.generation() >= Generation::Gfx11 }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wiring {
    pub sgprs: Vec<(u8, Provided)>,
    pub workitem_ids: Option<WorkitemIds>,
    /// Whether EXEC has the lanes that have a workitem.
    pub sets_exec: bool,
    pub has_dispatch_packet: bool,
    /// Whether the queue's description, and the implicit arguments, say where the apertures are.
    pub has_apertures: bool,
    pub implicit_arguments: Option<u64>,
    /// Whether there is a table at [`address::LAUNCH_SIZES`].
    pub has_sizes: bool,
    /// The SGPRs that start with a dword of the arguments, each with its address.
    pub preloads: Vec<(u8, u64)>,
    /// What does not depend on the launch.
    pub fixed: Vec<Setting>,
}

/// The two words of an address.
pub(crate) fn pointer(address: u64) -> [Provided; 2] {
    [address as u32, (address >> 32) as u32].map(Provided::Word)
}

/// The stack's buffer descriptor.
pub(crate) fn stack_descriptor() -> [Provided; 4] {
    address::STACK_DESCRIPTOR.map(Provided::Word)
}

impl Wiring {
    /// Gives consecutive SGPRs from `first` on.
    pub fn provide(&mut self, first: u8, words: impl IntoIterator<Item = Provided>) {
        self.sgprs.extend((first..).zip(words));
    }

    /// Where hardware keeps the workgroup's ids out of the numbered SGPRs.
    pub fn provide_architected_ids(&mut self, z: bool) {
        self.provide(Sgpr::TTMP.0 + 7, [Provided::PackedIds { z }, Provided::WaveNumber, Provided::WorkgroupId(0)]);
    }

    /// What a kernel's descriptor asks for.
    pub fn of_kernel(descriptor: &Descriptor, target: Target) -> Self {
        let is_set = |bit: usize| descriptor.get((bit, 1)) == 1;
        let has_offset = is_set(descriptor::RSRC2) && !target.has_architected_stack();
        let before_offset = |sum: u64| {
            let offset_later = [0, 1].map(|word| Provided::BeforeScratchOffset { sum, word });
            if has_offset { offset_later } else { pointer(sum) }
        };
        let mut stack = stack_descriptor();
        let [low, high, ..] = address::STACK_DESCRIPTOR.map(u64::from);
        stack[..2].copy_from_slice(&before_offset(high << 32 | low));
        let flat_scratch = match target.generation() >= Generation::Gfx9 {
            true => before_offset(SCRATCH),
            false => [before_offset(0)[0], Provided::Word(descriptor.get(descriptor::STACK_SIZE))],
        };
        let size = [Provided::Word(descriptor.get(descriptor::STACK_SIZE))];
        // In the order of the bits that enable them. The fifth is the dispatch id.
        let user: [&[Provided]; 7] =
            [&stack, &pointer(DISPATCH_PACKET), &pointer(QUEUE), &pointer(KERNARG), &pointer(0), &flat_scratch, &size];
        let enabled = user.into_iter().enumerate().filter(|(bit, _)| is_set(descriptor::PROPERTIES + bit));
        let mut wiring = Self {
            sets_exec: true,
            has_dispatch_packet: is_set(descriptor::PROPERTIES + 1),
            has_apertures: target.generation() < Generation::Gfx9,
            implicit_arguments: u64::from(descriptor.get(descriptor::KERNARG_SIZE))
                .checked_sub(IMPLICIT_BYTES)
                .map(|at| KERNARG + at),
            fixed: vec![Setting::new(Cell::Scalar(scalar::MODE), target, descriptor.mode().into())],
            ..Self::default()
        };
        for (slot, value) in [scalar::GPR_ALLOC, scalar::LDS_ALLOC].into_iter().zip(descriptor.allocations(target)) {
            wiring.fixed.extend(value.map(|value| Setting::new(Cell::Scalar(slot), target, value.into())));
        }
        wiring.provide(0, enabled.flat_map(|(_, words)| words).copied());

        let dwords = (descriptor.get(descriptor::PRELOAD_OFFSET)..).take(descriptor.preloaded_dwords(target));
        wiring.preloads = (wiring.sgprs.len() as u8..target.sgprs())
            .zip(dwords.map(|dword| KERNARG + 4 * u64::from(dword)))
            .collect();

        // The count in the descriptor may leave out what the directives imply.
        let count = ((wiring.sgprs.len() + wiring.preloads.len()) as u32).max(descriptor.get(descriptor::USER_SGPRS));
        let resources = descriptor.get((descriptor::RSRC2, 32)) & !(MAX_USER_SGPRS << 1);
        wiring.provide_system_sgprs(resources | count.min(MAX_USER_SGPRS) << 1, target);
        if target.generation() >= Generation::Gfx12 {
            wiring.provide_architected_ids(is_set(descriptor::RSRC2 + WORKGROUP_ID_BIT + 2));
        }
        wiring
    }

    /// What the register PGM_RSRC2 asks for after the user SGPRs, and in VGPRs.
    pub fn provide_system_sgprs(&mut self, resources: u32, target: Target) {
        let is_set = |bit: usize| resources >> bit & 1 != 0;
        let ids = (0..3)
            .filter(|axis| is_set(WORKGROUP_ID_BIT + axis) && target.generation() < Generation::Gfx12)
            .map(Provided::WorkgroupId);
        let offset = (is_set(0) && !target.has_architected_stack()).then_some(Provided::ScratchOffset);
        self.provide(
            (resources >> 1 & MAX_USER_SGPRS) as u8,
            ids.chain(is_set(WORKGROUP_INFO_BIT).then_some(Provided::WorkgroupInfo)).chain(offset),
        );
        self.workitem_ids =
            Some(WorkitemIds::of_kernel(target, (resources >> WORKITEM_AXES_BIT & 3).min(2) as usize + 1));
    }

    /// What any caller gives the function at `entry`.
    pub fn of_callee(image: &Image, entry: usize) -> Self {
        let mut wiring = Self::default();
        wiring.provide(RETURN_ADDRESS, pointer(address::RETURN));
        wiring.provide(STACK_POINTER, [Provided::Word(address::STACK_POINTER)]);
        if image.uses_stack_descriptor(entry) {
            wiring.provide(0, stack_descriptor());
        }
        wiring
    }

    /// The starting values that it comes to for a launch. EXEC is first, if it is among them.
    pub fn settings(&self, launch: &Launch, target: Target) -> Vec<Setting> {
        let (lanes, waves) = (target.lanes(), launch.waves(target.lanes()).next_power_of_two());
        let by_wave = |place: Place, value: &dyn Fn(usize) -> u64| match waves {
            1 => Setting::new(place, target, value(0)),
            _ => Setting::new(place, target, 0)
                .varying((0..waves * lanes).map(|workitem| value(workitem / lanes)).collect()),
        };
        let mut settings =
            Vec::from_iter(self.sets_exec.then(|| by_wave(Place::EXEC, &|wave| launch.exec(wave, lanes))));
        settings.extend(self.sgprs.iter().map(|&(slot, provided)| {
            let value = |wave: usize| provided.word(launch, wave, lanes);
            match provided {
                Provided::WaveNumber | Provided::WorkgroupInfo => {
                    by_wave(Cell::Scalar(slot).into(), &|wave| value(wave).into())
                }
                _ => Setting::new(Cell::Scalar(slot), target, value(0).into()),
            }
        }));
        if let Some(WorkitemIds { vgpr, axes, packed }) = self.workitem_ids {
            for (number, own) in (0..if packed { 1 } else { axes })
                .map(|first| (first as u16, if packed { 0..axes } else { first..first + 1 }))
            {
                let word = |ids: [u32; 3]| ids[own.clone()].iter().rfold(0, |word, &id| word << 10 | u64::from(id));
                let words: Arc<[u64]> = launch.workitem_ids(waves * lanes, lanes).map(word).collect();
                settings.push(Setting::new(Cell::Vector(vector::VGPR + vgpr + number), target, 0).varying(words));
            }
        }
        self.describe(launch, &mut |address, word| {
            settings.push(Setting::new(Storage::Memory { address, bits: 32 }, target, word.into()))
        });
        settings.extend(self.fixed.iter().cloned());
        settings
    }

    /// Gives `put` the dwords that describe a launch in memory, as AMDGPUUsage and the HSA specification lay them out.
    fn describe(&self, launch: &Launch, put: &mut dyn FnMut(u64, u32)) {
        let mut put_all =
            |first: u64, words: &[u32]| (first..).step_by(4).zip(words).for_each(|(at, &word)| put(at, word));
        let (extent, [x, y, z]) = (launch.extent(), launch.block);
        let dimensions = 1 + (1..3).rfind(|&axis| extent[axis] != 1).unwrap_or(0) as u32;
        if self.has_dispatch_packet {
            put_all(DISPATCH_PACKET, &[dimensions << 16, x | y << 16, z, extent[0], extent[1], extent[2]]);
        }
        if self.has_sizes {
            let groups = [0, 1, 2].map(|axis| extent[axis].div_ceil(launch.block[axis].max(1)));
            let rows = [launch.block, launch.size(), extent, groups].map(|[x, y, z]| [x, y, z, 1]);
            put_all(address::LAUNCH_SIZES, rows.as_flattened());
        }
        if self.has_apertures {
            put_all(QUEUE + 0x40, &[SHARED_APERTURE, PRIVATE_APERTURE]);
        }
        if let Some(first) = self.implicit_arguments {
            let ([i, j, k], [a, b, c]) = (launch.grid, launch.remainder);
            put_all(first, &[i, j, k, x | y << 16, z | a << 16, b | c << 16]);
            // The global offset, and then the dimensions.
            put_all(first + 40, &[0, 0, 0, 0, 0, 0, dimensions]);
            if self.has_apertures {
                put_all(first + 192, &[PRIVATE_APERTURE, SHARED_APERTURE, QUEUE as u32, 0]);
            }
        }
    }
}

impl Image {
    /// Whether the code from `entry` reads or writes the stack through a buffer descriptor at s[0:3].
    pub fn uses_stack_descriptor(&self, entry: usize) -> bool {
        self.code.reachable(entry).into_iter().any(|index| match self.code.instructions[index] {
            Instruction::VectorMemory(access) => {
                access.base == Operand::Sgpr(Sgpr(0)) && access.op.row().action.segment() == Some(Segment::Buffer)
            }
            _ => false,
        })
    }

    /// Whether the code from `entry` returns through `s[30:31]`.
    pub fn is_callable(&self, entry: usize) -> bool {
        let (mut jumps, mut reads_address) = (false, false);
        for index in self.code.reachable(entry) {
            jumps |= self.code.instructions[index].op().is_some_and(|op| op.row().action == Action::SetPc);
            for step in self.code.steps(index) {
                step.visit_words(|word| reads_address |= word == Word::Scalar(RETURN_ADDRESS), |_| {});
            }
        }
        jumps && reads_address
    }
}
