//! Lowering a function to a program of columns: calls are inlined, vectors become scalars, and
//! poison, undef and undefined behaviour become columns of their own.

mod amdgcn;
mod atomics;
mod buffers;
mod calls;
mod cfg;
mod dispatch;
mod events;
mod float;
mod flow;
mod hwreg;
mod integer;
mod intrinsics;
mod lanes;
mod memory;
mod outputs;
mod overlaps;
mod pointers;
mod scalar;
mod transfers;
mod values;
mod whole_wave;

use std::ops::Range;

use ruint::aliases::U256;
use rustc_hash::FxHashMap;

use self::float::{AssumedMode, FloatRules, Shape};
pub(crate) use self::float::{FloatOptions, Widening};
use self::hwreg::{Register, Registers};
pub(crate) use self::pointers::DYNAMIC_LDS;
pub(super) use self::scalar::Scalar;
use super::aim::{Inputs, Source};
use super::syntax::{Function, Module, Operand};
use super::{Facts, Needs, Reference, Type};
use crate::error::{Error, Result, suggestion};
use crate::memory::Trouble;
use crate::target::Target;
use crate::term::{Column, Format, Given, Graph, Object, Op, Sink};

/// Bounds the nodes and scalars of one function, with its calls inlined.
const MAX_WORK: usize = 1 << 21;

type Leaves<'g> = Vec<Scalar<'g>>;

/// What a function does somewhere in it that bears on all the rest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Effects {
    sets_mode: bool,
    /// Whether it may raise exception flags that the IR does not account for.
    raises_flags: bool,
    reads_flags: bool,
    /// The latitude of the floats that its loops carry.
    carried: Shape,
    /// Whether it stores a float that follows the code, and whether it may load what it has stored.
    follows_stores: bool,
    reloads: bool,
}

