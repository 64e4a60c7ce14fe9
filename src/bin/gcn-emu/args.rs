//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use gcn_emu::SimdLevel;

use crate::values::{Lanes, assignment, axes, count, dump, duration, lanes, shard, simd, typed};

const EXAMPLES: &str = "\
Examples:
  gcn-emu run prog.ron --mcpu=gfx1010
  llc -mtriple=amdgcn -mcpu=gfx900 < div.ll | gcn-emu run - --set v0=-7 --set v1=2 --expect v0=-3
  gcn-emu fuzz div.s --mcpu=gfx1010 --expect 's0=sdiv(s0,s1)'
  gcn-emu fuzz div.ll --mcpu=gfx1100 -- -global-isel
  gcn-emu fuzz new.s --against old.s --result v0 --explain
  gcn-emu check llvm/test/CodeGen/AMDGPU/sdiv64.ll
  gcn-emu hunt --time 10m --save found

Exit status:
  0  all is well
  1  the code is wrong: a mismatch, undefined result, hazard, fault or step limit
  2  bad input or usage
  3  nothing wrong was found, but something is unsupported";

const PLACES: &str = "\
A place is s4, s[4:5], v0, v[0:1], v0.l, v0.h, v0@3 (one lane), vcc, exec, m0, scc, mode, trapsts,
lds32[0x40] or mem32[0x1000]. An expression is a number, a place (its starting value), or an operation under
LLVM's name, such as srem(s[0:1],s[2:3]).";

/// Runs, times and fuzzes compiled AMD GCN and RDNA code, with no GPU.
#[derive(Parser)]
#[command(name = "gcn-emu", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a RON program, a listing, an ELF file, or one function of LLVM IR
    #[command(after_help = format!("{PLACES}\n\nExamples:\n  gcn-emu run div.s --set s0=-7 --set s1=2 --expect s0=-3 --timeline\n  gcn-emu run div.ll --mcpu=gfx900,gfx1200 --set a=-7 --set b=2\n  gcn-emu run k.o --grid 256 --block 64 --arg @in.npy --arg zeros:4096 --arg 1024 --dump 1=out.bin"))]
    Run(Run),
    /// Search for an input on which the code is wrong
    #[command(after_help = format!("{PLACES}\n\nExamples:\n  gcn-emu fuzz div.s --expect 's0=udiv(s0,s1)' --sweep s1\n  gcn-emu fuzz div.ll --code div.s --explain --save found\n  gcn-emu fuzz new.s --against old.s --result s2"))]
    Fuzz(Fuzz),
    /// Fuzz the CHECK lines of LLVM tests against the IR in the same files
    #[command(after_help = "Example:\n  gcn-emu check llvm/test/CodeGen/AMDGPU/GlobalISel")]
    Check(Check),
    /// Search for programs that llc miscompiles, and reduce one for each cause
    #[command(
        after_help = "The exit status is 1 if there is wrong code that --known lacks.\n\nExamples:\n  gcn-emu hunt --time 10m --save found\n  gcn-emu hunt my-test.ll --mcpu=gfx1200 --known found -- -global-isel"
    )]
    Hunt(Hunt),
    /// Make a function that llc miscompiles, or crashes on, as small as it can be
    #[command(after_help = "Example:\n  gcn-emu reduce big.ll --mcpu=gfx900 --save bug")]
    Reduce(Reduce),
    /// Assemble, and print as llvm-mc -show-encoding does
    #[command(after_help = "Example:\n  gcn-emu asm div.s --mcpu=gfx1010 -o div.bin")]
    Asm(Asm),
    /// Disassemble bytes written as 0x04,0x06,..., raw binary, or an ELF file
    #[command(after_help = "Example:\n  echo 0x04,0x06,0x02,0x89 | gcn-emu disasm - --mcpu=gfx1010")]
    Disasm(Disasm),
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

/// How to read the code.
#[derive(Args)]
pub struct Reading {
    /// The file, or - for standard input
    pub file: PathBuf,
    /// The processor, unless the file names it; several, for run and fuzz
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub mcpu: Vec<String>,
    /// LLVM features, such as +wavefrontsize64
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// The target triple, which decides where a kernel's arguments start
    #[arg(long, value_name = "TRIPLE")]
    pub mtriple: Option<String>,
    /// Take the code from the CHECK lines with these prefixes
    #[arg(long, visible_alias = "check-prefixes", value_name = "PREFIX", value_delimiter = ',')]
    pub check_prefix: Vec<String>,
}

