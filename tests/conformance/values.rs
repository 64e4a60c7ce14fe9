//! llc's code gives the right values, from its listing and from its object file alike.

use gcn_emu::Verdict;

use crate::corpus::{Function, listings, load};

#[test]
fn division_and_multiplication_give_the_right_values_with_no_finding() {
    let mut failures = Vec::new();
    for (build, listing) in listings() {
        let module = load(&**listing);
        for program in Function::all().into_iter().flat_map(|function| function.programs(&module)) {
            let outcome = program.run().unwrap();
            if outcome.verdict() != Verdict::Pass {
                failures.push(format!("{build:?} {}: {}", outcome.function().unwrap(), outcome.findings()[0]));
            }
        }
    }
    failures.dedup();
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}
