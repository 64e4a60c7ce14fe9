//! Which of the old code's inputs, results and stores are floats.

use std::collections::BTreeSet;

use super::study::{Run, Study};
use super::words::Words;
use crate::alu::Func;
use crate::convention::Interface;
use crate::interpreter::{Making, NO_NODE, NodeId};
use crate::ir::Facts;
use crate::isa;
use crate::judge::{Role, format_of};
use crate::micro::{Cell, address};
use crate::term::Format;

impl Words<'_> {
    /// The words that float arithmetic takes as they are, each with the shift and the format of a float in it.
    pub fn floats(&self) -> Vec<(usize, u32, Format)> {
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        for (run, id) in self.study.nodes() {
            let (node, ty) =
                (run.flow.node(id), run.flow.float_types(&self.study.program.image.code, id).map(|[_, source]| source));
            let Some(format) = ty.and_then(format_of).filter(|_| seen.insert((node.instruction, node.step))) else {
                continue;
            };
            let shifts: &[u32] = if ty == Some(isa::Type::PackedF16) { &[0, 16] } else { &[0] };
            for word in [0, 2, 4].into_iter().flat_map(|input| self.carried(run, node.inputs[input], false)) {
                let is_whole = format != Format::Double || self.joined.contains(&(word + 1));
                found.extend(shifts.iter().filter(|_| is_whole).map(|&shift| (word, shift, format)));
            }
        }
        found
    }
}

/// Notes which results and stores come straight from float arithmetic.
pub(super) fn note_formats(study: &Study, interface: &Interface, facts: &mut Facts) {
    let format = |run: &Run, mut id: NodeId| {
        // Through moves, and the merging of a half into its register.
        while id != NO_NODE {
            let node = run.flow.node(id);
            id = match node.making {
                Making::Alu(Func::Mov32 | Func::Select32) => node.inputs[0].min(node.inputs[2]),
                Making::Alu(Func::Bfi) => node.inputs[2],
                Making::Move => node.inputs[0],
                Making::Store | Making::Load => node.inputs[1],
                _ => {
                    return run
                        .flow
                        .float_types(&study.program.image.code, id)
                        .and_then(|[result, _]| format_of(result));
                }
            };
        }
        None
    };
    for number in 0..interface.results.len() {
        let mut words = study.runs.iter().flat_map(|run| run.results[number].iter().map(move |&id| format(run, id)));
        let first = words.next().flatten();
        facts.result_formats.push(first.filter(|_| words.all(|other| other == first)));
    }
    let is_result = |run: &Run, id: NodeId| {
        let is_lds = matches!(run.flow.node(id).cell(), Some(Cell::Global(at)) if at >= address::END);
        run.flow.is_shared_store(id) && !(is_lds && interface.role == Role::Kernel)
    };
    facts.stored_formats.extend(study.nodes().filter(|(run, id)| is_result(run, *id)).map(|(run, id)| format(run, id)));
}
