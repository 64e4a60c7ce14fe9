//! Errors, numbers and JSON, on their way between the two languages.

use std::fmt::Display;

use gcn_emu::{ErrorKind, LoadOptions, Verdict};
use pyo3::exceptions::{PyAssertionError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyString, PyType};

pyo3::import_exception!(gcn_emu._errors, InputError);
pyo3::import_exception!(gcn_emu._errors, UnsupportedError);
pyo3::import_exception!(gcn_emu._errors, UndefinedError);

/// Turns the library's error into an exception.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for gcn_emu::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let (at, file) = (error.location(), error.file().map(str::to_owned));
            let (line, column, text) = (at.map(|at| at.line), at.map(|at| at.column()), at.map(|at| at.text.clone()));
            let arguments = (error.to_string(), file, line, column, text);
            match error.kind() {
                ErrorKind::Input => InputError::new_err(arguments),
                ErrorKind::Unsupported => UnsupportedError::new_err(arguments),
            }
        })
    }
}

pub fn assert_pass(verdict: Verdict, report: &impl Display) -> PyResult<()> {
    if verdict == Verdict::Pass { Ok(()) } else { Err(PyAssertionError::new_err(report.to_string())) }
}

pub fn options(mcpu: Option<&str>, mattr: &str, mtriple: Option<&str>) -> PyResult<LoadOptions> {
    let (mcpu, mtriple) = (mcpu.map(str::parse).transpose().or_raise()?, mtriple.map(str::to_owned));
    Ok(LoadOptions { mcpu, mattr: mattr.to_owned(), mtriple, ..LoadOptions::default() })
}

/// An integer or a float, Python's or NumPy's, as the library reads it. Anything else gives nothing.
pub fn number_text(object: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    static INTEGRAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static REAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    Ok(if object.is_instance_of::<PyInt>() || object.is_instance(INTEGRAL.import(py, "numbers", "Integral")?)? {
        // A bool or an enum would print its name.
        Some(py.get_type::<PyInt>().call1((object,))?.to_string())
    } else if object.is_instance_of::<PyFloat>() || object.is_instance(REAL.import(py, "numbers", "Real")?)? {
        Some(format!("{:?}", object.extract::<f64>()?))
    } else {
        None
    })
}

/// A number or a string, as text.
pub struct Text(pub String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return object.extract().map(Self);
        }
        let refusal = || PyTypeError::new_err(format!("expected a number or a string, not {}", object.get_type()));
        number_text(&object)?.map(Self).ok_or_else(refusal)
    }
}

/// The integer with these words, lowest first.
pub fn integer(py: Python<'_>, words: [u64; 4]) -> PyResult<Bound<'_, PyAny>> {
    match words {
        [low, 0, 0, 0] => Ok(PyInt::new(py, low).into_any()),
        _ => py.get_type::<PyInt>().call_method1("from_bytes", (words.map(u64::to_le_bytes).as_flattened(), "little")),
    }
}

/// What `place` holds, unless some of it is undefined.
pub fn defined<'py>(py: Python<'py>, place: &str, value: gcn_emu::Value, signed: bool) -> PyResult<Bound<'py, PyAny>> {
    if !value.is_defined() {
        return Err(UndefinedError::new_err(format!("{place} is {value}: it depends on unset state")));
    }
    let (number, top) = (integer(py, value.words())?, value.bits() as usize - 1);
    let is_negative = signed && value.words()[top / 64] >> (top % 64) & 1 == 1;
    if is_negative { number.sub(PyInt::new(py, 2).lshift(top)?) } else { Ok(number) }
}

/// JSON as dicts and lists.
pub fn json(py: Python<'_>, json: impl Display) -> PyResult<Bound<'_, PyAny>> {
    py.import("json")?.call_method1("loads", (json.to_string(),))
}

/// The module that knows NumPy, which is imported only once an array is needed.
pub fn arrays(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static ARRAYS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    ARRAYS.get_or_try_init(py, || py.import("gcn_emu._arrays").map(Bound::unbind)).map(|module| module.bind(py))
}
