//! Searching for an input on which the code is wrong.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::time::Duration;

use gcn_emu::{Cases, Counterexample, Result};

use crate::boundary::{Data, Text, array, give, give_new, give_text, given};
use crate::error::{Error, attempt};
use crate::outcome::{Verdict, number, verdict};
use crate::program::Program;

/// A search for an input on which a program is wrong.
pub struct Fuzz(gcn_emu::Fuzz);

/// The result of a search.
pub struct Report(gcn_emu::Report);

fn change(fuzz: Option<&mut Fuzz>, change: impl FnOnce(gcn_emu::Fuzz) -> Result<gcn_emu::Fuzz>) -> Option<Box<Error>> {
    attempt(|| {
        let fuzz = given(fuzz)?;
        change(fuzz.0.clone()).map(|changed| fuzz.0 = changed)
    })
}

/// A search with the default budget, on all cores. Its reference is the program's expectations, IR or old code.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_new(
    program: Option<&Program>,
    out: Option<&mut MaybeUninit<Option<Box<Fuzz>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || Ok(Fuzz(gcn_emu::Fuzz::new(given(program)?.0.clone())))))
}

/// Compares `result` with what `reference` gives for the starting values of `inputs`, none wider than 64 bits. Inputs
/// are zero-extended, the result is cut to its width, and returning false skips the case.
///
/// # Safety
/// `inputs` has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_fuzz_against_function(
    fuzz: Option<&mut Fuzz>,
    inputs: *const Text,
    count: usize,
    result: Text,
    reference: Option<extern "C" fn(data: Data, inputs: *const u64, result: &mut u64) -> bool>,
    data: Data,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let inputs = unsafe { array(inputs, count) };
    change(fuzz, |fuzz| {
        let inputs = inputs?.iter().map(|input| input.get()).collect::<Result<Vec<_>>>()?;
        let (result, reference) = (result.get()?, given(reference)?);
        let check_widths = |program: gcn_emu::Program| match inputs
            .iter()
            .chain([&result])
            .find(|place| program.bits(place).is_ok_and(|bits| bits > 64))
        {
            Some(place) => Err(gcn_emu::Error::input(format!("`{place}` is wider than the 64 bits of a function"))),
            None => Ok(program),
        };
        fuzz.with_program(check_widths)?.against_batches(&inputs, result, move |cases: &mut Cases| {
            let mut values = vec![0; count];
            for case in 0..cases.count() {
                values.iter_mut().enumerate().for_each(|(input, value)| *value = cases.input(input, case) as u64);
                let mut answer = 0;
                if reference(data, values.as_ptr(), &mut answer) {
                    cases.answer(case, answer.into());
                }
            }
        })
    })
}

/// Sets the costs of `old`, which is bound to the same IR, beside the program's in the report.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_timed_against(fuzz: Option<&mut Fuzz>, old: Option<&Program>) -> Option<Box<Error>> {
    change(fuzz, |fuzz| fuzz.timed_against(given(old)?.0.clone()))
}

/// Narrows an input to a type such as "i24" or "u16", which is extended to fill it.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_input(fuzz: Option<&mut Fuzz>, place: Text, ty: Text) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.input(place.get()?, ty.get()?)))
}

/// Stops once this many cases have been compared.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_cases(fuzz: Option<&mut Fuzz>, cases: u64) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.cases(cases)))
}

/// Stops after this long.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_time(fuzz: Option<&mut Fuzz>, milliseconds: u64) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.time(Duration::from_millis(milliseconds))))
}

/// Scales the default budget, a fixed amount of work worth about a second.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_effort(fuzz: Option<&mut Fuzz>, effort: f64) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.effort(effort)))
}

/// Tries every combination of the inputs.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_exhaustive(fuzz: Option<&mut Fuzz>) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.exhaustive()))
}

/// Tries every value of one input, each with the hardest values of the others.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_sweep(fuzz: Option<&mut Fuzz>, place: Text) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.sweep(place.get()?)))
}

/// Chooses the cases. A seed gives the same report on any machine.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_seed(fuzz: Option<&mut Fuzz>, seed: u64) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.seed(seed)))
}

/// The number of threads; 0 is one for each core.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_jobs(fuzz: Option<&mut Fuzz>, jobs: usize) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.jobs(jobs)))
}

/// Takes one of `count` parts of the search, which share no case.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_shard(fuzz: Option<&mut Fuzz>, index: u64, count: u64) -> Option<Box<Error>> {
    change(fuzz, |fuzz| Ok(fuzz.shard(index, count)))
}

/// Searches.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_run(
    fuzz: Option<&Fuzz>,
    out: Option<&mut MaybeUninit<Option<Box<Report>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || given(fuzz)?.0.run().map(Report)))
}

/// Frees a search.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_fuzz_free(_fuzz: Option<Box<Fuzz>>) {}

fn counterexample(report: Option<&Report>) -> Result<&Counterexample> {
    given(report)?.0.counterexample.as_ref().ok_or_else(|| gcn_emu::Error::input("the report has no counterexample"))
}

/// The judgement. It is no pass if nothing was compared.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_verdict(report: Option<&Report>) -> Verdict {
    verdict(report.map(|report| report.0.verdict))
}

/// How many cases were compared, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_cases(report: Option<&Report>) -> u64 {
    report.map_or(0, |report| report.0.cases)
}

/// The value of the counterexample's input with this name, unsigned.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_input(
    report: Option<&Report>,
    name: Text,
    out: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<Error>> {
    let get = || {
        let name = name.get()?;
        let input = counterexample(report)?.inputs.iter().find(|(own, _)| own == name);
        number(name, input.ok_or_else(|| gcn_emu::Error::input(format!("the counterexample has no input `{name}`")))?.1)
    };
    attempt(|| give(out, get))
}

/// A program that fails as the counterexample does, with the inputs set.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_counterexample(
    report: Option<&Report>,
    out: Option<&mut MaybeUninit<Option<Box<Program>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || Ok(Program(counterexample(report)?.program().clone()))))
}

/// Writes the counterexample into `folder` as a RON program that needs no other file, and gives its path.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_save(
    report: Option<&Report>,
    folder: Text,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(counterexample(report)?.save(folder.get()?)?.display().to_string())))
}

/// The report, as the command prints it.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_to_string(
    report: Option<&Report>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(&given(report)?.0)))
}

/// The report as the command's JSON.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_to_json(
    report: Option<&Report>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(given(report)?.0.to_json())))
}

/// Frees a report.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_report_free(_report: Option<Box<Report>>) {}
