//! The micro-operations that both engines run, and the register slots that they name.

use super::address::Access;
use super::cell::Cell;
use super::permute::Permute;
use crate::alu::Func;
use crate::isa::Sgpr;
use crate::target::Target;

/// Slots of the scalar file. Each [`Sgpr`] is the slot of its own number.
pub(crate) mod scalar {
    use crate::isa::Sgpr;

    pub const VCC: u8 = Sgpr::VCC.0;
    pub const M0: u8 = Sgpr::M0.0;
    pub const EXEC: u8 = Sgpr::EXEC.0;
    /// What the dispatcher gives a wave, and code can only read. HW_ID is HW_ID1 from GFX10 on.
    pub const HW_ID: u8 = Sgpr::COUNT as u8;
    pub const HW_ID2: u8 = HW_ID + 1;
    pub const GPR_ALLOC: u8 = HW_ID + 2;
    pub const LDS_ALLOC: u8 = HW_ID + 3;
    pub const IB_STS: u8 = HW_ID + 4;
    pub const DOORBELL: u8 = HW_ID + 5;
    /// Set when not zero, so that most results can simply be copied here.
    pub const SCC: u8 = HW_ID + 6;
    pub const MODE: u8 = SCC + 1;
    /// TRAPSTS, or GFX12's EXCP_FLAG_USER.
    pub const EXCEPTIONS: u8 = SCC + 2;
    pub const PRIORITY: u8 = SCC + 3;
    /// The first of the slots that hold a value within one instruction.
    pub const TEMPORARY: u8 = SCC + 4;
}

/// Slots of the vector file.
pub(crate) mod vector {
    /// For each lane, the mask of the lanes below it: the low word here, then the high.
    pub const LANES_BELOW: u16 = 0;
    /// The first of the slots that hold a value within one instruction. They ignore EXEC.
    pub const TEMPORARY: u16 = 2;
    pub const VGPR: u16 = 32;
    pub const AGPR: u16 = VGPR + 256;
    pub const COUNT: usize = AGPR as usize + 256;

    pub fn lanes_below(slot: u16, lane: usize) -> u32 {
        (((1u64 << lane) - 1) >> (32 * slot)) as u32
    }
}

/// A 32-bit source or destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    /// As a destination, drops the value.
    Const(u32),
    Scalar(u8),
    Vector(u16),
}

/// A 64-bit source or destination, low word first.
pub(crate) type Pair = [Word; 2];

impl Word {
    pub const ZERO: Self = Self::Const(0);
    /// A result that nothing takes.
    pub const NOWHERE: Self = Self::Const(0);
    pub const SCC: Self = Self::Scalar(scalar::SCC);
    pub const MODE: Self = Self::Scalar(scalar::MODE);
    pub const M0: Self = Self::Scalar(scalar::M0);
    pub const EXEC: Pair = [Self::Scalar(scalar::EXEC), Self::Scalar(scalar::EXEC + 1)];
    pub const VCC: Pair = [Self::Scalar(scalar::VCC), Self::Scalar(scalar::VCC + 1)];

    /// The register that it names, if any.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Const(_) => None,
            Self::Scalar(slot) => Some(Cell::Scalar(slot)),
            Self::Vector(slot) => Some(Cell::Vector(slot)),
        }
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Vector(_))
    }

    pub fn pair(value: u64) -> Pair {
        [Self::Const(value as u32), Self::Const((value >> 32) as u32)]
    }

    /// The register `offset` after this one, if there is one. A write to any other is dropped.
    pub fn offset_by(self, offset: u32, target: Target) -> Option<Self> {
        let is_below = |slot: u16, end: u16| offset < end.saturating_sub(slot).into();
        match self {
            _ if offset == 0 => Some(self),
            Self::Scalar(slot) if is_below(slot.into(), target.sgprs().into()) => {
                Some(Self::Scalar(slot + offset as u8))
            }
            Self::Vector(slot) if is_below(slot, vector::AGPR) => Some(Self::Vector(slot + offset as u16)),
            _ => None,
        }
    }

    /// The same for a read, which out of range takes the first register.
    pub fn read_at(self, offset: u32, target: Target) -> Self {
        self.offset_by(offset, target).unwrap_or(if self.is_vector() {
            Self::Vector(vector::VGPR)
        } else {
            Self::Scalar(0)
        })
    }

    /// Dword `index` of the tuple that starts at `first`.
    pub fn sgpr(first: Sgpr, index: u8) -> Self {
        match first.0.checked_add(index) {
            Some(slot) if first != Sgpr::NULL && usize::from(slot) < Sgpr::COUNT => Self::Scalar(slot),
            _ => Self::ZERO,
        }
    }
}

