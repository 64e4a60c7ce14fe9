//! The batch engine must agree with the interpreter on random programs.

mod idioms;
mod table;

use std::cell::{Cell as Counter, RefCell};

use proptest::prelude::*;
use proptest::test_runner::{Config, FileFailurePersistence, RngSeed, TestRunner};

use super::{BatchSize, Cells, Column, Frame, Plan, State, Value};
use crate::interpreter::Workgroup;
use crate::isa::{Action, Instruction};
use crate::memory::{Accesses, Addresses, CaseMemory, Fills, Junk, Regions};
use crate::micro::{Cell, Code, FUNCTION_END, address, scalar, vector};
use crate::simd::SimdLevel;
use crate::target::Target;

/// Random instructions use only the first few registers, so that they meet. These hold addresses.
const POINTER: u8 = 32;
const STACK: u8 = 36;
const LANE_OFFSET: u8 = 12;
const MEMORY: u64 = 0x1000;
const MAX_STEPS: u64 = 200;

/// The random choices for one instruction.
#[derive(Clone, Copy, Debug)]
struct Pick {
    row: usize,
    operands: [u8; 5],
    bits: u32,
}

/// Makes instructions of some picks, each with the pick that it came from.
type Generator = fn(Target, &[Pick]) -> Vec<(Instruction, Pick)>;

/// Points each branch at an instruction near it.
fn code(target: Target, generated: Vec<(Instruction, Pick)>) -> Code {
    let (mut instructions, picks): (Vec<Instruction>, Vec<Pick>) = generated.into_iter().unzip();
    instructions.push(FUNCTION_END);
    let sizes = instructions.iter().map(|instruction| instruction.size(target) as u32);
    let offsets: Vec<u32> = sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect();
    for (index, pick) in picks.iter().enumerate() {
        if let Instruction::Scalar(branch) = &mut instructions[index]
            && let Action::Branch(_) = branch.op.row().action
        {
            let to = (index + usize::from(pick.operands[0] % 16)).saturating_sub(5).min(picks.len());
            branch.imm = (offsets[to].wrapping_sub(offsets[index + 1]) / 4) as u16;
        }
    }
    Code::new(target, instructions, offsets, Default::default(), &Default::default())
}

/// A word that is often zero, all ones or small, so that branches go both ways.
fn input(seed: u32, cell: Cell, element: usize) -> u32 {
    let random = Junk(Junk::mix(seed ^ element as u32)).word(cell, 0);
    [0, u32::MAX, random >> 26, random][Junk::mix(random) as usize % 4]
}

