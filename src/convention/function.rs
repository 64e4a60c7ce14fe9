//! Functions that are called: the default convention and `amdgpu_gfx`.

use std::ops::Range;

use super::registers::{Bank, sgprs};
use super::{Call, Convention, Layout, Variant};
use crate::error::{Error, Result};
use crate::ir::{Needs, Signature, Type};
use crate::judge::Binding;
use crate::judge::wiring::{Provided, STACK_POINTER, Wiring, WorkitemIds, pointer, stack_descriptor};
use crate::micro::{Cell, Storage, address, scalar, vector};
use crate::target::{Features, Generation};

/// The first SGPR that never holds an argument.
pub(crate) const ARGUMENT_SGPRS: u8 = 30;
/// How many VGPRs can hold arguments or results.
pub(crate) const ARGUMENT_VGPRS: u16 = 32;
/// The VGPR in which an ordinary function gets its workitem ids.
pub(crate) const WORKITEM_IDS: u16 = 31;

/// The first SGPRs of what else it gets.
const DISPATCH_POINTER: u8 = 4;
const QUEUE_POINTER: u8 = 6;
const IMPLICIT_POINTER: u8 = 8;
pub(crate) const WORKGROUP_IDS: u8 = 12;
/// What each is called in the attribute that declines it, and its SGPRs.
const HIDDEN_ARGUMENTS: [(&str, Range<u8>); 8] = [
    ("dispatch-ptr", DISPATCH_POINTER..QUEUE_POINTER),
    ("queue-ptr", QUEUE_POINTER..IMPLICIT_POINTER),
    ("implicitarg-ptr", IMPLICIT_POINTER..10),
    ("dispatch-id", 10..WORKGROUP_IDS),
    ("workgroup-id-x", WORKGROUP_IDS..13),
    ("workgroup-id-y", 13..14),
    ("workgroup-id-z", 14..15),
    ("lds-kernel-id", 15..16),
];
/// How many bytes of arguments can lie on the stack.
const STACK_BYTES: u32 = 4096;

/// Where each leaf of a parameter is, and its type. Those of a `byval` one are the dwords that it points to.
type Passed = Vec<(Binding, Type)>;

