//! Why a result is wrong.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::json;
use crate::outcome::{Site, Value};

/// How a wrong result came about. It prints as a report.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Explanation(pub gcn_emu::Explanation);

#[pymethods]
impl Explanation {
    /// The lane that the result is wrong in.
    #[getter]
    fn lane(&self) -> Option<usize> {
        self.0.lane
    }

    /// The instructions that fed it, in the order that they ran.
    #[getter]
    fn steps(&self) -> Vec<SliceStep> {
        self.0.steps.iter().cloned().map(SliceStep).collect()
    }

    /// The step at which the code first parts from its references. It is a pointer, and no proof.
    #[getter]
    fn suspect(&self) -> Option<SliceStep> {
        self.0.suspect.map(|at| SliceStep(self.0.steps[at].clone()))
    }

    /// The explanation as the command's JSON has it.
    fn to_json<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json(py, self.0.to_json())
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// One instruction that fed a wrong result.
#[pyclass(frozen, module = "gcn_emu")]
pub struct SliceStep(gcn_emu::SliceStep);

#[pymethods]
impl SliceStep {
    /// The instruction.
    #[getter]
    fn site(&self) -> Site {
        Site(self.0.site.clone())
    }

    /// Its place in the source, as `kernel.cl:12`, if the listing has debug lines.
    #[getter]
    fn source(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// What it wrote that the result depends on.
    #[getter]
    fn writes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.writes.iter().map(|(name, value)| (name, Value(*value))).into_py_dict(py)
    }

    /// The values of the IR that those equal.
    #[getter]
    fn equals(&self) -> Vec<String> {
        self.0.equals.clone()
    }

    fn __repr__(&self) -> String {
        self.0.to_string().trim_start().to_owned()
    }
}
