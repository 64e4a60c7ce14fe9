//! `gcn-emu run`.

use gcn_emu::timing::Latencies;
use gcn_emu::{Error, Outcome, OutputFile, OutputKind, Program, Report, Result, Step, Verdict};

use crate::args::Run;
use crate::input::{self, Inputs, Loaded};
use crate::output::Output;
use crate::values::Lanes;
use crate::{grid, interrupt, timeline};

const PERFETTO_INSTRUCTIONS: u32 = 100_000;

pub fn run(args: &Run, out: &mut Output) -> Result<()> {
    let inputs = Inputs::read(&args.subject, &args.common)?;
    let files: Vec<_> = inputs.files().into_iter().chain(args.launch.files()).collect();
    let is_grid = args.launch.is_given() || inputs.source.has_grid();
    if is_grid && (args.common.explain || args.subject.old.against.is_some()) {
        return Err(Error::input("a grid compares no results, so --explain and --against do not apply; use `fuzz`"));
    }
    let trace = args.perfetto.as_ref().map(|path| OutputFile::new(path, OutputKind::Json, &files)).transpose()?;
    let mut outcomes = Vec::new();
    for options in args.subject.reading.options()? {
        let outcome = if is_grid {
            compiling(&inputs, || inputs.load_grid(&options)).and_then(|loaded| grid::run(args, loaded, &files, out))
        } else {
            let loaded = compiling(&inputs, || inputs.load(&options, false));
            loaded.and_then(|mut loaded| run_one(args, &inputs, loaded.remove(0), out))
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

/// Prints each step of the run that gave `outcome`.
pub fn trace(args: &Run, lanes: Lanes, program: &Program, outcome: Option<&Outcome>, out: &mut Output) -> Result<()> {
    let lane = match lanes {
        Lanes::Failing => outcome.and_then(Outcome::failing_lane),
        Lanes::All => None,
        Lanes::One(lane) => Some(lane),
    };
    let mut session = program.start();
    match lane {
        Some(lane) if lane >= session.lanes() => {
            return Err(Error::input(format!("there is no lane {lane} to trace; the last is {}", session.lanes() - 1)));
        }
        Some(lane) if matches!(lanes, Lanes::Failing) && !args.common.json => {
            out.line(format_args!("lane {lane}, which fails; --trace=all shows all lanes"))
        }
        _ => {}
    }
    while let Some(step) = session.step().filter(|_| !out.is_closed()) {
        match lane.into_iter().try_fold(step, Step::in_lane) {
            Some(step) if args.common.json => out.line(step.to_json()),
            Some(step) => out.line(step),
            None => {}
        }
    }
    Ok(())
}

fn run_one(args: &Run, inputs: &Inputs, loaded: Loaded, out: &mut Output) -> Result<Outcome> {
    let (program, old) = (args.apply(loaded.program?), loaded.old.map(|old| old.map(|old| args.apply(old))));
    let outcome = program.run();
    if let Some(lanes) = args.trace {
        trace(args, lanes, &program, outcome.as_ref().ok(), out)?;
    }
    // What is amiss with the old code is told beside the verdict, which is the new code's alone.
    let (outcome, old_outcome) = (outcome?, old.clone().map(|old| old?.run()));
    let explain = || interrupt::tidily(|| input::explain(&program, old.iter().flatten().next(), inputs.llc()));
    let explanation = if args.common.explain && outcome.verdict() == Verdict::Fail { explain()? } else { None };
    out.record(outcome.verdict());
    if args.common.json {
        let mut object = outcome.to_json(args.timeline.is_some());
        explanation.iter().for_each(|explanation| object["explanation"] = explanation.to_json());
        match &old_outcome {
            Some(Ok(old)) => object["old"] = old.to_json(false),
            Some(Err(error)) => object["old"] = Report::unsupported_json(error.message()),
            None => {}
        }
        out.line(object);
    } else {
        if args.timeline.is_some() {
            timeline::draw(&outcome, out);
        }
        out.report(&outcome, outcome.verdict());
        explanation.iter().for_each(|explanation| out.line(explanation));
        match &old_outcome {
            Some(Ok(old)) => out.old_code(old),
            Some(Err(error)) => out.old_code(format_args!("{}: {}", Verdict::Unsupported, error.message())),
            None => {}
        }
    }
    Ok(outcome)
}
