//! `gcn-emu fuzz`, and what `check` shares with it.

use std::io::IsTerminal;
use std::path::PathBuf;

use gcn_emu::{Error, ErrorKind, Fuzz, Program, Report, Result, Verdict};
use indicatif::{ProgressBar, ProgressStyle};

use crate::args::{self, Common, Search};
use crate::input::Inputs;
use crate::interrupt::{INTERRUPTED, catch_interrupts, is_interrupted};
use crate::output::Output;

pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {elapsed} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    if std::io::stderr().is_terminal() { ProgressBar::new(length).with_style(style) } else { ProgressBar::hidden() }
}

/// The result for one function on one processor.
pub struct Entry {
    pub file: String,
    pub function: Option<String>,
    pub mcpu: Option<String>,
    pub run_line: Option<usize>,
    pub report: Result<Report>,
    /// The command that replays the counterexample.
    pub replay: Option<String>,
    pub saved: Option<PathBuf>,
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

impl Entry {
    pub fn new(file: &impl ToString, function: Option<&str>, mcpu: Option<&str>, report: Result<Report>) -> Self {
        let function = function.map(str::to_owned).or_else(|| report.as_ref().ok()?.function.clone());
        Self {
            file: file.to_string(),
            function,
            mcpu: mcpu.map(str::to_owned),
            run_line: None,
            report,
            replay: None,
            saved: None,
        }
    }

    /// Notes the replay command. `command` completes the arguments that set the counterexample's inputs.
    pub fn with_replay(self, common: &Common, command: impl FnOnce(&[String]) -> Vec<String>) -> Self {
        let Some(example) = self.report.as_ref().ok().and_then(|report| report.counterexample.as_ref()) else {
            return self;
        };
        let mut more = example.replay.clone();
        more.extend(common.max_steps.map(|steps| format!("--max-steps={steps}")));
        more.extend(common.no_timing.then(|| "--no-timing".to_owned()));
        Self { replay: Some(format!("gcn-emu run {}", gcn_emu::command_line(&command(&more)))), ..self }
    }

    pub fn verdict(&self) -> Verdict {
        self.report.as_ref().map_or(Verdict::Unsupported, |report| report.verdict)
    }

    pub fn reason(&self) -> Option<String> {
        match &self.report {
            Ok(report) => report.reason.clone(),
            Err(error) => {
                Some(error.location().map_or_else(
                    || error.message().to_owned(),
                    |at| format!("{} at line {}", error.message(), at.line),
                ))
            }
        }
    }

    /// The report's JSON, with what only the command knows.
    fn to_json(&self) -> serde_json::Value {
        let mut object = match &self.report {
            Ok(report) => report.to_json(),
            Err(_) => Report::unsupported_json(&self.reason().unwrap_or_default()),
        };
        object["file"] = self.file.as_str().into();
        object["function"] = self.function.as_deref().into();
        object["mcpu"] = self.mcpu.as_deref().into();
        if let Some(example) = object["counterexample"].as_object_mut() {
            example.insert("replay".into(), self.replay.as_deref().into());
            example.insert("saved".into(), self.saved.as_ref().map(|path| path.display().to_string()).into());
        }
        if let Some(line) = self.run_line {
            object["run_line"] = line.into();
        }
        object
    }

    /// Saves the counterexample if that was asked for, and prints the entry unless it is `quiet`.
    pub fn deliver(&mut self, common: &Common, search: &Search, quiet: bool, out: &mut Output) {
        match &self.report {
            Err(error) if error.kind() == ErrorKind::Input => return out.error(error),
            Ok(report) if report.interrupted => out.record_interrupt(),
            _ => {}
        }
        out.record(self.verdict());
        let example = self.report.as_ref().ok().and_then(|report| report.counterexample.as_ref());
        match example.zip(search.save.as_ref()).map(|(example, folder)| example.save(folder)).transpose() {
            Ok(saved) => self.saved = saved,
            Err(error) => out.error(&error),
        }
        if common.json {
            out.line(self.to_json());
        } else if !quiet {
            let (name, mcpu) =
                (self.function.as_deref().unwrap_or(&self.file), self.mcpu.as_ref().map(|mcpu| format!(" on {mcpu}")));
            match &self.report {
                Ok(report) => out.report(report, report.verdict),
                Err(_) => out.report(
                    format_args!(
                        "unsupported: {name}{}\n  {}",
                        mcpu.unwrap_or_default(),
                        self.reason().unwrap_or_default()
                    ),
                    Verdict::Unsupported,
                ),
            }
            self.replay.iter().for_each(|command| out.line(format_args!("  replay: {command}")));
            self.saved.iter().for_each(|path| out.line(format_args!("  saved: {}", path.display())));
        }
    }
}

pub fn fuzz(args: &args::Fuzz, out: &mut Output) -> Result<()> {
    let inputs = Inputs::read(&args.subject, &args.common)?;
    let file = inputs.source.path().display();
    if let Some(llc) = inputs.llc().filter(|_| !args.common.json && args.subject.compiler.llc.is_none()) {
        out.line(format_args!("compiling with {}", llc.path.display()));
    }
    catch_interrupts();
    for options in args.subject.reading.options()? {
        let all = inputs.load(&options, true);
        if is_interrupted() {
            out.record_interrupt();
            return Ok(());
        }
        let all = all.unwrap_or_else(|error: Error| {
            Entry::new(&file, None, options.mcpu.map(|mcpu| mcpu.name()), Err(error)).deliver(
                &args.common,
                &args.search,
                false,
                out,
            );
            Vec::new()
        });
        for loaded in all {
            if is_interrupted() {
                out.record_interrupt();
                return Ok(());
            }
            out.flush();
            const STEPS: u64 = 1000;
            let bar = progress_bar(STEPS);
            let report = loaded.program.clone().and_then(|program| {
                let (fuzz, bar) = (args.search.fuzz(program), bar.clone());
                let show = |progress: gcn_emu::Progress, bar: &ProgressBar| {
                    if (progress.fraction * STEPS as f64) as u64 > bar.position() {
                        bar.set_position((progress.fraction * STEPS as f64) as u64);
                        bar.set_message(format!("{} cases", indicatif::HumanCount(progress.cases)));
                    }
                };
                if bar.is_hidden() { fuzz.run() } else { fuzz.on_progress(move |progress| show(progress, &bar)).run() }
            });
            bar.finish_and_clear();
            let entry = Entry::new(&file, loaded.function.as_deref(), Some(&loaded.mcpu), report);
            entry.with_replay(&args.common, |more| inputs.replay(&loaded, more)).deliver(
                &args.common,
                &args.search,
                false,
                out,
            );
        }
    }
    Ok(())
}