/// What to run, and what it should give.
#[derive(Args)]
pub struct Subject {
    #[command(flatten)]
    pub reading: Reading,
    /// A starting value, or `lane` for each lane's number; with IR, a place may be an argument's name
    #[arg(long, value_name = "PLACE=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// A final value
    #[arg(long, value_name = "PLACE=EXPR", value_parser = assignment)]
    pub expect: Vec<(String, String)>,
    /// With IR: take the code from this listing or ELF file, and call no llc
    #[arg(long, value_name = "FILE", conflicts_with_all = ["llc", "passes", "run_line"])]
    pub code: Option<PathBuf>,
    /// With an LLVM test: take the code that the RUN line on this line checks for
    #[arg(long, value_name = "LINE", conflicts_with = "passes")]
    pub run_line: Option<usize>,
    #[command(flatten)]
    pub old: OldCode,
    #[command(flatten)]
    pub compiler: Compiler,
}

/// Other code for the same functions.
#[derive(Args)]
pub struct OldCode {
    /// Compare with this listing or ELF file, and set its cycles beside these; with no IR it is the reference
    #[arg(long, value_name = "OLD")]
    pub against: Option<PathBuf>,
    /// A place to compare besides what the old code stores, such as s2, v[0:1] or v0:i8
    #[arg(long = "result", value_name = "PLACE", requires = "against")]
    pub results: Vec<String>,
    /// The old code's processor [default: the one that it names, else the new code's]
    #[arg(long, value_name = "NAME", requires = "against")]
    pub against_mcpu: Option<String>,
    /// The old code's LLVM features [default: those of --mattr]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, requires = "against")]
    pub against_mattr: Option<String>,
}

/// How IR is compiled.
#[derive(Args)]
pub struct Compiler {
    /// With IR: the compiler [default: the newest llc on PATH]
    #[arg(long, value_name = "PATH")]
    pub llc: Option<PathBuf>,
    /// With IR: run opt first, as with 'default<O2>'; the unoptimised IR stays the reference
    #[arg(long, value_name = "PIPELINE")]
    pub passes: Option<String>,
    /// The opt for --passes [default: the one that goes with llc]
    #[arg(long, value_name = "PATH", requires = "passes")]
    pub opt: Option<PathBuf>,
    /// Stop a call of llc or opt after this long [default: 60s; in hunt and reduce 30s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub llc_timeout: Option<Duration>,
    /// Flags for llc
    #[arg(last = true, value_name = "LLC FLAGS")]
    pub llc_flags: Vec<String>,
}

/// What run, fuzz and check share.
#[derive(Args)]
pub struct Common {
    /// The function, or label, to start at
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Fail a run that takes more instructions
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_steps: Option<u64>,
    /// Count no cycles and check no hazards
    #[arg(long)]
    pub no_timing: bool,
    /// Trace a wrong result back through the instructions, and mark the one that is likely to blame
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub common: Common,
    /// Show each instruction with what it wrote, in one lane or in `all` [default: the failing lane, else all]
    #[arg(long, value_name = "LANE", num_args = 0..=1, require_equals = true, default_missing_value = "failing", value_parser = lanes)]
    pub trace: Option<Lanes>,
    /// Draw the issue and stall of each of the first N instructions
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1000", value_parser = clap::value_parser!(u32).range(1..=10_000_000), conflicts_with = "no_timing")]
    pub timeline: Option<u32>,
    /// Write a trace that ui.perfetto.dev opens: the first 100000 instructions, or --timeline's
    #[arg(long, value_name = "FILE", conflicts_with = "no_timing")]
    pub perfetto: Option<PathBuf>,
    /// The latency of scalar loads [default: a cache hit]
    #[arg(long, value_name = "CYCLES", conflicts_with = "no_timing")]
    pub smem_latency: Option<u32>,
    /// The latency of vector loads and stores [default: a cache hit]
    #[arg(long, value_name = "CYCLES", conflicts_with = "no_timing")]
    pub vmem_latency: Option<u32>,
    /// What unset state holds at first: 0 all zeros, 4294967295 all ones, else a random fill
    #[arg(long, value_name = "SEED")]
    pub junk: Option<u32>,
    #[command(flatten)]
    pub launch: Launch,
}

/// The grid that a kernel runs over.
#[derive(Args)]
#[command(next_help_heading = "Grid")]
pub struct Launch {
    /// Run a kernel over this many workgroups [default: 1]
    #[arg(long, value_name = "X[,Y,Z]", value_parser = axes)]
    pub grid: Option<[u32; 3]>,
    /// The workitems of a workgroup [default: what the kernel requires, or one wave]
    #[arg(long, value_name = "X[,Y,Z]", value_parser = axes)]
    pub block: Option<[u32; 3]>,
    /// The kernel's next argument: a number, @FILE (raw or .npy), zeros:BYTES or lds:BYTES
    #[arg(long = "arg", value_name = "VALUE", allow_hyphen_values = true)]
    pub args: Vec<String>,
    /// Write the buffer of argument N, counted from 0: raw, or as an array if FILE ends in .npy
    #[arg(long, value_name = "N=FILE", value_parser = dump)]
    pub dump: Vec<(usize, PathBuf)>,
    /// Dynamic LDS after the kernel's own, as for extern __shared__
    #[arg(long, value_name = "BYTES")]
    pub lds: Option<u32>,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=gcn_emu::Fuzz::MAX_JOBS as i64))]
    pub jobs: Option<u16>,
}

