//! A reference that the caller computes, a batch of cases at a time.

use std::sync::Arc;

use super::Fuzz;
use crate::error::{Error, Result};
use crate::judge::{Binding, Oracle, Spec};
use crate::memory::Trouble;
use crate::term::{Prediction, Word};

/// A batch of cases, for a closure to answer. One that it does not answer is skipped.
pub struct Cases<'a> {
    columns: &'a [&'a [u32]],
    /// The first column and the width of each input.
    inputs: &'a [(usize, u32)],
    result_bits: u32,
    count: usize,
    prediction: &'a mut Prediction,
}

impl Cases<'_> {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The width of each input.
    pub fn input_bits(&self) -> impl ExactSizeIterator<Item = u32> {
        self.inputs.iter().map(|&(_, bits)| bits)
    }

    /// The width of the result.
    pub fn result_bits(&self) -> u32 {
        self.result_bits
    }

    /// The value of input number `input` in a case, zero-extended.
    #[inline]
    pub fn input(&self, input: usize, case: usize) -> u128 {
        let (first, bits) = self.inputs[input];
        let words = self.columns[first..][..bits.div_ceil(32) as usize].iter().rev();
        words.fold(0, |value, column| value << 32 | u128::from(column[case]))
    }

    /// Gives the result of a case, which is cut to its width.
    #[inline]
    pub fn answer(&mut self, case: usize, value: u128) {
        self.prediction.skipped[case] = 0;
        for (word, column) in self.prediction.results.iter_mut().enumerate() {
            column.value[case] = (value >> (32 * word)) as u32;
        }
    }
}

impl Fuzz {
    /// Compares `result` with what a closure answers for the starting values of `inputs`, in place of the program's
    /// expectations. It is called for many cases at once, from any thread.
    pub fn against_batches(
        mut self,
        inputs: &[&str],
        result: &str,
        reference: impl Fn(&mut Cases) + Send + Sync + 'static,
    ) -> Result<Self> {
        let bind = |text: &str| match Binding::whole(self.program.place(text)?, self.program.target()) {
            binding if binding.bits > 128 => {
                Err(Error::input(format!("`{text}` is wider than the 128 bits that a closure takes")))
            }
            binding => Ok(binding),
        };
        let (arguments, result) = (inputs.iter().map(|text| bind(text)).collect::<Result<Vec<_>>>()?, bind(result)?);
        let (mut inputs, mut first, result_bits) = (Vec::new(), 0, result.bits);
        for argument in &arguments {
            inputs.push((first, argument.bits));
            first += argument.bits.div_ceil(32) as usize;
        }
        let evaluate = move |columns: &[&[u32]], count: usize, prediction: &mut Prediction| {
            prediction.work = 2 * count as u64;
            prediction.skipped.resized(count).fill(Trouble::UNDEFINED.bits());
            prediction.results.resize_with(result_bits.div_ceil(32) as usize, Word::default);
            for word in &mut prediction.results {
                word.value.resized(count).fill(0);
                word.defined.resized(count).fill(u32::MAX);
            }
            reference(&mut Cases { columns, inputs: &inputs, result_bits, count, prediction });
        };
        let results = vec![(result, ruint::Uint::MAX)];
        self.program.spec =
            Some(Arc::new(Spec { arguments, results, ..Spec::new(Oracle::Closure(Box::new(evaluate))) }));
        self.program.expectations.clear();
        Ok(self)
    }
}
