//! Makes a failing case as plain as it can be while it still fails.

use ruint::aliases::U256;

use super::cases::Loaded;
use super::harness::{Case, Exec, Harness, Judgement};
use super::tally::Tally;
use crate::ir::Needs;
use crate::judge::{Program, extend, low_bits};
use crate::launch::Launch;
use crate::memory::Junk;
use crate::micro::{first_lane, lanes_of};

/// Shrinking stops after this many runs, or about this many nanoseconds.
const MAX_TRIES: u64 = 4000;
const MAX_WORK: u64 = 600_000_000;

/// With more dwords of memory than this, those that may be zero are left to the fill.
const MAX_LISTED: usize = 8;

/// A value of a case: one lane of an input, or the dword of memory at an address.
#[derive(Clone, Copy)]
enum Subject {
    Input(usize, usize),
    Dword(u64),
}

impl Subject {
    fn get(self, case: &Case) -> U256 {
        match self {
            Self::Input(input, lane) => case.values[input][lane],
            Self::Dword(address) => {
                U256::from(case.memory.iter().find(|dword| dword.address == address).map_or(0, |dword| dword.value))
            }
        }
    }

    fn set(self, case: &mut Case, value: U256) {
        match self {
            Self::Input(input, lane) => case.values[input][lane] = value,
            Self::Dword(address) => case
                .memory
                .iter_mut()
                .filter(|dword| dword.address == address)
                .for_each(|dword| dword.value = value.wrapping_to::<u32>() & dword.bits),
        }
    }
}

struct Shrinker<'a> {
    harness: &'a Harness,
    wanted: Judgement,
    /// What else a case must keep to.
    holds: &'a dyn Fn(&Case) -> bool,
    best: Case,
    tries: u64,
    tally: Tally,
}

/// How far a value is from plain. Small negative numbers are nearly as plain as small positive ones.
///
/// It and the changes take references: rustc 1.95 lets a closure clobber a large `Copy`
/// argument that is then passed to another closure.
fn size(value: &U256, bits: u32) -> U256 {
    const SMALL: u32 = 16;
    let negated = value.wrapping_neg() & low_bits(bits);
    if negated < *value && negated <= U256::from(SMALL) {
        negated << 1 | U256::ONE
    } else {
        value.saturating_add(*value)
    }
}

