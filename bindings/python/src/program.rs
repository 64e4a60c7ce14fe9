//! Loading, setting and running.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gcn_emu::timing::Latencies;
use gcn_emu::{LoadOptions, Source};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::convert::{OrRaise, Text, options};
use crate::explain::Explanation;
use crate::outcome::Outcome;
use crate::session::Session;
use crate::watch::Watch;

/// Code, the values that it starts with, and what it should give.
///
/// It never changes: `set`, `expect` and the like give a new program, which shares the code.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Program {
    inner: gcn_emu::Program,
    /// Whether `expect` or `against` made it and nothing has used it. Dropping it then would let a test pass unchecked.
    is_unused: AtomicBool,
}

impl From<gcn_emu::Program> for Program {
    fn from(inner: gcn_emu::Program) -> Self {
        Self { inner, is_unused: false.into() }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if *self.is_unused.get_mut() {
            Python::try_attach(|py| {
                // An exception that is on its way is why it was not used.
                if !PyErr::occurred(py) {
                    let message = c"`expect` and `against` give a new program, and this one was never used";
                    let warned = PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), message, 1);
                    warned.unwrap_or_else(|exception| exception.write_unraisable(py, None));
                }
            });
        }
    }
}

impl Program {
    /// A copy of the Rust program.
    pub fn get(&self) -> gcn_emu::Program {
        self.is_unused.store(false, Relaxed);
        self.inner.clone()
    }

    fn read(py: Python<'_>, source: Source, options: LoadOptions) -> PyResult<Self> {
        py.detach(|| gcn_emu::Program::from_source(&source, &options)).or_raise().map(Self::from)
    }
}

#[pymethods]
impl Program {
    /// Assembles a listing. `mattr` is an LLVM feature list, such as `+wavefrontsize64`.
    #[staticmethod]
    #[pyo3(signature = (text, mcpu=None, *, mattr=""))]
    fn from_asm(py: Python<'_>, text: &str, mcpu: Option<&str>, mattr: &str) -> PyResult<Self> {
        Self::read(py, Source::new("<asm>.s", text), options(mcpu, mattr, None)?)
    }

    /// Decodes machine words.
    #[staticmethod]
    fn from_words(words: Vec<u32>, mcpu: &str) -> PyResult<Self> {
        gcn_emu::Program::from_words(&words, mcpu).or_raise().map(Self::from)
    }

    /// Loads the contents of an ELF file, a listing or a RON program. Errors give `name` as the file's.
    #[staticmethod]
    #[pyo3(signature = (contents, mcpu=None, *, name="<bytes>", mattr="", mtriple=None))]
    fn from_source(
        py: Python<'_>,
        contents: std::borrow::Cow<'_, [u8]>,
        mcpu: Option<&str>,
        name: &str,
        mattr: &str,
        mtriple: Option<&str>,
    ) -> PyResult<Self> {
        Self::read(py, Source::new(name, contents), options(mcpu, mattr, mtriple)?)
    }

    /// Loads an ELF file, a listing or a RON program.
    #[staticmethod]
    #[pyo3(signature = (path, mcpu=None, *, mattr="", mtriple=None))]
    fn load(py: Python<'_>, path: PathBuf, mcpu: Option<&str>, mattr: &str, mtriple: Option<&str>) -> PyResult<Self> {
        Self::read(py, py.detach(|| Source::read(path)).or_raise()?, options(mcpu, mattr, mtriple)?)
    }

    /// The processor's name.
    #[getter]
    fn mcpu(&self) -> &'static str {
        self.inner.target().name()
    }

    /// How many lanes a wave has.
    #[getter]
    fn lanes(&self) -> usize {
        self.inner.target().lanes()
    }

    /// The names of the functions in its file, in order.
    #[getter]
    fn functions(&self) -> Vec<&str> {
        self.inner.functions().collect()
    }

    /// Starts at this function or label.
    fn function(&self, name: &str) -> PyResult<Self> {
        self.get().function(name).or_raise().map(Self::from)
    }

    /// Gives a place, or an argument of the IR, a starting value.
    fn set(&self, place: &str, value: Text) -> PyResult<Self> {
        self.get().set(place, value.0).or_raise().map(Self::from)
    }

    /// Gives each lane of a register its own value, or fills an array in memory from `place` on.
    fn set_each(&self, place: &str, values: &Bound<'_, PyAny>) -> PyResult<Self> {
        let values = values.try_iter()?.map(|value| Ok(value?.extract::<Text>()?.0));
        self.get().set_each(place, values.collect::<PyResult<Vec<_>>>()?).or_raise().map(Self::from)
    }

    /// States a place's final value: a number, or an expression such as `"sdiv(s0, s1)"`.
    fn expect(&self, place: &str, expression: Text) -> PyResult<Self> {
        Ok(Self { inner: self.get().expect(place, expression.0).or_raise()?, is_unused: true.into() })
    }

    /// Makes `old`, other code for the same function, the reference. What it stores is compared, and so are `results`,
    /// each a place that may be narrowed as in `"v0:i8"`.
    #[pyo3(signature = (old, *results))]
    fn against(&self, py: Python<'_>, old: &Self, results: Vec<String>) -> PyResult<Self> {
        let inner = py.detach(|| self.get().against(&old.get(), &results)).or_raise()?;
        Ok(Self { inner, is_unused: true.into() })
    }

    /// Fails a run that takes more instructions than this.
    fn max_steps(&self, steps: u64) -> Self {
        self.get().max_steps(steps).into()
    }

    /// Turns cycles and hazards on or off, and replaces the latencies of memory.
    #[pyo3(signature = (on=true, *, scalar_memory=None, vector_memory=None))]
    fn timing(&self, on: bool, scalar_memory: Option<u32>, vector_memory: Option<u32>) -> Self {
        self.get().timing(on.then_some(Latencies { scalar_memory, vector_memory })).into()
    }

    /// Keeps the issue and stall of each of the first `instructions` that run, for `Outcome.to_json`.
    fn timeline(&self, instructions: usize) -> Self {
        self.get().timeline(instructions).into()
    }

    /// Chooses what unset state holds in the first run.
    fn junk(&self, seed: u32) -> Self {
        self.get().junk(seed).into()
    }

    /// Runs to the end and judges the result. Wrong code raises nothing: it is the outcome's verdict.
    fn run(&self, py: Python<'_>) -> PyResult<Outcome> {
        let watch = Watch::new();
        let program = watch.over(self.get());
        watch.finish(py.detach(|| program.run())).map(Outcome::from)
    }

    /// Runs and, if that fails, traces it back through the instructions. Each of `beside` is other code for the same
    /// IR, and shows what the values within one of the IR's instructions should be.
    #[pyo3(signature = (*beside))]
    fn explain(&self, py: Python<'_>, beside: Vec<PyRef<'_, Self>>) -> PyResult<Option<Explanation>> {
        let watch = Watch::new();
        let (program, beside) = (watch.over(self.get()), Vec::from_iter(beside.iter().map(|other| other.get())));
        Ok(watch.finish(py.detach(|| program.explain_beside(&beside)))?.map(Explanation))
    }

    /// A run that is about to take its first step.
    fn start(&self) -> Session {
        Session::new(self.get())
    }

    fn __repr__(&self) -> String {
        format!("<{:?} on {}>", self.inner, self.inner.target())
    }
}
