//! Cases on which old code is no guide, though it ends well: the source of both would be undefined there.

use rustc_hash::FxHashMap;

use super::old_code::OldCode;
use crate::alu::Func;
use crate::interpreter::{Dataflow, Making, NodeId, Workgroup};
use crate::memory::Trouble;
use crate::micro::{Cell, Code, Micro, address, lanes_of};
use crate::term::Format;

/// Of a longer run, only the start is looked at.
const MAX_NODES: usize = 1 << 19;

/// What a node costs, in about nanoseconds.
const NODE_WORK: u64 = 100;

/// A close look at one run of the old code, from which the new code differs.
pub(super) struct Inquiry<'a> {
    code: &'a Code,
    flow: Dataflow,
    is_alone: bool,
    /// What gave the results, and the stores.
    outputs: Vec<NodeId>,
    /// The formats of the floats that arithmetic has given: by a result's number, its word and the workitem, and by address.
    pub result_nans: FxHashMap<(usize, usize, usize), Format>,
    pub stored_nans: FxHashMap<u64, Format>,
}

impl<'a> Inquiry<'a> {
    pub fn new(old: &'a OldCode, start: Workgroup) -> Self {
        let code = &old.program.image.code;
        let workitems: Vec<usize> =
            start.waves.iter().flat_map(|wave| lanes_of(wave.exec()).map(|lane| wave.first_workitem + lane)).collect();
        let mut flow = Dataflow::of(code, start, MAX_NODES);
        let formats = flow.nan_formats(code);
        let format = |id: &NodeId| *formats.get(*id as usize)?;
        let mut outputs: Vec<NodeId> = flow.ids().filter(|&id| flow.is_shared_store(id)).collect();
        let address = |id: &NodeId| if let Cell::Global(at) = flow.node(*id).cell()? { Some(at) } else { None };
        let stored_nans = outputs.iter().filter_map(|id| address(id).zip(format(id))).collect();
        let mut result_nans = FxHashMap::default();
        for (number, result) in old.results().enumerate() {
            for (&workitem, (word, slice)) in
                workitems.iter().flat_map(|at| result.slices.iter().enumerate().map(move |it| (at, it)))
            {
                let finals = flow.finals(&[*slice], workitem);
                result_nans.extend(finals.iter().find_map(format).map(|format| ((number, word, workitem), format)));
                outputs.extend(finals);
            }
        }
        Self { code, flow, is_alone: workitems.len() <= 1, outputs, result_nans, stored_nans }
    }

    /// Why a difference shows nothing. `other_lanes` is the new code's wave size.
    pub fn excuse(&self, other_lanes: usize) -> Trouble {
        let is_atomic = |id: NodeId| {
            let node = self.flow.node(id);
            matches!(self.code.steps(node.instruction as usize).get(usize::from(node.step)), Some(Micro::Atomic(_)))
        };
        match () {
            () if self.flow.divides_by_zero(&self.outputs) => Trouble::UNDEFINED,
            () if !self.is_alone && races(&self.flow, self.flow.end.target.lanes().min(other_lanes), is_atomic) => {
                Trouble::RACE
            }
            () => Trouble::empty(),
        }
    }

    pub fn work(&self) -> u64 {
        NODE_WORK * self.flow.nodes.len() as u64
    }
}

impl Dataflow {
    /// Whether a node is an integer made a float.
    pub fn is_conversion(&self, id: NodeId) -> bool {
        matches!(self.node(id).making, Making::Alu(Func::CvtF32U32 | Func::CvtF32I32 | Func::CvtF32Ubyte))
    }

    /// If a node is the reciprocal that an integer division starts with, the conversions of the divisor's words.
    pub fn divisor(&self, id: NodeId) -> Option<Vec<NodeId>> {
        /// The words of a wide divisor are added up as floats first.
        const DEPTH: usize = 4;
        if !matches!(self.node(id).making, Making::Alu(Func::RcpIflagF32 | Func::RcpF32)) {
            return None;
        }
        let (mut found, mut open) = (Vec::new(), vec![id]);
        for _ in 0..DEPTH {
            let (words, others): (Vec<_>, _) =
                open.iter().flat_map(|&id| self.sources(id)).partition(|&source| self.is_conversion(source));
            found.extend(words);
            open = others;
        }
        Some(found).filter(|found| !found.is_empty())
    }

    /// Whether any of `outputs` comes from an integer division by zero. A float that is divided by an integer starts
    /// alike, but its quotient is not made an integer again, and is well defined.
    pub fn divides_by_zero(&self, outputs: &[NodeId]) -> bool {
        let is_by_zero = |id: NodeId| self.node(id).value == f32::INFINITY.to_bits() && self.divisor(id).is_some();
        if !self.ids().any(is_by_zero) {
            return false;
        }
        let mut integers = self.slice(outputs, None, |_| false);
        integers.retain(|&id| matches!(self.node(id).making, Making::Alu(Func::CvtU32F32 | Func::CvtI32F32)));
        self.slice(&integers, None, |_| false).into_iter().any(is_by_zero)
    }
}

/// Whether two workitems use a byte between barriers, in instructions that a compiler may put in either order.
/// The lanes of one wave may rely on their order in LDS, as code with no barriers does.
fn races(flow: &Dataflow, lanes: usize, is_atomic: impl Fn(NodeId) -> bool) -> bool {
    #[derive(Clone, Copy, PartialEq)]
    struct Usage {
        time: u32,
        /// The workitem or, in LDS, the wave.
        owner: usize,
        bits: u32,
        stores: bool,
        is_atomic: bool,
    }
    /// Past this many, the uses of a dword are those of a table that all read.
    const KEPT: usize = 8;
    let mut uses = FxHashMap::<(u64, u16), Vec<Usage>>::default();
    flow.ids().any(|id| {
        let node = flow.node(id);
        let slice = match node.making {
            Making::Load => flow.node(node.inputs[0]).slice,
            Making::Store => node.slice,
            _ => None,
        };
        let Some((Cell::Global(at), bits)) = slice.map(|slice| (slice.cell, slice.mask())) else { return false };
        let is_lds = at == address::local(at as u32);
        let owner = usize::from(node.workitem) / if is_lds { lanes } else { 1 };
        let new =
            Usage { time: node.time, owner, bits, stores: node.making == Making::Store, is_atomic: is_atomic(id) };
        let earlier = uses.entry((at, node.epoch)).or_default();
        let meets = |old: &Usage| old.owner != owner && old.time != new.time && old.bits & bits != 0;
        let conflicts = |old: &Usage| (old.stores || new.stores) && !(old.is_atomic && new.is_atomic);
        let is_race = earlier.iter().any(|old| meets(old) && conflicts(old));
        if earlier.len() < KEPT || new.stores && earlier.len() < 2 * KEPT {
            earlier.push(new);
        }
        is_race
    })
}
