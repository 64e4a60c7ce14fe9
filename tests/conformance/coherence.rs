//! Code that gives the right values here, and need not on a GPU, fails; llc's own code for the same IR passes.

use gcn_emu::{LoadOptions, Verdict};

use crate::oracle::tool;
use crate::verdicts::{assemble, parse, search};

/// The report on llc's code for `@f`, once `edit` has changed it.
fn report(ir: &str, edit: impl Fn(String) -> String) -> (Verdict, String) {
    report_on("gfx900", ir, edit)
}

fn report_on(mcpu: &str, ir: &str, edit: impl Fn(String) -> String) -> (Verdict, String) {
    let triple = if ir.contains("amdgpu_kernel") { "-mtriple=amdgcn-amd-amdhsa" } else { "-mtriple=amdgcn" };
    let listing = edit(tool("llc-22", &[triple, &format!("-mcpu={mcpu}")], ir));
    let program = parse(ir).bind(&assemble(&listing, &LoadOptions::mcpu(mcpu).unwrap()), "f", &[]).unwrap();
    let report = search(program, 0.005);
    (report.verdict, report.to_string())
}

/// What goes wrong with this body for `@f` on gfx900, if anything does.
fn fault(ir: &str, body: &str) -> Option<String> {
    let (verdict, why) =
        report(ir, |_| format!("f:\ns_waitcnt 0\n{}\ns_waitcnt 0\ns_setpc_b64 s[30:31]", body.replace(';', "\n")));
    assert_ne!(verdict, Verdict::Unsupported, "{why}");
    (verdict == Verdict::Fail).then_some(why)
}

#[track_caller]
fn assert_has(fault: Option<String>, words: &str) {
    assert!(fault.as_ref().is_some_and(|why| why.contains(words)), "{fault:?}");
}

/// llc's code passes, and fails with `words` in its report once edited.
#[track_caller]
fn assert_caught(mcpu: &str, ir: &str, edit: impl Fn(String) -> String, words: &str) {
    let (verdict, why) = report_on(mcpu, ir, |listing| listing);
    assert_eq!(verdict, Verdict::Pass, "{why}");
    let (verdict, why) = report_on(mcpu, ir, edit);
    assert!(verdict == Verdict::Fail && why.contains(words), "{why}");
}

/// `listing` with `new` in place of the line that has `old`.
fn with_line(listing: &str, old: &str, new: &str) -> String {
    listing.replace(listing.lines().find(|line| line.contains(old)).unwrap(), new)
}

#[test]
fn a_loop_that_swaps_a_whole_dword_may_update_one_byte() {
    let ir = "define i8 @f(ptr addrspace(1) %p, i8 %x) {\n%r = atomicrmw add ptr addrspace(1) %p, i8 %x monotonic\nret i8 %r\n}";
    let (verdict, why) = report(ir, |listing| listing);
    assert_eq!(verdict, Verdict::Pass, "{why}");
}

#[test]
fn an_atomic_update_needs_an_atomic_even_for_a_lone_workitem() {
    let ir = r#"define void @f(ptr addrspace(1) %p, i32 %x) "amdgpu-flat-work-group-size"="1,1" {
        %r = atomicrmw xchg ptr addrspace(1) %p, i32 %x monotonic
        ret void }"#;
    assert_eq!(report(ir, |listing| listing).0, Verdict::Pass);
    let (verdict, why) = report(ir, |listing| listing.replace("global_atomic_swap", "global_store_dword"));
    assert!(verdict == Verdict::Fail && why.contains("only updates atomically"), "{why}");
}

#[test]
fn a_scalar_load_does_not_see_a_vector_store() {
    let ir = "define amdgpu_cs float @f(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q) {
        store float 1.0, ptr addrspace(1) %p
        %r = load float, ptr addrspace(1) %q
        ret float %r }";
    assert_eq!(report(ir, |listing| listing).0, Verdict::Pass);
    let scalar = "s_waitcnt vmcnt(0)\n s_load_dword s4, s[2:3], 0\n s_waitcnt lgkmcnt(0)\n v_mov_b32 v0, s4";
    let (verdict, why) = report(ir, |listing| with_line(&listing, "global_load_dword", scalar));
    assert!(verdict == Verdict::Fail && why.contains("scalar cache"), "{why}");
}

