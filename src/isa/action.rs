//! What an instruction does, as its row of the table says it.

use crate::alu::Func;

/// Where an argument of a [`Func`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arg {
    /// `src[0]`.
    S0,
    /// `src[1]`.
    S1,
    /// `src[2]`.
    S2,
    /// The destination's old value.
    Dst,
    /// SCC.
    Scc,
    /// The 16-bit immediate, sign-extended.
    Simm,
    /// The 16-bit immediate, zero-extended.
    Uimm,
    /// A constant.
    Const(u8),
}

/// A function and its arguments. On packed types it applies to each element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Compute {
    /// The function.
    pub func: Func,
    /// Its arguments, in order.
    pub args: &'static [Arg],
    /// The function that an integer instruction's clamp bit selects instead.
    pub saturating: Option<Func>,
    /// Where the function's flag goes, besides [`Vector::mask_dst`](super::Vector::mask_dst).
    pub flag: FlagTo,
}

/// The implicit register that a function's flag is written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlagTo {
    /// None.
    Nowhere,
    /// SCC.
    Scc,
    /// EXEC, for `v_cmpx`.
    Exec,
}

/// When a branch is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Always,
    Scc0,
    Scc1,
    Vccz,
    Vccnz,
    Execz,
    Execnz,
    /// A debugger's bit is set, which here it never is.
    Debug,
}

/// How an address is formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Segment {
    Flat,
    Global,
    Scratch,
    Buffer,
    /// LDS, as the DS instructions reach it.
    Local,
}

/// Which addresses a lane's access touches. Only DS instructions have any but the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Addresses {
    /// The one that its operands add up to.
    One,
    /// Two, whose 8-bit offsets count this many elements each: 1, or 64 for `st64`.
    Two(u8),
    /// M0, the offset and four times the lane's number (`addtid`).
    ByLane,
    /// M0 and the offset, for the whole wave (`ds_append`).
    Counter,
}

/// Which part of its data register a load or store uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// All of it.
    Whole,
    /// The low half (`_d16`).
    Low,
    /// The high half (`_d16_hi`).
    High,
}

/// What a load or store moves. `s_load` is [`Segment::Global`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    /// How the address is formed.
    pub segment: Segment,
    /// Which addresses it touches.
    pub addresses: Addresses,
    /// The size at each address: 1, 2, or a multiple of 4.
    pub bytes: u8,
    /// Whether a short load extends the sign.
    pub signed: bool,
    /// The part of the register.
    pub part: Part,
}

impl Transfer {
    /// How many registers hold the data at one address.
    pub fn dwords(self) -> u8 {
        self.bytes.div_ceil(4)
    }

    /// How many addresses it touches.
    pub fn count(self) -> u8 {
        if matches!(self.addresses, Addresses::Two(_)) { 2 } else { 1 }
    }
}

/// What an atomic leaves in memory: `func(old, args)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Update {
    /// The function.
    pub func: Func,
    /// Its arguments after the old value. [`Arg::S0`] and [`Arg::S1`] are the values in the data registers.
    pub args: &'static [Arg],
    /// Whether the old value goes to a register.
    pub returns: Returns,
}

impl Update {
    /// How many values the data registers hold for each address.
    pub fn values(self) -> u8 {
        self.args.iter().filter(|arg| matches!(arg, Arg::S0 | Arg::S1)).count() as u8
    }
}

/// Whether an atomic gives the old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Returns {
    Never,
    Always,
    /// With `glc`, `sc0` or `th:TH_ATOMIC_RETURN`.
    IfAsked,
}

/// How lanes exchange words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exchange {
    /// `ds_swizzle_b32`: by the pattern in the offset.
    Swizzle,
    /// `ds_permute_b32`: each lane names the lane that it sends to.
    Send,
    /// `ds_bpermute_b32`: each lane names the lane that it reads. With `inactive`, that may be off.
    Fetch { inactive: bool },
    /// `v_permlane16_b32` and its kin: each lane reads one of its own row or, if `across`, of the row's partner.
    /// With two sources the second holds each lane's choice; with three, the last two hold sixteen choices.
    Row { across: bool },
    /// `v_permlane64_b32`: each lane reads its place in the other half of the wave.
    Halves,
    /// `v_permlane16_swap_b32` and `v_permlane32_swap_b32`: the destination's odd groups of this many lanes
    /// change places with the source's even ones.
    Swap(u8),
}

/// An instruction's part in a workgroup's barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Barrier {
    /// `s_barrier`: arrives, and waits for the other waves.
    Whole,
    /// `s_barrier_signal`: arrives.
    Signal,
    /// `s_barrier_wait`: waits.
    Wait,
}

/// What a prefetch or a cache control gives an address by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Pc,
    Pointer,
    Descriptor,
}

