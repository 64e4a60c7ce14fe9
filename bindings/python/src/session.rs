//! Stepping through a run.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{OrRaise, defined};
use crate::outcome::{Outcome, Site, values};
use crate::watch::Watch;

/// Nothing once it has finished.
type Running<'p> = Option<gcn_emu::Session<'p>>;

self_cell::self_cell! {
    struct Owned {
        owner: gcn_emu::Program,
        #[not_covariant]
        dependent: Running,
    }
}

/// A run that can be stepped and inspected. Iterating over it takes the remaining steps.
#[pyclass(module = "gcn_emu")]
pub struct Session {
    run: Owned,
    watch: Arc<Watch>,
}

fn has_finished() -> gcn_emu::Error {
    gcn_emu::Error::input("the session has finished")
}

impl Session {
    pub fn new(program: gcn_emu::Program) -> Self {
        let watch = Watch::new();
        Self { run: Owned::new(watch.over(program), |program| Some(program.start())), watch }
    }
}

#[pymethods]
impl Session {
    /// Runs one instruction. Gives `None` once the run has stopped.
    fn step(&mut self) -> PyResult<Option<Step>> {
        let step = self.run.with_dependent_mut(|_, run| run.as_mut().map(gcn_emu::Session::step));
        Ok(self.watch.finish(step.ok_or_else(has_finished))?.map(Step))
    }

    /// The present value of a place. Unset bits show as the junk that fills them.
    #[pyo3(signature = (place, *, signed=false))]
    fn get<'py>(&self, py: Python<'py>, place: &str, signed: bool) -> PyResult<Bound<'py, PyAny>> {
        let value = self.run.with_dependent(|_, run| run.as_ref().ok_or_else(has_finished)?.get(place));
        defined(py, place, value.or_raise()?, signed)
    }

    /// Runs to the end and judges the result.
    fn finish(&mut self, py: Python<'_>) -> PyResult<Outcome> {
        let run = &mut self.run;
        let outcome = py.detach(|| run.with_dependent_mut(|_, run| run.take().ok_or_else(has_finished)?.finish()));
        self.watch.finish(outcome).map(Outcome::from)
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<Step>> {
        self.step()
    }
}

/// One instruction that ran.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Step(gcn_emu::Step);

#[pymethods]
impl Step {
    /// The instruction.
    #[getter]
    fn site(&self) -> Site {
        Site(self.0.site.clone())
    }

    /// What it wrote, by place.
    #[getter]
    fn writes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        values(py, &self.0.writes)
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}
