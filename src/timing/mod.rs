//! The cycle model and the hazard checker.
//!
//! `facts` works out once what each instruction reads, writes and waits for. An observer then follows the path that a
//! run takes, and steps two state machines along it: the scoreboard in `cycles` and the checker in `hazards`. Neither
//! keeps absolute times, so a loop soon repeats a state, and `memo` replays it. A run's data matters only through the
//! addresses of some accesses (`addresses`).
//!
//! The cycle model is for one wave alone on its SIMD, with warm caches. `docs/timing.md` gives its accuracy, and
//! `docs/hazards.md` the rules.

mod addresses;
mod counters;
mod cycles;
mod facts;
mod hazards;
mod memo;
mod observer;
#[cfg(test)]
mod tests;

pub(crate) use observer::{End, Model, TimingObserver};

/// The rule of a hazard that is only one if its first instruction acquires, which code does not show.
pub(crate) const IF_ACQUIRE: &str = "an access may be done before the acquire that it follows";
/// The same, if its second instruction releases.
pub(crate) const IF_RELEASE: &str = "a release may be seen before an earlier store";
/// The same, if its first instruction acquires, if it releases, and if it is any atomic that reaches other workgroups.
pub(crate) const IF_ACQUIRE_INVALIDATES: &str =
    "the caches are not invalidated after an acquire, so a load may be stale";
pub(crate) const IF_RELEASE_WRITES_BACK: &str = "L2 is not written back before a release";
pub(crate) const IF_WIDE: &str = "the cache policy of this atomic does not reach other workgroups";

/// Registers that inline assembly reads, just before an instruction or, with `true`, just after it.
pub(crate) type AsmInputs = Vec<(usize, bool, crate::isa::Operand)>;

/// What the IR says of a run, beyond what its code shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Claims {
    /// The first instruction, if a caller starts the code.
    pub callee: Option<usize>,
    /// Whether each barrier follows a fence that releases all memory.
    pub fenced_barriers: bool,
    /// Whether it has atomics. The hazards then include [`IF_ACQUIRE`] and its kin, for the caller to sift.
    pub has_atomics: bool,
}

/// Cycles from the issue of a memory instruction until a wait for it ends. `None` is a cache hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Latencies {
    /// For scalar loads and stores.
    pub scalar_memory: Option<u32>,
    /// For flat, global, scratch and buffer loads and stores.
    pub vector_memory: Option<u32>,
}

/// How long a run took, why, and which waits it lacked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// Cycles from the first issue until the last ALU result is ready.
    pub cycles: u64,
    /// What the count rests on, in a few words.
    pub basis: &'static str,
    /// The cycles lost to each cause, largest first. With [`Self::issue_cycles`] they add up to `cycles`.
    pub stalls: Vec<(Cause, u64)>,
    /// The first instructions run, as many as were asked for.
    pub timeline: Vec<Slot>,
    /// Each pair of instructions that lacks a wait, once, in the order found.
    pub hazards: Vec<Hazard>,
}

impl Timing {
    /// The cycles spent issuing: four an instruction on GCN, and one on RDNA.
    pub fn issue_cycles(&self) -> u64 {
        self.cycles.saturating_sub(self.stalls.iter().map(|&(_, cycles)| cycles).sum())
    }
}

/// One executed instruction in the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// The instruction's index in the program.
    pub instruction: usize,
    /// The cycle in which it issued.
    pub issue: u64,
    /// How many cycles it was held back before that.
    pub stall: u64,
    /// What held it back longest.
    pub cause: Option<Cause>,
    /// The index of the instruction that did.
    pub waited_for: Option<usize>,
    /// The cycle in which its result is ready.
    pub done: u64,
    /// The unit that ran it: `salu`, `valu`, `trans`, `smem`, `vmem`, `lds` or `control`.
    pub unit: &'static str,
    /// Whether it is on the critical path: the chain in which each instruction sets the issue of the next,
    /// and the last sets the total. If the run outlasts the timeline, the chain leads to its last slot.
    pub critical: bool,
}

/// Why an instruction could not issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// An operand was still being computed, or a result was at the end of the run.
    Dependency,
    /// An instruction that runs at less than full rate still had the unit.
    UnitBusy,
    /// Results or sources were passing between units.
    Handoff,
    /// A write to EXEC had yet to take effect.
    ExecWrite,
    /// A branch waited for its condition, or the wave for the code after a branch.
    Branch,
    /// Several sources were in one register bank.
    BankConflict,
    /// Long or badly aligned instructions slowed the fetch.
    Fetch,
    /// A wait for scalar memory.
    ScalarMemory,
    /// A wait for vector memory.
    VectorMemory,
    /// `s_wait_alu` or `s_waitcnt_depctr`.
    AluWait,
    /// An `s_delay_alu` asked for more than the operands needed.
    DelayHint,
    /// `s_nop` or `s_sleep`.
    Idle,
    /// A wait for LDS, its bank conflicts included.
    Lds,
    /// A barrier, and the other waves at it.
    Barrier,
}

impl Cause {
    const ALL: [Self; 14] = [
        Self::Dependency,
        Self::UnitBusy,
        Self::Handoff,
        Self::ExecWrite,
        Self::Branch,
        Self::BankConflict,
        Self::Fetch,
        Self::ScalarMemory,
        Self::VectorMemory,
        Self::AluWait,
        Self::DelayHint,
        Self::Idle,
        Self::Lds,
        Self::Barrier,
    ];

    /// The cause in a word or two.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dependency => "dependency",
            Self::UnitBusy => "unit busy",
            Self::Handoff => "hand-off",
            Self::ExecWrite => "exec write",
            Self::Branch => "branch",
            Self::BankConflict => "bank conflict",
            Self::Fetch => "fetch",
            Self::ScalarMemory => "scalar memory",
            Self::VectorMemory => "vector memory",
            Self::AluWait => "alu wait",
            Self::DelayHint => "delay hint",
            Self::Idle => "nop or sleep",
            Self::Lds => "lds",
            Self::Barrier => "barrier",
        }
    }
}

/// A missing wait, or a bug of the processor: on hardware, the second instruction may see or leave a wrong value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hazard {
    /// The index of the instruction that had to be waited for. For a caller's load it is the function's
    /// first, and for a bug of one instruction it is `second`.
    pub first: usize,
    /// The index of the one that came too soon; `None` for the end of the run.
    pub second: Option<usize>,
    /// The register at risk: `s4`, `vcc`, `mode`, `pc`; or `memory`.
    pub register: String,
    /// What goes wrong, in a few words.
    pub rule: &'static str,
    /// What to put before the second instruction, as assembly for the target, a line an instruction.
    /// Empty if no wait helps, and the instruction must change.
    pub fix: String,
}

impl Hazard {
    /// The hazard in a line. `site` names an instruction, given its index.
    pub(crate) fn message<S: std::fmt::Display>(&self, site: impl Fn(usize) -> S) -> String {
        let then = match self.second {
            Some(second) if second == self.first => String::new(),
            Some(second) => format!(", then {}", site(second)),
            None => ", then the end of the run".to_owned(),
        };
        let needs = if self.fix.is_empty() { String::new() } else { format!("; needs `{}`", self.fix) };
        format!("{}: {}: {}{then}{needs}", self.register, self.rule, site(self.first))
    }
}
