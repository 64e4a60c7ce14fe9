//! From the words that the old code reads, to arguments and to hints for the generator.

use std::collections::{BTreeMap, BTreeSet};

use super::live::{live_in, may_be_input};
use super::study::{Origin, Run, Study};
use super::words::{Purpose, WordPlace, Words};
use crate::convention::{ARGUMENT_SGPRS, ARGUMENT_VGPRS, Interface};
use crate::error::Result;
use crate::interpreter::Making;
use crate::ir::{Facts, Needs, Source, Type, space};
use crate::isa::Sgpr;
use crate::judge::{Binding, Program, Role};
use crate::load::metadata::{Kind, Parameter};
use crate::memory::{LoadSite, LoadSites};
use crate::micro::address::KERNARG;
use crate::micro::{Cell, Place, Storage, scalar, vector};

/// With no size stated, a kernel's arguments end before this.
pub(super) const MAX_ARGUMENT_BYTES: u64 = 4096;

/// Past this many, loads share an input.
const MAX_LOADS: usize = 32;

/// The slot after a callee's last VGPR of arguments.
const ARGUMENTS_END: u16 = vector::VGPR + ARGUMENT_VGPRS;

/// Whether an address is among a kernel's own arguments, or the sizes that come before them.
fn is_argument(interface: &Interface, address: u64) -> bool {
    interface.role == Role::Kernel && (KERNARG..interface.first_argument + interface.argument_bytes).contains(&address)
}

/// The dwords of the stack that are loaded from a fixed address and never stored to. Others are the function's own.
fn stack_arguments(study: &Study) -> BTreeSet<Cell> {
    let (mut loaded, mut stored) = (BTreeSet::new(), BTreeSet::new());
    for (run, id) in study.nodes() {
        let node = run.flow.node(id);
        match node.making {
            Making::Load if run.origins[node.inputs[0] as usize] == 0 => {
                loaded.extend(run.flow.node(node.inputs[0]).cell())
            }
            Making::Store => stored.extend(node.cell()),
            _ => {}
        }
    }
    &loaded - &stored
}

