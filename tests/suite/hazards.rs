//! Each hazard rule: found without its fix, and not with it.

use gcn_emu::timing::Hazard;

use crate::timing::{program, timed, timing_of};

/// Instructions are separated by `;`.
pub fn hazards(target: &str, code: &str) -> Vec<Hazard> {
    timed(target, code).hazards
}

/// `code` has `<first>` before the instruction to wait for, and `<fix>` before the one that comes too soon.
#[track_caller]
pub fn needs(targets: &str, code: &str, register: &str, fix: &str) {
    let index = |marker| code.split(marker).next().unwrap().matches(';').count();
    let with = |fix: &str| code.replace("<first>", "").replace("<fix>", &format!("{fix}\n"));
    let second = Some(index("<fix>"));
    for target in targets.split(' ') {
        let found = hazards(target, &with(""));
        let found: Vec<_> = found.iter().map(|h| (h.first, h.second, &*h.register, &*h.fix)).collect();
        assert_eq!(found, [(index("<first>"), second, register, fix)], "{target}: {code}");
        assert_eq!(hazards(target, &with(fix)), [], "{target}: {code}");
        if let Some(count @ 1..) = fix.strip_prefix("s_nop ").map(|count| count.parse::<u8>().unwrap()) {
            let short = hazards(target, &with(&format!("s_nop {}", count - 1)));
            assert_eq!(short.iter().map(|h| &*h.fix).collect::<Vec<_>>(), ["s_nop 0"], "{target}: {code}");
        }
    }
}

#[track_caller]
pub fn safe(targets: &str, code: &str) {
    for target in targets.split(' ') {
        assert_eq!(hazards(target, &code.replace("<first>", "").replace("<fix>", "")), [], "{target}: {code}");
    }
}

#[test]
fn scalar_loads_return_out_of_order() {
    let read = "<first>s_load_dwordx2 s[4:5], s[0:1], 0; <fix>s_mov_b32 s6, s5";
    needs("gfx600 gfx803 gfx900 gfx1010 gfx1100", read, "s5", "s_waitcnt lgkmcnt(0)");
    needs("gfx1200", read, "s5", "s_wait_kmcnt 0x0");
    let partial =
        "<first>s_load_dword s4, s[0:1], 0; s_load_dword s5, s[0:1], 4; s_waitcnt lgkmcnt(1); <fix>v_mov_b32 v0, s4";
    needs("gfx900 gfx1100", partial, "s4", "s_waitcnt lgkmcnt(0)");
    for overwrite in ["s_mov_b32 s4, 0", "s_load_dword s4, s[0:1], 4"] {
        needs("gfx900", &format!("<first>s_load_dword s4, s[0:1], 0; <fix>{overwrite}"), "s4", "s_waitcnt lgkmcnt(0)");
    }
    needs("gfx900", "<first>s_memtime s[4:5]; <fix>s_mov_b32 s0, s4", "s4", "s_waitcnt lgkmcnt(0)");
    let wrong_counter = "<first>s_load_dword s4, s[0:1], 0; s_waitcnt vmcnt(0); <fix>s_addk_i32 s4, 1";
    needs("gfx900 gfx1030 gfx1100", wrong_counter, "s4", "s_waitcnt lgkmcnt(0)");
}

#[test]
fn implicit_operands_are_reads() {
    let load = "<first>s_load_dwordx2 vcc, s[0:1], 0; <fix>";
    needs("gfx900", &format!("{load}s_cbranch_vccz 0"), "vcc", "s_waitcnt lgkmcnt(0)");
    needs("gfx900", &format!("{load}v_cndmask_b32_e32 v0, v1, v2, vcc"), "vcc", "s_waitcnt lgkmcnt(0)");
    let accumulate = "<first>global_load_dword v2, v[0:1], off; <fix>v_mac_f32 v2, v3, v4";
    needs("gfx900", accumulate, "v2", "s_waitcnt vmcnt(0)");
}

const LOAD_V2: &str = "global_load_dword v2, v[0:1], off";
const LOAD_V3: &str = "global_load_dword v3, v[0:1], off";

