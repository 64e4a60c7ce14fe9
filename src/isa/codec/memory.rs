//! The fields of the memory formats.

use std::ops::Range;

use super::bits::{Bits, accumulate};
use crate::isa::format::Format;
use crate::isa::registers::LITERAL_CODE;
use crate::isa::symbolic::{self, Field, Policy, SCOPE, TEMPORAL_HINT};
use crate::isa::{Action, BufferMode, DataShare, Immediate, Operand, ScalarMemory, Sgpr, Spelling, VectorMemory};
use crate::target::Features;
use crate::target::Generation::*;

/// In place of a scalar address on GFX9, and of both addresses on GFX10.
const NO_ADDRESS: u32 = 0x7f;

/// Where GFX12 has its cache policy's fields in vector memory instructions.
const VECTOR_POLICY: [(Field, Range<u8>); 2] = [(SCOPE, 50..52), (TEMPORAL_HINT, 52..55)];

impl<const READ: bool> Bits<READ> {
    fn policy(&mut self, format: Format, policy: &mut u16, gfx12_fields: [(Field, Range<u8>); 2]) {
        for &Policy(_, bit, at) in symbolic::policies(format, self.target) {
            *policy |= bit * u16::from(self.flag(at, *policy & bit != 0));
        }
        if self.target.generation() >= Gfx12 {
            for (field, at) in gfx12_fields {
                *policy |= field.put(self.exchange(at, field.get(*policy).into()) as u16);
            }
        }
    }

    fn null_code(&self) -> u32 {
        Sgpr::NULL.code(self.target).unwrap_or_default().into()
    }

    /// A scalar register, or the code `absent` for none.
    fn optional(&mut self, at: Range<u8>, operand: &mut Operand, absent: u32) {
        let code = self.exchange(at, operand.code(self.target).map_or(absent, u32::from));
        if code != absent {
            self.coded(operand, |_, _| code);
        }
    }

    /// SMRD and SMEM.
    pub fn scalar_memory(&mut self, memory: &mut ScalarMemory) {
        let (row, generation) = (memory.op.row(), self.target.generation());
        let (base, data) = if generation <= Gfx7 { (9..15, 15..22) } else { (0..6, 6..13) };
        if memory.data_dwords(self.target) > 0 {
            self.operand(data, &mut memory.data);
        } else if row.immediate != Immediate::None {
            let number = if let Operand::Int(number) = memory.data { number } else { 0 };
            let bits = if row.immediate == Immediate::Probe { 3 } else { 5 };
            memory.data = Operand::Int(self.exchange(data.start..data.start + bits, number as u32) as i8);
        }
        if !memory.has_address() {
            // tinygrad's assembler puts `null` in the unused offset.
            if generation >= Gfx10 {
                self.filler(57..64, 0);
            }
            return;
        }
        if memory.base_dwords() > 0 {
            self.aligned(base, &mut memory.base, 1);
        }
        if row.transfer().is_some() {
            self.policy(Format::Smem, &mut memory.policy, [(SCOPE, 21..23), (TEMPORAL_HINT, 23..25)]);
        }
        match generation {
            Gfx6 | Gfx7 => self.smrd_offset(memory),
            Gfx8 | Gfx9 => self.gcn_offset(memory),
            _ => {
                self.offset(32..if generation >= Gfx12 { 56 } else { 53 }, &mut memory.offset, true);
                self.optional(57..64, &mut memory.soffset, self.null_code());
                if READ && generation < Gfx12 && memory.offset == 0 && memory.soffset == Operand::None {
                    memory.spelling = Spelling::NullOffset;
                }
            }
        }
    }

    fn smrd_offset(&mut self, memory: &mut ScalarMemory) {
        let long = self.target.generation() == Gfx7 && memory.has_long_offset();
        if self.flag(8, memory.soffset == Operand::None && !long) {
            return self.offset(0..8, &mut memory.offset, false);
        }
        self.optional(0..8, &mut memory.soffset, LITERAL_CODE.into());
        if memory.soffset == Operand::None {
            self.invalid |= self.target.generation() == Gfx6;
            self.offset(32..64, &mut memory.offset, false);
            memory.spelling = Spelling::LongOffset;
        }
    }

    fn gcn_offset(&mut self, memory: &mut ScalarMemory) {
        let gfx9 = self.target.generation() == Gfx9;
        let has_register = memory.soffset != Operand::None;
        let wants_both = has_register && (memory.offset != 0 || matches!(memory.spelling, Spelling::LongOffset));
        let second_field = gfx9 && self.flag(14, wants_both);
        let immediate = self.flag(17, !has_register || second_field);
        if immediate {
            self.offset(32..if gfx9 { 53 } else { 52 }, &mut memory.offset, gfx9);
        }
        if second_field {
            self.operand(57..64, &mut memory.soffset);
            memory.spelling = if immediate { Spelling::LongOffset } else { Spelling::Usual };
        } else if !immediate {
            self.operand(32..39, &mut memory.soffset);
        }
    }

    pub fn vector_memory(&mut self, memory: &mut VectorMemory) {
        let row = memory.op.row();
        self.policy(row.format, &mut memory.policy, VECTOR_POLICY);
        if row.transfer().is_none() {
            if self.target.generation() >= Gfx12 {
                self.filler(0..7, self.null_code());
            }
            return;
        }
        if row.format == Format::Mubuf {
            self.buffer(memory)
        } else {
            self.flat(memory)
        }
        if self.target.has(Features::GFX90A) {
            let accumulator = self.flag(55, matches!(memory.data, Operand::Agpr(_)));
            accumulate(&mut memory.data, accumulator);
            accumulate(&mut memory.result, accumulator);
        }
    }

