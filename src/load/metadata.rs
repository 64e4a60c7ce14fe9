//! What a code object says of its kernels' arguments, as AMDGPUUsage's "Code Object V3 and Above Metadata" has it.
//!
//! A listing has it as YAML and an ELF file as a MessagePack note. Only kernels need it, so it is read on demand.

use object::LittleEndian;
use object::read::elf::{ElfFile64, SectionHeader};
use serde::Deserialize;

use super::assembly::{Assembly, Origin};
use crate::error::{Error, Result};

const NT_AMDGPU_METADATA: u32 = 32;

#[derive(Deserialize)]
struct Metadata {
    #[serde(rename = "amdhsa.kernels", default)]
    kernels: Vec<Kernel>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Kernel {
    /// The name of its descriptor.
    #[serde(rename = ".symbol")]
    symbol: String,
    #[serde(rename = ".args", default)]
    pub parameters: Vec<Parameter>,
    #[serde(rename = ".kernarg_segment_size", default)]
    pub argument_bytes: u32,
    #[serde(rename = ".group_segment_fixed_size", default)]
    pub lds_bytes: u32,
    #[serde(rename = ".private_segment_fixed_size")]
    pub stack_bytes: Option<u32>,
    #[serde(rename = ".uses_dynamic_stack")]
    pub has_dynamic_stack: Option<bool>,
    #[serde(rename = ".wavefront_size")]
    pub lanes: Option<u32>,
    #[serde(rename = ".sgpr_count")]
    sgprs: Option<u32>,
    #[serde(rename = ".vgpr_count")]
    vgprs: Option<u32>,
    #[serde(rename = ".agpr_count")]
    agprs: Option<u32>,
    #[serde(rename = ".max_flat_workgroup_size")]
    pub max_workitems: Option<u32>,
    #[serde(rename = ".reqd_workgroup_size")]
    pub required_block: Option<[u32; 3]>,
}

impl Kernel {
    /// How many SGPRs, VGPRs and AGPRs it uses.
    pub fn registers(&self) -> [Option<u32>; 3] {
        [self.sgprs, self.vgprs, self.agprs]
    }
}

/// The kernels of a file's metadata, or why that cannot be read, once that is known.
pub(super) type Kernels = std::sync::Arc<std::sync::OnceLock<Result<Vec<Kernel>, String>>>;

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Parameter {
    #[serde(rename = ".name")]
    pub name: Option<String>,
    /// As OpenCL spells it.
    #[serde(rename = ".type_name")]
    pub type_name: Option<String>,
    #[serde(rename = ".offset")]
    pub offset: u32,
    #[serde(rename = ".size")]
    pub size: u32,
    #[serde(rename = ".value_kind")]
    pub kind: Kind,
    /// For a pointer to LDS.
    #[serde(rename = ".pointee_align")]
    pub align: Option<u32>,
}

/// Who gives a parameter its value, and what that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub(crate) enum Kind {
    Value,
    Buffer,
    /// A pointer to LDS that the launch allots.
    Lds,
    /// An image, a sampler, a pipe or a queue.
    Object,
    /// With its offset among the implicit arguments, from code object 5 on and before that.
    Hidden(Hidden, [Option<u8>; 2]),
}

/// The parameters that the runtime fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hidden {
    /// The first of those that describe the launch, from code object 5 on.
    BlockCountX,
    GlobalOffset,
    DynamicLdsSize,
    Queue,
    /// A pointer through which a kernel asks for a service.
    Service,
    /// Padding, or another of those that describe the launch.
    Other,
}

