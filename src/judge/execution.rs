//! One run of a program, with one fill of its unset state, and what is wrong with it.

use ruint::aliases::U256;
use rustc_hash::FxHashSet;

use super::Program;
use super::binding::Binding;
use super::breaches::{Breach, incoherent, unallotted_registers, wrong_ending, wrong_volatile};
use super::comparator::{Expected, Ground};
use super::consistency::{Accesses, Synchronising};
use super::examination::{Examination, LONG_ITERATIONS};
use super::outcome::{Finding, FindingKind, Trail};
use super::spec::{Role, Spec};
use super::value::Value;
use crate::alu::Approximation;
use crate::interpreter::{ScalarUse, Stop, Workgroup};
use crate::ir::Needs;
use crate::isa::{Instruction, Operand};
use crate::memory::{Journal, Junk, Regions, Trouble};
use crate::micro::{Cell, first_lane, lanes_of};
use crate::target::Target;
use crate::term::Prediction;
use crate::timing::{
    Claims, End, IF_ACQUIRE, IF_ACQUIRE_INVALIDATES, IF_RELEASE, IF_RELEASE_WRITES_BACK, IF_WIDE, Timing,
    TimingObserver,
};

/// Code that takes more instructions than this for each step of the IR's evaluation, and a million more, never ends.
const STEPS_PER_TERM: u64 = 1000;
const SPARE_STEPS: u64 = 1_000_000;

/// What a short loop takes each time round.
const STEPS_PER_ITERATION: u64 = 16;

/// How many instructions run between two looks for an interrupt.
const STEPS_BETWEEN_LOOKS: u64 = 1 << 16;

/// A run that is under way.
pub(super) struct Running<'p> {
    program: &'p Program,
    start: Workgroup,
    pub group: Workgroup,
    /// For each wave.
    observers: Vec<(ScalarUse<'p>, Option<TimingObserver<'p>>)>,
    stop: Option<Stop>,
    limit: u64,
}

/// A run that has ended.
pub(crate) struct Execution {
    pub start: Workgroup,
    pub end: Workgroup,
    /// Nothing if it reached the step limit.
    pub stop: Option<Stop>,
    /// The first wave's cycles, and the hazards of all.
    pub timing: Option<Timing>,
    pub written_scalars: Vec<u8>,
    /// Whether another fill could give another result, and other expected values.
    pub met_junk: bool,
    pub rests_on_junk: bool,
    pub unmet: Vec<Expected>,
    breaches: Vec<Breach>,
    /// How many places were compared.
    pub compared: usize,
    /// Why a reference has no answer, and for which active lanes of the first wave.
    pub trouble: Trouble,
    pub skipped: u64,
    /// Whether reaching the step limit shows that the code is wrong.
    limit_is_duty: bool,
    /// Whether what is unmet may only come of an order of atomics that was not tried.
    pub is_inconclusive: bool,
    /// The dwords of shared memory that the reference loaded, with the bits of each.
    pub loaded: Vec<(u64, u32)>,
    /// As `Prediction::definedness` has it.
    pub definedness: Vec<u32>,
    /// What the run and the references cost, in about nanoseconds.
    pub work: u64,
}

impl Program {
    /// Whether a run from `start` ends with the results that its spec has for that.
    pub(crate) fn is_right_from(&self, start: Workgroup) -> bool {
        let program = Self { launch: start.memory.launch, ..self.clone() };
        let execution = Running::starting(&program, start).finish(None);
        execution.has_ended() && !execution.is_wrong()
    }

    /// The cycles of a run from `start`, if it ends and is timed.
    pub(crate) fn cycles_from(&self, start: Workgroup) -> Option<u64> {
        let mut running = Running::starting(self, start);
        running.advance(u64::MAX);
        running.stop.filter(Stop::is_proper)?;
        let watches = running.observers.into_iter().map(|(_, watch)| watch).collect();
        Some(timing(watches, &running.group, &[], &[])?.cycles)
    }

    /// `iterations`, or fewer if the code could not follow so many within its ceiling.
    pub(crate) fn iteration_limit(&self, iterations: u32) -> u32 {
        u64::from(iterations).min(self.ceiling / STEPS_PER_ITERATION) as u32
    }

