//! Finding and running one of LLVM's tools within limits, and telling a crash from a refusal.
//! No shell is involved.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The most that a tool may write, which is the most that any input may hold.
pub(crate) const MAX_BYTES: u64 = 64 << 20;
/// How often the limits are looked at.
const POLL: Duration = Duration::from_millis(20);
/// How long a tool that is stopped may take to say what it was doing.
const GRACE: Duration = Duration::from_millis(500);
/// How much of a tool's messages is kept, in bytes.
const KEPT_MESSAGES: u64 = 1 << 20;

/// What one call may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub time: Duration,
    /// Whole seconds on a processor, which a busy machine does not stretch. Only Linux enforces it.
    pub processor_seconds: Option<u64>,
    pub interrupt: Option<&'static AtomicBool>,
}

impl Limits {
    pub fn is_interrupted(self) -> bool {
        self.interrupt.is_some_and(|flag| flag.load(Relaxed))
    }
}

/// Why a tool gave nothing to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It could not be started.
    Missing,
    /// It reported an error in its input or its flags.
    Refusal,
    Crash,
    /// It ran past the limit on time.
    Hang,
    /// It wrote more than any input may hold.
    Flood,
    Interrupt,
}

/// A call that failed.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub tool: String,
    pub cause: Cause,
    /// How it ended, in words.
    ending: String,
    /// What it wrote to standard error.
    pub messages: String,
}

impl Failure {
    /// The messages that come before any stack dump, without warnings and remarks.
    pub fn complaints(&self) -> impl Iterator<Item = &str> {
        let lines =
            self.messages.lines().take_while(|line| !line.starts_with("PLEASE submit") && *line != "Stack dump:");
        lines.filter(|line| !line.trim().is_empty() && !line.contains("warning: ") && !line.contains("remark: "))
    }

    /// The innermost pass of the stack dump.
    pub fn pass(&self) -> Option<&str> {
        let name = self.messages.rsplit_once("Running pass ")?.1.lines().next()?;
        name.get(1..)?.split(['\'', '"']).next()
    }

    /// Whether the messages say that the tool was at work on `function`.
    pub fn names(&self, function: &str) -> bool {
        let forms = [("function '@", "'"), ("on function \"", "\""), ("In function: ", "\n"), ("in function ", " ")];
        let is_named = |(before, after): (&str, &str)| self.messages.contains(&format!("{before}{function}{after}"));
        forms.into_iter().chain([("in function: ", ")"), ("in function '", "'")]).any(is_named)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.tool, self.ending)?;
        if let Some(pass) = self.pass() {
            write!(f, " in the pass `{pass}`")?;
        }
        match self.cause {
            Cause::Refusal => self.complaints().take(8).try_for_each(|line| write!(f, "\n{line}")),
            Cause::Crash => self.complaints().take(1).try_for_each(|line| write!(f, ": {line}")),
            Cause::Missing | Cause::Hang | Cause::Flood | Cause::Interrupt => Ok(()),
        }
    }
}

/// The number in a name such as `llc-22`, or 0 for the plain name of `tool`.
fn version_in_name(name: &str, tool: &str) -> Option<u32> {
    match name.strip_suffix(std::env::consts::EXE_SUFFIX)?.strip_prefix(tool)? {
        "" => Some(0),
        suffix => suffix.trim_start_matches('-').parse().ok(),
    }
}

/// Each `tool` on PATH, folder by folder. Within a folder the highest versioned name, such as `llc-22`, is first.
pub(crate) fn installed(tool: &str) -> Vec<PathBuf> {
    let newest_first = |folder: PathBuf| {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut found: Vec<_> = entries
            .filter_map(|entry| Some((version_in_name(entry.file_name().to_str()?, tool)?, entry.path())))
            .collect();
        found.sort();
        found.into_iter().rev().map(|(_, path)| path).filter(|path| path.is_file())
    };
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).flat_map(newest_first).collect()
}

/// Ends the child and, where it leads a group as a wrapper script does, all that it started.
fn stop(child: &mut Child, cause: Cause) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};
        let pid = Pid::from_child(child);
        if cause == Cause::Hang {
            // LLVM answers this signal with the pass and the function that it is in.
            _ = kill_process_group(pid, Signal::ABORT).or_else(|_| kill_process(pid, Signal::ABORT));
            let start = Instant::now();
            while start.elapsed() < GRACE && matches!(child.try_wait(), Ok(None)) {
                std::thread::sleep(POLL);
            }
        }
        _ = kill_process_group(pid, Signal::KILL);
    }
    // It may have ended by itself.
    _ = child.kill().and_then(|()| child.wait());
}

