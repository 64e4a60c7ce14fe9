//! Stepping through a run.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::boundary::{Text, give, give_new, give_text, given};
use crate::error::{Error, attempt};
use crate::outcome::{Outcome, number};
use crate::program::Program;

/// Nothing once it has finished.
type Running<'p> = Option<gcn_emu::Session<'p>>;

self_cell::self_cell! {
    struct Owned {
        owner: gcn_emu::Program,
        #[not_covariant]
        dependent: Running,
    }
}

/// A run that can be stepped and inspected.
pub struct Session {
    run: Owned,
    last: Option<gcn_emu::Step>,
}

fn has_finished() -> gcn_emu::Error {
    gcn_emu::Error::input("the session has finished")
}

/// A run that is about to take its first step.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_start(
    program: Option<&Program>,
    out: Option<&mut MaybeUninit<Option<Box<Session>>>>,
) -> Option<Box<Error>> {
    let start = |program: &Program| Session { run: Owned::new(program.0.clone(), |own| Some(own.start())), last: None };
    attempt(|| give_new(out, || given(program).map(start)))
}

/// Runs one instruction, unless the run has stopped, and says whether it did.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_session_step(
    session: Option<&mut Session>,
    has_stepped: Option<&mut MaybeUninit<bool>>,
) -> Option<Box<Error>> {
    let step = || {
        let Session { run, last } = given(session)?;
        *last = run.with_dependent_mut(|_, run| run.as_mut().map(gcn_emu::Session::step)).ok_or_else(has_finished)?;
        Ok(last.is_some())
    };
    attempt(|| give(has_stepped, step))
}

/// The instruction that the last step ran and what it wrote, as the command's JSON.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_session_step_to_json(
    session: Option<&Session>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    let nothing = || gcn_emu::Error::input("the last step ran no instruction");
    attempt(|| give_text(out, || Ok(given(session)?.last.as_ref().ok_or_else(nothing)?.to_json())))
}

/// The present value of a place, unsigned. Unset bits show as the junk that fills them.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_session_get(
    session: Option<&Session>,
    place: Text,
    out: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<Error>> {
    let get = || {
        let place = place.get()?;
        number(place, given(session)?.run.with_dependent(|_, run| run.as_ref().ok_or_else(has_finished)?.get(place))?)
    };
    attempt(|| give(out, get))
}

/// Runs to the end and judges the result. After that the session can only be freed.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_session_finish(
    session: Option<&mut Session>,
    out: Option<&mut MaybeUninit<Option<Box<Outcome>>>>,
) -> Option<Box<Error>> {
    let finish = || given(session)?.run.with_dependent_mut(|_, run| run.take().ok_or_else(has_finished)?.finish());
    attempt(|| give_new(out, || finish().map(Outcome)))
}

/// Frees a session.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_session_free(_session: Option<Box<Session>>) {}