    /// How many instructions a run may take whose IR takes `terms` steps, and whether more would be wrong.
    pub(crate) fn step_limit(&self, terms: Option<u64>) -> (u64, bool) {
        match (self.max_steps, terms.map(|terms| terms.saturating_mul(STEPS_PER_TERM).saturating_add(SPARE_STEPS))) {
            (Some(steps), _) => (steps, true),
            (None, Some(steps)) => (steps.min(self.ceiling), steps <= self.ceiling),
            (None, None) => (self.patience.min(self.ceiling), false),
        }
    }
}

impl<'p> Running<'p> {
    pub fn new(program: &'p Program, junk: Junk) -> Self {
        Self::starting(program, program.starting_workgroup(junk))
    }

    fn starting(program: &'p Program, start: Workgroup) -> Self {
        let code = &program.image.code;
        let callee = program.duties().is_some_and(|duties| duties.role == Role::Callee).then_some(program.entry);
        let claims = Claims {
            callee,
            fenced_barriers: program.duties().is_some_and(|duties| duties.fences_barriers),
            has_atomics: program.spec.as_ref().is_some_and(|spec| spec.needs(Needs::ATOMICS)),
        };
        let timeline = |wave: usize| if wave == 0 { program.timeline } else { 0 };
        let watch = |wave: usize| program.model().map(|model| model.watch(timeline(wave), claims));
        let observers = (0..start.waves.len()).map(|wave| (ScalarUse::new(code), watch(wave))).collect();
        let mut group = start.clone();
        let followed = first_lane(start.waves[0].exec());
        group.memory.journal = program.duties().map(|_| Journal { followed, ..Journal::default() });
        Self { program, start, group, observers, stop: None, limit: program.step_limit(None).0 }
    }

    pub fn has_stopped(&self) -> bool {
        self.stop.is_some()
    }

    pub fn advance(&mut self, steps: u64) {
        let (code, mut left) = (&self.program.image.code, steps.min(self.limit.saturating_sub(self.group.executed())));
        while self.stop.is_none() {
            let steps = if self.program.interrupt.is_some() { left.min(STEPS_BETWEEN_LOOKS) } else { left };
            self.stop = match &mut self.observers[..] {
                _ if self.program.is_interrupted() => Some(Stop::Unsupported("interrupted".into())),
                [(scalars, None)] => self.group.run(code, steps, std::slice::from_mut(scalars)),
                all => self.group.run(code, steps, all),
            };
            left -= steps;
            if left == 0 {
                break;
            }
        }
    }

    /// Runs to the end. `expectations` is what the program's own expectations come to, if it has any.
    pub fn finish(mut self, expectations: Option<&'p Spec>) -> Execution {
        let program = self.program;
        let specs = expectations.into_iter().chain(program.spec.as_deref());
        let mut examinations: Vec<_> =
            specs.map(|spec| Examination::new(program, spec, &self.start, LONG_ITERATIONS)).collect();
        let whole = examinations.iter().find(|examination| examination.spec.duties.is_some());
        let (limit, limit_is_duty) = program.step_limit(whole.map(|examination| examination.prediction().steps));
        // Code may do anything once its IR has no meaning, such as loop for ever.
        let is_void = whole.is_some_and(|examination| !(examination.skipped().0 - Trouble::TRAP).is_empty());
        self.limit = if is_void && expectations.is_none() { 0 } else { limit };
        self.advance(u64::MAX);

        let Self { start, group: end, observers, stop, .. } = self;
        let (scalars, watches): (Vec<_>, Vec<_>) = observers.into_iter().unzip();
        let results: Vec<&Binding> =
            examinations.iter().flat_map(|examination| &examination.spec.results).map(|(result, _)| result).collect();
        let holds_junk = |result: &&Binding| {
            let mut slices = result.slices.iter().filter(|slice| !scalars[0].has_written(slice.cell));
            slices.any(|slice| {
                lanes_of(result.place.lanes(start.waves[0].exec()))
                    .any(|lane| !end.is_known(slice.cell, lane, slice.mask()))
            })
        };
        let read_junk = scalars.iter().zip(&end.waves).any(|(scalars, wave)| scalars.read_junk(wave));
        let mut execution = Execution {
            timing: timing(watches, &end, &results, program.duties().map_or(&[], |duties| &duties.preserved)),
            written_scalars: scalars[0].written(&end.waves[0]).collect(),
            met_junk: read_junk || results.iter().any(holds_junk) || end.waves.len() > 1,
            work: end.executed() * INSTRUCTION_WORK,
            start,
            end,
            stop,
            rests_on_junk: false,
            unmet: Vec::new(),
            breaches: Vec::new(),
            compared: 0,
            trouble: Trouble::empty(),
            skipped: 0,
            limit_is_duty,
            is_inconclusive: false,
            loaded: Vec::new(),
            definedness: Vec::new(),
        };
        examinations.iter_mut().for_each(|examination| execution.examine(program, examination));
        let whole =
            examinations.iter().find(|examination| examination.spec.needs(Needs::ATOMICS | Needs::OPAQUE_CALLS));
        whole.into_iter().for_each(|examination| execution.check_consistency(program, examination));
        let counts = [
            program.descriptor().map(|descriptor| (descriptor.registers(program.target()), "the descriptor allots")),
            program.duties().and_then(|duties| duties.counted_registers).zip(Some("the metadata counts")),
        ];
        for allotted in counts.into_iter().flatten() {
            let reached = scalars.iter().flat_map(ScalarUse::reached);
            execution.breaches.extend(unallotted_registers(&program.image.code, allotted, reached));
        }
        execution
    }
}

