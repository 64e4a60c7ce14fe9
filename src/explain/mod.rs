//! From a wrong result to the instruction that is likely to blame.
//!
//! The failing run is followed as a [`Dataflow`], and sliced backward from what is wrong. Each value of the slice is
//! then looked for among the values that are known to be right: those of the IR, and those of any other code that is
//! right on this input. One case is full of chance equalities, so two values count as the same only if they also agree
//! on some sampled cases; with right code that is nearly the same, `twins` has a sharper test. The suspect is the first value that has no equal, and that reaches the wrong result through
//! values that have none.

mod report;
mod source_lines;
mod steps;
mod twins;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::report::{Explanation, SliceStep};
use self::values::{Glossary, Match};
use crate::error::Result;
use crate::interpreter::{Dataflow, Making, Node, NodeId};
use crate::judge::{Finding, FindingKind, Program, Trail};
use crate::micro::{Cell, first_lane};

/// A longer run is not explained.
const MAX_NODES: usize = 1 << 21;

/// Of a longer slice, only the steps about the suspect and the last ones are kept.
const MAX_STEPS: usize = 2000;

impl Program {
    /// Runs the program and, if it is wrong, traces that back through the instructions that led to it.
    pub fn explain(&self) -> Result<Option<Explanation>> {
        self.explain_beside(&[])
    }

    /// Like [`Self::explain`], with the help of the first of `others` that is right on this input. Each is other
    /// code that is bound to the same IR. The IR alone has no values for the steps within one of its instructions,
    /// such as a division.
    pub fn explain_beside(&self, others: &[Program]) -> Result<Option<Explanation>> {
        self.explain_among(others.iter().map(|other| (other.code_file(), other.clone())))
    }

    /// Each of `others` comes with what to call it. No more are taken than are needed.
    pub(crate) fn explain_among(&self, others: impl Iterator<Item = (String, Program)>) -> Result<Option<Explanation>> {
        let outcome = self.run()?;
        let wrong: Vec<&Finding> = outcome.findings().iter().filter(|found| found.kind < FindingKind::Hazard).collect();
        let Some(first) = wrong.iter().find_map(|finding| finding.trail.as_ref()) else {
            let hazard = outcome.findings().iter().find(|finding| finding.kind == FindingKind::Hazard);
            return Ok(hazard.map(|hazard| Explanation::of_hazard(self, hazard)));
        };
        let trails: Vec<&Trail> = wrong
            .iter()
            .filter_map(|finding| finding.trail.as_ref())
            .filter(|trail| trail.junk == first.junk)
            .collect();
        let start = self.starting_workgroup(first.junk);
        let mut flow = Dataflow::of(&self.image.code, start.clone(), MAX_NODES);
        let is_whole = flow.stop.is_some();
        let result = trails.iter().find(|trail| !trail.slices.is_empty());
        let mut roots = result.filter(|_| is_whole).map_or(Vec::new(), |it| flow.finals(&it.slices, it.workitem));
        roots.retain(|&root| flow.node(root).is_computed());
        let mut glossary = Glossary::new(self, &start, &flow, others);

        // An instruction at fault is followed where it first does something that the right code does not.
        let at_fault = trails.iter().find_map(|trail| trail.instruction).map(|index| {
            let own =
                flow.ids().filter(|&id| flow.node(id).instruction as usize == index && flow.node(id).is_computed());
            let own: Vec<NodeId> = own.collect();
            own.iter().copied().find(|&id| !glossary.find(flow.node(id), 0).is_equal).or(own.last().copied())
        });
        roots.extend(at_fault.flatten());
        // Memory belongs to no lane, so the lane is the one that stored to it.
        let by_root = roots.iter().map(|&root| flow.node(root)).find(|node| node.has_lane).map(|node| node.workitem);
        let first_on = first_lane(start.waves[0].exec());
        let named = result.filter(|trail| trail.slices[0].cell.has_lanes()).map(|trail| trail.workitem);
        let workitem = by_root.unwrap_or(named.unwrap_or(first_on) as u16);

        let mut suspects =
            Suspects { flow: &flow, glossary: &mut glossary, workitem, matches: FxHashMap::default(), twins: None };
        let is_undefined = wrong.iter().all(|finding| finding.kind == FindingKind::Undefined);
        let suspect = suspects.first(&roots, is_undefined);
        if roots.is_empty() {
            roots.extend(flow.ids().rfind(|&id| flow.node(id).steers()).filter(|_| suspect.is_none()));
        }
        roots.extend(suspect);
        let (steps, marked) = suspects.steps(self, &flow.slice(&roots, Some(workitem), |_| false), suspect);
        let has_lanes = start.waves.len() > 1 || roots.iter().any(|&root| flow.node(root).has_lane) || named.is_some();
        Ok(Some(Explanation {
            subject: result.map(|trail| trail.label.clone()),
            lane: has_lanes.then_some(workitem.into()),
            is_whole: is_whole && steps.len() < MAX_STEPS,
            steps,
            suspect: marked,
            references: glossary.references(),
        }))
    }
}

