//! Which function of an old file goes with which of a new one.

use crate::error::{Error, Result};
use crate::judge::Program;

impl Program {
    /// The names of the functions in its file, in order.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.image.assembly.symbols.iter().filter(|symbol| symbol.is_function).map(|symbol| &*symbol.name)
    }

    /// Whether it starts at a kernel that has a descriptor.
    pub fn is_kernel(&self) -> bool {
        self.descriptor().is_some()
    }

    /// This program and `old`, each at the function or label `name`. A file of one function may call it otherwise.
    pub fn pair_with(&self, old: &Program, name: &str) -> Result<[Program; 2]> {
        let enter = |code: &Program, other: &Program, side: &str| match code.clone().function(name) {
            Err(_)
                if code.functions().count() <= 1
                    && other.functions().count() <= 1
                    && other.image.entry(name).is_ok() =>
            {
                Ok(code.clone())
            }
            Err(_) if other.image.entry(name).is_ok() => {
                Err(Error::unsupported(format!("the {side} code has no `{name}`")))
            }
            found => found,
        };
        Ok([enter(self, old, "new")?, enter(old, self, "old")?])
    }

    /// The names to [pair](Self::pair_with) by: its own, and then those that only `old` has. There are none if
    /// neither file has several functions.
    pub fn shared_functions<'a>(&'a self, old: &'a Program) -> Vec<&'a str> {
        let is_one = |code: &Program| code.functions().count() <= 1;
        let names: indexmap::IndexSet<&str> = self.functions().chain(old.functions()).collect();
        if is_one(self) && is_one(old) { Vec::new() } else { names.into_iter().collect() }
    }
}
