//! LLVM IR, read from text and checked for types.

mod access;
mod attributes;
mod constants;
mod extent;
mod instructions;
mod module;
mod outline;
mod promote;
mod tokens;
mod types;

use std::ops::Range;

use ruint::aliases::U256;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::outline::{Argument, Line, Outline, Part, Use};
pub(crate) use self::tokens::{quoted_name, unescaped_name};
use super::imports::Asm;
use super::operation::{Elementwise, Flags};
use super::types::Type;
use crate::error::Error;
use crate::memory::Order;

/// A file of LLVM IR.
#[derive(Debug, Default)]
pub(crate) struct Module {
    pub(super) source: String,
    triple: Option<String>,
    functions: Vec<Function>,
    function_numbers: FxHashMap<String, usize>,
    /// The functions that are only declared, but for intrinsics and those whose types are not modelled.
    pub(super) declarations: indexmap::IndexMap<String, Function>,
    pub(super) globals: FxHashMap<String, Global>,
    /// The global names that are used outside functions, as by an alias or a table.
    pub(super) mentions: FxHashSet<String>,
}

impl Module {
    /// The `target triple`, if the file has one.
    pub(crate) fn triple(&self) -> Option<&str> {
        self.triple.as_deref()
    }

    /// The functions that are defined, in order.
    pub(crate) fn functions(&self) -> impl Iterator<Item = &Signature> {
        self.functions.iter().map(|function| &function.signature)
    }

    pub(super) fn function(&self, name: &str) -> Option<&Function> {
        self.function_numbers.get(name).map(|&number| &self.functions[number])
    }
}

/// What a caller must know of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub(crate) name: String,
    /// Empty for the default, else such as `amdgpu_kernel`.
    pub(crate) convention: String,
    pub(crate) params: Vec<Param>,
    pub(crate) result: Param,
    /// Names and values, with groups resolved. `reqd_work_group_size` is among them, as `64,1,1`.
    pub(crate) attributes: Vec<(String, String)>,
    /// Whether no other file can call it.
    pub(crate) is_local: bool,
}

impl Signature {
    /// That of a function of which only some attributes are known.
    pub(crate) fn without_params(name: String, result: Param, attributes: Vec<(String, String)>) -> Self {
        Self { name, convention: String::new(), params: Vec::new(), result, attributes, is_local: false }
    }

    /// The value of a function attribute, which is empty if it takes none.
    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// Whether it is a stage of the graphics pipeline.
    pub(crate) fn is_shader(&self) -> bool {
        matches!(self.convention.strip_prefix("amdgpu_"), Some("ps" | "cs" | "vs" | "gs" | "hs" | "es" | "ls"))
    }

    /// Whether it is compiled for MODE's IEEE bit being set.
    pub(crate) fn has_ieee_mode(&self) -> bool {
        self.attribute("amdgpu-ieee").map_or(!self.is_shader(), |ieee| ieee == "true")
    }

    /// The same for DX10_CLAMP.
    pub(crate) fn has_dx10_clamp(&self) -> bool {
        self.attribute("amdgpu-dx10-clamp") != Some("false")
    }
}

/// A parameter or a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Param {
    /// Without `%`.
    pub(crate) name: String,
    pub(crate) ty: Type,
    pub(crate) inreg: bool,
    pub(crate) signext: bool,
    pub(crate) zeroext: bool,
    pub(crate) noalias: bool,
    pub(crate) nonnull: bool,
    pub(crate) align: Option<u64>,
    /// `byref`, `byval` or `sret`, and the type pointed to.
    pub(crate) by_pointer: Option<(String, Type)>,
    /// Whether the function's body names it.
    pub(crate) used: bool,
}

/// An error and its bytes in the source. Finding the line takes a pass over the text,
/// so that waits until the error is shown.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) error: Error,
    pub(super) span: Range<usize>,
}

impl Fault {
    pub(super) fn locate(self, source: &str) -> Error {
        self.error.at(source, self.span)
    }
}

type Parsed<T> = Result<T, Fault>;

/// A global variable.
#[derive(Debug)]
pub(super) struct Global {
    /// Its content, if that is constant and known.
    pub(super) content: Option<Operand>,
    /// The type of a variable, if that is modelled.
    pub(super) ty: Option<Type>,
    pub(super) is_local: bool,
}

#[derive(Debug)]
pub(super) struct Function {
    pub(super) signature: Signature,
    pub(super) span: Range<usize>,
    extent: extent::Extent,
    pub(super) param_promises: Vec<Promises>,
    pub(super) result_promises: Promises,
    /// The body, or the first thing in it that is not modelled.
    pub(super) body: Parsed<Body>,
}

#[derive(Debug)]
pub(super) struct Body {
    /// The entry block is first. Each ends with its one terminator.
    pub(super) blocks: Vec<Vec<Instruction>>,
    /// The number of local values. The parameters are first.
    pub(super) locals: usize,
}

