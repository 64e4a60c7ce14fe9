//! Turning a graph into steps: dropping what nothing needs, and reusing slots so that a batch stays in cache.

use ruint::aliases::U256;

use super::graph::{MemoryOp, Node, Op, Sink};
use super::number::Binary;
use super::objects::Object;
use super::storage::{Class, Home, Slot};
use crate::error::{Error, Result};
use crate::memory::{Order, Trouble};

/// The most memory that one evaluator's columns may take for each element.
const MAX_STORAGE_BYTES: usize = 64 << 10;
/// Constants from this node on are made when needed, or a long function would have a column for each.
const KEPT_CONSTANTS: usize = 2048;

const MAX_INPUTS: usize = 6;

#[derive(Debug)]
pub(super) struct Step {
    pub(super) op: Op,
    pub(super) bits: u32,
    /// Never one of the inputs.
    pub(super) output: Slot,
    pub(super) inputs: [Slot; MAX_INPUTS],
    /// How many of those it has.
    pub(super) arity: usize,
    /// Whether nothing reads the first input after this.
    pub(super) ends_first: bool,
}

impl Step {
    /// About how many nanoseconds it takes on some elements.
    pub(super) fn work(&self, elements: usize) -> u64 {
        let widest =
            self.inputs.iter().fold(self.output.class as usize, |widest, slot| widest.max(slot.class as usize));
        let for_32_elements = match self.op {
            Op::Float(kernel, format) => kernel.work(format),
            Op::Binary(Binary::UDiv | Binary::SDiv) => [7, 50, 200, 1000][widest],
            // Memory and objects count what else they cost.
            Op::Memory(_) | Op::LoadObject { .. } | Op::StoreObject { .. } | Op::Forget => 4,
            // Past 64 bits there is no SIMD.
            _ => [1, 2, 16, 64][widest],
        };
        10 + (for_32_elements * elements / 32) as u64
    }
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) constants: Vec<(Slot, U256)>,
    pub(super) variables: Vec<Slot>,
    /// How many of each class.
    pub(super) slots: [u32; 4],
    pub(super) objects: Vec<Object>,
    /// Whether a workitem can affect others through memory, or end their run.
    pub(super) has_effects: bool,
}

impl Home {
    fn of(node: &Node, number: usize) -> Self {
        match node.op {
            Op::Constant(_) if number < KEPT_CONSTANTS => Self::Constant,
            Op::Variable => Self::Variable,
            Op::Argument(_) if node.bits == u32::BITS => Self::Argument,
            _ => Self::Temporary,
        }
    }
}

/// Which nodes have an effect, or feed one. An assignment counts only if its variable does.
fn needed(nodes: &[Node], aims: bool) -> Vec<bool> {
    let mut assignments = vec![Vec::new(); nodes.len()];
    let keeps_notes = nodes.iter().any(|node| match node.op {
        Op::Memory(MemoryOp::Note { volatile, order, .. }) => volatile || order.intersects(Order::ATOMIC | Order::CALL),
        _ => false,
    });
    let mut pending = Vec::new();
    for (number, node) in nodes.iter().enumerate() {
        match node.op {
            Op::Assign => assignments[node.inputs[0]].push(number),
            Op::Output(sink) if matches!(sink, Sink::Aim(_)) != aims => {}
            Op::Defined(_) | Op::Name(_) | Op::Memory(MemoryOp::Note { .. }) if aims => {}
            Op::Memory(MemoryOp::Note { .. }) if !keeps_notes => {}
            Op::Memory(MemoryOp::Load { .. }) => pending.push(number),
            _ if node.bits == 0 => pending.push(number),
            _ => {}
        }
    }
    let mut needed = vec![false; nodes.len()];
    while let Some(number) = pending.pop() {
        if !std::mem::replace(&mut needed[number], true) {
            pending.extend(nodes[number].inputs.iter().chain(&assignments[number]));
        }
    }
    needed
}

