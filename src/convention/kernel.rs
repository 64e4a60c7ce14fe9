//! Kernels: their arguments in memory, and the registers that a descriptor would ask for.

use super::registers::{elements, for_each_member};
use super::{Call, Layout, option};
use crate::error::{Error, Result};
use crate::interpreter::Workgroup;
use crate::ir::{Needs, Param, Type};
use crate::judge::wiring::{Wiring, WorkitemIds, pointer, stack_descriptor};
use crate::judge::{Binding, Setting, Spec};
use crate::memory::Junk;
use crate::micro::address::{Addressing, DISPATCH_PACKET, KERNARG, RESERVED};
use crate::micro::{Cell, Micro, Storage};
use crate::target::{Features, Generation};

/// With no operating system in the triple, nine dwords of grid sizes come first.
const LEGACY_HEADER: u64 = 36;
const MAX_ARGUMENT_BYTES: u64 = 1 << 20;
/// Where the reference finds the addresses of `byref` arguments, which the code works out for itself.
const BYREF_POINTERS: u64 = RESERVED;

/// Past this many dwords, an argument that is taken by reference holds junk, which is random but not aimed.
const MAX_REFERENCED_DWORDS: usize = 128;
/// The first SGPR that is never a user SGPR.
const USER_SGPRS: u8 = 16;

/// How many bytes come before a kernel's first argument.
pub(super) fn header_bytes(triple: &str) -> u64 {
    if ["amdhsa", "amdpal", "mesa3d"].iter().any(|system| triple.contains(system)) { 0 } else { LEGACY_HEADER }
}

fn loads_by_pointer(step: &Micro) -> bool {
    let Micro::Memory(access) = step else { return false };
    !access.store && matches!(access.addressing, Addressing::Scalar | Addressing::Global | Addressing::Flat)
}

