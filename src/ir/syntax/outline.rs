//! A function in a form that is easy to edit and print: each instruction is its text, with the
//! operands and labels picked out. Whether an edit left it well typed is found by reading it again.

use std::fmt::{self, Write};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{Kind, Parser, Token};
use super::{Module, Parsed};
use crate::error::{Error, Result};
use crate::ir::types::Type;

/// What the parser notes for an outline, with the bytes of each.
#[derive(Clone, Debug)]
pub(super) enum Mark {
    /// The attributes before the result's type, of a parameter, or after the parameters.
    Attributes,
    /// An instruction with its metadata.
    Instruction,
    /// An operand of this type, and its number if it is a local value.
    Operand(Type, Option<usize>),
    Label(usize),
}

/// An operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Use {
    Local(usize),
    /// As it is written.
    Constant(String),
}

/// A piece of an instruction.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Text(String),
    Operand(Type, Use),
    Label(usize),
}

/// An instruction.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    /// The number of the value that it defines.
    pub result: Option<usize>,
    pub ty: Type,
    /// Text comes first and last, and between any two other parts.
    pub parts: Vec<Part>,
}

/// A parameter.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Argument {
    pub value: usize,
    pub ty: Type,
    pub attributes: Vec<String>,
}

/// A basic block, which ends with its terminator.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Block {
    pub label: usize,
    pub lines: Vec<Line>,
}

/// A function. It prints under the name `f`, with its values and blocks numbered in order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    /// The calling convention, and the result's attributes.
    pub prefix: Vec<String>,
    pub result: Type,
    pub arguments: Vec<Argument>,
    /// The function's attributes.
    pub suffix: Vec<String>,
    /// The entry is first.
    pub blocks: Vec<Block>,
}

/// `text` without the metadata that ties it to a source line.
fn without_location(text: &str) -> String {
    match text.split_once("!dbg !") {
        Some((before, after)) => {
            before.trim_end_matches([',', ' ']).to_owned() + after.trim_start_matches(|c: char| c.is_ascii_digit())
        }
        None => text.to_owned(),
    }
}

/// Each attribute of a list, with its arguments.
fn attribute_words(text: &str) -> Vec<String> {
    const LINKAGES: [&str; 6] = ["internal", "private", "linkonce_odr", "weak_odr", "weak", "comdat"];
    let mut words: Vec<String> = Vec::new();
    for word in without_location(text).split_whitespace().filter(|word| !LINKAGES.contains(word)) {
        let is_open = |last: &str| {
            last.matches('"').count() % 2 == 1 || last.matches(['(', '{']).count() > last.matches([')', '}']).count()
        };
        let is_number = word.trim_start_matches('!').starts_with(|c: char| c.is_ascii_digit() || c == '{');
        match words.last_mut() {
            Some(last) if is_number || is_open(last) => *last += &format!(" {word}"),
            _ => words.push(word.to_owned()),
        }
    }
    words
}

impl Parser<'_> {
    /// Notes what has been read since `first`, if an outline is wanted.
    pub(super) fn mark(&mut self, first: Token<'_>, mark: impl FnOnce() -> Mark) {
        let span = self.span_from(first);
        if let Some(marks) = &mut self.marks {
            marks.push((span, mark()));
        }
    }

    /// What `parse` reads, noted as a list of attributes.
    pub(super) fn marked_attributes<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let first = self.peek();
        parse(self).inspect(|_| self.mark(first, || Mark::Attributes))
    }

    /// The bytes of each definition or declaration of the module, with its name and the names in it.
    fn entities(&mut self) -> Parsed<Vec<(Range<usize>, Vec<String>)>> {
        let mut entities = Vec::new();
        while self.peek().kind != Kind::End {
            let (start, first) = (self.position, self.next());
            while !self.at_entity() && self.peek().kind != Kind::End {
                self.skip()?;
            }
            let is_name = |token: &&Token| {
                matches!(token.kind, Kind::Global | Kind::Local | Kind::Group | Kind::Metadata | Kind::LinkerName)
            };
            let mut names: Vec<String> =
                self.tokens_since(start).iter().filter(is_name).map(|token| token.text.to_owned()).collect();
            // A function's result may have a named type, which comes before its own name.
            if let ("define" | "declare", Some(own)) = (first.text, names.iter().position(|name| name.starts_with('@')))
            {
                names.swap(0, own);
            } else if first.text == "target" {
                names.push(first.text.to_owned());
            }
            names.extend(names.first().and_then(|own| Some(format!("${}", own.strip_prefix('@')?))));
            entities.push((self.span_from(first), names));
        }
        Ok(entities)
    }
}