/// For each node, the nodes that nothing reads after it. What a loop reads from before it lives to its end.
fn deaths(nodes: &[Node], needed: &[bool]) -> Vec<Vec<usize>> {
    let mut is_placed = vec![false; nodes.len()];
    let mut loop_ends = Vec::new();
    let mut loop_starts = vec![0; nodes.len()];
    let mut open = Vec::new();
    for (number, node) in nodes.iter().enumerate() {
        match node.op {
            Op::LoopStart => open.push(number),
            Op::Repeat => loop_starts[number] = open.pop().unwrap_or(0),
            _ => {}
        }
    }
    let mut deaths = vec![Vec::new(); nodes.len()];
    for (number, node) in nodes.iter().enumerate().rev().filter(|&(number, _)| needed[number]) {
        match node.op {
            Op::Repeat => loop_ends.push(number),
            Op::LoopStart => _ = loop_ends.pop(),
            _ => {}
        }
        for &input in &node.inputs {
            if Home::of(&nodes[input], input) == Home::Temporary && !std::mem::replace(&mut is_placed[input], true) {
                let outermost = loop_ends.iter().find(|&&end| loop_starts[end] > input);
                deaths[*outermost.unwrap_or(&number)].push(input);
            }
        }
    }
    deaths
}

impl Program {
    /// How many steps find a place in memory.
    pub(crate) fn accesses(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step.op, Op::Memory(MemoryOp::Locate { .. }))).count()
    }

    /// The program that gives the results or, with `aims`, the aims.
    pub(crate) fn new(nodes: &[Node], objects: &[Object], aims: bool) -> Result<Self> {
        let needed = needed(nodes, aims);
        let deaths = deaths(nodes, &needed);
        let has_effects = nodes.iter().any(|node| matches!(node.op, Op::Memory(_) | Op::Skip(Trouble::TRAP)));
        let mut program = Self { objects: objects.to_vec(), has_effects, ..Self::default() };
        let mut slots = vec![Slot::default(); nodes.len()];
        let mut free: [Vec<Slot>; 4] = Default::default();
        let (mut bytes, mut is_read) = (0, vec![false; nodes.len()]);
        deaths.iter().flatten().for_each(|&dead| is_read[dead] = true);
        for (number, node) in nodes.iter().enumerate().filter(|&(number, _)| needed[number]) {
            let (class, home) = (Class::of(node.bits), Home::of(node, number));
            if let (Op::Argument(word), Home::Argument) = (node.op, home) {
                slots[number] = Slot { class, index: word as u32, home };
                continue;
            } else if node.bits > 0 {
                let reused = if home == Home::Temporary { free[class as usize].pop() } else { None };
                slots[number] = reused.unwrap_or_else(|| {
                    bytes += class.bytes();
                    program.slots[class as usize] += 1;
                    Slot { class, index: program.slots[class as usize] - 1, home }
                });
            }
            let output = slots[number];
            match node.op {
                Op::Constant(value) if home == Home::Constant => program.constants.push((output, value)),
                Op::Variable => program.variables.push(output),
                op => {
                    let inputs = std::array::from_fn(|i| node.inputs.get(i).map_or(output, |&input| slots[input]));
                    let ends_first = node.inputs.first().is_some_and(|first| deaths[number].contains(first));
                    program.steps.push(Step {
                        op,
                        bits: node.bits,
                        output,
                        inputs,
                        arity: node.inputs.len(),
                        ends_first,
                    });
                }
            }
            // A load whose value nothing takes leaves its slot at once.
            let is_unread = matches!(node.op, Op::Memory(MemoryOp::Load { .. })) && !is_read[number];
            for &dead in deaths[number].iter().chain(is_unread.then_some(&number)) {
                free[slots[dead].class as usize].push(slots[dead]);
            }
        }
        if bytes > MAX_STORAGE_BYTES {
            return Err(Error::unsupported(format!(
                "more than {MAX_STORAGE_BYTES} bytes of values are live at once in the function"
            )));
        }
        Ok(program)
    }
}
