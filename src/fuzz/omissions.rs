//! Saying what a search has left out.

use super::harness::{Exec, Harness};
use super::tally::{CAUSES, Tally};
use crate::ir::Needs;
use crate::judge::{Role, cause_of, counted};
use crate::memory::Trouble;

/// The first of `names`, and how many more there are.
fn some_of(names: &[String]) -> Option<String> {
    Some(format!(
        "{}{}",
        names.first()?,
        if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() }
    ))
}

/// What a pass does not cover, each in a few words. `unreached` is the instructions that no case ran.
pub(super) fn omissions(harness: &Harness, tally: &Tally, unreached: &[usize]) -> Vec<String> {
    let (spec, all) = (&harness.spec, tally.compared + tally.skipped_for(Trouble::SKIPS));
    let share = |count: u64| match count * 100 / all.max(1) {
        0 => "under 1%".to_owned(),
        percent => format!("{percent}%"),
    };
    let skips = CAUSES.into_iter().zip(tally.skipped).filter(|&(_, count)| count > 0);
    let mut omissions: Vec<String> =
        skips.map(|(cause, count)| format!("{} of cases, for {}", share(count), cause_of(cause))).collect();
    let partial = spec.outputs_where(&tally.definedness, |[some, not_all]| some && not_all);
    omissions.extend(
        some_of(&partial).map(|names| format!("bits of {names} that {} leaves open", harness.program.reference_name())),
    );
    if let Some(&first) = unreached.first().filter(|_| !tally.interpreted) {
        let (count, site) =
            (counted(unreached.len() as u64, "instruction"), harness.program.image.assembly.site(first));
        omissions.push(format!("{count} never reached, from {} on", site.position()));
    }
    let Some(duties) = &spec.duties else { return omissions };
    let is_restricted = spec.facts().is_some_and(|facts| facts.restricts_aliases)
        && duties.pointers.iter().filter(|pointer| pointer.may_alias).count() > 1;
    let old = harness.program.old_code();
    let others = [
        (old.is_some() && duties.pointers.len() == 1, "pointers with little alignment"),
        (old.is_some() && duties.pointers.len() > 1, "pointers that alias or have little alignment"),
        (
            old.is_some() && duties.role != Role::Kernel && spec.results.is_empty(),
            "registers, as none is named as a result",
        ),
        (is_restricted, "pointers that alias, as the IR's metadata forbids some of that"),
        (
            !duties.limits.has_ids && spec.needs(Needs::WORKGROUP_ID),
            "workgroups but the first, as nothing says where their ids go",
        ),
        (
            spec.needs(Needs::ATOMICS | Needs::FENCES | Needs::BARRIER | Needs::VOLATILE),
            "some cache bits and invalidations",
        ),
        (spec.needs(Needs::ATOMICS), "what other workgroups would store meanwhile"),
        (spec.needs(Needs::ATOMICS) && spec.needs(Needs::LDS_VARIABLES), "the order of accesses to LDS variables"),
        (
            spec.facts().is_some_and(|facts| facts.imports.calls_unknown()),
            "the memory and the implicit arguments that functions outside the file see",
        ),
        (harness.program.model.is_none(), "hazards"),
    ];
    omissions.extend(others.into_iter().filter(|(applies, _)| *applies).map(|(_, what)| what.to_owned()));
    omissions
}

/// What an enumeration of the inputs has only sampled.
pub(super) fn only_sampled(harness: &Harness, tally: &Tally) -> Vec<String> {
    let duties = harness.spec.duties.as_ref();
    let others = [
        (harness.exec != Exec::Fixed, "EXEC"),
        (
            duties.is_some_and(|duties| duties.role == Role::Kernel)
                || harness.spec.needs(Needs::WORKITEM_ID | Needs::WORKGROUP_ID | Needs::PROVIDED),
            "the launch",
        ),
        (duties.is_some_and(|duties| !duties.pointers.is_empty()), "pointers"),
        (tally.wasted_inputs, "memory"),
        (duties.is_some_and(|duties| duties.any_mode || duties.any_rounding.is_some()), "MODE"),
        (harness.spec.needs(Needs::LANES), "which lanes have which values"),
        (tally.met_junk, "unset state"),
    ];
    others.into_iter().filter(|(varies, _)| *varies).map(|(_, what)| what.to_owned()).collect()
}
