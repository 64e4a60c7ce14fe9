//! The hunt against llc 22: its findings fail again, causes keep apart, and a planted fault is found.

use std::collections::BTreeMap;
use std::fs::{self, read_to_string};
use std::path::{Path, PathBuf};
use std::process::Command;

use gcn_emu::{BugKind, Fuzz, Hunt, Ir, Llc, LoadOptions, Reduced, Verdict};
use serde_json::Value;

use crate::oracle::llvm_tests;
use crate::verdicts::parse;

fn llc(flags: &str) -> Llc {
    let mut llc = Llc::new("llc-22");
    llc.flags = shlex::split(flags).unwrap();
    llc
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn signature(ir: &str, flags: &str) -> String {
    let reduced = Reduced::find(&parse(ir), None, &llc(flags), &LoadOptions::default(), 0).unwrap();
    reduced.unwrap_or_else(|| panic!("this does not fail:\n{ir}")).signature().to_owned()
}

/// The IR of a case, and llc with the flags of its `; llc` line.
fn ir_and_llc(text: &str) -> (Ir, Llc) {
    (parse(text), llc(text.lines().find_map(|line| line.strip_prefix("; llc ")).unwrap()))
}

#[test]
fn a_report_says_what_its_verdict_rests_on() {
    for (name, grounds) in [
        ("true16-forwarding", "assumed piece of hardware behaviour: that forwarding goes by whole VGPRs"),
        ("ashr-pack", "assumed piece of hardware behaviour: that `v_ashr_pk_*` keeps"),
        ("dpp-reversed", "assumed piece of hardware behaviour: that DPP applies"),
        ("fptrunc-round-double", "assumed piece of hardware behaviour: that `v_cvt_f32_f64` takes"),
        ("wide-store-data", "rests on gcn-emu's table of the waits"),
        ("carry-fold", "does not rest on"),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/hunted/{name}.ll"));
        let (ir, llc) = ir_and_llc(&read_to_string(path).unwrap());
        let report = Reduced::find(&ir, None, &llc, &LoadOptions::default(), 0).unwrap().unwrap().report().unwrap();
        assert!(report.contains(grounds), "{name}:\n{report}");
    }
}

#[test]
fn each_cause_in_the_manual_is_replayed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (page, cases) =
        (read_to_string(root.join("docs/llvm-bugs.md")).unwrap(), sorted_entries(&root.join("tests/hunted")));
    assert_eq!(page.matches("../tests/hunted/").count(), cases.len());
    for path in cases {
        let name = path.file_name().unwrap().to_str().unwrap();
        let (ir, llc) = ir_and_llc(&read_to_string(&path).unwrap());
        assert!(page.contains(&format!("../tests/hunted/{name}")), "{name} is not in the manual");
        match llc.compile_each(&ir, &LoadOptions::default()).unwrap().bind("f") {
            Err(error) => assert!(name.starts_with("crash-") && error.message().contains("crashed"), "{name}: {error}"),
            Ok(program) => {
                assert_eq!(Fuzz::new(program).cases(50_000).jobs(1).run().unwrap().verdict, Verdict::Fail, "{name}")
            }
        }
    }
}

#[test]
fn twenty_causes_fall_into_twenty_groups_and_copies_join_their_own() {
    let mut groups = BTreeMap::new();
    for folder in sorted_entries(&llvm_tests("../hunted-miscompiles")) {
        let stated: Value = serde_json::from_str(&read_to_string(folder.join("case.json")).unwrap()).unwrap();
        let (ir, flags) = (read_to_string(folder.join("case.ll")).unwrap(), stated["llc_flags"].as_str().unwrap());
        let own = signature(&ir, flags);
        // Another name, more arguments, and other work beside its own.
        let work = "  %more = mul i32 %extra, 77\n  store i32 %more, ptr addrspace(1) %side\n  ret ";
        let copy =
            ir.replacen("@f(", "@copy(i32 inreg %extra, ptr addrspace(1) inreg %side, ", 1).replacen("  ret ", work, 1);
        assert_eq!(signature(&copy, flags), own, "{}", folder.display());
        assert_eq!(groups.insert(own, folder.clone()), None, "{}", folder.display());
    }
    assert_eq!(groups.len(), 20);
}