impl Module {
    /// The definitions and declarations of the module `source` that `user` needs, which is a function that has
    /// been taken out of it.
    pub(crate) fn needed_by(source: &str, user: &str) -> Result<String> {
        let read =
            |text| Parser::new(text).and_then(|mut parser| parser.entities()).map_err(|fault| fault.locate(text));
        let (entities, own) = (read(source)?, read(user)?);
        let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
        for (index, (_, names)) in entities.iter().enumerate() {
            names.first().into_iter().for_each(|name| by_name.entry(name).or_default().push(index));
        }
        let used = own.iter().flat_map(|(_, names)| names.iter().skip(1)).map(String::as_str);
        let (mut pending, mut kept) =
            (used.chain(["target", "!llvm.module.flags"]).collect::<Vec<_>>(), FxHashSet::default());
        while let Some(name) = pending.pop() {
            for &index in by_name.get(name).into_iter().flatten().filter(|&&index| kept.insert(index)) {
                pending.extend(entities[index].1.iter().map(String::as_str));
            }
        }
        let kept = entities.iter().enumerate().filter(|(index, _)| kept.contains(index));
        Ok(kept.flat_map(|(_, (span, _))| [&source[span.clone()], "\n"]).collect())
    }
}

impl Outline {
    /// The function `name` of the module `source`.
    pub(crate) fn read(source: &str, name: &str) -> Result<Self> {
        let mut parser = Parser::new(source).map_err(|fault| fault.locate(source))?;
        parser.marks = Some(Vec::new());
        let module = parser.module().map_err(|fault| fault.locate(source))?;
        let function = module.function(name).ok_or_else(|| Error::input(format!("no function `{name}` is defined")))?;
        let body = function.body.as_ref().map_err(|fault| fault.clone().locate(source))?;
        let mut marks = parser.marks.unwrap_or_default();
        marks.retain(|(span, _)| function.extent.whole.contains(&span.start));
        marks.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));

        let line = |instruction: &super::Instruction| {
            let from = marks.partition_point(|(span, _)| span.start < instruction.span.start);
            let whole = marks[from].0.clone();
            let mut at = whole.start;
            if let Some(name) = source[whole.clone()].strip_prefix('%') {
                let quoted = name.strip_prefix('"').and_then(|inside| inside.find('"')).map_or(0, |end| end + 2);
                at += 1 + quoted + name[quoted..].find('=').map_or(0, |sign| sign + 1);
                at = whole.end - source[at..whole.end].trim_start().len();
            }
            let mut parts = Vec::new();
            for (span, mark) in marks[from + 1..].iter().take_while(|(span, _)| span.start < whole.end) {
                let part = match mark {
                    // An element of a constant.
                    _ if span.start < at => continue,
                    Mark::Operand(ty, Some(local)) => Part::Operand(ty.clone(), Use::Local(*local)),
                    Mark::Operand(ty, None) => {
                        Part::Operand(ty.clone(), Use::Constant(source[span.clone()].to_owned()))
                    }
                    Mark::Label(label) => Part::Label(*label),
                    Mark::Attributes | Mark::Instruction => continue,
                };
                parts.extend([Part::Text(source[at..span.start].to_owned()), part]);
                at = span.end;
            }
            parts.push(Part::Text(without_location(&source[at..whole.end])));
            Line { result: instruction.result, ty: instruction.operation.ty.clone(), parts }
        };
        let mut order: Vec<usize> = (0..body.blocks.len()).collect();
        order.sort_by_key(|&label| body.blocks[label].first().map(|first| first.span.start));
        let is_debug = |line: &Line| line.callee().is_some_and(|callee| callee.starts_with("llvm.dbg."));
        let block = |label: usize| Block {
            label,
            lines: body.blocks[label].iter().map(line).filter(|line| !is_debug(line)).collect(),
        };
        let lists = marks.iter().filter(|(_, mark)| matches!(mark, Mark::Attributes));
        let mut lists = lists.map(|(span, _)| attribute_words(&source[span.clone()]));
        let mut next = || lists.next().unwrap_or_default();
        let prefix = next();
        let params = function.signature.params.iter().enumerate();
        let arguments =
            params.map(|(value, param)| Argument { value, ty: param.ty.clone(), attributes: next() }).collect();
        let (result, blocks) = (function.signature.result.ty.clone(), order.into_iter().map(block).collect());
        Ok(Self { prefix, result, arguments, suffix: next(), blocks })
    }

    /// Every instruction, in order.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.blocks.iter().flat_map(|block| &block.lines)
    }
}

