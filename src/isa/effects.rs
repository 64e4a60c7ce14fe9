//! Which registers an instruction reads and writes, implicit ones included.
//!
//! Only what the instruction itself shows is known: a move that M0 offsets is taken to use
//! the register that it names. Keeping part of a destination, or some of its lanes, is no read.
//! A test in `micro` holds all this equal to what the lowering does.

use std::fmt;
use std::ops::RangeInclusive;

use super::registers::PAIRS;
use super::symbolic::{self, Field};
use super::{
    Action, Arg, Condition, DataShare, Dual, Encoding, Exchange, FlagTo, Instruction, Operand, Part, Row, Scalar,
    ScalarMemory, Select, Sgpr, Special, Transfer, Type, Unused, Vector, VectorMemory,
};
use crate::target::{Generation, Target};

/// One 32-bit register, or SCC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Register {
    /// Numbered as [`Sgpr`] is.
    Scalar(u8),
    Vector(u8),
    Accumulator(u8),
    /// A hardware register, by its id.
    Hardware(u8),
    Scc,
}

impl Register {
    pub(crate) const VCC: Self = Self::Scalar(Sgpr::VCC.0);
    pub(crate) const EXEC: Self = Self::Scalar(Sgpr::EXEC.0);
    pub(crate) const M0: Self = Self::Scalar(Sgpr::M0.0);
    pub(crate) const MODE: Self = Self::Hardware(1);
    pub(crate) const STATE_PRIV: Self = Self::Hardware(4);

    /// The register `offset` dwords into an operand, if the operand is one.
    pub(crate) fn within(operand: Operand, offset: u8) -> Option<Self> {
        match operand {
            Operand::Sgpr(Sgpr::NULL) => None,
            Operand::Sgpr(first) => first.0.checked_add(offset).map(Self::Scalar),
            Operand::Vgpr(first) => first.checked_add(offset).map(Self::Vector),
            Operand::Agpr(first) => first.checked_add(offset).map(Self::Accumulator),
            _ => None,
        }
    }

    /// The number of the aligned pair that a scalar register is in.
    pub(crate) fn pair(self) -> Option<u8> {
        match self {
            Self::Scalar(number) => Some(number / 2),
            _ => None,
        }
    }

    pub(crate) fn is_scalar(self) -> bool {
        matches!(self, Self::Scalar(_))
    }

    pub(crate) fn is_vector(self) -> bool {
        matches!(self, Self::Vector(_) | Self::Accumulator(_))
    }

    /// Whether this is an SGPR, a trap temporary or VCC, which share one register file.
    pub(crate) fn is_in_scalar_file(self) -> bool {
        self.is_scalar() && self < Self::M0
    }

    pub(crate) fn is_vcc(self) -> bool {
        self.pair() == Some(Sgpr::VCC.0 / 2)
    }

    pub(crate) fn is_exec(self) -> bool {
        self.pair() == Some(Sgpr::EXEC.0 / 2)
    }
}

/// Both halves of a named pair print as the pair.
impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::M0 => f.write_str("m0"),
            Self::Scalar(number) => match PAIRS.iter().find(|(_, first)| first.0 == number & !1) {
                Some((name, _)) => f.write_str(name),
                None if number >= Sgpr::TTMP.0 => write!(f, "ttmp{}", number - Sgpr::TTMP.0),
                None => write!(f, "s{number}"),
            },
            Self::Vector(number) => write!(f, "v{number}"),
            Self::Accumulator(number) => write!(f, "a{number}"),
            Self::MODE => f.write_str("mode"),
            Self::Hardware(2) => f.write_str("status"),
            Self::Hardware(3) => f.write_str("trapsts"),
            Self::Hardware(id) => write!(f, "hwreg({id})"),
            Self::Scc => f.write_str("scc"),
        }
    }
}

/// What a register is to an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The source in this position.
    Source(u8),
    /// The destination, whether it is written or its old value is read.
    Destination,
    /// A lane mask: a condition, a carry or a compare's result.
    Mask,
    /// Part of a memory address.
    Address,
    /// What a store writes to memory.
    Data,
    /// Read only to see whether it is zero: VCCZ or EXECZ.
    ZeroTest,
    /// Not among the operands.
    Implicit,
}

/// One read or write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Access {
    pub register: Register,
    pub part: Part,
    pub role: Role,
}