#[test]
fn a_load_stays_after_an_acquire() {
    let ir = |(order, fence, attribute): (&str, &str, &str)| {
        format!(
            "define i32 @f(ptr addrspace(1) %p, ptr addrspace(1) {attribute} %q) {{
            %flag = load atomic i32, ptr addrspace(1) %p {order}, align 4
            {fence}
            %data = load i32, ptr addrspace(1) %q
            %r = add i32 %flag, %data
            ret i32 %r }}"
        )
    };
    let (flag, data) = ("global_load_dword v0, v[0:1], off glc", "global_load_dword v2, v[2:3], off");
    let sum = "s_waitcnt vmcnt(0); v_add_u32 v0, v0, v2";
    let (hoisted, hasty) = (format!("{data}; {flag}; {sum}"), format!("{flag}; {data}; {sum}"));
    for ordered in [("acquire", "", ""), ("monotonic", "fence acquire", "")].map(ir) {
        assert_eq!(fault(&ordered, &format!("{flag}; s_waitcnt vmcnt(0); buffer_wbinvl1_vol; {data}; {sum}")), None);
        assert_has(fault(&ordered, &hoisted), "load from q[0] comes before an atomic");
        assert_has(fault(&ordered, &hasty), "before the acquire that it follows");
    }
    for free in [("monotonic", "", ""), ("monotonic", "fence release", ""), ("acquire", "", "noalias")].map(ir) {
        // The caller's later loads still need the caches invalidated.
        let faults = [&hoisted, &hasty].map(|code| fault(&free, &format!("{code}; buffer_wbinvl1_vol")));
        assert_eq!(faults, [None, None], "{free}");
    }
}

