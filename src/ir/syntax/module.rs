//! Reading a file's top level, and the blocks and names of its functions.

use rustc_hash::FxHashMap;

use super::extent::Extent;
use super::outline::Mark;
use super::tokens::{Kind, Parser, Token};
use super::{Body, Fault, Function, Global, Instruction, Module, Opcode, Parsed, Signature};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::types::Type;

/// Names that may be used before they are defined, numbered as they are met.
#[derive(Default)]
struct Names<'a> {
    numbers: FxHashMap<String, usize>,
    /// For each, its first mention if it is still to be defined.
    awaited: Vec<Option<Token<'a>>>,
}

impl<'a> Names<'a> {
    fn mention(&mut self, name: String, token: Token<'a>) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.awaited.push(Some(token));
            self.awaited.len() - 1
        })
    }

    fn define(&mut self, name: String, token: Token<'a>) -> Parsed<usize> {
        let number = self.mention(name.clone(), token);
        self.awaited[number].take().map(|_| number).ok_or_else(|| token.invalid(format!("`%{name}` is defined twice")))
    }

    fn check_defined(&self) -> Parsed<()> {
        let missing = self.awaited.iter().flatten().next();
        missing.map_or(Ok(()), |token| Err(token.invalid(format!("`{}` is not defined", token.text))))
    }
}

/// The values and blocks of one function.
#[derive(Default)]
pub(super) struct Scope<'a> {
    locals: Names<'a>,
    types: Vec<Type>,
    blocks: Names<'a>,
    next_unnamed: u64,
}

impl<'a> Scope<'a> {
    pub(super) fn use_local(&mut self, token: Token<'a>, ty: &Type) -> Parsed<usize> {
        let number = self.locals.mention(token.name(), token);
        self.check_type(number, token, ty)
    }

    pub(super) fn use_block(&mut self, token: Token<'a>) -> usize {
        self.blocks.mention(token.name(), token)
    }

    fn define_local(&mut self, name: String, token: Token<'a>, ty: &Type) -> Parsed<usize> {
        let number = self.locals.define(name, token)?;
        self.check_type(number, token, ty)
    }

    fn check_type(&mut self, number: usize, token: Token<'a>, ty: &Type) -> Parsed<usize> {
        match self.types.get(number) {
            None => self.types.push(ty.clone()),
            Some(known) if known == ty => {}
            Some(known) => return Err(token.invalid(format!("`{}` is `{ty}` here, but `{known}` before", token.text))),
        }
        Ok(number)
    }

    /// The name that a definition gives, or else the next number.
    fn name(&mut self, given: Option<Token<'_>>) -> String {
        let name = given.map_or_else(|| self.next_unnamed.to_string(), Token::name);
        if let Ok(number) = name.parse::<u32>() {
            self.next_unnamed = u64::from(number) + 1;
        }
        name
    }
}

impl Module {
    /// Reads LLVM IR. What is valid but not modelled is reported only when a function that needs it is compiled.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let module = Parser::new(text).and_then(|mut parser| parser.module()).map_err(|fault| fault.locate(text))?;
        Ok(Self { source: text.to_owned(), ..module })
    }
}

impl<'a> Parser<'a> {
    pub(super) fn module(&mut self) -> Parsed<Module> {
        let mut module = Module::default();
        while self.peek().kind != Kind::End {
            if !self.at_entity() {
                return Err(self.expected("a definition or a declaration"));
            }
            let first = self.next();
            if first.text == "define" {
                let function = self.function(first)?;
                let name = &function.signature.name;
                if module.function_numbers.insert(name.clone(), module.functions.len()).is_some() {
                    let error = Error::input(format!("`@{name}` is defined twice"));
                    return Err(Fault { error, span: function.span });
                }
                module.functions.push(function);
                continue;
            }
            let start = self.position;
            if first.text == "target" && self.eat("triple") {
                self.expect("=")?;
                module.triple = Some(self.take(Kind::String, "a string")?.name());
            } else if first.kind == Kind::Global {
                let global = self.global()?;
                module.globals.insert(first.name(), global);
            } else if first.text == "declare" {
                // What cannot be read of one matters only to a function that calls it.
                let declared = self.declaration().ok().flatten();
                module.declarations.extend(declared.map(|function| (function.signature.name.clone(), function)));
                self.position = start;
            }
            while !self.at_entity() && self.peek().kind != Kind::End {
                self.skip()?;
            }
            module.mentions.extend(self.names_since(start, Kind::Global));
        }
        Ok(module)
    }

