//! What tells one cause of wrong code from another. In each table, the first row that fits decides.

use super::pattern::Types;
use super::reduce::Failing;
use super::trial::Setup;
use crate::target::{Features, Generation};

/// A flag that turns off one small part of the compiler. What it cures has its cause there.
pub(super) struct Cure {
    pub name: &'static str,
    pub flag: &'static str,
    /// Whether that part could have had a hand in this case.
    pub applies: fn(&Failing) -> bool,
    /// Whether all that it cures is taken for one cause, or is still told apart by the clues.
    pub is_one_cause: fn(&Setup) -> bool,
}

pub(super) const CURES: &[Cure] = &[
    Cure {
        name: "sdwa",
        flag: "-amdgpu-sdwa-peephole=0",
        applies: |failing| failing.symptom.listing().contains("_sdwa"),
        is_one_cause: |_| true,
    },
    Cure {
        name: "dpp-combine",
        flag: "-amdgpu-dpp-combine=0",
        applies: |failing| failing.symptom.listing().contains("_dpp"),
        is_one_cause: |_| false,
    },
    Cure {
        name: "load-store-vectorizer",
        flag: "-amdgpu-load-store-vectorizer=0",
        applies: |failing| failing.case.text.matches("getelementptr").count() > 1,
        is_one_cause: |_| true,
    },
    Cure {
        name: "gep-offset",
        flag: "-disable-separate-const-offset-from-gep",
        applies: |failing| failing.case.text.contains("getelementptr"),
        is_one_cause: |_| true,
    },
    Cure {
        name: "true16",
        flag: "-mattr=-real-true16",
        applies: |failing| failing.setup.options.mcpu.is_some_and(|target| target.has(Features::TRUE16)),
        is_one_cause: Setup::uses_global_isel,
    },
    // Before GFX8 a 16-bit float is held as a `float`, which shows in any operation.
    Cure {
        name: "half-promoted",
        flag: "-mcpu=gfx803",
        applies: |failing| promotes(failing, "half"),
        is_one_cause: |_| true,
    },
    Cure {
        name: "bfloat-promoted",
        flag: "-mcpu=gfx803",
        applies: |failing| promotes(failing, "bfloat"),
        is_one_cause: |_| true,
    },
];

fn promotes(Failing { setup, case, .. }: &Failing, ty: &str) -> bool {
    let is_old = setup.options.mcpu.is_some_and(|target| target.generation() < Generation::Gfx8);
    is_old && !setup.uses_global_isel() && case.text.contains(ty)
}

pub(super) enum Sign {
    /// A line of the listing has one of these, in which `*` stands for anything.
    Listing(&'static [&'static str]),
    /// The IR has one of these operations, on all of these types.
    Ir(&'static [&'static str], Types),
}

pub(super) struct Clue {
    /// If it is empty, the operation names itself.
    pub name: &'static str,
    pub sign: Sign,
    /// Operations of which the IR must have one too, if there are any.
    pub beside: &'static [&'static str],
    /// The types that make a cause of their own.
    pub split_by: Types,
    /// Whether it names one cause, however many other instructions there are.
    pub is_enough: bool,
}

