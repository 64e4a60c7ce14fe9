//! Making other code the reference.
//!
//! With no IR, all that is known of a function comes from its old code. `study` runs that a few times and follows
//! its values, which shows what it reads and what it uses each input for. `words` groups what it reads into pointers
//! and numbers, `divisions` and `floats` find what is worth aiming at, and `inputs` makes arguments and hints of all
//! that. Both pieces of code are then bound to that one interface, and `judge/old_code.rs` runs the old one as the oracle.

mod divisions;
mod floats;
mod inputs;
mod live;
mod pairs;
mod study;
mod words;

use self::study::Study;
use crate::convention::{Interface, WORKGROUP_IDS, WORKITEM_IDS};
use crate::error::{Error, Result};
use crate::interpreter::Stop;
use crate::ir::{Facts, Needs, Output, space};
use crate::isa::Action;
use crate::judge::{Binding, OldCode, Oracle, Program, Role};
use crate::load::metadata::{Kernel, Kind};
use crate::memory::{Stores, load_key};
use crate::micro::address::{Access, Addressing};
use crate::micro::{Cell, Micro, Rare, Word, scalar, vector};
use crate::target::Generation;

/// With no metadata, workgroups are no larger than most kernels allow.
const USUAL_WORKITEMS: u32 = 256;

impl Program {
    /// Makes `old`, other code for the same function, the reference.
    ///
    /// The inputs are what the old code reads. The results are the memory that it stores to, the places that this
    /// program had expectations for, and `results`, each a place that may be narrowed to a type as in `v0:i8`.
    pub fn against(mut self, old: &Program, results: &[impl AsRef<str>]) -> Result<Self> {
        let mut names: Vec<String> = results.iter().map(|text| text.as_ref().to_owned()).collect();
        if !self.expectations.is_empty() {
            // As in any search, what the expectations read is to be varied.
            let varied = self.expression_spec()?.arguments;
            self.settings.retain(|setting| varied.iter().all(|input| input.slices != setting.binding.slices));
            names.extend(self.expectations.drain(..).map(|expectation| expectation.place.to_string()));
        }
        let results = names.iter().map(|text| self.result(text)).collect::<Result<Vec<_>>>()?;
        names.iter().try_for_each(|text| old.result(text).map(drop))?;
        let old = Self {
            settings: Vec::new(),
            expectations: Vec::new(),
            spec: None,
            launch: old.usual_launch,
            interrupt: self.interrupt.clone(),
            ..old.clone()
        };
        let (mut interface, mut facts, study) = old.survey(&self, results)?;
        let (loads, needs_divisors) = inputs::describe(&old, &study, &mut interface, &mut facts)?;
        let stores: Stores = old.stores(interface.role).map(|(index, access)| (load_key(access), index)).collect();
        if interface.results.is_empty() && stores.is_empty() {
            let cause =
                "there is nothing to compare, as the old code stores nothing: name a result, as with --result v0";
            return Err(Error::input(cause).in_file(&old.file));
        }
        let suits_any_wave = interface.role != Role::Fragment && !facts.needs.contains(Needs::STACK_POINTERS);
        if !suits_any_wave && old.target().lanes() != self.target().lanes() {
            return Err(Error::unsupported("the wave sizes differ, and no convention says where the arguments are"));
        }
        // What a kernel keeps in LDS is its own affair, but for what lies behind a pointer that it is given.
        interface.own_lds = match [&old, &self].map(|code| code.descriptor().and_then(|own| own.lds_bytes())) {
            _ if interface.role != Role::Kernel => 0,
            [Some(a), Some(b)] if interface.pointers.iter().any(|(_, own)| *own == space::LDS) => a.max(b),
            _ => old.target().lds_bytes().max(self.target().lds_bytes()),
        };
        let mut word = 0;
        for result in &interface.results {
            facts.outputs.push(Output::Result(word));
            word += result.bits.div_ceil(32) as usize;
        }
        facts.outputs.extend(stores.values().map(|&index| Output::Instruction(index)));
        facts.needs |= self.evident_needs(interface.role) & (Needs::MEMORY | Needs::BARRIER);
        let program = old.with_interface(&interface, &facts, Oracle::constant(Vec::new()))?;
        let oracle =
            std::sync::Arc::new(OldCode { program, facts, loads, stores, named_results: names, needs_divisors });
        self.with_interface(&interface, &oracle.facts, Oracle::Code(oracle.clone()))
    }

