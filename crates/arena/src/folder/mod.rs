//! A match on disk: `match.json`, its settings; and `games.jsonl`, to which each
//! finished game is appended. A crash can tear only the last line, which is then dropped.

mod changes;
mod ledger;
mod log;
mod merge;
mod reader;
pub(crate) mod versioned;

use std::path::Path;

use plywood_files::FileError;

use crate::{Entry, Settings};
pub(crate) use ledger::Ledger;
pub use merge::merge;
pub use reader::MatchReader;

const SETTINGS_FILE: &str = "match.json";
const LOG_FILE: &str = "games.jsonl";

/// What is locked while a match is played. On Windows a lock keeps readers out too, so there it
/// cannot be the log.
const LOCK_FILE: &str = if cfg!(windows) { "match.lock" } else { LOG_FILE };

/// The latest format of both files.
const VERSION: u32 = 2;

/// The games in a folder's log, with no check that they belong there.
pub(crate) fn logged_games(
    folder: &Path,
) -> Result<impl Iterator<Item = Result<Entry, FileError>>, FileError> {
    log::LogLines::open(&folder.join(LOG_FILE), log::Bookmark::default())
}

/// The settings of the match in `folder`, without reading its games.
pub fn read_settings(folder: &Path) -> Result<Settings, FileError> {
    versioned::read(&folder.join(SETTINGS_FILE), VERSION, "match's settings")
}
