//! What a program is given, and what it gives.

use rustc_hash::FxHashSet;

use crate::buffer::Buffer;
use crate::launch::Launch;
use crate::memory::{Event, Transfer};

/// Inputs for some waves. Element `wave * lanes + lane` is one lane of one wave.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub waves: usize,
    /// The wave size, or 1 if every lane is alike, so that one workitem stands for all.
    pub lanes: usize,
    /// Wave `w` is of workgroup `w >> group_shift`.
    pub group_shift: u32,
    /// For each wave, the lanes that run. A single mask stands for every wave.
    pub active: &'a [u64],
    /// For each argument leaf and then each load, a column for each of its words, low word first.
    /// Bits above the leaf are ignored.
    pub args: &'a [&'a [u32]],
    /// Whether loads take their values from `args` where nothing has decided them.
    pub decides_loads: bool,
    /// The MODE register at the start.
    pub mode: u32,
    pub launch: Launch,
    /// The address of the implicit arguments.
    pub implicit_arguments: u64,
    /// An element that starts more iterations than this, in all its loops, is skipped.
    pub max_iterations: u32,
    /// In which order workitems take their turns at an atomic. Bit 0 reverses the lanes, bit 1 the waves, and the
    /// rest, unless zero, seed a shuffle.
    pub order: u32,
    /// The element whose volatile accesses are listed.
    pub followed: Option<usize>,
    /// The words of the code's results, on a second evaluation. Nothing on the first.
    pub actual: &'a [&'a [u32]],
}

impl Batch<'_> {
    /// The usual limit on iterations.
    pub const MAX_ITERATIONS: u32 = 4096;

    /// Waves that are each a workgroup, with every lane on and no arguments.
    pub fn new(waves: usize, lanes: usize) -> Self {
        Self {
            waves,
            lanes,
            group_shift: 0,
            active: &[u64::MAX],
            args: &[],
            decides_loads: false,
            mode: 0,
            launch: Launch::of([lanes as u32, 1, 1]),
            implicit_arguments: 0,
            max_iterations: Self::MAX_ITERATIONS,
            order: 0,
            followed: None,
            actual: &[],
        }
    }

    /// Element `e` is of workgroup `e >> element_shift`.
    pub fn element_shift(&self) -> u32 {
        self.lanes.ilog2() + self.group_shift
    }
}

/// What a batch should give, besides what it has done to memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prediction {
    /// For each active element, the [`Trouble`](crate::memory::Trouble) for which it is skipped, if any.
    pub skipped: Buffer<u32>,
    /// The words of each result leaf, zero-extended.
    pub results: Vec<Word>,
    /// For each wave, the final MODE, if the function sets it.
    pub mode: Option<Word>,
    /// For each wave, the final TRAPSTS (on GFX12, EXCP_FLAG_USER), if the function sets it. It starts from 0.
    pub trapsts: Option<Word>,
    /// The worst error of each element's approximations, in ULPs, as an `f32`. Only a second evaluation knows it.
    pub errors: Word,
    /// Two bits for each output: whether in any case some of its bits were defined, and whether some were not.
    pub definedness: Vec<u32>,
    /// The volatile accesses of the element that was followed.
    pub volatile: Vec<Transfer>,
    /// All its accesses and fences, in a function that has atomics, up to [`Self::MAX_EVENTS`].
    pub events: Vec<Event>,
    /// The dwords that it loads from or, with `true`, stores to otherwise.
    pub plain: FxHashSet<(u64, bool)>,
    /// If one was followed, each dword that any element stored to, and whether only by atomic updates.
    pub updated: rustc_hash::FxHashMap<u64, bool>,
    /// How many addresses were located for each element.
    pub accesses: usize,
    /// Whether some load did not get its value from the arguments.
    pub wasted_inputs: bool,
    /// The first wave of each workgroup that only the interpreter has an answer for.
    pub unanswered: Vec<usize>,
    /// Each value that was named: its number, its element and its word.
    pub values: Vec<[u32; 3]>,
    /// How many steps ran.
    pub steps: u64,
    /// What it took, in about nanoseconds. It counts the same on any machine.
    pub work: u64,
}

impl Prediction {
    pub const MAX_EVENTS: usize = 1 << 14;
}

/// A column of 32-bit words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    pub value: Buffer<u32>,
    /// The bits that must match.
    pub defined: Buffer<u32>,
}
