//! The values that a search varies.

use std::sync::Arc;

use ruint::aliases::U256;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, Result};
use crate::ir::{Needs, Source};
use crate::judge::{Binding, LONG_ITERATIONS, Probe, Program, Setting, Spec, extend, low_bits};
use crate::memory::{Junk, Trouble};
use crate::micro::{BitSlice, Place};
use crate::term::Batch;
use crate::term::Format;

/// The value of most inputs in a trial run.
const SMALL: u32 = 8;

/// How a bound is told from a plain trip count: the first of these multiples of the limit on iterations that makes a loop
/// pass the limit, with how many more bits the input then keeps. A loop over tiles or over a grid takes long steps.
const STRIDES: [(u32, u32); 3] = [(7, 0), (7 << 4, 3), (0x1_0007, 6)];

/// How many inputs are tried as trip counts, and how wide they must be.
const MAX_COUNTS: usize = 16;
const MIN_COUNT_BITS: u32 = 15;

/// The most batches in which loops run long, in each 2^18.
const MAX_LONG_BATCHES: u64 = 3;

#[derive(Clone, Debug)]
pub(super) struct Input {
    /// That of a load has a width, but no slices: the load itself decides where its value lies.
    pub binding: Binding,
    /// The width of its type, which is extended to the binding's as `signed` says.
    pub bits: u32,
    pub signed: bool,
    /// Its own format, if it is a 16-bit float that is passed as a `float`.
    pub widened: Option<Format>,
    pub per_lane: bool,
    /// Whether the reference gives up on large values of it, as on a trip count.
    pub is_count: bool,
    /// How many more bits it then keeps than a plain trip count.
    pub stride_bits: u32,
    /// Whether it is a load that may be one by way of an alloca, as in unoptimised code.
    pub may_be_count: bool,
    /// What the reference reads it as.
    pub sources: Vec<Source>,
}

impl Input {
    fn new(binding: Binding) -> Self {
        let binding = Binding { place: Place { lane: None, ..binding.place }, ..binding };
        Self {
            bits: binding.bits,
            signed: false,
            widened: None,
            per_lane: binding.place.has_lanes(),
            is_count: false,
            stride_bits: 0,
            may_be_count: false,
            sources: Vec::new(),
            binding,
        }
    }

    /// What its binding holds for `value`.
    pub fn passed(&self, value: U256) -> U256 {
        match self.widened {
            Some(format) => U256::from(format.convert(value.wrapping_to(), Format::Single)),
            None => extend(value, self.bits, self.signed),
        }
    }

    /// The value for which its binding holds `passed`.
    pub fn received(&self, passed: U256) -> U256 {
        self.widened.map_or(passed, |format| U256::from(Format::Single.convert(passed.wrapping_to(), format)))
            & low_bits(self.bits)
    }

    pub fn is_load(&self) -> bool {
        self.binding.slices.is_empty()
    }
}

/// The spec's arguments and its loads, with the types that the program gives them.
pub(super) fn inputs(spec: &Spec, program: &Program) -> Result<Vec<Input>> {
    // With IR, an argument that is set is a pointer or is meant to stay.
    let settings = program.settings.iter().chain(&program.wiring.fixed).filter(|_| spec.duties.is_some());
    let pinned: FxHashSet<&[BitSlice]> = settings.map(|setting| &*setting.binding.slices).chain([&[][..]]).collect();
    // Old code's inputs are found from its use of them, so a user may take one for two.
    for setting in program.settings.iter().filter(|_| program.old_code().is_some()) {
        let overlaps =
            |own: &&Binding| own.slices.iter().any(|a| setting.binding.slices.iter().any(|b| a.cell == b.cell));
        if let Some(whole) = spec.arguments.iter().find(overlaps).filter(|own| !pinned.contains(&*own.slices)) {
            let (part, whole) = (setting.binding.label(), whole.label());
            return Err(Error::input(format!(
                "`{part}` is set, and the old code reads `{whole}` as one input; set that"
            )));
        }
    }
    let (mut inputs, mut positions) = (Vec::new(), FxHashMap::default());
    for (index, argument) in
        spec.arguments.iter().enumerate().filter(|(_, argument)| !pinned.contains(&*argument.slices))
    {
        let position = *positions.entry(&argument.slices).or_insert_with(|| {
            inputs.push(Input::new(argument.clone()));
            inputs.len() - 1
        });
        inputs[position].sources.push(Source::Argument(index));
        let mut widened = spec.facts().into_iter().flat_map(|facts| &facts.widened);
        if let Some(&(_, format)) = widened.find(|(source, _)| *source == Source::Argument(index)) {
            (inputs[position].widened, inputs[position].bits) = (Some(format), format.bits());
        }
    }
    let by_reference = spec.duties.iter().flat_map(|duties| &duties.by_reference);
    inputs.extend(by_reference.filter(|dword| !pinned.contains(&*dword.slices)).cloned().map(Input::new));
    for (site, ty) in spec.facts().iter().flat_map(|facts| &facts.loads).enumerate() {
        let (name, bits) = (Some(format!("load {}", site + 1)), ty.bits());
        let binding = Binding { name, place: Place::EXEC, bits, extended: bits, signed: false, slices: Vec::new() };
        inputs.push(Input { per_lane: true, sources: vec![Source::Load(site)], ..Input::new(binding) });
    }
    for (name, ty) in &program.input_types {
        let index = input_named(&mut inputs, program, name)?;
        (inputs[index].bits, inputs[index].signed) = inputs[index].binding.narrowed_to(ty)?;
    }
    Ok(inputs)
}