    /// A place, perhaps with `:` and a type after it.
    fn result(&self, text: &str) -> Result<Binding> {
        let (place, ty) = text.rsplit_once(':').filter(|(_, ty)| !ty.contains(']')).unwrap_or((text, ""));
        let whole = Binding::whole(self.place(place)?, self.target());
        let bits = if ty.is_empty() { whole.bits } else { whole.narrowed_to(ty)?.0 };
        Ok(Binding::part(whole.place, self.target(), 0, [bits; 2], false))
    }

    /// Each step that may run, with its instruction's index.
    fn steps(&self) -> impl Iterator<Item = (usize, &Micro)> {
        let code = &self.image.code;
        code.reachable(self.entry).into_iter().flat_map(|index| code.steps(index).iter().map(move |step| (index, step)))
    }

    /// Finds out what kind of function the old code is, and runs it as one.
    fn survey(&self, new: &Program, results: Vec<Binding>) -> Result<(Interface, Facts, Study)> {
        for (index, step) in self.steps() {
            if let Micro::Rare(rare) = step
                && let Rare::Unsupported(reason) = &**rare
            {
                let assembly = &self.image.assembly;
                let (site, reason) = (assembly.site(index), assembly.obstacles.get(&index).unwrap_or(reason));
                return Err(Error::unsupported(format!("in the old code, {site}: {reason}")));
            }
        }
        // Code with the old one's name takes its place, and so must do all that it does.
        let is_successor = self.function.is_some() && self.function == new.function;
        let opens_with_wait =
            self.image.code.instructions[self.entry].op().is_some_and(|op| matches!(op.row().action, Action::Wait(_)));
        let is_callee =
            opens_with_wait && self.image.is_callable(self.entry) && (is_successor || new.image.is_callable(new.entry));
        let study_as = |role: Role| {
            let interface = self.bare_interface(new, role, results.clone())?;
            let facts =
                Facts { needs: self.evident_needs(role), workitem_axes: self.workitem_axes(), ..Facts::default() };
            let study = Study::of(&self.with_interface(&interface, &facts, Oracle::constant(Vec::new()))?);
            Ok::<_, Error>((interface, facts, study))
        };
        if self.descriptor().is_some() || is_callee {
            return study_as(if is_callee { Role::Callee } else { Role::Kernel });
        }
        // A compute shader has those registers too, but takes its arguments in others.
        let as_kernel = (self.has_compute_registers() && results.is_empty()).then(|| study_as(Role::Kernel).ok());
        if let Some(found) = as_kernel.flatten().filter(|(.., study)| study.fits_kernel()) {
            return Ok(found);
        }
        let (mut interface, facts, study) = study_as(Role::Fragment)?;
        let seen = |ending: &Stop| study.runs.iter().any(|run| run.flow.stop.as_ref() == Some(ending));
        if is_successor && interface.endings.iter().any(seen) {
            interface.endings.retain(seen);
        }
        Ok((interface, facts, study))
    }

    fn metadata_as(&self, role: Role) -> Result<Option<&Kernel>> {
        let name = self.function.as_ref().filter(|_| role == Role::Kernel);
        name.map_or(Ok(None), |name| self.image.assembly.kernel_metadata(name))
    }

    /// What is known without a run. Of a kernel's arguments, those are the ones that its metadata lists.
    fn bare_interface(&self, new: &Program, role: Role, results: Vec<Binding>) -> Result<Interface> {
        let both = [self.metadata_as(role)?, new.metadata_as(role)?];
        let most = both.iter().flatten().filter_map(|kernel| kernel.max_workitems).min().unwrap_or(USUAL_WORKITEMS);
        let required = both.iter().flatten().find_map(|kernel| kernel.required_block);
        let attributes =
            [("amdgpu-flat-work-group-size", format!("1,{most}")), ("uniform-work-group-size", "true".into())]
                .into_iter()
                .chain(required.map(|[x, y, z]| ("reqd_work_group_size", format!("{x},{y},{z}"))))
                .filter(|_| role == Role::Kernel);
        let parameters = both[0].iter().flat_map(|kernel| &kernel.parameters);
        let explicit = parameters.filter(|parameter| !matches!(parameter.kind, Kind::Hidden(..)));
        let stated = self.descriptor().map_or(0, |own| own.get(crate::load::descriptor::KERNARG_SIZE));
        let size =
            if both[0].is_some() { explicit.map(|one| one.offset + one.size).max().unwrap_or(0) } else { stated };
        Ok(Interface {
            role,
            arguments: Vec::new(),
            first_argument: self.first_argument(role),
            argument_bytes: if size == 0 && both[0].is_none() { inputs::MAX_ARGUMENT_BYTES } else { size.into() },
            pointers: Vec::new(),
            results,
            attributes: attributes.map(|(name, value)| (name.to_owned(), value)).collect(),
            own_lds: 0,
            endings: vec![Stop::End, Stop::Return, Stop::FunctionEnd],
            clobbered: Vec::new(),
        })
    }

