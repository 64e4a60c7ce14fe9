//! Assembly text, as llc, llvm-mc, llvm-objdump, ACO, LLVM's tests and people write it.
//!
//! `statements` cuts the text into labels and code. `header` looks through those for the target and the functions,
//! and llvm-mc expands any `macros`. The `assembler` then lays out code and data, and reads again each statement that
//! named an address which was not known yet.

mod aco;
mod assembler;
mod check_lines;
mod directives;
mod dump;
mod header;
mod macros;
mod statements;
mod symbols;

pub(crate) use check_lines::{CheckLine, check_lines};
pub(crate) use statements::starts_with_instruction;

use self::header::ListingHeader;
use self::statements::{Statement, statements};
use super::assembly::{Assembly, Origin};
use super::link::{Links, cannot_link};
use super::options::LoadOptions;
use super::source::{Source, SourceKind};
use crate::error::{Error, Result};
use crate::micro::FUNCTION_END;

/// Assembles `text`, a slice of the source's text: its instructions, or else its CHECK lines.
pub(crate) fn read(source: &Source, text: &str, options: &LoadOptions) -> Result<Assembly> {
    let text = aco::in_driver_dump(source, text)?.unwrap_or(text);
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

/// Assembles the `spans` that `first` was made from again, with `links`.
pub(super) fn relink(first: &Assembly, spans: &[std::ops::Range<usize>], links: Links) -> Result<Assembly> {
    let source = &first.source;
    let parts: Vec<&str> = spans.iter().map(|span| &source.text()[span.clone()]).collect();
    let statements = statements(source, &parts)?;
    let header = ListingHeader::of(source, &statements);
    if header.is_dump {
        return Err(cannot_link(&links[0].0, "a disassembly has no relocations"));
    }
    let empty = Assembly::new(source.clone(), first.origin.clone(), first.target);
    let assembly = Assembly { triple: first.triple.clone(), llvm_release: first.llvm_release, ..empty };
    assembler::assemble(assembly, source, &header, &statements, links)
}

fn assemble_statements(
    source: &Source,
    parts: &[&str],
    statements: &[Statement],
    options: &LoadOptions,
) -> Result<Assembly> {
    // A shader that returns its arguments has no instruction, only this comment.
    let may_be_empty = || parts.iter().any(|part| part.contains("; return to shader part epilog"));
    let empty = || Error::input("there are no instructions");
    if !statements.iter().any(|statement| matches!(statement, Statement::Code(_))) && !may_be_empty() {
        return Err(empty());
    }
    let mut header = ListingHeader::of(source, statements);
    let named = header.target.take();
    let named = if options.mcpu.is_some() { named.and_then(Result::ok) } else { named.transpose()? };
    options.read_for(named, header.modes, header.wave_sizes, |target| {
        let lay_out = |source: &Source, parts: &[&str], own: &ListingHeader, statements: &[Statement]| {
            let origin = Origin::Text(parts.iter().map(|part| source.span_of(part)).collect());
            let assembly = Assembly {
                triple: header.triple.clone(),
                llvm_release: header.llvm_release,
                ..Assembly::new(source.clone(), origin, target)
            };
            assembler::assemble(assembly, source, own, statements, &[])
        };
        let assembly = match (header.first_macro, parts) {
            (Some(directive), [whole]) if !header.has_telling_comments => {
                let expanded = &macros::expand(source, (whole, statements), (&header, directive), target)?;
                let statements = self::statements(expanded, &[expanded.text()])?;
                lay_out(expanded, &[expanded.text()], &ListingHeader::of(expanded, &statements), &statements)?
            }
            _ => lay_out(source, parts, &header, statements)?,
        };
        match assembly.instructions.iter().position(|instruction| *instruction != FUNCTION_END) {
            None if assembly.instructions.is_empty() || !may_be_empty() => Err(empty()),
            _ => Ok(assembly),
        }
    })
}
