use plywood_files::{FileError, ShardError};

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
pub enum CountError {
    /// It would take more memory or time than is allowed.
    #[error("{0}")]
    OutOfReach(String),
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
