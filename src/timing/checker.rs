//! The hazard checker: which registers are at risk along the path, and who touches them.
//!
//! Its state holds no times and at most one mark for each rule and register, so it is bounded
//! and a loop soon repeats it.

use super::Hazard;
use super::counters::Counter;
use super::facts::{Facts, Unit};
use super::loads::Loads;
use super::rules::{self, Lasts, RULES, Risks, Rule};
use crate::isa::effects::{Register, Role};
use crate::isa::{Action, Class, Instruction};
use crate::target::{Generation, Target};

/// A transcendental's result is forwarded until this many vector instructions, or transcendentals, have passed.
const TRANS_FORWARDING: (u8, u8) = (6, 2);
/// For partial forwarding: the most vector instructions between the two writes, and between the second and the read.
const PARTIAL_FORWARDING: (usize, usize) = (2, 4);

/// What cures a hazard.
pub(super) enum Fix {
    WaitStates(u8),
    Waits(Vec<(Counter, u8)>),
    RewriteVcc,
}

/// A hazard, before it is put into words.
pub(super) struct Finding {
    pub first: u32,
    pub second: Option<u32>,
    pub register: Register,
    pub rule: &'static str,
    pub fix: Fix,
}

impl Finding {
    pub(super) fn describe(&self, target: Target) -> Hazard {
        let fix = match &self.fix {
            Fix::WaitStates(missing) => format!("s_nop {}", missing - 1),
            Fix::RewriteVcc => format!("{}\ns_mov_b64 vcc, vcc", Counter::Scalar.wait_text(0, target)),
            Fix::Waits(waits) => {
                let lines: Vec<_> = waits.iter().map(|&(counter, count)| counter.wait_text(count, target)).collect();
                // One `s_waitcnt` takes several counters.
                lines.join("\n").replace("\ns_waitcnt ", " ")
            }
        };
        let (first, second) = (self.first as usize, self.second.map(|second| second as usize));
        Hazard { first, second, register: self.register.to_string(), rule: self.rule, fix }
    }
}

/// A program's instructions, and the rules of its target.
pub(super) struct Code {
    pub target: Target,
    pub facts: Vec<Facts>,
    rules: Vec<&'static Rule>,
}

impl Code {
    pub(super) fn new(instructions: &[Instruction], target: Target) -> Self {
        let facts = instructions.iter().map(|instruction| Facts::new(instruction, target)).collect();
        Self { target, facts, rules: RULES.iter().filter(|rule| (rule.applies)(target)).collect() }
    }

    fn at(&self, index: u32) -> &Facts {
        &self.facts[index as usize]
    }
}

/// A register that an instruction has put at risk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mark {
    rule: u8,
    register: Register,
    instruction: u32,
    /// The wait states since, or the vector instructions.
    passed: u8,
    transcendentals: u8,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Checker {
    pub loads: Loads,
    /// Sorted by rule and register.
    marks: Vec<Mark>,
    /// A bit for each SGPR whose rewriting needs a wait.
    read_by_valu: u128,
    /// On RDNA 3 in wave64, the last few vector instructions and scalar writes of EXEC, oldest first.
    forwarding: Vec<u32>,
}

impl Checker {
    pub(super) fn step(&mut self, index: u32, code: &Code, found: &mut Vec<Finding>) {
        let facts = code.at(index);
        self.loads.step(index, facts, code.target.generation(), found);
        self.check_marks(index, code, found);
        self.age_marks(facts, code);
        let rewritable = self.note_sgpr_reads(facts, code.target);
        self.add_marks(index, code, rewritable);
        if rules::rdna3_wave64(code.target) {
            self.partial_forwarding(index, code, found);
        }
        // Before GFX12 compilers guard nothing but loads across a call or a return.
        let calls = matches!(facts.action, Action::SetPc | Action::SwapPc | Action::Call);
        if calls && code.target.generation() < Generation::Gfx12 {
            *self = Self { loads: std::mem::take(&mut self.loads), ..Self::default() };
        }
    }

