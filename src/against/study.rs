//! Trial runs of the old code, and where each of their values comes from.

use indexmap::IndexSet;

use super::live::{is_merge, live_in};
use crate::alu::Func;
use crate::interpreter::{Dataflow, Making, NO_NODE, NodeId};
use crate::judge::Program;
use crate::memory::{Junk, LoadKey, load_key};
use crate::micro::address::{Access, KERNARG};
use crate::micro::{Cell, Micro, Word};

/// How many trial runs there are, and how long each may be.
const RUNS: u32 = 16;
const MAX_NODES: usize = 30_000;

/// How many bytes of a kernel's arguments are given values.
const TRIED_BYTES: u64 = 256;

/// Something that the code does not compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// A register, or a dword of the stack or of a kernel's arguments.
    Cell(Cell),
    /// What a step loads from other memory.
    Load(LoadKey),
}

/// Some origins, by their numbers. Those past the last bit are not followed.
pub(super) type Origins = u128;

/// One trial run.
pub(super) struct Run {
    pub flow: Dataflow,
    /// For each node that is an origin, its number.
    pub own: Vec<Option<usize>>,
    /// For each node, the origins that it comes from.
    pub origins: Vec<Origins>,
    /// The words of each result.
    pub results: Vec<Vec<NodeId>>,
}

/// All the trial runs, and the origins that they met.
pub(super) struct Study {
    pub program: Program,
    pub runs: Vec<Run>,
    /// In the order that they were met.
    pub origins: IndexSet<Origin>,
}

/// The numbers of some origins.
pub(super) fn numbers(origins: Origins) -> impl Iterator<Item = usize> + Clone {
    (0..Origins::BITS as usize).filter(move |number| origins >> number & 1 != 0)
}

/// What input `number` is in a run: small so that guards pass and loops end, zero, or anything.
fn trial_value(run: u32, number: u32) -> u32 {
    let noise = Junk::mix(Junk::mix(run) ^ number);
    match run {
        0 => 8,
        1 => 0,
        2 => 1 + number % 2 * 2,
        3 | 4 => noise % 13 + 1,
        5..=7 => [0, noise % 7, noise % 61, noise][noise as usize >> 30],
        _ => noise,
    }
}

impl Study {
    /// Runs the first lane of `program`, whose inputs are not known yet.
    pub fn of(program: &Program) -> Self {
        let mut study = Self { program: program.clone(), runs: Vec::new(), origins: IndexSet::new() };
        let arguments = (KERNARG..KERNARG + TRIED_BYTES).step_by(4).map(Cell::Global);
        let cells: Vec<Cell> = live_in(program).into_iter().chain(arguments).collect();
        for run in 0..RUNS {
            let mut start = program.starting_workgroup(if run % 4 == 1 { Junk::ZEROS } else { Junk(run + 1) });
            start.waves.truncate(1);
            start.stops.truncate(1);
            for (cell, word) in Word::EXEC.iter().filter_map(|word| word.cell()).zip([1, 0]) {
                start.set_cell(cell, 0, word, u32::MAX);
            }
            let unset: Vec<Cell> = cells.iter().copied().filter(|&cell| !start.is_known(cell, 0, 1)).collect();
            (0..).zip(&unset).for_each(|(number, &cell)| start.set_cell(cell, 0, trial_value(run, number), u32::MAX));
            program.preload(&mut start);
            study.add(Dataflow::of(&program.image.code, start, MAX_NODES), &unset);
        }
        study
    }

    pub fn step(&self, run: &Run, id: NodeId) -> Option<&Micro> {
        let node = run.flow.node(id);
        self.program.image.code.steps(node.instruction as usize).get(usize::from(node.step))
    }

    pub fn access(&self, run: &Run, id: NodeId) -> Option<&Access> {
        match self.step(run, id)? {
            Micro::Memory(access) => Some(access),
            Micro::Atomic(atomic) => Some(&atomic.access),
            _ => None,
        }
    }

