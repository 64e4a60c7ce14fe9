//! What a listing says of itself, which must be known before its instructions are read.

use rustc_hash::FxHashSet;

use super::directives::{split, symbol};
use super::macros::needs_expansion;
use super::statements::{Statement, starts_with_instruction};
use crate::error::Result;
use crate::load::assembly::llvm_release;
use crate::load::options::{WaveSizes, WorkgroupModes};
use crate::load::source::Source;
use crate::target::{Target, WaveSize};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Xnack {
    /// Off, or not said: only HSA's target ids have the setting.
    #[default]
    Unclaimed,
    Any,
    On,
}

#[derive(Default)]
pub(super) struct ListingHeader<'a> {
    /// The processor that it names, which may be an unknown one.
    pub target: Option<Result<Target>>,
    pub triple: Option<String>,
    pub llvm_release: Option<u32>,
    pub wave_sizes: WaveSizes,
    pub functions: FxHashSet<&'a str>,
    /// Whether llvm-objdump printed it.
    pub is_dump: bool,
    /// In llvm-objdump's output, the names that branches go to.
    pub branch_targets: FxHashSet<&'a str>,
    /// The first directive that is for llvm-mc to expand.
    pub first_macro: Option<&'a str>,
    /// Whether it has comments of llc's that mean something, which expansion would drop.
    pub has_telling_comments: bool,
    /// Whether its target id has XNACK on, or leaves it open.
    xnack: Xnack,
    pub modes: WorkgroupModes,
}

impl<'a> ListingHeader<'a> {
    pub fn of(source: &Source, statements: &[Statement<'a>]) -> Self {
        let mut header = Self::default();
        // The last label that could be a function's, unless an instruction has followed it.
        let mut candidate = None;
        let (mut has_version, mut has_target) = (false, false);
        for (index, &statement) in statements.iter().enumerate() {
            match statement {
                // A key of the metadata.
                Statement::Label(key) if key.eq_ignore_ascii_case(".wavefront_size") => {
                    if let Some(Statement::Code("64" | "0x40" | "0X40")) = statements.get(index + 1) {
                        header.wave_sizes.insert(WaveSize::Wave64);
                    }
                }
                Statement::Label("amdhsa.version") => has_version = true,
                Statement::Label("amdhsa.target") => has_target = true,
                Statement::Label(name) if !name.starts_with('.') && !name.contains('$') => candidate = Some(name),
                Statement::Entry => header.functions.extend(candidate.take()),
                Statement::Exit | Statement::AsmStart => header.has_telling_comments = true,
                Statement::DumpedAddress(..) | Statement::DumpedSymbol(_) => header.is_dump = true,
                Statement::Code(code) if code.starts_with(['.', 'w', 'W']) => header.directive(source, code),
                Statement::Code(code) => {
                    candidate = candidate.filter(|_| !starts_with_instruction(code));
                    if header.is_dump && code.contains("branch") {
                        header.branch_targets.insert(split(code).1);
                    }
                }
                _ => {}
            }
        }
        // Code object 3, whose metadata has no target, names XNACK unless it is off.
        let replays = header.xnack == Xnack::On || header.xnack == Xnack::Any && (has_target || !has_version);
        if replays {
            header.target = header.target.map(|target| target?.with_attributes("+xnack"));
        }
        header
    }

    fn directive(&mut self, source: &Source, code: &'a str) {
        let (name, rest) = split(code);
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        let is_function = || {
            rest.rsplit([',', '@', '%', ' '])
                .next()
                .is_some_and(|kind| ["function", "stt_func"].iter().any(|known| kind.eq_ignore_ascii_case(known)))
        };
        if is(".amdgcn_target") || is(".amd_amdgpu_isa") {
            self.target_id(source, rest.trim_matches('"'));
        } else if needs_expansion(name) {
            self.first_macro.get_or_insert(name);
        } else if is(".ident") {
            // Linked modules each bring theirs, and no older LLVM could have compiled them.
            self.llvm_release = self.llvm_release.max(llvm_release(rest));
        } else if is(".type") && is_function() || is(".amdhsa_kernel") || is(".amdgpu_hsa_kernel") {
            self.functions.insert(symbol(rest));
        } else if is(".amdhsa_wavefront_size32") && matches!(rest, "0" | "1") {
            self.wave_sizes.insert(if rest == "1" { WaveSize::Wave32 } else { WaveSize::Wave64 });
        } else if is(".amdhsa_workgroup_processor_mode") {
            self.modes.cu_mode |= rest == "0";
        } else if is(".amdhsa_tg_split") {
            self.modes.tg_split |= rest == "1";
        } else if is("wavefront_size") && rest.trim_start_matches(['=', ' ', '\t']) == "6" {
            // `amd_kernel_code_t` has the logarithm.
            self.wave_sizes.insert(WaveSize::Wave64);
        }
    }

    /// Reads `arch-vendor-os-environment-processor`, which before LLVM 13 had `+xnack` after it.
    fn target_id(&mut self, source: &Source, id: &str) {
        let (triple, processor) = id.split_at(id.match_indices('-').nth(3).map_or(0, |(at, _)| at + 1));
        self.xnack = match () {
            _ if processor.contains("+xnack") && !processor.contains(':') => Xnack::On,
            _ if triple.contains("amdhsa") && !processor.contains("xnack-") => Xnack::Any,
            _ => Xnack::Unclaimed,
        };
        let processor = if processor.contains(':') { processor } else { processor.split('+').next().unwrap_or("") };
        self.target =
            (!processor.is_empty()).then(|| processor.parse().map_err(|error| source.locate(error, processor)));
        self.triple = Some(triple.trim_end_matches('-').to_ascii_lowercase());
    }
}
