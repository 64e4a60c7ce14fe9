//! Edits that make a function smaller or plainer. Each keeps every use dominated by its definition.

use ruint::aliases::U256;
use rustc_hash::{FxHashMap, FxHashSet};

use super::generate::mangled;
use super::tidy::{closure, locals, redirect, replace_uses, tidy};
use crate::ir::{Argument, Line, Outline, Part, Type, Use};

/// Words that an instruction may do without.
const FLAGS: [&str; 20] = [
    "nsw",
    "nuw",
    "exact",
    "disjoint",
    "nneg",
    "samesign",
    "inbounds",
    "nusw",
    "volatile",
    "tail",
    "noundef",
    "nnan",
    "ninf",
    "nsz",
    "arcp",
    "contract",
    "afn",
    "reassoc",
    "fast",
    "syncscope(\"agent\")",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Edit {
    /// Ends the function with this value.
    Return(usize),
    /// Makes a value an argument, perhaps a uniform one.
    ToArgument(usize, bool),
    Replace(usize, Use),
    /// Takes out an instruction that has an effect. It has this place among those of its block.
    Delete {
        block: usize,
        effect: usize,
    },
    /// Makes a block go to only one of its targets.
    Jump {
        block: usize,
        target: usize,
    },
    /// Makes a kernel or a shader a plain function, and returns what it stored or this value.
    ToFunction(Option<usize>),
    DropFlag(&'static str),
    /// Of an argument, or else of the function.
    DropAttribute(Option<usize>, String),
    /// Makes all values of one type another.
    Retype(Type, Type),
}

/// What the reducer makes least, the first field first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    lines: usize,
    oddness: u32,
    arguments: usize,
    words: usize,
}

/// How far a type is from the most ordinary one of its kind.
fn oddness(ty: &Type) -> u32 {
    match ty {
        Type::Void | Type::Int(1 | 32) | Type::Float | Type::Pointer(_) => 0,
        Type::Int(64) | Type::Half | Type::Double => 1,
        Type::Int(16) | Type::BFloat => 2,
        Type::Int(8 | 128) => 3,
        Type::Vector(count, element) => 5 + count.abs_diff(2) + oddness(element),
        Type::Int(_) | Type::Array(..) | Type::Struct { .. } | Type::Other(_) => 4,
    }
}

/// The type of each value, and of each element of one.
fn types(function: &Outline) -> indexmap::IndexSet<&Type> {
    let operands = function.lines().flat_map(|line| line.operands().map(|(ty, _)| ty).chain([&line.ty]));
    operands.flat_map(|ty| [ty, ty.scalar()]).collect()
}

pub(super) fn size(function: &Outline) -> Size {
    let attributes = function.arguments.iter().map(|argument| argument.attributes.len()).sum::<usize>();
    let flags = function.lines().flat_map(|line| line.head().split(' ')).filter(|word| FLAGS.contains(word)).count();
    Size {
        lines: function.lines().count(),
        oddness: types(function).into_iter().map(oddness).sum(),
        arguments: function.arguments.len(),
        words: attributes + flags + function.prefix.len() + function.suffix.len(),
    }
}

/// The instructions other than `ret`.
pub(super) fn instructions(function: &Outline) -> usize {
    function.lines().filter(|line| line.opcode() != "ret").count()
}

fn has_prefix(function: &Outline, start: &str) -> bool {
    function.prefix.iter().any(|word| word.starts_with(start))
}

fn is_plain(ty: &Type) -> bool {
    ty.is_integer() || ty.is_float()
}

pub(super) fn zero(ty: &Type) -> Use {
    Use::Constant(
        match ty {
            Type::Int(1) => "false",
            Type::Int(_) => "0",
            _ => "zeroinitializer",
        }
        .to_owned(),
    )
}

/// The values that `line` is computed from, up to `depth` steps back, which could stand in its place.
fn sources(line: &Line, ty: &Type, definitions: &FxHashMap<usize, &Line>, depth: u32, found: &mut Vec<Use>) {
    for (own, value) in line.operands() {
        let definition = if let Use::Local(local) = value { definitions.get(local) } else { None };
        // What a phi takes from another block need not dominate it.
        if line.opcode() != "phi" || definition.is_none() {
            found.extend((own == ty).then(|| value.clone()));
            definition
                .filter(|_| depth > 0)
                .into_iter()
                .for_each(|inner| sources(inner, ty, definitions, depth - 1, found));
        }
    }
}

/// Whether going to `target` from the block at `position` closes a loop.
fn goes_back(function: &Outline, position: usize, target: usize) -> bool {
    function.blocks[..=position].iter().any(|block| block.label == target)
}

/// The values that end the loops, back to the mask that bounds each. Without one of them a loop may never end,
/// and such a function takes a thousand times as long to judge.
fn loop_controls(function: &Outline, definitions: &FxHashMap<usize, &Line>) -> FxHashSet<usize> {
    let ends = function.blocks.iter().enumerate().filter_map(|(position, block)| Some((position, block.lines.last()?)));
    let latches = ends.filter(|(position, last)| last.labels().any(|target| goes_back(function, *position, target)));
    let sources =
        |value| definitions.get(&value).filter(|line| line.opcode() != "and").map_or(Vec::new(), |line| locals(line));
    closure(latches.flat_map(|(_, last)| locals(last)).collect(), sources)
}

/// Every edit that takes something away.
pub(super) fn cuts(function: &Outline) -> Vec<Edit> {
    let definitions: FxHashMap<usize, &Line> = function.lines().filter_map(|line| Some((line.result?, line))).collect();
    let has_uniform = function.arguments.iter().any(|argument| argument.attributes.iter().any(|word| word == "inreg"));
    let is_entry_point = has_prefix(function, "amdgpu_");
    let (mut edits, controls) = (vec![Edit::ToFunction(None)], loop_controls(function, &definitions));
    for (value, line) in function.lines().filter_map(|line| Some((line.result?, line))) {
        if is_plain(&line.ty) {
            edits.push(Edit::Return(value));
            edits.extend(is_entry_point.then_some(Edit::ToFunction(Some(value))));
        }
        if controls.contains(&value) {
            continue;
        }
        if is_plain(&line.ty) || line.ty.is_global_pointer() || matches!(line.ty, Type::Pointer(3 | 7)) {
            edits.push(Edit::ToArgument(value, false));
            edits.extend(has_uniform.then_some(Edit::ToArgument(value, true)));
        }
        let mut others = Vec::new();
        sources(line, &line.ty, &definitions, 2, &mut others);
        others.extend(is_plain(&line.ty).then(|| zero(&line.ty)));
        others.extend((line.ty == Type::Int(1)).then(|| Use::Constant("true".to_owned())));
        edits.extend(others.into_iter().map(|other| Edit::Replace(value, other)));
    }
    for (position, block) in function.blocks.iter().enumerate() {
        let effects = block.lines[..block.lines.len() - 1].iter().filter(|line| super::tidy::has_effect(line));
        edits.extend((0..effects.count()).map(|effect| Edit::Delete { block: block.label, effect }));
        let targets = block.lines.last().into_iter().flat_map(Line::labels);
        let targets = targets.filter(|&target| !goes_back(function, position, target));
        edits.extend(targets.map(|target| Edit::Jump { block: block.label, target }));
    }
    edits.extend(FLAGS.map(Edit::DropFlag));
    // The LangRef allows a strict call only in a strict function.
    let is_strict = |part: &Part| matches!(part, Part::Text(text) if text.contains("strictfp"));
    let has_strict_call = function.lines().flat_map(|line| &line.parts).any(is_strict);
    let own = function.prefix.iter().chain(&function.suffix);
    let own = own.filter(|word| !(word.starts_with("amdgpu_") || has_strict_call && *word == "strictfp"));
    edits.extend(own.map(|word| Edit::DropAttribute(None, word.clone())));
    for Argument { value, attributes, .. } in &function.arguments {
        edits.extend(attributes.iter().map(|word| Edit::DropAttribute(Some(*value), word.clone())));
    }
    edits
}

/// Every edit that gives a type a more ordinary one.
pub(super) fn retypings(function: &Outline) -> Vec<Edit> {
    let plainer = |ty: &Type| match ty {
        Type::Int(1) => Vec::new(),
        Type::Int(_) => [32, 64, 16, 8, 128].map(Type::Int).to_vec(),
        Type::Vector(_, element) => vec![(**element).clone(), Type::Vector(2, element.clone())],
        _ if ty.is_float() => vec![Type::Float, Type::Half],
        _ => Vec::new(),
    };
    let pairs = types(function).into_iter().flat_map(|from| plainer(from).into_iter().map(move |to| (from, to)));
    pairs.filter(|(from, to)| oddness(to) < oddness(from)).map(|(from, to)| Edit::Retype(from.clone(), to)).collect()
}

/// `text` with each whole `old` made `new`.
pub(super) fn replace_word(text: &str, old: &str, new: &str) -> String {
    let (mut replaced, mut copied) = (String::new(), 0);
    let joins = |c: Option<char>| c.is_some_and(|c| c.is_ascii_alphanumeric() || c == '_');
    for (at, _) in text.match_indices(old) {
        if !joins(text[..at].chars().last()) && !joins(text[at + old.len()..].chars().next()) {
            replaced.extend([&text[copied..at], new]);
            copied = at + old.len();
        }
    }
    replaced + &text[copied..]
}

/// The type that `ty` becomes. When a vector's length changes, so does that of all others as long.
fn retyped(ty: &Type, from: &Type, to: &Type) -> Type {
    match (ty, from.vector_length()) {
        (Type::Struct { fields, packed }, _) => {
            Type::Struct { fields: fields.iter().map(|field| retyped(field, from, to)).collect(), packed: *packed }
        }
        (Type::Array(count, element), _) => Type::Array(*count, Box::new(retyped(element, from, to))),
        (_, Some(length)) if ty.vector_length() == Some(length) => to.with_scalar(ty.scalar().clone()),
        (_, None) if ty.scalar() == from => ty.with_scalar(to.clone()),
        _ => ty.clone(),
    }
}

/// The constant `text` of type `from`, as one of type `to`.
fn converted(text: &str, from: &Type, to: &Type) -> String {
    if let Some(inside) = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        let elements = inside.split(", ").filter_map(|element| element.split_once(' '));
        let mut elements = elements.map(|(_, value)| converted(value, from.scalar(), to.scalar())).cycle();
        let Some(length) = to.vector_length() else { return elements.next().unwrap_or_default() };
        let typed = elements.take(length as usize).map(|value| format!("{} {value}", to.scalar()));
        return format!("<{}>", typed.collect::<Vec<_>>().join(", "));
    }
    match (to, text.trim_start_matches('-').parse::<U256>()) {
        _ if from == to => text.to_owned(),
        (Type::Int(bits), Ok(magnitude)) => {
            super::generate::signed(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude }, *bits)
        }
        _ if to.is_float() && text.starts_with("0x") => "1.0".to_owned(),
        _ => text.to_owned(),
    }
}

