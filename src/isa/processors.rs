//! Sets of processors: where an instruction or a name exists.

use crate::target::{Features, Generation, Target};

/// The processors of a range of generations that have, and lack, certain features.
#[derive(Clone, Copy, Debug)]
pub(super) struct Processors {
    pub since: Generation,
    pub until: Generation,
    pub needs: Features,
    pub lacks: Features,
}

impl Processors {
    pub const ALL: Self = Self::between(Generation::Gfx6, Generation::Gfx12);

    pub const fn between(since: Generation, until: Generation) -> Self {
        Self { since, until, needs: Features::empty(), lacks: Features::empty() }
    }

    pub const fn needing(self, needs: Features) -> Self {
        Self { needs, ..self }
    }

    pub const fn lacking(self, lacks: Features) -> Self {
        Self { lacks, ..self }
    }

    pub fn contains(self, target: Target) -> bool {
        (self.since..=self.until).contains(&target.generation())
            && target.has(self.needs)
            && (self.lacks.is_empty() || !target.has(self.lacks))
    }
}

/// Says that `name` is not on `target`, and where it is.
pub(super) fn absence(name: &str, target: Target, exists_on: impl Fn(Target) -> bool) -> String {
    let here = target.generation();
    let having = || Target::all().filter(|&other| exists_on(other));
    let advice = match having().find(|other| other.generation() >= here) {
        Some(first) if Target::all().all(|other| other.generation() != first.generation() || exists_on(other)) => {
            format!("; needs {}", first.generation())
        }
        Some(first) => format!("; needs a processor such as {first}"),
        None => having().last().map_or(String::new(), |last| format!("; {} is the last with it", last.generation())),
    };
    format!("`{name}` is not on {target}{advice}")
}