#[test]
fn vector_loads_return_in_order() {
    let older = format!("<first>{LOAD_V2}; {LOAD_V3}; <fix>v_mov_b32 v4, v2");
    needs("gfx900 gfx1030 gfx1100", &older, "v2", "s_waitcnt vmcnt(1)");
    needs("gfx1200", &older, "v2", "s_wait_loadcnt 0x1");
    let newer = format!("{LOAD_V2}; <first>{LOAD_V3}; s_waitcnt vmcnt(1); <fix>v_mov_b32 v3, 0");
    needs("gfx900 gfx1100", &newer, "v3", "s_waitcnt vmcnt(0)");
    let twice = format!("<first>{LOAD_V2}; <fix>{LOAD_V2}");
    safe("gfx900 gfx1030 gfx1100", &twice);
    needs("gfx1200", &twice, "v2", "s_wait_loadcnt 0x0");
}

#[test]
fn stores_count_with_loads_before_gfx10() {
    let code = format!("<first>{LOAD_V2}; global_store_dword v[0:1], v3, off; <fix>v_mov_b32 v4, v2");
    needs("gfx900", &code, "v2", "s_waitcnt vmcnt(1)");
    needs("gfx1030", &code, "v2", "s_waitcnt vmcnt(0)");
}

#[test]
fn a_full_counter_proves_the_oldest_load_complete() {
    let after = |stores| {
        format!(
            "<first>flat_load_dword v2, v[0:1]; {}<fix>v_mov_b32 v4, v2",
            "flat_store_dword v[0:1], v3; ".repeat(stores)
        )
    };
    needs("gfx803", &after(14), "v2", "s_waitcnt vmcnt(14)");
    safe("gfx803", &after(15));
}

#[test]
fn flat_loads_count_twice() {
    let code = "<first>flat_load_dword v2, v[0:1]; flat_load_dword v3, v[0:1]; <fix>v_mov_b32 v4, v2";
    needs("gfx700 gfx803", code, "v2", "s_waitcnt vmcnt(1)");
    needs("gfx900", code, "v2", "s_waitcnt vmcnt(0) lgkmcnt(0)");
    needs("gfx1030", code, "v2", "s_waitcnt vmcnt(1) lgkmcnt(1)");
    needs("gfx1200", code, "v2", "s_wait_loadcnt 0x1\ns_wait_dscnt 0x1");
    safe("gfx1200", &code.replace("<fix>", "s_wait_loadcnt_dscnt 0x101;"));
    let overwrite = "<first>flat_load_dword v2, v[0:1]; <fix>global_load_dword v2, v[0:1], off";
    safe("gfx900 gfx1030", &overwrite.replace("<fix>", "s_waitcnt lgkmcnt(0);"));
    assert_eq!(hazards("gfx900", &overwrite.replace("<first>", "").replace("<fix>", "")).len(), 1);
}

#[test]
fn halves_load_separately() {
    let load = "<first>global_load_short_d16_hi v2, v[0:1], off; <fix>";
    needs("gfx900", &format!("{load}v_mov_b32 v3, v2"), "v2", "s_waitcnt vmcnt(0)");
    safe("gfx900 gfx1100 gfx1200", &format!("{load}global_load_short_d16 v2, v[0:1], off"));
    let other_half = format!("{load}v_mov_b16 v3.l, v2.l");
    safe("gfx1200", &other_half);
    needs("gfx1100", &other_half, "v2", "s_waitcnt vmcnt(0)");
}

#[test]
fn gfx6_stores_read_their_data_late() {
    let code = format!("{DESCRIPTOR}; <first>buffer_store_dword v2, off, s[0:3], 0; <fix>v_mov_b32 v2, 0");
    needs("gfx600", &code, "v2", "s_waitcnt expcnt(0)");
    safe("gfx700", &code);
    safe("gfx600", &code.replace("<fix>", "s_waitcnt vmcnt(0);"));
    safe("gfx600", &code.replace("v2, 0", "v3, v2"));
}

const DESCRIPTOR: &str = "s_mov_b64 s[0:1], 64; s_mov_b32 s2, -1; s_mov_b32 s3, 0xf000";

#[test]
fn the_end_of_a_run() {
    let found = hazards("gfx900", &format!("{LOAD_V2}; s_setpc_b64 s[30:31]"));
    assert_eq!(found.iter().map(|h| (h.first, h.second, &*h.register)).collect::<Vec<_>>(), [(0, None, "v2")]);
    safe("gfx900", &format!("{LOAD_V2}; s_waitcnt vmcnt(0); s_setpc_b64 s[30:31]"));
    safe("gfx900", &format!("{LOAD_V2}; s_endpgm"));
    let expecting = |place| timing_of(program("gfx900", LOAD_V2).expect(place, 0).unwrap()).hazards.len();
    assert_eq!([expecting("v2"), expecting("v3")], [1, 0]);
    safe("gfx900", "global_store_dword v[0:1], v2, off; s_setpc_b64 s[30:31]");
}

