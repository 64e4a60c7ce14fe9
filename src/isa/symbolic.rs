//! The names inside immediates and modifiers, which parser and printer share.

use super::Action;
use super::format::Format;
use super::processors::Processors;
use crate::target::Generation::{self, *};
use crate::target::{Features, Target};

/// A name, its number and the processors that have it. The first name of a number is the one printed.
pub(super) struct Named(pub &'static str, pub u16, pub Processors);

pub(super) fn name_of(names: &[Named], number: u16, target: Target) -> Option<&'static str> {
    names.iter().find(|named| named.1 == number && named.2.contains(target)).map(|named| named.0)
}

const fn on(since: Generation, until: Generation) -> Processors {
    Processors::between(since, until)
}

const ALL: Processors = Processors::ALL;
const GFX12: Processors = on(Gfx12, Gfx12);
const GFX940: Processors = ALL.needing(Features::GFX940);

pub(super) const HWREG_PREFIX: &str = "HW_REG_";
pub(super) const HWREGS: &[Named] = &[
    Named("WAVE_MODE", 1, GFX12),
    Named("WAVE_STATUS", 2, GFX12),
    Named("WAVE_STATE_PRIV", 4, GFX12),
    Named("WAVE_GPR_ALLOC", 5, GFX12),
    Named("WAVE_LDS_ALLOC", 6, GFX12),
    Named("WAVE_EXCP_FLAG_PRIV", 17, GFX12),
    Named("WAVE_EXCP_FLAG_USER", 18, GFX12),
    Named("WAVE_TRAP_CTRL", 19, GFX12),
    Named("WAVE_SCRATCH_BASE_LO", 20, GFX12),
    Named("WAVE_SCRATCH_BASE_HI", 21, GFX12),
    Named("WAVE_HW_ID1", 23, GFX12),
    Named("WAVE_HW_ID2", 24, GFX12),
    Named("WAVE_SCHED_MODE", 26, GFX12),
    Named("WAVE_DVGPR_ALLOC_LO", 31, GFX12),
    Named("WAVE_DVGPR_ALLOC_HI", 32, GFX12),
    Named("MODE", 1, ALL),
    Named("STATUS", 2, ALL),
    Named("TRAPSTS", 3, on(Gfx6, Gfx11)),
    Named("HW_ID", 4, on(Gfx6, Gfx9)),
    Named("STATE_PRIV", 4, GFX12),
    Named("GPR_ALLOC", 5, ALL),
    Named("LDS_ALLOC", 6, ALL),
    Named("IB_STS", 7, ALL),
    Named("PERF_SNAPSHOT_DATA", 10, GFX12),
    Named("PERF_SNAPSHOT_PC_LO", 11, GFX12),
    Named("PERF_SNAPSHOT_PC_HI", 12, GFX12),
    Named("SH_MEM_BASES", 15, on(Gfx9, Gfx11)),
    Named("PERF_SNAPSHOT_DATA1", 15, GFX12),
    Named("TBA_LO", 16, on(Gfx9, Gfx10)),
    Named("PERF_SNAPSHOT_DATA2", 16, GFX12),
    Named("TBA_HI", 17, on(Gfx9, Gfx10)),
    Named("EXCP_FLAG_PRIV", 17, GFX12),
    Named("TMA_LO", 18, on(Gfx9, Gfx10)),
    Named("PERF_SNAPSHOT_PC_LO", 18, on(Gfx11, Gfx11)),
    Named("EXCP_FLAG_USER", 18, GFX12),
    Named("TMA_HI", 19, on(Gfx9, Gfx10)),
    Named("PERF_SNAPSHOT_PC_HI", 19, on(Gfx11, Gfx11)),
    Named("TRAP_CTRL", 19, GFX12),
    Named("XCC_ID", 20, GFX940),
    Named("FLAT_SCR_LO", 20, on(Gfx10, Gfx11)),
    Named("SCRATCH_BASE_LO", 20, GFX12),
    Named("SQ_PERF_SNAPSHOT_DATA", 21, GFX940),
    Named("FLAT_SCR_HI", 21, on(Gfx10, Gfx11)),
    Named("SCRATCH_BASE_HI", 21, GFX12),
    Named("SQ_PERF_SNAPSHOT_DATA1", 22, GFX940),
    Named("XNACK_MASK", 22, on(Gfx10, Gfx10).lacking(Features::GFX10_3)),
    Named("SQ_PERF_SNAPSHOT_PC_LO", 23, GFX940),
    Named("HW_ID1", 23, on(Gfx10, Gfx12)),
    Named("HW_ID", 23, on(Gfx10, Gfx10)),
    Named("SQ_PERF_SNAPSHOT_PC_HI", 24, GFX940),
    Named("HW_ID2", 24, on(Gfx10, Gfx12)),
    Named("POPS_PACKER", 25, on(Gfx10, Gfx10)),
    Named("PERF_SNAPSHOT_DATA", 27, on(Gfx11, Gfx11)),
    Named("SHADER_CYCLES", 29, on(Gfx10, Gfx11).needing(Features::GFX10_3)),
    Named("SHADER_CYCLES_LO", 29, GFX12),
    Named("SHADER_CYCLES_HI", 30, GFX12),
    Named("DVGPR_ALLOC_LO", 31, GFX12),
    Named("DVGPR_ALLOC_HI", 32, GFX12),
];