/// The child is sent SIGXCPU after this long, which LLVM answers with the pass and the function that it is in.
#[cfg(target_os = "linux")]
fn limit_processor_time(child: &Child, seconds: u64) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let limit = Rlimit { current: Some(seconds), maximum: Some(seconds.saturating_add(1)) };
    // If it has ended, or has a lower limit already, nothing is lost.
    _ = prlimit(Some(Pid::from_child(child)), Resource::Cpu, limit);
}

/// Whether a child, or the tool behind a wrapper script, ended for its limit on processor time.
fn has_spent_its_time(status: ExitStatus) -> bool {
    #[cfg(target_os = "linux")]
    {
        let signal = std::os::unix::process::ExitStatusExt::signal(&status).or(status.code().map(|code| code - 128));
        signal == Some(rustix::process::Signal::XCPU.as_raw())
    }
    #[cfg(not(target_os = "linux"))]
    {
        _ = status;
        false
    }
}

/// The child's output and exit status, unless it must be stopped first.
fn watch(child: &mut Child, messages: &File, limits: Limits) -> io::Result<Result<(Vec<u8>, ExitStatus), Cause>> {
    let (start, (sender, receiver)) = (Instant::now(), mpsc::channel());
    let mut stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?.take(MAX_BYTES + 1);
    std::thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        _ = sender.send(stdout.read_to_end(&mut bytes).map(|_| bytes));
    })?;
    let mut output = None;
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(bytes) => output = Some(bytes?),
            Err(RecvTimeoutError::Timeout) => {}
            // The output has ended, so the child is about to.
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(Duration::from_micros(500)),
        }
        let written = messages.metadata()?.len().max(output.as_ref().map_or(0, |bytes| bytes.len() as u64));
        if limits.is_interrupted() {
            return Ok(Err(Cause::Interrupt));
        } else if written > MAX_BYTES {
            return Ok(Err(Cause::Flood));
        } else if let Some(bytes) = &mut output
            && let Some(status) = child.try_wait()?
        {
            return Ok(Ok((std::mem::take(bytes), status)));
        } else if start.elapsed() > limits.time {
            return Ok(Err(Cause::Hang));
        }
    }
}

/// What `tool` writes for `input`, and its messages.
pub(crate) fn run(
    tool: &Path,
    arguments: &[String],
    input: &[u8],
    limits: Limits,
) -> Result<(Vec<u8>, String), Failure> {
    let call = || {
        let (mut stdin, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(tool);
        // Naming the frames of a stack dump takes a hundred times as long as the crash.
        command.args(arguments).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        // With no flag to tell us of Ctrl-C, the child stays in the group that the terminal signals.
        #[cfg(unix)]
        if limits.interrupt.is_some() {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        let mut child = command.stdin(stdin).stdout(Stdio::piped()).stderr(stderr.try_clone()?).spawn()?;
        #[cfg(target_os = "linux")]
        limits.processor_seconds.into_iter().for_each(|seconds| limit_processor_time(&child, seconds));
        let ended = watch(&mut child, &stderr, limits);
        match ended {
            Ok(Ok(_)) => {}
            Ok(Err(cause)) => stop(&mut child, cause),
            Err(_) => stop(&mut child, Cause::Missing),
        }
        let mut messages = Vec::new();
        stderr.rewind()?;
        stderr.take(KEPT_MESSAGES).read_to_end(&mut messages)?;
        io::Result::Ok((ended?, String::from_utf8_lossy(&messages).into_owned()))
    };
    let failure = |cause, ending, messages| Failure { tool: tool.display().to_string(), cause, ending, messages };
    let (ended, messages) =
        call().map_err(|error| failure(Cause::Missing, format!("cannot be run: {error}"), String::new()))?;
    let has_crashed = ["Stack dump:", "LLVM ERROR: "].iter().any(|sign| messages.contains(sign));
    let (cause, ending) = match ended {
        // An unknown processor is only a warning to LLVM.
        Ok((output, status)) if status.success() && !messages.contains("not a recognized processor") => {
            return Ok((output, messages));
        }
        Ok((_, status)) if has_spent_its_time(status) => {
            (Cause::Hang, "did not end within its processor time".to_owned())
        }
        // A wrapper script passes a signal on as a status above 128.
        Ok((_, status)) if has_crashed || status.code().is_none_or(|code| !(0..=128).contains(&code)) => {
            (Cause::Crash, format!("crashed ({status})"))
        }
        Ok((_, status)) => (Cause::Refusal, format!("failed ({status}):")),
        Err(Cause::Hang) => (Cause::Hang, format!("did not end within {:?}", limits.time)),
        Err(Cause::Flood) => (Cause::Flood, format!("wrote more than the limit of {} MiB", MAX_BYTES >> 20)),
        Err(cause) => (cause, "was interrupted".to_owned()),
    };
    Err(failure(cause, ending, messages))
}
