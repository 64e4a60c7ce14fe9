//! Runs one batch against the oracle, and picks the cases that the interpreter must see.
//!
//! It may suspect a case wrongly, since the interpreter has the last word. It never clears one wrongly.

use std::cell::{OnceCell, RefCell};
use std::sync::OnceLock;

use super::aiming::Aimer;
use super::cases::{Stage, loaded};
use super::generate::{EARLY_BATCHES, Generate, Order, generator};
use super::harness::{BATCH, Case, Harness};
use super::number::Dice;
use super::paths::Paths;
use super::scene::Scene;
use super::tally::Tally;
use super::worst::WorstError;
use crate::alu::Func;
use crate::batch::{self, Column, Frame, Plan, Value};
use crate::ir::Needs;
use crate::judge::{Comparator, Layout, Status};
use crate::memory::{CaseMemory, Trouble};
use crate::micro::Cell;
use crate::term::Batch;

/// What an instruction costs besides its columns, in the units of [`batch::work`].
const DISPATCH_WORK: u64 = 10;

/// What making a scene costs.
const SCENE_WORK: u64 = 8000;

/// Of a batch, the interpreter sees no more suspects than this. The rest are not counted.
const MAX_SUSPECTS: usize = 256;

/// The first scenes in which waves meet each get a witness, for the orders of the waves. So do those of the early
/// scenes in which pointers alias or lead to LDS, for the hazards that depend on addresses.
const WITNESSED_SCENES: u64 = 24;

/// The plans of a search: for waves with every lane on, and for those whose other lanes must be kept.
pub(super) struct Plans<'h> {
    harness: &'h Harness,
    plans: [OnceLock<Plan<'h>>; 2],
}

impl<'h> Plans<'h> {
    pub fn new(harness: &'h Harness) -> Self {
        Self { harness, plans: Default::default() }
    }

    fn number(&self, has_lanes_off: bool) -> usize {
        usize::from(
            has_lanes_off
                && self.harness.spec.duties.as_ref().is_some_and(|duties| !duties.preserved_when_off.is_empty()),
        )
    }

    pub fn get(&self, number: usize) -> &Plan<'h> {
        let (spec, program) = (&self.harness.spec, &self.harness.program);
        self.plans[number].get_or_init(|| {
            let results = spec.results.iter().flat_map(|(binding, _)| &binding.slices).map(|slice| slice.cell);
            let kept = spec.duties.iter().flat_map(|duties| {
                duties.preserved.iter().chain(duties.preserved_when_off.iter().filter(|_| number == 1))
            });
            let observed: rustc_hash::FxHashSet<Cell> =
                results.chain(kept.copied()).chain(spec.hardware_registers()).collect();
            Plan::new(&program.image.code, program.entry, &|cell| observed.contains(&cell))
        })
    }
}

/// What became of one batch.
#[derive(Default)]
pub(super) struct Checked {
    /// Of the cases that are not suspect.
    pub tally: Tally,
    /// The workgroups that the batch engine found wrong or could not run, each with its number of cases.
    pub suspects: Vec<(Case, u64)>,
    /// A workgroup for each set of branch outcomes that this checker has not met before.
    pub witnesses: Vec<(Vec<u32>, Case)>,
    /// Any one that has a case, if the checker takes spares.
    pub spare: Option<Case>,
}

/// One thread's scratch space.
pub(super) struct BatchChecker<'h> {
    harness: &'h Harness,
    plans: &'h Plans<'h>,
    seed: u64,
    frames: [Option<Frame>; 2],
    generator: Box<dyn Generate + 'h>,
    aimer: Option<Aimer<'h>>,
    stage: Option<Stage>,
    memory: RefCell<CaseMemory>,
    comparator: Comparator<'h>,
    paths: Paths,
    /// The worst error of its earlier batches, in ULPs.
    worst_ulps: f32,
    pub takes_spares: bool,
}

impl<'h> BatchChecker<'h> {
    pub fn new(harness: &'h Harness, plans: &'h Plans<'h>, seed: u64) -> Self {
        Self {
            harness,
            plans,
            seed,
            frames: Default::default(),
            generator: generator(harness),
            aimer: Aimer::new(harness),
            stage: None,
            memory: RefCell::new(CaseMemory::new(harness.simd)),
            comparator: Comparator::new(&harness.spec, harness.program.target(), harness.simd),
            paths: Paths::default(),
            worst_ulps: 0.0,
            takes_spares: false,
        }
    }

