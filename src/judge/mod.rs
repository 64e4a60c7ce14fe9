//! Running a program, and judging what it did.
//!
//! A [`Program`] is code with a start and a [`Spec`]. The start is a launch, what its `wiring` makes of that, and
//! the user's settings. The spec has an oracle, which predicts the results, and for a function bound to IR the
//! [`Duties`] of its convention. One [`Comparator`] sets prediction and outcome side by side, for the batch engine
//! and the interpreter alike. The interpreter's run is an [`Execution`]: it adds what depends on the path alone,
//! such as hazards, and words the findings. A run that met unset state is repeated with other fills.
//!
//! The oracle is the IR or some expressions, a user's closure, or other code. `old_code` runs the last of those, from
//! the start that `counterpart` gives it, and `excuses` tells the cases on which it is no guide.

mod batch_start;
mod binding;
mod breaches;
mod buffer_argument;
mod comparator;
mod consistency;
mod counterpart;
mod examination;
mod excuses;
mod execution;
mod expression;
mod findings;
mod layout;
mod names;
mod nans;
mod old_code;
mod outcome;
mod series;
mod session;
mod spec;
mod start;
mod unset;
mod value;
pub(crate) mod wiring;

use std::fmt::{self, Display};
use std::sync::Arc;

pub(crate) use batch_start::BatchStart;
pub(crate) use binding::{Binding, Setting};
pub(crate) use buffer_argument::{Buffer, BufferArgument};
pub(crate) use comparator::{Comparator, Status};
pub(crate) use examination::{LONG_ITERATIONS, Probe};
pub(crate) use execution::Execution;
pub(crate) use expression::{Expectation, is_number};
pub(crate) use findings::{cause_of, findings, never_compared};
pub(crate) use layout::Layout;
pub(crate) use nans::format_of;
pub(crate) use old_code::OldCode;
pub(crate) use outcome::Trail;
pub use outcome::{Finding, FindingKind, Outcome, Reading, Verdict};
pub(crate) use outcome::{counted, verdict_from_findings};
pub use session::{Session, Step};
pub(crate) use spec::{Duties, LaunchLimits, Oracle, Pointer, Role, Spec};
pub use value::Value;
pub(crate) use value::{extend, is_float, low_bits};
use wiring::Wiring;

use crate::error::{Error, Result};
use crate::launch::Launch;
use crate::load::{Assembly, Descriptor, Image};
use crate::memory::{Device, Junk};
use crate::micro::{Place, address};
use crate::target::Target;
use crate::timing::{Latencies, Model};

/// Code, the values that it starts with, and what it should give.
///
/// Clones share the code, so one loaded program cheaply serves many runs.
#[derive(Clone)]
pub struct Program {
    pub(crate) image: Arc<Image>,
    pub(crate) entry: usize,
    pub(crate) function: Option<String>,
    /// The file that was loaded, which may only name the file of the code.
    pub(crate) file: String,
    /// What the dispatcher or a caller provides.
    pub(crate) wiring: Arc<Wiring>,
    pub(crate) launch: Launch,
    /// The launch before any of it was set.
    pub(crate) usual_launch: Launch,
    pub(crate) settings: Vec<Setting>,
    pub(crate) expectations: Vec<Expectation>,
    /// What the IR or a closure demands, besides the expectations.
    pub(crate) spec: Option<Arc<Spec>>,
    /// Narrower types for the places that the fuzzer varies.
    pub(crate) input_types: Vec<(String, String)>,
    /// Global memory, if this is a workgroup of a grid.
    pub(crate) device: Option<Arc<Device>>,
    pub(crate) junk: Junk,
    pub(crate) max_steps: Option<u64>,
    /// After how many instructions a run is given up, where nothing says how long it should be.
    pub(crate) patience: u64,
    /// After how many instructions a run is given up even if its IR would allow more.
    pub(crate) ceiling: u64,
    /// Nothing if timing is off.
    pub(crate) model: Option<LazyModel>,
    pub(crate) timeline: usize,
    pub(crate) interrupt: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

/// A program's cycle model. The default one is built when first needed, once for all who share the code.
#[derive(Clone)]
pub(crate) enum LazyModel {
    Default,
    Own(Arc<Model>),
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("file", &self.file).field("function", &self.function).finish_non_exhaustive()
    }
}

impl Program {
    /// How many instructions a run may take unless told otherwise.
    pub const DEFAULT_MAX_STEPS: u64 = 100_000_000;
    pub(crate) const DEFAULT_JUNK: Junk = Junk(1);

