//! Starting other code for the same function as a program starts.
//!
//! The two have the same arguments, perhaps in other places, and the same workitems, perhaps in waves of another size.

use super::Program;
use super::spec::Role;
use crate::batch::{BatchSize, Column, Value};
use crate::interpreter::{Stop, Workgroup};
use crate::launch::Launch;
use crate::memory::Junk;
use crate::micro::{Cell, HwregBank, Place, lanes_of, scalar};
use crate::target::Target;

pub(super) const MODE: Cell = Cell::Scalar(scalar::MODE);

/// Where the workitems that run lie in the other code's waves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seating {
    /// The other code's.
    pub launch: Launch,
    /// How many of its workitems come before our first.
    pub offset: usize,
    /// The two wave sizes.
    our_lanes: usize,
    their_lanes: usize,
}

impl Seating {
    pub fn new(launch: Launch, ours: Target, theirs: Target) -> Self {
        let (our_lanes, their_lanes) = (ours.lanes(), theirs.lanes());
        let first = launch.first_workitem(our_lanes);
        let wave = launch.wave.map(|_| (first / their_lanes) as u32);
        let span = our_lanes.div_ceil(their_lanes) as u32;
        Self { launch: Launch { wave, span, ..launch }, offset: first % their_lanes, our_lanes, their_lanes }
    }

    /// Whether the waves are of one size.
    pub fn is_same(&self) -> bool {
        self.our_lanes == self.their_lanes
    }

    /// The size of its batch, which has as many workgroups as ours.
    pub fn size(&self, ours: BatchSize) -> BatchSize {
        let group_shift = self.launch.waves(self.their_lanes).next_power_of_two().ilog2();
        BatchSize { waves: ours.groups() << group_shift, lanes: self.their_lanes, group_shift, ..ours }
    }

    /// EXEC for its wave `number` of a workgroup, given that of each of our `waves`.
    pub fn exec(&self, number: usize, waves: usize, ours: impl Fn(usize) -> u64) -> u64 {
        let half = |first: usize| {
            let workitem = (number * self.their_lanes + first).checked_sub(self.offset)?;
            let wave = Some(workitem / self.our_lanes).filter(|&wave| wave < waves)?;
            Some((ours(wave) >> (workitem % self.our_lanes) & u64::from(u32::MAX)) << first)
        };
        (0..self.their_lanes).step_by(32).filter_map(half).sum()
    }

    /// A value of a batch of the size `from`, for one of the size `to`. Either may be ours.
    pub fn reseat(&self, value: &Value, from: BatchSize, to: BatchSize) -> Value {
        if self.is_same() || matches!(value, Value::Const(_)) {
            return value.clone();
        }
        let has_lanes = value.has_lanes();
        // Only the side with the wider waves has workitems before the other's first.
        let shift = self.offset as isize * if to.lanes < from.lanes { 1 } else { -1 };
        let (source, step) = (from.whole(value, has_lanes), if has_lanes { 1 } else { to.lanes });
        let [own, other] = [to, from].map(|size| size.lanes << size.group_shift);
        let word = |workitem: usize| {
            let seat = (workitem % own).saturating_add_signed(shift).min(other - 1);
            source.words()[(workitem / own * other + seat) / if has_lanes { 1 } else { from.lanes }]
        };
        let fill = |words: &mut [u32]| {
            words.iter_mut().zip((0..to.waves * to.lanes).step_by(step)).for_each(|(slot, at)| *slot = word(at))
        };
        match has_lanes {
            true => Value::Lanes(Column::build(to.lane_chunks(), fill)),
            false => Value::Waves(Column::build(to.wave_chunks(), fill)),
        }
    }
}

impl Program {
    /// The bits of MODE that it takes from the start of code for `other`. A kernel's descriptor has its own.
    pub(super) fn shared_mode(&self, other: Target) -> u32 {
        let is_kernel = self.duties().is_some_and(|duties| duties.role == Role::Kernel);
        if is_kernel { 0 } else { HwregBank(other).writable(scalar::MODE) }
    }

    /// Its start for the case that `other` has in `start`. `junk` fills the unset state that is its own.
    pub(crate) fn start_like(&self, other: &Program, start: &Workgroup, junk: Junk) -> (Workgroup, Seating) {
        let (target, lanes) = (self.target(), other.target().lanes());
        let seating = Seating::new(start.memory.launch, other.target(), target);
        let mut group = Self { launch: seating.launch, ..self.clone() }.filled_workgroup([start.memory.junk, junk]);
        for (cell, workitem, dword) in start.memory.known() {
            let is_shared = start.memory.regions.shared_address(cell, workitem).is_some();
            if is_shared && !group.is_known(cell, workitem + seating.offset, u32::MAX) {
                group.set_cell(cell, workitem + seating.offset, dword.value, crate::memory::bits_of(dword.known));
            }
        }
        let [theirs, ours] = [other, self].map(|program| program.spec.as_ref().map_or(&[][..], |spec| &spec.arguments));
        for wave in 0..group.waves.len() {
            let first = wave * target.lanes();
            let exec = seating.exec(wave, start.waves.len(), |other| start.waves[other].exec());
            group.set(&Place::EXEC.slices(target), first, ruint::Uint::from(exec));
            group.set_cell(MODE, first, start.cell(MODE, 0), self.shared_mode(other.target()));
            group.stops[wave] = (exec == 0 && !seating.is_same()).then_some(Stop::End);
            for (from, to) in theirs.iter().zip(ours) {
                for workitem in lanes_of(to.place.lanes(exec)).map(|lane| first + lane) {
                    let seat = workitem.saturating_sub(seating.offset).min(start.waves.len() * lanes - 1);
                    group.set(&to.slices, workitem, to.stored(from.read(start, seat)));
                }
            }
        }
        self.preload(&mut group);
        (group, seating)
    }
}
