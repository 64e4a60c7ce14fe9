//! What a search varies, and how one case becomes a program for the interpreter.

use std::cell::RefCell;
use std::sync::Arc;

use indexmap::IndexMap;
use ruint::aliases::U256;

use super::aim::Aim;
use super::generate::{Order, SWEEP_PASSES};
use super::{Domain, Fuzz};
use crate::alu::Reciprocal;
use crate::batch::Shape;
use crate::error::{Error, Result};
use crate::program::{Attempt, Binding, Contract, Program, Setting, extend};
use crate::reference::{LoadSeen, Source, Type};
use crate::wave::micro::scalar;
use crate::wave::{Cell, Junk, Piece, Place, Storage, lanes_of};

/// The cases in one batch.
pub(super) const BATCH: usize = 1024;
/// The most bits that can be enumerated.
const MAX_ENUMERATED: u32 = 48;
/// Loads past this many read junk, which is random but not aimed.
const MAX_MEMORY_INPUTS: usize = 128;

/// A value that the search varies.
#[derive(Clone, Debug)]
pub(super) struct Input {
    /// Where it goes; for one with a stride, in lane 0.
    pub binding: Binding,
    /// The width of its type, which is extended to the binding's as `signed` says.
    pub bits: u32,
    pub signed: bool,
    pub per_lane: bool,
    /// For memory that each lane has its own of, the bytes from one lane's to the next.
    pub stride: Option<i64>,
    /// What the reference reads it as.
    pub sources: Vec<Source>,
}

/// Which lanes may be on at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exec {
    /// Those that the program has.
    Fixed,
    /// Any of those.
    Subset,
    /// The first few of those.
    Prefix,
}

/// The start of one wave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Case {
    pub junk: Junk,
    pub exec: u64,
    pub mode: Option<u32>,
    /// For each input, a value of its type for each lane, or a single one.
    pub values: Vec<Vec<U256>>,
}

/// What the interpreter says of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Judgement {
    /// The reference is undefined.
    Skipped,
    Right {
        hazard: bool,
    },
    Wrong,
    Unsupported(String),
}

pub(super) struct Harness {
    pub program: Program,
    pub contract: Arc<Contract>,
    pub inputs: Vec<Input>,
    /// How many lanes of a wave are cases of their own: 1, or all.
    pub lanes: usize,
    pub shape: Shape,
    pub exec: Exec,
    /// The program's own EXEC and MODE.
    pub start_exec: u64,
    pub start_mode: u32,
    pub aim: Aim,
    pub order: Order,
}

impl Input {
    fn new(binding: Binding, source: Option<Source>) -> Self {
        let binding = Binding { place: Place { lane: None, ..binding.place }, ..binding };
        Self {
            bits: binding.bits,
            signed: false,
            per_lane: binding.place.has_lanes(),
            stride: None,
            sources: source.into_iter().collect(),
            binding,
        }
    }

    /// The pieces of memory of one lane.
    pub fn pieces_at(&self, stride: i64, lane: usize) -> Vec<Piece> {
        let Storage::Memory { address, .. } = self.binding.place.storage else { return Vec::new() };
        Piece::global(address.wrapping_add_signed(stride.wrapping_mul(lane as i64)), self.binding.extended).collect()
    }

    /// Where its value for `lane` goes.
    pub fn binding_in(&self, lane: usize, harness: &Harness) -> Binding {
        match (self.stride, self.binding.place.storage) {
            (Some(stride), Storage::Memory { address, .. }) => memory_binding(
                &harness.contract,
                &harness.program,
                address.wrapping_add_signed(stride.wrapping_mul(lane as i64)),
                self.binding.bits,
            ),
            _ => self.binding.in_lane(lane),
        }
    }
}

fn memory_binding(contract: &Contract, program: &Program, address: u64, bits: u32) -> Binding {
    let place = Storage::Memory { address, bits: bits.next_power_of_two().max(8) }.into();
    let name = contract.memory(place, address, program.target()).name;
    Binding { name, ..Binding::part(place, program.target(), 0, [bits, bits.next_multiple_of(8)], false) }
}

