//! What a run must give: an oracle, the places of its arguments and results, and what a convention adds.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ruint::aliases::U256;

use super::binding::Binding;
use super::old_code::{OldCode, OldRun};
use crate::buffer::Buffer;
use crate::interpreter::Stop;
use crate::ir::{self, Facts, Needs, Reference};
use crate::load::Source;
use crate::memory::{CaseMemory, Regions};
use crate::micro::probe::log;
use crate::micro::{Cell, Place, address, scalar};
use crate::simd::SimdLevel;
use crate::target::Target;
use crate::term::{Batch, Evaluator, Format, Prediction, Word};

/// A user's function over a batch: it fills in one result, or skips, for each of so many elements.
pub(crate) type BatchFn = dyn Fn(&[&[u32]], usize, &mut Prediction) + Send + Sync;

/// The source of expected values.
pub(crate) enum Oracle {
    Reference(Arc<Reference>),
    Closure(Box<BatchFn>),
    Code(Arc<OldCode>),
}

/// One thread's use of an [`Oracle`].
pub(super) enum Consultation<'a> {
    Reference(Box<Evaluator<'a>>),
    Closure(&'a BatchFn, Box<Prediction>),
    Code(Box<OldRun<'a>>),
}

impl Oracle {
    /// The oracle that gives these words whatever the inputs are.
    pub fn constant(words: Vec<u32>) -> Self {
        Self::Closure(Box::new(move |_, elements, prediction| {
            let word = |&word: &u32| Word {
                value: Buffer::filled(elements, word),
                defined: Buffer::filled(elements, u32::MAX),
            };
            prediction.skipped.resized(elements).fill(0);
            prediction.results = words.iter().map(word).collect();
        }))
    }

    pub(super) fn consult(&self, target: Target, simd: SimdLevel) -> Consultation<'_> {
        match self {
            Self::Reference(reference) => Consultation::Reference(Box::new(Evaluator::new(&reference.program, simd))),
            Self::Closure(closure) => Consultation::Closure(closure, Box::default()),
            Self::Code(old) => Consultation::Code(Box::new(OldRun::new(old, target))),
        }
    }

    pub fn reference(&self) -> Option<&Reference> {
        if let Self::Reference(reference) = self { Some(reference) } else { None }
    }
}

impl Consultation<'_> {
    pub fn run(&mut self, batch: &Batch, memory: &mut CaseMemory) {
        match self {
            Self::Reference(evaluator) => _ = evaluator.run(batch, memory),
            Self::Closure(closure, prediction) => closure(batch.args, batch.waves * batch.lanes, prediction),
            Self::Code(run) => run.predict(batch, memory),
        }
    }

    pub fn prediction(&self) -> &Prediction {
        match self {
            Self::Reference(evaluator) => &evaluator.prediction,
            Self::Closure(_, prediction) => prediction,
            Self::Code(run) => &run.prediction,
        }
    }
}

/// Who starts a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Kernel,
    Shader,
    Callee,
    /// Nobody is known to, so it has no convention to keep.
    Fragment,
}

/// A pointer argument of a function that uses memory.
#[derive(Clone, Debug)]
pub(crate) struct Pointer {
    pub binding: Binding,
    /// LLVM's number for its address space.
    pub space: u32,
    /// Its number among the function's pointers.
    pub index: u64,
    /// Where it points unless a search moves it, and what each lane adds to the one before.
    pub home: u64,
    pub step: u64,
    /// What its attributes promise.
    pub align: u64,
    pub may_alias: bool,
    pub may_be_null: bool,
}

impl Pointer {
    /// What a lane's own buffer is apart from the next lane's, in global memory and in LDS.
    pub const GLOBAL_STEP: u64 = 0x400;
    pub const LDS_STEP: u64 = 0x40;

    /// Placed so that offsets soon carry into its high word.
    pub fn global_home(index: u64, align: u64) -> u64 {
        ((index % 0x300 + 1) << 36) - align.clamp(0x100, 1 << 32)
    }

    /// Past the function's own variables.
    pub fn lds_home(index: u64, regions: &Regions, target: Target) -> u64 {
        let (first, size) =
            (u64::from(regions.own_lds).next_multiple_of(0x1000).max(0x1000), target.lds_bytes().into());
        (first + 0x1400 * index % u64::saturating_sub(size, first + 0x1000).max(1)) & !0xff
    }