/// The store of the IR that the byte at `address` is part of, as far as the sizes of its stores show.
fn whole_store(
    examination: &Examination,
    address: u64,
    pointers: &[(String, u64)],
    target: Target,
) -> Option<(Binding, Value)> {
    let base = Spec::nearest(address, pointers).map_or(0, |(_, base)| *base);
    let sizes = examination.spec.facts()?.stored_sizes.iter().filter(|&&size| size <= 32);
    let fitting = sizes.filter_map(|&size| {
        let first = address.checked_sub(address.wrapping_sub(base) % size.next_power_of_two())?;
        Some((first, size, examination.stored(first, size).filter(|_| address < first + size)?))
    });
    let (first, size, value) = fitting.min_by_key(|&(_, size, _)| (size != 4, size))?;
    let whole = Spec::memory(first, 8 * size.next_power_of_two() as u32, pointers, target);
    Some((Binding { name: whole.name, ..Binding::part(whole.place, target, 0, [value.bits(); 2], false) }, value))
}

/// What one instruction costs on the interpreter, in about nanoseconds.
const INSTRUCTION_WORK: u64 = 100;

/// Ends each wave's timing. The registers of `results`, and those that are `preserved`, are read after the run.
fn timing(
    watches: Vec<Option<TimingObserver>>,
    end: &Workgroup,
    results: &[&Binding],
    preserved: &[Cell],
) -> Option<Timing> {
    let cells = results.iter().flat_map(|result| &result.slices).map(|slice| slice.cell);
    let registers: Vec<Operand> = cells.chain(preserved.iter().copied()).filter_map(Cell::register).collect();
    let finish = |(watch, stop): (Option<TimingObserver>, &Option<Stop>)| {
        let end = match stop {
            Some(Stop::End) => End::Program,
            Some(Stop::Return | Stop::FunctionEnd) => End::Return,
            _ => End::Stopped,
        };
        Some(watch?.finish(end, &registers))
    };
    watches.into_iter().zip(&end.stops).filter_map(finish).reduce(|mut first, mut other| {
        other.hazards.retain(|hazard| !first.hazards.contains(hazard));
        first.hazards.append(&mut other.hazards);
        first
    })
}

impl Execution {
    /// Runs `program` once, with its own fill.
    pub fn run(program: &Program, expectations: Option<&Spec>, approximation: Approximation) -> Self {
        let mut running = Running::new(program, program.junk);
        running.group.waves.iter_mut().for_each(|wave| wave.approximation = approximation);
        running.finish(expectations)
    }

