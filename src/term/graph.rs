//! Building a program. Constants fold as it is built, so a column that can only be zero costs nothing.

use std::cell::{Ref, RefCell};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use ruint::aliases::U256;
use rustc_hash::FxHashMap;

use super::Sign;
use super::float::{FloatKernel, Format};
use super::number::{Binary, Compare, Unary, Width, low_bits, sign_extend};
use super::storage::Class;
use crate::memory::{Order, Trouble, Use};

/// Which of the things that memory keeps for each byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plane {
    Value,
    Undefined,
    /// The object that a stored pointer points into.
    Object,
    /// What the code has left there.
    Actual,
}

/// A word of the prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sink {
    Result(usize),
    Mode,
    Trapsts,
    /// The worst error of the element's approximations, in ULPs, as an `f32`.
    Error,
    /// A word of what an input should be. A program has these in place of results.
    Aim(usize),
}

/// A number that is the same throughout a batch. Those of the launch are for one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    WorkgroupId(usize),
    WorkgroupSize(usize),
    /// The size of a whole workgroup, and of the grid in workitems.
    Block(usize),
    Extent(usize),
    ImplicitArguments,
    /// The bounds of the [`Regions`](crate::memory::Regions).
    Frame,
    OwnLds,
    MaxIterations,
}

/// A step on the memory that workitems share. A `location` is of up to four bytes within a dword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MemoryOp {
    /// (mask, address): the location.
    Locate { offset: u64 },
    /// (mask, location, fresh): the value, which is `fresh` if nothing has decided it. It counts even if unused.
    /// It takes its inputs as if it had already run `skew` times.
    Load { bytes: u32, align: u64, kind: Use, skew: usize },
    /// (mask, location): what else is known of the bytes.
    Peek { bytes: u32, plane: Plane },
    /// (mask, location, value, undefined)
    Store { bytes: u32, align: u64, kind: Use },
    /// (mask, location, bits): notes the bits in which a stored float followed the code's final memory. A later
    /// store may hide what the code really stored, so a load cannot trust them.
    Loosen { bytes: u32 },
    /// (mask, location): those bits.
    Loose { bytes: u32 },
    /// (mask, address): lets the code load from there.
    Allow { bytes: u64 },
    /// (mask, address): notes an access or a fence, in a function that has volatile or atomic accesses.
    Note { bytes: u64, store: bool, volatile: bool, order: Order },
    /// Starts an atomic operation.
    NextAtomic,
    /// (mask, location): picks one element for each location.
    Turn,
    /// (mask)
    Barrier,
}

/// What a node does. Its inputs are in brackets, and a `mask` picks the elements that take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Constant(U256),
    /// A column that only `Assign` changes and only `Copy` reads. It starts as zero.
    Variable,
    /// The leaf whose lowest word is this column of the batch.
    Argument(usize),
    Lane,
    StartMode,
    /// Whether an element is active and has not been skipped.
    Alive,
    /// (value), truncated or zero-extended.
    Copy,
    /// (value), which has this width.
    SignExtend(u32),
    Unary(Unary),
    Binary(Binary),
    /// (a, b), which have this width.
    Compare(Compare, u32),
    /// (condition, a, b)
    Select,
    /// (a, b, c, d), as many as the kernel takes.
    Float(FloatKernel, Format),
    /// (mask, word): the word of the wave's first lane that takes part.
    FirstLane,
    /// (lane, word): the word in that lane of the wave, counted modulo its size.
    Shuffle,
    /// (condition): a bit for each lane of the wave.
    Ballot,
    /// The workitem's id on an axis, or else its number among those that run.
    Workitem(Option<usize>),
    Given(Given),
    /// A word of the code's results, on a second evaluation.
    Actual(usize),
    Memory(MemoryOp),
    /// (mask, address, object)
    LoadObject {
        offset: u64,
        bytes: u32,
        plane: Plane,
    },
    /// (object)
    ObjectSize,
    /// (mask, address, object, value, undefined, object pointed into)
    StoreObject {
        offset: u64,
        bytes: u32,
    },
    /// (mask, object): makes the content undefined.
    Forget,
    /// (some bits are defined, some are not): notes that of an output.
    Defined(usize),
    /// (mask, word): lists a named value.
    Name(usize),
    /// (variable, mask, value)
    Assign,
    /// (condition)
    Skip(Trouble),
    /// (): skips all of each wave in which a lane was skipped.
    SkipWaves,
    /// (value, defined)
    Output(Sink),
    LoopStart,
    /// (condition): goes back to the matching `LoopStart` if it holds for any element.
    Repeat,
}