    /// Reports the marks that the instruction hits, and forgets them, so that one missing wait is one finding.
    fn check_marks(&mut self, index: u32, code: &Code, found: &mut Vec<Finding>) {
        let rule = |mark: &Mark| code.rules[usize::from(mark.rule)];
        let hits = |mark: &&Mark| (rule(mark).hits)(code.at(mark.instruction), code.at(index), mark.register);
        // Of several rules that one pair breaks, the strictest has the fix for all.
        let missing = |mark: &Mark| if let Lasts::WaitStates(n) = rule(mark).lasts { n - mark.passed } else { 1 };
        while let Some(&mark) = self.marks.iter().rev().filter(hits).max_by_key(|mark| missing(mark)) {
            let fix = match rule(&mark).lasts {
                Lasts::WaitStates(_) | Lasts::Clause => Fix::WaitStates(missing(&mark)),
                Lasts::Until(counter, _) => Fix::Waits(vec![(counter, 0)]),
                Lasts::TransForwarding => Fix::Waits(vec![(Counter::ValuVgpr, 0)]),
                Lasts::UntilVccRewritten => Fix::RewriteVcc,
            };
            let (first, register) = (mark.instruction, mark.register);
            found.push(Finding { first, second: Some(index), register, rule: rule(&mark).text, fix });
            self.marks.retain(|other| (other.rule, other.instruction) != (mark.rule, first));
        }
    }

    fn age_marks(&mut self, facts: &Facts, code: &Code) {
        self.marks.retain_mut(|mark| {
            let (rule, first) = (code.rules[usize::from(mark.rule)], code.at(mark.instruction));
            if matches!(rule.risks, Risks::Rewrites(..)) && facts.writes(mark.register) {
                return false;
            }
            match rule.lasts {
                Lasts::WaitStates(states) => {
                    mark.passed += facts.wait_states(code.target.generation());
                    mark.passed < states
                }
                Lasts::Clause => facts.unit == first.unit,
                Lasts::Until(counter, clears) => !facts.drains(counter) && !clears(first, facts),
                Lasts::TransForwarding => {
                    mark.passed += u8::from(facts.unit == Unit::Valu);
                    mark.transcendentals += u8::from(facts.class == Class::Trans);
                    let forwarded = mark.passed < TRANS_FORWARDING.0 && mark.transcendentals < TRANS_FORWARDING.1;
                    forwarded && !rules::drains_vector_results(facts)
                }
                Lasts::UntilVccRewritten => !facts.writes_any(Register::is_vcc) || self.loads.any_in(Counter::Scalar),
            }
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
            // Either half of a pair stands for both, and for good.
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
            let mut add = |register| {
                let mark = Mark { rule: number, register, instruction, passed: 0, transcendentals: 0 };
                match self.marks.binary_search_by_key(&(number, register), |mark| (mark.rule, mark.register)) {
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
                Risks::Rewrites(..) | Risks::Vcc => {}
            }
        }
    }

    /// A vector instruction cannot take two forwarded VGPRs that were written under different EXEC masks.
    fn partial_forwarding(&mut self, index: u32, code: &Code, found: &mut Vec<Finding>) {
        let facts = code.at(index);
        let is_valu = |index: &u32| code.at(*index).unit == Unit::Valu;
        if rules::drains_vector_results(facts) {
            self.forwarding.clear();
        } else if facts.unit == Unit::Valu {
            if let Some((first, register)) = self.write_under_other_exec(facts, code) {
                let (rule, fix) = ("forwarded across a write of EXEC", Fix::Waits(vec![(Counter::ValuVgpr, 0)]));
                found.push(Finding { first, second: Some(index), register, rule, fix });
                self.forwarding.clear();
            }
            self.forwarding.push(index);
            while self.forwarding.iter().copied().filter(is_valu).count()
                > PARTIAL_FORWARDING.0 + PARTIAL_FORWARDING.1 + 2
            {
                self.forwarding.remove(0);
            }
        } else if facts.writes_any(Register::is_exec) && self.forwarding.last().is_some_and(is_valu) {
            self.forwarding.push(index);
        }
    }

    /// The write of one source just before a write of EXEC, if another was written just after it.
    fn write_under_other_exec(&self, reader: &Facts, code: &Code) -> Option<(u32, Register)> {
        let mut unwritten: Vec<_> = reader.operands().map(|read| read.register).filter(|r| r.is_vector()).collect();
        let (mut distance, mut later_write, mut crossed) = (0, None, false);
        for &index in self.forwarding.iter().rev() {
            let facts = code.at(index);
            if facts.unit != Unit::Valu {
                crossed |= later_write.is_some();
                continue;
            }
            if let Some(&register) = unwritten.iter().find(|&&register| facts.writes(register)) {
                let later = *later_write.get_or_insert(distance);
                if crossed {
                    let near = distance - later - 1 <= PARTIAL_FORWARDING.0 && later <= PARTIAL_FORWARDING.1;
                    return near.then_some((index, register));
                }
                unwritten.retain(|&register| !facts.writes(register));
            }
            distance += 1;
        }
        None
    }
}

fn bit(register: Register) -> u128 {
    match register {
        Register::Scalar(number) if register.is_in_scalar_file() => 1 << number,
        _ => 0,
    }
}
