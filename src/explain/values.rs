//! The values that are known to be right, and which of them a value of the code is.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::MAX_NODES;
use super::twins::{Shapes, are_alike};
use crate::convention::naming_values;
use crate::fuzz::samples;
use crate::interpreter::{Dataflow, Making, Node, Workgroup};
use crate::ir::NamedValue;
use crate::judge::{Program, Value};
use crate::micro::{first_lane, lanes_of};

/// How many cases are sampled, how many workitems of each are looked at, and how long a sample's run may be.
const SAMPLES: usize = 12;
const FOLLOWED: usize = 4;
const SAMPLE_NODES: usize = 1 << 19;

/// The places of the two references.
const IR: usize = 0;
const CODE: usize = 1;

/// One word that an instruction gives, each time that it runs.
type Item = u64;

/// A workitem or, with `false`, the first of a wave.
type Owner = (u16, bool);

fn item_of(node: &Node) -> Item {
    // A start is no instruction's, so each is an item of its own.
    match node.cell().filter(|_| !node.is_computed()) {
        Some(cell) => std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, cell) | 1 << 63,
        None => u64::from(node.instruction) << 16 | u64::from(node.step) << 8 | u64::from(node.word),
    }
}

/// The values that each item takes in one run, in order.
#[derive(Default)]
struct Series {
    lanes: usize,
    /// What is added to the number of one of our workitems.
    offset: u16,
    values: FxHashMap<(Item, Owner), Vec<u32>>,
}

impl Series {
    /// Of the workitems that have values of their own, it keeps those in `followed`, or else all.
    fn new(
        lanes: usize,
        offset: usize,
        all: impl Iterator<Item = (Item, Owner, u32)>,
        followed: Option<&[u16]>,
    ) -> Self {
        let mut series = Self { lanes, offset: offset as u16, values: FxHashMap::default() };
        let is_kept = |(workitem, has_lane): Owner| {
            !has_lane || followed.is_none_or(|followed| followed.contains(&workitem.wrapping_sub(offset as u16)))
        };
        all.filter(|(_, owner, _)| is_kept(*owner))
            .for_each(|(item, owner, value)| series.values.entry((item, owner)).or_default().push(value));
        series
    }

    fn of_run(flow: &Dataflow, offset: usize, followed: Option<&[u16]>) -> Self {
        let all = flow.nodes.iter().map(|node| (item_of(node), (node.workitem, node.has_lane), node.value));
        Self::new(flow.end.target.lanes(), offset, all, followed)
    }

    fn owners(&self, workitem: u16) -> [Owner; 2] {
        let own = workitem + self.offset;
        [(own, true), (own - own % self.lanes as u16, false)]
    }

    fn get(&self, item: Item, workitem: u16) -> &[u32] {
        self.owners(workitem).iter().find_map(|owner| self.values.get(&(item, *owner))).map_or(&[], Vec::as_slice)
    }
}

/// The runs of the IR, or of some right code: on the failing case, and on each sample.
struct Reference {
    name: String,
    case: Series,
    samples: Vec<Series>,
    /// The IR's names for its items.
    names: Vec<NamedValue>,
    /// The items that have a value in the failing case.
    by_value: FxHashMap<(Owner, u32), Vec<Item>>,
    /// The masks of the items' widths.
    masks: BTreeSet<u32>,
}

impl Reference {
    /// `run` gives the series for a program and its start.
    fn new(
        name: String,
        names: Vec<NamedValue>,
        (program, start): (&Program, &Workgroup),
        samples: &[Sample],
        run: impl Fn(&Program, &Workgroup, Option<&[u16]>) -> Series,
    ) -> Self {
        let (case, mut by_value) = (run(program, start, None), FxHashMap::<_, Vec<Item>>::default());
        for (&(item, owner), values) in &case.values {
            for &value in values {
                let items = by_value.entry((owner, value)).or_default();
                items.extend(Some(item).filter(|item| items.last() != Some(item)));
            }
        }
        let samples = samples.iter().map(|one| run(&one.program, &one.start, Some(&one.followed))).collect();
        let mut reference = Self { name, case, samples, names, by_value, masks: BTreeSet::from([u32::MAX]) };
        reference.masks.extend((0..reference.names.len() as Item).map(|item| reference.mask(item)).collect::<Vec<_>>());
        reference
    }

    /// The bits of a register that hold an item. A flag has all of them.
    fn mask(&self, item: Item) -> u32 {
        let bits = self.names.get(item as usize).map_or(32, |value| value.bits);
        if bits == 1 { u32::MAX } else { u32::MAX >> (32 - bits) }
    }
}

struct Sample {
    program: Program,
    start: Workgroup,
    followed: Vec<u16>,
    is_right: bool,
    /// The code's own values.
    own: Series,
}