    /// The axes whose ids a kernel may read.
    fn workitem_axes(&self) -> [bool; 3] {
        let axes = self.wiring.workitem_ids.map_or(1, |ids| ids.axes);
        let read = live::live_in(self);
        [0, 1, 2].map(|axis| usize::from(axis) < axes || read.contains(&Cell::Vector(vector::VGPR + axis)))
    }

    /// What the instructions show that the function depends on.
    fn evident_needs(&self, role: Role) -> Needs {
        let mut needs = Needs::empty();
        for (index, step) in self.steps() {
            needs |= match step {
                Micro::Memory(access) if access.addressing != Addressing::Scratch => Needs::MEMORY,
                Micro::Atomic(_) => Needs::MEMORY | Needs::ATOMICS | Needs::LANES,
                Micro::Barrier => Needs::BARRIER | Needs::LANES,
                Micro::Permute(_) | Micro::WriteLane { .. } if role == Role::Fragment => Needs::LANES,
                Micro::Branch { target, .. } if *target as usize <= index => Needs::LOOPS,
                _ => Needs::empty(),
            };
            let is_exec = |word: Word| role == Role::Fragment && Word::EXEC.contains(&word);
            let (mut counts_lanes, mut sets_exec) = (false, false);
            step.visit_words(
                |word| counts_lanes |= matches!(word, Word::Vector(vector::LANES_BELOW..vector::TEMPORARY)),
                |word| sets_exec |= is_exec(word),
            );
            if counts_lanes || sets_exec {
                needs |= Needs::LANES;
            }
        }
        let read = live::live_in(self);
        let reads_vgpr = |number: u16| read.contains(&Cell::Vector(vector::VGPR + number));
        let ids = match self.target().generation() >= Generation::Gfx12 {
            true => crate::isa::Sgpr::TTMP.0..scalar::M0,
            false => WORKGROUP_IDS..WORKGROUP_IDS + 3,
        };
        let has_ids = role == Role::Kernel
            || role == Role::Callee && ids.into_iter().any(|slot| read.contains(&Cell::Scalar(slot)));
        needs.set(Needs::WORKGROUP_ID, has_ids);
        // Past the last argument, v31 has the workitem's ids.
        let has_workitem_ids = if role == Role::Kernel {
            (0..3).any(reads_vgpr)
        } else {
            reads_vgpr(WORKITEM_IDS) && !reads_vgpr(WORKITEM_IDS - 1)
        };
        if has_workitem_ids && role != Role::Fragment {
            needs |= Needs::WORKITEM_ID | Needs::LANES;
        }
        needs
    }

    /// Each store that may be to more than its own stack or a kernel's LDS, with its instruction's index.
    fn stores(&self, role: Role) -> impl Iterator<Item = (usize, &Access)> {
        let has_stack =
            self.image.is_callable(self.entry) || self.descriptor().is_some_and(|own| own.stack_bytes() != Some(0));
        let is_shared = move |(_, access): &(usize, &Access)| match access.addressing {
            Addressing::Scratch => false,
            Addressing::Local => role != Role::Kernel,
            Addressing::Buffer(_) => !has_stack || access.parts[0] != Word::Scalar(0),
            _ => true,
        };
        let all = self.steps().filter_map(|(index, step)| match step {
            Micro::Memory(access) if access.store => Some((index, &**access)),
            Micro::Atomic(atomic) => Some((index, &atomic.access)),
            _ => None,
        });
        all.filter(is_shared)
    }
}
