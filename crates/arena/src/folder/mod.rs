//! A match on disk: `match.json`, its settings; and `games.jsonl`, to which each
//! finished game is appended. A crash can tear only the last line, which is then dropped.

mod changes;
mod ledger;
mod log;
mod log_reader;
mod merge;
mod order;
mod reader;
mod shard_reader;
pub(crate) mod versioned;

use std::path::Path;

use plywood_files::FileError;

use crate::{Entry, Settings};
pub(crate) use ledger::Ledger;
pub(crate) use log_reader::LogReader;
pub use merge::merge;
pub use reader::MatchReader;
pub(crate) use shard_reader::ShardReader;

const SETTINGS_FILE: &str = "match.json";
const LOG_FILE: &str = "games.jsonl";

/// What is locked while a match is played. On Windows a lock keeps readers out too, so there it
/// cannot be the log.
const LOCK_FILE: &str = if cfg!(windows) { "match.lock" } else { LOG_FILE };

/// The latest format of both files.
const VERSION: u32 = 2;

/// The games in a log, or in that of a folder, with no check that they belong there.
pub fn logged_games(
    path: &Path,
) -> Result<impl Iterator<Item = Result<Entry, FileError>> + use<>, FileError> {
    let log = if path.is_file() { path.to_owned() } else { path.join(LOG_FILE) };
    log::LogLines::open(&log, log::Bookmark::default())
}

/// The settings of the match in `folder`, without reading its games.
pub fn read_settings(folder: &Path) -> Result<Settings, FileError> {
    versioned::read(&folder.join(SETTINGS_FILE), VERSION, "match's settings")
}