impl Call<'_> {
    pub(super) fn lay_out_kernel(&self, layout: &mut Layout) -> Result<()> {
        let is_for = |systems: &[&str]| systems.iter().any(|system| self.triple.contains(system));
        let first = KERNARG + header_bytes(self.triple);
        let mut size = 0u64;
        for param in &self.signature.params {
            let (ty, align) = param.by_pointer.as_ref().map_or((&param.ty, None), |(_, ty)| (ty, param.align));
            let offset = size.next_multiple_of(align.unwrap_or(ty.align()));
            size = offset.saturating_add(ty.alloc_size());
            if size > MAX_ARGUMENT_BYTES {
                return Err(Error::unsupported(format!(
                    "kernel arguments of more than {MAX_ARGUMENT_BYTES} bytes are not modelled"
                )));
            }
            self.add_kernel_param(layout, param, first + offset)?;
            layout.argument_ranges.push(first - KERNARG + offset..first - KERNARG + size);
            layout.argument_bytes = [first - KERNARG + size, if param.used { size } else { layout.argument_bytes[1] }];
        }
        let fixed = std::mem::take(&mut layout.wiring.fixed);
        match self.descriptor {
            Some(descriptor) => layout.wiring = Wiring::of_kernel(descriptor, self.target),
            None => self.infer_wiring(layout, is_for(&["amdhsa", "mesa3d"]))?,
        }
        let wiring = &mut layout.wiring;
        wiring.fixed.extend(fixed);
        // llc itself reads these, to move an alloca to LDS or to find an aperture.
        let may_be_read =
            self.needs.intersects(Needs::IMPLICIT_ARGUMENTS | Needs::APERTURES | Needs::ALLOCAS | Needs::ATOMICS);
        layout.implicit_offset = first - KERNARG + size.next_multiple_of(if is_for(&["amdhsa"]) { 8 } else { 4 });
        wiring.implicit_arguments = may_be_read.then_some(KERNARG + layout.implicit_offset);
        wiring.has_apertures &= may_be_read;
        wiring.has_dispatch_packet &= self.needs.intersects(Needs::DISPATCH_PACKET | Needs::ALLOCAS);
        Ok(())
    }

    /// Works out from the code what a descriptor would have asked for.
    pub(super) fn infer_wiring(&self, layout: &mut Layout, has_driver: bool) -> Result<()> {
        let preloads = self.signature.params.iter().any(|param| param.inreg)
            || option(self.flags, "amdgpu-kernarg-preload-count").any(|count| count != "0");
        if self.target.has(Features::GFX90A) && preloads {
            return Err(Error::unsupported("preloaded kernel arguments need the kernel descriptor"));
        } else if self.needs.contains(Needs::IMPLICIT_ARGUMENTS) && !self.triple.contains("amdhsa") {
            return Err(Error::unsupported("implicit arguments are modelled only for amdhsa"));
        }
        self.refuse_driver_stack()?;
        let (target, mut pointers) = (self.target, self.pointer_registers()?);
        let axes = 1 + self.facts.workitem_axes.iter().rposition(|&is_used| is_used).unwrap_or(0);
        let ids = WorkitemIds::of_kernel(target, axes);
        let wiring = &mut layout.wiring;
        wiring.workitem_ids = Some(if ids.packed { ids } else { WorkitemIds { axes: 3, ..ids } });
        (wiring.sets_exec, wiring.has_dispatch_packet, wiring.has_apertures) =
            (true, true, target.generation() < Generation::Gfx9);

        // The dispatch packet's address comes first, and that of the arguments last.
        // llc reads the workgroup's size from it to give each workitem a part of LDS for an alloca.
        let moves_alloca = self.needs.contains(Needs::ALLOCAS)
            && !self.needs.contains(Needs::LDS_VARIABLES)
            && self.usage.uses_segment(crate::isa::Segment::Local)
            && self.signature.params.iter().all(|param| !param.used);
        let has_packet =
            (self.needs.contains(Needs::DISPATCH_PACKET) || moves_alloca) && has_driver && !pointers.is_empty();
        let packet = has_packet.then(|| (pointers.remove(0), DISPATCH_PACKET));
        if pointers.len() > 1 || self.needs.contains(Needs::DISPATCH_PACKET) && !has_driver {
            return Err(Error::unsupported(
                "without a kernel descriptor, it is unclear which registers point to the arguments",
            ));
        }
        let given: Vec<(u8, u64)> = packet.into_iter().chain(pointers.first().map(|&first| (first, KERNARG))).collect();
        if has_driver && !self.has_flat_stack() && given.first().is_none_or(|&(first, _)| first >= 4) {
            wiring.provide(0, stack_descriptor());
        }
        given.iter().for_each(|&(first, address)| wiring.provide(first, pointer(address)));
        let user_sgprs = wiring.sgprs.last().map_or(0, |(slot, _)| slot + 1);
        self.provide_system_sgprs(layout, user_sgprs);
        Ok(())
    }

    fn add_kernel_param(&self, layout: &mut Layout, param: &Param, address: u64) -> Result<()> {
        if let Some((_, ty)) = &param.by_pointer {
            return self.add_referenced_param(layout, param, ty, address);
        }
        // llc-22 loads it as one number, and describes it in the metadata as a descriptor and an offset.
        if param.ty.leaves().contains(&Type::Pointer(7)) {
            return Err(Error::unsupported("where a kernel has a `ptr addrspace(7)` argument is not modelled"));
        }
        // Without that pass, llc reads a vector's elements as if each filled whole bytes.
        let pads_odd_elements =
            option(self.flags, "amdgpu-ir-lower-kernel-arguments").any(|on| ["0", "false"].contains(&on));
        for_each_member(&param.name, &param.ty, address, &mut |name, member, address| {
            for (index, (name, ty)) in (0..).zip(elements(name, member)) {
                // A vector's elements are packed bit to bit, and zeros fill out the last byte.
                let (at, bits) = (index * ty.bits(), ty.bits());
                let extended = if at + bits == member.bits() { (at + bits).next_multiple_of(8) - at } else { bits };
                let width = (at % 8 + extended).next_power_of_two().max(8);
                if width > 256 || pads_odd_elements && ty != member && bits > 1 && bits % 8 != 0 {
                    return Err(Error::unsupported(format!("a kernel argument of type `{member}` is not modelled")));
                }
                let place = Storage::Memory { address: address + u64::from(at / 8), bits: width }.into();
                let binding = Binding::part(place, self.target, at % 8, [bits, extended], false);
                self.add_argument(layout, binding.named(name), ty, param);
            }
            Ok(())
        })
    }

    /// A `byref` parameter, as clang passes a struct. Its pointers are placed as arguments are, and the rest are inputs.
    fn add_referenced_param(&self, layout: &mut Layout, param: &Param, ty: &Type, address: u64) -> Result<()> {
        let home = Storage::Memory { address: BYREF_POINTERS + 8 * layout.arguments.len() as u64, bits: 64 };
        let pointer = Binding::whole(home.into(), self.target).named(param.name.clone());
        layout.wiring.fixed.push(Setting::of(pointer.clone(), ruint::Uint::from(address)));
        layout.arguments.push(pointer);

        let mut dwords: Vec<u64> =
            (address & !3..address + ty.alloc_size()).step_by(4).take(MAX_REFERENCED_DWORDS).collect();
        let (names, plain) = (
            [(param.name.clone(), address)],
            Param { by_pointer: None, align: None, noalias: false, nonnull: false, ..param.clone() },
        );
        for_each_member(&param.name, ty, address, &mut |name, member, at| {
            if let (&Type::Pointer(space @ (0 | 1 | 4)), true) =
                (member, dwords.contains(&at) && self.needs.contains(Needs::MEMORY))
            {
                let binding = Spec::memory(at, 64, &[], self.target).named(name.to_owned());
                layout.pointers.push((binding, space, plain.clone()));
                dwords.retain(|dword| !(at..at + 8).contains(dword));
            }
            Ok(())
        })?;
        layout.by_reference.extend(dwords.into_iter().map(|dword| Spec::memory(dword, 32, &names, self.target)));
        Ok(())
    }

    /// The user SGPR pairs that the code loads through, lowest first. They differ between LLVM releases.
    /// Each pair is given an address of its own, and a run shows which of them are read from.
    fn pointer_registers(&self) -> Result<Vec<u8>> {
        const MARK: u32 = 0x5a5a_5a00;
        const STEPS: usize = 4096;
        let code = &self.image.code;
        let mut wave = Workgroup::new(code, self.entry, 1, Junk(1));
        for first in (0..USER_SGPRS).step_by(2) {
            Setting::new(Storage::Scalars { first, count: 2 }, self.target, u64::from(MARK + u32::from(first)) << 32)
                .apply(&mut wave);
        }
        let mut found = Vec::new();
        for _ in 0..STEPS {
            let steps = code.steps(wave.wave().pc);
            for step in steps.iter().filter(|_| steps.iter().any(loads_by_pointer)) {
                let mark =
                    |cell| u8::try_from(wave.cell(cell, 0).wrapping_sub(MARK)).ok().filter(|&first| first < USER_SGPRS);
                step.visit_words(|word| found.extend(word.cell().and_then(mark)), |_| {});
            }
            if wave.run(code, 1, &mut [()]).is_some() {
                break;
            }
        }
        found.sort_unstable();
        found.dedup();
        let live: Vec<u8> = (0..USER_SGPRS)
            .step_by(2)
            .filter(|&first| [first, first + 1].iter().all(|&slot| self.usage.live_in.contains(&Cell::Scalar(slot))))
            .collect();
        match (&found[..], &live[..]) {
            ([], [] | [_]) => Ok(live),
            ([_, ..], _) => Ok(found),
            // The registers are only passed on.
            _ if !self.stub_bodies.is_empty() && self.signature.params.iter().all(|param| !param.used) => Ok(found),
            _ => Err(Error::unsupported(
                "without a kernel descriptor, it is unclear which registers point to the arguments",
            )),
        }
    }
}
