//! Vector ALU instructions and their modifiers.

use super::{Lowered, Lowering, NOT_MODELLED, narrow, register};
use crate::alu::{Exceptions, Func};
use crate::isa::{
    Action, Arg, Class, Compute, Dual, Encoding, FlagTo, Modifiers, Operand, Part, Select, Type, Unused, Vector,
};
use crate::micro::operation::{Micro, Pair, Word, scalar, vector};
use crate::target::Generation;

/// The number of the destination's bit in `op_sel`.
const DST_INDEX: usize = 3;
const EXCEPTIONS: Word = Word::Scalar(scalar::EXCEPTIONS);

fn bit(mask: u8, index: usize) -> bool {
    mask >> index & 1 != 0
}

/// The offset and width of an SDWA selection.
fn extent(select: Select) -> (u32, u32) {
    match select {
        Select::Dword => (0, 32),
        Select::Word0 | Select::Word1 => (16 * (select as u32 - Select::Word0 as u32), 16),
        byte => (8 * byte as u32, 8),
    }
}

fn arguments(compute: Compute, src: [Pair; 3], mut dst: impl FnMut() -> Pair) -> Lowered<[Pair; 3]> {
    let mut args = [Word::pair(0); 3];
    for (pair, arg) in args.iter_mut().zip(compute.args) {
        *pair = match *arg {
            Arg::S0 => src[0],
            Arg::S1 => src[1],
            Arg::S2 => src[2],
            Arg::Dst => dst(),
            Arg::Const(value) => Word::pair(value.into()),
            Arg::Scc | Arg::Simm | Arg::Uimm => return Err(NOT_MODELLED.into()),
        };
    }
    Ok(args)
}

/// The function that the clamp bit, and a mixed dot product's sign bits, select.
fn selected(compute: Compute, modifiers: &Modifiers, args: &mut [Pair; 3]) -> Func {
    use Func::*;
    let func = compute.saturating.filter(|_| modifiers.clamp).unwrap_or(compute.func);
    let [unsigned, signed] = match func {
        Dot4Iu8 => [Dot4U8, Dot4I8],
        Dot8Iu4 => [Dot8U4, Dot8I4],
        Dot4SatIu8 => [Dot4SatUu8, Dot4SatI8],
        Dot8SatIu4 => [Dot8SatUu4, Dot8SatI4],
        _ => return func,
    };
    if modifiers.neg & 3 == 2 {
        args.swap(0, 1);
    }
    [unsigned, func, func, signed][usize::from(modifiers.neg & 3)]
}

