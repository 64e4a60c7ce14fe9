//! The batch engine must agree with the interpreter on random programs over the whole table.

use std::cell::Cell as Counter;

use proptest::prelude::*;
use proptest::test_runner::{Config, FileFailurePersistence, RngSeed, TestRunner};

use super::{Column, Frame, Plan, Shape, State, Value};
use crate::isa::*;
use crate::simd::SimdLevel;
use crate::target::Target;
use crate::wave::micro::{scalar, vector};
use crate::wave::{Cell, Code, FUNCTION_END, Junk, Stop, Wave, address};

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

fn sgpr(pick: u8, ty: Type, target: Target) -> Operand {
    let number = [0, 1, 2, 3, 4, 6, scalar::VCC, scalar::EXEC][usize::from(pick % 8)];
    Operand::Sgpr(Sgpr(if ty.dwords(target) > 1 { number & !1 } else { number }))
}

fn source(pick: u8, ty: Type, vector: bool, target: Target) -> Operand {
    match pick / 8 % 8 {
        _ if ty == Type::None => Operand::None,
        0..4 if vector && ty != Type::Mask => Operand::Vgpr(pick % 6),
        4 if ty != Type::Mask => {
            [Operand::Literal, Operand::Float(pick % 8), Operand::Int(-1), Operand::Int(5)][usize::from(pick / 64)]
        }
        _ => sgpr(pick, ty, target),
    }
}

fn instruction(op: Op, Pick { operands, bits, .. }: Pick, target: Target) -> Instruction {
    let (row, spelling) = (op.row(), Spelling::default());
    let sources = |vector| [0, 1, 2].map(|index| source(operands[index], row.src[index], vector, target));
    let scalar_dst = if row.dst == Type::None { Operand::None } else { sgpr(operands[3], row.dst, target) };
    let offset = (bits % 24) as i32;
    match (row.class, row.action) {
        (Class::Smem, _) => {
            let base = Operand::Sgpr(Sgpr(POINTER));
            Instruction::ScalarMemory(ScalarMemory {
                op,
                data: Operand::Sgpr(Sgpr(0)),
                base,
                soffset: Operand::None,
                offset,
                policy: 0,
                spelling,
            })
        }
        (Class::Vmem, action) => {
            let segment = if let Action::Load(transfer) | Action::Store(transfer) = action {
                transfer.segment
            } else {
                Segment::Flat
            };
            let vaddr = [Operand::None, Operand::Vgpr(LANE_OFFSET), Operand::Vgpr(operands[2] % 4)]
                [usize::from(operands[0] % 3)];
            let base = match segment {
                Segment::Flat | Segment::Scratch => Operand::None,
                Segment::Buffer if operands[1] % 2 == 0 => Operand::Sgpr(Sgpr(STACK)),
                _ => Operand::Sgpr(Sgpr(POINTER)),
            };
            let data = Operand::Vgpr(operands[3] % 6);
            Instruction::VectorMemory(VectorMemory {
                op,
                data,
                vaddr,
                base,
                soffset: Operand::None,
                mode: BufferMode::OFFEN,
                policy: 0,
                offset,
            })
        }
        (Class::Salu | Class::SaluMul | Class::SaluMul64 | Class::SaluFloat | Class::Control, action) => {
            let imm = if matches!(action, Action::GetReg | Action::SetReg) {
                bits as u16 & !63 | (bits % 3 + 1) as u16
            } else {
                bits as u16
            };
            Instruction::Scalar(Scalar { op, dst: scalar_dst, src: sources(false), imm, literal: bits, spelling })
        }
        (class, action) => {
            let mut src = sources(true);
            let dst = match action {
                Action::ReadLane | Action::ReadFirstLane => scalar_dst,
                _ if class == Class::ScalarTrans || row.dst == Type::None => scalar_dst,
                _ => Operand::Vgpr(operands[3] % 6),
            };
            match action {
                Action::ReadLane => src[1] = Operand::Int((bits % 64) as i8),
                Action::WriteLane => {
                    src[..2].copy_from_slice(&[sgpr(operands[0], Type::B32, target), Operand::Int((bits % 64) as i8)])
                }
                Action::Swap => src[0] = Operand::Vgpr(operands[0] % 6),
                _ if class == Class::ScalarTrans => src = sources(false),
                _ => {}
            }
            let mask_dst = if row.writes_mask { sgpr(operands[4], Type::Mask, target) } else { Operand::None };
            let few = (bits & bits >> 8) as u8;
            let modifiers = Modifiers {
                neg: few & 7,
                op_sel: few >> 4,
                extra: (bits >> 16) as u8,
                clamp: bits >> 29 == 0,
                ..Modifiers::default()
            };
            Instruction::Vector(Vector {
                op,
                encoding: Encoding::E64,
                dst,
                mask_dst,
                src,
                modifiers,
                literal: bits,
                spelling,
            })
        }
    }
}

