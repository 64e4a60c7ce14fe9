//! Gathers neighbouring ALU steps into a [`FusedOps`].
//!
//! EXEC and MODE stay the same throughout one, and no lane sees another. So a value goes from call
//! to call without passing through a register, a compare's flags go to their users without becoming
//! a mask, and the lanes that are off get their old values back once, at the end, if at all.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::fused::{Call, FusedOps, Input, Output, Source};
use super::live::Live;
use crate::alu::Func;
use crate::micro::{Alu, Micro, Pair, Word};

/// The constants of a whole plan. The first slots of a frame hold them.
pub(crate) type Literals = IndexSet<u32, FxBuildHasher>;

/// Where a value comes from. Values go by their position in [`FusedOpsBuilder::nodes`].
#[derive(Clone, Copy)]
enum Node {
    Input(Input),
    /// A call's result.
    Computed,
}

/// What a register holds once it has been written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Node(usize),
    /// A word of the mask that one of [`FusedOpsBuilder::packs`] makes.
    Packed {
        pack: usize,
        word: usize,
    },
}

struct PendingCall {
    func: Func,
    args: [[usize; 2]; 3],
    results: [Option<usize>; 3],
}

impl PendingCall {
    fn feeds(&self, needed: &[bool]) -> bool {
        self.results.iter().flatten().any(|&node| needed[node])
    }
}

/// A fused run, before it is known which of its results are read.
#[derive(Default)]
pub(crate) struct FusedOpsBuilder {
    nodes: Vec<Node>,
    inputs: FxHashMap<Input, usize>,
    calls: Vec<PendingCall>,
    /// Each mask's registers and flags.
    packs: Vec<(Pair, usize)>,
    written: IndexMap<Word, Held, FxBuildHasher>,
}

impl FusedOpsBuilder {
    /// Takes in an `Alu`, `Pack` or `Unpack` step, unless it must start the next fused run. An empty builder takes any.
    pub fn add(&mut self, step: &Micro, mask_words: usize) -> bool {
        if [Word::EXEC[0], Word::EXEC[1], Word::MODE].iter().any(|word| self.written.contains_key(word)) {
            return false;
        }
        match *step {
            Micro::Alu(alu) => return self.add_alu(alu),
            Micro::Pack { dst, flag } => {
                let (pack, flag) = (self.packs.len(), self.read(flag));
                self.packs.push((dst, flag));
                (0..2).for_each(|word| self.write(dst[word], Held::Packed { pack, word }));
            }
            Micro::Unpack { dst, mask } => {
                let held = |word: usize| self.written.get(&mask[word]).copied();
                let flags = match held(0) {
                    None if (0..mask_words).all(|word| held(word).is_none()) => self.input(Input::Flags(mask)),
                    Some(Held::Packed { pack, .. })
                        if (0..mask_words).all(|word| held(word) == Some(Held::Packed { pack, word })) =>
                    {
                        self.packs[pack].1
                    }
                    _ => return false,
                };
                self.write(dst, Held::Node(flags));
            }
            _ => unreachable!("only ALU steps and masks are fused"),
        }
        true
    }

    fn add_alu(&mut self, alu: Alu) -> bool {
        if alu.args.as_flattened().iter().any(|word| matches!(self.written.get(word), Some(Held::Packed { .. }))) {
            return false;
        }
        let Alu { func, args, results } = with_fixed_relation(alu);
        let args = args.map(|pair| pair.map(|word| self.read(word)));
        let is_move = func == Func::Mov32 || func == Func::Mov64 && results[2] == Word::NOWHERE;
        let mut values = if is_move {
            [Some(args[0][0]), Some(args[0][1]), None]
        } else if let (Func::Lshl64, Some(count @ 1..32), Word::NOWHERE) = (func, self.literal(args[1][0]), results[2])
        {
            // An index is scaled so. A word at a time, it vectorises far better.
            let ([low, high], [left, zero]) = (args[0], [args[1][0], self.read(Word::ZERO)]);
            let right = self.read(Word::Const(32 - count));
            let mut word = |func, args: [usize; 3]| self.call(func, args.map(|arg| [arg, zero]))[0];
            [word(Func::Lshl32, [low, left, zero]), word(Func::AlignBit, [high, low, right]), None]
        } else {
            self.call(func, args)
        };
        values[2] = values[2].or(values[0]);
        for (word, value) in results.into_iter().zip(values) {
            if let Some(node) = value {
                self.write(word, Held::Node(node));
            }
        }
        true
    }

