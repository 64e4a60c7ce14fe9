//! LLVM IR as the reference.

use std::mem::MaybeUninit;

use gcn_emu::{Result, Source};

use crate::boundary::{Text, array, give_new, given};
use crate::error::{Error, attempt};
use crate::program::Program;

/// A module of LLVM IR, which says what its compiled functions must do.
pub struct Ir(gcn_emu::Ir);

/// Reads the text of a module.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_ir_parse(text: Text, out: Option<&mut MaybeUninit<Option<Box<Ir>>>>) -> Option<Box<Error>> {
    attempt(|| give_new(out, || gcn_emu::Ir::parse(&Source::new("<ir>.ll", text.get()?)).map(Ir)))
}

/// Reads a `.ll` file.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_ir_load(path: Text, out: Option<&mut MaybeUninit<Option<Box<Ir>>>>) -> Option<Box<Error>> {
    attempt(|| give_new(out, || gcn_emu::Ir::parse(&Source::read(path.get()?)?).map(Ir)))
}

/// A program that calls `function` of `code`, and expects what the IR's gives. `flags` are those that llc had.
///
/// # Safety
/// `flags` has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_ir_bind(
    ir: Option<&Ir>,
    code: Option<&Program>,
    function: Text,
    flags: *const Text,
    count: usize,
    out: Option<&mut MaybeUninit<Option<Box<Program>>>>,
) -> Option<Box<Error>> {
    // SAFETY: the caller says that they are there.
    let flags = unsafe { array(flags, count) };
    let bind = || {
        let flags = flags?.iter().map(|flag| flag.get().map(str::to_owned)).collect::<Result<Vec<_>>>()?;
        given(ir)?.0.bind(&given(code)?.0, function.get()?, &flags).map(Program)
    };
    attempt(|| give_new(out, bind))
}

/// Frees a module.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_ir_free(_ir: Option<Box<Ir>>) {}
