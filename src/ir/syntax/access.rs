//! Reading the instructions that reach memory.

use super::instructions::operation;
use super::tokens::{Parser, Token};
use super::{Access, Opcode, Operation, Parsed, Update};
use crate::ir::types::Type;
use crate::memory::Order;

const BOTH: Order = Order::ACQUIRE.union(Order::RELEASE);

const ORDERINGS: [(&str, Order); 6] = [
    ("unordered", Order::empty()),
    ("monotonic", Order::empty()),
    ("acquire", Order::ACQUIRE),
    ("release", Order::RELEASE),
    ("acq_rel", BOTH),
    ("seq_cst", BOTH.union(Order::SEQUENTIAL)),
];

/// The operations of `atomicrmw`.
const UPDATES: [(&str, Update); 21] = [
    ("xchg", Update::Exchange),
    ("nand", Update::Nand),
    ("uinc_wrap", Update::IncrementWrapping),
    ("udec_wrap", Update::DecrementWrapping),
    ("usub_cond", Update::SubtractIfEnough),
    ("add", Update::Apply("add")),
    ("sub", Update::Apply("sub")),
    ("and", Update::Apply("and")),
    ("or", Update::Apply("or")),
    ("xor", Update::Apply("xor")),
    ("umax", Update::Apply("umax")),
    ("umin", Update::Apply("umin")),
    ("fadd", Update::Apply("fadd")),
    ("fsub", Update::Apply("fsub")),
    ("max", Update::Apply("smax")),
    ("min", Update::Apply("smin")),
    ("usub_sat", Update::Apply("usub.sat")),
    ("fmax", Update::Apply("maxnum")),
    ("fmin", Update::Apply("minnum")),
    ("fmaximum", Update::Apply("maximum")),
    ("fminimum", Update::Apply("minimum")),
];

impl<'a> Parser<'a> {
    /// Reads a scope and orderings. Also says whether the scope holds the whole workgroup.
    fn ordering(&mut self) -> Parsed<(Order, bool)> {
        let mut scope = "";
        if self.eat("syncscope") {
            scope = self.peek_at(1).text.trim_matches('"');
            self.skip_arguments()?;
        }
        let reach = scope.trim_end_matches("one-as").trim_end_matches('-');
        let mut order = Order::empty();
        order.set(Order::ONE_SPACE, reach != scope);
        // An unordered atomic is only whole, and need never be seen.
        order.set(Order::WIDE, matches!(reach, "" | "agent") && self.peek().text != "unordered");
        while let Some(&(_, more)) = ORDERINGS.iter().find(|(name, _)| *name == self.peek().text) {
            order |= more;
            self.next();
        }
        Ok((order, order.contains(Order::WIDE) || reach == "workgroup"))
    }

    pub(super) fn fence(&mut self) -> Parsed<Operation> {
        let (order, holds_workgroup) = self.ordering()?;
        let releases = holds_workgroup && order & (Order::RELEASE | Order::ONE_SPACE) == Order::RELEASE;
        Ok(operation(Opcode::Fence { releases, order }, Vec::new(), Type::Void))
    }

    pub(super) fn access(&mut self, name: Token<'a>) -> Parsed<Operation> {
        let atomic = self.eat("atomic") || !matches!(name.text, "load" | "store");
        self.eat("weak");
        let volatile = self.eat("volatile");
        let mut update = Update::CompareExchange;
        if name.text == "atomicrmw" {
            let found = UPDATES.iter().find(|(known, _)| *known == self.peek().text);
            update = found.ok_or_else(|| self.expected("an atomic operation"))?.1;
            self.next();
        }
        let loaded = (name.text == "load").then(|| self.modelled_type()).transpose()?;
        let mut operands = Vec::new();
        let count = match name.text {
            "load" => 1,
            "cmpxchg" => 3,
            _ => 2,
        };
        while operands.len() < count {
            if loaded.is_some() || !operands.is_empty() {
                self.expect(",")?;
            }
            let (first, ty) = (self.peek(), self.modelled_type()?);
            let is_address = operands.len() == usize::from(name.text == "store");
            if is_address && !matches!(ty, Type::Pointer(_)) {
                return Err(first.invalid(format!("expected a pointer, found `{ty}`")));
            }
            operands.push(self.operand_of(ty)?);
        }
        let (order, _) = self.ordering()?;
        let ty = loaded.unwrap_or_else(|| operands[if name.text == "store" { 0 } else { 1 }].ty.clone());
        if atomic && !(ty.bits() >= 8 && ty.bits().is_power_of_two())
            || count == 3 && (operands[2].ty != ty || ty.leaf_count() != 1)
        {
            return Err(name.invalid(format!("`{}` cannot take these types", name.text)));
        }
        let natural = if atomic { ty.store_size() } else { ty.align() };
        let align = if self.eat_comma() { self.expect("align").and_then(|()| self.alignment())? } else { natural };
        let access = Access { align, volatile, order: if atomic { order | Order::ATOMIC } else { Order::empty() } };
        Ok(match name.text {
            "load" => operation(Opcode::Load(access), operands, ty),
            "store" => operation(Opcode::Store(access), operands, Type::Void),
            "atomicrmw" => operation(Opcode::Atomic(update, access), operands, ty),
            _ => {
                let result = Type::Struct { fields: vec![ty, Type::Int(1)], packed: false };
                operation(Opcode::Atomic(update, access), operands, result)
            }
        })
    }
}
