//! `llvm.memcpy`, `llvm.memmove` and `llvm.memset`. One whose length is no literal is a loop over its bytes.

use super::memory::Place;
use super::scalar::Scalar;
use super::{Leaves, Lowering};
use crate::error::Result;
use crate::ir::syntax::{Access, Opcode, Operation};
use crate::term::{Column, Op};

impl<'g> Lowering<'g> {
    /// What is behind operand `index` of `call`: all of its length if that is a literal, and else nothing.
    fn whole(&mut self, call: &Operation, args: &[Leaves<'g>], index: usize) -> Result<Place<'g>> {
        let align = if let Opcode::Call { promises, .. } = &call.opcode { promises[index].align } else { None };
        let bytes = call.operands[2].literal().unwrap_or(0);
        self.place(args[index][0], &call.operands[index].ty, bytes, Access::plain(align.unwrap_or(1)))
    }

    /// One byte of it.
    fn byte(&mut self, call: &Operation, args: &[Leaves<'g>], index: usize, offset: Column<'g>) -> Result<Place<'g>> {
        let start = args[index][0];
        let pointer = Scalar { value: start.value + offset.resize(start.bits()), ..start };
        self.place(pointer, &call.operands[index].ty, 1, Access::plain(1))
    }

    /// Lowers `body` as a loop, for each offset below `length`.
    fn for_each_byte(&mut self, length: Scalar<'g>, body: impl Fn(&mut Self, Column<'g>) -> Result<()>) -> Result<()> {
        self.skip_if(length.is_unusable());
        self.note_narrow_use(length.value);
        self.note_boundary(length.value, length.value.zero());
        let (outer, next) = (self.mask, self.variable(length.bits()));
        next.assign(outer, next.zero());
        self.graph.effect(Op::LoopStart, &[]);
        self.loop_depth += 1;
        let offset = next.read();
        self.mask = outer & offset.below(length.value);
        self.count_iteration();
        body(self, offset)?;
        next.assign(self.mask, offset + offset.like(1u8));
        self.graph.effect(Op::Repeat, &[self.running()]);
        self.loop_depth -= 1;
        self.mask = outer;
        Ok(())
    }

    /// `llvm.memmove`, or `llvm.memcpy` if the two may not overlap.
    pub(super) fn transfer(&mut self, call: &Operation, args: &[Leaves<'g>], may_overlap: bool) -> Result<()> {
        let (to, from, length) = (self.whole(call, args, 0)?, self.whole(call, args, 1)?, args[2][0]);
        let bytes = length.value.resize(64);
        let goes_down = to.starts_within(from, bytes);
        if !may_overlap {
            self.skip_if(goes_down | from.starts_within(to, bytes));
        }
        if let Some(length) = call.operands[2].literal() {
            self.copy(to, from, length);
            return Ok(());
        }
        self.for_each_byte(length, |this, offset| {
            let offset = goes_down.select(length.value + !offset, offset);
            let (to, from) = (this.byte(call, args, 0, offset)?, this.byte(call, args, 1, offset)?);
            this.copy(to, from, 1);
            Ok(())
        })
    }

    /// `llvm.memset`.
    pub(super) fn fill_bytes(&mut self, call: &Operation, args: &[Leaves<'g>]) -> Result<()> {
        let (to, byte) = (self.whole(call, args, 0)?, args[1][0]);
        match call.operands[2].literal() {
            Some(length) => self.set(to, byte, length),
            None => self.for_each_byte(args[2][0], |this, offset| {
                let to = this.byte(call, args, 0, offset)?;
                this.set(to, byte, 1)
            }),
        }
    }
}
