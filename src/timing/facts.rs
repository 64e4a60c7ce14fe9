//! What the cycle model and the hazard rules ask about an instruction, worked out once.

use super::counters::{self, Counter};
use crate::isa::effects::{Access, Effects, Register, Role};
use crate::isa::{Action, Class, Dpp, Instruction, Op, Part, Quirks, Segment, Transfer};
use crate::target::{Features, Generation, Target};

/// Where an instruction runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Salu,
    /// The transcendental unit included.
    Valu,
    Smem,
    Vmem,
    Lds,
    /// Branches, waits and hints.
    Control,
}

pub(super) struct Facts {
    pub instruction: Instruction,
    /// The table row; of a dual instruction, its first half's.
    pub op: Option<Op>,
    pub class: Class,
    pub action: Action,
    pub unit: Unit,
    /// A scalar instruction's 16-bit immediate.
    pub imm: u16,
    pub effects: Effects,
    /// The counters that it waits on, each with the count that releases it.
    pub waits: Vec<(Counter, u8)>,
    /// The memory counters that it raises.
    pub raises: &'static [Counter],
}

impl Facts {
    pub(super) fn new(instruction: &Instruction, target: Target) -> Self {
        let op = instruction.op();
        let (class, action) = op.map_or((Class::Control, Action::Hint), |op| (op.row().class, op.row().action));
        let unit = match instruction {
            Instruction::Vector(_) | Instruction::Dual(_) => Unit::Valu,
            Instruction::ScalarMemory(_) => Unit::Smem,
            Instruction::VectorMemory(_) => Unit::Vmem,
            Instruction::DataShare(_) => Unit::Lds,
            Instruction::Scalar(_) if class != Class::Control => Unit::Salu,
            Instruction::Scalar(_) | Instruction::Unmodelled { .. } => Unit::Control,
        };
        let imm = if let Instruction::Scalar(scalar) = instruction { scalar.imm } else { 0 };
        let effects = Effects::of(instruction, target);
        let (waits, raises) = (Vec::new(), &[][..]);
        let mut facts = Self { instruction: *instruction, op, class, action, unit, imm, effects, waits, raises };
        facts.note_counters(target);
        facts
    }

    /// Every action is named, so that a new one cannot go uncounted.
    fn note_counters(&mut self, target: Target) {
        use Action::*;
        // Only GFX12 documents that cache control counts.
        let counted = self.unit == Unit::Vmem && target.generation() == Generation::Gfx12;
        match self.action {
            // A count that a register adds to is unknown here, so it guarantees nothing.
            Wait(_) if !self.effects.reads.is_empty() => {}
            Wait(wait) => self.waits = counters::decode(wait, self.imm, target),
            End => self.waits = counters::all_memory(),
            Load(transfer) | Store(transfer) | Atomic(transfer, _) => {
                self.raises = self.counters_of(transfer.segment, target);
            }
            Exchange(_) if self.unit == Unit::Lds => self.raises = self.counters_of(Segment::Local, target),
            MemTime | AskByMessage => self.raises = &[Counter::Scalar],
            Hint if counted && self.has(Quirks::WRITES_BACK) => self.raises = &[Counter::Store],
            Hint if counted && self.has(Quirks::INVALIDATES) => self.raises = &[Counter::Load],
            Compute(_) | SaveExec { .. } | MoveRelative { .. } | Swap | CountLanesBelow(_) | BitOp3 | PackedMove => {}
            Mix(..) | Exchange(_) | ReadFirstLane | ReadLane | WriteLane => {}
            Branch(_) | GetPc | SetPc | SwapPc | Call | Fork | Join | SubvectorBegin | SubvectorEnd => {}
            Trap | Halt => {}
            GetReg | SetReg | SetModeNibble(_) | SetVskip | SetPriority => {}
            GprIndexOn | GprIndexOff | GprIndex | GprIndexMode => {}
            Nop | Sleep | DelayAlu | SendMessage | Hint | Touch(_) | Barrier(_) | Unsupported(_) => {}
        }
    }

