//! Small random changes to a function, to hunt around a given test or just beside an idiom.

use fastrand::Rng;

use super::case::Case;
use super::edit::{fresh, replace_word, retype};
use super::generate::{Generator, chance, constant, pick};
use crate::ir::{Line, Outline, Part, Type, Use};

/// Words that can stand for one another.
const ALIKE: &[&[&str]] = &[
    &["add", "sub", "mul", "and", "or", "xor"],
    &["shl", "lshr", "ashr"],
    &["udiv", "sdiv", "urem", "srem"],
    &["zext", "sext"],
    &["ult", "ule", "ugt", "uge"],
    &["eq", "ne", "slt", "sle", "sgt", "sge"],
    &["oeq", "one", "olt", "ole", "ogt", "oge", "ord", "uno", "ueq", "une"],
    &["smin", "smax", "umin", "umax"],
    &["sadd", "uadd", "ssub", "usub"],
    &["smul", "umul"],
    &["ctlz", "cttz"],
    &["ctpop", "bitreverse"],
    &["fshl", "fshr"],
    &["ubfe", "sbfe"],
    &["fadd", "fsub", "fmul"],
    &["minnum", "maxnum", "minimum", "maximum"],
    &["floor", "ceil", "rint", "round", "fabs"],
    &["uitofp", "sitofp"],
    &["fptoui", "fptosi"],
];

/// Flags that only some of the opcodes that are alike take.
const OPCODE_FLAGS: [&str; 5] = ["nuw", "nsw", "exact", "disjoint", "nneg"];

/// Whether an operand of `line` may be any value of its type. Some must be constants, or certain ones.
fn is_free(line: &Line, position: usize, ty: &Type, value: &Use) -> bool {
    let is_fixed = match line.opcode() {
        "call" => *ty != line.ty || line.head().contains("amdgcn") || *ty == Type::Int(1),
        "shufflevector" => position == 2,
        "getelementptr" => position > 1,
        opcode => matches!(opcode, "switch" | "alloca"),
    };
    (ty.is_integer() || ty.is_float()) && line.opcode() != "phi" && (matches!(value, Use::Local(_)) || !is_fixed)
}

/// The start of `line` with a word replaced by one like it. llc takes an intrinsic that does not exist for a
/// function, or crashes on it, so in a call only the word that names the operation may change.
fn other_head(line: &Line, rng: &mut Rng) -> Option<String> {
    let head = line.head();
    let words: Vec<&str> = match line.opcode() {
        "call" => {
            let name = head.split_once("@llvm.")?.1;
            let inner = name.strip_prefix("amdgcn.").filter(|name| name.contains("bfe"));
            inner.or(name.strip_prefix("vector.reduce.")).unwrap_or(name).split('.').take(1).collect()
        }
        "atomicrmw" => return None,
        _ => head.split(' ').collect(),
    };
    let (old, class) =
        ALIKE.iter().find_map(|class| Some((*class.iter().find(|word| words.contains(word))?, class)))?;
    let new = Some(pick(rng, class)).filter(|new| !(head.contains("vector.reduce.") && new.ends_with("sub")))?;
    let head = replace_word(head, old, new);
    Some(head.split(' ').filter(|word| !OPCODE_FLAGS.contains(word)).collect::<Vec<_>>().join(" "))
}

/// Changes one operand, or else one word, of a random instruction.
fn mutate_line(function: &mut Outline, rng: &mut Rng, generator: Generator) {
    let places =
        function.blocks.iter().enumerate().flat_map(|(index, block)| (0..block.lines.len()).map(move |at| (index, at)));
    let (block, at) = pick(rng, &places.collect::<Vec<_>>());
    let (line, marker) = (function.blocks[block].lines[at].clone(), fresh(function));
    let operands = line.operands().enumerate().filter(|(position, (ty, value))| is_free(&line, *position, ty, value));
    let free: Vec<usize> = operands.map(|(position, _)| 2 * position + 1).collect();
    let earlier = function.blocks[block].lines[..at].iter().filter_map(|line| Some((line.result?, line.ty.clone())));
    let visible: Vec<(usize, Type)> =
        function.arguments.iter().map(|each| (each.value, each.ty.clone())).chain(earlier).collect();
    let lines = &mut function.blocks[block].lines;
    if let Some(head) = other_head(&line, rng).filter(|_| free.is_empty() || chance(rng, 35)) {
        lines[at].parts[0] = Part::Text(head);
        return;
    }
    let Some(position) = (!free.is_empty()).then(|| pick(rng, &free)) else { return };
    let Part::Operand(ty, old) = &line.parts[position] else { return };
    let alike: Vec<usize> = visible.iter().filter(|(_, own)| own == ty).map(|(value, _)| *value).collect();
    let other = free
        .iter()
        .find(|&&other| other != position && matches!(&line.parts[other], Part::Operand(own, _) if own == ty));
    let new = match (rng.u32(..10), other, old) {
        (0 | 1, Some(&other), _) => return lines[at].parts.swap(position, other),
        (2 | 3, ..) if !alike.is_empty() => Use::Local(pick(rng, &alike)),
        (4.., _, Use::Local(local)) => {
            // The new code is text, so it takes the old operand through an instruction of a known name.
            let (code, value) = generator.expression(rng, ty, vec![(ty.clone(), "%operand".to_owned())]);
            let parts = vec![
                Part::Text(format!("%operand = bitcast {ty} ")),
                Part::Operand(ty.clone(), Use::Local(*local)),
                Part::Text(format!(" to {ty}\n{code}  %spliced{marker} = bitcast {ty} {value} to {ty}")),
            ];
            lines[at].parts[position] = Part::Operand(ty.clone(), Use::Constant(format!("%spliced{marker}")));
            return lines.insert(at, Line { result: None, ty: Type::Void, parts });
        }
        _ => {
            let is_amount = position > 1 && matches!(line.opcode(), "shl" | "lshr" | "ashr");
            Use::Constant(constant(rng, ty, if is_amount { "shift" } else { "any" }))
        }
    };
    lines[at].parts[position] = Part::Operand(ty.clone(), new);
}

/// Takes out the casts that change nothing.
fn without_idle_casts(mut function: Outline) -> Outline {
    retype(&mut function, &Type::Void, &Type::Void);
    function
}

/// `function` of `case` after a few changes, each of which leaves it well typed.
pub(super) fn mutant(case: &Case, function: &Outline, rng: &mut Rng, generator: Generator) -> Case {
    let mut function = function.clone();
    for _ in 0..rng.u32(1..=3) {
        let (mut changed, is_kernel) = (function.clone(), function.prefix.iter().any(|word| word == "amdgpu_kernel"));
        let has_memory = function.lines().flat_map(Line::operands).any(|(ty, _)| ty.is_pointer());
        match rng.u32(..12) {
            0 if !is_kernel && !changed.arguments.is_empty() => {
                let index = rng.u32(..changed.arguments.len() as u32) as usize;
                let attributes = &mut changed.arguments[index].attributes;
                *attributes = if attributes.is_empty() { vec!["inreg".to_owned()] } else { Vec::new() };
            }
            1 if !has_memory && !function.lines().any(|line| line.opcode() == "call") => {
                let [from, to] = [(); 2].map(|()| Type::Int(pick(rng, &[8, 16, 32, 32, 64, 64])));
                retype(&mut changed, &from, &to);
            }
            _ => mutate_line(&mut changed, rng, generator),
        }
        function = case.with(&changed).outline().map_or(function, without_idle_casts);
    }
    case.with(&function)
}
