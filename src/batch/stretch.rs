//! Runs a list of ALU calls whose operands were resolved beforehand.

use super::engine::Step;
use super::plan::Plan;
use super::shape::{Extent, Shape};
use super::state::State;
use super::value::{Column, Value, charge_pass};
use crate::alu::{Chunk, Columns, FloatEnv, Func, Mode};
use crate::wave::micro::{Pair, Word};

/// A value from before the stretch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Word(Word),
    /// A flag for each lane of a mask.
    Flags(Pair),
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Input(Input),
    Slot(u32),
}

/// Where a value goes after the stretch.
#[derive(Clone, Copy)]
pub(super) enum Output {
    /// A scalar, or a VGPR of which nobody reads the lanes that are off.
    Whole(Word),
    ActiveLanes(Word),
    /// The value is a flag for each lane.
    Mask(Pair),
}

/// A call on slots of the [`Frame`]. No result shares one with an argument.
pub(super) struct Call {
    pub func: Func,
    pub args: [[u32; 2]; 3],
    pub results: [Option<u32>; 3],
}

pub(super) struct Stretch {
    pub inputs: Vec<(u32, Input)>,
    pub calls: Vec<Call>,
    pub outputs: Vec<(Source, Output)>,
    /// How many slots of the frame it needs.
    pub slots: usize,
    pub has_floats: bool,
    pub sets_mode: bool,
}

#[derive(Clone, Default)]
struct Slot {
    column: Column,
    extent: Extent,
}

/// One thread's scratch space for the stretches of a plan.
pub(crate) struct Frame {
    /// The plan's literals, and then the values of the stretch that is running.
    slots: Vec<Slot>,
    literals: usize,
    outputs: Vec<Value>,
}

impl Frame {
    pub fn new(plan: &Plan) -> Self {
        let slot = |word: &u32| Slot { column: Column::splat(*word), extent: Extent::empty() };
        Self { slots: plan.literals.iter().map(slot).collect(), literals: plan.literals.len(), outputs: Vec::new() }
    }

    #[inline(always)]
    fn call(&mut self, call: &Call, shape: Shape, env: FloatEnv) {
        let mixed = call.args.as_flattened().iter().map(|&slot| self.slots[slot as usize].extent).collect::<Extent>();
        let extent = mixed.joined();
        let chunks = shape.chunks(extent);
        let mut results = [Column::EMPTY; 3];
        for (result, slot) in results.iter_mut().zip(call.results) {
            if let Some(slot) = slot {
                std::mem::swap(result, &mut self.slots[slot as usize].column);
                result.resize(chunks);
                charge_pass(chunks);
            }
        }
        let spread;
        let mut args: [[&[Chunk]; 2]; 3] = [[&[]; 2]; 3];
        for (arg, &slot) in args.as_flattened_mut().iter_mut().zip(call.args.as_flattened()) {
            *arg = self.slots[slot as usize].column.chunks();
        }
        if mixed.contains(Extent::WAVES) && mixed.has_lanes() {
            spread = self.spread(call, shape);
            for (arg, column) in args.as_flattened_mut().iter_mut().zip(spread.as_flattened()) {
                *arg = column.as_ref().map_or(*arg, Column::chunks);
            }
        }
        let [low, high, flag] = &mut results;
        let columns = &mut Columns { chunks, args, results: [low.chunks_mut(), high.chunks_mut(), flag.chunks_mut()] };
        call.func.apply(shape.simd, env, columns);
        for (result, slot) in results.iter_mut().zip(call.results) {
            if let Some(slot) = slot {
                let slot = &mut self.slots[slot as usize];
                std::mem::swap(result, &mut slot.column);
                slot.extent = extent;
            }
        }
    }

    /// A word for each lane, of those arguments that have one for each wave.
    #[inline(never)]
    fn spread(&self, call: &Call, shape: Shape) -> [[Option<Column>; 2]; 3] {
        let spread = |slot: &Slot| (slot.extent == Extent::WAVES).then(|| shape.spread(slot.column.words()));
        call.args.map(|pair| pair.map(|slot| spread(&self.slots[slot as usize])))
    }
}

impl State<'_> {
    fn input(&mut self, input: Input) -> Value {
        match input {
            Input::Word(word) => self.read(word),
            Input::Flags(mask) => self.unpack(mask),
        }
    }

    pub(super) fn run_stretch(&mut self, stretch: &Stretch, frame: &mut Frame) -> Step {
        let shape = self.shape;
        let env = if stretch.has_floats { self.float_env()? } else { FloatEnv::new(Mode::empty(), false) };
        frame.slots.resize_with(stretch.slots, Slot::default);
        for &(slot, input) in &stretch.inputs {
            let value = self.input(input);
            frame.slots[slot as usize] = Slot { extent: value.extent(), column: shape.column(&value, false) };
        }
        for call in &stretch.calls {
            frame.call(call, shape, env);
        }
        // An output may be a register that another overwrites, so all are read first.
        frame.outputs.extend(stretch.outputs.iter().map(|(source, _)| match *source {
            Source::Input(input) => self.input(input),
            Source::Slot(slot) => {
                let Slot { column, extent } = frame.slots[slot as usize].clone();
                Value::new(column, extent)
            }
        }));
        frame.slots.truncate(frame.literals);
        for (value, (_, output)) in frame.outputs.drain(..).zip(&stretch.outputs) {
            match *output {
                Output::Whole(word) => self.put(word.cell()?, value),
                Output::ActiveLanes(word) => self.write(word, value),
                Output::Mask(dst) => self.pack(dst, value),
            }
        }
        if stretch.sets_mode { self.check_mode() } else { Some(()) }
    }
}
