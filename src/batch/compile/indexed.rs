//! The moves between `s_set_gpr_idx_on` and `s_set_gpr_idx_off`.
//!
//! That mode changes what every vector instruction means, so a batch cannot run in it. Compilers put only moves
//! there, though, and those can be said without it.

use crate::alu::Func;
use crate::isa::{Action, Instruction, Operand};
use crate::micro::{Alu, Code, Micro, Rare, Word, scalar, vector};

/// The bits of the mode that index the first source and the destination.
const SOURCE: u16 = 1;
const DESTINATION: u16 = 8;

/// If instruction `first` turns the mode on for some moves: steps that do the same, and the index of the
/// instruction that turns it off. No block may start between the two.
pub(super) fn indexed_moves(
    code: &Code,
    first: usize,
    is_start: impl Fn(usize) -> bool,
) -> Option<(Vec<Micro>, usize)> {
    let action = |index: usize| code.instructions[index].action();
    let (Some(Action::GprIndexOn), Instruction::Scalar(on)) = (action(first), code.instructions[first]) else {
        return None;
    };
    let keeps_mode = |step: &&Micro| !matches!(step, Micro::Alu(alu) if alu.results.contains(&Word::MODE));
    let mut steps: Vec<Micro> = code.steps(first).iter().filter(keeps_mode).cloned().collect();
    for index in (first + 1..code.instructions.len()).take_while(|&index| !is_start(index)) {
        match (code.steps(index), code.instructions[index]) {
            _ if action(index) == Some(Action::GprIndexOff) => return Some((steps, index)),
            ([], _) => {}
            (
                &[Micro::Alu(Alu { func: Func::Mov32, args, results: [dst, Word::NOWHERE, Word::NOWHERE] })],
                Instruction::Vector(own),
            ) if !own.src[1..].iter().any(|operand| matches!(operand, Operand::Vgpr(_))) => {
                let (src, src_offset) = indexed(args[0][0], on.imm & SOURCE != 0, 0, &mut steps);
                let (dst, dst_offset) = indexed(dst, on.imm & DESTINATION != 0, 1, &mut steps);
                steps.push(Micro::Rare(Box::new(Rare::Relative { dst, dst_offset, src, src_offset })));
            }
            _ => return None,
        }
    }
    None
}

/// An operand as a register and an offset from it. The low byte of M0 is added to a VGPR's number, which wraps.
fn indexed(word: Word, is_indexed: bool, temporary: u8, steps: &mut Vec<Micro>) -> (Word, Word) {
    let (Word::Vector(slot @ vector::VGPR..vector::AGPR), true) = (word, is_indexed) else { return (word, Word::ZERO) };
    let offset = Word::Scalar(scalar::TEMPORARY + temporary);
    for (func, a, b) in [(Func::Add32, Word::M0, slot - vector::VGPR), (Func::And32, offset, 0xff)] {
        let args = [[a, Word::ZERO], Word::pair(b.into()), Word::pair(0)];
        steps.push(Micro::Alu(Alu { func, args, results: [offset, Word::NOWHERE, Word::NOWHERE] }));
    }
    (Word::Vector(vector::VGPR), offset)
}
