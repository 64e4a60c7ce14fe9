//! Object files, relocatable and linked, hold what their listings say and run as they do.

use std::sync::OnceLock;

use gcn_emu::isa::Instruction;
use gcn_emu::{Assembly, Error, Fuzz, Item, LoadOptions, Program, Source, Verdict};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use crate::corpus::{Build, Function, listings, load, module_ir};
use crate::oracle::tool_bytes;

/// A call that loads from a constant table, directly and through the table of addresses.
pub const CALLS: &str = "
@near = internal addrspace(4) constant [4 x i32] [i32 11, i32 22, i32 33, i32 44]
@far = addrspace(4) constant [2 x i32] [i32 100, i32 200]
define internal i32 @\"look up\"(i32 %a) noinline {
  %p = getelementptr [4 x i32], ptr addrspace(4) @near, i32 0, i32 %a
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}
@alias = alias i32 (i32), ptr @scale
define i32 @scale(i32 %a) noinline {
  %i = and i32 %a, 1
  %p = getelementptr [2 x i32], ptr addrspace(4) @far, i32 0, i32 %i
  %v = load i32, ptr addrspace(4) %p
  %r = mul i32 %a, %v
  ret i32 %r
}
define i32 @outer(i32 %a) {
  %b = call i32 @\"look up\"(i32 %a)
  %c = call i32 @alias(i32 %b)
  %d = add i32 %c, 1
  ret i32 %d
}";

pub fn link(object: &[u8], flags: &[&str]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, object).unwrap();
    tool_bytes("ld.lld-22", &[&["-shared", file.path().to_str().unwrap(), "-o", "-"], flags].concat(), b"")
}

fn build(mcpu: &'static str) -> Build {
    Build { mcpu, selector: "-global-isel=0", level: "-O2" }
}

/// Each function's instructions and their words.
fn functions(bytes: &[u8]) -> Vec<(String, Vec<(Instruction, Vec<u32>)>)> {
    let assembly = Assembly::read(&Source::new("llc", bytes), &LoadOptions::default()).unwrap();
    let mut functions = Vec::<(String, Vec<_>)>::new();
    let visit = |item: Item| {
        match item {
            Item::Label(name) if name.starts_with(".L") => {}
            Item::Label(name) => functions.push((name.to_owned(), Vec::new())),
            Item::Instruction(instruction, words) => {
                functions.last_mut().unwrap().1.push((*instruction, words.to_vec()))
            }
        }
        Ok::<(), Error>(())
    };
    assembly.for_each(visit).unwrap();
    functions
}

