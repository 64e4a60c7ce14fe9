//! An input on which the code is wrong, confirmed on the interpreter.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use ruint::aliases::U256;

use super::harness::{Case, Harness, Judgement};
use crate::alu::Approximation;
use crate::error::Result;
use crate::judge::{Binding, Execution, Expectation, Finding, Program, Spec, Value, counted, findings, low_bits};
use crate::memory::Junk;
use crate::micro::{Place, Storage};
use crate::output::write_new;

/// The most inputs and findings that are printed.
const SHOWN_INPUTS: usize = 24;
const SHOWN_FINDINGS: usize = 4;

/// With more inputs than this that are 0, none is taken to matter.
const MAX_TRIED: usize = 24;

/// A failing input and what goes wrong on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// Each input's name and value.
    pub inputs: Vec<(String, Value)>,
    /// The names of those that are 0 and need not be, which the report leaves out.
    pub idle: Vec<String>,
    /// What is wrong.
    pub findings: Vec<Finding>,
    /// Whether the result would be right if the transcendental instructions and the dot products of floats were
    /// correctly rounded. How they round was measured only on GFX11 and GFX12.
    pub depends_on_approximation: bool,
    /// The arguments that, after the file, make `gcn-emu run` repeat it.
    pub replay: Vec<String>,
    program: Program,
}

/// `program` with what its closure asked for in `execution` written out as plain expectations.
fn frozen(mut program: Program, execution: &Execution) -> Program {
    if program.spec.take_if(|spec| spec.duties.is_none()).is_some() {
        let unmet = execution.unmet.iter();
        program
            .expectations
            .extend(unmet.map(|expected| Expectation::constant(expected.binding.place, expected.value)));
    }
    program
}

/// One input of a case.
struct Input {
    /// What [`Program::set`] takes, and what a report calls it.
    place: String,
    label: String,
    value: Value,
}

/// `assignments` with their memory cut into the elements that the IR loads, if those have one size.
fn in_elements(program: &Program, assignments: Vec<(String, Value)>) -> Vec<(String, Value)> {
    let mut sizes =
        program.spec.iter().flat_map(|spec| spec.facts()).flat_map(|facts| &facts.loads).map(|ty| ty.store_size());
    let size = sizes.next().filter(|&size| size.is_power_of_two() && sizes.all(|other| other == size));
    let (Some(size), None) = (size, program.old_code()) else { return assignments };
    let (mut others, mut bytes, regions) = (Vec::new(), BTreeMap::new(), program.regions(0));
    for (name, value) in &assignments {
        match name.parse::<Place>().map(|place| place.storage) {
            Ok(Storage::Memory { address, bits }) if !regions.is_reserved(address) => {
                bytes.extend((address..).zip(value.number.to_le_bytes::<32>()).take(bits as usize / 8))
            }
            _ => others.push((name.clone(), *value)),
        }
    }
    let mut firsts: Vec<u64> = bytes.keys().map(|address| address - address % size).collect();
    firsts.dedup();
    let element = |address: u64| {
        let byte = |at: u64| bytes.get(&at).copied().or((program.junk == Junk::ZEROS).then_some(0));
        let own: Vec<u8> = (address..address + size).map(byte).collect::<Option<_>>()?;
        let bits = 8 * size as u32;
        Some((
            Place::from(Storage::Memory { address, bits }).to_string(),
            Value::exact(U256::from_le_slice(&own), bits),
        ))
    };
    firsts
        .into_iter()
        .map(element)
        .collect::<Option<Vec<_>>>()
        .map_or(assignments, |elements| [others, elements].concat())
}

/// What `program`, which is one of the harness's cases, has been given.
fn inputs(harness: &Harness, program: &Program) -> Vec<Input> {
    let (pointers, target) = (program.pointers(&program.starting_workgroup(program.junk)), program.target());
    let input = |(place, value): (String, Value)| {
        let binding = program.binding(&place).ok();
        let value = value.as_float(binding.as_ref().and_then(|own| program.float_format(own, false)));
        let label = match binding.map(|binding| (binding.place.storage, binding)) {
            Some((storage @ Storage::Memory { address, bits }, Binding { name: None, .. })) => {
                let mut by_reference = program.duties().into_iter().flat_map(|duties| &duties.by_reference);
                let named = by_reference.find(|dword| dword.place.storage == storage).cloned();
                named.unwrap_or(Spec::memory(address, bits, &pointers, target)).label()
            }
            Some((_, binding)) => binding.label(),
            None => place.clone(),
        };
        Input { place, label, value }
    };
    let assignments = program.assignments(harness.program.settings.len(), harness.program.launch);
    in_elements(program, assignments).into_iter().map(input).collect()
}