pub(super) fn retype(function: &mut Outline, from: &Type, to: &Type) {
    let mut known: Vec<Type> = types(function).into_iter().filter(|ty| is_plain(ty)).cloned().collect();
    known.retain(|ty| retyped(ty, from, to) != *ty);
    // Vectors go first, since the name of one holds that of its element.
    known.sort_by_key(|ty| ty.vector_length().is_none());
    let mut idle = Vec::new();
    for line in function.blocks.iter_mut().flat_map(|block| &mut block.lines) {
        for part in &mut line.parts {
            match part {
                Part::Text(text) => known.iter().for_each(|old| {
                    let new = retyped(old, from, to);
                    *text = replace_word(
                        &replace_word(text, &old.to_string(), &new.to_string()),
                        &mangled(old),
                        &mangled(&new),
                    );
                }),
                Part::Operand(ty, value) => {
                    let new = retyped(ty, from, to);
                    if let Use::Constant(text) = value {
                        *text = converted(text, ty, &new);
                    }
                    *ty = new;
                }
                Part::Label(_) => {}
            }
        }
        line.ty = retyped(&line.ty, from, to);
        let is_cast = matches!(line.parts.last(), Some(Part::Text(text)) if text.starts_with(" to "));
        idle.extend(line.result.filter(|_| is_cast && line.operands().all(|(ty, _)| *ty == line.ty)));
    }
    function.arguments.iter_mut().for_each(|argument| argument.ty = retyped(&argument.ty, from, to));
    function.result = retyped(&function.result, from, to);
    for value in idle {
        let cast = function.lines().find(|line| line.result == Some(value));
        if let Some(source) = cast.and_then(|line| line.operands().next()).map(|(_, source)| source.clone()) {
            replace_uses(function, value, &source);
        }
    }
}

