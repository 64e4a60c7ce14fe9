//! What the cases of one batch have in common: a launch, where pointers point, the stack pointer and MODE.
//!
//! A search goes through one scene after another, so that all of these vary. The first is the program's own.

use std::sync::Arc;

use super::buffers;
use super::generate::{EARLY_BATCHES, Order};
use super::harness::{Exec, Harness};
use super::launches::launch;
use super::number::Dice;
use crate::batch::BatchSize;
use crate::ir::{Needs, Source, space};
use crate::judge::wiring::STACK_POINTER;
use crate::judge::{Duties, LONG_ITERATIONS, Pointer, Program, Role, Setting};
use crate::launch::Launch;
use crate::micro::address::{self, PRIVATE_APERTURE};
use crate::micro::{Cell, HwregBank, scalar};
use crate::term::Batch;

/// After the early ones, this many batches share a scene.
const BATCHES_PER_SCENE: u64 = 64;

/// The fields of MODE that a caller may have set, which leaves out tracing and the vector controls.
const FLOAT_FIELDS: u32 = 0x00ff_f7ff;

/// Which lanes each wave starts with, of those that the program gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lanes {
    All,
    Some,
    One,
}

/// What a batch's number says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cue {
    /// The scene's number.
    pub turn: u64,
    /// Whether it has a few cases whose loops run long.
    pub is_long: bool,
}

impl Harness {
    /// Which cases batch `number` holds, and its scene. An enumeration is followed by a few sampled batches.
    pub fn cue(&self, number: u64) -> (Order, Cue) {
        let (order, number) = match self.batches() {
            Some(count) if number < count => return (self.order, Cue { turn: 0, is_long: false }),
            Some(count) => (Order::Sampled, number - count + 1),
            None => (self.order, number),
        };
        let turn = if number < EARLY_BATCHES { number } else { EARLY_BATCHES + number / BATCHES_PER_SCENE };
        // Each 2^18 batches open with the long ones, which are 32 apart.
        let is_long =
            self.loops.are_always_long || number % 32 == 6 && number % (1 << 18) / 32 < self.loops.long_batches;
        (order, Cue { turn, is_long })
    }
}

pub(super) struct Scene {
    pub cue: Cue,
    /// The harness's program, with the scene's launch and settings.
    pub program: Program,
    /// How many values of each input a batch needs.
    pub cases: usize,
    pub size: BatchSize,
    pub lanes: Lanes,
    pub has_lanes_off: bool,
    /// Whether junk differs from lane to lane.
    pub has_junk_by_lane: bool,
    /// Whether a pointer aliases another, or is flat and leads to LDS.
    pub has_rare_pointers: bool,
    pub max_iterations: u32,
}

impl Scene {
    pub fn new(harness: &Harness, seed: u64, cue: Cue) -> Self {
        let (mut program, dice, turn) = (harness.program.clone(), &mut Dice::new(!seed, cue.turn), cue.turn);
        // Early scenes vary more, since a small budget has only those.
        let every = |early: u64, late: u64, phase: u64| turn % if turn < EARLY_BATCHES { early } else { late } == phase;
        let mut lanes = match harness.exec {
            Exec::Fixed => Lanes::All,
            _ if harness.lanes_race && turn % 4 != 3 => Lanes::One,
            _ if harness.lanes > 1
                && harness.spec.needs(Needs::MEMORY)
                && !harness.spec.needs(Needs::BARRIER)
                && every(8, 64, 4) =>
            {
                Lanes::One
            }
            Exec::Subset if every(4, 64, 1) => Lanes::Some,
            Exec::Subset | Exec::Launched => Lanes::All,
        };
        // An enumeration needs every lane, and the waves of a launch that the user has set run together.
        if turn == 0 && (harness.batches().is_some() || program.launch.wave.is_none())
            || program.launch != program.usual_launch && program.launch.wave.is_none()
        {
            lanes = Lanes::All;
        }
        let has_junk_by_lane = every(4, 64, 1) || every(8, 128, 2);
        let mut has_rare_pointers = false;
        if let Some(duties) = harness.spec.duties.as_ref().filter(|_| turn > 0) {
            if program.launch == program.usual_launch && matches!(duties.role, Role::Kernel | Role::Callee) {
                // Where lanes are alike, a partial wave is slow and shows little.
                let fills_waves = harness.lanes == 1 && !has_junk_by_lane;
                program.launch =
                    launch(harness, &duties.limits, (lanes == Lanes::One || cue.is_long, fills_waves), dice);
            }
            let settings = Self::settings(harness, duties, (&program.launch, turn), &mut has_rare_pointers, dice);
            let is_free = |setting: &Setting| {
                harness.program.settings.iter().all(|set| set.binding.slices != setting.binding.slices)
            };
            program.settings.extend(settings.into_iter().filter(is_free));
        }
        let wave_lanes = program.target().lanes();
        let slots = program.launch.waves(wave_lanes).next_power_of_two();
        let is_partial =
            lanes != Lanes::All || program.wiring.sets_exec && program.launch.exec(0, wave_lanes) != harness.start_exec;
        let cases = harness.batch.max(slots * wave_lanes);
        let waves = match () {
            () if cue.is_long => (128 / wave_lanes).max(slots),
            () if harness.lanes > 1 || is_partial || has_junk_by_lane => cases / wave_lanes,
            () => cases,
        };
        Self {
            cue,
            cases,
            size: BatchSize { waves, lanes: wave_lanes, group_shift: slots.ilog2(), simd: harness.simd },
            program,
            lanes,
            has_lanes_off: is_partial || harness.start_exec != harness.program.target().all_lanes(),
            has_junk_by_lane,
            has_rare_pointers,
            max_iterations: match () {
                () if cue.is_long => LONG_ITERATIONS,
                () if harness.loops.are_too_long => Batch::MAX_ITERATIONS / 16,
                () => Batch::MAX_ITERATIONS,
            },
        }
    }