#[test]
fn only_loads_cross_a_call() {
    let call = "s_call_b64 s[8:9], 0";
    safe("gfx900", &format!("v_readfirstlane_b32 s4, v9; {call}; global_load_dword v0, v1, s[4:5]"));
    needs("gfx900", &format!("<first>{LOAD_V2}; {call}; <fix>v_mov_b32 v3, v2"), "v2", "s_waitcnt vmcnt(0)");
}

#[test]
fn only_the_path_taken_counts() {
    let load = "s_load_dword s4, s[0:1], 0";
    let code = |taken| format!("{load}; s_cmp_eq_u32 1, {taken}; s_cbranch_scc1 1; s_waitcnt 0; s_mov_b32 s5, s4");
    assert_eq!([0, 1].map(|taken| hazards("gfx900", &code(taken)).len()), [0, 1]);
}

#[test]
fn a_loop_reports_a_pair_once() {
    let code = "s_movk_i32 s8, 1000; again:; s_mov_b32 s5, s4; s_load_dword s4, s[0:1], 0; \
                s_sub_u32 s8, s8, 1; s_cbranch_scc0 again; s_endpgm";
    assert_eq!(hazards("gfx900", code).iter().map(|h| (h.first, h.second)).collect::<Vec<_>>(), [(2, Some(1))]);
}

const SET_MODE: &str = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 4), 0";

#[test]
fn hardware_registers() {
    let get = format!("<first>{SET_MODE}; <fix>s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 4)");
    needs("gfx600 gfx700 gfx803 gfx900 gfx942", &get, "mode", "s_nop 1");
    safe("gfx1010 gfx1100 gfx1200", &get);
    safe("gfx900", &format!("{SET_MODE}; s_getreg_b32 s0, hwreg(HW_REG_TRAPSTS)"));
    safe("gfx900", &get.replace("<fix>", "s_mov_b32 s1, 0; v_mov_b32 v0, 0;"));
    let set = format!("<first>{SET_MODE}; <fix>{SET_MODE}");
    needs("gfx600 gfx700", &set, "mode", "s_nop 0");
    needs("gfx803 gfx900", &set, "mode", "s_nop 1");
    needs("gfx900", "<first>s_setvskip 0, 0; <fix>s_getreg_b32 s0, hwreg(HW_REG_MODE)", "mode", "s_nop 1");
    needs("gfx900", "<first>s_setreg_imm32_b32 hwreg(HW_REG_MODE, 28, 1), 0; <fix>v_mov_b32 v0, 0", "mode", "s_nop 1");
    safe("gfx900", &format!("{SET_MODE}; v_mov_b32 v0, 0"));
    let priority = "<first>s_setprio 1; <fix>s_getreg_b32 s0, hwreg(4)";
    needs("gfx1200", priority, "hwreg(4)", "s_nop 0");
}

#[test]
fn gcn_wait_states() {
    let write = "<first>v_readfirstlane_b32 s4, v9; <fix>";
    needs("gfx600 gfx900 gfx942", &format!("{write}v_readlane_b32 s5, v0, s4"), "s4", "s_nop 3");
    safe("gfx900", "v_readfirstlane_b32 s4, v9; s_mov_b32 s4, 0; v_readlane_b32 s5, v0, s4");
    needs("gfx803", &format!("{write}v_writelane_b32 v0, 1, s4"), "s4", "s_nop 3");
    safe("gfx803", &format!("{write}v_writelane_b32 v0, s4, 1"));
    needs("gfx900", &format!("{write}global_load_dword v0, v1, s[4:5]"), "s4", "s_nop 4");
    safe("gfx1030", &format!("{write}global_load_dword v0, v1, s[4:5]"));
    needs("gfx600", &format!("{write}s_load_dword s0, s[4:5], 0"), "s4", "s_nop 3");
    safe("gfx700", &format!("{write}s_load_dword s0, s[4:5], 0"));
    needs("gfx900", "<first>v_cmp_eq_u32 vcc, 0, v0; <fix>v_mov_b32 v1, src_vccz", "vcc", "s_nop 4");
    let scale = "<first>v_div_scale_f32 v0, vcc, v1, v2, v1; <fix>v_div_fmas_f32 v3, v4, v5, v6";
    needs("gfx600 gfx900 gfx942", scale, "vcc", "s_nop 3");
    safe("gfx1010/64", scale);
    needs("gfx600", "<first>s_mov_b32 s2, -1; <fix>s_buffer_load_dword s4, s[0:3], 0", "s2", "s_nop 3");
    let relative = "<first>s_mov_b32 m0, 1; <fix>s_movrels_b32 s0, s4";
    needs("gfx900", relative, "m0", "s_nop 0");
    safe("gfx803 gfx1010", relative);
    needs("gfx803 gfx900", "<first>s_mov_b32 m0, 1; <fix>s_ttracedata", "m0", "s_nop 0");
    let wide = "<first>flat_store_dwordx3 v[0:1], v[2:4]; <fix>v_mov_b32 v3, 0";
    needs("gfx700 gfx900", wide, "v3", "s_nop 0");
    needs("gfx942", wide, "v3", "s_nop 1");
    safe("gfx900", "flat_store_dwordx2 v[0:1], v[2:3]; v_mov_b32 v3, 0");
}

