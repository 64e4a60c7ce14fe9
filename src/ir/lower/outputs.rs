//! What a function gives: its results and aims, and a record of which of its outputs were ever defined.

use super::Lowering;
use super::scalar::Scalar;
use crate::error::Result;
use crate::ir::boundaries::Solver;
use crate::ir::syntax::Instruction;
use crate::ir::{NamedValue, Output, Reference};
use crate::term::{Column, Format, Op, Program, Sign, Sink};

/// Past this many, comparisons get no aims.
const MAX_AIMS: usize = 256;

impl<'g> Lowering<'g> {
    /// Makes `leaf` the next leaf of the results. `format` is that of its type.
    pub(in crate::ir) fn result(&mut self, leaf: Scalar<'g>, format: Option<Format>) {
        self.facts.result_formats.push(format.or(leaf.format()));
        self.result_words += self.output(leaf, self.result_words);
    }

    /// Makes the words of `leaf` the results from word `first` on, and gives their number.
    /// If any bit may be defined, so are the zeros above it.
    fn output(&mut self, leaf: Scalar<'g>, first: usize) -> usize {
        let mut leaf = leaf.exposed();
        if leaf.has_latitude() {
            let actual = self.actual(first, leaf.bits());
            leaf = self.follow(leaf, actual, self.mask);
        }
        self.note_output(
            Some(Sink::Result(first)),
            self.mask,
            &[(leaf.value, leaf.undefined | leaf.poison.spread(leaf.bits()))],
        );
        let leaf = leaf.poison_if(!self.mask);
        let is_unknown = (leaf.poison | leaf.undefined.equals(leaf.undefined.ones())).spread(32);
        for (word, start) in (first..).zip((0..leaf.bits()).step_by(32)) {
            let defined = !(leaf.undefined.field(start, 32) | is_unknown);
            self.graph.effect(Op::Output(Sink::Result(word)), &[leaf.value.field(start, 32), defined]);
        }
        leaf.bits().div_ceil(32) as usize
    }

    /// Notes a result, or else a store, of some values with their undefined bits, in the elements of `mask`.
    pub(super) fn note_output(&mut self, sink: Option<Sink>, mask: Column<'g>, parts: &[(Column<'g>, Column<'g>)]) {
        // What is plainly `undef` or `poison` asks for nothing.
        let is_void =
            |(value, undefined): &&(Column, Column)| value.as_constant().is_some() && (!*undefined).is_never_set();
        let (never, mut parts) = (self.graph.zero(1), parts.iter().filter(|part| !is_void(part)).peekable());
        if mask.is_never_set() || parts.peek().is_none() {
            return;
        }
        let (some, not_all) = parts.fold((never, never), |(some, not_all), &(_, undefined)| {
            (some | undefined.differs(undefined.ones()), not_all | undefined.any())
        });
        if !((!some | !self.mask).is_never_set() && not_all.is_never_set()) {
            self.graph.effect(Op::Defined(self.facts.outputs.len()), &[mask & some, mask & not_all]);
            self.facts.outputs.push(match sink {
                Some(Sink::Result(word)) => Output::Result(word),
                _ => Output::Instruction(self.position),
            });
        }
    }

    /// Lists the value that an instruction gives, if values are to be listed.
    pub(super) fn name_result(&mut self, instruction: &Instruction, leaves: &[Scalar<'g>]) {
        let module = self.module;
        let line = || module.source[instruction.span.clone()].split(" = ").next().unwrap_or("").trim().to_owned();
        self.name_value(line, leaves);
    }

    pub(super) fn name_value(&mut self, name: impl Fn() -> String, leaves: &[Scalar<'g>]) {
        if !self.names_values {
            return;
        }
        for (index, leaf) in leaves.iter().enumerate() {
            let element = if leaves.len() > 1 { format!(".{index}") } else { String::new() };
            for start in (0..leaf.bits()).step_by(32) {
                let bits = (leaf.bits() - start).min(32);
                let word = if leaf.bits() > 32 { format!("[{}:{start}]", start + bits - 1) } else { String::new() };
                let inputs = [self.mask & !leaf.poison, leaf.value.field(start, 32)];
                self.graph.effect(Op::Name(self.facts.named_values.len()), &inputs);
                self.facts.named_values.push(NamedValue { name: format!("{}{element}{word}", name()), bits });
            }
        }
    }

    pub(in crate::ir) fn finish(mut self) -> Result<Reference> {
        self.output_error();
        let (graph, mut words) = (self.graph, 0);
        // One more argument says by how much to miss the boundary.
        let nudge = graph.node(Op::Argument(self.argument_words), 32, &[]);
        for [a, b] in self.boundaries.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            if a.as_constant().is_some() || self.facts.aims.len() >= MAX_AIMS {
                continue;
            }
            for (source, value) in Solver::aims(&self.inputs, a, b + nudge.extend(Sign::Signed, b.bits)) {
                self.facts.aims.push((source, words));
                for start in (0..value.bits).step_by(32) {
                    graph.effect(Op::Output(Sink::Aim(words)), &[value.field(start, 32), graph.zero(32)]);
                    words += 1;
                }
            }
        }
        let nodes = graph.take_nodes();
        let aiming = (words > 0).then(|| Program::new(&nodes, &self.objects, true).ok()).flatten();
        Ok(Reference { program: Program::new(&nodes, &self.objects, false)?, aiming, facts: self.facts })
    }
}
