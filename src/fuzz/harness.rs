//! How a search is laid out, and how one case becomes a program for the interpreter.

use std::sync::Arc;

use ruint::aliases::U256;

use super::cases::Loaded;
use super::generate::{Order, SWEEP_PASSES};
use super::hints::InputHints;
use super::inputs::{Input, Loops, input_named, inputs, study_loops, with_small_inputs};
use super::launches::fitting_blocks;
use super::tally::Tally;
use super::{Domain, Fuzz};
use crate::alu::Approximation;
use crate::error::{Error, Result};
use crate::interpreter::Stop;
use crate::ir::Needs;
use crate::judge::{Execution, Program, Role, Setting, Spec, low_bits};
use crate::launch::Launch;
use crate::memory::{Junk, Regions, Trouble};
use crate::micro::{Place, lanes_of};
use crate::simd::SimdLevel;
use crate::term::Batch;

/// What a case on the interpreter costs besides its instructions, in about nanoseconds, for each setting and in all.
const SETTING_WORK: u64 = 400;
const CASE_WORK: u64 = 30_000;

/// The cases in one batch. With fewer the dispatch shows, and with more the cache.
pub(super) const BATCH: usize = 2048;
/// A search with less budget than this, in about nanoseconds, has short batches, so that it still sees a few scenes.
const BRIEF_BUDGET: u64 = 1_000_000;
const SHORT_BATCH: usize = 256;
/// A function with many accesses has fewer cases in a batch, down to this many, so that they make about so many in all.
const LEAST_CASES: usize = 64;
const BATCH_ACCESSES: usize = 1 << 19;
/// The most bits that can be enumerated.
const MAX_ENUMERATED: u32 = 48;

/// Which lanes may be on at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exec {
    /// Those that the program has.
    Fixed,
    /// Any of those.
    Subset,
    /// Those that the launch gives a workitem or, to keep lanes from racing, any one of them.
    Launched,
}

/// The start of one workgroup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Case {
    pub junk: Junk,
    pub launch: Launch,
    /// Those of its scene.
    pub settings: Vec<Setting>,
    /// Nothing if the program's own stands.
    pub exec: Option<u64>,
    /// For each input, a value of its type for each lane, or a single one. A load has none.
    pub values: Vec<Vec<U256>>,
    pub memory: Vec<Loaded>,
}

/// What the interpreter says of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Judgement {
    /// The oracle has no answer.
    Skipped(Trouble),
    Right {
        hazard: bool,
    },
    Wrong,
    /// It is wrong in each order of its atomics that was tried, and there are others.
    Inconclusive,
    Unsupported(String),
}

pub(super) struct Harness {
    pub program: Program,
    pub spec: Arc<Spec>,
    pub inputs: Vec<Input>,
    /// How many lanes of a wave are cases of their own: 1, or all.
    pub lanes: usize,
    /// The cases in one batch, unless a workgroup has more.
    pub batch: usize,
    pub simd: SimdLevel,
    pub exec: Exec,
    /// The program's own EXEC.
    pub start_exec: u64,
    /// Whether the lanes of a whole wave race, so that mostly a lone one can be compared.
    pub lanes_race: bool,
    /// The workgroups that the IR seems to be written for.
    pub fitting_blocks: Vec<[u32; 3]>,
    pub loops: Loops,
    pub aim: InputHints,
    pub order: Order,
}

fn spec_of(program: &Program) -> Result<Arc<Spec>> {
    match (&program.spec, program.expectations.is_empty()) {
        (Some(spec), true) => Ok(spec.clone()),
        (None, false) => program.expression_spec().map(Arc::new),
        (Some(_), false) => Err(Error::input(format!(
            "{} is the reference, so there can be no expectations besides",
            program.reference_name()
        ))),
        (None, true) => {
            Err(Error::input("there is nothing to compare: state a result, as with --expect 's0=sdiv(s0,s1)'"))
        }
    }
}

