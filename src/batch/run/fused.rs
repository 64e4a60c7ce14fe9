//! Runs a list of ALU calls whose operands were resolved beforehand.

use super::engine::Step;
use super::state::State;
use crate::alu::{CHUNK, Chunk, Columns, FloatEnv, Mode};
use crate::batch::compile::fused::{Call, FusedOps, Input, Output, Source};
use crate::batch::compile::plan::Plan;
use crate::batch::size::BatchSize;
use crate::batch::value::{Column, Extent, Value, charge, charge_pass};

/// What an element costs in a function that does not vectorise, in the units of [`work`](crate::batch::work).
const ONE_BY_ONE_WORK: u64 = 6;

#[derive(Clone, Default)]
struct Slot {
    column: Column,
    extent: Extent,
}

/// One thread's scratch space for the fused operations of a plan.
pub(crate) struct Frame {
    /// The plan's literals, and then the values of the fused run that is running.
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
    fn call(&mut self, call: &Call, size: BatchSize, env: FloatEnv) {
        let mixed = call.args.as_flattened().iter().map(|&slot| self.slots[slot as usize].extent).collect::<Extent>();
        let extent = mixed.joined();
        let chunks = size.chunks(extent);
        let mut results = [Column::EMPTY; 3];
        for (result, slot) in results.iter_mut().zip(call.results) {
            if let Some(slot) = slot {
                std::mem::swap(result, &mut self.slots[slot as usize].column);
                result.resize(chunks);
                charge_pass(chunks);
            }
        }
        if !call.func.vectorises(env) {
            charge(ONE_BY_ONE_WORK * (chunks * CHUNK) as u64);
        }
        let spread;
        let mut args: [[&[Chunk]; 2]; 3] = [[&[]; 2]; 3];
        for (arg, &slot) in args.as_flattened_mut().iter_mut().zip(call.args.as_flattened()) {
            *arg = self.slots[slot as usize].column.chunks();
        }
        if mixed.contains(Extent::WAVES) && mixed.has_lanes() {
            spread = self.spread(call, size);
            for (arg, column) in args.as_flattened_mut().iter_mut().zip(spread.as_flattened()) {
                *arg = column.as_ref().map_or(*arg, Column::chunks);
            }
        }
        let [low, high, flag] = &mut results;
        let columns = &mut Columns { chunks, args, results: [low.chunks_mut(), high.chunks_mut(), flag.chunks_mut()] };
        call.func.apply(size.simd, env, columns);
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
    fn spread(&self, call: &Call, size: BatchSize) -> [[Option<Column>; 2]; 3] {
        let spread = |slot: &Slot| (slot.extent == Extent::WAVES).then(|| size.spread(slot.column.words()));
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

    pub(super) fn run_fused(&mut self, fused: &FusedOps, frame: &mut Frame) -> Step {
        let size = self.size;
        let env = if fused.has_floats { self.float_env()? } else { FloatEnv::new(Mode::empty(), false) };
        frame.slots.resize_with(fused.slots, Slot::default);
        for &(slot, input) in &fused.inputs {
            let value = self.input(input);
            frame.slots[slot as usize] = Slot { extent: value.extent(), column: size.column(&value, false) };
        }
        for call in &fused.calls {
            frame.call(call, size, env);
        }
        // An output may be a register that another overwrites, so all are read first.
        frame.outputs.extend(fused.outputs.iter().map(|(source, _)| match *source {
            Source::Input(input) => self.input(input),
            Source::Slot(slot) => {
                let Slot { column, extent } = frame.slots[slot as usize].clone();
                Value::new(column, extent)
            }
        }));
        frame.slots.truncate(frame.literals);
        for (value, (_, output)) in frame.outputs.drain(..).zip(&fused.outputs) {
            match *output {
                Output::Whole(word) => self.put(word.cell()?, value),
                Output::ActiveLanes(word) => self.write(word, value),
                Output::Mask(dst) => self.pack(dst, value),
            }
        }
        if fused.sets_mode { self.check_mode() } else { Some(()) }
    }
}