#[test]
fn scalar_loads_corrupt_vccz() {
    let code = "<first>s_load_dword s4, s[0:1], 0; v_cmp_eq_u32 vcc, 0, v0; <fix>s_cbranch_vccz 0";
    needs("gfx600 gfx700", code, "vcc", "s_waitcnt lgkmcnt(0)\ns_mov_b64 vcc, vcc");
    safe("gfx803", code);
    safe("gfx700", "s_load_dword s4, s[0:1], 0; s_waitcnt lgkmcnt(0); v_cmp_eq_u32 vcc, 0, v0; s_cbranch_vccz 0");
}

#[test]
fn half_of_vcc_leaves_vccz_stale() {
    let code = "s_mov_b32 vcc_lo, 0; <first>s_mov_b32 vcc_hi, 0; <fix>s_cbranch_vccz 0";
    needs("gfx803 gfx900", code, "vcc", "s_mov_b64 vcc, vcc");
    safe("gfx1010 gfx1010/64", code);
}

#[test]
fn replayed_clauses() {
    let scalar = "<first>s_load_dword s4, s[0:1], 0; <fix>s_load_dwordx2 s[0:1], s[2:3], 0";
    needs("gfx900:xnack+ gfx1010:xnack+", scalar, "s0", "s_nop 0");
    safe("gfx900 gfx1010", scalar);
    let vector = format!("<first>{LOAD_V2}; <fix>global_load_dword v0, v[4:5], off");
    needs("gfx900:xnack+", &vector, "v0", "s_nop 0");
    safe("gfx900", &vector);
    safe("gfx900:xnack+", &format!("{LOAD_V2}; {LOAD_V3}"));
}

#[test]
fn cdna_wait_states() {
    for (code, register, fix) in [
        ("<first>v_rcp_f32 v0, v1; <fix>v_mul_f32 v2, v0, v0", "v0", "s_nop 0"),
        ("<first>v_sqrt_f64 v[0:1], v[2:3]; <fix>v_mov_b32 v2, v1", "v1", "s_nop 0"),
        ("<first>v_cmp_eq_u32 vcc, 0, v0; <fix>v_cndmask_b32 v0, v1, v2, vcc", "vcc", "s_nop 1"),
        ("<first>v_mov_b32 v0, 1; <fix>v_readfirstlane_b32 s0, v0", "v0", "s_nop 0"),
        ("<first>v_cmpx_eq_u32 vcc, v0, v0; <fix>v_readlane_b32 s0, v1, 0", "exec", "s_nop 3"),
        ("<first>v_mov_b32_sdwa v0, v1 dst_sel:WORD_1; <fix>v_mov_b32 v2, v0", "v0", "s_nop 0"),
        ("<first>v_mad_u16 v0, v1, v2, v3 op_sel:[0,0,0,1]; <fix>v_mov_b32 v2, v0", "v0", "s_nop 0"),
    ] {
        needs("gfx942 gfx950", code, register, fix);
        safe("gfx900 gfx90a", code);
    }
    safe("gfx942", "v_rcp_f32 v0, v1; v_rcp_f32 v2, v0");
    let sum = "<first>v_add_co_u32 v0, vcc, v0, v2; <fix>";
    safe("gfx942", &format!("{sum}v_addc_co_u32 v1, vcc, v1, v3, vcc"));
    needs("gfx942", &format!("{sum}v_add_co_u32 v1, s[0:1], vcc_lo, v3"), "vcc", "s_nop 1");
    let store = format!("{DESCRIPTOR}; <first>buffer_store_dwordx3 v[2:4], off, s[0:3], s4; <fix>v_mov_b32 v3, 0");
    needs("gfx950", &store, "v3", "s_nop 0");
    safe("gfx90a", &store);
    let dot = "<first>v_dot4_u32_u8 v0, v1, v2, v3; <fix>";
    needs("gfx90a gfx942", &format!("{dot}v_mov_b32 v4, v0"), "v0", "s_nop 2");
    needs("gfx90a", &format!("{dot}v_dot4_u32_u8 v4, v0, v2, v3"), "v0", "s_nop 2");
    safe("gfx90a", &format!("{dot}v_dot4_u32_u8 v0, v1, v2, v0"));
}