#[test]
fn an_object_has_the_bytes_values_and_cycles_of_its_listing() {
    listings().par_iter().for_each(|(build, listing)| {
        let object = build.compile(&module_ir(), &["-filetype=obj"]);
        let (ours, theirs) = (functions(listing.as_bytes()), functions(&object));
        assert_eq!((ours.len(), theirs.len()), (Function::all().len(), Function::all().len()));
        for ((name, ours), (symbol, theirs)) in ours.iter().zip(&theirs) {
            // The padding after the last function is no part of its symbol.
            assert!(name == symbol && (ours.len() == theirs.len() || name == "mul_i256_lanes"), "{build:?} {name}");
            ours.iter().zip(theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{build:?} {name}"));
        }
        let modules = [load(&**listing), load(object)];
        for function in Function::all() {
            let [listed, encoded] = modules.each_ref().map(|module| function.programs(module));
            for programs in listed.iter().zip(&encoded).take(3) {
                let [listed, encoded] = <[_; 2]>::from(programs).map(|program| {
                    let outcome = program.run().unwrap();
                    (outcome.verdict(), outcome.timing().unwrap().cycles)
                });
                assert_eq!((Verdict::Pass, listed.1), encoded, "{build:?} {function:?}");
            }
        }
    });
}

#[test]
fn calls_and_constant_tables_work_in_listings_and_objects() {
    for mcpu in ["gfx700", "gfx900", "gfx1030", "gfx1200"] {
        let [listing, object, split] = [&[][..], &["-filetype=obj"], &["-filetype=obj", "-function-sections"]]
            .map(|flags| build(mcpu).compile(CALLS, flags));
        for (form, bytes) in
            [link(&object, &[]), link(&object, &["-s"]), listing, object, split].into_iter().enumerate()
        {
            let program = load(bytes).function("outer").unwrap().set("v0", 2).unwrap().set("v0@1", 1).unwrap();
            let outcome = program.expect("v0@0", 6601).unwrap().expect("v0@1", 2201).unwrap().run().unwrap();
            assert_eq!(outcome.verdict(), Verdict::Pass, "{mcpu}, form {form}: {outcome}");
        }
    }
}

#[test]
fn a_symbol_of_another_file_is_unsupported_once_reached() {
    let ir = "declare i32 @other(i32)
        @variable = external addrspace(1) global i32
        @pointers = addrspace(4) constant [1 x ptr] [ptr @other]
        define i32 @first(i32 %a) { ret i32 %a }
        define i32 @calls(i32 %a) { %r = call i32 @other(i32 %a)\n ret i32 %r }
        define i32 @loads() { %r = load i32, ptr addrspace(1) @variable\n ret i32 %r }";
    let [listing, object] = [&[][..], &["-filetype=obj"]].map(|flags| build("gfx900").compile(ir, flags));
    for program in [link(&object, &[]), object, listing].map(load) {
        program.run().unwrap().assert_pass();
        for (function, symbol) in [("calls", "`other`"), ("loads", "`variable`")] {
            let outcome = program.clone().function(function).unwrap().run().unwrap();
            assert!(outcome.verdict() == Verdict::Unsupported && outcome.to_string().contains(symbol), "{outcome}");
        }
    }
}

#[test]
fn an_opencl_kernel_divides() {
    let text = "__attribute__((noinline)) long divide(long a, long b) { return a / b; }
        kernel void k(global long *out, long a, long b) { out[__builtin_amdgcn_workitem_id_x()] = divide(a, b); }";
    for flags in ["-mcpu=gfx900 -O0", "-mcpu=gfx1030 -O2 -mwavefrontsize64", "-mcpu=gfx1200 -O2"] {
        let clang = |output| {
            let args = format!("-x cl - -o - --target=amdgcn-amd-amdhsa -nogpulib -g {flags} {output}");
            tool_bytes("clang-22", &args.split(' ').collect::<Vec<_>>(), text.as_bytes())
        };
        for bytes in [clang("-S"), link(&clang("-c"), &[])] {
            let program = load(bytes).function("k").unwrap();
            let last = format!("mem64[{}]", 0x2000 + 8 * (program.target().lanes() - 1));
            assert_eq!(program.target().lanes() == 32, flags.contains("gfx1200"));
            let arguments = [("mem64[0x1000]", 0x2000), ("mem64[0x1008]", -70_000_000_001i64), ("mem64[0x1010]", 7)];
            let program = arguments.into_iter().fold(program, |program, (at, value)| program.set(at, value).unwrap());
            program.expect(&last, -10_000_000_000i64).unwrap().run().unwrap().assert_pass();
        }
    }
}

pub fn assemble(text: &str) -> Vec<u8> {
    tool_bytes("llvm-mc-22", &["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"], text.as_bytes())
}

#[test]
fn findings_name_symbol_and_offset() {
    let object = assemble(
        ".type e,@function\ne: s_endpgm\n.type f,@function\nf: s_nop 0\ns_load_dword s0, s[2:3], 0\n\
        s_mov_b32 s1, s0\ninside: s_add_u32 s0, s0, other@rel32@lo+4",
    );
    let report = |name| load(&*object).function(name).unwrap().run().unwrap().to_string();
    for part in ["at f+0x4", "`s_mov_b32 s1, s0` at f+0xc", "at f+0x10: `other` is defined in another file"] {
        assert!(report("f").contains(part), "{}", report("f"));
    }
    assert!(!report("inside").contains("f+0x4"));
}

#[test]
fn a_pointer_into_another_file_is_unsupported_until_it_is_overwritten() {
    let listing = |before: &str, offset: u32| {
        format!(
            ".type f,@function\nf: s_getpc_b64 s[2:3]\ns_add_u32 s2, s2, table@rel32@lo+4\n\
            s_addc_u32 s3, s3, table@rel32@hi+12\nv_mov_b32 v0, 0\n{before}\ns_waitcnt 0\n\
            global_load_dword v1, v0, s[2:3] offset:{offset}\ns_waitcnt 0\ns_endpgm\n\
            .data\ntable: .quad other, 0"
        )
    };
    let store = "global_store_dword v0, v0, s[2:3] offset:4";
    for (before, offset, is_known) in [("", 0, false), ("", 4, false), ("", 8, true), (store, 4, true)] {
        let text = listing(before, offset);
        for program in [load(assemble(&text)), Program::from_asm(&text, "gfx900").unwrap()] {
            let program = program.timing(None).expect("v1", 0).unwrap();
            let (run, search) = (program.run().unwrap(), Fuzz::new(program).cases(5000).run().unwrap());
            let verdict = if is_known { Verdict::Pass } else { Verdict::Unsupported };
            assert_eq!([run.verdict(), search.verdict], [verdict; 2], "{text}");
            assert_eq!(run.to_string().contains("`other` is defined in another file"), !is_known);
        }
    }
}

/// A relocatable file and a linked one.
fn samples() -> &'static [Vec<u8>; 2] {
    static SAMPLES: OnceLock<[Vec<u8>; 2]> = OnceLock::new();
    SAMPLES.get_or_init(|| {
        let kernel = Function { op: "mul", bits: 32, uniform: true };
        let object = build("gfx900").compile(&format!("{CALLS}\n{}", kernel.ir()), &["-filetype=obj"]);
        [link(&object, &[]), object]
    })
}

