//! The hazard checker: which registers are at risk along the path, and who touches them.
//!
//! Four things put a register at risk: an access to memory that no wait has covered (`loads`), one
//! that a function's caller may have left (`caller`), a recent instruction (`rules`, `forwarding`),
//! and a bug of the processor that one instruction sets off alone (`errata`). `ordering` has the
//! waits that other waves rely on, and `caches` the cache control.
//!
//! The state holds no times and at most one mark for each rule and register, so it is bounded
//! and a loop soon repeats it.

mod by_address;
mod caches;
mod caller;
mod errata;
mod finding;
mod forwarding;
mod in_flight;
mod loads;
mod ordering;
mod rules;

pub(super) use by_address::AddressHazard;
use caches::Caches;
use caller::Caller;
use errata::Erratum;
pub(super) use finding::Finding;
use finding::{Fix, Subject};
use forwarding::Forwarding;
use in_flight::Step;
use loads::Loads;
use ordering::Ordering;
use rules::{Lasts, Risks, Rule};

use super::Claims;
use super::counters::Counter;
use super::facts::{Facts, Unit};
use crate::isa::effects::{Register, Role};
use crate::isa::{Action, Instruction, Part};
use crate::target::{Generation, Target};

/// A transcendental's result is forwarded until this many vector instructions, or transcendentals, have passed.
const TRANS_FORWARDING: (u8, u8) = (6, 2);

/// A program's instructions, and the rules of its target.
pub(super) struct Code {
    pub target: Target,
    pub facts: Vec<Facts>,
    /// Whether it came as words, so that no assembler is left to mend it.
    is_encoded: bool,
    pub asm_inputs: super::AsmInputs,
    rules: Vec<&'static Rule>,
    errata: Vec<&'static Erratum>,
}

impl Code {
    pub(super) fn new(instructions: &[Instruction], target: Target, is_encoded: bool) -> Self {
        let facts = instructions.iter().map(|instruction| Facts::new(instruction, target)).collect();
        Self { target, facts, is_encoded, asm_inputs: Vec::new(), rules: rules::of(target), errata: errata::of(target) }
    }

    /// What inline assembly reads just before an instruction, or just after it if it `follows`.
    fn asm_inputs(&self, index: u32, follows: bool) -> impl Iterator<Item = Register> {
        let here = self.asm_inputs.iter().filter(move |input| (input.0, input.1) == (index as usize, follows));
        here.filter_map(|&(.., operand)| Register::within(operand, 0))
    }

    fn at(&self, index: u32) -> &Facts {
        &self.facts[index as usize]
    }
}

/// A register that an instruction has put at risk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mark {
    /// Its position in [`Code::rules`].
    rule: u8,
    register: Register,
    /// Whether only its high half was written, so that the mark of the low half stands beside this one.
    is_high: bool,
    instruction: u32,
    /// The wait states since, or the vector instructions.
    passed: u8,
    transcendentals: u8,
    /// Whether the instruction that [`Lasts::After`] asks for has yet to come.
    dormant: bool,
}

impl Mark {
    fn fix(&self, lasts: Lasts) -> Fix {
        match lasts {
            Lasts::WaitStates(states) => Fix::WaitStates(states - self.passed),
            Lasts::Clause => Fix::WaitStates(1),
            Lasts::Until(counter, _) => Fix::Waits(vec![(counter, 0)]),
            Lasts::UntilValu => Fix::Insert("v_mov_b32 v0, v0"),
            Lasts::TransForwarding => Fix::Waits(vec![(Counter::ValuVgpr, 0)]),
            Lasts::UntilVccRewritten => Fix::RewriteVcc,
            Lasts::After(_, lasts) | Lasts::Unless(_, lasts) => self.fix(*lasts),
        }
    }

