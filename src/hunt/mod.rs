//! Finds bugs in llc with no program from the user.
//!
//! Small random functions (`generate/`, or `mutate.rs` for given ones) go to llc a hundred at a time, and each is
//! judged as `fuzz` would, with a small budget (`trial.rs`). A failure is made small by edits that keep it failing in
//! the same way (`reduce.rs`), and then named for its cause (`signature.rs`). The first of each name is a finding, and
//! what it is made of (`pattern.rs`) keeps later programs away from that cause.
//!
//! A name is a guess. Two causes can share one, and one cause can have several.

mod case;
mod clues;
mod edit;
mod finding;
pub(crate) mod generate;
mod mutate;
mod pattern;
mod plan;
mod reduce;
mod report;
mod search;
mod signature;
#[cfg(test)]
mod tests;
mod tidy;
mod trial;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use self::finding::Reduced;
pub use self::generate::Area;
pub use self::report::command_line;
pub use self::trial::BugKind;
use crate::error::Result;
use crate::load::LoadOptions;
use crate::target::Target;
use crate::toolchain::Llc;

/// A group of failures that seem to have one cause, with the first of them reduced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bug {
    /// The name of the cause, and of its folder.
    pub signature: String,
    /// How the compiler fails.
    pub kind: BugKind,
    /// What is wrong, in a line.
    pub summary: String,
    /// The processor of the reduced case.
    pub mcpu: String,
    /// All of llc's arguments for it.
    pub llc_flags: Vec<String>,
    /// The reduced case, with the function `f`.
    pub ir: String,
    /// The number of its instructions, `ret` aside.
    pub instructions: usize,
    /// How many programs of this hunt failed so.
    pub failures: u64,
    /// Whether it is among the earlier findings.
    pub is_known: bool,
    /// Where it is saved, or was found among the earlier ones.
    pub folder: Option<PathBuf>,
}

/// What a hunt tells while it runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Another batch has been judged.
    Progress {
        /// The programs so far.
        programs: u64,
        /// The new findings so far.
        findings: usize,
    },
    /// There is a new finding, and it has been saved.
    Found(&'a Bug),
}

type Listener = dyn Fn(Event) + Send + Sync;

/// What a hunt found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HuntReport {
    /// The programs that were tried.
    pub programs: u64,
    /// How many of them failed.
    pub failures: u64,
    /// How many could not be judged, for each reason.
    pub unsupported: BTreeMap<String, u64>,
    /// The known findings that still fail, and then the new ones in the order that they were found.
    pub bugs: Vec<Bug>,
    /// The folders of the known findings that no longer fail.
    pub fixed: Vec<PathBuf>,
    /// Whether it was stopped from outside, through [`Llc::interrupt`].
    pub interrupted: bool,
    /// How long it took.
    pub elapsed: Duration,
}

/// A search for programs that a compiler gets wrong.
///
/// It varies the processor, wave size, selector and optimisation level, unless the compiler's flags or the options
/// fix them. The same seed and number of programs give the same findings.
#[derive(Clone)]
pub struct Hunt {
    llc: Llc,
    options: LoadOptions,
    targets: Vec<Target>,
    areas: Vec<Area>,
    originals: Vec<PathBuf>,
    known: Vec<PathBuf>,
    save: Option<PathBuf>,
    programs: Option<u64>,
    time: Option<Duration>,
    seed: u64,
    jobs: usize,
    shard: (u64, u64),
    listener: Option<Arc<Listener>>,
}

impl Hunt {
    /// How long a hunt lasts that is given no limit.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(60);
    /// A limit on one call of llc that suits a hunt, whose batches take a fraction of a second. On Linux, a call
    /// is also taken to hang once it has had a processor for a tenth of its limit.
    pub const LLC_TIME_LIMIT: Duration = Duration::from_secs(30);

    /// A hunt on all cores. The features and triple of `options` apply to every program.
    pub fn new(llc: Llc, options: LoadOptions) -> Self {
        let (targets, areas, originals, known, save, programs, time, seed, jobs, listener) = Default::default();
        Self {
            llc,
            options,
            targets,
            areas,
            originals,
            known,
            save,
            programs,
            time,
            seed,
            jobs,
            shard: (0, 1),
            listener,
        }
    }

    /// Adds a processor to hunt on. With none, it takes a dozen that differ.
    pub fn target(mut self, target: Target) -> Self {
        self.targets.push(target);
        self
    }

    /// Adds a part of the IR to keep to. With none, it takes all.
    pub fn only(mut self, area: Area) -> Self {
        self.areas.push(area);
        self
    }

    /// Mutates the functions of this IR file, or of those in this folder, and generates none.
    pub fn mutate(mut self, path: impl Into<PathBuf>) -> Self {
        self.originals.push(path.into());
        self
    }

    /// Takes the findings in this folder as known: they are tried again, steered away from, and not saved anew.
    pub fn known(mut self, folder: impl Into<PathBuf>) -> Self {
        self.known.push(folder.into());
        self
    }

    /// Gives each new finding a folder in this one, as soon as it is found.
    pub fn save(self, folder: impl Into<PathBuf>) -> Self {
        Self { save: Some(folder.into()), ..self }
    }

    /// Stops after this many programs, counted over all shards.
    pub fn programs(self, programs: u64) -> Self {
        Self { programs: Some(programs), ..self }
    }

    /// Starts no batch after this long. The failures in hand get ten seconds more to be reduced.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    crate::fuzz::sharing::sharing_setters!();

    /// Calls `listener` as the hunt goes on, from any of its threads.
    pub fn on_event(self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Hunts. An llc that cannot be run, or a folder that cannot be read or written, is an error before it starts.
    pub fn run(&self) -> Result<HuntReport> {
        let time = self.time.or(self.programs.is_none().then_some(Self::DEFAULT_TIME));
        search::run(&Self { time, ..self.clone() })
    }
}
