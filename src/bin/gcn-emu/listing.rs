//! `gcn-emu asm` and `gcn-emu disasm`.

use std::fmt::Write;
use std::path::Path;

use gcn_emu::isa::Instruction;
use gcn_emu::{Assembly, Error, Item, LoadOptions, Result, Verdict};

use crate::args::{Asm, Disasm, Reading};
use crate::input;
use crate::output::{Output, write_file};

/// How wide llvm-mc makes an instruction before its comment, the leading tab aside.
const COMMENT_COLUMN: usize = 40;

fn only_options(reading: &Reading) -> Result<LoadOptions> {
    let [options] = reading.options()?.try_into().map_err(|_| Error::input("give one processor"))?;
    Ok(options)
}

/// The listing, and whether it had to leave any instruction as words.
fn print(assembly: &Assembly, show_encoding: bool) -> Result<(String, bool)> {
    let (mut text, mut incomplete) = (String::new(), false);
    assembly.for_each(|item| {
        let start = text.len() + 1;
        // Writing to a string cannot fail.
        _ = match item {
            Item::Label(name) => writeln!(text, "{name}:"),
            Item::Instruction(Instruction::Unmodelled { .. }, words) => {
                incomplete = true;
                writeln!(
                    text,
                    "\t.long {} ; not modelled",
                    words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(", ")
                )
            }
            Item::Instruction(instruction, words) => {
                write!(text, "\t{}", instruction.display(assembly.target())).map(|()| {
                    if show_encoding {
                        text.extend(std::iter::repeat_n(' ', COMMENT_COLUMN.saturating_sub(text.len() - start).max(1)));
                        text += "; encoding: [";
                        for byte in words.iter().flat_map(|word| word.to_le_bytes()) {
                            let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
                            text.extend(['0', 'x', digit(byte >> 4), digit(byte & 15), ',']);
                        }
                        text.pop();
                        text.push(']');
                    }
                    text.push('\n');
                })
            }
        };
        Ok::<(), Error>(())
    })?;
    Ok((text, incomplete))
}

fn show(assembly: &Assembly, show_encoding: bool, out: &mut Output) -> Result<()> {
    let (text, incomplete) = print(assembly, show_encoding)?;
    out.bytes(text.as_bytes());
    out.record(if incomplete { Verdict::Unsupported } else { Verdict::Pass });
    Ok(())
}

pub fn assemble(args: &Asm, out: &mut Output) -> Result<()> {
    let assembly = Assembly::read(&input::read(&args.reading.file)?, &only_options(&args.reading)?)?;
    match &args.output {
        None => show(&assembly, true, out),
        Some(path) if path == Path::new("-") => assembly.to_bytes().map(|bytes| out.bytes(&bytes)),
        Some(path) => write_file(path, &assembly.to_bytes()?, &[&args.reading.file]),
    }
}

pub fn disassemble(args: &Disasm, out: &mut Output) -> Result<()> {
    show(
        &Assembly::disassemble(&input::read(&args.reading.file)?, &only_options(&args.reading)?)?,
        args.show_encoding,
        out,
    )
}
