//! Spellings, errors and limits.

use super::generate::Generator;
use super::*;
use crate::error::{Error, ErrorKind};
use crate::ir::{Param, Type};

const OLD: &str = r#"
source_filename = "a.cl"
target datalayout = "e-p:64:64"
target triple = "amdgcn-amd-amdhsa"
$f = comdat any
%struct.node = type { i8, %struct.node addrspace(1)*, [2 x %"odd name"] }
%"odd name" = type <{ i8, i16 }>
@table = internal addrspace(4) constant [2 x i32] [i32 5, i32 u0x10], align 4
@counter = external addrspace(1) global i32
declare i32 @llvm.umin.i32(i32, i32) #1
define linkonce_odr hidden zeroext i16 @f(i32 inreg signext, i8 addrspace(4)* byref(%struct.node) align 8 %"a b") unnamed_addr #0 comdat align 2 !reqd_work_group_size !0 !dbg !1 {
  %2 = load i32, i32 addrspace(4)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(4)* @table, i64 0, i64 1), align 4, !tbaa !1, !range !{i32 0, i32 99}
  call void @llvm.dbg.value(metadata i32 %2, metadata !1, metadata !DIExpression(DW_OP_deref)), !dbg !1
  tail call fastcc i32 (i32) @twice(i32 noundef %2) #1
  br label %4
4:
  %5 = add i32 %3, %0
  %6 = trunc i32 %5 to i16
  ret i16 %6
}
define internal fastcc i32 @twice(i32 %x) nounwind memory(argmem: read) {
    #dbg_value(i32 %x, !1, !DIExpression(), !1)
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %w = shl <2 x i32> %v, splat (i32 1)
  %r = extractelement <2 x i32> %w, i64 0
  ret i32 %r
}
attributes #0 = { strictfp uwtable(sync) alignstack=4 "target-cpu"="gfx900" }
attributes #1 = { nounwind readnone}
!llvm.ident = !{!1}
!0 = !{i32 64, i32 1, i32 1}
!1 = distinct !DISubprogram(name: "f", flags: DIFlagPrototyped | DIFlagArtificial, line: -1)
"#;

#[test]
fn old_and_new_spellings_are_read() {
    let module = Module::parse(OLD).unwrap();
    assert_eq!(module.triple(), Some("amdgcn-amd-amdhsa"));
    let [f, twice] = module.functions().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((&*f.convention, &*twice.convention, f.result.zeroext), ("", "fastcc", true));
    let Param { name, inreg: true, signext: true, zeroext: false, .. } = &f.params[0] else { panic!() };
    assert_eq!((&**name, &*f.params[1].name, f.params[1].align), ("0", "a b", Some(8)));
    let (kind, node) = f.params[1].by_pointer.as_ref().unwrap();
    assert_eq!(format!("{kind} {node}"), "byref { i8, ptr addrspace(1), [2 x <{ i8, i16 }>] }");
    assert_eq!((node.field_offsets(), node.alloc_size(), node.leaves().len()), (vec![0, 8, 16], 24, 6));
    let values = ["strictfp", "target-cpu", "reqd_work_group_size"].map(|name| f.attribute(name));
    assert_eq!(values, [Some(""), Some("gfx900"), Some("64,1,1")]);
    assert_eq!(call(&compile(OLD), &[1, 8, 0]), "21");
}

#[test]
fn types_have_the_targets_layout() {
    let vector = |count, bits| Type::Vector(count, Box::new(Type::Int(bits)));
    let types =
        [Type::Int(24), Type::Int(128), Type::Int(65), vector(3, 32), vector(3, 1), Type::Pointer(5), Type::Pointer(7)];
    let layouts = types.map(|ty| (ty.store_size(), ty.alloc_size(), ty.align()));
    assert_eq!(layouts, [(3, 4, 4), (16, 16, 8), (9, 16, 8), (12, 16, 16), (1, 1, 1), (4, 4, 4), (20, 32, 32)]);
}

fn failure(ir: &str) -> Error {
    Module::parse(ir).and_then(|module| module.compile("f", gfx900(), &Default::default())).unwrap_err()
}

fn function(body: &str) -> String {
    format!("define void @f(i32 %a, ptr addrspace(3) %lds) {{\n{}\nret void\n}}\n", body.replace('|', "\n"))
}

