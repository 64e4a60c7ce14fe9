//! LLVM IR as the reference, and llc to compile it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gcn_emu::Source;
use pyo3::prelude::*;

use crate::convert::{OrRaise, options};
use crate::explain::Explanation;
use crate::program::Program;
use crate::watch::Watch;

/// A module of LLVM IR, which says what its compiled functions must do.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Ir(gcn_emu::Ir);

#[pymethods]
impl Ir {
    /// Reads the text of a module.
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| gcn_emu::Ir::parse(&Source::new("<ir>.ll", text))).or_raise().map(Self)
    }

    /// Reads a `.ll` file.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| gcn_emu::Ir::parse(&Source::read(path)?)).or_raise().map(Self)
    }

    /// The names of the functions that it defines, in order.
    #[getter]
    fn functions(&self) -> Vec<&str> {
        self.0.functions().collect()
    }

    /// A program that calls `function` of `code`, and expects what the IR's gives. `flags` are those that llc had.
    #[pyo3(signature = (code, function, flags=Vec::new()))]
    fn bind(&self, py: Python<'_>, code: &Program, function: &str, flags: Vec<String>) -> PyResult<Program> {
        py.detach(|| self.0.bind(&code.get(), function, &flags)).or_raise().map(Program::from)
    }
}

/// A compiler: the llc at `path`, or else the first on PATH. opt runs `passes` first, if there are any.
#[pyclass(frozen, module = "gcn_emu")]
pub struct Llc(gcn_emu::Llc);

impl Llc {
    fn call<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&gcn_emu::Llc) -> gcn_emu::Result<T> + Send,
    ) -> PyResult<T> {
        // The flag must last for ever, which costs a byte for each call.
        let (mut llc, flag): (_, &AtomicBool) = (self.0.clone(), Box::leak(Box::default()));
        llc.interrupt = Some(flag);
        Watch::new().aside(py, || work(&llc), || flag.store(true, Relaxed))
    }
}

#[pymethods]
impl Llc {
    #[new]
    #[pyo3(signature = (path=None, *, flags=Vec::new(), passes=None))]
    fn new(path: Option<PathBuf>, flags: Vec<String>, passes: Option<String>) -> PyResult<Self> {
        let mut llc = path.map_or_else(gcn_emu::Llc::find, |path| Ok(gcn_emu::Llc::new(path))).or_raise()?;
        (llc.flags, llc.passes) = (flags, passes);
        Ok(Self(llc))
    }

    /// Compiles all of `ir`. A grid needs `mtriple="amdgcn-amd-amdhsa"`, unless the IR says so.
    #[pyo3(signature = (ir, mcpu=None, *, mattr="", mtriple=None))]
    fn compile(
        &self,
        py: Python<'_>,
        ir: &Ir,
        mcpu: Option<&str>,
        mattr: &str,
        mtriple: Option<&str>,
    ) -> PyResult<Program> {
        let options = options(mcpu, mattr, mtriple)?;
        self.call(py, |llc| llc.compile(&ir.0, &options)).map(Program::from)
    }

    /// Compiles `ir`, and binds `function` to its code.
    #[pyo3(signature = (ir, function, mcpu=None, *, mattr="", mtriple=None))]
    fn bind(
        &self,
        py: Python<'_>,
        ir: &Ir,
        function: &str,
        mcpu: Option<&str>,
        mattr: &str,
        mtriple: Option<&str>,
    ) -> PyResult<Program> {
        let options = options(mcpu, mattr, mtriple)?;
        self.call(py, |llc| llc.compile_each(&ir.0, &options)?.bind(function)).map(Program::from)
    }

    /// Like `Program.explain`, beside the code of this llc or of another selector, level or release.
    fn explain(&self, py: Python<'_>, program: &Program) -> PyResult<Option<Explanation>> {
        Ok(self.call(py, |llc| llc.explain(&program.get(), &[]))?.map(Explanation))
    }
}