/// What attributes or metadata say of a value. To break one makes it poison.
#[derive(Clone, Debug, Default)]
pub(super) struct Promises {
    /// An undefined value is undefined behaviour.
    pub(super) noundef: bool,
    pub(super) nonnull: bool,
    /// How many bytes behind a pointer may be loaded.
    pub(super) dereferenceable: u64,
    /// Whether metadata says that an access overlaps no store, or none of some set.
    pub(super) restricts_aliases: bool,
    /// Whether metadata says that no other workitem changes what an access uses.
    pub(super) is_unshared: bool,
    pub(super) is_invariant: bool,
    /// Whether `!mmra` may confine a fence to some address spaces.
    pub(super) narrows_fence: bool,
    /// The name of an access's type-based alias tag.
    pub(super) alias_tag: Option<String>,
    pub(super) align: Option<u64>,
    /// Half-open ranges that may wrap. The value is in one of them, if there are any.
    pub(super) ranges: Vec<(U256, U256)>,
    /// The float classes that the value is not in, as `llvm.is.fpclass` numbers them.
    pub(super) excluded_classes: u32,
    /// The error that `!fpmath` allows.
    pub(super) ulps: Option<f64>,
}

#[derive(Debug)]
pub(super) struct Instruction {
    pub(super) result: Option<usize>,
    pub(super) operation: Operation,
    pub(super) span: Range<usize>,
}

/// The right-hand side of an instruction, or a constant expression.
#[derive(Debug)]
pub(super) struct Operation {
    pub(super) opcode: Opcode,
    pub(super) flags: Flags,
    pub(super) operands: Vec<Operand>,
    pub(super) ty: Type,
    pub(super) promises: Promises,
}

/// How an instruction reaches memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    pub(super) align: u64,
    pub(super) volatile: bool,
    pub(super) order: Order,
}

impl Access {
    /// One that is neither volatile nor atomic.
    pub(super) const fn plain(align: u64) -> Self {
        Self { align, volatile: false, order: Order::empty() }
    }

    pub(super) fn with(self, order: Order) -> Self {
        Self { order: self.order | order, ..self }
    }

    pub(super) fn is_atomic(self) -> bool {
        self.order.contains(Order::ATOMIC)
    }
}

/// What an atomic makes of the old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Update {
    Exchange,
    CompareExchange,
    Nand,
    IncrementWrapping,
    DecrementWrapping,
    SubtractIfEnough,
    /// The instruction or intrinsic of this name.
    Apply(&'static str),
}

/// What is called, with the signature that the call gives it.
#[derive(Debug)]
pub(super) enum Callee {
    /// Its name without `llvm.`.
    Intrinsic(String),
    Named(Box<Signature>),
    /// The pointer is the last operand.
    Pointer(Box<Signature>),
}

#[derive(Debug)]
pub(super) enum Opcode {
    Elementwise(Elementwise),
    Bitcast,
    ExtractElement,
    InsertElement,
    Shuffle,
    /// Takes the leaves from this one on.
    ExtractValue(usize),
    /// Replaces the leaves from this one on.
    InsertValue(usize),
    /// Its operand, if it has one, is a count that is not constant.
    Alloca(Type),
    Load(Access),
    Store(Access),
    /// `atomicrmw` or `cmpxchg`, whose first operand is the pointer.
    Atomic(Update, Access),
    /// `releases` is for one that makes all earlier accesses visible to the workgroup.
    Fence {
        releases: bool,
        order: Order,
    },
    /// `getelementptr`, with the type that the first index steps over.
    Offset(Type),
    Call {
        callee: Callee,
        promises: Vec<Promises>,
    },
    Asm(Box<Asm>),
    /// The block that each operand comes from.
    Phi(Vec<usize>),
    /// `br` or `switch`: goes to `targets[n]` if operand 0 equals operand n, and else to `targets[0]`.
    Branch {
        targets: Vec<usize>,
    },
    Return,
    Unreachable,
}

#[derive(Debug)]
pub(super) struct Operand {
    pub(super) ty: Type,
    pub(super) value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    Local(usize),
    Global(String),
    /// Every leaf has these bits.
    Bits(U256),
    Undef,
    Poison,
    Aggregate(Vec<Operand>),
    Splat(Box<Operand>),
    Expression(Box<Operation>),
    /// A metadata argument, with its text if it is a string.
    Metadata(String),
}

impl Operand {
    /// The value of an integer literal that fits in 64 bits.
    pub(super) fn literal(&self) -> Option<u64> {
        match &self.value {
            Value::Bits(bits) if self.ty.is_integer() => bits.try_into().ok(),
            Value::Splat(element) => element.literal(),
            _ => None,
        }
    }
}