/// Whether an argument or a result is in one lane only.
fn names_lanes(spec: &Spec) -> bool {
    spec.arguments
        .iter()
        .chain(spec.results.iter().map(|(result, _)| result))
        .any(|binding| binding.place.lane.is_some())
}

/// Whether each lane is a case of its own. Otherwise all lanes of a wave are alike, which a result for the whole wave needs.
fn is_per_lane(program: &Program, spec: &Spec, inputs: &[Input], order: Order) -> bool {
    let lane_bits: u32 = inputs.iter().filter(|input| input.per_lane && !input.is_load()).map(|input| input.bits).sum();
    let results = || spec.results.iter().map(|(binding, _)| binding.place);
    // An exhaustive search must have enough values to go round the lanes.
    let least_bits = if let Order::Exhaustive = order { program.target().lanes().ilog2() } else { 1 };
    let varies_exec = inputs.iter().any(|input| input.binding.is_exec());
    let has_lane_buffers = spec.duties.iter().flat_map(|duties| &duties.pointers).any(|pointer| pointer.step != 0);
    results().all(Place::has_lanes) && lane_bits >= least_bits
        || varies_exec && (lane_bits > 0 || results().any(Place::has_lanes))
        || spec.needs(Needs::LANES | Needs::STACK_POINTERS)
        || names_lanes(spec)
        || has_lane_buffers
}

impl Exec {
    fn new(program: &Program, spec: &Spec, inputs: &[Input]) -> Self {
        let is_set = program.settings.iter().any(|set| set.binding.is_exec());
        match &spec.duties {
            _ if is_set || names_lanes(spec) || inputs.iter().any(|input| input.binding.is_exec()) => Self::Fixed,
            Some(duties) if duties.role == Role::Kernel => Self::Launched,
            Some(duties) if duties.role != Role::Fragment => Self::Subset,
            // Only a callee is sure to be entered with some lanes off.
            _ if !program.image.is_callable(program.entry) => Self::Fixed,
            _ => Self::Subset,
        }
    }
}

impl Harness {
    /// `budget` is about how many nanoseconds the search may take.
    pub fn new(fuzz: &Fuzz, budget: u64) -> Result<Self> {
        let (program, target) = (fuzz.program.clone(), fuzz.program.target());
        program.launch.check(target.lanes())?;
        let spec = spec_of(&program)?;
        let mut inputs = inputs(&spec, &program)?;
        let order = match &fuzz.domain {
            Domain::Sampled => Order::Sampled,
            Domain::Exhaustive => Order::Exhaustive,
            Domain::Sweep(name) => Order::Sweep(input_named(&mut inputs, &program, name)?),
        };
        let per_lane = is_per_lane(&program, &spec, &inputs, order);
        inputs.iter_mut().for_each(|input| input.per_lane &= per_lane);
        let loops = study_loops(&mut inputs, &spec, &program, budget);
        let may_race = per_lane && spec.needs(Needs::MEMORY);
        let probe = |junk| with_small_inputs(&program, &inputs, junk).probe(&spec, Batch::MAX_ITERATIONS).trouble;
        let fitting_blocks = fitting_blocks(&with_small_inputs(&program, &inputs, Junk(1)), &spec);
        let lanes_race = may_race
            && fitting_blocks.is_empty()
            && [Junk(1), Junk::ZEROS]
                .into_iter()
                .map(probe)
                .find(|&trouble| !(trouble & !Trouble::RACE).intersects(Trouble::SKIPS))
                == Some(Trouble::RACE);
        let accesses = spec.oracle.reference().map_or(0, |reference| reference.program.accesses());
        let batch = match order {
            Order::Sampled => (BATCH_ACCESSES / accesses.max(loops.accesses).next_power_of_two())
                .clamp(LEAST_CASES, if budget < BRIEF_BUDGET { SHORT_BATCH } else { BATCH }),
            Order::Exhaustive | Order::Sweep(_) => BATCH,
        };
        let harness = Self {
            loops,
            aim: InputHints::new(&program, spec.facts(), &inputs),
            exec: Exec::new(&program, &spec, &inputs),
            start_exec: program.starting_workgroup(program.junk).waves[0].exec(),
            lanes: if per_lane { target.lanes() } else { 1 },
            batch,
            simd: fuzz.simd,
            lanes_race,
            fitting_blocks,
            program,
            spec,
            inputs,
            order,
        };
        match harness.enumerated_bits() {
            Some(bits) if bits > MAX_ENUMERATED => Err(Error::input(format!(
                "{bits} bits of input are too many to enumerate, {MAX_ENUMERATED} at most; narrow them, as with --in s0:i16"
            ))),
            Some(_)
                if per_lane
                    && (harness.start_exec != target.all_lanes()
                        || harness.program.launch.waves(target.lanes()) > 1) =>
            {
                Err(Error::input("enumerating values across lanes needs one wave with every lane on"))
            }
            _ => Ok(harness),
        }
    }