#[test]
fn malformed_ir_is_bad_input_with_its_place() {
    for (body, expected) in [
        ("%r = ad i32 %a, 1", "line 2, column 6: unknown instruction `ad`; did you mean `add`?"),
        ("%r = add i64 %a, 1", "line 2, column 14: `%a` is `i64` here, but `i32` before"),
        ("%r = add i32 %b, 1", "line 2, column 14: `%b` is not defined"),
        ("%r = fadd i32 %a, %a", "line 2, column 6: `fadd` cannot take these types"),
        ("%r = add i32 %a, 1.0", "line 2, column 18: expected a value of type `i32`, found `1.0`"),
        ("%a = add i32 1, 1", "line 2, column 1: `%a` is defined twice"),
        ("ret i32 %a", "line 2, column 1: the function returns `void`, not `i32`"),
        ("%r = add i32 %r, 1", "line 2, column 1: an operand is not defined on every path to here"),
        ("%r = call i8 @llvm.ctpop.i8(i32 %a)", "line 2, column 1: `@llvm.ctpop.i8` cannot take these types"),
    ] {
        let error = failure(&function(body));
        assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Input, expected));
    }
}

#[test]
fn what_is_not_modelled_fails_only_its_own_function() {
    for (body, expected) in [
        ("%r = zext i32 %a to i512", "`i512`"),
        ("%r = sitofp i32 %a to fp128", "`fp128`"),
        ("%r = call float @llvm.tan.f32(float 1.0)", "`@llvm.tan.f32`"),
        ("%r = call {} @llvm.sin.pi.f32(float 1.0)", "`@llvm.sin.pi.f32`"),
        (
            "%r = call [0 x i32] @llvm.amdgcn.raw.buffer.atomic.cmpswap([0 x i32] undef, [0 x i32] undef, \
             <4 x i32> undef, i32 0, i32 0, i32 0)",
            "cmpswap`",
        ),
        ("call void @external()", "`@external`"),
        ("%r = call i32 asm \"; def $0\", \"=v\"()", "outputs"),
        ("call void @llvm.amdgcn.s.setreg(i32 2, i32 %a)", "hardware register 2"),
    ] {
        let ir = function(body) + "define void @g() { ret void }";
        Module::parse(&ir).unwrap().compile("g", gfx900(), &Default::default()).unwrap();
        let error = failure(&ir);
        assert_eq!((error.kind(), error.location().unwrap().line), (ErrorKind::Unsupported, 2), "{error}");
        assert!(error.message().contains(expected), "{error}");
    }
}

#[test]
fn nesting_and_size_are_bounded() {
    let doubling = |line: fn(usize) -> String, count| (1..=count).map(line).collect::<String>();
    let types = doubling(|n| format!("%t{n} = type {{%t{0}, %t{0}}}\n", n - 1), 40) + "%t0 = type {i8}\n";
    let calls =
        doubling(|n| format!("define void @g{n}() {{\ncall void @g{0}()\ncall void @g{0}()\nret void }}\n", n - 1), 22);
    for ir in [
        function(&format!("%r = freeze {}i8{} undef", "[1 x ".repeat(10_000), "]".repeat(10_000))),
        function(&format!("%r = freeze i8 {}1{}", "add (i8 1, i8 ".repeat(10_000), ")".repeat(10_000))),
        function("%r = freeze [4000000000 x [4000000000 x i64]] undef"),
        function("%r = alloca [18446744073709551615 x i64]"),
        function("%r = load [4000 x <3 x i256>], ptr null"),
        function("%r = freeze %t40 undef") + &types,
        function("call void @g22()") + &calls + "define void @g0() { ret void }",
        function("br i1 undef, label %x, label %y | x: | br label %y | y: | br label %x | z:"),
    ] {
        assert_eq!(failure(&ir).kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn damaged_ir_never_panics() {
    const EXTRA: [&str; 12] =
        ["0", "-1", "4294967295", "18446744073709551615", "i1", "i256", "{}", "undef", "void", "<2 x ptr>", "\"", "é"];
    let mut generator = Generator::new(seed());
    let (mut accepted, mut rejected) = (0, 0);
    for round in 0..1200 {
        let text = if round % 3 == 0 { OLD.to_owned() } else { generator.function("f") };
        let mut words: Vec<_> = text.split_inclusive([' ', '\n', ',', '(', ')']).map(str::to_owned).collect();
        for _ in 0..=generator.below(2) {
            let (at, other) = (generator.below(words.len()), generator.below(words.len()));
            let like = words[other..].iter().find(|word| word.chars().next() == words[at].chars().next());
            words[at] = match generator.below(6) {
                0 => String::new(),
                1 => words[other].clone(),
                2 => format!("{}{}", EXTRA[other % EXTRA.len()], words[at].chars().last().unwrap_or(' ')),
                _ => like.cloned().unwrap_or_default(),
            };
        }
        match Module::parse(&words.concat()).and_then(|module| module.compile("f", gfx900(), &Default::default())) {
            Ok(reference) => {
                run_waves(&reference, 1, &[1, 1], DEFAULT_MODE, &[&[64, 3][..]; 64]);
                accepted += 1;
            }
            Err(_) => rejected += 1,
        }
    }
    assert!(accepted > 40 && rejected > 40, "{accepted} accepted, {rejected} rejected");
}