/// Weighs the nodes of the failing run, as one workitem sees them.
struct Suspects<'a> {
    flow: &'a Dataflow,
    glossary: &'a mut Glossary,
    workitem: u16,
    matches: FxHashMap<NodeId, Match>,
    /// With right code that is nearly the same, which nodes are right for being computed as there.
    twins: Option<Vec<bool>>,
}

impl Suspects<'_> {
    fn find(&mut self, id: NodeId) -> Match {
        *self.matches.entry(id).or_insert_with(|| self.glossary.find(self.flow.node(id), self.workitem))
    }

    /// The nodes that have no equal, and lead to `roots` through others that have none.
    fn strangers(&mut self, roots: &[NodeId]) -> Vec<NodeId> {
        let (flow, lane) = (self.flow, Some(self.workitem));
        let mut is_known = |id: NodeId| {
            !flow.node(id).is_computed()
                || self.twins.as_ref().map(|twins| twins[id as usize]).unwrap_or_else(|| self.find(id).is_equal)
        };
        let reached = flow.slice(roots, lane, &mut is_known);
        reached.into_iter().filter(|&id| !is_known(id)).collect()
    }

    /// Where the code first parts from what is known to be right.
    fn first(&mut self, roots: &[NodeId], is_undefined: bool) -> Option<NodeId> {
        let (flow, has_code) = (self.flow, self.glossary.has_code());
        if self.glossary.references().is_empty() {
            return None;
        }
        self.twins = self.glossary.shapes.take().map(|shapes| shapes.twins(flow, |id| self.find(id).in_code));
        // A wrong branch or address does its harm through what is then not written.
        let is_placing = |id: NodeId| flow.is_shared_store(id) && (has_code || roots.is_empty());
        let stores = flow.ids().filter(|&id| is_placing(id)).map(|id| flow.node(id).inputs[0]);
        let steering: Vec<NodeId> = flow.ids().filter(|&id| flow.node(id).steers()).chain(stores).collect();
        let (direct, indirect) = (self.strangers(roots), self.strangers(&steering));

        if self.twins.is_some() {
            // With no stranger, what is wrong is that something was left undone after the last right value.
            return direct.into_iter().chain(indirect).min().or(roots.iter().copied().max());
        }
        let reads_unset = |&id: &NodeId| {
            let is_unset = |source: &Node| {
                source.making == Making::Start { is_set: false }
                    && matches!(source.cell(), Some(Cell::Scalar(_) | Cell::Vector(_)))
            };
            is_undefined && flow.sources(id).any(|source| is_unset(flow.node(source)))
        };
        if let Some(reader) = direct.iter().copied().find(reads_unset) {
            return Some(reader);
        }

        // Strongest is a value that equals one of the IR's wherever the code is right, but not here.
        let all = direct.iter().chain(&indirect).copied();
        let parted = all.clone().filter(|&id| self.find(id).parts_from.is_some()).min();
        let candidates = match parted {
            Some(parted) if has_code => self.strangers(&[parted]),
            Some(parted) => return Some(parted),
            None if has_code || direct.is_empty() => all.collect(),
            None => direct,
        };
        // With only the IR to go by, the steps within its instructions are strangers too. Those that also feed a
        // right value are not to blame, and nor is a constant.
        let mut vouched = FxHashSet::default();
        if !has_code {
            let before = flow.slice(&[roots, &steering].concat(), Some(self.workitem), |_| false);
            let right: Vec<NodeId> = before.into_iter().filter(|&id| self.find(id).is_equal).collect();
            vouched.extend(flow.slice(&right, Some(self.workitem), |_| false));
        }
        let is_constant = |id: NodeId| !has_code && flow.sources(id).next().is_none();
        let first = candidates.iter().copied().filter(|&id| !vouched.contains(&id) && !is_constant(id)).min();
        first.or(candidates.into_iter().min())
    }
}