/// Some bits of a 16-bit immediate, which need not be adjacent.
#[derive(Clone, Copy)]
pub(super) struct Field(pub u16);

impl Field {
    pub const HWREG_ID: Self = Self(0x003f);
    pub const HWREG_OFFSET: Self = Self(0x07c0);
    pub const HWREG_LAST_BIT: Self = Self(0xf800);
    pub const MESSAGE_OPERATION: Self = Self(0x0070);
    pub const MESSAGE_STREAM: Self = Self(0x0300);

    pub fn message(target: Target) -> Self {
        Self(if target.generation() >= Gfx11 { 0xff } else { 0xf })
    }

    pub fn max(self) -> u16 {
        (1 << self.0.count_ones()) - 1
    }

    /// The lowest run of adjacent bits, and the rest.
    fn split(self) -> (u16, Self) {
        let rest = self.0 & self.0.wrapping_add(self.0 & self.0.wrapping_neg());
        (self.0 ^ rest, Self(rest))
    }

    pub fn get(self, immediate: u16) -> u16 {
        let (run, rest) = self.split();
        (immediate & run) >> run.trailing_zeros()
            | if rest.0 == 0 { 0 } else { rest.get(immediate) << run.count_ones() }
    }

    pub fn put(self, value: u16) -> u16 {
        let (run, rest) = self.split();
        value << run.trailing_zeros() & run | if rest.0 == 0 { 0 } else { rest.put(value >> run.count_ones()) }
    }
}

/// The counters of `s_waitcnt`.
pub(super) fn wait_counters(target: Target) -> &'static [(&'static str, Field)] {
    match target.generation() {
        Gfx6 | Gfx7 | Gfx8 => &[("vmcnt", Field(0x000f)), ("expcnt", Field(0x0070)), ("lgkmcnt", Field(0x0f00))],
        Gfx9 => &[("vmcnt", Field(0xc00f)), ("expcnt", Field(0x0070)), ("lgkmcnt", Field(0x0f00))],
        Gfx10 => &[("vmcnt", Field(0xc00f)), ("expcnt", Field(0x0070)), ("lgkmcnt", Field(0x3f00))],
        Gfx11 | Gfx12 => &[("vmcnt", Field(0xfc00)), ("expcnt", Field(0x0007)), ("lgkmcnt", Field(0x03f0))],
    }
}

/// The counters of `s_waitcnt_depctr`.
pub(super) fn dependency_counters(target: Target) -> &'static [(&'static str, Field)] {
    const COUNTERS: &[(&str, Field)] = &[
        ("depctr_hold_cnt", Field(0x0080)),
        ("depctr_sa_sdst", Field(0x0001)),
        ("depctr_va_vdst", Field(0xf000)),
        ("depctr_va_sdst", Field(0x0e00)),
        ("depctr_va_ssrc", Field(0x0100)),
        ("depctr_va_vcc", Field(0x0002)),
        ("depctr_vm_vsrc", Field(0x001c)),
    ];
    if target.has(Features::GFX10_3) { COUNTERS } else { &COUNTERS[1..] }
}

/// The immediate that waits for none of `counters`.
pub(super) fn no_wait(counters: &[(&str, Field)]) -> u16 {
    counters.iter().map(|counter| counter.1.0).sum()
}

const DEPENDENCIES: &[&str] = &[
    "NO_DEP",
    "VALU_DEP_1",
    "VALU_DEP_2",
    "VALU_DEP_3",
    "VALU_DEP_4",
    "TRANS32_DEP_1",
    "TRANS32_DEP_2",
    "TRANS32_DEP_3",
    "FMA_ACCUM_CYCLE_1",
    "SALU_CYCLE_1",
    "SALU_CYCLE_2",
    "SALU_CYCLE_3",
];

/// The fields of `s_delay_alu`, with the names of their values.
pub(super) const DELAYS: [(&str, Field, &[&str]); 3] = [
    ("instid0", Field(0x000f), DEPENDENCIES),
    ("instskip", Field(0x0070), &["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"]),
    ("instid1", Field(0x0780), DEPENDENCIES),
];

pub(super) const GPR_INDEX_MODES: &[&str] = &["SRC0", "SRC1", "SRC2", "DST"];