    /// In the caller's frame.
    pub fn stack_home(index: u64) -> u64 {
        0x200 + 0x300 * (index % 4)
    }
}

/// The workgroups that a function's attributes allow.
#[derive(Clone, Debug)]
pub(crate) struct LaunchLimits {
    pub required: Option<[u32; 3]>,
    pub workitems: RangeInclusive<u32>,
    pub most_workgroups: [u32; 3],
    /// Whether the last workgroup on an axis may be smaller.
    pub may_be_partial: bool,
    /// Whether it is known where the code expects its workgroup ids.
    pub has_ids: bool,
}

/// What a calling convention asks of a function whose IR accounts for every effect.
#[derive(Clone, Debug)]
pub(crate) struct Duties {
    pub role: Role,
    /// The ways in which it may end.
    pub endings: Vec<Stop>,
    /// The registers that the caller gets back unchanged.
    pub preserved: Vec<Cell>,
    /// The VGPRs of which only the inactive lanes must be.
    pub preserved_when_off: Vec<Cell>,
    pub pointers: Vec<Pointer>,
    pub buffers: Vec<super::BufferArgument>,
    pub limits: LaunchLimits,
    /// The dwords of a kernel's arguments that it takes by reference.
    pub by_reference: Vec<Binding>,
    /// Whether the IR loads from the dispatch packet or the arguments.
    pub reads_provided: bool,
    pub flat_reaches_lds: bool,
    /// Whether each barrier follows a fence that releases all memory.
    pub fences_barriers: bool,
    /// Whether it may start with any MODE.
    pub any_mode: bool,
    /// Its starting MODE, if the rounding in that may be any.
    pub any_rounding: Option<u32>,
    /// For a callee, what the stack pointer counts for each byte of one lane.
    pub stack_scale: Option<u32>,
    /// Whether the stack pointer may be anything, as no argument lies on the stack.
    pub any_stack_pointer: bool,
    /// The bounds that depend on no starting value.
    pub regions: Regions,
    /// How many SGPRs, VGPRs and AGPRs a kernel's metadata says that it uses.
    pub counted_registers: Option<[Option<u32>; 3]>,
    /// What is wrong whatever the inputs are.
    pub breaches: Vec<String>,
    /// Whether the code also fits another LLVM release's convention, under which it may be right.
    pub is_guessed: bool,
    /// The IR, and llc's flags.
    pub source: Source,
    pub flags: Vec<String>,
}

pub(crate) struct Spec {
    pub oracle: Oracle,
    /// The reference's argument leaves.
    pub arguments: Vec<Binding>,
    /// Its result leaves, each with the bits that count.
    pub results: Vec<(Binding, U256)>,
    pub duties: Option<Duties>,
}

impl Spec {
    pub fn new(oracle: Oracle) -> Self {
        Self { oracle, arguments: Vec::new(), results: Vec::new(), duties: None }
    }

    pub fn facts(&self) -> Option<&Facts> {
        match &self.oracle {
            Oracle::Reference(reference) => Some(&reference.facts),
            Oracle::Code(old) => Some(&old.facts),
            Oracle::Closure(_) => None,
        }
    }

    /// The format of an argument or a result that is a float. That of memory is known if all that the function loads,
    /// or all that it stores, has the same.
    pub fn float_format(&self, binding: &Binding, is_final: bool) -> Option<Format> {
        let (facts, is_it) = (self.facts()?, |other: &Binding| other.slices == binding.slices);
        let only = |formats: Vec<Option<Format>>| formats.iter().copied().reduce(|a, b| a.filter(|_| a == b))?;
        let format = if is_final {
            match self.results.iter().position(|(result, _)| is_it(result)) {
                Some(leaf) => *facts.result_formats.get(leaf)?,
                None => only(facts.stored_formats.iter().copied().collect()).filter(|_| binding.is_memory()),
            }
        } else {
            match self.arguments.iter().position(is_it).map(ir::Source::Argument) {
                Some(source) if facts.widened.iter().any(|(own, _)| *own == source) => Some(Format::Single),
                Some(source) => facts.float_uses.iter().find(|(field, _)| field.source == source).map(|used| used.1),
                None => only(facts.loads.iter().map(Format::of).collect()).filter(|_| binding.is_memory()),
            }
        };
        format.filter(|format| format.bits() == binding.bits)
    }

