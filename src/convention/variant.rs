//! The parts of the conventions that LLVM has changed, and finding which of them some code follows.
//!
//! Code that is right on a few inputs under one variant follows it: a miscompile does not make code
//! right under another. Where that decides nothing, the registers that the code reads do.

use std::collections::BTreeSet;

use ruint::aliases::U256;

use super::function::ARGUMENT_SGPRS;
use super::registers::sgprs;
use super::{Call, Convention, Layout};
use crate::alu::Approximation;
use crate::error::{Error, Result};
use crate::judge::{Binding, Execution, Program, Setting, Spec, low_bits};
use crate::micro::{Cell, vector};
use crate::target::Generation;

const TRIALS: u32 = 8;
const TRIAL_STEPS: u64 = 20_000;

#[derive(Clone, Copy)]
pub(super) struct Variant {
    /// Whether two 16-bit elements of a vector share a register.
    pub packs_halves: bool,
    /// The SGPRs that take an ordinary function's `inreg` arguments. Nothing if they are passed like the others.
    pub inreg: Option<u64>,
}

/// What speaks against a layout, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Doubt {
    failed_trials: usize,
    /// SGPRs that are read, and that only another layout would fill.
    stray_sgprs: usize,
    /// Registers that are read but hold no argument, or the reverse.
    odd_registers: usize,
}

impl Call<'_> {
    /// The variants that would differ for this function, the likeliest first.
    fn variants(&self) -> Vec<Variant> {
        let callees = self.facts.imports.callees.iter().map(|callee| &callee.signature);
        let own = Some(self.signature).filter(|_| self.convention != Convention::Kernel);
        let (signatures, release) = (own.into_iter().chain(callees), self.image.assembly.llvm_release);
        let mut ordinary =
            signatures.clone().filter(|one| Convention::of(one).is_ok_and(|kind| kind == Convention::Function));
        let has_inreg = ordinary.any(|one| one.params.iter().any(|param| param.inreg));
        let plain = Variant { packs_halves: true, inreg: None };
        let params = signatures.flat_map(|one| one.params.iter().chain([&one.result]));
        let leaves: Vec<_> = params.flat_map(|param| self.leaves("", param, plain)).flatten().collect();
        let has_halves = leaves.iter().any(|leaf| leaf.shares);
        let packings: &[bool] = match self.target.generation() < Generation::Gfx8 {
            true if has_halves && release.is_none_or(|release| release > 22) => &[false, true],
            is_old => &[!is_old],
        };
        let (all, late) = (sgprs(4..ARGUMENT_SGPRS), sgprs(16..ARGUMENT_SGPRS));
        // `inreg` had no effect on an ordinary function before LLVM 18, and its registers have moved twice since.
        let masks: &[Option<u64>] = match release.filter(|_| has_inreg) {
            Some(..=17) => &[None],
            Some(19) => &[Some(sgprs(6..8) | late)],
            Some(22..) => &[Some(late)],
            _ if has_inreg => &[Some(late), Some(sgprs(6..8) | late), Some(all), None],
            _ => &[None],
        };
        let with = |&packs_halves| masks.iter().map(move |&inreg| Variant { packs_halves, inreg });
        packings.iter().flat_map(with).collect()
    }

    /// The layout that the code follows, and whether another fits it too. `apply` gives a layout's spec.
    pub(super) fn choose_layout(
        &self,
        program: &Program,
        apply: &dyn Fn(&Layout, &mut Program) -> Result<Spec>,
    ) -> Result<(Layout, bool)> {
        let variants = self.variants();
        if let [only] = variants[..] {
            return Ok((self.lay_out(only)?, false));
        }
        let mut rated = Vec::<(Doubt, Layout)>::new();
        for variant in variants {
            let layout = self.lay_out(variant)?;
            let is_new =
                |(_, old): &(Doubt, Layout)| old.arguments != layout.arguments || old.results != layout.results;
            if rated.iter().all(is_new) || !self.stub_bodies.is_empty() {
                let mut program = program.clone();
                program.spec = Some(apply(&layout, &mut program)?.into());
                rated.push((self.doubt(&layout, failed_trials(&program, &layout.arguments)), layout));
            }
        }
        rated.sort_by_key(|(doubt, _)| *doubt);
        let runner_up = rated.get(1).map(|(doubt, _)| *doubt);
        let (doubt, layout) = rated.swap_remove(0);
        if doubt.failed_trials > 0 && (doubt.stray_sgprs > 0 || runner_up == Some(doubt)) {
            return Err(Error::unsupported("it is unclear which LLVM release's convention the code follows"));
        }
        Ok((layout, runner_up.is_some_and(|other| other.failed_trials == 0)))
    }

    fn doubt(&self, layout: &Layout, failed_trials: usize) -> Doubt {
        let wired = layout.wiring.sgprs.iter().map(|&(slot, _)| Cell::Scalar(slot));
        let provided: BTreeSet<Cell> =
            wired.chain(layout.wiring.workitem_ids.map(|ids| Cell::Vector(vector::VGPR + ids.vgpr))).collect();
        let used = BTreeSet::from_iter(layout.used.iter().copied());
        let may_hold_argument = |cell: &Cell| match *cell {
            Cell::Scalar(slot) => slot < ARGUMENT_SGPRS,
            Cell::Vector(slot) => slot >= vector::VGPR,
            _ => false,
        };
        let is_result =
            |cell: &Cell| layout.results.iter().flat_map(|result| &result.slices).any(|slice| slice.cell == *cell);
        // An argument that stays in place as a result need not be read.
        let unread = used.difference(&self.usage.live_in).filter(|cell| !is_result(cell));
        let odd = self.usage.live_in.difference(&used).chain(unread);
        let odd: Vec<_> = odd.filter(|cell| may_hold_argument(cell) && !provided.contains(cell)).collect();
        let stray_sgprs = odd.iter().filter(|cell| !cell.has_lanes() && !used.contains(cell)).count();
        Doubt { failed_trials, stray_sgprs, odd_registers: odd.len() }
    }
}

/// On how many of a few inputs the code is wrong. Some are small, which keeps shifts and indices defined.
fn failed_trials(program: &Program, arguments: &[Binding]) -> usize {
    let is_free = |argument: &_| program.wiring.fixed.iter().all(|setting| setting.binding != *argument);
    let fails = |&trial: &u32| {
        let mut program = program.clone().junk(trial).max_steps(TRIAL_STEPS).timing(None);
        for (index, argument) in (0..).zip(arguments).filter(|(_, argument)| is_free(argument)) {
            let noise = U256::from(3).wrapping_pow(U256::from(200 + trial + TRIALS * index));
            let value = match trial {
                1 => U256::ZERO,
                2 => U256::MAX,
                3..=6 if trial == 3 || noise.bit(40) => noise % U256::from(13) + U256::ONE,
                _ => noise,
            };
            program.settings.push(Setting::of(argument.clone(), value & low_bits(argument.bits)));
        }
        let execution = Execution::run(&program, None, Approximation::Hardware);
        execution.trouble.is_empty() && (!execution.has_ended() || !execution.unmet.is_empty())
    };
    (1..=TRIALS).filter(fails).count()
}
