//! The sticky exception flags. They take exact arithmetic, so they are worked out an element at a time.

use super::engine::Step;
use super::state::State;
use crate::alu::Func;
use crate::batch::value::{Column, Value, charge};
use crate::micro::{Alu, HwregBank, Word, scalar};

/// What one element costs, in the units of [`work`](crate::batch::work).
const ELEMENT_WORK: u64 = 20;

impl State<'_> {
    /// Adds the exceptions of a float call to each wave's flags, if MODE records them.
    pub(super) fn raise(&mut self, alu: &Alu) -> Step {
        let (size, env) = (self.size, self.float_env()?);
        let mode = self.read(Word::MODE);
        if !HwregBank::records_exceptions(self.agreed(&mode)?) {
            return Some(());
        }
        let (args, (_, on)) =
            (alu.args.map(|pair| pair.map(|word| self.read(word))), self.taking_part(!alu.is_vector()));
        let by_lane = args.as_flattened().iter().any(Value::has_lanes);
        let (lanes, on) = if by_lane { (size.lanes, on) } else { (1, size.any_lane(&on)) };
        let (args, on) = (args.map(|pair| pair.map(|value| size.whole(&value, by_lane))), size.whole(&on, by_lane));
        let (args, on) = (args.each_ref().map(|pair| pair.each_ref().map(Column::words)), on.words());
        let raised = Column::build(size.wave_chunks(), |words| {
            for (wave, word) in words[..size.waves].iter_mut().enumerate() {
                let mut env = env;
                for element in (wave * lanes..(wave + 1) * lanes).filter(|&element| on[element] != 0) {
                    alu.func.evaluate(&args.map(|pair| pair.map(|words| words[element])), &mut env);
                }
                *word = env.raised.bits();
            }
        });
        charge(ELEMENT_WORK * (size.waves * lanes) as u64);
        let flags = Word::Scalar(scalar::EXCEPTIONS);
        let all = size.compute(Func::Or32, [&self.read(flags), &Value::Waves(raised)]);
        self.write(flags, all);
        Some(())
    }
}