    /// DS.
    pub fn data_share(&mut self, share: &mut DataShare) {
        let dwords = share.dwords();
        if dwords != [0; 4] {
            share.offset = self.exchange(0..16, share.offset.into()) as u16;
        }
        // The bit that asks for GDS.
        self.unmodelled(if matches!(self.target.generation(), Gfx8 | Gfx9) { 16 } else { 17 });
        let [first, second] = &mut share.data;
        let fields = [(56, &mut share.dst), (32, &mut share.address), (40, first), (48, second)];
        for ((at, operand), dwords) in fields.into_iter().zip(dwords) {
            if dwords > 0 { self.vgpr(at, operand) } else { self.filler(at..at + 8, 0) }
        }
        if self.target.has(Features::GFX90A) && dwords != [0; 4] {
            let accumulator =
                self.flag(25, [share.dst, share.data[0]].iter().any(|data| matches!(data, Operand::Agpr(_))));
            share.data.iter_mut().chain([&mut share.dst]).for_each(|data| accumulate(data, accumulator));
        }
    }

    fn address(&mut self, memory: &mut VectorMemory, present: bool) {
        let at = if self.target.generation() >= Gfx12 { 64 } else { 32 };
        if present { self.vgpr(at, &mut memory.vaddr) } else { self.filler(at..at + 8, 0) }
    }

    /// FLAT, GLOBAL and SCRATCH.
    fn flat(&mut self, memory: &mut VectorMemory) {
        let (row, generation) = (memory.op.row(), self.target.generation());
        let (loaded, stored) = if generation >= Gfx12 { (32, 55) } else { (56, 40) };
        let (data, unused) = if matches!(row.action, Action::Load(_)) { (loaded, stored) } else { (stored, loaded) };
        self.vgpr(data, &mut memory.data);
        if row.returns(memory.policy) {
            self.vgpr(loaded, &mut memory.result)
        } else {
            self.filler(unused..unused + 8, 0)
        }
        let (offset, base) = match generation {
            Gfx6 | Gfx7 | Gfx8 => {
                self.unmodelled(55);
                return self.address(memory, true);
            }
            Gfx10 => (0..12, 48..55),
            Gfx12 => (72..96, 0..7),
            _ => (0..13, 48..55),
        };
        self.offset(offset, &mut memory.offset, true);
        // The bit that says whether a scratch access has a VGPR address; before it, bit 13 asks for LDS.
        let enable = match generation {
            Gfx12 => Some(49),
            Gfx11 => Some(55),
            _ => self.target.has(Features::GFX940).then_some(13),
        };
        if enable.is_none() {
            self.unmodelled(13);
        }
        let absent = if generation == Gfx9 { NO_ADDRESS } else { self.null_code() };
        let (no_vgpr, no_sgpr) = (memory.vaddr == Operand::None, memory.base == Operand::None);
        let has_vgpr = match (row.format, enable) {
            (Format::Flat, _) => {
                self.filler(base, if generation == Gfx9 { 0 } else { absent });
                true
            }
            (Format::Global, _) => {
                self.optional(base, &mut memory.base, absent);
                true
            }
            (_, Some(enable)) => {
                self.optional(base, &mut memory.base, absent);
                self.flag(enable, !no_vgpr)
            }
            _ if generation == Gfx10
                && self.exchange(base.clone(), NO_ADDRESS * u32::from(no_vgpr && no_sgpr)) == NO_ADDRESS =>
            {
                false
            }
            _ => {
                self.optional(base, &mut memory.base, absent);
                memory.base == Operand::None
            }
        };
        self.address(memory, has_vgpr);
    }

    /// MUBUF, and GFX12's VBUFFER.
    fn buffer(&mut self, memory: &mut VectorMemory) {
        const MODES: [BufferMode; 3] = [BufferMode::OFFEN, BufferMode::IDXEN, BufferMode::ADDR64];
        let generation = self.target.generation();
        // The bits of MODES, then those of `tfe` and `lds`.
        let (modes, unmodelled): (&[u8], &[u8]) = match generation {
            Gfx6 | Gfx7 => (&[12, 13, 15], &[55, 16]),
            Gfx11 => (&[54, 55], &[53]),
            Gfx12 => (&[62, 63], &[22]),
            _ if self.target.has(Features::GFX90A) => (&[12, 13], &[16]),
            _ => (&[12, 13], &[55, 16]),
        };
        for (&at, mode) in modes.iter().zip(MODES) {
            let set = self.flag(at, memory.mode.contains(mode));
            memory.mode.set(mode, set);
        }
        for &at in unmodelled {
            self.unmodelled(at);
        }
        self.address(memory, !memory.mode.is_empty());
        if generation >= Gfx12 {
            self.operand(0..7, &mut memory.soffset);
            self.vgpr(32, &mut memory.data);
            self.operand(41..48, &mut memory.base);
            self.filler(55..62, 1);
            self.offset(72..96, &mut memory.offset, true);
        } else {
            self.offset(0..12, &mut memory.offset, false);
            self.vgpr(40, &mut memory.data);
            self.aligned(48..53, &mut memory.base, 2);
            self.operand(56..64, &mut memory.soffset);
        }
    }
}
