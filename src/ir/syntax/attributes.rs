//! Reading attributes and metadata.

use super::constants::is_value_word;
use super::instructions::is_opcode;
use super::tokens::{Kind, Parser};
use super::types::is_type_word;
use super::{Operand, Param, Parsed, Promises, Value};
use crate::ir::types::{MAX_LEAVES, Type};
use crate::term::Format;

/// The names in `nofpclass`, and their bits in `llvm.is.fpclass`.
const FLOAT_CLASSES: [(&str, u32); 16] = [
    ("snan", 0x1),
    ("qnan", 0x2),
    ("ninf", 0x4),
    ("nnorm", 0x8),
    ("nsub", 0x10),
    ("nzero", 0x20),
    ("pzero", 0x40),
    ("psub", 0x80),
    ("pnorm", 0x100),
    ("pinf", 0x200),
    ("nan", 0x3),
    ("inf", 0x204),
    ("norm", 0x108),
    ("sub", 0x90),
    ("zero", 0x60),
    ("all", 0x3ff),
];

/// The words that stand beside the type of a parameter, an argument or a result.
#[derive(Default)]
pub(super) struct Attributes {
    pub(super) convention: String,
    pub(super) promises: Promises,
    pub(super) by_pointer: Option<(String, Type)>,
    inreg: bool,
    signext: bool,
    zeroext: bool,
    noalias: bool,
}

impl Attributes {
    pub(super) fn into_param(self, name: String, ty: Type) -> (Param, Promises) {
        // Callers list the leaves of these types.
        let bounded = |ty: Type| if ty.leaf_count() > MAX_LEAVES { Type::Other(ty.to_string()) } else { ty };
        let Self { inreg, signext, zeroext, noalias, promises, .. } = self;
        let by_pointer = self.by_pointer.map(|(kind, ty)| (kind, bounded(ty)));
        (
            Param {
                name,
                ty: bounded(ty),
                inreg,
                signext,
                zeroext,
                noalias,
                nonnull: promises.nonnull,
                align: promises.align,
                by_pointer,
                used: false,
            },
            promises,
        )
    }
}