    pub(crate) fn starting_at(image: Arc<Image>, entry: usize, function: Option<String>) -> Self {
        let launch = Launch::of([image.target().lanes() as u32, 1, 1]);
        let mut program = Self {
            file: image.assembly.source.path().display().to_string(),
            image,
            entry,
            function: None,
            wiring: Arc::default(),
            launch,
            usual_launch: launch,
            patience: Self::DEFAULT_MAX_STEPS,
            ceiling: Self::DEFAULT_MAX_STEPS,
            settings: Vec::new(),
            expectations: Vec::new(),
            spec: None,
            input_types: Vec::new(),
            device: None,
            junk: Self::DEFAULT_JUNK,
            max_steps: None,
            model: Some(LazyModel::Default),
            timeline: 0,
            interrupt: None,
        };
        program.enter(entry, function);
        program
    }

    fn enter(&mut self, entry: usize, function: Option<String>) {
        /// With preloaded arguments, the hardware skips a prologue of this size.
        const PROLOGUE_BYTES: u64 = 256;
        (self.entry, self.function) = (entry, function);
        self.wiring = Arc::new(match self.descriptor() {
            Some(descriptor) => Wiring::of_kernel(descriptor, self.target()),
            None if self.image.is_callable(entry) => Wiring::of_callee(&self.image, entry),
            None => Wiring::default(),
        });
        if !self.wiring.preloads.is_empty() {
            let code = &self.image.code;
            self.entry =
                code.index_at(address::CODE + u64::from(code.offsets[entry]) + PROLOGUE_BYTES).unwrap_or(entry);
        }
    }

    pub(crate) fn descriptor(&self) -> Option<&Descriptor> {
        self.image.descriptor(self.function.as_deref())
    }

    pub(crate) fn duties(&self) -> Option<&Duties> {
        self.spec.as_ref()?.duties.as_ref()
    }

    /// The other code that is its reference, if that is what it has.
    pub(crate) fn old_code(&self) -> Option<&OldCode> {
        if let Oracle::Code(old) = &self.spec.as_ref()?.oracle { Some(old) } else { None }
    }

