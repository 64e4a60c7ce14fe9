//! Everyday OpenCL kernels pass from their IR, and their mutants do not.

use std::sync::LazyLock;

use gcn_emu::{Arg, Grid, Ir, LoadOptions, Program, Source, Verdict};
use rayon::prelude::*;

use crate::corpus::{Build, load};
use crate::oracle::{llvm_tests, tool};
use crate::verdicts::{assemble, parse, search};

const TARGETS: [&str; 6] = ["gfx900", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200"];

/// One kernel, compiled one way.
struct Kernel {
    name: String,
    build: Build,
    ir: String,
}

impl Kernel {
    fn all() -> Vec<(String, Build)> {
        let paths = llvm_tests("../kernels").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let sources = paths.filter(|path| path.extension().is_some_and(|extension| extension == "cl"));
        let mut names: Vec<String> = sources.map(|path| path.file_stem().unwrap().display().to_string()).collect();
        names.sort();
        assert!(names.len() >= 16);
        let builds = TARGETS
            .into_iter()
            .flat_map(|mcpu| ["-O0", "-O2"].map(|level| Build { mcpu, selector: "-global-isel=0", level }));
        builds.flat_map(|build| names.iter().map(move |name| (name.clone(), build))).collect()
    }

    fn compile((name, build): (String, Build)) -> Self {
        let (path, mcpu) = (llvm_tests("../kernels").join(format!("{name}.cl")), format!("-mcpu={}", build.mcpu));
        let options = ["-xcl", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-S", "-emit-llvm", "-o-"];
        let ir = tool("clang-22", &[&options[..], &[&mcpu, build.level, path.to_str().unwrap()]].concat(), "");
        Self { name, build, ir }
    }

    fn listing(&self) -> String {
        String::from_utf8(self.build.compile(&self.ir, &[])).unwrap()
    }

    fn judge(&self, ir: &Ir, code: &Program, effort: f64) -> (Verdict, String) {
        // So small a budget may hold no defined case.
        let search = |program: Program| match search(program.clone(), effort) {
            report if report.verdict == Verdict::Unsupported && report.cases == 0 => search(program, 0.1),
            report => report,
        };
        match ir.bind(code, &self.name, &[]).map(search) {
            Ok(report) => (report.verdict, format!("{:?}: {report}", self.build)),
            Err(error) => (Verdict::Unsupported, format!("{} {:?}: {error}", self.name, self.build)),
        }
    }
}

#[test]
fn kernels_pass_from_their_listings_and_object_files() {
    let check = |(number, way): (usize, (String, Build))| {
        let kernel = Kernel::compile(way);
        // Each kernel takes turns at the two forms.
        let code =
            kernel.build.compile(&kernel.ir, if (number + number / 32) % 2 == 0 { &[] } else { &["-filetype=obj"] });
        Some(kernel.judge(&parse(&kernel.ir), &load(code), 0.003)).filter(|(verdict, _)| *verdict != Verdict::Pass)
    };
    let others: Vec<String> = Kernel::all().into_par_iter().enumerate().filter_map(check).map(|(_, why)| why).collect();
    assert!(others.is_empty(), "{} do not pass:\n{}", others.len(), others.join("\n"));
}

#[test]
fn kernels_of_other_front_ends_pass_and_fail_once_damaged() {
    let text = include_str!("kernels.ll");
    let optimised = tool("opt-22", &["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-passes=default<O2>", "-S"], text);
    let build = Build { mcpu: "gfx1030", selector: "-global-isel=0", level: "-O2" };
    let (ir, listing) = (parse(text), String::from_utf8(build.compile(&optimised, &[])).unwrap());
    for (name, right, wrong) in [
        ("in_struct", "v_xor_b32", "v_or_b32"),
        ("total", "v_add_f32", "v_sub_f32"),
        ("any_length", ", 15", ", 14"),
        ("dot", "v_sub_f32", "v_add_f32"),
        ("long_rows", "v_max3_u32", "v_max3_i32"),
    ] {
        let (before, code) = listing.split_at(listing.find(&format!("\n{name}:")).unwrap());
        for (code, verdict) in [(code.to_owned(), Verdict::Pass), (code.replacen(right, wrong, 1), Verdict::Fail)] {
            let report = search(ir.bind(&load([before, &code].concat()), name, &[]).unwrap(), 0.02);
            assert_eq!(report.verdict, verdict, "{report}");
        }
    }
}

/// Changes to a mnemonic that keep its instruction well formed.
const CHANGES: [(&str, &str); 10] = [
    ("_add_", "_sub_"),
    ("_sub_", "_add_"),
    ("_and_b", "_or_b"),
    ("_or_b", "_and_b"),
    ("_xor_b", "_and_b"),
    ("_lshl", "_lshr"),
    ("_lshr", "_lshl"),
    ("_gt_", "_ge_"),
    ("_lt_", "_le_"),
    ("_min_", "_max_"),
];

/// Each listing that drops or changes one instruction of the kernel `name`, with what was done.
pub fn mutants(listing: &str, name: &str) -> Vec<(String, String)> {
    let lines: Vec<&str> = listing.lines().collect();
    let first = lines.iter().position(|line| line.starts_with(&format!("{name}:"))).unwrap();
    let own =
        (first..lines.len()).take_while(|&at| !lines[at].starts_with(".Lfunc_end") && !lines[at].contains(".section"));
    // These are hints, which no result depends on.
    let is_hint = |line: &str| {
        ["s_delay_alu", "s_clause", "s_sendmsg", "s_set_inst", "s_inst_prefetch"].iter().any(|hint| line.contains(hint))
    };
    let is_instruction = |&at: &usize| {
        lines[at].strip_prefix('\t').is_some_and(|line| line.starts_with(char::is_lowercase) && !is_hint(line))
    };
    let versions = |at: usize| {
        let changed =
            CHANGES.iter().find(|(old, _)| lines[at].contains(old)).map(|(old, new)| lines[at].replacen(old, new, 1));
        [String::new()].into_iter().chain(changed).map(move |line| (at, line))
    };
    let apply = |(at, line): (usize, String)| {
        let text = [&lines[..at], &[&line], &lines[at + 1..]].concat().join("\n");
        (text, format!("line {}: `{}` becomes `{}`", at + 1, lines[at].trim(), line.trim()))
    };
    own.filter(is_instruction).flat_map(versions).map(apply).collect()
}

/// Eight numbers in each order that they can be in, ties included.
static ORDERS: LazyLock<Vec<[i32; 8]>> = LazyLock::new(|| {
    // Each further number ties with an earlier one, or takes a place of its own among them.
    let extend = |ranks: Vec<i32>| {
        let count = ranks.iter().max().map_or(0, |most| most + 1);
        let tied = (0..count).map(|rank| [&ranks[..], &[rank]].concat());
        let apart = (0..=count).map(|new| ranks.iter().map(|&old| old + i32::from(old >= new)).chain([new]).collect());
        tied.chain(apart).collect::<Vec<_>>()
    };
    let orders = (0..8).fold(vec![Vec::new()], |orders, _| orders.into_iter().flat_map(extend).collect());
    // Far from the indices that the code also holds.
    orders.iter().map(|ranks| std::array::from_fn(|at| 1000 * ranks[at] - 3500)).collect()
});

/// Whether a listing of `sort8` sorts all of [`ORDERS`]. It only compares and moves numbers, so it then sorts any.
fn sorts_every_order(listing: &str) -> bool {
    const BLOCK: usize = 256;
    let mut rows: Vec<[i32; 8]> = ORDERS.iter().cycle().take(ORDERS.len().next_multiple_of(BLOCK)).copied().collect();
    let grid = Grid::from_source(&Source::new("mutant.s", listing), &LoadOptions::default()).unwrap();
    let grid = grid.workgroups([(rows.len() / BLOCK) as u32, 1, 1]).block([BLOCK as u32, 1, 1]);
    let outcome = grid.args([Arg::buffer(rows.as_flattened())]).run().unwrap();
    rows.iter_mut().for_each(|row| row.sort_unstable());
    outcome.buffer::<i32>(0).is_ok_and(|sorted| sorted == rows.as_flattened())
}

/// Whether a mutant that passes can be shown to be right, by other means than a search.
fn is_harmless(kernel: &Kernel, listing: &str, change: &str) -> bool {
    // Such a branch only saves time: with no lane on, the vector instructions that it skips do nothing.
    change.contains("`s_cbranch_execz") || kernel.name == "sort8" && sorts_every_order(listing)
}

/// Of every `stride`th mutant of the optimised kernels, how many are caught or harmless, and the others.
fn hunt_mutants(stride: usize, effort: f64) -> (usize, Vec<String>) {
    let all = Kernel::all().into_iter().filter(|(_, build)| build.level == "-O2").enumerate();
    // Each kernel on one processor.
    let chosen: Vec<_> =
        all.filter(|(number, _)| number % 16 % TARGETS.len() == number / 16).map(|(_, way)| way).collect();
    let try_kernel = |kernel: Kernel| {
        let ir = parse(&kernel.ir);
        let attempt = |(text, change): (String, String)| {
            // Some changes name no instruction.
            let code = Program::from_source(&Source::new("mutant.s", text.clone()), &LoadOptions::default()).ok()?;
            let verdict = kernel.judge(&ir, &code, effort).0;
            let is_settled =
                verdict == Verdict::Fail || verdict == Verdict::Pass && is_harmless(&kernel, &text, &change);
            Some((is_settled, format!("{} on {}, {change}: {verdict}", kernel.name, kernel.build.mcpu)))
        };
        let listing = kernel.listing();
        assert_eq!(kernel.judge(&ir, &assemble(&listing, &LoadOptions::default()), effort).0, Verdict::Pass);
        mutants(&listing, &kernel.name).into_iter().step_by(stride).filter_map(attempt).collect::<Vec<_>>()
    };
    let judged = chosen.into_par_iter().map(Kernel::compile).flat_map(try_kernel);
    let (settled, others): (Vec<_>, Vec<_>) = judged.partition(|(is_settled, _)| *is_settled);
    (settled.len(), others.into_iter().map(|(_, change)| change).collect())
}

#[test]
fn most_mutants_of_the_kernels_are_caught_at_once_or_harmless() {
    let (settled, others) = hunt_mutants(23, 0.005);
    println!("{settled} caught or harmless, and not {others:#?}");
    // The budget is tiny, and most of the others are refinements that these kernels' divisions do not need.
    assert!(settled >= 75 && settled >= 11 * others.len(), "only {settled} caught or harmless, and not {others:#?}");
}

#[test]
#[ignore = "takes minutes"]
fn every_mutant_of_the_kernels() {
    let (settled, others) = hunt_mutants(1, 0.2);
    println!("{settled} caught or harmless, and not {}: {others:#?}", others.len());
    assert!(settled >= 9 * others.len());
}
