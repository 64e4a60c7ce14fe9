//! Control flow. Every block runs for all elements, under a mask, and phis become selects.
//!
//! Only variables cross a loop's boundary, because an element that has left must keep its values
//! while the others go round again.

use super::cfg::Cfg;
use super::scalar::Scalar;
use super::whole_wave::{self, Part};
use super::{Leaves, Lowering};
use crate::error::{Error, Result};
use crate::ir::Needs;
use crate::ir::syntax::{Body, Function, Instruction, Opcode, Operand, Operation};
use crate::memory::Trouble;
use crate::term::{Column, Format, Op};

const MAX_CALL_DEPTH: usize = 24;

/// The elements that take an edge, and the values that they bring: the phis', or the result.
#[derive(Clone)]
struct Edge<'g> {
    mask: Column<'g>,
    values: Leaves<'g>,
}

#[derive(Clone)]
struct Local<'g> {
    block: usize,
    leaves: Leaves<'g>,
    /// In a loop, variables that hold each element's latest value.
    latest: Leaves<'g>,
}

/// One call of a function.
pub(super) struct Frame<'g> {
    body: &'g Body,
    cfg: Cfg,
    block: usize,
    locals: Vec<Option<Local<'g>>>,
    whole_wave: Vec<Part>,
    /// For each block, the edges into it so far. One that loops or is left by a loop has just one, of variables.
    arrivals: Vec<Vec<Edge<'g>>>,
    returns: Vec<Edge<'g>>,
}

fn read(column: Column<'_>) -> Column<'_> {
    if column.as_constant().is_some() { column } else { column.read() }
}

fn assign<'g>(variables: &[Scalar<'g>], mask: Column<'g>, values: &[Scalar<'g>]) {
    let pair = |(to, from): (&Scalar<'g>, &Scalar<'g>)| {
        to.columns().into_iter().zip(from.columns()).chain(to.latitude_pairs(*from))
    };
    let pairs = variables.iter().zip(values).flat_map(pair);
    pairs.filter(|(to, _)| to.as_constant().is_none()).for_each(|(to, from)| to.assign(mask, from));
}

fn merge(edges: Vec<Edge<'_>>) -> Option<Edge<'_>> {
    edges.into_iter().reduce(|others, edge| Edge {
        mask: others.mask | edge.mask,
        values: edge.values.iter().zip(others.values).map(|(&a, b)| Scalar::choose(edge.mask, a, b)).collect(),
    })
}

impl<'g> Frame<'g> {
    pub(super) fn local(&self, number: usize) -> Result<Leaves<'g>> {
        match &self.locals[number] {
            Some(local) if self.cfg.dominates(local.block, self.block) => {
                Ok(match self.cfg.leaves_loop(local.block, self.block) {
                    true if self.whole_wave[number] == Part::Computed => {
                        return Err(Error::unsupported(
                            "a value of whole-wave mode that leaves a loop is not modelled",
                        ));
                    }
                    true => local.latest.iter().map(|leaf| leaf.map(read)).collect(),
                    false => local.leaves.clone(),
                })
            }
            _ => Err(Error::input("an operand is not defined on every path to here")),
        }
    }

    fn phis(&self, block: usize) -> impl Iterator<Item = (&'g Instruction, &'g [usize])> + use<'g> {
        self.body.blocks[block].iter().map_while(|instruction| match &instruction.operation.opcode {
            Opcode::Phi(sources) => Some((instruction, &sources[..])),
            _ => None,
        })
    }

    fn arrives_by_variables(&self, block: usize) -> bool {
        self.cfg.is_header(block) || self.cfg.predecessors[block].iter().any(|&from| self.cfg.leaves_loop(from, block))
    }
}