    fn settings(
        harness: &Harness,
        duties: &Duties,
        (launch, turn): (&Launch, u64),
        has_rare_pointers: &mut bool,
        dice: &mut Dice,
    ) -> Vec<Setting> {
        let target = harness.program.target();
        let mut settings = Vec::new();
        if duties.any_mode && !dice.one_in(4) {
            let mode = dice.next() as u32 & FLOAT_FIELDS & HwregBank(target).writable(scalar::MODE);
            settings.push(Setting::new(Cell::Scalar(scalar::MODE), target, mode.into()));
        } else if let Some(mode) = duties.any_rounding {
            // Mostly the same for every format, which is the same two bits twice.
            let rounding = if dice.one_in(4) { dice.below(16) } else { 5 * dice.below(4) };
            settings.push(Setting::new(Cell::Scalar(scalar::MODE), target, u64::from(mode) | rounding as u64));
        }
        let mut placer = Placer {
            has_rare_pointers,
            harness,
            duties,
            workitems: launch.waves(target.lanes()) * target.lanes(),
            placed: Vec::new(),
            uses_stack: false,
            uses_edge: false,
            is_early: turn < EARLY_BATCHES,
        };
        settings.extend(duties.pointers.iter().map(|pointer| placer.place(pointer, dice)));
        for buffer in &duties.buffers {
            settings.extend(buffer.settings(buffers::varied(buffer.usual, dice), target.lanes()));
        }
        let moves_stack = duties.any_stack_pointer
            && !placer.uses_stack
            && !harness.spec.needs(Needs::STACK_POINTERS)
            && dice.one_in(2);
        if let Some(scale) = duties.stack_scale.filter(|_| moves_stack) {
            let bytes = if dice.one_in(2) { 0 } else { 16 * dice.below(0x400) as u32 };
            settings.push(Setting::new(Cell::Scalar(STACK_POINTER), target, (bytes * scale).into()));
        }
        settings
    }
}

/// Places the pointers of one scene.
struct Placer<'a> {
    harness: &'a Harness,
    duties: &'a Duties,
    workitems: usize,
    /// Those that others may alias: the address space, the flat address and the step from lane to lane of each.
    placed: Vec<(u32, u64, u64)>,
    uses_stack: bool,
    /// Whether a pointer starts just below LDS.
    uses_edge: bool,
    has_rare_pointers: &'a mut bool,
    is_early: bool,
}