#[test]
fn findings_do_not_depend_on_threads_and_are_known_the_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let hunt = Hunt::new(llc(""), LoadOptions::mcpu("gfx900").unwrap()).programs(300).seed(1);
    let found = |hunt: Hunt| {
        hunt.run().unwrap().bugs.into_iter().map(|bug| (bug.signature, bug.ir, bug.is_known)).collect::<Vec<_>>()
    };
    let first = found(hunt.clone().jobs(1).save(folder.path()));
    assert!(!first.is_empty());
    assert_eq!(found(hunt.jobs(3)), first);

    let fixed = folder.path().join("fixed");
    fs::create_dir(&fixed).unwrap();
    fs::write(fixed.join("case.ll"), "define i1 @f(i1 %a) {\n  ret i1 %a\n}\n").unwrap();
    fs::write(fixed.join("case.json"), r#"{"mcpu": "gfx900"}"#).unwrap();
    let again =
        Hunt::new(llc(""), LoadOptions::mcpu("gfx900").unwrap()).programs(0).known(folder.path()).run().unwrap();
    assert!(first.iter().all(|(name, ..)| again.bugs.iter().any(|bug| bug.signature == *name && bug.is_known)));
    assert_eq!(again.fixed, [fixed]);
}

#[cfg(unix)]
#[test]
fn a_planted_fault_is_found_by_mutating_a_test_that_lacks_it() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [wrapper, test] = ["llc", "test.ll"].map(|name| folder.path().join(name));
    fs::write(&wrapper, "#!/bin/sh\nllc-22 \"$@\" | sed s/v_max_u32/v_max_i32/\n").unwrap();
    fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    let ir = "define i32 @test(i32 %a, i32 %b) {\n%m = call i32 @llvm.smin.i32(i32 %a, i32 %b)\n%r = mul i32 %m, %b\nret i32 %r\n}\n";
    fs::write(&test, ir).unwrap();
    let hunt = Hunt::new(Llc::new(wrapper), LoadOptions::mcpu("gfx900").unwrap()).mutate(test).programs(300);
    let bugs = hunt.run().unwrap().bugs;
    assert!(
        bugs.iter().any(|bug| bug.kind == BugKind::WrongCode && bug.instructions == 1 && bug.ir.contains("umax")),
        "{bugs:?}"
    );
}

#[test]
fn mutants_are_valid_and_call_only_intrinsics_that_exist() {
    let folder = tempfile::tempdir().unwrap();
    let test = folder.path().join("test.ll");
    let ir = "define i32 @test(<2 x i32> %v, ptr addrspace(3) %p) {\n%a = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)\n\
        %b = call i32 @llvm.amdgcn.mul.u24(i32 %a, i32 %a)\n%c = sub nuw i32 %b, %a\n\
        %d = atomicrmw add ptr addrspace(3) %p, i32 %c monotonic\nret i32 %d\n}\n";
    fs::write(&test, ir).unwrap();
    let hunt = Hunt::new(llc("-O2 -global-isel"), LoadOptions::mcpu("gfx900").unwrap()).mutate(test).programs(100);
    let report = hunt.run().unwrap();
    assert!(report.bugs.iter().all(|bug| bug.kind != BugKind::Crash), "{:?}", report.bugs);
    assert!(report.unsupported.keys().all(|why| why.contains(" compared")), "{:?}", report.unsupported);
}

#[test]
fn reduce_writes_a_finding_that_fuzz_confirms_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let ir = "define i32 @fine(i32 %a) {\nret i32 %a\n}\n\
        define amdgpu_kernel void @big(ptr addrspace(1) %out, i64 %k) {\n%id = call i32 @llvm.amdgcn.workitem.id.x()\n\
        %p = getelementptr i64, ptr addrspace(1) %out, i32 %id\n%x = load i64, ptr addrspace(1) %p\n%y = xor i64 %x, %k\n\
        %a = shl i64 %y, 8\n%b = lshr i64 %a, 32\n%c = mul i64 %b, %k\nstore i64 %c, ptr addrspace(1) %p\nret void\n}\n";
    fs::write(folder.path().join("big.ll"), ir).unwrap();
    let status = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gcn-emu"));
        command.args(line.split(' ')).current_dir(folder.path()).output().unwrap().status.code().unwrap()
    };
    let reduce = "reduce big.ll --mcpu=gfx900 --llc llc-22 --save bug -- -global-isel";
    assert_eq!(
        [status(reduce), status(reduce), status("fuzz bug/case.ll --code bug/wrong.s --mcpu=gfx900")],
        [1, 2, 1]
    );
    let file = |name: &str| read_to_string(folder.path().join("bug").join(name)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&file("case.json")).unwrap()["instructions"], 2);
    assert!(
        ["v_bfe_u32", "Nothing ran on a GPU", "| SelectionDAG | no failure found |"]
            .iter()
            .all(|text| file("report.md").contains(text))
    );
    assert_eq!(status("reduce big.ll --mcpu=gfx900 --llc llc-22 --function fine"), 0);
    assert_eq!([status("hunt --llc ./missing"), status("hunt --mcpu=gfx900 --llc llc-22 --save big.ll/found")], [2, 2]);
}

