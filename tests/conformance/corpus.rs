//! Division and multiplication in every width, compiled by llc-22 in every way.

use std::sync::OnceLock;

use gcn_emu::{LoadOptions, Program, Source};
use rayon::prelude::*;
use ruint::aliases::U256;

use crate::oracle::tool_bytes;

pub const TARGETS: [&str; 10] =
    ["gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1200"];
const KERNARG: u64 = 0x1000;
const OUT: u64 = 0x2000;

/// One way to compile.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub mcpu: &'static str,
    pub selector: &'static str,
    pub level: &'static str,
}

impl Build {
    pub fn all() -> Vec<Self> {
        let ways = |mcpu| {
            ["-global-isel=0", "-global-isel"]
                .into_iter()
                .flat_map(move |selector| ["-O2", "-O0"].map(|level| Self { mcpu, selector, level }))
        };
        TARGETS.into_iter().flat_map(ways).collect()
    }

    pub fn compile(self, ir: &str, more: &[&str]) -> Vec<u8> {
        let mcpu = format!("-mcpu={}", self.mcpu);
        tool_bytes(
            "llc-22",
            &[&["-mtriple=amdgcn-amd-amdhsa", &mcpu, self.selector, self.level], more].concat(),
            ir.as_bytes(),
        )
    }
}

pub fn load(bytes: impl Into<Vec<u8>>) -> Program {
    Program::from_source(&Source::new("llc", bytes), &LoadOptions::default()).unwrap()
}

/// One operation: as a kernel, whose arguments are uniform, or as a function with one value in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub op: &'static str,
    pub bits: usize,
    pub uniform: bool,
}

impl Function {
    pub fn all() -> Vec<Self> {
        let ops = ["sdiv", "srem", "udiv", "urem", "mul"]
            .into_iter()
            .flat_map(|op| [8, 16, 32, 64, 128].map(|bits| (op, bits)));
        ops.chain([("mul", 256)])
            .flat_map(|(op, bits)| [true, false].map(|uniform| Self { op, bits, uniform }))
            .collect()
    }

    pub fn name(self) -> String {
        format!("{}_i{}_{}", self.op, self.bits, if self.uniform { "kernel" } else { "lanes" })
    }

    pub fn ir(self) -> String {
        let (name, op, ty) = (self.name(), self.op, format!("i{}", self.bits));
        let (head, tail) = match self.uniform {
            true => (
                format!("amdgpu_kernel void @{name}(ptr addrspace(1) %out, "),
                format!("store {ty} %r, ptr addrspace(1) %out\n  ret void"),
            ),
            false => (format!("{ty} @{name}("), format!("ret {ty} %r")),
        };
        format!("define {head}{ty} %a, {ty} %b) {{\n  %r = {op} {ty} %a, %b\n  {tail}\n}}\n")
    }

    fn mask(self) -> U256 {
        U256::MAX >> (256 - self.bits)
    }

    /// Operands for which the operation is defined, some for each path through its code.
    pub fn operands(self) -> Vec<[U256; 2]> {
        let (n, noise) = (|value: u64| U256::from(value), U256::from(3).pow(U256::from(161)));
        let pairs = [
            [n(100), n(7)],
            [n(7).wrapping_neg(), n(2)],
            [noise, noise >> (256 - self.bits / 2)],
            [noise >> 64, n(3).wrapping_neg()],
            [n(5), self.mask() >> 1],
            [self.mask(), n(1)],
            [n(0), noise | n(1)],
            [U256::ONE << (self.bits - 1), self.mask() - n(1)],
        ];
        pairs.map(|pair| pair.map(|value| value & self.mask())).to_vec()
    }

    fn result(self, [a, b]: [U256; 2]) -> U256 {
        let signed = |value: U256| ((value.wrapping_to::<u128>() << (128 - self.bits)) as i128) >> (128 - self.bits);
        self.mask()
            & match self.op {
                "sdiv" => U256::from((signed(a) / signed(b)) as u128),
                "srem" => U256::from((signed(a) % signed(b)) as u128),
                "udiv" => a / b,
                "urem" => a % b,
                _ => a.wrapping_mul(b),
            }
    }

    /// Programs from `module` that between them try all of [`Self::operands`], each with its expectations.
    pub fn programs(self, module: &Program) -> Vec<Program> {
        let (start, operands, bits) = (module.clone().function(&self.name()).unwrap(), self.operands(), self.bits);
        if self.uniform {
            let align = (bits as u64 / 8).min(8);
            let with = |pair: &[U256; 2]| {
                let program = start.clone().set(&format!("mem64[{KERNARG}]"), OUT)?;
                let a = KERNARG + 8u64.next_multiple_of(align);
                let program = program
                    .set(&format!("mem{bits}[{a}]"), pair[0])?
                    .set(&format!("mem{bits}[{}]", a + bits as u64 / 8), pair[1])?;
                program.expect(&format!("mem{bits}[{OUT}]"), self.result(*pair))
            };
            return operands.iter().map(|pair| with(pair).unwrap()).collect();
        }
        let words = bits.div_ceil(32);
        let mut program = start;
        for lane in 0..module.target().lanes() {
            let pair = operands[lane % operands.len()];
            for (index, value) in pair.into_iter().enumerate() {
                // Bits above a narrow argument are junk.
                let place = if bits < 32 {
                    format!("v{index}.l@{lane}")
                } else {
                    format!("v[{}:{}]@{lane}", index * words, (index + 1) * words - 1)
                };
                program = program.set(&place, value).unwrap();
            }
            let (ignored, digits) = ("?".repeat(8usize.saturating_sub(bits / 4)), bits / 4);
            program = program
                .expect(&format!("v[0:{}]@{lane}", words - 1), format!("0x{ignored}{:0digits$x}", self.result(pair)))
                .unwrap();
        }
        vec![program]
    }
}

/// All the functions, as one module.
pub fn module_ir() -> String {
    Function::all().into_iter().map(Function::ir).collect()
}

/// The module's listing from every build.
pub fn listings() -> &'static [(Build, String)] {
    static LISTINGS: OnceLock<Vec<(Build, String)>> = OnceLock::new();
    LISTINGS.get_or_init(|| {
        let compile = |build: Build| (build, String::from_utf8(build.compile(&module_ir(), &[])).unwrap());
        // A pool of its own: a worker of the shared one could be asked to wait for this very cell.
        rayon::ThreadPoolBuilder::new().build().unwrap().install(|| Build::all().into_par_iter().map(compile).collect())
    })
}
