//! From what the old code does with each word that it reads, to arguments and to hints for the generator.
//!
//! A hint that is wrong only wastes cases. Taking a number for a pointer would hold it still, so that needs an access
//! which really went through it.

use std::collections::{BTreeMap, BTreeSet};

use super::is_argument;
use super::study::{Origin, Origins, Run, Study, live_in, may_be_input, numbers};
use crate::alu::Func;
use crate::convention::Interface;
use crate::error::Result;
use crate::interpreter::{Making, NO_NODE, NodeId};
use crate::ir::{self, Division, Facts, Field, Needs, Source, Type};
use crate::isa::{self, Instruction, Sgpr};
use crate::judge::{Binding, Program, Role};
use crate::load::metadata::{Kind, Parameter};
use crate::memory::{LoadSite, LoadSites};
use crate::micro::address::Addressing;
use crate::micro::{Cell, Place, Storage, scalar, vector};
use crate::term::Format;

/// With no size stated, a kernel's arguments end before this.
pub(super) const MAX_ARGUMENT_BYTES: u64 = 4096;

/// Past this many, loads share an input.
const MAX_LOADS: usize = 32;

/// The widest number, in words.
const MAX_WORDS: usize = 4;

/// The first registers of a callee that hold no argument.
const ARGUMENT_SGPRS: u8 = 30;
const ARGUMENT_VGPRS: u16 = vector::VGPR + 32;

/// What some neighbouring words are, where they are no plain number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// With its address space.
    Pointer(u32),
    Descriptor,
}

impl Purpose {
    fn words(self) -> usize {
        match self {
            Self::Pointer(3 | 5) => 1,
            Self::Pointer(_) => 2,
            Self::Descriptor => 4,
        }
    }
}

/// The words of the inputs: cells in order, and then loads.
struct Words<'a> {
    study: &'a Study,
    all: Vec<Origin>,
    /// By the first word.
    purposes: BTreeMap<usize, Purpose>,
    /// The words that make one number with the word before.
    joined: BTreeSet<usize>,
}

fn after(cell: Cell) -> Cell {
    match cell {
        Cell::Scalar(slot) => Cell::Scalar(slot.wrapping_add(1)),
        Cell::Vector(slot) => Cell::Vector(slot + 1),
        Cell::Global(at) => Cell::Global(at + 4),
        Cell::Private(at) => Cell::Private(at.wrapping_add(4)),
    }
}

fn format_of(ty: isa::Type) -> Option<Format> {
    match ty {
        isa::Type::F16 | isa::Type::PackedF16 => Some(Format::Half),
        isa::Type::F32 => Some(Format::Single),
        isa::Type::F64 => Some(Format::Double),
        _ => None,
    }
}

/// The cells that hold inputs.
fn input_cells(study: &Study, interface: &Interface, is_listed: bool) -> BTreeSet<Cell> {
    let (program, telling) = (&study.program, study.telling());
    let start = program.starting_workgroup(program.junk);
    let met = study.origins.iter().enumerate().filter_map(|(number, origin)| match *origin {
        Origin::Cell(cell) if matches!(cell, Cell::Global(_)) || telling.unbounded_shr(number as u32) & 1 != 0 => {
            Some(cell)
        }
        _ => None,
    });
    let is_input = |cell: &Cell| match (*cell, interface.role) {
        (Cell::Global(at), _) => is_argument(interface, at),
        _ if start.is_known(*cell, 0, 1) => false,
        (Cell::Scalar(slot), Role::Callee) => slot < ARGUMENT_SGPRS || (Sgpr::TTMP.0..scalar::M0).contains(&slot),
        (Cell::Vector(slot), Role::Callee) => (vector::VGPR..ARGUMENT_VGPRS).contains(&slot),
        (Cell::Private(at), Role::Callee) => u64::from(at) >= interface.first_argument,
        (cell, role) => role == Role::Fragment && may_be_input(cell),
    };
    let mut cells: BTreeSet<Cell> = live_in(program).into_iter().chain(met).filter(is_input).collect();
    let arguments = (interface.first_argument..interface.first_argument + interface.argument_bytes).step_by(4);
    cells.extend(arguments.filter(|_| is_listed).map(Cell::Global));
    if interface.role == Role::Callee {
        // A callee's arguments fill the VGPRs in order, and only then the stack.
        let last = cells.iter().filter_map(|cell| if let Cell::Vector(slot) = cell { Some(*slot) } else { None }).max();
        cells.extend((vector::VGPR..=last.unwrap_or(vector::VGPR)).map(Cell::Vector));
        cells.retain(|cell| !matches!(cell, Cell::Private(_)) || last >= Some(ARGUMENT_VGPRS - 2));
    }
    // A result of which the code reads a part may keep the rest.
    for result in &interface.results {
        let own = result.slices.iter().map(|slice| slice.cell);
        if own.clone().any(|cell| cells.contains(&cell)) {
            cells.extend(own.filter(is_input));
        }
    }
    cells
}

