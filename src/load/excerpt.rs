//! A listing without the functions that a run cannot reach.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::assembly::Assembly;

/// The name that a line defines, if it is a label.
fn label(line: &str) -> Option<&str> {
    Some(line.split(';').next()?.trim().strip_suffix(':')?.trim_matches('"'))
}

impl Assembly {
    /// The text of its `parts`. Given the instructions that are `reached`, it lacks the functions that have none of
    /// those, with their descriptors and their metadata, and all debug information.
    pub(crate) fn excerpt(&self, parts: &[Range<usize>], reached: Option<&[usize]>) -> String {
        let mut lines: Vec<&str> = parts.iter().flat_map(|part| self.source.text()[part.clone()].lines()).collect();
        if let Some(reached) = reached {
            let kept: FxHashSet<&str> =
                reached.iter().filter_map(|&index| Some(&*self.function_at(index)?.name)).collect();
            let functions = self.symbols.iter().filter(|symbol| symbol.is_function).map(|symbol| &*symbol.name);
            let all: FxHashSet<&str> = functions.collect();
            let is_dropped = |name: &str| all.contains(name) && !kept.contains(name);
            lines = without_kernels(without_functions(lines, &all, is_dropped), is_dropped);
        }
        lines.into_iter().flat_map(|line| [line, "\n"]).collect()
    }
}

fn without_functions<'a>(
    mut lines: Vec<&'a str>,
    all: &FxHashSet<&str>,
    is_dropped: impl Fn(&str) -> bool,
) -> Vec<&'a str> {
    // A function's lines run to the next function, but for any that start another section of data.
    let (mut in_dropped, mut in_data, mut in_debug) = (false, false, false);
    lines.retain(|line| {
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let (first, second) = (words.next().unwrap_or(""), words.next().unwrap_or("").trim_matches('"'));
        let begun = line.split_once("-- Begin function ").map(|(_, name)| name.trim()).or(label(line));
        if let Some(name) = begun.filter(|name| all.contains(name)) {
            (in_dropped, in_data) = (is_dropped(name), false);
        }
        match first {
            ".section" | ".text" | ".data" | ".bss" | ".rodata" => {
                in_debug = second.starts_with(".debug");
                in_data = first != ".text" && !second.starts_with(".text") && !second.starts_with(".AMDGPU.csdata");
                !in_debug
            }
            ".amdhsa_kernel" => {
                in_data = false;
                !in_dropped
            }
            ".amdgpu_metadata" | ".amdgpu_pal_metadata" => {
                (in_dropped, in_debug) = (false, false);
                true
            }
            _ => !in_debug && (!in_dropped || in_data),
        }
    });
    // Of the sections that are now empty, the last one entered is enough.
    let is_section = |line: &str| [".section", ".text"].iter().any(|name| line.trim_start().starts_with(name));
    let is_filler = |line: &str| line.trim().is_empty() || line.trim_start().starts_with(".p2align");
    let mut kept: Vec<&str> = Vec::new();
    for line in lines {
        let last =
            kept.iter().rposition(|line| !is_filler(line)).filter(|&at| is_section(line) && is_section(kept[at]));
        kept.truncate(last.unwrap_or(kept.len()));
        kept.push(line);
    }
    kept
}

/// Leaves out the entries of `amdhsa.kernels` that are for dropped functions.
fn without_kernels(lines: Vec<&str>, is_dropped: impl Fn(&str) -> bool) -> Vec<&str> {
    let is_unwanted = |line: &&str| {
        let symbol = line.trim().strip_prefix(".symbol:").and_then(|name| name.trim().strip_suffix(".kd"));
        symbol.is_some_and(&is_dropped)
    };
    let entries = lines.chunk_by(|_, next| next.starts_with("    "));
    entries
        .filter(|entry| !(entry[0].starts_with("  - ") && entry.iter().any(is_unwanted)))
        .flatten()
        .copied()
        .collect()
}
