//! What kernels and shaders have in common: the SGPRs that the hardware and the driver fill.

use super::{Call, Convention, Layout};
use crate::alu::Func;
use crate::error::{Error, Result};
use crate::ir::Needs;
use crate::isa::Segment;
use crate::judge::wiring::Provided;
use crate::load::descriptor::Register;
use crate::micro::FUNCTION_END;
use crate::micro::{Cell, Micro};
use crate::target::Generation;

/// How far past the arguments a system SGPR can lie, since user SGPRs that are never read may come between.
const REACH: u8 = 12;
/// The first SGPR that the hardware never fills.
const SYSTEM_SGPRS: u8 = 21;

/// The word that `.AMDGPU.config` gives a register of the function at `entry`.
pub(super) fn resource_word(image: &crate::load::Image, entry: usize, register: Register) -> Option<u32> {
    let mut words = image.assembly.resources.iter();
    let &(index, _, word) = words.rfind(|&&(index, other, _)| index <= entry && other == register)?;
    (!image.code.instructions[index..entry].contains(&FUNCTION_END)).then_some(word)
}

impl Call<'_> {
    /// Refuses code that fetches its stack's descriptor from a table of PAL's driver.
    pub(super) fn refuse_driver_stack(&self) -> Result<()> {
        if self.triple.contains("amdpal")
            && self.usage.takes_address()
            && self.has_stack()
            && !self.target.has_architected_stack()
        {
            return Err(Error::unsupported("a stack that PAL's driver sets up is not modelled"));
        }
        Ok(())
    }

    /// With no descriptor, gives the SGPRs from `first` on their workgroup ids, and zero for a scratch offset.
    pub(super) fn provide_system_sgprs(&self, layout: &mut Layout, first: u8) {
        if let Some(word) = resource_word(self.image, self.entry, Register::ComputePgmRsrc2)
            .filter(|_| self.convention == Convention::Kernel)
        {
            return layout.wiring.provide_system_sgprs(word, self.target);
        }
        let offsets = self.usage.read_by(|step| match step {
            Micro::Alu(alu) => matches!(alu.func, Func::AddCarryOut | Func::AddOverflow) && !alu.is_vector(),
            step => matches!(step, Micro::Memory(_)),
        });
        // A kernel that calls is given all that there is, and passes most of it on unread.
        let end = (first + REACH).max(if self.stub_bodies.is_empty() { 0 } else { SYSTEM_SGPRS });
        let live = self.usage.live_in.range(Cell::Scalar(first)..Cell::Scalar(end));
        let wanted = live.filter(|cell| self.needs.contains(Needs::WORKGROUP_ID) || offsets.contains(cell));
        let slots: Vec<u8> =
            wanted.filter_map(|cell| if let Cell::Scalar(slot) = cell { Some(*slot) } else { None }).collect();
        // If the code reads just as many as the IR does ids, they are those, in order.
        let axes: Vec<usize> = (0..3).filter(|&axis| self.facts.workgroup_axes[axis]).collect();
        let are_ids = slots.len() == axes.len()
            && !self.has_stack()
            && self.stub_bodies.is_empty()
            && self.target.generation() < Generation::Gfx12;
        layout.has_ids = are_ids || axes.is_empty() || self.target.generation() >= Generation::Gfx12;
        let provided = |number: usize| if are_ids { Provided::WorkgroupId(axes[number]) } else { Provided::Word(0) };
        layout.wiring.sgprs.extend(slots.iter().enumerate().map(|(number, &slot)| (slot, provided(number))));
    }

    fn has_stack(&self) -> bool {
        [Segment::Buffer, Segment::Scratch].into_iter().any(|segment| self.usage.uses_segment(segment))
    }
}
