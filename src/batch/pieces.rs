//! Values that lie in parts of cells, or across several.

use super::state::State;
use super::value::Value;
use crate::alu::Func;
use crate::wave::Piece;

impl State<'_> {
    fn shifted(&self, value: Value, func: Func, count: u32) -> Value {
        if count == 0 { value } else { self.shape.compute(func, [&value, &Value::Const(count)]) }
    }

    /// Word `index` of the value that some pieces make up.
    pub fn read_pieces(&mut self, pieces: &[Piece], index: u32) -> Value {
        let (mut word, start) = (Value::ZERO, 32 * index);
        for piece in pieces.iter().filter(|piece| piece.offset < start + 32 && start < piece.offset + piece.bits) {
            let cell = self.cell(piece.cell);
            if piece.bits == 32 && piece.offset == start {
                return cell;
            }
            let kept = self.shape.compute(Func::And32, [&cell, &Value::Const(piece.mask())]);
            let lowered = self.shifted(kept, Func::Lshr32, piece.shift + start.saturating_sub(piece.offset));
            let part = self.shifted(lowered, Func::Lshl32, piece.offset.saturating_sub(start));
            word = if word.is(&Value::ZERO) { part } else { self.shape.compute(Func::Or32, [&word, &part]) };
        }
        word
    }

    /// Spreads the words of a value over some pieces, wherever `on` is not zero.
    pub fn write_pieces(&mut self, pieces: &[Piece], words: &[Value], on: &Value) {
        for piece in pieces {
            let word = |index: u32| words.get(index as usize).unwrap_or(&Value::ZERO);
            let aligned = match (piece.offset / 32, piece.offset % 32) {
                (index, 0) => word(index).clone(),
                (index, at) => self.shape.compute(Func::AlignBit, [word(index + 1), word(index), &Value::Const(at)]),
            };
            let mut value = self.shifted(aligned, Func::Lshl32, piece.shift);
            if !on.is(&Value::ONES) {
                value = self.shape.select(on, &value, &self.cell(piece.cell));
            }
            self.set_cell(piece.cell, value, piece.mask());
        }
    }
}
