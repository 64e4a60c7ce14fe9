//! `gcn-emu fuzz`, and what `check` shares with it.

use std::io::IsTerminal;

use gcn_emu::{Fuzz, Program, Progress, Report, Result, Totals};
use indicatif::{ProgressBar, ProgressStyle};

use crate::args::{self, Search};
use crate::entry::Entry;
use crate::input::{Inputs, Loaded};
use crate::interrupt::{INTERRUPTED, catch_interrupts, is_interrupted};
use crate::output::Output;

pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {elapsed} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    if std::io::stderr().is_terminal() { ProgressBar::new(length).with_style(style) } else { ProgressBar::hidden() }
}

impl Search {
    pub fn fuzz(&self, program: Program) -> Fuzz {
        let mut fuzz = Fuzz::new(program)
            .seed(self.sharing.seed)
            .jobs(self.sharing.jobs.unwrap_or(0).into())
            .interrupted_by(&INTERRUPTED);
        fuzz = self.inputs.iter().fold(fuzz, |fuzz, (place, ty)| fuzz.input(place, ty));
        fuzz = self.cases.into_iter().fold(fuzz, Fuzz::cases);
        fuzz = self.time.into_iter().fold(fuzz, Fuzz::time);
        fuzz = self.simd.into_iter().fold(fuzz, Fuzz::simd);
        fuzz = self.sweep.as_deref().into_iter().fold(fuzz, Fuzz::sweep);
        fuzz = self.sharing.shard.into_iter().fold(fuzz, |fuzz, (index, count)| fuzz.shard(index, count));
        if self.exhaustive { fuzz.exhaustive() } else { fuzz }
    }
}

/// Runs a search under a progress bar.
fn search(fuzz: Fuzz) -> Result<Report> {
    const STEPS: u64 = 1000;
    let bar = progress_bar(STEPS);
    let shown = bar.clone();
    let show = move |progress: Progress| {
        let position = (progress.fraction * STEPS as f64) as u64;
        if position > shown.position() {
            shown.set_position(position);
            shown.set_message(format!("{} cases", indicatif::HumanCount(progress.cases)));
        }
    };
    let report = if bar.is_hidden() { fuzz.run() } else { fuzz.on_progress(show).run() };
    bar.finish_and_clear();
    report
}

fn fuzz_function(args: &args::Fuzz, inputs: &Inputs, loaded: &Loaded) -> Entry {
    let (file, function) = (inputs.source.path().display(), loaded.function.as_deref());
    let old = loaded.old.as_ref().and_then(|old| old.as_ref().ok());
    let fuzz = loaded.program.clone().map(|program| args.search.fuzz(program));
    let report = fuzz.and_then(|fuzz| old.cloned().into_iter().try_fold(fuzz, Fuzz::timed_against)).and_then(search);
    let judge_old = |old: Result<Program>| {
        let mcpu = old.as_ref().ok().map(|old| old.target().name());
        Box::new(Entry::new(&file, function, mcpu, old.and_then(|old| search(args.search.fuzz(old)))))
    };
    let entry = Entry {
        old: loaded.old.clone().filter(|_| report.is_ok()).map(judge_old),
        ..Entry::new(&file, function, Some(&loaded.mcpu), report)
    };
    entry.with_replay(&args.common, |more| inputs.replay(loaded, more)).explained(&args.common, old, inputs.llc())
}

pub fn fuzz(args: &args::Fuzz, out: &mut Output) -> Result<()> {
    let inputs = Inputs::read(&args.subject, &args.common)?;
    if let Some(llc) = inputs.llc().filter(|_| !args.common.json && args.subject.compiler.llc.is_none()) {
        out.line(format_args!("compiling with {}", llc.path.display()));
    }
    catch_interrupts();
    for options in args.subject.reading.options()?.iter().take_while(|_| !is_interrupted()) {
        let all = inputs.load(options, true).unwrap_or_else(|error| {
            let mcpu = options.mcpu.map(|mcpu| mcpu.name());
            let mut entry = Entry::new(&inputs.source.path().display(), None, mcpu, Err(error));
            if !is_interrupted() {
                entry.deliver(&args.common, &args.search, false, out);
            }
            Vec::new()
        });
        let mut compared = Vec::new();
        for loaded in all.iter().take_while(|_| !is_interrupted()) {
            out.flush();
            let mut entry = fuzz_function(args, &inputs, loaded);
            entry.deliver(&args.common, &args.search, false, out);
            compared.extend(entry.report.ok().filter(|report| report.comparison.is_some()));
        }
        match Totals::of(&compared) {
            totals if totals.functions < 2 => {}
            totals if args.common.json => out.line(totals.to_json()),
            totals => out.line(format_args!("\n{totals}")),
        }
    }
    if is_interrupted() {
        out.record_interrupt();
    }
    Ok(())
}
