//! How a program starts. Both engines are set up from the one list of settings that is made here.

use super::Program;
use super::binding::Setting;
use super::layout::Layout;
use super::wiring::STACK_POINTER;
use crate::interpreter::Workgroup;
use crate::ir::space;
use crate::launch::Launch;
use crate::memory::{Device, Junk, Regions};
use crate::micro::{Cell, address, first_lane};
use crate::target::Generation;
use crate::term::Batch;

impl Program {
    /// The launch or, until the run that reports it, the usual one in place of one that cannot be.
    fn possible_launch(&self) -> &Launch {
        if self.launch.check(self.target().lanes()).is_ok() { &self.launch } else { &self.usual_launch }
    }

    /// All starting values, in the order that they apply: EXEC decides which lanes the others reach.
    pub(crate) fn all_settings(&self) -> Vec<Setting> {
        let mut settings = self.wiring.settings(self.possible_launch(), self.target());
        settings.extend(self.settings.iter().cloned());
        settings.sort_by_key(|setting| !setting.binding.is_exec());
        settings
    }

    /// The bounds of memory's regions, for a run that starts with `stack_pointer` in s32.
    pub(crate) fn regions(&self, stack_pointer: u32) -> Regions {
        let (duties, descriptor, target) = (self.duties(), self.descriptor(), self.target());
        let frame = duties.and_then(|duties| duties.stack_scale).map_or(0, |scale| stack_pointer / scale);
        let bounds = match &self.device {
            Some(device) => Regions { provided: device.provided.clone(), ..Regions::default() },
            None => duties.map(|duties| duties.regions.clone()).unwrap_or_default(),
        };
        Regions {
            frame: frame.min(Regions::MAX_FRAME),
            stack_limit: descriptor.and_then(|descriptor| descriptor.stack_bytes()).unwrap_or(u32::MAX),
            needs_flat_scratch: descriptor.is_some()
                && target.generation() >= Generation::Gfx7
                && !target.has_architected_stack(),
            ..bounds
        }
    }

    pub(crate) fn starting_workgroup(&self, junk: Junk) -> Workgroup {
        self.filled_workgroup([junk; 2])
    }

    /// Gives the SGPRs that start with a kernel's arguments what those are now.
    pub(crate) fn preload(&self, group: &mut Workgroup) {
        for &(slot, address) in &self.wiring.preloads {
            let word = group.cell(Cell::Global(address), 0);
            Setting::new(Cell::Scalar(slot), self.target(), word.into()).apply(group);
        }
    }

    /// With one fill for the memory that any code for the function would see, and one for the rest.
    pub(super) fn filled_workgroup(&self, [shared, own]: [Junk; 2]) -> Workgroup {
        let waves = self.possible_launch().waves(self.target().lanes());
        let mut group = Workgroup::new(&self.image.code, self.entry, waves, own);
        group.memory.junk = shared;
        self.all_settings().iter().for_each(|setting| setting.apply(&mut group));
        self.preload(&mut group);
        group.memory.regions = self.regions(group.cell(Cell::Scalar(STACK_POINTER), 0));
        group.memory.device = self.device.as_ref().map(Device::for_run);
        group.memory.launch = *self.possible_launch();
        group
    }

    /// What the oracle is told of a batch, its arguments aside.
    pub(crate) fn batch<'a>(&self, layout: &'a Layout, mode: u32) -> Batch<'a> {
        Batch {
            group_shift: layout.size.group_shift,
            active: &layout.active,
            mode,
            launch: *self.possible_launch(),
            implicit_arguments: self.wiring.implicit_arguments.unwrap_or(0),
            ..Batch::new(layout.size.waves, layout.lanes)
        }
    }

    /// The name of each pointer argument and variable, and its shared address in the first active lane of `start`.
    pub(crate) fn pointers(&self, start: &Workgroup) -> Vec<(String, u64)> {
        let lane = first_lane(start.waves[0].exec());
        let named = self.duties().into_iter().flat_map(|duties| &duties.pointers).map(|pointer| {
            let value: u64 = pointer.binding.read(start, lane).wrapping_to();
            (pointer.binding.label(), if pointer.space == space::LDS { address::local(value as u32) } else { value })
        });
        let variables = self.spec.iter().flat_map(|spec| spec.facts()).flat_map(|facts| &facts.imports.variables);
        let buffers = self.duties().into_iter().flat_map(|duties| &duties.buffers).map(|it| it.named_base(start, lane));
        named
            .chain(buffers)
            .chain(variables.map(|variable| (format!("@{}", variable.name), variable.address)))
            .collect()
    }

    /// Whether other workitems may use an address while the function runs. `pointers` is what [`Self::pointers`] gives.
    pub(super) fn is_watched(&self, at: u64, pointers: &[(String, u64)], regions: &Regions) -> bool {
        let is_own =
            Regions::cell(at).0.has_lanes() || regions.is_reserved(at) || crate::micro::probe::log::name(at).is_some();
        let arguments = self.duties().into_iter().flat_map(|duties| &duties.pointers).zip(pointers);
        let nearest = arguments.min_by_key(|(_, (_, base))| base.abs_diff(at));
        !is_own && nearest.is_none_or(|(pointer, _)| pointer.may_alias)
    }
}