    pub(super) fn at_entity(&self) -> bool {
        let (token, after) = (self.peek(), self.peek_at(1));
        match token.kind {
            Kind::Local | Kind::Global | Kind::Metadata | Kind::LinkerName => after.text == "=",
            _ if token.text == "target" => after.kind == Kind::Word,
            _ => matches!(
                token.text,
                "define" | "declare" | "attributes" | "source_filename" | "module" | "uselistorder" | "uselistorder_bb"
            ),
        }
    }

    fn global(&mut self) -> Parsed<Global> {
        self.expect("=")?;
        self.scope = Scope::default();
        // These leave the content to the linker or the loader.
        const REPLACEABLE: [&str; 5] = ["external", "extern_weak", "weak", "linkonce", "externally_initialized"];
        let (mut is_known, is_local) = (true, matches!(self.peek().text, "internal" | "private"));
        while !matches!(self.peek().text, "global" | "constant" | "alias" | "ifunc") {
            is_known &= !REPLACEABLE.contains(&self.take(Kind::Word, "`global` or `constant`")?.text);
            self.skip_arguments()?;
        }
        let (kind, start) = (self.next().text, self.position);
        let mut global = Global { content: None, ty: None, is_local };
        if kind == "constant" && is_known {
            global.content = tolerate_unsupported(self.operand())?.ok();
            self.scope.locals.check_defined()?;
        } else if matches!(kind, "global" | "constant") {
            global.ty = tolerate_unsupported(self.ty())?.ok().filter(|ty| ty.unmodelled_part().is_none());
        }
        self.position = start;
        Ok(global)
    }

    /// Nothing for an intrinsic.
    fn declaration(&mut self) -> Parsed<Option<Function>> {
        while self.peek().kind == Kind::Metadata {
            self.next();
            self.metadata()?;
        }
        let mut prefix = self.attributes()?;
        let convention = std::mem::take(&mut prefix.convention);
        let (result, result_promises) = prefix.into_param(String::new(), self.ty()?);
        let name = self.take(Kind::Global, "a function's name")?;
        if name.text.starts_with("@llvm.") {
            return Ok(None);
        }
        self.expect("(")?;
        let params = self.list(")", |parser| {
            let ty = parser.modelled_type()?;
            let param = parser.attributes()?.into_param(String::new(), ty);
            if parser.peek().kind == Kind::Local {
                parser.next();
            }
            Ok(param)
        })?;
        let (params, param_promises) = params.into_iter().unzip();
        let signature = Signature {
            name: name.name(),
            convention,
            params,
            result,
            attributes: self.function_attributes()?,
            is_local: false,
        };
        let body = Err(name.unsupported("a function without a body"));
        Ok(Some(Function {
            signature,
            span: name.span(),
            extent: Extent::default(),
            param_promises,
            result_promises,
            body,
        }))
    }