    fn examine(&mut self, program: &Program, examination: &mut Examination) {
        let (spec, target, reference) = (examination.spec, program.target(), program.reference_name());
        self.loaded.append(&mut examination.loaded());
        let lane = first_lane(self.start.waves[0].exec());
        let mut arguments = spec.arguments.iter().flat_map(|argument| &argument.slices);
        let is_known = |&(address, bits): &(u64, u32)| {
            self.start.is_known(Regions::cell(address).0, Regions::cell(address).1, bits)
        };
        self.rests_on_junk |= arguments.any(|slice| !self.start.is_known(slice.cell, lane, slice.mask()))
            || !self.loaded.iter().all(is_known);
        self.met_junk |= self.rests_on_junk;
        if self.has_ended() {
            examination.compare(&self.start, &self.end);
        }
        let (trouble, skipped) = examination.skipped();
        self.trouble |= trouble;
        self.skipped |= skipped;
        let (prediction, differences) = (examination.prediction(), &examination.differences);
        self.work += 3 * prediction.work + 100 * differences.compared as u64;
        self.compared += differences.compared;
        self.is_inconclusive |= examination.is_inconclusive;
        self.unmet.extend(differences.unmet.iter().cloned());
        self.definedness.clone_from(&prediction.definedness);

        let (Some(duties), Some(journal)) = (&spec.duties, &self.end.memory.journal) else { return };
        let stop = self.stop.as_ref().filter(|stop| stop.is_proper());
        let pointers = program.pointers(&self.start);
        // Some bytes of a dword, as the widest place that starts at the first of them.
        let bytes = |address: u64, bits: u32| {
            let skip = bits.trailing_zeros() / 8;
            let width = (32 - bits.leading_zeros() - 8 * skip).next_power_of_two().max(8);
            let skip = if width + 8 * skip > 32 { 0 } else { skip };
            (Spec::memory(address + u64::from(skip), width, &pointers, target), 8 * skip)
        };
        self.unmet.extend(differences.unmet_dwords.iter().map(|&(address, value, bits)| {
            let (cell, workitem) = Regions::cell(address);
            let first_wrong = ((self.end.cell(cell, workitem) ^ value) & bits).trailing_zeros() / 8 % 4;
            let (binding, value) = whole_store(examination, address + u64::from(first_wrong), &pointers, target)
                .unwrap_or_else(|| {
                    let (binding, shift) = bytes(address, bits);
                    let value = Value::new(U256::from(value >> shift), U256::from(bits >> shift), binding.bits);
                    (binding, value)
                });
            Expected { binding, wave: Regions::cell(address).1 / target.lanes(), value, ground: Ground::Stored }
        }));
        let mut blamed = Vec::new();
        for &(address, bits, store) in &differences.strays {
            let (origin, place) =
                (journal.dwords[&address].origins[usize::from(store)], bytes(address, bits).0.label());
            let cause = match Regions::cell(address) {
                _ if blamed.contains(&origin) => continue,
                _ if !store => format!("it loads from {place}, and nothing in the IR shows that memory is there"),
                (Cell::Private(_), _) => {
                    format!("it stores to {place} in its caller's frame, which {reference} does not")
                }
                _ => format!("it stores to {place}, which {reference} does not"),
            };
            blamed.push(origin);
            self.breaches.push((Some(origin), cause));
        }
        match stop {
            // Without a handler, llc lowers a trap to `s_endpgm`.
            Some(Stop::Return | Stop::FunctionEnd) if trouble == Trouble::TRAP => {
                self.breaches.push((None, "the IR traps, and the code goes on".to_owned()))
            }
            Some(stop) if trouble.is_empty() => {
                self.breaches.extend(wrong_ending(stop, &duties.endings).map(|cause| (None, cause)));
                self.breaches.extend(duties.breaches.iter().map(|cause| (None, cause.clone())));
                let name = |address| bytes(address, u32::MAX).0.label();
                self.breaches.extend(incoherent(
                    &program.image.code,
                    journal,
                    (&self.loaded, &prediction.updated),
                    name,
                ));
                if spec.needs(Needs::VOLATILE)
                    && journal.is_whole()
                    && !self.is_inconclusive
                    && !spec.needs(Needs::ATOMICS)
                {
                    self.breaches.extend(wrong_volatile(
                        &prediction.volatile,
                        &journal.transfers,
                        &prediction.plain,
                        name,
                    ));
                }
            }
            _ => {}
        }
    }

