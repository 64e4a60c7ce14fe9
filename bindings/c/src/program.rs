//! Loading, setting and running.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use gcn_emu::{LoadOptions, Result, Source};

use crate::boundary::{Data, Text, array, give_new, given};
use crate::error::{Error, attempt};
use crate::outcome::Outcome;

/// Code, the values that it starts with, and what it should give.
pub struct Program(pub gcn_emu::Program);

fn options(mcpu: Text, mattr: Text) -> Result<LoadOptions> {
    let (mcpu, mattr) = (mcpu.optional()?.map(str::parse).transpose()?, mattr.optional()?.unwrap_or("").to_owned());
    Ok(LoadOptions { mcpu, mattr, ..LoadOptions::default() })
}

fn change(
    program: Option<&mut Program>,
    change: impl FnOnce(gcn_emu::Program) -> Result<gcn_emu::Program>,
) -> Option<Box<Error>> {
    attempt(|| {
        let program = given(program)?;
        change(program.0.clone()).map(|changed| program.0 = changed)
    })
}

fn read(source: Source, mcpu: Text, mattr: Text) -> Result<Program> {
    gcn_emu::Program::from_source(&source, &options(mcpu, mattr)?).map(Program)
}

/// Assembles a listing. `mcpu` may be NULL if the listing names its processor. `mattr` is NULL, or an LLVM feature
/// list such as "+wavefrontsize64".
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_from_asm(
    text: Text,
    mcpu: Text,
    mattr: Text,
    out: Option<&mut MaybeUninit<Option<Box<Program>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || read(Source::new("<asm>.s", text.get()?), mcpu, mattr)))
}

/// Loads an ELF file, a listing or a RON program, with `mcpu` and `mattr` as above.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_load(
    path: Text,
    mcpu: Text,
    mattr: Text,
    out: Option<&mut MaybeUninit<Option<Box<Program>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || read(Source::read(path.get()?)?, mcpu, mattr)))
}

/// Likewise, for a file that is in memory.
///
/// # Safety
/// `contents` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_program_from_source(
    contents: *const c_void,
    size: usize,
    mcpu: Text,
    mattr: Text,
    out: Option<&mut MaybeUninit<Option<Box<Program>>>>,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let contents = unsafe { array(contents.cast::<u8>(), size) };
    attempt(|| give_new(out, || read(Source::new("<bytes>", contents?), mcpu, mattr)))
}

/// Decodes machine words.
///
/// # Safety
/// `words` has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_program_from_words(
    words: *const u32,
    count: usize,
    mcpu: Text,
    out: Option<&mut MaybeUninit<Option<Box<Program>>>>,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let words = unsafe { array(words, count) };
    attempt(|| give_new(out, || gcn_emu::Program::from_words(words?, mcpu.get()?).map(Program)))
}

/// Makes a copy, which shares the code.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_clone(
    program: Option<&Program>,
    out: Option<&mut MaybeUninit<Option<Box<Program>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || Ok(Program(given(program)?.0.clone()))))
}

/// Starts at this function or label.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_function(program: Option<&mut Program>, name: Text) -> Option<Box<Error>> {
    change(program, |program| program.function(name.get()?))
}

/// Gives a place, or an argument of the IR, a starting value such as "-7", "0xff", "1.5" or "lane".
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_set(program: Option<&mut Program>, place: Text, value: Text) -> Option<Box<Error>> {
    change(program, |program| program.set(place.get()?, value.get()?))
}

/// Likewise, with an unsigned number, which must fit.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_set_u64(
    program: Option<&mut Program>,
    place: Text,
    value: u64,
) -> Option<Box<Error>> {
    change(program, |program| program.set(place.get()?, value))
}

/// Gives each lane of a register its own value, or fills an array in memory from `place` on.
///
/// # Safety
/// `values` has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_program_set_each(
    program: Option<&mut Program>,
    place: Text,
    values: *const u64,
    count: usize,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let values = unsafe { array(values, count) };
    change(program, |program| program.set_each(place.get()?, values?))
}

/// States a place's final value: a number, or an expression such as "sdiv(s0, s1)".
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_expect(
    program: Option<&mut Program>,
    place: Text,
    expression: Text,
) -> Option<Box<Error>> {
    change(program, |program| program.expect(place.get()?, expression.get()?))
}

/// Makes `old`, other code for the same function, the reference. What it stores is compared, and so are `results`,
/// each a place that may be narrowed as in "v0:i8".
///
/// # Safety
/// `results` has `count` elements, and `old` is not `program`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_program_against(
    program: Option<&mut Program>,
    old: Option<&Program>,
    results: *const Text,
    count: usize,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let results = unsafe { array(results, count) };
    change(program, |program| {
        program.against(&given(old)?.0, &results?.iter().map(|place| place.get()).collect::<Result<Vec<_>>>()?)
    })
}

/// Fails a run that takes more instructions than this.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_max_steps(program: Option<&mut Program>, steps: u64) -> Option<Box<Error>> {
    change(program, |program| Ok(program.max_steps(steps)))
}

/// Turns cycles and hazards on or off.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_timing(program: Option<&mut Program>, on: bool) -> Option<Box<Error>> {
    change(program, |program| Ok(program.timing(on.then(Default::default))))
}

/// Chooses what unset state holds in the first run.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_junk(program: Option<&mut Program>, seed: u32) -> Option<Box<Error>> {
    change(program, |program| Ok(program.junk(seed)))
}

/// Stops a run, a search or a grid of this program early, as unsupported, once `is_wanted` says so. It is asked often,
/// and must go on saying so.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_interrupted_when(
    program: Option<&mut Program>,
    is_wanted: Option<extern "C" fn(data: Data) -> bool>,
    data: Data,
) -> Option<Box<Error>> {
    change(program, |program| given(is_wanted).map(|is_wanted| program.interrupted_when(move || is_wanted(data))))
}

/// Runs to the end and judges the result.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_run(
    program: Option<&Program>,
    out: Option<&mut MaybeUninit<Option<Box<Outcome>>>>,
) -> Option<Box<Error>> {
    attempt(|| give_new(out, || given(program)?.0.run().map(Outcome)))
}

/// Frees a program.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_program_free(_program: Option<Box<Program>>) {}
