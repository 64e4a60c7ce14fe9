//! A run as a graph: each word that a step wrote, and the words that it came from.
//!
//! There is a node for each lane, so values are followed from lane to lane, through memory and between waves.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dispatch::Stop;
use super::execute::Flow;
use super::wave::Wave;
use super::workgroup::Workgroup;
use crate::alu::Func;
use crate::micro::address::{self, Access, Address};
use crate::micro::{Alu, BitSlice, Cell, Code, Micro, Rare, Word, lanes_of, scalar};

/// A node's position. Each comes after those that it came from.
pub(crate) type NodeId = u32;

/// In place of an input that is a constant, or is not used.
pub(crate) const NO_NODE: NodeId = NodeId::MAX;

/// The most that a node has: the parts of an address, or three pairs of words and MODE.
const INPUTS: usize = 7;
/// The [`Node::word`] of a flag, which follows a value's two, and that of an address.
const FLAG: u8 = 2;
const ADDRESS: u8 = 3;

/// How a node's value came about, and what its inputs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Making {
    /// It was there at the start, and was set or is junk.
    Start { is_set: bool },
    /// The low and high word of each argument, and then MODE.
    Alu(Func),
    /// A word, and what chose its lane or its register.
    Move,
    /// A word of a lane mask.
    Unpack,
    /// The `count` nodes just before it, which are the flags of its lanes.
    Pack { count: u8 },
    /// [`Access::parts`]. The value is the low word of the address.
    Address,
    /// The address, and what wrote each byte.
    Load,
    /// The address, and the data.
    Store,
    /// The words that it tests.
    Branch,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub making: Making,
    pub value: u32,
    /// Where the value is put, or the first bits that an address leads to.
    pub slice: Option<BitSlice>,
    /// Whose value it is. One of the whole wave goes by the wave's first workitem.
    pub workitem: u16,
    pub has_lane: bool,
    /// The instruction's index, the step's number in it, and which of the step's words this is.
    pub instruction: u32,
    pub step: u8,
    pub word: u8,
    /// How many instructions had run before.
    pub time: u32,
    /// How many barriers its wave had passed.
    pub epoch: u16,
    pub inputs: [NodeId; INPUTS],
}

impl Node {
    pub fn cell(&self) -> Option<Cell> {
        self.slice.map(|slice| slice.cell)
    }

    /// Whether it decides which instructions run, or for which lanes.
    pub fn steers(&self) -> bool {
        self.making == Making::Branch
            || self.is_computed() && matches!(self.cell(), Some(Cell::Scalar(slot)) if slot & !1 == scalar::EXEC)
    }

    /// Whether it is a carry, or a lane's bit of a comparison.
    pub fn is_flag(&self) -> bool {
        self.word == 2 && matches!(self.making, Making::Alu(_) | Making::Move)
    }

    pub fn is_computed(&self) -> bool {
        !matches!(self.making, Making::Start { .. })
    }
}

/// The graph of one run.
pub(crate) struct Dataflow {
    pub nodes: Vec<Node>,
    pub end: Workgroup,
    /// Nothing if the run was cut short.
    pub stop: Option<Stop>,
    /// What last wrote each byte of a cell, by the workitem that owns it.
    writers: FxHashMap<(Cell, u16), [NodeId; 4]>,
    /// A node of the step that is running, with no value or inputs yet.
    blank: Node,
    /// The nodes of that step which write, and so must wait until it has run.
    pending: Vec<NodeId>,
}

/// Whether each word of the result comes from the same word of the arguments alone.
fn is_wordwise(func: Func) -> bool {
    use Func::*;
    matches!(func, Mov64 | Select64 | Not64 | And64 | Or64 | Xor64 | AndNot64 | OrNot64)
}

fn slices_at(address: Address, bits: u32) -> Vec<BitSlice> {
    match address {
        Address::Global(at) => BitSlice::global(at, bits).collect(),
        Address::Local(at) => BitSlice::global(address::local(at), bits).collect(),
        Address::Private(at) => BitSlice::private(at, bits).collect(),
        Address::OutOfRange | Address::Fault(_) | Address::Unsupported(_) => Vec::new(),
    }
}

