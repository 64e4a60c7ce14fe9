//! Many values at once: the lanes of a register, or the elements of an array in memory.

use std::fmt::Display;

use super::Program;
use super::outcome::Outcome;
use super::value::Value;
use crate::error::Result;
use crate::micro::{Place, Storage};

/// Element `index` of an array that starts at `place`, or else that lane of it.
fn element(place: &str, index: usize) -> String {
    match place.parse::<Place>().map(|place| place.storage) {
        Ok(Storage::Memory { address, bits }) => {
            let address = address.wrapping_add(index as u64 * u64::from(bits / 8));
            Place::from(Storage::Memory { address, bits }).to_string()
        }
        _ => format!("{place}@{index}"),
    }
}

impl Program {
    /// Like [`Self::set`], for lane 0 and those after it or, in global memory and LDS, for an array from `place` on.
    pub fn set_each(self, place: &str, values: impl IntoIterator<Item = impl Display>) -> Result<Self> {
        values
            .into_iter()
            .enumerate()
            .try_fold(self, |program, (index, value)| program.set(&element(place, index), value))
    }

    /// The width of a place, or of an argument of the IR.
    pub fn bits(&self, place: &str) -> Result<u32> {
        self.binding(place).map(|binding| binding.bits)
    }
}

impl Outcome {
    /// The final values of the first `count` places that [`Program::set_each`] would set.
    pub fn get_each(&self, place: &str, count: usize) -> Result<Vec<Value>> {
        (0..count).map(|index| self.get(&element(place, index))).collect()
    }
}