#[test]
fn gfx908_accumulators() {
    for (code, register, fix) in [
        ("<first>v_mov_b32 v0, 1; <fix>v_accvgpr_write_b32 a0, v0", "v0", "s_nop 1"),
        ("<first>v_cmpx_eq_u32 vcc, v0, v0; <fix>v_accvgpr_write_b32 a0, v0", "exec", "s_nop 3"),
        ("<first>v_accvgpr_read_b32 v2, a0; <fix>global_store_dword v[0:1], v2, off", "v2", "s_nop 1"),
        ("<first>v_accvgpr_write_b32 a0, v0; <fix>v_accvgpr_read_b32 v1, a0", "a0", "s_nop 2"),
        ("<first>v_mov_b32 v2, 1; v_accvgpr_read_b32 v3, a0; <fix>global_store_dword v[0:1], v2, off", "v2", "s_nop 0"),
    ] {
        needs("gfx908", code, register, fix);
        safe("gfx90a", code);
    }
}

#[test]
fn rdna1_overwrites() {
    for (code, register, fix, also) in [
        (
            "<first>global_load_dword v0, v1, s[4:5]; <fix>s_mov_b32 s4, 0",
            "s4",
            "s_waitcnt_depctr depctr_vm_vsrc(0)",
            "v_nop",
        ),
        (
            "<first>s_load_dword s0, s[4:5], 0; <fix>v_readfirstlane_b32 s4, v0",
            "s4",
            "s_waitcnt lgkmcnt(0)",
            "s_mov_b32 null, 0",
        ),
        (
            "<first>s_mov_b32 s0, exec_lo; <fix>v_cmpx_eq_u32 v0, v0",
            "exec",
            "s_waitcnt_depctr depctr_sa_sdst(0)",
            "v_cmp_eq_u32 vcc_lo, 0, v0",
        ),
    ] {
        needs("gfx1010", code, register, fix);
        safe("gfx1010", &code.replace("<fix>", &format!("{also};")));
        safe("gfx1030", code);
    }
}

#[test]
fn rdna3_transcendentals() {
    let code = |between: &str| format!("<first>v_rcp_f32 v0, v1; {between}<fix>v_mul_f32 v2, v0, v0");
    let fix = "s_waitcnt_depctr depctr_va_vdst(0)";
    for (filler, enough) in [("v_mov_b32 v3, 0; ", 6), ("v_rcp_f32 v3, v1; ", 2)] {
        needs("gfx1100", &code(&filler.repeat(enough - 1)), "v0", fix);
        safe("gfx1100", &code(&filler.repeat(enough)));
    }
    safe("gfx1030 gfx1150 gfx1200", &code(""));
    safe("gfx1100", "v_sqrt_f16 v0.h, v0.h; v_sqrt_f16 v0.l, v0.l");
    needs("gfx1100", "<first>v_sqrt_f16 v0.h, v1.l; v_sqrt_f16 v0.l, v1.l; <fix>v_add_f16 v2.l, v0.h, v0.h", "v0", fix);
}