fn bytes_in(slice: BitSlice) -> std::ops::Range<usize> {
    slice.shift as usize / 8..(slice.shift + slice.bits).div_ceil(8) as usize
}

impl Dataflow {
    /// Runs `start` to its end, or until there are `most_nodes`.
    pub fn of(code: &Code, start: Workgroup, most_nodes: usize) -> Self {
        let blank = Node {
            making: Making::Move,
            value: 0,
            slice: None,
            workitem: 0,
            has_lane: false,
            instruction: 0,
            step: 0,
            word: 0,
            time: 0,
            epoch: 0,
            inputs: [NO_NODE; INPUTS],
        };
        let mut epochs = vec![0u16; start.waves.len()];
        let (nodes, writers, pending) = Default::default();
        let mut flow = Self { nodes, end: start, stop: None, writers, blank, pending };
        // Some instructions make no node, and a loop may have only those.
        while flow.stop.is_none() && flow.nodes.len().max(flow.blank.time as usize) < most_nodes {
            let number = match flow.end.schedule() {
                Ok(number) => number,
                Err(stop) => return Self { stop: Some(stop), ..flow },
            };
            flow.blank.epoch = epochs[number];
            match flow.execute(code, number) {
                Flow::Next => flow.end.waves[number].pc += 1,
                Flow::Jump(target) => flow.end.waves[number].pc = target,
                Flow::Stop(stop) if stop == Stop::Barrier || stop.is_proper() => {
                    flow.end.stops[number] = Some(stop);
                    epochs[number] = epochs[number].wrapping_add(1);
                }
                Flow::Stop(stop) => flow.stop = Some(stop),
            }
            flow.blank.time += 1;
        }
        flow
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone + use<> {
        0..self.nodes.len() as NodeId
    }

    /// Whether a node is a store to global memory or LDS.
    pub fn is_shared_store(&self, id: NodeId) -> bool {
        self.node(id).making == Making::Store && matches!(self.node(id).cell(), Some(Cell::Global(_)))
    }

    /// What a node came from.
    pub fn sources(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        let node = self.node(id);
        let count = if let Making::Pack { count } = node.making { count.into() } else { 0 };
        (id - count..id).chain(node.inputs.into_iter().filter(|&input| input != NO_NODE))
    }

    /// The nodes that gave some bits their final value, as a workitem sees them.
    pub fn finals(&mut self, slices: &[BitSlice], workitem: usize) -> Vec<NodeId> {
        let mut found: Vec<NodeId> = slices.iter().flat_map(|&slice| self.writers_of(slice, workitem)).collect();
        found.dedup();
        found
    }

    /// All that `roots` came from, in order, going no further back than a node that `stops`.
    /// Of a lane mask that one lane takes its bit from, only that bit is followed.
    pub fn slice(&self, roots: &[NodeId], lane: Option<u16>, mut stops: impl FnMut(NodeId) -> bool) -> Vec<NodeId> {
        let (mut seen, mut open) = (FxHashSet::default(), Vec::new());
        open.extend(roots.iter().map(|&root| (root, lane.filter(|_| self.node(root).steers()))));
        while let Some((id, lane)) = open.pop() {
            if !seen.insert((id, lane)) || stops(id) {
                continue;
            }
            let node = self.node(id);
            let lane = match node.making {
                Making::Unpack => Some(node.workitem),
                _ => lane.filter(|_| !node.has_lane),
            };
            let is_other_lane = |source: NodeId| {
                matches!(node.making, Making::Pack { .. })
                    && lane.is_some_and(|lane| self.node(source).workitem != lane)
            };
            open.extend(self.sources(id).filter(|&source| !is_other_lane(source)).map(|source| (source, lane)));
        }
        let mut ids: Vec<NodeId> = seen.into_iter().map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    fn execute(&mut self, code: &Code, number: usize) -> Flow {
        let steps = self.end.waves[number].steps(code);
        self.blank.instruction = self.end.waves[number].pc as u32;
        for (position, step) in steps.iter().enumerate() {
            self.blank.step = position as u8;
            self.note(number, step);
            let Workgroup { waves, memory, .. } = &mut self.end;
            let flow = waves[number].run_step(code, memory, step, &mut ());
            self.settle();
            if !matches!(flow, Flow::Next) {
                return flow;
            }
        }
        Flow::Next
    }

    fn owner(&self, cell: Cell, workitem: usize) -> u16 {
        let lanes = self.end.target.lanes();
        (match cell {
            Cell::Global(_) => 0,
            Cell::Scalar(_) => workitem / lanes * lanes,
            Cell::Vector(_) | Cell::Private(_) => workitem,
        }) as u16
    }

    /// What wrote each byte of a slice. Bytes that nothing has written get a node for their start.
    fn writers_of(&mut self, slice: BitSlice, workitem: usize) -> Vec<NodeId> {
        let (cell, owner) = (slice.cell, self.owner(slice.cell, workitem));
        let mut bytes = self.writers.get(&(cell, owner)).copied().unwrap_or([NO_NODE; 4]);
        if bytes[bytes_in(slice)].contains(&NO_NODE) {
            let start = self.nodes.len() as NodeId;
            self.nodes.push(Node {
                making: Making::Start { is_set: self.end.is_known(cell, workitem, slice.mask()) },
                value: self.end.cell(cell, workitem),
                slice: Some(BitSlice::whole(cell)),
                workitem: owner,
                has_lane: cell.has_lanes(),
                ..self.blank
            });
            bytes = bytes.map(|writer| if writer == NO_NODE { start } else { writer });
            self.writers.insert((cell, owner), bytes);
        }
        let mut found = bytes[bytes_in(slice)].to_vec();
        found.dedup();
        found
    }

    fn read(&mut self, word: Word, workitem: usize) -> NodeId {
        let Some(cell) = word.cell() else { return NO_NODE };
        match self.writers.get(&(cell, self.owner(cell, workitem))) {
            Some(bytes) => bytes[0],
            None => self.writers_of(BitSlice::whole(cell), workitem)[0],
        }
    }

    fn value(&self, word: Word, workitem: usize) -> u32 {
        match (word, word.cell()) {
            (Word::Const(value), _) => value,
            (_, cell) => cell.map_or(0, |cell| self.end.cell(cell, workitem)),
        }
    }

    fn add(&mut self, making: Making, (workitem, has_lane): (usize, bool), inputs: &[NodeId]) -> &mut Node {
        let mut node = Node { making, workitem: workitem as u16, has_lane, ..self.blank };
        node.inputs.iter_mut().zip(inputs).for_each(|(slot, input)| *slot = *input);
        self.nodes.push_mut(node)
    }

    fn write(&mut self, making: Making, (dst, word): (Word, usize), workitem: usize, inputs: &[NodeId]) {
        let Some(cell) = dst.cell() else { return };
        self.pending.push(self.nodes.len() as NodeId);
        let node = self.add(making, (self.owner(cell, workitem).into(), cell.has_lanes()), inputs);
        (node.slice, node.word) = (Some(BitSlice::whole(cell)), word as u8);
    }

    /// Gives the step's nodes their values, now that it has run.
    fn settle(&mut self) {
        for id in std::mem::take(&mut self.pending) {
            let Node { slice: Some(slice), workitem, making, word, .. } = *self.node(id) else { continue };
            let value = (self.end.cell(slice.cell, workitem.into()) & slice.mask()) >> slice.shift;
            let is_flag = matches!(making, Making::Alu(_)) && word == FLAG;
            self.nodes[id as usize].value = if is_flag { (value != 0).into() } else { value };
            let key = (slice.cell, self.owner(slice.cell, workitem.into()));
            self.writers.entry(key).or_insert([NO_NODE; 4])[bytes_in(slice)].fill(id);
        }
    }

    /// Makes the nodes of a step that wave `number` is about to run.
    fn note(&mut self, number: usize, step: &Micro) {
        let wave: &Wave = &self.end.waves[number];
        let (first, exec, lanes) = (wave.first_workitem, wave.exec(), wave.target.lanes());
        let workitems = |is_vector: bool| lanes_of(if is_vector { exec } else { 1 }).map(move |lane| first + lane);
        match *step {
            Micro::Alu(ref alu) => workitems(alu.is_vector()).for_each(|workitem| self.note_alu(alu, workitem)),
            Micro::Unpack { dst, mask } => {
                for workitem in workitems(true) {
                    let word = self.read(mask[(workitem - first) / 32], workitem);
                    self.write(Making::Unpack, (dst, 0), workitem, &[word]);
                }
            }
            Micro::Pack { dst, flag } => {
                for (word, dst) in dst.into_iter().enumerate().filter(|(_, dst)| dst.cell().is_some()) {
                    let own = workitems(true).filter(|workitem| (workitem - first) / 32 == word);
                    let flags: Vec<_> = own.map(|workitem| (workitem, self.read(flag, workitem))).collect();
                    for &(workitem, source) in &flags {
                        let value = (self.value(flag, workitem) != 0).into();
                        let node = self.add(Making::Move, (workitem, true), &[source]);
                        node.value = value;
                        node.word = FLAG;
                    }
                    self.write(Making::Pack { count: flags.len() as u8 }, (dst, word), first, &[]);
                }
            }
            Micro::ReadLane { dst, src, lane } => {
                let from = lane.map_or(exec.trailing_zeros(), |lane| self.value(lane, first)) as usize % lanes;
                let inputs = [self.read(src, first + from), self.read(lane.unwrap_or(Word::ZERO), first)];
                self.write(Making::Move, (dst, 0), first, &inputs);
            }
            Micro::WriteLane { dst, src, lane } => {
                let inputs = [src, lane].map(|word| self.read(word, first));
                let workitem = first + self.value(lane, first) as usize % lanes;
                self.write(Making::Move, (Word::Vector(dst), 0), workitem, &inputs);
            }
            Micro::Permute(ref permute) => {
                let selectors: Vec<u32> = (0..lanes).map(|lane| self.value(permute.selector(), first + lane)).collect();
                let sources = permute.sources(&selectors, exec).map(usize::from);
                for workitem in workitems(true) {
                    let source = Some(sources[workitem - first]).filter(|&lane| lane < lanes);
                    let word = source.map_or(NO_NODE, |lane| self.read(permute.src, first + lane));
                    let inputs = [word, self.read(permute.selector(), workitem)];
                    self.write(Making::Move, (permute.dst, 0), workitem, &inputs);
                }
            }
            Micro::Memory(ref access) => {
                for workitem in workitems(!access.is_scalar()) {
                    let (at, address) = self.note_address(access, workitem);
                    let slices = slices_at(address, 8 * u32::from(access.bytes));
                    if access.store {
                        let data = self.read(access.data, workitem);
                        self.note_store(&slices, (workitem, !access.is_scalar()), &[at, data]);
                    } else {
                        self.note_load(&slices, (access.data, 0), workitem, at);
                    }
                }
            }
            Micro::Atomic(ref atomic) => {
                for workitem in workitems(!atomic.access.is_scalar()) {
                    let (at, address) = self.note_address(&atomic.access, workitem);
                    for word in 0..usize::from(atomic.access.bytes / 4) {
                        let slices = slices_at(address.plus(4 * word as u32), 32);
                        let mut inputs = vec![at];
                        inputs.extend(atomic.operands.map(|pair| self.read(pair[word], workitem)));
                        inputs.extend(self.note_load(&slices, (atomic.result[word], word), workitem, at));
                        self.note_store(&slices, (workitem, !atomic.access.is_scalar()), &inputs);
                    }
                }
            }
            Micro::Branch { test: pair @ [Word::Scalar(_), _], .. } | Micro::Jump(pair) => {
                let inputs = pair.map(|word| self.read(word, first));
                let is_set = pair.into_iter().any(|word| self.value(word, first) != 0);
                let goes = if let Micro::Branch { if_zero, .. } = *step { is_set != if_zero } else { true };
                self.add(Making::Branch, (first, false), &inputs).value = goes.into();
            }
            Micro::Rare(ref rare) if let Rare::Relative { dst, dst_offset, src, src_offset } = **rare => {
                let Some(dst) = dst.offset_by(wave.scalar(dst_offset), wave.target) else { return };
                let from = src.read_at(wave.scalar(src_offset), wave.target);
                for workitem in workitems(dst.is_vector()) {
                    let inputs = [from, src_offset, dst_offset];
                    let inputs = inputs.map(|word| self.read(word, workitem));
                    self.write(Making::Move, (dst, 0), workitem, &inputs);
                }
            }
            Micro::Rare(_) => {
                let (mut read, mut written) = (Vec::new(), Vec::new());
                step.visit_words(|word| read.push(word), |word| written.push(word));
                let inputs: Vec<NodeId> = read.into_iter().map(|word| self.read(word, first)).collect();
                written.into_iter().zip(0..).for_each(|dst| self.write(Making::Move, dst, first, &inputs));
            }
            Micro::Branch { .. } | Micro::Barrier | Micro::End | Micro::Trap | Micro::FunctionEnd => {}
        }
    }

    fn note_alu(&mut self, alu: &Alu, workitem: usize) {
        let (signature, mut inputs) = (alu.func.signature(), [NO_NODE; INPUTS]);
        // A selection comes from the side that it takes.
        let is_selection = matches!(alu.func, Func::Select32 | Func::Select64);
        let passed_over = is_selection.then(|| usize::from(self.value(alu.args[2][0], workitem) == 0));
        for (arg, pair) in alu.args.iter().enumerate().filter(|(arg, _)| Some(*arg) != passed_over) {
            for (word, &source) in pair.iter().enumerate().take(signature.args[arg]) {
                inputs[2 * arg + word] = self.read(source, workitem);
            }
        }
        if signature.float {
            inputs[6] = self.read(Word::MODE, workitem);
        }
        for (word, dst) in alu.results.into_iter().enumerate() {
            let mut own = inputs;
            if is_wordwise(alu.func) && word < 2 {
                (0..3).filter(|&arg| signature.args[arg] == 2).for_each(|arg| own[2 * arg + 1 - word] = NO_NODE);
            }
            self.write(Making::Alu(alu.func), (dst, word), workitem, &own);
        }
    }

    fn note_address(&mut self, access: &Access, workitem: usize) -> (NodeId, Address) {
        let inputs = access.parts.map(|part| self.read(part, workitem));
        let address = access.locate(access.parts.map(|part| self.value(part, workitem)), self.end.target);
        let node = self.add(Making::Address, (workitem, !access.is_scalar()), &inputs);
        node.word = ADDRESS;
        node.slice = slices_at(address, 8 * u32::from(access.bytes.min(4))).first().copied();
        node.value = match address {
            Address::Global(at) => at as u32,
            Address::Private(at) | Address::Local(at) => at,
            Address::OutOfRange | Address::Fault(_) | Address::Unsupported(_) => 0,
        };
        (self.nodes.len() as NodeId - 1, address)
    }

    /// Gives what wrote the bytes that it loads.
    fn note_load(&mut self, slices: &[BitSlice], dst: (Word, usize), workitem: usize, at: NodeId) -> Vec<NodeId> {
        let writers: Vec<NodeId> = slices.iter().flat_map(|&slice| self.writers_of(slice, workitem)).collect();
        self.write(Making::Load, dst, workitem, &[&[at], &writers[..]].concat());
        writers
    }

    fn note_store(&mut self, slices: &[BitSlice], who: (usize, bool), inputs: &[NodeId]) {
        for &slice in slices {
            self.pending.push(self.nodes.len() as NodeId);
            self.add(Making::Store, who, inputs).slice = Some(slice);
        }
    }
}
