//! `gcn-emu hunt` and `gcn-emu reduce`.

use std::sync::mpsc;
use std::time::Duration;

use gcn_emu::{Bug, Error, Event, Hunt, HuntReport, Ir, Llc, LoadOptions, Reduced, Result, Verdict};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde_json::json;

use crate::args::{self, Compiler};
use crate::input;
use crate::interrupt::{catch_interrupts, is_interrupted};
use crate::output::Output;

/// How many of the reasons for `unsupported` a summary shows.
const REASONS: usize = 5;

fn compiler(args: &Compiler) -> Result<Llc> {
    let mut llc = args.llc()?;
    llc.time_limit = args.llc_timeout.unwrap_or(Hunt::LLC_TIME_LIMIT);
    Ok(llc)
}

fn show(bug: &Bug, as_json: bool, out: &mut Output) {
    let (flags, saved) =
        (gcn_emu::command_line(&bug.llc_flags), bug.folder.as_ref().map(|path| path.display().to_string()));
    if as_json {
        out.line(json!({
            "signature": bug.signature,
            "kind": bug.kind.to_string(),
            "mcpu": bug.mcpu,
            "llc_flags": flags,
            "instructions": bug.instructions,
            "finding": bug.summary,
            "ir": bug.ir,
            "saved": saved,
        }));
    } else {
        out.line(format_args!("{}\n  llc {flags}\n  {}", bug.signature, bug.summary));
        match saved {
            Some(folder) => out.line(format_args!("  saved: {folder}")),
            None => bug.ir.lines().for_each(|line| out.line(format_args!("    {line}"))),
        }
    }
    out.flush();
}

fn summarise(report: &HuntReport, as_json: bool, out: &mut Output) {
    let count = |is_counted: fn(&Bug) -> bool| report.bugs.iter().filter(|bug| is_counted(bug)).count();
    let (new, wrong) = (count(|bug| !bug.is_known), count(|bug| !bug.is_known && bug.kind.is_miscompile()));
    let (known, unsupported) =
        (count(|bug| bug.is_known && bug.failures > 0), report.unsupported.values().sum::<u64>());
    let HuntReport { programs, failures, interrupted, .. } = *report;
    let fixed: Vec<String> = report.fixed.iter().map(|folder| folder.display().to_string()).collect();
    match () {
        () if wrong > 0 => out.record(Verdict::Fail),
        () if interrupted => out.record_interrupt(),
        () if unsupported == programs => out.record(Verdict::Unsupported),
        () => {}
    }
    if as_json {
        let groups = report.bugs.iter().map(|bug| (bug.signature.clone(), json!(bug.failures)));
        return out.line(json!({
            "programs": programs,
            "failures": failures,
            "findings": new,
            "groups": groups.collect::<serde_json::Map<_, _>>(),
            "no_longer_fail": fixed,
            "unsupported": report.unsupported,
            "interrupted": interrupted,
            "seconds": report.elapsed.as_secs_f64(),
        }));
    }
    fixed.iter().for_each(|folder| out.line(format_args!("no longer fails: {folder}")));
    out.line(format_args!(
        "{programs} programs in {:.0} s{}: {failures} failed, {unsupported} unsupported\n\
         new findings: {wrong} of wrong code, {} crashes and hangs; known ones met again: {known}",
        report.elapsed.as_secs_f64(),
        if interrupted { ", interrupted" } else { "" },
        new - wrong,
    ));
    let mut reasons: Vec<_> = report.unsupported.iter().collect();
    reasons.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    reasons.iter().take(REASONS).for_each(|(reason, count)| out.line(format_args!("{count:>7}  {reason}")));
}

pub fn hunt(args: &args::Hunt, out: &mut Output) -> Result<()> {
    let options = LoadOptions { mattr: args.mattr.join(","), mtriple: args.mtriple.clone(), ..LoadOptions::default() };
    let mut hunt = Hunt::new(compiler(&args.compiler)?, options)
        .seed(args.sharing.seed)
        .jobs(args.sharing.jobs.unwrap_or(0).into());
    hunt = args.mcpu.iter().try_fold(hunt, |hunt, name| name.parse().map(|target| hunt.target(target)))?;
    hunt = args.only.iter().try_fold(hunt, |hunt, name| name.parse().map(|area| hunt.only(area)))?;
    hunt = args.paths.iter().fold(hunt, Hunt::mutate);
    hunt = args.known.iter().fold(hunt, Hunt::known);
    hunt = args.save.iter().fold(hunt, Hunt::save);
    hunt = args.programs.into_iter().fold(hunt, Hunt::programs);
    hunt = args.time.into_iter().fold(hunt, Hunt::time);
    hunt = args.sharing.shard.into_iter().fold(hunt, |hunt, (index, count)| hunt.shard(index, count));

    let style = ProgressStyle::with_template("{elapsed} {msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let (status, (sender, found)) = (ProgressBar::no_length().with_style(style), mpsc::channel());
    status.enable_steady_tick(Duration::from_secs(1));
    let line = status.clone();
    let hunt = hunt.on_event(move |event| match event {
        Event::Progress { programs, findings } => {
            let rate = programs as f64 / line.elapsed().as_secs_f64();
            line.set_message(format!("{} programs, {rate:.0} a second, {findings} findings", HumanCount(programs)));
        }
        Event::Found(bug) => _ = sender.send(bug.clone()),
        _ => {}
    });
    catch_interrupts();
    let report = std::thread::scope(|scope| {
        let search = scope.spawn(move || hunt.run());
        found.iter().for_each(|bug| status.suspend(|| show(&bug, args.json, out)));
        search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    status.finish_and_clear();
    match report {
        Err(_) if is_interrupted() => out.record_interrupt(),
        report => summarise(&report?, args.json, out),
    }
    Ok(())
}

pub fn reduce(args: &args::Reduce, out: &mut Output) -> Result<()> {
    let (ir, llc) = (Ir::parse(&input::read(&args.reading.file)?)?, compiler(&args.compiler)?);
    args.save.as_deref().map(Reduced::check_folder).transpose()?;
    catch_interrupts();
    for options in args.reading.options()? {
        let found = Reduced::find(&ir, args.function.as_deref(), &llc, &options, args.seed);
        if is_interrupted() {
            out.record_interrupt();
            return Ok(());
        }
        let Some(reduced) = found? else { continue };
        let mut bug = reduced.bug();
        args.save.iter().try_for_each(|folder| reduced.save(folder))?;
        bug.folder.clone_from(&args.save);
        out.record(Verdict::Fail);
        show(&bug, args.json, out);
        return Ok(());
    }
    if ir.functions().next().is_none() {
        return Err(Error::input("there is no function to reduce").in_file(args.reading.file.display()));
    }
    out.line(if args.json {
        json!({ "finding": null }).to_string()
    } else {
        "nothing fails, so there is nothing to reduce".to_owned()
    });
    Ok(())
}
