//! `gcn-emu run`.

use gcn_emu::timing::Latencies;
use gcn_emu::{Outcome, OutputFile, OutputKind, Program, Result, Session};

use crate::args::Run;
use crate::input::Inputs;
use crate::output::Output;
use crate::{grid, interrupt, timeline};

const PERFETTO_INSTRUCTIONS: u32 = 100_000;

pub fn run(args: &Run, out: &mut Output) -> Result<()> {
    let inputs = Inputs::read(&args.subject, &args.common)?;
    let files: Vec<_> = inputs.files().into_iter().chain(args.launch.files()).collect();
    let is_grid = args.launch.is_given() || inputs.source.has_grid();
    let trace = args.perfetto.as_ref().map(|path| OutputFile::new(path, OutputKind::Json, &files)).transpose()?;
    let mut outcomes = Vec::new();
    for options in args.subject.reading.options()? {
        let outcome = if is_grid {
            compiling(&inputs, || inputs.load_grid(&options)).and_then(|loaded| grid::run(args, loaded, &files, out))
        } else {
            let loaded = compiling(&inputs, || inputs.load(&options, false));
            loaded.and_then(|mut loaded| run_one(args, args.apply(loaded.remove(0).program?), out))
        };
        match outcome {
            Ok(outcome) => outcomes.push(outcome),
            Err(error) => out.error(&error),
        }
    }
    if outcomes.len() > 1 && !args.common.json {
        out.line(format_args!("\n{}", timeline::side_by_side(&outcomes)));
    }
    if let Some(trace) = trace.filter(|_| !outcomes.is_empty()) {
        trace.write(Outcome::to_perfetto(&outcomes).to_string().as_bytes())?;
    }
    Ok(())
}

/// Does `work`, and leaves no llc behind if it is interrupted.
fn compiling<T>(inputs: &Inputs, work: impl FnOnce() -> T) -> T {
    if inputs.llc().is_some() { interrupt::tidily(work) } else { work() }
}

impl Run {
    pub fn apply(&self, mut program: Program) -> Program {
        if !self.common.no_timing {
            let kept = self.timeline.or(self.perfetto.as_ref().map(|_| PERFETTO_INSTRUCTIONS)).unwrap_or(0);
            program = program
                .timing(Some(Latencies { scalar_memory: self.smem_latency, vector_memory: self.vmem_latency }))
                .timeline(kept as usize);
        }
        self.junk.into_iter().fold(program, Program::junk)
    }
}

/// Prints each step of a run, if that was asked for.
pub fn trace(args: &Run, session: &mut Session, out: &mut Output) {
    while args.trace && !out.is_closed() {
        let Some(step) = session.step() else { break };
        if args.common.json {
            out.line(step.to_json());
        } else {
            out.line(step);
        }
    }
}

fn run_one(args: &Run, program: Program, out: &mut Output) -> Result<Outcome> {
    let mut session = program.start();
    trace(args, &mut session, out);
    let outcome = session.finish()?;
    out.record(outcome.verdict());
    if args.common.json {
        out.line(outcome.to_json(args.timeline.is_some()));
    } else {
        if args.timeline.is_some() {
            timeline::draw(&outcome, out);
        }
        out.report(&outcome, outcome.verdict());
    }
    Ok(outcome)
}