#[test]
fn a_cut_or_foreign_file_names_the_cause() {
    let refusal = |bytes: &[u8], options| Program::from_source(&Source::new("a.o", bytes), &options).unwrap_err();
    for bytes in samples() {
        for length in 4..bytes.len() {
            assert!(refusal(&bytes[..length], LoadOptions::default()).message().contains("cut short"), "{length}");
        }
        for (at, byte, cause) in [(18, 62, "not for AMDGPU"), (48, 0xf0, "unknown processor")] {
            let mut bytes = bytes.clone();
            bytes[at] = byte;
            assert!(refusal(&bytes, LoadOptions::default()).message().contains(cause));
        }
        assert!(refusal(bytes, LoadOptions::mcpu("gfx1010").unwrap()).message().contains("for gfx900, not gfx1010"));
    }
    assert!(refusal(&assemble(".data\n.long 1"), LoadOptions::default()).message().contains("no code"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16 * ProptestConfig::default().cases,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_runs(
        sample in 0..2usize,
        edits in prop::collection::vec((any::<Index>(), prop_oneof![Just(0), Just(0xff), any::<u8>()], 0..4usize), 1..5),
    ) {
        let mut bytes = samples()[sample].clone();
        for (at, byte, width) in edits {
            let at = at.index(bytes.len()) >> width << width;
            bytes[at..].iter_mut().take(1 << width).for_each(|old| *old = byte);
        }
        match Assembly::read(&Source::new("a.o", bytes), &LoadOptions::default()) {
            Err(error) => prop_assert_eq!(error.file(), Some("a.o")),
            Ok(assembly) => {
                prop_assert!(assembly.for_each(|_| Ok::<(), Error>(())).is_ok());
                let first = Program::from(assembly).max_steps(200);
                for program in ["outer", "mul_i32_kernel"].map(|name| first.clone().function(name)) {
                    prop_assert!(!program.unwrap_or_else(|_| first.clone()).run().unwrap().to_string().is_empty());
                }
            }
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn asm_and_disasm_print_as_llvm_mc_does() {
    use crate::oracle::tool;
    let instructions = |text: &str| -> Vec<String> {
        let is_instruction = |line: &&str| line.starts_with('\t') && !line.trim_start().starts_with(['.', ';']);
        text.lines().filter(is_instruction).map(str::to_owned).collect()
    };
    for (build, listing) in listings().iter().filter(|(build, _)| build.level == "-O2").step_by(2).skip(2) {
        // llvm-mc leaves a fixup where a branch names a label.
        let straight = instructions(listing).into_iter().filter(|line| !line.contains(".LBB")).take(3000);
        let text: String = straight.map(|line| line.split(';').next().unwrap().to_owned() + "\n").collect();
        let mcpu = format!("-mcpu={}", build.mcpu);
        let ours = |args: &[&str], input: &[u8]| {
            tool_bytes(env!("CARGO_BIN_EXE_gcn-emu"), &[args, &["-", &mcpu]].concat(), input)
        };
        let theirs = |flag, input: &str| instructions(&tool("llvm-mc-22", &["-triple=amdgcn", &mcpu, flag], input));
        let shown = String::from_utf8(ours(&["asm"], text.as_bytes())).unwrap();
        let expected = theirs("-show-encoding", &text);
        assert_eq!(shown.lines().count(), expected.len());
        shown.lines().zip(&expected).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{mcpu}"));

        let binary = ours(&["asm", "-o", "-"], text.as_bytes());
        let decoded = ours(&["disasm"], &binary);
        assert!(ours(&["asm", "-o", "-"], &decoded) == binary, "{mcpu}");
        let bytes: String = binary.iter().map(|byte| format!("{byte:#04x} ")).collect();
        for (ours, theirs) in str::from_utf8(&decoded).unwrap().lines().zip(theirs("-disassemble", &bytes)) {
            assert_eq!(ours, theirs.trim_end(), "{mcpu}");
        }
    }
}
