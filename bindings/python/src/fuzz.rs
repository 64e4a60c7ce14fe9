//! Searching for an input on which the code is wrong.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use gcn_emu::{Cases, Coverage};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyByteArray, PyDict};

use crate::convert::{OrRaise, arrays, assert_pass, integer, json};
use crate::costs::Comparison;
use crate::outcome::{Finding, findings};
use crate::program::Program;
use crate::watch::Watch;

/// A Python function over arrays, as the reference.
struct Function {
    inputs: Vec<String>,
    result: String,
    callable: Py<PyAny>,
}

/// The bytes that a value of so many bits crosses over in.
fn item_bytes(bits: u32) -> usize {
    if bits <= 64 { 8 } else { 16 }
}

impl Function {
    fn answer(&self, py: Python<'_>, cases: &mut Cases) -> PyResult<()> {
        let column = |(input, bits): (usize, u32)| {
            let fill = |room: &mut [u8]| {
                for (case, item) in room.chunks_exact_mut(item_bytes(bits)).enumerate() {
                    item.copy_from_slice(&cases.input(input, case).to_le_bytes()[..item_bytes(bits)]);
                }
                Ok(())
            };
            Ok((PyByteArray::new_with(py, cases.count() * item_bytes(bits), fill)?, bits))
        };
        let columns = cases.input_bits().enumerate().map(column).collect::<PyResult<Vec<_>>>()?;
        let answers =
            arrays(py)?.call_method1("answer", (&self.callable, columns, cases.count(), cases.result_bits()))?;
        let (results, skipped): (&[u8], &[u8]) = answers.extract()?;
        for (case, (item, skipped)) in results.chunks_exact(item_bytes(cases.result_bits())).zip(skipped).enumerate() {
            if *skipped == 0 {
                let words = item.as_chunks().0.iter().rev();
                cases.answer(case, words.fold(0, |value, &word| value << 64 | u128::from(u64::from_le_bytes(word))));
            }
        }
        Ok(())
    }

    /// Makes it the reference of `fuzz`. An exception in it stops the search, through `watch`.
    fn attach(self: Arc<Self>, fuzz: gcn_emu::Fuzz, watch: Arc<Watch>) -> gcn_emu::Result<gcn_emu::Fuzz> {
        let (inputs, function) = (self.inputs.iter().map(String::as_str).collect::<Vec<_>>(), self.clone());
        fuzz.against_batches(&inputs, &self.result, move |cases| {
            if !watch.look() {
                Python::attach(|py| function.answer(py, cases)).unwrap_or_else(|exception| watch.stop(exception));
            }
        })
    }
}

/// A search for an input on which a program is wrong. Like a `Program`, it never changes.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Fuzz {
    inner: gcn_emu::Fuzz,
    function: Option<Arc<Function>>,
}

impl Fuzz {
    fn with(&self, change: impl FnOnce(gcn_emu::Fuzz) -> gcn_emu::Fuzz) -> Self {
        Self { inner: change(self.inner.clone()), function: self.function.clone() }
    }
}

#[pymethods]
impl Fuzz {
    #[new]
    fn new(program: &Program) -> Self {
        Self { inner: gcn_emu::Fuzz::new(program.get()), function: None }
    }

    /// Compares `result` with what `reference` gives for the starting values of `inputs`.
    ///
    /// It is given an array of unsigned integers for each input, and returns one of integers or floats. The masked
    /// elements of a masked array are skipped.
    fn against_batches(&self, inputs: Vec<String>, result: String, reference: Py<PyAny>) -> PyResult<Self> {
        let function = Arc::new(Function { inputs, result, callable: reference });
        // Each run attaches it afresh. This checks the places now.
        function.clone().attach(self.inner.clone(), Watch::new()).or_raise()?;
        Ok(Self { inner: self.inner.clone(), function: Some(function) })
    }

    /// Sets the costs of `old`, which is bound to the same IR, beside the program's in the report.
    fn timed_against(&self, old: &Program) -> PyResult<Self> {
        let inner = self.inner.clone().timed_against(old.get()).or_raise()?;
        Ok(self.with(|_| inner))
    }

    /// Narrows an input to a type such as `"i24"` or `"u16"`, which is extended to fill it.
    fn input(&self, place: &str, ty: &str) -> Self {
        self.with(|fuzz| fuzz.input(place, ty))
    }

    /// Stops once this many cases have been compared.
    fn cases(&self, cases: u64) -> Self {
        self.with(|fuzz| fuzz.cases(cases))
    }

