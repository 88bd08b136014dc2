//! Game records in the Smart Game Format, read as real files have them and written as FF\[4\].
//!
//! [`read`] gives each game of a file as a [`Tree`], which knows SGF's syntax and nothing of Go.
//! A [`MainLine`] is what a tree says was played, whether or not that was legal, and replaying it
//! under some rules finds the moves that were not. [`first_game`] does the first two for a file,
//! and [`write()`] goes the other way.
//!
//! ```
//! use plywood_go::sgf::{self, MainLine};
//! use plywood_go::{Illegal, Rules};
//!
//! let tree = sgf::read(b"(;SZ[9];B[ee];W[ee])")?.next().unwrap()?;
//! let (_, violations) = MainLine::from_tree(&tree)?.replay(Rules::default());
//! assert_eq!((violations[0].number, violations[0].reason), (2, Illegal::Occupied));
//! # Ok::<(), sgf::SgfError>(())
//! ```

mod encoding;
mod error;
mod komi;
mod main_line;
mod parse;
mod print;
mod properties;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use std::path::Path;

use plywood_files::{FileError, MIB, read_bytes};

pub use error::SgfError;
pub use main_line::{MainLine, Violation};
pub use parse::Trees;
pub use tree::{Node, Tree};
pub use write::{Info, tree, write, write_in_parts};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 256 * MIB;

/// The games in a file's bytes, in any encoding. A syntax error ends the list.
pub fn read(bytes: &[u8]) -> Result<Trees, SgfError> {
    Trees::new(encoding::decode(bytes))
}

/// The main line of the first game in a file's bytes.
pub fn first_game(bytes: &[u8]) -> Result<MainLine, SgfError> {
    MainLine::from_tree(&read(bytes)?.next().ok_or(SgfError::NoGame)??)
}

/// [`first_game`] for a file, or for standard input if `path` is `-`.
pub fn load(path: &Path) -> Result<MainLine, FileError> {
    first_game(&read_bytes(path, MAX_BYTES)?).map_err(|cause| FileError::new(path, cause))
}
