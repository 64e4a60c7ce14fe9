//! What LLVM's tools print, in each release and with each option, runs unedited.

use gcn_emu::{LoadOptions, Outcome, Program, Source, Verdict};

use crate::elf::{CALLS, assemble, link};
use crate::oracle::{tool, tool_bytes};

/// In a spelling that every release reads. Each function has a branch, and the kernel a descriptor.
const DIVISIONS: &str = "
define i64 @first(i64 %a, i64 %b) {
  %r = udiv i64 %a, %b
  ret i64 %r
}
define i64 @second(i64 %a, i64 %b) {
  %r = sdiv i64 %a, %b
  ret i64 %r
}
define amdgpu_kernel void @kernel(i32 addrspace(1)* %out, i32 %a) {
  store i32 %a, i32 addrspace(1)* %out
  ret void
}";

fn load(text: &str, mcpu: &str) -> Program {
    Program::from_source(&Source::new("tool", text), &LoadOptions::mcpu(mcpu).unwrap()).unwrap()
}

fn run(text: &str, mcpu: &str, function: &str, set: &[(&str, i64)], (place, value): (&str, i64)) -> Outcome {
    let program = load(text, mcpu).function(function).unwrap();
    let program = set.iter().fold(program, |program, (place, value)| program.set(place, value).unwrap());
    program.expect(place, value).unwrap().run().unwrap()
}

fn divide(text: &str, mcpu: &str, function: &str) -> Outcome {
    run(text, mcpu, function, &[("v[0:1]", -7 << 40), ("v[2:3]", 2)], ("v[0:1]", -7 << 39))
}

/// llvm-objdump's output for an object.
fn dump(program: &str, flags: &str, object: &[u8]) -> String {
    let args: Vec<&str> = flags.split(' ').chain(["-"]).collect();
    String::from_utf8_lossy(&tool_bytes(program, &args, object)).into_owned()
}

#[test]
fn the_listings_of_each_llc_run_for_each_system() {
    for llc in ["llc-14", "llc-16", "llc-19", "llc-22"] {
        for triple in ["amdgcn-amd-amdhsa", "amdgcn-amd-amdpal", "amdgcn-mesa-mesa3d", "amdgcn"] {
            for (mcpu, lanes) in [("gfx803", 64), ("gfx1030", 32), ("gfx1030", 64)] {
                let flags = format!("-mtriple={triple} -mcpu={mcpu} -mattr=+wavefrontsize{lanes}");
                let listing = tool(llc, &flags.split(' ').collect::<Vec<_>>(), DIVISIONS);
                for (text, function) in [(listing.to_uppercase(), "SECOND"), (listing, "second")] {
                    let outcome = divide(&text, mcpu, function);
                    let found = (outcome.verdict(), outcome.target().lanes());
                    assert_eq!(found, (Verdict::Pass, lanes), "{llc} {flags}: {outcome}");
                }
            }
        }
    }
}

#[test]
fn llvm_mc_and_llvm_objdump_give_the_listings_result_and_cycles() {
    let target = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1030"];
    let listing = tool("llc-22", &target, DIVISIONS);
    let mut texts = vec![tool("llvm-mc-22", &["-triple=amdgcn-amd-amdhsa", target[1], "-show-encoding"], &listing)];
    let [object, split] = ["-O2", "-function-sections"]
        .map(|flag| tool_bytes("llc-22", &[&target[..], &["-filetype=obj", flag]].concat(), DIVISIONS.as_bytes()));
    for flags in ["-d", "-dr -l -S -C", "-d --symbolize-operands", "-d --no-leading-addr --no-show-raw-insn", "-Dsxz"] {
        texts.extend([&object, &split, &link(&object, &[])].map(|object| dump("llvm-objdump-22", flags, object)));
    }
    texts.push(dump("llvm-objdump-14", "-d", &object));
    let cycles = |outcome: Outcome| (outcome.verdict(), outcome.timing().unwrap().cycles);
    let (_, expected) = cycles(divide(&listing, "gfx1030", "second"));
    for text in texts {
        assert_eq!(cycles(divide(&text, "gfx1030", "second")), (Verdict::Pass, expected), "{text}");
    }
    let arguments = [("mem64[0x1000]", 0x2000), ("mem32[0x1008]", 5)];
    run(&dump("llvm-objdump-22", "-D", &object), "gfx1030", "kernel", &arguments, ("mem32[0x2000]", 5)).assert_pass();
}

#[test]
fn a_dump_runs_through_the_labels_of_hand_written_code() {
    let object = assemble(
        "f: s_mov_b32 s0, 0\ns_branch over\nds_nop\nv_mov_b32_dpp v0, v0 row_shl:1\n.p2align 8\nover: s_add_u32 s0, s0, 1\n\
        unused: s_cmp_lt_u32 s0, 3\ns_cbranch_scc1 over\n.p2align 8\nshader: s_mov_b32 s0, 0",
    );
    for flags in ["-d", "-d --symbolize-operands"] {
        run(&dump("llvm-objdump-22", flags, &object), "gfx900", "f", &[], ("s0", 3)).assert_pass();
    }
}

#[test]
fn a_dump_that_lacks_relocations_or_data_is_unsupported() {
    let object =
        tool_bytes("llc-22", &["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"], CALLS.as_bytes());
    for (program, object) in [("14", &object), ("22", &object), ("22", &link(&object, &[]))] {
        let text = dump(&format!("llvm-objdump-{program}"), "-dr", object);
        let outcome = run(&text, "gfx900", "outer", &[("v0", 2)], ("v0", 6601));
        assert!(outcome.verdict() == Verdict::Unsupported && outcome.to_string().contains("ELF file"), "{outcome}");
    }
}