    /// Adds what other workgroups could see go wrong, and drops the hazards that only an acquire or a release has.
    fn check_consistency(&mut self, program: &Program, examination: &Examination) {
        let events = &examination.prediction().events;
        // Only then is it sure that both sides went the same way.
        let is_alike = self.has_ended() && self.trouble.is_empty() && examination.differences.is_empty();
        let journal = self.end.memory.journal.as_ref();
        let journal = journal.filter(|journal| is_alike && journal.is_whole() && events.len() < Prediction::MAX_EVENTS);
        let (mut synchronising, mut sharing) = (Synchronising::default(), FxHashSet::default());
        if let Some(journal) = journal {
            let (accesses, pointers) = (Accesses::new(events, &journal.transfers), program.pointers(&self.start));
            let is_watched = |address| program.is_watched(address, &pointers, &self.end.memory.regions);
            let name = |address| Spec::memory(address, 32, &pointers, program.target()).label();
            self.breaches.extend(accesses.breach(is_watched, name));
            synchronising = accesses.synchronising();
            sharing.extend(journal.transfers.iter().filter(|made| is_watched(made.address)).map(|made| made.origin));
        }
        let Synchronising { acquires, releases, wide } = &synchronising;
        for timing in &mut self.timing.iter_mut() {
            timing.hazards.retain(|hazard| match (hazard.rule, hazard.second) {
                (IF_ACQUIRE, Some(second)) => acquires.contains(&hazard.first) && sharing.contains(&second),
                (IF_RELEASE, Some(second)) => releases.contains(&second) && sharing.contains(&hazard.first),
                (IF_ACQUIRE_INVALIDATES, second) => {
                    acquires.contains(&hazard.first) && second.is_none_or(|second| sharing.contains(&second))
                }
                (IF_RELEASE_WRITES_BACK, _) => releases.contains(&hazard.first),
                (IF_WIDE, _) => wide.contains(&hazard.first) && sharing.contains(&hazard.first),
                _ => true,
            });
        }
    }

    pub fn has_ended(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_proper)
    }

    /// Whether anything is wrong but a hazard.
    pub fn is_wrong(&self) -> bool {
        let has_failed = match &self.stop {
            None => self.limit_is_duty,
            Some(Stop::Unsupported(_)) => false,
            Some(stop) => !stop.is_proper() && self.trouble != Trouble::TRAP,
        };
        has_failed || !self.unmet.is_empty() || !self.breaches.is_empty()
    }

    /// Its hazards, what it did that it must not, and why it did not end.
    pub fn troubles(&self, program: &Program) -> Vec<Finding> {
        let assembly = &program.image.assembly;
        let mut findings = Vec::new();
        for hazard in self.timing.iter().flat_map(|timing| &timing.hazards) {
            let message = hazard.message(|index| assembly.site(index));
            let second = hazard.second.filter(|&second| second != hazard.first);
            let sites = [hazard.first].into_iter().chain(second).map(|index| assembly.site(index)).collect();
            findings.push(Finding {
                sites,
                register: Some(hazard.register.clone()),
                fix: Some(hazard.fix.clone()).filter(|fix| !fix.is_empty()),
                ..Finding::new(FindingKind::Hazard, message)
            });
        }
        let at = |kind: FindingKind, instruction: Option<usize>, cause: &str| {
            let sites = Vec::from_iter(instruction.map(|index| assembly.site(index)));
            let message = sites.first().map_or(cause.to_owned(), |site| format!("{site}: {cause}"));
            let trail = Some(Trail { instruction, ..Trail::new(self.start.memory.junk) });
            Finding { sites, trail, ..Finding::new(kind, message) }
        };
        findings.extend(self.breaches.iter().map(|(index, cause)| at(FindingKind::Fault, *index, cause)));
        let (index, executed) = (self.end.wave().pc, self.end.executed());
        let (kind, cause) = match &self.stop {
            Some(Stop::End | Stop::Return | Stop::FunctionEnd | Stop::Barrier) => return findings,
            Some(Stop::Trap) if self.trouble == Trouble::TRAP => return findings,
            Some(Stop::Trap) => (FindingKind::Fault, "the code traps".to_owned()),
            Some(Stop::Fault(cause)) => (FindingKind::Fault, cause.clone()),
            Some(Stop::Unsupported(reason)) => {
                let obstacle = assembly
                    .obstacles
                    .get(&index)
                    .filter(|_| matches!(assembly.instructions[index], Instruction::Unmodelled { .. }));
                (FindingKind::Unsupported, obstacle.unwrap_or(reason).clone())
            }
            None if self.limit_is_duty => {
                (FindingKind::StepLimit, format!("still running after {executed} instructions"))
            }
            None => (
                FindingKind::Unsupported,
                format!("still running after {executed} instructions, and nothing says that it should have ended"),
            ),
        };
        findings.push(at(kind, Some(index), &cause));
        findings
    }

    /// The value of a binding in this run, with the bits that differ in `others` undefined.
    pub fn value<'a>(
        &self,
        others: impl IntoIterator<Item = &'a Execution>,
        binding: &Binding,
        workitem: usize,
    ) -> Value {
        let number = binding.read(&self.end, workitem);
        let differing =
            others.into_iter().fold(U256::ZERO, |bits, other| bits | (binding.read(&other.end, workitem) ^ number));
        Value::new(number, !differing, binding.extended)
    }
}
