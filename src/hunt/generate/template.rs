//! The language of the rules: lines of IR with `;` between them, and with choices, types and holes.
//! The value of the last line is the rule's own, and a last line that names no result is given one.
//!
//! | Written | Means |
//! |---|---|
//! | `[a\|b]` | One of these. Choices that start with the same digit and a colon take the same position. |
//! | `$T`, `#T` | The type that the rule gives, and its name in an intrinsic. Other letters are related types. |
//! | `{T}`, `{i32}` | A value of that type |
//! | `{T:narrow}` | A value from a rule of that group; `{T:leaf}` is an argument or an earlier value |
//! | `{T=shift}` | A constant of that kind |
//! | `{x@T}`, `{x}` | A value that is given a name, and that value again |
//! | `{V=index}`, `{V=shuffle}`, `{V=splat}` | A constant index into that vector, and masks that make a `$T` of two |
//! | `{v4i32:descriptor}` | A new uniform argument that holds a buffer's descriptor |
//! | `{T=call}`, `{T=variable}` | A call's text for a new helper, and the name of a new variable in LDS |
//! | `{b@block}` | Names the block that is being written |
//! | `.is VALUE`, `.let VALUE` | The rule's value, and one that is only computed here for later |
//! | `.open`, `.close` | What is computed between these cannot be used after them |
//! | `.carry T %p` | Holes should favour this value |
//! | `.define TEXT`, `@~name` | A line of the module, and a name there that belongs to this use of the rule |
//! | `.here LINE` | An `alloca` that stays where it is |
//! | `.attribute TEXT`, `.clobber v` | An attribute of the function, and assembly that takes many registers |
//!
//! The related types have the shape of `T`, scalar or vector: `B` of `i1`, `O` of `i8`, `I` of integers as wide, `D`
//! twice as wide, `N` narrower, `W` wider, `U` of any width, `C` of at most 64 bits; `F` of any float, `H` a narrower
//! and `X` a wider one. `E` is its element, `V` a vector of that and `L` a long one, `S` any type of its size, `A` any
//! type, and `M` a mask of lanes. `P` is a pointer to memory that can be written, and `Q` one that is not into a buffer.

use fastrand::Rng;

use super::types::{mangled, unmangled};
use super::{Builder, Features, chance, constant, pick};
use crate::hunt::case::OWN;
use crate::ir::Type;

/// `text` with each choice made, the innermost first.
fn choose(rng: &mut Rng, text: &str) -> String {
    let (mut chosen, mut openings, mut linked) = (String::with_capacity(text.len()), Vec::new(), [None; 10]);
    for character in text.chars() {
        let opening = if character == ']' { openings.pop() } else { None };
        match opening.filter(|&start: &usize| chosen[start..].contains('|')) {
            Some(start) => {
                let inside = chosen.split_off(start);
                let (roll, list) = match inside.as_bytes() {
                    [_, link @ b'0'..=b'9', b':', ..] => {
                        (*linked[usize::from(link - b'0')].get_or_insert_with(|| rng.u32(..)), &inside[3..])
                    }
                    _ => (rng.u32(..), &inside[1..]),
                };
                chosen.extend(list.split('|').nth(roll as usize % list.split('|').count()));
            }
            None => {
                openings.extend((character == '[').then_some(chosen.len()));
                chosen.push(character);
            }
        }
    }
    chosen
}

/// The text before the first hole, the hole, and the text after it. A struct's braces have a space inside.
fn split_hole(text: &str) -> Option<(&str, &str, &str)> {
    let (start, _) = text.match_indices('{').find(|(at, _)| !text[at + 1..].starts_with(' '))?;
    let (hole, after) = text[start + 1..].split_once('}')?;
    Some((&text[..start], hole, after))
}

/// One use of a rule.
struct Instance {
    /// What sets its names apart from those of other uses.
    number: u32,
    /// `T` is first.
    types: Vec<(char, Type)>,
    named: Vec<(String, String)>,
    /// The share of the budget for each hole that is still to come, the next last.
    sizes: Vec<u32>,
}

impl Instance {
    fn ty(&self, name: &str) -> Type {
        let related = self.types.iter().find(|(letter, _)| name.chars().eq([*letter])).map(|(_, ty)| ty.clone());
        related.or_else(|| unmangled(name)).expect("a rule names a known type")
    }

    /// `text` with its types written out, and its names made its own.
    fn spell(&self, text: &str, line: &mut String) {
        let mut rest = text;
        while let Some(at) = rest.find(['$', '#', '%', '~']) {
            let end = if rest[at..].starts_with(['%', '~']) {
                rest[at + 1..].find(|c: char| !c.is_ascii_alphanumeric()).map_or(rest.len(), |length| at + 1 + length)
            } else {
                at + 2
            };
            *line += &rest[..at];
            *line += &match rest[at..end].split_at(1) {
                ("$", letter) => self.ty(letter).to_string(),
                ("#", letter) => mangled(&self.ty(letter)),
                ("~", name) => format!("{}{name}{}", &OWN[1..], self.number),
                (_, name) => format!("%{name}.{}", self.number),
            };
            rest = &rest[end..];
        }
        *line += rest;
    }
}

