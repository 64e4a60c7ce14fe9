//! Cuts text into labels and code, without comments and what tools print around them.

/// A slice of the text that means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement<'a> {
    Label(&'a str),
    /// A label that llvm-objdump printed for a symbol.
    Function(&'a str),
    /// An instruction or directive.
    Code(&'a str),
    /// The address that llvm-objdump gave for the next instruction.
    Address(u64),
    /// A comment that inline assembly holds.
    AsmComment(&'a str),
}

/// Whether `text` starts as only instructions do.
pub(crate) fn starts_with_instruction(text: &str) -> bool {
    let families = ["s", "v", "ds", "flat", "global", "scratch", "buffer", "tbuffer", "image"];
    let word = text.split_whitespace().next().unwrap_or("");
    !word.ends_with(':')
        && word
            .split_once('_')
            .is_some_and(|(family, _)| families.iter().any(|known| known.eq_ignore_ascii_case(family)))
}

/// `line` without the line number that an editor, grep or a code browser put in front.
pub(super) fn without_line_number(line: &str) -> &str {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let separated = rest.is_empty() || rest.starts_with([' ', '\t', '\u{a0}', ':', '|']);
    if rest.len() < line.len() && separated {
        rest.trim_start().trim_start_matches([':', '|']).trim_start()
    } else {
        line
    }
}

/// Where the first comment of `line` starts.
fn comment_start(line: &str) -> usize {
    let (bytes, mut quoted, mut at) = (line.as_bytes(), false, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => quoted = !quoted,
            b'\\' if quoted => at += 1,
            b';' | b'#' if !quoted => return at,
            b'/' if !quoted && matches!(bytes.get(at + 1), Some(b'/' | b'*')) => return at,
            _ => {}
        }
        at += 1;
    }
    line.len()
}

/// The label that `code` starts with, and what follows it.
fn split_label(code: &str) -> Option<(&str, &str)> {
    if let Some(quoted) = code.strip_prefix('"') {
        return quoted.split_once("\":");
    }
    let end = code.bytes().position(|byte| !(byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)))?;
    // Metadata has keys such as `.wavefront_size: 64`, which stay whole.
    let rest = code[end..].strip_prefix(':').filter(|_| end > 0 && &code[..end] != ".wavefront_size")?;
    Some((&code[..end], rest))
}

#[derive(Default)]
struct Scanner<'a> {
    in_block_comment: bool,
    in_asm: bool,
    found: Vec<Statement<'a>>,
}

impl<'a> Scanner<'a> {
    fn line(&mut self, line: &'a str) {
        let mut rest = without_line_number(line);
        loop {
            if self.in_block_comment {
                let Some((_, after)) = rest.split_once("*/") else { return };
                (rest, self.in_block_comment) = (after, false);
            }
            let (code, comment) = rest.split_at(comment_start(rest));
            let address = comment
                .strip_prefix("// ")
                .and_then(|comment| comment.split_once(':'))
                .filter(|(digits, _)| digits.len() == 12);
            self.found
                .extend(address.and_then(|(digits, _)| u64::from_str_radix(digits, 16).ok()).map(Statement::Address));
            self.code(code.trim());
            match comment.strip_prefix("/*") {
                Some(inside) => (rest, self.in_block_comment) = (inside, true),
                None => return self.comment(comment),
            }
        }
    }

    fn comment(&mut self, comment: &'a str) {
        if comment.contains("#ASMSTART") || comment.contains("#ASMEND") {
            self.in_asm = comment.contains("START");
        } else if self.in_asm && !comment.is_empty() {
            self.found.push(Statement::AsmComment(comment));
        }
    }

    fn code(&mut self, mut code: &'a str) {
        if let Some((_, name)) = code.strip_suffix(">:").and_then(|symbol| symbol.split_once('<')) {
            let local =
                name.starts_with(".L") || name.trim_start_matches(['L', 'B']).starts_with(|c: char| c.is_ascii_digit());
            return self.found.push(if local { Statement::Label(name) } else { Statement::Function(name) });
        }
        if code == "..." || code.starts_with("Disassembly of section") || code.ends_with("file format elf64-amdgpu") {
            return;
        }
        while let Some((label, rest)) = split_label(code) {
            self.found.push(Statement::Label(label));
            code = rest.trim_start();
        }
        if !code.is_empty() {
            self.found.push(Statement::Code(code));
        }
    }
}

/// The statements of some parts of a text, read as one.
pub(super) fn statements<'a>(parts: &[&'a str]) -> impl Iterator<Item = Statement<'a>> {
    let (mut scanner, mut lines, mut next) = (Scanner::default(), parts.iter().flat_map(|part| part.lines()), 0);
    std::iter::from_fn(move || {
        while next == scanner.found.len() {
            scanner.found.clear();
            next = 0;
            scanner.line(lines.next()?);
        }
        next += 1;
        Some(scanner.found[next - 1])
    })
}
