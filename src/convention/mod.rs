//! Ties a function's IR to its code: where arguments go, and where results and effects are found.
//!
//! A [`Call`] lays out the arguments and results as AMDGPUUsage does for the function's convention, adds what the
//! dispatcher or a caller provides, and states the function's duties. Where LLVM's releases differ and ours is not
//! known, `variant` finds out from the code. `foreign` gives the same start and duties to code that has no IR.

mod callees;
mod duties;
mod entry;
mod flags;
mod foreign;
mod function;
mod inline_asm;
mod kernel;
mod metadata;
mod mode;
mod module;
mod naming;
mod registers;
mod shader;
mod usage;
mod variant;

use std::sync::Arc;

pub(crate) use self::flags::asks_for_global_isel;
pub(crate) use self::flags::option;
pub(crate) use self::foreign::Interface;
pub(crate) use self::function::{ARGUMENT_SGPRS, ARGUMENT_VGPRS, WORKGROUP_IDS, WORKITEM_IDS};
pub use self::module::Ir;
pub(crate) use self::naming::naming_values;
use self::registers::{Bank, Leaf, leaves};
use self::usage::Usage;
use self::variant::Variant;
use crate::error::{Error, Result};
use crate::ir::{Facts, FloatOptions, Needs, Param, Signature, Type, Widening};
use crate::isa::Segment;
use crate::judge::wiring::Wiring;
use crate::judge::{Binding, Oracle, Program, Spec};
use crate::load::{Descriptor, Image};
use crate::micro::Cell;
use crate::target::{Generation, Target};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Convention {
    Kernel,
    Shader,
    Function,
    /// `amdgpu_gfx`.
    Graphics,
}

impl Convention {
    fn of(signature: &Signature) -> Result<Self> {
        let name = signature.convention.as_str();
        Ok(match name {
            "amdgpu_kernel" | "spir_kernel" => Self::Kernel,
            _ if signature.is_shader() => Self::Shader,
            "" | "ccc" | "fastcc" | "coldcc" => Self::Function,
            "amdgpu_gfx" => Self::Graphics,
            _ => return Err(Error::unsupported(format!("the calling convention `{name}` is not modelled"))),
        })
    }

    /// Whether it is one of the graphics pipeline's.
    fn is_graphics(self) -> bool {
        matches!(self, Self::Shader | Self::Graphics)
    }
}

/// A function, its code, and how it was compiled.
struct Call<'a> {
    signature: &'a Signature,
    convention: Convention,
    /// The text of the IR.
    source: &'a crate::load::Source,
    needs: Needs,
    facts: &'a Facts,
    descriptor: Option<&'a Descriptor>,
    /// Linked, but without probes.
    image: &'a Arc<Image>,
    /// The instruction that takes the probe of each function outside the file.
    stub_bodies: &'a [usize],
    entry: usize,
    usage: Usage<'a>,
    target: Target,
    triple: &'a str,
    /// llc's.
    flags: &'a [String],
}

/// Where a convention puts things.
#[derive(Default)]
struct Layout {
    /// The code with its probes.
    image: Option<Arc<Image>>,
    /// What the caller or the dispatcher provides.
    wiring: Wiring,
    arguments: Vec<Binding>,
    /// The cells of the arguments that the function uses.
    used: Vec<Cell>,
    results: Vec<Binding>,
    /// Each pointer argument of a function that uses memory, with its address space and its parameter.
    pointers: Vec<(Binding, u32, Param)>,
    by_reference: Vec<Binding>,
    /// The size of a kernel's arguments, and where the last one that it uses ends.
    argument_bytes: [u64; 2],
    /// Where each of a kernel's arguments lies among them, and where the implicit ones start.
    argument_ranges: Vec<std::ops::Range<u64>>,
    implicit_offset: u64,
    /// Whether it is known where the code expects its workgroup ids.
    has_ids: bool,
}

/// Which 16-bit floats the compiler passes as `float`s, as far as its release is known.
fn widening(convention: Convention, target: Target, release: Option<u32>, flags: &[String]) -> Widening {
    match release {
        _ if convention == Convention::Kernel || flags::asks_for_global_isel(flags) => Widening::None,
        Some(..=22) if target.generation() < Generation::Gfx8 => Widening::All,
        Some(..=17) => Widening::ScalarBFloats,
        _ => Widening::None,
    }
}