/// `program` with each argument among `inputs` small, and different from lane to lane.
pub(super) fn with_small_inputs(program: &Program, inputs: &[Input], junk: Junk) -> Program {
    let (mut small, offsets) = (program.clone().junk(junk.0), Arc::<[u64]>::from([0, 1, 2]));
    let setting = |input: &Input| {
        let setting = Setting::of(input.binding.clone(), U256::from(SMALL << input.stride_bits));
        if input.per_lane { setting.varying(offsets.clone()) } else { setting }
    };
    small.settings.extend(inputs.iter().filter(|input| !input.is_load() && !input.binding.is_exec()).map(setting));
    small
}

/// How a search treats the loops of its reference.
#[derive(Default)]
pub(super) struct Loops {
    /// How many inputs are trip counts.
    pub counts: usize,
    /// Whether they run long whatever the inputs are.
    pub are_always_long: bool,
    /// Whether they run longer than the budget allows, so that only a case that leaves them early is worth having.
    pub are_too_long: bool,
    /// In how many early batches a trip count is large.
    pub long_batches: u64,
    /// How many accesses a case makes when the trip counts are small.
    pub accesses: usize,
}

/// Finds the inputs that end the loops when small but not when large. Left alone, one huge
/// trip count in each batch would take all the time. Long batches may take a third of `budget`.
pub(super) fn study_loops(inputs: &mut [Input], spec: &Spec, program: &Program, budget: u64) -> Loops {
    let Some(facts) = spec.facts().filter(|facts| facts.needs.contains(Needs::LOOPS)) else { return Loops::default() };
    let (small, mut most_work, mut accesses) = (with_small_inputs(program, inputs, Junk::ZEROS), 0, None);
    // The work is counted as for the usual limit.
    let mut passes = |limit: u32, program: &Program| {
        let Probe { trouble, work, accesses: made } = program.probe(spec, limit);
        let has_passed = trouble.contains(Trouble::LIMIT);
        accesses = accesses.or((!has_passed).then_some(made));
        most_work = most_work.max(if has_passed { work * u64::from(Batch::MAX_ITERATIONS / limit) } else { work });
        has_passed
    };
    let limits = [Batch::MAX_ITERATIONS / 4, Batch::MAX_ITERATIONS];
    let Some(limit) = limits.into_iter().find(|&limit| !passes(limit, &small)) else {
        let affordable = (2 * budget / most_work.max(1)).saturating_mul(Batch::MAX_ITERATIONS.into());
        let most = affordable.min(LONG_ITERATIONS.into()) as u32;
        let ends = most > Batch::MAX_ITERATIONS && !small.probe(spec, most).trouble.contains(Trouble::LIMIT);
        return Loops { are_always_long: ends, are_too_long: !ends, ..Loops::default() };
    };
    let loads_count = !facts.loads.is_empty()
        && [Junk(1), Junk(2), Junk::ONES]
            .into_iter()
            .any(|junk| passes(Batch::MAX_ITERATIONS, &small.clone().junk(junk.0)));
    for input in inputs.iter_mut().filter(|input| input.bits >= MIN_COUNT_BITS).take(MAX_COUNTS) {
        if input.is_load() {
            input.is_count = loads_count && facts.aims.iter().any(|(source, _)| input.sources.contains(source));
        } else {
            let mut strides = STRIDES.into_iter().filter(|(factor, _)| (factor * limit).ilog2() < input.bits);
            let stride = strides.find(|(factor, _)| {
                let mut large = small.clone();
                large.settings.push(Setting::of(input.binding.clone(), U256::from(factor * limit)));
                passes(limit, &large)
            });
            (input.is_count, input.stride_bits) = (stride.is_some(), stride.map_or(0, |(_, bits)| bits));
        }
        let is_integer = |source: &Source| matches!(source, Source::Load(site) if matches!(facts.loads[*site], crate::ir::Type::Int(_)));
        input.may_be_count =
            loads_count && facts.needs.contains(Needs::ALLOCAS) && input.sources.iter().any(is_integer);
    }
    let counts = inputs.iter().filter(|input| input.is_count).count();
    // The code, and the interpreter's witness, each take about as long again as the reference.
    let cost = 4 * most_work * u64::from((1 << 16) / Batch::MAX_ITERATIONS);
    let affordable = (budget / 3 / cost.max(1)).max(u64::from(cost < 2 * budget));
    let long_batches = if counts == 0 { 0 } else { affordable.min(MAX_LONG_BATCHES) };
    Loops { counts, long_batches, accesses: accesses.unwrap_or(0), ..Loops::default() }
}

/// The input that `name` names. A place that nothing reads becomes one.
pub(super) fn input_named(inputs: &mut Vec<Input>, program: &Program, name: &str) -> Result<usize> {
    let named = Input::new(program.binding(name)?);
    if let Some(index) = inputs.iter().position(|input| input.binding.slices == named.binding.slices) {
        return Ok(index);
    }
    let overlaps = |ours: &BitSlice| {
        named.binding.slices.iter().any(|theirs| ours.cell == theirs.cell && ours.mask() & theirs.mask() != 0)
    };
    if inputs.iter().flat_map(|input| &input.binding.slices).any(overlaps) {
        let names: Vec<String> = inputs.iter().map(|input| input.binding.label()).collect();
        return Err(Error::input(format!("`{name}` is only part of an input; the inputs are {}", names.join(", "))));
    }
    inputs.push(named);
    Ok(inputs.len() - 1)
}
