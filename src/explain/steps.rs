//! From the nodes of a slice to its instructions, with what each wrote.

use indexmap::IndexMap;
use ruint::Uint;

use super::report::SliceStep;
use super::source_lines::SourceLines;
use super::{MAX_STEPS, Suspects};
use crate::interpreter::{Making, Node, NodeId};
use crate::judge::{Program, Spec, Value};
use crate::micro::{Cell, Place, Storage, scalar, vector};

/// One or two words that an instruction gives.
struct Output {
    /// Nothing for a step on the way, which no user can name.
    storage: Option<Storage>,
    value: Value,
    equals: Option<String>,
    parts_from: Option<(String, Value)>,
}

fn storage_of(node: &Node) -> Option<Storage> {
    let slice = node.slice.filter(|_| node.making != Making::Address)?;
    let (skip, bits) = (slice.shift / 8, slice.bits.next_power_of_two());
    match slice.cell {
        Cell::Scalar(scalar::TEMPORARY..) | Cell::Vector(..vector::VGPR) => None,
        Cell::Global(at) => Some(Storage::Memory { address: at + u64::from(skip), bits }),
        Cell::Private(at) => Some(Storage::Stack { address: at + skip, bits }),
        cell => Some(Place::from(cell).storage),
    }
}

/// The place of two words that lie side by side.
fn pair_of(low: Storage, high: Storage) -> Option<Storage> {
    use Storage::{Memory, Scalars, Vectors};
    match (low, high) {
        (Scalars { first, count: 1 }, Scalars { first: next, count: 1 }) if next == first + 1 && next < scalar::VCC => {
            Some(Scalars { first, count: 2 })
        }
        (Vectors { first, count: 1 }, Vectors { first: next, count: 1 }) if next == first + 1 => {
            Some(Vectors { first, count: 2 })
        }
        (Memory { address, bits: 32 }, Memory { address: next, bits: 32 }) if next == address + 4 => {
            Some(Memory { address, bits: 64 })
        }
        _ => None,
    }
}

impl Output {
    /// The IR's name for it, and the value that that has.
    fn in_ir(&self) -> Option<(&str, Value)> {
        self.parts_from
            .as_ref()
            .map(|(name, value)| (&**name, *value))
            .or(self.equals.as_deref().map(|name| (name, self.value)))
    }

    /// It and `high` as one, if they are the halves of one of the IR's values, or of a place that `is_operand`.
    fn joined(&self, high: &Self, is_operand: impl Fn(Storage) -> bool) -> Option<Self> {
        let join = |low: Value, high: Value| Value::exact(high.number << 32 | low.number, 64);
        let (storage, value) = (pair_of(self.storage?, high.storage?)?, join(self.value, high.value));
        let whole = self.in_ir().zip(high.in_ir()).and_then(|((name, low), (other, high))| {
            let name = name.strip_suffix("[31:0]").filter(|&name| other.strip_suffix("[63:32]") == Some(name))?;
            Some((name.to_owned(), join(low, high)))
        });
        let (equals, parts_from) = match (whole, self.parts_from.clone().or(high.parts_from.clone())) {
            (Some((name, right)), _) if right == value => (Some(name), None),
            (Some(whole), _) => (None, Some(whole)),
            (None, _) if !is_operand(storage) || self.equals.is_some() && high.equals.is_some() => return None,
            (None, Some(half)) => (None, Some(half)),
            (None, None) => (self.equals.clone().or(high.equals.clone()), None),
        };
        Some(Self { storage: Some(storage), value, equals, parts_from })
    }
}

impl Suspects<'_> {
    /// The instructions that made the nodes of a slice, and which of them made `suspect`.
    pub(super) fn steps(
        &mut self,
        program: &Program,
        slice: &[NodeId],
        suspect: Option<NodeId>,
    ) -> (Vec<SliceStep>, Option<usize>) {
        let (flow, own) = (self.flow, self.workitem);
        let key = |node: &Node| (node.time, Some(node.workitem).filter(|&workitem| node.has_lane && workitem != own));
        let mut groups = IndexMap::<_, Vec<NodeId>>::new();
        for &id in slice.iter().filter(|&&id| flow.node(id).is_computed()) {
            groups.entry(key(flow.node(id))).or_default().push(id);
        }
        groups.sort_keys();
        let marked = suspect.and_then(|id| groups.get_index_of(&key(flow.node(id))));
        let (count, first) = (groups.len(), marked.unwrap_or(groups.len()).saturating_sub(MAX_STEPS / 4));
        let is_kept = |at: usize| {
            count <= MAX_STEPS || (first..first + MAX_STEPS / 2).contains(&at) || at >= count - MAX_STEPS / 2
        };
        let (pointers, lines) = (program.pointers(self.glossary.start()), SourceLines::of(program));
        let label = |storage: Storage| match storage {
            Storage::Memory { address, bits } => Spec::memory(address, bits, &pointers, program.target()).label(),
            _ => Place::from(storage).to_string(),
        };
        let mut steps = Vec::new();
        for (_, ((time, lane), ids)) in groups.into_iter().enumerate().filter(|(at, _)| is_kept(*at)) {
            let mut step =
                SliceStep::new(program.image.assembly.site(flow.node(ids[0]).instruction as usize), time, &lines);
            step.lane = lane.map(usize::from);
            for output in self.outputs(program, &ids, &step.site.text) {
                step.writes.extend(output.storage.map(|storage| (label(storage), output.value)));
                step.equals.extend(output.equals.filter(|name| !step.equals.contains(name)));
                step.parts_from = step.parts_from.take().or(output.parts_from);
            }
            let branch = ids.iter().map(|&id| flow.node(id)).find(|node| node.making == Making::Branch);
            step.writes.extend(branch.map(|node| ("taken".to_owned(), Value::exact(Uint::from(node.value), 1))));
            steps.push(step);
        }
        (steps, marked.map(|marked| (0..marked).filter(|&at| is_kept(at)).count()))
    }

    /// What one instruction, whose nodes are `ids`, gives.
    fn outputs(&mut self, program: &Program, ids: &[NodeId], text: &str) -> Vec<Output> {
        let mut outputs: Vec<Output> = Vec::new();
        // The last words of an instruction are its results, and those before are steps on the way.
        for &id in ids.iter().rev() {
            let (node, found) = (self.flow.node(id), self.find(id));
            let storage = storage_of(node);
            let is_result = storage.is_some() && outputs.iter().all(|later| later.storage != storage);
            if is_result || storage.is_none() && (outputs.is_empty() || node.is_flag()) {
                let bits = storage.map_or(32, |storage| Place::from(storage).bits(program.target()).min(32));
                outputs.push(Output {
                    storage,
                    value: Value::exact(Uint::from(node.value), bits),
                    equals: found.in_ir.map(|item| self.glossary.name(item)),
                    parts_from: found.parts_from.map(|(item, value)| (self.glossary.name(item), value)),
                });
            }
        }
        let is_pair = outputs.len() == 2;
        let is_operand = |storage: Storage| match storage {
            Storage::Memory { .. } => is_pair,
            _ => text.contains(&Place::from(storage).to_string()),
        };
        let mut joined: Vec<Output> = Vec::new();
        for output in outputs.into_iter().rev() {
            match joined.last_mut().and_then(|low| Some((low.joined(&output, is_operand)?, low))) {
                Some((whole, low)) => *low = whole,
                None => joined.push(output),
            }
        }
        joined
    }
}