impl Parser<'_> {
    /// Words up to the next type or value. Those that have no bearing on a value are passed over.
    pub(super) fn attributes(&mut self) -> Parsed<Attributes> {
        let mut found = Attributes::default();
        loop {
            let token = self.peek();
            if token.kind == Kind::String {
                self.string_attribute()?;
                continue;
            }
            if token.kind != Kind::Word || is_type_word(token.text) || is_value_word(token.text) {
                return Ok(found);
            }
            match self.next().text {
                "inreg" => found.inreg = true,
                "signext" => found.signext = true,
                "zeroext" => found.zeroext = true,
                "noalias" => found.noalias = true,
                word @ ("dereferenceable" | "dereferenceable_or_null") => {
                    self.expect("(")?;
                    found.promises.dereferenceable = self.number()?;
                    found.promises.noundef = true;
                    found.promises.nonnull |= word == "dereferenceable";
                    self.expect(")")?;
                }
                "noundef" => found.promises.noundef = true,
                "nonnull" => found.promises.nonnull = true,
                "align" => found.promises.align = Some(self.alignment()?),
                "byref" | "byval" | "sret" => {
                    self.expect("(")?;
                    found.by_pointer = Some((token.name(), self.value_type()?));
                    self.expect(")")?;
                }
                "range" => {
                    self.expect("(")?;
                    let ty = self.ty()?;
                    let low = self.literal_of(&ty)?;
                    self.expect(",")?;
                    found.promises.ranges = vec![(low, self.literal_of(&ty)?)];
                    self.expect(")")?;
                }
                "nofpclass" => found.promises.excluded_classes = self.float_classes()?,
                "cc" => found.convention = format!("cc{}", self.number::<u32>()?),
                "ccc" => {}
                word if ["cc", "amdgpu_", "spir_"].iter().any(|p| word.starts_with(p)) || word.ends_with("cc") => {
                    found.convention = word.to_owned();
                }
                _ => self.skip_arguments()?,
            }
        }
    }

    /// The number after `align`.
    pub(super) fn alignment(&mut self) -> Parsed<u64> {
        let parenthesised = self.eat("(");
        let token = self.peek();
        let align: u64 = self.number()?;
        if parenthesised {
            self.expect(")")?;
        }
        if align.is_power_of_two() { Ok(align) } else { Err(token.invalid("an alignment must be a power of two")) }
    }

    fn float_classes(&mut self) -> Parsed<u32> {
        self.expect("(")?;
        let mut classes = 0;
        while !self.eat(")") {
            let text = self.peek().text;
            let named = FLOAT_CLASSES.iter().find(|(name, _)| *name == text).map(|&(_, bits)| bits);
            classes |= named.or(text.parse().ok()).ok_or_else(|| self.expected("a class of floats"))?;
            self.next();
        }
        Ok(classes)
    }

    fn string_attribute(&mut self) -> Parsed<(String, String)> {
        let name = self.next().name();
        let value = if self.eat("=") { self.take(Kind::String, "a string")?.name() } else { String::new() };
        Ok((name, value))
    }

    /// The attributes after the parameters of a definition, or the arguments of a call.
    pub(super) fn function_attributes(&mut self) -> Parsed<Vec<(String, String)>> {
        let mut found = Vec::new();
        loop {
            let token = self.peek();
            match token.kind {
                Kind::Group => {
                    self.next();
                    // LLVM takes a group that is never defined to be empty.
                    found.extend(self.follow(token, Self::attribute_group).transpose()?.unwrap_or_default());
                }
                Kind::String => found.push(self.string_attribute()?),
                Kind::Word if !is_opcode(token.text) && !self.at_tail_marker() && !self.at_entity() => {
                    found.push(self.word_attribute()?)
                }
                _ => return Ok(found),
            }
        }
    }

    fn attribute_group(&mut self) -> Parsed<Vec<(String, String)>> {
        self.expect("{")?;
        let mut found = Vec::new();
        while !self.eat("}") {
            found.push(match self.peek().kind {
                Kind::String => self.string_attribute()?,
                Kind::Word => self.word_attribute()?,
                _ => return Err(self.expected("an attribute")),
            });
        }
        Ok(found)
    }

    fn word_attribute(&mut self) -> Parsed<(String, String)> {
        let name = self.next().name();
        let takes_value = self.eat("=") || matches!(&*name, "align" | "section" | "partition" | "gc");
        let first = self.peek();
        if takes_value || first.text == "(" {
            self.skip()?;
        } else if matches!(&*name, "personality" | "prefix" | "prologue") {
            self.operand()?;
        }
        let value = self.text_from(first);
        let inner = value.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        Ok((name, inner.unwrap_or(value).trim_matches('"').to_owned()))
    }

    /// Passes over a metadata node or a reference to one, and gives its text if it is a string.
    pub(super) fn metadata(&mut self) -> Parsed<String> {
        if self.eat("!") {
            let token = self.peek();
            self.skip()?;
            return Ok(if token.kind == Kind::String { token.name() } else { String::new() });
        }
        self.take(Kind::Metadata, "metadata")?;
        self.skip_arguments()?;
        Ok(String::new())
    }

    /// The integers of a node such as `!{i32 0, i32 64}`, written here or referred to.
    pub(super) fn metadata_integers(&mut self) -> Parsed<Vec<ruint::aliases::U256>> {
        self.metadata_list(|parser| parser.ty().and_then(|ty| parser.literal_of(&ty)))
    }

    /// The number of a node such as `!{float 2.5}`.
    fn metadata_float(&mut self) -> Parsed<Option<f64>> {
        let numbers = self.metadata_list(Self::operand)?;
        let Some(Operand { ty, value: Value::Bits(bits) }) = numbers.first() else { return Ok(None) };
        Ok(Format::of(ty).map(|format| format.decode(bits.wrapping_to())))
    }

    fn metadata_list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let node = |parser: &mut Self| {
            parser.eat("distinct");
            parser.expect("!")?;
            parser.expect("{")?;
            parser.list("}", item)
        };
        if self.peek().kind != Kind::Metadata {
            return node(self);
        }
        let name = self.next();
        self.follow(name, node).unwrap_or_else(|| Err(name.invalid(format!("`{}` is not defined", name.text))))
    }

    /// The `, !name !node` pairs that end an instruction.
    pub(super) fn attachments(&mut self, promises: &mut Promises) -> Parsed<()> {
        while self.eat(",") {
            match self.take(Kind::Metadata, "metadata")?.text {
                "!range" => promises.ranges = self.metadata_integers()?.chunks_exact(2).map(|r| (r[0], r[1])).collect(),
                "!align" => promises.align = self.metadata_integers()?.first().map(|align| align.saturating_to()),
                "!fpmath" => promises.ulps = self.metadata_float()?,
                "!nofpclass" => {
                    promises.excluded_classes = self.metadata_integers()?.first().map_or(0, |set| set.wrapping_to());
                }
                "!dereferenceable" | "!dereferenceable_or_null" => {
                    promises.dereferenceable =
                        self.metadata_integers()?.first().map_or(0, |bytes| bytes.saturating_to());
                }
                name => {
                    promises.restricts_aliases |=
                        ["!noalias", "!noalias.addrspace", "!invariant.load", "!amdgpu.noclobber", "!tbaa.struct"]
                            .contains(&name);
                    promises.alias_tag =
                        (name == "!tbaa").then(|| self.peek().text.to_owned()).or(promises.alias_tag.take());
                    promises.is_unshared |=
                        ["!alias.scope", "!noalias", "!invariant.load", "!invariant.group", "!amdgpu.noclobber"]
                            .contains(&name);
                    promises.is_invariant |= name == "!invariant.load";
                    promises.narrows_fence |= name == "!mmra";
                    promises.noundef |= name == "!noundef";
                    promises.nonnull |= name == "!nonnull";
                    self.metadata()?;
                }
            }
        }
        Ok(())
    }
}
