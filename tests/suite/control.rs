//! Branches, calls, and the instructions that steer EXEC and the vector unit.

use crate::rig::check;

fn check_branch(mcpus: &str, branch: &str, start: &str, taken: bool) {
    let case = format!("{branch} over; s_mov_b32 s0, 0; over:; s_endpgm | s0=1 {start} | s0={}", u8::from(taken));
    check(mcpus, &[&case]);
}

#[test]
fn branches_follow_their_conditions() {
    check_branch("all", "s_branch", "", true);
    check_branch("gfx900 gfx1100", "s_cbranch_cdbgsys", "", false);
    for (if_zero, otherwise, place) in [("scc0", "scc1", "scc"), ("vccz", "vccnz", "vcc"), ("execz", "execnz", "exec")]
    {
        for value in [0, 1] {
            check_branch("all", &format!("s_cbranch_{if_zero}"), &format!("{place}={value}"), value == 0);
            check_branch("all", &format!("s_cbranch_{otherwise}"), &format!("{place}={value}"), value != 0);
        }
    }
    check("all", &["top:; s_add_u32 s1, s1, s0; s_sub_u32 s0, s0, 1; s_cbranch_scc0 top | s0=4 s1=0 | s1=10"]);
}

#[test]
fn wave32_ignores_the_high_words_of_masks() {
    for (mcpus, empty) in
        [("gfx1010+wavefrontsize32 gfx1200+wavefrontsize32", true), ("gfx900 gfx1200+wavefrontsize64", false)]
    {
        check_branch(mcpus, "s_cbranch_vccz", "vcc_lo=0 vcc_hi=1", empty);
        check_branch(mcpus, "s_cbranch_execz", "exec_lo=0 exec_hi=1", empty);
    }
    check(
        "gfx1010 gfx1200",
        &[
            "v_cmp_eq_u32 vcc_lo, v0, v0 | v0=1 vcc_hi=7 | vcc_lo=-1 vcc_hi=7",
            "v_cmpx_ne_u32 v0, v0 | v0=1 exec_hi=7 vcc_lo=3 | exec_lo=0 exec_hi=7 vcc_lo=3",
        ],
    );
}

#[test]
fn exec_is_read_before_it_is_saved() {
    check("gfx600 gfx900", &["s_and_saveexec_b64 s[0:1], s[0:1] | s[0:1]=6 exec=12 | s[0:1]=12 exec=4 scc=1"]);
    check("gfx1010 gfx1200", &["s_andn2_wrexec_b32 s0, s0 | s0=6 exec=12 | s0=2 exec=2 scc=1"]);
}

#[test]
fn calls_link_to_the_next_instruction() {
    check(
        "all",
        &[
            "s_getpc_b64 s[0:1]; s_mov_b32 s4, 0x1234; s_getpc_b64 s[2:3]; s_sub_u32 s2, s2, s0 | | s2=12",
            "s_getpc_b64 s[0:1]; s_add_u32 s0, s0, 16; s_swappc_b64 s[0:1], s[0:1]; s_lshl_b32 s2, s2, 1; s_endpgm; \
         s_mov_b32 s2, 3; s_setpc_b64 s[0:1] | | s2=6",
            "s_setpc_b64 s[0:1] | s[0:1]=0x1000 | fault",
            "s_branch 100 | | fault",
        ],
    );
    check(
        "gfx900 gfx1010 gfx1200",
        &["s_call_b64 s[0:1], f; s_lshl_b32 s2, s2, 1; s_endpgm; f:; s_mov_b32 s2, 3; s_setpc_b64 s[0:1] \
             | scc=0 | s2=6"],
    );
}

/// Each side shifts its EXEC into s22, so that s22 shows which ran and in what order.
#[test]
fn a_fork_runs_its_smaller_side_first() {
    let note = "s_lshl_b32 s22, s22, 4; s_or_b32 s22, s22, exec_lo";
    let sides = format!("{note}; s_branch join; taken:; {note}; s_add_u32 s23, s23, 1; join:; s_cbranch_join s24");
    let address = "s_getpc_b64 s[26:27]; s_add_u32 s26, s26, 20";
    for fork in ["s_cbranch_i_fork s[20:21], taken", &format!("{address}; s_cbranch_g_fork s[20:21], s[26:27]")] {
        for (mask, order, taken) in [(1, 0x1e, 1), (7, 0x87, 1), (3, 0x3c, 1), (15, 0xf, 1), (0, 0xf, 0)] {
            let start = format!("exec=15 s[20:21]={mask} s22=0 s23=0 s24=0");
            check("gfx600 gfx900", &[&format!("{fork}; {sides} | {start} | s22={order} s23={taken} mode=0x3f0")]);
        }
    }
}