/// What is known of one of the code's values.
#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    /// Whether any value that is known to be right is the same.
    pub is_equal: bool,
    /// The value of the IR that it equals, unless both are constants, which many are.
    pub in_ir: Option<Item>,
    /// That of the right code.
    pub in_code: Option<Item>,
    /// One that it equals only where the code is right, and what that is here.
    pub parts_from: Option<(Item, Value)>,
}

pub(super) struct Glossary {
    start: Workgroup,
    own: Series,
    samples: Vec<Sample>,
    /// The IR's, and the right code's.
    references: [Option<Reference>; 2],
    /// Those of the right code, if it is nearly the same as ours.
    pub shapes: Option<Shapes>,
    /// Whether one of our items agrees with one of a reference's, on all samples or on the right ones.
    agreements: FxHashMap<(usize, Item, Item, bool), bool>,
    /// The items of the IR that each of ours agrees with on the right samples.
    usual: FxHashMap<Item, Vec<Item>>,
}

/// Whether each of `ours` is among `theirs`. Flags are too few for that to mean much, so they must keep in step.
fn is_within(ours: &[u32], theirs: &[u32], mask: u32) -> bool {
    if ours.len() <= theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a & mask == *b) {
        return true;
    }
    let theirs: rustc_hash::FxHashSet<u32> = theirs.iter().copied().collect();
    !(theirs.len() > 1 && theirs.iter().all(|&value| value <= 1))
        && ours.iter().all(|value| theirs.contains(&(value & mask)))
}

impl Glossary {
    /// For the run `flow` of `program` from `start`.
    pub fn new(
        program: &Program,
        start: &Workgroup,
        flow: &Dataflow,
        mut others: impl Iterator<Item = (String, Program)>,
    ) -> Self {
        let is_right =
            |(_, other): &(String, Program)| other.is_right_from(other.start_like(program, start, start.memory.junk).0);
        let right = program.old_code().map(|old| ("the old code".to_owned(), old.program.clone()));
        let right = right.or_else(|| others.find(is_right));
        let named = naming_values(program);
        let sample = |(program, is_right): (Program, bool)| {
            let start = program.starting_workgroup(program.junk);
            let on = start
                .waves
                .iter()
                .flat_map(|wave| lanes_of(wave.exec()).map(|lane| (wave.first_workitem + lane) as u16));
            let on: Vec<u16> = on.collect();
            let followed: Vec<u16> = on.iter().copied().step_by(on.len().div_ceil(FOLLOWED) | 1).collect();
            let flow = Dataflow::of(&program.image.code, start.clone(), SAMPLE_NODES);
            let own = Series::of_run(&flow, 0, Some(&followed));
            flow.stop.map(|_| Sample { program, start, followed, is_right, own })
        };
        let sampled = if named.is_some() || right.is_some() { samples(program, 2 * SAMPLES) } else { Vec::new() };
        let samples: Vec<Sample> = sampled.into_iter().filter_map(sample).take(SAMPLES).collect();
        let ir = named.map(|spec| {
            let names = spec.facts().map(|facts| facts.named_values.clone()).unwrap_or_default();
            Reference::new("the IR".to_owned(), names, (program, start), &samples, |program, start, followed| {
                let all = program.values_of(&spec, start).into_iter();
                Series::new(
                    start.target.lanes(),
                    0,
                    all.map(|(item, owner, value)| (item.into(), owner, value)),
                    followed,
                )
            })
        });
        let alike = right
            .as_ref()
            .map(|(_, right)| right)
            .filter(|right| right.target().lanes() == start.target.lanes() && are_alike([program, right]));
        let shapes = alike.map(|right| {
            let flow =
                Dataflow::of(&right.image.code, right.start_like(program, start, start.memory.junk).0, MAX_NODES);
            Shapes::of(&flow, |id| item_of(flow.node(id)))
        });
        let code = right.map(|(name, right)| {
            Reference::new(name, Vec::new(), (program, start), &samples, |program, start, followed| {
                let (start, seating) = right.start_like(program, start, start.memory.junk);
                let most = if followed.is_some() { SAMPLE_NODES } else { MAX_NODES };
                Series::of_run(&Dataflow::of(&right.image.code, start, most), seating.offset, followed)
            })
        });
        let (own, agreements, usual) = (Series::of_run(flow, 0, None), FxHashMap::default(), FxHashMap::default());
        Self { start: start.clone(), own, samples, references: [ir, code], shapes, agreements, usual }
    }

    pub fn start(&self) -> &Workgroup {
        &self.start
    }

    pub fn has_code(&self) -> bool {
        self.references[CODE].is_some()
    }

    /// What the values are known from.
    pub fn references(&self) -> Vec<String> {
        self.references.iter().flatten().map(|reference| reference.name.clone()).collect()
    }

    /// The name of an item of the IR.
    pub fn name(&self, item: Item) -> String {
        self.references[IR].as_ref().map_or(String::new(), |ir| ir.names[item as usize].name.clone())
    }

