//! ELF files, relocatable or linked.

use std::ops::Range;

use object::read::elf::{ElfFile64, FileHeader, SectionHeader};
use object::{
    LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, Relocation, RelocationFlags, RelocationTarget,
    SectionKind,
};
use rustc_hash::FxHashMap;

use super::assembly::{Assembly, Origin, S_NOP, words_of};
use super::descriptor::{Descriptor, TG_SPLIT, WGP_MODE};
use super::link::{Links, cannot_link};
use super::options::{LoadOptions, WaveSizes, WorkgroupModes};
use super::relocation::{check_image_size, defined_elsewhere, driver_symbol};
use super::source::Source;
use crate::error::{Error, Result};
use crate::micro::address::CODE;
use crate::target::Target;

type File<'a> = ElfFile64<'a, LittleEndian>;
type Symbol<'a, 'f> = object::read::elf::ElfSymbol64<'a, 'f, LittleEndian>;

/// The processors of `EF_AMDGPU_MACH`, from 0x20 up, as LLVM's `ELF.h` numbers them.
const MACHINES: &str = "600 601 700 701 702 703 704 - 801 802 803 810 900 902 904 906 908 909 90c 1010 1011 1012 1030 \
    1031 1032 1033 602 705 805 1035 1034 90a 940 1100 1013 1150 1103 1036 1101 1102 1200 1250 1151 941 942 - 1201 950 - \
    9-generic 10-1-generic 10-3-generic 11-generic 1152 - - 1153 12-generic 1251 - - - - 9-4-generic";
/// What pads the end of the code, from GFX10 on.
const S_CODE_END: u32 = 0xbf9f_0000;
/// Set if XNACK is on or "any": in the two-bit field of HSA's code object 4, and in the older flags that PAL and Mesa keep.
const MAY_REPLAY: u32 = 0x100;
/// A kernel whose code follows a 256-byte `amd_kernel_code_t`.
const STT_AMDGPU_HSA_KERNEL: u8 = 10;

/// The types of relocation, without their `R_AMDGPU_`.
mod r_type {
    pub const NONE: u32 = 0;
    pub const ABS32_LO: u32 = 1;
    pub const ABS32_HI: u32 = 2;
    pub const ABS64: u32 = 3;
    pub const REL32: u32 = 4;
    pub const REL64: u32 = 5;
    pub const ABS32: u32 = 6;
    pub const GOTPCREL: u32 = 7;
    pub const GOTPCREL32_LO: u32 = 8;
    pub const GOTPCREL32_HI: u32 = 9;
    pub const REL32_LO: u32 = 10;
    pub const REL32_HI: u32 = 11;
    pub const RELATIVE64: u32 = 13;
    pub const REL16: u32 = 14;
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("the ELF file is cut short or damaged: {cause}"))
}

fn named_target(flags: u32) -> Result<Option<Target>> {
    let Some(index) = (flags & 0xff).checked_sub(0x20) else { return Ok(None) };
    let name = MACHINES.split(' ').nth(index as usize).filter(|name| *name != "-");
    let name = name
        .ok_or_else(|| Error::unsupported(format!("the ELF file is for an unknown processor, {:#x}", flags & 0xff)))?;
    format!("gfx{name}{}", if flags & MAY_REPLAY != 0 { ":xnack+" } else { "" }).parse().map(Some)
}

