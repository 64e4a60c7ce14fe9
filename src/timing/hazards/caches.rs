//! The cache control that an atomic needs if other workgroups are to see it, as LLVM's memory model for AMDGPU has it.
//!
//! Code does not say how far an atomic is meant to reach, so each finding here is only a candidate. The judge keeps
//! those whose instruction the IR shows to be such an atomic.

use super::in_flight::Step;
use super::{Finding, Fix, Subject};
use crate::isa::{Action, Instruction, Quirks, Segment};
use crate::target::{Features, Generation, Target};
use crate::timing::facts::{Facts, Unit};
use crate::timing::{Claims, IF_ACQUIRE_INVALIDATES, IF_RELEASE_WRITES_BACK, IF_WIDE};

/// The caches that an acquire must invalidate. GFX10 and GFX11 have an instruction for each.
const NEAR: u8 = 1;
const FAR: u8 = 2;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Caches {
    is_checked: bool,
    is_callee: bool,
    /// The last access that may acquire, and the caches that have not been invalidated since.
    stale: Option<(u32, u8)>,
    /// Whether L2 may hold a store, of the caller's or of its own, that no write-back has followed.
    is_dirty: bool,
}

/// Whether an instruction's cache policy, if it needs one, reaches the whole device.
fn reaches_device(facts: &Facts, target: Target) -> bool {
    let Instruction::VectorMemory(memory) = facts.instruction else { return true };
    let needs_policy = match facts.action {
        _ if target.generation() >= Generation::Gfx12 => true,
        Action::Atomic(..) => false,
        _ => facts.is_load() || target.has(Features::GFX940),
    };
    !needs_policy || memory.has_device_scope(target)
}

fn invalidated(facts: &Facts, target: Target) -> u8 {
    match facts.op.map(|op| op.name(target)) {
        Some("buffer_gl0_inv") => NEAR,
        Some("buffer_gl1_inv") => FAR,
        _ => NEAR | FAR,
    }
}

fn finding(first: u32, second: Option<u32>, rule: &'static str) -> Finding {
    Finding { first, second, subject: Subject::Memory, rule, fix: Fix::Replace }
}

impl Caches {
    pub(super) fn new(claims: Claims) -> Self {
        let is_callee = claims.callee.is_some();
        Self { is_checked: claims.has_atomics, is_callee, stale: None, is_dirty: is_callee }
    }

    pub(super) fn step(&mut self, Step { index, facts, .. }: Step, target: Target, found: &mut Vec<Finding>) {
        if !self.is_checked || facts.unit != Unit::Vmem {
            return;
        }
        let is_wide = reaches_device(facts, target);
        if facts.has(Quirks::INVALIDATES) && is_wide {
            let left = self.stale.map(|(acquire, caches)| (acquire, caches & !invalidated(facts, target)));
            self.stale = left.filter(|&(_, caches)| caches != 0);
        }
        self.is_dirty &= !(facts.has(Quirks::WRITES_BACK) && is_wide);
        if facts.transfer().is_none() {
            return;
        }
        if !is_wide && !facts.is_in(Segment::Buffer) {
            found.push(finding(index, Some(index), IF_WIDE));
        } else if facts.writes_memory() && self.is_dirty && target.has(Features::GFX940) {
            found.push(finding(index, Some(index), IF_RELEASE_WRITES_BACK));
        }
        // A flat store may be to the stack.
        self.is_dirty |= facts.writes_memory() && facts.is_in(Segment::Global);
        if facts.is_load() && !is_wide {
            found.extend(self.stale.map(|(acquire, _)| finding(acquire, Some(index), IF_ACQUIRE_INVALIDATES)));
        } else if !matches!(facts.action, Action::Store(_)) {
            self.stale = Some((index, NEAR | FAR));
        }
    }

    /// Reports an acquire whose caller would go on to load stale values.
    pub(super) fn finish(&self, found: &mut Vec<Finding>) {
        let stale = self.stale.filter(|_| self.is_callee);
        found.extend(stale.map(|(acquire, _)| finding(acquire, None, IF_ACQUIRE_INVALIDATES)));
    }
}
