//! Checks a launch against its kernel, and does what a runtime does: allots buffers and LDS, and fills in the
//! arguments.

use std::sync::Arc;

use super::Grid;
use super::argument::{Given, check_size};
use super::npy::{self, Array};
use crate::error::{Error, Result};
use crate::judge::wiring::IMPLICIT_BYTES;
use crate::judge::{Program, Setting, Value, counted, is_float};
use crate::launch::Launch;
use crate::load::metadata::{Hidden, Kernel, Kind, Parameter};
use crate::memory::{Contents, Device};
use crate::micro::address::{self, DISPATCH_PACKET, KERNARG, QUEUE};
use crate::micro::{BitSlice, Storage};
use crate::target::{Generation, Target};

const MAX_ARGUMENT_BYTES: u64 = 1 << 20;
/// A scalar load of the last argument may be widened to this many bytes.
const ARGUMENT_PADDING: u64 = 64;
/// Where the dispatch packet has the sizes of the stack and of LDS, and the address of the arguments.
const PACKET_SEGMENT_SIZES: u64 = DISPATCH_PACKET + 24;
const PACKET_KERNARG: u64 = DISPATCH_PACKET + 40;

/// An argument that is a buffer.
pub(super) struct BufferArgument {
    pub address: u64,
    pub array: Array,
}

/// A launch that is ready to run.
pub(super) struct Prepared {
    /// The first workgroup.
    pub program: Program,
    pub device: Arc<Device>,
    /// For each argument.
    pub buffers: Vec<Option<BufferArgument>>,
}

/// The names of the kernels in a program's file, in order.
pub(super) fn kernels(program: &Program) -> impl Iterator<Item = &str> {
    let assembly = &program.image.assembly;
    assembly.symbols.iter().map(|symbol| &*symbol.name).filter(|name| assembly.descriptors.contains_key(*name))
}

/// Argument `number` of some, if it is a buffer.
pub(super) fn buffer_argument(buffers: &[Option<BufferArgument>], number: usize) -> Result<&BufferArgument> {
    match buffers.get(number) {
        Some(Some(buffer)) => Ok(buffer),
        Some(None) => Err(Error::input(format!("argument {number} is no buffer"))),
        None => Err(Error::input(format!(
            "there is no argument {number}: the kernel has {}, counted from 0",
            counted(buffers.len() as u64, "argument")
        ))),
    }
}

/// The program's kernel, by name, with its metadata.
fn kernel_of(program: &Program) -> Result<(&str, Kernel)> {
    let name = program.function.as_deref().unwrap_or_default();
    let others: Vec<&str> = kernels(program).take(8).collect();
    if program.descriptor().is_none() && !others.is_empty() {
        return Err(Error::input(format!("`{name}` is no kernel; the file has {}", others.join(", "))));
    }
    let kernel = program.image.assembly.kernel_metadata(name)?.cloned().filter(|_| program.descriptor().is_some());
    kernel.map(|kernel| (name, kernel)).ok_or_else(|| {
        Error::input("a grid needs a kernel with its descriptor and metadata, as llc gives for amdgcn-amd-amdhsa")
    })
}

/// `4`, `4x2` or `4x1x2`.
pub(super) fn extent_text(sizes: [u32; 3]) -> String {
    let axes = 1 + sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    sizes[..axes].iter().map(u32::to_string).collect::<Vec<_>>().join("x")
}

fn launch_of(grid: &Grid, kernel: &Kernel, target: Target) -> Result<Launch> {
    let required = kernel.required_block.filter(|block| *block != [0; 3]);
    let most = kernel.max_workitems.unwrap_or(u32::MAX);
    let block = grid.block.or(required).unwrap_or([(target.lanes() as u32).min(most), 1, 1]);
    let launch = Launch { grid: grid.workgroups, wave: None, ..Launch::of(block) };
    launch.check(target.lanes())?;
    let cause = match required {
        Some(required) if required != block => {
            format!("the kernel requires workgroups of {}, not {}", extent_text(required), extent_text(block))
        }
        _ if launch.workitems() > most as usize => {
            format!("the kernel was compiled for at most {most} workitems in a workgroup, not {}", launch.workitems())
        }
        _ if launch.grid.contains(&0) => "a grid has at least one workgroup on each axis".to_owned(),
        _ if (0..3).any(|axis| launch.grid[axis].checked_mul(block[axis]).is_none()) => {
            "a grid has fewer than 2^32 workitems on each axis".to_owned()
        }
        _ if launch.grid.iter().map(|&count| u128::from(count)).product::<u128>() >> 48 != 0 => {
            "a grid has fewer than 2^48 workgroups".to_owned()
        }
        _ if target.generation() >= Generation::Gfx12 && launch.grid[1].max(launch.grid[2]) > 1 << 16 => {
            format!("on {target}, a grid has at most 65536 workgroups on the y and z axes")
        }
        _ => return Ok(launch),
    };
    Err(Error::input(cause))
}