/// Everything that an instruction reads and writes, memory and MODE's float fields aside.
#[derive(Debug, Default)]
pub(crate) struct Effects {
    pub reads: Vec<Access>,
    pub writes: Vec<Access>,
}

impl Effects {
    pub(crate) fn of(instruction: &Instruction, target: Target) -> Self {
        let mut collector = Collector { effects: Self::default(), target };
        match instruction {
            Instruction::Scalar(scalar) => collector.scalar(scalar),
            Instruction::ScalarMemory(memory) => collector.scalar_memory(memory),
            Instruction::Vector(vector) => collector.vector(vector),
            Instruction::Dual(dual) => collector.dual(dual),
            Instruction::VectorMemory(memory) => collector.vector_memory(memory),
            Instruction::DataShare(share) => collector.data_share(share),
            Instruction::Unmodelled { .. } => {}
        }
        collector.effects
    }
}

/// The fields of an `s_waitcnt` or, with `alu`, an `s_wait_alu`, under their names in assembly.
pub(crate) fn wait_fields(imm: u16, alu: bool, target: Target) -> impl Iterator<Item = (&'static str, u16)> {
    let fields = if alu { symbolic::dependency_counters(target) } else { symbolic::wait_counters(target) };
    fields.iter().map(move |&(name, field)| (name, field.get(imm)))
}

/// The fields of an `s_delay_alu`: the first dependency, how much later the second applies, and the second.
pub(crate) fn delay_fields(imm: u16) -> [u8; 3] {
    symbolic::DELAYS.map(|(_, field, _)| field.get(imm) as u8)
}

/// The hardware register that an `s_getreg` or `s_setreg` names.
pub(crate) fn hardware_id(imm: u16) -> u16 {
    Field::HWREG_ID.get(imm)
}

/// The bits of a hardware register that an `s_getreg` or `s_setreg` names.
pub(crate) fn hardware_bits(imm: u16) -> RangeInclusive<u16> {
    let offset = Field::HWREG_OFFSET.get(imm);
    offset..=offset + Field::HWREG_LAST_BIT.get(imm)
}

const VCC: Operand = Operand::Sgpr(Sgpr::VCC);
const EXEC: Operand = Operand::Sgpr(Sgpr::EXEC);
const NO_DATA: [Operand; 2] = [Operand::None; 2];

fn accesses(operand: Operand, dwords: u8, part: Part, role: Role) -> impl Iterator<Item = Access> {
    (0..dwords).filter_map(move |i| Register::within(operand, i)).map(move |register| Access { register, part, role })
}

fn implicit(register: Register) -> Access {
    Access { register, part: Part::Whole, role: Role::Implicit }
}

/// Whether its first source and its destination change places.
fn swaps(row: &Row) -> bool {
    matches!(row.action, Action::Swap | Action::Exchange(Exchange::Swap(_)))
}

/// The half that an operand of a vector instruction is confined to.
fn vector_part(ty: Type, high: bool, select: Select) -> Part {
    match select {
        Select::Byte0 | Select::Byte1 | Select::Word0 => Part::Low,
        Select::Byte2 | Select::Byte3 | Select::Word1 => Part::High,
        Select::Dword if !ty.is_16_bit() => Part::Whole,
        Select::Dword if high => Part::High,
        Select::Dword => Part::Low,
    }
}

struct Collector {
    effects: Effects,
    target: Target,
}

impl Collector {
    fn dwords(&self, ty: Type) -> u8 {
        ty.dwords(self.target)
    }

    fn read(&mut self, operand: Operand, dwords: u8, role: Role) {
        self.effects.reads.extend(accesses(operand, dwords, Part::Whole, role));
    }

    fn write(&mut self, operand: Operand, dwords: u8, role: Role) {
        self.effects.writes.extend(accesses(operand, dwords, Part::Whole, role));
    }

    fn read_mask(&mut self, operand: Operand, role: Role) {
        self.read(operand, self.dwords(Type::Mask), role);
    }

    fn write_mask(&mut self, operand: Operand, role: Role) {
        self.write(operand, self.dwords(Type::Mask), role);
    }

