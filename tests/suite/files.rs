//! Nothing is lost and nothing runs away: output files, an llc that misbehaves, and odd names and numbers.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use gcn_emu::{Assembly, LoadOptions, Program, Source};

use crate::cli::command;

const MOVE: &str = "s_mov_b32 s0, 1\n";

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

/// The exit status, and both streams.
fn run_in(folder: &Path, line: &str) -> (i32, String) {
    let output = command(line).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn no_input_and_no_file_of_another_kind_is_replaced() {
    let ron = r#"(targets: {"gfx900": File("b.s"), "gfx1010": File("code.json")})"#;
    let folder = folder(&[("a.s", MOVE), ("b.s", MOVE), ("code.json", MOVE), ("p.ron", ron), ("elf.bin", "\x7fELF")]);
    std::os::unix::fs::symlink("a.s", folder.path().join("link.bin")).unwrap();
    let refused = [
        ("run --perfetto a.s b.s", "another kind"),
        ("run p.ron --perfetto code.json", "an input"),
        ("asm b.s -o a.s", "another kind"),
        ("asm b.s -o link.bin", "another kind"),
        ("asm b.s -o elf.bin", "another kind"),
        ("asm b.s -o ./b.s", "an input"),
    ];
    for (line, reason) in refused {
        let (status, text) = run_in(folder.path(), &format!("{line} --mcpu=gfx900"));
        assert!(status == 2 && text.contains(reason), "{line}: {text}");
    }
    assert!(
        ["a.s", "b.s", "code.json"].iter().all(|name| fs::read_to_string(folder.path().join(name)).unwrap() == MOVE)
    );
    for line in ["run b.s --perfetto trace", "asm b.s -o out", "asm b.s -o /dev/null"].repeat(2) {
        assert_eq!(run_in(folder.path(), &format!("{line} --mcpu=gfx900")).0, 0, "{line}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 8);
}

#[test]
fn an_llc_that_misbehaves_is_stopped_and_told_from_bad_input() {
    let cases = [
        ("sleep 60", 3, "did not end within"),
        ("exec cat /dev/zero", 3, "more than the limit"),
        ("kill -SEGV $$", 3, "crashed"),
        ("echo 'error: no such thing' >&2; exit 1", 2, "no such thing"),
    ];
    for (script, expected, reason) in cases {
        let folder = folder(&[("llc", &format!("#!/bin/sh\n{script}\n")), ("f.ll", "define void @f() { ret void }\n")]);
        let limit = if script.starts_with("sleep") { "200ms" } else { "30" };
        let (status, text) =
            run_in(folder.path(), &format!("fuzz f.ll --mcpu=gfx900 --llc ./llc --llc-timeout {limit}"));
        assert!(status == expected && text.contains(reason), "{script}: {status}, {text}");
    }
}

#[test]
fn ctrl_c_stops_llc() {
    for verb in ["run", "fuzz"] {
        let script = "#!/bin/sh\nkill -INT $PPID\nsleep 60\n";
        let (folder, start) = (folder(&[("llc", script), ("f.ll", "define void @f() { ret void }\n")]), Instant::now());
        assert_eq!(run_in(folder.path(), &format!("{verb} f.ll --mcpu=gfx900 --llc ./llc")).0, 130);
        assert!(start.elapsed() < Duration::from_secs(30));
    }
}

#[test]
fn a_replay_command_works_for_any_name() {
    for name in ["a=b", "p@1", " s ", r"q\22'", "%x", "-y", "*z", "v7", r"\00\0A"] {
        let ir = format!(
            "define i32 @\"f\\22 g\"(i32 %p, i32 %\"{name}\") {{\n%c = icmp eq i32 %\"{name}\", 77\n\
             %r = select i1 %c, i32 %\"{name}\", i32 0\nret i32 %r\nuselistorder i32 %\"{name}\", {{ 1, 0 }}\n}}\n"
        );
        let code = "\"f\\\" g\":\ns_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\nv_mov_b32 v0, 0\ns_setpc_b64 s[30:31]\n";
        let folder = folder(&[("f.ll", &ir), ("f.s", code)]);
        let (status, text) = run_in(folder.path(), "fuzz f.ll --code f.s --mcpu=gfx900 --jobs 1");
        let replay = text.lines().find_map(|line| line.strip_prefix("  replay: gcn-emu ")).expect(&text);
        let (again, text) = run_in(folder.path(), replay);
        assert!((status, again) == (1, 1) && text.contains("expected 0x0000004d"), "{replay}: {text}");
    }
}

#[test]
fn floats_are_numbers_in_every_spelling() {
    let spellings =
        [("1e-10", 1e-10), ("inf", f32::INFINITY), ("-Inf", f32::NEG_INFINITY), ("-0x1.8p-3", -0.1875), (".5", 0.5)];
    let bits = spellings.map(|(text, value)| (text, value.to_bits()));
    for (text, bits) in bits.into_iter().chain([("nan", 0x7fc0_0000), ("-nan", 0xffc0_0000), ("0x1e3", 0x1e3)]) {
        let ron = format!(
            r#"(mcpu: "gfx900", code: Asm("s_mov_b32 s1, s0"), set: {{"s0": {text}, "s2": {bits}}},
                expect: {{"s1": {bits}, "s2": {text}, "s0": "or({text}, 0)"}})"#
        );
        Program::from_source(&Source::new("p.ron", ron), &LoadOptions::default()).unwrap().run().unwrap().assert_pass();
    }
    let program = Program::from_asm("s_nop 0", "gfx900").unwrap().set("s[0:1]", "3.0").unwrap();
    let program = program.set("s[2:3]", "0x1p1").unwrap().expect("s[0:1]", "fmul(s[2:3], 15e-1)").unwrap();
    program.run().unwrap().assert_pass();
    assert!(program.set("s0", "1e39").is_err());
}

#[test]
fn a_listing_says_its_release() {
    let source = Source::new("a.s", "s_nop 0\n.ident \"AMD clang version 19.0.0git\"\n");
    assert_eq!(Assembly::read(&source, &LoadOptions::mcpu("gfx900").unwrap()).unwrap().llvm_release(), Some(19));
}

#[test]
fn macros_without_llvm_mc_are_unsupported_at_their_line() {
    let folder = folder(&[("a.s", "s_nop 0\n.rept 2\ns_nop 0\n.endr\n")]);
    let output = command("run a.s --mcpu=gfx900").current_dir(&folder).env("PATH", folder.path()).output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(3) && text.contains("a.s:2:1: `.rept` needs llvm-mc"), "{text}");
}