/// One call of an ALU function: for each lane if a result is a vector, else once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alu {
    pub func: Func,
    pub args: [Pair; 3],
    /// The value's low and high words, and the flag.
    pub results: [Word; 3],
}

impl Alu {
    pub fn is_vector(&self) -> bool {
        self.results.iter().any(|result| result.is_vector())
    }
}

/// For each active lane in turn, or once if the access is scalar, replaces the value in memory with
/// `func(old, operands)`.
#[derive(Clone, Debug)]
pub(crate) struct Atomic {
    /// Of 4 or 8 bytes. Its `data` is not used.
    pub access: Access,
    pub func: Func,
    pub operands: [Pair; 2],
    /// Where the old value goes.
    pub result: Pair,
}

/// The target of a branch that leaves the code.
pub(crate) const OUTSIDE: u32 = u32::MAX;

/// A step of an instruction. A write to a VGPR changes only the lanes that EXEC has on.
#[derive(Clone, Debug)]
pub(crate) enum Micro {
    Alu(Alu),
    /// Gives each lane a value that is not zero if its bit of `mask` is set.
    Unpack {
        dst: Word,
        mask: Pair,
    },
    /// Collects a flag from each active lane; the others give 0.
    Pack {
        dst: Pair,
        flag: Word,
    },
    /// Reads the given lane, or else the first active one.
    ReadLane {
        dst: Word,
        src: Word,
        lane: Option<Word>,
    },
    /// Writes one lane, active or not.
    WriteLane {
        dst: u16,
        src: Word,
        lane: Word,
    },
    Permute(Box<Permute>),
    Memory(Box<Access>),
    Atomic(Box<Atomic>),
    /// Waits until every wave of the workgroup has come to a barrier.
    Barrier,
    /// Goes to an instruction index if whether `test` is zero equals `if_zero`.
    Branch {
        test: Pair,
        if_zero: bool,
        target: u32,
    },
    /// Goes to an address.
    Jump(Pair),
    /// `s_endpgm`.
    End,
    /// Ends the wave, and its dispatch, as `llvm.trap` does.
    Trap,
    /// Not an instruction: the code of a function ends here.
    FunctionEnd,
    /// Something that, but for an indexed move, only the interpreter does.
    Rare(Box<Rare>),
}

/// Steps that compiled code seldom has.
#[derive(Clone, Debug)]
pub(crate) enum Rare {
    /// A move between registers whose numbers are offset at run time.
    Relative {
        dst: Word,
        dst_offset: Word,
        src: Word,
        src_offset: Word,
    },
    Fork {
        mask: Pair,
        target: Pair,
        next: u64,
    },
    Join {
        depth: Word,
    },
    Clock {
        dst: Pair,
    },
    Unsupported(String),
}

impl Micro {
    /// Calls `read` for each word read, and then `write` for each written. EXEC and MODE,
    /// which always have a value, are left out where they are only implied.
    pub fn visit_words(&self, mut read: impl FnMut(Word), mut write: impl FnMut(Word)) {
        let mut visit = |reads: &[Word], writes: &[Word]| {
            reads.iter().copied().for_each(&mut read);
            writes.iter().copied().for_each(&mut write);
        };
        match self {
            Self::Alu(alu) => visit(alu.args.as_flattened(), &alu.results),
            Self::Unpack { dst, mask } => visit(mask, &[*dst]),
            Self::Pack { dst, flag } => visit(&[*flag], dst),
            Self::ReadLane { dst, src, lane } => visit(&[*src, lane.unwrap_or(Word::ZERO)], &[*dst]),
            Self::WriteLane { dst, src, lane } => visit(&[*src, *lane], &[Word::Vector(*dst)]),
            Self::Permute(permute) => visit(&[permute.src, permute.selector()], &[permute.dst]),
            Self::Memory(access) => {
                visit(&access.parts, &[]);
                if access.store { visit(&[access.data], &[]) } else { visit(&[], &[access.data]) }
            }
            Self::Branch { test: pair, .. } | Self::Jump(pair) => visit(pair, &[]),
            Self::Atomic(atomic) => {
                visit(&atomic.access.parts, &[]);
                visit(atomic.operands.as_flattened(), &atomic.result);
            }
            Self::Barrier | Self::Trap | Self::End | Self::FunctionEnd => {}
            Self::Rare(rare) => match &**rare {
                Rare::Relative { dst_offset, src_offset, .. } => visit(&[*dst_offset, *src_offset], &[]),
                Rare::Fork { mask, target, .. } => visit([*mask, *target].as_flattened(), &Word::EXEC),
                Rare::Join { depth } => visit(&[*depth], &Word::EXEC),
                Rare::Clock { dst } => visit(&[], dst),
                Rare::Unsupported(_) => {}
            },
        }
    }
}
