//! One function's entry in the output of `fuzz` or `check`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gcn_emu::{Counterexample, ErrorKind, Explanation, Llc, Program, Report, Result, Verdict};

use crate::args::{Common, Search};
use crate::input;
use crate::output::Output;

/// A longer command would fill the screen, so a saved program takes its place.
const MAX_REPLAY: usize = 400;

/// Where such programs go if no folder is named. It is made when first needed, and kept.
static REPLAYS: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| tempfile::Builder::new().prefix("gcn-emu-").tempdir().ok().map(tempfile::TempDir::keep));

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
    pub explanation: Option<Explanation>,
    /// The old code's entry, if the IR judges both.
    pub old: Option<Box<Entry>>,
}

fn run_command(words: &[String]) -> String {
    format!("gcn-emu run {}", gcn_emu::command_line(words))
}

impl Common {
    /// Those of the options that a replay needs.
    fn words(&self) -> Vec<String> {
        let steps = self.max_steps.map(|steps| format!("--max-steps={steps}"));
        steps.into_iter().chain(self.no_timing.then(|| "--no-timing".to_owned())).collect()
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
            explanation: None,
            old: None,
        }
    }

    /// Notes the replay command. `command` completes the arguments that set the counterexample's inputs.
    pub fn with_replay(self, common: &Common, command: impl FnOnce(&[String]) -> Vec<String>) -> Self {
        let replay =
            self.example().map(|example| run_command(&command(&[&example.replay[..], &common.words()].concat())));
        Self { replay, ..self }
    }

    /// Explains the counterexample, if that was asked for.
    pub fn explained(self, common: &Common, old: Option<&Program>, llc: Option<&Llc>) -> Self {
        let example = self.example().filter(|_| common.explain);
        Self { explanation: example.and_then(|example| input::explain(example.program(), old, llc).ok()?), ..self }
    }

    pub fn example(&self) -> Option<&Counterexample> {
        self.report.as_ref().ok()?.counterexample.as_ref()
    }

    /// Saves the counterexample in `folder`, and anyway if its replay is long.
    fn save(&mut self, folder: Option<&Path>, common: &Common) -> Result<()> {
        let Some(example) = self.example() else { return Ok(()) };
        let is_long = self.replay.as_ref().is_some_and(|command| command.len() > MAX_REPLAY);
        let path = match folder {
            Some(folder) => Some(example.save(folder)?),
            // Failing this, the long command still serves.
            None => is_long.then(|| example.save(REPLAYS.as_ref()?).ok()).flatten(),
        };
        if let Some(path) = path.as_ref().filter(|_| is_long) {
            self.replay = Some(run_command(&[vec![input::as_argument(path)], common.words()].concat()));
        }
        self.saved = path.filter(|_| folder.is_some());
        Ok(())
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
            example.extend(self.explanation.iter().map(|it| ("explanation".into(), it.to_json())));
        }
        self.old.iter().for_each(|old| object["old"] = old.to_json());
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
        if let Err(error) = self.save(search.save.as_deref(), common) {
            out.error(&error);
        }
        if common.json {
            out.line(self.to_json());
        } else if !quiet {
            out.report(self.text(), self.verdict());
            self.explanation.iter().for_each(|explanation| out.line(explanation));
            self.replay.iter().for_each(|command| out.line(format_args!("  replay: {command}")));
            self.saved.iter().for_each(|path| out.line(format_args!("  saved: {}", path.display())));
            let brief =
                |old: &Self| if old.verdict() == Verdict::Pass { old.verdict().to_string() } else { old.text() };
            self.old.iter().for_each(|old| out.old_code(brief(old)));
        }
    }

    fn text(&self) -> String {
        self.report.as_ref().map_or_else(
            |_| {
                let name = self.function.as_deref().unwrap_or(&self.file);
                let mcpu = self.mcpu.as_ref().map_or(String::new(), |mcpu| format!(" on {mcpu}"));
                format!("unsupported: {name}{mcpu}\n  {}", self.reason().unwrap_or_default())
            },
            Report::to_string,
        )
    }
}