impl Placer<'_> {
    fn place(&mut self, pointer: &Pointer, dice: &mut Dice) -> Setting {
        let (spec, target) = (&self.harness.spec, self.harness.program.target());
        let (alignments, is_restricted) =
            spec.facts().map_or((0, true), |facts| (facts.alignments, facts.restricts_aliases));
        // Mostly the least alignment that every access allows, and now and then one that only some do.
        let some = alignments & u64::MAX >> if dice.one_in(4) { 63 - dice.below(5) } else { 0 };
        let wanted = if some == 0 { alignments } else { some };
        let align = pointer.align.max(1 << (wanted | 1).ilog2()).min(1 << 32);
        let may_alias = pointer.may_alias && !is_restricted;
        let (mut step, has_lanes) = (pointer.step, pointer.step != 0 || pointer.space == space::PRIVATE);
        let in_window = |start: u64, dice: &mut Dice| (start + dice.below(64) as u64).next_multiple_of(align);
        let is_anywhere = pointer.space == space::FLAT
            && has_lanes
            && self.duties.role == Role::Callee
            && !is_restricted
            && align <= 64;

        let can_reach = |other: u32, at: u64| match (pointer.space, other) {
            (space::FLAT, space::GLOBAL) | (space::GLOBAL, space::FLAT) => at < address::END,
            _ => other == pointer.space,
        };
        let others: Vec<_> =
            self.placed.iter().filter(|&&(other, at, _)| can_reach(other, at) && at % align == 0).collect();
        let value = match dice.below(8) {
            // Lanes that alias mostly race, so a long search spends less on them.
            0 | 1 if may_alias && !others.is_empty() && (self.is_early || dice.one_in(4)) => {
                *self.has_rare_pointers = true;
                let &(_, other, its_step) = dice.pick(&others);
                step = if step != 0 { its_step } else { 0 };
                other.wrapping_add(align.max(dice.pick(&[1, 4])).wrapping_mul(dice.pick(&[0, 0, 0, 1, 2, u64::MAX])))
            }
            2 | 3 if is_anywhere && self.placed.len() < 4 => {
                self.uses_stack = true;
                step = 0;
                u64::from(PRIVATE_APERTURE) << 32 | in_window(Pointer::stack_home(pointer.index), dice)
            }
            4 if is_anywhere && self.duties.flat_reaches_lds => {
                *self.has_rare_pointers = true;
                step = Pointer::LDS_STEP;
                let is_edge_free = !self.uses_edge;
                if spec.needs(Needs::LOOSE_FLAT_OFFSETS) && is_edge_free && dice.one_in(2) {
                    // The hardware picks an aperture before it adds an instruction's offset.
                    self.uses_edge = true;
                    address::local(0) - align
                } else {
                    address::local(
                        in_window(Pointer::lds_home(pointer.index, &self.duties.regions, target), dice) as u32
                    )
                }
            }
            _ if matches!(pointer.space, space::LDS | space::PRIVATE) => in_window(pointer.home, dice),
            // So that some offset carries into the high word, or borrows from it.
            choice => {
                let (boundary, reach) = (pointer.home.next_multiple_of(1 << 32), 1 << dice.below(12));
                step = if step != 0 && dice.one_in(4) { dice.pick(&[0, step << 16, step + align]) } else { step };
                let offset = if choice == 7 {
                    dice.next() as u32 as u64
                } else {
                    (dice.below(2 * reach) as u64).wrapping_sub(3 * reach as u64 / 2)
                };
                boundary.wrapping_add(offset) & !(align - 1)
            }
        };
        self.uses_stack |= pointer.space == space::PRIVATE;
        if may_alias {
            self.placed.push((pointer.space, value, step));
        }

        // Null is worth many tries only where the function compares the pointer with something.
        let source = spec.arguments.iter().position(|argument| *argument == pointer.binding).map(Source::Argument);
        let is_compared = spec.facts().iter().flat_map(|facts| &facts.aims).any(|(aimed, _)| Some(*aimed) == source);
        let nulls = match dice.below(if is_compared { 6 } else { 64 }) {
            0 if pointer.may_be_null => u64::MAX,
            1 if pointer.may_be_null && is_compared && has_lanes => dice.next(),
            _ => 0,
        };
        let null = if matches!(pointer.space, space::LDS | space::PRIVATE) { u32::MAX.into() } else { 0 };
        let own = |workitem: usize| {
            if nulls >> (workitem % 64) & 1 != 0 { null } else { value.wrapping_add(step * workitem as u64) }
        };
        let setting = |value: u64| Setting::of(pointer.binding.clone(), ruint::Uint::from(value));
        if (1..self.workitems).all(|workitem| own(workitem) == own(0)) {
            return setting(own(0));
        }
        setting(0).varying((0..self.workitems).map(own).collect::<Arc<[u64]>>())
    }
}