    fn call(&mut self, func: Func, args: [[usize; 2]; 3]) -> [Option<usize>; 3] {
        let results = func.signature().results().map(|exists| exists.then(|| self.computed()));
        self.calls.push(PendingCall { func, args, results });
        results
    }

    fn computed(&mut self) -> usize {
        self.nodes.push(Node::Computed);
        self.nodes.len() - 1
    }

    fn input(&mut self, input: Input) -> usize {
        *self.inputs.entry(input).or_insert_with(|| {
            self.nodes.push(Node::Input(input));
            self.nodes.len() - 1
        })
    }

    /// The constants that its calls take.
    pub fn literals(&self) -> impl Iterator<Item = u32> {
        self.calls.iter().flat_map(|call| call.args.as_flattened()).filter_map(|&node| self.literal(node))
    }

    fn literal(&self, node: usize) -> Option<u32> {
        if let Node::Input(Input::Word(Word::Const(value))) = self.nodes[node] { Some(value) } else { None }
    }

    fn read(&mut self, word: Word) -> usize {
        if let Some(&Held::Node(node)) = self.written.get(&word) { node } else { self.input(Input::Word(word)) }
    }

    fn write(&mut self, word: Word, held: Held) {
        if word.cell().is_some() {
            self.written.insert(word, held);
        }
    }

    /// Moves `live` back over the fused run. It gives the outputs, in the order to write them, and which nodes they need.
    pub fn undo(&self, live: &mut Live) -> (Vec<(usize, Output)>, Vec<bool>) {
        // EXEC is written last, so every other write comes under the old one.
        Word::EXEC.into_iter().filter(|word| self.written.contains_key(word)).for_each(|word| live.overwrite(word));
        let registers = |vector: bool| {
            let live = &*live;
            self.written.iter().filter_map(move |(&word, held)| match *held {
                Held::Node(node) if word.is_vector() == vector && live.is_on(word) => {
                    Some((node, if live.is_off(word) { Output::ActiveLanes(word) } else { Output::Whole(word) }))
                }
                _ => None,
            })
        };
        let masks = self.packs.iter().enumerate().filter_map(|(pack, &(dst, flags))| {
            let is_kept = |word| self.written.get(&dst[word]) == Some(&Held::Packed { pack, word });
            let dst = [0, 1].map(|word| if is_kept(word) && live.is_on(dst[word]) { dst[word] } else { Word::NOWHERE });
            (dst != [Word::NOWHERE; 2]).then_some((flags, Output::Mask(dst)))
        });
        let outputs: Vec<_> = registers(true).chain(masks).chain(registers(false)).collect();
        self.written.keys().filter(|word| !Word::EXEC.contains(word)).for_each(|&word| live.overwrite(word));

        let mut needed = vec![false; self.nodes.len()];
        outputs.iter().for_each(|&(node, _)| needed[node] = true);
        for call in self.calls.iter().rev() {
            if call.feeds(&needed) {
                call.args.as_flattened().iter().for_each(|&node| needed[node] = true);
            }
        }
        for (input, _) in self.inputs.iter().filter(|(_, node)| needed[**node]) {
            match *input {
                Input::Word(word) => live.read(word),
                Input::Flags(mask) => mask.into_iter().for_each(|word| live.read(word)),
            }
        }
        (outputs, needed)
    }