/// What a parameter takes, in words.
fn wanted(parameter: &Parameter) -> String {
    let what = match parameter.kind {
        Kind::Buffer => "a buffer".to_owned(),
        Kind::Lds => "a size in LDS".to_owned(),
        Kind::Value | Kind::Object | Kind::Hidden(..) => counted(parameter.size.into(), "byte"),
    };
    parameter.name.as_ref().map_or(what.clone(), |name| format!("{what} for `{name}`"))
}

/// The bytes of a number. Only OpenCL's metadata tells whether a parameter is a float.
fn number_bytes(text: &str, parameter: &Parameter) -> Result<Vec<u8>> {
    if !(1..=32).contains(&parameter.size) {
        return Err(Error::input(format!("it takes {} bytes, which is no number; give a file", parameter.size)));
    }
    let scalar = parameter.type_name.as_deref().filter(|name| !name.ends_with(|c: char| c.is_ascii_digit()));
    let is_decimal = text.trim().trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit());
    let text = match scalar.and_then(npy::element_type).map(|ty| ty.contains('f')) {
        Some(true) if is_decimal => format!("{}.0", text.trim()),
        Some(false) if is_float(text) => return Err(Error::input(format!("it takes an integer, not {text}"))),
        _ => text.to_owned(),
    };
    let value = Some(Value::parse(&text, 8 * parameter.size)?).filter(|value| value.is_defined());
    let value = value.ok_or_else(|| Error::input("`?` cannot stand in an argument"))?;
    Ok(value.number.as_le_bytes()[..parameter.size as usize].to_vec())
}

/// What has been allotted and filled in so far.
struct Runtime {
    target: Target,
    device: Device,
    /// The kernel's own arguments, with zeros between them.
    arguments: Vec<u8>,
    settings: Vec<Setting>,
    lds_bytes: u32,
}

impl Runtime {
    fn set(&mut self, address: u64, bytes: u32, value: u64) {
        self.settings.push(Setting::new(Storage::Memory { address, bits: 8 * bytes }, self.target, value));
    }

    /// Allots LDS, and gives its address.
    fn allot_lds(&mut self, bytes: u32, align: u32) -> Result<u32> {
        let start = u64::from(self.lds_bytes).next_multiple_of(align.max(1).into());
        let (end, most) = (start + u64::from(bytes), self.target.lds_bytes());
        if end > most.into() {
            return Err(Error::input(format!("a workgroup needs {end} bytes of LDS, and {} has {most}", self.target)));
        }
        self.lds_bytes = end as u32;
        Ok(start as u32)
    }

    /// Fills in one argument, which messages call `name`.
    fn pass(&mut self, name: String, parameter: &Parameter, given: &Given) -> Result<Option<BufferArgument>> {
        let (size, mut buffer) = (parameter.size as usize, None);
        let is_zeros = |contents: &Contents| contents.bytes().is_none_or(<[u8]>::is_empty);
        let bytes = match (parameter.kind, given) {
            (Kind::Object, _) => return Err(Error::unsupported("images, samplers, pipes and queues are not modelled")),
            (Kind::Buffer, _) if size != 8 => {
                return Err(Error::unsupported("a 32-bit global pointer is not modelled"));
            }
            (Kind::Buffer, Given::Bytes(contents, array)) => {
                check_size(contents.len as u64)?;
                let address = self.device.add(name, contents.clone());
                let address = address.ok_or_else(|| Error::unsupported("so many buffers are not modelled"))?;
                let array = array.clone().unwrap_or_else(|| Array::row(parameter.type_name.as_deref(), contents.len));
                buffer = Some(BufferArgument { address, array });
                address.to_le_bytes().to_vec()
            }
            (Kind::Buffer, Given::Number(null)) if null.trim() == "0" => vec![0; size],
            (Kind::Buffer, _) => return Err(Error::input("it takes a buffer, or 0 for a null pointer")),
            (Kind::Lds, &Given::Lds(bytes)) => {
                self.allot_lds(bytes, parameter.align.unwrap_or(16))?.to_le_bytes().into()
            }
            (Kind::Lds, Given::Bytes(contents, _)) if is_zeros(contents) => {
                let bytes = contents.len.try_into().unwrap_or(u32::MAX);
                let start = self.allot_lds(bytes, parameter.align.unwrap_or(16).max(4))?;
                (start..start + bytes).step_by(4).for_each(|at| self.set(address::local(at), 4, 0));
                start.to_le_bytes().into()
            }
            (Kind::Lds, _) => return Err(Error::input("it points to LDS; give a size, as in lds:1024")),
            (_, Given::Number(text)) => number_bytes(text, parameter)?,
            (_, Given::Bytes(contents, _)) if contents.len == size => contents.bytes().unwrap_or_default().to_vec(),
            (_, Given::Bytes(contents, _)) => {
                return Err(Error::input(format!("it takes {size} bytes by value, not a buffer of {}", contents.len)));
            }
            (_, Given::Lds(_)) => return Err(Error::input(format!("it takes {size} bytes by value, not LDS"))),
        };
        let first = parameter.offset as usize;
        self.arguments.resize(self.arguments.len().max((first + size).next_multiple_of(4)), 0);
        self.arguments[first..first + size].iter_mut().zip(bytes).for_each(|(to, byte)| *to = byte);
        Ok(buffer)
    }
}

