//! Files as people save and paste them give the clean file's result.

use gcn_emu::{Assembly, Ir, LoadOptions, Outcome, Program, Source, SourceKind, Verdict};

/// Adds up the first s0 entries of a table. It has a label, data, a symbol and a negative number.
const SUM: &str = "\
\t.amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"
\t.text
\t.set step, 4
\t.type sum,@function
sum:
\ts_getpc_b64 s[4:5]
\ts_add_u32 s4, s4, table@rel32@lo+4
\ts_addc_u32 s5, s5, table@rel32@hi+12
\ts_mov_b32 s1, 0
.Lagain:
\ts_load_dword s2, s[4:5], 0x0
\ts_waitcnt lgkmcnt(0)
\ts_add_u32 s1, s1, s2
\ts_add_u32 s4, s4, step
\ts_add_i32 s0, s0, -1
\ts_cmp_lg_u32 s0, 0
\ts_cbranch_scc1 .Lagain
.Lfunc_end0:
\ts_mov_b32 s1, 0
\t.section .rodata,\"a\",@progbits
table:
\t.long 1, 20, 300, 4000
";

fn load(name: &str, bytes: impl Into<Vec<u8>>, options: &LoadOptions) -> Program {
    Program::from_source(&Source::new(name, bytes), options).unwrap()
}

fn sum(bytes: impl Into<Vec<u8>>) -> Outcome {
    load("pasted", bytes, &LoadOptions::default()).set("s0", 3).unwrap().expect("s1", 321).unwrap().run().unwrap()
}

fn each_line(text: &str, edit: impl Fn(usize, &str) -> String) -> String {
    (1..).zip(text.lines()).map(|(number, line)| edit(number, line) + "\n").collect()
}

