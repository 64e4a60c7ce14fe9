//! The hazards that software has to manage, memory counters aside.
//!
//! A rule says which registers an instruction puts at risk, which later instruction comes too
//! soon, and how long the risk lasts. The sources are AMD's manuals (Vega 4.5, RDNA 4 5.7) and
//! LLVM's `GCNHazardRecognizer.cpp`, `SIInsertWaitcnts.cpp` and `AMDGPUWaitSGPRHazards.cpp`.
//! Where they differ, a rule holds only what no compiler leaves unguarded.

use super::counters::Counter;
use super::facts::{Facts, Unit};
use crate::isa::effects::{self, Access, Register, Role};
use crate::isa::{Action, Class, Encoding, Instruction, Operand, Part, Segment, Select};
use crate::target::Generation::*;
use crate::target::{Features, Target, WaveSize};

/// How long a register stays at risk, which also says what the fix is.
#[derive(Clone, Copy)]
pub(super) enum Lasts {
    /// For this many wait states.
    WaitStates(u8),
    /// As long as instructions go to the same unit.
    Clause,
    /// Until a wait for this counter, or an instruction that does as well (given the first, and it).
    Until(Counter, fn(&Facts, &Facts) -> bool),
    /// While a transcendental's result is forwarded.
    TransForwarding,
    /// Until VCC is written with no scalar load outstanding.
    UntilVccRewritten,
}

/// Which of an instruction's registers it puts at risk.
#[derive(Clone, Copy)]
pub(super) enum Risks {
    Writes(fn(&Facts, Access) -> bool),
    Reads(fn(&Facts, Access) -> bool),
    /// What this unit writes of the SGPRs that the vector unit has read (as a lane mask, on GFX11).
    Rewrites(Unit, fn(Register) -> bool),
    /// VCC, if it is a scalar load.
    Vcc,
}

pub(super) struct Rule {
    /// What goes wrong.
    pub text: &'static str,
    pub applies: fn(Target) -> bool,
    pub risks: Risks,
    /// Given the first instruction, a later one and the register: whether the later one suffers.
    pub hits: fn(&Facts, &Facts, Register) -> bool,
    pub lasts: Lasts,
}

fn gcn(target: Target) -> bool {
    target.generation() <= Gfx9
}

fn cdna1(target: Target) -> bool {
    target.has(Features::AGPRS) && !target.has(Features::GFX90A)
}

fn cdna3(target: Target) -> bool {
    target.has(Features::GFX940)
}

fn rdna1(target: Target) -> bool {
    target.generation() == Gfx10 && !target.has(Features::GFX10_3)
}

pub(super) fn rdna3_wave64(target: Target) -> bool {
    target.generation() == Gfx11 && target.wave_size() == WaveSize::Wave64
}

/// Whether rewriting an SGPR that the vector unit has read needs a wait.
pub(super) fn guards_rewrites(target: Target) -> bool {
    target.generation() == Gfx12 || rdna3_wave64(target)
}

const SET_REG: Risks = Risks::Writes(|first, _| first.action == Action::SetReg);
const VALU_SGPR: Risks = Risks::Writes(|first, write| first.unit == Unit::Valu && write.register.is_scalar());
const VALU_VGPR: Risks = Risks::Writes(|first, write| first.unit == Unit::Valu && write.register.is_vector());
const VALU_EXEC: Risks = Risks::Writes(|first, write| first.unit == Unit::Valu && write.register.is_exec());
const SALU_M0: Risks = Risks::Writes(|first, write| first.unit == Unit::Salu && write.register == Register::M0);
const TRANS_RESULT: Risks = Risks::Writes(|first, _| first.class == Class::Trans);
const WIDE_STORE_DATA: Risks = Risks::Reads(|first, read| {
    let Instruction::VectorMemory(memory) = first.instruction else { return false };
    let wide = first.transfer().is_some_and(|transfer| transfer.bytes > 8);
    read.role == Role::Data && wide && !matches!(memory.soffset, Operand::Sgpr(_))
});

fn has_operand(facts: &Facts, register: Register) -> bool {
    facts.reads_as(register, |role| role != Role::Implicit)
}

fn valu_reads(_: &Facts, second: &Facts, register: Register) -> bool {
    second.unit == Unit::Valu && has_operand(second, register)
}