#[test]
fn a_subvector_loop_runs_each_half_that_has_lanes() {
    let code = "s_subvector_loop_begin s0, end; top:; s_add_u32 s1, s1, 1; s_mov_b64 s[2:3], exec; \
                s_subvector_loop_end s0, top; end:; s_endpgm";
    for (exec, passes, last) in [(0x5_0000_0003u64, 2, 5u64 << 32), (3, 1, 3), (5 << 32, 1, 5 << 32), (0, 0, 9)] {
        let case = format!("{code} | exec={exec} s1=0 s[2:3]=9 | exec={exec} s1={passes} s[2:3]={last}");
        check("gfx1010+wavefrontsize64", &[&case]);
    }
}

#[test]
fn vskip_skips_vector_instructions() {
    check(
        "gfx600 gfx900",
        &[
            "s_setvskip 4, 34; v_mov_b32 v0, 1; s_mov_b32 s0, 1 | v0=0 | v0=0 s0=1 mode=0x100003f0",
            "s_setvskip 4, 2; s_setvskip 4, 1; v_mov_b32 v0, 1 | v0=0 | v0=1 mode=0x3f0",
            "s_setvskip s0, 31; v_mov_b32 v0, 1 | v0=0 s0=0x80000000 | v0=0",
        ],
    );
}

#[test]
fn gpr_indexing_offsets_the_chosen_operands() {
    check(
        "gfx803 gfx900",
        &[
            "s_set_gpr_idx_on s0, gpr_idx(SRC0); v_mov_b32 v0, v1 | s0=0x102 m0=0xf0f00 v3=7 | v0=7 m0=0xf1f02",
            "s_set_gpr_idx_on 2, gpr_idx(DST); v_mov_b32 v0, 5; s_set_gpr_idx_off; v_mov_b32 v1, 6 | | v2=5 v1=6",
            "s_set_gpr_idx_on 2, gpr_idx(SRC0); s_set_gpr_idx_idx 3; s_set_gpr_idx_mode gpr_idx(SRC1); \
         v_or_b32 v0, v1, v1 | v1=1 v4=8 | v0=9 mode=0x080003f0",
        ],
    );
    check(
        "gfx600 gfx803 gfx1010 gfx1200",
        &["v_movrels_b32 v0, v1; v_movreld_b32 v4, v1; v_movrelsd_b32 v8, v1 | m0=2 v1=1 v3=3 | v0=3 v6=1 v10=3"],
    );
}

#[test]
fn hints_change_nothing_and_the_rest_of_a_gpu_is_unsupported() {
    check(
        "all",
        &[
            "s_nop 3; s_sleep 1; s_icache_inv; s_dcache_inv; v_nop; s_mov_b32 s0, 1 | scc=1 | s0=1 scc=1",
            "s_sendmsg sendmsg(MSG_INTERRUPT); s_trap 3; s_sethalt 0; s_mov_b32 s0, 1 | | s0=1",
            "s_sendmsg 2 | | unsupported",
            "s_trap 2 | | fault",
            "s_trap 1 | | unsupported",
            "s_sethalt 1 | | unsupported",
            "s_endpgm; s_trap 2 | s0=1 | s0=1",
        ],
    );
    check("gfx1100 gfx1200", &["s_sendmsg sendmsg(MSG_DEALLOC_VGPRS); s_mov_b32 s0, 1 | | s0=1"]);
}

#[test]
fn an_interrupt_ends_a_run_and_a_search_with_no_pass() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    let endless = || {
        let looks = AtomicU32::new(0);
        let program = gcn_emu::Program::from_asm("again: s_branch again", "gfx900").unwrap().max_steps(u64::MAX);
        program.expect("s0", "s0").unwrap().interrupted_when(move || looks.fetch_add(1, Relaxed) > 3)
    };
    let outcome = endless().run().unwrap();
    assert!(outcome.verdict() == gcn_emu::Verdict::Unsupported && outcome.instructions() > 0, "{outcome}");
    let report = gcn_emu::Fuzz::new(endless()).jobs(1).run().unwrap();
    assert!(report.verdict == gcn_emu::Verdict::Unsupported && report.interrupted, "{report}");
}
