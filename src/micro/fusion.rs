//! The pairs of scalar instructions that the dispatch loop runs as one.
//!
//! A value that goes from one instruction to the next through the scalar file waits for the host's store and load.
//! In a pair it stays in a register, and a flag that the second overwrites is not computed.

use crate::alu::Func;

/// Work that is compiled once for each pair, with its two functions as constants.
pub(crate) trait PairVisitor {
    fn visit(self, first: Func, second: Func);
}

macro_rules! fusions {
    ($($name:ident = $first:ident $second:ident,)*) => {
        /// Two functions of single words. The second has two arguments, in either order.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Fusion {
            $($name,)*
        }

        impl Fusion {
            pub fn of(first: Func, second: Func) -> Option<Self> {
                match (first, second) {
                    $((Func::$first, Func::$second) => Some(Self::$name),)*
                    _ => None,
                }
            }

            #[inline(always)]
            pub fn visit(self, visitor: impl PairVisitor) {
                match self {
                    $(Self::$name => visitor.visit(Func::$first, Func::$second),)*
                }
            }
        }
    };
}

// Bit fields, rotations, hashes and the arithmetic of indices.
fusions! {
    LshlOr = Lshl32 Or32,
    LshlXor = Lshl32 Xor32,
    LshlAnd = Lshl32 And32,
    LshlAdd = Lshl32 AddOverflow,
    LshrOr = Lshr32 Or32,
    LshrXor = Lshr32 Xor32,
    LshrAnd = Lshr32 And32,
    LshrAdd = Lshr32 AddOverflow,
    AshrXor = Ashr32 Xor32,
    AshrAdd = Ashr32 AddOverflow,
    AndOr = And32 Or32,
    AndXor = And32 Xor32,
    AndAdd = And32 AddOverflow,
    MulAdd = Mul32 AddOverflow,
    AddAdd = AddOverflow AddOverflow,
    AddAnd = AddOverflow And32,
}