    /// Lets an instruction pass, and says whether the risk remains.
    fn outlasts(&mut self, facts: &Facts, lasts: Lasts, code: &Code, spoils_vccz: bool) -> bool {
        let first = code.at(self.instruction);
        match lasts {
            Lasts::WaitStates(states) => {
                self.passed += facts.wait_states(code.target.generation());
                self.passed < states
            }
            Lasts::Clause => facts.unit == first.unit,
            Lasts::Until(counter, clears) => !facts.drains(counter) && !clears(first, facts),
            Lasts::UntilValu => facts.unit != Unit::Valu || facts.action == Action::Hint,
            Lasts::TransForwarding => {
                self.passed += u8::from(facts.unit == Unit::Valu);
                self.transcendentals += u8::from(facts.is_transcendental());
                let forwarded = self.passed < TRANS_FORWARDING.0 && self.transcendentals < TRANS_FORWARDING.1;
                forwarded && !rules::drains_vector_results(facts)
            }
            Lasts::UntilVccRewritten => !facts.writes_any(Register::is_vcc) || spoils_vccz,
            Lasts::Unless(clears, lasts) => !clears(facts) && self.outlasts(facts, *lasts, code, spoils_vccz),
            Lasts::After(wakes, lasts) => {
                self.dormant &= !wakes(facts);
                self.outlasts(facts, *lasts, code, spoils_vccz)
            }
        }
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Checker {
    /// Whether the next instruction is a flat access that goes to LDS.
    pub flat_in_lds: bool,
    loads: Loads,
    caller: Caller,
    ordering: Ordering,
    caches: Caches,
    /// Sorted by rule and register.
    marks: Vec<Mark>,
    /// A bit for each SGPR whose rewriting needs a wait.
    read_by_valu: u128,
    /// How many `ds_nop` have come in a row.
    ds_nops: u8,
    forwarding: Forwarding,
}

impl Checker {
    pub(super) fn new(claims: Claims, target: Target) -> Self {
        let caller = claims.callee.map(|entry| Caller::at(entry as u32, target)).unwrap_or_default();
        let read_by_valu = if caller.exists() && target.generation() == Generation::Gfx12 { u128::MAX } else { 0 };
        Self { caller, read_by_valu, ordering: Ordering::new(claims), caches: Caches::new(claims), ..Self::default() }
    }

    pub(super) fn step(&mut self, index: u32, code: &Code, found: &mut Vec<Finding>) {
        let facts = code.at(index);
        errata::check(index, code, found);
        self.caller.step(index, facts, code.target, found);
        let (generation, flat_in_lds) = (code.target.generation(), std::mem::take(&mut self.flat_in_lds));
        let raises =
            if flat_in_lds && generation < Generation::Gfx9 { &[Counter::Load, Counter::Scalar] } else { facts.raises };
        let step = Step { index, facts, generation, raises, flat_in_lds };
        self.loads.read_by_asm(code.asm_inputs(index, false), index, found);
        self.loads.step(step, found);
        self.loads.read_by_asm(code.asm_inputs(index, true), index, found);
        self.ordering.step(step, code.target, found);
        self.caches.step(step, code.target, found);
        self.check_marks(index, code, found);
        self.age_marks(facts, code);
        let rewritable = self.note_sgpr_reads(facts, code.target);
        self.add_marks(index, code, rewritable);
        if rules::rdna3_wave64(code.target) {
            self.forwarding.step(index, code, found);
        }
        // Before GFX12 compilers guard nothing but memory across a call or a return.
        let calls = matches!(facts.action, Action::SetPc | Action::SwapPc | Action::Call);
        if calls && code.target.generation() < Generation::Gfx12 {
            let Self { loads, caller, ordering, caches, .. } = std::mem::take(self);
            *self = Self { loads, caller, ordering, caches, ..Self::default() };
        }
    }

    /// Reports what is unfinished when the code returns. Any register may be loaded into if it returns
    /// `to_caller`; `is_result` tells those that are sure to be read.
    pub(super) fn finish(
        mut self,
        code: &Code,
        to_caller: bool,
        is_result: impl Fn(Register) -> bool,
        found: &mut Vec<Finding>,
    ) {
        self.loads.finish(|register| to_caller || is_result(register), found);
        self.caller.finish(found);
        self.caches.finish(found);
        for mark in self.marks.iter().filter(|mark| self.caller.exists() && is_result(mark.register)) {
            let rule = code.rules[usize::from(mark.rule)];
            if matches!(rule.risks, Risks::Rewrites(..)) {
                let (rule, fix) = ("rewritten too soon before the caller reads it", mark.fix(rule.lasts));
                found.push(Finding {
                    first: mark.instruction,
                    second: None,
                    subject: Subject::Register(mark.register),
                    rule,
                    fix,
                });
            }
        }
    }

    /// The scalar loads that no wait has covered, once for each register.
    pub(super) fn scalar_loads(&self, code: &Code) -> impl Iterator<Item = u32> {
        self.loads.pending_in(Counter::Scalar).filter(|&index| code.at(index).unit == Unit::Smem)
    }

    /// Reports the marks that the instruction hits, and forgets them, so that one missing wait is one finding.
    fn check_marks(&mut self, index: u32, code: &Code, found: &mut Vec<Finding>) {
        let rule = |mark: &Mark| code.rules[usize::from(mark.rule)];
        let hits =
            |mark: &&Mark| !mark.dormant && (rule(mark).hits)(code.at(mark.instruction), code.at(index), mark.register);
        // Of several rules that one pair breaks, the strictest has the fix for all.
        let missing = |mark: &&Mark| if let Fix::WaitStates(n) = mark.fix(rule(mark).lasts) { n } else { 1 };
        while let Some(&mark) = self.marks.iter().rev().filter(hits).max_by_key(missing) {
            let (first, fix) = (mark.instruction, mark.fix(rule(&mark).lasts));
            let is_memory = matches!(rule(&mark).risks, Risks::Memory(_));
            let subject = if is_memory { Subject::Memory } else { Subject::Register(mark.register) };
            found.push(Finding { first, second: Some(index), subject, rule: rule(&mark).text, fix });
            self.marks.retain(|other| (other.rule, other.instruction) != (mark.rule, first));
        }
    }

    fn age_marks(&mut self, facts: &Facts, code: &Code) {
        let spoils_vccz = code.target.generation() <= Generation::Gfx7 && self.scalar_loads(code).next().is_some();
        self.marks.retain_mut(|mark| {
            let rule = code.rules[usize::from(mark.rule)];
            let is_replaceable = match (rule.risks, rule.lasts) {
                (Risks::Rewrites(..), _) => true,
                // The scalar unit waits for a vector write of an SGPR before it makes its own. Mesa's ACO relies on it.
                (Risks::Writes(_), Lasts::WaitStates(_)) => {
                    (code.at(mark.instruction).unit, facts.unit) == (Unit::Valu, Unit::Salu)
                        && !(mark.register.is_vcc() || mark.register.is_exec())
                }
                _ => false,
            };
            !(is_replaceable && facts.writes(mark.register)) && mark.outlasts(facts, rule.lasts, code, spoils_vccz)
        });
    }

    /// Notes the vector unit's reads, and gives the SGPRs that this instruction cannot freely rewrite.
    fn note_sgpr_reads(&mut self, facts: &Facts, target: Target) -> u128 {
        if !rules::guards_rewrites(target) {
            return 0;
        }
        let before = self.read_by_valu;
        let reads = facts.operands().filter(|_| facts.unit == Unit::Valu);
        if target.generation() == Generation::Gfx12 {
            // Either half of a pair stands for both, until a `ds_nop` for every eight lanes has gone by.
            let is_nop = facts.unit == Unit::Lds && facts.action == Action::Hint;
            self.ds_nops = if is_nop { self.ds_nops + 1 } else { 0 };
            if usize::from(self.ds_nops) == target.lanes() / 8 {
                (self.read_by_valu, self.ds_nops) = (0, 0);
            }
            let files = reads.filter(|read| read.register.is_in_scalar_file());
            files.filter_map(|read| read.register.pair()).for_each(|pair| self.read_by_valu |= 3 << (2 * pair));
            return self.read_by_valu;
        }
        facts.effects.writes.iter().for_each(|write| self.read_by_valu &= !bit(write.register));
        reads.filter(|read| read.role == Role::Mask).for_each(|read| self.read_by_valu |= bit(read.register));
        before
    }

    fn add_marks(&mut self, instruction: u32, code: &Code, rewritable: u128) {
        let facts = code.at(instruction);
        let (reads, writes) = (&facts.effects.reads, &facts.effects.writes);
        for (number, rule) in (0..).zip(&code.rules) {
            let dormant = matches!(rule.lasts, Lasts::After(..));
            let mut add = |register| {
                let is_high = matches!(rule.lasts, Lasts::TransForwarding)
                    && writes.iter().any(|write| write.register == register && write.part == Part::High);
                let mark =
                    Mark { rule: number, register, is_high, instruction, passed: 0, transcendentals: 0, dormant };
                match self
                    .marks
                    .binary_search_by_key(&(number, register, is_high), |mark| (mark.rule, mark.register, mark.is_high))
                {
                    Ok(at) => self.marks[at] = mark,
                    Err(at) => self.marks.insert(at, mark),
                }
            };
            match rule.risks {
                Risks::Writes(risks) => writes.iter().filter(|&&w| risks(facts, w)).for_each(|w| add(w.register)),
                Risks::Reads(risks) => reads.iter().filter(|&&r| risks(facts, r)).for_each(|r| add(r.register)),
                Risks::Rewrites(unit, kind) if unit == facts.unit => {
                    let written = writes.iter().map(|write| write.register);
                    written.filter(|&register| kind(register) && rewritable & bit(register) != 0).for_each(add);
                }
                Risks::Vcc if facts.unit == Unit::Smem && facts.is_load() => add(Register::VCC),
                Risks::Memory(risks) if risks(facts) => add(Register::EXEC),
                Risks::Rewrites(..) | Risks::Vcc | Risks::Memory(_) => {}
            }
        }
    }
}

/// A register's bit in a set of SGPRs, or zero if it is none.
fn bit(register: Register) -> u128 {
    match register {
        Register::Scalar(number) if register.is_in_scalar_file() => 1 << number,
        _ => 0,
    }
}