/// The state of one function's lowering.
pub(super) struct Lowering<'g> {
    graph: &'g Graph,
    module: &'g Module,
    target: Target,
    work: usize,
    names_values: bool,
    /// What an earlier pass found, and what this one has.
    assumed: Effects,
    found: Effects,

    /// The elements whose path leads here, whether or not they are active.
    mask: Column<'g>,
    /// Whether lane operations take every lane to be on.
    is_whole_wave: bool,
    callers: Vec<&'g str>,
    float_rules: FloatRules,
    options: FloatOptions,
    /// A variable for the worst error of each element's approximations, once there is one.
    worst_error: Option<Column<'g>>,
    assumed_mode: AssumedMode,
    loop_depth: usize,
    /// A variable that counts each element's loop iterations.
    iterations: Column<'g>,
    /// One that counts its events.
    events: Column<'g>,
    /// How many events have been lowered.
    opened_events: usize,
    max_iterations: Column<'g>,
    /// Where in the text the present instruction starts.
    position: usize,
    registers: Registers<'g>,

    has_stored: bool,
    spans: overlaps::Spans<'g>,
    /// Whether it has put a float with latitude in LDS or on the stack.
    has_parked_floats: bool,
    /// Whether the last instruction was a fence that releases all memory to the workgroup.
    has_released: bool,
    /// Whether a function that is being inlined has `noalias` arguments.
    has_unshared_arguments: bool,
    objects: Vec<Object>,
    /// The allocas of variable size, each with a variable that holds it.
    dynamic_sizes: Vec<(Column<'g>, Column<'g>)>,
    private_bytes: u64,
    global_bytes: u64,
    global_numbers: FxHashMap<&'g str, u32>,
    unfilled_globals: Vec<(usize, &'g Operand)>,

    argument_leaves: usize,
    argument_words: usize,
    /// The first argument word of each load that has an input, and how many loads there have been.
    load_words: Vec<usize>,
    load_count: usize,
    result_words: usize,
    /// The first type-based alias tag.
    alias_tag: Option<String>,

    inputs: Inputs,
    /// The two sides of each comparison.
    boundaries: Vec<[Column<'g>; 2]>,
    facts: Facts,
}

impl Module {
    /// Makes the reference for the function `name`, given without `@`.
    pub(crate) fn compile(&self, name: &str, target: Target, options: &FloatOptions) -> Result<Reference> {
        self.compile_naming(name, target, options, false)
    }

    /// With `names_values`, the reference lists each value that it computes.
    pub(crate) fn compile_naming(
        &self,
        name: &str,
        target: Target,
        options: &FloatOptions,
        names_values: bool,
    ) -> Result<Reference> {
        let function = self.function(name).ok_or_else(|| {
            let names = self.functions().map(|signature| signature.name.as_str());
            Error::input(format!("the IR defines no function `{name}`{}", suggestion(name, names)))
        })?;
        let mut assumed = Effects::default();
        loop {
            let graph = Graph::default();
            let mut lowering = Lowering::new(&graph, self, target);
            (lowering.assumed, lowering.names_values) = (assumed, names_values);
            lowering.options = options.clone();
            lowering.entry(function).map_err(|error| lowering.locate(error, &function.span))?;
            // What bears on all of a function takes another pass.
            if lowering.effects() == assumed {
                return lowering.finish();
            }
            assumed = lowering.effects();
        }
    }
}

impl<'g> Lowering<'g> {
    pub(super) fn new(graph: &'g Graph, module: &'g Module, target: Target) -> Self {
        Self {
            graph,
            module,
            target,
            work: 0,
            names_values: false,
            assumed: Effects::default(),
            found: Effects::default(),
            mask: graph.ones(1),
            is_whole_wave: false,
            callers: Vec::new(),
            float_rules: FloatRules::default(),
            options: FloatOptions::default(),
            worst_error: None,
            assumed_mode: AssumedMode::default(),
            loop_depth: 0,
            iterations: graph.node(Op::Variable, 32, &[]),
            events: graph.node(Op::Variable, 32, &[]),
            opened_events: 0,
            max_iterations: graph.node(Op::Given(Given::MaxIterations), 32, &[]),
            position: 0,
            registers: Registers::new(graph),
            has_stored: false,
            spans: Default::default(),
            has_parked_floats: false,
            has_released: false,
            has_unshared_arguments: false,
            objects: vec![Object::Constant(0, Vec::new())],
            dynamic_sizes: Vec::new(),
            private_bytes: 0,
            global_bytes: 0,
            global_numbers: FxHashMap::default(),
            unfilled_globals: Vec::new(),
            argument_leaves: 0,
            argument_words: 0,
            load_words: Vec::new(),
            load_count: 0,
            result_words: 0,
            alias_tag: None,
            inputs: Inputs::default(),
            boundaries: Vec::new(),
            facts: Facts::default(),
        }
    }

    /// What this pass and the earlier ones have found, as far as it matters.
    fn effects(&self) -> Effects {
        let (found, assumed, has_floats) = (self.found, self.assumed, self.facts.needs.contains(Needs::FLOATS));
        Effects {
            sets_mode: assumed.sets_mode || found.sets_mode && has_floats,
            raises_flags: assumed.raises_flags || found.raises_flags && found.reads_flags,
            reads_flags: assumed.reads_flags || found.reads_flags && has_floats,
            carried: assumed.carried.or(found.carried),
            follows_stores: false,
            reloads: assumed.reloads || found.follows_stores && found.reloads,
        }
    }

    fn entry(&mut self, function: &'g Function) -> Result<()> {
        let (mut args, widening) = (Vec::new(), self.options.widening);
        for param in &function.signature.params {
            if let Some(ty) = param.by_value() {
                args.push(vec![self.copied_argument(param, ty)?]);
                continue;
            }
            let leaves = values::checked_leaves(&param.ty)?;
            self.spend(leaves.len())?;
            let descriptors =
                (self.argument_leaves..).zip(&leaves).filter(|(_, leaf)| matches!(leaf, Type::Pointer(7 | 8)));
            self.facts.descriptors.extend(descriptors.map(|(number, _)| vec![number]));
            let argument = |(leaf, widened): (&Type, _)| match widened {
                Some(format) => self.widened_argument(format),
                None => self.argument(leaf.bits()),
            };
            args.push(leaves.iter().zip(widening.formats(&param.ty)).map(argument).collect());
        }
        let (types, ty) = (values::checked_leaves(&function.signature.result.ty)?, &function.signature.result.ty);
        for ((leaf, ty), widened) in self.inline(function, args)?.into_iter().zip(types).zip(widening.formats(ty)) {
            let leaf = widened.map_or(leaf, |format| self.widened_result(leaf, format));
            self.result(leaf, widened.map_or(Format::of(&ty), |_| Some(Format::Single)));
        }
        for (register, sink) in [(Register::Mode, Sink::Mode), (Register::Flags, Sink::Trapsts)] {
            if self.registers.is_written[register as usize] {
                self.facts.needs |= if sink == Sink::Mode { Needs::SETS_MODE } else { Needs::SETS_FLAGS };
                let content = self.register(register);
                self.graph.effect(Op::Output(sink), &[content.value, !content.undefined]);
            }
        }
        self.facts.rounds_dynamically = self.assumed_mode.rounds_dynamically();
        // A kernel's MODE is the compiler's doing.
        if !function.signature.convention.ends_with("_kernel") {
            self.skip_unexpected_mode();
        }
        self.fill_globals()
    }

    /// The next leaf of the arguments.
    pub(super) fn argument(&mut self, bits: u32) -> Scalar<'g> {
        let column = self.graph.node(Op::Argument(self.argument_words), bits, &[]);
        self.inputs.insert(column, Source::Argument(self.argument_leaves));
        self.argument_leaves += 1;
        self.argument_words += bits.div_ceil(32) as usize;
        column.into()
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work + 1;
        if self.work + self.graph.nodes().len() > MAX_WORK {
            return Err(Error::unsupported(format!("the function needs more than {MAX_WORK} terms")));
        }
        Ok(())
    }

    /// Points an error at `span`, unless it has a place.
    fn locate(&self, error: Error, span: &Range<usize>) -> Error {
        if error.location().is_some() { error } else { error.at(&self.module.source, span.clone()) }
    }

    fn variable(&self, bits: u32) -> Column<'g> {
        self.graph.node(Op::Variable, bits, &[])
    }

    /// The elements that get here, are active, and have not been skipped.
    fn running(&self) -> Column<'g> {
        self.graph.node(Op::Alive, 1, &[]) & self.mask
    }

    /// Marks undefined behaviour in the elements that get here and meet `condition`.
    fn skip_if(&self, condition: Column<'g>) {
        self.skip_for(Trouble::UNDEFINED, condition);
    }

    fn skip_for(&self, trouble: Trouble, condition: Column<'g>) {
        let skipped = self.mask & condition;
        if !skipped.is_never_set() {
            self.graph.effect(Op::Skip(trouble), &[skipped]);
        }
    }

    /// One of the function's own integers.
    pub(super) fn constant(&mut self, bits: u32, value: U256) -> Scalar<'g> {
        let column = self.graph.wide_constant(bits, value);
        self.facts.constants.extend(column.as_constant().and_then(|value| u128::try_from(value).ok()));
        column.into()
    }

    /// Notes those of `leaves`, a value of type `ty`, that are floats and come straight from an input.
    fn note_floats(&mut self, ty: &Type, leaves: &[Scalar<'g>]) {
        if ty.is_float() {
            let format = Format::of(ty.scalar());
            self.facts.float_uses.extend(leaves.iter().filter_map(|leaf| self.inputs.field(leaf.value).zip(format)));
        }
    }

    /// Notes that it matters which of two values is the greater.
    fn note_boundary(&mut self, a: Column<'g>, b: Column<'g>) {
        if a.bits > 1 {
            self.boundaries.push([a, b]);
        }
    }

    fn note_narrow_use(&mut self, column: Column<'g>) {
        self.facts.narrow_uses.extend(self.inputs.field(column));
    }
}
