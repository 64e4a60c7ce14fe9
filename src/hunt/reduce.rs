//! Makes a failing case small.
//!
//! Starting llc costs as much as compiling dozens of small functions, so each round compiles many edits of the case
//! at once, the smallest first. The smallest that still fails in the same way is kept, and the other edits that kept
//! the failure are tried together in the next round.

use rustc_hash::FxHashSet;

use super::case::Case;
use super::edit::{Edit, cuts, retypings, size};
use super::signature::{crash_site, is_same_failure};
use super::trial::{Budget, BugKind, Setup, Symptom, is_level, is_selector_flag};
use crate::ir::Outline;

/// How many edits one call of llc gets.
const ROUND: usize = 40;
/// How many edits are weighed for a round. In a long function the rest wait for their turn.
const WEIGHED: usize = 400;
/// How many times less budget the first cuts get.
const ROUGH: f64 = 8.0;
/// How many rounds a hang gets, since each costs a second or more.
const HANG_ROUNDS: usize = 6;

/// A case that fails.
#[derive(Clone, Debug)]
pub(super) struct Failing {
    pub case: Case,
    pub setup: Setup,
    pub symptom: Symptom,
    /// One under which it fails.
    pub budget: Budget,
}

impl Failing {
    /// Applies those of the `edits` that keep the failure, until none is left that does.
    fn minimise(&mut self, edits: fn(&Outline) -> Vec<Edit>) {
        let Ok(mut function) = self.case.outline() else { return };
        let (original, kind) = (self.symptom.clone(), self.symptom.kind());
        let is_enough = |failure: &_| matches!(&original, Symptom::Tool(own) if crash_site(own) == crash_site(failure));
        // Edits that were of no use may be of some once others have been made.
        let (mut spent, mut is_stale, mut promising) = (FxHashSet::default(), false, Vec::<Edit>::new());
        for _ in 0..if kind == BugKind::Hang { HANG_ROUNDS } else { usize::MAX } {
            let together = promising.iter().scan(function.clone(), |edited, edit| {
                *edited = edit.apply(edited).unwrap_or_else(|| edited.clone());
                Some((None, edited.clone()))
            });
            let mut candidates: Vec<(Option<Edit>, Outline)> = together.collect();
            let mut untried = edits(&function);
            untried.retain(|edit| !spent.contains(edit));
            if untried.is_empty() && std::mem::take(&mut is_stale) {
                spent.clear();
                continue;
            } else if untried.is_empty() || self.setup.is_interrupted() {
                break;
            }
            let (limit, stride) = (size(&function), untried.len().div_ceil(WEIGHED));
            for edit in untried.into_iter().step_by(stride) {
                match edit.apply(&function).filter(|edited| size(edited) < limit) {
                    Some(edited) => candidates.push((Some(edit), edited)),
                    None => _ = spent.insert(edit),
                }
            }
            candidates.sort_by_cached_key(|(_, edited)| size(edited));
            let (mut texts, mut round, mut cases) = (FxHashSet::default(), Vec::new(), Vec::new());
            for (edit, edited) in candidates {
                let case = self.case.with(&edited);
                if size(&edited) < limit && texts.insert(case.text.clone()) && case.outline().is_ok() {
                    round.push((edit, edited));
                    cases.push(case);
                } else {
                    spent.extend(edit);
                }
                if round.len() == ROUND {
                    break;
                }
            }
            promising.clear();
            let trials =
                if cases.is_empty() { Vec::new() } else { self.setup.try_all(&cases, self.budget, &is_enough) };
            let mut is_smaller = false;
            for (((edit, edited), case), trial) in round.into_iter().zip(cases).zip(trials) {
                match trial.symptom().filter(|symptom| is_same_failure(&original, symptom)) {
                    Some(_) if is_smaller => promising.extend(edit),
                    Some(symptom) => {
                        (self.case, self.symptom, function) = (case, symptom, edited);
                        is_smaller = true;
                    }
                    // A crash ends the call, so the cases after it were never compiled.
                    None if is_smaller && !kind.is_miscompile() => {}
                    None => spent.extend(edit),
                }
            }
            is_stale |= is_smaller && !spent.is_empty();
        }
    }

    /// Goes on with a function that the case calls, if that fails by itself.
    fn enter_callee(&mut self) {
        let failing = self.case.callees().into_iter().find_map(|case| {
            let symptom = self.setup.try_one(&case, self.budget).symptom()?;
            (symptom.kind() == self.symptom.kind()).then_some((case, symptom))
        });
        if let Some(failing) = failing {
            (self.case, self.symptom) = failing;
        }
    }

    /// Takes away the instructions and arguments that the failure plainly does not need.
    pub fn cut_roughly(mut self) -> Self {
        self.case = self.case.trimmed();
        if self.symptom.kind() == BugKind::Hang {
            // A few small functions show a hang sooner than a batch does.
            self.setup = self.setup.clone().impatient(30);
        }
        self.enter_callee();
        // Most edits lose the failure, and those cost their whole budget. So a small one does the rough work.
        let whole = self.budget;
        if self.symptom.kind().is_miscompile() {
            self.budget.effort /= ROUGH;
        }
        self.minimise(cuts);
        Self { budget: whole, ..self }
    }

    /// Takes away what is left of those, which only more inputs show.
    pub fn cut_finely(&mut self) {
        if self.symptom.kind().is_miscompile() {
            self.minimise(cuts);
        }
    }

    /// Gives the case the most ordinary types and flags under which it still fails, so that cases with one cause
    /// come to look alike.
    pub fn normalise(&mut self) {
        let before = self.case.text.clone();
        self.minimise(retypings);
        let plainer: [fn(&Setup) -> Option<Setup>; 5] = [
            |setup| {
                let mut without = setup.clone();
                without.llc.passes.take().map(|_| without)
            },
            |setup| setup.uses_global_isel().then(|| setup.replacing(is_selector_flag, &[])),
            |setup| (setup.level() != "-O2").then(|| setup.replacing(is_level, &["-O2"])),
            |setup| without(setup, "new-reg-bank-select"),
            |setup| without(setup, "global-isel-abort"),
        ];
        let mut has_changed = before != self.case.text;
        for change in plainer.into_iter().filter(|_| self.symptom.kind() != BugKind::Hang).collect::<Vec<_>>() {
            let Some(setup) = change(&self.setup) else { continue };
            if let Some(symptom) = setup.try_one(&self.case, self.budget).symptom()
                && (symptom.kind() == BugKind::WrongCode && self.symptom.kind() == BugKind::WrongCode
                    || is_same_failure(&self.symptom, &symptom))
            {
                has_changed |= setup.level() != self.setup.level() || setup.llc.passes != self.setup.llc.passes;
                (self.setup, self.symptom) = (setup, symptom);
            }
        }
        if has_changed {
            self.minimise(cuts);
        }
        self.case = self.case.trimmed();
    }
}

/// `setup` without the flag of this name, if it has that.
fn without(setup: &Setup, name: &str) -> Option<Setup> {
    setup.llc.flags.iter().any(|flag| flag.contains(name)).then(|| setup.replacing(|flag| flag.contains(name), &[]))
}
