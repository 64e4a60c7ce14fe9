//! Wait states that CDNA adds to GFX9's.

use super::*;
use crate::isa::{Encoding, Part, Select};

fn is_accumulator(register: Register) -> bool {
    matches!(register, Register::Accumulator(_))
}

/// On gfx908, whether it is `v_accvgpr_write_b32`.
fn writes_accumulator(facts: &Facts) -> bool {
    facts.unit == Unit::Valu && facts.writes_any(is_accumulator)
}

/// On gfx908, whether it is `v_accvgpr_read_b32`.
fn reads_accumulator(facts: &Facts) -> bool {
    facts.unit == Unit::Valu && facts.operands().any(|read| is_accumulator(read.register))
}

fn moves_accumulator(facts: &Facts) -> bool {
    reads_accumulator(facts) || writes_accumulator(facts)
}

fn memory_reads(_: &Facts, second: &Facts, register: Register) -> bool {
    second.is_vector_access() && second.reads(register)
}

/// Whether SDWA or `op_sel` moves a result to part of its register.
fn places_its_result(first: &Facts, write: Access) -> bool {
    let Instruction::Vector(vector) = first.instruction else { return false };
    write.register.is_vector()
        && match vector.encoding {
            Encoding::Sdwa => vector.modifiers.dst_sel != Select::Dword,
            // Bit 3 is the destination's.
            _ => vector.modifiers.op_sel & 8 != 0,
        }
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        text: "v_accvgpr_write too soon after a VALU write",
        applies: cdna1,
        risks: VALU_VGPR,
        hits: |_, second, register| writes_accumulator(second) && second.reads(register),
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "v_accvgpr_write too soon after a VALU write",
        applies: cdna1,
        risks: VALU_EXEC,
        hits: |_, second, _| writes_accumulator(second),
        lasts: Lasts::WaitStates(4),
    },
    Rule {
        text: "read by vector memory too soon after v_accvgpr_read",
        applies: cdna1,
        risks: Risks::Writes(|first, _| reads_accumulator(first)),
        hits: memory_reads,
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "v_accvgpr_read too soon after v_accvgpr_write",
        applies: cdna1,
        risks: Risks::Writes(|first, _| writes_accumulator(first)),
        hits: valu_reads,
        lasts: Lasts::WaitStates(3),
    },
    Rule {
        text: "read by memory too soon after a VALU write and a move of an AGPR",
        applies: cdna1,
        risks: Risks::Writes(|first, write| {
            first.unit == Unit::Valu && !moves_accumulator(first) && write.register.is_vector()
        }),
        hits: memory_reads,
        lasts: Lasts::After(moves_accumulator, &Lasts::WaitStates(2)),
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
        // With an SGPR offset too, as LLVM's developers have measured on this processor.
        text: "overwritten before a wide store reads it",
        applies: |target| target.has(Features::GFX950),
        risks: Risks::Reads(is_wide_data),
        hits: valu_writes,
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "read too soon after a transcendental",
        applies: cdna3,
        risks: TRANS_RESULT,
        hits: |first, second, register| !second.is_transcendental() && valu_reads(first, second, register),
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
        hits: |_, second, register| {
            let carries = second.op.is_some_and(|op| op.row().writes_mask);
            let is_carry_in = |role| carries && role == Role::Mask;
            second.unit == Unit::Valu && second.reads_as(register, |role| role != Role::Implicit && !is_carry_in(role))
        },
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "lane access too soon after a VALU write of EXEC",
        applies: cdna3,
        risks: VALU_EXEC,
        hits: |_, second, _| second.reads_a_lane() || second.action == Action::WriteLane || second.is_permlane(),
        lasts: Lasts::WaitStates(4),
    },
    Rule {
        text: "read by a permlane too soon after a VALU write",
        applies: |target| target.has(Features::GFX950),
        risks: VALU_VGPR,
        hits: |_, second, register| second.is_permlane() && (second.reads(register) || second.writes(register)),
        lasts: Lasts::WaitStates(2),
    },
    Rule {
        text: "lane read too soon after a VALU write",
        applies: cdna3,
        risks: VALU_VGPR,
        hits: |_, second, register| second.reads_a_lane() && second.reads(register),
        lasts: Lasts::WaitStates(1),
    },
];
