//! A kernel over a whole grid, on buffers.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use gcn_emu::{Arg, Result};

use crate::boundary::{Text, array, give, give_new, give_text, given, room};
use crate::error::{Error, attempt};
use crate::outcome::{Verdict, verdict};
use crate::program::Program;

/// A kernel, the grid that it runs over, and its arguments.
pub struct Grid {
    inner: gcn_emu::Grid,
    args: Vec<Arg>,
}

/// The end of a grid: its findings, its buffers, and the cost of its first wave.
pub struct GridOutcome(gcn_emu::GridOutcome);

fn change(grid: Option<&mut Grid>, change: impl FnOnce(gcn_emu::Grid) -> gcn_emu::Grid) -> Option<Box<Error>> {
    attempt(|| given(grid).map(|grid| grid.inner = change(grid.inner.clone())))
}

fn add(grid: Option<&mut Grid>, make: impl FnOnce() -> Result<Arg>) -> Option<Box<Error>> {
    attempt(|| {
        given(grid)?.args.push(make()?);
        Ok(())
    })
}

/// One workgroup of the program's kernel, with no arguments yet.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_new(
    program: Option<&Program>,
    out: Option<&mut MaybeUninit<Option<Box<Grid>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || Ok(Grid { inner: gcn_emu::Grid::new(given(program)?.0.clone()), args: Vec::new() })))
}

/// How many workgroups there are on each axis.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_workgroups(grid: Option<&mut Grid>, x: u32, y: u32, z: u32) -> Option<Box<Error>> {
    change(grid, |grid| grid.workgroups([x, y, z]))
}

/// How many workitems a workgroup has on each axis.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_block(grid: Option<&mut Grid>, x: u32, y: u32, z: u32) -> Option<Box<Error>> {
    change(grid, |grid| grid.block([x, y, z]))
}

/// The bytes of LDS that follow the kernel's own variables.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_dynamic_lds(grid: Option<&mut Grid>, bytes: u32) -> Option<Box<Error>> {
    change(grid, |grid| grid.dynamic_lds(bytes))
}

/// How many threads run workgroups. The default, 0, is one for each core.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_jobs(grid: Option<&mut Grid>, jobs: usize) -> Option<Box<Error>> {
    change(grid, |grid| grid.jobs(jobs))
}

/// Adds the next argument, written as for the command: a number, "zeros:BYTES", "lds:BYTES" or "@FILE".
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_add_arg(grid: Option<&mut Grid>, text: Text) -> Option<Box<Error>> {
    add(grid, || Arg::parse(text.get()?, Path::new("")))
}

/// Adds a buffer that starts as a copy of `contents`. For a parameter that is passed by value, these are its bytes.
///
/// # Safety
/// `contents` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_grid_add_buffer(
    grid: Option<&mut Grid>,
    contents: *const c_void,
    size: usize,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let contents = unsafe { array(contents.cast::<u8>(), size) };
    add(grid, || contents.map(Arg::buffer))
}

/// Runs every workgroup. Arguments that do not fit the kernel are an error.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_run(
    grid: Option<&Grid>,
    out: Option<&mut MaybeUninit<Option<Box<GridOutcome>>>>,
) -> Option<Box<Error>> {
    let run = |grid: &Grid| grid.inner.clone().args(grid.args.iter().cloned()).run().map(GridOutcome);
    attempt(|| give_new(out, || run(given(grid)?)))
}

/// Frees a grid.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_free(_grid: Option<Box<Grid>>) {}

/// A pass says that every workgroup ended with no fault, and that the first has no hazard.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_outcome_verdict(outcome: Option<&GridOutcome>) -> Verdict {
    verdict(outcome.map(|outcome| outcome.0.verdict()))
}

/// How many bytes the buffer of argument `number`, counted from 0, has.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_outcome_buffer_size(
    outcome: Option<&GridOutcome>,
    number: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> Option<Box<Error>> {
    attempt(|| give(out, || given(outcome)?.0.buffer_size(number)))
}

/// Copies what that buffer holds at the end to `out`, which must be of the same size. An error leaves zeros there.
///
/// # Safety
/// `out` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_grid_outcome_copy_buffer(
    outcome: Option<&GridOutcome>,
    number: usize,
    out: *mut c_void,
    size: usize,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let out = unsafe { room(out, size) };
    attempt(|| given(outcome)?.0.copy_buffer(number, out?))
}

/// The report, as the command prints it.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_outcome_to_string(
    outcome: Option<&GridOutcome>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(&given(outcome)?.0)))
}

/// The report as the command's JSON.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_outcome_to_json(
    outcome: Option<&GridOutcome>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    attempt(|| give_text(out, || Ok(given(outcome)?.0.to_json(false))))
}

/// Frees a grid's outcome.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_grid_outcome_free(_outcome: Option<Box<GridOutcome>>) {}