/// `case`, which loads from other addresses than `old` does, with what `old` finds in memory.
fn with_memory_of(old: &Case, mut case: Case) -> Option<Case> {
    let (mut values, mut before) = (old.memory.clone(), case.memory.clone());
    [&mut values, &mut before].into_iter().for_each(|memory| memory.sort_unstable_by_key(|dword| dword.address));
    let pairs = || before.iter().zip(&values);
    let has_moved = before.len() == values.len() && pairs().any(|(new, old)| new.address != old.address);
    case.memory = pairs().map(|(new, old)| Loaded { value: old.value & new.bits, ..*new }).collect();
    (has_moved && case.memory != before).then_some(case)
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        self.tries >= MAX_TRIES || self.tally.work >= MAX_WORK
    }

    /// Keeps the change if the case still gets the wanted judgement, perhaps with its memory moved along.
    fn attempt(&mut self, change: impl FnOnce(&mut Case)) -> bool {
        if self.is_spent() {
            return false;
        }
        let mut case = self.best.clone();
        change(&mut case);
        self.keep(&mut case) || with_memory_of(&self.best, case).is_some_and(|mut moved| self.keep(&mut moved))
    }

    fn keep(&mut self, case: &mut Case) -> bool {
        if *case == self.best || self.is_spent() {
            return false;
        }
        self.tries += 1;
        let judgement = self.harness.judge(case, &mut self.tally);
        // A case whose atomics have too many orders may shrink to one that is plainly wrong.
        if (&self.wanted, &judgement) == (&Judgement::Inconclusive, &Judgement::Wrong) {
            self.wanted = Judgement::Wrong;
        }
        let fails = judgement == self.wanted && (self.holds)(case);
        if fails {
            self.best = case.clone();
        }
        fails
    }

    /// Brings the launch as near to the program's own as it can be.
    fn launch(&mut self) {
        let (usual, lanes) = (self.harness.program.launch, self.harness.program.target().lanes());
        let mut attempt = |change: &dyn Fn(&mut Launch)| {
            self.attempt(|case| {
                let mut launch = case.launch;
                change(&mut launch);
                let allowed = self
                    .harness
                    .spec
                    .duties
                    .as_ref()
                    .is_some_and(|duties| duties.limits.workitems.contains(&(launch.workitems() as u32)));
                let has_lanes = launch.check(lanes).is_ok()
                    && case.exec.is_none_or(|exec| exec & !launch.exec(0, lanes) == 0 && launch.wave.is_some());
                case.launch = if allowed && has_lanes { launch } else { case.launch };
            })
        };
        attempt(&|launch| *launch = usual);
        attempt(&|launch| launch.scratch_offset = 0);
        attempt(&|launch| (launch.grid, launch.remainder) = (launch.group.map(|id| id + 1), [0; 3]));
        for axis in 0..3 {
            let lowered = |id: u32| {
                attempt(&|launch| {
                    launch.group[axis] = id.min(launch.group[axis]);
                    launch.grid[axis] = launch.group[axis] + 1;
                })
            };
            _ = [0, 1].into_iter().any(lowered);
        }
        attempt(&|launch| launch.wave = launch.wave.map(|_| 0));
        attempt(&|launch| {
            launch.block = if launch.group.iter().all(|&id| id < 1 << 20) { usual.block } else { launch.block }
        });
        // Waves that meet must run together, so only a smaller workgroup has fewer of them.
        for count in [1, 2, 3, 4, 8, 16, 32, 33, 64, 65, 128, 256] {
            attempt(&|launch| {
                if launch.wave.is_none() && count < launch.workitems() {
                    (launch.block, launch.remainder) = ([count as u32, 1, 1], [0; 3]);
                }
            });
        }
    }

    /// Drops each setting of the scene that is not needed. What lies behind a pointer moves with it.
    fn settings(&mut self) {
        for index in (0..self.best.settings.len()).rev() {
            let (harness, lane) = (self.harness, first_lane(self.harness.exec_of(&self.best)));
            self.attempt(|case| {
                let dropped = case.settings.remove(index);
                let Some(usual) = harness.program.wiring.fixed.iter().rfind(|usual| usual.binding == dropped.binding)
                else {
                    return;
                };
                let [from, to] = [&dropped, usual].map(|setting| setting.value_for(lane).wrapping_to::<u64>());
                let near =
                    case.memory.iter_mut().filter(|dword| dword.address.abs_diff(from) < 1 << 35 && from % 4 == 0);
                near.for_each(|dword| dword.address = dword.address.wrapping_sub(from).wrapping_add(to));
            });
        }
    }

    /// Gives every lane the values of one, or else turns lanes off.
    fn lanes(&mut self) {
        let (harness, exec) = (self.harness, self.harness.exec_of(&self.best));
        let may_drop = harness.exec != Exec::Fixed && self.best.launch.wave.is_some();
        let alike = |case: &mut Case, lane: usize| {
            case.values.iter_mut().filter(|values| values.len() > 1).for_each(|values| *values = vec![values[lane]]);
        };
        // Memory has to be spelled out lane by lane, so there one lane reads best.
        let has_memory = harness.spec.needs(Needs::MEMORY) && harness.lanes > 1;
        let tries = if harness.lanes > 1 { exec } else { 1 };
        if !has_memory {
            for wanted in [None, self.best.exec] {
                let is_plain = |lane| {
                    self.attempt(|case| {
                        case.exec = wanted;
                        alike(case, lane);
                    })
                };
                if lanes_of(tries).any(is_plain) && wanted.is_none() {
                    return;
                }
            }
        }
        if !may_drop {
            return;
        }
        let alone = |lane: usize| {
            self.attempt(|case| {
                case.exec = Some(1 << lane);
                alike(case, lane);
            })
        };
        if exec.count_ones() == 1 || lanes_of(exec).any(alone) {
            let lane = first_lane(harness.exec_of(&self.best));
            self.attempt(|case| alike(case, lane));
            self.attempt(|case| case.exec = Some(1));
            return;
        }
        for width in [32, 16, 8, 4, 2, 1] {
            for first in (0..64).step_by(width).rev() {
                let kept = harness.exec_of(&self.best) & !((u64::MAX >> (64 - width)) << first);
                if kept != 0 && kept != harness.exec_of(&self.best) {
                    self.attempt(|case| case.exec = Some(kept));
                }
            }
        }
    }

    /// Leaves memory to be zero where it can be, by halves.
    fn memory(&mut self) {
        if self.best.memory.len() <= MAX_LISTED
            || !self.attempt(|case| case.junk = Junk::ZEROS) && self.best.junk != Junk::ZEROS
        {
            return;
        }
        let mut length = self.best.memory.len();
        while length > 0 {
            for first in (0..self.best.memory.len()).step_by(length).rev() {
                self.attempt(|case| {
                    _ = case.memory.drain(first.min(case.memory.len())..(first + length).min(case.memory.len()))
                });
            }
            length /= 2;
        }
    }

    /// Tries smaller values for a subject of `bits` bits.
    fn value(&mut self, subject: Subject, bits: u32) -> bool {
        if self.is_spent() {
            return false;
        }
        let start = subject.get(&self.best);
        let attempt = |this: &mut Self, change: &dyn Fn(&U256) -> U256| {
            let old = subject.get(&this.best);
            let new = change(&old) & low_bits(bits);
            size(&new, bits) < size(&old, bits) && this.attempt(|case| subject.set(case, new))
        };
        if [U256::ZERO, U256::ONE, U256::MAX, U256::from(2), U256::from(3)]
            .into_iter()
            .any(|plain| attempt(self, &|_| plain))
        {
            return true;
        }
        attempt(self, &|value| value.wrapping_neg());
        for shift in [64, 32, 16, 8, 4, 2, 1] {
            while attempt(self, &|value| *value >> shift)
                || attempt(self, &|value| extend(*value, bits, true).arithmetic_shr(shift))
            {}
        }
        for bit in (0..bits).rev() {
            attempt(self, &|value| *value ^ U256::ONE << bit);
        }
        subject.get(&self.best) != start
    }
}