    /// Each input, and where its bits start in the number of an exhaustive case. Those that lanes can differ in are lowest.
    pub fn digits(&self) -> impl Iterator<Item = (usize, u32)> {
        let with =
            |per_lane: bool| (0..self.inputs.len()).filter(move |&index| self.inputs[index].per_lane == per_lane);
        with(true).chain(with(false)).scan(0, |next, index| {
            let shift = self.sweep_shift(index).max(*next);
            *next = shift + self.inputs[index].bits;
            Some((index, shift))
        })
    }

    /// How many low bits of a case's number an input cannot follow, as it is one for the whole wave.
    pub fn sweep_shift(&self, input: usize) -> u32 {
        if self.inputs[input].per_lane { 0 } else { self.lanes.ilog2() }
    }

    /// The bits of a case's number that count through the domain.
    pub fn enumerated_bits(&self) -> Option<u32> {
        match self.order {
            Order::Sampled => None,
            Order::Exhaustive => Some(self.digits().last().map_or(0, |(input, shift)| shift + self.inputs[input].bits)),
            Order::Sweep(input) => Some(self.sweep_shift(input) + self.inputs[input].bits),
        }
    }

    /// How many batches cover the domain.
    pub fn batches(&self) -> Option<u64> {
        let passes = if let Order::Sweep(_) = self.order { SWEEP_PASSES } else { 1 };
        self.enumerated_bits().map(|bits| (1u64 << bits).div_ceil(BATCH as u64) * passes)
    }

    /// The lanes that a case's first wave starts with.
    pub fn exec_of(&self, case: &Case) -> u64 {
        let is_launched = self.program.wiring.sets_exec && self.exec != Exec::Fixed;
        case.exec.unwrap_or(if is_launched {
            case.launch.exec(0, self.program.target().lanes())
        } else {
            self.start_exec
        })
    }

    /// The harness's program, set to start as `case` does.
    pub fn program(&self, case: &Case) -> Program {
        let (mut program, target) = (self.program.clone().junk(case.junk.0), self.program.target());
        program.launch = case.launch;
        program.settings.extend(case.exec.map(|exec| Setting::new(Place::EXEC, target, exec)));
        program.settings.extend(case.settings.iter().cloned());
        for (input, values) in self.inputs.iter().zip(&case.values) {
            let value = |lane: usize| input.passed(values[lane]);
            match values.len() {
                0 => {}
                1 => program.settings.push(Setting::of(input.binding.clone(), value(0))),
                _ => program.settings.extend(
                    lanes_of(self.exec_of(case)).map(|lane| Setting::of(input.binding.in_lane(lane), value(lane))),
                ),
            }
        }
        for dword in &case.memory {
            // The widest aligned parts that are loaded whole.
            let mut bits = dword.bits;
            while bits != 0 {
                let shift = bits.trailing_zeros();
                let width = [32, 16, 8]
                    .into_iter()
                    .find(|width| shift % width == 0 && (bits >> shift).trailing_ones() >= *width)
                    .unwrap_or(8);
                let binding = Spec::memory(dword.address + u64::from(shift / 8), width, &[], target);
                program.settings.push(Setting::of(binding, U256::from(dword.value >> shift) & low_bits(width)));
                bits &= u32::MAX.checked_shl(shift + width).unwrap_or(0);
            }
        }
        program
    }