impl Op {
    /// Whether its result in a workgroup follows from its inputs there, and from what the whole batch shares.
    #[inline(always)]
    pub(super) fn is_pure(self) -> bool {
        use Op::*;
        let is_given = matches!(self, Constant(_) | Lane | StartMode | Workitem(_) | Given(_) | ObjectSize);
        let is_arithmetic =
            matches!(self, Copy | SignExtend(_) | Unary(_) | Binary(_) | Compare(..) | Select | Float(..));
        is_given || is_arithmetic || matches!(self, FirstLane | Shuffle | Ballot)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) op: Op,
    /// The width of the result, and 0 for an effect, which has none.
    pub(crate) bits: u32,
    pub(crate) inputs: Vec<usize>,
}

/// A division, its width, and the nodes of its operands.
type Quotient = (Binary, u32, [usize; 2]);

/// Nodes in the order in which they run.
#[derive(Default)]
pub(crate) struct Graph {
    nodes: RefCell<Vec<Node>>,
    constants: RefCell<FxHashMap<(Class, U256), usize>>,
    /// The divisions made so far, for reuse: a remainder often needs the same one, and no integer step costs more.
    quotients: RefCell<FxHashMap<Quotient, usize>>,
    arena: bumpalo::Bump,
}

impl Graph {
    pub(crate) fn nodes(&self) -> Ref<'_, Vec<Node>> {
        self.nodes.borrow()
    }

    pub(crate) fn take_nodes(&self) -> Vec<Node> {
        self.nodes.take()
    }

    pub(crate) fn node(&self, op: Op, bits: u32, inputs: &[Column<'_>]) -> Column<'_> {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Node { op, bits, inputs: inputs.iter().map(|input| input.node).collect() });
        Column { graph: self, node: nodes.len() - 1, bits }
    }

    /// Keeps a large group of columns for as long as the graph, so that what refers to it stays cheap to copy.
    pub(crate) fn keep<T: Copy>(&self, columns: T) -> &T {
        self.arena.alloc(columns)
    }

    pub(crate) fn effect(&self, op: Op, inputs: &[Column<'_>]) {
        self.node(op, 0, inputs);
    }

    /// The low `bits` bits of `value`.
    pub(crate) fn wide_constant(&self, bits: u32, value: U256) -> Column<'_> {
        let value = value & low_bits::<U256>(bits);
        let mut constants = self.constants.borrow_mut();
        let make = || self.node(Op::Constant(value), bits, &[]).node;
        Column { graph: self, node: *constants.entry((Class::of(bits), value)).or_insert_with(make), bits }
    }

    pub(crate) fn constant(&self, bits: u32, value: impl Into<u128>) -> Column<'_> {
        self.wide_constant(bits, U256::from(value.into()))
    }

    pub(crate) fn zero(&self, bits: u32) -> Column<'_> {
        self.wide_constant(bits, U256::ZERO)
    }

    pub(crate) fn ones(&self, bits: u32) -> Column<'_> {
        self.wide_constant(bits, U256::MAX)
    }
}

/// An integer for each element. Operands must agree in width.
#[derive(Clone, Copy)]
pub(crate) struct Column<'g> {
    pub(crate) graph: &'g Graph,
    pub(crate) node: usize,
    pub(crate) bits: u32,
}

