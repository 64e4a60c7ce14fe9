//! Ties a function's IR to its code: where arguments go, and where results and effects are found.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use ruint::aliases::U256;

use super::Ir;
use super::registers::{Bank, Leaf, leaves};
use crate::alu::{Func, Mode};
use crate::error::{Error, Result};
use crate::isa::{Action, Segment};
use crate::program::{Binding, Contract, Effects, Image, Oracle, Program, STACK_POINTER, Setting, segment};
use crate::reference::{Param, Signature, Type};
use crate::simd::SimdLevel;
use crate::target::{Features, Generation, Target};
use crate::wave::micro::{Micro, Word, scalar, vector};
use crate::wave::{Cell, HwregBank, Place, Storage, address};

/// What a lane's own buffer is apart from the next lane's, behind a pointer in VGPRs.
const LANE_BUFFER: u64 = 0x400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Convention {
    Kernel,
    Shader,
    Function,
    /// `amdgpu_gfx`.
    Graphics,
}

pub(super) struct Call<'a> {
    ir: &'a Ir,
    pub image: &'a Image,
    pub entry: usize,
    pub target: Target,
    pub triple: &'a str,
    pub signature: &'a Signature,
    reachable: Vec<usize>,
    /// The SGPRs that are read before they are written, in the order of the listing.
    pub live_in: BTreeSet<u8>,
    pub settings: Vec<Setting>,
    arguments: Vec<Binding>,
    results: Vec<Binding>,
    buffers: Vec<(String, u64)>,
}

pub(super) fn bind(ir: &Ir, code: &Program, signature: &Signature, flags: &[String]) -> Result<Program> {
    let convention = match &*signature.convention {
        "amdgpu_kernel" | "spir_kernel" => Convention::Kernel,
        "amdgpu_ps" | "amdgpu_cs" | "amdgpu_vs" | "amdgpu_gs" | "amdgpu_hs" | "amdgpu_es" | "amdgpu_ls" => {
            Convention::Shader
        }
        "" | "ccc" | "fastcc" | "coldcc" => Convention::Function,
        "amdgpu_gfx" => Convention::Graphics,
        other => return Err(Error::unsupported(format!("the calling convention `{other}` is not modelled"))),
    };
    let relaxes = |flag: &&String| {
        ["unsafe-fp", "-no-nans", "-no-infs", "-no-signed-zeros", "fp-contract=fast"]
            .iter()
            .any(|part| flag.contains(part))
    };
    if let Some(flag) = flags
        .iter()
        .find(relaxes)
        .filter(|_| ["fadd ", "fsub ", "fmul ", "fcmp "].iter().any(|op| ir.source.text().contains(op)))
    {
        return Err(Error::unsupported(format!("`{flag}` leaves float results open")));
    }
    let (image, target) = (&code.image, code.target());
    let reference = ir.module.compile(&signature.name, target)?;
    // Private functions get a local label.
    let entry = image
        .entry(&signature.name)
        .or_else(|error| image.entry(&format!(".L{}", signature.name)).map_err(|_| error))?;
    let mut program = Program::starting_at(image.clone(), entry, Some(signature.name.clone()));
    let mut reachable = image.code.reachable(entry);
    reachable.sort_unstable_by_key(|&index| index.wrapping_sub(entry));
    let mut call = Call {
        ir,
        image,
        entry,
        target,
        triple: image.assembly.triple.as_deref().or(ir.module.triple()).unwrap_or(""),
        signature,
        live_in: live_in(image, &reachable),
        reachable,
        settings: Vec::new(),
        arguments: Vec::new(),
        results: Vec::new(),
        buffers: Vec::new(),
    };
    if image.descriptor(Some(&signature.name)).is_none() {
        call.provide_mode(convention, flags);
    }
    match convention {
        Convention::Kernel => call.bind_kernel()?,
        Convention::Shader => call.bind_shader()?,
        Convention::Function | Convention::Graphics => call.bind_function(convention)?,
    }
    let mut contract = Contract::new(Oracle::Reference(Box::new(reference)));
    contract.arguments = std::mem::take(&mut call.arguments);
    program.settings = std::mem::take(&mut call.settings);
    call.bind_asm_operands(&contract, &program)?;
    // A result in an SGPR is one for the whole wave, so all lanes must then be alike.
    let uniform = call.results.iter().any(|result| !result.place.has_lanes());
    if uniform
        && contract.oracle.reference().is_some_and(|reference| reference.is_per_lane())
        && convention != Convention::Shader
    {
        return Err(Error::unsupported("a scalar result of a function that tells its lanes apart is not modelled"));
    }
    if uniform {
        program
            .settings
            .iter_mut()
            .filter(|setting| setting.binding.name.is_some())
            .for_each(|pointer| pointer.step = 0);
    }
    contract.effects = Some(Effects {
        preserved: call.preserved(convention),
        lanes: call.lanes(convention),
        is_kernel: convention == Convention::Kernel,
        any_mode: convention != Convention::Kernel && call.only_inspects_mode(),
        buffers: call.buffers,
    });
    contract.results = call.results.into_iter().map(|result| (result, U256::MAX)).collect();
    if let Some(lanes) =
        contract.effects.as_ref().map(|effects| effects.lanes).filter(|&lanes| lanes != target.all_lanes())
    {
        program.settings.push(Setting::new(Place::EXEC, target, lanes));
    }
    program.file = ir.source.path().display().to_string();
    program.contract = Some(Arc::new(contract));
    Ok(program)
}

