//! Runs consecutive workgroups of a grid side by side, on the batch engine.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::kernarg::Prepared;
use super::memory::BatchMemory;
use crate::alu::CHUNK;
use crate::batch::{self, BatchSize, Column, Frame, Plan, State, Value};
use crate::judge::{BatchStart, Program};
use crate::launch::Launch;
use crate::memory::{Contents, Device, Fills, Junk};
use crate::micro::Cell;
use crate::simd::SimdLevel;

/// The lanes of a full batch, whose registers then stay in the host's caches.
const BATCH_LANES: usize = 4096;

/// A batch is given up after this many instructions, or so many times those of the first workgroup. Workgroups that
/// wait for each other would spin for ever side by side, and do not on the interpreter.
const PATIENCE: u64 = 1 << 22;
const PATIENCE_FACTOR: u64 = 64;

/// What all threads share.
pub(super) struct Batches<'p> {
    program: &'p Program,
    plan: Plan<'p>,
    pub size: BatchSize,
    starting_lds: Arc<Contents>,
    max_steps: u64,
}

impl<'p> Batches<'p> {
    /// Batches so small that each of `jobs` threads has one. The first workgroup ran `instructions`.
    pub fn new(prepared: &'p Prepared, instructions: u64, jobs: usize) -> Self {
        let (program, lanes) = (&prepared.program, prepared.program.target().lanes());
        let waves = program.launch.waves(lanes);
        let (room, share) = (waves.next_power_of_two(), program.launch.workgroups().div_ceil(jobs as u64));
        let batch_lanes = (share.min(BATCH_LANES as u64) as usize * room * lanes).next_power_of_two();
        let size = BatchSize {
            waves: batch_lanes.clamp(2 * CHUNK, BATCH_LANES) / lanes,
            lanes,
            group_shift: room.ilog2(),
            simd: SimdLevel::default(),
        };
        // The step limit counts the instructions of all a workgroup's waves.
        let limit = program.step_limit(None).0 / waves as u64;
        Self {
            program,
            plan: Plan::new(&program.image.code, program.entry, &|_| false),
            size,
            starting_lds: Arc::new(prepared.starting_lds()),
            max_steps: limit.min(PATIENCE.max(instructions.saturating_mul(PATIENCE_FACTOR))),
        }
    }

    /// Calls `work` with a function that runs a batch of workgroups, given their numbers, and says whether they all
    /// ended. If not, `device` holds some of their stores.
    pub fn with_runner(&self, device: &Device, work: impl FnOnce(&mut dyn FnMut(Range<u64>) -> bool)) {
        let (size, junk) = (self.size, self.program.junk);
        let memory = RefCell::new(BatchMemory::new(device, &self.starting_lds, size.groups(), size.simd));
        let (common, mut frame) = (BatchStart::new(self.program, size, 0..0), Frame::new(&self.plan));
        let fills = if [Junk::ZEROS, Junk::ONES].contains(&junk) { Fills::One(junk) } else { Fills::Alike(junk.0) };
        let mut template = State::new(&self.plan, size, fills, &common.regions, &memory);
        // LDS is the only shared memory that has starting values, and it has them already.
        common.apply(&mut template, &|_, _, _| {}, |_, _, _| {});
        work(&mut |groups| {
            memory.borrow_mut().reset();
            let mut start = template.clone();
            self.place(&mut start, groups);
            let started = start.active.clone();
            let ended = batch::run(start, &mut frame, self.max_steps, &|| self.program.is_interrupted()).ended;
            ended.is_some_and(|end| {
                (0..size.waves).all(|wave| size.word(&end.active, wave, 0) == size.word(&started, wave, 0))
            })
        });
    }

    /// Gives each workgroup its ids, and turns off the waves that only fill the batch.
    fn place(&self, state: &mut State, groups: Range<u64>) {
        let (size, launch) = (self.size, self.program.launch);
        let launches: Vec<Launch> = groups.map(|number| launch.at(number)).collect();
        let by_wave = |word: &dyn Fn(&Launch, &mut [u32])| {
            let column = Column::build(size.wave_chunks(), |words| {
                words.fill(0);
                for (waves, launch) in words.chunks_mut(1 << size.group_shift).zip(&launches) {
                    word(launch, waves);
                }
            });
            let (first, all) = (column.words()[0], &column.words()[..size.waves]);
            if all.iter().all(|&word| word == first) { Value::Const(first) } else { Value::Waves(column) }
        };
        for &(slot, provided) in self.program.wiring.sgprs.iter().filter(|(_, provided)| provided.names_workgroup()) {
            let ids = by_wave(&|launch, waves| waves.fill(provided.word(launch, 0, size.lanes)));
            state.set_cell(Cell::Scalar(slot), ids, u32::MAX);
        }
        let count = launch.waves(size.lanes);
        state.active = by_wave(&|_, waves| waves[..count].fill(u32::MAX));
    }
}
