//! Assembly text, as llc, llvm-mc, llvm-objdump, LLVM's tests and people write it.

mod assembler;
mod check_lines;
mod directives;
mod dump;
mod statements;
mod survey;
mod symbols;

pub(crate) use check_lines::{CheckLine, check_lines};
pub(crate) use statements::starts_with_instruction;

use self::statements::{Statement, statements};
use self::survey::Survey;
use super::assembly::{Assembly, Origin};
use super::load::LoadOptions;
use super::source::{Source, SourceKind};
use crate::error::{Error, Result};

/// Assembles `text`, a slice of the source's text: its instructions, or else its CHECK lines.
pub(crate) fn read(source: &Source, text: &str, options: &LoadOptions) -> Result<Assembly> {
    let own = if options.check_prefixes.is_empty() { statements(source, &[text])? } else { Vec::new() };
    let has_code =
        own.iter().any(|statement| matches!(statement, Statement::Code(code) if starts_with_instruction(code)));
    match if has_code { None } else { check_lines::select(source, text, &options.check_prefixes)? } {
        Some(pasted) => assemble(source, &pasted, options),
        None if !has_code && source.kind() == SourceKind::Ir => {
            Err(Error::input("this is LLVM IR, not a listing; compile it with llc first"))
        }
        None => assemble_statements(source, &[text], &own, options),
    }
}

/// Assembles some slices of the source's text as one listing.
pub(crate) fn assemble(source: &Source, parts: &[&str], options: &LoadOptions) -> Result<Assembly> {
    assemble_statements(source, parts, &statements(source, parts)?, options)
}

fn assemble_statements(
    source: &Source,
    parts: &[&str],
    statements: &[Statement],
    options: &LoadOptions,
) -> Result<Assembly> {
    if !statements.iter().any(|statement| matches!(statement, Statement::Code(_))) {
        return Err(Error::input("there are no instructions"));
    }
    let mut survey = Survey::of(source, statements);
    let named = survey.target.take();
    let named = if options.mcpu.is_some() { named.and_then(Result::ok) } else { named.transpose()? };
    options.read_for(named, survey.wave_sizes, |target| {
        let origin = Origin::Text(parts.iter().map(|part| source.span_of(part)).collect());
        let assembly = Assembly { triple: survey.triple.clone(), ..Assembly::new(source.clone(), origin, target) };
        assembler::assemble(assembly, source, &survey, statements)
    })
}
