//! From a layout to a program's start and its spec.

use std::sync::Arc;

use ruint::aliases::U256;

use super::{Call, Convention, Layout};
use crate::error::Result;
use crate::interpreter::Stop;
use crate::ir::{DYNAMIC_LDS, Needs};
use crate::judge::wiring::IMPLICIT_BYTES;
use crate::judge::{Binding, BufferArgument, Duties, LaunchLimits, Pointer, Program, Role, Setting, Spec};
use crate::launch::{Launch, MAX_WORKITEMS};
use crate::load::descriptor::KERNARG_SIZE;
use crate::load::metadata::Kernel;
use crate::memory::Regions;
use crate::micro::Cell;
use crate::micro::address::{KERNARG, QUEUE};

/// A scalar load may read this far past the arguments that it is for.
const WIDEST_LOAD: u64 = 64;

/// The size of a workgroup that has barriers, unless its attributes or the user say otherwise.
const USUAL_WORKITEMS: u32 = 256;

impl Call<'_> {
    /// Makes `program` start, and `spec` judge, as `layout` says.
    pub(super) fn apply(&self, layout: &Layout, program: &mut Program, mut spec: Spec) -> Result<Spec> {
        let results = layout.results.clone();
        // A result in an SGPR is one for the whole wave, so all lanes must then be alike.
        let is_uniform = results.iter().any(|result| !result.place.has_lanes());
        let (regions, limits) = (self.regions(layout), self.launch_limits(layout.has_ids));
        let pointers: Vec<Pointer> = (0..)
            .zip(&layout.pointers)
            .map(|(index, (binding, space, param))| {
                let align = param.align.unwrap_or(1);
                let (home, step) = match space {
                    3 => (Pointer::lds_home(index, &regions, self.target), Pointer::LDS_STEP),
                    5 => (Pointer::stack_home(index), 0),
                    _ => (Pointer::global_home(index, align), Pointer::GLOBAL_STEP),
                };
                let step = if binding.place.has_lanes() && !is_uniform && step != 0 {
                    step.max(align.min(1 << 24))
                } else {
                    0
                };
                // Constant memory does not change while a kernel runs.
                let may_alias = !param.noalias && *space != 4 && param.by_pointer.is_none();
                Pointer {
                    binding: binding.clone(),
                    space: *space,
                    index,
                    home,
                    step,
                    align,
                    may_alias,
                    may_be_null: !param.nonnull && param.by_pointer.is_none(),
                }
            })
            .collect();

        let mut wiring = layout.wiring.clone();
        wiring.fixed.extend(pointers.iter().map(|pointer| {
            let setting = Setting::of(pointer.binding.clone(), U256::from(pointer.home));
            let offsets = (0..self.target.lanes() as u64).map(|lane| lane * pointer.step);
            if pointer.step == 0 { setting } else { setting.varying(offsets.collect()) }
        }));
        let mut buffers = BufferArgument::all(self.facts, &layout.arguments, pointers.len(), !is_uniform);
        buffers.retain(|_| self.needs.contains(Needs::MEMORY));
        wiring.fixed.extend(buffers.iter().flat_map(|buffer| buffer.settings(buffer.usual, self.target.lanes())));
        layout.image.iter().for_each(|image| program.image = image.clone());
        program.wiring = Arc::new(wiring);
        program.launch = self.usual_launch(&limits);
        program.usual_launch = program.launch;

        let (preserved, on_stack) = (self.preserved(), |argument: &Binding| {
            argument.slices.iter().any(|slice| matches!(slice.cell, Cell::Private(_)))
        });
        let (role, endings) = match self.convention {
            Convention::Kernel => (Role::Kernel, vec![Stop::End]),
            // The driver puts the rest of the shader after one that has results.
            Convention::Shader if layout.results.is_empty() => (Role::Shader, vec![Stop::End]),
            Convention::Shader => (Role::Shader, vec![Stop::FunctionEnd]),
            Convention::Function | Convention::Graphics => (Role::Callee, vec![Stop::Return]),
        };
        let metadata = self.metadata()?;
        let mut breaches: Vec<String> = self.short_arguments(layout).into_iter().collect();
        breaches.extend(metadata.and_then(|metadata| self.wrong_metadata(metadata, layout)));
        spec.arguments.clone_from(&layout.arguments);
        spec.results = results.into_iter().map(|result| (result, U256::MAX)).collect();
        spec.duties = Some(Duties {
            role,
            endings,
            preserved_when_off: self.preserved_when_off(&preserved),
            preserved,
            pointers,
            buffers,
            limits,
            by_reference: layout.by_reference.clone(),
            reads_provided: self.needs.intersects(Needs::PROVIDED)
                || self.signature.params.iter().any(|param| role == Role::Kernel && param.by_pointer.is_some()),
            flat_reaches_lds: !self.has_feature("tgsplit"),
            fences_barriers: !self.needs.contains(Needs::BARE_BARRIER),
            any_mode: self.takes_any_mode(),
            any_rounding: self.mode_with_any_rounding(),
            stack_scale: (role == Role::Callee).then(|| self.stack_scale()),
            any_stack_pointer: !layout.arguments.iter().any(on_stack),
            regions,
            counted_registers: metadata.map(Kernel::registers),
            breaches,
            is_guessed: false,
            source: self.source.clone(),
            flags: self.flags.to_vec(),
        });
        Ok(spec)
    }

    pub(super) fn has_feature(&self, name: &str) -> bool {
        let lists = super::option(self.flags, "mattr").chain(self.signature.attribute("target-features"));
        lists.flat_map(|list| list.split(',')).any(|feature| feature.strip_prefix('+') == Some(name))
    }

    /// Why the descriptor's size of the arguments is too small, if it is. Zero leaves the size open.
    fn short_arguments(&self, layout: &Layout) -> Option<String> {
        let (size, needed) = (self.descriptor?.get(KERNARG_SIZE), layout.argument_bytes[1]);
        (size != 0 && u64::from(size) < needed)
            .then(|| format!("the descriptor has {size} bytes of arguments, and the kernel uses {needed}"))
    }

    fn regions(&self, layout: &Layout) -> Regions {
        let is_given = self.convention == Convention::Kernel
            || layout.wiring.implicit_arguments.is_some()
            || layout.wiring.has_dispatch_packet
            || layout.wiring.has_sizes;
        let dynamic = if self.needs.contains(Needs::DYNAMIC_LDS) { DYNAMIC_LDS + WIDEST_LOAD } else { 0 };
        let has_lds_pointers = layout.pointers.iter().any(|(_, space, _)| *space == 3);
        let own_lds = match self.descriptor.and_then(|descriptor| descriptor.lds_bytes()) {
            Some(bytes) => u64::from(bytes) + dynamic,
            // Padding may double what the variables take.
            None if has_lds_pointers && self.needs.contains(Needs::LDS_VARIABLES) => {
                2 * self.facts.lds_bytes.min(1 << 16) + dynamic
            }
            None if self.needs.contains(Needs::LDS_VARIABLES) => u32::MAX.into(),
            // llc may have moved an alloca there.
            None if self.convention == Convention::Kernel
                && self.needs.contains(Needs::ALLOCAS)
                && !has_lds_pointers =>
            {
                u32::MAX.into()
            }
            None => 0,
        };
        Regions {
            provided: if is_given {
                QUEUE..KERNARG + layout.argument_bytes[0] + IMPLICIT_BYTES + WIDEST_LOAD
            } else {
                0..0
            },
            own_lds: own_lds.min(self.target.lds_bytes().into()) as u32,
            ..Regions::default()
        }
    }

    pub(super) fn launch_limits(&self, has_ids: bool) -> LaunchLimits {
        let numbers = |name: &str| -> Vec<u32> {
            self.signature
                .attribute(name)
                .into_iter()
                .flat_map(|list| list.split(','))
                .filter_map(|number| number.trim().parse().ok())
                .collect()
        };
        let required = <[u32; 3]>::try_from(numbers("reqd_work_group_size"))
            .ok()
            .filter(|&block| Launch::of(block).check(1).is_ok());
        let workitems = match (required, &numbers("amdgpu-flat-work-group-size")[..]) {
            (Some(block), _) => block.iter().product()..=block.iter().product(),
            (_, &[least, most]) if 1 <= least && least <= most && most <= MAX_WORKITEMS => least..=most,
            _ => 1..=MAX_WORKITEMS,
        };
        let most_workgroups = <[u32; 3]>::try_from(numbers("amdgpu-max-num-workgroups")).unwrap_or([0; 3]);
        LaunchLimits {
            required,
            workitems,
            most_workgroups: most_workgroups.map(|most| if most == 0 { u32::MAX } else { most }),
            may_be_partial: required.is_none() && self.signature.attribute("uniform-work-group-size") != Some("true"),
            has_ids,
        }
    }

    fn usual_launch(&self, limits: &LaunchLimits) -> Launch {
        let meets = self.convention == Convention::Kernel && self.needs.contains(Needs::BARRIER);
        let count = if meets { USUAL_WORKITEMS } else { self.target.lanes() as u32 };
        let block = limits.required.unwrap_or([count.clamp(*limits.workitems.start(), *limits.workitems.end()), 1, 1]);
        Launch { wave: (!meets).then_some(0), ..Launch::of(block) }
    }
}
