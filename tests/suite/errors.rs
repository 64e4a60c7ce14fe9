//! Bad input is refused with its place and cause, and what is only unmodelled is told apart from it.

use gcn_emu::{Assembly, Error, ErrorKind, LoadOptions, Program, Source, Verdict};

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind, parts: &[&str]) {
    let Err(error) = result else { panic!("accepted, where {parts:?} was expected") };
    assert!(
        error.kind() == kind && parts.iter().all(|part| error.to_string().contains(part)),
        "{error}; not {parts:?}"
    );
}

fn load(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Program, Error> {
    Program::from_source(&Source::new(name, bytes), &LoadOptions::mcpu("gfx1010")?)
}

#[test]
fn a_bad_line_is_named_with_its_column_and_cause() {
    let deep = format!("s_mov_b32 s0, {}", "(".repeat(100_000));
    for (line, column, cause) in [
        ("s_mov_b32 s200, 0", 11, "`s200` does not exist"),
        ("s_mov_b64 s[1:2], 0", 11, "misaligned"),
        ("s_add_u32 s0, 0x1234, 0x5678", 23, "second literal"),
        ("s_branch nowhere", 10, "`nowhere` is neither a register nor a label"),
        ("s_branch 1b", 10, "`1b` is neither"),
        ("s_branch tpo", 10, "did you mean `top`?"),
        ("s_mov_b32 s0, 0x100000000", 15, "too wide"),
        ("s_movv_b32 s0, 0", 1, "did you mean `s_mov_b32`?"),
        ("s_add_f32 s0, s0, s0", 1, "gfx1010"),
        ("top: s_nop 0", 1, "defined twice"),
        (".byte 1, 256", 10, "does not fit in 8 bits"),
        (".long missing", 7, "`missing` is not defined"),
        (".ascii \"open", 8, "quoted"),
        (".balign 3", 1, "power of two"),
        (".lnog 1", 1, "did you mean `.long`?"),
        (".endm", 1, "unknown directive"),
        ("s_nop 0 /* open\ns_endpgm", 9, "has no end"),
        (".amdhsa_kernel top", 1, "cut short"),
        (".zero 1 << 40", 1, "limit of 64 MiB"),
        (".p2align 63", 1, "limit of 64 MiB"),
        (&deep, 80, "more than 64 deep"),
    ] {
        let place = format!("bad.s:2:{column}: ");
        assert_refused(load("bad.s", format!("top: s_nop 0\n{line}")), ErrorKind::Input, &[&place, cause]);
    }
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let cases: [(&[u8], &str); 9] = [
        (b"__CLANG_OFFLOAD_BUNDLE__\x02\0", "offload bundle"),
        (b"", "no instructions"),
        (b"; only\n.text\nf:\n", "no instructions"),
        (b"\x1f\x8b\x08\0\0", "neither ELF nor text"),
        (b"s\0_\0n\0o\0p\0", "byte-order mark"),
        (b"\x7fELF\x02\x01\x01", "cut short"),
        (b"define void @f() {\n  ret void\n}", "LLVM IR"),
        (b"; A: s_nop 0\n; B-NEXT: s_nop 1", "for A, B; choose with --check-prefix"),
        (b"s_nop 0\n.fill 12000000, 4, 0", "limit of 2000000 instructions"),
    ];
    for (bytes, cause) in cases {
        assert_refused(load("bad", bytes), ErrorKind::Input, &["bad", cause]);
    }
    let mangled = load("bad", ".type _Z1kPi,@function\n_Z1kPi: s_endpgm").unwrap();
    assert_refused(mangled.function("k"), ErrorKind::Input, &["the file has _Z1kPi"]);
    let misspelt = LoadOptions { mattr: "+wave64".into(), ..LoadOptions::mcpu("gfx1010").unwrap() };
    assert_refused(Program::from_source(&Source::new("bad", "s_nop 0"), &misspelt), ErrorKind::Input, &["`wave64`"]);
    let unnamed = Program::from_source(&Source::new("bad", "s_nop 0"), &LoadOptions::default());
    assert_refused(unnamed, ErrorKind::Input, &["--mcpu"]);
    assert_refused(Source::from_reader("endless", std::io::repeat(b' ')), ErrorKind::Input, &["limit of 64 MiB"]);
}

#[test]
fn a_bad_ron_program_is_named_with_its_line_and_cause() {
    let deep = format!("set: {{ \"s0\": {}", "[".repeat(100_000));
    for (field, cause) in [
        ("sett: {}", "`sett`"),
        ("set: { s0: 1 }", "quotes"),
        ("set: { \"s0\": 0x100000000 }", "does not fit in 32 bits"),
        ("set: { \"x0\": 1 }", "not a place"),
        ("expect: { \"s0\": \"sdvi(s0, s1)\" }", "`sdvi`"),
        ("function: \"f\"", "no function or label `f`"),
        ("targets: { \"gfx1010\": Asm(\"s_nopp\") }", "did you mean `s_nop`?"),
        ("targets: { \"gfx1010\": File(\"absent.s\") }", "absent.s"),
        ("targets: { \"gfx1010\": \"s_nop 0\" }", "Asm(..)"),
        (&deep, "limit of 64"),
    ] {
        let text = format!("Program(code: Asm(\"s_endpgm\"),\n{field})");
        assert_refused(load("bad.ron", text), ErrorKind::Input, &["bad.ron:2:", cause]);
    }
    assert_refused(load("bad.ron", " \n"), ErrorKind::Input, &["empty"]);
}

#[test]
fn bad_places_values_and_expressions_name_their_cause() {
    let program = Program::from_asm("s_nop 0", "gfx803").unwrap();
    for (place, value, cause) in [
        ("s102", "1", "102 SGPRs"),
        ("v256", "1", "does not exist"),
        ("a0", "1", "no AGPRs"),
        ("ttmp12", "1", "not on gfx803"),
        ("s+4", "1", "not a place"),
        ("s[5:4]", "1", "upward"),
        ("v0@64", "1", "lane"),
        ("scc", "2", "1 bit"),
        ("v0.l", "-32769", "16 bits"),
        ("s0", "1.0e39", "32 bits"),
        ("mem8[0]", "1.5", "float"),
        ("s0", "1,000", "not a number"),
    ] {
        assert_refused(program.clone().set(place, value), ErrorKind::Input, &[cause]);
    }
    let deep = "abs(".repeat(100_000);
    for (expression, cause) in [("add(s0", "`)`"), ("add(s0, s1) s2", "the end"), (&deep, "limit of 64")] {
        assert_refused(program.clone().expect("s0", expression), ErrorKind::Input, &[cause]);
    }
}

#[test]
fn bad_machine_code_names_its_cause() {
    for (text, cause) in [
        ("", "no instructions"),
        ("0x04,0x06,0x02", "cut short"),
        ("0xbe8003ff", "needs 2 words"),
        ("04 06 02 89", "words:1:1: expected a byte"),
        ("0x89020604 0x0 0x0 0x0 0x0", "words:1:12: bytes and words are mixed"),
        ("0x89020604 0xffffffff", "at byte 0x4"),
    ] {
        let read = Assembly::disassemble(&Source::new("words", text), &LoadOptions::mcpu("gfx1010").unwrap());
        assert_refused(read, ErrorKind::Input, &[cause]);
    }
}

#[test]
fn what_would_change_the_code_unseen_is_unsupported() {
    let kernel =
        |name, wave32| format!(".amdhsa_kernel {name}\n.amdhsa_wavefront_size32 {wave32}\n.end_amdhsa_kernel\n");
    for (text, cause) in [
        (".include \"other.s\"".to_owned(), "`.include`"),
        (".section .note\n;;#ASMSTART\n.if 0".to_owned(), "`.if`"),
        ("#if 0\ns_endpgm\n#endif".to_owned(), "preprocessor"),
        (kernel("a", 0) + &kernel("b", 1), "both wave32 and wave64"),
    ] {
        assert_refused(load("odd.s", format!("s_nop 0\n{text}")), ErrorKind::Unsupported, &[cause]);
    }
}

#[test]
fn an_unmodelled_instruction_matters_only_when_reached() {
    for line in ["image_sample v[0:3], v[0:1], s[0:7], s[8:11] dmask:0xf", "s_add_u32 s0, s0, other@rel32@lo+4"] {
        let verdict = |text: String| load("odd.s", text).unwrap().run().unwrap().verdict();
        assert_eq!(verdict(format!("{line}\ns_endpgm")), Verdict::Unsupported);
        assert_eq!(verdict(format!("s_endpgm\n{line}")), Verdict::Pass);
    }
}
