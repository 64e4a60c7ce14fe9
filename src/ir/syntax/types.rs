//! Reading types.

use super::Parsed;
use super::tokens::{Kind, MAX_NESTING, Parser, Token};
use crate::ir::types::{Type, space};

/// Named types are copied where they are used, so a larger one is kept as its name alone.
const MAX_NAMED_TYPE_PARTS: usize = 1024;
/// LLVM's own limit.
const MAX_INTEGER_BITS: u32 = 1 << 23;

fn simple_type(word: &str) -> Option<Type> {
    Some(match word {
        "void" => Type::Void,
        "half" => Type::Half,
        "bfloat" => Type::BFloat,
        "float" => Type::Float,
        "double" => Type::Double,
        "ptr" => Type::Pointer(space::FLAT),
        "fp128" | "x86_fp80" | "ppc_fp128" | "x86_mmx" | "x86_amx" | "label" | "token" | "metadata" | "opaque"
        | "target" => Type::Other(word.to_owned()),
        _ => Type::Int(word.strip_prefix('i')?.parse().ok().filter(|bits| (1..=MAX_INTEGER_BITS).contains(bits))?),
    })
}

pub(super) fn is_type_word(word: &str) -> bool {
    simple_type(word).is_some()
}

/// The number of parts that a type is written with, and how deep they nest.
fn extent(ty: &Type) -> (usize, usize) {
    let parts = match ty {
        Type::Vector(_, element) | Type::Array(_, element) => std::slice::from_ref(&**element),
        Type::Struct { fields, .. } => fields,
        _ => &[],
    };
    parts.iter().map(extent).fold((1, 1), |(count, depth), part| (count + part.0, depth.max(part.1 + 1)))
}

impl Parser<'_> {
    /// A type. A function type stands for its result, which is what a call wants of it.
    pub(super) fn ty(&mut self) -> Parsed<Type> {
        let mut ty = self.nested(Self::base_type)?;
        loop {
            if self.peek().text == "(" && !self.peek().starts_line {
                self.skip()?;
            } else if self.at_pointer_suffix() {
                ty = Type::Pointer(self.address_space()?);
                self.next();
            } else {
                return Ok(ty);
            }
        }
    }

    /// The type of something that has a value.
    pub(super) fn value_type(&mut self) -> Parsed<Type> {
        let first = self.peek();
        match self.ty()? {
            Type::Void => Err(first.invalid("nothing has type void")),
            ty => Ok(ty),
        }
    }

    fn at_pointer_suffix(&self) -> bool {
        self.peek_at(if self.peek().text == "addrspace" { 4 } else { 0 }).text == "*"
    }

    /// `addrspace(N)`, or 0 if there is none.
    pub(super) fn address_space(&mut self) -> Parsed<u32> {
        if !self.eat("addrspace") {
            return Ok(0);
        }
        self.expect("(")?;
        let space = match self.peek().text {
            // Those of allocas, of globals and of functions.
            "\"A\"" | "\"G\"" | "\"P\"" => match self.next().text {
                "\"A\"" => space::PRIVATE,
                "\"G\"" => space::GLOBAL,
                _ => space::FLAT,
            },
            _ => self.number()?,
        };
        self.expect(")")?;
        Ok(space)
    }

    fn base_type(&mut self) -> Parsed<Type> {
        let first = self.peek();
        if first.kind == Kind::Local {
            self.next();
            return self.named_type(first);
        }
        if let Some(ty) = simple_type(first.text) {
            self.next();
            return match first.text {
                "ptr" => Ok(Type::Pointer(self.address_space()?)),
                "target" => self.skip_arguments().map(|()| Type::Other(self.text_from(first).to_owned())),
                _ => Ok(ty),
            };
        }
        if first.text == "<" && self.peek_at(1).text == "vscale" {
            self.skip()?;
            return Ok(Type::Other(self.text_from(first).to_owned()));
        }
        let angled = self.eat("<");
        let ty = if self.eat("{") {
            Type::Struct { fields: self.list("}", Self::value_type)?, packed: angled }
        } else if angled {
            let count = self.number()?;
            self.expect("x")?;
            match self.value_type()? {
                Type::Vector(..) | Type::Array(..) | Type::Struct { .. } => {
                    return Err(first.invalid("a vector's elements must be scalars"));
                }
                _ if count == 0 => return Err(first.invalid("a vector cannot be empty")),
                element => Type::Vector(count, Box::new(element)),
            }
        } else if self.eat("[") {
            let count = self.number()?;
            self.expect("x")?;
            let element = self.value_type()?;
            self.expect("]")?;
            Type::Array(count, Box::new(element))
        } else {
            return Err(self.expected("a type"));
        };
        if angled {
            self.expect(">")?;
        }
        Ok(ty)
    }

    fn named_type(&mut self, name: Token<'_>) -> Parsed<Type> {
        let unresolved = Type::Other(name.text.to_owned());
        // What a pointer points to does not matter, and may be the type that is being defined.
        if self.at_pointer_suffix() {
            return Ok(unresolved);
        }
        if let Some(ty) = self.named_types.get(&name.name()) {
            return Ok(ty.clone());
        }
        self.named_types.insert(name.name(), unresolved.clone());
        let definition = self.follow(name, |parser| parser.expect("type").and_then(|()| parser.value_type()));
        let ty = definition.ok_or_else(|| name.invalid(format!("type `{}` is not defined", name.text)))??;
        let (parts, depth) = extent(&ty);
        if parts > MAX_NAMED_TYPE_PARTS || depth > MAX_NESTING {
            return Ok(unresolved);
        }
        self.named_types.insert(name.name(), ty.clone());
        Ok(ty)
    }
}