impl Counterexample {
    /// With `is_thorough`, it finds out which inputs matter, and what part unset state and approximations have.
    pub(super) fn new(harness: &Harness, case: &Case, is_thorough: bool) -> Result<Self> {
        let (program, execution) = harness.execution(case);
        let judgement = Harness::judgement(&program, &execution);
        let inputs = inputs(harness, &program);
        let set = |input: &Input| ["--set".to_owned(), format!("{}={:#}", input.place, input.value)];
        let mut replay: Vec<String> = inputs.iter().flat_map(set).collect();
        if case.junk != Program::DEFAULT_JUNK {
            replay.push(format!("--junk={}", case.junk.0));
        }
        let zeros: Vec<&Input> = inputs.iter().filter(|input| input.value.number.is_zero()).collect();
        let is_idle = |input: &&&Input| {
            let fails = |value: U256| {
                let other = program.clone().set(&input.place, value & low_bits(input.value.bits()));
                other.is_ok_and(|other| {
                    Harness::judgement(&other, &harness.run(&other, Approximation::Hardware)) == judgement
                })
            };
            !crate::launch::Launch::has_field(&input.place)
                && (zeros.len() > MAX_TRIED || [U256::ONE, U256::MAX / U256::from(3)].into_iter().all(fails))
        };
        // To leave out one input would save no line.
        let idle: Vec<String> = zeros
            .iter()
            .filter(|_| is_thorough && zeros.len() > 1)
            .filter(is_idle)
            .map(|input| input.label.clone())
            .collect();
        Ok(Self {
            idle: if idle.len() > 1 { idle } else { Vec::new() },
            inputs: inputs.into_iter().map(|input| (input.label, input.value)).collect(),
            findings: match is_thorough {
                true => program.run()?.findings().to_vec(),
                false => findings(&program, std::slice::from_ref(&execution)),
            },
            depends_on_approximation: is_thorough
                && judgement == Judgement::Wrong
                && Harness::judgement(&program, &harness.run(&program, Approximation::Nearest)) != judgement,
            replay,
            program: frozen(program, &execution),
        })
    }

    /// The inputs of any case, but for those that are 0.
    pub(super) fn nonzero_inputs(harness: &Harness, case: &Case) -> Vec<(String, Value)> {
        let all = inputs(harness, &harness.program(case)).into_iter();
        all.filter(|input| !input.value.number.is_zero()).map(|input| (input.label, input.value)).collect()
    }

    /// A program that fails in this way, with the inputs set.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Writes a RON program that needs no other file into `folder`, under a name that is not taken.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let (folder, text) = (folder.as_ref(), self.program.to_ron());
        let function = self.program.function.as_deref().unwrap_or("counterexample");
        let stem: String =
            function.chars().take(100).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        write_new(folder, &format!("{stem}-{}", self.program.target()), ".ron", text.as_bytes())
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let idle: rustc_hash::FxHashSet<&String> = self.idle.iter().collect();
        let telling: Vec<_> = self.inputs.iter().filter(|(name, _)| !idle.contains(name)).collect();
        telling.iter().take(SHOWN_INPUTS).try_for_each(|(name, value)| writeln!(f, "  {name} = {value}"))?;
        if telling.len() > SHOWN_INPUTS {
            writeln!(
                f,
                "  and {}, which the replay has",
                counted((telling.len() - SHOWN_INPUTS) as u64, "more input")
            )?;
        }
        match (self.program.junk == Junk::ZEROS, &self.idle[..]) {
            (true, _) => writeln!(f, "  all else starts as 0")?,
            (false, []) => {}
            (false, few @ ([_, _] | [_, _, _] | [_, _, _, _])) => writeln!(f, "  {} are 0", few.join(", "))?,
            (false, many) => writeln!(f, "  {} are 0", counted(many.len() as u64, "other input"))?,
        }
        self.findings.iter().take(SHOWN_FINDINGS).try_for_each(|finding| writeln!(f, "  {finding}"))?;
        if self.findings.len() > SHOWN_FINDINGS {
            writeln!(f, "  and {}", counted((self.findings.len() - SHOWN_FINDINGS) as u64, "more finding"))?;
        }
        if self.depends_on_approximation {
            writeln!(
                f,
                "  this depends on how an approximate instruction rounds: correctly rounded, it gives the right result"
            )?;
        }
        Ok(())
    }
}