    fn function(&mut self, define: Token<'a>) -> Parsed<Function> {
        let is_local = matches!(self.peek().text, "internal" | "private");
        self.scope = Scope::default();
        let mut prefix = self.marked_attributes(Self::attributes)?;
        let convention = std::mem::take(&mut prefix.convention);
        let (result, result_promises) = prefix.into_param(String::new(), self.ty()?);
        let name = self.take(Kind::Global, "a function's name")?;
        self.expect("(")?;
        let params = self.list(")", |parser| {
            let first = parser.peek();
            if parser.eat("...") {
                return Ok(None);
            }
            let ty = parser.value_type()?;
            let attributes = parser.marked_attributes(Self::attributes)?;
            let given = (parser.peek().kind == Kind::Local).then(|| parser.next());
            let name = parser.scope.name(given);
            parser.scope.define_local(name.clone(), given.unwrap_or(first), &ty)?;
            Ok(Some(attributes.into_param(name, ty)))
        })?;
        let is_variadic = params.iter().any(Option::is_none);
        let (mut params, param_promises): (Vec<_>, _) = params.into_iter().flatten().unzip();

        let suffix = self.peek();
        let mut attributes = self.function_attributes()?;
        while self.peek().kind == Kind::Metadata {
            if self.next().text == "!reqd_work_group_size" {
                let sizes: Vec<_> = self.metadata_integers()?.iter().map(ToString::to_string).collect();
                attributes.push(("reqd_work_group_size".to_owned(), sizes.join(",")));
            } else {
                self.metadata()?;
            }
        }
        self.mark(suffix, || Mark::Attributes);

        let (start, brace) = (self.position, self.peek().span().start);
        self.expect("{")?;
        let body = match result.ty.unmodelled_part() {
            Some(part) => Err(name.unsupported(format_args!("type `{part}`"))),
            None if is_variadic => Err(name.unsupported("a variadic function")),
            None => tolerate_unsupported(self.body(&result.ty))?,
        };
        if body.is_err() {
            self.position = start;
            self.skip()?;
        }
        let mentioned = self.names_since(start, Kind::Local);
        let mentions = self.names_since(start, Kind::Global);
        let extent = Extent { whole: self.span_from(define), body: brace, is_local, mentions };
        params.iter_mut().for_each(|param| param.used = mentioned.contains(&param.name));
        let signature = Signature { name: name.name(), convention, params, result, attributes, is_local };
        Ok(Function { signature, span: name.span(), extent, param_promises, result_promises, body })
    }

    fn body(&mut self, result: &Type) -> Parsed<Body> {
        let mut blocks = Vec::new();
        while blocks.is_empty() || !self.eat("}") {
            let first = self.peek();
            // The order of a value's uses has no bearing on what the function means.
            if !blocks.is_empty() && self.eat("uselistorder") {
                while !self.eat(",") {
                    self.skip()?;
                }
                self.skip()?;
                continue;
            }
            let label = (first.kind == Kind::Label).then(|| self.next());
            let name = self.scope.name(label);
            let number = self.scope.blocks.define(name, first)?;
            blocks.resize_with(blocks.len().max(number + 1), Vec::new);
            blocks[number] = self.block(result)?;
        }
        self.scope.locals.check_defined()?;
        self.scope.blocks.check_defined()?;
        let mut body = Body { blocks, locals: self.scope.types.len() };
        body.promote_allocas();
        Ok(body)
    }

    fn block(&mut self, result: &Type) -> Parsed<Vec<Instruction>> {
        let mut block: Vec<Instruction> = Vec::new();
        loop {
            while self.peek().kind == Kind::DebugRecord {
                self.next();
                self.skip_arguments()?;
            }
            let first = self.peek();
            let given = (first.kind == Kind::Local).then(|| self.next());
            if given.is_some() {
                self.expect("=")?;
            }
            let mut operation = self.instruction()?;
            let span = self.span_from(first);
            self.attachments(&mut operation.promises)?;
            self.mark(first, || Mark::Instruction);
            let local = match (&operation.ty, given) {
                (Type::Void, None) => None,
                (Type::Void, Some(name)) => return Err(name.invalid("this instruction has no result to name")),
                (ty, _) => {
                    let name = self.scope.name(given);
                    Some(self.scope.define_local(name, first, ty)?)
                }
            };
            let is_phi = |opcode: &Opcode| matches!(opcode, Opcode::Phi(_));
            if is_phi(&operation.opcode) && block.last().is_some_and(|last| !is_phi(&last.operation.opcode)) {
                return Err(first.invalid("a phi must be at the top of its block"));
            }
            let returned = operation.operands.first().map_or(&Type::Void, |operand| &operand.ty);
            if matches!(operation.opcode, Opcode::Return) && returned != result {
                return Err(first.invalid(format!("the function returns `{result}`, not `{returned}`")));
            }
            let ends_block = matches!(operation.opcode, Opcode::Branch { .. } | Opcode::Return | Opcode::Unreachable);
            block.push(Instruction { result: local, operation, span });
            if ends_block {
                return Ok(block);
            }
        }
    }
}

/// Fails for bad input, but keeps what is merely unsupported for later.
fn tolerate_unsupported<T>(parsed: Parsed<T>) -> Parsed<Parsed<T>> {
    match parsed {
        Err(fault) if fault.error.kind() == ErrorKind::Input => Err(fault),
        other => Ok(other),
    }
}