impl Words<'_> {
    fn position(&self, number: usize) -> Option<usize> {
        self.all.iter().position(|origin| *origin == self.study.origins[number])
    }

    fn positions(&self, origins: Origins) -> BTreeSet<usize> {
        numbers(origins).filter_map(|number| self.position(number)).collect()
    }

    fn carried(&self, run: &Run, id: NodeId, adds: bool) -> BTreeSet<usize> {
        run.carriers(id, adds).into_iter().filter_map(|(number, _)| self.position(number)).collect()
    }

    /// Whether `count` words from `first` lie side by side, and have no purpose yet.
    fn are_free(&self, first: usize, count: usize) -> bool {
        let follows = |pair: &[Origin]| match *pair {
            [Origin::Cell(low), Origin::Cell(high)] => after(low) == high,
            [Origin::Load(low), Origin::Load(high)] => low.1 == high.1 && low.2 + 4 == high.2,
            _ => false,
        };
        let overlaps = |(&at, purpose): (&usize, &Purpose)| at < first + count && first < at + purpose.words();
        self.all.get(first..first + count).is_some_and(|own| own.windows(2).all(follows))
            && !self.purposes.iter().any(overlaps)
    }

    fn give(&mut self, first: usize, purpose: Purpose) {
        if self.are_free(first, purpose.words()) {
            self.purposes.insert(first, purpose);
        }
    }

    fn join(&mut self, word: usize) {
        if word > 0 && self.are_free(word - 1, 2) {
            self.joined.insert(word);
        }
    }

    /// Finds the pointers and the descriptors. With `is_listed`, a kernel's pointers to LDS are known.
    fn find_pointers(&mut self, is_listed: bool) {
        let (study, mut seen, mut doubtful) = (self.study, BTreeMap::new(), Vec::new());
        for (run, id) in study.nodes().filter(|(run, id)| run.flow.node(*id).making == Making::Address) {
            let node = run.flow.node(id);
            let visits: &mut usize = seen.entry((node.instruction, node.step)).or_default();
            *visits += 1;
            let Some(access) = study.access(run, id).filter(|_| *visits <= 64) else { continue };
            let [a, b, c, d, _, low, high] = node.inputs.map(|part| self.carried(run, part, true));
            let is_described =
                |&&first: &&usize| (1..).zip([&b, &c, &d]).all(|(at, part)| part.contains(&(first + at)));
            let pairs = |low: &BTreeSet<usize>, high: &BTreeSet<usize>| -> Vec<usize> {
                low.iter().copied().filter(|first| high.contains(&(first + 1))).collect()
            };
            match (access.addressing, node.cell()) {
                (Addressing::Local, _) if is_listed => {}
                (Addressing::Local, _) => {
                    low.first().into_iter().for_each(|&first| self.give(first, Purpose::Pointer(3)))
                }
                (Addressing::Scratch | Addressing::Buffer(_), Some(Cell::Private(at))) => {
                    // An index into its own stack is far from the address.
                    let is_near =
                        |&(_, origin): &(usize, NodeId)| at.wrapping_sub(run.flow.node(origin).value) < 256 && at < 512;
                    let near = run.carriers(node.inputs[5], true).into_iter().find(is_near);
                    let first = near.and_then(|(number, _)| self.position(number));
                    first
                        .filter(|_| study.program.descriptor().is_none())
                        .into_iter()
                        .for_each(|first| self.give(first, Purpose::Pointer(5)));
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
                self.give(first, Purpose::Pointer(1));
            }
        }
    }

    /// Finds the words that make one number: wide operands, and those that a carry passes between.
    fn find_wide_numbers(&mut self) {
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
                found.extend(data.iter().filter(follows).filter(|_| data.len() <= 4));
            }
            for pair in node.inputs.chunks_exact(2).filter(|pair| pair[1] != NO_NODE && pair[0] != NO_NODE) {
                let [low, high] = [0, 1].map(|word| self.carried(run, pair[word], false));
                found.extend(low.iter().map(|first| first + 1).filter(|next| high.contains(next)));
            }
            found.into_iter().for_each(|word| self.join(word));
        }
    }

    /// The first word and the length of each input.
    fn inputs(&self) -> Vec<(usize, usize)> {
        let mut inputs: Vec<(usize, usize)> = Vec::new();
        for word in 0..self.all.len() {
            match inputs.last_mut() {
                Some((first, count)) if word < *first + *count => {}
                Some((_, count)) if self.joined.contains(&word) && *count < MAX_WORDS => *count += 1,
                // Each word of a descriptor is an argument of its own.
                _ => inputs.push((word, self.purposes.get(&word).map_or(1, |purpose| purpose.words() % 4).max(1))),
            }
        }
        inputs
    }

    /// Makes all plain inputs as wide as the widest, if they divide evenly so: two operands mostly have one type.
    fn even_out(&mut self) {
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

/// An integer division, by the words of its operands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Operands {
    divisor: BTreeSet<usize>,
    dividend: BTreeSet<usize>,
}

