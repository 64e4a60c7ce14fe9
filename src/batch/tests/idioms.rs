//! A few instructions on a few registers. In draws from the whole table they too seldom meet
//! to test what a plan leaves out.

use super::Pick;
use crate::isa::{Instruction, parse};
use crate::target::Target;

/// `V` is a VGPR, `S` an SGPR, `M` a lane mask and `W` the wave size. Branches get their targets later.
const IDIOMS: &[&str] = &[
    "v_cmp_lt_u32_e64 M, V, V",
    "v_cmp_lt_u32_e64 M, V, V; s_mov_b32 S, S",
    "v_cmp_lt_u32_e64 M, V, V; s_mov_b32 vcc_hi, S; v_cndmask_b32_e64 V, V, V, M",
    "v_cmpx_ge_u32_e64 V, V",
    "v_cndmask_b32_e64 V, V, V, M",
    "s_mov_b32 S, S; v_cndmask_b32_e64 V, V, V, M",
    "v_add_co_ci_u32_e64 V, M, V, V, M",
    "v_mov_b32 V, S",
    "v_sub_nc_u32 V, V, V",
    "v_readlane_b32 S, V, 1",
    "v_readfirstlane_b32 S, V",
    "v_writelane_b32 V, S, 1",
    "s_sub_u32 S, S, S",
    "s_not_bW M, M",
    "s_and_saveexec_bW M, M",
    "s_round_mode 1",
    "v_cvt_f32_u32 V, V",
    "s_cbranch_execz 0",
    "s_cmp_lt_u32 S, S; s_cbranch_scc1 0",
    // Loops that end, if they branch back.
    "v_sub_nc_u32 V, V, V; v_mov_b32 V, s3; s_lshr_b32 s3, s3, 11; s_cbranch_scc1 0",
    "s_lshr_b32 s3, s3, 11; s_cbranch_scc1 0",
];

/// For GFX8 and GFX9. An index is small, or anything.
const INDEXING: &[&str] = &[
    "s_and_b32 m0, S, 3; s_movrels_b32 S, s1",
    "s_mov_b32 m0, S; s_movreld_b32 s0, S",
    "s_and_b32 m0, S, 2; s_movreld_b64 s[0:1], M",
    "s_set_gpr_idx_on S, 1; v_mov_b32 V, V; s_set_gpr_idx_off",
    "s_and_b32 s2, S, 7; s_set_gpr_idx_on s2, 8; v_mov_b32 V, S; v_mov_b32 V, V; s_set_gpr_idx_off",
    "s_set_gpr_idx_on S, 9; v_mov_b32 V, V; s_set_gpr_idx_off",
    "v_xor_b32 V, V, V",
    "v_cmp_lt_u32_e64 M, V, V",
    "s_and_saveexec_b64 M, M",
    "s_cmp_lt_u32 S, S; s_cbranch_scc1 0",
];

/// `F` and `G` are instructions that may be the first and the second of a pair.
const PAIRS: &[&str] =
    &["F s0, S, S; G S, s0, S", "F s1, S, S; G S, S, s1", "F S, S, S; G S, S, S", "G S, S, S; s_cbranch_scc1 0"];

pub(super) fn instructions(target: Target, picks: &[Pick]) -> Vec<(Instruction, Pick)> {
    filled(IDIOMS, target, picks)
}

pub(super) fn indexing(target: Target, picks: &[Pick]) -> Vec<(Instruction, Pick)> {
    filled(INDEXING, target, picks)
}

pub(super) fn pairs(target: Target, picks: &[Pick]) -> Vec<(Instruction, Pick)> {
    filled(PAIRS, target, picks)
}

fn filled(idioms: &[&str], target: Target, picks: &[Pick]) -> Vec<(Instruction, Pick)> {
    let masks =
        if target.lanes() == 64 { ["vcc", "vcc", "s[0:1]", "exec"] } else { ["vcc_lo", "vcc_lo", "s0", "exec_lo"] };
    let mut instructions = Vec::new();
    for pick in picks {
        let mut choices = pick.operands.into_iter().chain(pick.bits.to_le_bytes()).map(usize::from);
        let mut choose = |names: &[&str]| names[choices.next().unwrap() % names.len()].to_owned();
        let fill = |letter| match letter {
            'V' => choose(&["v0", "v1", "v2"]),
            'S' => choose(&["s0", "s1", "s2", "vcc_lo", "vcc_hi"]),
            'M' => choose(&masks),
            'F' => choose(&["s_lshl_b32", "s_lshr_b32", "s_ashr_i32", "s_and_b32", "s_mul_i32", "s_add_i32"]),
            'G' => choose(&["s_or_b32", "s_xor_b32", "s_and_b32", "s_add_i32"]),
            'W' => target.lanes().to_string(),
            _ => String::from(letter),
        };
        let text: String = idioms[pick.row % idioms.len()].chars().map(fill).collect();
        let parsed = text.split("; ").map(|line| parse(line, target, &()).expect(line));
        instructions.extend(parsed.map(|parsed| (parsed.instruction, *pick)));
    }
    instructions
}
