//! Grouping the words that the old code reads into pointers, descriptors and wide numbers.
//!
//! A grouping that is wrong mostly wastes cases. Taking a number for a pointer would hold it still, so that needs an
//! access which really went through it.

use std::collections::{BTreeMap, BTreeSet};

use super::study::{Origin, Origins, Run, Study, numbers};
use crate::alu::Func;
use crate::interpreter::{Making, NO_NODE, NodeId};
use crate::ir::{Field, Source, space};
use crate::micro::Cell;
use crate::micro::address::Addressing;

/// The widest number, in words.
const MAX_WORDS: usize = 4;

/// How often the address of one step is traced, over all runs.
const MAX_VISITS: usize = 64;

/// What some neighbouring words are, where they are no plain number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// With its address space.
    Pointer(u32),
    Descriptor,
}

impl Purpose {
    pub fn words(self) -> usize {
        match self {
            Self::Pointer(space::LDS | space::PRIVATE) => 1,
            Self::Pointer(_) => 2,
            Self::Descriptor => 4,
        }
    }
}

/// The words of the inputs: cells in order, and then loads. A word is known by its position here.
pub(super) struct Words<'a> {
    pub study: &'a Study,
    pub all: Vec<Origin>,
    /// By the first word.
    pub purposes: BTreeMap<usize, Purpose>,
    /// The words that make one number with the word before.
    pub joined: BTreeSet<usize>,
}

/// Where a word lies in its input.
#[derive(Clone, Copy)]
pub(super) struct WordPlace {
    pub source: Source,
    pub shift: u32,
    /// The width of the whole input.
    pub input_bits: u32,
}

impl WordPlace {
    /// Some bits from bit `shift` of the word on.
    pub fn field(self, shift: u32, bits: u32, signed: bool) -> Field {
        Field { source: self.source, shift: self.shift + shift, bits, signed }
    }
}

fn after(cell: Cell) -> Cell {
    match cell {
        Cell::Scalar(slot) => Cell::Scalar(slot.wrapping_add(1)),
        Cell::Vector(slot) => Cell::Vector(slot + 1),
        Cell::Global(at) => Cell::Global(at + 4),
        Cell::Private(at) => Cell::Private(at.wrapping_add(4)),
    }
}