/// How a search is shared among threads and machines.
#[derive(Args)]
pub struct Sharing {
    /// Choose what is tried; a seed and a count give the same result on any machine
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    pub seed: u64,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=gcn_emu::Fuzz::MAX_JOBS as i64))]
    pub jobs: Option<u16>,
    /// Take part I of N of the search; count from 0 or from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(u64, u64)>,
}

/// What fuzz and check share.
#[derive(Args)]
pub struct Search {
    /// Narrow an input to a type, as in s0:i24 or s1:u16
    #[arg(long = "in", value_name = "PLACE:TYPE", value_parser = typed)]
    pub inputs: Vec<(String, String)>,
    /// Stop after this many cases, such as 5000 or 1e9
    #[arg(long, value_name = "N", value_parser = count)]
    pub cases: Option<u64>,
    /// Stop after this long, such as 30, 500ms, 5m or 1h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time: Option<Duration>,
    /// Try every combination of the inputs
    #[arg(long, conflicts_with = "sweep")]
    pub exhaustive: bool,
    /// Try every value of one input, each with the hardest values of the others
    #[arg(long, value_name = "PLACE")]
    pub sweep: Option<String>,
    #[command(flatten)]
    pub sharing: Sharing,
    /// Write each counterexample to this folder, as a RON program
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Use narrower SIMD instructions: avx512, avx2 or baseline
    #[arg(long, value_name = "LEVEL", value_parser = simd)]
    pub simd: Option<SimdLevel>,
}

#[derive(Args)]
pub struct Fuzz {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Check {
    /// Test files, or folders of them
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
    /// Only the RUN lines for these processors
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub mcpu: Vec<String>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Hunt {
    /// IR files, or folders of them, whose functions to mutate [default: generate functions]
    pub paths: Vec<PathBuf>,
    /// Keep to integers, vectors, floats, control, memory, atomics, lanes or calls [default: all]
    #[arg(long, value_name = "AREA", value_delimiter = ',', conflicts_with = "paths")]
    pub only: Vec<String>,
    /// The processors [default: a dozen, from gfx600 to gfx1200]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub mcpu: Vec<String>,
    /// LLVM features, such as +wavefrontsize64
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// The target triple [default: amdgcn and amdgcn-amd-amdhsa by turns]
    #[arg(long, value_name = "TRIPLE")]
    pub mtriple: Option<String>,
    /// Stop after this long, such as 30, 10m or 1h [default: 1m]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time: Option<Duration>,
    /// Stop after this many programs, such as 5000 or 1e6
    #[arg(long, visible_alias = "count", alias = "cases", value_name = "N", value_parser = count)]
    pub programs: Option<u64>,
    #[command(flatten)]
    pub sharing: Sharing,
    /// Give each new finding a folder in this one
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Earlier findings, which are not reported again
    #[arg(long, value_name = "DIR")]
    pub known: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub compiler: Compiler,
}

#[derive(Args)]
pub struct Reduce {
    #[command(flatten)]
    pub reading: Reading,
    /// The function [default: the first that fails]
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Choose the inputs that are tried
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    pub seed: u64,
    /// Write the finding to this folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub compiler: Compiler,
}

#[derive(Args)]
pub struct Asm {
    #[command(flatten)]
    pub reading: Reading,
    /// Write raw binary to this file instead, or with - to standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Disasm {
    #[command(flatten)]
    pub reading: Reading,
    /// Print each instruction's bytes after it
    #[arg(long)]
    pub show_encoding: bool,
}

/// Reads the arguments. LLVM's own options may have one dash, as LLVM's tools allow.
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Cli {
    const LLVM_OPTIONS: [&str; 6] =
        ["-mcpu", "-mattr", "-mtriple", "-check-prefix", "-check-prefixes", "-show-encoding"];
    let (mut arguments, mut words) = (arguments.into_iter().peekable(), Vec::new());
    while let Some(mut word) = arguments.next_if(|word| word != "--") {
        if word.to_str().and_then(|text| text.split('=').next()).is_some_and(|name| LLVM_OPTIONS.contains(&name)) {
            word = [OsString::from("-"), word].into_iter().collect();
        }
        // What follows `--trace` may be the file, so only a number is taken for its lane.
        let is_lane =
            |next: &OsString| word == "--trace" && next.to_str().is_some_and(|text| text.parse::<usize>().is_ok());
        if let Some(lane) = arguments.next_if(is_lane) {
            word.extend([OsString::from("="), lane]);
        }
        words.push(word);
    }
    Cli::parse_from(words.into_iter().chain(arguments))
}