pub(super) const VERSIONS: &[Named] = &[
    Named("UC_VERSION_GFX7", 0, ALL),
    Named("UC_VERSION_GFX10", 4, ALL),
    Named("UC_VERSION_GFX11", 6, ALL),
    Named("UC_VERSION_GFX12", 9, ALL),
];
pub(super) const VERSION_FLAGS: &[Named] = &[
    Named("UC_VERSION_W64_BIT", 0x2000, ALL),
    Named("UC_VERSION_W32_BIT", 0x4000, ALL),
    Named("UC_VERSION_MDP_BIT", 0x8000, ALL),
];

pub(super) const MESSAGE_PREFIX: &str = "MSG_";
pub(super) const MESSAGES: &[Named] = &[
    Named("INTERRUPT", 1, ALL),
    Named("GS", 2, on(Gfx6, Gfx10)),
    Named("HS_TESSFACTOR", 2, on(Gfx11, Gfx12)),
    Named("GS_DONE", 3, on(Gfx6, Gfx10)),
    Named("DEALLOC_VGPRS", 3, on(Gfx11, Gfx12)),
    Named("SAVEWAVE", 4, on(Gfx8, Gfx10)),
    Named("STALL_WAVE_GEN", 5, on(Gfx9, Gfx11)),
    Named("HALT_WAVES", 6, on(Gfx9, Gfx11)),
    Named("ORDERED_PS_DONE", 7, on(Gfx9, Gfx10)),
    Named("EARLY_PRIM_DEALLOC", 8, on(Gfx9, Gfx10)),
    Named("GS_ALLOC_REQ", 9, on(Gfx9, Gfx12)),
    Named("GET_DOORBELL", 10, on(Gfx9, Gfx10)),
    Named("GET_DDID", 11, on(Gfx10, Gfx10)),
    Named("SYSMSG", 15, ALL),
    Named("RTN_GET_DOORBELL", 128, on(Gfx11, Gfx12)),
    Named("RTN_GET_DDID", 129, on(Gfx11, Gfx12)),
    Named("RTN_GET_TMA", 130, on(Gfx11, Gfx12)),
    Named("RTN_GET_REALTIME", 131, on(Gfx11, Gfx12)),
    Named("RTN_SAVE_WAVE", 132, on(Gfx11, Gfx12)),
    Named("RTN_GET_TBA", 133, on(Gfx11, Gfx12)),
    Named("RTN_GET_TBA_TO_PC", 134, on(Gfx11, Gfx12)),
    Named("RTN_GET_SE_AID_ID", 135, GFX12),
];

/// The parts of a message's immediate.
#[derive(Clone, Copy)]
pub(super) struct Message {
    pub id: u16,
    pub operation: u16,
    pub stream: u16,
}

impl Message {
    pub fn from_immediate(immediate: u16, target: Target) -> Self {
        let rest = if target.generation() >= Gfx11 { 0 } else { immediate };
        Self {
            id: Field::message(target).get(immediate),
            operation: Field::MESSAGE_OPERATION.get(rest),
            stream: Field::MESSAGE_STREAM.get(rest),
        }
    }

    pub fn immediate(self) -> u16 {
        self.id | Field::MESSAGE_OPERATION.put(self.operation) | Field::MESSAGE_STREAM.put(self.stream)
    }

    /// The operations, of which a message that has any needs one. GFX11 has none.
    pub fn operations(self, target: Target) -> &'static [Named] {
        if target.generation() >= Gfx11 && self.id != 15 { &[] } else { self.operation_names() }
    }

    /// The names that may stand for its operation, on any generation.
    pub fn operation_names(self) -> &'static [Named] {
        const GEOMETRY: &[Named] = &[
            Named("GS_OP_NOP", 0, ALL),
            Named("GS_OP_CUT", 1, ALL),
            Named("GS_OP_EMIT", 2, ALL),
            Named("GS_OP_EMIT_CUT", 3, ALL),
        ];
        const SYSTEM: &[Named] = &[
            Named("SYSMSG_OP_ECC_ERR_INTERRUPT", 1, ALL),
            Named("SYSMSG_OP_REG_RD", 2, ALL),
            Named("SYSMSG_OP_HOST_TRAP_ACK", 3, on(Gfx6, Gfx8)),
            Named("SYSMSG_OP_TTRACE_PC", 4, ALL),
        ];
        match self.id {
            15 => SYSTEM,
            2 | 3 => GEOMETRY,
            _ => &[],
        }
    }

    pub fn has_stream(self, target: Target) -> bool {
        matches!(self.id, 2 | 3) && self.operation != 0 && target.generation() <= Gfx10
    }

    /// Whether the operation and the stream suit the message.
    pub fn is_valid(self, target: Target) -> bool {
        let operation_suits = match self.operations(target) {
            [] => self.operation == 0,
            operations => name_of(operations, self.operation, target).is_some() && (self.id, self.operation) != (2, 0),
        };
        operation_suits && (self.stream == 0 || self.has_stream(target))
    }
}

