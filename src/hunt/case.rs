//! One function with all that it needs, and how many of them share a module.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::error::{Error, Result};
use crate::ir::{Module, Outline};

/// How the names of the helpers and variables that belong to one case start.
pub(super) const OWN: &str = "@f_own.";

/// A function named `f`.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// What it needs of its module, and may share with other cases. It declares no intrinsics.
    pub context: Arc<str>,
    /// Its definition, and those whose names start with [`OWN`]. Intrinsics need not be declared.
    pub text: String,
}

/// The parts of `text` between the commas that are in no brackets, up to the bracket that closes it.
fn arguments(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, byte) in text.bytes().enumerate() {
        depth += i32::from(b"(<[{".contains(&byte)) - i32::from(b")>]}".contains(&byte));
        if depth < 0 || depth == 0 && byte == b',' {
            parts.extend(Some(text[start..at].trim()).filter(|part| !part.is_empty()));
            start = at + 1;
        }
        if depth < 0 {
            break;
        }
    }
    parts
}

/// The type that an argument starts with.
fn leading_type(argument: &str) -> &str {
    let mut depth = 0;
    let ends = |&(at, byte): &(usize, u8)| {
        depth += i32::from(b"<[{".contains(&byte)) - i32::from(b">]}".contains(&byte));
        depth == 0 && byte == b' ' && !argument[at..].starts_with(" addrspace")
    };
    argument.bytes().enumerate().find(ends).map_or(argument, |(end, _)| &argument[..end])
}

/// The name and declaration of the intrinsic that `line` calls.
fn declaration(line: &str) -> Option<(&str, String)> {
    let at = line.split(';').next()?.find(" @llvm.")?;
    let (before, (name, rest)) = (line[..at].split_once("call ")?.1, line[at + 1..].split_once('(')?);
    let start = match before.chars().last()? {
        '}' => before.find('{'),
        '>' => before.find('<'),
        ')' => before.find("ptr"),
        _ => Some(before.rfind(' ').map_or(0, |space| space + 1)),
    };
    let types: Vec<&str> = arguments(rest).into_iter().map(leading_type).collect();
    Some((name, format!("declare {} {name}({})\n", &before[start?..], types.join(", "))))
}

fn is_declaration(line: &str) -> bool {
    line.trim_start().starts_with("declare ") && line.contains(" @llvm.")
}

/// `functions` after `context`, with each intrinsic declared, as releases before LLVM 19 need.
fn with_declarations(context: &str, functions: &str) -> String {
    let declared: IndexMap<&str, String> = context.lines().chain(functions.lines()).filter_map(declaration).collect();
    [context, functions].into_iter().chain(declared.values().map(String::as_str)).collect()
}

impl Case {
    /// A case that needs nothing else.
    pub fn alone(text: String) -> Self {
        Self { context: "".into(), text }
    }

    /// The function `name` of `module`, with only what it needs of the rest.
    pub fn cut_out(module: &str, name: &str) -> Result<Self> {
        // These names are about to be taken.
        let taken = [("@f(", "@f.other("), (OWN, "@f.")].into_iter().skip(usize::from(name == "f"));
        let module = taken.fold(module.to_owned(), |text, (old, new)| text.replace(old, new));
        let spans = Module::parse(&module)?.spans_of(name);
        let [whole, own] = spans.ok_or_else(|| Error::input(format!("no function `{name}` is defined")))?;
        // A function that cannot be read into an outline can still be cut out as it is.
        let text = Outline::read(&module, name).map_or_else(
            |_| format!("{}@f{}\n", &module[whole.start..own.start], &module[own.end..whole.end]),
            |outline| outline.to_string(),
        );
        let rest = [&module[..whole.start], &module[whole.end..]].map(|part| part.split_inclusive('\n'));
        let rest: String = rest.into_iter().flatten().filter(|line| !is_declaration(line)).collect();
        Ok(Self { context: Module::needed_by(&rest, &text)?.into(), text })
    }

    /// This case with another function in the place of its own.
    pub fn with(&self, function: &Outline) -> Self {
        Self { context: self.context.clone(), text: function.to_string() }
    }

    /// This case with its helpers and variables in the context, and with no more there than it needs.
    pub fn trimmed(&self) -> Self {
        Self::cut_out(&[&*self.context, &self.text].concat(), "f").unwrap_or_else(|_| self.clone())
    }

    /// Each function of its context as a case of its own, those that need the least first.
    pub fn callees(&self) -> Vec<Self> {
        let Ok(module) = Module::parse(&self.context) else { return Vec::new() };
        let cut_out = module.functions().filter_map(|function| Self::cut_out(&self.context, &function.name).ok());
        let mut cases: Vec<Self> = cut_out.collect();
        cases.sort_by_key(|case| case.context.len());
        cases
    }

    /// The case as a module of its own.
    pub fn module(&self) -> String {
        with_declarations(&self.context, &self.text)
    }

    /// Its function, if that is well typed.
    pub fn outline(&self) -> Result<Outline> {
        Outline::read(&[&*self.context, &self.text].concat(), "f")
    }

    /// The name of the function of this number in a batch.
    pub fn name_in_batch(number: usize) -> String {
        format!("f_{number}")
    }

    /// One module for cases that share their context.
    pub fn batch(cases: &[Self]) -> String {
        let renamed = cases.iter().enumerate().map(|(number, case)| {
            let name = Self::name_in_batch(number);
            case.text.replace("@f(", &format!("@{name}(")).replace(OWN, &format!("@{name}."))
        });
        with_declarations(cases.first().map_or("", |case| &case.context), &renamed.collect::<String>())
    }
}
