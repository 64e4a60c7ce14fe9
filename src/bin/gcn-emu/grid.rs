//! `gcn-emu run`, over a grid.

use std::path::{Path, PathBuf};

use gcn_emu::{Arg, Error, Grid, GridOutcome, Outcome, OutputFile, Result};

use crate::args::{Launch, Run};
use crate::fuzz::progress_bar;
use crate::output::Output;
use crate::{run, timeline};

impl Launch {
    pub fn is_given(&self) -> bool {
        let sizes = self.grid.is_some() || self.block.is_some() || self.lds.is_some();
        sizes || !self.args.is_empty() || !self.dump.is_empty()
    }

    /// The files that the arguments are read from.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.args.iter().filter_map(|text| Arg::file_named(text)).map(Path::to_owned)
    }

    /// Each option that is given takes the place of what a RON program says.
    fn apply(&self, mut grid: Grid) -> Result<Grid> {
        grid = self.grid.into_iter().fold(grid, Grid::workgroups);
        grid = self.block.into_iter().fold(grid, Grid::block);
        grid = self.lds.into_iter().fold(grid, Grid::dynamic_lds);
        if !self.args.is_empty() {
            grid = grid.args(self.args.iter().map(|text| Arg::parse(text, Path::new(""))).collect::<Result<Vec<_>>>()?);
        }
        Ok(grid.jobs(self.jobs.unwrap_or(0).into()))
    }
}

/// The buffers to write, each with its file. Whatever can be refused is refused before the run.
fn dumps(args: &Run, grid: &Grid, inputs: &[PathBuf]) -> Result<Vec<(usize, OutputFile)>> {
    let wanted = if args.launch.dump.is_empty() { grid.dumps() } else { &args.launch.dump };
    if !wanted.is_empty() && args.subject.reading.mcpu.len() > 1 {
        return Err(Error::input("buffers can be dumped for one processor at a time"));
    }
    let mut taken: Vec<PathBuf> = args.perfetto.iter().filter_map(|path| std::path::absolute(path).ok()).collect();
    let mut files = Vec::new();
    for (number, path) in wanted {
        grid.check_buffer(*number)?;
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        if taken.contains(&whole) {
            return Err(Error::input("two outputs would be written to it").in_file(path.display()));
        }
        taken.push(whole);
        files.push((*number, GridOutcome::dump_file(path, inputs)?));
    }
    Ok(files)
}

/// Runs the grid, reports it, and gives the run of its first workgroup. No output may replace one of `inputs`.
pub fn run(args: &Run, grid: Grid, inputs: &[PathBuf], out: &mut Output) -> Result<Outcome> {
    let mut grid = args.launch.apply(grid.with_program(|program| Ok(args.apply(program)))?)?;
    let dumps = dumps(args, &grid, inputs)?;
    if let Some(lanes) = args.trace {
        let first = grid.first_workgroup()?;
        run::trace(args, lanes, &first, first.run().ok().as_ref(), out)?;
    }
    out.flush();
    let bar = progress_bar(1);
    if !bar.is_hidden() {
        let bar = bar.clone();
        grid = grid.on_progress(move |done, all| {
            if bar.length() != Some(all) {
                bar.set_length(all);
                bar.set_message(format!("{} workgroups", indicatif::HumanCount(all)));
            }
            bar.set_position(done);
        });
    }
    let outcome = grid.run();
    bar.finish_and_clear();
    let outcome = outcome?;

    let mut written = Vec::new();
    for (number, file) in dumps.iter().filter(|_| outcome.is_complete()) {
        match outcome.dump(*number, file) {
            Ok(()) => written.push((*number, file.path())),
            Err(error) => out.error(&error),
        }
    }
    out.record(outcome.verdict());
    if args.common.json {
        let mut object = outcome.to_json(args.timeline.is_some());
        let dumped = |(number, path): &(usize, &Path)| serde_json::json!({ "argument": number, "file": path.display().to_string() });
        object["dumped"] = written.iter().map(dumped).collect();
        out.line(object);
    } else {
        if args.timeline.is_some() {
            timeline::draw(outcome.first_workgroup(), out);
        }
        out.report(&outcome, outcome.verdict());
        written.iter().for_each(|(number, path)| out.line(format_args!("  argument {number}: {}", path.display())));
    }
    Ok(outcome.into_first_workgroup())
}
