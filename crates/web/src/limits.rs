//! How much one request may ask for.

use std::time::Duration;

use plywood_files::MIB;

/// A year of the WTHOR database is under 1 MiB.
pub(crate) const BODY_BYTES: usize = 4 * MIB as usize;

/// The whole WTHOR database is 10 MiB.
pub(crate) const ARCHIVE_BYTES: usize = 128 * MIB as usize;

/// That database has one for each year.
pub(crate) const FILES: usize = 500;

/// Twice the longest real game of Go.
pub(crate) const MOVES: usize = 2000;

/// As many as a menu can still show.
pub(crate) const IMPORTED_GAMES: usize = 10_000;

/// How many of a match's or an archive's games one request lists.
pub(crate) const LISTED_GAMES: usize = 200;

/// Enough for two tabs, each with an analysis and a review.
pub(crate) const SEARCHES: usize = 4;

/// A tab that is forgotten falls quiet after this long.
pub(crate) const SEARCH_TIME: Duration = Duration::from_secs(60);
