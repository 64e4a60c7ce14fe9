//! The hunt's random functions, behind callers of the form `void @name(ptr %p, i256 %a, i256 %b)`.
//! They leave their results in the `BUFFER_BYTES` bytes at `%p`.

use std::fmt::Write;

use fastrand::Rng;
use ruint::aliases::U256;

use crate::hunt::generate::{self, Features, integer, pick};
use crate::ir::{Module, Signature};

pub(super) const BUFFER_BYTES: usize = 512;
/// The first half of the buffer stands in for an alloca, and each call's result gets this much of the rest.
const RESULT_BYTES: usize = 64;

pub(super) struct Generator(Rng, Features);

/// Whether LLVM's x86 back end lacks something in this line, or folds it wrongly.
fn host_lacks(line: &str) -> bool {
    let widths = line.split([' ', '.', '(', '>', ',']).filter_map(|word| word.strip_prefix('i')?.parse::<u32>().ok());
    line.contains("@llvm.fsh") && (129..256).contains(&widths.max().unwrap_or(0))
        || ["bfloat", "canonicalize", "denormal-fp-math", "imumnum"].iter().any(|word| line.contains(word))
        || line.contains("bitcast") && line.contains("> <")
}

impl Generator {
    pub(super) fn new(seed: u8) -> Self {
        Self(Rng::with_seed(seed.into()), Features::STRAIGHT.difference(Features::AMDGCN | Features::FLOATS))
    }

    pub(super) fn with_floats(self) -> Self {
        Self(self.0, self.1 | Features::FLOATS)
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        self.0.u32(..limit as u32) as usize
    }

    /// A number that is often small, sparse or next to a boundary.
    pub(super) fn number(&mut self) -> U256 {
        let bits = pick(&mut self.0, &[8, 32, 64, 256, 256, 256]);
        integer(&mut self.0, bits)
    }

    /// A function that the host can run, which takes the buffer before its own arguments.
    fn callee(&mut self, name: &str) -> (String, Signature) {
        let features = self.1 | Features::BRANCHES | Features::LOOPS | Features::STACK | Features::POISON;
        let generator = generate::Generator::new(super::gfx900(), features);
        let text = generator.function(&mut self.0).text.replace(", addrspace(5)", "").replace(" addrspace(5)", "");
        let module = Module::parse(&text).unwrap();
        let signature = module.functions().next().unwrap().clone();
        let is_too_wide = signature.params.iter().chain([&signature.result]).any(|param| param.ty.bits() > 256);
        if is_too_wide
            || text.lines().any(host_lacks)
            || module.compile("f", super::gfx900(), &Default::default()).is_err()
        {
            return self.callee(name);
        }
        let comma = if signature.params.is_empty() { "" } else { ", " };
        let mut text = text.replace("@f(", &format!("@{name}(ptr %buffer{comma}")).replace(".p5", ".p0");
        // A float that is stored there would be held to its usual value, and not to all that it may have.
        let has_floats = ["half", "float", "double"].iter().any(|name| text.contains(name));
        if let Some(start) = text.find("alloca").filter(|_| self.0.bool() && !has_floats) {
            text.replace_range(
                start..start + text[start..].find('\n').unwrap(),
                "getelementptr i8, ptr %buffer, i32 0",
            );
        }
        (text.replace(" signext", "").replace(" zeroext", ""), signature)
    }

    pub(super) fn function(&mut self, name: &str) -> String {
        let (mut callees, mut body) = (String::new(), String::new());
        for offset in (BUFFER_BYTES / 2..BUFFER_BYTES).step_by(RESULT_BYTES) {
            let (text, Signature { params, result, .. }) = self.callee(&format!("{name}.{offset}"));
            callees += &text;
            let mut arguments = String::new();
            for (index, ty) in params.iter().map(|param| &param.ty).enumerate() {
                let (value, bits) = (format!("%v{offset}.{index}"), ty.bits());
                let (source, shift) = (["%a", "%b"][index % 2], [0, 8, 64, 131][index / 2 % 4]);
                let cut = if bits < 256 { "trunc" } else { "bitcast" };
                writeln!(body, "{value}s = lshr i256 {source}, {shift}\n{value}t = {cut} i256 {value}s to i{bits}")
                    .unwrap();
                writeln!(body, "{value} = bitcast i{bits} {value}t to {ty}").unwrap();
                write!(arguments, ", {ty} {value}").unwrap();
            }
            writeln!(body, "%r{offset} = call {} @{name}.{offset}(ptr %p{arguments})", result.ty).unwrap();
            writeln!(body, "%p{offset} = getelementptr i8, ptr %p, i64 {offset}").unwrap();
            // After an integer operation, only the bits on which all of a float's allowed values agree are defined.
            let element = format!("i{}", result.ty.scalar().bits());
            let bits = result.ty.vector_length().map_or(element.clone(), |count| format!("<{count} x {element}>"));
            writeln!(body, "%b{offset} = bitcast {} %r{offset} to {bits}", result.ty).unwrap();
            writeln!(body, "%c{offset} = and {bits} %b{offset}, %b{offset}").unwrap();
            writeln!(body, "store {bits} %c{offset}, ptr %p{offset}, align 1").unwrap();
        }
        format!("{callees}define void @{name}(ptr %p, i256 %a, i256 %b) {{\n{body}ret void\n}}\n")
    }
}