/// Compares the engines on one program, and gives the number of waves that the batch engine finished.
fn compare(code: &Code, size: BatchSize, seed: u32) -> Result<usize, TestCaseError> {
    let descriptor = [MEMORY as u32, 0, 200, 3 << 28].into_iter().chain(address::STACK_DESCRIPTOR);
    let mut fixed: Vec<(Cell, u32)> = (POINTER..).map(Cell::Scalar).zip(descriptor).collect();
    fixed.extend([
        (Cell::Vector(vector::VGPR + u16::from(LANE_OFFSET) + 1), 0),
        (Cell::Scalar(scalar::MODE), [0x3f0, 0x300, 0x3c7, 0x2f0, 0x205][seed as usize % 5]),
    ]);
    let scalars =
        (0..4).chain([scalar::VCC, scalar::VCC + 1]).chain((seed & 8 != 0).then_some(scalar::EXEC)).map(Cell::Scalar);
    let vectors = (0..4).map(|number| Cell::Vector(vector::VGPR + number));
    let varied: Vec<Cell> = scalars.chain(vectors).chain([Cell::Global(MEMORY)]).collect();
    let lanes = |cell: Cell| if cell.has_lanes() && seed & 16 != 0 { size.lanes } else { 1 };
    let lane_offset = Cell::Vector(vector::VGPR + u16::from(LANE_OFFSET));

    // What is not observed is not computed, or only in some lanes, and that must harm nothing else.
    let is_observed = |cell| seed & 32 == 0 || Junk(seed).word(cell, 0) & 3 == 0;
    let plan = Plan::new(code, 0, &is_observed);
    let (fills, regions) = (if seed & 64 == 0 { Fills::Alike(seed) } else { Fills::ByLane(seed) }, Regions::default());
    let shared = RefCell::new(CaseMemory::new(size.simd));
    shared.borrow_mut().start(size.waves, size.lanes, fills, &regions, true);
    let mut start = State::new(&plan, size, fills, &regions, &shared);
    fixed.iter().for_each(|&(cell, word)| start.set_cell(cell, Value::Const(word), u32::MAX));
    start.set_cell(lane_offset, size.by_lane(|lane| 3 * lane as u32), u32::MAX);
    for &cell in &varied {
        let column = Column::from_words(
            &(0..size.waves * lanes(cell)).map(|element| input(seed, cell, element)).collect::<Vec<_>>(),
        );
        if let Cell::Global(address) = cell {
            let access =
                Accesses { addresses: Addresses::Same(address), on: &vec![1; size.waves], bytes: 4, group_shift: 0 };
            shared.borrow_mut().set(access, column.words(), u32::MAX);
            continue;
        }
        start.set_cell(cell, if lanes(cell) > 1 { Value::Lanes(column) } else { Value::Waves(column) }, u32::MAX);
    }
    let Some(mut end) = super::run(start, &mut Frame::new(&plan), MAX_STEPS, &|| false).ended else { return Ok(0) };

    let registers = (0..=scalar::EXCEPTIONS)
        .map(Cell::Scalar)
        .chain((0..10).map(|number| Cell::Vector(vector::VGPR + number)))
        .filter(|cell| is_observed(*cell));
    let memory = (0..64).flat_map(|dword| {
        [MEMORY + 4 * dword, 4 * dword, address::local(4 * dword as u32)]
            .map(Cell::Global)
            .into_iter()
            .chain([Cell::Private(4 * dword as u32)])
    });
    let results: Vec<(Cell, Value)> = registers.chain(memory).map(|cell| (cell, end.cell(cell))).collect();
    let ended: Vec<usize> = (0..size.waves).filter(|&wave| size.word(&end.active, wave, 0) != 0).collect();
    for &number in &ended {
        let mut wave = Workgroup::new(code, 0, 1, fills.nth(number));
        for lane in 0..size.lanes {
            let inputs =
                varied.iter().map(|&cell| (cell, input(seed, cell, number * lanes(cell) + lane % lanes(cell))));
            inputs
                .chain(fixed.iter().copied())
                .chain([(lane_offset, 3 * lane as u32)])
                .for_each(|(cell, word)| wave.set_cell(cell, lane, word, u32::MAX));
        }
        prop_assert!(
            wave.run(code, MAX_STEPS, &mut [()]).is_some_and(|stop| stop.is_proper()),
            "{:#?}",
            code.instructions
        );
        for (cell, value) in &results {
            for lane in 0..if cell.has_lanes() { size.lanes } else { 1 } {
                let listing = || code.instructions.iter().map(|found| format!("{found:?}\n")).collect::<String>();
                prop_assert_eq!(
                    size.word(value, number, lane),
                    wave.cell(*cell, lane),
                    "{:?} in lane {} of wave {}\n{}",
                    cell,
                    lane,
                    number,
                    listing()
                );
            }
        }
    }
    Ok(ended.len())
}

/// Compares the engines at every SIMD level, on programs of fewer than `length` picks.
fn agree(generate: Generator, targets: Vec<Target>, length: usize, cases: u32) {
    const WAVES: usize = 4;
    let pick = (0..100_000usize, any::<[u8; 5]>(), any::<u32>()).prop_map(|(row, operands, bits)| Pick {
        row,
        operands,
        bits,
    });
    let strategy = (prop::sample::select(targets), prop::collection::vec(pick, 1..length), any::<u32>());
    let failure_persistence = Some(Box::new(FileFailurePersistence::Direct("proptest-regressions/batch.txt")) as _);
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let (tried, finished) = (Counter::new(0), Counter::new(0));
    let result =
        TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence, ..Config::default() }).run(
            &strategy,
            |(target, picks, seed)| {
                let code = code(target, generate(target, &picks));
                for simd in SimdLevel::available() {
                    let size = BatchSize { waves: WAVES, lanes: target.lanes(), group_shift: 0, simd };
                    tried.set(tried.get() + WAVES);
                    finished.set(finished.get() + compare(&code, size, seed)?);
                }
                Ok(())
            },
        );
    result.unwrap_or_else(|error| panic!("{error}"));
    // An engine that abandoned everything would agree too.
    assert!(finished.get() * 2 > tried.get(), "only {} of {} waves finished", finished.get(), tried.get());
}

/// These processors, and the last in wave64 too.
fn targets(names: &[&str]) -> Vec<Target> {
    let mut targets: Vec<Target> = names.iter().map(|name| name.parse().unwrap()).collect();
    targets.push(targets[names.len() - 1].with_attributes("+wavefrontsize64").unwrap());
    targets
}

#[test]
fn the_engines_agree_over_the_whole_table() {
    let names = ["gfx600", "gfx803", "gfx900", "gfx950", "gfx1010", "gfx1200", "gfx1100"];
    agree(table::instructions, targets(&names), 16, 1500);
}

#[test]
fn the_engines_agree_where_masks_modes_and_loops_meet() {
    agree(idioms::instructions, targets(&["gfx1010"]), 12, 4000);
}

#[test]
fn the_engines_agree_on_indexed_registers() {
    agree(idioms::indexing, ["gfx803", "gfx900"].map(|name| name.parse().unwrap()).to_vec(), 8, 400);
}

#[test]
fn the_engines_agree_where_the_interpreter_fuses_pairs() {
    agree(idioms::pairs, targets(&["gfx1010"]), 6, 600);
}