/// The loaded sections, relocated.
struct Image<'a, 'f> {
    file: &'f File<'a>,
    links: Links<'f>,
    bytes: Vec<u8>,
    /// Where each loaded section lies, by its index.
    sections: FxHashMap<usize, Range<usize>>,
    /// The offset of each field that names a symbol of another file, with its size and that symbol.
    external: FxHashMap<usize, (usize, &'a str)>,
}

impl<'a, 'f> Image<'a, 'f> {
    fn load(file: &'f File<'a>, links: Links<'f>) -> Result<Self> {
        // The assembler or the linker has then put the address in the code, or that of its section.
        let is_resolved =
            |symbol: &Symbol| symbol.is_definition() && (symbol.is_local() || file.kind() != ObjectKind::Relocatable);
        let mut resolved =
            file.symbols().chain(file.dynamic_symbols()).filter(is_resolved).filter_map(|symbol| symbol.name().ok());
        if let Some(name) = resolved.find(|name| links.iter().any(|(linked, _)| linked == name)) {
            return Err(cannot_link(name, "the ELF file has no relocations for it"));
        }
        let mut image =
            Self { file, links, bytes: Vec::new(), sections: FxHashMap::default(), external: FxHashMap::default() };
        let is_loaded = |kind| {
            matches!(
                kind,
                SectionKind::Text
                    | SectionKind::Data
                    | SectionKind::ReadOnlyData
                    | SectionKind::ReadOnlyString
                    | SectionKind::UninitializedData
            )
        };
        let mut total = 0u64;
        for section in file.sections().filter(|section| is_loaded(section.kind())) {
            let next = (image.bytes.len() as u64).next_multiple_of(section.align().clamp(4, 1 << 32));
            let start = if file.kind() == ObjectKind::Relocatable { next } else { section.address() };
            let end = start.saturating_add(section.size());
            total = total.saturating_add(section.size());
            check_image_size(end.max(total))?;
            let (start, end, data) = (start as usize, end as usize, section.data().map_err(damaged)?);
            image.bytes.resize(image.bytes.len().max(end.next_multiple_of(4)), 0);
            image.bytes[start..][..data.len()].copy_from_slice(data);
            image.sections.insert(section.index().0, start..end);
        }
        for section in file.sections() {
            // The iterators pass over a table that they cannot read.
            section.elf_section_header().rela(LittleEndian, file.data()).map_err(damaged)?;
            let Some(start) = image.sections.get(&section.index().0).map(|range| range.start as u64) else { continue };
            for (offset, relocation) in section.relocations().filter(|_| file.kind() == ObjectKind::Relocatable) {
                image.relocate(start.wrapping_add(offset), &relocation, |index| file.symbol_by_index(index))?;
            }
        }
        let dynamic = |index| {
            object::ObjectSymbolTable::symbol_by_index(&file.dynamic_symbol_table().expect("it has relocations"), index)
        };
        for (offset, relocation) in
            file.dynamic_relocations().into_iter().flatten().filter(|_| file.dynamic_symbol_table().is_some())
        {
            image.relocate(offset, &relocation, dynamic)?;
        }
        Ok(image)
    }

    fn offset_of(&self, symbol: &Symbol) -> Option<usize> {
        let section = self.sections.get(&symbol.section_index()?.0)?;
        let base = if self.file.kind() == ObjectKind::Relocatable { section.start } else { 0 };
        Some(base.saturating_add(symbol.address() as usize))
            .filter(|offset| (section.start..=section.end).contains(offset))
    }

    /// Applies one of the relocations in AMDGPUUsage's "Relocation Records".
    fn relocate(
        &mut self,
        offset: u64,
        relocation: &Relocation,
        lookup: impl Fn(object::SymbolIndex) -> object::Result<Symbol<'a, 'f>>,
    ) -> Result<()> {
        use r_type::*;
        let RelocationFlags::Elf { r_type } = relocation.flags() else { return Ok(()) };
        // The size of the field, whether it is relative, and how far the value is shifted.
        let (size, relative, shift) = match r_type.0 {
            NONE => return Ok(()),
            ABS32_LO | ABS32 => (4, false, 0),
            ABS32_HI => (4, false, 32),
            ABS64 | RELATIVE64 => (8, false, 0),
            REL32 | REL32_LO | GOTPCREL | GOTPCREL32_LO => (4, true, 0),
            REL64 => (8, true, 0),
            REL32_HI | GOTPCREL32_HI => (4, true, 32),
            REL16 => (2, true, 2),
            other => return Err(Error::unsupported(format!("ELF relocation type {other} is not modelled"))),
        };
        let field = offset as usize..(offset as usize).saturating_add(size);
        let mut implicit = [0; 8];
        implicit[..size].copy_from_slice(
            self.bytes.get(field.clone()).ok_or_else(|| damaged("a relocation lies outside its section"))?,
        );
        let addend = if relocation.has_implicit_addend() {
            i64::from_le_bytes(implicit) << (64 - 8 * size) >> (64 - 8 * size)
        } else {
            relocation.addend()
        };
        let mut value = CODE;
        if let RelocationTarget::Symbol(index) = relocation.target() {
            let symbol = lookup(index).map_err(damaged)?;
            let name = symbol.name().map_err(damaged)?;
            let linked = self.links.iter().find(|(linked, _)| linked == name).map(|&(_, address)| address);
            value = linked
                .or(self.offset_of(&symbol).map(|offset| CODE + offset as u64))
                .or(driver_symbol(name))
                .unwrap_or_else(|| {
                    self.external.insert(field.start, (size, name));
                    0
                });
        }
        // Each use of the global offset table gets an entry of its own, after the sections.
        if matches!(r_type.0, GOTPCREL | GOTPCREL32_LO | GOTPCREL32_HI) {
            let entry = self.bytes.len();
            self.bytes.extend(value.to_le_bytes());
            value = CODE + entry as u64;
        }
        // A branch counts from its end.
        let from = if relative { CODE + offset + if r_type.0 == REL16 { 4 } else { 0 } } else { 0 };
        let value = value.wrapping_add_signed(addend).wrapping_sub(from) as i64 >> shift;
        self.bytes[field].copy_from_slice(&value.to_le_bytes()[..size]);
        Ok(())
    }