#[test]
fn rdna3_wave64() {
    let mask = "v_cndmask_b32 v0, v1, v2, s[4:5]";
    let scalar = format!("{mask}; <first>s_mov_b64 s[4:5], 0; <fix>s_mov_b32 s0, s4");
    needs("gfx1100/64 gfx1150/64", &scalar, "s4", "s_waitcnt_depctr depctr_sa_sdst(0)");
    safe("gfx1030/64", &scalar);
    safe("gfx1100/64", &scalar.replace(mask, "v_mov_b32 v0, s4"));
    safe("gfx1100", "v_cndmask_b32 v0, v1, v2, s4; s_mov_b32 s4, 0; s_mov_b32 s0, s4");
    let vector = format!("{mask}; <first>v_cmp_eq_u32 s[4:5], 0, v3; <fix>{mask}");
    needs("gfx1100/64", &vector, "s4", "s_waitcnt_depctr depctr_va_sdst(0)");

    let forwarded = |between: usize, after: usize| {
        let [between, after] = [between, after].map(|count| "v_mov_b32 v9, 0; ".repeat(count));
        format!(
            "<first>v_mov_b32 v0, 0; s_mov_b64 exec, -1; {between}v_mov_b32 v1, 0; {after}<fix>v_add_f32 v2, v0, v1"
        )
    };
    needs("gfx1100/64", &forwarded(2, 4), "v0", "s_waitcnt_depctr depctr_va_vdst(0)");
    safe("gfx1100/64", &forwarded(3, 0));
    safe("gfx1100/64", &forwarded(0, 5));
    safe("gfx1200/64", &forwarded(0, 0));
}

#[test]
fn rdna4_rewritten_pairs() {
    for (read, rest, register, field) in [
        ("s1", "<first>s_mov_b32 s0, 1; <fix>s_mov_b32 s2, s0", "s0", "sa_sdst"),
        ("s1", "<first>s_mov_b32 s0, 1; s_nop 7; <fix>v_mov_b32 v1, s0", "s0", "sa_sdst"),
        ("s1", "<first>v_readfirstlane_b32 s0, v0; <fix>v_mov_b32 v1, s0", "s0", "va_sdst"),
        ("vcc_lo", "<first>v_cmp_eq_u32 vcc_lo, 0, v0; <fix>v_cndmask_b32 v1, v2, v3, vcc_lo", "vcc", "va_vcc"),
    ] {
        let code = format!("v_mov_b32 v0, {read}; {rest}");
        needs("gfx1200", &code, register, &format!("s_wait_alu depctr_{field}(0)"));
        safe("gfx1100", &code);
        safe("gfx1200", &format!("v_mov_b32 v0, s6; {rest}"));
    }
    safe("gfx1200", "v_mov_b32 v0, s0; v_readfirstlane_b32 s0, v0; s_mov_b32 s2, s0; v_mov_b32 v1, s0");
}

#[test]
fn lanes_that_read_other_lanes() {
    let dpp = "<fix>v_add_u32_dpp v2, v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf";
    needs("gfx900 gfx942", &format!("<first>v_mov_b32 v0, 1; {dpp}"), "v0", "s_nop 1");
    safe("gfx900", &format!("v_mov_b32 v1, 1; {dpp}"));
    needs("gfx900", &format!("<first>v_cmpx_eq_u32 vcc, v0, v0; {dpp}"), "exec", "s_nop 4");
    safe("gfx1100", &format!("v_mov_b32 v0, 1; {dpp}"));

    let permlane = "<first>v_cmpx_eq_u32 v0, v0; v_nop; s_nop 7; <fix>v_permlane16_b32 v1, v0, 0, 0";
    needs("gfx1010 gfx1100 gfx1200", permlane, "exec", "v_mov_b32 v0, v0");
    safe("gfx1030", permlane);
    let swap = "<fix>v_permlane16_swap_b32 v0, v1";
    needs("gfx950", &format!("<first>v_cmpx_eq_u32 vcc, v0, v0; {swap}"), "exec", "s_nop 3");
    for register in ["v0", "v1"] {
        needs("gfx950", &format!("<first>v_mov_b32 {register}, 1; {swap}"), register, "s_nop 1");
    }
    safe("gfx1100", "v_permlane16_b32 v1, v0, 0, 0; v_mov_b32 v2, v1");
    needs("gfx900", "<first>ds_bpermute_b32 v2, v0, v1; <fix>v_mov_b32 v3, v2", "v2", "s_waitcnt lgkmcnt(0)");
}

#[test]
fn freeing_vgprs() {
    let code = "<first>global_store_b32 v[0:1], v2, off; <fix>s_sendmsg sendmsg(MSG_DEALLOC_VGPRS); s_endpgm";
    needs("gfx1100 gfx1200", code, "v2", "s_nop 0");
    let stack =
        "s_mov_b32 s4, 0; <first>scratch_store_b32 off, v2, s4; s_nop 0; <fix>s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)";
    needs("gfx1100", stack, "v2", "s_waitcnt_vscnt null, 0x0");
}
