//! Reading instructions, and checking their types.

use ruint::aliases::U256;

use super::attributes::Attributes;
use super::outline::Mark;
use super::tokens::{Kind, Parser, Token};
use super::{Callee, Opcode, Operand, Operation, Parsed, Promises, Signature, Value};
use crate::error::suggestion;
use crate::ir::imports::Asm;
use crate::ir::operation::{COMPARISONS, Elementwise, Flags, INSTRUCTIONS, find};
use crate::ir::types::Type;

/// The instructions that constant expressions share, beside those of `INSTRUCTIONS`.
const PURE: [&str; 9] = [
    "icmp",
    "fcmp",
    "bitcast",
    "getelementptr",
    "extractelement",
    "insertelement",
    "shufflevector",
    "extractvalue",
    "insertvalue",
];
const IMPURE: [&str; 12] =
    ["alloca", "load", "store", "atomicrmw", "cmpxchg", "fence", "call", "phi", "br", "switch", "ret", "unreachable"];
const UNMODELLED: [&str; 12] = [
    "va_arg",
    "invoke",
    "callbr",
    "indirectbr",
    "landingpad",
    "resume",
    "catchswitch",
    "catchpad",
    "catchret",
    "cleanuppad",
    "cleanupret",
    "ptrtoaddr",
];

fn opcodes<'a>() -> impl Iterator<Item = &'a str> {
    INSTRUCTIONS.iter().map(|&(name, _)| name).chain(PURE).chain(IMPURE).chain(UNMODELLED)
}

pub(super) fn is_opcode(word: &str) -> bool {
    opcodes().any(|opcode| opcode == word)
}

pub(super) fn operation(opcode: Opcode, operands: Vec<Operand>, ty: Type) -> Operation {
    Operation { opcode, flags: Flags::empty(), operands, ty, promises: Promises::default() }
}

/// The type of member `index` of an aggregate, and the number of leaves before it.
fn member(ty: &Type, index: u64) -> Option<(&Type, u64)> {
    match ty {
        Type::Array(count, element) if index < *count => Some((element, index.saturating_mul(element.leaf_count()))),
        Type::Struct { fields, .. } => {
            let field = fields.get(usize::try_from(index).ok()?)?;
            Some((field, fields[..index as usize].iter().map(Type::leaf_count).fold(0, u64::saturating_add)))
        }
        _ => None,
    }
}

/// The type of a `getelementptr`, if its operands suit it.
fn offset_type(source: &Type, operands: &[Operand]) -> Option<Type> {
    let (base, indices) = operands.split_first()?;
    indices.iter().skip(1).try_fold(source, |ty, index| match ty {
        Type::Array(_, element) | Type::Vector(_, element) => Some(&**element),
        _ => member(ty, index.literal()?).map(|(field, _)| field),
    })?;
    let mut lengths = operands.iter().filter_map(|operand| operand.ty.vector_length());
    let length = lengths.next();
    let pointer = base.ty.scalar().clone();
    (base.ty.is_pointer() && indices.iter().all(|index| index.ty.is_integer()) && lengths.all(|n| Some(n) == length))
        .then(|| length.map_or(pointer.clone(), |length| Type::Vector(length, Box::new(pointer))))
}

impl<'a> Parser<'a> {
    pub(super) fn at_tail_marker(&self) -> bool {
        matches!(self.peek().text, "tail" | "musttail" | "notail")
    }

    pub(super) fn instruction(&mut self) -> Parsed<Operation> {
        if self.at_tail_marker() {
            self.next();
        }
        let name = self.take(Kind::Word, "an instruction")?;
        let flags = self.flags();
        let operation = match name.text {
            "alloca" => self.alloca()?,
            "load" | "store" | "atomicrmw" | "cmpxchg" => self.access(name)?,
            "fence" => self.fence()?,
            "call" => self.call()?,
            "phi" => self.phi()?,
            "br" | "switch" => self.branch(name)?,
            "ret" if self.peek().text == "void" && self.peek_at(1).text != "(" => {
                self.next();
                operation(Opcode::Return, Vec::new(), Type::Void)
            }
            "ret" => operation(Opcode::Return, vec![self.operand()?], Type::Void),
            "unreachable" => operation(Opcode::Unreachable, Vec::new(), Type::Void),
            _ => self.pure(name, false)?,
        };
        Ok(Operation { flags, ..operation })
    }