const fn listing(name: &'static str, texts: &'static [&'static str]) -> Clue {
    Clue { name, sign: Sign::Listing(texts), beside: &[], split_by: Types::empty(), is_enough: true }
}

const fn ir(name: &'static str, operations: &'static [&'static str]) -> Clue {
    ir_on(name, operations, Types::empty())
}

const fn ir_on(name: &'static str, operations: &'static [&'static str], types: Types) -> Clue {
    Clue { sign: Sign::Ir(operations, types), is_enough: false, ..listing(name, &[]) }
}

impl Clue {
    const fn by(self, split_by: Types) -> Self {
        Self { split_by, ..self }
    }

    const fn enough(self) -> Self {
        Self { is_enough: true, ..self }
    }

    const fn beside(self, beside: &'static [&'static str]) -> Self {
        Self { beside, ..self }
    }
}

/// Integers that take more than one register.
const LARGE: Types = Types::I64.union(Types::WIDE);
const SHAPE: Types = LARGE.union(Types::VECTOR);
const INREG_VECTOR: Types = Types::INREG.union(Types::VECTOR);
/// Floats that are computed by other means than `half` and `float` are.
const FORMAT: Types = Types::BFLOAT.union(Types::DOUBLE);

/// The rarer a thing is in a function of a few instructions, the likelier it is to be the cause.
#[rustfmt::skip]
pub(super) const CLUES: &[Clue] = &[
    // Machine instructions that only a combine of several operations makes.
    listing("dot", &["v_dot"]).by(Types::I64.union(Types::HALF)),
    listing("bitop3", &["v_bitop3"]).beside(&["xor"]),
    listing("fract", &["v_fract"]).beside(&["fsub"]),
    listing("legacy-min-max", &["v_min_legacy", "v_max_legacy"]),
    listing("ashr-pack", &["v_ashr_pk"]),
    listing("dpp-reversed", &["rev_*_dpp"]),
    listing("fptrunc-round-double", &["v_cvt_f32_f64"]).beside(&["fptrunc.round"]),
    // The place of an aperture among the implicit arguments, taken for an address.
    listing("aperture", &["s_mov_b64*, 0xc0", "s_mov_b64*, 0xc4", "s_mov_b64*, 0xe4", "s_mov_b64*, 0xe8"]).beside(&["addrspacecast", "atomicrmw", "cmpxchg", "amdgcn.is.*"]),

    // With `inreg`, a kernel's argument is loaded by other code, which knows nothing of packed elements.
    ir_on("kernel-inreg-vector", &["kernel"], INREG_VECTOR.union(Types::I1)).enough(),
    ir_on("kernel-inreg-vector", &["kernel"], INREG_VECTOR.union(Types::ODD)).enough(),

    // A vector that the reducer could not make ordinary is a matter for the legaliser, whatever the operation.
    ir_on("odd-vector-bitcast", &["bitcast"], Types::VECTOR.union(Types::ODD)),
    ir_on("odd64-vector", &["*"], Types::VECTOR.union(Types::ODD64)),

    ir_on("fat-pointer", &["*"], Types::BUFFER),
    ir("", &["amdgcn.raw*", "amdgcn.struct*", "amdgcn.s.buffer*", "amdgcn.make*"]),
    ir("", &["atomicrmw", "cmpxchg"]).by(Types::I8.union(Types::I16).union(Types::I64).union(Types::HALF).union(Types::FLOAT).union(FORMAT)),
    ir("whole-wave", &["amdgcn.set.inactive", "amdgcn.strict.wwm"]),
    ir("wave-reduce", &["amdgcn.wave.reduce.*"]).by(Types::I64).enough(),
    ir_on("call-inreg", &["call"], Types::INREG).enough(),
    ir("", &["addrspacecast"]),
    ir("", &["set.rounding"]).beside(&["experimental.constrained.*", "get.rounding"]),
    ir("", &["fptrunc.round", "call", "alloca", "memmove", "memcpy", "memset"]),
    ir("", &["loop"]),
    listing("uniform-branch", &["s_cbranch_vcc", "s_cbranch_scc"]).beside(&["br", "switch"]),
    ir("branch", &["br", "switch"]).enough(),
    ir("bfe", &["amdgcn.ubfe", "amdgcn.sbfe"]).by(Types::I64),
    ir("mul24", &["amdgcn.mul*"]),
    ir("dpp", &["amdgcn.update.dpp"]).by(Types::I16.union(Types::I64).union(Types::FLOAT)),
    ir("", &["amdgcn.ds*", "amdgcn.read*", "amdgcn.ballot", "amdgcn.mbcnt*", "amdgcn.f*", "amdgcn.c*"]),
    ir("", &["amdgcn.s*", "amdgcn.udot*", "amdgcn.msad*", "amdgcn.perm*", "amdgcn.lerp", "amdgcn.alignbyte"]),
    ir("", &["amdgcn.mov*", "amdgcn.wave*", "amdgcn.write*", "amdgcn.i*", "amdgcn.bitop3", "amdgcn.r*", "amdgcn.exp2", "amdgcn.log"]),
    ir("constrained", &["experimental.constrained.*"]).by(Types::HALF.union(FORMAT)),
    ir("pow", &["pow", "powi"]).enough(),
    ir("", &["exp2", "exp10", "exp", "log*", "sin", "cos"]),

    // So is a width that it could not.
    ir_on("kernel-argument", &["kernel"], Types::ODD64),
    ir_on("odd64", &["*"], Types::ODD64),

    ir("udiv-of-signed", &["udiv", "urem"]).beside(&["sext", "ashr"]).by(LARGE),
    ir("udiv", &["udiv", "urem"]).by(LARGE).enough(),
    ir("sdiv", &["sdiv", "srem"]).by(LARGE).enough(),
    ir_on("odd", &["*"], Types::ODD).by(Types::VECTOR),

    ir("", &["frem", "fdiv", "sqrt", "ldexp", "frexp", "lround", "lrint", "is.fpclass", "canonicalize", "copysign"]).by(FORMAT),
    ir("fptoi-sat", &["fptoui.sat", "fptosi.sat"]).by(Types::WIDE.union(Types::I1)),
    ir("fptoi", &["fptoui", "fptosi"]).by(LARGE.union(Types::I1)),
    ir("itofp", &["uitofp", "sitofp"]).by(LARGE.union(Types::I1).union(Types::BFLOAT)),
    ir("round", &["floor", "ceil", "rint", "nearbyint", "round*"]).by(FORMAT),
    listing("min3", &["v_min3_f", "v_max3_f", "v_minmax_f", "v_maxmin_f", "v_min3_num", "v_max3_num", "v_minmax_num", "v_maxmin_num"]),
    ir("minimum", &["minimum", "maximum", "vector.reduce.fminimum", "vector.reduce.fmaximum"]).by(Types::BFLOAT),
    ir("minnum", &["minnum", "maxnum", "minimumnum", "maximumnum", "vector.reduce.f*"]).by(Types::BFLOAT),
    ir("fma", &["fma", "fmuladd"]).by(FORMAT),
    ir("", &["fptrunc", "fpext", "fcmp"]).by(Types::BFLOAT),
    ir("float-arithmetic", &["fadd", "fsub", "fmul"]).by(Types::BFLOAT.union(Types::VECTOR)),
    ir("float-sign", &["fneg", "fabs"]).by(Types::VECTOR),

    ir("carry", &["uadd.with*", "usub.with*"]).by(LARGE),
    ir("count-zeros", &["ctlz", "cttz"]).by(SHAPE),
    ir("overflow", &["sadd.with*", "ssub.with*", "smul.with*", "umul.with*"]).by(LARGE),
    ir("unsigned-sat", &["uadd.sat", "usub.sat"]).by(SHAPE),
    ir("signed-sat", &["sadd.sat", "ssub.sat", "sshl.sat", "ushl.sat"]).by(SHAPE),
    listing("perm", &["v_perm_b32"]).beside(&["or", "fshl", "fshr"]),
    listing("med3", &["v_med3"]).by(Types::I64),
    ir("funnel-shift", &["fshl", "fshr"]).by(SHAPE),
    ir("", &["ctpop", "bitreverse", "bswap", "abs", "scmp", "ucmp"]).by(SHAPE),
    ir("vector-reduce", &["vector.reduce.*"]),
    ir("min-max", &["smin", "smax", "umin", "umax"]).by(SHAPE),
    ir("shuffle", &["shufflevector"]).by(Types::I1.union(Types::I8).union(Types::I16)),
    ir("", &["insertelement", "extractelement"]).by(Types::I1.union(Types::I8).union(Types::I16)),
    ir("", &["load"]).by(SHAPE.union(Types::I1)),
    ir("mul", &["mul"]).by(SHAPE),
    ir("add", &["add", "sub"]).by(SHAPE.union(Types::I1)),
    ir("", &["ashr"]).by(SHAPE),
    ir("shift", &["shl", "lshr"]).by(SHAPE),
    ir("", &["select"]).by(SHAPE),
    ir("", &["icmp"]).by(SHAPE),
    ir("logic", &["and", "or", "xor"]).by(SHAPE.union(Types::I1)),
    ir("", &["bitcast"]).by(Types::I1.union(Types::I8)),
    ir("extend", &["zext", "sext", "trunc"]).by(SHAPE.union(Types::I1)),
    ir("", &["getelementptr", "store", "freeze"]).by(SHAPE.union(Types::I1)),
    ir("", &["*"]).by(SHAPE.union(Types::I1)),
];

/// Clues and hazard rules that no measurement of ours describes, and what is assumed of each.
pub(super) const ASSUMED: &[(&str, &str)] = &[
    ("ashr-pack", "that `v_ashr_pk_*` keeps the high half of its register"),
    ("dpp-reversed", "that DPP applies to the second source of a reversed instruction"),
    ("fptrunc-round-double", "that `v_cvt_f32_f64` takes the rounding mode of `float`"),
    ("forwarded-across", "that forwarding goes by whole VGPRs, as in Mesa's ACO, where LLVM goes by operands"),
];
