//! Values that right code, which is nearly the same code, computes in the very same way.
//!
//! A value's shape is a hash of its operation, of its operands' shapes and of itself, so it does not depend on registers
//! or on the order of instructions. A value whose shape the right code also has is a twin. Where the two compute one
//! value in different ways, ours takes the other's shape, so that what follows can be twins again.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::alu::Func;
use crate::interpreter::{Dataflow, Making, NO_NODE, NodeId};
use crate::judge::Program;

type Shape = u64;

/// Whether nine tenths of their instructions have the same mnemonics.
pub(super) fn are_alike(programs: [&Program; 2]) -> bool {
    let mut counts = FxHashMap::<_, [usize; 2]>::default();
    for (side, program) in programs.into_iter().enumerate() {
        let code = &program.image.code;
        code.reachable(program.entry)
            .into_iter()
            .for_each(|at| counts.entry(code.instructions[at].op()).or_default()[side] += 1);
    }
    let [shared, all] = counts.values().fold([0; 2], |[shared, all], [a, b]| [shared + 2 * a.min(b), all + a + b]);
    10 * shared >= 9 * all || all - shared <= 2
}

/// `shapes` has those of the nodes before.
fn shape(flow: &Dataflow, id: NodeId, shapes: &[Shape]) -> Shape {
    let node = flow.node(id);
    let of = |source: NodeId| if source == NO_NODE { 0 } else { shapes[source as usize] };
    let operands = match node.making {
        Making::Alu(Func::Mov32 | Func::Mov64) if let Some(source) = flow.sources(id).next() => return of(source),
        Making::Start { .. } => FxBuildHasher.hash_one(node.cell()),
        Making::Pack { .. } => FxBuildHasher.hash_one(Vec::from_iter(flow.sources(id).map(of))),
        _ => FxBuildHasher.hash_one(node.inputs.map(of)),
    };
    let func = if let Making::Alu(func) = node.making { func as usize } else { 0 };
    FxBuildHasher.hash_one((std::mem::discriminant(&node.making), func, node.word, node.value, operands))
}

/// The shapes of the right code's run.
pub(super) struct Shapes {
    all: FxHashSet<Shape>,
    by_value: FxHashMap<(u64, u16, u32), Shape>,
}

impl Shapes {
    /// `item_of` tells which word of which instruction a node is.
    pub fn of(flow: &Dataflow, item_of: impl Fn(NodeId) -> u64) -> Self {
        let mut shapes = Vec::new();
        flow.ids().for_each(|id| shapes.push(shape(flow, id, &shapes)));
        let key = |id: NodeId| (item_of(id), flow.node(id).workitem, flow.node(id).value);
        Self { by_value: flow.ids().map(key).zip(shapes.iter().copied()).collect(), all: shapes.into_iter().collect() }
    }

    /// For each node of our run, whether it is a twin, or an equal that a twin goes on from. `equal` gives the right
    /// code's item with the same value as a node.
    pub fn twins(&self, flow: &Dataflow, mut equal: impl FnMut(NodeId) -> Option<u64>) -> Vec<bool> {
        // A copy stands or falls with its original.
        let (mut shapes, mut originals, mut is_twin) = (Vec::new(), Vec::new(), Vec::new());
        for id in flow.ids() {
            let (node, own) = (flow.node(id), shape(flow, id, &shapes));
            let copied = flow.sources(id).map(|source| source as usize).find(|&source| shapes[source] == own);
            let is_same = self.all.contains(&own);
            if is_same && copied.is_none() {
                flow.sources(id).for_each(|source| is_twin[originals[source as usize]] = true);
            }
            let theirs = (!is_same).then(|| self.by_value.get(&(equal(id)?, node.workitem, node.value))).flatten();
            shapes.push(theirs.copied().unwrap_or(own));
            originals.push(copied.filter(|_| theirs.is_none()).map_or(id as usize, |source| originals[source]));
            is_twin.push(is_same);
        }
        originals.into_iter().map(|original| is_twin[original]).collect()
    }
}