/// What editors, shells and browsers make of any text.
fn saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (marked, crlf) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    vec![
        ("UTF-16LE", format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("byte-order mark", marked.into()),
        ("CRLF", crlf.into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last newline", text.trim_end().into()),
        ("non-breaking spaces", text.replace([' ', '\t'], "\u{a0}").into()),
        ("minus signs", text.replace(" -", " \u{2212}").into()),
        ("colours", each_line(text, |_, line| format!("\x1b[01;31m\x1b[K{line}\x1b[m")).into()),
    ]
}

#[test]
fn a_listing_gives_the_same_result_in_every_form() {
    let clean = sum(SUM);
    clean.assert_pass();
    let lines = |edit: fn(usize, &str) -> String| each_line(SUM, edit);
    let edited = [
        ("upper case", SUM.to_uppercase()),
        ("upper-case references", SUM.replace("1 .Lagain", "1 .LAGAIN").replace("table@rel32@", "TABLE@REL32@")),
        ("semicolons", lines(|_, line| format!("{line} ; it's \"odd"))),
        ("slashes", lines(|_, line| format!("{line}// a: b"))),
        ("hashes", lines(|_, line| format!("# if so\n{line} # then"))),
        ("block comments", lines(|_, line| format!("/* a\n s_endpgm */ {line} /* b */"))),
        ("comments between operands", SUM.replace("s1, s1, s2", "/* to */ s1, s1 /* a; b */, /**/ s2")),
        ("encodings", lines(|_, line| format!("{line} ; encoding: [A,A,0x85,0xbf]\n ;   fixup A - offset: 0"))),
        ("line numbers", lines(|number, line| format!("{number:4}  {line}"))),
        ("grep's line numbers", lines(|number, line| format!("{number}:{line}"))),
        (
            "a title and line numbers",
            format!("Lines Matching\n\n{}", lines(|number, line| format!("{number} | {line}"))),
        ),
        ("CHECK lines", lines(|_, line| format!("; GFX9-NEXT: {line}"))),
        ("numbered CHECK lines", lines(|number, line| format!("{number} // CHECK: {line}"))),
        ("Markdown", format!("```asm\n{SUM}```\n")),
        ("labels on the instruction's line", SUM.replace(":\n", " : ")),
        ("numeric labels", SUM.replace(".Lagain:", "1:").replace(".Lagain", "1b")),
        ("text after .end", format!("{SUM}.end\nnot assembly")),
    ];
    let latin1 = ("Latin-1", [b"; caf\xe9\n", SUM.as_bytes()].concat());
    for (form, bytes) in saved(SUM).into_iter().chain(edited.map(|(form, text)| (form, text.into()))).chain([latin1]) {
        let outcome = sum(bytes);
        assert_eq!((outcome.verdict(), outcome.instructions()), (Verdict::Pass, clean.instructions()), "{form}");
    }
}

#[test]
fn a_ron_program_gives_the_same_result_in_every_form() {
    let text = include_str!("../../programs/xorshift_loop.ron");
    let edited = [
        ("upper-case code", text.replace("s_xor_b32 s0", "S_XOR_B32 S0").replace("scc1 loop", "SCC1 LOOP").into()),
        ("upper-case places", text.replace("\"s0\"", "\"S0\"").replace("gfx", "GFX").into()),
        ("a block comment first", format!("/* a\nb */ {text}").into()),
        ("a raw string", text.replace("Asm(\"", "Asm(r#\"").replace("\"),", "\"#),").into()),
        ("escapes", text.replace("loop:\n", "loop:\\n").into()),
    ];
    for (form, bytes) in saved(text).into_iter().chain(edited) {
        let outcome = load("pasted", bytes, &LoadOptions::default()).run().unwrap();
        assert_eq!((outcome.verdict(), outcome.compared()), (Verdict::Pass, 2), "{form}");
    }
}

#[test]
fn ir_gives_the_same_result_in_every_form() {
    let text = "; A comment.\ndefine i32 @f(i32 %a) {\n  %r = add i32 %a, -3\n  ret i32 %r\n}\n";
    let code = Program::from_asm("f: s_waitcnt 0\nv_add_u32 v0, -3, v0\ns_setpc_b64 s[30:31]", "gfx900").unwrap();
    for (form, bytes) in saved(text) {
        let source = Source::new("pasted", bytes);
        assert_eq!(source.kind(), SourceKind::Ir, "{form}");
        let outcome = Ir::parse(&source).unwrap().bind(&code, "f", &[]).unwrap().set("a", 10).unwrap().run().unwrap();
        assert_eq!((outcome.verdict(), outcome.get("v0").unwrap().signed()), (Verdict::Pass, Some(7)), "{form}");
    }
}

/// The value that `text` leaves in s0.
fn s0(text: &str) -> u128 {
    let outcome = Program::from_asm(text, "gfx900").unwrap().run().unwrap();
    outcome.assert_pass();
    outcome.get("s0").unwrap().unsigned().unwrap()
}

#[test]
fn a_numeric_label_means_the_nearest_in_its_direction() {
    let text = "s_mov_b32 s0, 0\ns_branch 1f\n0: s_add_u32 s0, s0, 1\ns_branch 1f\n1: s_add_u32 s0, s0, 10\n\
        s_branch 1F\ns_endpgm\n1: s_add_u32 s0, s0, 0b100\ns_cmp_lt_u32 s0, 20\ns_cbranch_scc1 0b";
    assert_eq!(s0(text), 29);
}

#[test]
fn a_symbol_has_the_value_that_it_was_last_given() {
    assert_eq!(s0(".set i, 1\na: s_mov_b32 s0, b - a + i\n.set i, i + 100\nb: s_add_u32 s0, s0, i"), 8 + 1 + 101);
    assert_eq!(s0("s_mov_b32 s0, later\nlater = 7"), 7);
    assert_eq!(s0(".set n, 1\na: s_nop 0\n.set n, . - a\ns_mov_b32 s0, n"), 4);
}

#[test]
fn data_directives_give_their_bytes() {
    let word = |data: &str| {
        s0(&format!(
            "s_getpc_b64 s[2:3]\ns_add_u32 s2, s2, d@rel32@lo+4\ns_addc_u32 s3, s3, d@rel32@hi+12\n\
            s_load_dword s0, s[2:3], 0\ns_waitcnt 0\n{data}"
        ))
    };
    assert_eq!(word(".data\nd: .ascii \"a,\", \"\\x01\\002\""), 0x0201_2c61);
    assert_eq!(word(".data\nd: .asciz \"\\n;\""), 0x3b0a);
    assert_eq!(word(".data\nd: .byte -1\n.p2align 1, 7\n.short e - d\ne:"), 0x0004_07ff);
    assert_eq!(word(".section mine,\"a\"\n.long 0\nd: .long . - d + 5"), 5);
    assert_eq!(word(".rodata\nreal: .float 1.0\n.set d, real"), 0x3f80_0000);
    assert_eq!(word("s_endpgm\nd: .byte 1, 2\ninside: .byte 3, 4"), 0x0403_0201);
    assert_eq!(word(".comm d,4,4"), 0);
}

#[test]
fn data_is_as_aligned_as_it_asks_to_be() {
    let low_bits = "s_getpc_b64 s[2:3]\ns_add_u32 s2, s2, d@rel32@lo+4\ns_and_b32 s0, s2, 0xfff";
    assert_eq!(s0(&format!("{low_bits}\n.data\n.byte 1\n.p2align 12\nd: .long 7")), 0);
}

#[test]
fn a_pasted_shader_does_not_run_into_the_next_function() {
    for end in ["; A-NEXT: ; return to shader part epilog", "; A-NEXT: .LBB0_2:"] {
        let text = format!(
            "; A-LABEL: f:\n; A: ; %bb.0:\n; A-NEXT: s_mov_b32 s0, 1\n{end}\n\
            ; A-LABEL: g:\n; A: ; %bb.0:\n; A-NEXT: s_mov_b32 s0, 2"
        );
        assert_eq!(s0(&text), 1, "{end}");
    }
}

#[test]
fn a_prefix_picks_among_check_lines() {
    let text = "1 ; ALL-LABEL: f:\n7 ; A-NEXT: s_mov_b32 s0, 1\n9 ; B-NEXT: s_mov_b32 s0, 2\n";
    for (prefix, value) in [("A", 1), ("B", 2)] {
        let check_prefixes = vec!["ALL".into(), prefix.into()];
        let program = load("pasted", text, &LoadOptions { check_prefixes, ..LoadOptions::mcpu("gfx900").unwrap() });
        program.function("f").unwrap().expect("s0", value).unwrap().run().unwrap().assert_pass();
    }
}

#[test]
fn the_wave_size_comes_from_a_directive_or_else_the_masks() {
    let lanes = |text: &str| Program::from_asm(text, "gfx1010").unwrap().target().lanes();
    assert_eq!(lanes("s_mov_b32 s0, exec_lo"), 32);
    assert_eq!(lanes("s_mov_b64 s[0:1], exec"), 64);
    assert_eq!(lanes("v_cmp_eq_u32 vcc, v0, v1"), 64);
    assert_eq!(lanes("k: s_endpgm\n.AMDHSA_KERNEL k\n.AMDHSA_WAVEFRONT_SIZE32 0\n.END_AMDHSA_KERNEL"), 64);
    assert_eq!(lanes("s_endpgm\n.amdgpu_pal_metadata\n  .wavefront_size: 0x40\n.end_amdgpu_pal_metadata"), 64);
}

#[test]
fn a_float_takes_the_width_of_its_place() {
    for (place, bits) in [("v0.l", "0xbe00"), ("s0", "0xbfc00000"), ("s[0:1]", "0xbff8000000000000")] {
        let program = Program::from_asm("s_nop 0", "gfx900").unwrap().set(place, -1.5).unwrap();
        program.expect(place, bits).unwrap().run().unwrap().assert_pass();
    }
}

#[test]
fn machine_code_gives_the_same_bytes_in_every_form() {
    let bytes = [0x04, 0x06, 0x02, 0x89, 0x00, 0x00, 0x81, 0xbf];
    let texts = [
        "[0x04,0x06,0x02,0x89]\n[0x0,0x0,0x81,0XBF]",
        "4 6 2 137 # 1\n0 0 129 191 ; 2",
        "0x89020604, // one\n0xbf810000",
        "89020604 BF810000",
        ".text\nf: s_xor_b32 s2, s4, s6 ; encoding: [0x04,0x06,0x02,0x89]\ns_endpgm ; encoding: [0x00,0x00,0x81,0xbf]",
    ];
    let others = [("raw", bytes.to_vec()), ("Latin-1", b"0x89020604 0xbf810000 # caf\xe9".to_vec())];
    for (form, input) in texts.into_iter().flat_map(saved).chain(others) {
        let assembly = Assembly::disassemble(&Source::new("words", input), &LoadOptions::mcpu("gfx1010").unwrap());
        assert_eq!(assembly.unwrap().to_bytes().unwrap(), bytes, "{form}");
    }
}

#[test]
fn a_descriptors_cu_mode_holds_whatever_names_the_processor() {
    let text = "k: s_endpgm\n.rodata\n.amdhsa_kernel k\n.amdhsa_workgroup_processor_mode 0\n.amdhsa_next_free_vgpr 1\n.amdhsa_next_free_sgpr 1\n.end_amdhsa_kernel";
    let in_cu_mode = "gfx1010".parse::<gcn_emu::Target>().unwrap().with_attributes("+cumode,+wavefrontsize32").unwrap();
    let target = gcn_emu::Program::from_asm(text, "gfx1010").unwrap().target();
    assert_eq!(target.with_attributes("+wavefrontsize32").unwrap(), in_cu_mode);
}
