//! Training samples: games of self-play whose positions are labelled with their values.
//!
//! A [`SelfPlay`] job writes a sample file, alone or in shards that [`merge`] joins, and [`read`]
//! gives its games back. Positions with scores from elsewhere are samples too.

mod append;
pub(crate) mod corpus;
mod export;
mod file;
mod game;
mod header;
mod job;
mod loose;
mod merge;
mod play;

pub use corpus::read;
pub use export::{EXPORTED, write_csv, write_npz};
pub use file::Summary;
pub use game::{Sample, SampleGame};
pub use job::SelfPlay;
pub use loose::write;
pub use merge::{MergeError, merge};
