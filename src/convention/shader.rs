//! Shaders: `amdgpu_ps`, `amdgpu_cs` and the other stages.

use super::registers::{Bank, sgprs};
use super::{Call, Layout, Variant};
use crate::error::Result;
use crate::ir::Type;
use crate::load::descriptor::Register;

/// How many registers can hold arguments or results.
const SGPRS: u8 = 44;
const VGPRS: u16 = 136;
/// How many of a pixel shader's VGPR parameters are inputs that can be turned off.
const PIXEL_INPUTS: usize = 16;

impl Call<'_> {
    /// For a pixel shader, a bit for each input that it is given.
    fn pixel_inputs(&self) -> Option<u32> {
        let forced = self.signature.attribute("InitialPSInputAddr").and_then(|value| value.parse().ok()).unwrap_or(0);
        let inputs = self.signature.params.iter().filter(|param| !param.inreg).take(PIXEL_INPUTS).enumerate();
        let enabled = inputs.fold(forced, |mask, (index, param)| mask | u32::from(param.used) << index);
        // llc may have folded a use away.
        let kept = super::entry::resource_word(self.image, self.entry, Register::SpiPsInputAddr).unwrap_or(u32::MAX);
        (self.signature.convention == "amdgpu_ps").then_some(enabled & kept)
    }

    pub(super) fn lay_out_shader(&self, variant: Variant, layout: &mut Layout) -> Result<()> {
        let enabled = self.pixel_inputs();
        // The hardware must interpolate something, and takes two registers for it if nothing is asked for.
        // Bits 0 to 6 are the ways to interpolate, and the position's w, bit 11, needs one of the first four.
        let reserves =
            enabled.is_some_and(|enabled| enabled & 0x7f == 0 || enabled & 0xf == 0 && enabled & 1 << 11 != 0);
        let mut vectors = Bank::vgprs(if reserves { 2 } else { 0 }..VGPRS, 0..0);
        let mut scalars = Bank::sgprs(sgprs(self.reserved_sgprs()..SGPRS));
        let mut given = (0..).map(|input| input >= PIXEL_INPUTS || enabled.is_none_or(|mask| mask >> input & 1 != 0));
        for param in &self.signature.params {
            let bank =
                if param.inreg { Some(&mut scalars) } else { (given.next() == Some(true)).then_some(&mut vectors) };
            self.add_param(layout, variant, param, bank)?;
        }
        self.refuse_driver_stack()?;
        self.provide_system_sgprs(layout, scalars.next_sgpr().unwrap_or(SGPRS));

        let (mut scalars, mut vectors) = (Bank::sgprs(sgprs(0..SGPRS)), Bank::vgprs(0..VGPRS, 0..0));
        for leaf in self.leaves("result", &self.signature.result, variant)? {
            // Doubles are cut into integers first.
            let bank =
                if matches!(leaf.ty, Type::Half | Type::BFloat | Type::Float) { &mut vectors } else { &mut scalars };
            layout.results.push(leaf.bind(bank.take(&leaf)?, &self.signature.result, self.target));
        }
        Ok(())
    }

    /// The SGPRs before the first argument: Mesa's pointer to its buffers, and the address of a flat stack.
    fn reserved_sgprs(&self) -> u8 {
        let gets_flat_stack =
            self.has_flat_stack() && !self.target.has_architected_stack() && !self.triple.contains("amdpal");
        2 * u8::from(self.triple.contains("mesa3d")) + 2 * u8::from(gets_flat_stack)
    }
}
