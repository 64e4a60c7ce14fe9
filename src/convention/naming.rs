//! A function's reference, made again so that it tells each value that it computes.

use std::sync::Arc;

use super::{Convention, Ir, float_options};
use crate::judge::{Oracle, Program, Spec};

/// The spec of a program that is bound to IR, with a reference that lists its named values.
pub(crate) fn naming_values(program: &Program) -> Option<Spec> {
    let spec = program.spec.as_deref().filter(|spec| spec.oracle.reference().is_some())?;
    let (duties, name) = (spec.duties.as_ref()?, program.function.as_deref()?);
    let ir = Ir::parse(&duties.source).ok()?;
    let convention = Convention::of(ir.signature(name).ok()?).ok()?;
    let options = float_options(convention, &program.image, &duties.flags);
    let oracle = Oracle::Reference(Arc::new(ir.module.compile_naming(name, program.target(), &options, true).ok()?));
    Some(Spec { oracle, arguments: spec.arguments.clone(), results: spec.results.clone(), duties: spec.duties.clone() })
}
