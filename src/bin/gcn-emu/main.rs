//! The `gcn-emu` command.

mod args;
mod check;
mod entry;
mod fuzz;
mod grid;
mod hunt;
mod input;
mod interrupt;
mod listing;
mod output;
mod run;
mod timeline;
mod values;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};
use output::Output;

fn main() -> ExitCode {
    command(std::env::args_os()).into()
}

/// Does what `arguments` say, of which the first is the command's name, and gives the exit status. The Python
/// package builds this file as a library, and calls this.
pub fn command(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut out = Output::new();
    let done = match args::parse(arguments).command {
        Command::Run(args) => run::run(&args, &mut out),
        Command::Fuzz(args) => fuzz::fuzz(&args, &mut out),
        Command::Check(args) => check::check(&args, &mut out),
        Command::Hunt(args) => hunt::hunt(&args, &mut out),
        Command::Reduce(args) => hunt::reduce(&args, &mut out),
        Command::Asm(args) => listing::assemble(&args, &mut out),
        Command::Disasm(args) => listing::disassemble(&args, &mut out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gcn-emu", &mut script);
            out.bytes(&script);
            Ok(())
        }
    };
    if let Err(error) = done {
        out.error(&error);
    }
    out.finish()
}