    /// `given` is the cells that were set only for the trial.
    fn add(&mut self, mut flow: Dataflow, given: &[Cell]) {
        let results = self.program.spec.iter().flat_map(|spec| &spec.results);
        let results = results.map(|(result, _)| flow.finals(&result.slices, result.place.lane.map_or(0, usize::from)));
        let mut run = Run { results: results.collect(), flow, own: Vec::new(), origins: Vec::new() };
        let provided = &run.flow.end.memory.regions.provided;
        for id in run.flow.ids() {
            let node = run.flow.node(id);
            let preloaded =
                |cell: Cell| self.program.wiring.preloads.iter().find(|(slot, _)| Cell::Scalar(*slot) == cell);
            let is_fresh = |source: NodeId| {
                let source = run.flow.node(source);
                source.making == Making::Start { is_set: false }
                    && matches!(source.cell(), Some(Cell::Global(at)) if !provided.contains(&at))
            };
            let origin = match (node.making, node.cell()) {
                (Making::Start { .. }, Some(cell)) if let Some(&(_, at)) = preloaded(cell) => {
                    Some(Origin::Cell(Cell::Global(at)))
                }
                (Making::Start { .. }, Some(Cell::Global(at))) if !provided.contains(&at) => None,
                (Making::Start { is_set }, Some(cell)) if !is_set || given.contains(&cell) => Some(Origin::Cell(cell)),
                (Making::Load, _) if run.flow.sources(id).skip(1).any(is_fresh) => {
                    self.access(&run, id).map(|access| Origin::Load(load_key(access)))
                }
                _ => None,
            };
            let own = origin.map(|origin| self.origins.insert_full(origin).0);
            // Where a value was loaded from is no part of it, and neither is what a merge keeps of a start.
            let keeps_start = |source: NodeId| {
                source == node.inputs[4]
                    && !run.flow.node(source).is_computed()
                    && self.step(&run, id).is_some_and(is_merge)
            };
            let skipped = usize::from(matches!(node.making, Making::Load | Making::Store));
            let sources = run.flow.sources(id).skip(skipped).filter(|&source| !keeps_start(source));
            let inherited = sources.fold(0, |all, source| all | run.origins[source as usize]);
            run.origins.push(own.map_or(inherited, |number| (1 as Origins).unbounded_shl(number as u32)));
            run.own.push(own);
        }
        self.runs.push(run);
    }

    /// Each node of each run.
    pub fn nodes(&self) -> impl Iterator<Item = (&Run, NodeId)> {
        self.runs.iter().flat_map(|run| run.flow.ids().map(move |id| (run, id)))
    }

    /// The origins of what decides a path or an address, is stored, or is computed for a result.
    pub fn telling(&self) -> Origins {
        let tells = |(run, id): &(&Run, NodeId)| {
            let node = run.flow.node(*id);
            let is_result = node.is_computed() && run.results.iter().any(|words| words.contains(id));
            node.steers() || node.making == Making::Address || run.flow.is_shared_store(*id) || is_result
        };
        self.nodes().filter(tells).fold(0, |all, (run, id)| all | run.origins[id as usize])
    }

    /// Whether the code has all that it needs when it is started as a kernel, and leaves its arguments alone.
    pub fn fits_kernel(&self) -> bool {
        let is_register =
            |number: usize| matches!(self.origins[number], Origin::Cell(Cell::Scalar(_) | Cell::Vector(_)));
        let changes_arguments = |(run, id): (&Run, NodeId)| {
            let is_argument = |at: u64| (KERNARG..KERNARG + TRIED_BYTES).contains(&at);
            run.flow.is_shared_store(id)
                && matches!(run.flow.node(id).cell(), Some(Cell::Global(at)) if is_argument(at))
        };
        !numbers(self.telling()).any(is_register) && !self.nodes().any(changes_arguments)
    }
}

impl Run {
    /// The origins that a node is a copy of or, with `adds`, has added something to.
    pub fn carriers(&self, id: NodeId, adds: bool) -> Vec<(usize, NodeId)> {
        use Func::*;
        /// Loops that step a pointer are not followed all the way.
        const MAX_VISITS: usize = 256;
        let (mut found, mut open) = (Vec::new(), IndexSet::from([id]));
        for position in 0..MAX_VISITS {
            let Some(&id) = open.get_index(position) else { break };
            if id == NO_NODE {
                continue;
            } else if let Some(number) = self.own[id as usize] {
                found.push((number, id));
                continue;
            }
            let (node, all) = (self.flow.node(id), self.flow.node(id).inputs);
            let arguments = |numbers: &[usize], is_wide: bool| {
                let word = if is_wide { usize::from(node.word) } else { 0 };
                numbers.iter().filter(|_| node.word < 2).map(|number| all[2 * number + word]).collect()
            };
            let has_constant = all[0] == NO_NODE || all[2] == NO_NODE;
            let next: Vec<NodeId> = match node.making {
                Making::Move => vec![all[0]],
                Making::Load | Making::Store => vec![all[1]],
                Making::Alu(Mov32 | Select32) => arguments(&[0, 1], false),
                Making::Alu(Mov64 | Select64) => arguments(&[0, 1], true),
                // Masks and signs.
                Making::Alu(And32 | Xor32 | Or32) if has_constant => arguments(&[0, 1], false),
                _ if !adds => Vec::new(),
                Making::Alu(Add32 | AddCarryOut | AddCarry | AddOverflow | Or32) => arguments(&[0, 1], false),
                Making::Alu(Add3) => arguments(&[0, 1, 2], false),
                Making::Alu(Add64 | Or64) => arguments(&[0, 1], true),
                Making::Alu(Sub32 | SubBorrowOut | SubBorrow | SubOverflow) => arguments(&[0], false),
                Making::Alu(Sub64) => arguments(&[0], true),
                Making::Alu(LshlAdd32 | MadU24 | MadI24) => arguments(&[2], false),
                Making::Alu(LshlAdd64 | MadU64 | MadI64) => arguments(&[2], true),
                _ => Vec::new(),
            };
            open.extend(next);
        }
        found
    }
}