impl Column<'_> {
    pub(crate) fn as_constant(self) -> Option<U256> {
        match self.graph.nodes()[self.node].op {
            Op::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Whether this is known to be zero in every run.
    pub(crate) fn is_never_set(self) -> bool {
        self.as_constant() == Some(U256::ZERO)
    }

    /// A constant of the same width.
    pub(crate) fn like(self, value: impl Into<u128>) -> Self {
        self.graph.constant(self.bits, value)
    }

    pub(crate) fn zero(self) -> Self {
        self.graph.zero(self.bits)
    }

    pub(crate) fn ones(self) -> Self {
        self.graph.ones(self.bits)
    }

    /// The lowest signed number of this width.
    pub(crate) fn sign_bit(self) -> Self {
        self.graph.wide_constant(self.bits, U256::ONE << (self.bits - 1))
    }

    pub(crate) fn binary(self, op: Binary, other: Self) -> Self {
        debug_assert_eq!(self.bits, other.bits);
        let width = Width::<U256>::new(self.bits);
        let commutes = matches!(op, Binary::Add | Binary::Mul | Binary::And | Binary::Or | Binary::Xor);
        let make = || self.graph.node(Op::Binary(op), self.bits, &[self, other]);
        match (op, self.as_constant(), other.as_constant()) {
            (_, Some(a), Some(b)) => self.graph.wide_constant(self.bits, op.apply(width, a, b)),
            (_, Some(_), None) if commutes => other.binary(op, self),
            (Binary::And | Binary::Mul, _, Some(U256::ZERO)) => other,
            (Binary::And, _, Some(b)) if b == width.ones => self,
            (Binary::Or, _, Some(b)) if b == width.ones => other,
            (Binary::Mul, _, Some(U256::ONE)) | (_, _, Some(U256::ZERO)) => self,
            (Binary::Shl | Binary::LShr | Binary::AShr, Some(U256::ZERO), _) => self,
            (Binary::UDiv | Binary::SDiv, ..) => {
                let mut known = self.graph.quotients.borrow_mut();
                Self {
                    node: *known.entry((op, self.bits, [self.node, other.node])).or_insert_with(|| make().node),
                    ..self
                }
            }
            _ => make(),
        }
    }

    fn compare(self, op: Compare, other: Self) -> Self {
        debug_assert_eq!(self.bits, other.bits);
        match (op, self.as_constant(), other.as_constant()) {
            (_, Some(a), Some(b)) => self.graph.constant(1, op.apply(Width::new(self.bits), a, b)),
            (Compare::Overlaps, _, Some(U256::ZERO)) => self.graph.zero(1),
            (Compare::Equal, _, Some(U256::ONE)) | (Compare::NotEqual, _, Some(U256::ZERO)) if self.bits == 1 => self,
            _ => self.graph.node(Op::Compare(op, self.bits), 1, &[self, other]),
        }
    }

    fn unary(self, op: Unary) -> Self {
        match self.as_constant() {
            Some(a) => self.graph.wide_constant(self.bits, op.apply(Width::new(self.bits), a)),
            None => self.graph.node(Op::Unary(op), self.bits, &[self]),
        }
    }

    pub(crate) fn equals(self, other: Self) -> Self {
        self.compare(Compare::Equal, other)
    }

    pub(crate) fn differs(self, other: Self) -> Self {
        self.compare(Compare::NotEqual, other)
    }

    pub(crate) fn less(self, sign: Sign, other: Self) -> Self {
        self.compare(if sign == Sign::Signed { Compare::Less } else { Compare::Below }, other)
    }

    pub(crate) fn below(self, other: Self) -> Self {
        self.less(Sign::Unsigned, other)
    }

    /// Whether any bit is set.
    pub(crate) fn any(self) -> Self {
        self.differs(self.zero())
    }

    pub(crate) fn none(self) -> Self {
        self.equals(self.zero())
    }

    pub(crate) fn is_negative(self) -> Self {
        self.less(Sign::Signed, self.zero())
    }

    /// Whether dividing by `divisor` is undefined behaviour.
    pub(crate) fn cannot_divide(self, sign: Sign, divisor: Self) -> Self {
        if sign == Sign::Signed { self.compare(Compare::CannotDivide, divisor) } else { divisor.none() }
    }

    /// Whether any bit of `mask` is set.
    pub(crate) fn has_any_of(self, mask: u64) -> Self {
        if mask == 0 { self.graph.zero(1) } else { self.compare(Compare::Overlaps, self.like(mask)) }
    }

    pub(crate) fn divide(self, sign: Sign, divisor: Self) -> Self {
        self.binary(if sign == Sign::Signed { Binary::SDiv } else { Binary::UDiv }, divisor)
    }

    pub(crate) fn shift_left(self, amount: Self) -> Self {
        self.binary(Binary::Shl, amount)
    }

    pub(crate) fn shift_right(self, sign: Sign, amount: Self) -> Self {
        self.binary(if sign == Sign::Signed { Binary::AShr } else { Binary::LShr }, amount)
    }

    pub(crate) fn leading_zeros(self) -> Self {
        self.unary(Unary::LeadingZeros)
    }

    pub(crate) fn count_ones(self) -> Self {
        self.unary(Unary::CountOnes)
    }

    pub(crate) fn reverse_bits(self) -> Self {
        self.unary(Unary::ReverseBits)
    }

    pub(crate) fn swap_bytes(self) -> Self {
        self.unary(Unary::SwapBytes)
    }

    /// `a` where this condition holds, and `b` elsewhere.
    pub(crate) fn select(self, a: Self, b: Self) -> Self {
        debug_assert_eq!((self.bits, a.bits), (1, b.bits));
        match self.as_constant() {
            Some(U256::ZERO) => b,
            Some(_) => a,
            None if a.node == b.node => a,
            None => self.graph.node(Op::Select, a.bits, &[self, a, b]),
        }
    }

    /// All of `bits` bits where this condition holds, and none elsewhere.
    pub(crate) fn spread(self, bits: u32) -> Self {
        self.extend(Sign::Signed, bits)
    }

    /// Truncates or zero-extends.
    pub(crate) fn resize(self, bits: u32) -> Self {
        match self.as_constant() {
            Some(value) => self.graph.wide_constant(bits, value),
            None if bits >= self.bits && Class::of(bits) == Class::of(self.bits) => Self { bits, ..self },
            None => self.graph.node(Op::Copy, bits, &[self]),
        }
    }

    /// Truncates, or extends as `sign` says.
    pub(crate) fn extend(self, sign: Sign, bits: u32) -> Self {
        match self.as_constant() {
            _ if sign == Sign::Unsigned || bits <= self.bits => self.resize(bits),
            Some(a) => self.graph.wide_constant(bits, sign_extend(Width::new(self.bits), Width::new(bits), a)),
            None => self.graph.node(Op::SignExtend(self.bits), bits, &[self.resize(bits)]),
        }
    }

    /// `bits` bits from bit `start` up. Those past the end are zero.
    pub(crate) fn field(self, start: u32, bits: u32) -> Self {
        self.shift_right(Sign::Unsigned, self.like(start)).resize(bits)
    }

    /// This, as the bits from `start` up of a number of `bits` bits.
    pub(crate) fn place(self, start: u32, bits: u32) -> Self {
        self.resize(bits).shift_left(self.graph.constant(bits, start))
    }

    /// The present content of a variable.
    pub(crate) fn read(self) -> Self {
        self.graph.node(Op::Copy, self.bits, &[self])
    }

    /// Changes a variable where `mask` holds.
    pub(crate) fn assign(self, mask: Self, value: Self) {
        debug_assert_eq!(self.bits, value.bits);
        self.graph.effect(Op::Assign, &[self, mask, value]);
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident,)*) => {$(
        impl $name for Column<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.binary(Binary::$op, other)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Sub, Mul mul Mul, BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor,);

impl Not for Column<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ self.ones()
    }
}

impl Neg for Column<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.zero() - self
    }
}
