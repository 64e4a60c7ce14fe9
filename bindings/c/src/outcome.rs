//! What a run gave.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use gcn_emu::Result;

use crate::boundary::{Text, give, give_text, given};
use crate::error::{Error, attempt};

/// The judgement on some code. Zeroed memory is no pass.
#[repr(C)]
pub enum Verdict {
    /// Nothing wrong was found, but something could not be checked.
    Unsupported,
    /// The code is wrong.
    Fail,
    /// Nothing is wrong.
    Pass,
}

/// The verdict of something that may be NULL.
pub fn verdict(verdict: Option<gcn_emu::Verdict>) -> Verdict {
    match verdict {
        Some(gcn_emu::Verdict::Pass) => Verdict::Pass,
        Some(gcn_emu::Verdict::Fail) => Verdict::Fail,
        Some(gcn_emu::Verdict::Unsupported) | None => Verdict::Unsupported,
    }
}

/// The value of a place, of which some bits may depend on unset state.
#[repr(C)]
pub struct Value {
    /// Its bits, lowest word first. Those that are undefined are 0.
    pub words: [u64; 4],
    /// A 1 for each bit that is defined.
    pub defined: [u64; 4],
    /// The width.
    pub bits: u32,
}

/// What `place` holds, as one number.
pub fn number(place: &str, value: gcn_emu::Value) -> Result<u64> {
    let number = value.unsigned().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| gcn_emu::Error::input(format!("{place} is {value}, which is no defined number of 64 bits")))
}

/// The end of a run: its findings, its cost and its final state.
pub struct Outcome(pub gcn_emu::Outcome);

/// The judgement. That of NULL is unsupported, here as for reports and grids.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_verdict(outcome: Option<&Outcome>) -> Verdict {
    verdict(outcome.map(|outcome| outcome.0.verdict()))
}

/// How many instructions ran, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_instructions(outcome: Option<&Outcome>) -> u64 {
    outcome.map_or(0, |outcome| outcome.0.instructions())
}

/// How many cycles they took, or 0 for NULL or if timing was off.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_cycles(outcome: Option<&Outcome>) -> u64 {
    outcome.and_then(|outcome| outcome.0.timing()).map_or(0, |timing| timing.cycles)
}

/// The final value of a place, unsigned. It is an error if a bit is undefined, or if it does not fit.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_get(
    outcome: Option<&Outcome>,
    place: Text,
    out: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<Error>> {
    attempt(|| give(out, || number(place.get()?, given(outcome)?.0.get(place.get()?)?)))
}

/// The final value of a place, however wide or undefined.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_value(
    outcome: Option<&Outcome>,
    place: Text,
    out: Option<&mut MaybeUninit<Value>>,
) -> Option<Box<Error>> {
    let value =
        |value: gcn_emu::Value| Value { words: value.words(), defined: value.defined_words(), bits: value.bits() };
    attempt(|| give(out, || given(outcome)?.0.get(place.get()?).map(value)))
}

/// The report, as the command prints it.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_to_string(
    outcome: Option<&Outcome>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(&given(outcome)?.0)))
}

/// The report as the command's JSON, which has the findings' parts.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_to_json(
    outcome: Option<&Outcome>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(given(outcome)?.0.to_json(false))))
}

/// Frees an outcome.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_outcome_free(_outcome: Option<Box<Outcome>>) {}
