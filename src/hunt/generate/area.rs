//! The parts of the IR that a hunt can be kept to.

use std::str::FromStr;

use super::Features as F;
use crate::error::{Error, Result};

/// A part of the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Area {
    /// Straight code on scalar integers. The functions of every other area have this too.
    Integers,
    /// Short vectors.
    Vectors,
    /// Floats, their modes and their approximations.
    Floats,
    /// Branches and loops.
    Control,
    /// Loads and stores in each address space, and pointers.
    Memory,
    /// Atomic operations.
    Atomics,
    /// Operations across lanes, and workitem ids.
    Lanes,
    /// Calls, and enough live registers to force spills.
    Calls,
}

impl Area {
    const NAMES: [(&str, Self); 8] = [
        ("integers", Self::Integers),
        ("vectors", Self::Vectors),
        ("floats", Self::Floats),
        ("control", Self::Control),
        ("memory", Self::Memory),
        ("atomics", Self::Atomics),
        ("lanes", Self::Lanes),
        ("calls", Self::Calls),
    ];

    /// The features of which each function of the area has one.
    pub(crate) fn wanted(self) -> F {
        match self {
            Self::Integers => F::INTEGERS,
            Self::Vectors => F::VECTORS,
            Self::Floats => F::FLOATS,
            Self::Control => F::BRANCHES | F::LOOPS,
            Self::Memory => F::MEMORY | F::STACK | F::LDS | F::BUFFERS | F::POINTERS,
            Self::Atomics => F::ATOMICS,
            Self::Lanes => F::LANES | F::IDS,
            Self::Calls => F::CALLS | F::PRESSURE,
        }
    }

    /// All that such a function may have.
    pub(crate) fn allowed(self) -> F {
        let common =
            F::INTEGERS | F::AMDGCN | F::POISON | F::ENTRY_POINTS | F::HALVES | F::HSA | F::CALLED | F::SMALL_CODE;
        let own = match self {
            Self::Integers => F::empty(),
            Self::Floats => F::KERNELS | F::FLOAT_MODES | F::APPROXIMATIONS,
            _ => F::KERNELS | F::FRAMES | F::EXITS | F::PROMISES,
        };
        common | own | self.wanted()
    }
}

impl FromStr for Area {
    type Err = Error;

    /// Takes its name in lower case.
    fn from_str(name: &str) -> Result<Self> {
        let known = Self::NAMES.into_iter().find(|(own, _)| *own == name).map(|(_, area)| area);
        let names = || Self::NAMES.map(|(name, _)| name).join(", ");
        known.ok_or_else(|| Error::input(format!("`{name}` is no area; they are {}", names())))
    }
}
