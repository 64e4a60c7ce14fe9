//! Choosing a launch that a function's attributes allow.

use super::harness::Harness;
use super::number::Dice;
use crate::ir::Needs;
use crate::judge::{Duties, LaunchLimits, Program, Role, Spec};
use crate::launch::{Launch, MAX_WORKITEMS};
use crate::term::Batch;

/// The hardware has 16 bits for the ids on these axes, from GFX12 on.
const MOST_ON_Y_AND_Z: u32 = 0xffff;

/// Workgroups as people write them for two and three axes.
const TILES: [[u32; 3]; 8] =
    [[16, 16, 1], [16, 16, 1], [8, 8, 1], [32, 8, 1], [32, 32, 1], [4, 4, 4], [8, 8, 4], [1, 64, 1]];

/// The workgroups for which a kernel's IR is defined on small inputs, if it is not for the usual one.
/// A kernel that indexes a tile of LDS by workitem seldom says what size it needs.
pub(super) fn fitting_blocks(small: &Program, spec: &Spec) -> Vec<[u32; 3]> {
    let is_free = |duties: &&Duties| duties.limits.required.is_none() && small.launch == small.usual_launch;
    let Some(duties) = spec.duties.as_ref().filter(is_free).filter(|_| spec.needs(Needs::BARRIER)) else {
        return Vec::new();
    };
    let fits = |&block: &[u32; 3]| {
        let mut program = small.clone();
        program.launch.block = block;
        duties.limits.workitems.contains(&block.iter().product())
            && program.probe(spec, Batch::MAX_ITERATIONS).trouble.is_empty()
    };
    if fits(&small.launch.block) {
        return Vec::new();
    }
    let usual = TILES[1..].iter().copied().chain([32, 64, 128, 512, 1024].map(|count| [count, 1, 1]));
    let (axes, most) = (spec.facts().map_or([false; 3], |facts| facts.workitem_axes), *duties.limits.workitems.end());
    let others = shapes(most, axes).filter(|shape| !TILES.contains(shape) && most < MAX_WORKITEMS);
    usual.chain(others).filter(fits).collect()
}

/// The workgroups of `count` workitems that spread over just `axes`. A generated kernel often says only that number.
fn shapes(count: u32, axes: [bool; 3]) -> impl Iterator<Item = [u32; 3]> {
    let divisors = |number: u32| (1..=number).filter(move |&divisor| number.is_multiple_of(divisor));
    let all = divisors(count).flat_map(move |x| divisors(count / x).map(move |y| [x, y, count / x / y]));
    all.filter(move |shape| shape.map(|size| size > 1) == axes)
}

fn block(limits: &LaunchLimits, lanes: u32, uses_other_axes: bool, dice: &mut Dice) -> [u32; 3] {
    let (least, most) = (*limits.workitems.start(), *limits.workitems.end());
    let any = least + dice.below((most - least + 1) as usize) as u32;
    let count = dice.pick(&[lanes, 2 * lanes, 256, 256, most, most, any, any % lanes + 1]).clamp(least, most);
    let shaped = match dice.below(if uses_other_axes { 4 } else { 8 }) {
        0 | 1 => dice.pick(&TILES),
        2 => {
            let [y, z] = [8, 4].map(|most| 1 + dice.below(most) as u32);
            [(count / (y * z)).max(1), y, z]
        }
        _ => [count, 1, 1],
    };
    limits.required.unwrap_or(if limits.workitems.contains(&shaped.iter().product()) { shaped } else { [count, 1, 1] })
}

/// A launch of one wave if `is_alone`, which with `fills_waves` has every lane on where it can.
pub(super) fn launch(
    harness: &Harness,
    limits: &LaunchLimits,
    (is_alone, fills_waves): (bool, bool),
    dice: &mut Dice,
) -> Launch {
    let (spec, lanes) = (&harness.spec, harness.program.target().lanes());
    let uses_other_axes = spec.facts().is_some_and(|facts| facts.workitem_axes[1..].contains(&true));
    let mut launch = Launch::of(block(limits, lanes as u32, uses_other_axes, dice));
    if !harness.fitting_blocks.is_empty() && !dice.one_in(4) {
        launch.block = dice.pick(&harness.fitting_blocks);
    }
    for axis in 0..3 {
        let room = ((u32::MAX - 1) / launch.block[axis]).saturating_sub(1).min(if axis == 0 {
            u32::MAX
        } else {
            MOST_ON_Y_AND_Z
        });
        let most = limits.most_workgroups[axis].clamp(1, room);
        let constant = harness
            .aim
            .constants
            .get(dice.below(harness.aim.constants.len().max(1)))
            .map_or(0, |constant| constant.wrapping_to());
        let id = match dice.below(8) {
            _ if !limits.has_ids => 0,
            0 | 1 => 0,
            2 => constant,
            3 => dice.next() as u32 >> dice.below(32),
            _ => dice.below(if axis == 0 { 64 } else { 8 }) as u32,
        };
        launch.group[axis] = id % most;
        launch.grid[axis] = launch.group[axis].saturating_add(dice.pick(&[1, 1, 2, 101])).min(most);
    }
    let mut partial = launch;
    let axis = dice.below(3);
    partial.remainder[axis] = dice.below(launch.block[axis] as usize) as u32;
    partial.grid[axis] = if dice.one_in(2) { launch.group[axis] } else { launch.grid[axis] };
    if limits.may_be_partial
        && partial.grid[axis] > 0
        && limits.workitems.contains(&(partial.workitems() as u32))
        && dice.one_in(3)
    {
        launch = partial;
    }
    if fills_waves && launch.workitems() < lanes {
        launch = Launch {
            block: harness.program.usual_launch.block,
            remainder: [0; 3],
            grid: launch.group.map(|id| id + 1),
            ..launch
        };
    }
    let waves = if fills_waves { launch.workitems() / lanes } else { launch.workitems().div_ceil(lanes) };
    let meet = spec.needs(Needs::BARRIER) || spec.needs(Needs::ATOMICS) && dice.one_in(4);
    let is_kernel = spec.duties.as_ref().is_some_and(|duties| duties.role == Role::Kernel);
    // The first workitem is often special.
    let wave = if dice.one_in(3) { 0 } else { dice.below(waves.max(1)) as u32 };
    launch.wave = Some(wave).filter(|_| !(meet && is_kernel) || is_alone);
    launch.scratch_offset = if harness.program.descriptor().is_some() { 0x400 * dice.below(0x4000) as u32 } else { 0 };
    launch
}
