//! Which unset state an undefined result comes from.

use super::Program;
use super::binding::Binding;
use super::execution::Execution;
use super::spec::Spec;
use crate::interpreter::{Dataflow, Making, NodeId};
use crate::micro::{Cell, Place};

const MAX_NODES: usize = 1 << 18;

/// How many of the cells that feed a result are tried, and how many are named.
const MAX_TRIED: usize = 24;
const MAX_NAMED: usize = 3;

/// Why `result` differs from one fill to the next, in words that follow the finding.
pub(super) fn cause(program: &Program, execution: &Execution, result: &Binding, workitem: usize) -> Option<String> {
    let (code, start) = (&program.image.code, &execution.start);
    let mut flow = Dataflow::of(code, start.clone(), MAX_NODES);
    flow.stop.as_ref()?;
    let mut roots = flow.finals(&result.slices, workitem);
    let is_unset = |id: &NodeId| flow.node(*id).making == Making::Start { is_set: false };
    if roots.iter().any(is_unset) {
        return Some(
            if roots.iter().all(is_unset) { "nothing writes it" } else { "nothing writes a part of it" }.to_owned(),
        );
    }
    let mut feeding = flow.slice(&roots, None, |_| false);
    roots = flow.ids().filter(|&id| flow.node(id).steers()).collect();
    feeding.extend(flow.slice(&roots, None, |_| false));

    // Most junk that is read does no harm, so each cell is tried with other contents.
    let (value, pointers, mut names) = (result.read(&execution.end, workitem), program.pointers(start), Vec::new());
    for node in feeding.iter().filter(|id| is_unset(id)).map(|&id| flow.node(id)).take(MAX_TRIED) {
        let (cell, owner) = (node.cell()?, usize::from(node.workitem));
        let unset: u32 = (0..32).map(|bit| 1 << bit).filter(|&bit| !start.is_known(cell, owner, bit)).sum();
        let changes = |other: u32| {
            let mut group = start.clone();
            group.set_cell(cell, owner, other, unset);
            group.run(code, 2 * execution.end.executed(), &mut vec![(); start.waves.len()]);
            result.read(&group, workitem) != value
        };
        let place = match cell {
            Cell::Global(address) => Spec::memory(address, 32, &pointers, program.target()).label(),
            _ => Place::from(cell).to_string(),
        };
        let name = if unset == u32::MAX { place } else { format!("bits {unset:#010x} of {place}") };
        if names.len() < MAX_NAMED && !names.contains(&name) && [!node.value, 0, u32::MAX].into_iter().any(changes) {
            names.push(name);
        }
    }
    match &names[..] {
        [] => (start.waves.len() > 1).then(|| "it may depend on which wave runs first".to_owned()),
        _ => Some(format!("it comes from {}, which nothing has set", names.join(" and "))),
    }
}
