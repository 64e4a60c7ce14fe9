//! Why a result is wrong.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::boundary::{give_new, give_text, given};
use crate::error::{Error, attempt};
use crate::program::Program;

/// How a wrong result came about.
pub struct Explanation(gcn_emu::Explanation);

/// Runs a program that fails, and traces that back through its instructions. `beside` is NULL, or other code for the
/// same IR that shows what the values within one of the IR's instructions should be.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_explain(
    program: Option<&Program>,
    beside: Option<&Program>,
    out: Option<&mut MaybeUninit<Option<Box<Explanation>>>>,
) -> Option<Box<Error>> {
    let explain = || {
        let found = given(program)?.0.explain_beside(beside.map_or(&[], |other| std::slice::from_ref(&other.0)))?;
        found.map(Explanation).ok_or_else(|| gcn_emu::Error::input("there is nothing to explain"))
    };
    attempt(|| give_new(out, explain))
}

/// The explanation, as the command prints it.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_explanation_to_string(
    explanation: Option<&Explanation>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(&given(explanation)?.0)))
}

/// The explanation as the command's JSON.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_explanation_to_json(
    explanation: Option<&Explanation>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(given(explanation)?.0.to_json())))
}

/// Frees an explanation.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_explanation_free(_explanation: Option<Box<Explanation>>) {}