    fn descriptor_at(&self, offset: usize) -> Result<Descriptor> {
        let bytes = self.bytes.get(offset..).and_then(<[u8]>::first_chunk);
        bytes
            .map(|bytes| Descriptor::from_bytes(*bytes))
            .ok_or_else(|| damaged("a kernel descriptor lies outside its section"))
    }

    /// The offsets and names of the symbols with no type, as hand-written code has, in order.
    fn labels(&self) -> Vec<(usize, &'a str)> {
        let untyped = self.file.symbols().filter(|symbol| symbol.elf_symbol().st_type() == object::elf::STT_NOTYPE);
        let mut labels: Vec<_> =
            untyped.filter_map(|symbol| Some((self.offset_of(&symbol)?, symbol.name().ok()?))).collect();
        labels.sort_by_key(|&(offset, _)| offset);
        labels
    }

    /// The code outside the `named` functions, unless it is their padding. A stripped file has such code.
    fn unnamed_code(&self, mut named: Vec<Range<usize>>) -> Vec<Range<usize>> {
        named.sort_by_key(|function| function.start);
        let mut gaps = Vec::new();
        for section in self.file.sections().filter(|section| section.kind() == SectionKind::Text) {
            let Range { mut start, end } = self.sections[&section.index().0];
            let [first, last] = [start, end].map(|at| named.partition_point(|function| function.start < at));
            for function in named[first..last].iter().chain([&(end..end)]) {
                gaps.push(start..function.start & !3);
                start = start.max(function.end);
            }
        }
        let is_code = |word| named.is_empty() || ![0, S_NOP, S_CODE_END].contains(&word);
        gaps.retain(|gap| {
            gap.start % 4 == 0 && self.bytes.get(gap.clone()).is_some_and(|gap| words_of(gap).any(is_code))
        });
        gaps
    }

    /// Each function's name and extent, in order, and each kernel's descriptor.
    fn functions(&self) -> Result<(Vec<Function<'a>>, FxHashMap<String, Descriptor>)> {
        let (mut functions, mut named, mut descriptors) = (Vec::new(), Vec::new(), FxHashMap::default());
        let stripped = self.file.symbols().next().is_none();
        for symbol in if stripped { self.file.dynamic_symbols() } else { self.file.symbols() } {
            let (name, kind) = (symbol.name().map_err(damaged)?, symbol.elf_symbol().st_type());
            let has_header = kind.0 == STT_AMDGPU_HSA_KERNEL;
            let is_function = has_header || kind == object::elf::STT_FUNC;
            let Some(offset) = self.offset_of(&symbol) else {
                if is_function && symbol.section_index().is_some() {
                    return Err(damaged(format_args!("the function `{name}` lies outside its section")));
                }
                continue;
            };
            if let Some(kernel) = name.strip_suffix(".kd").or(has_header.then_some(name)) {
                descriptors.insert(kernel.to_owned(), self.descriptor_at(offset)?);
            }
            let end = symbol.section_index().map_or(offset, |section| self.sections[&section.0].end);
            let end = if symbol.size() == 0 { end } else { end.min(offset.saturating_add(symbol.size() as usize)) };
            if is_function {
                named.push(offset..end);
                functions.push((offset + if has_header { 256 } else { 0 }, end, name));
            }
        }
        functions.extend(self.unnamed_code(named).into_iter().map(|gap| (gap.start, gap.end, "")));
        functions.sort_unstable();
        Ok((functions, descriptors))
    }
}

/// A function's start, end and name.
type Function<'a> = (usize, usize, &'a str);

