//! Starting code that has no IR, by what is known of its interface.

use std::sync::Arc;

use super::usage::Usage;
use super::{Call, Convention, Layout, Variant};
use crate::error::Result;
use crate::interpreter::Stop;
use crate::ir::{Facts, Needs, Param, Signature, Type};
use crate::judge::wiring::Wiring;
use crate::judge::{Binding, Oracle, Program, Role, Spec};
use crate::load::descriptor::Register;
use crate::micro::address::{self, KERNARG};
use crate::micro::{Cell, Storage};

/// Nothing is known of a pointer's alignment, so it is one that any access may rely on.
const ALIGNMENT: u64 = 64;

/// What two pieces of code for one function have in common.
#[derive(Clone)]
pub(crate) struct Interface {
    pub role: Role,
    /// Those in memory lie as they do for the code whose first one is at `first_argument`.
    pub arguments: Vec<Binding>,
    pub first_argument: u64,
    /// The size of a kernel's arguments.
    pub argument_bytes: u64,
    /// The number of each argument that is a pointer, and its address space.
    pub pointers: Vec<(usize, u32)>,
    pub results: Vec<Binding>,
    /// The function's attributes, as in IR.
    pub attributes: Vec<(String, String)>,
    /// Below this, LDS is each side's own.
    pub own_lds: u32,
    /// How a fragment may end.
    pub endings: Vec<Stop>,
    /// Registers that a callee need not give back, whatever the convention says.
    pub clobbered: Vec<Cell>,
}

/// A parameter with no type. A pointer is taken to alias no other, since the source may have promised that.
fn param(pointer: bool) -> Param {
    Param {
        name: String::new(),
        ty: Type::Void,
        inreg: false,
        signext: false,
        zeroext: false,
        noalias: pointer,
        nonnull: false,
        align: pointer.then_some(ALIGNMENT),
        by_pointer: None,
        used: true,
    }
}

impl Program {
    /// Whether the listing gives it the registers of a compute dispatch, as llc's do with no operating system.
    pub(crate) fn has_compute_registers(&self) -> bool {
        super::entry::resource_word(&self.image, self.entry, Register::ComputePgmRsrc2).is_some()
    }

    /// Where its first argument is: in memory for a kernel, and else on the stack.
    pub(crate) fn first_argument(&self, role: Role) -> u64 {
        let has_flat_stack = self.target().has_architected_stack() || !self.image.uses_stack_descriptor(self.entry);
        match role {
            Role::Kernel if self.descriptor().is_some() => KERNARG,
            Role::Kernel => KERNARG + super::kernel::header_bytes(self.image.assembly.triple.as_deref().unwrap_or("")),
            _ => u64::from(address::STACK_POINTER) / if has_flat_stack { 1 } else { self.target().lanes() as u64 },
        }
    }

    /// The code, made to start as `interface` says and to be judged by `oracle`.
    pub(crate) fn with_interface(&self, interface: &Interface, facts: &Facts, oracle: Oracle) -> Result<Self> {
        let (image, target, role) = (&self.image, self.target(), interface.role);
        let name = self.function.clone().unwrap_or_default();
        let signature = Signature::without_params(name, param(false), interface.attributes.clone());
        let call = Call {
            signature: &signature,
            convention: match role {
                Role::Kernel => Convention::Kernel,
                Role::Callee => Convention::Function,
                Role::Shader | Role::Fragment => Convention::Shader,
            },
            source: &image.assembly.source,
            needs: facts.needs,
            facts,
            descriptor: self.descriptor(),
            image,
            stub_bodies: &[],
            entry: self.entry,
            usage: Usage::new(image, self.entry),
            target,
            triple: image.assembly.triple.as_deref().unwrap_or(""),
            flags: &[],
        };
        let first = self.first_argument(role);
        let mut layout = Layout { has_ids: true, ..Layout::default() };
        match (role, self.descriptor()) {
            (Role::Kernel, Some(descriptor)) => {
                let wiring = Wiring::of_kernel(descriptor, target);
                let hidden = (first + interface.argument_bytes).next_multiple_of(8);
                let implicit_arguments = wiring.implicit_arguments.filter(|&at| at >= hidden);
                layout.wiring = Wiring { implicit_arguments, ..wiring };
            }
            (Role::Kernel, None) => call.infer_wiring(&mut layout, first == KERNARG)?,
            (Role::Callee, _) => layout = call.lay_out(Variant { packs_halves: true, inreg: None })?,
            (Role::Shader | Role::Fragment, _) => layout.wiring = (*self.wiring).clone(),
        }
        let moved = |at: u64| if at < interface.first_argument { at } else { at - interface.first_argument + first };
        let argument = |binding: &Binding| {
            let storage = match binding.place.storage {
                Storage::Memory { address, bits } => Storage::Memory { address: moved(address), bits },
                Storage::Stack { address, bits } => Storage::Stack { address: moved(address.into()) as u32, bits },
                other => other,
            };
            Binding { name: binding.name.clone(), ..Binding::whole(storage.into(), target) }
        };
        layout.arguments = interface.arguments.iter().map(argument).collect();
        let pointer = |&(number, space): &(usize, u32)| (layout.arguments[number].clone(), space, param(true));
        layout.pointers = interface.pointers.iter().map(pointer).collect();
        layout.results.clone_from(&interface.results);
        layout.argument_bytes = [first.saturating_sub(KERNARG) + interface.argument_bytes, 0];

        let mut program = self.clone();
        let mut spec = call.apply(&layout, &mut program, Spec::new(oracle))?;
        if self.launch != self.usual_launch {
            program.launch = self.launch;
        }
        if let Some(duties) = &mut spec.duties {
            let results = interface.results.iter().flat_map(|result| &result.slices).map(|slice| slice.cell);
            let free: Vec<Cell> = results.chain(interface.clobbered.iter().copied()).collect();
            duties.preserved.retain(|cell| !free.contains(cell));
            duties.breaches.clear();
            duties.role = role;
            duties.reads_provided = false;
            duties.regions.own_lds = interface.own_lds;
            // What the source promised of its barriers is not known.
            duties.fences_barriers = false;
            duties.any_stack_pointer &= !facts.needs.contains(Needs::STACK_POINTERS);
            if role == Role::Fragment {
                duties.endings.clone_from(&interface.endings);
            }
        }
        program.spec = Some(Arc::new(spec));
        Ok(program)
    }
}