    /// Whether no sample tells two items apart, and some sample has both if any has ours.
    fn agree(&mut self, which: usize, [ours, theirs]: [Item; 2], only_right: bool) -> bool {
        let Some(reference) = &self.references[which] else { return false };
        *self.agreements.entry((which, ours, theirs, only_right)).or_insert_with(|| {
            let samples =
                self.samples.iter().zip(&reference.samples).filter(|(sample, _)| sample.is_right || !only_right);
            let pairs = samples.flat_map(|(sample, series)| {
                sample.followed.iter().map(move |&workitem| {
                    // In a loop, all that follows a fault is wrong, so only the first time round tells.
                    let own = sample.own.get(ours, workitem);
                    (if sample.is_right { own } else { &own[..own.len().min(1)] }, series.get(theirs, workitem))
                })
            });
            let mut ran = pairs.filter(|(ours, _)| !ours.is_empty()).peekable();
            let has_run = ran.peek().is_some();
            // The IR has no value where it is poison, or on a path where the code only speculates.
            let mut both = ran.filter(|(_, theirs)| !theirs.is_empty() || which == CODE).peekable();
            (both.peek().is_some() || !has_run) && both.all(|(ours, own)| is_within(ours, own, reference.mask(theirs)))
        })
    }

    /// What a node of the failing run is. One for a whole wave is looked at from `workitem`, if that is in the wave.
    pub fn find(&mut self, node: &Node, workitem: u16) -> Match {
        let (item, wave) = (item_of(node), usize::from(node.workitem) / self.own.lanes);
        let first_on = node.workitem + first_lane(self.start.waves[wave].exec()) as u16;
        let is_there = usize::from(workitem) / self.own.lanes == wave && workitem >= first_on;
        let workitem = if node.has_lane { node.workitem } else { [first_on, workitem][usize::from(is_there)] };
        let [in_ir, in_code] = [IR, CODE].map(|which| {
            let reference = self.references[which].as_ref()?;
            let mut candidates = Vec::new();
            for (owner, &mask) in
                reference.masks.iter().rev().flat_map(|mask| reference.case.owners(workitem).map(|it| (it, mask)))
            {
                let items = reference.by_value.get(&(owner, node.value & mask)).into_iter().flatten().copied();
                let first = candidates.len();
                candidates.extend(items.filter(|&item| reference.mask(item) == mask));
                candidates[first..].sort_unstable();
            }
            candidates.into_iter().find(|&theirs| self.agree(which, [item, theirs], false))
        });
        let is_mask = matches!(node.making, Making::Pack { .. }) || node.steers();
        let parts_from = if in_ir.is_none() && !is_mask { self.parts_from(node, workitem) } else { None };
        let is_telling = in_ir.is_some() && !is_mask && (self.samples.is_empty() || self.variety(item, false) > 1);
        Match { in_ir: in_ir.filter(|_| is_telling), is_equal: in_ir.or(in_code).is_some(), in_code, parts_from }
    }

    /// How many values one of our items takes in all the samples, or in the right ones.
    fn variety(&self, item: Item, only_right: bool) -> usize {
        let samples = self.samples.iter().filter(|sample| sample.is_right || !only_right);
        let seen =
            samples.flat_map(|sample| sample.followed.iter().flat_map(|&workitem| sample.own.get(item, workitem)));
        seen.collect::<BTreeSet<_>>().len()
    }

    fn parts_from(&mut self, node: &Node, workitem: u16) -> Option<(Item, Value)> {
        let (item, count) = (item_of(node), self.references[IR].as_ref()?.names.len());
        if !self.usual.contains_key(&item) {
            // To agree on fewer values is no more than chance.
            let (variety, is_flag) = (self.variety(item, true), node.is_flag());
            let count = if variety >= if is_flag { 2 } else { 3 } { count as Item } else { 0 };
            let mut usual: Vec<Item> = (0..count).filter(|&theirs| self.agree(IR, [item, theirs], true)).collect();
            usual.retain(|&theirs| {
                self.references[IR].iter().all(|ir| (ir.names[theirs as usize].bits == 1) == is_flag)
            });
            self.usual.insert(item, usual);
        }
        let (ir, ours) = (self.references[IR].as_ref()?, self.own.get(item, workitem));
        let turn = ours.iter().position(|&value| value == node.value)?;
        let usual = self.usual[&item].iter().map(|&theirs| (theirs, ir.case.get(theirs, workitem)));
        let is_equal = |(theirs, values): (Item, &[u32])| values.contains(&(node.value & ir.mask(theirs)));
        let (theirs, values) =
            usual.clone().find(|(_, values)| !values.is_empty()).filter(|_| !usual.clone().any(is_equal))?;
        let value = ruint::Uint::from(values[turn.min(values.len() - 1)]);
        Some((theirs, Value::exact(value, ir.names[theirs as usize].bits)))
    }
}