    pub fn run(&mut self, number: u64) -> Checked {
        let Self { harness, plans, memory, comparator, .. } = self;
        let (harness, (order, cue)) = (*harness, harness.cue(number));
        self.stage.take_if(|stage| stage.scene.cue != cue);
        let stage = &*self.stage.get_or_insert_with(|| Stage::new(harness, Scene::new(harness, self.seed, cue)));
        // Which scenes and paths are new depends on the thread, so the work of those is reckoned apart.
        let (work_before, dice, scene) = (batch::work(), &mut Dice::new(self.seed, number), &stage.scene);
        let mut work = stage.work() + if cue.turn < EARLY_BATCHES && cue.turn > 0 { SCENE_WORK } else { 0 };
        let mut cases = stage.cases(harness, self.generator.batch(number, order, scene, dice), dice);

        let plan_number = plans.number(scene.has_lanes_off);
        let plan = plans.get(plan_number);
        // One early batch in 3 is aimed, and one later batch in 16.
        let is_aimed = matches!(order, Order::Sampled)
            && !cue.is_long
            && number % if number < EARLY_BATCHES { 3 } else { 16 } == 2;
        let mut rounds = if is_aimed && self.aimer.is_some() { 1 + dice.below(3) } else { 0 };
        let (mut start, layout) = loop {
            let (mut start, layout) = stage.start(harness, &cases, plan, memory);
            let loads = harness.inputs.iter().zip(&cases.columns).filter(|(input, _)| input.is_load());
            comparator.read_inputs(&layout, &mut start, loads.flat_map(|(_, columns)| columns.iter().cloned()));
            let Some(aimer) = self.aimer.as_mut().filter(|_| rounds > 0) else { break (start, layout) };
            drop(start);
            work +=
                aimer.aim(told(stage, &layout), &comparator.inputs, &mut memory.borrow_mut(), &mut cases.columns, dice);
            work += memory.borrow().work;
            rounds -= 1;
        };

        let needs_defined = plan.has_branches()
            || harness.spec.duties.is_some() && harness.spec.needs(Needs::MEMORY | Needs::ALLOCAS | Needs::BARRIER)
            || layout.size.group_shift > 0;
        // An oracle that will want the code's results need not run twice, if the code can do without it.
        let code_leads = !needs_defined && harness.spec.needs(Needs::ACTUAL);
        let mut terms = plan.code.instructions.len() as u64;
        if !code_leads {
            let prediction = comparator.predict(told(stage, &layout), &mut memory.borrow_mut());
            terms = prediction.steps;
            if needs_defined {
                // A wave whose every case is undefined might go anywhere, or loop for ever.
                start.active = defined_waves(&layout, &prediction.skipped);
            }
        }
        let (limit, _) = scene.program.step_limit(harness.spec.duties.as_ref().map(|_| terms));
        let frame = self.frames[plan_number].get_or_insert_with(|| Frame::new(plan));
        let finished = batch::run(start.clone(), frame, limit, &|| harness.program.is_interrupted());
        let ended = finished.ended.as_ref().map_or(Value::ZERO, |state| state.active.clone());
        let mut end = finished.ended.unwrap_or_else(|| start.clone());
        let compare = if code_leads { Comparator::follow } else { Comparator::compare };
        let statuses = compare(comparator, (&layout, told(stage, &layout)), [&mut start, &mut end], memory, None);
        let abandoned = layout.size.compute(Func::AndNot32, [&start.active, &ended]);

        // A domain may be smaller than a batch.
        let count = match (order, harness.enumerated_bits()) {
            (Order::Exhaustive, Some(bits)) => 1 << bits.min(BATCH.ilog2()),
            _ => layout.size.waves * layout.lanes,
        };
        let prediction = comparator.prediction();
        let (mut tally, suspects) = sort(&layout, &statuses.words()[..count], &abandoned);
        tally.work = work + batch::work() - work_before
            + prediction.work
            + memory.borrow().work
            + DISPATCH_WORK * finished.dispatched;
        tally.definedness.clone_from(&prediction.definedness);
        tally.wasted_inputs = prediction.wasted_inputs;
        tally.worst_error = WorstError::beyond(self.worst_ulps, &harness.spec, comparator, &statuses.words()[..count]);
        self.worst_ulps = tally.worst_error.as_ref().map_or(self.worst_ulps, |worst| worst.ulps);

        let program = &scene.program;
        let has_stack = program.descriptor().is_some_and(|descriptor| descriptor.stack_bytes() != Some(0));
        let meets = layout.size.group_shift > 0 && cue.turn < WITNESSED_SCENES
            || scene.has_rare_pointers && cue.turn < 8 * WITNESSED_SCENES;
        // Paths count as new again for each scene in which waves meet, and once for a stack that is not at offset 0.
        let variant =
            if meets { cue.turn as u32 + 2 } else { u32::from(has_stack && program.launch.scratch_offset != 0) };
        let mut witnesses = if ended.is(&Value::ZERO) {
            Vec::new()
        } else {
            self.paths.witnesses(&end, &prediction.skipped, layout.lanes, variant)
        };
        if tally.skipped_for(Trouble::TRAP) > 0 && self.paths.is_new(&Paths::TRAP) {
            let first = prediction.skipped.iter().position(|&trouble| trouble == Trouble::TRAP.bits());
            witnesses.extend(first.map(|element| (Paths::TRAP.to_vec(), element / layout.lanes)));
        }
        let contents = OnceCell::new();
        let case = |group: usize| {
            stage.case(harness, &cases, group, contents.get_or_init(|| loaded(&memory.borrow()))[group].clone())
        };
        let spare = self.takes_spares.then(|| {
            let (first, shift) = (dice.below(count), layout.lanes.ilog2() + layout.size.group_shift);
            (first..count)
                .chain(0..first)
                .find(|&at| prediction.skipped[at] == 0 && layout.is_active(at))
                .map(|at| case(at >> shift))
        });
        Checked {
            tally,
            spare: spare.flatten(),
            suspects: suspects.into_iter().take(MAX_SUSPECTS).map(|(group, count)| (case(group), count)).collect(),
            witnesses: witnesses
                .into_iter()
                .map(|(path, wave)| (path, case(wave >> layout.size.group_shift)))
                .collect(),
        }
    }
}

