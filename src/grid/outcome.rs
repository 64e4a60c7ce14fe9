//! What a grid gave.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::dispatcher::Dispatched;
use super::kernarg::{BufferArgument, Prepared, buffer_argument, extent_text};
use super::npy;
use crate::error::{Error, Result};
use crate::judge::{Finding, FindingKind, Outcome, Verdict, counted, verdict_from_findings};
use crate::launch::Launch;
use crate::memory::{Buffer, Contents, Device};
use crate::output::{OutputFile, OutputKind};

/// The end of a grid: its findings, its buffers, and the cost of its first wave. It prints as a report.
///
/// The findings are the hazards of the first workgroup, and what stopped the first that did not end. So a pass says
/// that every workgroup ended with no fault, and that the first has no hazard.
pub struct GridOutcome {
    first: Outcome,
    launch: Launch,
    findings: Vec<Finding>,
    /// Nothing unless every workgroup ended.
    device: Option<Arc<Device>>,
    interpreted: u64,
    buffers: Vec<Option<BufferArgument>>,
    /// For each argument, once it has been asked for.
    contents: Vec<OnceLock<Arc<Contents>>>,
}

impl GridOutcome {
    /// `dispatched` is nothing if the first workgroup did not end well.
    pub(super) fn new(prepared: Prepared, first: Outcome, dispatched: Option<Dispatched>) -> Self {
        let launch = prepared.program.launch;
        let failure = dispatched.as_ref().and_then(|dispatched| dispatched.failure.as_ref());
        let later = failure.iter().flat_map(|(number, findings)| findings.iter().map(|finding| (*number, finding)));
        let placed = |(number, finding): (u64, &Finding)| match (finding.kind, launch.at(number).group) {
            (FindingKind::Hazard, _) => finding.clone(),
            (_, [x, y, z]) => {
                Finding { message: format!("in workgroup ({x}, {y}, {z}), {}", finding.message), ..finding.clone() }
            }
        };
        Self {
            findings: first.findings().iter().map(|finding| (0, finding)).chain(later).map(placed).collect(),
            interpreted: dispatched.as_ref().map_or(0, |dispatched| dispatched.interpreted),
            device: dispatched.filter(|dispatched| dispatched.failure.is_none()).map(|dispatched| dispatched.device),
            contents: prepared.buffers.iter().map(|_| OnceLock::new()).collect(),
            buffers: prepared.buffers,
            first,
            launch,
        }
    }

    verdict_from_findings!();

    /// The run of the first workgroup alone. Its cycles are those of its first wave.
    pub fn first_workgroup(&self) -> &Outcome {
        &self.first
    }

    /// Like [`Self::first_workgroup`], and lets go of the buffers.
    pub fn into_first_workgroup(self) -> Outcome {
        self.first
    }

    /// How many workgroups there are on each axis.
    pub fn workgroups(&self) -> [u32; 3] {
        self.launch.grid
    }

    /// How many workitems a workgroup has on each axis.
    pub fn block(&self) -> [u32; 3] {
        self.launch.block
    }

    /// Whether every workgroup ran to its end, so that there are results.
    pub fn is_complete(&self) -> bool {
        self.device.is_some()
    }

    /// How many workgroups the batch engine left to the interpreter, which is many times slower.
    pub fn interpreted(&self) -> u64 {
        self.interpreted
    }

    fn result(&self, number: usize) -> Result<&Buffer> {
        let address = buffer_argument(&self.buffers, number)?.address;
        let buffer = self.device.as_ref().and_then(|device| device.nearest(address));
        buffer.ok_or_else(|| Error::input(format!("the grid did not end, so it has no results\n{self}")))
    }

    /// How many bytes the buffer of argument `number` has.
    pub fn buffer_size(&self, number: usize) -> Result<usize> {
        Ok(self.result(number)?.size() as usize)
    }

    /// Like [`Self::buffer`], into a slice of the same size.
    pub fn copy_buffer<T: bytemuck::Pod>(&self, number: usize, out: &mut [T]) -> Result<()> {
        let (buffer, room) = (self.result(number)?, size_of_val(out));
        if buffer.size() != room as u64 {
            return Err(Error::input(format!("argument {number} has {} bytes, not {room}", buffer.size())));
        }
        buffer.copy_to(bytemuck::cast_slice_mut(out));
        Ok(())
    }

    /// What the buffer of argument `number`, counted from 0, holds at the end.
    pub fn buffer<T: bytemuck::AnyBitPattern>(&self, number: usize) -> Result<&[T]> {
        let buffer = self.result(number)?;
        let bytes = self.contents[number].get_or_init(|| buffer.contents()).bytes().unwrap_or_default();
        bytemuck::try_cast_slice(bytes).map_err(|_| {
            let name = std::any::type_name::<T>();
            Error::input(format!("the {} bytes of argument {number} cannot be read as `[{name}]`", bytes.len()))
        })
    }

    /// The file for a buffer, unless it is one of the `inputs` or of another kind. Ask for it before the run.
    pub fn dump_file(path: &Path, inputs: &[PathBuf]) -> Result<OutputFile> {
        OutputFile::new(path, if npy::is_named(path) { OutputKind::Array } else { OutputKind::Binary }, inputs)
    }

    /// Writes the buffer of argument `number`: as a NumPy array if the file's name ends in `.npy`, and else raw.
    pub fn dump(&self, number: usize, file: &OutputFile) -> Result<()> {
        let bytes = self.buffer(number)?;
        match npy::is_named(file.path()) {
            true => file.write(&buffer_argument(&self.buffers, number)?.array.file(bytes)),
            false => file.write(bytes),
        }
    }
}

impl fmt::Debug for GridOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for GridOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, target, launch) = (&self.first, self.first.target(), self.launch);
        let sized = |sizes: [u32; 3], noun: &str| match sizes {
            [count, 1, 1] => counted(count.into(), noun),
            _ => format!("{} {noun}s", extent_text(sizes)),
        };
        let (name, groups) = (first.function().unwrap_or(first.file()), sized(launch.grid, "workgroup"));
        write!(f, "{name} on {target}, wave{}: {groups} of {}", target.lanes(), sized(launch.block, "workitem"))?;
        if let Some(timing) = first.timing() {
            write!(f, "\n  first wave: {} ({})", counted(timing.cycles, "cycle"), timing.basis)?;
            write!(f, "\n  cycles are those of the first wave alone, and hazards those of its workgroup")?;
        }
        if self.interpreted > 0 && self.is_complete() {
            write!(f, "\n  {} ran on the interpreter, which is slower", counted(self.interpreted, "workgroup"))?;
        }
        self.findings.iter().try_for_each(|finding| write!(f, "\n{finding}"))?;
        match self.verdict() {
            Verdict::Pass => write!(f, "\npass: every workgroup ended; no results were compared"),
            verdict => write!(f, "\n{verdict}"),
        }
    }
}
