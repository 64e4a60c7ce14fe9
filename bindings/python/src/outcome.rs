//! What a run gave.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::{OrRaise, assert_pass, defined, integer, json};

/// The value of a place, of which some bits may be undefined. It equals the int that it is, signed or not.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Value(pub gcn_emu::Value);

#[pymethods]
impl Value {
    /// The width.
    #[getter]
    fn bits(&self) -> u32 {
        self.0.bits()
    }

    /// Its bits, with 0 for those that are undefined.
    #[getter]
    fn number<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integer(py, self.0.words())
    }

    /// A mask of the bits that are defined.
    #[getter]
    fn defined<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integer(py, self.0.defined_words())
    }

    /// Whether no bit depends on unset state.
    #[getter]
    fn is_defined(&self) -> bool {
        self.0.is_defined()
    }

    fn __index__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        defined(py, "the value", self.0, false)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let parts = |value: gcn_emu::Value| (value.bits(), value.words(), value.defined_words());
        let equals = |signed| defined(other.py(), "", self.0, signed)?.eq(other);
        match other.cast::<Self>() {
            Ok(other) => Ok(parts(self.0) == parts(other.get().0)),
            Err(_) => Ok(self.0.is_defined() && (equals(false)? || equals(true)?)),
        }
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// Each place with its value. A register whose lanes differ has an entry for each, as `v0@3`.
pub fn values<'py>(py: Python<'py>, readings: &[gcn_emu::Reading]) -> PyResult<Bound<'py, PyDict>> {
    readings.iter().flat_map(gcn_emu::Reading::entries).map(|(place, value)| (place, Value(value))).into_py_dict(py)
}

/// An instruction's place in its file.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Site(pub gcn_emu::Site);

#[pymethods]
impl Site {
    /// Its line, if it came from text.
    #[getter]
    fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The function that it is in, if that has a name.
    #[getter]
    fn function(&self) -> Option<&str> {
        self.0.function.as_deref()
    }

    /// Its distance in bytes from the start of that function, or else of the code.
    #[getter]
    fn offset(&self) -> u32 {
        self.0.offset
    }

    /// The instruction, as assembly.
    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// One thing that is wrong with the code, or that could not be run.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Finding(gcn_emu::Finding);

pub fn findings(findings: &[gcn_emu::Finding]) -> Vec<Finding> {
    findings.iter().cloned().map(Finding).collect()
}

#[pymethods]
impl Finding {
    /// Its sort, such as `"mismatch"` or `"hazard"`.
    #[getter]
    fn kind(&self) -> String {
        self.0.kind.to_string()
    }

    /// All of it, in words.
    #[getter]
    fn message(&self) -> &str {
        &self.0.message
    }

    /// The instructions concerned: for a hazard the earlier, then the later.
    #[getter]
    fn sites(&self) -> Vec<Site> {
        self.0.sites.iter().cloned().map(Site).collect()
    }

    /// The result that is wrong.
    #[getter]
    fn place(&self) -> Option<String> {
        self.0.place.map(|place| place.to_string())
    }

    /// What it should be.
    #[getter]
    fn expected(&self) -> Option<Value> {
        self.0.expected.map(Value)
    }

    /// What it is.
    #[getter]
    fn actual(&self) -> Option<Value> {
        self.0.actual.map(Value)
    }

    /// A hazard's register.
    #[getter]
    fn register(&self) -> Option<&str> {
        self.0.register.as_deref()
    }

    /// The wait that would clear a hazard.
    #[getter]
    fn fix(&self) -> Option<&str> {
        self.0.fix.as_deref()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// How long a run took, and why.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Timing(gcn_emu::timing::Timing);

pub fn timing(outcome: &gcn_emu::Outcome) -> Option<Timing> {
    outcome.timing().cloned().map(Timing)
}

#[pymethods]
impl Timing {
    /// Cycles from the first issue until the last ALU result is ready.
    #[getter]
    fn cycles(&self) -> u64 {
        self.0.cycles
    }

    /// What the count rests on, in a few words.
    #[getter]
    fn basis(&self) -> &str {
        self.0.basis
    }

    /// The cycles lost to each cause, largest first.
    #[getter]
    fn stalls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.stalls.iter().map(|(cause, cycles)| (cause.name(), cycles)).into_py_dict(py)
    }

    fn __repr__(&self) -> String {
        format!("<Timing: {} cycles ({})>", self.0.cycles, self.0.basis)
    }
}

/// The end of a run: its findings, its cost and its final state. It prints as a report.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Outcome(gcn_emu::Outcome);

impl From<gcn_emu::Outcome> for Outcome {
    fn from(outcome: gcn_emu::Outcome) -> Self {
        Self(outcome)
    }
}

#[pymethods]
impl Outcome {
    /// `"pass"`, `"fail"` or `"unsupported"`.
    #[getter]
    fn verdict(&self) -> String {
        self.0.verdict().to_string()
    }

    /// Raises `AssertionError` with the whole report unless the verdict is a pass.
    fn assert_pass(&self) -> PyResult<()> {
        assert_pass(self.0.verdict(), &self.0)
    }

    /// What is wrong or unsupported.
    #[getter]
    fn findings(&self) -> Vec<Finding> {
        findings(self.0.findings())
    }

    /// How many instructions ran.
    #[getter]
    fn instructions(&self) -> u64 {
        self.0.instructions()
    }

    /// The cycles and where they went, unless timing was off.
    #[getter]
    fn timing(&self) -> Option<Timing> {
        timing(&self.0)
    }

    /// The final value of a place. Raises `UndefinedError` if any bit of it is undefined.
    #[pyo3(signature = (place, *, signed=false))]
    fn get<'py>(&self, py: Python<'py>, place: &str, signed: bool) -> PyResult<Bound<'py, PyAny>> {
        defined(py, place, self.0.get(place).or_raise()?, signed)
    }

    /// Like `get`, for the first `count` lanes of a register, or elements of an array in memory.
    #[pyo3(signature = (place, count, *, signed=false))]
    fn get_each<'py>(
        &self,
        py: Python<'py>,
        place: &str,
        count: usize,
        signed: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let values = (0..).zip(self.0.get_each(place, count).or_raise()?);
        values.map(|(index, value)| defined(py, &format!("element {index} of {place}"), value, signed)).collect()
    }

    /// The final value of a place, which may be partly undefined.
    fn value(&self, place: &str) -> PyResult<Value> {
        self.0.get(place).or_raise().map(Value)
    }

    /// Every register that the program wrote, and the global memory that it stored to.
    #[getter]
    fn written<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        values(py, &self.0.written())
    }

    /// The report as the command's JSON has it.
    #[pyo3(signature = (with_timeline=false))]
    fn to_json<'py>(&self, py: Python<'py>, with_timeline: bool) -> PyResult<Bound<'py, PyAny>> {
        json(py, self.0.to_json(with_timeline))
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}
