//! What a reduced failure is made of, so that larger programs with the same cause are known without reducing them.

use super::reduce::Failing;
use super::signature::{crash_site, listing_clues};
use super::trial::{BugKind, Setup, Symptom};

bitflags::bitflags! {
    /// Classes of types that a back end treats alike.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Types: u16 {
        const VECTOR = 1;
        const I1 = 1 << 1;
        const I8 = 1 << 2;
        const I16 = 1 << 3;
        const I32 = 1 << 4;
        const I64 = 1 << 5;
        /// Three registers or more, all of them full.
        const WIDE = 1 << 6;
        /// Any other width: below 32 bits, and above.
        const ODD = 1 << 7;
        const ODD64 = 1 << 12;
        const HALF = 1 << 8;
        const BFLOAT = 1 << 9;
        const FLOAT = 1 << 10;
        const DOUBLE = 1 << 11;
        /// A pointer into a buffer.
        const BUFFER = 1 << 13;
        /// A vector of one element.
        const SINGLE = 1 << 14;
        /// An argument of a call that is passed in an SGPR.
        const INREG = 1 << 15;
    }
}

impl Types {
    fn of_word(word: &str) -> Self {
        match word {
            "x" => Self::VECTOR,
            "i1" => Self::I1,
            "i8" => Self::I8,
            "i16" => Self::I16,
            "i32" => Self::I32,
            "i64" => Self::I64,
            "half" => Self::HALF,
            "bfloat" => Self::BFLOAT,
            "float" => Self::FLOAT,
            "double" => Self::DOUBLE,
            _ => match word.strip_prefix('i').and_then(|bits| bits.parse::<u32>().ok()) {
                Some(bits @ 65..) if bits.is_multiple_of(32) => Self::WIDE,
                Some(33..) => Self::ODD64,
                Some(_) => Self::ODD,
                None => Self::empty(),
            },
        }
    }

    pub fn name(self) -> String {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect::<Vec<_>>().join("-")
    }
}

/// An instruction without its operands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Step {
    /// Its opcode, or its intrinsic without `llvm.` and the types.
    pub operation: String,
    pub types: Types,
}

impl Step {
    fn of(line: &str) -> Option<Self> {
        // A kernel's arguments are loaded, which is work too.
        let instruction = line
            .strip_prefix("  ")
            .or(line.strip_prefix("define amdgpu_").filter(|rest| rest.starts_with("kernel")))?;
        let instruction = instruction.split_once(" = ").map_or(instruction, |(_, right)| right);
        let operation = match instruction.split_once("@llvm.") {
            Some((_, call)) => {
                let is_type = |part: &str| {
                    ["i", "f", "bf", "v", "p"].iter().any(|kind| {
                        part.strip_prefix(kind).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
                    })
                };
                call.split('(').next()?.split('.').take_while(|part| !is_type(part)).collect::<Vec<_>>().join(".")
            }
            None => instruction.split(' ').find(|word| !word.ends_with("tail"))?.to_owned(),
        };
        // An index or a mask says nothing of the data.
        let data = if operation.ends_with("element") || operation == "shufflevector" {
            instruction.split(',').next()?
        } else {
            instruction
        };
        let rare = [("addrspace(7)", Types::BUFFER), ("<1 x", Types::SINGLE), (" inreg", Types::INREG)];
        let rare = rare.into_iter().filter(|(text, _)| data.contains(text)).map(|(_, types)| types);
        Some(Self {
            operation,
            types: data.split([' ', ',', '(', ')', '<', '>', ']']).map(Types::of_word).chain(rare).collect(),
        })
    }

    /// Whether its operation is one of `names`, which may end with `*`.
    pub fn is_among(&self, names: &[&str]) -> bool {
        names.iter().any(|name| {
            name.strip_suffix('*').map_or(*name == self.operation, |start| self.operation.starts_with(start))
        })
    }
}

/// The instructions of a function's text, and one named `loop` if it jumps back.
pub(super) fn steps(text: &str) -> Vec<Step> {
    let loops = text.match_indices("label %").any(|(at, start)| {
        let label = text[at + start.len()..].split([',', ' ', '\n']).next().unwrap_or("");
        text[..at].contains(&format!("\n{label}:"))
    });
    let loops = loops.then(|| Step { operation: "loop".to_owned(), types: Types::empty() });
    text.lines().filter_map(Step::of).chain(loops).collect()
}

/// What the programs that meet one cause have in common.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pattern {
    kind: BugKind,
    uses_global_isel: bool,
    is_unoptimised: bool,
    steps: Vec<Step>,
    /// The site of a crash, or else the clues of the listing.
    marks: Vec<String>,
}

fn marks(symptom: &Symptom) -> Vec<String> {
    match symptom {
        Symptom::Tool(failure) => vec![crash_site(failure)],
        Symptom::Code(_, listing) => listing_clues(listing).into_iter().map(str::to_owned).collect(),
    }
}

impl Pattern {
    /// That of a case that has been cut down, and which `needs_level` or not.
    pub fn new(failing: &Failing, needs_level: bool) -> Self {
        let mut steps = steps(&failing.case.text);
        // A hang is reduced in few steps, and costs so much that it pays to avoid more than causes it.
        let is_hang = failing.symptom.kind() == BugKind::Hang;
        // How the result leaves matters only if there is nothing else.
        if steps.len() > 1 {
            steps.retain(|step| step.operation != "ret" && !(is_hang && step.operation == "kernel"));
        }
        Self {
            kind: failing.symptom.kind(),
            uses_global_isel: failing.setup.uses_global_isel(),
            is_unoptimised: needs_level && !is_hang && failing.setup.level() == "-O0",
            steps,
            marks: marks(&failing.symptom),
        }
    }

    pub fn kind(&self) -> BugKind {
        self.kind
    }

    /// Whether a program with these steps could meet the cause.
    pub fn is_in(&self, setup: &Setup, steps: &[Step]) -> bool {
        self.steps.iter().all(|step| steps.contains(step))
            && self.uses_global_isel == setup.uses_global_isel()
            && (!self.is_unoptimised || setup.level() == "-O0")
    }

    /// Whether a failure that has not been reduced most likely has this cause.
    pub fn explains(&self, failing: &Failing, steps: &[Step]) -> bool {
        self.kind == failing.symptom.kind() && self.is_in(&failing.setup, steps) && {
            let found = marks(&failing.symptom);
            self.marks.iter().all(|mark| found.contains(mark))
        }
    }
}
