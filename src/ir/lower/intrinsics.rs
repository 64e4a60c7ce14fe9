//! Calls of `llvm.*`.

use super::integer::{arithmetic, overflows};
use super::scalar::{Scalar, regroup};
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::operation::{Arithmetic, Elementwise, Flags, INSTRUCTIONS, INTRINSICS, IntegerOp, find};
use crate::ir::syntax::Operation;
use crate::ir::types::Type::{self, Int, Pointer, Void};
use crate::memory::Trouble;
use crate::term::Sign::{self, Signed, Unsigned};

const IGNORED: [&str; 10] = [
    "dbg.declare",
    "dbg.value",
    "dbg.assign",
    "dbg.label",
    "donothing",
    "sideeffect",
    "experimental.noalias.scope.decl",
    "amdgcn.wave.barrier",
    "amdgcn.sched.barrier",
    "amdgcn.sched.group.barrier",
];

/// The name without the types that it is overloaded on, such as `.v2i16` and `.p1`.
pub(super) fn base_name(mut name: &str) -> &str {
    const ENDS_LIKE_A_TYPE: [&str; 2] = ["amdgcn.mul.i24", "amdgcn.mulhi.i24"];
    while let Some((base, last)) = name.rsplit_once('.') {
        let size = ["v", "i", "f", "bf", "p"].iter().find_map(|kind| last.strip_prefix(kind));
        // LLVM renames an intrinsic whose types are spelt otherwise, as tinygrad's `llvm.exp2.float` is.
        let is_type = size.is_some_and(|size| size.starts_with(|c: char| c.is_ascii_digit()))
            || ["half", "bfloat", "float", "double"].contains(&last);
        if !is_type || ENDS_LIKE_A_TYPE.contains(&name) {
            break;
        }
        name = base;
    }
    name
}

/// `s` or `u`, as a name starts.
pub(super) fn sign_of(name: &str) -> Sign {
    if name.starts_with('u') { Unsigned } else { Signed }
}

pub(super) fn literal(call: &Operation, index: usize) -> Result<u64> {
    call.operands[index].literal().ok_or_else(|| Error::input(format!("operand {} must be a literal", index + 1)))
}

fn with_overflow<'g>(op: Arithmetic, sign: Sign, args: &[Leaves<'g>]) -> Leaves<'g> {
    let element = |(&a, &b): (&Scalar<'g>, &Scalar<'g>)| {
        let result = arithmetic(op, Flags::empty(), a, b);
        (result, Scalar::mixing(&[a, b], overflows(op, sign, a.value, b.value, result.value)))
    };
    let (results, flags): (Vec<_>, Vec<_>) = args[0].iter().zip(&args[1]).map(element).unzip();
    [results, flags].concat()
}

impl<'g> Lowering<'g> {
    pub(super) fn intrinsic(
        &mut self,
        full_name: &str,
        call: &'g Operation,
        args: &[Leaves<'g>],
    ) -> Result<Leaves<'g>> {
        let name = base_name(full_name);
        let types: Vec<_> = call.operands.iter().map(|operand| &operand.ty).collect();
        let elementwise = find(INTRINSICS, name);
        if elementwise.is_none()
            && let Some(leaves) = self.float_intrinsic(name, call, args)?
        {
            return Ok(leaves);
        }
        let found = match (elementwise, name.strip_prefix("amdgcn.")) {
            _ if IGNORED.contains(&name) && call.ty == Void => Some(Vec::new()),
            (Some(op), _) => {
                let found = self.elementwise_intrinsic(op, call, &types, args)?;
                Some(found.ok_or_else(|| Error::input(format!("`@llvm.{full_name}` cannot take these types")))?)
            }
            (_, Some(name)) => self.amdgcn_intrinsic(name, call, &types, args)?,
            _ if call.ty == Void => self.effect_intrinsic(name, call, &types, args)?.map(|()| Vec::new()),
            _ => self.value_intrinsic(name, call, &types, args)?,
        };
        found.ok_or_else(|| Error::unsupported(format!("`@llvm.{full_name}` is not modelled")))
    }

