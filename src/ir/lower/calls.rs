//! Calls of anything but intrinsics: within the file, out of it, and through pointers.

use super::memory::Place;
use super::scalar::Scalar;
use super::values::checked_leaves;
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::imports::{Behaviour, Callee};
use crate::ir::syntax::{Access, Function, Param, Signature};
use crate::ir::types::Type::{self, Int, Pointer};
use crate::memory::Trouble;
use crate::target::Generation;
use crate::term::Column;

/// How many calls of one function may be under way. A case that needs more is skipped.
const MAX_RECURSION: usize = 5;

fn unsupported(callee: &str, why: &str) -> Error {
    Error::unsupported(format!("a call of `@{callee}`, {why}, is not modelled"))
}

impl Signature {
    /// Why it cannot be called as `site` says, if it cannot.
    fn mismatch(&self, site: &Self) -> Option<&'static str> {
        let is_byval = |param: &Param| param.by_value().is_some();
        let agree = |(own, other): (&Param, &Param)| own.ty == other.ty && is_byval(own) >= is_byval(other);
        if self.result.ty != site.result.ty
            || self.params.len() != site.params.len()
            || !self.params.iter().zip(&site.params).all(agree)
        {
            return Some("with other types than its own");
        }
        (self.convention != site.convention).then_some("under another convention than its own")
    }

    /// Whether its code is right in the MODE of `caller`, which no call changes. Code for IEEE mode needs that
    /// only to quiet NaNs, and shaders call it as a rule.
    fn runs_in_mode_of(&self, caller: &Self) -> bool {
        self.has_ieee_mode() >= caller.has_ieee_mode() && self.has_dx10_clamp() == caller.has_dx10_clamp()
    }

    /// Whether no attribute limits the memory that it reads and writes.
    pub(super) fn may_use_any_memory(&self) -> bool {
        let limits = ["memory", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"];
        limits.iter().all(|name| self.attribute(name).is_none())
    }

    /// Whether its attributes say that it writes no memory, so that llc may drop or merge its calls.
    fn is_pure(&self) -> bool {
        self.attribute("memory").is_some_and(|effects| !effects.contains("write"))
            || ["readnone", "readonly"].iter().any(|name| self.attribute(name).is_some())
    }
}

impl Param {
    /// The type that a `byval` pointer points to.
    pub(crate) fn by_value(&self) -> Option<&Type> {
        self.by_pointer.as_ref().filter(|(kind, _)| kind == "byval").map(|(_, ty)| ty)
    }

    /// How a call passes it, given what the call itself says, and no more than that.
    fn passed_as(&self, site: &Self) -> Self {
        let by_pointer = site.by_pointer.clone().or(self.by_pointer.clone());
        Self {
            inreg: self.inreg || site.inreg,
            signext: self.signext || site.signext,
            zeroext: self.zeroext || site.zeroext,
            align: site.align.or(self.align).filter(|_| by_pointer.is_some()),
            by_pointer,
            ..self.clone()
        }
    }
}