/// The cells that hold inputs. With `is_listed`, all of a kernel's arguments do, and not only those that a run read.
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
        (Cell::Vector(slot), Role::Callee) => (vector::VGPR..ARGUMENTS_END).contains(&slot),
        (Cell::Private(at), Role::Callee) => u64::from(at) >= interface.first_argument,
        (cell, role) => role == Role::Fragment && may_be_input(cell),
    };
    let mut cells: BTreeSet<Cell> = live_in(program).into_iter().chain(met).filter(is_input).collect();
    let arguments = (interface.first_argument..interface.first_argument + interface.argument_bytes).step_by(4);
    cells.extend(arguments.filter(|_| is_listed).map(Cell::Global));
    if interface.role == Role::Callee {
        // A callee's arguments fill the VGPRs in order, and only then the stack. The last VGPR may be the ids'.
        let last = cells.iter().filter_map(|cell| if let Cell::Vector(slot) = cell { Some(*slot) } else { None }).max();
        cells.extend((vector::VGPR..=last.unwrap_or(vector::VGPR)).map(Cell::Vector));
        let on_stack = stack_arguments(study);
        cells.retain(|cell| {
            !matches!(cell, Cell::Private(_)) || last >= Some(ARGUMENTS_END - 2) || on_stack.contains(cell)
        });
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

/// Fills in the arguments of `interface` and the hints of `facts`. It gives the loads' inputs, and whether a division
/// by zero reaches a result.
pub(super) fn describe(
    old: &Program,
    study: &Study,
    interface: &mut Interface,
    facts: &mut Facts,
) -> Result<(LoadSites, bool)> {
    let metadata = old.metadata_as(interface.role)?;
    let parameters = metadata.as_ref().map_or(&[][..], |kernel| &kernel.parameters);
    let cells = input_cells(study, interface, interface.argument_bytes < MAX_ARGUMENT_BYTES);
    let loads = study.origins.iter().copied().filter(|origin| matches!(origin, Origin::Load(_))).take(MAX_LOADS);
    let all = cells.into_iter().map(Origin::Cell).chain(loads).collect();
    let mut words = Words { study, all, purposes: BTreeMap::new(), joined: BTreeSet::new() };
    let word_of = |parameter: &Parameter| {
        let cell = Cell::Global(interface.first_argument + u64::from(parameter.offset));
        words.all.iter().position(|origin| *origin == Origin::Cell(cell))
    };
    // Each parameter that the metadata lists, with its number and its first word.
    let listed: Vec<_> = (0..).zip(parameters).filter_map(|(at, one)| Some((at, one, word_of(one)?))).collect();
    for &(_, parameter, first) in &listed {
        match parameter.kind {
            Kind::Buffer => words.give(first, Purpose::Pointer(space::GLOBAL)),
            Kind::Lds => words.give(first, Purpose::Pointer(space::LDS)),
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
    for (.., first) in &listed {
        words.joined.remove(first);
    }

    let mut places = Vec::new();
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
                let parameter = listed.iter().find(|(_, one, word)| *word == first && one.size as usize == 4 * count);
                let name = parameter.map(|(at, one, _)| one.name.clone().unwrap_or(format!("arg{at}")));
                interface.arguments.push(Binding { name, ..argument(cell, count, old) });
                Source::Argument(number)
            }
            Origin::Load(_) => {
                facts.loads.push(Type::Int(32 * count as u32));
                Source::Load(facts.loads.len() - 1)
            }
        };
        places.extend((0..count as u32).map(|word| WordPlace {
            source,
            shift: 32 * word,
            input_bits: 32 * count as u32,
        }));
    }
    // The input of every load that has none of its own.
    if facts.needs.contains(Needs::MEMORY) {
        facts.loads.push(Type::Int(32));
    }
    facts.needs.set(Needs::STACK_POINTERS, interface.pointers.iter().any(|(_, own)| *own == space::PRIVATE));
    if interface.arguments.iter().any(|argument| argument.place.has_lanes()) {
        facts.needs |= Needs::LANES;
    }
    if interface.argument_bytes == MAX_ARGUMENT_BYTES {
        let end = |one: &Binding| {
            if let Storage::Memory { address, bits } = one.place.storage { address + u64::from(bits / 8) } else { 0 }
        };
        interface.argument_bytes =
            interface.arguments.iter().map(end).max().unwrap_or(0).saturating_sub(interface.first_argument);
    }

    facts.divisions.extend(divisions.iter().filter_map(|((_, operands), evidence)| operands.hint(evidence, &places)));
    let steering = study.nodes().filter(|(run, id)| run.flow.node(*id).steers());
    let steering = words.positions(steering.fold(0, |all, (run, id)| all | run.origins[id as usize]));
    facts.aims.extend(steering.into_iter().map(|word| (places[word].source, 0)));
    for (word, shift, format) in words.floats() {
        facts.float_uses.insert((places[word].field(shift, format.bits(), false), format));
    }
    super::floats::note_formats(study, interface, facts);
    interface.clobbered.extend(clobbered(study));
    facts.constants.extend(old.literals().map(u128::from));
    let needs_divisors = study.runs.iter().any(|run| {
        let stores = run.flow.ids().filter(|&id| run.flow.is_shared_store(id));
        run.flow.divides_by_zero(&stores.chain(run.results.concat()).collect::<Vec<_>>())
    });
    Ok((load_sites(&words), needs_divisors))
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

/// Which bits of its input each load keeps, and which it sets, so that what is loaded as a pointer points somewhere.
fn load_sites(words: &Words) -> LoadSites {
    let mut sites = LoadSites::default();
    let loads = words
        .all
        .iter()
        .enumerate()
        .filter_map(|(at, origin)| if let Origin::Load(key) = origin { Some((at, key)) } else { None });
    for (word, (at, key)) in loads.enumerate() {
        let purpose = words.purposes.range(..=at).next_back().filter(|(first, purpose)| at < **first + purpose.words());
        let (kept, set) = match purpose.map(|(first, purpose)| (at - first, *purpose)) {
            None => (u32::MAX, 0),
            Some((_, Purpose::Pointer(space::LDS | space::PRIVATE))) => (0x1f0, 0),
            // The two words of an address. Each load has 4 GiB of its own.
            Some((0, _)) => (0x00ff_ff00, 0),
            Some((1, _)) => (0, 0x4000 + word as u32),
            // A descriptor's number of records.
            Some((2, _)) => (0, 1 << 31),
            // The format and the range check of a plain buffer.
            Some(_) => (0, 0x3002_7fac),
        };
        sites.insert(*key, LoadSite { word, kept, set });
    }
    sites
}

/// The registers that a callee should give back, and that the old code does not.
fn clobbered(study: &Study) -> Vec<Cell> {
    let changes = |run: &Run, cell: Cell| {
        let start = run.flow.nodes.iter().find(|node| node.cell() == Some(cell));
        let is_whole = run.flow.stop.as_ref().is_some_and(|stop| stop.is_proper());
        is_whole && start.is_some_and(|start| start.is_computed() || start.value != run.flow.end.cell(cell, 0))
    };
    let preserved = study.program.duties().into_iter().flat_map(|duties| &duties.preserved).copied();
    preserved.filter(|&cell| may_be_input(cell) && study.runs.iter().any(|run| changes(run, cell))).collect()
}
