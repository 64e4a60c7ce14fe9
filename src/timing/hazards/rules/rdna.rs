//! What software must wait for from GFX10 on, where the hardware resolves most dependencies.

use super::*;
use crate::isa::{Quirks, Segment, Wait};

/// What `s_denorm_mode` does.
const DENORM_MODE: Action = Action::SetModeNibble(4);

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

/// Whether it goes to LDS alone, or to the texture unit alone.
fn takes_one_path(facts: &Facts) -> bool {
    facts.is_vector_access() && !facts.is_in(Segment::Flat)
}

pub(super) const RULES: &[Rule] = &[
    // RDNA 1.
    Rule {
        text: "overwritten before vector memory reads it",
        applies: rdna1,
        risks: Risks::Reads(|first, read| first.is_vector_access() && read.register.is_scalar()),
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
    Rule {
        text: "LDS and vector memory follow each other across a branch",
        applies: rdna1,
        risks: Risks::Memory(takes_one_path),
        hits: |first, second, _| takes_one_path(second) && second.unit != first.unit,
        lasts: Lasts::After(
            |later| matches!(later.action, Action::Branch(_)),
            // LLVM 22 takes a flat access for one to vector memory.
            &Lasts::Until(Counter::Store, |first, later| {
                takes_one_path(later) || first.unit == Unit::Lds && later.is_vector_access()
            }),
        ),
    },
    // All but RDNA 2.
    Rule {
        text: "a permlane directly after a VALU write of EXEC",
        applies: |target| rdna1(target) || target.generation() >= Gfx11,
        risks: VALU_EXEC,
        hits: |_, second, _| second.is_permlane(),
        lasts: Lasts::UntilValu,
    },
    // RDNA 1 and 2.
    Rule {
        text: "s_denorm_mode too soon after a float atomic",
        applies: |target| target.generation() == Gfx10,
        risks: Risks::Memory(|first| first.has(Quirks::FLOAT_ATOMIC)),
        hits: |_, second, _| second.action == DENORM_MODE,
        lasts: Lasts::Unless(
            |later| later.unit == Unit::Valu || matches!(later.action, Action::Wait(wait) if wait != Wait::Alu),
            &Lasts::WaitStates(3),
        ),
    },
    // RDNA 3 and 4.
    Rule {
        text: "read too soon after a transcendental",
        applies: |target| target.generation() == Gfx11 && !target.has(Features::SCALAR_FLOAT),
        risks: TRANS_RESULT,
        hits: |first, second, register| valu_reads(first, second, register) && second.reads_what(first, register),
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
        risks: Risks::Reads(|first, read| first.unit == Unit::Vmem && read.role == Role::Data),
        hits: |_, second, _| second.action == Action::SendMessage,
        lasts: Lasts::WaitStates(1),
    },
    Rule {
        text: "VGPRs freed while a scratch store is in flight",
        applies: |target| target.generation() >= Gfx11,
        risks: Risks::Reads(|first, read| read.role == Role::Data && first.is_in(Segment::Scratch)),
        hits: |_, second, _| second.action == Action::SendMessage,
        lasts: Lasts::Until(Counter::Store, |_, _| false),
    },
    Rule {
        text: "s_getreg too soon after s_setprio",
        applies: |target| target.generation() == Gfx12,
        risks: Risks::Writes(|first, _| first.action == Action::SetPriority),
        hits: gets_reg,
        lasts: Lasts::WaitStates(1),
    },
];
