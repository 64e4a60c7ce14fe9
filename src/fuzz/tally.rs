//! Counting what a search has covered, and what it has left out.

use super::worst::WorstError;
use crate::judge::Status;
use crate::memory::Trouble;
use crate::simd::SimdLevel;

/// Why a case may be skipped, the weightiest first.
pub(super) const CAUSES: [Trouble; 4] = [Trouble::UNDEFINED, Trouble::RACE, Trouble::TRAP, Trouble::LIMIT];

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// The cases in which something was compared.
    pub compared: u64,
    /// Those skipped for each of [`CAUSES`].
    pub skipped: [u64; 4],
    /// In about nanoseconds.
    pub work: u64,
    /// As `Prediction` has them, for all the cases together.
    pub definedness: Vec<u32>,
    pub wasted_inputs: bool,
    pub worst_error: Option<WorstError>,
    /// Whether the interpreter has met unset state, and whether it has cleared cases that the batch engine could not.
    pub met_junk: bool,
    pub interpreted: bool,
}

impl Tally {
    pub fn add_definedness(&mut self, more: &[u32]) {
        self.definedness.resize(self.definedness.len().max(more.len()), 0);
        self.definedness.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
    }

    /// Counts some statuses, and says whether a case among them is wrong.
    pub fn of(statuses: &[u32], simd: SimdLevel) -> (Self, bool) {
        simd.vectorize(
            #[inline(always)]
            move || {
                let (mut compared, mut skipped, mut troubles, mut wrong) = (0u32, 0u32, 0u32, 0u32);
                for status in statuses {
                    let only =
                        |bit: Status| u32::from(status & (Status::SKIPPED | Status::OFF | bit).bits() == bit.bits());
                    compared = compared.wrapping_add(only(Status::COMPARED));
                    skipped = skipped.wrapping_add(u32::from(status & Status::SKIPPED.bits() != 0));
                    troubles |= status & Status::SKIPPED.bits();
                    wrong |= only(Status::WRONG);
                }
                let mut tally = Self { compared: compared.into(), ..Self::default() };
                match troubles.count_ones() {
                    0 | 1 => tally.skip(Trouble::from_bits_retain(troubles), skipped.into()),
                    _ => statuses.iter().for_each(|&status| tally.skip(Trouble::from_bits_retain(status), 1)),
                }
                (tally, wrong != 0)
            },
        )
    }

    /// Counts some cases under the weightiest cause that `trouble` has.
    pub fn skip(&mut self, trouble: Trouble, cases: u64) {
        if let Some(cause) = CAUSES.iter().position(|cause| trouble.contains(*cause)) {
            self.skipped[cause] += cases;
        }
    }

    pub fn skipped_for(&self, trouble: Trouble) -> u64 {
        CAUSES.iter().zip(self.skipped).filter(|(cause, _)| trouble.contains(**cause)).map(|(_, count)| count).sum()
    }

    pub fn add(&mut self, other: &Self) {
        self.compared += other.compared;
        self.skipped.iter_mut().zip(other.skipped).for_each(|(count, more)| *count += more);
        self.work += other.work;
        self.add_definedness(&other.definedness);
        self.wasted_inputs |= other.wasted_inputs;
        let ulps = |tally: &Self| tally.worst_error.as_ref().map(|worst| worst.ulps);
        if ulps(other) > ulps(self) {
            self.worst_error.clone_from(&other.worst_error);
        }
        self.met_junk |= other.met_junk;
        self.interpreted |= other.interpreted;
    }
}
