//! Where a named value lives, and what it starts as.

use std::sync::Arc;

use ruint::aliases::U256;

use super::value::{extend, low_bits};
use crate::error::{Error, Result};
use crate::interpreter::Workgroup;
use crate::micro::{BitSlice, Cell, Place, Storage, lanes_of, scalar};
use crate::target::Target;

/// A value's home: all of a place, or some of its bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    /// The IR's name for it, if it has one.
    pub name: Option<String>,
    pub place: Place,
    pub bits: u32,
    /// How many bits it takes up: more than `bits` if it is extended.
    pub extended: u32,
    /// Whether it is extended with its sign.
    pub signed: bool,
    /// Where the extended value lies.
    pub slices: Vec<BitSlice>,
}

impl Binding {
    pub fn whole(place: Place, target: Target) -> Self {
        let bits = place.bits(target);
        Self { name: None, place, bits, extended: bits, signed: false, slices: place.slices(target) }
    }

    /// `bits` bits, extended to `extended`, from bit `shift` of a place.
    pub fn part(place: Place, target: Target, shift: u32, [bits, extended]: [u32; 2], signed: bool) -> Self {
        let slices = place.slices(target).into_iter().filter_map(|slice| {
            let (from, to) = (slice.offset.max(shift), (slice.offset + slice.bits).min(shift + extended));
            (from < to).then(|| BitSlice {
                shift: slice.shift + from - slice.offset,
                bits: to - from,
                offset: from - shift,
                ..slice
            })
        });
        Self { name: None, place, bits, extended, signed, slices: slices.collect() }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn in_lane(&self, lane: usize) -> Self {
        Self { place: self.place.in_lane(lane), ..self.clone() }
    }

    pub fn is_memory(&self) -> bool {
        matches!(self.place.storage, Storage::Memory { .. })
    }

    pub fn is_exec(&self) -> bool {
        self.slices.iter().any(|slice| matches!(slice.cell, Cell::Scalar(slot) if slot & !1 == scalar::EXEC))
    }

    /// The name or the place, with the lane if there is one.
    pub fn label(&self) -> String {
        let Some(name) = &self.name else { return self.place.to_string() };
        // A bare number would read as a value.
        let sigil = if name.starts_with(|c: char| c.is_ascii_digit()) { "%" } else { "" };
        format!("{sigil}{name}{}", self.place.lane.map_or(String::new(), |lane| format!("@{lane}")))
    }

    /// The width of a type such as `i24` or `u16` that it has room for, and whether that is signed.
    pub fn narrowed_to(&self, ty: &str) -> Result<(u32, bool)> {
        let lower = ty.trim().to_ascii_lowercase();
        match lower.strip_prefix(['i', 'u']).and_then(|bits| bits.parse().ok()) {
            Some(bits @ 1..) if bits <= self.bits => Ok((bits, lower.starts_with('i'))),
            Some(1..) => {
                Err(Error::input(format!("`{ty}` is wider than `{}`, which has {} bits", self.label(), self.bits)))
            }
            _ => Err(Error::input(format!("`{ty}` is not a type such as i24 or u16"))),
        }
    }

    /// What the slices hold for `value`.
    pub fn stored(&self, value: U256) -> U256 {
        extend(value, self.bits, self.signed) & low_bits(self.extended)
    }

    /// The extended value, as a workitem sees it. A lane that it names is one of that workitem's wave.
    pub fn read(&self, group: &Workgroup, workitem: usize) -> U256 {
        let lanes = group.target.lanes();
        group.read(&self.slices, self.place.lane.map_or(workitem, |lane| workitem / lanes * lanes + usize::from(lane)))
    }
}

/// A starting value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub binding: Binding,
    pub value: U256,
    /// What each workitem adds to it, if they differ. The list repeats.
    pub offsets: Option<Arc<[u64]>>,
}

impl Setting {
    pub fn new(place: impl Into<Place>, target: Target, value: u64) -> Self {
        Self::of(Binding::whole(place.into(), target), U256::from(value))
    }

    pub fn of(binding: Binding, value: U256) -> Self {
        Self { binding, value, offsets: None }
    }

    pub fn varying(self, offsets: Arc<[u64]>) -> Self {
        Self { offsets: Some(offsets), ..self }
    }

    /// The value for a workitem. A place without lanes has that of each wave's first.
    pub fn value_for(&self, workitem: usize) -> U256 {
        self.offsets
            .as_ref()
            .map_or(self.value, |offsets| self.value.wrapping_add(U256::from(offsets[workitem % offsets.len()])))
    }

    pub fn apply(&self, group: &mut Workgroup) {
        let (same, lanes) = (self.binding.stored(self.value), group.target.lanes());
        for wave in 0..group.waves.len() {
            for workitem in lanes_of(self.binding.place.lanes(group.waves[wave].exec())).map(|lane| wave * lanes + lane)
            {
                let value = if self.offsets.is_some() { self.binding.stored(self.value_for(workitem)) } else { same };
                group.set(&self.binding.slices, workitem, value);
            }
        }
    }
}
