//! A kernel's arguments, as the user gives them.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use super::npy::{self, Array};
use crate::error::{Error, Result};
use crate::judge::{Value, is_number};
use crate::memory::Contents;
use crate::output::NUMPY_MAGIC;

/// One argument of a kernel. Clones share its bytes.
#[derive(Clone, Debug)]
pub struct Arg(pub(super) Given);

#[derive(Clone, Debug)]
pub(super) enum Given {
    /// Kept as text until the parameter's width is known.
    Number(String),
    /// With their type and shape, if they came as a NumPy array.
    Bytes(Arc<Contents>, Option<Array>),
    Lds(u32),
}

impl Arg {
    /// An integer or a float, which takes the width of its parameter.
    pub fn number(number: impl Into<Number>) -> Self {
        Self(Given::Number(number.into().0))
    }

    /// A buffer that starts as a copy of `elements`. For a parameter that is passed by value, these are its bytes.
    pub fn buffer<T: bytemuck::NoUninit>(elements: &[T]) -> Self {
        Self(Given::Bytes(Arc::new(Contents::of(bytemuck::cast_slice(elements))), None))
    }

    /// A buffer of this many bytes, which `fill` writes in place.
    pub fn filled(bytes: usize, fill: impl FnOnce(&mut [u8])) -> Self {
        Self(Given::Bytes(Arc::new(Contents::filled(bytes, fill)), None))
    }

    /// A buffer of this many zero bytes.
    pub fn zeros(bytes: usize) -> Self {
        Self(Given::Bytes(Arc::new(Contents::zeros(bytes)), None))
    }

    /// This many bytes of each workgroup's LDS, for one of OpenCL's `local` pointers.
    pub fn lds(bytes: u32) -> Self {
        Self(Given::Lds(bytes))
    }

    /// A buffer that starts as a file: the elements of a NumPy array, or else the bytes as they are.
    pub fn file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = || {
            let unreadable = |error: std::io::Error| Error::input(error.to_string());
            let file = File::open(path).map_err(unreadable)?;
            let size = file.metadata().map_err(unreadable)?.len();
            check_size(size)?;
            let mut reader = BufReader::new(file);
            let is_array = reader.fill_buf().map_err(unreadable)?.starts_with(NUMPY_MAGIC) || npy::is_named(path);
            let array = is_array.then(|| Array::read(&mut reader)).transpose()?;
            let contents = Contents::read(reader, size).map_err(unreadable)?;
            array.iter().try_for_each(|array| array.check_size(contents.len))?;
            Ok(Self(Given::Bytes(Arc::new(contents), array)))
        };
        read().map_err(|error: Error| error.in_file(path.display()))
    }

    /// The file that an argument in text form names, if it names one.
    pub fn file_named(text: &str) -> Option<&Path> {
        text.strip_prefix('@').map(Path::new)
    }

    /// Reads a number, `@FILE`, `zeros:BYTES` or `lds:BYTES`. The file is looked for in `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        let size = |digits: &str| {
            let size = Value::parse(digits, 64).ok().and_then(Value::unsigned).filter(|_| is_size(digits));
            size.map(|size| size as u64)
                .ok_or_else(|| Error::input(format!("in `{text}`, the size is no whole number")))
        };
        match (Self::file_named(text), text.split_once(':')) {
            (Some(path), _) => Self::file(folder.join(path)),
            (_, Some(("zeros", digits))) => Ok(Self::zeros(check_size(size(digits)?)?)),
            (_, Some(("lds", digits))) => Ok(Self::lds(size(digits)?.try_into().unwrap_or(u32::MAX))),
            _ if is_number(text) => Ok(Self(Given::Number(text.to_owned()))),
            _ => Err(Error::input(format!("`{text}` is no argument: give a number, @FILE, zeros:BYTES or lds:BYTES"))),
        }
    }
}

fn is_size(digits: &str) -> bool {
    !digits.trim().starts_with('-') && !crate::judge::is_float(digits)
}

/// The size of a buffer, unless it is too large.
pub(super) fn check_size(bytes: u64) -> Result<usize> {
    let size = bytes.try_into().ok().filter(|_| bytes <= Contents::MAX_BYTES);
    size.ok_or_else(|| Error::input(format!("a buffer has at most {} GiB", Contents::MAX_BYTES >> 30)))
}

/// What [`Arg::number`] takes: any of Rust's integers and floats.
#[derive(Clone, Debug)]
pub struct Number(String);

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl From<$ty> for Number {
            fn from(number: $ty) -> Self {
                // Unlike `Display`, this keeps a whole float from reading as an integer.
                Self(format!("{number:?}"))
            }
        }
    )*};
}

numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
