//! `gcn-emu check`.

use std::collections::HashMap;
use std::path::Path;

use gcn_emu::{Error, FindingKind, Ir, Report, Result, Target, TestListing, Verdict, ir_files};
use rayon::prelude::*;

use crate::args::Check;
use crate::entry::Entry;
use crate::fuzz::progress_bar;
use crate::input;
use crate::interrupt::{catch_interrupts, is_interrupted};
use crate::output::Output;

/// Each listing's share of the budget that `fuzz` gives one function.
const EFFORT: f64 = 0.007;

fn check_listing(args: &Check, path: &Path, listing: &TestListing, jobs: usize) -> Entry {
    let report = listing
        .program()
        .and_then(|program| args.search.fuzz(args.common.apply(program)).effort(EFFORT).jobs(jobs).run());
    let entry = Entry::new(&path.display(), Some(listing.function()), Some(listing.mcpu()), report);
    Entry { run_line: Some(listing.run_line()), ..entry }.explained(&args.common, None, None).with_replay(
        &args.common,
        |more| {
            let which = [
                input::as_argument(path),
                format!("--run-line={}", listing.run_line()),
                format!("--function={}", listing.function()),
            ];
            [&which, more].concat()
        },
    )
}

fn check_file(args: &Check, targets: &[Target], path: &Path) -> Vec<Entry> {
    let whole_file = |error| vec![Entry::new(&path.display(), None, None, Err(error))];
    let ir = match input::read(path).and_then(|source| Ir::parse(&source)) {
        Ok(ir) => ir,
        Err(error) => return whole_file(error),
    };
    let mut listings = ir.test_listings();
    if listings.is_empty() {
        return whole_file(Error::unsupported("no RUN line checks the AMDGCN assembly of a function"));
    }
    listings.retain(|listing| args.common.function.as_ref().is_none_or(|name| name == listing.function()));
    listings.retain(|listing| targets.is_empty() || targets.iter().any(|target| target.name() == listing.mcpu()));
    let jobs = if listings.len() == 1 { rayon::current_num_threads() } else { 1 };
    listings.par_iter().filter(|_| !is_interrupted()).map(|listing| check_listing(args, path, listing, jobs)).collect()
}

#[derive(Default)]
struct Summary {
    passed: usize,
    wrong: usize,
    hazards: usize,
    unsupported: HashMap<String, usize>,
}

impl Summary {
    fn add(&mut self, entry: &Entry) {
        let example = entry.example();
        match entry.verdict() {
            Verdict::Pass => self.passed += 1,
            Verdict::Unsupported => {
                *self.unsupported.entry(Report::gist(&entry.reason().unwrap_or_default())).or_default() += 1
            }
            Verdict::Fail
                if example
                    .iter()
                    .flat_map(|example| &example.findings)
                    .all(|finding| finding.kind == FindingKind::Hazard) =>
            {
                self.hazards += 1
            }
            Verdict::Fail => self.wrong += 1,
        }
    }

    fn total(&self) -> usize {
        self.passed + self.wrong + self.hazards + self.unsupported.values().sum::<usize>()
    }

    fn print(self, out: &mut Output) {
        let (total, unsupported) = (self.total(), self.unsupported.values().sum::<usize>());
        let Self { passed, wrong, hazards, .. } = self;
        out.line(format_args!("{total} listings: {passed} pass, {wrong} fail with a wrong result, {hazards} fail with a hazard only, {unsupported} unsupported"));
        let mut reasons: Vec<_> = self.unsupported.into_iter().collect();
        reasons.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        reasons.iter().for_each(|(reason, count)| out.line(format_args!("{count:>7}  {reason}")));
    }
}

pub fn check(args: &Check, out: &mut Output) -> Result<()> {
    let (files, targets) =
        (ir_files(&args.paths)?, args.mcpu.iter().map(|name| name.parse()).collect::<Result<Vec<Target>>>()?);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.search.sharing.jobs.unwrap_or(0).into()).build();
    let pool = pool.map_err(|error| Error::input(format!("the threads cannot be started: {error}")))?;
    catch_interrupts();
    let (bar, mut summary, mut seen) = (progress_bar(files.len() as u64), Summary::default(), 0);
    // A few files at a time keep the threads busy and the report flowing.
    for group in files.chunks(4 * pool.current_num_threads()).take_while(|_| !is_interrupted()) {
        let entries: Vec<Entry> =
            pool.install(|| group.par_iter().flat_map(|path| check_file(args, &targets, path)).collect());
        seen += entries.len();
        bar.suspend(|| {
            for mut entry in entries {
                if entry.verdict() == Verdict::Fail && !args.common.json {
                    out.line(format_args!("{}:{}:", entry.file, entry.run_line.unwrap_or(1)));
                }
                entry.deliver(&args.common, &args.search, entry.verdict() != Verdict::Fail, out);
                if !entry.report.as_ref().is_err_and(|error| error.kind() == gcn_emu::ErrorKind::Input) {
                    summary.add(&entry);
                }
            }
            out.flush();
        });
        bar.inc(group.len() as u64);
    }
    bar.finish_and_clear();
    if is_interrupted() {
        out.record_interrupt();
    } else if seen == 0 {
        return Err(Error::input("no listing is for that function and processor"));
    }
    if !args.common.json {
        summary.print(out);
    }
    Ok(())
}