fn code(target: Target, picks: &[Pick]) -> Code {
    let runs = |op: &Op| op.exists_on(target) && !matches!(op.row().action, Action::Unsupported(_));
    let all: Vec<Op> = Op::all().filter(runs).collect();
    // Most rows are compares and arithmetic, so the others get a share of their own.
    let steering = |op: &&Op| {
        matches!(
            op.row().action,
            Action::Branch(_)
                | Action::Load(_)
                | Action::Store(_)
                | Action::ReadLane
                | Action::WriteLane
                | Action::ReadFirstLane
        )
    };
    let (branches, others): (Vec<Op>, Vec<Op>) =
        all.iter().filter(steering).partition(|op| op.row().class == Class::Control);
    let choose = |pick: &Pick| {
        let rows = [&all, &all, &all, &branches, &others][pick.row % 5];
        instruction(rows[pick.row / 5 % rows.len()], *pick, target)
    };
    let mut instructions: Vec<Instruction> = picks.iter().map(choose).chain([FUNCTION_END]).collect();
    let sizes = instructions.iter().map(|instruction| instruction.size(target) as u32);
    let offsets: Vec<u32> = sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect();
    for (index, pick) in picks.iter().enumerate() {
        if let Instruction::Scalar(branch) = &mut instructions[index]
            && let Action::Branch(_) = branch.op.row().action
        {
            let to = (index + usize::from(pick.operands[0] % 12)).saturating_sub(2).min(picks.len());
            branch.imm = (offsets[to].wrapping_sub(offsets[index + 1]) / 4) as u16;
        }
    }
    Code::new(target, instructions, offsets, Default::default())
}

/// A word that is often zero, all ones or small, so that branches go both ways.
fn input(seed: u32, cell: Cell, element: usize) -> u32 {
    let random = Junk(Junk::mix(seed ^ element as u32)).word(cell);
    [0, u32::MAX, random >> 26, random][Junk::mix(random) as usize % 4]
}

