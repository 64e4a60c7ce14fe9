//! What can be tested of the hunt without llc.

use fastrand::Rng;

use super::case::Case;
use super::edit::{Edit, cuts, retypings, size};
use super::generate::{Area, Features, Generator};
use super::mutate::mutant;
use crate::ir::{Module, Type, Use};
use crate::target::Target;

fn generator(mcpu: &str) -> Generator {
    Generator::new(mcpu.parse::<Target>().unwrap(), Features::all() - Features::HSA)
}

fn cases(mcpu: &str, count: usize) -> Vec<Case> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| generator(mcpu).function(&mut rng)).collect()
}

#[test]
fn generated_functions_are_well_typed_and_small() {
    for mcpu in ["gfx600", "gfx906", "gfx1200"] {
        let cases = cases(mcpu, 3000);
        for case in &cases {
            Module::parse(&case.module()).unwrap_or_else(|error| panic!("{error}\n{}", case.module()));
        }
        let mut lengths: Vec<usize> = cases.iter().map(|case| case.text.lines().count()).collect();
        lengths.sort_unstable();
        assert!((8..20).contains(&lengths[lengths.len() / 2]), "the median has {} lines", lengths[lengths.len() / 2]);
    }
}

#[test]
fn an_area_keeps_to_its_own_operations() {
    let texts = |name: &str| {
        let (area, mut rng): (Area, _) = (name.parse().unwrap(), Rng::with_seed(1));
        let generator = Generator { features: area.allowed(), wanted: area.wanted(), ..generator("gfx900") };
        (0..200).map(|_| generator.function(&mut rng).text).collect::<String>()
    };
    let (integers, atomics) = (texts("integers"), texts("atomics"));
    assert!(["float", "load", "phi", "atomicrmw"].iter().all(|word| !integers.contains(word)));
    assert!(atomics.matches("atomicrmw").count() > 50 && !atomics.contains("phi"));
    assert!("integer".parse::<Area>().unwrap_err().message().contains("integers, vectors"));
}

#[test]
fn outlines_print_as_they_read_and_cuts_keep_them_well_typed() {
    let (mut smaller, mut rng, mut changed) = (0, Rng::with_seed(2), 0);
    for case in cases("gfx1030", 300).iter().map(Case::trimmed) {
        let Ok(function) = case.outline() else { continue };
        assert_eq!(function.to_string(), case.text);
        for edit in cuts(&function) {
            let edited = edit.apply(&function).unwrap();
            case.with(&edited)
                .outline()
                .unwrap_or_else(|error| panic!("{error}: {edit:?} of\n{function}gives\n{edited}"));
            smaller += usize::from(size(&edited) < size(&function));
        }
        retypings(&function).iter().for_each(|edit| assert!(edit.apply(&function).is_some()));
        let other = mutant(&case, &function, &mut rng, generator("gfx1030"));
        changed += usize::from(other.outline().unwrap().to_string() != case.text);
    }
    assert!(smaller > 5000 && changed > 200, "{smaller} cuts, {changed} mutants");
}

#[test]
fn a_function_is_cut_out_with_what_it_needs_and_edited() {
    let module = r#"
        @used = addrspace(4) constant i8 1
        @unused = addrspace(4) constant i8 2
        define i32 @f(i32 %x) { ret i32 %x }
        define internal <2 x i8> @"the one"(<2 x i8> %"a b", i1) #0 {
          br i1 %0, label %then, label %end
        then:
          %k = load i8, ptr addrspace(4) @used, !range !0
          %v = insertelement <2 x i8> %"a b", i8 %k, i32 0
          br label %end
        end:
          %p = phi <2 x i8> [ %v, %then ], [ %"a b", %1 ]
          %r = add nsw <2 x i8> %p, <i8 3, i8 -4>
          ret <2 x i8> %r
        }
        attributes #0 = { nounwind }
        attributes #1 = { noinline }
        !0 = !{i8 0, i8 9}"#;
    let case = Case::cut_out(module, "the one").unwrap();
    assert_eq!(
        &*case.context,
        "@used = addrspace(4) constant i8 1\nattributes #0 = { nounwind }\n!0 = !{i8 0, i8 9}\n"
    );
    let function = case.outline().unwrap();
    let edits = [
        Edit::Jump { block: function.blocks[0].label, target: function.blocks[2].label },
        Edit::DropFlag("nsw"),
        Edit::Retype(Type::Vector(2, Box::new(Type::Int(8))), Type::Int(8)),
        Edit::Retype(Type::Int(8), Type::Int(32)),
    ];
    let function = edits.iter().try_fold(function, |function, edit| edit.apply(&function)).unwrap();
    assert_eq!(function.to_string(), "define i32 @f(i32 %a0) #0 {\n  %v0 = add i32 %a0, 3\n  ret i32 %v0\n}\n");
    assert!(Edit::Replace(99, Use::Local(0)).apply(&function).is_none());
}