    fn elementwise_intrinsic(
        &mut self,
        op: Elementwise,
        call: &Operation,
        types: &[&Type],
        args: &[Leaves<'g>],
    ) -> Result<Option<Leaves<'g>>> {
        let mut flags = call.flags;
        let types = match (op, types) {
            (Elementwise::Integer(IntegerOp::Abs | IntegerOp::Ctlz | IntegerOp::Cttz), [_, Int(1)]) => {
                flags.set(Flags::EDGE_IS_POISON, literal(call, 1)? != 0);
                &types[..1]
            }
            _ => types,
        };
        op.accepts(types, &call.ty).then(|| self.each_element(op, call, flags, args)).transpose()
    }

    fn value_intrinsic(
        &mut self,
        name: &str,
        call: &Operation,
        types: &[&Type],
        args: &[Leaves<'g>],
    ) -> Result<Option<Leaves<'g>>> {
        let result = &call.ty;
        Ok(Some(match (name, types, result) {
            ("expect", [a, b], _) if a == b && *a == result => args[0].clone(),
            ("get.rounding" | "flt.rounds", [], Int(32)) => vec![self.get_rounding()],
            ("stacksave", [], Pointer(_)) => vec![self.saved_stack(result)?],
            ("get.fpmode", [], Int(32)) => vec![self.get_fpmode()],
            ("get.fpenv", [], Int(64)) => regroup(&self.get_fpenv(), 1, 64),
            ("scmp" | "ucmp", [a, b], _)
                if a == b && a.is_integer() && result.is_integer() && a.vector_length() == result.vector_length() =>
            {
                let less =
                    |a: Scalar<'g>, b: Scalar<'g>| a.value.less(sign_of(name), b.value).resize(result.scalar().bits());
                args[0].iter().zip(&args[1]).map(|(&a, &b)| Scalar::mixing(&[a, b], less(b, a) - less(a, b))).collect()
            }
            (_, [a, b], Type::Struct { fields, .. })
                if a == b && a.is_integer() && *fields == [(*a).clone(), a.with_scalar(Int(1))] =>
            {
                let op = match name {
                    "sadd.with.overflow" | "uadd.with.overflow" => Arithmetic::Add,
                    "ssub.with.overflow" | "usub.with.overflow" => Arithmetic::Sub,
                    "smul.with.overflow" | "umul.with.overflow" => Arithmetic::Mul,
                    _ => return Ok(None),
                };
                args[0].iter().zip(&args[1]).for_each(|(a, b)| self.note_overflow(op, sign_of(name), a.value, b.value));
                with_overflow(op, sign_of(name), args)
            }
            (_, [Type::Vector(_, element)], Int(_)) if **element == *result => {
                let step =
                    name.strip_prefix("vector.reduce.").and_then(|op| find(INSTRUCTIONS, op).or(find(INTRINSICS, op)));
                let Some(step) = step.filter(|step| step.accepts(&[result, result], result)) else { return Ok(None) };
                let reduce = |total, &leaf| self.elementwise(step, Flags::empty(), &[total, leaf], result, result);
                vec![args[0][1..].iter().try_fold(args[0][0], reduce)?]
            }
            _ => return Ok(None),
        }))
    }

    fn effect_intrinsic(
        &mut self,
        name: &str,
        call: &Operation,
        types: &[&Type],
        args: &[Leaves<'g>],
    ) -> Result<Option<()>> {
        match (name, types) {
            ("memcpy" | "memcpy.inline" | "memmove", [Pointer(_), Pointer(_), Int(_), Int(1)]) => {
                self.transfer(call, args, name == "memmove")?;
            }
            ("memset" | "memset.inline", [Pointer(_), Int(8), Int(_), Int(1)]) => self.fill_bytes(call, args)?,
            ("lifetime.start" | "lifetime.end", [.., Pointer(_)]) => self.forget(args[args.len() - 1][0]),
            ("trap", []) => self.skip_for(Trouble::TRAP, self.graph.ones(1)),
            ("debugtrap", []) => {}
            ("stackrestore", [pointer @ Pointer(_)]) => self.restore_stack(args[0][0], pointer)?,
            ("assume", [Int(1)]) => self.skip_if(args[0][0].is_unusable() | !args[0][0].value),
            ("set.rounding", [Int(32)]) => self.set_rounding(args[0][0]),
            ("set.fpmode", [Int(32)]) => self.set_fpmode(args[0][0]),
            ("set.fpenv", [Int(64)]) => self.set_fpenv(&regroup(&args[0], 2, 32)),
            _ => return Ok(None),
        }
        Ok(Some(()))
    }
}