fn float_options(convention: Convention, image: &Image, flags: &[String]) -> FloatOptions {
    let widening = widening(convention, image.target(), image.assembly.llvm_release, flags);
    FloatOptions { attributes: flags::float_attributes(flags), widening }
}

fn bind(ir: &Ir, code: &Program, signature: &Signature, flags: &[String]) -> Result<Program> {
    let convention = Convention::of(signature)?;
    let (image, target, name) = (&code.image, code.target(), &signature.name);
    let options = float_options(convention, image, flags);
    let widening = options.widening;
    let reference = Arc::new(ir.module.compile(name, target, &options)?);
    let widen = |param: &Param| Param { ty: widening.apply(&param.ty), ..param.clone() };
    let widened = (widening != Widening::None).then(|| Signature {
        params: signature.params.iter().map(widen).collect(),
        result: widen(&signature.result),
        ..signature.clone()
    });
    let signature = widened.as_ref().unwrap_or(signature);
    // Private functions get a local label.
    let entry = image.entry(name).or_else(|error| image.entry(&format!(".L{name}")).map_err(|_| error))?;
    let (image, stub_bodies) = &callees::link(image, &reference.facts.imports)?;
    let mut call = Call {
        signature,
        convention,
        source: &ir.source,
        needs: reference.facts.needs,
        facts: &reference.facts,
        descriptor: image.descriptor(Some(name)),
        image,
        stub_bodies,
        entry,
        usage: Usage::new(image, entry),
        target,
        triple: image.assembly.triple.as_deref().or(ir.module.triple()).unwrap_or(""),
        flags,
    };
    call.check_needs()?;
    call.usage.written.extend(call.written_by_asm());
    call.usage.written.extend(call.written_by_callees());
    let mut program = Program::starting_at(image.clone(), entry, Some(name.clone()));
    program.file = ir.source.path().display().to_string();
    let spec_of = |layout: &Layout, program: &mut Program| {
        call.apply(layout, program, Spec::new(Oracle::Reference(reference.clone())))
    };
    let (layout, is_guessed) = call.choose_layout(&program, &spec_of)?;
    let mut spec = spec_of(&layout, &mut program)?;
    spec.duties.iter_mut().for_each(|duties| duties.is_guessed = is_guessed);
    program.spec = Some(Arc::new(spec));
    Ok(program)
}

