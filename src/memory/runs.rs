//! How the locations of an access lie. Work vectorises where they go through blocks in the order of their elements.

use std::ops::Range;

use super::dword::WIDTH;

/// How the locations of a block's worth of elements lie.
pub(super) enum Run {
    /// No element is on.
    Idle,
    /// Each that is on has its own place in the block that starts at this location.
    From(u32),
    Scattered,
}

impl Run {
    /// That of the elements from `start` on.
    #[inline(always)]
    pub fn at(start: usize, locations: &[u32], on: &[u32]) -> Self {
        let (Some(locations), Some(on)) =
            (locations[start..].first_chunk::<WIDTH>(), on[start..].first_chunk::<WIDTH>())
        else {
            return Self::Scattered;
        };
        match origins(locations, on) {
            [u32::MAX, 0] => Self::Idle,
            [all, any] if all == any && (all as usize / 4).is_multiple_of(WIDTH) => Self::From(all),
            _ => Self::Scattered,
        }
    }
}

/// The AND and the OR, over the elements that are on, of where a run through each would start.
#[inline(always)]
fn origins(locations: &[u32], on: &[u32]) -> [u32; 2] {
    let (mut all, mut any) = (u32::MAX, 0);
    for (element, (location, on)) in locations.iter().zip(on).enumerate() {
        let (origin, off) = (location.wrapping_sub(4 * element as u32), u32::from(*on == 0).wrapping_neg());
        all &= origin | off;
        any |= origin & !off;
    }
    [all, any]
}

/// Whether each element that is on has the dword after its neighbour's, so that no two share one.
#[inline(always)]
pub(super) fn are_in_order(locations: &[u32], on: &[u32]) -> bool {
    let [all, any] = origins(locations, on);
    all == any
}

/// From the lowest dword to the highest, of the elements that are on.
#[inline(always)]
pub(super) fn span(locations: &[u32], on: &[u32]) -> Range<u32> {
    let (mut low, mut high) = (u32::MAX, 0);
    for (location, on) in locations.iter().zip(on) {
        let off = u32::from(*on == 0).wrapping_neg();
        low = low.min(location | off);
        high = high.max(location & !off);
    }
    low / 4..high / 4 + 1
}

/// The first of `locations`, if they all go through whole blocks in order.
#[inline(always)]
pub(super) fn run_of(locations: &[u32]) -> Option<u32> {
    let first = locations[0];
    let gaps = locations.iter().zip(0..).fold(0, |any, (at, e): (_, u32)| any | at ^ (first + 4 * e));
    (gaps == 0 && ((first as usize / 4) | locations.len()).is_multiple_of(WIDTH)).then_some(first)
}
