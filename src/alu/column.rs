//! Applies a function to whole columns of values: a VGPR's lanes, or a batch's cases.

use super::approximate::reciprocals;
use super::function::Output;
use super::{FloatEnv, Func, Function, Operands, Signature, Visitor};
use crate::simd::SimdLevel;

/// The words in a [`Chunk`].
pub(crate) const CHUNK: usize = 64;

/// As many words as a VGPR has lanes, aligned for the widest SIMD loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Chunk(pub [u32; CHUNK]);

impl Chunk {
    pub const ZERO: Self = Self::splat(0);

    #[inline(always)]
    pub const fn splat(word: u32) -> Self {
        Self([word; CHUNK])
    }
}

/// A column of argument words, a power of two chunks long. A single chunk stands for itself repeated.
pub(crate) type Input<'a> = &'a [Chunk];

/// The arguments and results of one call. Parts that the function lacks may be empty.
pub(crate) struct Columns<'a> {
    /// How many chunks to compute.
    pub chunks: usize,
    /// The low and high words of each argument.
    pub args: [[Input<'a>; 2]; 3],
    /// The value's low and high words, and the flag if the function has its own.
    pub results: [&'a mut [Chunk]; 3],
}

struct Element<'a> {
    args: &'a [[&'a Chunk; 2]; 3],
    index: usize,
}

impl Operands for Element<'_> {
    #[inline(always)]
    fn low(&self, index: usize) -> u32 {
        self.args[index][0].0[self.index]
    }

    #[inline(always)]
    fn high(&self, index: usize) -> u32 {
        self.args[index][1].0[self.index]
    }
}

impl Columns<'_> {
    fn fill_one_by_one(&mut self, signature: &Signature, function: &dyn Fn(&[[u32; 2]; 3]) -> Output) {
        self.fill(signature.args, signature.results(), |element| {
            let output = function(&[0, 1, 2].map(|arg| [element.low(arg), element.high(arg)]));
            [output.words[0], output.words[1], output.flag]
        });
    }

    /// Calls `element` throughout. `words` and `results` say which parts exist; they are
    /// constants once this is inlined.
    #[inline(always)]
    fn fill(&mut self, words: [usize; 3], results: [bool; 3], mut element: impl FnMut(&Element) -> [u32; 3]) {
        let (mut spare, chunks) = ([Chunk::ZERO; 3], self.chunks);
        // Copied and checked here, so that the loop keeps them in registers and has no tests.
        let mut inputs = [[std::slice::from_ref(&Chunk::ZERO); 2]; 3];
        for (arg, inputs) in inputs.iter_mut().enumerate() {
            for (word, input) in inputs.iter_mut().enumerate().take(words[arg]) {
                *input = self.args[arg][word];
                assert!(!input.is_empty());
            }
        }
        let [low, high, flag] = &mut self.results;
        let length = |part: usize| if results[part] { chunks } else { 0 };
        let (low, high, flag) = (&mut low[..length(0)], &mut high[..length(1)], &mut flag[..length(2)]);
        for chunk in 0..chunks {
            let mut args = [[&Chunk::ZERO; 2]; 3];
            for arg in 0..3 {
                for word in 0..words[arg] {
                    let input = inputs[arg][word];
                    args[arg][word] = &input[chunk & (input.len() - 1)];
                }
            }
            let [spare_low, spare_high, spare_flag] = &mut spare;
            fill_chunk(
                &args,
                if results[0] { &mut low[chunk] } else { spare_low },
                if results[1] { &mut high[chunk] } else { spare_high },
                if results[2] { &mut flag[chunk] } else { spare_flag },
                &mut element,
            );
        }
    }
}

/// Separate `&mut` parameters tell the optimiser that results overlap no argument.
#[inline(always)]
fn fill_chunk(
    args: &[[&Chunk; 2]; 3],
    low: &mut Chunk,
    high: &mut Chunk,
    flag: &mut Chunk,
    element: &mut impl FnMut(&Element) -> [u32; 3],
) {
    for index in 0..CHUNK {
        [low.0[index], high.0[index], flag.0[index]] = element(&Element { args, index });
    }
}

struct Vectorized<'a, 'b> {
    simd: SimdLevel,
    columns: &'a mut Columns<'b>,
    env: FloatEnv,
}

impl Visitor for Vectorized<'_, '_> {
    type Output = ();

    #[inline(never)]
    fn visit<Shape, F: Function<Shape>>(self, function: F) {
        let Self { simd, columns, env } = self;
        if const { F::SIGNATURE.vectorises } {
            simd.vectorize(
                #[inline(always)]
                move || {
                    let signature = F::SIGNATURE;
                    columns.fill(
                        signature.args,
                        signature.results(),
                        #[inline(always)]
                        |element| {
                            let output = function.call(element, &mut env.on_host());
                            [output.words[0], output.words[1], output.flag]
                        },
                    );
                },
            );
        } else {
            columns.fill_one_by_one(&F::SIGNATURE, &|operands| function.call(operands, &mut env.on_host()));
        }
    }
}

impl Func {
    /// Computes every element of `columns`. Exceptions are not recorded.
    pub(crate) fn apply(self, simd: SimdLevel, env: FloatEnv, columns: &mut Columns) {
        if let (Self::RcpF32 | Self::RcpIflagF32, Some(permuter), true) = (self, simd.permuter(), env.suits_host()) {
            let rows = columns.results[0][..columns.chunks].iter_mut().zip(columns.args[0][0].iter().cycle());
            return simd.vectorize(
                #[inline(always)]
                move || reciprocals(permuter, env, rows),
            );
        } else if env.suits_host() || !self.signature().float {
            return self.visit(Vectorized { simd, columns, env });
        }
        columns.fill_one_by_one(self.signature(), &|operands| self.evaluate(operands, &mut { env }));
    }

    /// Whether [`Self::apply`] takes many elements at a time.
    pub(crate) fn vectorises(self, env: FloatEnv) -> bool {
        self.signature().vectorises && (env.suits_host() || !self.signature().float)
    }
}