impl Call<'_> {
    pub(super) fn lay_out_function(&self, variant: Variant, layout: &mut Layout) -> Result<()> {
        layout.wiring = Wiring::of_callee(self.image, self.entry);
        if !self.stub_bodies.is_empty() && !self.has_flat_stack() {
            layout.wiring.provide(0, stack_descriptor());
        }
        if self.convention == Convention::Function {
            self.provide_to_callee(&mut layout.wiring);
        }
        let stack = address::STACK_POINTER / self.stack_scale();
        let (params, results) = self.lay_out_call(self.signature, self.convention, variant, stack)?;
        for (param, leaves) in self.signature.params.iter().zip(params) {
            leaves.into_iter().for_each(|(binding, ty)| self.add_argument(layout, binding, &ty, param));
        }
        layout.results = results;
        Ok(())
    }

    /// Where a function has its parameters and its result, if its part of the stack starts at byte `stack`.
    pub(super) fn lay_out_call(
        &self,
        signature: &Signature,
        convention: Convention,
        variant: Variant,
        stack: u32,
    ) -> Result<(Vec<Passed>, Vec<Binding>)> {
        let (target, is_ordinary) = (self.target, convention == Convention::Function);
        // A stack that needs no descriptor leaves its registers free.
        let spare = if self.has_flat_stack() { sgprs(0..4) } else { 0 };
        let spare = spare | if signature.name == self.signature.name { self.declined_sgprs() } else { 0 };
        let inreg = if is_ordinary { variant.inreg.map(|mask| spare | mask) } else { Some(sgprs(4..ARGUMENT_SGPRS)) };
        let mut scalars = inreg.map(Bank::sgprs);
        let mut vectors =
            Bank::vgprs(0..if is_ordinary { WORKITEM_IDS } else { ARGUMENT_VGPRS }, stack..stack + STACK_BYTES);
        let mut params = Vec::new();
        for param in &signature.params {
            if let Some(ty) = param.by_value().filter(|_| is_ordinary) {
                let dwords =
                    vectors.take_stack(ty.alloc_size().div_ceil(4) as usize, param.align.unwrap_or(ty.align()))?;
                let named = |(index, dword): (usize, Storage)| {
                    Binding::whole(dword.into(), target).named(format!("{}.{index}", param.name))
                };
                params.push(dwords.into_iter().enumerate().map(|dword| (named(dword), Type::Int(32))).collect());
                continue;
            }
            let leaves = self.leaves(&param.name, param, variant)?;
            if !is_ordinary && leaves.iter().any(|leaf| leaf.ty.bits() == 1) {
                return Err(Error::unsupported("where `amdgpu_gfx` passes an `i1` depends on the LLVM release"));
            }
            let bank = scalars.as_mut().filter(|_| param.inreg).unwrap_or(&mut vectors);
            let passed = leaves.into_iter().map(|leaf| Ok((leaf.bind(bank.take(&leaf)?, param, target), leaf.ty)));
            params.push(passed.collect::<Result<_>>()?);
        }

        let (result, mut returned) = (&signature.result, Bank::vgprs(0..ARGUMENT_VGPRS, 0..0));
        let leaves = self.leaves("result", result, variant)?;
        let results = leaves.iter().map(|leaf| Ok(leaf.bind(returned.take(leaf)?, result, target)));
        Ok((params, results.collect::<Result<_>>()?))
    }

    /// The SGPRs of the hidden arguments that the function declines, which are free for its `inreg` ones.
    fn declined_sgprs(&self) -> u64 {
        let declines = |name: &str| self.signature.attribute(&format!("amdgpu-no-{name}")).is_some();
        // From LLVM 22 on, the id of a workgroup shares its register with that of its cluster.
        let has_clusters = self.image.assembly.llvm_release.is_none_or(|release| release >= 22);
        let is_free = |name: &str| declines(name) && (!has_clusters || declines(&name.replace("workgroup", "cluster")));
        let hidden = HIDDEN_ARGUMENTS.into_iter().filter(|_| !self.signature.attributes.is_empty());
        hidden.filter(|(name, _)| is_free(name)).fold(0, |mask, (_, registers)| mask | sgprs(registers))
    }

    /// What the stack pointer counts for each byte of one lane.
    pub(super) fn stack_scale(&self) -> u32 {
        if self.has_flat_stack() { 1 } else { self.target.lanes() as u32 }
    }

    /// What a kernel passes on to every ordinary function.
    fn provide_to_callee(&self, wiring: &mut Wiring) {
        // Before GFX9 the apertures are in memory, and llc itself may ask which one a flat pointer is in.
        let is_read = |first: u8| {
            self.usage.live_in.contains(&Cell::Scalar(first)) && !self.signature.params.iter().any(|param| param.inreg)
        };
        let in_memory = self.target.generation() < Generation::Gfx9;
        wiring.has_apertures =
            in_memory && (self.needs.contains(Needs::APERTURES) || is_read(QUEUE_POINTER) || is_read(IMPLICIT_POINTER));
        wiring.has_dispatch_packet = self.needs.contains(Needs::DISPATCH_PACKET);
        wiring.implicit_arguments =
            (wiring.has_apertures || self.needs.contains(Needs::IMPLICIT_ARGUMENTS)).then_some(address::KERNARG);
        let pointers = [
            (wiring.has_dispatch_packet, DISPATCH_POINTER, address::DISPATCH_PACKET),
            (wiring.has_apertures, QUEUE_POINTER, address::QUEUE),
            (wiring.implicit_arguments.is_some(), IMPLICIT_POINTER, address::KERNARG),
        ];
        pointers
            .into_iter()
            .filter(|(is_given, ..)| *is_given)
            .for_each(|(_, first, address)| wiring.provide(first, pointer(address)));
        if self.needs.contains(Needs::WORKGROUP_ID) && self.target.generation() < Generation::Gfx12 {
            wiring.provide(WORKGROUP_IDS, (0..3).map(Provided::WorkgroupId));
        }
        wiring.workitem_ids = self.needs.contains(Needs::WORKITEM_ID).then_some(WorkitemIds {
            vgpr: WORKITEM_IDS,
            axes: 3,
            packed: true,
        });
        // Lanes without a workitem are never on.
        wiring.sets_exec = self.needs.contains(Needs::WORKITEM_ID)
            || self.launch_limits(true).workitems.end() < &(self.target.lanes() as u32);
    }

    /// The VGPRs that the code writes and that `preserved` lacks. The caller may hold values in their inactive lanes.
    pub(super) fn preserved_when_off(&self, preserved: &[Cell]) -> Vec<Cell> {
        let is_callee = matches!(self.convention, Convention::Function | Convention::Graphics);
        let is_kept = |cell: &Cell| {
            matches!(cell, Cell::Vector(vector::VGPR..vector::AGPR)) && is_callee && !preserved.contains(cell)
        };
        self.usage.written.iter().copied().filter(is_kept).collect()
    }

    /// The registers that the code writes and must restore.
    pub(super) fn preserved(&self) -> Vec<Cell> {
        // Where llc sees every caller, it may have them save the registers (`isSafeForNoCSROpt`).
        let is_left_to_callers = |cell: Cell| {
            self.signature.is_local
                && matches!(cell, Cell::Vector(_) | Cell::Scalar(4..STACK_POINTER | 34..scalar::VCC))
        };
        let written = self.usage.written.iter().copied();
        written.filter(|&cell| self.keeps(self.convention, cell) && !is_left_to_callers(cell)).collect()
    }

    /// Whether a callee gives a register back unchanged. Where releases differ, only if all of them do.
    pub(super) fn keeps(&self, convention: Convention, cell: Cell) -> bool {
        let exec = scalar::EXEC..scalar::EXEC + self.target.lanes() as u8 / 32;
        match (convention, cell) {
            (Convention::Kernel | Convention::Shader, _) => false,
            // The stack's descriptor.
            (_, Cell::Scalar(0..4)) => !self.has_flat_stack(),
            (Convention::Function, Cell::Scalar(slot @ ..scalar::VCC)) => {
                matches!(slot, STACK_POINTER..40 | 48..56 | 64..72 | 80..88 | 96..)
            }
            (Convention::Graphics, Cell::Scalar(slot @ ..scalar::VCC)) => {
                matches!(slot, 4..ARGUMENT_SGPRS | STACK_POINTER..34 | 64..)
            }
            (_, Cell::Scalar(slot)) => slot == scalar::MODE || exec.contains(&slot),
            (_, Cell::Vector(slot @ vector::AGPR..)) => self.target.has(Features::GFX90A) && slot >= vector::AGPR + 32,
            // From v40 on, eight are kept and eight are not, in turn.
            (_, Cell::Vector(slot)) => {
                (vector::VGPR + 40..vector::AGPR).contains(&slot) && (slot - vector::VGPR) & 8 != 0
            }
            _ => false,
        }
    }
}