    /// Whether the reference needs any of these.
    pub fn needs(&self, needs: Needs) -> bool {
        self.facts().is_some_and(|facts| facts.needs.intersects(needs))
    }

    /// The hardware registers whose final values the IR decides.
    pub fn hardware_registers(&self) -> impl Iterator<Item = Cell> {
        let set = [(Needs::SETS_MODE, scalar::MODE), (Needs::SETS_FLAGS, scalar::EXCEPTIONS)];
        set.into_iter().filter(|(needs, _)| self.needs(*needs)).map(|(_, slot)| Cell::Scalar(slot))
    }

    /// The one of `pointers` that a shared address is most likely reached from.
    pub fn nearest(shared: u64, pointers: &[(String, u64)]) -> Option<&(String, u64)> {
        let offset = |base: u64| shared.wrapping_sub(base) as i64;
        let near = pointers.iter().filter(|(_, base)| {
            offset(*base).unsigned_abs() < 1 << 35 && (shared < address::END) == (*base < address::END)
        });
        near.min_by_key(|(_, base)| (offset(*base) < 0, offset(*base).unsigned_abs()))
    }

    /// Memory at a shared address, under the name of the nearest of `pointers`, which each have a name and an address.
    pub fn memory(shared: u64, bits: u32, pointers: &[(String, u64)], target: Target) -> Binding {
        let offset = |base: u64| shared.wrapping_sub(base) as i64;
        let nearest = Self::nearest(shared, pointers);
        let (cell, workitem) = Regions::cell(shared);
        let place = match cell {
            Cell::Private(address) => {
                Place::from(crate::micro::Storage::Stack { address, bits }).in_lane(workitem % target.lanes())
            }
            _ => crate::micro::Storage::Memory { address: shared, bits }.into(),
        };
        let name =
            nearest.filter(|_| !cell.has_lanes()).map(|(name, base)| match (offset(*base), i64::from(bits / 8)) {
                (offset, size) if offset % size == 0 => format!("{name}[{}]", offset / size),
                (offset, _) => format!("*({name}{offset:+})"),
            });
        Binding { name: log::name(shared).or(name), ..Binding::whole(place, target) }
    }

    /// What the reports call one of [`Facts::outputs`].
    pub fn output_name(&self, output: crate::ir::Output) -> String {
        match (output, &self.duties) {
            (crate::ir::Output::Instruction(index), _) if let Oracle::Code(old) = &self.oracle => {
                format!("the old store at {}", old.program.image.assembly.site(index).position())
            }
            (crate::ir::Output::Instruction(at), Some(duties)) => {
                format!("the effect of line {}", duties.source.line_of(at))
            }
            (crate::ir::Output::Instruction(_), None) => "an effect".to_owned(),
            (crate::ir::Output::Result(word), _) => {
                let mut first = 0;
                let holds = |(binding, _): &&(Binding, U256)| {
                    first += binding.bits.div_ceil(32) as usize;
                    first > word
                };
                self.results.iter().find(holds).map_or(String::new(), |(binding, _)| format!("`{}`", binding.label()))
            }
        }
    }

    /// The names of the outputs whose two bits of [`Prediction::definedness`] satisfy `is_wanted`.
    pub fn outputs_where(&self, definedness: &[u32], is_wanted: impl Fn([bool; 2]) -> bool) -> Vec<String> {
        let bit = |index: usize| definedness.get(index / 32).is_some_and(|word| word >> (index % 32) & 1 != 0);
        // An instruction of a function that is called twice is one output.
        let mut merged = indexmap::IndexMap::<String, [bool; 2]>::new();
        for (number, &output) in self.facts().iter().flat_map(|facts| &facts.outputs).enumerate() {
            let [some, not_all] = merged.entry(self.output_name(output)).or_default();
            *some |= bit(2 * number);
            *not_all |= bit(2 * number + 1);
        }
        merged.into_iter().filter(|(_, bits)| is_wanted(*bits)).map(|(name, _)| name).collect()
    }
}