/// The inputs that the reference loads from memory, as a few trial runs show them.
fn memory_inputs(contract: &Contract, program: &Program) -> Vec<Input> {
    let Some(reference) = contract.oracle.reference().filter(|_| contract.effects.is_some()) else { return Vec::new() };
    let mut evaluator = reference.evaluator(Default::default());
    let mut by_site = IndexMap::<usize, IndexMap<u64, LoadSeen>>::new();
    for junk in [Junk::ZEROS, Junk::ONES, Junk(1), Junk(2)] {
        let mut start = program.starting_wave(junk);
        // Small arguments keep indices and trip counts in reach.
        for argument in contract
            .arguments
            .iter()
            .filter(|argument| junk == Junk(2) && program.settings.iter().all(|set| set.binding != **argument))
        {
            Setting::of(argument.clone(), U256::from(8)).apply(&mut start);
        }
        for load in contract.with_batch(&start, &RefCell::default(), |batch| evaluator.probe(batch)) {
            by_site.entry(load.site).or_default().entry(load.address).or_insert(load);
        }
    }
    let mut inputs = IndexMap::<u64, Input>::new();
    for (site, loads) in by_site {
        let first_in = |lane: usize| loads.values().find(|load| load.lane == lane).map(|load| load.address);
        let stride = first_in(0).zip(first_in(1)).map(|(first, second)| second.wrapping_sub(first) as i64);
        for load in loads
            .values()
            .filter(|load| load.lane == 0 && load.ty.bits() <= 256 && !matches!(load.ty, Type::Pointer(_)))
        {
            if inputs.len() < MAX_MEMORY_INPUTS {
                let new = || Input {
                    per_lane: stride.is_some(),
                    stride,
                    ..Input::new(memory_binding(contract, program, load.address, load.ty.bits()), None)
                };
                inputs.entry(load.address).or_insert_with(new).sources.push(Source::Load(site));
            }
        }
    }
    inputs.into_values().collect()
}

/// The input that `name` names. A place that nothing reads becomes one.
fn input_named(inputs: &mut Vec<Input>, program: &Program, name: &str) -> Result<usize> {
    let named = Input::new(program.binding(name)?, None);
    let found = inputs.iter().position(|input| input.binding.pieces == named.binding.pieces);
    if found.is_none()
        && inputs.iter().flat_map(|input| &input.binding.pieces).any(|ours| {
            named.binding.pieces.iter().any(|theirs| ours.cell == theirs.cell && ours.mask() & theirs.mask() != 0)
        })
    {
        let names: Vec<String> = inputs.iter().map(|input| input.binding.label()).collect();
        return Err(Error::input(format!("`{name}` is only part of an input; the inputs are {}", names.join(", "))));
    }
    Ok(found.unwrap_or_else(|| {
        inputs.push(named);
        inputs.len() - 1
    }))
}

fn narrow(input: &mut Input, name: &str, ty: &str) -> Result<()> {
    let parsed = ty.trim().split_at_checked(1).and_then(|(kind, bits)| {
        Some((["u", "i"].iter().position(|known| kind.eq_ignore_ascii_case(known))?, bits.parse().ok()?))
    });
    match parsed {
        Some((kind, bits @ 1..)) if bits <= input.binding.bits => (input.bits, input.signed) = (bits, kind == 1),
        Some((_, 1..)) => {
            return Err(Error::input(format!("`{ty}` is wider than `{name}`, which has {} bits", input.binding.bits)));
        }
        _ => return Err(Error::input(format!("`{ty}` is not a type such as i24 or u16"))),
    }
    Ok(())
}