/// An instruction that has no result.
pub(super) fn statement(start: String, operands: Vec<(Part, String)>) -> Line {
    let rest = operands.into_iter().flat_map(|(operand, after)| [operand, Part::Text(after)]);
    Line { result: None, ty: Type::Void, parts: [Part::Text(start)].into_iter().chain(rest).collect() }
}

fn ret(ty: &Type, value: Use) -> Line {
    match ty {
        Type::Void => statement("ret void".to_owned(), Vec::new()),
        _ => statement(format!("ret {ty} "), vec![(Part::Operand(ty.clone(), value), String::new())]),
    }
}

/// A number that no value has.
pub(super) fn fresh(function: &Outline) -> usize {
    let values =
        function.lines().filter_map(|line| line.result).chain(function.arguments.iter().map(|each| each.value));
    values.max().map_or(0, |last| last + 1)
}

fn return_value(function: &mut Outline, value: usize) -> Option<()> {
    let defines = |line: &Line| line.result == Some(value);
    let (block, at) = function
        .blocks
        .iter()
        .enumerate()
        .find_map(|(index, block)| Some((index, block.lines.iter().position(defines)?)))?;
    let (ty, out) = (function.blocks[block].lines[at].ty.clone(), fresh(function));
    let is_entry_point = has_prefix(function, "amdgpu_") && !has_prefix(function, "amdgpu_gfx");
    function.prefix.retain(|word| word.starts_with("amdgpu_"));
    function.result = if is_entry_point { Type::Void } else { ty.clone() };
    let others = ret(&function.result, zero(&ty));
    let returns = function.blocks.iter_mut().filter_map(|block| block.lines.last_mut());
    returns.filter(|line| line.opcode() == "ret").for_each(|line| *line = others.clone());
    let lines = &mut function.blocks[block].lines;
    lines.truncate((at + 1).max(lines.iter().take_while(|line| line.opcode() == "phi").count()));
    if is_entry_point {
        let pointer = Type::Pointer(1);
        let stored = (Part::Operand(ty.clone(), Use::Local(value)), format!(", {pointer} "));
        let place = (Part::Operand(pointer.clone(), Use::Local(out)), String::new());
        lines.push(statement(format!("store {ty} "), vec![stored, place]));
        function.arguments.push(Argument { value: out, ty: pointer, attributes: Vec::new() });
    }
    lines.push(ret(&function.result, Use::Local(value)));
    Some(())
}

