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

pub(super) fn instructions(target: Target, picks: &[Pick]) -> Vec<(Instruction, Pick)> {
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
            'W' => target.lanes().to_string(),
            _ => String::from(letter),
        };
        let text: String = IDIOMS[pick.row % IDIOMS.len()].chars().map(fill).collect();
        let parsed = text.split("; ").map(|line| parse(line, target, &()).expect(line));
        instructions.extend(parsed.map(|parsed| (parsed.instruction, *pick)));
    }
    instructions
}