fn valu_writes(_: &Facts, second: &Facts, register: Register) -> bool {
    second.unit == Unit::Valu && second.writes(register)
}

fn gets_reg(_: &Facts, second: &Facts, register: Register) -> bool {
    second.action == Action::GetReg && second.reads(register)
}

fn sets_reg(_: &Facts, second: &Facts, register: Register) -> bool {
    second.action == Action::SetReg && second.writes(register)
}

/// Whether an `s_setreg` is sure to be about MODE.VSKIP: it names that bit alone, or sets it.
fn sets_vskip(first: &Facts, write: Access) -> bool {
    const VSKIP: u16 = 28;
    let Instruction::Scalar(scalar) = first.instruction else { return false };
    let bits = effects::hardware_bits(scalar.imm);
    let covers = first.action == Action::SetReg && write.register == Register::MODE && bits.contains(&VSKIP);
    let literal = scalar.src[0] == Operand::Literal;
    covers && (bits.len() == 1 || (literal && scalar.literal >> (VSKIP - bits.start()) & 1 != 0))
}

/// Whether SDWA or `op_sel` moves a result to part of its register.
fn places_its_result(first: &Facts, write: Access) -> bool {
    let Instruction::Vector(vector) = first.instruction else { return false };
    write.register.is_vector()
        && match vector.encoding {
            Encoding::Sdwa => vector.modifiers.dst_sel != Select::Dword,
            _ => vector.modifiers.op_sel & 8 != 0,
        }
}

/// A replay runs the whole clause again, so no load in it may overwrite a source of any.
fn breaks_replay(first: &Facts, second: &Facts, register: Register) -> bool {
    let own_source = || second.operands().any(|read| second.writes(read.register));
    second.unit == first.unit && (first.writes(register) || second.writes(register) || own_source())
}

/// Scalar memory and buffer instructions wait for every SGPR write.
fn flushes_sgpr_writes(facts: &Facts) -> bool {
    facts.unit == Unit::Smem || facts.is_in(Segment::Buffer)
}

/// The scalar unit's own read of an SGPR waits for the vector unit's writes.
fn scalar_unit_reads(facts: &Facts, kind: fn(Register) -> bool) -> bool {
    matches!(facts.unit, Unit::Salu | Unit::Control) && facts.effects.reads.iter().any(|read| kind(read.register))
}

fn is_plain_sgpr(register: Register) -> bool {
    register.is_in_scalar_file() && !register.is_vcc()
}

