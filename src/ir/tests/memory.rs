//! Global memory, allocas and constant globals.

use super::*;
use crate::memory::Trouble;

/// A kernel of `ptr addrspace(1) %p` and `i32 %x`. `P` stands for the pointer's type.
fn kernel(body: &str) -> Reference {
    let ir = format!("define void @f(P %p, i32 %x) {{|%id = call i32 @llvm.amdgcn.workitem.id.x()|{body}|ret void|}}");
    compile(&ir.replace('|', "\n").replace('P', "ptr addrspace(1)"))
}

fn stores(outcome: &Outcome, wave: usize) -> Vec<String> {
    outcome.stores.iter().map(|(address, word)| format!("{address:x}={}", show(word, wave))).collect()
}

/// What one wave of 32 lanes stores, with `%p` at 0x1000.
fn stored_by(body: &str, active: u64, x: &[u32]) -> Vec<String> {
    stores(&run_waves(&kernel(body), 32, &[active], DEFAULT_MODE, &[&[0x1000], &[0], x]), 0)
}

#[test]
fn stores_keep_the_bytes_and_the_waves_that_they_miss() {
    let reference =
        kernel("%q = getelementptr i8, P %p, i32 3 | %t = trunc i32 %x to i16 | store i16 %t, P %q, align 1");
    let outcome = run_waves(&reference, 1, &[1, 0], DEFAULT_MODE, &[&[0x1000], &[0], &[0xaabb]]);
    assert_eq!(stores(&outcome, 0), ["1000=bb001000", "1004=10aa"]);
    assert_eq!(stores(&outcome, 1), ["1000=1001000", "1004=1001004"]);
}

#[test]
fn addresses_may_depend_on_data() {
    let reference = kernel("%q = getelementptr i32, P %p, i32 %x | %v = load i32, P %q | store i32 %v, P %p");
    let outcome = run_waves(&reference, 1, &[1, 1], DEFAULT_MODE, &[&[0x1000], &[0], &[2, u32::MAX]]);
    assert_eq!([stores(&outcome, 0), stores(&outcome, 1)], [["1000=1008"], ["1000=1000ffc"]]);
}

/// Why the first wave of a workgroup of two, with `active` lanes in each, is skipped.
fn trouble_of(body: &str, active: u64, x: &[u32]) -> Trouble {
    let (xs, low, high): (Vec<u32>, _, _) = (x.iter().copied().cycle().take(64).collect(), [0x1000; 64], [0; 64]);
    let launch = crate::launch::Launch { wave: None, ..crate::launch::Launch::of([64, 1, 1]) };
    let batch = Batch { active: &[active], args: &[&low, &high, &xs], group_shift: 1, launch, ..Batch::new(2, 32) };
    Trouble::from_bits_retain(
        evaluate(&kernel(body), SimdLevel::default(), batch).skipped[active.trailing_zeros() as usize],
    )
}

#[test]
fn workitems_that_meet_in_memory_race_unless_a_barrier_parts_them() {
    let own = "%q = getelementptr i32, P %p, i32 %id | store i32 %x, P %q";
    let other = "%n = xor i32 %id, 32 | %r = getelementptr i32, P %p, i32 %n | %v = load i32, P %r";
    let barrier = "call void @llvm.amdgcn.s.barrier()";
    let divergent =
        format!("%c = icmp eq i32 %id, 0 | br i1 %c, label %a, label %b | a: | {barrier} | br label %b | b:");
    for (body, trouble) in [
        ("store i32 %x, P %p", Trouble::RACE),
        ("store i32 7, P %p", Trouble::empty()),
        ("%v = load i32, P %p | store i32 7, P %p", Trouble::RACE),
        ("%v = atomicrmw add P %p, i32 %x monotonic", Trouble::empty()),
        ("%v = atomicrmw add P %p, i32 %x monotonic | %w = load i32, P %p", Trouble::RACE),
        (&format!("{own} | %v = load i32, P %q"), Trouble::empty()),
        (&format!("{own} | {other}"), Trouble::RACE),
        (&format!("{other} | {own}"), Trouble::RACE),
        (&format!("{own} | {barrier} | {other}"), Trouble::empty()),
        (&divergent, Trouble::UNDEFINED),
    ] {
        assert_eq!(trouble_of(body, 0b11, &[0x1122, 0x3322]), trouble, "{body}");
    }
    let bytes = "%q = getelementptr i8, P %p, i32 %id | %t = trunc i32 %x to i8 | store i8 %t, P %q";
    assert_eq!(trouble_of(&format!("{bytes} | %v = load i8, P %q"), 0b1111, &[1]), Trouble::empty());
    assert_eq!(stored_by(bytes, 0b1101, &[1, 2, 3, 4]), ["1000=4031001"]);
}