pub(crate) fn read(source: &Source, options: &LoadOptions) -> Result<Assembly> {
    read_linked(source, options, &[])
}

pub(super) fn read_linked(source: &Source, options: &LoadOptions, links: Links) -> Result<Assembly> {
    // The machine has this place in the header of every kind of ELF file.
    if source.bytes().get(18..20).is_some_and(|machine| machine != object::elf::EM_AMDGPU.0.to_le_bytes()) {
        return Err(Error::input("the ELF file is not for AMDGPU; from a HIP program, extract the code object first"));
    }
    let file = File::parse(source.bytes()).map_err(damaged)?;
    let header = file.elf_header();
    let named = named_target(header.e_flags(LittleEndian).0)?;
    if let Some((named, mcpu)) = named.zip(options.mcpu).filter(|(named, mcpu)| named.name() != mcpu.name()) {
        return Err(Error::input(format!("the ELF file is for {named}, not {mcpu}")));
    }
    let image = Image::load(&file, links)?;
    let (functions, descriptors) = image.functions()?;
    // By `EI_OSABI`, from 64 up.
    let os = ["amd-amdhsa", "amd-amdpal", "mesa-mesa3d"]
        .get(usize::from(header.e_ident().os_abi.0.wrapping_sub(64)))
        .unwrap_or(&"-");
    let mut wave_sizes = WaveSizes::default();
    descriptors.values().for_each(|descriptor| wave_sizes.insert(descriptor.wave_size()));
    let any_has = |field, value: u32| descriptors.values().any(|descriptor| descriptor.get(field) == value);
    let modes = WorkgroupModes { cu_mode: any_has(WGP_MODE, 0), tg_split: any_has(TG_SPLIT, 1) };
    let labels = image.labels();
    options.read_for(named, modes, wave_sizes, |target| {
        let mut assembly = Assembly::new(source.clone(), Origin::Elf, target);
        let mut labels = labels.iter().peekable();
        for (position, &(start, end, name)) in functions.iter().enumerate() {
            if !name.is_empty() {
                assembly.label(name, true);
            }
            // Aliases share a start, and a symbol with no size runs to the next.
            let next = functions.get(position + 1).map_or(usize::MAX, |next| next.0);
            let bytes = image.bytes.get(start..end.min(next)).filter(|bytes| (start | bytes.len()) % 4 == 0);
            let bytes =
                bytes.ok_or_else(|| damaged(format_args!("the function `{name}` is no whole number of words")))?;
            if next == start {
                continue;
            }
            let mut done = 0;
            while let Some(&(offset, label)) = labels.next_if(|label| label.0 < start + bytes.len()) {
                if let Some(at) = offset.checked_sub(start).filter(|at| at % 4 == 0) {
                    assembly.push_bytes(&bytes[done..at], start + done, false)?;
                    assembly.label(label, false);
                    done = at;
                }
            }
            assembly.push_bytes(&bytes[done..], start + done, false)?;
            assembly.end_function(start + bytes.len())?;
        }
        if assembly.instructions.is_empty() {
            return Err(Error::input("the ELF file has no code"));
        }
        for (offset, (_, name)) in &image.external {
            let Some(index) = assembly.offsets.partition_point(|&start| start as usize <= *offset).checked_sub(1)
            else {
                continue;
            };
            if *offset < assembly.offsets[index] as usize + assembly.instructions[index].size(target) {
                assembly.block(index, defined_elsewhere(name));
            }
        }
        Ok(Assembly {
            triple: Some(format!("amdgcn-{os}")),
            descriptors: descriptors.clone(),
            bytes: image.bytes.clone(),
            external: image.external.iter().map(|(&at, &(size, name))| (at..at + size, name.to_owned())).collect(),
            ..assembly
        })
    })
}