    /// The fused run, cut down to what is `live` after it. It moves `live` back as [`Self::undo`] does.
    pub fn finish(&self, live: &mut Live, literals: &Literals) -> FusedOps {
        let (outputs, needed) = self.undo(live);
        let mut slots = Slots { of_node: vec![None; self.nodes.len()], free: Vec::new(), end: literals.len() as u32 };
        let outputs = outputs.into_iter().map(|(node, output)| match self.nodes[node] {
            Node::Input(input) => (Source::Input(input), output),
            Node::Computed => (Source::Slot(slots.of(node)), output),
        });
        let outputs = outputs.collect();
        // Backwards, a slot is taken at a value's last use and freed where the value is made.
        let (mut calls, mut inputs) = (Vec::new(), Vec::new());
        for call in self.calls.iter().rev().filter(|call| call.feeds(&needed)) {
            let func = cheapest(call.func, call.results.map(|result| result.is_some_and(|node| needed[node])));
            let exists = func.signature().results();
            let results = [0, 1, 2].map(|part| call.results[part].filter(|_| exists[part]).map(|node| slots.of(node)));
            let mut slot = |node: usize| match (self.literal(node), self.nodes[node]) {
                (Some(value), _) => literals.get_index_of(&value).expect("every argument is listed") as u32,
                (None, Node::Input(input)) if slots.of_node[node].is_none() => {
                    let slot = *slots.of_node[node].insert(slots.end);
                    slots.end += 1;
                    inputs.push((slot, input));
                    slot
                }
                _ => slots.of(node),
            };
            calls.push(Call { func, args: call.args.map(|pair| pair.map(&mut slot)), results });
            slots.free.extend(results.into_iter().flatten());
        }
        calls.reverse();
        let has_floats = calls.iter().any(|call| call.func.signature().float);
        FusedOps {
            inputs,
            calls,
            outputs,
            slots: slots.end as usize,
            has_floats,
            sets_mode: self.written.contains_key(&Word::MODE),
        }
    }
}

/// Hands out a frame's slots, reusing them so that a batch stays in cache.
struct Slots {
    of_node: Vec<Option<u32>>,
    free: Vec<u32>,
    end: u32,
}

impl Slots {
    fn of(&mut self, node: usize) -> u32 {
        *self.of_node[node].get_or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.end += 1;
                self.end - 1
            })
        })
    }
}

/// A function that gives those results of `func` that are needed, and may be cheaper.
fn cheapest(func: Func, [_, needs_high, needs_flag]: [bool; 3]) -> Func {
    match func {
        _ if needs_high || needs_flag => func,
        Func::AddCarryOut | Func::AddOverflow => Func::Add32,
        Func::SubBorrowOut | Func::SubOverflow => Func::Sub32,
        Func::AddCarry => Func::AddCarryIn,
        Func::MadU64 => Func::Mad32,
        _ => func,
    }
}

/// An integer compare as a function that tests only its own relation.
fn with_fixed_relation(alu: Alu) -> Alu {
    use crate::alu::relation::{EQUAL, GREATER, LESS};
    let [less, at_most, equal, unequal] = match alu.func {
        Func::CmpU32 => [Func::LessU32, Func::AtMostU32, Func::Equal32, Func::Unequal32],
        Func::CmpI32 => [Func::LessI32, Func::AtMostI32, Func::Equal32, Func::Unequal32],
        Func::CmpU64 => [Func::LessU64, Func::AtMostU64, Func::Equal64, Func::Unequal64],
        Func::CmpI64 => [Func::LessI64, Func::AtMostI64, Func::Equal64, Func::Unequal64],
        _ => return alu,
    };
    let [a, b, [Word::Const(relations), _]] = alu.args else { return alu };
    let (func, a, b) = match [LESS, EQUAL, GREATER].map(|relation| relations & u32::from(relation) != 0) {
        [true, false, false] => (less, a, b),
        [true, true, false] => (at_most, a, b),
        [false, false, true] => (less, b, a),
        [false, true, true] => (at_most, b, a),
        [false, true, false] => (equal, a, b),
        [true, false, true] => (unequal, a, b),
        _ => return alu,
    };
    Alu { func, args: [a, b, Word::pair(0)], ..alu }
}