    fn source(&mut self, position: usize, operand: Operand, ty: Type, part: Part) {
        let role = if ty == Type::Mask { Role::Mask } else { Role::Source(position as u8) };
        match operand {
            Operand::Special(Special::Vccz) => self.read_mask(VCC, Role::ZeroTest),
            Operand::Special(Special::Execz) => self.read_mask(EXEC, Role::ZeroTest),
            Operand::Special(Special::Scc) => self.effects.reads.push(implicit(Register::Scc)),
            _ => self.effects.reads.extend(accesses(operand, self.dwords(ty), part, role)),
        }
    }

    fn whole_operands(&mut self, row: &Row, dst: Operand, src: [Operand; 3]) {
        for (position, operand) in src.into_iter().enumerate() {
            self.source(position, operand, row.src[position], Part::Whole);
        }
        if row.accumulates() || row.action == Action::SubvectorEnd {
            self.read(dst, self.dwords(row.dst), Role::Destination);
        }
        self.write(dst, self.dwords(row.dst), Role::Destination);
    }

    /// What an action reads and writes beyond its typed operands. `data` is a memory format's, and `imm` a scalar one's.
    fn action(&mut self, row: &Row, imm: u16, [data, returned]: [Operand; 2]) {
        let hardware = Register::Hardware(hardware_id(imm) as u8);
        match row.action {
            Action::Compute(compute) => {
                self.effects.reads.extend(row.takes(Arg::Scc).then_some(implicit(Register::Scc)));
                match compute.flag {
                    FlagTo::Scc => self.effects.writes.push(implicit(Register::Scc)),
                    FlagTo::Exec => self.write_mask(EXEC, Role::Mask),
                    FlagTo::Nowhere => {}
                }
            }
            Action::SaveExec { .. } => {
                self.read(EXEC, self.dwords(row.dst), Role::Implicit);
                self.write(EXEC, self.dwords(row.dst), Role::Implicit);
                self.effects.writes.push(implicit(Register::Scc));
            }
            Action::Fork | Action::Join | Action::SubvectorEnd => {
                self.read(EXEC, 2, Role::Implicit);
                self.write(EXEC, 2, Role::Implicit);
            }
            Action::SubvectorBegin => {
                self.read(EXEC, 2, Role::Implicit);
                self.write(Operand::Sgpr(Sgpr(Sgpr::EXEC.0 + 1)), 1, Role::Implicit);
            }
            Action::Branch(Condition::Scc0 | Condition::Scc1) => self.effects.reads.push(implicit(Register::Scc)),
            Action::Branch(Condition::Vccz | Condition::Vccnz) => self.read_mask(VCC, Role::ZeroTest),
            Action::Branch(Condition::Execz | Condition::Execnz) => self.read_mask(EXEC, Role::ZeroTest),
            Action::MoveRelative { .. } => self.effects.reads.push(implicit(Register::M0)),
            Action::GetReg => self.effects.reads.push(implicit(hardware)),
            Action::SetReg => self.effects.writes.push(implicit(hardware)),
            Action::SetModeNibble(_) | Action::SetVskip | Action::GprIndexOff => {
                self.effects.writes.push(implicit(Register::MODE));
            }
            Action::GprIndexOn => self.effects.writes.extend([Register::MODE, Register::M0].map(implicit)),
            Action::GprIndex | Action::GprIndexMode => self.effects.writes.push(implicit(Register::M0)),
            Action::SetPriority => {
                let has_own_home = self.target.generation() >= Generation::Gfx12;
                self.effects.writes.extend(has_own_home.then_some(implicit(Register::STATE_PRIV)));
            }
            Action::MemTime => self.write(data, 2, Role::Destination),
            Action::Load(load) => {
                self.effects.writes.extend(accesses(data, load.dwords(), load.part, Role::Destination))
            }
            Action::Store(store) => self.stored(store, data, store.dwords()),
            Action::Atomic(transfer, _) => {
                self.stored(transfer, data, row.data_dwords());
                self.write(returned, transfer.dwords(), Role::Destination);
            }
            // These have only their operands.
            Action::Branch(Condition::Always | Condition::Debug)
            | Action::GetPc
            | Action::SetPc
            | Action::SwapPc
            | Action::Call
            | Action::End
            | Action::Trap
            | Action::Halt
            | Action::Barrier(_)
            | Action::Touch(_)
            | Action::Exchange(_)
            | Action::ReadFirstLane
            | Action::ReadLane
            | Action::WriteLane
            | Action::Swap
            | Action::CountLanesBelow(_)
            | Action::BitOp3
            | Action::PackedMove
            | Action::Mix(..)
            | Action::Wait(_)
            | Action::Nop
            | Action::Sleep
            | Action::DelayAlu
            | Action::SendMessage
            | Action::AskByMessage
            | Action::Hint
            | Action::Unsupported(_) => {}
        }
    }