impl Builder<'_> {
    /// Writes the rule `text`, and gives its value. It writes nothing if a type that it needs does not exist.
    pub(super) fn expand(&mut self, text: &str, ty: &Type, size: u32) -> Option<String> {
        let text = choose(self.rng, text);
        let mut types = vec![('T', ty.clone())];
        let letters =
            text.as_bytes().windows(2).filter(|pair| b"$#{@".contains(&pair[0]) && pair[1].is_ascii_uppercase());
        for letter in letters.map(|pair| char::from(pair[1])) {
            if types.iter().all(|(known, _)| *known != letter) {
                types.push((letter, self.palette.related(self.rng, letter, ty)?));
            }
        }
        let holes = std::iter::successors(split_hole(&text), |(_, _, after)| split_hole(after));
        let mut sizes = vec![0; holes.filter(|(_, hole, _)| takes_budget(hole)).count()];
        for _ in 0..if sizes.is_empty() { 0 } else { size } {
            let hole = self.rng.u32(..sizes.len() as u32);
            sizes[hole as usize] += 1;
        }
        let mut instance = Instance { number: self.number(), types, named: Vec::new(), sizes };
        let (mut value, mut scopes, mut lines) = (String::new(), Vec::new(), text.split(';').map(str::trim).peekable());
        while let Some(written) = lines.next() {
            if let Some((letter, name)) = written.strip_prefix(".carry ").and_then(|rest| rest.split_once(' ')) {
                let name = self.fill(name, &mut instance);
                self.carried.push((instance.ty(letter), name));
                continue;
            }
            let line = self.fill(written, &mut instance);
            match line.split_once(' ').unwrap_or((&line, "")) {
                ("" | ".let", _) => {}
                (".is", given) => value = given.to_owned(),
                (".open", _) => scopes.push((self.values.len(), self.carried.len())),
                (".close", _) => {
                    let (values, carried) = scopes.pop()?;
                    self.values.truncate(values);
                    self.carried.truncate(carried);
                }
                (".attribute", text) => self.attributes.push(text.to_owned()),
                (".define", text) => self.definitions += &format!("{text}\n"),
                (".here", text) => self.body += &format!("  {text}\n"),
                (".clobber", file) => self.clobber(file),
                (label, "") if label.ends_with(':') => {
                    self.body += &format!("{}\n", &label[1..]);
                    self.block = label.trim_end_matches(':').to_owned();
                }
                // Only in the entry block does it have a fixed place on the stack.
                (_, rest) if rest.starts_with("= alloca") => self.body.insert_str(0, &format!("  {line}\n")),
                _ if lines.peek().is_some() => self.body += &format!("  {line}\n"),
                _ => {
                    value = format!("%t{}", instance.number);
                    self.body += &format!("  {value} = {line}\n");
                    self.values.push((ty.clone(), value.clone()));
                }
            }
        }
        Some(value)
    }

    fn clobber(&mut self, file: &str) {
        let ranges = if file == "v" { [0..12, 0..40, 8..48] } else { [4..30, 34..64, 36..96] };
        let registers: Vec<String> = pick(self.rng, &ranges).map(|index| format!("~{{{file}{index}}}")).collect();
        self.body += &format!("  call void asm sideeffect \"\", \"{}\"()\n", registers.join(","));
    }

    /// A line of a rule, once the code for its holes has been written.
    fn fill(&mut self, mut written: &str, instance: &mut Instance) -> String {
        let mut line = String::new();
        while let Some((before, hole, after)) = split_hole(written) {
            instance.spell(before, &mut line);
            line += &self.hole(hole, instance);
            written = after;
        }
        instance.spell(written, &mut line);
        line
    }

    fn hole(&mut self, hole: &str, instance: &mut Instance) -> String {
        if let Some((_, value)) = instance.named.iter().find(|(name, _)| name == hole) {
            return value.clone();
        }
        let size = if takes_budget(hole) { instance.sizes.pop().unwrap_or(0) } else { 0 };
        let (name, wanted) = hole.split_once('@').unwrap_or(("", hole));
        let (ty, kind) = wanted.split_at(wanted.find([':', '=']).unwrap_or(wanted.len()));
        let value =
            if wanted == "block" { self.block.clone() } else { self.of_kind(&instance.ty(ty), kind, size, instance) };
        instance.named.push((name.to_owned(), value.clone()));
        value
    }

    fn of_kind(&mut self, ty: &Type, kind: &str, size: u32, instance: &Instance) -> String {
        let length = ty.vector_length().unwrap_or(1);
        match (kind, kind.get(1..).unwrap_or("")) {
            ("", _) => self.value(ty, size),
            (":leaf", _) => self.leaf(ty, false),
            ("=index", _) => self.rng.u32(..length).to_string(),
            (":descriptor", _) => self.argument_by_chance(ty, 100),
            ("=shuffle" | "=splat", _) => {
                let (count, reach) =
                    (instance.ty("T").vector_length().unwrap_or(1), if kind == "=splat" { 1 } else { 2 * length });
                let gaps = if self.features.contains(Features::POISON) { 25 } else { 0 };
                let mut index =
                    || if chance(self.rng, gaps) { "poison".to_owned() } else { self.rng.u32(..reach).to_string() };
                let mask: Vec<String> = (0..count).map(|_| format!("i32 {}", index())).collect();
                format!("<{count} x i32> <{}>", mask.join(", "))
            }
            ("=call", _) => self.callee(ty, size),
            ("=variable", _) => {
                let (name, align) = (format!("{OWN}lds{}", self.number()), ty.align().max(pick(self.rng, &[4, 8, 16])));
                self.definitions +=
                    &format!("{name} = internal addrspace(3) global [256 x {ty}] undef, align {align}\n");
                name
            }
            (_, constant_kind) if kind.starts_with('=') => constant(self.rng, ty, constant_kind),
            (_, group) => self.apply(group, ty, size).unwrap_or_else(|| self.value(ty, size)),
        }
    }
}

/// Whether a hole is filled by further rules.
fn takes_budget(hole: &str) -> bool {
    let is_repeat = hole.len() == 1 && hole.as_bytes()[0].is_ascii_lowercase();
    hole.ends_with("=call")
        || !(is_repeat
            || hole.contains('=')
            || hole.ends_with("block")
            || hole.ends_with(":leaf")
            || hole.ends_with(":descriptor"))
}