impl Line {
    /// The text before the first operand.
    pub(crate) fn head(&self) -> &str {
        if let Some(Part::Text(text)) = self.parts.first() { text } else { "" }
    }

    /// The first word, `tail` aside.
    pub(crate) fn opcode(&self) -> &str {
        self.head().split_whitespace().find(|word| !word.ends_with("tail")).unwrap_or("")
    }

    /// The function that it calls.
    pub(crate) fn callee(&self) -> Option<&str> {
        Some(self.head().split_once('@').filter(|_| self.opcode() == "call")?.1.split_once('(')?.0)
    }

    pub(crate) fn operands(&self) -> impl Iterator<Item = (&Type, &Use)> {
        self.parts.iter().filter_map(|part| if let Part::Operand(ty, value) = part { Some((ty, value)) } else { None })
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter_map(|part| if let Part::Label(label) = part { Some(*label) } else { None })
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments = self.arguments.iter().enumerate().map(|(index, argument)| (argument.value, ('a', index)));
        let results =
            self.lines().filter_map(|line| line.result).enumerate().map(|(index, value)| (value, ('v', index)));
        let values: FxHashMap<usize, (char, usize)> = arguments.chain(results).collect();
        let labels: FxHashMap<usize, usize> =
            self.blocks.iter().enumerate().map(|(at, block)| (block.label, at)).collect();
        // A value that an edit has left undefined gets a name that no reader will find.
        let name =
            |value: &usize| values.get(value).map_or("%lost".to_owned(), |(kind, index)| format!("%{kind}{index}"));
        let spaced = |words: &[String]| words.iter().flat_map(|word| [" ", word]).collect::<String>();
        let argument = |each: &Argument| format!("{}{} {}", each.ty, spaced(&each.attributes), name(&each.value));
        let arguments = self.arguments.iter().map(argument).collect::<Vec<_>>().join(", ");
        writeln!(f, "define{} {} @f({arguments}){} {{", spaced(&self.prefix), self.result, spaced(&self.suffix))?;
        for (index, block) in self.blocks.iter().enumerate() {
            if self.blocks.len() > 1 {
                writeln!(f, "b{index}:")?;
            }
            for line in &block.lines {
                f.write_str("  ")?;
                line.result.iter().try_for_each(|value| write!(f, "{} = ", name(value)))?;
                line.parts.iter().try_for_each(|part| match part {
                    Part::Text(text) | Part::Operand(_, Use::Constant(text)) => f.write_str(text),
                    Part::Operand(_, Use::Local(value)) => f.write_str(&name(value)),
                    Part::Label(label) => write!(f, "%b{}", labels.get(label).unwrap_or(&usize::MAX)),
                })?;
                f.write_char('\n')?;
            }
        }
        f.write_str("}\n")
    }
}