/// What the runs show of an operand in one word: its value and, where it was made a float, the magnitude of that.
type Sightings = Vec<(u32, f32)>;

impl Words<'_> {
    /// Each division by its reciprocal's instruction, with the sightings of its divisor and of its dividend.
    fn divisions(&self) -> BTreeMap<(u32, Operands), ([Sightings; 2], bool)> {
        let mut found = BTreeMap::<_, ([Sightings; 2], bool)>::new();
        for (run, id) in self.study.nodes() {
            let Some(conversions) = run.flow.divisor(id) else { continue };
            let (own, flow) = (run.origins[id as usize], &run.flow);
            // The dividend is what the reciprocal, however refined, is first multiplied by.
            let (mut follows, mut factors) = (BTreeSet::from([id]), Vec::new());
            for later in (id + 1..flow.nodes.len() as NodeId).take(2000) {
                if factors.len() < 4 && flow.sources(later).any(|source| follows.contains(&source)) {
                    follows.insert(later);
                    let is_other = |&source: &NodeId| {
                        !follows.contains(&source)
                            && (run.origins[source as usize] & !own != 0
                                || flow.is_conversion(source) && !conversions.contains(&source))
                    };
                    factors.extend(flow.sources(later).filter(is_other));
                }
            }
            let Some(&factor) = factors.first() else { continue };
            let wide = factors.iter().fold(0, |all, &factor| all | run.origins[factor as usize]) & !own;
            let dividend = if own.count_ones() > 1 { wide } else { run.origins[factor as usize] };
            let operands = Operands { divisor: self.positions(own), dividend: self.positions(dividend) };
            let (sightings, signed) = found.entry((flow.node(id).instruction, operands)).or_default();
            // Taking the magnitude mixes the sign into every word.
            *signed = conversions.iter().all(|&word| run.origins[word as usize] == own);
            for (list, float) in
                sightings.iter_mut().zip([conversions[0], factor]).filter(|(_, at)| flow.is_conversion(*at))
            {
                let origin = flow.slice(&[float], None, |at| run.own[at as usize].is_some());
                let origin = origin.into_iter().rfind(|&at| run.own[at as usize].is_some());
                list.extend(origin.map(|at| (flow.node(at).value, f32::from_bits(flow.node(float).value).abs())));
            }
        }
        found
    }
}

