//! Probes for the functions that the code calls and its file lacks.
//!
//! Each takes its arguments from where the convention puts them, and overwrites all that a callee may.

use std::sync::Arc;

use super::function::{ARGUMENT_SGPRS, WORKGROUP_IDS, WORKITEM_IDS};
use super::{Call, Convention, Variant};
use crate::alu::Func;
use crate::error::{Error, Result};
use crate::ir::{Behaviour, Callee, Imports, Query, Signature};
use crate::isa::Sgpr;
use crate::judge::wiring::Wiring;
use crate::judge::{Binding, Setting};
use crate::launch::MAX_WORKITEMS;
use crate::load::{Image, Stub};
use crate::micro::address::LAUNCH_SIZES;
use crate::micro::probe::{CURSOR, Probe, Probes, Stack, log};
use crate::micro::{Cell, Word, scalar, vector};
use crate::target::Generation;

/// How much of the stack above its pointer a callee overwrites.
const FRAME_BYTES: u32 = 16;

/// `image` with what `imports` names at the addresses that the reference uses, and the body of each callee.
pub(super) fn link(image: &Arc<Image>, imports: &Imports) -> Result<(Arc<Image>, Vec<usize>)> {
    if imports.callees.is_empty() && imports.variables.is_empty() {
        return Ok((image.clone(), Vec::new()));
    }
    let variables: Vec<_> =
        imports.variables.iter().map(|variable| (variable.name.clone(), variable.address)).collect();
    let stubs = imports.callees.iter().map(|Callee { signature, behaviour }| Stub {
        name: &signature.name,
        is_barrier: *behaviour == Behaviour::Barrier,
    });
    let (assembly, bodies) = image.assembly.linked(&variables, &stubs.collect::<Vec<_>>())?;
    Ok((Image::new(assembly), bodies))
}

fn convention_of(callee: &Signature) -> Result<Convention> {
    match Convention::of(callee)? {
        convention @ (Convention::Function | Convention::Graphics) => Ok(convention),
        Convention::Kernel | Convention::Shader => {
            Err(Error::unsupported("a call of a kernel or a shader is not modelled"))
        }
    }
}