#[test]
fn a_failure_in_a_callee_is_reduced_there() {
    let callee = "(i64 %a) noinline {\n%b = shl i64 %a, 8\n%c = lshr i64 %b, 32\nret i64 %c\n}\n";
    let caller = format!("define i64 @f(i64 %a) {{\n%r = call i64 @g(i64 %a)\nret i64 %r\n}}\ndefine i64 @g{callee}");
    let flags = "-mcpu=gfx900 -global-isel";
    assert_eq!(signature(&caller, flags), signature(&format!("define i64 @f{callee}"), flags));
}

#[test]
fn a_reduced_function_with_a_strict_call_stays_strict() {
    let ir = parse(
        "define double @f(i32 %a) strictfp {\n%r = call double @llvm.experimental.constrained.sitofp.f64.i32(i32 %a, \
        metadata !\"round.dynamic\", metadata !\"fpexcept.ignore\") strictfp\nret double %r\n}\n",
    );
    let reduced = Reduced::find(&ir, None, &llc("-mcpu=gfx900"), &LoadOptions::default(), 0).unwrap().unwrap();
    assert!(reduced.ir().contains(") strictfp {"), "{}", reduced.ir());
}

#[test]
fn a_graphics_call_need_not_extend_and_a_scalar_buffer_load_may_widen() {
    let ir = parse(
        "declare amdgpu_gfx void @e(i16 zeroext)\n\
        define void @calls(i16 %a) {\ncall amdgpu_gfx void @e(i16 zeroext %a)\nret void\n}\n\
        define <3 x i32> @loads(<4 x i32> inreg %d) {\n\
        %r = call <3 x i32> @llvm.amdgcn.s.buffer.load.v3i32(<4 x i32> %d, i32 4, i32 0)\nret <3 x i32> %r\n}\n",
    );
    for flags in ["-mcpu=gfx700", "-mcpu=gfx900"] {
        let compiled = llc(flags).compile_each(&ir, &LoadOptions::default()).unwrap();
        ir.functions().for_each(|name| Fuzz::new(compiled.bind(name).unwrap()).cases(1000).jobs(1).assert_pass());
    }
}

#[test]
fn right_code_that_is_easily_taken_for_wrong_passes() {
    for text in include_str!("not_bugs.ll").split("\n\n").skip(1) {
        let (ir, llc) = ir_and_llc(text);
        let compiled = llc.compile_each(&ir, &LoadOptions::default()).unwrap();
        let report = Fuzz::new(compiled.bind("f").unwrap()).cases(5000).jobs(1).run().unwrap();
        assert_eq!(report.verdict, Verdict::Pass, "{text}\n{report}");
    }
}

#[test]
fn any_wave_may_be_last_with_an_atomic_store() {
    let ir = parse(
        "define amdgpu_kernel void @f(ptr addrspace(3) %p) {\n%y = call i32 @llvm.amdgcn.workitem.id.y()\n\
        store atomic i32 %y, ptr addrspace(3) %p monotonic, align 4\nret void\n}\n",
    );
    let program = llc("-mcpu=gfx1200").compile_each(&ir, &LoadOptions::default()).unwrap().bind("f").unwrap();
    let launch = [("workgroup.size.x", 16u32), ("workgroup.size.y", 16), ("workgroup.wave", u32::MAX)];
    let program = launch.into_iter().try_fold(program, |program, (place, value)| program.set(place, value)).unwrap();
    assert_eq!(program.run().unwrap().verdict(), Verdict::Pass);
}

#[test]
fn a_kernels_fat_pointer_is_not_guessed_at() {
    let ir =
        parse("define amdgpu_kernel void @f(ptr addrspace(7) %p) {\nstore i32 1, ptr addrspace(7) %p\nret void\n}\n");
    let bound = llc("-mcpu=gfx942").compile_each(&ir, &LoadOptions::default()).unwrap().bind("f");
    assert!(bound.is_err_and(|error| error.message().contains("not modelled")));
}

#[test]
fn inreg_arguments_are_found_where_opt_has_moved_them() {
    let ir = parse(
        "define i32 @f(<8 x i32> inreg %a, i32 inreg %b, i32 %c) {\n%id = call i32 @llvm.amdgcn.workgroup.id.y()\n\
        %s = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %a)\n%t = sub i32 %s, %b\n%u = xor i32 %t, %id\n\
        %r = add i32 %u, %c\nret i32 %r\n}\n",
    );
    for (path, mcpu) in [("llc-22", "gfx900"), ("llc-22", "gfx1200"), ("llc-19", "gfx900")] {
        let mut llc = Llc::new(path);
        (llc.passes, llc.flags) = (Some("default<O2>".to_owned()), vec!["-mtriple=amdgcn-amd-amdhsa".to_owned()]);
        let program = llc.compile_each(&ir, &LoadOptions::mcpu(mcpu).unwrap()).unwrap().bind("f").unwrap();
        Fuzz::new(program).cases(10_000).jobs(1).assert_pass();
    }
}