    /// What reports call the source of its expected values.
    pub(crate) fn reference_name(&self) -> &'static str {
        if self.old_code().is_some() { "the old code" } else { "the IR" }
    }

    /// The name of the file that its code is from.
    pub(crate) fn code_file(&self) -> String {
        self.image.assembly.source.path().display().to_string()
    }

    /// The literals of the instructions that it may reach, but for zeros.
    pub(crate) fn literals(&self) -> impl Iterator<Item = u32> {
        use crate::isa::Instruction;
        let code = &self.image.code;
        let literals = code.reachable(self.entry).into_iter().map(|index| match code.instructions[index] {
            Instruction::Scalar(scalar) if scalar.literal == 0 => scalar.imm.into(),
            Instruction::Scalar(scalar) => scalar.literal,
            Instruction::Vector(vector) => vector.literal,
            Instruction::Dual(dual) => dual.literal,
            _ => 0,
        });
        literals.filter(|&literal| literal != 0)
    }

    /// The format of what `binding` holds at the start or at the end, if the IR or an expression takes it for a float.
    pub(crate) fn float_format(&self, binding: &Binding, is_final: bool) -> Option<crate::term::Format> {
        if let Some(spec) = &self.spec {
            return spec.float_format(binding, is_final);
        }
        let computed: Vec<_> = self.expectations.iter().filter(|expectation| expectation.constant.is_none()).collect();
        expression::spec(&computed, self.target()).ok()?.float_format(binding, is_final)
    }

    /// The processor and wave size.
    pub fn target(&self) -> Target {
        self.image.target()
    }

    /// Starts at this function or label instead of the first instruction.
    pub fn function(mut self, name: &str) -> Result<Self> {
        self.enter(self.image.entry(name)?, Some(name.to_owned()));
        Ok(self)
    }

    pub(crate) fn place(&self, text: &str) -> Result<Place> {
        text.parse::<Place>()?.check(self.target())
    }

    /// A place, or an argument of the IR, perhaps with `@lane`.
    pub(crate) fn binding(&self, text: &str) -> Result<Binding> {
        let (name, lane) = names::split_lane(text);
        let mut arguments = self.spec.iter().flat_map(|spec| &spec.arguments);
        let names = arguments.clone().filter_map(|argument| argument.name.as_deref()).collect::<Vec<_>>().join(", ");
        match (arguments.find(|argument| argument.name.as_deref() == Some(&name)), lane) {
            (Some(argument), None) => Ok(argument.clone()),
            (Some(argument), Some(lane)) => {
                Ok(Binding { place: self.place(&format!("{}@{lane}", argument.place))?, ..argument.clone() })
            }
            (None, _) => {
                self.place(text).map(|place| Binding::whole(place, self.target())).map_err(|error| match &*names {
                    "" => error,
                    _ => {
                        Error::input(format!("`{text}` is neither a place nor an argument; the arguments are {names}"))
                    }
                })
            }
        }
    }

    /// Gives a [`Place`] a starting value: any integer, or text such as `"0xff"` or `"1.5"`.
    /// `"lane"` gives each lane of a VGPR its own number. It also takes the parts of a launch, such as `workgroup.id.x`.
    pub fn set(mut self, place: &str, value: impl Display) -> Result<Self> {
        if Launch::has_field(place.trim()) && self.binding(place).is_err() {
            let number = Value::parse(&value.to_string(), 32)
                .map_err(|error| Error::input(format!("for `{place}`, {}", error.message())))?;
            self.launch.set(place.trim(), number.number.wrapping_to())?;
            return Ok(self);
        }
        let (binding, text) = (self.binding(place)?, value.to_string());
        if text.trim().eq_ignore_ascii_case("lane") {
            if !binding.place.has_lanes() {
                return Err(Error::input(format!(
                    "`{place}` is the same in all lanes, so it cannot hold their numbers"
                )));
            }
            let numbers =
                (0..self.target().lanes() as u64).map(|lane| lane & low_bits(binding.bits).as_limbs()[0]).collect();
            self.settings.push(Setting::of(binding, ruint::Uint::ZERO).varying(numbers));
            return Ok(self);
        }
        let value = Value::parse(&text, binding.bits)
            .map_err(|error| Error::input(format!("for `{place}`, {}", error.message())))?;
        if !value.is_defined() {
            return Err(Error::input(format!("for `{place}`, `?` cannot stand in a starting value")));
        }
        self.settings.push(Setting::of(binding, value.number));
        Ok(self)
    }

    /// States a place's final value: a number, a place (its starting value), or an operation
    /// under LLVM's name, as in `"sdiv(s0, s1)"`.
    pub fn expect(mut self, place: &str, expression: impl Display) -> Result<Self> {
        let parsed = Expectation::parse(self.place(place)?, &expression.to_string(), self.target());
        self.expectations.push(parsed.map_err(|error| Error::input(format!("for `{place}`, {}", error.message())))?);
        Ok(self)
    }

    /// Fails a run that takes more instructions than this.
    pub fn max_steps(self, steps: u64) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Counts cycles and checks hazards with these latencies or, given `None`, does neither.
    pub fn timing(self, latencies: Option<Latencies>) -> Self {
        let build = |latencies| Arc::new(self.image.model_with(latencies));
        let model = latencies.map(|latencies| {
            if latencies == Latencies::default() { LazyModel::Default } else { LazyModel::Own(build(latencies)) }
        });
        Self { model, ..self }
    }

    /// Keeps the issue and stall of each of the first `instructions` that run.
    pub fn timeline(self, instructions: usize) -> Self {
        Self { timeline: instructions, ..self }
    }

    /// Chooses what unset state holds in the first run: 0 is all zeros, `u32::MAX` all ones,
    /// and any other number a random fill.
    pub fn junk(self, seed: u32) -> Self {
        Self { junk: Junk(seed), ..self }
    }

    /// Stops a run, a search or a grid of this program early, as unsupported, once `is_wanted` says so. It is asked
    /// often and from any thread, and must go on saying so.
    pub fn interrupted_when(self, is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { interrupt: Some(Arc::new(is_wanted)), ..self }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|is_wanted| is_wanted())
    }

    /// Runs to the end and judges the result. Wrong code is no error, but a finding of the outcome.
    pub fn run(&self) -> Result<Outcome> {
        self.launch.check(self.target().lanes())?;
        self.start().finish()
    }

    /// A wave that is about to run the first instruction, for stepping.
    pub fn start(&self) -> Session<'_> {
        Session::new(self)
    }

    fn model(&self) -> Option<&Model> {
        self.model.as_ref().map(|model| match model {
            LazyModel::Default => self.image.model(),
            LazyModel::Own(model) => model,
        })
    }

    /// What the expectations say, for the reference to evaluate.
    pub(crate) fn expression_spec(&self) -> Result<Spec> {
        expression::spec(&self.expectations.iter().collect::<Vec<_>>(), self.target())
    }
}

impl From<Assembly> for Program {
    fn from(assembly: Assembly) -> Self {
        let first =
            assembly.symbols.iter().take_while(|symbol| symbol.index == 0).max_by_key(|symbol| symbol.is_function);
        let function = first.map(|symbol| symbol.name.clone());
        Self::starting_at(Image::new(assembly), 0, function)
    }
}