impl Call<'_> {
    /// Refuses a function whose meaning rests on something that its convention leaves open.
    fn check_needs(&self) -> Result<()> {
        let declines = |what: &str| self.signature.attribute(&format!("amdgpu-no-{what}")).is_some();
        // A kernel is given those of the x axis whatever it says.
        let axes = ["x", "y", "z"].into_iter().enumerate().skip(usize::from(self.convention == Convention::Kernel));
        let declines_id = |(axis, name): (usize, &str)| {
            self.facts.workitem_axes[axis] && declines(&format!("workitem-id-{name}"))
                || self.facts.workgroup_axes[axis] && declines(&format!("workgroup-id-{name}"))
        };
        let pointers = [(Needs::DISPATCH_PACKET, "dispatch-ptr"), (Needs::IMPLICIT_ARGUMENTS, "implicitarg-ptr")];
        if self.convention.is_graphics()
            && self.needs.intersects(Needs::WORKITEM_ID | Needs::WORKGROUP_ID | Needs::PROVIDED)
            || self.convention != Convention::Kernel && self.needs.contains(Needs::KERNARG)
            || axes.into_iter().any(declines_id)
            || pointers.into_iter().any(|(needs, name)| self.needs.contains(needs) && declines(name))
        {
            return Err(Error::unsupported("the function reads an id or a pointer that it is not given"));
        }
        // Before GFX9 an aperture is loaded through one of those pointers.
        let lacks_apertures =
            self.convention != Convention::Kernel && declines("queue-ptr") && declines("implicitarg-ptr");
        if self.needs.contains(Needs::APERTURES)
            && match self.target.generation() {
                Generation::Gfx6 => true,
                generation => generation < Generation::Gfx9 && lacks_apertures,
            }
        {
            return Err(Error::unsupported("the function needs a flat aperture that it is not given"));
        }
        if self.needs.contains(Needs::BARRIER) && self.has_feature("auto-waitcnt-before-barrier") {
            return Err(Error::unsupported("a barrier that waits for memory by itself is not modelled"));
        }
        if self.needs.contains(Needs::LDS_VARIABLES)
            && !matches!(self.convention, Convention::Kernel | Convention::Shader)
        {
            return Err(Error::unsupported("only a kernel says where LDS variables lie, and this function is none"));
        }
        Ok(())
    }

    fn lay_out(&self, variant: Variant) -> Result<Layout> {
        let mut layout = Layout { has_ids: true, image: Some(self.probed_image(variant)?), ..Layout::default() };
        match self.convention {
            Convention::Kernel => self.lay_out_kernel(&mut layout),
            Convention::Shader => self.lay_out_shader(variant, &mut layout),
            Convention::Function | Convention::Graphics => self.lay_out_function(variant, &mut layout),
        }?;
        layout.wiring.fixed.extend(self.mode_setting());
        self.provide_to_probes(&mut layout.wiring);
        if self.needs.contains(Needs::WORKGROUP_ID) && self.descriptor.is_none() {
            layout
                .wiring
                .provide_architected_ids(self.convention != Convention::Kernel || self.facts.workgroup_axes[2]);
        }
        Ok(layout)
    }

    /// Adds a leaf of `param`.
    fn add_argument(&self, layout: &mut Layout, binding: Binding, ty: &Type, param: &Param) {
        if let Type::Pointer(space @ (0 | 1 | 3 | 4 | 5)) = *ty
            && self.needs.contains(Needs::MEMORY)
            && !binding.slices.is_empty()
        {
            layout.pointers.push((binding.clone(), space, param.clone()));
        }
        layout.used.extend(binding.slices.iter().map(|slice| slice.cell).filter(|_| param.used));
        layout.arguments.push(binding);
    }

    /// Adds a parameter that takes registers from `bank` or, given none, is not passed.
    fn add_param(
        &self,
        layout: &mut Layout,
        variant: Variant,
        param: &Param,
        mut bank: Option<&mut Bank>,
    ) -> Result<()> {
        for leaf in self.leaves(&param.name, param, variant)? {
            let runs = bank.as_mut().map_or(Ok(&[][..]), |bank| bank.take(&leaf))?;
            self.add_argument(layout, leaf.bind(runs, param, self.target), &leaf.ty, param);
        }
        Ok(())
    }

    fn leaves(&self, name: &str, param: &Param, variant: Variant) -> Result<Vec<Leaf>> {
        if let Some((kind, _)) = param.by_pointer.as_ref().filter(|(kind, _)| kind != "sret") {
            return Err(Error::unsupported(format!("a `{kind}` argument is not modelled")));
        }
        let leaves = leaves(name, &param.ty, variant.packs_halves)?;
        // Before GFX8, SelectionDAG widens them to `float` in most releases, while GlobalISel leaves a `half` as it is.
        let may_widen = |leaf: &Leaf| leaf.ty == Type::BFloat || leaf.ty == Type::Half && !self.has_only_global_isel();
        if self.target.generation() < Generation::Gfx8 && leaves.iter().any(may_widen) {
            return Err(Error::unsupported("how a 16-bit float is passed before GFX8 depends on the LLVM release"));
        }
        Ok(leaves)
    }

    fn has_only_global_isel(&self) -> bool {
        let may_fall_back = option(self.flags, "global-isel-abort").any(|value| value != "1");
        flags::asks_for_global_isel(self.flags) && !may_fall_back
    }

    /// Whether the stack is reached by `scratch_*` instructions, with no buffer descriptor.
    fn has_flat_stack(&self) -> bool {
        self.target.has_architected_stack()
            || self.target.has(crate::target::Features::FLAT_SCRATCH)
            || self.usage.uses_segment(Segment::Scratch)
            || self.flags.iter().any(|flag| flag.contains("+enable-flat-scratch"))
            || self.has_feature("enable-flat-scratch")
    }
}