fn live_in(image: &Image, instructions: &[usize]) -> BTreeSet<u8> {
    let (mut live, mut written) = (BTreeSet::new(), [false; 256]);
    for step in instructions.iter().flat_map(|&index| image.code.steps(index)) {
        let before = written;
        step.visit_words(
            |word| {
                live.extend(if let Word::Scalar(slot) = word {
                    Some(slot).filter(|&slot| !before[usize::from(slot)])
                } else {
                    None
                })
            },
            |word| {
                if let Word::Scalar(slot) = word {
                    written[usize::from(slot)] = true
                }
            },
        );
    }
    live
}

impl Call<'_> {
    fn steps(&self) -> impl Iterator<Item = &Micro> {
        self.reachable.iter().flat_map(|&index| self.image.code.steps(index))
    }

    fn uses_segment(&self, wanted: Segment) -> bool {
        let instructions = self.reachable.iter().map(|&index| self.image.code.instructions[index]);
        instructions.filter_map(|instruction| instruction.op()).any(|op| segment(op.row().action) == Some(wanted))
    }

    /// MODE as the function's attributes, or llc's flags, promise it.
    fn provide_mode(&mut self, convention: Convention, flags: &[String]) {
        let value = |name: &str| {
            self.signature.attribute(name).or_else(|| {
                flags.iter().rev().find_map(|flag| flag.trim_start_matches('-').strip_prefix(name)?.strip_prefix('='))
            })
        };
        let kept = |setting: Option<&str>| {
            let (output, input) = setting.map_or(("", ""), |both| both.split_once(',').unwrap_or((both, both)));
            let keeps = |kind: &str| u32::from(!["preserve-sign", "positive-zero"].contains(&kind));
            keeps(input) | keeps(output) << 1
        };
        let general = value("denormal-fp-math");
        let mut mode =
            Mode::from_bits_retain(kept(value("denormal-fp-math-f32").or(general)) << 4 | kept(general) << 6);
        mode.set(Mode::DX10_CLAMP, value("amdgpu-dx10-clamp") != Some("false"));
        let is_graphics = matches!(convention, Convention::Shader | Convention::Graphics);
        mode.set(Mode::IEEE, value("amdgpu-ieee").map_or(!is_graphics, |ieee| ieee == "true"));
        let bank = HwregBank(self.target);
        if mode.bits() & bank.writable(scalar::MODE) != bank.default_mode() {
            self.settings.push(Setting::new(Cell::Scalar(scalar::MODE), self.target, mode.bits().into()));
        }
    }

    /// Whether the code reads or writes MODE but does no float arithmetic, so that any MODE will do.
    fn only_inspects_mode(&self) -> bool {
        let (mut inspects, mut computes) = (false, false);
        for step in self.steps() {
            step.visit_words(|word| inspects |= word == Word::MODE, |_| {});
            computes |= matches!(step, Micro::Alu(alu) if alu.func.signature().float);
        }
        inspects && !computes
    }

    /// Adds an argument. A pointer is given a buffer, placed so that offsets soon carry into its high word.
    pub fn add_argument(&mut self, binding: Binding, ty: &Type, param: &Param) -> Result<()> {
        match ty {
            _ if binding.pieces.is_empty() => {}
            Type::Pointer(0 | 1 | 4) if param.by_pointer.is_none() => {
                let align = param.align.unwrap_or(1).max(0x100);
                let base = ((self.buffers.len() as u64 + 1) << 36).wrapping_sub(align);
                let step = if binding.place.has_lanes() { LANE_BUFFER.max(align) } else { 0 };
                self.buffers.push((binding.label(), base));
                self.settings.push(Setting::of(binding.clone(), U256::from(base)).stepping(step));
            }
            Type::Pointer(space) if param.used => {
                return Err(Error::unsupported(format!(
                    "a pointer argument into address space {space} is not modelled"
                )));
            }
            _ => {}
        }
        self.arguments.push(binding);
        Ok(())
    }

    fn add_param(&mut self, param: &Param, mut place: impl FnMut(&Leaf) -> Result<Option<Place>>) -> Result<()> {
        for leaf in leaves(&param.name, &param.ty, self.target)? {
            let binding = match place(&leaf)? {
                Some(place) => leaf.bind(place, param, self.target),
                None => Binding { pieces: Vec::new(), ..leaf.bind(Place::EXEC, param, self.target) },
            };
            self.add_argument(binding, &leaf.ty, param)?;
        }
        Ok(())
    }

    /// Zeroes the SGPRs from `first` on in which an entry point may expect a workgroup id or its scratch offset.
    pub fn provide_system_sgprs(&mut self, first: u8) -> Result<()> {
        let takes_address = |&index: &usize| {
            self.image.code.instructions[index].op().is_some_and(|op| op.row().action == Action::GetPc)
        };
        if self.triple.contains("amdpal")
            && self.reachable.iter().any(takes_address)
            && (self.uses_segment(Segment::Buffer) || self.uses_segment(Segment::Scratch))
        {
            return Err(Error::unsupported("a stack that PAL's driver sets up is not modelled"));
        }
        let mut added = BTreeSet::new();
        for step in self.steps() {
            if matches!(step, Micro::Memory(_))
                || matches!(step, Micro::Alu(alu) if matches!(alu.func, Func::AddCarryOut | Func::AddOverflow) && !alu.is_vector())
            {
                step.visit_words(
                    |word| added.extend(if let Word::Scalar(slot) = word { Some(slot) } else { None }),
                    |_| {},
                );
            }
        }
        let wanted = self
            .live_in
            .range(first..first.saturating_add(12))
            .filter(|slot| self.ir.reads_workgroup_id || added.contains(slot));
        self.settings.extend(wanted.map(|&slot| Setting::new(Cell::Scalar(slot), self.target, 0)));
        Ok(())
    }

    fn bind_shader(&mut self) -> Result<()> {
        let (signature, target) = (self.signature, self.target);
        // A pixel shader's unused inputs take no register, and one with no interpolated input gets two for it.
        let is_pixel = signature.convention == "amdgpu_ps";
        let forced = signature.attribute("InitialPSInputAddr").and_then(|value| value.parse::<u32>().ok()).unwrap_or(0);
        let inputs = signature.params.iter().filter(|param| !param.inreg).take(16).enumerate();
        let enabled = inputs.fold(forced, |mask, (index, param)| mask | u32::from(param.used) << index);
        let reserves = is_pixel && (enabled & 0x7f == 0 || enabled & 0xf == 0 && enabled >> 11 & 1 != 0);
        let (mut sgprs, mut vgprs) = (Bank::sgprs(0..44), Bank::new(Bank::vgprs(if reserves { 2 } else { 0 }..136)));
        let (mut input, mut user_sgprs) = (0, 0);
        for param in &signature.params {
            let skipped = is_pixel && !param.inreg && input < 16 && enabled >> input & 1 == 0;
            input += u32::from(!param.inreg);
            self.add_param(param, |leaf| {
                user_sgprs += if param.inreg { leaf.registers() } else { 0 };
                (!skipped).then(|| if param.inreg { sgprs.take(leaf) } else { vgprs.take(leaf) }).transpose()
            })?;
        }
        self.provide_system_sgprs(user_sgprs as u8)?;
        let (mut sgprs, mut vgprs) = (Bank::sgprs(0..44), Bank::new(Bank::vgprs(0..136)));
        for leaf in leaves("result", &signature.result.ty, target)? {
            // Doubles are cut into integers first.
            let bank = if matches!(leaf.ty, Type::Half | Type::Float) { &mut vgprs } else { &mut sgprs };
            self.results.push(leaf.bind(bank.take(&leaf)?, &signature.result, target));
        }
        Ok(())
    }

    /// The SGPRs that take `inreg` arguments, which have moved from one LLVM release to the next.
    fn inreg_sgprs(&self, has_descriptor: bool) -> Result<Option<Vec<u8>>> {
        let mut used = Vec::new();
        for param in self.signature.params.iter().filter(|param| param.inreg) {
            let count: u32 = leaves("", &param.ty, self.target)?.iter().map(Leaf::registers).sum();
            used.extend(std::iter::repeat_n(param.used, count as usize));
        }
        let low = if has_descriptor { 0..0 } else { 0..4 };
        let live: BTreeSet<u8> = self.live_in.range(low.len().abs_diff(4) as u8..30).copied().collect();
        if live.is_empty() {
            // Before LLVM 18 `inreg` had no effect here.
            return Ok((!used.contains(&true)).then(|| (4..30).collect()));
        }
        let layouts = [16, 4, 6].map(|next| low.clone().chain(next..30).take(used.len()).collect::<Vec<u8>>());
        let fitting: Vec<&Vec<u8>> =
            layouts.iter().filter(|layout| live.iter().all(|slot| layout.contains(slot))).collect();
        let exact =
            fitting.iter().find(|layout| layout.iter().zip(&used).all(|(slot, used)| live.contains(slot) == *used));
        let agree =
            |a: &Vec<u8>, b: &Vec<u8>| a.iter().zip(b).all(|(a, b)| a == b || !live.contains(a) && !live.contains(b));
        let only = fitting.first().filter(|first| fitting.iter().all(|other| agree(first, other)));
        exact
            .or(only)
            .map(|layout| Some(layout.to_vec()))
            .ok_or_else(|| Error::unsupported("it is unclear which SGPRs hold the `inreg` arguments"))
    }

    fn bind_function(&mut self, convention: Convention) -> Result<()> {
        let (signature, target) = (self.signature, self.target);
        let flat_stack = target.has(Features::GFX940)
            || target.generation() >= Generation::Gfx11
            || self.uses_segment(Segment::Scratch);
        let sgprs = match convention {
            Convention::Graphics => Some((4..30).collect()),
            _ if signature.params.iter().any(|param| param.inreg) => self.inreg_sgprs(!flat_stack)?,
            _ => None,
        };
        let mut sgprs = sgprs.map(Bank::sgprs);
        // An ordinary function gets its workitem ids in v31.
        let count = if convention == Convention::Function { 31 } else { 32 };
        let stack = address::STACK_POINTER / if flat_stack { 1 } else { target.lanes() as u32 };
        let mut vgprs = Bank::new(
            Bank::vgprs(0..count).chain((0..1024).map(|slot| Storage::Stack { address: stack + 4 * slot, bits: 32 })),
        );
        self.settings.extend(self.image.caller_settings(self.entry));
        if convention == Convention::Function && self.steps().any(|step| reads(step, Word::Vector(vector::VGPR + 31))) {
            self.settings.push(Setting::new(Cell::Vector(vector::VGPR + 31), target, 0).stepping(1));
        }
        if self.ir.reads_workgroup_id && convention == Convention::Function {
            let ttmp = crate::isa::Sgpr::TTMP.0;
            self.settings
                .extend([12, 13, 14, ttmp + 7, ttmp + 9].map(|slot| Setting::new(Cell::Scalar(slot), target, 0)));
        }
        for param in &signature.params {
            let bank = sgprs.as_mut().filter(|_| param.inreg).unwrap_or(&mut vgprs);
            self.add_param(param, |leaf| bank.take(leaf).map(Some))?;
        }
        let mut returned = Bank::new(Bank::vgprs(0..32));
        for leaf in leaves("result", &signature.result.ty, target)? {
            self.results.push(leaf.bind(returned.take(&leaf)?, &signature.result, target));
        }
        Ok(())
    }

    /// Finds the registers that comments such as `; use v[0:1]` name. They are read when the run ends.
    fn bind_asm_operands(&mut self, contract: &Contract, program: &Program) -> Result<()> {
        let start = program.starting_wave(Program::DEFAULT_JUNK);
        let uses = contract.with_batch(&start, &RefCell::default(), |batch| {
            contract.oracle.consult(SimdLevel::default()).run(batch).uses.clone()
        });
        let unclear = || Error::unsupported("it is unclear which registers the inline assembly reads");
        let end = self.entry
            + self.image.code.instructions[self.entry..]
                .iter()
                .take_while(|found| **found != crate::wave::FUNCTION_END)
                .count();
        let words = |text: &str| {
            text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::to_owned).collect::<Vec<_>>()
        };
        let comments = &self.image.assembly.asm_comments;
        let mut comments = comments[comments.partition_point(|(index, _)| *index < self.entry)..]
            .iter()
            .take_while(|(index, _)| *index <= end);
        for asm in &uses {
            let pattern = words(&asm.text);
            let fits = |comment: &[String]| {
                comment.len() == pattern.len()
                    && pattern.iter().zip(comment).all(|(want, got)| want.starts_with('$') || want == got)
            };
            let (index, comment) = comments
                .by_ref()
                .map(|(index, text)| (*index, words(text)))
                .find(|(_, comment)| fits(comment))
                .ok_or_else(unclear)?;
            for (number, (ty, _)) in asm.operands.iter().enumerate() {
                let named = pattern.iter().position(|word| *word == format!("${number}")).ok_or_else(unclear)?;
                let place: Place = comment[named].parse().map_err(|_| unclear())?;
                let cells: Vec<Cell> = place.pieces(self.target).iter().map(|piece| piece.cell).collect();
                let later = (index..end).flat_map(|index| self.image.code.steps(index));
                let loops_back =
                    |step: &Micro| matches!(step, Micro::Branch { target, .. } if (*target as usize) <= index);
                if ty.bits() == 1
                    || ty.bits() > place.bits(self.target)
                    || later.clone().any(|step| loops_back(step) || written(step).any(|cell| cells.contains(&cell)))
                {
                    return Err(Error::unsupported(
                        "inline assembly whose operands do not last to the end is not modelled",
                    ));
                }
                for (element, (name, leaf)) in super::registers::elements("result used by asm", ty).enumerate() {
                    self.results.push(
                        Binding::part(place, self.target, element as u32 * leaf.bits(), [leaf.bits(); 2], false)
                            .named(name),
                    );
                }
            }
        }
        Ok(())
    }

    /// The registers that the code writes and must restore. Where releases differ, only those that all of them keep.
    fn preserved(&self, convention: Convention) -> Vec<Cell> {
        let is_kept = |cell: &Cell| match *cell {
            Cell::Scalar(slot @ STACK_POINTER..scalar::VCC) if convention == Convention::Function => {
                slot < 40 || slot >= 96 || slot >= 48 && slot / 8 % 2 == 0
            }
            Cell::Scalar(slot @ ..scalar::VCC) => {
                convention == Convention::Graphics
                    && ((4..30).contains(&slot) || (32..34).contains(&slot) || slot >= 64)
            }
            Cell::Scalar(slot) => {
                slot == scalar::MODE || (scalar::EXEC..scalar::EXEC + self.target.lanes() as u8 / 32).contains(&slot)
            }
            Cell::Vector(slot) => {
                (vector::VGPR + 40..vector::AGPR).contains(&slot) && (slot - vector::VGPR) / 8 % 2 == 1
            }
            _ => false,
        };
        let is_callee = matches!(convention, Convention::Function | Convention::Graphics);
        self.steps()
            .filter(|_| is_callee)
            .flat_map(written)
            .filter(is_kept)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// The lanes that the function's workgroup size allows.
    fn lanes(&self, convention: Convention) -> u64 {
        let numbers = |name: &str| {
            self.signature
                .attribute(name)
                .map(|list| list.split(',').filter_map(|size| size.trim().parse::<u32>().ok()).collect::<Vec<_>>())
        };
        let most = match (numbers("reqd_work_group_size").as_deref(), numbers("amdgpu-flat-work-group-size").as_deref())
        {
            (Some(&[x, ..]), _) | (_, Some(&[_, x])) if convention != Convention::Shader => x,
            _ => 64,
        };
        self.target.all_lanes() & u64::MAX >> (64 - most.clamp(1, 64))
    }
}

fn reads(step: &Micro, wanted: Word) -> bool {
    let mut found = false;
    step.visit_words(|word| found |= word == wanted, |_| {});
    found
}

fn written(step: &Micro) -> impl Iterator<Item = Cell> + use<> {
    let mut cells = Vec::new();
    step.visit_words(|_| {}, |word| cells.extend(word.cell()));
    cells.into_iter()
}
