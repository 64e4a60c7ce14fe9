//! How a search is shared among threads and machines, for inputs and for programs alike.

use crate::error::{Error, Result};

/// The setters of a search's fields `seed`, `jobs` and `shard`.
macro_rules! sharing_setters {
    () => {
        /// Chooses what is tried. A seed gives the same result on any machine.
        pub fn seed(self, seed: u64) -> Self {
            Self { seed, ..self }
        }

        /// The number of threads; 0 is one for each core.
        pub fn jobs(self, jobs: usize) -> Self {
            Self { jobs, ..self }
        }

        /// Takes one of `count` parts of the search, which share nothing. They may be numbered from 0 or from 1.
        pub fn shard(self, index: u64, count: u64) -> Self {
            Self { shard: (index, count), ..self }
        }
    };
}
pub(crate) use sharing_setters;

/// The number of a shard's first batch.
pub(crate) fn first_batch((index, shards): (u64, u64)) -> Result<u64> {
    if !(1..=1 << 32).contains(&shards) || index > shards {
        return Err(Error::input(format!("there is no shard {index} of {shards}")));
    }
    Ok(index % shards)
}
