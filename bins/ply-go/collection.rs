//! The games of an SGF file, one by one.

use std::path::Path;

use anyhow::Result;
use plywood::warn;
use plywood_files::{FileError, display_name, read_bytes};
use plywood_go::sgf::{self, Tree};

/// Gives `visit` the number of each game and what `read` makes of it, and says whether all of them
/// passed. A game that cannot be read is one failure in a collection, but alone it is unusable input.
pub fn for_each_game<T>(
    path: &Path,
    mut read: impl FnMut(&Tree) -> Result<T>,
    mut visit: impl FnMut(usize, T) -> Result<bool>,
) -> Result<bool> {
    let bytes = read_bytes(path, sgf::MAX_BYTES)?;
    let trees = sgf::read(&bytes).map_err(|cause| FileError::new(path, cause))?;
    let mut trees = (1..).zip(trees).peekable();
    let mut is_sound = true;
    while let Some((number, tree)) = trees.next() {
        is_sound &= match tree.map_err(Into::into).and_then(|tree| read(&tree)) {
            Ok(game) => visit(number, game)?,
            Err(cause) if number == 1 && trees.peek().is_none() => {
                Err(FileError::new(path, cause))?
            }
            Err(cause) => {
                warn(format_args!("{}: game {number}: {cause}", display_name(path)));
                false
            }
        };
    }
    Ok(is_sound)
}
