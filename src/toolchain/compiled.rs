//! A module's code, without the functions that llc cannot compile.
//!
//! When llc fails, the function to blame is taken out of the text with its callers, and llc runs again.
//! Its messages mostly name that function; where they do not, halving finds it.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::llc::{Invocation, Llc, Products};
use crate::convention::Ir;
use crate::error::{Error, Result};
use crate::ir::Signature;
use crate::judge::Program;
use crate::load::{Assembly, Source};
use crate::process::{Cause, Failure};
use crate::target::Target;

/// What llc made of each function of a module.
pub struct Compiled<'a> {
    ir: &'a Ir,
    target: Target,
    flags: Vec<String>,
    is_optimised: bool,
    /// The module as opt left it, if that is needed to find some arguments.
    optimised: Option<Result<Ir>>,
    /// Nothing if no function is left.
    code: Option<Program>,
    lost: FxHashMap<usize, Loss>,
}

/// Why a function has no code.
#[derive(Clone)]
pub(crate) enum Loss {
    Tool(Arc<Failure>),
    /// Its listing cannot be read.
    Listing(Error),
    /// It refers to this function, which has none.
    Callee(usize),
}

/// Whether it has `inreg` arguments that follow the hidden ones, of which opt takes away those that are not needed.
fn has_movable_arguments(signature: &Signature) -> bool {
    !signature.convention.starts_with("amdgpu_") && signature.params.iter().any(|param| param.inreg)
}

impl From<&Failure> for Error {
    fn from(failure: &Failure) -> Self {
        match failure.cause {
            Cause::Missing | Cause::Refusal => Self::input(failure.to_string()),
            Cause::Crash | Cause::Hang | Cause::Flood | Cause::Interrupt => Self::unsupported(failure.to_string()),
        }
    }
}

impl<'a> Compiled<'a> {
    pub(super) fn new(
        llc: &Llc,
        ir: &'a Ir,
        invocation: &Invocation,
        enough: &dyn Fn(&Failure) -> bool,
    ) -> Result<Self> {
        let target = invocation.options.mcpu.ok_or_else(|| Error::input("no processor is named"))?;
        let (flags, is_optimised) = (llc.flags.clone(), llc.passes.is_some());
        let mut compiled =
            Self { ir, target, flags, is_optimised, optimised: None, code: None, lost: FxHashMap::default() };
        let mut is_enough = false;
        loop {
            let left = compiled.left();
            if is_enough || left.is_empty() && !compiled.lost.is_empty() {
                return Ok(compiled);
            }
            let losses = match llc.products(&ir.module.text_of(&left), invocation) {
                Ok(Products { listing, optimised, .. }) => {
                    let source = Source::new(format!("{} (compiled).s", ir.source.path().display()), listing);
                    match Assembly::read(&source, &invocation.options) {
                        Ok(mut assembly) => {
                            assembly.llvm_release = llc.release().or(assembly.llvm_release);
                            let optimised = optimised.filter(|_| ir.signatures.iter().any(has_movable_arguments));
                            let optimised = optimised.map(|text| Ir::parse(&Source::new("opt's output", text)));
                            return Ok(Self { code: Some(assembly.into()), optimised, ..compiled });
                        }
                        Err(error) => match compiled.function_at(&source, &error).filter(|at| left.contains(at)) {
                            Some(function) => vec![(function, Loss::Listing(error))],
                            None => return Err(error),
                        },
                    }
                }
                Err(failure) => {
                    let blamed = compiled.blame(llc, invocation, &left, failure);
                    let (functions, failure) = blamed.map_err(|failure| ir.source.blame(Error::from(&failure)))?;
                    is_enough = enough(&failure);
                    let loss = Loss::Tool(Arc::new(failure));
                    functions.into_iter().map(|function| (function, loss.clone())).collect()
                }
            };
            losses.into_iter().for_each(|(function, loss)| compiled.lose(function, loss));
        }
    }

    fn left(&self) -> Vec<usize> {
        (0..self.ir.signatures.len()).filter(|function| !self.lost.contains_key(function)).collect()
    }

    fn lose(&mut self, function: usize, loss: Loss) {
        self.lost.insert(function, loss);
        let mut pending = vec![function];
        while let Some(callee) = pending.pop() {
            for caller in self.left().into_iter().filter(|&caller| self.ir.module.callees(caller).contains(&callee)) {
                self.lost.insert(caller, Loss::Callee(function));
                pending.push(caller);
            }
        }
    }

    /// The function whose code has the line that `error` points at.
    fn function_at(&self, listing: &Source, error: &Error) -> Option<usize> {
        let before = listing.text().lines().take(error.location()?.line);
        let name = before.filter_map(|line| line.split_once("-- Begin function ")).last()?.1;
        self.ir.by_name.get(name).copied()
    }