    /// Stops after this long.
    fn time(&self, seconds: f64) -> PyResult<Self> {
        let time = Duration::try_from_secs_f64(seconds).map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(self.with(|fuzz| fuzz.time(time)))
    }

    /// Scales the default budget, a fixed amount of work worth about a second.
    fn effort(&self, effort: f64) -> Self {
        self.with(|fuzz| fuzz.effort(effort))
    }

    /// Tries every combination of the inputs.
    fn exhaustive(&self) -> Self {
        self.with(gcn_emu::Fuzz::exhaustive)
    }

    /// Tries every value of one input, each with the hardest values of the others.
    fn sweep(&self, place: &str) -> Self {
        self.with(|fuzz| fuzz.sweep(place))
    }

    /// Chooses the cases. A seed gives the same report on any machine.
    fn seed(&self, seed: u64) -> Self {
        self.with(|fuzz| fuzz.seed(seed))
    }

    /// The number of threads; 0 is one for each core.
    fn jobs(&self, jobs: usize) -> Self {
        self.with(|fuzz| fuzz.jobs(jobs))
    }

    /// Takes one of `count` parts of the search, which share no case.
    fn shard(&self, index: u64, count: u64) -> Self {
        self.with(|fuzz| fuzz.shard(index, count))
    }

    /// Searches. Wrong code raises nothing: it is the report's verdict.
    fn run(&self, py: Python<'_>) -> PyResult<Report> {
        let watch = Watch::new();
        let search = || {
            let fuzz = self.inner.clone().with_program(|program| Ok(watch.over(program)))?;
            self.function.iter().cloned().try_fold(fuzz, |fuzz, function| function.attach(fuzz, watch.clone()))?.run()
        };
        watch.aside(py, search, || {}).map(Report)
    }

    /// Searches, and raises `AssertionError` with the whole report unless the verdict is a pass.
    fn assert_pass(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py)?.assert_pass()
    }
}

/// The result of a search. It prints as a report.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Report(gcn_emu::Report);

#[pymethods]
impl Report {
    /// `"pass"`, `"fail"` or `"unsupported"`. It is no pass if nothing was compared.
    #[getter]
    fn verdict(&self) -> String {
        self.0.verdict.to_string()
    }

    /// Raises `AssertionError` with the whole report unless the verdict is a pass.
    fn assert_pass(&self) -> PyResult<()> {
        assert_pass(self.0.verdict, &self.0)
    }

    /// Why it is no pass.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }

    /// How many cases were compared.
    #[getter]
    fn cases(&self) -> u64 {
        self.0.cases
    }

    /// For how many the reference had no answer.
    #[getter]
    fn skipped(&self) -> u64 {
        self.0.skipped
    }

    /// Whether the cases were all that there are.
    #[getter]
    fn is_exhaustive(&self) -> bool {
        self.0.coverage == Coverage::Exhaustive
    }

    /// What the search left out, each in a few words.
    #[getter]
    fn omissions(&self) -> Vec<String> {
        self.0.omissions.clone()
    }

    /// An input with a wrong result or, failing that, one whose path has a hazard.
    #[getter]
    fn counterexample(&self) -> Option<Counterexample> {
        self.0.counterexample.clone().map(Counterexample)
    }

    /// The hazards found, which are apart from wrong results.
    #[getter]
    fn hazards(&self) -> Vec<Finding> {
        findings(&self.0.hazards)
    }

    /// What the code costs beside old code, if there is any and the verdict is a pass.
    #[getter]
    fn comparison(&self) -> Option<Comparison> {
        self.0.comparison.clone().map(Comparison)
    }

    /// The report as the command's JSON has it.
    fn to_json<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json(py, self.0.to_json())
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// A failing input and what goes wrong on it.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Counterexample(gcn_emu::Counterexample);

#[pymethods]
impl Counterexample {
    /// Each input's value, unsigned, by its name.
    #[getter]
    fn inputs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let inputs = self.0.inputs.iter().map(|(name, value)| Ok((name, integer(py, value.words())?)));
        inputs.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)
    }

    /// What is wrong.
    #[getter]
    fn findings(&self) -> Vec<Finding> {
        findings(&self.0.findings)
    }

    /// A program that fails in this way, with the inputs set.
    #[getter]
    fn program(&self) -> Program {
        self.0.program().clone().into()
    }

    /// Writes a RON program that needs no other file into `folder`, under a name that is not taken.
    fn save(&self, folder: PathBuf) -> PyResult<PathBuf> {
        self.0.save(folder).or_raise()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}
