//! Holding a kernel's metadata to its IR and its descriptor. A runtime packs the arguments, and sizes LDS and the
//! stack, by the metadata alone.

use super::{Call, Convention, Layout};
use crate::error::Result;
use crate::ir::{Needs, Param, Type, space};
use crate::launch::MAX_WORKITEMS;
use crate::load::metadata::{Kernel, Kind, Parameter};

/// Whether a runtime would give `param` what it is declared as, if told that it is of this kind.
fn fits(kind: Kind, param: &Param) -> bool {
    match (&param.ty, kind) {
        (_, Kind::Hidden(..)) => false,
        _ if param.by_pointer.is_some() => kind == Kind::Value,
        // Only OpenCL's name for its type says that it is one.
        (_, Kind::Object) => true,
        (Type::Pointer(space::LDS), _) => kind == Kind::Lds,
        (Type::Pointer(_), _) => kind == Kind::Buffer,
        _ => kind == Kind::Value,
    }
}

/// A cause, if the metadata `says` something other than what `other` has.
fn differs(what: &str, says: Option<u32>, (other, has): (&str, Option<u32>)) -> Option<String> {
    let (says, has) = says.zip(has).filter(|(says, has)| says != has)?;
    Some(format!("{what} is {says} in the metadata, and {has} in the {other}"))
}

impl Call<'_> {
    pub(super) fn metadata(&self) -> Result<Option<&Kernel>> {
        match self.descriptor.filter(|_| self.convention == Convention::Kernel) {
            Some(_) => self.image.assembly.kernel_metadata(&self.signature.name),
            None => Ok(None),
        }
    }

    /// The first thing that is wrong with the metadata, whatever the code does.
    pub(super) fn wrong_metadata(&self, kernel: &Kernel, layout: &Layout) -> Option<String> {
        let (descriptor, limits) = (self.descriptor?, self.launch_limits(true));
        let stack_bytes = descriptor.stack_bytes();
        let sizes = [
            differs("the size of LDS", Some(kernel.lds_bytes), ("descriptor", descriptor.lds_bytes())),
            differs("the size of the stack", kernel.stack_bytes, ("descriptor", stack_bytes)),
            differs("the size of a wave", kernel.lanes, ("code", Some(self.target.lanes() as u32))),
            (descriptor.has_dynamic_stack() && kernel.has_dynamic_stack == Some(false))
                .then(|| "the stack is dynamic in the descriptor, and not in the metadata".to_owned()),
        ];
        // With a required size, a runtime allows no other.
        let most = if limits.required.is_some() { MAX_WORKITEMS } else { *limits.workitems.end() };
        let launches = [
            differs(
                "the largest workgroup",
                kernel.max_workitems.filter(|&says| says > most && most < MAX_WORKITEMS),
                ("IR", Some(most)),
            ),
            (limits.required.is_some() && kernel.required_block != limits.required)
                .then(|| "the metadata does not require the IR's size of workgroup".to_owned()),
        ];
        self.wrong_parameters(kernel, layout).or(sizes.into_iter().chain(launches).flatten().next())
    }

    fn wrong_parameters(&self, kernel: &Kernel, layout: &Layout) -> Option<String> {
        let (hidden, own): (Vec<&Parameter>, Vec<&Parameter>) =
            kernel.parameters.iter().partition(|parameter| matches!(parameter.kind, Kind::Hidden(..)));
        let params = &self.signature.params;
        if let Some(cause) =
            differs("the number of arguments", Some(own.len() as u32), ("IR", Some(params.len() as u32)))
        {
            return Some(cause);
        }
        for ((parameter, param), range) in own.into_iter().zip(params).zip(&layout.argument_ranges) {
            let (name, [start, end]) = (&param.name, [range.start, range.end].map(|at| at as u32));
            let cause = differs(&format!("the offset of `{name}`"), Some(parameter.offset), ("IR", Some(start)))
                .or(differs(&format!("the size of `{name}`"), Some(parameter.size), ("IR", Some(end - start))))
                .or((!fits(parameter.kind, param))
                    .then(|| format!("the metadata has the wrong kind of value for `{name}`")));
            if cause.is_some() {
                return cause;
            }
        }
        let is_before_5 = !hidden.iter().any(|parameter| matches!(parameter.kind, Kind::Hidden(_, [Some(_), None])));
        for parameter in &hidden {
            let Kind::Hidden(_, offsets) = parameter.kind else { continue };
            let has = offsets[usize::from(is_before_5)].map(|offset| layout.implicit_offset as u32 + u32::from(offset));
            if let Some(cause) = differs("the offset of a hidden argument", Some(parameter.offset), ("convention", has))
            {
                return Some(cause);
            }
        }
        if hidden.is_empty()
            && self.needs.contains(Needs::IMPLICIT_ARGUMENTS)
            && self.signature.attribute("amdgpu-implicitarg-num-bytes").is_none()
        {
            return Some("the kernel reads hidden arguments, and the metadata has none".to_owned());
        }
        let end =
            kernel.parameters.iter().map(|parameter| u64::from(parameter.offset) + u64::from(parameter.size)).max()?;
        let size = kernel.argument_bytes;
        (u64::from(size) < end).then(|| format!("the metadata has {size} bytes of arguments, and lists {end}"))
    }
}
