//! Assembly text, as llc, llvm-mc, llvm-objdump, LLVM's tests and people write it.

mod assembler;
mod check_lines;
mod directives;
mod statements;
mod symbols;

pub(crate) use check_lines::{CheckLine, check_lines};
pub(crate) use statements::starts_with_instruction;

use self::statements::{Statement, statements};
use super::assembly::{Assembly, Origin};
use super::load::LoadOptions;
use super::source::Source;
use crate::error::{Error, Result};
use crate::target::{Target, WaveSize};

/// Assembles `text`, a slice of the source's text: its instructions, or else its CHECK lines.
pub(crate) fn read(source: &Source, text: &str, options: &LoadOptions) -> Result<Assembly> {
    let has_code = || {
        statements(&[text]).any(|statement| matches!(statement, Statement::Code(code) if starts_with_instruction(code)))
    };
    let pasted = if options.check_prefixes.is_empty() && has_code() {
        None
    } else {
        check_lines::select(source, text, &options.check_prefixes)?
    };
    assemble(source, &pasted.unwrap_or_else(|| vec![text]), options)
}

/// Assembles some slices of the source's text as one listing.
pub(crate) fn assemble(source: &Source, parts: &[&str], options: &LoadOptions) -> Result<Assembly> {
    let statements: Vec<Statement> = statements(parts).collect();
    let (mut named, mut triple, mut wave_size) = (None, None, None);
    for statement in &statements {
        let Statement::Code(code) = statement else { continue };
        match directives::split(code) {
            (".amdgcn_target" | ".amd_amdgpu_isa", id) => {
                // arch-vendor-os-environment-processor, and before LLVM 13 `+xnack` after it.
                let id = id.trim_matches('"');
                let at = id.match_indices('-').nth(3).map_or(0, |(at, _)| at + 1);
                let processor = &id[at..];
                let processor =
                    if processor.contains(':') { processor } else { processor.split('+').next().unwrap_or("") };
                named = Some(processor.parse::<Target>().map_err(|error| source.locate(error, processor)))
                    .filter(|_| !processor.is_empty());
                triple = Some(id[..at].trim_end_matches('-').to_owned());
            }
            (".amdhsa_wavefront_size32", "0") | (".wavefront_size:", "64" | "0x40") => {
                wave_size = Some(WaveSize::Wave64)
            }
            (".amdhsa_wavefront_size32", "1") => wave_size = Some(WaveSize::Wave32),
            ("wavefront_size", "= 6") => wave_size = Some(WaveSize::Wave64),
            _ => {}
        }
    }
    if !statements.iter().any(|statement| matches!(statement, Statement::Code(_))) {
        return Err(Error::input("there are no instructions"));
    }
    let named = if options.mcpu.is_some() { named.and_then(Result::ok) } else { named.transpose()? };
    options.read_for(named, wave_size, |target| {
        let origin = Origin::Text(parts.iter().map(|part| source.span_of(part)).collect());
        let assembly = Assembly { triple: triple.clone(), ..Assembly::new(source.clone(), origin, target) };
        assembler::assemble(assembly, source, &statements)
    })
}