pub(super) const SELECTS: &[&str] = &["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"];
pub(super) const UNUSED: &[&str] = &["UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"];

/// A one-bit cache policy: its name, its bit in the IR, and its position in the encoding.
pub(super) struct Policy(pub &'static str, pub u16, pub u8);

const GLC: u16 = 1;
/// Asks an atomic for the old value. It is also the lowest bit of GFX12's temporal hint.
pub(super) const RETURN: u16 = GLC;
pub(super) const SLC: u16 = 2;
const DLC: u16 = 4;
const SCC: u16 = 16;

/// GFX12's temporal hint, in the IR.
pub(super) const TEMPORAL_HINT: Field = Field(0x07);
/// GFX12's scope, in the IR.
impl super::VectorMemory {
    /// Whether its cache policy takes it past every cache that other workgroups do not share.
    pub(crate) fn has_device_scope(&self, target: Target) -> bool {
        match target.generation() {
            Gfx12 => SCOPE.get(self.policy) >= DEVICE_SCOPE,
            _ if target.has(Features::GFX940) => self.policy & SCC != 0,
            _ => self.policy & GLC != 0,
        }
    }
}

const DEVICE_SCOPE: u16 = 2;
pub(super) const SCOPE: Field = Field(0x18);
pub(super) const SCOPES: &[&str] = &["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"];

/// The prefix and the names of the temporal hints, some of which depend on the scope. An empty name is none.
pub(super) fn temporal_hints(action: Action, policy: u16) -> (&'static str, &'static [&'static str]) {
    match (action, SCOPE.get(policy)) {
        (Action::Atomic(..), 2..) => {
            ("TH_ATOMIC_", &["RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "", "CASCADE_NT"])
        }
        (Action::Atomic(..), _) => ("TH_ATOMIC_", &["RT", "RETURN", "NT", "NT_RETURN"]),
        (Action::Store(_), 3) => ("TH_STORE_", &["RT", "NT", "HT", "BYPASS", "NT_RT", "RT_NT", "NT_HT", "NT_WB"]),
        (Action::Store(_), _) => ("TH_STORE_", &["RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"]),
        (_, 3) => ("TH_LOAD_", &["RT", "NT", "HT", "BYPASS", "NT_RT", "RT_NT", "NT_HT"]),
        _ => ("TH_LOAD_", &["RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT"]),
    }
}

/// The one-bit cache policies of a format, in the order that they are printed.
pub(super) fn policies(format: Format, target: Target) -> &'static [Policy] {
    let (gfx90a, gfx940) = (target.has(Features::GFX90A), target.has(Features::GFX940));
    match (format, target.generation()) {
        (Format::Smem, Gfx6 | Gfx7) | (_, Gfx12) => &[],
        (Format::Smem, Gfx8 | Gfx9) => &[Policy("glc", GLC, 16)],
        (Format::Smem, Gfx10) => &[Policy("glc", GLC, 16), Policy("dlc", DLC, 14)],
        (Format::Smem, Gfx11) => &[Policy("glc", GLC, 14), Policy("dlc", DLC, 13)],

        (Format::Mubuf, Gfx6 | Gfx7) => &[Policy("glc", GLC, 14), Policy("slc", SLC, 54)],
        (Format::Mubuf, _) if gfx940 => &[Policy("sc0", GLC, 14), Policy("nt", SLC, 17), Policy("sc1", SCC, 15)],
        (Format::Mubuf, _) if gfx90a => &[Policy("glc", GLC, 14), Policy("slc", SLC, 17), Policy("scc", SCC, 15)],
        (Format::Mubuf, Gfx8 | Gfx9) => &[Policy("glc", GLC, 14), Policy("slc", SLC, 17)],
        (Format::Mubuf, Gfx10) => &[Policy("glc", GLC, 14), Policy("slc", SLC, 54), Policy("dlc", DLC, 15)],
        (Format::Mubuf, Gfx11) => &[Policy("glc", GLC, 14), Policy("slc", SLC, 12), Policy("dlc", DLC, 13)],
        _ if gfx940 => &[Policy("sc0", GLC, 16), Policy("nt", SLC, 17), Policy("sc1", SCC, 25)],
        _ if gfx90a => &[Policy("glc", GLC, 16), Policy("slc", SLC, 17), Policy("scc", SCC, 25)],
        (_, Gfx10) => &[Policy("glc", GLC, 16), Policy("slc", SLC, 17), Policy("dlc", DLC, 12)],
        (_, Gfx11) => &[Policy("glc", GLC, 14), Policy("slc", SLC, 15), Policy("dlc", DLC, 13)],
        _ => &[Policy("glc", GLC, 16), Policy("slc", SLC, 17)],
    }
}
