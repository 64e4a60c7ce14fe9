//! What C passes, made safe to use.
//!
//! Rust makes no value of these types: each comes as an argument from C, under the rules at the top of the header.
//! Those rules are the invariants here.

use std::ffi::{CStr, CString, c_char, c_void};
use std::fmt::Display;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use gcn_emu::{Error, Result};

/// A handle or a place for a result, unless it is NULL.
pub fn given<T>(pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| Error::input("a pointer is NULL"))
}

/// Writes what `make` gives to `out`.
pub fn give<T>(out: Option<&mut MaybeUninit<T>>, make: impl FnOnce() -> Result<T>) -> Result<()> {
    let out = given(out)?;
    make().map(|value| _ = out.write(value))
}

/// Like [`give`], for a new handle. It is NULL if there is an error or a panic.
pub fn give_new<T>(out: Option<&mut MaybeUninit<Option<Box<T>>>>, make: impl FnOnce() -> Result<T>) -> Result<()> {
    let out = given(out)?.write(None);
    make().map(|value| *out = Some(Box::new(value)))
}

/// Like [`give_new`], for a string.
pub fn give_text<T: Display>(
    out: Option<&mut MaybeUninit<*mut c_char>>,
    make: impl FnOnce() -> Result<T>,
) -> Result<()> {
    let out = given(out)?.write(std::ptr::null_mut());
    make().map(|text| *out = c_string(text).into_raw())
}

/// `text` for C, with any zero in it replaced.
pub fn c_string(text: impl Display) -> CString {
    CString::new(text.to_string().replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Frees a string that this library gave.
///
/// # Safety
/// `string` is NULL, or is such a string, at its first length and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gcn_emu_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: `give_text` made it with `into_raw`, and the caller gives it up.
        drop(unsafe { CString::from_raw(string) });
    }
}

/// UTF-8 that ends in a zero.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text<'call>(*const c_char, PhantomData<&'call ()>);

impl<'call> Text<'call> {
    pub fn optional(self) -> Result<Option<&'call str>> {
        // SAFETY: a text that is not NULL ends in a zero, and does not change during the call.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.map(CStr::to_str).transpose().map_err(|_| Error::input("a text is not UTF-8"))
    }

    pub fn get(self) -> Result<&'call str> {
        given(self.optional()?)
    }
}

/// Checks what can be checked of an array, and gives a pointer that a slice may have.
fn checked<T>(start: *const T, count: usize) -> Result<*const T> {
    match count {
        0 => Ok(std::ptr::dangling()),
        _ if start.is_null() || !start.is_aligned() => Err(Error::input("an array is NULL or not aligned")),
        _ if std::alloc::Layout::array::<T>(count).is_err() => Err(Error::input("an array is larger than memory")),
        _ => Ok(start),
    }
}

/// An array of C's.
///
/// # Safety
/// Unless it is NULL, `start` leads to `count` elements, which do not change while the slice is used.
pub unsafe fn array<'call, T>(start: *const T, count: usize) -> Result<&'call [T]> {
    // SAFETY: `checked` has seen to the pointer and the size, and the caller to the rest.
    checked(start, count).map(|start| unsafe { std::slice::from_raw_parts(start, count) })
}

/// Room that C gives, which is cleared since it need not have been set.
///
/// # Safety
/// Unless it is NULL, `start` leads to `size` bytes, which nothing else uses while the slice is used.
pub unsafe fn room<'call>(start: *mut c_void, size: usize) -> Result<&'call mut [u8]> {
    let start = checked(start.cast::<u8>(), size)?.cast_mut();
    // SAFETY: `checked` has seen to the pointer and the size, and the caller to the rest.
    Ok(unsafe {
        start.write_bytes(0, size);
        std::slice::from_raw_parts_mut(start, size)
    })
}

/// What a callback is given back.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Data(*mut c_void);

// SAFETY: Rust never reads through it, and callbacks are told that they are called from any thread.
unsafe impl Send for Data {}
// SAFETY: as for `Send`.
unsafe impl Sync for Data {}