/// Compares the engines on one program, and gives the number of waves that the batch engine finished.
fn compare(code: &Code, shape: Shape, seed: u32) -> Result<usize, TestCaseError> {
    let descriptor = [MEMORY as u32, 0, 200, 3 << 28].into_iter().chain(address::STACK_DESCRIPTOR);
    let mut fixed: Vec<(Cell, u32)> = (POINTER..).map(Cell::Scalar).zip(descriptor).collect();
    fixed.extend([
        (Cell::Vector(vector::VGPR + u16::from(LANE_OFFSET) + 1), 0),
        (Cell::Scalar(scalar::MODE), [0x3f0, 0x300, 0x3c7][seed as usize % 3]),
    ]);
    let scalars =
        (0..4).chain([scalar::VCC, scalar::VCC + 1]).chain((seed & 8 != 0).then_some(scalar::EXEC)).map(Cell::Scalar);
    let vectors = (0..4).map(|number| Cell::Vector(vector::VGPR + number));
    let varied: Vec<Cell> = scalars.chain(vectors).chain([Cell::Global(MEMORY)]).collect();
    let lanes = |cell: Cell| if cell.has_lanes() && seed & 16 != 0 { shape.lanes } else { 1 };
    let lane_offset = Cell::Vector(vector::VGPR + u16::from(LANE_OFFSET));

    // What is not observed is not computed, or only in some lanes, and that must harm nothing else.
    let is_observed =
        |cell| cell != Cell::Scalar(scalar::EXCEPTIONS) && (seed & 32 == 0 || Junk(seed).word(cell) & 3 == 0);
    let plan = Plan::new(code, 0, &is_observed);
    let mut start = State::new(&plan, shape, seed);
    fixed.iter().for_each(|&(cell, word)| start.set_cell(cell, Value::Const(word), u32::MAX));
    start.set_cell(lane_offset, shape.by_lane(|lane| 3 * lane as u32), u32::MAX);
    for &cell in &varied {
        let column = Column::from_words(
            &(0..shape.waves * lanes(cell)).map(|element| input(seed, cell, element)).collect::<Vec<_>>(),
        );
        start.set_cell(cell, if lanes(cell) > 1 { Value::Lanes(column) } else { Value::Waves(column) }, u32::MAX);
    }
    let Some(mut end) = super::run(start, &mut Frame::new(&plan), MAX_STEPS).ended else { return Ok(0) };

    let registers = (0..=scalar::MODE)
        .map(Cell::Scalar)
        .chain((0..10).map(|number| Cell::Vector(vector::VGPR + number)))
        .filter(|cell| is_observed(*cell));
    let memory = (0..64)
        .flat_map(|dword| [Cell::Global(MEMORY + 4 * dword), Cell::Global(4 * dword), Cell::Private(4 * dword as u32)]);
    let results: Vec<(Cell, Value)> = registers.chain(memory).map(|cell| (cell, end.cell(cell))).collect();
    let ended: Vec<usize> = (0..shape.waves).filter(|&wave| shape.word(&end.active, wave, 0) != 0).collect();
    for &number in &ended {
        let mut wave = Wave::new(code, 0, Junk::nth(seed, number));
        for lane in 0..shape.lanes {
            let inputs =
                varied.iter().map(|&cell| (cell, input(seed, cell, number * lanes(cell) + lane % lanes(cell))));
            inputs
                .chain(fixed.iter().copied())
                .chain([(lane_offset, 3 * lane as u32)])
                .for_each(|(cell, word)| wave.set_cell(cell, lane, word, u32::MAX));
        }
        prop_assert!(
            matches!(wave.run(code, MAX_STEPS, &mut ()), Some(Stop::End | Stop::Return)),
            "{:#?}",
            code.instructions
        );
        for (cell, value) in &results {
            for lane in 0..if cell.has_lanes() { shape.lanes } else { 1 } {
                let listing = || code.instructions.iter().map(|found| format!("{found:?}\n")).collect::<String>();
                prop_assert_eq!(
                    shape.word(value, number, lane),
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

#[test]
fn the_engines_agree_at_every_simd_level() {
    const WAVES: usize = 4;
    let names = ["gfx600", "gfx803", "gfx900", "gfx950", "gfx1010", "gfx1100", "gfx1200"];
    let mut targets: Vec<Target> = names.into_iter().map(|name| name.parse().unwrap()).collect();
    targets.push(targets[5].with_attributes("+wavefrontsize64").unwrap());
    let pick = (0..100_000usize, any::<[u8; 5]>(), any::<u32>()).prop_map(|(row, operands, bits)| Pick {
        row,
        operands,
        bits,
    });
    let strategy = (prop::sample::select(targets), prop::collection::vec(pick, 1..16), any::<u32>());
    let failure_persistence = Some(Box::new(FileFailurePersistence::Direct("proptest-regressions/batch.txt")) as _);
    let cases = std::env::var("PROPTEST_CASES").map_or(1500, |cases| cases.parse().unwrap());
    let (tried, finished) = (Counter::new(0), Counter::new(0));
    let result =
        TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence, ..Config::default() }).run(
            &strategy,
            |(target, picks, seed)| {
                for simd in SimdLevel::available() {
                    tried.set(tried.get() + WAVES);
                    finished.set(
                        finished.get()
                            + compare(
                                &code(target, &picks),
                                Shape { waves: WAVES, lanes: target.lanes(), simd },
                                seed,
                            )?,
                    );
                }
                Ok(())
            },
        );
    result.unwrap_or_else(|error| panic!("{error}"));
    // An engine that abandoned everything would agree too.
    assert!(finished.get() * 2 > tried.get(), "only {} of {} waves finished", finished.get(), tried.get());
}
