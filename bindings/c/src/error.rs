//! Errors as values, and the net that keeps a panic from reaching C.

use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::boundary::c_string;

/// Why no answer could be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum ErrorKind {
    /// There is no error: it is NULL.
    None,
    /// The input is wrong.
    Input,
    /// The input is valid, but needs something that is not modelled.
    Unsupported,
    /// A bug in gcn-emu.
    Internal,
}

/// Bad or unsupported input, with its cause and place.
pub struct Error {
    kind: ErrorKind,
    message: CString,
    line: usize,
    column: usize,
}

/// Does `work`, and gives its error or its panic.
pub fn attempt(work: impl FnOnce() -> gcn_emu::Result<()>) -> Option<Box<Error>> {
    // A handle is replaced only once the work on its copy is done. A session is the exception, and may then be at
    // any step.
    let (kind, message, (line, column)) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return None,
        Ok(Err(error)) => {
            let kind = match error.kind() {
                gcn_emu::ErrorKind::Input => ErrorKind::Input,
                gcn_emu::ErrorKind::Unsupported => ErrorKind::Unsupported,
            };
            (kind, error.to_string(), error.location().map_or((0, 0), |at| (at.line, at.column())))
        }
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            (ErrorKind::Internal, format!("internal error: {}", cause.unwrap_or("a panic")), (0, 0))
        }
    };
    Some(Box::new(Error { kind, message: c_string(message), line, column }))
}

/// The sort of an error, which may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_error_kind(error: Option<&Error>) -> ErrorKind {
    error.map_or(ErrorKind::None, |error| error.kind)
}

/// The place and the cause, or "" for NULL. It lasts as long as the error.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_error_message(error: Option<&Error>) -> *const c_char {
    error.map_or(c"".as_ptr(), |error| error.message.as_ptr())
}

/// The line at fault, counted from 1, or 0 if none is known.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_error_line(error: Option<&Error>) -> usize {
    error.map_or(0, |error| error.line)
}

/// The column at fault, likewise.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_error_column(error: Option<&Error>) -> usize {
    error.map_or(0, |error| error.column)
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn gcn_emu_error_free(_error: Option<Box<Error>>) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let number = std::hint::black_box(7);
        for (error, message) in [
            (attempt(|| panic!("plain")), c"internal error: plain"),
            (attempt(|| panic!("number {number}")), c"internal error: number 7"),
        ] {
            assert_eq!(error.map(|error| (error.kind, error.message)), Some((ErrorKind::Internal, message.into())));
        }
    }
}