impl Lowering<'_> {
    pub(super) fn vector(&mut self, instruction: &Vector) -> Lowered {
        let row = instruction.op.row();
        let dst = self.destination(instruction.dst, row.dst);
        match row.action {
            Action::Compute(compute)
                if row.dst == row.src[0] && matches!(row.dst, Type::PackedB16 | Type::PackedF16 | Type::PackedF32) =>
            {
                self.packed(instruction, compute, dst)?;
            }
            Action::Compute(compute) if row.dst == Type::B128 => self.four_sums(instruction, compute)?,
            Action::Compute(compute) => self.compute(instruction, compute, dst)?,
            Action::Mix(func, part) => self.mix(instruction, func, part, dst[0])?,
            Action::PackedMove => {
                let src = self.raw_sources(instruction)?;
                let picked = [0, 1].map(|index| {
                    self.value(Func::Mov32, &[src[index][usize::from(bit(instruction.modifiers.op_sel, index))]])
                });
                self.copy_pair(dst, picked);
            }
            action => {
                let [a, b, c] = self.sources(instruction)?.map(|pair| pair[0]);
                self.special(instruction, action, dst, [a, b, c])?;
            }
        }
        Ok(())
    }

    /// The instructions whose action is no single function of their sources.
    fn special(&mut self, instruction: &Vector, action: Action, dst: Pair, [a, b, c]: [Word; 3]) -> Lowered {
        let modifiers = &instruction.modifiers;
        match (action, dst[0]) {
            (Action::ReadFirstLane, dst) => self.steps.push(Micro::ReadLane { dst, src: a, lane: None }),
            (Action::ReadLane, dst) => self.steps.push(Micro::ReadLane { dst, src: a, lane: Some(b) }),
            (Action::WriteLane, Word::Vector(dst)) => self.steps.push(Micro::WriteLane { dst, src: a, lane: b }),
            (Action::MoveRelative { source, destination, split }, _) if instruction.encoding != Encoding::Sdwa => {
                self.move_relative(dst, narrow(a), [source, destination, split]);
            }
            (Action::Exchange(exchange), _) => self.permlane(instruction, exchange, [a, b, c])?,
            (Action::Swap, dst) => {
                let other = register(instruction.src[0], 0);
                let old = self.half(dst, bit(modifiers.op_sel, DST_INDEX));
                let old = self.value(Func::Mov32, &[old]);
                self.write_result(instruction, dst, a);
                if instruction.op.row().dst.is_16_bit() {
                    self.write_half(other, old, bit(modifiers.op_sel, 0))
                } else {
                    self.copy(other, old)
                }
            }
            (Action::CountLanesBelow(high), dst) => {
                let below = self.value(Func::And32, &[a, Word::Vector(vector::LANES_BELOW + u16::from(high))]);
                self.assign(dst, Func::CountOnesAdd, &[below, b]);
            }
            (Action::BitOp3, dst) => {
                let entry = |index| Word::Const(u32::from(bit(modifiers.extra, index)).wrapping_neg());
                let by_c = [0, 2, 4, 6].map(|index| self.value(Func::Bfi, &[c, entry(index + 1), entry(index)]));
                let by_b = [0, 2].map(|index| self.value(Func::Bfi, &[b, by_c[index + 1], by_c[index]]));
                let result = self.value(Func::Bfi, &[a, by_b[1], by_b[0]]);
                self.write_result(instruction, dst, result);
            }
            _ => Self::inert(action)?,
        }
        Ok(())
    }

    pub(super) fn dual(&mut self, instruction: &Dual) -> Lowered {
        // Both halves read before either writes.
        let results = [self.temporary(true), self.temporary(true)];
        for (half, result) in instruction.halves.iter().zip(results) {
            let Action::Compute(compute) = half.op.row().action else { return Err(NOT_MODELLED.into()) };
            self.compute(&half.to_vector(instruction.literal, self.target), compute, narrow(result))?;
        }
        self.copy_pair(instruction.halves.map(|half| register(half.dst, 0)), results);
        Ok(())
    }

    /// `word` with the chosen half in its low 16 bits.
    pub(super) fn half(&mut self, word: Word, high: bool) -> Word {
        if high { self.value(Func::Lshr32, &[word, Word::Const(16)]) } else { word }
    }

    /// Puts the low 16 bits of `value` in one half of `dst`, and keeps the other.
    pub(super) fn write_half(&mut self, dst: Word, value: Word, high: bool) {
        self.assign(dst, Func::Pack, &if high { [dst, value, Word::ZERO] } else { [value, dst, Word::Const(2)] });
    }

    /// `word` after `abs` and `neg`, where it holds a float or, with `half`, a half.
    fn signed(&mut self, mut word: Word, half: bool, abs: bool, neg: bool) -> Word {
        let sign = Word::Const(if half { 1 << 15 } else { 1 << 31 });
        for (_, func) in [(abs, Func::AndNot32), (neg, Func::Xor32)].into_iter().filter(|&(wanted, _)| wanted) {
            word = self.value(func, &[word, sign]);
        }
        word
    }

    fn raw_source(&mut self, instruction: &Vector, index: usize, ty: Type) -> Lowered<Pair> {
        match self.crossed {
            Some((crossed, pair)) if crossed == index => Ok(pair),
            _ => self.source(instruction.src[index], ty, instruction.literal),
        }
    }

    fn raw_sources(&mut self, instruction: &Vector) -> Lowered<[Pair; 3]> {
        let mut src = [Word::pair(0); 3];
        for (index, ty) in instruction.op.row().src.into_iter().enumerate().filter(|&(_, ty)| ty != Type::None) {
            src[index] = self.raw_source(instruction, index, ty)?;
            let is_inline = matches!(instruction.src[index], Operand::Int(_) | Operand::Float(_));
            if is_inline && instruction.op.row().repeats_inline(ty, self.target) {
                src[index][0] = self.value(Func::Pack, &[src[index][0], src[index][0], Word::ZERO]);
            }
        }
        Ok(src)
    }

    /// Each lane's bit of `mask`, as an argument.
    fn lane_flags(&mut self, mask: Pair) -> Pair {
        let dst = self.temporary(true);
        self.steps.push(Micro::Unpack { dst, mask });
        narrow(dst)
    }

    /// Negates both factors of a `v_div_fmas` where that makes the first one's sign equal to VCC.
    fn fold_vcc_into_signs(&mut self, args: &mut [Pair; 3], ty: Type) {
        let (func, top) = if ty == Type::F64 { (Func::DivFmasSignsF64, 1) } else { (Func::DivFmasSignsF32, 0) };
        let (vcc, signs) = (self.lane_flags(self.mask(Word::VCC)), self.temporary(true));
        self.call(func, &[args[0], args[1], vcc], [signs, Word::NOWHERE, Word::NOWHERE]);
        for factor in &mut args[..2] {
            factor[top] = self.value(Func::Xor32, &[factor[top], signs]);
        }
    }

    /// The sources with their modifiers applied.
    fn sources(&mut self, instruction: &Vector) -> Lowered<[Pair; 3]> {
        let (row, modifiers) = (instruction.op.row(), &instruction.modifiers);
        let mut src = self.raw_sources(instruction)?;
        for (index, (pair, ty)) in src.iter_mut().zip(row.src).enumerate() {
            let (word, op_sel, extra) = (pair[0], bit(modifiers.op_sel, index), bit(modifiers.extra, index));
            if ty == Type::Mask {
                *pair = self.lane_flags(*pair);
            } else if ty == Type::PackedB16 || ty.is_short_floats() {
                if row.modifies_each_half() {
                    let picked =
                        self.value(Func::Pack, &[word, word, Word::Const(u32::from(op_sel) | u32::from(extra) << 1)]);
                    let signs = u32::from(bit(modifiers.neg, index)) << 15 | u32::from(bit(modifiers.abs, index)) << 31;
                    pair[0] = self.value(Func::Xor32, &[picked, Word::Const(signs)]);
                }
            // An integer dot product's sign bits choose its function instead.
            } else if ty != Type::None && !(row.class == Class::ValuDot && ty == Type::B32) {
                let part = if instruction.encoding == Encoding::Sdwa && index < 2 {
                    let (offset, bits) = extent(modifiers.src_sel[index]);
                    self.field(word, offset, bits, extra)
                } else if let Some(byte) = instruction.source_byte() {
                    self.field(word, 8 * u32::from(byte), 8, false)
                } else {
                    self.half(word, op_sel && ty.is_16_bit())
                };
                pair[0] = part;
                let top = &mut pair[usize::from(ty == Type::F64)];
                *top = self.signed(*top, ty.is_16_bit(), bit(modifiers.abs, index), bit(modifiers.neg, index));
            }
        }
        Ok(src)
    }

    fn compute(&mut self, instruction: &Vector, compute: Compute, dst: Pair) -> Lowered {
        let (row, modifiers) = (instruction.op.row(), &instruction.modifiers);
        let src = self.sources(instruction)?;
        let old = [0, 1].map(|index| register(instruction.dst, index));
        let mut args = arguments(compute, src, || [self.half(old[0], bit(modifiers.op_sel, DST_INDEX)), old[1]])?;
        if row.reads_vcc() {
            self.fold_vcc_into_signs(&mut args, row.dst);
        }
        let func = selected(compute, modifiers, &mut args);
        let func = if modifiers.clamp { self.clamped(func, row.dst, args[0])? } else { func };

        let is_float = row.dst.is_float();
        let reshaped = row.dst.is_16_bit()
            || instruction.result_byte().is_some()
            || instruction.encoding == Encoding::Sdwa && modifiers.dst_sel != Select::Dword
            || is_float && (modifiers.clamp || modifiers.omod != 0);
        let value = if reshaped && row.dst != Type::None { self.temporary_like(dst) } else { dst };
        let masks = [
            self.destination(instruction.mask_dst, Type::Mask),
            if compute.flag == FlagTo::Exec { self.mask(Word::EXEC) } else { narrow(Word::NOWHERE) },
        ];
        let masks = masks.into_iter().filter(|mask| mask[0] != Word::NOWHERE);
        let flag = if masks.clone().count() > 0 { self.temporary(true) } else { Word::NOWHERE };
        let hides_flags = is_float && modifiers.omod != 0 && self.target.generation() == Generation::Gfx12;
        let flags_before = hides_flags.then(|| self.value(Func::Mov32, &[EXCEPTIONS]));
        self.call(func, &args, [value[0], value[1], flag]);
        if value != dst {
            let result = self.output_modifiers(value, row.dst, modifiers);
            self.write_result(instruction, dst[0], result[0]);
            self.copy(dst[1], result[1]);
        }
        if let Some(before) = flags_before {
            self.insert(EXCEPTIONS, (Exceptions::UNDERFLOW | Exceptions::INEXACT).bits(), before);
        }
        self.steps.extend(masks.map(|dst| Micro::Pack { dst, flag }));
        Ok(())
    }

    /// Temporaries in the file of `pair`, and as many.
    fn temporary_like(&mut self, pair: Pair) -> Pair {
        let low = self.temporary(pair[0].is_vector());
        [low, if pair[1] == Word::NOWHERE { Word::NOWHERE } else { self.temporary(pair[0].is_vector()) }]
    }

    /// What the clamp bit does to the exceptions of `func`.
    fn clamped(&mut self, func: Func, result: Type, argument: Pair) -> Lowered<Func> {
        let check = match func {
            Func::RcpIflagF32 => return Ok(Func::RcpQuietF32),
            Func::CvtI32F32 | Func::CvtU32F32 => Func::InexactIfFractionF32,
            Func::CvtI16F16 | Func::CvtU16F16 => Func::InexactIfFractionF16,
            Func::CvtI32F64 | Func::CvtU32F64 => Func::InexactIfFractionF64,
            _ if (func.signature().float || result == Type::PackedF32) && !result.is_float() => {
                return Err("its clamp bit is not modelled".into());
            }
            _ => return Ok(func),
        };
        let unused = self.temporary(true);
        self.call(check, &[argument], [unused, Word::NOWHERE, Word::NOWHERE]);
        Ok(func)
    }

    fn output_modifiers(&mut self, mut value: Pair, ty: Type, modifiers: &Modifiers) -> Pair {
        let [multiply, clamp] = match ty {
            Type::F16 | Type::PackedF16 => [Func::OmodF16, Func::ClampF16],
            Type::F32 | Type::PackedF32 => [Func::OmodF32, Func::ClampF32],
            Type::F64 => [Func::OmodF64, Func::ClampF64],
            _ => return value,
        };
        let always = Word::pair((self.target.generation() == Generation::Gfx12).into());
        for (_, func) in [(modifiers.omod != 0, multiply), (modifiers.clamp, clamp)].into_iter().filter(|step| step.0) {
            let result = self.temporary_like(value);
            self.call(func, &[value, Word::pair(modifiers.omod.into()), always], [result[0], result[1], Word::NOWHERE]);
            value = result;
        }
        value
    }

    /// Writes a one-word result to the part of `dst` that the instruction names.
    fn write_result(&mut self, instruction: &Vector, dst: Word, mut value: Word) {
        let (modifiers, half) = (&instruction.modifiers, instruction.op.row().dst.is_16_bit());
        let sdwa = instruction.encoding == Encoding::Sdwa;
        let high = bit(modifiers.op_sel, DST_INDEX);
        if half && !sdwa && dst.is_vector() && (high || instruction.op.keeps_high_half(self.target)) {
            return self.write_half(dst, value, high);
        }
        let byte = instruction.result_byte().map(|byte| (8 * u32::from(byte), 8));
        let (offset, bits) = byte.unwrap_or(extent(if sdwa { modifiers.dst_sel } else { Select::Dword }));
        if bits == 32 {
            return self.assign(dst, Func::And32, &[value, Word::Const(if half { 0xffff } else { u32::MAX })]);
        }
        value = self.field(value, 0, bits, modifiers.dst_unused == Unused::Sext);
        if byte.is_some() || modifiers.dst_unused == Unused::Preserve {
            let shifted = self.value(Func::Lshl32, &[value, Word::Const(offset)]);
            self.insert(dst, ((1 << bits) - 1) << offset, shifted);
        } else {
            self.assign(dst, Func::Lshl32, &[value, Word::Const(offset)]);
        }
    }

    /// Applies the function to the low elements of the sources, and then to the high ones.
    fn packed(&mut self, instruction: &Vector, compute: Compute, dst: Pair) -> Lowered {
        let (ty, modifiers) = (instruction.op.row().dst, &instruction.modifiers);
        let wide = ty == Type::PackedF32;
        let raw = self.raw_sources(instruction)?;
        let mut results = Word::pair(0);
        let op_sel_hi = if instruction.op.row().modifies_each_half() { modifiers.extra } else { 0b111 };
        for (element, (op_sel, neg)) in
            [(modifiers.op_sel, modifiers.neg), (op_sel_hi, modifiers.abs)].into_iter().enumerate()
        {
            let src = [0, 1, 2].map(|index| {
                let upper = bit(op_sel, index);
                let part = if wide { raw[index][usize::from(upper)] } else { self.half(raw[index][0], upper) };
                narrow(self.signed(part, !wide, false, bit(neg, index)))
            });
            let mut args = arguments(compute, src, || narrow(self.half(dst[0], element == 1)))?;
            let value = self.temporary(true);
            self.call(selected(compute, modifiers, &mut args), &args, [value, Word::NOWHERE, Word::NOWHERE]);
            results[element] = self.output_modifiers(narrow(value), ty, modifiers)[0];
        }
        if wide {
            self.copy_pair(dst, results)
        } else {
            self.assign(dst[0], Func::Pack, &results)
        }
        Ok(())
    }

    /// `v_mqsad_u32_u8`: one function of the bytes at each of four offsets, with a word of its own to add to.
    fn four_sums(&mut self, instruction: &Vector, compute: Compute) -> Lowered {
        let mut src = self.raw_sources(instruction)?;
        let func = selected(compute, &instruction.modifiers, &mut src);
        let sums = [0, 1, 2, 3].map(|index| {
            let bytes = self.value(Func::AlignByte, &[src[0][1], src[0][0], Word::Const(index.into())]);
            self.value(func, &[bytes, src[1][0], register(instruction.src[2], index)])
        });
        (0..).zip(sums).for_each(|(index, sum)| self.copy(register(instruction.dst, index), sum));
        Ok(())
    }

    /// `v_fma_mix_f32` and its kin, where `op_sel_hi` says which sources are halves.
    fn mix(&mut self, instruction: &Vector, func: Func, part: Part, dst: Word) -> Lowered {
        let modifiers = &instruction.modifiers;
        let mut args = [Word::pair(0); 3];
        for (index, arg) in args.iter_mut().enumerate() {
            let half = bit(modifiers.extra, index);
            let [mut word, _] = self.raw_source(instruction, index, if half { Type::F16 } else { Type::F32 })?;
            if half {
                word =
                    self.value(if bit(modifiers.op_sel, index) { Func::CvtHiF32F16 } else { Func::CvtF32F16 }, &[word]);
            }
            *arg = narrow(self.signed(word, false, bit(modifiers.abs, index), bit(modifiers.neg, index)));
        }
        let value = self.temporary(true);
        self.call(func, &args, [value, Word::NOWHERE, Word::NOWHERE]);
        let [result, _] = self.output_modifiers(narrow(value), Type::F32, modifiers);
        if part == Part::Whole {
            self.copy(dst, result);
        } else {
            let narrowed = self.value(Func::CvtF16F32, &[result]);
            self.write_half(dst, narrowed, part == Part::High);
        }
        Ok(())
    }
}
