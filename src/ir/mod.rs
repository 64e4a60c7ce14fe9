//! Expected values, from LLVM IR or from expressions, through one evaluator.
//!
//! Nothing here uses the emulator's arithmetic, or a mistake would cancel itself.
//! `syntax` reads the text. `lower` turns a function into terms: calls are inlined, vectors become scalars, and
//! poison, undef and undefined behaviour become terms of their own. `aim` and `boundaries` read those terms for
//! the input generator.

mod aim;
mod boundaries;
mod expression;
mod imports;
mod lower;
mod operation;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub(crate) use self::syntax::{Argument, Line, Outline, Part, Use, quoted_name, unescaped_name};
pub(crate) use aim::{Division, Field, Origin, Source};
pub(crate) use expression::Expr;
pub(crate) use imports::{Asm, Behaviour, Callee, Imports, Query};
pub(crate) use lower::{FloatOptions, Widening};
pub(crate) use syntax::{Module, Param, Signature};
pub(crate) use types::{Type, space};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub(crate) use self::lower::DYNAMIC_LDS;
use crate::term::{Format, Program};

bitflags::bitflags! {
    /// What a function depends on besides its arguments.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Needs: u32 {
        /// Which lane it is in, or which others are on.
        const LANES = 1;
        /// A workitem id.
        const WORKITEM_ID = 1 << 1;
        /// A workgroup id.
        const WORKGROUP_ID = 1 << 2;
        /// Memory that is not its own.
        const MEMORY = 1 << 3;
        /// The rules of float arithmetic.
        const FLOATS = 1 << 4;
        const DISPATCH_PACKET = 1 << 5;
        const IMPLICIT_ARGUMENTS = 1 << 6;
        /// The address of a kernel's arguments.
        const KERNARG = 1 << 7;
        /// Where flat addresses lead to LDS and to the stack.
        const APERTURES = 1 << 8;
        const LDS_VARIABLES = 1 << 9;
        const DYNAMIC_LDS = 1 << 10;
        const BARRIER = 1 << 11;
        /// A barrier with no release fence before it.
        const BARE_BARRIER = 1 << 30;
        const ATOMICS = 1 << 12;
        /// A call of a function outside the file that may use any memory.
        const OPAQUE_CALLS = 1 << 20;
        const FENCES = 1 << 21;
        const VOLATILE = 1 << 13;
        const LOOPS = 1 << 14;
        /// What the code gave, to follow it where several answers are allowed.
        const ACTUAL = 1 << 15;
        const SETS_MODE = 1 << 18;
        const SETS_FLAGS = 1 << 19;
        const ALLOCAS = 1 << 16;
        /// Private pointers that may lead into its caller's frame.
        const STACK_POINTERS = 1 << 17;
        /// Offsets to flat pointers that are not `inbounds`, and so may lead into an aperture from outside.
        const LOOSE_FLAT_OFFSETS = 1 << 29;
    }
}

impl Needs {
    /// Those that read what the dispatcher has put in memory.
    pub const PROVIDED: Self = Self::DISPATCH_PACKET.union(Self::IMPLICIT_ARGUMENTS).union(Self::KERNARG);
}

/// A function, ready to be evaluated. Arguments and results are flattened to scalar leaves, in order.
#[derive(Debug)]
pub(crate) struct Reference {
    pub program: Program,
    /// Gives the words of [`Facts::aims`], if there are any. It takes one more argument: what to add to each boundary.
    pub aiming: Option<Program>,
    pub facts: Facts,
}

/// What the lowering has learnt of a function.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    pub needs: Needs,
    /// The axes on which it reads ids.
    pub workitem_axes: [bool; 3],
    pub workgroup_axes: [bool; 3],
    /// The type of each load that takes an input. Those follow the arguments.
    pub loads: Vec<Type>,
    /// The OR of the alignments that its accesses promise.
    pub alignments: u64,
    /// Whether anything but its own parameters promises that some accesses do not overlap.
    pub restricts_aliases: bool,
    /// The arguments that are buffer descriptors: one leaf each, or four words.
    pub descriptors: IndexSet<Vec<usize>, FxBuildHasher>,
    /// Whether it reaches a buffer by an index.
    pub indexes_buffers: bool,
    /// The size of the LDS variables that it uses.
    pub lds_bytes: u64,
    /// The outputs that are not plainly defined in every case, as `Prediction::definedness` numbers them.
    pub outputs: Vec<Output>,
    pub imports: Imports,
    /// The function's own integer constants and masks.
    pub constants: IndexSet<u128, FxBuildHasher>,
    /// The divisions and remainders, and where their operands come from.
    pub divisions: IndexSet<Division, FxBuildHasher>,
    /// The fields of inputs in which small values matter: shift amounts, indices, masked and truncated uses.
    pub narrow_uses: IndexSet<Field, FxBuildHasher>,
    /// The fields of inputs that are floats.
    pub float_uses: IndexSet<(Field, Format), FxBuildHasher>,
    /// The arguments that come as `float`s, each with its own format.
    pub widened: Vec<(Source, Format)>,
    /// The format of each leaf of the results, if it is a float.
    pub result_formats: Vec<Option<Format>>,
    /// The format of each scalar that it stores to shared memory, if it is a float.
    pub stored_formats: IndexSet<Option<Format>, FxBuildHasher>,
    /// The size in bytes of each of those.
    pub stored_sizes: IndexSet<u64, FxBuildHasher>,
    /// Each word of a value that has a name, if that was asked for.
    pub named_values: Vec<NamedValue>,
    /// Whether it rounds as its caller's MODE says, and assumes nothing of that.
    pub rounds_dynamically: bool,
    /// Whether a result or a stored value may be an approximation.
    pub approximates: bool,
    /// Each input that can put a comparison on its boundary, with the first word of the value that does.
    pub aims: Vec<(Source, usize)>,
}

/// Up to one word of a value that the IR names.
#[derive(Clone, Debug)]
pub(crate) struct NamedValue {
    /// As `%x`, `%v.2` for an element, or `%x[63:32]` for a word.
    pub name: String,
    pub bits: u32,
}

/// Something that a function gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    /// The leaf of the results that starts at this word.
    Result(usize),
    /// The store or inline assembly that starts at this byte of the text. For old code, the store with this index.
    Instruction(usize),
}
