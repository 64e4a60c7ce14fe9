//! What old code and new code cost.

use pyo3::prelude::*;

use crate::convert::json;

/// Old code beside new. It prints as a table.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Comparison(pub gcn_emu::Comparison);

#[pymethods]
impl Comparison {
    /// What the old code costs.
    #[getter]
    fn old(&self) -> Cost {
        self.0.old.into()
    }

    /// What the new code costs.
    #[getter(new)]
    fn new_cost(&self) -> Cost {
        self.0.new.into()
    }

    /// The table as the command's JSON has it, with the input on which the new code loses most.
    fn to_json<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json(py, self.0.to_json())
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// What one function's code costs, with the functions that it calls.
#[pyclass(frozen, get_all, module = "gcn_emu")]
pub struct Cost {
    /// The least, the median and the most over the sampled paths, unless timing is off.
    cycles: Option<(u64, u64, u64)>,
    /// How many instructions it has.
    instructions: u64,
    /// Their size.
    bytes: u64,
    /// One more than the highest SGPR that it names.
    sgprs: u64,
    /// Likewise for VGPRs, and for AGPRs on top.
    vgprs: u64,
}

impl From<gcn_emu::Cost> for Cost {
    fn from(gcn_emu::Cost { cycles, instructions, bytes, sgprs, vgprs, .. }: gcn_emu::Cost) -> Self {
        Self { cycles: cycles.map(|it| (it.least, it.median, it.most)), instructions, bytes, sgprs, vgprs }
    }
}
