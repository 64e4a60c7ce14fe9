//! The fuzzer raises no false alarm on llc's division and multiplication.

use gcn_emu::{Fuzz, Ir, Source, Verdict};
use rayon::prelude::*;

use crate::corpus::{listings, load, module_ir};

#[test]
fn the_true_sequences_pass_in_every_width_on_every_target() {
    let ir = &Ir::parse(&Source::new("corpus.ll", module_ir())).unwrap();
    let failures = listings().par_iter().flat_map_iter(|(build, listing)| {
        let code = load(&**listing);
        let reports = ir
            .functions()
            .map(move |function| Fuzz::new(ir.bind(&code, function, &[]).unwrap()).cases(2000).jobs(1).run().unwrap());
        reports.filter(|report| report.verdict != Verdict::Pass).map(move |report| format!("{build:?} {report}"))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}