impl Call<'_> {
    /// The code with its probes.
    pub(super) fn probed_image(&self, variant: Variant) -> Result<Arc<Image>> {
        let (imports, mut probes) = (&self.facts.imports, Probes::default());
        if imports.has_events() && self.usage.named().any(|cell| cell == Cell::Vector(CURSOR)) {
            return Err(Error::unsupported("calls and inline assembly are not modelled in code that uses a255"));
        }
        for (callee, &body) in imports.callees.iter().zip(self.stub_bodies) {
            probes.insert(body, [self.callee(callee, variant)?.steps, Vec::new()]);
        }
        let asm_inputs = self.probe_asm(&mut probes)?;
        Ok(if probes.is_empty() {
            self.image.clone()
        } else {
            Image::probed(self.image.assembly.clone(), &probes, asm_inputs)
        })
    }

    /// Adds what the probes need at the start.
    pub(super) fn provide_to_probes(&self, wiring: &mut Wiring) {
        let imports = &self.facts.imports;
        wiring.has_sizes = imports.calls(|behaviour| matches!(behaviour, Behaviour::Query(_)));
        if imports.has_events() {
            let firsts = (0..u64::from(MAX_WORKITEMS)).map(|workitem| workitem << log::EVENT_BITS);
            wiring.fixed.push(Setting::new(Cell::Vector(CURSOR), self.target, 0).varying(firsts.collect()));
        }
    }

    pub(super) fn callee_stack(&self) -> Stack {
        match self.convention {
            _ if self.has_flat_stack() => Stack::Flat,
            // Some of what the descriptor is made from is then a guess.
            Convention::Kernel | Convention::Shader if self.descriptor.is_none() => Stack::Assumed,
            Convention::Kernel | Convention::Shader | Convention::Function | Convention::Graphics => Stack::Passed,
        }
    }

    /// The registers that the functions outside the file overwrite.
    pub(super) fn written_by_callees(&self) -> Vec<Cell> {
        let conventions = self.facts.imports.callees.iter().filter_map(|callee| convention_of(&callee.signature).ok());
        conventions.flat_map(|convention| self.clobbers(convention)).collect()
    }

    /// The registers that a callee may overwrite. Where releases differ and ours is not known, those that all let it.
    fn clobbers(&self, convention: Convention) -> Vec<Cell> {
        let is_striped = self.image.assembly.llvm_release.is_some_and(|release| release >= 22);
        let is_clobbered = |&slot: &u8| match slot {
            _ if self.keeps(convention, Cell::Scalar(slot)) => false,
            // The return address.
            ARGUMENT_SGPRS..32 => false,
            _ => convention == Convention::Graphics || slot < ARGUMENT_SGPRS || is_striped,
        };
        let scalars = (0..self.target.sgprs()).filter(is_clobbered).chain([
            scalar::VCC,
            scalar::VCC + 1,
            scalar::M0,
            scalar::SCC,
        ]);
        let is_vgpr = |cell: &Cell| matches!(cell, Cell::Vector(vector::VGPR..)) && !self.keeps(convention, *cell);
        scalars.map(Cell::Scalar).chain(self.usage.named().filter(is_vgpr)).collect()
    }

    fn callee(&self, callee: &Callee, variant: Variant) -> Result<Probe> {
        let (signature, mut probe) = (&callee.signature, Probe::new(self.callee_stack()));
        let convention = convention_of(signature)?;
        let widening = super::widening(convention, self.target, self.image.assembly.llvm_release, self.flags);
        if signature.params.iter().chain([&signature.result]).any(|param| widening.apply(&param.ty) != param.ty) {
            return Err(Error::unsupported("passing a 16-bit float out of the file as a `float` is not modelled"));
        }
        let (params, results) = self.lay_out_call(signature, convention, variant, 0)?;
        let (mut passed, mut given) = (0, 0);
        let take = |taken: &mut u64, bytes: u64| std::mem::replace(taken, *taken + bytes.next_multiple_of(log::SLOT));
        match callee.behaviour {
            Behaviour::Event(number) => {
                probe.open(number);
                for (param, leaves) in signature.params.iter().zip(&params) {
                    match &param.by_pointer {
                        Some((_, ty)) if param.by_value().is_some() => {
                            let dwords = (take(&mut passed, ty.alloc_size())..).step_by(4).zip(leaves);
                            dwords.for_each(|(offset, (dword, _))| probe.pass(offset, &dword.slices));
                        }
                        Some((_, ty)) => probe.give_behind(
                            take(&mut given, ty.alloc_size()),
                            &leaves[0].0.slices[0],
                            ty.alloc_size(),
                        ),
                        None => leaves.iter().for_each(|(leaf, _)| probe.pass(take(&mut passed, 1), &leaf.slices)),
                    }
                }
            }
            Behaviour::Pure(number) => {
                probe.assign(Probe::SPARE[0], Func::Mov32, &[Word::Const(number as u32)]);
                for (leaf, _) in params.iter().flatten() {
                    let bits = if leaf.extended.is_multiple_of(32) { leaf.extended } else { leaf.bits };
                    for slice in &leaf.slices {
                        let word = probe.read(slice);
                        probe.mix(word, bits - slice.offset);
                    }
                }
            }
            Behaviour::Query(query) => self.answer(&mut probe, query),
            Behaviour::Barrier => {}
        }
        let frame = (0..FRAME_BYTES).step_by(4).map(Cell::Private);
        frame.chain(self.clobbers(convention)).for_each(|cell| probe.clobber(cell));
        for result in &results {
            match callee.behaviour {
                Behaviour::Event(_) | Behaviour::Barrier => probe.give(take(&mut given, 1), &result.slices),
                Behaviour::Pure(_) => result.slices.iter().for_each(|slice| {
                    let word = probe.mix(Word::ZERO, 32);
                    probe.write(slice, word);
                }),
                Behaviour::Query(_) => result
                    .slices
                    .iter()
                    .zip([Probe::SPARE[0], Word::ZERO])
                    .for_each(|(slice, word)| probe.write(slice, word)),
            }
            extend(&mut probe, result);
        }
        Ok(probe)
    }

    /// Leaves in the first spare what a workitem function gives for the axis in v0. The ids are those that it is passed.
    fn answer(&self, probe: &mut Probe, query: Query) {
        let [answer, axis, own, other] = Probe::SPARE;
        probe.assign(axis, Func::MinU32, &[Word::Vector(vector::VGPR), Word::Const(3)]);
        let size = |probe: &mut Probe, row: u64, dst: Word| {
            probe.assign(dst, Func::Lshl32, &[axis, Word::Const(2)]);
            probe.global(false, [dst, Word::ZERO], LAUNCH_SIZES + 16 * row, other);
            probe.assign(dst, Func::Mov32, &[other]);
        };
        // Each id is some bits of a register.
        let id = |probe: &mut Probe, fields: [(Word, u32, u32); 3], dst: Word| {
            probe.assign(dst, Func::Mov32, &[Word::ZERO]);
            for (number, (word, shift, mask)) in (0..).zip(fields) {
                probe.assign(other, Func::Lshr32, &[word, Word::Const(shift)]);
                probe.assign(other, Func::And32, &[other, Word::Const(mask)]);
                let differs = probe.assign(Probe::CONDITION, Func::Xor32, &[axis, Word::Const(number)]);
                probe.assign(dst, Func::Select32, &[dst, other, differs]);
            }
        };
        let workitem = [0, 10, 20].map(|shift| (Word::Vector(vector::VGPR + WORKITEM_IDS), shift, 0x3ff));
        let ttmp = |number: u8| Word::sgpr(Sgpr::TTMP, number);
        let workgroup = match self.target.generation() >= Generation::Gfx12 {
            true => [(ttmp(9), 0, u32::MAX), (ttmp(7), 0, 0xffff), (ttmp(7), 16, 0xffff)],
            false => [0, 1, 2].map(|axis| (Word::Scalar(WORKGROUP_IDS + axis), 0, u32::MAX)),
        };
        match query {
            Query::LocalId => id(probe, workitem, answer),
            Query::GroupId => id(probe, workgroup, answer),
            Query::GlobalId => {
                id(probe, workgroup, answer);
                size(probe, 0, own);
                probe.assign(answer, Func::Mul32, &[answer, own]);
                id(probe, workitem, own);
                probe.assign(answer, Func::Add32, &[answer, own]);
            }
            Query::GlobalOffset => _ = probe.assign(answer, Func::Mov32, &[Word::ZERO]),
            Query::Block => size(probe, 0, answer),
            Query::LocalSize => size(probe, 1, answer),
            Query::GlobalSize => size(probe, 2, answer),
            Query::Groups => size(probe, 3, answer),
        }
    }
}

/// Fills out the last register of a `signext` or `zeroext` result.
fn extend(probe: &mut Probe, result: &Binding) {
    if let Some(Cell::Vector(slot)) =
        result.slices.last().map(|slice| slice.cell).filter(|_| result.extended > result.bits)
    {
        let func = if result.signed { Func::BfeI32 } else { Func::BfeU32 };
        probe.assign(Word::Vector(slot), func, &[Word::Vector(slot), Word::ZERO, Word::Const(result.bits % 32)]);
    }
}