#[test]
fn a_store_to_bytes_that_are_loaded_as_invariant_is_undefined() {
    let load = "%v = load i32, P %p, !invariant.load !{}";
    let store = "%q = getelementptr i8, P %p, i32 %x | store i16 7, P %q, align 1";
    for body in [format!("{load} | {store}"), format!("{store} | {load}")] {
        let is_undefined = [-2, -1, 3, 4].map(|x: i32| trouble_of(&body, 1, &[x as u32]).contains(Trouble::UNDEFINED));
        assert_eq!(is_undefined, [false, true, true, false], "{body}");
    }
}

#[test]
fn atomics_take_turns_in_the_order_of_their_lanes() {
    let keep_old = "%q = getelementptr i32, P %p, i32 %id | %r = getelementptr i32, P %q, i32 1 | store i32 %v, P %r";
    let stored = |update: &str| stored_by(&format!("{update} | {keep_old}"), 0b11, &[3, 5]);
    assert_eq!(stored("%v = atomicrmw add P %p, i32 %x monotonic"), ["1000=1008", "1004=1000", "1008=1003"]);
    assert_eq!(stored("%v = atomicrmw uinc_wrap P %p, i32 %x monotonic"), ["1000=1", "1004=1000", "1008=0"]);
    let swap = "%s = cmpxchg P %p, i32 4096, i32 %x monotonic monotonic | %v = extractvalue {i32, i1} %s, 0";
    assert_eq!(stored(swap), ["1000=3", "1004=1000", "1008=3"]);
}

#[test]
fn memory_keeps_poison_apart_from_undef() {
    let reload =
        |value| format!("store i32 {value}, P %p | %v = load i32, P %p | %z = and i32 %v, 15 | store i32 %z, P %p");
    assert_eq!(stored_by(&reload("undef"), 1, &[0]), ["1000=?"]);
    assert_eq!(stored_by(&reload("poison"), 1, &[0]), ["1000=undefined"]);
    assert_eq!(stored_by("store i12 1, P %p", 1, &[0]), ["1000=?001"]);
    assert_eq!(stored_by("store {i8, i16} {i8 1, i16 2}, P %p", 1, &[0]), ["1000=2??01"]);
    assert_eq!(
        stored_by("%a = alloca i32, addrspace(5) | store ptr addrspace(5) %a, P %p", 1, &[0]),
        ["1000=undefined"]
    );
}

#[test]
fn bad_addresses_are_undefined_behaviour() {
    let reference = kernel("%q = getelementptr inbounds i32, P %p, i32 %x | %v = load i32, P %q");
    let outcome = run_waves(&reference, 1, &[1; 4], DEFAULT_MODE, &[&[16, 18, 0, 16], &[0], &[1, 0, 0, -5i32 as u32]]);
    assert_eq!(*outcome.skipped, [0, 1, 0, 1]);
    let skips = |pointer: &str| {
        let reference = kernel(&format!("%v = load i32, {pointer}"));
        run_waves(&reference, 1, &[1], DEFAULT_MODE, &[&[0], &[0x1_0000], &[0]]).skipped[0]
    };
    assert_eq!(["P null", "ptr null", "P %p"].map(skips), [0, 1, 1]);
}

#[test]
fn allocas_are_private_and_bounded() {
    let indexed = "%m = alloca [2 x i32], addrspace(5) | %other = alloca i32, addrspace(5) \
                   | store i32 %b, ptr addrspace(5) %m | %q = getelementptr i32, ptr addrspace(5) %m, i32 %a \
                   | %r = load i32, ptr addrspace(5) %q";
    let through_memory = "%m = alloca i32, addrspace(5) | %slot = alloca ptr, addrspace(5) \
                          | %flat = addrspacecast ptr addrspace(5) %m to ptr | store ptr %flat, ptr addrspace(5) %slot \
                          | %q = load ptr, ptr addrspace(5) %slot | store i32 %a, ptr %q | %r = load i32, ptr addrspace(5) %m";
    check(&[
        (indexed, [0, 7], "7"),
        (indexed, [1, 7], "undefined"),
        (indexed, [2, 7], "skipped"),
        (indexed, [u32::MAX, 7], "skipped"),
        (through_memory, [9, 0], "9"),
        ("%m = alloca i32, addrspace(5) | %r = ptrtoint ptr addrspace(5) %m to i32", [0, 0], "undefined"),
    ]);
}