#[test]
fn a_store_stays_before_a_release() {
    let ir = |(fence, order): (&str, &str)| {
        format!(
            "define void @f(ptr addrspace(1) %p, i32 %x) {{
            %data = getelementptr i32, ptr addrspace(1) %p, i32 1
            store i32 %x, ptr addrspace(1) %data
            {fence}
            store atomic i32 %x, ptr addrspace(1) %p {order}, align 4
            ret void }}"
        )
    };
    let (flag, data) = ("global_store_dword v[0:1], v2, off", "global_store_dword v[0:1], v2, off offset:4");
    let (sunk, hasty) = (format!("{flag}; {data}"), format!("{data}; {flag}"));
    for ordered in [("", "release"), ("fence release", "monotonic")].map(ir) {
        assert_eq!(fault(&ordered, &format!("{data}; s_waitcnt vmcnt(0); {flag}")), None);
        assert_has(fault(&ordered, &sunk), "store to p[1] comes after a release");
        assert_has(fault(&ordered, &hasty), "a release may be seen before an earlier store");
    }
    assert_eq!(fault(&ir(("", "monotonic")), &sunk), None);
    // The waves of one workgroup share a cache, which keeps their stores in order.
    assert_eq!(fault(&ir(("", r#"syncscope("workgroup") release"#)), &hasty), None);
}

#[test]
fn a_store_stays_before_a_call_that_may_read_it() {
    let ir = |attribute: &str| {
        format!(
            r#"declare hidden void @outside() {attribute}
            define amdgpu_kernel void @f(ptr addrspace(1) %p) {{
            store i32 7, ptr addrspace(1) %p
            call void @outside()
            ret void }}"#
        )
    };
    let sink = |listing: String| {
        let store = "v_mov_b32 v0, 0\nv_mov_b32 v1, 7\nglobal_store_dword v0, v1, s[34:35]\ns_endpgm";
        let keep = "s_load_dwordx2 s[34:35], s[8:9], 0\ns_waitcnt 0";
        let listing = with_line(&with_line(&listing, "global_store_dword", ""), "s_endpgm", store);
        with_line(&listing, "; %bb.0", keep)
    };
    assert_caught("gfx900", &ir(""), sink, "comes after a release or a call");
    let (verdict, why) = report(&ir("memory(inaccessiblemem: readwrite)"), sink);
    assert_eq!(verdict, Verdict::Pass, "{why}");
}

#[test]
fn an_atomic_that_other_workgroups_rely_on_controls_the_caches() {
    let function = |body: &str| format!("define i32 @f(ptr addrspace(1) %p, i32 %x) {{\n{body}\nret i32 %r }}");
    let acquire = function("%r = load atomic i32, ptr addrspace(1) %p syncscope(\"agent\") acquire, align 4");
    let update = function("%r = atomicrmw xchg ptr addrspace(1) %p, i32 %x syncscope(\"agent\") acq_rel");
    for (mcpu, ir, old, new, words) in [
        ("gfx900", &acquire, " glc", "", "cache policy"),
        ("gfx900", &acquire, "buffer_wbinvl1_vol", "", "not invalidated"),
        ("gfx942", &acquire, "off sc1", "off sc0", "cache policy"),
        ("gfx942", &update, "buffer_inv sc1", "buffer_inv sc0", "not invalidated"),
        ("gfx942", &update, "buffer_wbl2 sc1", "", "not written back"),
        ("gfx1030", &update, "buffer_gl1_inv", "", "not invalidated"),
        ("gfx1100", &acquire, "buffer_gl0_inv", "", "not invalidated"),
        ("gfx1200", &update, "RETURN scope:SCOPE_DEV", "RETURN", "cache policy"),
        ("gfx1200", &update, "global_inv scope:SCOPE_DEV", "global_inv scope:SCOPE_SE", "not invalidated"),
    ] {
        assert_caught(mcpu, ir, |listing| listing.replace(old, new), words);
    }
    for narrow in ["unordered", "syncscope(\"workgroup\") acquire"] {
        let ir = function(&format!("%r = load atomic i32, ptr addrspace(1) %p {narrow}, align 4"));
        assert_eq!(fault(&ir, "global_load_dword v0, v[0:1], off"), None);
    }
}

#[test]
fn an_atomic_is_made_whole() {
    let load = |kind: &str, order: &str| {
        format!(
            "define i64 @f(ptr addrspace(1) %p) {{\n%r = load {kind} i64, ptr addrspace(1) %p {order}, align 8\nret i64 %r }}"
        )
    };
    let halves = "global_load_dword v2, v[0:1], off; global_load_dword v3, v[0:1], off offset:4; s_waitcnt vmcnt(0); v_mov_b32 v0, v2; v_mov_b32 v1, v3";
    assert_eq!(fault(&load("", ""), halves), None);
    assert_has(fault(&load("atomic", "monotonic"), halves), "only a part of the IR's atomic load");
    let store = "define void @f(ptr addrspace(1) %p, i32 %x) {\nstore atomic i32 %x, ptr addrspace(1) %p unordered, align 4\nret void }";
    let shorts = "global_store_short v[0:1], v2, off; global_store_short_d16_hi v[0:1], v2, off offset:2";
    assert_has(fault(store, shorts), "only a part of the IR's atomic store");
}

#[test]
fn a_store_is_done_before_a_barrier_that_two_units_meet_at() {
    let ir = r#"define amdgpu_kernel void @f(ptr addrspace(1) %p) {
        store i32 1, ptr addrspace(1) %p
        fence syncscope("workgroup") release
        call void @llvm.amdgcn.s.barrier()
        ret void }"#;
    assert_caught("gfx1030", ir, |listing| with_line(&listing, "s_waitcnt_vscnt", ""), "store may not be done");
    assert_caught("gfx1200", ir, |listing| with_line(&listing, "s_barrier_signal", ""), "has not signalled");
}

#[test]
fn a_flat_offset_is_only_folded_if_it_stays_in_its_aperture() {
    let ir = |flag: &str| {
        format!(
            "define i32 @f(ptr %p) {{\n%q = getelementptr {flag} i8, ptr %p, i64 64\n%r = load i32, ptr %q\nret i32 %r }}"
        )
    };
    let folded = "flat_load_dword v0, v[0:1] offset:64";
    assert_eq!(fault(&ir("inbounds"), folded), None);
    assert_has(fault(&ir(""), folded), "is no address");
    assert_eq!(report(&ir(""), |listing| listing).0, Verdict::Pass);
}

#[test]
fn inline_assembly_needs_its_inputs_loaded() {
    let ir = r#"define amdgpu_kernel void @f(ptr addrspace(1) %p) {
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %own = getelementptr i32, ptr addrspace(1) %p, i32 %id
        %x = load i32, ptr addrspace(1) %own
        call void asm sideeffect "; use $0", "v"(i32 %x)
        ret void }"#;
    assert_caught("gfx900", ir, |listing| with_line(&listing, "vmcnt(0)", ""), "read by inline assembly");
}

#[test]
fn metadata_must_agree_with_the_ir_and_the_descriptor() {
    let ir = r#"@tile = addrspace(3) global [64 x i32] poison
        define amdgpu_kernel void @f(i16 %x, ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="1,64" {
        store volatile i16 %x, ptr addrspace(3) @tile
        store i16 %x, ptr addrspace(1) %p
        ret void }"#;
    for (key, old, new, words) in [
        (".offset", "8", "4", "the offset of `p` is 4 in the metadata, and 8 in the IR"),
        (".size", "2", "4", "the size of `x`"),
        (".value_kind", "global_buffer", "by_value", "wrong kind of value for `p`"),
        (".offset", "28", "30", "the offset of a hidden argument"),
        (".kernarg_segment_size", "", "8", "8 bytes of arguments"),
        (".group_segment_fixed_size", "256", "0", "the size of LDS"),
        (".private_segment_fixed_size", "0", "16", "the size of the stack"),
        (".max_flat_workgroup_size", "64", "256", "the largest workgroup"),
        (".wavefront_size", "64", "32", "the size of a wave"),
        (".vgpr_count", "", "1", "the metadata counts 1 VGPRs"),
        (".sgpr_count", "", "2", "the metadata counts 2 SGPRs"),
    ] {
        let edit = |listing: String| {
            let is_it = |line: &&str| {
                line.trim_start_matches([' ', '-'])
                    .strip_prefix(key)
                    .is_some_and(|rest| old.is_empty() || rest[1..].trim() == old)
            };
            let line = listing.lines().find(is_it).unwrap();
            listing.replacen(&format!("{line}\n"), &format!("{}: {new}\n", line.split(':').next().unwrap()), 1)
        };
        let (verdict, why) = report(ir, edit);
        assert!(verdict == Verdict::Fail && why.contains(words), "{key}: {why}");
    }
    assert_eq!(report(ir, |listing| listing).0, Verdict::Pass);
}