/// The hidden parameters, each with its two offsets.
const HIDDEN: [(&str, Hidden, u8, Option<u8>); 23] = [
    ("block_count_x", Hidden::BlockCountX, 0, None),
    ("block_count_y", Hidden::Other, 4, None),
    ("block_count_z", Hidden::Other, 8, None),
    ("group_size_x", Hidden::Other, 12, None),
    ("group_size_y", Hidden::Other, 14, None),
    ("group_size_z", Hidden::Other, 16, None),
    ("remainder_x", Hidden::Other, 18, None),
    ("remainder_y", Hidden::Other, 20, None),
    ("remainder_z", Hidden::Other, 22, None),
    ("global_offset_x", Hidden::GlobalOffset, 40, Some(0)),
    ("global_offset_y", Hidden::GlobalOffset, 48, Some(8)),
    ("global_offset_z", Hidden::GlobalOffset, 56, Some(16)),
    ("grid_dims", Hidden::Other, 64, None),
    ("printf_buffer", Hidden::Service, 72, Some(24)),
    ("hostcall_buffer", Hidden::Service, 80, Some(24)),
    ("multigrid_sync_arg", Hidden::Service, 88, Some(48)),
    ("heap_v1", Hidden::Service, 96, None),
    ("default_queue", Hidden::Service, 104, Some(32)),
    ("completion_action", Hidden::Service, 112, Some(40)),
    ("dynamic_lds_size", Hidden::DynamicLdsSize, 120, None),
    ("private_base", Hidden::Other, 192, None),
    ("shared_base", Hidden::Other, 196, None),
    ("queue_ptr", Hidden::Queue, 200, None),
];

impl From<String> for Kind {
    fn from(name: String) -> Self {
        match (&*name, name.strip_prefix("hidden_")) {
            ("by_value", _) => Self::Value,
            ("global_buffer", _) => Self::Buffer,
            ("dynamic_shared_pointer", _) => Self::Lds,
            (_, None) => Self::Object,
            (_, Some(hidden)) => match HIDDEN.iter().find(|(known, ..)| *known == hidden) {
                Some(&(_, kind, offset, earlier)) => Self::Hidden(kind, [Some(offset), earlier]),
                None => Self::Hidden(Hidden::Other, [None; 2]),
            },
        }
    }
}

fn unreadable(cause: impl std::fmt::Display) -> String {
    format!("the kernel metadata cannot be read: {cause}")
}

/// The metadata of each block in a listing.
fn from_text(text: &str) -> Result<Vec<Metadata>, String> {
    let is = |line: &str, directive: &str| line.split_whitespace().next() == Some(directive);
    let (mut lines, mut all) = (text.lines(), Vec::new());
    while lines.any(|line| is(line, ".amdgpu_metadata")) {
        let yaml: Vec<&str> = lines.by_ref().take_while(|line| !is(line, ".end_amdgpu_metadata")).collect();
        // The default budget is too small for a library of kernels.
        let options = serde_saphyr::options! { budget: None, with_snippet: false };
        all.push(serde_saphyr::from_str_with_options(&yaml.join("\n"), options).map_err(unreadable)?);
    }
    Ok(all)
}

/// The metadata of each note in an ELF file.
fn from_elf(bytes: &[u8]) -> Result<Vec<Metadata>, String> {
    let (file, mut all) = (ElfFile64::<LittleEndian>::parse(bytes).map_err(unreadable)?, Vec::new());
    for section in file.elf_section_table().iter() {
        for note in section.notes(LittleEndian, bytes).map_err(unreadable)?.into_iter().flatten() {
            let note = note.map_err(unreadable)?;
            if note.name() == b"AMDGPU" && note.n_type(LittleEndian).0 == NT_AMDGPU_METADATA {
                all.push(rmp_serde::from_slice(note.desc()).map_err(unreadable)?);
            }
        }
    }
    Ok(all)
}

impl Assembly {
    /// The metadata of the kernel `name`, if the file has any.
    pub(crate) fn kernel_metadata(&self, name: &str) -> Result<Option<&Kernel>> {
        let kernels = self.kernels.get_or_init(|| self.read_kernels());
        let kernels = kernels.as_ref().map_err(|cause| self.source.blame(Error::input(cause.clone())))?;
        Ok(kernels.iter().find(|kernel| kernel.symbol.strip_suffix(".kd") == Some(name)))
    }

    fn read_kernels(&self) -> Result<Vec<Kernel>, String> {
        let all = match &self.origin {
            Origin::Text(parts) => {
                from_text(&parts.iter().map(|part| &self.source.text()[part.clone()]).collect::<Vec<_>>().join("\n"))
            }
            Origin::Elf => from_elf(self.source.bytes()),
            Origin::Words => Ok(Vec::new()),
        };
        Ok(all?.into_iter().flat_map(|each| each.kernels).collect())
    }
}