/// What a wait instruction's immediate counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// `s_waitcnt`: vmcnt, expcnt and lgkmcnt, packed.
    Combined,
    /// `s_waitcnt_vmcnt`, `s_wait_loadcnt`.
    Load,
    /// `s_waitcnt_vscnt`, `s_wait_storecnt`.
    Store,
    /// `s_waitcnt_lgkmcnt`, `s_wait_kmcnt`.
    Scalar,
    /// `s_waitcnt_expcnt`, `s_wait_expcnt`.
    Export,
    /// `s_wait_dscnt`.
    Ds,
    /// `s_wait_samplecnt`.
    Sample,
    /// `s_wait_bvhcnt`.
    Bvh,
    /// `s_wait_loadcnt_dscnt`.
    LoadAndDs,
    /// `s_wait_storecnt_dscnt`.
    StoreAndDs,
    /// `s_wait_idle`.
    Idle,
    /// `s_waitcnt_depctr`, `s_wait_alu`.
    Alu,
    /// A counter that no modelled instruction raises.
    Other,
}

/// What an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// `dst = func(args)`.
    Compute(Compute),
    /// `dst = EXEC; EXEC = func(src[0], EXEC)`, the arguments swapped if `swap`; SCC is its flag.
    /// With `write_new` (`_wrexec`), `dst` takes the new EXEC.
    SaveExec { func: Func, swap: bool, write_new: bool },
    /// `s_movrels`, `s_movreld`, `s_movrelsd_2` and their vector forms: a move whose
    /// source or destination M0 offsets. With `split`, bits 9:0 and 25:16 of M0 do.
    MoveRelative { source: bool, destination: bool, split: bool },
    /// A branch by the immediate.
    Branch(Condition),
    /// `s_getpc_b64`.
    GetPc,
    /// `s_setpc_b64`.
    SetPc,
    /// `s_swappc_b64`.
    SwapPc,
    /// `s_call_b64`.
    Call,
    /// `s_cbranch_i_fork` (mask, immediate) and `s_cbranch_g_fork` (mask, address).
    Fork,
    /// `s_cbranch_join`.
    Join,
    /// `s_subvector_loop_begin`.
    SubvectorBegin,
    /// `s_subvector_loop_end`.
    SubvectorEnd,
    /// `s_endpgm`.
    End,
    /// `s_trap`.
    Trap,
    /// `s_sethalt`.
    Halt,
    /// `s_getreg_b32`.
    GetReg,
    /// `s_setreg_b32`, and `s_setreg_imm32_b32` with a literal `src[0]`.
    SetReg,
    /// `s_round_mode` and `s_denorm_mode`: four bits of MODE from this bit up.
    SetModeNibble(u8),
    /// `s_setvskip`.
    SetVskip,
    /// `s_set_gpr_idx_on`: the index is `src[0]` and the mode `imm`.
    GprIndexOn,
    /// `s_set_gpr_idx_off`.
    GprIndexOff,
    /// `s_set_gpr_idx_idx`.
    GprIndex,
    /// `s_set_gpr_idx_mode`.
    GprIndexMode,
    /// `s_setprio`.
    SetPriority,
    /// `s_memtime`.
    MemTime,
    /// A load.
    Load(Transfer),
    /// A store.
    Store(Transfer),
    /// A read, change and write of memory that nothing comes between.
    Atomic(Transfer, Update),
    /// A prefetch, probe or discard: it names an address, and moves nothing that a wave can see.
    Touch(Base),
    /// Lanes exchange words.
    Exchange(Exchange),
    /// A barrier, or half of one.
    Barrier(Barrier),
    /// `v_readfirstlane_b32`.
    ReadFirstLane,
    /// `v_readlane_b32`.
    ReadLane,
    /// `v_writelane_b32`.
    WriteLane,
    /// `v_swap_b32`, `v_swap_b16`.
    Swap,
    /// `v_mbcnt_lo` and, with `true`, `v_mbcnt_hi`.
    CountLanesBelow(bool),
    /// `v_bitop3`.
    BitOp3,
    /// `v_pk_mov_b32`.
    PackedMove,
    /// `v_mad_mix*` and `v_fma_mix*`: an f32 function of sources that are each f32 or f16.
    Mix(Func, Part),
    /// A wait for counters.
    Wait(Wait),
    /// `s_nop`.
    Nop,
    /// `s_sleep`.
    Sleep,
    /// `s_delay_alu`.
    DelayAlu,
    /// `s_sendmsg`, of which only those run that change nothing in the wave: freeing VGPRs, and interrupting the host.
    SendMessage,
    /// `s_sendmsg_rtn`, of which only the question for the queue's doorbell runs.
    AskByMessage,
    /// Changes nothing that one wave can see: `s_clause`, `v_nop`, cache control, prefetches.
    Hint,
    /// Needs the rest of a GPU, for this reason.
    Unsupported(&'static str),
}

impl Action {
    /// What it moves, if it is a load, a store or an atomic.
    pub fn transfer(self) -> Option<Transfer> {
        match self {
            Self::Load(transfer) | Self::Store(transfer) | Self::Atomic(transfer, _) => Some(transfer),
            _ => None,
        }
    }

    /// How it forms its address, if it is one of those.
    pub fn segment(self) -> Option<Segment> {
        self.transfer().map(|transfer| transfer.segment)
    }
}