    /// The functions among `left` that caused `failure`, or the failure itself if it is the whole module's.
    fn blame(
        &self,
        llc: &Llc,
        invocation: &Invocation,
        left: &[usize],
        mut failure: Failure,
    ) -> Result<(Vec<usize>, Failure), Failure> {
        let is_named = |function: &usize| failure.names(&self.ir.signatures[*function].name);
        let named: Vec<usize> = left.iter().copied().filter(is_named).collect();
        let attempt = |functions: &[usize]| llc.products(&self.ir.module.text_of(functions), invocation).err();
        match failure.cause {
            Cause::Missing | Cause::Interrupt => return Err(failure),
            _ if !named.is_empty() => return Ok((named, failure)),
            Cause::Refusal => return Err(failure),
            // A failure with no function at all is none of theirs.
            _ if left.is_empty() || attempt(&[]).is_some() => return Err(failure),
            Cause::Crash | Cause::Hang | Cause::Flood => {}
        }
        // The first `passing` functions compile, and the first `failing` do not.
        let (mut passing, mut failing) = (0, left.len());
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            match attempt(&left[..middle]) {
                Some(stopped) if stopped.cause == Cause::Interrupt => return Err(stopped),
                Some(again) => (failing, failure) = (middle, again),
                None => passing = middle,
            }
        }
        Ok((vec![left[passing]], failure))
    }

    fn error(&self, loss: &Loss) -> Error {
        self.ir.source.blame(match loss {
            Loss::Tool(failure) => Error::from(&**failure),
            Loss::Listing(error) => error.clone(),
            Loss::Callee(callee) => {
                Error::unsupported(format!("it needs `{}`, which has no code", self.ir.signatures[*callee].name))
            }
        })
    }

    /// The code of the whole module, or the first reason that there is none.
    pub(super) fn into_whole(self) -> Result<Program> {
        let causes = self.lost.iter().filter(|(_, loss)| !matches!(loss, Loss::Callee(_)));
        match causes.min_by_key(|(function, _)| **function) {
            Some((_, loss)) => Err(self.error(loss)),
            None => self.code.ok_or_else(|| Error::input("there is no code")),
        }
    }

    /// The processor.
    pub fn target(&self) -> Target {
        self.code.as_ref().map_or(self.target, Program::target)
    }

    /// All the code that there is, bound to no function.
    pub fn code(&self) -> Option<&Program> {
        self.code.as_ref()
    }

    /// Why `function` has no code.
    fn loss(&self, function: &str) -> Option<&Loss> {
        self.lost.get(self.ir.by_name.get(function)?)
    }

    /// Why `function`, or the one that it needs, has no code.
    pub(crate) fn root_loss(&self, function: &str) -> Option<&Loss> {
        match self.loss(function)? {
            Loss::Callee(callee) => self.lost.get(callee),
            own => Some(own),
        }
    }

    /// All that llc wrote.
    pub(crate) fn listing(&self) -> &str {
        self.code.as_ref().map_or("", |code| code.image.assembly.source.text())
    }

    /// The lines from the label of `function` to the end of its code.
    pub(crate) fn listing_of(&self, function: &str) -> &str {
        let from_label = self.listing().find(&format!("\n{function}:")).map_or("", |at| &self.listing()[at + 1..]);
        [".Lfunc_end", "\t.section"].iter().fold(from_label, |text, end| text.split(end).next().unwrap_or(text))
    }

    /// `signature`, declining the hidden arguments that opt took away.
    fn as_compiled<'s>(&self, signature: &'s Signature) -> Result<Cow<'s, Signature>> {
        let Some(optimised) = self.optimised.as_ref().filter(|_| has_movable_arguments(signature)) else {
            return Ok(Cow::Borrowed(signature));
        };
        let unread = |error: &Error| Error::unsupported(format!("opt's output cannot be read: {}", error.message()));
        let inferred =
            optimised.as_ref().map_err(unread)?.signature(&signature.name).map_err(|error| unread(&error))?;
        let mut compiled = signature.clone();
        compiled
            .attributes
            .extend(inferred.attributes.iter().filter(|(name, _)| name.starts_with("amdgpu-no-")).cloned());
        Ok(Cow::Owned(compiled))
    }

    /// What [`Ir::bind`] gives for `function` and its code. A crash or a hang of llc is an error of the
    /// kind `Unsupported`, and its refusal of the function one of the kind `Input`.
    pub fn bind(&self, function: &str) -> Result<Program> {
        let signature = self.ir.signature(function)?;
        let name = &signature.name;
        match (self.loss(name), &self.code) {
            (Some(loss), _) => Err(self.error(loss)),
            _ if self.is_optimised && self.ir.module.is_local(name) => Err(self.ir.source.blame(Error::unsupported(
                "opt may change how an internal function is called, so only its callers are checked",
            ))),
            (None, Some(code)) => {
                let program = self.ir.bind_as(code, self.as_compiled(signature)?.as_ref(), &self.flags)?;
                let mut variables =
                    program.spec.iter().flat_map(|spec| spec.facts()).flat_map(|facts| &facts.imports.variables);
                match variables.find(|variable| variable.is_local && self.is_optimised) {
                    Some(variable) => Err(self.ir.source.blame(Error::unsupported(format!(
                        "opt may change what the internal variable `@{}` holds",
                        variable.name
                    )))),
                    None => Ok(program),
                }
            }
            (None, None) => Err(Error::input("there is no code")),
        }
    }
}