impl Harness {
    pub fn new(fuzz: &Fuzz) -> Result<Self> {
        let (program, target) = (fuzz.program.clone(), fuzz.program.target());
        let contract = match (&program.contract, program.expectations.is_empty()) {
            (Some(contract), true) => contract.clone(),
            (Some(_), false) => {
                return Err(Error::input("the IR is the reference, so there can be no expectations besides"));
            }
            (None, true) => {
                return Err(Error::input(
                    "there is nothing to compare: state a result, as with --expect 's0=sdiv(s0,s1)'",
                ));
            }
            (None, false) => Arc::new(program.expression_contract()?),
        };
        // With IR, an argument that is set is a pointer or is meant to stay.
        let is_fixed = |argument: &Binding| {
            argument.pieces.is_empty()
                || contract.effects.is_some()
                    && program.settings.iter().any(|set| set.binding.pieces == argument.pieces)
        };
        let mut inputs: Vec<Input> = Vec::new();
        for (index, argument) in contract.arguments.iter().enumerate().filter(|(_, argument)| !is_fixed(argument)) {
            match inputs.iter_mut().find(|input| input.binding.pieces == argument.pieces) {
                Some(input) => input.sources.push(Source::Argument(index)),
                None => inputs.push(Input::new(argument.clone(), Some(Source::Argument(index)))),
            }
        }
        inputs.extend(memory_inputs(&contract, &program).into_iter().filter(|input| !is_fixed(&input.binding)));
        for (name, ty) in &program.input_types {
            let index = input_named(&mut inputs, &program, name)?;
            narrow(&mut inputs[index], name, ty)?;
        }
        let order = match &fuzz.domain {
            Domain::Sampled => Order::Sampled,
            Domain::Exhaustive => Order::Exhaustive,
            Domain::Sweep(name) => Order::Sweep(input_named(&mut inputs, &program, name)?),
        };

        let reads_lanes = contract.oracle.reference().is_some_and(|reference| reference.is_per_lane());
        let lane_bits: u32 = inputs.iter().filter(|input| input.per_lane).map(|input| input.bits).sum();
        let results = || contract.results.iter().map(|(binding, _)| binding.place);
        // One result for the whole wave needs lanes that are alike.
        let gains = results().all(Place::has_lanes) && lane_bits > if let Order::Exhaustive = order { 5 } else { 0 };
        let names_lanes =
            contract.arguments.iter().map(|argument| argument.place).chain(results()).any(|place| place.lane.is_some());
        let varies_exec =
            inputs.iter().any(|input| input.binding.is_exec()) && (lane_bits > 0 || results().any(Place::has_lanes));
        let has_ramp = program.settings.iter().any(|setting| setting.step != 0 && setting.binding.name.is_some());
        let per_lane = gains || reads_lanes || names_lanes || varies_exec || has_ramp;
        inputs.iter_mut().for_each(|input| input.per_lane &= per_lane);

        let exec_is_given = inputs.iter().any(|input| input.binding.is_exec())
            || contract.effects.is_none() && program.settings.iter().any(|set| set.binding.is_exec());
        let exec = match &contract.effects {
            _ if !per_lane || exec_is_given || names_lanes || fuzz.domain != Domain::Sampled => Exec::Fixed,
            Some(effects) if effects.is_kernel => Exec::Prefix,
            None if !program.image.is_callable(program.entry) => Exec::Fixed,
            _ => Exec::Subset,
        };
        let (start, lanes) = (program.starting_wave(program.junk), if per_lane { target.lanes() } else { 1 });
        let harness = Self {
            aim: Aim::new(&program, contract.oracle.reference(), &inputs),
            shape: Shape { waves: BATCH / lanes, lanes: target.lanes(), simd: fuzz.simd },
            start_exec: start.exec(),
            start_mode: start.cell(Cell::Scalar(scalar::MODE), 0),
            program,
            contract,
            inputs,
            lanes,
            exec,
            order,
        };
        match harness.enumerated_bits() {
            Some(bits) if bits > MAX_ENUMERATED => Err(Error::input(format!(
                "{bits} bits of input are too many to enumerate, {MAX_ENUMERATED} at most; narrow them, as with --in s0:i16"
            ))),
            Some(_) if per_lane && harness.start_exec != target.all_lanes() => {
                Err(Error::input("enumerating values across lanes needs every lane on"))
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

    /// The starting values that make a case.
    pub fn settings(&self, case: &Case) -> Vec<Setting> {
        let target = self.program.target();
        let mut settings = Vec::new();
        if self.exec != Exec::Fixed && case.exec != self.start_exec {
            settings.push(Setting::new(Place::EXEC, target, case.exec));
        }
        settings.extend(
            case.mode
                .filter(|mode| *mode != self.start_mode)
                .map(|mode| Setting::new(Cell::Scalar(scalar::MODE), target, mode.into())),
        );
        for (input, values) in self.inputs.iter().zip(&case.values) {
            let value = |lane: usize| extend(values[lane % values.len()], input.bits, input.signed);
            if input.stride.is_none() && values.len() == 1 {
                settings.push(Setting::of(input.binding.clone(), value(0)));
            } else {
                // A wave's inactive lanes have memory too, and others may load it.
                let lanes = if input.stride.is_some() && values.len() > 1 { target.all_lanes() } else { case.exec };
                settings.extend(lanes_of(lanes).map(|lane| Setting::of(input.binding_in(lane, self), value(lane))));
            }
        }
        settings
    }

    pub fn program(&self, case: &Case) -> Program {
        let mut program = self.program.clone().junk(case.junk.0);
        program.settings.extend(self.settings(case));
        program
    }

    /// Runs a case on the interpreter.
    pub fn attempt(&self, case: &Case, reciprocal: Reciprocal) -> (Program, Attempt) {
        let program = self.program(case);
        let attempt = Attempt::run(&program, Some(&*self.contract).filter(|_| program.contract.is_none()), reciprocal);
        (program, attempt)
    }

    /// Judges a case, and adds the instructions run to `steps`. Lanes in which the reference
    /// is undefined first take the values of one in which it is not.
    pub fn judge(&self, case: &mut Case, steps: &mut u64) -> Judgement {
        let (mut program, mut attempt) = self.attempt(case, Reciprocal::Hardware);
        if let (true, Some(good)) = (attempt.skipped != 0, lanes_of(case.exec & !attempt.skipped).next()) {
            *steps += attempt.wave.executed;
            for values in case.values.iter_mut().filter(|values| values.len() > 1) {
                lanes_of(attempt.skipped).for_each(|lane| values[lane] = values[good]);
            }
            (program, attempt) = self.attempt(case, Reciprocal::Hardware);
        }
        *steps += attempt.wave.executed;
        Self::judgement(&program, &attempt)
    }

    pub fn judgement(program: &Program, attempt: &Attempt) -> Judgement {
        match &attempt.stop {
            _ if attempt.skipped != 0 => Judgement::Skipped,
            Some(crate::wave::Stop::Unsupported(_)) => Judgement::Unsupported(
                attempt.troubles(program).pop().map(|finding| finding.message).unwrap_or_default(),
            ),
            _ if !attempt.has_ended() || attempt.unmet().next().is_some() => Judgement::Wrong,
            _ => Judgement::Right { hazard: attempt.timing.as_ref().is_some_and(|timing| !timing.hazards.is_empty()) },
        }
    }

    /// The case that the program's own starting values make.
    pub fn own_case(&self) -> Case {
        let start = self.program.starting_wave(self.program.junk);
        let values = self.inputs.iter().map(|input| {
            let lanes = if input.per_lane { self.lanes } else { 1 };
            (0..lanes)
                .map(|lane| input.binding_in(lane, self).read(&start, lane) & crate::program::low_bits(input.bits))
                .collect()
        });
        Case { junk: self.program.junk, exec: self.start_exec, mode: None, values: values.collect() }
    }
}