    pub(super) fn constant_expression(&mut self) -> Parsed<Operation> {
        let name = self.next();
        let flags = self.flags();
        Ok(Operation { flags, ..self.pure(name, true)? })
    }

    fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        loop {
            flags |= match self.peek().text {
                "nuw" => Flags::NUW,
                "nsw" => Flags::NSW,
                "exact" => Flags::EXACT,
                "disjoint" => Flags::DISJOINT,
                "nneg" => Flags::NNEG,
                "samesign" => Flags::SAMESIGN,
                "inbounds" => Flags::INBOUNDS | Flags::NUSW,
                "nusw" => Flags::NUSW,
                "nnan" => Flags::NNAN,
                "ninf" => Flags::NINF,
                "nsz" => Flags::NSZ,
                "contract" => Flags::CONTRACT,
                "reassoc" => Flags::REASSOC,
                "arcp" => Flags::ARCP,
                "afn" => Flags::AFN,
                "fast" => Flags::FAST,
                _ => return flags,
            };
            self.next();
        }
    }

    /// Takes a comma that is followed by more than metadata.
    pub(super) fn eat_comma(&mut self) -> bool {
        self.peek_at(1).kind != Kind::Metadata && self.eat(",")
    }

    fn operands(&mut self) -> Parsed<Vec<Operand>> {
        let mut operands = Vec::new();
        while operands.is_empty() || self.eat_comma() {
            self.reject("inrange")?;
            operands.push(self.operand()?);
        }
        Ok(operands)
    }

    fn reject(&self, word: &str) -> Parsed<()> {
        if self.peek().text == word { Err(self.peek().unsupported(format_args!("`{word}`"))) } else { Ok(()) }
    }

    /// An operation with no effects. As a constant it has parentheses, and a type on each operand.
    fn pure(&mut self, name: Token<'a>, is_constant: bool) -> Parsed<Operation> {
        let elementwise =
            match name.text {
                "icmp" | "fcmp" => {
                    let found = find(COMPARISONS, &format!("{}.{}", name.text, self.peek().text));
                    let comparison = found.ok_or_else(|| self.expected("a predicate"))?;
                    self.next();
                    Some(comparison)
                }
                word if UNMODELLED.contains(&word) => return Err(name.unsupported(format_args!("`{word}`"))),
                word if PURE.contains(&word) => None,
                word => Some(find(INSTRUCTIONS, word).ok_or_else(|| {
                    name.invalid(format!("unknown instruction `{word}`{}", suggestion(word, opcodes())))
                })?),
            };
        self.reject("inrange")?;
        if is_constant {
            self.expect("(")?;
        }
        let operation = match (elementwise, name.text) {
            (Some(op), _) => self.elementwise(op, is_constant)?,
            (_, "bitcast") => {
                let (from, to) = self.cast()?;
                let is_sized = to.bits() > 0 && from.ty.bits() == to.bits();
                let keeps_pointers = from.ty.scalar() == to.scalar() || !(from.ty.is_pointer() || to.is_pointer());
                (is_sized && keeps_pointers).then(|| operation(Opcode::Bitcast, vec![from], to))
            }
            (_, "getelementptr") => {
                let source = self.modelled_type()?;
                self.expect(",")?;
                let operands = self.operands()?;
                offset_type(&source, &operands).map(|ty| operation(Opcode::Offset(source), operands, ty))
            }
            (_, "extractvalue" | "insertvalue") => self.member_access(name.text == "insertvalue")?,
            _ => self.vector_operation(name.text)?,
        };
        if is_constant {
            self.expect(")")?;
        }
        operation.ok_or_else(|| name.invalid(format!("`{}` cannot take these types", name.text)))
    }

    /// A type that has a known layout.
    pub(super) fn modelled_type(&mut self) -> Parsed<Type> {
        let first = self.peek();
        let ty = self.value_type()?;
        match ty.unmodelled_part() {
            Some(part) => Err(first.unsupported(format_args!("type `{part}`"))),
            None => Ok(ty),
        }
    }

    fn cast(&mut self) -> Parsed<(Operand, Type)> {
        let from = self.operand()?;
        self.expect("to")?;
        Ok((from, self.modelled_type()?))
    }

    fn elementwise(&mut self, op: Elementwise, is_constant: bool) -> Parsed<Option<Operation>> {
        let (operands, ty) = if let Elementwise::Cast(_) = op {
            self.cast().map(|(from, to)| (vec![from], to))?
        } else {
            let mut operands = vec![self.operand()?];
            for _ in 1..op.arity() {
                self.expect(",")?;
                let is_typed = is_constant || op == Elementwise::Select;
                operands.push(if is_typed { self.operand()? } else { self.operand_of(operands[0].ty.clone())? });
            }
            let last = &operands[op.arity() - 1].ty;
            let ty = match op {
                Elementwise::IntegerCompare(..) | Elementwise::FloatCompare(_) => last.with_scalar(Type::Int(1)),
                _ => last.clone(),
            };
            (operands, ty)
        };
        let types: Vec<_> = operands.iter().map(|operand| &operand.ty).collect();
        Ok(op.accepts(&types, &ty).then(|| operation(Opcode::Elementwise(op), operands, ty)))
    }

    fn vector_operation(&mut self, name: &str) -> Parsed<Option<Operation>> {
        let operands = self.operands()?;
        let types: Vec<_> = operands.iter().map(|operand| &operand.ty).collect();
        let (opcode, ty) = match (name, &types[..]) {
            ("extractelement", [Type::Vector(_, element), Type::Int(_)]) => {
                (Opcode::ExtractElement, (**element).clone())
            }
            ("insertelement", [vector @ Type::Vector(_, element), new, Type::Int(_)]) if **element == **new => {
                (Opcode::InsertElement, (*vector).clone())
            }
            ("shufflevector", [first @ Type::Vector(_, element), second, Type::Vector(count, index)])
                if first == second && **index == Type::Int(32) =>
            {
                (Opcode::Shuffle, Type::Vector(*count, element.clone()))
            }
            _ => return Ok(None),
        };
        Ok(Some(operation(opcode, operands, ty)))
    }

    fn member_access(&mut self, inserts: bool) -> Parsed<Option<Operation>> {
        let mut operands = vec![self.operand()?];
        if inserts {
            self.expect(",")?;
            operands.push(self.operand()?);
        }
        self.expect(",")?;
        let (mut ty, mut first_leaf) = (&operands[0].ty, 0usize);
        loop {
            let Some((inner, before)) = member(ty, self.number()?) else { return Ok(None) };
            (ty, first_leaf) = (inner, first_leaf.saturating_add(before as usize));
            if !self.eat_comma() {
                break;
            }
        }
        let (opcode, ty) = match operands.get(1) {
            None => (Opcode::ExtractValue(first_leaf), ty.clone()),
            Some(new) if new.ty == *ty => (Opcode::InsertValue(first_leaf), operands[0].ty.clone()),
            Some(_) => return Ok(None),
        };
        Ok(Some(operation(opcode, operands, ty)))
    }

    fn alloca(&mut self) -> Parsed<Operation> {
        self.reject("inalloca")?;
        let mut ty = self.modelled_type()?;
        let (mut space, mut operands) = (0, Vec::new());
        while self.eat_comma() {
            if self.eat("align") {
                self.alignment()?;
            } else if self.peek().text == "addrspace" {
                space = self.address_space()?;
            } else {
                let count = self.operand()?;
                match count.literal() {
                    Some(count) => {
                        ty = Type::Array(count, Box::new(Type::Array(ty.alloc_size(), Box::new(Type::Int(8)))))
                    }
                    None if matches!(count.ty, Type::Int(_)) => operands.push(count),
                    None => return Err(self.peek().invalid("an alloca's count must be an integer")),
                }
            }
        }
        Ok(operation(Opcode::Alloca(ty), operands, Type::Pointer(space)))
    }

    fn call(&mut self) -> Parsed<Operation> {
        let mut prefix = self.attributes()?;
        let ty = self.ty()?;
        let (name, mut asm, mut pointer) = (self.peek(), None, None);
        match name.kind {
            Kind::Global => _ = self.next(),
            _ if self.eat("asm") => asm = Some(self.inline_asm()?),
            Kind::Local => pointer = Some(self.callee_pointer()?),
            Kind::Word => return Err(name.unsupported("an indirect call of a constant")),
            _ => return Err(name.invalid("expected a function to call")),
        }
        if let Some(part) = ty.unmodelled_part() {
            return Err(name.unsupported(format_args!("type `{part}`, which `{}` returns,", name.text)));
        }
        self.expect("(")?;
        let (mut operands, passing): (Vec<_>, Vec<_>) = self.list(")", Self::argument)?.into_iter().unzip();
        let attributes = self.function_attributes()?;
        if self.peek().text == "[" {
            return Err(self.peek().unsupported("an operand bundle"));
        }
        let (result_promises, mut promises) =
            (prefix.promises.clone(), Vec::from_iter(passing.iter().map(|one| one.promises.clone())));
        let site = || {
            let params = passing
                .into_iter()
                .zip(&operands)
                .map(|(one, operand)| one.into_param(String::new(), operand.ty.clone()).0);
            let convention = std::mem::take(&mut prefix.convention);
            let result = prefix.into_param(String::new(), ty.clone()).0;
            Box::new(Signature {
                name: name.name(),
                convention,
                params: params.collect(),
                result,
                attributes,
                is_local: false,
            })
        };
        let opcode = match (asm, pointer, name.name().strip_prefix("llvm.")) {
            (Some(asm), ..) => Opcode::Asm(Box::new(asm)),
            (_, Some(pointer), _) => {
                let callee = Callee::Pointer(site());
                operands.push(pointer);
                promises.push(Promises::default());
                Opcode::Call { callee, promises }
            }
            (.., Some(intrinsic)) => Opcode::Call { callee: Callee::Intrinsic(intrinsic.to_owned()), promises },
            (.., None) => Opcode::Call { callee: Callee::Named(site()), promises },
        };
        Ok(Operation { promises: result_promises, ..operation(opcode, operands, ty) })
    }

    /// A call does not say in which address space its callee is.
    fn callee_pointer(&mut self) -> Parsed<Operand> {
        let name = self.peek();
        self.operand_of(Type::Pointer(0)).map_err(|_| name.unsupported("an indirect call outside address space 0"))
    }

    fn inline_asm(&mut self) -> Parsed<Asm> {
        let mut has_side_effects = false;
        while self.peek().kind == Kind::Word {
            has_side_effects |= self.next().text == "sideeffect";
        }
        let text = self.take(Kind::String, "the assembly")?.name();
        self.expect(",")?;
        Ok(Asm::new(text, &self.take(Kind::String, "constraints")?.name(), has_side_effects))
    }

    fn argument(&mut self) -> Parsed<(Operand, Attributes)> {
        let first = self.peek();
        let ty = self.value_type()?;
        if first.text == "metadata" {
            let is_node = self.peek().text.starts_with('!');
            let text = if is_node { self.metadata()? } else { self.operand().map(|_| String::new())? };
            return Ok((Operand { ty, value: Value::Metadata(text) }, Attributes::default()));
        }
        let attributes = self.attributes()?;
        Ok((self.operand_of(ty)?, attributes))
    }

    fn block_name(&mut self) -> Parsed<usize> {
        let token = self.take(Kind::Local, "a block's name")?;
        let number = self.scope.use_block(token);
        self.mark(token, || Mark::Label(number));
        Ok(number)
    }

    fn label(&mut self) -> Parsed<usize> {
        self.expect("label")?;
        self.block_name()
    }

    fn phi(&mut self) -> Parsed<Operation> {
        let ty = self.modelled_type()?;
        let (mut operands, mut blocks) = (Vec::new(), Vec::new());
        while self.eat("[") {
            operands.push(self.operand_of(ty.clone())?);
            self.expect(",")?;
            blocks.push(self.block_name()?);
            self.expect("]")?;
            if !self.eat_comma() {
                break;
            }
        }
        Ok(operation(Opcode::Phi(blocks), operands, ty))
    }

    fn branch(&mut self, name: Token<'a>) -> Parsed<Operation> {
        if name.text == "br" && self.peek().text == "label" {
            return Ok(operation(Opcode::Branch { targets: vec![self.label()?] }, Vec::new(), Type::Void));
        }
        let first = self.peek();
        let mut operands = vec![self.operand()?];
        let ty = operands[0].ty.clone();
        if !matches!((name.text, &ty), ("br", Type::Int(1)) | ("switch", Type::Int(_))) {
            return Err(first.invalid(format!("`{}` cannot test a value of type `{ty}`", name.text)));
        }
        self.expect(",")?;
        let mut targets = vec![self.label()?];
        if name.text == "br" {
            self.expect(",")?;
            targets.insert(0, self.label()?);
            operands.push(Operand { ty, value: Value::Bits(U256::ONE) });
        } else {
            self.expect("[")?;
            while !self.eat("]") {
                self.expect(&ty.to_string())?;
                operands.push(Operand { ty: ty.clone(), value: Value::Bits(self.literal_of(&ty)?) });
                self.expect(",")?;
                targets.push(self.label()?);
            }
        }
        Ok(operation(Opcode::Branch { targets }, operands, Type::Void))
    }
}
