//! Moves between registers whose numbers M0 offsets. Each offset that some wave has is a move of its own.

use super::state::State;
use crate::alu::Func;
use crate::batch::value::{Value, charge};
use crate::micro::Word;

/// This offset is out of range of any register, so it stands for all the larger ones.
const BEYOND: u32 = 256;

impl State<'_> {
    /// Each value that these waves have in a scalar, with all ones for the waves that have it.
    fn offsets(&mut self, word: Word) -> Vec<(u32, Value)> {
        let (size, value) = (self.size, self.read(word));
        if let Some(offset) = self.agreed(&value) {
            return vec![(offset, Value::ONES)];
        }
        let value = size.compute(Func::MinU32, [&value, &Value::Const(BEYOND)]);
        let ([offsets, active], mut is_used) =
            ([&value, &self.active].map(|value| size.whole(value, false)), [false; BEYOND as usize + 1]);
        for (&offset, &active) in offsets.words().iter().zip(active.words()).take(size.waves) {
            is_used[offset as usize] |= active != 0;
        }
        charge(size.waves as u64);
        let used = (0..=BEYOND).filter(|&offset| is_used[offset as usize]);
        used.map(|offset| (offset, size.compute(Func::Equal32, [&value, &Value::Const(offset)]))).collect()
    }

    /// Each side is a register and its offset.
    pub(super) fn move_relative(&mut self, [dst, dst_offset]: [Word; 2], [src, src_offset]: [Word; 2]) {
        let (size, target, mut value) = (self.size, self.plan.code.target, Value::ZERO);
        for (offset, waves) in self.offsets(src_offset) {
            value = size.select(&waves, &self.read(src.read_at(offset, target)), &value);
        }
        for (offset, waves) in self.offsets(dst_offset) {
            if let Some(dst) = dst.offset_by(offset, target) {
                let merged = size.select(&waves, &value, &self.read(dst));
                self.write(dst, merged);
            }
        }
    }
}
