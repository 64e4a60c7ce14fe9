//! Macros, repetitions and conditions, which llvm-mc expands.
//!
//! The listing goes to llvm-mc with a marker before each line, outside the definitions of macros. What comes back is
//! read as any listing is, and the markers say which of the user's lines each part is from. So an instruction in a
//! macro has the line of the macro's use, and one in a repetition has its own.

use std::fmt::Write;
use std::time::Duration;

use super::directives::split;
use super::header::ListingHeader;
use super::statements::{Statement, lines_of};
use crate::error::{Error, Result};
use crate::load::source::Source;
use crate::process::{self, Cause, Failure, Limits};
use crate::target::{Features, Target};

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A directive that llvm-mc passes on and that changes nothing. A line's number follows.
const MARKER: &str = ".ident\t\"gcn-emu line ";

/// A listing is one file, and names no other to be read.
const FILE_READERS: [&str; 2] = ["include", "incbin"];
const READS_A_FILE: &str = "a listing may not read other files; put their text in it";

/// Whether `name` is a directive that only expansion gives a meaning.
pub(super) fn needs_expansion(name: &str) -> bool {
    name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(".if"))
        || [".macro", ".rept", ".rep", ".irp", ".irpc"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Macros that take the place of the directives that read files, in every letter case. Searching the text would
/// miss a name that a macro puts together.
fn guards() -> String {
    let mut text = String::new();
    for name in FILE_READERS {
        for capitals in 0..1u32 << name.len() {
            let letter = |(at, c): (usize, char)| if capitals >> at & 1 == 1 { c.to_ascii_uppercase() } else { c };
            let spelling: String = name.char_indices().map(letter).collect();
            _ = writeln!(text, ".macro .{spelling} operands:vararg\n.error \"{READS_A_FILE}\"\n.endm");
        }
    }
    text
}

/// Whether `line` names the target, which is settled by now and which llvm-mc would hold against its flags.
fn names_target(line: &str) -> bool {
    let name = split(line.trim_ascii_start()).0;
    [".amdgcn_target", ".amd_amdgpu_isa"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// What llvm-mc is given, and for each of its lines the number of the user's.
fn marked(source: &Source, text: &str, statements: &[Statement]) -> (String, Vec<usize>) {
    let mut input = guards();
    let mut numbers = vec![0; input.lines().count()];
    let code = statements.iter().filter_map(|statement| match statement {
        Statement::Code(code) => Some((source.span_of(code).start, split(code).0.to_ascii_lowercase())),
        _ => None,
    });
    let (mut code, mut definitions, mut in_block) = (code.peekable(), 0u32, false);
    for line in lines_of(text).into_iter().filter(|line| !names_target(line)) {
        let span = source.span_of(line);
        let number = source.line_of(span.start);
        // Descriptors and metadata have a syntax of their own.
        if definitions == 0 && !in_block {
            _ = writeln!(input, "{MARKER}{number}\"");
            numbers.push(number);
        }
        input.extend([line, "\n"]);
        numbers.push(number);
        while let Some((_, name)) = code.next_if(|(start, _)| *start < span.end) {
            match &*name {
                ".macro" => definitions += 1,
                ".endm" | ".endmacro" => definitions = definitions.saturating_sub(1),
                name if super::directives::opens_block(name) => in_block = true,
                name if name.starts_with(".end_amd") => in_block = false,
                _ => {}
            }
        }
    }
    (input, numbers)
}

fn arguments(text: &str, header: &ListingHeader, target: Target) -> Vec<String> {
    // HSA's descriptors and symbols are known only for it, and the older ones only elsewhere.
    let is_older = [".amd_kernel_code_t", ".option.machine_version"].iter().any(|name| text.contains(name));
    let triple = header.triple.as_deref().unwrap_or(if is_older { "amdgcn" } else { "amdgcn-amd-amdhsa" });
    let mut features = vec![if target.has(Features::XNACK_ON) { "+xnack" } else { "-xnack" }.to_owned()];
    features.extend(Some(target.mattr()).filter(|others| !others.is_empty()));
    vec![format!("-triple={triple}"), format!("-mcpu={}", target.name()), format!("-mattr={}", features.join(","))]
}

/// llvm-mc's first error, at the user's line that led to it.
fn first_error(source: &Source, failure: &Failure, numbers: &[usize]) -> Option<Error> {
    let mut lines = failure.messages.lines().skip_while(|line| !line.contains(": error: "));
    let (head, quoted) = (lines.next()?, lines.next().unwrap_or(""));
    let (_, cause) = head.split_once(": error: ")?;
    // Within an expansion, notes follow that lead out to the line of the input.
    let place = [head].into_iter().chain(lines).find_map(|line| line.strip_prefix("<stdin>:")?.split(':').next());
    let number = *numbers.get(place?.parse::<usize>().ok()?.checked_sub(1)?)?;
    let error = match cause {
        READS_A_FILE => Error::unsupported(cause),
        _ if head.starts_with("<stdin>:") => Error::input(format!("llvm-mc: {cause}")),
        _ => Error::input(format!("llvm-mc: {cause}, in the expansion `{}`", quoted.trim())),
    };
    Some(source.locate(error, source.line(number)))
}

/// `text`, a slice of the source's, as llvm-mc expands it. `directive` is the first that needs that.
pub(super) fn expand(
    source: &Source,
    (text, statements): (&str, &[Statement]),
    (header, directive): (&ListingHeader, &str),
    target: Target,
) -> Result<Source> {
    let unsupported = |cause: String| source.locate(Error::unsupported(cause), directive);
    let tool = process::installed("llvm-mc").into_iter().next().ok_or_else(|| {
        unsupported(format!("`{directive}` needs llvm-mc to expand it, and none is on PATH; install LLVM"))
    })?;
    let (input, numbers) = marked(source, text, statements);
    let limits = Limits { time: TIME_LIMIT, processor_seconds: None, interrupt: None };
    let (output, _) =
        process::run(&tool, &arguments(text, header, target), input.as_bytes(), limits).map_err(|failure| {
            let located = first_error(source, &failure, &numbers).filter(|_| failure.cause == Cause::Refusal);
            located.unwrap_or_else(|| unsupported(format!("the listing cannot be expanded: {failure}")))
        })?;

    let (mut expanded, mut origins, mut number) = (String::new(), Vec::new(), 1);
    for line in String::from_utf8_lossy(&output).lines().filter(|line| !names_target(line)) {
        match line.trim_ascii().strip_prefix(MARKER).and_then(|rest| rest.trim_end_matches('"').parse().ok()) {
            Some(marked) => number = marked,
            None => {
                expanded.extend([line, "\n"]);
                origins.push(number);
            }
        }
    }
    Ok(source.expanded(expanded, origins))
}