/// The narrowest field of a word that explains all its sightings: its shift, its width and whether it is signed.
fn field_of(sightings: &Sightings) -> Option<(u32, u32, bool)> {
    let widths = (1..=32).flat_map(|bits| [0, 8, 16, 24].map(|shift| (shift, bits)));
    let mut fields = widths
        .filter(|(shift, bits)| shift + bits <= 32)
        .flat_map(|(shift, bits)| [false, true].map(|signed| (shift, bits, signed)));
    fields.find(|&(shift, bits, signed)| {
        let magnitude = |word: u32| match word >> shift << (32 - bits) {
            top if signed => (top as i32 >> (32 - bits)).unsigned_abs(),
            top => top >> (32 - bits),
        };
        !sightings.is_empty() && sightings.iter().all(|&(word, float)| magnitude(word) as f32 == float)
    })
}

/// Fills in the arguments of `interface` and the hints of `facts`. It gives the loads' inputs, and whether a division
/// by zero reaches a result.
pub(super) fn describe(
    old: &Program,
    study: &mut Study,
    interface: &mut Interface,
    facts: &mut Facts,
) -> Result<(LoadSites, bool)> {
    let metadata = old.metadata_as(interface.role)?;
    let parameters = metadata.as_ref().map_or(&[][..], |kernel| &kernel.parameters);
    let cells = input_cells(study, interface, interface.argument_bytes < MAX_ARGUMENT_BYTES);
    let loads = study.origins.iter().copied().filter(|origin| matches!(origin, Origin::Load(_))).take(MAX_LOADS);
    let all = cells.into_iter().map(Origin::Cell).chain(loads).collect();
    let mut words = Words { study, all, purposes: BTreeMap::new(), joined: BTreeSet::new() };
    let word_of = |words: &Words, parameter: &Parameter| {
        let cell = Cell::Global(interface.first_argument + u64::from(parameter.offset));
        words.all.iter().position(|origin| *origin == Origin::Cell(cell))
    };
    for (parameter, first) in parameters.iter().filter_map(|one| Some((one, word_of(&words, one)?))).collect::<Vec<_>>()
    {
        match parameter.kind {
            Kind::Buffer => words.give(first, Purpose::Pointer(1)),
            Kind::Lds => words.give(first, Purpose::Pointer(3)),
            _ => {}
        }
    }
    words.find_pointers(metadata.is_some());
    words.find_wide_numbers();
    let divisions = words.divisions();
    for own in divisions.keys().flat_map(|(_, operands)| [&operands.divisor, &operands.dividend]) {
        own.iter().skip(1).filter(|&&word| own.contains(&(word - 1))).for_each(|&word| words.join(word));
    }
    words.even_out();
    for first in parameters.iter().filter_map(|parameter| word_of(&words, parameter)).collect::<Vec<_>>() {
        words.joined.remove(&first);
    }

    let (mut sources, mut sites) = (Vec::new(), LoadSites::default());
    for (first, count) in words.inputs() {
        let purpose = words.purposes.get(&first).copied();
        let source = match words.all[first] {
            Origin::Cell(cell) => {
                let number = interface.arguments.len();
                match purpose {
                    Some(Purpose::Pointer(space)) => interface.pointers.push((number, space)),
                    Some(Purpose::Descriptor) => _ = facts.descriptors.insert((number..number + 4).collect()),
                    None => {}
                }
                let is_it = |(_, one): &(usize, &Parameter)| {
                    word_of(&words, one) == Some(first) && one.size as usize == 4 * count
                };
                let name = parameters
                    .iter()
                    .enumerate()
                    .find(is_it)
                    .map(|(at, one)| one.name.clone().unwrap_or(format!("arg{at}")));
                interface.arguments.push(Binding { name, ..argument(cell, count, old) });
                Source::Argument(number)
            }
            Origin::Load(_) => {
                facts.loads.push(Type::Int(32 * count as u32));
                Source::Load(facts.loads.len() - 1)
            }
        };
        sources.extend((0..count as u32).map(|word| (source, 32 * word, 32 * count as u32)));
    }
    let loads = words
        .all
        .iter()
        .enumerate()
        .filter_map(|(at, origin)| if let Origin::Load(key) = origin { Some((at, key)) } else { None });
    for (word, (at, key)) in loads.enumerate() {
        let purpose = words.purposes.range(..=at).next_back().filter(|(first, purpose)| at < **first + purpose.words());
        let (kept, set) = match purpose.map(|(first, purpose)| (at - first, *purpose)) {
            None => (u32::MAX, 0),
            Some((_, Purpose::Pointer(3 | 5))) => (0x1f0, 0),
            Some((0, _)) => (0x00ff_ff00, 0),
            Some((1, _)) => (0, 0x4000 + word as u32),
            Some((2, _)) => (0, 1 << 31),
            // The format and the range check of a plain buffer.
            Some(_) => (0, 0x3002_7fac),
        };
        sites.insert(*key, LoadSite { word, kept, set });
    }
    if facts.needs.contains(Needs::MEMORY) {
        facts.loads.push(Type::Int(32));
    }
    facts.needs.set(Needs::STACK_POINTERS, interface.pointers.iter().any(|(_, space)| *space == 5));
    let has_lanes = |argument: &Binding| argument.place.has_lanes();
    facts.needs.set(Needs::LANES, facts.needs.contains(Needs::LANES) || interface.arguments.iter().any(has_lanes));
    if interface.argument_bytes == MAX_ARGUMENT_BYTES {
        let end = |one: &Binding| {
            if let Storage::Memory { address, bits } = one.place.storage { address + u64::from(bits / 8) } else { 0 }
        };
        interface.argument_bytes =
            interface.arguments.iter().map(end).max().unwrap_or(0).saturating_sub(interface.first_argument);
    }

    let field = |word: usize, shift: u32, bits: u32, signed: bool| Field {
        source: sources[word].0,
        shift: sources[word].1 + shift,
        bits,
        signed,
    };
    for ((_, operands), (sightings, signed)) in &divisions {
        let (Some(&divisor), Some(&dividend)) = (operands.divisor.first(), operands.dividend.first()) else { continue };
        // A wide division has a short way for narrow operands, which is not another division.
        let [divisor, dividend] = match (sources[divisor].2, field_of(&sightings[0])) {
            (32, Some((shift, bits, signed))) => {
                let (own_shift, own_bits, _) = field_of(&sightings[1]).unwrap_or((0, bits, signed));
                [field(divisor, shift, bits, signed), field(dividend, own_shift, own_bits, signed)]
            }
            (bits, _) if bits as usize == 32 * operands.divisor.len() => {
                [divisor, dividend].map(|word| Field { shift: 0, ..field(word, 0, sources[word].2, *signed) })
            }
            _ => continue,
        };
        let (signed, bits) = (divisor.signed, divisor.bits.max(dividend.bits));
        facts.divisions.insert(Division {
            signed,
            bits,
            dividend: ir::Origin::Field(dividend),
            divisor: ir::Origin::Field(divisor),
        });
    }
    let steering = study.nodes().filter(|(run, id)| run.flow.node(*id).steers());
    let steering = words.positions(steering.fold(0, |all, (run, id)| all | run.origins[id as usize]));
    facts.aims.extend(steering.into_iter().map(|word| (sources[word].0, 0)));
    for (word, shift, format) in words.floats() {
        facts.float_uses.insert((field(word, shift, format.bits(), false), format));
    }
    note_outputs(study, interface, facts);
    facts.constants.extend(old.literals().map(u128::from));
    let needs_divisors = study.runs.iter().any(|run| {
        let stores = run.flow.ids().filter(|&id| run.flow.is_shared_store(id));
        run.flow.divides_by_zero(&stores.chain(run.results.concat()).collect::<Vec<_>>())
    });
    Ok((sites, needs_divisors))
}