    /// Runs a case on the interpreter.
    pub fn execution(&self, case: &Case) -> (Program, Execution) {
        let program = self.program(case);
        let execution = self.run(&program, Approximation::Hardware);
        (program, execution)
    }

    /// Runs the harness's program, with any inputs.
    pub fn run(&self, program: &Program, approximation: Approximation) -> Execution {
        Execution::run(program, Some(&*self.spec).filter(|_| program.spec.is_none()), approximation)
    }

    /// Judges a case, and adds what that took to `tally`. Lanes in which the reference is undefined first take
    /// the values of one in which it is not. The case keeps the memory that it loads, and no other.
    pub fn judge(&self, case: &mut Case, tally: &mut Tally) -> Judgement {
        let mut run = |case: &Case| {
            let (program, execution) = self.execution(case);
            tally.work += CASE_WORK * execution.start.waves.len() as u64
                + SETTING_WORK * program.settings.len() as u64
                + execution.work;
            tally.met_junk |= execution.met_junk;
            // Old code may run on the interpreter alone.
            if execution.trouble.is_empty() && program.old_code().is_some() {
                tally.add_definedness(&execution.definedness);
            }
            (program, execution)
        };
        let (mut program, mut execution) = run(case);
        if let (true, Some(good)) = (execution.skipped != 0, lanes_of(self.exec_of(case) & !execution.skipped).next()) {
            for values in case.values.iter_mut().filter(|values| values.len() > 1) {
                lanes_of(execution.skipped).for_each(|lane| values[lane] = values[good]);
            }
            (program, execution) = run(case);
        }
        let mut unlisted: rustc_hash::FxHashMap<u64, u32> = execution.loaded.iter().copied().collect();
        case.memory.retain(|dword| unlisted.remove(&dword.address).is_some());
        // A changed index leads to junk, which is then an input that a report must show.
        for &(address, bits) in
            execution.loaded.iter().filter(|(at, _)| case.junk != Junk::ZEROS && unlisted.contains_key(at))
        {
            let (cell, workitem) = Regions::cell(address);
            case.memory.push(Loaded { address, bits, value: execution.start.cell(cell, workitem) & bits });
        }
        Self::judgement(&program, &execution)
    }

    pub fn judgement(program: &Program, execution: &Execution) -> Judgement {
        let traps = execution.trouble == Trouble::TRAP;
        match &execution.stop {
            _ if !(execution.trouble.is_empty() || traps && execution.is_wrong()) => {
                Judgement::Skipped(execution.trouble)
            }
            _ if execution.is_inconclusive => Judgement::Inconclusive,
            _ if execution.is_wrong() => Judgement::Wrong,
            None | Some(Stop::Unsupported(_)) => Judgement::Unsupported(
                execution.troubles(program).pop().map(|finding| finding.message).unwrap_or_default(),
            ),
            _ => {
                Judgement::Right { hazard: execution.timing.as_ref().is_some_and(|timing| !timing.hazards.is_empty()) }
            }
        }
    }

    /// The case that the program's own starting values make.
    pub fn own_case(&self) -> Case {
        let start = self.program.starting_workgroup(self.program.junk);
        let values = self.inputs.iter().map(|input| {
            let lanes = if input.is_load() {
                0
            } else if input.per_lane {
                self.lanes
            } else {
                1
            };
            (0..lanes).map(|lane| input.received(input.binding.read(&start, lane))).collect()
        });
        Case {
            junk: self.program.junk,
            launch: self.program.launch,
            settings: Vec::new(),
            exec: None,
            values: values.collect(),
            memory: Vec::new(),
        }
    }
}