/// What the oracle is told of a batch, its arguments aside.
fn told<'a>(stage: &Stage, layout: &'a Layout) -> Batch<'a> {
    Batch {
        decides_loads: true,
        max_iterations: stage.scene.program.iteration_limit(stage.scene.max_iterations),
        ..stage.scene.program.batch(layout, stage.common.mode)
    }
}

/// All ones for each wave with a case that is not skipped.
fn defined_waves(layout: &Layout, skipped: &[u32]) -> Value {
    let (size, flag) = (layout.size, |is_defined: bool| u32::from(is_defined).wrapping_neg());
    let any = size.simd.vectorize(
        #[inline(always)]
        || skipped.iter().fold(0, |any, skipped| any | skipped),
    );
    if any == 0 && !layout.active.contains(&0) {
        return Value::ONES;
    }
    Value::Waves(Column::build(size.wave_chunks(), |waves| {
        size.simd.vectorize(
            #[inline(always)]
            move || match layout.lanes {
                1 => waves.iter_mut().zip(skipped).for_each(|(wave, skipped)| *wave = flag(*skipped == 0)),
                lanes => {
                    for ((wave, all), active) in
                        waves.iter_mut().zip(skipped.chunks_exact(lanes)).zip(layout.active.iter().cycle())
                    {
                        *wave =
                            flag(all.iter().filter(|&&skipped| skipped != 0).count() < active.count_ones() as usize);
                    }
                }
            },
        );
    }))
}

/// Counts the right cases and the skipped ones, and lists each other workgroup with its number of cases.
fn sort(layout: &Layout, statuses: &[u32], abandoned: &Value) -> (Tally, Vec<(usize, u64)>) {
    let size = layout.size;
    let (mut tally, any_wrong) = Tally::of(statuses, size.simd);
    if !any_wrong && !size.any(abandoned, &Value::ONES) {
        return (tally, Vec::new());
    }
    let (mut wrong, mut unfinished) = (Vec::new(), Vec::new());
    for (group, own) in statuses.chunks(layout.lanes << size.group_shift).enumerate() {
        let is_abandoned =
            (0..1 << size.group_shift).any(|wave| size.word(abandoned, group << size.group_shift | wave, 0) != 0);
        let cases = own.iter().filter(|&&status| status & (Status::SKIPPED | Status::OFF).bits() == 0);
        let compared = cases.clone().filter(|&&status| status & Status::COMPARED.bits() != 0).count() as u64;
        let list = match () {
            () if is_abandoned && cases.clone().next().is_some() => &mut unfinished,
            () if cases.clone().any(|status| status & Status::WRONG.bits() != 0) => &mut wrong,
            () => continue,
        };
        list.push((group, compared));
        tally.compared -= compared;
    }
    // A budget may end before the interpreter has seen them all, so those found wrong go first.
    wrong.append(&mut unfinished);
    (tally, wrong)
}