/// A plainer case that gets the judgement `wanted`, as `case` does.
pub(super) fn shrink(harness: &Harness, case: Case, wanted: &Judgement) -> Case {
    plainest(Shrinker {
        harness,
        wanted: wanted.clone(),
        holds: &|_| true,
        best: case,
        tries: 0,
        tally: Tally::default(),
    })
}

/// A plainer case on which the code is right and that `holds`, as `case` does. It takes fewer pains.
pub(super) fn shrink_while(harness: &Harness, case: Case, holds: &dyn Fn(&Case) -> bool) -> Case {
    let (wanted, tally) = (Judgement::Right { hazard: false }, Tally { work: MAX_WORK / 8 * 7, ..Tally::default() });
    plainest(Shrinker { harness, wanted, holds, best: case, tries: 0, tally })
}

fn plainest(mut shrinker: Shrinker) -> Case {
    let harness = shrinker.harness;
    shrinker.attempt(|case| case.junk = Program::DEFAULT_JUNK);
    shrinker.launch();
    shrinker.lanes();
    shrinker.settings();
    shrinker.memory();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (index, input) in harness.inputs.iter().enumerate().filter(|(_, input)| !input.is_load()) {
            let lanes = if shrinker.best.values[index].len() == 1 { 1 } else { harness.exec_of(&shrinker.best) };
            lanes_of(lanes).for_each(|lane| changed |= shrinker.value(Subject::Input(index, lane), input.bits));
        }
        for dword in shrinker.best.memory.clone() {
            changed |= shrinker.value(Subject::Dword(dword.address), 32 - dword.bits.leading_zeros());
        }
        // Operands that must stay related can only shrink together.
        changed |= shrinker.attempt(|case| case.values.iter_mut().flatten().for_each(|value| *value >>= 1));
    }
    shrinker.launch();
    let plain = shrinker.best.clone();
    shrinker.attempt(|case| case.junk = Program::DEFAULT_JUNK);
    if shrinker.best.memory.len() > plain.memory.len() { plain } else { shrinker.best }
}
