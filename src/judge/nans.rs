//! The NaNs that old code's arithmetic gives. Their signs and payloads depend on the order of the operands, so any
//! NaN may stand for one.

use crate::alu::Func;
use crate::interpreter::{Dataflow, Making, NodeId};
use crate::isa::Type;
use crate::micro::Code;
use crate::term::Format;

/// The bits that are left open if `words[index]` is, or is a part of, a NaN of `format`. A double has both words.
pub(super) fn open_bits(format: Format, words: [u32; 2], index: usize) -> u32 {
    let (kept, all) = (format.infinity() | format.quiet(), u64::MAX >> (64 - format.bits()));
    let both = u64::from(words[1]) << 32 | u64::from(words[0]);
    let shifts = (0..64).step_by(format.bits() as usize).filter(|shift| both >> shift & kept == kept);
    (shifts.fold(0, |open, shift| open | (all & !kept) << shift) >> (32 * index)) as u32
}

impl Dataflow {
    /// For a node of float arithmetic in a run of `code`, the types of its instruction's result and first source.
    pub(crate) fn float_types(&self, code: &Code, id: NodeId) -> Option<[Type; 2]> {
        let node = self.node(id);
        let is_float = matches!(node.making, Making::Alu(func) if func.signature().float);
        let row = code.instructions[node.instruction as usize].op().filter(|_| is_float)?.row();
        Some([row.dst, row.src[0]])
    }

    /// For each node, the format of a NaN that arithmetic has given, and that has only been moved or packed since.
    pub(super) fn nan_formats(&self, code: &Code) -> Vec<Option<Format>> {
        let mut formats: Vec<Option<Format>> = Vec::new();
        for id in self.ids() {
            let node = self.node(id);
            let inherited = |operands: &[NodeId]| operands.iter().find_map(|&source| *formats.get(source as usize)?);
            let own = match (self.float_types(code, id), node.making) {
                _ if node.is_flag() => None,
                // The words of a double are nodes of their own, so the value is looked at only in the end.
                (Some([result, _]), _) => format_of(result),
                (None, Making::Alu(Func::Select32 | Func::Select64)) => inherited(&node.inputs[..4]),
                (None, Making::Alu(_)) => inherited(&node.inputs),
                (None, Making::Move) => inherited(&node.inputs[..1]),
                (None, Making::Load | Making::Store) => inherited(&node.inputs[1..]),
                (None, _) => None,
            };
            formats.push(own);
        }
        formats
    }
}

pub(crate) fn format_of(ty: Type) -> Option<Format> {
    match ty {
        Type::F16 | Type::PackedF16 => Some(Format::Half),
        Type::F32 => Some(Format::Single),
        Type::F64 => Some(Format::Double),
        _ => None,
    }
}
