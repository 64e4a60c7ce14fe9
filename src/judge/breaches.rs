//! What a run must keep to besides its results: how it ends, its descriptor, and its volatile accesses.
//!
//! These depend on the path alone, or nearly, so a search has the interpreter look at one case for each path.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::interpreter::Stop;
use crate::isa::Instruction;
use crate::memory::{Entry, Journal, Regions, Transfer};
use crate::micro::{Code, Place, Word, scalar, vector};

/// Something that the code must not do, and the instruction that does it, if one does.
pub(super) type Breach = (Option<usize>, String);

/// Why a proper end of a run is not one of `endings`.
pub(super) fn wrong_ending(stop: &Stop, endings: &[Stop]) -> Option<String> {
    let words = |stop: &Stop| match stop {
        Stop::End => "end the wave",
        Stop::Return => "return to its caller",
        _ => "run off the end of its code",
    };
    (!endings.contains(stop)).then(|| format!("the function must {}, not {}", words(&endings[0]), words(stop)))
}

/// For each kind of register, the first of the instructions `reached` that names one which is not allotted.
/// `says` words who has allotted them.
pub(super) fn unallotted_registers(
    code: &Code,
    ([sgprs, vgprs, agprs], says): ([Option<u32>; 3], &str),
    reached: impl Iterator<Item = usize>,
) -> Vec<Breach> {
    let exceeded = |word: Word| match word {
        Word::Scalar(slot @ ..scalar::VCC) => sgprs.filter(|&count| u32::from(slot) >= count).zip(Some("SGPRs")),
        Word::Vector(slot @ vector::AGPR..) => {
            agprs.filter(|&count| u32::from(slot - vector::AGPR) >= count).zip(Some("AGPRs"))
        }
        Word::Vector(slot @ vector::VGPR..) => {
            vgprs.filter(|&count| u32::from(slot - vector::VGPR) >= count).zip(Some("VGPRs"))
        }
        _ => None,
    };
    let (mut breaches, mut kinds) = (Vec::new(), Vec::new());
    for index in reached.filter(|index| !code.probed.contains(index)) {
        let (mut read, mut written) = (Vec::new(), Vec::new());
        code.steps(index).iter().for_each(|step| step.visit_words(|word| read.push(word), |word| written.push(word)));
        for (cell, (count, kind)) in read.into_iter().chain(written).filter_map(|word| word.cell().zip(exceeded(word)))
        {
            if !kinds.contains(&kind) {
                kinds.push(kind);
                let cause = format!("it uses {}, and {says} {count} {kind}", Place::from(cell));
                breaches.push((Some(index), cause));
            }
        }
    }
    breaches
}

/// An access that gives the right value here, and need not where other workgroups and caches are about.
/// `loaded` is what the IR loads, and `updated` says of what it stores whether that is only by atomic updates.
pub(super) fn incoherent(
    code: &Code,
    journal: &Journal,
    (loaded, updated): (&[(u64, u32)], &FxHashMap<u64, bool>),
    name: impl Fn(u64) -> String,
) -> Option<Breach> {
    let is_plain = |(address, entry): &(&u64, &Entry)| {
        entry.plain.0 != 0 && updated.get(address) == Some(&true) && !Regions::cell(**address).0.has_lanes()
    };
    if let Some((&address, entry)) = journal.dwords.iter().find(is_plain) {
        return Some((
            Some(entry.plain.1),
            format!("it stores to {}, which the IR only updates atomically", name(address)),
        ));
    }
    let stale = |&(address, bits): &(u64, u32)| {
        let (stale, load) = journal.dwords.get(&address)?.stale;
        let uses_cache = matches!(code.instructions[load], Instruction::ScalarMemory(load) if load.policy == 0);
        (stale & bits != 0 && uses_cache).then_some((address, load))
    };
    let (address, load) = loaded.iter().find_map(stale)?;
    let is_invalidated =
        code.instructions.iter().filter_map(Instruction::op).any(|op| op.name(code.target).starts_with("s_dcache_inv"));
    let cause = format!("it loads {} through the scalar cache, which a vector store has left stale", name(address));
    (!is_invalidated).then_some((Some(load), cause))
}

/// How one workitem's `transfers` fail to hold the `volatile` ones of the IR, once each and in order.
/// `name` names the dword at an address. The parts of one access of the IR may come in any order.
pub(super) fn wrong_volatile(
    volatile: &[Transfer],
    transfers: &[Transfer],
    plain: &FxHashSet<(u64, bool)>,
    name: impl Fn(u64) -> String,
) -> Option<Breach> {
    let verb = |store: bool| if store { "store to" } else { "load from" };
    let (mut left, mut next) = (transfers.to_vec(), 0);
    for (number, access) in volatile.chunk_by(|a, b| a.origin == b.origin).enumerate() {
        let first = next;
        for byte in access {
            let fits = |made: &Transfer| {
                (made.address, made.store) == (byte.address, byte.store) && made.bits & byte.bits != 0
            };
            let Some(found) = left[first..].iter().position(fits).map(|at| first + at) else {
                let (verb, place) = (verb(byte.store), name(byte.address));
                return Some((
                    None,
                    format!("volatile access {} of the IR, a {verb} {place}, is missing or out of order", number + 1),
                ));
            };
            left[found].bits &= !byte.bits;
            next = next.max(found);
        }
    }
    // One that is left whole, and is of bytes that the IR only ever uses so, repeats a volatile access.
    let bytes: FxHashSet<_> = volatile.iter().map(|byte| (byte.address, byte.bits, byte.store)).collect();
    let repeats = |(made, rest): &(&Transfer, Transfer)| {
        let mut own = (0..4).map(|byte| made.bits & 0xff << (8 * byte)).filter(|&bits| bits != 0);
        **made == *rest
            && !plain.contains(&(made.address, made.store))
            && own.all(|bits| bytes.contains(&(made.address, bits, made.store)))
    };
    let (made, _) = transfers.iter().zip(left).find(repeats)?;
    Some((Some(made.origin), format!("it repeats a volatile {} {}", verb(made.store), name(made.address))))
}