    /// The counters that an access to memory raises.
    fn counters_of(&self, segment: Segment, target: Target) -> &'static [Counter] {
        use Counter::*;
        use Generation::*;
        // A flat access also counts as one to LDS, unless the workgroup is split and has none. GFX7 and
        // GFX8 reach global memory that way too, and compilers then wait on vmcnt alone.
        let also_lds = match segment {
            Segment::Flat => !target.has(Features::TG_SPLIT),
            Segment::Global | Segment::Scratch | Segment::Buffer => false,
            Segment::Local => return if target.generation() == Gfx12 { &[Ds] } else { &[Scalar] },
        };
        match (self.effects.writes.is_empty(), also_lds, target.generation()) {
            _ if self.unit == Unit::Smem => &[Scalar],
            (_, _, Gfx6) if !self.is_load() => &[Load, Export],
            (true, true, Gfx12) => &[Store, Ds],
            (true, true, Gfx10 | Gfx11) => &[Store, Scalar],
            (true, false, Gfx10 | Gfx11 | Gfx12) => &[Store],
            (false, true, Gfx12) => &[Load, Ds],
            (false, true, Gfx10 | Gfx11) | (_, true, Gfx9) => &[Load, Scalar],
            (false, false, _) | (_, _, Gfx6 | Gfx7 | Gfx8 | Gfx9) => &[Load],
        }
    }

    pub(super) fn has(&self, quirks: Quirks) -> bool {
        self.op.is_some_and(|op| op.row().quirks.contains(quirks))
    }

    pub(super) fn reads(&self, register: Register) -> bool {
        self.reads_as(register, |_| true)
    }

    pub(super) fn reads_as(&self, register: Register, role: impl Fn(Role) -> bool) -> bool {
        self.effects.reads.iter().any(|read| read.register == register && role(read.role))
    }

    /// Whether it reads a half of `register` that `writer` writes. LLVM takes the halves for separate registers.
    pub(super) fn reads_what(&self, writer: &Self, register: Register) -> bool {
        let is_apart = |a: Part, b: Part| matches!((a, b), (Part::Low, Part::High) | (Part::High, Part::Low));
        let mut written = writer.effects.writes.iter().filter(|write| write.register == register);
        written.any(|write| {
            self.effects.reads.iter().any(|read| read.register == register && !is_apart(read.part, write.part))
        })
    }

    pub(super) fn writes(&self, register: Register) -> bool {
        self.writes_any(|written| written == register)
    }

    pub(super) fn writes_any(&self, kind: impl Fn(Register) -> bool) -> bool {
        self.effects.writes.iter().any(|write| kind(write.register))
    }

    /// The reads that the instruction's text shows.
    pub(super) fn operands(&self) -> impl Iterator<Item = &Access> {
        self.effects.reads.iter().filter(|read| read.role != Role::Implicit)
    }

    /// Whether it waits until `counter` is zero.
    pub(super) fn drains(&self, counter: Counter) -> bool {
        self.waits.contains(&(counter, 0))
    }

    pub(super) fn transfer(&self) -> Option<Transfer> {
        self.action.transfer()
    }

    pub(super) fn is_load(&self) -> bool {
        matches!(self.action, Action::Load(_))
    }

    /// Whether it is a store or an atomic.
    pub(super) fn writes_memory(&self) -> bool {
        self.transfer().is_some() && !self.is_load()
    }

    /// Whether it is an access to memory that fills a register.
    pub(super) fn returns_data(&self) -> bool {
        self.transfer().is_some() && !self.effects.writes.is_empty()
    }

    /// Whether it is vector memory or a DS instruction.
    pub(super) fn is_vector_access(&self) -> bool {
        matches!(self.unit, Unit::Vmem | Unit::Lds)
    }

    pub(super) fn is_in(&self, segment: Segment) -> bool {
        self.action.segment() == Some(segment)
    }

    /// Whether it is `v_readlane_b32` or `v_readfirstlane_b32`.
    pub(super) fn reads_a_lane(&self) -> bool {
        matches!(self.action, Action::ReadLane | Action::ReadFirstLane)
    }

    /// Whether it runs on the transcendental unit and writes a VGPR.
    pub(super) fn is_transcendental(&self) -> bool {
        matches!(self.class, Class::Trans | Class::DoubleTrans)
    }

    pub(super) fn dpp(&self) -> Option<Dpp> {
        if let Instruction::Vector(vector) = self.instruction { vector.dpp } else { None }
    }

    pub(super) fn is_permlane(&self) -> bool {
        self.unit == Unit::Valu && matches!(self.action, Action::Exchange(_))
    }

    /// How many wait states it supplies.
    pub(super) fn wait_states(&self, generation: Generation) -> u8 {
        let count_mask = match generation {
            Generation::Gfx6 | Generation::Gfx7 => 7,
            Generation::Gfx8 | Generation::Gfx9 | Generation::Gfx10 | Generation::Gfx11 => 15,
            Generation::Gfx12 => 127,
        };
        if self.action == Action::Nop { (self.imm & count_mask) as u8 + 1 } else { 1 }
    }
}