impl<'g> Lowering<'g> {
    /// Lowers a call of `function` in place, under the present mask.
    pub(super) fn inline(&mut self, function: &'g Function, args: Vec<Leaves<'g>>) -> Result<Leaves<'g>> {
        let signature = &function.signature;
        let body = function.body.as_ref().map_err(|fault| fault.clone().locate(&self.module.source))?;
        if self.callers.len() == MAX_CALL_DEPTH {
            return Err(Error::unsupported(format!("calls nest deeper than {MAX_CALL_DEPTH}")));
        }
        self.spend(body.locals + body.blocks.len())?;
        let mut frame = Frame {
            body,
            cfg: Cfg::new(body)?,
            block: 0,
            locals: vec![None; body.locals],
            whole_wave: whole_wave::parts(body),
            arrivals: vec![Vec::new(); body.blocks.len()],
            returns: Vec::new(),
        };
        for (number, leaves) in args.into_iter().enumerate() {
            let leaves = self.promise(&function.param_promises[number], &signature.params[number].ty, leaves);
            self.name_value(|| format!("%{}", signature.params[number].name), &leaves);
            self.define(&mut frame, number, leaves);
        }
        let (mask, rules) = (self.mask, self.float_rules);
        frame.arrivals[0].push(Edge { mask, values: Vec::new() });
        self.callers.push(&signature.name);
        self.float_rules = rules.within(signature, &self.options.attributes);
        self.blocks(&mut frame)?;
        self.callers.pop();
        (self.mask, self.float_rules) = (mask, rules);
        let result = match merge(frame.returns) {
            Some(edge) => edge.values,
            None => self.filled(&signature.result.ty, |zero| zero)?,
        };
        Ok(self.promise(&function.result_promises, &signature.result.ty, result))
    }

    fn blocks(&mut self, frame: &mut Frame<'g>) -> Result<()> {
        let order = std::mem::take(&mut frame.cfg.order);
        for (position, &block) in order.iter().enumerate() {
            frame.block = block;
            self.enter(frame);
            for instruction in &frame.body.blocks[block][frame.phis(block).count()..] {
                self.instruction(frame, instruction).map_err(|error| self.locate(error, &instruction.span))?;
            }
            let next_loops = order.get(position + 1).map_or(&[][..], |&next| &frame.cfg.loops[next]);
            for header in frame.cfg.loops[block].iter().rev().filter(|header| !next_loops.contains(header)) {
                self.graph.effect(Op::Repeat, &[frame.arrivals[*header][0].mask.read()]);
                self.loop_depth -= 1;
            }
        }
        Ok(())
    }

    /// Sets the mask and the phis of the present block.
    fn enter(&mut self, frame: &mut Frame<'g>) {
        let block = frame.block;
        if frame.cfg.is_header(block) {
            self.graph.effect(Op::LoopStart, &[]);
            self.loop_depth += 1;
        }
        let Some(Edge { mut mask, mut values }) = merge(frame.arrivals[block].clone()) else { return };
        if frame.arrives_by_variables(block) {
            let waiting = mask;
            mask = waiting.read();
            waiting.assign(mask, mask.zero());
            values = values.iter().map(|leaf| leaf.map(read)).collect();
        }
        self.mask = mask;
        if frame.cfg.is_header(block) {
            self.count_iteration();
        }
        let mut values = values.into_iter();
        for (phi, _) in frame.phis(block) {
            let Operation { ty, flags, .. } = &phi.operation;
            let leaves = values.by_ref().take(ty.leaf_count() as usize).collect();
            let leaves = self.relax_floats(*flags, ty, leaves);
            self.name_result(phi, &leaves);
            phi.result.into_iter().for_each(|number| self.define(frame, number, leaves.clone()));
        }
    }

    /// Starts an iteration of a loop, without the elements that have had too many.
    pub(super) fn count_iteration(&mut self) {
        let count = self.iterations.read();
        self.iterations.assign(self.mask, count + count.like(1u8));
        self.facts.needs |= Needs::LOOPS;
        self.skip_for(Trouble::LIMIT, count.equals(self.max_iterations));
        self.mask = self.running();
    }

    fn define(&mut self, frame: &mut Frame<'g>, number: usize, mut leaves: Leaves<'g>) {
        if frame.whole_wave[number] == Part::Enters {
            let is_off = !self.running();
            leaves
                .iter_mut()
                .for_each(|leaf| *leaf = Scalar { poison: leaf.poison & !is_off, ..*leaf }.undefined_if(is_off));
        }
        let mut latest = Vec::new();
        if !frame.cfg.loops[frame.block].is_empty() {
            let hold = |column: Column<'g>| column.as_constant().map_or_else(|| self.variable(column.bits), |_| column);
            latest.extend(leaves.iter().map(|leaf| leaf.map(hold)));
            assign(&latest, self.mask, &leaves);
        }
        frame.locals[number] = Some(Local { block: frame.block, leaves, latest });
    }

    fn instruction(&mut self, frame: &mut Frame<'g>, instruction: &'g Instruction) -> Result<()> {
        let operation = &instruction.operation;
        self.position = instruction.span.start;
        match &operation.opcode {
            Opcode::Branch { targets } => self.branch(frame, &operation.operands, targets)?,
            Opcode::Return => {
                let values = self.operands(Some(frame), &operation.operands)?.concat();
                frame.returns.push(Edge { mask: self.mask, values });
            }
            Opcode::Unreachable => self.skip_if(self.graph.ones(1)),
            Opcode::Alloca(_) if !frame.cfg.loops[frame.block].is_empty() => {
                return Err(Error::unsupported("an alloca in a loop is not modelled"));
            }
            _ => {
                self.is_whole_wave =
                    instruction.result.is_some_and(|number| frame.whole_wave[number] == Part::Computed);
                let opened = self.opened_events;
                let leaves = self.operation(Some(frame), operation)?;
                if self.opened_events > opened
                    && instruction.result.is_some_and(|number| frame.whole_wave[number] != Part::None)
                {
                    return Err(Error::unsupported("a call or inline assembly in whole-wave mode is not modelled"));
                }
                self.is_whole_wave = false;
                if let Some(number) = instruction.result {
                    self.name_result(instruction, &leaves);
                    self.define(frame, number, leaves);
                }
            }
        }
        self.has_released =
            matches!(operation.opcode, Opcode::Fence { releases: true, .. }) && !operation.promises.narrows_fence;
        Ok(())
    }

    fn branch(&mut self, frame: &mut Frame<'g>, operands: &'g [Operand], targets: &[usize]) -> Result<()> {
        let operands = self.operands(Some(frame), operands)?.concat();
        let mut rest = self.mask;
        if let Some((tested, cases)) = operands.split_first() {
            self.skip_if(tested.is_unusable());
            if tested.bits() > 1 {
                self.note_narrow_use(tested.value);
            }
            for (case, &target) in cases.iter().zip(&targets[1..]) {
                self.note_boundary(tested.value, case.value);
                let taken = rest & tested.value.equals(case.value);
                rest = rest ^ taken;
                self.follow_edge(frame, taken, target)?;
            }
        }
        self.follow_edge(frame, rest, targets[0])
    }

    fn follow_edge(&mut self, frame: &mut Frame<'g>, mask: Column<'g>, target: usize) -> Result<()> {
        let mut values = Vec::new();
        for (phi, sources) in frame.phis(target) {
            let incoming = sources.iter().position(|&source| source == frame.block);
            let incoming = incoming.ok_or_else(|| Error::input("this phi has no value for one of its predecessors"));
            let leaves = incoming.and_then(|index| self.operand(Some(frame), &phi.operation.operands[index]));
            values.extend(leaves.map_err(|error| self.locate(error, &phi.span))?);
        }
        if !frame.arrives_by_variables(target) {
            frame.arrivals[target].push(Edge { mask, values });
            return Ok(());
        }
        self.found.carried = values.iter().fold(self.found.carried, |shape, leaf| shape.or(leaf.shape()));
        if frame.arrivals[target].is_empty() {
            let types = frame.phis(target).flat_map(|(phi, _)| phi.operation.ty.leaves());
            let variables = types.zip(&values).map(|(ty, leaf)| {
                let variable = |column: Column<'g>| self.variable(column.bits);
                let mut variables = Scalar { latitude: None, ..*leaf }.map(variable);
                if let Some(format) = Format::of(&ty) {
                    variables = variables.with_latitude_variables(format, self.assumed.carried, variable);
                }
                if ty.is_pointer() { variables } else { Scalar { object: leaf.object.zero(), ..variables } }
            });
            let edge = Edge { mask: self.variable(1), values: variables.collect() };
            frame.arrivals[target].push(edge);
        }
        let waiting = &frame.arrivals[target][0];
        waiting.mask.assign(mask, mask.ones());
        assign(&waiting.values, mask, &values);
        Ok(())
    }
}