impl Edit {
    /// `function` after this edit, without what that leaves unused. Nothing if what it names is gone.
    pub fn apply(&self, function: &Outline) -> Option<Outline> {
        let line_of = |value: usize| function.lines().find(|line| line.result == Some(value));
        let mut edited = function.clone();
        match self {
            Self::Return(value) => return_value(&mut edited, *value)?,
            Self::ToArgument(value, is_uniform) => {
                let attributes = is_uniform.then(|| "inreg".to_owned()).into_iter().collect();
                edited.arguments.push(Argument { value: *value, ty: line_of(*value)?.ty.clone(), attributes });
                edited.blocks.iter_mut().for_each(|block| block.lines.retain(|line| line.result != Some(*value)));
            }
            Self::Replace(value, other) => {
                line_of(*value)?;
                replace_uses(&mut edited, *value, other);
            }
            Self::Delete { block, effect } => {
                let lines = &mut edited.blocks.iter_mut().find(|each| each.label == *block)?.lines;
                let at = (0..lines.len() - 1).filter(|&at| super::tidy::has_effect(&lines[at])).nth(*effect)?;
                let Line { result, ty, .. } = lines.remove(at);
                result.into_iter().for_each(|value| replace_uses(&mut edited, value, &zero(&ty)));
            }
            Self::Jump { block, target } => redirect(&mut edited, *block, *target)?,
            Self::ToFunction(value) => {
                if has_prefix(function, "amdgpu_kernel") {
                    edited.arguments.iter_mut().for_each(|argument| argument.attributes = vec!["inreg".to_owned()]);
                }
                edited.prefix.clear();
                value.iter().try_for_each(|value| return_value(&mut edited, *value))?;
            }
            Self::DropFlag(flag) => {
                let parts =
                    edited.blocks.iter_mut().flat_map(|block| &mut block.lines).flat_map(|line| &mut line.parts);
                for part in parts {
                    if let Part::Text(text) = part {
                        *text = text.split(' ').filter(|word| word != flag).collect::<Vec<_>>().join(" ");
                    }
                }
            }
            Self::DropAttribute(Some(value), word) => {
                edited.arguments.iter_mut().find(|each| each.value == *value)?.attributes.retain(|own| own != word);
            }
            Self::DropAttribute(None, word) => {
                [&mut edited.prefix, &mut edited.suffix].into_iter().for_each(|words| words.retain(|own| own != word));
            }
            Self::Retype(from, to) => retype(&mut edited, from, to),
        }
        tidy(&mut edited);
        let used: FxHashSet<&Use> = edited.lines().flat_map(Line::operands).map(|(_, value)| value).collect();
        let arguments =
            edited.arguments.iter().filter(|argument| used.contains(&Use::Local(argument.value))).cloned().collect();
        Some(Outline { arguments, ..edited })
    }
}
