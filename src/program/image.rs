//! Code that is ready to run, shared by every program made from it.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::assembly::Assembly;
use super::binding::Setting;
use super::descriptor::Descriptor;
use super::relocation::defined_elsewhere;
use crate::error::{Error, Result, suggestion};
use crate::isa::{Action, Instruction, Operand, Segment, Sgpr};
use crate::target::Target;
use crate::timing::{Latencies, Model};
use crate::wave::micro::Word;
use crate::wave::{Cell, Code, Constants, Storage, address};

/// The SGPRs of the calling convention.
const RETURN_ADDRESS: u8 = 30;
pub(crate) const STACK_POINTER: u8 = 32;

pub(crate) struct Image {
    pub assembly: Assembly,
    pub code: Code,
    by_name: FxHashMap<String, usize>,
    model: OnceLock<Model>,
}

impl Image {
    pub fn new(assembly: Assembly) -> Arc<Self> {
        // Only code that learns its own address can read itself. An instruction that is not modelled reads as zeros.
        let reads_itself = assembly
            .instructions
            .iter()
            .any(|instruction| instruction.op().is_some_and(|op| op.row().action == Action::GetPc));
        let encoded = (reads_itself || !assembly.bytes.is_empty())
            .then(|| assembly.bytes_with(|index, words| assembly.encode(index, words).or(Ok(()))));
        let bytes = encoded.and_then(Result::ok).unwrap_or_default();
        let unknown = assembly.external.iter().flat_map(|(field, name)| {
            field.clone().map(|offset| ((address::CODE + offset as u64) & !3, defined_elsewhere(name)))
        });
        let constants = Arc::new(Constants { start: address::CODE, bytes, unknown: unknown.collect() });
        let code = Code::new(assembly.target, assembly.instructions.clone(), assembly.offsets.clone(), constants);
        let by_name = assembly.symbols.iter().map(|symbol| (symbol.name.clone(), symbol.index)).collect();
        Arc::new(Self { assembly, code, by_name, model: OnceLock::new() })
    }

    pub fn target(&self) -> Target {
        self.code.target
    }

    /// The cycle model with default latencies.
    pub fn model(&self) -> &Model {
        self.model.get_or_init(|| {
            Model::new(&self.code.instructions, &self.code.offsets, self.target(), Latencies::default())
        })
    }

    /// The index of the instruction that a function or label names.
    pub fn entry(&self, name: &str) -> Result<usize> {
        self.by_name.get(name).copied().ok_or_else(|| {
            let symbols = &self.assembly.symbols;
            let mut hint = suggestion(name, symbols.iter().map(|symbol| &*symbol.name));
            let functions: Vec<&str> = self.assembly.functions.iter().take(9).map(|&at| &*symbols[at].name).collect();
            if hint.is_empty() && (1..9).contains(&functions.len()) {
                hint = format!("; the file has {}", functions.join(", "));
            }
            self.assembly.source.blame(Error::input(format!("there is no function or label `{name}`{hint}")))
        })
    }

    pub fn descriptor(&self, function: Option<&str>) -> Option<&Descriptor> {
        self.assembly.descriptors.get(function?)
    }

    /// Whether any of these instructions reads or writes the stack through a buffer descriptor at s[0:3].
    fn uses_stack_descriptor(&self, reachable: &[usize]) -> bool {
        reachable.iter().any(|&index| match self.code.instructions[index] {
            Instruction::VectorMemory(access) => {
                access.base == Operand::Sgpr(Sgpr(0)) && segment(access.op.row().action) == Some(Segment::Buffer)
            }
            _ => false,
        })
    }

    /// Whether the code from `entry` returns through `s[30:31]`.
    pub fn is_callable(&self, entry: usize) -> bool {
        let (mut jumps, mut reads_address) = (false, false);
        for index in self.code.reachable(entry) {
            jumps |= self.code.instructions[index].op().is_some_and(|op| op.row().action == Action::SetPc);
            for step in self.code.steps(index) {
                step.visit_words(|word| reads_address |= word == Word::Scalar(RETURN_ADDRESS), |_| {});
            }
        }
        jumps && reads_address
    }

    /// What a caller gives the function at `entry`.
    pub fn caller_settings(&self, entry: usize) -> Vec<Setting> {
        let target = self.target();
        let mut settings = vec![
            Setting::new(Storage::Scalars { first: RETURN_ADDRESS, count: 2 }, target, address::RETURN),
            Setting::new(Cell::Scalar(STACK_POINTER), target, address::STACK_POINTER.into()),
        ];
        if self.uses_stack_descriptor(&self.code.reachable(entry)) {
            settings.extend(stack_descriptor(target));
        }
        settings
    }
}

/// How a load or store forms its address.
pub(crate) fn segment(action: Action) -> Option<Segment> {
    if let Action::Load(transfer) | Action::Store(transfer) = action { Some(transfer.segment) } else { None }
}

/// The stack's buffer descriptor, in s[0:3].
pub(crate) fn stack_descriptor(target: Target) -> impl Iterator<Item = Setting> {
    (0..).zip(address::STACK_DESCRIPTOR).map(move |(slot, word)| Setting::new(Cell::Scalar(slot), target, word.into()))
}
