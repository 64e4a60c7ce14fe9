//! The MODE that a function starts with.

use super::{Call, Convention, option};
use crate::alu::Mode;
use crate::judge::Setting;
use crate::micro::{Cell, HwregBank, Micro, scalar};

const MODE: Cell = Cell::Scalar(scalar::MODE);

/// MODE's two bits for a `denormal-fp-math` of `output,input`.
fn denormal_bits(setting: Option<&str>) -> u32 {
    let (output, input) = setting.map_or(("", ""), |both| both.split_once(',').unwrap_or((both, both)));
    let keeps = |kind: &str| u32::from(!["preserve-sign", "positive-zero"].contains(&kind));
    keeps(input) | keeps(output) << 1
}

impl Call<'_> {
    /// MODE as the function's attributes or llc's flags promise it, unless a descriptor or the default says as much.
    pub(super) fn mode_setting(&self) -> Option<Setting> {
        let value = |name| self.signature.attribute(name).or_else(|| option(self.flags, name).last());
        let general = value("denormal-fp-math");
        let single = value("denormal-fp-math-f32").or(general);
        let mut mode = Mode::from_bits_retain(denormal_bits(single) << 4 | denormal_bits(general) << 6);
        mode.set(Mode::DX10_CLAMP, self.signature.has_dx10_clamp());
        mode.set(Mode::IEEE, self.signature.has_ieee_mode());
        let bank = HwregBank(self.target);
        let is_given = self.descriptor.is_some() || mode.bits() & bank.writable(scalar::MODE) == bank.default_mode();
        (!is_given).then(|| Setting::new(MODE, self.target, mode.bits().into()))
    }

    /// The MODE that it starts with, if its caller may choose the rounding.
    pub(super) fn mode_with_any_rounding(&self) -> Option<u32> {
        let is_called = matches!(self.convention, Convention::Function | Convention::Graphics);
        let mode = self.mode_setting().map_or(HwregBank(self.target).default_mode(), |mode| mode.value.wrapping_to());
        (is_called && self.facts.rounds_dynamically).then_some(mode)
    }

    /// Whether the code reads or writes MODE but does no float arithmetic, so that any MODE will do.
    pub(super) fn takes_any_mode(&self) -> bool {
        let computes = |step: &Micro| matches!(step, Micro::Alu(alu) if alu.func.signature().float);
        self.convention != Convention::Kernel && self.usage.live_in.contains(&MODE) && !self.usage.steps().any(computes)
    }
}