impl<'g> Lowering<'g> {
    /// `site` is the signature that the call gives its callee.
    pub(super) fn call(&mut self, callee: &str, site: &Signature, mut args: Vec<Leaves<'g>>) -> Result<Leaves<'g>> {
        let module = self.module;
        let function = module.function(callee).or_else(|| module.declarations.get(callee));
        let function = function.ok_or_else(|| unsupported(callee, "which is not defined here"))?;
        let signature = &function.signature;
        if let Some(why) = signature.mismatch(site) {
            return Err(unsupported(callee, why));
        } else if module.function(callee).is_none() {
            return self.call_outside(function, site, args);
        } else if module.function(self.callers[0]).is_some_and(|entry| !signature.runs_in_mode_of(&entry.signature)) {
            return Err(unsupported(callee, "whose `amdgpu-ieee` or `amdgpu-dx10-clamp` is not its caller's"));
        } else if self.callers.iter().filter(|caller| **caller == callee).count() == MAX_RECURSION {
            self.skip_for(Trouble::LIMIT, self.graph.ones(1));
            return self.filled(&site.result.ty, |zero| zero);
        }
        for (param, arg) in signature.params.iter().zip(&mut args) {
            if let Some(ty) = param.by_value() {
                let (from, copy) = (self.pointee(param, arg[0])?, self.alloca(ty, &param.ty)?);
                let to = self.pointee(param, copy)?;
                self.copy(to, from, ty.alloc_size());
                arg[0] = copy;
            }
            arg.iter_mut().for_each(|leaf| *leaf = self.held(*leaf, param.inreg));
        }
        let has_noalias = signature.params.iter().any(|param| param.noalias);
        self.facts.restricts_aliases |= has_noalias;
        let outer = self.has_unshared_arguments;
        self.has_unshared_arguments |= has_noalias;
        let results = self.inline(function, args);
        self.has_unshared_arguments = outer;
        results
    }

    /// All that is behind a `byval` or `sret` pointer.
    pub(super) fn pointee(&mut self, param: &Param, pointer: Scalar<'g>) -> Result<Place<'g>> {
        let Some((_, ty)) = param.by_pointer.as_ref().filter(|(kind, _)| kind != "byref" && param.ty == Pointer(5))
        else {
            return Err(Error::unsupported("memory is passed only by a `byval` or `sret` pointer to the stack"));
        };
        checked_leaves(ty)?;
        let access = Access::plain(param.align.unwrap_or(ty.align()));
        self.place(pointer, &param.ty, ty.alloc_size(), access)
    }

    /// A `byval` parameter of the function under test, whose dwords are arguments.
    pub(super) fn copied_argument(&mut self, param: &Param, ty: &Type) -> Result<Scalar<'g>> {
        let dwords = Type::Array(ty.alloc_size().div_ceil(4), Box::new(Int(32)));
        checked_leaves(ty)?;
        let leaves: Leaves = checked_leaves(&dwords)?.iter().map(|_| self.argument(32)).collect();
        let copy = self.alloca(&dwords, &param.ty)?;
        let place = self.place(copy, &param.ty, dwords.alloc_size(), Access::plain(4))?;
        self.store(&dwords, &leaves, place).map(|()| copy)
    }

    fn call_outside(&mut self, callee: &Function, site: &Signature, args: Vec<Leaves<'g>>) -> Result<Leaves<'g>> {
        let declared = &callee.signature;
        // Where registers have halves, `amdgpu_gfx` extends no argument past the low one.
        let has_halves = declared.convention == "amdgpu_gfx" && self.target.generation() >= Generation::Gfx8;
        let passed = |(own, site): (&Param, &Param)| match own.passed_as(site) {
            param @ Param { ty: Int(..=16), .. } if has_halves => Param { signext: false, zeroext: false, ..param },
            param => param,
        };
        let signature = Signature {
            is_local: false,
            params: declared.params.iter().zip(&site.params).map(passed).collect(),
            result: declared.result.passed_as(&site.result),
            attributes: [&declared.attributes[..], &site.attributes].concat(),
            ..declared.clone()
        };
        let callees = &self.facts.imports.callees;
        let behaviour = match callees.iter().find(|known| known.signature.name == signature.name) {
            Some(known)
                if known.signature.is_pure() == signature.is_pure()
                    && (&known.signature.params, &known.signature.result) == (&signature.params, &signature.result) =>
            {
                known.behaviour
            }
            Some(_) => return Err(unsupported(&signature.name, "with other attributes than before")),
            None => {
                let unknown = if signature.is_pure() { Behaviour::Pure } else { Behaviour::Event };
                let behaviour = library(&signature).unwrap_or(unknown(self.facts.imports.next_event()));
                self.facts.imports.callees.push(Callee { signature: signature.clone(), behaviour });
                behaviour
            }
        };
        let promised = args.into_iter().zip(&signature.params).zip(&callee.param_promises);
        let args: Vec<_> = promised.map(|((arg, param), promises)| self.promise(promises, &param.ty, arg)).collect();
        let result = match behaviour {
            Behaviour::Pure(_) if signature.params.iter().any(|param| param.by_pointer.is_some()) => {
                return Err(unsupported(&signature.name, "which has no effects and is passed memory"));
            }
            Behaviour::Pure(number) => self.call_pure(number, &signature, &args)?,
            Behaviour::Event(number) => self.call_event(number, &signature, &args)?,
            Behaviour::Query(query) => vec![self.query(query, args[0][0])],
            Behaviour::Barrier => {
                self.barrier();
                Vec::new()
            }
        };
        Ok(self.promise(&callee.result_promises, &signature.result.ty, result))
    }

    /// Calls whichever function `pointer` points to, of those whose address the IR has taken.
    pub(super) fn call_through(
        &mut self,
        pointer: Scalar<'g>,
        site: &Signature,
        args: &[Leaves<'g>],
    ) -> Result<Leaves<'g>> {
        let module = self.module;
        let is_taken = |name: &str| {
            self.global_numbers.contains_key(name) || module.function(name).is_some() && module.mentions.contains(name)
        };
        let all = module.functions().chain(module.declarations.values().map(|declared| &declared.signature));
        let candidates: Vec<&Signature> =
            all.filter(|own| is_taken(&own.name) && own.mismatch(site).is_none()).collect();
        if candidates.is_empty() {
            return Err(Error::unsupported("an indirect call of a function that the IR does not name is not modelled"));
        }
        self.skip_if(pointer.is_unusable());
        let (mask, mut result) = (self.mask, self.filled(&site.result.ty, |zero| zero)?);
        let mut is_known: Column = self.graph.zero(1);
        for callee in candidates {
            let own = self.global(&callee.name, &Pointer(0))?;
            let is_chosen = pointer.object.equals(own.object) & pointer.value.equals(own.value);
            self.mask = mask & is_chosen;
            let leaves = self.call(&callee.name, site, args.to_vec())?;
            result = leaves.into_iter().zip(result).map(|(own, other)| Scalar::choose(is_chosen, own, other)).collect();
            is_known = is_known | is_chosen;
        }
        self.mask = mask;
        self.skip_for(Trouble::LIMIT, !is_known);
        Ok(result)
    }
}

/// What a function of the device libraries does, if it has its usual type and is given the ids.
fn library(signature: &Signature) -> Option<Behaviour> {
    let behaviour = Behaviour::of_library(&signature.name)?;
    let takes_words = signature.params.iter().all(|param| param.ty == Int(32) && !param.inreg);
    let fits = match behaviour {
        Behaviour::Query(_) => {
            signature.params.len() == 1
                && signature.result.ty == Int(64)
                && signature.attributes.iter().all(|(name, _)| !name.starts_with("amdgpu-no-work"))
        }
        Behaviour::Barrier | Behaviour::Event(_) | Behaviour::Pure(_) => signature.result.ty == Type::Void,
    };
    (fits && takes_words && signature.convention.is_empty()).then_some(behaviour)
}
