//! Moving cases onto the boundaries of the IR's comparisons.
//!
//! The reference works out, for each case, what some input would have to be. A run of cases takes a few of those
//! values. Going round again reaches the comparisons that the first ones guard.

use super::harness::Harness;
use super::inputs::Input;
use super::number::Dice;
use crate::alu::CHUNK;
use crate::batch::Column;
use crate::memory::CaseMemory;
use crate::term::{Batch, Evaluator, Word};

pub(super) struct Aimer<'h> {
    harness: &'h Harness,
    evaluator: Evaluator<'h>,
    /// Each input that has an aim, and the aim's first word.
    aims: Vec<(usize, usize)>,
}

impl<'h> Aimer<'h> {
    pub fn new(harness: &'h Harness) -> Option<Self> {
        let reference = harness.spec.oracle.reference()?;
        let input = |source| harness.inputs.iter().position(|input| input.sources.contains(source));
        let aims: Vec<_> =
            reference.facts.aims.iter().filter_map(|(source, word)| Some((input(source)?, *word))).collect();
        let evaluator = Evaluator::new(reference.aiming.as_ref().filter(|_| !aims.is_empty())?, harness.simd);
        Some(Self { harness, evaluator, aims })
    }

    /// Changes some of `columns`, for which the oracle's inputs are `inputs`. It gives the work that it took.
    pub fn aim(
        &mut self,
        batch: Batch,
        inputs: &[Column],
        memory: &mut CaseMemory,
        columns: &mut [Vec<Column>],
        dice: &mut Dice,
    ) -> u64 {
        let (count, noise, is_exact) = (batch.waves * batch.lanes, dice.stream(), dice.one_in(4));
        let nudge =
            |element: usize| [0, 0, 1, u32::MAX][if is_exact { 0 } else { noise.word(element as u32) as usize >> 30 }];
        let nudges: Vec<u32> = (0..count).map(nudge).collect();
        let args: Vec<&[u32]> = inputs.iter().map(Column::words).chain([&nudges[..]]).collect();
        let prediction = self.evaluator.run(&Batch { args: &args, ..batch }, memory);

        // Where a workgroup is one case for its memory, the runs follow workgroups.
        let (length, moves_counts) = ((1 << batch.element_shift()).max(CHUNK).min(count), dice.one_in(8));
        let mut work = prediction.work + 2 * count as u64;
        for start in (0..count).step_by(length) {
            let taken = dice.pick(&[1, 1, 2, self.aims.len().div_ceil(2), 2 * self.aims.len()]).min(64);
            for _ in 0..taken {
                let (index, first) = dice.pick(&self.aims);
                let (input, columns) = (&self.harness.inputs[index], &mut columns[index]);
                if input.is_count && !moves_counts {
                    continue;
                }
                // An input of a whole wave is in its first lane, and may be aimed for any.
                let (step, lane) = if input.per_lane { (1, 0) } else { (batch.lanes, dice.below(batch.lanes)) };
                columns.iter_mut().for_each(Column::unshare);
                take(input, columns, &prediction.results[first..], (start..start + length).step_by(step), lane);
                work += (2 * length / step * columns.len()) as u64;
            }
        }
        work
    }
}

/// Gives each of `elements` the value of `words` that is `lane` after it, extended as the input is.
fn take(
    input: &Input,
    columns: &mut [Column],
    words: &[Word],
    elements: impl Iterator<Item = usize> + Clone,
    lane: usize,
) {
    let own = input.bits.div_ceil(32) as usize;
    for (column, word) in columns.iter_mut().zip(words).take(own) {
        let column = column.words_mut();
        elements.clone().for_each(|element| column[element] = word.value[element + lane]);
    }
    for (bits, signed) in [(input.bits, input.signed), (input.binding.bits, input.binding.signed)] {
        let (top, spare) = ((bits as usize - 1) / 32, bits.wrapping_neg() % 32);
        let (lower, upper) = columns.split_at_mut(top + 1);
        if spare == 0 && upper.is_empty() {
            continue;
        }
        let tops = lower[top].words_mut();
        for element in elements.clone() {
            let raised = tops[element] << spare;
            tops[element] = if signed { (raised as i32 >> spare) as u32 } else { raised >> spare };
        }
        for column in upper.iter_mut().map(Column::words_mut) {
            let fill = |element: usize| if signed { (tops[element] as i32 >> 31) as u32 } else { 0 };
            elements.clone().for_each(|element| column[element] = fill(element));
        }
    }
}