/// The binding of `count` words from a cell on.
fn argument(cell: Cell, count: usize, old: &Program) -> Binding {
    let (bits, words) = (32 * count as u32, count as u8);
    let storage = match cell {
        Cell::Scalar(first) => Storage::Scalars { first, count: words },
        Cell::Vector(first) => Storage::Vectors { first, count: words },
        Cell::Global(address) => Storage::Memory { address, bits },
        Cell::Private(address) => Storage::Stack { address, bits },
    };
    Binding::whole(Place::from(storage), old.target())
}

/// The operand type of the instruction that a node of float arithmetic belongs to: of its result, or its first source.
fn float_type(study: &Study, run: &Run, id: NodeId, is_result: bool) -> Option<isa::Type> {
    let node = run.flow.node(id);
    let instruction: &Instruction = &study.program.image.code.instructions[node.instruction as usize];
    let row = instruction.op().filter(|_| matches!(node.making, Making::Alu(func) if func.signature().float))?.row();
    Some(if is_result { row.dst } else { row.src[0] })
}

impl Words<'_> {
    /// The words that float arithmetic takes as they are, each with the shift and the format of a float in it.
    fn floats(&self) -> Vec<(usize, u32, Format)> {
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        for (run, id) in self.study.nodes() {
            let (node, ty) = (run.flow.node(id), float_type(self.study, run, id, false));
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

/// Notes which results and stores come straight from float arithmetic, and which kept registers the code changes.
fn note_outputs(study: &Study, interface: &mut Interface, facts: &mut Facts) {
    let format = |run: &Run, mut id: NodeId| {
        // Through moves, and the merging of a half into its register.
        while id != NO_NODE {
            let node = run.flow.node(id);
            id = match node.making {
                Making::Alu(Func::Mov32 | Func::Select32) => node.inputs[0].min(node.inputs[2]),
                Making::Alu(Func::Bfi) => node.inputs[2],
                Making::Move => node.inputs[0],
                Making::Store | Making::Load => node.inputs[1],
                _ => return float_type(study, run, id, true).and_then(format_of),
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
        let is_lds = matches!(run.flow.node(id).cell(), Some(Cell::Global(at)) if at >= crate::micro::address::END);
        run.flow.is_shared_store(id) && !(is_lds && interface.role == Role::Kernel)
    };
    facts.stored_formats.extend(study.nodes().filter(|(run, id)| is_result(run, *id)).map(|(run, id)| format(run, id)));
    for cell in study.program.duties().into_iter().flat_map(|duties| &duties.preserved) {
        let changes = |run: &Run| {
            let start = run.flow.nodes.iter().find(|node| node.cell() == Some(*cell));
            let is_whole = run.flow.stop.as_ref().is_some_and(|stop| stop.is_proper());
            is_whole && start.is_some_and(|start| start.is_computed() || start.value != run.flow.end.cell(*cell, 0))
        };
        interface.clobbered.extend(Some(*cell).filter(|_| may_be_input(*cell) && study.runs.iter().any(changes)));
    }
}
