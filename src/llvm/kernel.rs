//! Where a kernel finds its arguments.

use super::call::Call;
use super::registers::{elements, for_each_member};
use crate::error::{Error, Result};
use crate::program::{Binding, KERNARG, Setting, stack_descriptor, workitem_settings};
use crate::target::{Features, Generation};
use crate::wave::address::{Address, Addressing};
use crate::wave::micro::Micro;
use crate::wave::{Junk, Storage, Wave};

/// With no operating system in the triple, nine dwords of grid sizes come first.
const LEGACY_HEADER: u64 = 36;
/// The first SGPR that is never a user SGPR.
const USER_SGPRS: u8 = 16;

impl Call<'_> {
    pub(super) fn bind_kernel(&mut self) -> Result<()> {
        let (target, signature) = (self.target, self.signature);
        let header =
            if ["amdhsa", "amdpal", "mesa3d"].iter().any(|os| self.triple.contains(os)) { 0 } else { LEGACY_HEADER };
        let mut size = 0u64;
        for param in &signature.params {
            if param.by_pointer.is_some() {
                return Err(Error::unsupported("a kernel argument that is passed by reference is not modelled"));
            }
            let start = size.next_multiple_of(param.ty.align());
            size = start + param.ty.alloc_size();
            for_each_member(&param.name, &param.ty, KERNARG + header + start, &mut |name, member, address| {
                for (index, (name, ty)) in elements(name, member).enumerate() {
                    // A vector's elements are packed bit to bit, and zeros fill out the last byte.
                    let (at, bits) = (index as u32 * ty.bits(), ty.bits());
                    let extended = if at + bits == member.bits() { (at + bits).next_multiple_of(8) - at } else { bits };
                    let storage = Storage::Memory {
                        address: address + u64::from(at / 8),
                        bits: (at % 8 + extended).next_power_of_two().max(8),
                    };
                    if at % 8 + extended > 256 {
                        return Err(Error::unsupported(format!(
                            "a kernel argument of type `{member}` is not modelled"
                        )));
                    }
                    self.add_argument(
                        Binding::part(storage.into(), target, at % 8, [bits, extended], false).named(name),
                        ty,
                        param,
                    )?;
                }
                Ok(())
            })?;
        }
        if self.image.descriptor(Some(&signature.name)).is_some() {
            return Ok(());
        }
        if signature.params.iter().any(|param| param.inreg) {
            return Err(Error::unsupported("preloaded kernel arguments need the kernel descriptor"));
        }
        let pointer = self.kernarg_register()?;
        let architected = target.has(Features::GFX940) || target.generation() >= Generation::Gfx11;
        let has_descriptor =
            header == 0 && !self.triple.contains("amdpal") && !architected && pointer.is_none_or(|first| first >= 4);
        self.provide_system_sgprs(pointer.map_or(if has_descriptor { 4 } else { 0 }, |first| first + 2))?;
        self.settings.extend(stack_descriptor(target).filter(|_| has_descriptor));
        self.settings.extend(pointer.map(|first| Setting::new(Storage::Scalars { first, count: 2 }, target, KERNARG)));
        self.settings.extend(workitem_settings(target, 2));
        Ok(())
    }

    /// The SGPR pair that holds the arguments' address, which differs between LLVM releases.
    /// Each pair is given an address of its own, and a run shows which of them is read from.
    fn kernarg_register(&self) -> Result<Option<u8>> {
        const MARK: u64 = 0x5a00;
        const STEPS: usize = 4096;
        let code = &self.image.code;
        let mut wave = Wave::new(code, self.entry, Junk(1));
        for first in (0..USER_SGPRS).step_by(2) {
            Setting::new(Storage::Scalars { first, count: 2 }, self.target, (MARK + u64::from(first)) << 32)
                .apply(&mut wave);
        }
        let mut found = Vec::new();
        for _ in 0..STEPS {
            for step in code.steps(wave.pc) {
                if let Micro::Memory(access) = step
                    && !access.store
                    && matches!(access.addressing, Addressing::Scalar | Addressing::Global | Addressing::Flat)
                    && let Address::Global(address) = wave.first_address(access)
                    && (MARK..MARK + u64::from(USER_SGPRS)).contains(&(address >> 32))
                {
                    found.push(((address >> 32) - MARK) as u8);
                }
            }
            if wave.run(code, 1, &mut ()).is_some() {
                break;
            }
        }
        found.dedup();
        let live: Vec<u8> = (0..USER_SGPRS)
            .step_by(2)
            .filter(|first| self.live_in.contains(first) && self.live_in.contains(&(first + 1)))
            .collect();
        match (&found[..], &live[..]) {
            ([first], _) | ([], [first]) => Ok(Some(*first)),
            ([], []) => Ok(None),
            _ => Err(Error::unsupported(
                "without a kernel descriptor, it is unclear which registers point to the arguments",
            )),
        }
    }
}
