//! Calls, variables and inline assembly: llc's code passes, and code that gets one of them wrong fails.

use gcn_emu::{Fuzz, Program, Result, Verdict};
use rayon::prelude::*;

use crate::corpus::{Build, load};
use crate::verdicts::parse;

const MODULE: &str = include_str!("calls.ll");
const USUAL: Build = Build { mcpu: "gfx900", selector: "-global-isel=0", level: "-O2" };

/// The verdict of a search that is long enough to try several launches, and the reason for it.
fn judge(program: Result<Program>) -> (Verdict, String) {
    judge_on(3000, program)
}

fn judge_on(cases: u64, program: Result<Program>) -> (Verdict, String) {
    let report = program.and_then(|program| Fuzz::new(program).cases(cases).jobs(1).run());
    report.map_or_else(|error| (Verdict::Unsupported, error.to_string()), |report| (report.verdict, report.to_string()))
}

#[test]
fn llcs_code_passes() {
    let builds = [
        (USUAL, "asm"),
        (USUAL, "obj"),
        (Build { mcpu: "gfx700", level: "-O0", ..USUAL }, "asm"),
        (Build { mcpu: "gfx942", ..USUAL }, "asm"),
        (Build { mcpu: "gfx1030", selector: "-global-isel", ..USUAL }, "asm"),
        (Build { mcpu: "gfx1100", level: "-O0", ..USUAL }, "obj"),
        (Build { mcpu: "gfx1200", ..USUAL }, "asm"),
    ];
    let ir = parse(MODULE);
    let shortfalls = |&(build, kind): &(Build, &str)| {
        let code = load(build.compile(MODULE, &[&format!("-filetype={kind}")]));
        // GlobalISel makes a trap of LDS variables in a callee.
        let names = ir.functions().filter(|&name| name != "shares" || build.selector == USUAL.selector);
        let unexpected = names.filter_map(|name| {
            // Only a kernel places LDS variables, and only a listing shows inline assembly.
            let is_beyond = name == "from_tile" || name == "assembly" && kind == "obj";
            let (verdict, why) = judge(ir.bind(&code, name, &[]));
            let expected = if is_beyond { Verdict::Unsupported } else { Verdict::Pass };
            (verdict != expected).then(|| format!("{build:?} {kind} {name}: {why}"))
        });
        unexpected.collect::<Vec<_>>()
    };
    let shortfalls: Vec<String> = builds.par_iter().flat_map(shortfalls).collect();
    assert!(shortfalls.is_empty(), "{}", shortfalls.join("\n"));
}

/// A function, some text of its code, what takes the place of the first such text, and a word of the report.
const DAMAGE: &[[&str; 4]] = &[
    ["kept_across", "v1, 0x4d", "v1, 0x4e", "call1.argument1"],
    ["kept_across", "v0, v0, v41", "v0, v0, v1", "result"],
    ["kept_across", "s_addk_i32 s32, 0x800", "", "v41"],
    ["kept_across", "s_swappc_b64 s[30:31], s[54:55]", "", "call2.callee"],
    ["in_tail", "v_swap_b32 v0, v1", "", "call1.argument0"],
    ["in_loop", "s_cbranch_execnz .LBB2_1", "", "call2"],
    ["extended", "v_bfe_i32 v0", "v_bfe_u32 v0", "call1.argument0"],
    ["extended", "v_and_b32_e32 v1, 0xffff, v1", "", "call1.argument1"],
    ["packed", "v1, v1, v40", "v1, v0, v40", "result.2"],
    ["on_stack", "s32 offset:12", "s32 offset:16", "call1.argument33"],
    ["merged", "v3, 2.0", "v3, 4.0", "result"],
    ["other_convention", "s_mov_b32 s4, 9", "s_mov_b32 s5, 9", "call1.argument0"],
    ["passes_memory", "v2, off, s[0:3], s32 offset:4", "v3, off, s[0:3], s32 offset:4", "call1.argument0+4"],
    ["passes_memory", "v0, 16, v0", "v0, 12, v0", "result"],
    ["spoils_copy", "v1, off, s[0:3], s32", "v1, off, s[0:3], s32 offset:4", "result"],
    ["keeps_original", "v1, off, s[0:3], s32\n", "v0, off, s[0:3], s32\n", "result"],
    ["workitems", "s_mov_b32 s12, s14", "s_mov_b32 s12, s15", "out"],
    ["workitems", "v1, 10, v1", "v1, 11, v1", "out"],
    ["shares", "s_swappc_b64 s[30:31], s[16:17]\n\ts_getpc_b64 s[16:17]", "s_getpc_b64 s[16:17]", "out"],
    ["variables", "counter@rel32@lo+4", "counter@rel32@lo+8", "@counter"],
    ["variables", "s9, s6, 2", "s9, s6, 1", "@elsewhere"],
    ["through_table", "v1, 1, v1", "v1, 0, v1", "result"],
    ["recursive", "v1, v0, v40", "v1, v0, v0", "result"],
    ["dynamic", "v0, off, s[0:3], s8", "v0, v1, s[0:3], 0 offen", "out"],
    ["assembly", "v9, s5, v0", "v9, s6, v0", "call3.argument0"],
    ["assembly", "; change v2", "; change v1", "call4.argument0"],
    ["assembly", "buffer_load_dword v40, off, s[0:3], s32", "", "v40"],
];

#[test]
fn wrong_code_fails() {
    let (ir, listing) = (parse(MODULE), String::from_utf8(USUAL.compile(MODULE, &[])).unwrap());
    let survives = |&[name, right, wrong, word]: &[&str; 4]| {
        let (before, code) = listing.split_at(listing.find(&format!("\n{name}:")).unwrap());
        assert!(code.find(right) < code.find(".Lfunc_end") && code.contains(right), "{name} has no `{right}`");
        let (verdict, why) =
            judge_on(20_000, ir.bind(&load([before, &code.replacen(right, wrong, 1)].concat()), name, &[]));
        (verdict != Verdict::Fail || !why.contains(word)).then(|| format!("{name} with `{wrong}`: {why}"))
    };
    let survivors: Vec<String> = DAMAGE.par_iter().filter_map(survives).collect();
    assert!(survivors.is_empty(), "{}", survivors.join("\n"));
}

#[test]
fn what_cannot_be_compared_is_unsupported() {
    for (body, reason) in [
        ("%p = alloca i32, addrspace(5)\n call void @takes(ptr addrspace(5) %p)", "the address of an alloca"),
        ("call void @llvm.stackrestore.p5(ptr addrspace(5) null)", "nothing was compared"),
        ("call void %f()", "does not name"),
        (r#"%x = call i32 asm "; def $0", "=v"()"#, "may move or drop"),
        (r#"call void asm sideeffect "s_mov_b64 exec, 0", ""()"#, "more than compute"),
    ] {
        let text = format!(
            "declare void @takes(ptr addrspace(5))
             define void @f(i32 %a, ptr %f) {{\n {body}\n ret void\n}}"
        );
        let (verdict, why) = judge(parse(&text).bind(&load(USUAL.compile(&text, &[])), "f", &[]));
        assert!(verdict == Verdict::Unsupported && why.contains(reason), "{body}: {why}");
    }
}
