//! The geometry of a dispatch, and where in it a run lies.
//!
//! A grid is made of workgroups, a workgroup of workitems. Workitems are numbered with x varying fastest, and
//! consecutive ones make up a wave. The code and the IR reference are both given the same [`Launch`].

use crate::error::{Error, Result};

/// The most workitems in a workgroup.
pub(crate) const MAX_WORKITEMS: u32 = 1024;

const AXES: [&str; 3] = ["x", "y", "z"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Launch {
    /// How many whole workgroups there are along each axis.
    pub grid: [u32; 3],
    /// The workitems of a whole workgroup.
    pub block: [u32; 3],
    /// The workitems of a last, partial workgroup.
    pub remainder: [u32; 3],
    /// The id of the workgroup that runs.
    pub group: [u32; 3],
    /// The one wave of it that runs, unless they all do.
    pub wave: Option<u32>,
    /// How many waves run from that one on: two where they stand for one of twice the size.
    pub span: u32,
    /// Where the wave's scratch memory lies in the queue's, in bytes.
    pub scratch_offset: u32,
}

/// Where item `number` lies in a box of these sizes.
fn coordinates(number: u64, sizes: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = sizes.map(u64::from);
    [number % x, number / x % y, number / x / y].map(|id| id as u32)
}

impl Launch {
    /// The first wave of the only workgroup.
    pub fn of(block: [u32; 3]) -> Self {
        Self { grid: [1; 3], block, remainder: [0; 3], group: [0; 3], wave: Some(0), span: 1, scratch_offset: 0 }
    }

    /// The size of the workgroup that runs.
    pub fn size(&self) -> [u32; 3] {
        let is_partial = |axis: usize| self.group[axis] == self.grid[axis] && self.remainder[axis] != 0;
        [0, 1, 2].map(|axis| if is_partial(axis) { self.remainder[axis] } else { self.block[axis] })
    }

    /// The size of the grid in workitems.
    pub fn extent(&self) -> [u32; 3] {
        [0, 1, 2].map(|axis| self.grid[axis].wrapping_mul(self.block[axis]).wrapping_add(self.remainder[axis]))
    }

    pub fn workitems(&self) -> usize {
        self.size().into_iter().fold(1, |count: usize, size| count.saturating_mul(size as usize))
    }

    /// How many waves run.
    pub fn waves(&self, lanes: usize) -> usize {
        if self.wave.is_some() { self.span as usize } else { self.workitems().div_ceil(lanes) }
    }

    /// The number, in its workgroup, of the first workitem that runs.
    pub fn first_workitem(&self, lanes: usize) -> usize {
        self.wave.unwrap_or(0) as usize * lanes
    }

    /// The lanes of a running wave that have a workitem.
    pub fn exec(&self, wave: usize, lanes: usize) -> u64 {
        let count = self.workitems().saturating_sub(self.first_workitem(lanes) + wave * lanes).min(lanes);
        u64::MAX.checked_shr(64 - count as u32).unwrap_or(0)
    }

    /// How many whole workgroups there are.
    pub fn workgroups(&self) -> u64 {
        self.grid.into_iter().map(u64::from).product()
    }

    /// The launch in which workgroup `number` runs. They too are numbered with x varying fastest.
    pub fn at(self, number: u64) -> Self {
        Self { group: coordinates(number, self.grid), ..self }
    }

    /// The ids of workitem `number` of the workgroup.
    pub fn workitem_id(&self, number: usize) -> [u32; 3] {
        coordinates(number as u64, self.size())
    }

    /// The ids of the first `count` workitems that run.
    pub fn workitem_ids(&self, count: usize, lanes: usize) -> impl Iterator<Item = [u32; 3]> {
        let ([x, y, _], mut next) = (self.size(), self.workitem_id(self.first_workitem(lanes)));
        std::iter::repeat_n((), count).map(move |()| {
            let after = match next {
                [_, _, k] if next[0] + 1 == x && next[1] + 1 == y => [0, 0, k + 1],
                [i, j, k] if i + 1 == x => [0, j + 1, k],
                [i, j, k] => [i + 1, j, k],
            };
            std::mem::replace(&mut next, after)
        })
    }

    /// Each field that has a name for each axis.
    fn vectors(&mut self) -> [(&'static str, &mut [u32; 3]); 4] {
        [
            ("count", &mut self.grid),
            ("size", &mut self.block),
            ("remainder", &mut self.remainder),
            ("id", &mut self.group),
        ]
    }

    /// Whether `name` is meant for [`Self::set`].
    pub fn has_field(name: &str) -> bool {
        name.starts_with("workgroup.")
    }

    /// Sets a field by its name, such as `workgroup.id.x`.
    pub fn set(&mut self, name: &str, value: u32) -> Result<()> {
        match name.split('.').collect::<Vec<_>>()[..] {
            [_, "wave"] => self.wave = Some(value).filter(|&wave| wave != u32::MAX),
            [_, "scratch"] => self.scratch_offset = value,
            [_, field, axis]
                if let Some(axis) = AXES.iter().position(|known| *known == axis)
                    && let Some((_, vector)) = self.vectors().into_iter().find(|(known, _)| *known == field) =>
            {
                vector[axis] = value
            }
            _ => {
                return Err(Error::input(format!(
                    "`{name}` is no part of a launch, such as workgroup.id.x, workgroup.size.y or workgroup.wave"
                )));
            }
        }
        Ok(())
    }

    /// The fields that differ from those of `other`, as [`Self::set`] takes them.
    pub fn differences(mut self, mut other: Self) -> Vec<(String, u32)> {
        let mut fields = Vec::new();
        for ((name, ours), (_, theirs)) in self.vectors().into_iter().zip(other.vectors()) {
            let axes = (0..3).filter(|&axis| ours[axis] != theirs[axis]);
            fields.extend(axes.map(|axis| (format!("workgroup.{name}.{}", AXES[axis]), ours[axis])));
        }
        fields.extend((self.wave != other.wave).then(|| ("workgroup.wave".to_owned(), self.wave.unwrap_or(u32::MAX))));
        let moved = self.scratch_offset != other.scratch_offset;
        fields.extend(moved.then(|| ("workgroup.scratch".to_owned(), self.scratch_offset)));
        fields
    }

    /// Fails unless hardware could run it.
    pub fn check(&self, lanes: usize) -> Result<()> {
        let count = self.workitems();
        if count == 0 || count > MAX_WORKITEMS as usize {
            Err(Error::input(format!("a workgroup has 1 to {MAX_WORKITEMS} workitems, not {count}")))
        } else if self.first_workitem(lanes) >= count {
            Err(Error::input(format!("a workgroup of {count} workitems has no wave {}", self.wave.unwrap_or(0))))
        } else {
            Ok(())
        }
    }
}
