//! Shaders in the form that Mesa's ACO prints. The words are llvm-mc's.

use gcn_emu::{ErrorKind, Outcome, Program, Verdict};

const CONSTANTS: &str = "
/* constant data */
[000000] 00000000 00000001 00000002 00000003 00000004 00000005 00000006 00000007
[000032] 00000008 1ffffffe
";

/// Adds eight times the constant at byte s0 to v0, and saturates. Its code has 56 bytes.
fn shader(constants_at: u32) -> String {
    let distance = constants_at - 4;
    format!(
        "\
BB0:
\ts_getpc_b64 s[4:5]                                          ; be841c00
\ts_add_u32 s4, s4, {distance}                                ; 8004ff04 {distance:08x}
\ts_addc_u32 s5, s5, 0                                        ; 82058005
\ts_load_dword s1, s[4:5], s0                                 ; c0000042 00000000
\ts_waitcnt lgkmcnt(0)                                        ; bf8cc07f
\ts_lshl_b32 s1, s1, 1                                        ; 8e018101
\t(then repeated 2 times)
\ts_cbranch_scc0 BB2                                          ; bf840002
BB1:
\tinteger addition + clamp                                    ; d1348000 00020001
BB2:
\ts_endpgm                                                    ; bf810000
"
    )
}

fn run(text: &str) -> Outcome {
    Program::from_asm(text, "gfx900").unwrap().set("s0", 36).unwrap().set("v0", "lane").unwrap().run().unwrap()
}

#[test]
fn a_shader_runs_with_its_constants_after_each_padding() {
    for start in [56, 76, 256] {
        let outcome = run(&(shader(start) + CONSTANTS));
        outcome.assert_pass();
        let lanes = ["v0@1", "v0@20"].map(|lane| outcome.get(lane).unwrap().unsigned());
        assert_eq!((lanes, outcome.instructions()), ([Some(0xffff_fff1), Some(0xffff_ffff)], 11), "{start}");
    }
}

#[test]
fn a_drivers_dump_gives_its_one_shader() {
    let dump = format!(
        "shader: MESA_SHADER_COMPUTE\nBB0\n\nCompute Shader\ndisasm:\n{}{CONSTANTS}\nCompute Shader:\n*** SHADER STATS ***\n",
        shader(76)
    );
    assert_eq!(run(&dump).get("v0@1").unwrap().unsigned(), Some(0xffff_fff1));
    assert!(Program::from_asm(&dump.repeat(2), "gfx900").unwrap_err().message().contains("second shader"));
}

#[test]
fn the_text_counts_and_not_the_words() {
    let outcome = run(&(shader(76).replace("s_lshl_b32 s1, s1, 1", "s_lshr_b32 s1, s1, 8") + CONSTANTS));
    assert_eq!(outcome.get("v0@1").unwrap().unsigned(), Some(0x20));
}

#[test]
fn constants_that_are_missing_or_have_moved_are_unsupported() {
    for (text, cause) in [(shader(76), "lacks the constant data"), (shader(80) + CONSTANTS, "does not fit")] {
        let outcome = run(&text);
        assert!(outcome.verdict() == Verdict::Unsupported && outcome.to_string().contains(cause), "{outcome}");
    }
}

#[test]
fn clrx_syntax_is_read_from_its_words() {
    let program = Program::from_asm("BB0:\n\tv_mov_b32       v1, 1.0s ; 7e0202f2\n", "gfx700").unwrap();
    program.expect("v1", "1.0").unwrap().run().unwrap().assert_pass();
}

#[test]
fn a_damaged_listing_is_refused_at_its_line() {
    let whole = shader(76) + CONSTANTS;
    for (from, to, kind, line) in [
        ("repeated 2", "repeated two", ErrorKind::Input, 8),
        ("repeated 2", "repeated 4000000000", ErrorKind::Input, 8),
        ("BB0:", "(then repeated 1 times)", ErrorKind::Input, 1),
        ("BB1:", "(then repeated 1 times)", ErrorKind::Unsupported, 10),
        ("[000032]", "[000064]", ErrorKind::Input, 17),
        ("1ffffffe", "1fff", ErrorKind::Input, 17),
        ("s_addc_u32", "s_adc_u32", ErrorKind::Input, 4),
    ] {
        let error = Program::from_asm(&whole.replace(from, to), "gfx900").unwrap_err();
        assert_eq!((error.kind(), error.location().map(|at| at.line)), (kind, Some(line)), "{error}");
    }
}
