//! The rules of the memory formats: offsets, addressing modes and cache policies.

use std::ops::RangeInclusive;

use super::{Checked, Fault, kind, operands, require};
use crate::isa::format::Format;
use crate::isa::slots::Kinds;
use crate::isa::symbolic::{RETURN, SLC};
use crate::isa::{Action, BufferMode, DataShare, Operand, Returns, ScalarMemory, Sgpr, VectorMemory};
use crate::target::Generation::*;
use crate::target::{Features, Target};

fn offset_within(offset: i32, range: RangeInclusive<i32>) -> Checked {
    if range.contains(&offset) { Ok(()) } else { Err(Fault::Offset(*range.start(), *range.end())) }
}

fn signed(bits: u32) -> RangeInclusive<i32> {
    -(1 << (bits - 1))..=(1 << (bits - 1)) - 1
}

fn unsigned(bits: u32) -> RangeInclusive<i32> {
    0..=(1 << bits) - 1
}

pub(super) fn scalar_memory(memory: &ScalarMemory, target: Target) -> Checked {
    operands(*memory, 0, target)?;
    let generation = target.generation();
    let both = memory.soffset != Operand::None && memory.offset != 0;
    require(!both || generation >= Gfx9, "a register and an immediate offset together need GFX9")?;
    require(memory.base != Operand::Sgpr(Sgpr::NULL), "`null` cannot be an address")?;
    let buffer = memory.base_dwords() == 4;
    let range = match generation {
        Gfx6 => unsigned(8),
        Gfx7 => i32::MIN..=i32::MAX,
        Gfx12 if buffer => unsigned(23),
        Gfx12 => signed(24),
        _ if buffer || generation == Gfx8 => unsigned(20),
        _ => signed(21),
    };
    offset_within(memory.offset, range)
}

/// One bit of an encoding chooses the file of all its data registers.
fn in_one_file(registers: &[Operand]) -> Checked {
    let has = |kinds| registers.iter().any(|&register| kind(register) == kinds);
    require(!(has(Kinds::VGPR) && has(Kinds::AGPR)), "the data and the result must all be VGPRs or all be AGPRs")
}

pub(super) fn data_share(share: &DataShare, target: Target) -> Checked {
    operands(*share, 0, target)?;
    in_one_file(&[share.dst, share.data[0], share.data[1]])
}

pub(super) fn vector_memory(memory: &VectorMemory, target: Target) -> Checked {
    operands(*memory, 0, target)?;
    in_one_file(&[memory.data, memory.result])?;
    if let Action::Atomic(_, update) = memory.op.row().action {
        let asks = memory.policy & RETURN != 0;
        require(!asks || update.returns != Returns::Never, "on this processor the atomic cannot return a value")?;
    }
    let generation = target.generation();
    let format = memory.op.row().format;
    if memory.op.row().transfer().is_none() && memory.policy != 0 {
        let scoped = generation >= Gfx12 || target.has(Features::GFX940) && memory.policy & SLC == 0;
        require(scoped, "the instruction does not take this cache policy")?;
    }
    if memory.mode.contains(BufferMode::ADDR64) {
        require(generation <= Gfx7, "`addr64` ends with GFX7")?;
        require(memory.mode == BufferMode::ADDR64, "`addr64` excludes `offen` and `idxen`")?;
    }
    if format == Format::Scratch && !target.has(Features::GFX940) {
        match (memory.vaddr, memory.base) {
            (Operand::None, Operand::None) => require(target.has(Features::GFX10_3), "it needs an address register")?,
            (Operand::None, _) | (_, Operand::None) => {}
            _ => require(generation >= Gfx11, "a VGPR and an SGPR address together need gfx942 or GFX11")?,
        }
    }
    // These two have the codes that stand for `off`.
    let like_off = [Sgpr::NULL, Sgpr(Sgpr::EXEC.0 + 1)].map(Operand::Sgpr).contains(&memory.base);
    require(!like_off, "`null` and `exec_hi` cannot be an address")?;
    let range = match (format, generation) {
        (Format::Mubuf, Gfx12) => unsigned(23),
        (Format::Mubuf, _) => unsigned(12),
        (_, Gfx6 | Gfx7 | Gfx8) => 0..=0,
        (_, Gfx12) => signed(24),
        (Format::Flat, Gfx10) => unsigned(11),
        (Format::Flat, _) => unsigned(12),
        (_, Gfx10) => signed(12),
        _ => signed(13),
    };
    offset_within(memory.offset, range)
}
