use plywood_files::{FileError, ShardError};

use super::Memory;
use crate::Rectangle;

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
pub enum CountError {
    /// Even one prime at a time, the border states do not fit.
    #[error("counting {board} takes at least {needed} of memory, and the limit is {limit}")]
    TooWide {
        /// The board.
        board: Rectangle,
        /// The least that would do, or for a board wider than 19, what that width takes.
        needed: Memory,
        /// What was allowed.
        limit: Memory,
    },
    /// The board has more points than the limit.
    #[error("{board} has more than the {limit} points that can be counted")]
    TooLong {
        /// The board.
        board: Rectangle,
        /// The most points.
        limit: u64,
    },
    /// A finer count would take too long.
    #[error("counting {board} {how} would take {times:.0} times the most work that is allowed")]
    TooSlow {
        /// The board.
        board: Rectangle,
        /// The kind of count, such as `by stones`.
        how: &'static str,
        /// Its work, as a multiple of the limit.
        times: f64,
    },
    /// The system has less memory to give than was allowed.
    #[error("the system refused the memory for the count")]
    Allocation(#[source] std::io::Error),
    /// The count was asked to stop, and has saved any checkpoint.
    #[error("the count was interrupted")]
    Interrupted,
    /// A checkpoint or a shard's file cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// The shards to merge are not one whole count.
    #[error(transparent)]
    Shards(#[from] ShardError),
}
