//! Probes for inline assembly. A listing shows where each statement is, and which registers llc gave its operands.

use super::Call;
use crate::error::{Error, Result};
use crate::ir::Asm;
use crate::load::AsmBlock;
use crate::micro::probe::{Probe, Probes, log};
use crate::micro::{BitSlice, Cell, FUNCTION_END, Micro, Place, Word, scalar, vector};
use crate::timing::AsmInputs;

/// The registers of a statement's inputs, and of its outputs.
type Registers = [Vec<Vec<BitSlice>>; 2];

fn unclear() -> Error {
    Error::unsupported("it is unclear which registers the inline assembly uses")
}

/// Whether llc may give the register to inline assembly. It keeps some for the stack, whatever a clobber says.
fn is_free(cell: Cell) -> bool {
    matches!(cell, Cell::Vector(_) | Cell::Scalar(4..32 | 35..88 | scalar::SCC))
        || [0, 1].map(|word| Cell::Scalar(scalar::VCC + word)).contains(&cell)
}

impl Call<'_> {
    /// Each block of the code that may run, with the statements that could have been printed as it.
    fn asm_blocks(&self) -> impl Iterator<Item = (&AsmBlock, Vec<&(Asm, usize)>)> {
        let is_reached = |block: &&AsmBlock| self.usage.reaches(block.instructions.start);
        self.image.assembly.asm_blocks.iter().filter(is_reached).map(|block| {
            let words: Vec<&str> = Asm::words(&block.text).collect();
            (block, self.facts.imports.asm.iter().filter(|(asm, _)| asm.is_printed_as(&words)).collect())
        })
    }

    /// The registers that all of `statements` say they overwrite.
    fn asm_clobbers(&self, statements: &[&(Asm, usize)]) -> Vec<Cell> {
        let Some((first, _)) = statements.first() else { return Vec::new() };
        let shared = first.clobbers.iter().filter(|name| statements.iter().all(|(asm, _)| asm.clobbers.contains(name)));
        let places = shared.filter_map(|name| name.parse::<Place>().ok()?.check(self.target).ok());
        places
            .flat_map(|place| place.slices(self.target))
            .map(|slice| slice.cell)
            .filter(|&cell| is_free(cell))
            .collect()
    }

    /// The registers that inline assembly overwrites.
    pub(super) fn written_by_asm(&self) -> Vec<Cell> {
        let written = |(block, statements): (&AsmBlock, Vec<&(Asm, usize)>)| {
            let outputs = statements.iter().filter_map(|(asm, _)| self.registers(asm, block).ok());
            let outputs = outputs.flat_map(|[_, outputs]| outputs.concat()).map(|slice| slice.cell);
            outputs.chain(self.asm_clobbers(&statements)).collect::<Vec<_>>()
        };
        self.asm_blocks().flat_map(written).collect()
    }

    fn registers(&self, asm: &Asm, block: &AsmBlock) -> Result<Registers> {
        let mut registers = Registers::default();
        for (number, operand) in asm.operands.iter().enumerate().filter(|(_, operand)| !operand.is_immediate()) {
            let home = asm.home_of(number);
            let names = [number, home].map(|number| [format!("${number}"), format!("${{{number}}}")]).concat();
            let mut pairs = Asm::words(&asm.text).zip(Asm::words(&block.text));
            let printed = pairs.find(|(own, _)| names.iter().any(|name| name == own)).map(|(_, printed)| printed);
            let name = printed.or(asm.operands[home].register()).ok_or_else(unclear)?;
            let slices = name.parse::<Place>().map_err(|_| unclear())?.slices(self.target);
            let is_usable = |slice: &BitSlice| match slice.cell {
                // llc goes on using these for the stack.
                Cell::Scalar(32 | 33) if operand.is_output => operand.register().is_none(),
                Cell::Scalar(slot) => !operand.is_output || slot < scalar::EXEC,
                cell => matches!(cell, Cell::Vector(vector::VGPR..)),
            };
            if !slices.iter().all(|slice| is_usable(slice) && slice.bits == 32) {
                return Err(unclear());
            }
            registers[usize::from(operand.is_output)].push(slices);
        }
        Ok(registers)
    }

    /// Whether the instructions of a block change nothing but ordinary registers.
    fn only_computes(&self, block: &AsmBlock) -> bool {
        block.instructions.clone().flat_map(|index| self.image.code.steps(index)).all(|step| {
            let mut steers = false;
            step.visit_words(|_| {}, |word| steers |= word == Word::MODE || Word::EXEC.contains(&word));
            !steers && matches!(step, Micro::Alu(_) | Micro::Pack { .. } | Micro::Unpack { .. })
        })
    }

    /// The instruction that a block without any of its own shares its paths with, and whether it follows that one.
    fn neighbour(&self, block: &AsmBlock) -> Result<(usize, bool)> {
        let (next, symbols, code) = (block.instructions.start, &self.image.assembly.symbols, &self.image.code);
        let (earlier, later) = symbols.split_at(block.symbols);
        let [after_label, before_label] =
            [earlier.last(), later.first()].map(|near| near.is_some_and(|at| at.index == next));
        let jumps = |index: usize| matches!(code.steps(index).last(), Some(Micro::Jump(_) | Micro::FunctionEnd));
        match next.checked_sub(1) {
            _ if !before_label && code.instructions[next] != FUNCTION_END => Ok((next, false)),
            Some(previous) if !after_label && !jumps(previous) => Ok((previous, true)),
            _ => Err(Error::unsupported("inline assembly that is alone in its block is not modelled")),
        }
    }

    /// Adds the probes, and says which registers they read.
    pub(super) fn probe_asm(&self, probes: &mut Probes) -> Result<AsmInputs> {
        let (mut found, mut inputs) = (Vec::new(), Vec::new());
        for (block, statements) in self.asm_blocks() {
            let Some(&(asm, event)) = statements.first() else { continue };
            let registers = self.registers(asm, block)?;
            for (other, own_event) in &statements[1..] {
                if self.registers(other, block)? != registers || asm.is_event() && own_event != event {
                    return Err(unclear());
                }
            }
            if !self.only_computes(block) {
                return Err(Error::unsupported("inline assembly that does more than compute is not modelled"));
            }
            found.extend(statements.iter().map(|(_, event)| *event));
            let [mut before, mut after] = [(); 2].map(|()| Probe::new(self.callee_stack()));
            let slots = || (0..).step_by(log::SLOT as usize);
            self.asm_clobbers(&statements).into_iter().for_each(|cell| after.clobber(cell));
            if asm.is_event() {
                before.open(*event);
                slots().zip(&registers[0]).for_each(|(offset, slices)| before.pass(offset, slices));
                after.resume();
                slots().zip(&registers[1]).for_each(|(offset, slices)| after.give(offset, slices));
            }
            let sites = match block.instructions.clone().last() {
                Some(last) => [(block.instructions.start, false), (last, true)],
                None => match self.neighbour(block) {
                    Ok(site) => [site; 2],
                    Err(error) if asm.is_event() => return Err(error),
                    Err(_) => continue,
                },
            };
            // A statement's own instructions show what they read.
            if block.instructions.is_empty() {
                let read = registers[0].iter().flatten().filter_map(|slice| slice.cell.register());
                inputs.extend(read.map(|register| (sites[0].0, sites[0].1, register)));
            }
            for ((index, follows), probe) in
                sites.into_iter().zip([before, after]).filter(|(_, probe)| !probe.steps.is_empty())
            {
                probes.entry(index).or_default()[usize::from(follows)].extend(probe.steps);
            }
        }
        let is_missing =
            |(asm, event): &(Asm, usize)| (asm.is_event() || asm.has_instructions()) && !found.contains(event);
        match self.facts.imports.asm.iter().any(is_missing) {
            true => {
                Err(Error::unsupported("the code does not show where its inline assembly is, as llc's listings do"))
            }
            false => Ok(inputs),
        }
    }
}
