//! A kernel over a whole grid, on arrays.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gcn_emu::Source;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{OrRaise, arrays, assert_pass, json, number_text, options};
use crate::outcome::{Finding, Timing, findings, timing};
use crate::program::Program;
use crate::watch::Watch;

/// The type and shape of an argument that came as an array.
type Layout = Option<Arc<Py<PyAny>>>;

/// One argument of a kernel. Numbers and arrays become one by themselves.
#[pyclass(frozen, module = "gcn_emu")]
#[derive(Clone)]
pub struct Arg(gcn_emu::Arg, Layout);

impl Arg {
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        match (object.cast::<Self>(), number_text(object)?) {
            (Ok(arg), _) => Ok(arg.get().clone()),
            (_, Some(number)) => Ok(Self(gcn_emu::Arg::parse(&number, Path::new("")).or_raise()?, None)),
            _ => Self::buffer(object),
        }
    }
}

#[pymethods]
impl Arg {
    /// A buffer that starts as a copy of an array. For a parameter that is passed by value, these are its bytes.
    #[staticmethod]
    fn buffer(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (bytes, layout): (PyBuffer<u8>, _) = arrays(array.py())?.call_method1("take_apart", (array,))?.extract()?;
        let mut copied = Ok(());
        let arg = gcn_emu::Arg::filled(bytes.len_bytes(), |room| copied = bytes.copy_to_slice(array.py(), room));
        copied.map(|()| Self(arg, Some(Arc::new(layout))))
    }

    /// A buffer of this many zero bytes.
    #[staticmethod]
    fn zeros(bytes: usize) -> Self {
        Self(gcn_emu::Arg::zeros(bytes), None)
    }

    /// This many bytes of each workgroup's LDS, for one of OpenCL's `local` pointers.
    #[staticmethod]
    fn lds(bytes: u32) -> Self {
        Self(gcn_emu::Arg::lds(bytes), None)
    }
}

/// A kernel, the grid that it runs over, and its arguments. Like a `Program`, it never changes.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Grid {
    inner: gcn_emu::Grid,
    layouts: Vec<Layout>,
}

impl Grid {
    fn with(&self, change: impl FnOnce(gcn_emu::Grid) -> gcn_emu::Grid) -> Self {
        Self { inner: change(self.inner.clone()), layouts: self.layouts.clone() }
    }
}

#[pymethods]
impl Grid {
    #[new]
    fn new(program: &Program) -> Self {
        Self { inner: gcn_emu::Grid::new(program.get()), layouts: Vec::new() }
    }

    /// Loads a RON program with its launch, or the first kernel of a listing or an ELF file.
    #[staticmethod]
    #[pyo3(signature = (path, mcpu=None, *, mattr=""))]
    fn load(py: Python<'_>, path: PathBuf, mcpu: Option<&str>, mattr: &str) -> PyResult<Self> {
        let options = options(mcpu, mattr, None)?;
        let inner = py.detach(|| gcn_emu::Grid::from_source(&Source::read(path)?, &options)).or_raise()?;
        Ok(Self { inner, layouts: Vec::new() })
    }

    /// Runs the kernel with this name.
    fn function(&self, name: &str) -> PyResult<Self> {
        Ok(Self { inner: self.inner.clone().function(name).or_raise()?, layouts: self.layouts.clone() })
    }

    /// How many workgroups there are on each axis.
    #[pyo3(signature = (x, y=1, z=1))]
    fn workgroups(&self, x: u32, y: u32, z: u32) -> Self {
        self.with(|grid| grid.workgroups([x, y, z]))
    }

    /// How many workitems a workgroup has on each axis.
    #[pyo3(signature = (x, y=1, z=1))]
    fn block(&self, x: u32, y: u32, z: u32) -> Self {
        self.with(|grid| grid.block([x, y, z]))
    }

    /// The bytes of LDS that follow the kernel's own variables.
    fn dynamic_lds(&self, bytes: u32) -> Self {
        self.with(|grid| grid.dynamic_lds(bytes))
    }

    /// All the kernel's arguments in order, without the hidden ones. Arrays are copied now.
    #[pyo3(signature = (*args))]
    fn args(&self, args: Vec<Bound<'_, PyAny>>) -> PyResult<Self> {
        let args = args.iter().map(|arg| Arg::of(arg).map(|Arg(arg, layout)| (arg, layout)));
        let (args, layouts): (Vec<_>, _) = args.collect::<PyResult<_>>()?;
        Ok(Self { inner: self.inner.clone().args(args), layouts })
    }

    /// How many threads run workgroups. The default, 0, is one for each core.
    fn jobs(&self, jobs: usize) -> Self {
        self.with(|grid| grid.jobs(jobs))
    }

    /// The first workgroup as a program of its own, for stepping through.
    fn first_workgroup(&self) -> PyResult<Program> {
        self.inner.first_workgroup().or_raise().map(Program::from)
    }

    /// Runs every workgroup. Wrong code raises nothing: it is the outcome's verdict.
    fn run(&self, py: Python<'_>) -> PyResult<GridOutcome> {
        let watch = Watch::new();
        let run = || self.inner.clone().with_program(|program| Ok(watch.over(program)))?.run();
        Ok(GridOutcome { inner: watch.aside(py, run, || {})?, layouts: self.layouts.clone() })
    }
}

/// The end of a grid: its findings, its buffers, and the cost of its first wave. It prints as a report.
#[pyclass(frozen, module = "gcn_emu")]
pub struct GridOutcome {
    inner: gcn_emu::GridOutcome,
    layouts: Vec<Layout>,
}

#[pymethods]
impl GridOutcome {
    /// A pass says that every workgroup ended with no fault, and that the first has no hazard.
    #[getter]
    fn verdict(&self) -> String {
        self.inner.verdict().to_string()
    }

    /// Raises `AssertionError` with the whole report unless the verdict is a pass.
    fn assert_pass(&self) -> PyResult<()> {
        assert_pass(self.inner.verdict(), &self.inner)
    }

    /// The hazards of the first workgroup, and what stopped the first that did not end.
    #[getter]
    fn findings(&self) -> Vec<Finding> {
        findings(self.inner.findings())
    }

    /// The cycles of the first wave, unless timing was off.
    #[getter]
    fn timing(&self) -> Option<Timing> {
        timing(self.inner.first_workgroup())
    }

    /// Whether every workgroup ran to its end, so that there are results.
    #[getter]
    fn is_complete(&self) -> bool {
        self.inner.is_complete()
    }

    /// What argument `number`, counted from 0, holds at the end: a new array like the one given, or a flat one of `dtype`.
    #[pyo3(signature = (number, dtype=None))]
    fn buffer<'py>(&self, py: Python<'py>, number: usize, dtype: Option<Py<PyAny>>) -> PyResult<Bound<'py, PyAny>> {
        let copy = |room: &mut [u8]| py.detach(|| self.inner.copy_buffer(number, room)).or_raise();
        let bytes = PyByteArray::new_with(py, self.inner.buffer_size(number).or_raise()?, copy)?;
        let layout = self.layouts.get(number).and_then(Option::as_deref);
        arrays(py)?.call_method1("put_together", (bytes, layout, dtype))
    }

    /// The report as the command's JSON has it.
    #[pyo3(signature = (with_timeline=false))]
    fn to_json<'py>(&self, py: Python<'py>, with_timeline: bool) -> PyResult<Bound<'py, PyAny>> {
        json(py, self.inner.to_json(with_timeline))
    }

    fn __repr__(&self) -> String {
        self.inner.to_string()
    }
}
