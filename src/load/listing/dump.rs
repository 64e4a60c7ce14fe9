//! What llvm-objdump prints around instructions, and what its output lacks.

use super::statements::Statement;
use crate::load::assembly::Assembly;

pub(super) fn hex(digits: &str, length: usize) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == length)
}

/// Reads a comment such as `// 000000000010: BF880020 <f+0x94>`.
pub(super) fn address(comment: &str) -> Option<Statement<'static>> {
    let (digits, rest) = comment.strip_prefix("// ")?.split_once(':')?;
    let address = hex(digits, 12)?;
    let words = rest.split_ascii_whitespace().take(8).map_while(|word| hex(word, 8)).count();
    Some(Statement::DumpedAddress(address, 4 * words as u8))
}

/// Reads a line such as `0000000000000200 <k>:`, which may lack the address.
pub(super) fn symbol(line: &str) -> Option<(Option<Statement<'static>>, &str)> {
    match line.strip_suffix(">:")?.split_once('<')? {
        ("", name) => Some((None, name)),
        (digits, name) => Some((Some(Statement::DumpedAddress(hex(digits.trim_end(), 16)?, 0)), name)),
    }
}

/// Whether `line` is one that `-r` adds.
pub(super) fn is_relocation(line: &str) -> bool {
    line.starts_with(['0', 'R'])
        && line.trim_start_matches(|c: char| c.is_ascii_hexdigit() || c == ':' || c == ' ').starts_with("R_AMDGPU_")
}

/// Whether `name` is a label that `--symbolize-operands` makes up, afresh for each symbol.
pub(super) fn is_made_up(name: &str) -> bool {
    name.strip_prefix('L').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Stops a run where it would form a PC-relative address that is not relocated, or that leads to data.
pub(super) fn block_missing_addresses(assembly: &mut Assembly) {
    let code = assembly.offsets[0]..assembly.offsets[assembly.offsets.len() - 1];
    for (index, distance, offset) in assembly.relative_addresses() {
        if distance == 0 || !code.contains(&offset) {
            assembly.block(index, "a disassembly lacks what this address leads to; give the ELF file itself".into());
        }
    }
}