#[test]
fn constant_globals_may_point_to_each_other() {
    let reference = compile(
        r#"@texts = constant [2 x ptr addrspace(4)] [ptr addrspace(4) @text,
               ptr addrspace(4) getelementptr inbounds ([3 x i8], ptr addrspace(4) @text, i64 0, i64 2)]
           @text = private unnamed_addr addrspace(4) constant [3 x i8] c"a\00\FF", align 1
           define i8 @f(i32 %i) {
             %entry = getelementptr ptr addrspace(4), ptr @texts, i32 %i
             %text = load ptr addrspace(4), ptr %entry
             %r = load i8, ptr addrspace(4) %text
             ret i8 %r }"#,
    );
    assert_eq!([0, 1, 2].map(|index| call(&reference, &[index])), ["61", "ff", "skipped"]);
}

#[test]
fn a_load_decides_what_memory_held_only_once() {
    let reference =
        kernel("%a = load i16, P %p | %b = load i32, P %p | %q = getelementptr i32, P %p, i32 1 | store i32 %b, P %q");
    let mut memory = CaseMemory::new(SimdLevel::default());
    memory.start(1, 1, Fills::One(Junk::ZEROS), &Regions::default(), true);
    let args: [&[u32]; 5] = [&[0x1000], &[0], &[0], &[0x1111], &[0x2222_3333]];
    let batch = Batch { args: &args, decides_loads: true, ..Batch::new(1, 1) };
    Evaluator::new(&reference.program, SimdLevel::default()).run(&batch, &mut memory);
    let [first, second] = [0x1000, 0x1004].map(|address| memory.get(address, 0).unwrap());
    assert_eq!([first.initial, first.actual, second.expected], [0x2222_1111; 3]);
}

#[test]
fn simple_allocas_become_values_and_others_stay_in_memory() {
    let sum = "%s = alloca [2 x i32] | %i = getelementptr [2 x i32], ptr %s, i32 0, i32 1 \
               | store i32 0, ptr %i | store i32 %b, ptr %s | br label %head \
               | head: | %n = load i32, ptr %i | %more = icmp ult i32 %n, %a | br i1 %more, label %body, label %end \
               | body: | %old = load i32, ptr %s | %new = add i32 %old, %n | store i32 %new, ptr %s \
               | %next = add i32 %n, 1 | store i32 %next, ptr %i | br label %head | end: | %r = load i32, ptr %s";
    let guarded = "%s = alloca i32 | %c = icmp eq i32 %a, 0 | br i1 %c, label %set, label %end \
                   | set: | store i32 %b, ptr %s | br label %end | end: | %r = load i32, ptr %s";
    let overlapping = "%s = alloca i32 | store i32 %a, ptr %s | %t = getelementptr i8, ptr %s, i32 1 \
                       | store i8 5, ptr %t | %r = load i32, ptr %s";
    let beyond = "%s = alloca i32 | %t = getelementptr i32, ptr %s, i32 1 | store i32 %a, ptr %t | %r = add i32 %a, 0";
    check(&[
        (sum, [0, 1], "1"),
        (sum, [4, 1], "7"),
        (guarded, [0, 9], "9"),
        (guarded, [1, 9], "undefined"),
        (overlapping, [0x1111, 0], "511"),
        (beyond, [1, 0], "skipped"),
    ]);
    // A comparison is traced back through the slot to the argument.
    let ir = "define i1 @f(i32 %a) {\n%s = alloca i32\nstore i32 %a, ptr %s\n%v = load i32, ptr %s
              %r = icmp eq i32 %v, 77\nret i1 %r }";
    assert_eq!(compile(ir).facts.aims.len(), 1);
}

#[test]
fn a_copy_or_a_fill_may_have_any_length() {
    let call = |name: &str, to: i32, from: i32, length: u32| {
        let body = format!(
            "%to = getelementptr i8, P %p, i32 {to} | %from = getelementptr i8, P %p, i32 {from} \
             | store i32 1144201745, P %p | call void @llvm.{name}.p1.p1.i32(P %to, P %from, i32 %x, i1 0)"
        );
        let outcome = run_waves(&kernel(&body), 1, &[1], DEFAULT_MODE, &[&[0x1000], &[0], &[length]]);
        if outcome.skipped[0] == 0 { stores(&outcome, 0).join(" ") } else { "skipped".to_owned() }
    };
    assert_eq!(call("memcpy", 4, 0, 0), "1000=44332211");
    assert_eq!(call("memcpy", 4, 0, 3), "1000=44332211 1004=332211");
    assert_eq!(call("memcpy", 1, 0, 2), "skipped");
    assert_eq!(call("memmove", 1, 0, 3), "1000=33221111");
    assert_eq!(call("memmove", 0, 1, 3), "1000=44443322");
    assert_eq!(stored_by("call void @llvm.memset.p1.i32(P %p, i8 -1, i32 %x, i1 0)", 1, &[3]), ["1000=ffffff"]);
}
