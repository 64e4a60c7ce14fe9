//! Code that is ready to run, shared by every program made from it.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::assembly::{Assembly, Origin};
use super::descriptor::Descriptor;
use super::relocation::defined_elsewhere;
use crate::error::{Error, Result, suggestion};
use crate::isa::Action;
use crate::micro::probe::Probes;
use crate::micro::{Code, Constants, address};
use crate::target::Target;
use crate::timing::{AsmInputs, Latencies, Model};

pub(crate) struct Image {
    pub assembly: Assembly,
    pub code: Code,
    by_name: FxHashMap<String, usize>,
    asm_inputs: AsmInputs,
    model: OnceLock<Model>,
}

impl Image {
    pub fn new(assembly: Assembly) -> Arc<Self> {
        Self::probed(assembly, &Probes::default(), Vec::new())
    }

    pub fn probed(assembly: Assembly, probes: &Probes, asm_inputs: AsmInputs) -> Arc<Self> {
        // Only code that learns its own address can read itself. An instruction that is not modelled reads as zeros.
        let reads_itself = assembly.instructions.iter().any(|instruction| instruction.action() == Some(Action::GetPc));
        let encoded = (reads_itself || !assembly.bytes.is_empty())
            .then(|| assembly.bytes_with(|index, words| assembly.encode(index, words).or(Ok(()))));
        let bytes = encoded.and_then(Result::ok).unwrap_or_default();
        let unknown = assembly.external.iter().flat_map(|(field, name)| {
            field.clone().map(|offset| ((address::CODE + offset as u64) & !3, defined_elsewhere(name)))
        });
        let constants = Arc::new(Constants { start: address::CODE, bytes, unknown: unknown.collect() });
        let code =
            Code::new(assembly.target, assembly.instructions.clone(), assembly.offsets.clone(), constants, probes);
        let by_name = assembly.symbols.iter().map(|symbol| (symbol.name.clone(), symbol.index)).collect();
        Arc::new(Self { assembly, code, by_name, asm_inputs, model: OnceLock::new() })
    }

    pub fn target(&self) -> Target {
        self.code.target
    }

    /// The cycle model with default latencies.
    pub fn model(&self) -> &Model {
        self.model.get_or_init(|| self.model_with(Latencies::default()))
    }

    pub fn model_with(&self, latencies: Latencies) -> Model {
        let is_encoded = !matches!(self.assembly.origin, Origin::Text(_));
        Model::new(&self.code.instructions, &self.code.offsets, self.target(), is_encoded, latencies)
            .with_asm(self.asm_inputs.clone())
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
}