    fn scalar(&mut self, scalar: &Scalar) {
        self.whole_operands(scalar.op.row(), scalar.dst, scalar.src);
        self.action(scalar.op.row(), scalar.imm, NO_DATA);
    }

    fn vector(&mut self, vector: &Vector) {
        let (row, modifiers) = (vector.op.row(), vector.modifiers);
        let high = |bit: usize| modifiers.op_sel >> bit & 1 != 0;
        let sdwa = vector.encoding == Encoding::Sdwa;
        for (position, operand) in vector.src.into_iter().enumerate() {
            let select = modifiers.src_sel.get(position).copied().filter(|_| sdwa).unwrap_or_default();
            let ty = row.src[position];
            self.source(position, operand, ty, vector_part(ty, high(position), select));
        }
        let part = match row.action {
            Action::Mix(_, part) => part,
            _ if sdwa && modifiers.dst_unused == Unused::Preserve => vector_part(row.dst, false, modifiers.dst_sel),
            _ if sdwa || !vector.op.keeps_high_half(self.target) => Part::Whole,
            _ => vector_part(row.dst, high(3), Select::Dword),
        };
        let dwords = self.dwords(row.dst);
        self.effects.writes.extend(accesses(vector.dst, dwords, part, Role::Destination));
        if row.accumulates() || swaps(row) || vector.result_byte().is_some() {
            self.effects.reads.extend(accesses(vector.dst, dwords, part, Role::Destination));
        }
        self.write_mask(vector.mask_dst, Role::Mask);
        if row.reads_vcc() {
            self.read_mask(VCC, Role::Mask);
        }
        self.action(row, 0, NO_DATA);
        if swaps(row) {
            let part = vector_part(row.src[0], high(0), Select::Dword);
            self.effects.writes.extend(accesses(vector.src[0], 1, part, Role::Destination));
        }
        if !matches!(row.action, Action::ReadLane | Action::WriteLane) {
            self.read_mask(EXEC, Role::Implicit);
        }
    }

    fn dual(&mut self, dual: &Dual) {
        for half in dual.halves {
            self.whole_operands(half.op.row(), half.dst, half.src);
        }
        self.read_mask(EXEC, Role::Implicit);
    }

    fn stored(&mut self, transfer: Transfer, data: Operand, dwords: u8) {
        let part = if transfer.bytes < 4 && transfer.part == Part::Whole { Part::Low } else { transfer.part };
        self.effects.reads.extend(accesses(data, dwords, part, Role::Data));
    }

    fn scalar_memory(&mut self, memory: &ScalarMemory) {
        self.action(memory.op.row(), 0, [memory.data, memory.returned()]);
        self.read(memory.base, memory.base_dwords(), Role::Address);
        self.read(memory.soffset, 1, Role::Address);
    }

    fn vector_memory(&mut self, memory: &VectorMemory) {
        self.action(memory.op.row(), 0, [memory.data, memory.returned()]);
        self.read(memory.vaddr, memory.vaddr_dwords(), Role::Address);
        self.read(memory.base, memory.base_dwords(), Role::Address);
        self.read(memory.soffset, 1, Role::Address);
        self.read_mask(EXEC, Role::Implicit);
    }

    fn data_share(&mut self, share: &DataShare) {
        let [dst, address, data @ ..] = share.dwords();
        let transfer = share.op.row().transfer();
        let part = transfer.map_or(Part::Whole, |transfer| transfer.part);
        self.effects.writes.extend(accesses(share.dst, dst, part, Role::Destination));
        self.read(share.address, address, Role::Address);
        for (operand, dwords) in share.data.into_iter().zip(data) {
            match transfer {
                Some(transfer) => self.stored(transfer, operand, dwords),
                None => self.read(operand, dwords, Role::Data),
            }
        }
        // M0 is the base where no VGPR is, and the limit before GFX9.
        if transfer.is_some() && (address == 0 || self.target.generation() < Generation::Gfx9) {
            self.effects.reads.push(implicit(Register::M0));
        }
        self.read_mask(EXEC, Role::Implicit);
    }
}