impl Prepared {
    pub fn new(grid: &Grid) -> Result<Self> {
        Self::build(grid).map_err(|error| error.in_file(&grid.program.file))
    }

    fn build(grid: &Grid) -> Result<Self> {
        let (original, target) = (&grid.program, grid.program.target());
        if !original.expectations.is_empty() || original.spec.is_some() {
            return Err(Error::input("a grid takes no expectations and no reference; its results are its buffers"));
        } else if original.launch != original.usual_launch {
            return Err(Error::input("a grid runs every workgroup, so no part of its launch can be set"));
        }
        let (name, kernel) = kernel_of(original)?;
        let launch = launch_of(grid, &kernel, target)?;
        let ends = kernel.parameters.iter().map(|parameter| u64::from(parameter.offset) + u64::from(parameter.size));
        let size = ends.fold(kernel.argument_bytes.into(), u64::max);
        if size > MAX_ARGUMENT_BYTES {
            return Err(Error::unsupported(format!("arguments of {size} bytes are not modelled")));
        }
        let own: Vec<&Parameter> =
            kernel.parameters.iter().filter(|parameter| !matches!(parameter.kind, Kind::Hidden(..))).collect();
        if own.len() != grid.args.len() {
            let list: Vec<String> = own.iter().map(|parameter| wanted(parameter)).collect();
            let list = if list.is_empty() { String::new() } else { format!(": {}", list.join(", ")) };
            let count = counted(own.len() as u64, "argument");
            return Err(Error::input(format!("`{name}` takes {count}, not {}{list}", grid.args.len())));
        }

        let mut program = Program { launch, usual_launch: launch, ..original.clone() };
        let (fixed_lds, stack) = program.descriptor().map_or((None, None), |it| (it.lds_bytes(), it.stack_bytes()));
        let (fixed_lds, device) =
            (fixed_lds.unwrap_or(kernel.lds_bytes), Device::new(&program.image.code.constants.bytes));
        let mut runtime = Runtime { target, device, arguments: Vec::new(), settings: Vec::new(), lds_bytes: fixed_lds };
        runtime.allot_lds(grid.dynamic_lds, 1)?;
        let mut buffers = Vec::new();
        for (number, (parameter, arg)) in own.iter().zip(&grid.args).enumerate() {
            let suffix = parameter.name.as_ref().map(|name| format!(" (`{name}`)"));
            let label = format!("argument {number}{}", suffix.unwrap_or_default());
            let passed = runtime.pass(label.clone(), parameter, &arg.0);
            buffers.push(passed.map_err(|error| error.prefixed(&label))?);
        }
        for (address, word) in
            (KERNARG..).step_by(4).zip(crate::load::words_of(&std::mem::take(&mut runtime.arguments)))
        {
            runtime.set(address, 4, word.into());
        }

        let (mut implicit_arguments, lds_bytes) = (None, runtime.lds_bytes);
        for parameter in &kernel.parameters {
            let address = KERNARG + u64::from(parameter.offset);
            match parameter.kind {
                Kind::Hidden(Hidden::BlockCountX, _) => implicit_arguments = Some(address),
                Kind::Hidden(Hidden::GlobalOffset, _) => runtime.set(address, 8, 0),
                Kind::Hidden(Hidden::DynamicLdsSize, _) => runtime.set(address, 4, (lds_bytes - fixed_lds).into()),
                Kind::Hidden(Hidden::Queue, _) => runtime.set(address, 8, QUEUE),
                Kind::Hidden(Hidden::Service, _) => runtime.set(address, 8, Device::SERVICES),
                Kind::Hidden(Hidden::Other, _) | Kind::Value | Kind::Buffer | Kind::Lds | Kind::Object => {}
            }
        }
        runtime.set(PACKET_SEGMENT_SIZES, 8, u64::from(lds_bytes) << 32 | u64::from(stack.unwrap_or(0)));
        runtime.set(PACKET_KERNARG, 8, KERNARG);

        let end = implicit_arguments.map_or(0, |first| first + IMPLICIT_BYTES).max(KERNARG + size);
        runtime.device.provided = QUEUE..end.next_multiple_of(ARGUMENT_PADDING) + ARGUMENT_PADDING;
        runtime.device.lds_bytes = lds_bytes;
        let device = Arc::new(runtime.device);
        Arc::make_mut(&mut program.wiring).implicit_arguments = implicit_arguments;
        program.settings.append(&mut runtime.settings);
        program.device = Some(device.clone());
        Ok(Self { program, device, buffers })
    }

    /// What each workgroup's LDS starts with.
    pub fn starting_lds(&self) -> Contents {
        let (start, bytes) = (self.program.starting_workgroup(self.program.junk), self.device.lds_bytes);
        let dwords = BitSlice::global(address::local(0), 8 * bytes).map(|slice| start.cell(slice.cell, 0));
        Contents::of(&dwords.flat_map(u32::to_le_bytes).take(bytes as usize).collect::<Vec<_>>())
    }
}