/// Whether every vector result is in its register before this instruction runs.
pub(super) fn drains_vector_results(facts: &Facts) -> bool {
    facts.unit == Unit::Vmem || facts.drains(Counter::ValuVgpr)
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        text: "s_getreg too soon after s_setreg",
        applies: gcn,
        risks: SET_REG,
        hits: gets_reg,
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "s_setreg too soon after s_setreg",
        applies: |target| target.generation() <= Gfx7,
        risks: SET_REG,
        hits: sets_reg,
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "s_setreg too soon after s_setreg",
        applies: |target| matches!(target.generation(), Gfx8 | Gfx9),
        risks: SET_REG,
        hits: sets_reg,
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "s_getreg too soon after s_setvskip",
        applies: gcn,
        risks: Risks::Writes(|first, _| first.action == Action::SetVskip),
        hits: gets_reg,
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "vector instruction too soon after s_setreg of VSKIP",
        applies: gcn,
        risks: Risks::Writes(sets_vskip),
        hits: |_, second, _| matches!(second.unit, Unit::Valu | Unit::Vmem),
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "VCCZ or EXECZ read too soon after a VALU write",
        applies: gcn,
        risks: VALU_SGPR,
        hits: |_, second, register| second.unit == Unit::Valu && second.reads_as(register, |r| r == Role::ZeroTest),
        lasts: Lasts::WaitStates(5),
    },
    Rule {
        text: "selects a lane too soon after a VALU write",
        applies: gcn,
        risks: VALU_SGPR,
        hits: |_, second, register| {
            matches!(second.action, Action::ReadLane | Action::WriteLane)
                && second.reads_as(register, |role| role == Role::Source(1))
        },
        lasts: Lasts::WaitStates(4),
    },
    Rule {
        text: "read by vector memory too soon after a VALU write",
        applies: |target| matches!(target.generation(), Gfx8 | Gfx9),
        risks: VALU_SGPR,
        hits: |_, second, register| second.unit == Unit::Vmem && has_operand(second, register),
        lasts: Lasts::WaitStates(5),
    },
    Rule {
        text: "read by a scalar load too soon after a VALU write",
        applies: |target| target.generation() == Gfx6,
        risks: VALU_SGPR,
        hits: |_, second, register| second.unit == Unit::Smem && second.reads(register),
        lasts: Lasts::WaitStates(4),
    },
    Rule {
        text: "read by s_buffer_load too soon after an SALU write",
        applies: |target| target.generation() == Gfx6,
        risks: Risks::Writes(|first, write| first.unit == Unit::Salu && write.register.is_scalar()),
        hits: |_, second, register| {
            second.unit == Unit::Smem && second.is_in(Segment::Buffer) && second.reads(register)
        },
        lasts: Lasts::WaitStates(4),
    },
    Rule {
        text: "s_movrel too soon after an SALU write",
        applies: |target| target.generation() == Gfx9,
        risks: SALU_M0,
        hits: |_, second, _| second.unit == Unit::Salu && matches!(second.action, Action::MoveRelative { .. }),
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "s_ttracedata too soon after an SALU write",
        applies: |target| matches!(target.generation(), Gfx8 | Gfx9),
        risks: SALU_M0,
        hits: |_, second, _| second.name == "s_ttracedata",
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "overwritten before a wide store reads it",
        applies: |target| gcn(target) && target.generation() > Gfx6 && !cdna3(target),
        risks: WIDE_STORE_DATA,
        hits: valu_writes,
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "a scalar load may have corrupted VCCZ",
        applies: |target| target.generation() <= Gfx7,
        risks: Risks::Vcc,
        hits: |_, second, register| matches!(second.action, Action::Branch(_)) && second.reads(register),
        lasts: Lasts::UntilVccRewritten,
    },
    Rule {
        text: "a clause that XNACK may replay overwrites a source",
        applies: |target| target.has(Features::XNACK_ON),
        risks: Risks::Reads(|first, _| first.unit == Unit::Smem && first.is_load()),
        hits: breaks_replay,
        lasts: Lasts::Clause,
    },
    Rule {
        text: "a clause that XNACK may replay overwrites a source",
        applies: |target| target.has(Features::XNACK_ON) && gcn(target),
        risks: Risks::Reads(|first, read| first.unit == Unit::Vmem && first.is_load() && read.register.is_vector()),
        hits: breaks_replay,
        lasts: Lasts::Clause,
    },
    // CDNA.
    Rule {
        text: "v_accvgpr_write too soon after a VALU write",
        applies: cdna1,
        risks: VALU_VGPR,
        hits: |_, second, register| second.name == "v_accvgpr_write_b32" && second.reads(register),
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "v_accvgpr_write too soon after a VALU write",
        applies: cdna1,
        risks: VALU_EXEC,
        hits: |_, second, _| second.name == "v_accvgpr_write_b32",
        lasts: Lasts::WaitStates(4),
    },
    Rule {
        text: "read by vector memory too soon after v_accvgpr_read",
        applies: cdna1,
        risks: Risks::Writes(|first, _| first.name == "v_accvgpr_read_b32"),
        hits: |_, second, register| second.unit == Unit::Vmem && second.reads(register),
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "used too soon after a dot product",
        applies: |target| target.has(Features::GFX90A),
        risks: Risks::Writes(|first, _| first.class == Class::ValuDot),
        hits: |first, second, register| match first.op == second.op {
            true => second.reads_as(register, |role| matches!(role, Role::Source(0 | 1))),
            false => second.reads(register) || second.writes(register),
        },
        lasts: Lasts::WaitStates(3),
    },
    Rule {
        text: "overwritten before a wide store reads it",
        applies: cdna3,
        risks: WIDE_STORE_DATA,
        hits: valu_writes,
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "read too soon after a transcendental",
        applies: cdna3,
        risks: TRANS_RESULT,
        hits: |first, second, register| second.class != Class::Trans && valu_reads(first, second, register),
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "used too soon after a write to part of it",
        applies: cdna3,
        risks: Risks::Writes(places_its_result),
        hits: |first, second, register| {
            let merges = |write: &Access| write.register == register && write.part != Part::Whole;
            valu_reads(first, second, register)
                || (second.unit == Unit::Valu && second.effects.writes.iter().any(merges))
        },
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "read by the VALU too soon after a VALU write",
        applies: cdna3,
        risks: VALU_SGPR,
        hits: valu_reads,
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "lane access too soon after a VALU write of EXEC",
        applies: cdna3,
        risks: VALU_EXEC,
        hits: |_, second, _| second.reads_a_lane() || second.action == Action::WriteLane,
        lasts: Lasts::WaitStates(4),
    },
    Rule {
        text: "lane read too soon after a VALU write",
        applies: cdna3,
        risks: VALU_VGPR,
        hits: |_, second, register| second.reads_a_lane() && second.reads(register),
        lasts: Lasts::WaitStates(1),
    },
    // RDNA 1.
    Rule {
        text: "overwritten before vector memory reads it",
        applies: rdna1,
        risks: Risks::Reads(|first, read| first.unit == Unit::Vmem && read.register.is_scalar()),
        hits: |_, second, register| {
            let named = |write: &Access| write.register == register && write.role == Role::Destination;
            matches!(second.unit, Unit::Salu | Unit::Smem) && second.effects.writes.iter().any(named)
        },
        lasts: Lasts::Until(Counter::MemorySources, |first, later| {
            // LLVM takes a wait for everything but stores as covering a store too.
            let all = [Counter::Load, Counter::Scalar, Counter::Export].iter().all(|&counter| later.drains(counter));
            later.unit == Unit::Valu || all || first.raises.first().is_some_and(|&counter| later.drains(counter))
        }),
    },
    Rule {
        text: "overwritten by the VALU before a scalar load reads it",
        applies: rdna1,
        risks: Risks::Reads(|first, _| first.unit == Unit::Smem),
        hits: valu_writes,
        lasts: Lasts::Until(Counter::Scalar, |_, later| later.unit == Unit::Salu),
    },
    Rule {
        text: "overwritten by the VALU before another unit reads it",
        applies: rdna1,
        risks: Risks::Reads(|first, read| first.unit != Unit::Valu && read.register.is_exec()),
        hits: valu_writes,
        lasts: Lasts::Until(Counter::SaluSgpr, |_, later| {
            later.unit == Unit::Valu && later.writes_any(Register::is_scalar)
        }),
    },
    // RDNA 3 and 4.
    Rule {
        text: "read too soon after a transcendental",
        applies: |target| target.generation() == Gfx11 && !target.has(Features::SCALAR_FLOAT),
        risks: TRANS_RESULT,
        hits: valu_reads,
        lasts: Lasts::TransForwarding,
    },
    Rule {
        text: "read by the VALU, rewritten by the SALU, and read too soon",
        applies: guards_rewrites,
        risks: Risks::Rewrites(Unit::Salu, Register::is_in_scalar_file),
        hits: |_, second, register| !matches!(second.unit, Unit::Smem | Unit::Vmem) && second.reads(register),
        lasts: Lasts::Until(Counter::SaluSgpr, |_, later| flushes_sgpr_writes(later)),
    },
    Rule {
        text: "read by the VALU, rewritten by it, and read too soon",
        applies: guards_rewrites,
        risks: Risks::Rewrites(Unit::Valu, is_plain_sgpr),
        hits: valu_reads,
        lasts: Lasts::Until(Counter::ValuSgpr, |_, later| {
            flushes_sgpr_writes(later) || scalar_unit_reads(later, is_plain_sgpr)
        }),
    },
    Rule {
        text: "read by the VALU, rewritten by it, and read too soon",
        applies: guards_rewrites,
        risks: Risks::Rewrites(Unit::Valu, Register::is_vcc),
        hits: valu_reads,
        lasts: Lasts::Until(Counter::ValuVcc, |_, later| {
            flushes_sgpr_writes(later) || scalar_unit_reads(later, Register::is_vcc)
        }),
    },
    Rule {
        text: "VGPRs freed too soon after a store",
        applies: |target| target.generation() >= Gfx11,
        risks: Risks::Reads(|_, read| read.role == Role::Data),
        hits: |_, second, _| second.action == Action::SendMessage,
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "s_getreg too soon after s_setprio",
        applies: |target| target.generation() == Gfx12,
        risks: Risks::Writes(|first, _| first.action == Action::SetPriority),
        hits: gets_reg,
        lasts: Lasts::WaitStates(1),
    },
];
