//! Hand-written code with macros, which llvm-mc expands.

use gcn_emu::{Arg, ErrorKind, Fuzz, Grid, LoadOptions, Program, Source};

const SUM: &str = r"
.set times, 3
.macro add_to total, value=1
  s_add_u32 \total, \total, \value
  s_cbranch_scc0 done\@
  s_mov_b32 \total, -1
done\@:
.endm
  add_to s0
.rept times
  s_nop 0 // a comment
  s_lshl_b32 s0, s0, 1
.endr
.irp register, s1, s2
  add_to s0, \register
.endr
.if .amdgcn.gfx_generation_number >= 10
  s_mov_b32 s3, 10
.else
  s_mov_b32 s3, 9
.endif
";

fn sum(mcpu: &str) -> Program {
    Program::from_asm(SUM, mcpu).unwrap().set("s0", 4).unwrap().set("s1", 1).unwrap().set("s2", 1).unwrap()
}

#[test]
fn macros_repetitions_and_conditions_run_at_the_users_lines() {
    for (mcpu, generation, last) in [("gfx900", 9, 20), ("gfx1100", 10, 18)] {
        let program = sum(mcpu).expect("s0", 42).unwrap().expect("s3", generation).unwrap();
        program.run().unwrap().assert_pass();
        let mut session = program.start();
        let lines: Vec<_> = std::iter::from_fn(|| session.step()?.site.line).collect();
        assert_eq!(lines, [9, 9, 11, 12, 11, 12, 11, 12, 15, 15, 15, 15, last]);
    }
}

#[test]
fn the_wave_size_is_found_as_without_macros() {
    for (mask, lanes) in [("vcc_lo", 32), ("vcc", 64)] {
        let text = format!(".rept 2\nv_cmp_eq_u32_e32 {mask}, v0, v1\n.endr\ns_and_b{lanes} exec, exec, {mask}");
        let text = if lanes == 32 { text.replace("exec", "exec_lo") } else { text };
        assert_eq!(Program::from_asm(&text, "gfx1030").unwrap().target().lanes(), lanes);
    }
}

#[test]
fn errors_are_at_the_users_lines() {
    for (text, kind, line, cause) in [
        (SUM.replace("s_mov_b32 \\", "s_mvo_b32 \\"), ErrorKind::Input, 9, "in the expansion `s_mvo_b32 s0, -1`"),
        (SUM.replace("s3, 9", "s3"), ErrorKind::Input, 20, "llvm-mc: too few operands"),
        (SUM.replace("scc0 done", "scc0 nowhere"), ErrorKind::Input, 9, "nowhere0"),
        (SUM.replace(".endm", ""), ErrorKind::Input, 3, "no matching"),
        (format!("{SUM}.org 64"), ErrorKind::Unsupported, 22, "`.org`"),
    ] {
        let error = Program::from_asm(&text, "gfx900").unwrap_err();
        let at = error.location().unwrap();
        assert_eq!((error.kind(), at.line, &*at.text), (kind, line, text.lines().nth(line - 1).unwrap()), "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn no_other_file_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.s");
    std::fs::write(&path, "s_nop 0\n").unwrap();
    for name in ["include", "incbin", "InClude"] {
        let (start, end) = name.split_at(2);
        let text = format!(".irp part, {end}\n.{start}\\part {path:?}\n.endr\ns_endpgm");
        let error = Program::from_asm(&text, "gfx900").unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.message().contains("other files"), "{error}");
    }
}

#[test]
fn a_saved_counterexample_holds_the_expansion() {
    let report = Fuzz::new(sum("gfx900").expect("s0", "s1").unwrap()).cases(100).run().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = report.counterexample.unwrap().save(&folder).unwrap();
    assert!(!std::fs::read_to_string(&path).unwrap().contains(".macro"));
    assert_eq!(Program::load(path).unwrap().run().unwrap().verdict(), gcn_emu::Verdict::Fail);
}

#[test]
fn descriptors_and_metadata_come_through() {
    for mcpu in ["gfx803", "gfx942", "gfx1100", "gfx1200"] {
        let listing = std::fs::read_to_string(format!("programs/listings/grid.{mcpu}.s")).unwrap();
        let source = Source::new("grid.s", format!(".if 1\n{listing}.endif\n"));
        let args = [Arg::number(2.0f32), Arg::buffer(&[1.5f32; 64]), Arg::buffer(&[10f32; 64]), Arg::number(64)];
        let grid = Grid::from_source(&source, &LoadOptions::default()).unwrap().function("saxpy").unwrap();
        assert_eq!(grid.block([64, 1, 1]).args(args).run().unwrap().buffer::<f32>(2).unwrap(), [13.0; 64]);
    }
}
