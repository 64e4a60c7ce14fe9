//! A module of IR as the specification of its compiled functions.

use crate::error::{Error, Result, suggestion};
use crate::ir::{Module, Signature};
use crate::judge::Program;
use crate::load::Source;

/// A module of LLVM IR, which says what its compiled functions must do.
pub struct Ir {
    pub(crate) source: Source,
    pub(crate) module: Module,
    pub(crate) by_name: rustc_hash::FxHashMap<String, usize>,
    pub(crate) signatures: Vec<Signature>,
}

impl Ir {
    /// Reads the text of a module, in the spelling of any LLVM from 14 on.
    pub fn parse(source: &Source) -> Result<Self> {
        if source.bytes().starts_with(b"BC\xc0\xde") {
            return Err(source.blame(Error::input("this is bitcode; turn it into text with llvm-dis")));
        }
        let module = Module::parse(source.text()).map_err(|error| source.blame(error))?;
        let signatures: Vec<Signature> = module.functions().cloned().collect();
        let by_name = signatures.iter().enumerate().map(|(index, signature)| (signature.name.clone(), index)).collect();
        Ok(Self { source: source.clone(), module, by_name, signatures })
    }

    /// The target triple that it names.
    pub fn triple(&self) -> Option<&str> {
        self.module.triple()
    }

    /// The names of the functions that it defines, in order.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.signatures.iter().map(|signature| &*signature.name)
    }

    pub(crate) fn signature(&self, name: &str) -> Result<&Signature> {
        let name = name.strip_prefix('@').filter(|_| !self.by_name.contains_key(name)).unwrap_or(name);
        let found = self.by_name.get(name).map(|&index| &self.signatures[index]);
        found.ok_or_else(|| {
            self.source
                .blame(Error::input(format!("no function `{name}` is defined{}", suggestion(name, self.functions()))))
        })
    }

    /// The text with only one function, and those that it leads to.
    pub(crate) fn text_of(&self, function: &str) -> Option<String> {
        Some(self.module.text_of(&self.module.with_callees(*self.by_name.get(function)?)))
    }

    /// Whether a function gives a value back.
    pub fn has_result(&self, function: &str) -> Result<bool> {
        Ok(self.signature(function)?.result.ty != crate::ir::Type::Void)
    }

    /// A program that calls `function` of `code`, and expects what the IR's function gives.
    ///
    /// [`Program::set`] then takes the IR's argument names, and [`Fuzz`](crate::Fuzz) varies the
    /// arguments. `flags` are those that llc was given, of which a few change the float mode.
    pub fn bind(&self, code: &Program, function: &str, flags: &[String]) -> Result<Program> {
        self.bind_as(code, self.signature(function)?, flags)
    }

    /// As [`bind`](Self::bind), for a function that was compiled with this signature.
    pub(crate) fn bind_as(&self, code: &Program, signature: &Signature, flags: &[String]) -> Result<Program> {
        super::bind(self, code, signature, flags).map_err(|error| self.source.blame(error))
    }
}