impl Words<'_> {
    /// The word that is the study's origin `number`.
    fn position(&self, number: usize) -> Option<usize> {
        self.all.iter().position(|origin| *origin == self.study.origins[number])
    }

    pub fn positions(&self, origins: Origins) -> BTreeSet<usize> {
        numbers(origins).filter_map(|number| self.position(number)).collect()
    }

    /// The words that a node is a copy of or, with `adds`, has added something to.
    pub fn carried(&self, run: &Run, id: NodeId, adds: bool) -> BTreeSet<usize> {
        run.carriers(id, adds).into_iter().filter_map(|(number, _)| self.position(number)).collect()
    }

    /// Whether `count` words from `first` lie side by side, and have no purpose yet.
    fn are_free(&self, first: usize, count: usize) -> bool {
        let follows = |pair: &[Origin]| match *pair {
            [Origin::Cell(low), Origin::Cell(high)] => after(low) == high,
            [Origin::Load((_, parts, offset)), Origin::Load((_, next_parts, next_offset))] => {
                parts == next_parts && offset + 4 == next_offset
            }
            _ => false,
        };
        let overlaps = |(&at, purpose): (&usize, &Purpose)| at < first + count && first < at + purpose.words();
        self.all.get(first..first + count).is_some_and(|own| own.windows(2).all(follows))
            && !self.purposes.iter().any(overlaps)
    }

    /// Gives the words from `first` a purpose, if they are free.
    pub fn give(&mut self, first: usize, purpose: Purpose) {
        if self.are_free(first, purpose.words()) {
            self.purposes.insert(first, purpose);
        }
    }

    /// Makes one number of `word` and the one before, if they are free.
    pub fn join(&mut self, word: usize) {
        if word > 0 && self.are_free(word - 1, 2) {
            self.joined.insert(word);
        }
    }

    /// Finds the pointers and the descriptors. With `is_listed`, a kernel's pointers to LDS are known.
    pub fn find_pointers(&mut self, is_listed: bool) {
        let (study, mut seen, mut doubtful) = (self.study, BTreeMap::new(), Vec::new());
        for (run, id) in study.nodes().filter(|(run, id)| run.flow.node(*id).making == Making::Address) {
            let node = run.flow.node(id);
            let visits: &mut usize = seen.entry((node.instruction, node.step)).or_default();
            *visits += 1;
            let Some(access) = study.access(run, id).filter(|_| *visits <= MAX_VISITS) else { continue };
            // A base address or a descriptor, a scalar offset, and two VGPRs.
            let [a, b, c, d, _, low, high] = node.inputs.map(|part| self.carried(run, part, true));
            let is_described =
                |&&first: &&usize| (1..).zip([&b, &c, &d]).all(|(at, part)| part.contains(&(first + at)));
            let pairs = |low: &BTreeSet<usize>, high: &BTreeSet<usize>| -> Vec<usize> {
                low.iter().copied().filter(|first| high.contains(&(first + 1))).collect()
            };
            match (access.addressing, node.cell()) {
                (Addressing::Local, _) if is_listed => {}
                (Addressing::Local, _) => {
                    if let Some(&first) = low.first() {
                        self.give(first, Purpose::Pointer(space::LDS));
                    }
                }
                (Addressing::Scratch | Addressing::Buffer(_), Some(Cell::Private(at))) => {
                    // An index into its own stack is far from the address.
                    let is_near =
                        |&(_, origin): &(usize, NodeId)| at.wrapping_sub(run.flow.node(origin).value) < 256 && at < 512;
                    let near = run.carriers(node.inputs[5], true).into_iter().find(is_near);
                    let first = near.and_then(|(number, _)| self.position(number));
                    if let Some(first) = first.filter(|_| study.program.descriptor().is_none()) {
                        self.give(first, Purpose::Pointer(space::PRIVATE));
                    }
                }
                _ if let Some(&first) = a.iter().find(is_described) => self.give(first, Purpose::Descriptor),
                _ => doubtful.push([pairs(&a, &b), pairs(&low, &high)].concat()),
            }
        }
        // Of a pointer and a wide index that is added to it, the pointer is the one that is also used alone.
        doubtful.sort_by_key(Vec::len);
        for firsts in doubtful {
            if let Some(&first) =
                firsts.first().filter(|_| !firsts.iter().any(|first| self.purposes.contains_key(first)))
            {
                self.give(first, Purpose::Pointer(space::GLOBAL));
            }
        }
    }

    /// Finds the words that make one number: wide operands, and those that a carry passes between.
    pub fn find_wide_numbers(&mut self) {
        let mut seen = BTreeSet::new();
        for (run, id) in self.study.nodes() {
            let node = run.flow.node(id);
            let Making::Alu(func) = node.making else { continue };
            let origins = |input: NodeId| if input == NO_NODE { 0 } else { run.origins[input as usize] };
            if !seen.insert((node.instruction, node.step, run.origins[id as usize])) {
                continue;
            }
            let mut found = Vec::new();
            if matches!(func, Func::AddCarry | Func::SubBorrow) {
                let data = self.positions(origins(node.inputs[0]) | origins(node.inputs[2]));
                let carry = self.positions(origins(node.inputs[4]));
                let follows =
                    |word: &&usize| word.checked_sub(1).is_some_and(|low| carry.contains(&low) && !data.contains(&low));
                found.extend(data.iter().filter(follows).filter(|_| data.len() <= MAX_WORDS));
            }
            for pair in node.inputs.chunks_exact(2).filter(|pair| pair[1] != NO_NODE && pair[0] != NO_NODE) {
                let [low, high] = [0, 1].map(|word| self.carried(run, pair[word], false));
                found.extend(low.iter().map(|first| first + 1).filter(|next| high.contains(next)));
            }
            found.into_iter().for_each(|word| self.join(word));
        }
    }

    /// The first word and the length of each input.
    pub fn inputs(&self) -> Vec<(usize, usize)> {
        let mut inputs: Vec<(usize, usize)> = Vec::new();
        for word in 0..self.all.len() {
            match inputs.last_mut() {
                Some((first, count)) if word < *first + *count => {}
                Some((_, count)) if self.joined.contains(&word) && *count < MAX_WORDS => *count += 1,
                _ => match self.purposes.get(&word) {
                    // Each word of a descriptor is an argument of its own.
                    None | Some(Purpose::Descriptor) => inputs.push((word, 1)),
                    Some(pointer) => inputs.push((word, pointer.words())),
                },
            }
        }
        inputs
    }

    /// Makes the first two plain inputs as wide as the widest, if their words allow: two operands mostly have one type.
    pub fn even_out(&mut self) {
        let plain: Vec<usize> = (0..self.all.len()).filter(|&word| self.are_free(word, 1)).collect();
        let widest = self.inputs().into_iter().filter(|(first, _)| plain.contains(first)).map(|(_, count)| count).max();
        let width = widest.unwrap_or(1).next_power_of_two();
        let fits = |own: &[usize]| {
            !self.joined.contains(&own[0]) && self.are_free(own[0], width) && own[width - 1] == own[0] + width - 1
        };
        if plain.len() >= 2 * width && plain.chunks(width).take(2).all(fits) {
            self.joined.extend(plain.chunks(width).take(2).flat_map(|own| &own[1..]));
        }
    }
}
