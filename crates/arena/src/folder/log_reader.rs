//! The games of one folder, counted as its log has them.

use std::path::{Path, PathBuf};

use plywood_files::FileError;
use plywood_game::Stop;

use super::log::{Bookmark, LogLines};
use super::{LOG_FILE, SETTINGS_FILE, read_settings};
use crate::{Entry, Settings, Sprt, Standings};

/// Any game is found by reading fewer lines than this.
const GAMES_PER_BOOKMARK: u64 = 256;

#[derive(Debug)]
pub(crate) struct LogReader {
    folder: PathBuf,
    log: PathBuf,
    pub(crate) standings: Standings,
    /// Where the games that have been counted end.
    pub(super) end: Bookmark,
    bookmarks: Vec<Bookmark>,
    /// The last game that was counted and where it begins, by which another log is told from this one.
    last: Option<(Bookmark, Entry)>,
}

impl LogReader {
    /// Counts the games of a folder that has these `settings`, and shows each to `observe`.
    pub(crate) fn recount(
        folder: &Path,
        settings: Settings,
        observe: impl FnMut(&Entry),
    ) -> Result<Self, FileError> {
        let mut reader = Self::before_any_game(folder, settings)?;
        reader.count_until(&Stop::new(), observe)?;
        Ok(reader)
    }

    pub(super) fn before_any_game(folder: &Path, settings: Settings) -> Result<Self, FileError> {
        let standings = Standings::new(settings)
            .map_err(|cause| FileError::new(&folder.join(SETTINGS_FILE), cause))?;
        Ok(Self {
            folder: folder.to_owned(),
            log: folder.join(LOG_FILE),
            standings,
            end: Bookmark::default(),
            bookmarks: vec![Bookmark::default()],
            last: None,
        })
    }

    /// Whether the folder still holds what has been read of it. A `test` replaces its own.
    pub(super) fn is_current(&self, test: Option<Sprt>) -> bool {
        let tested = |stored: Settings| Settings { sprt: test.or(stored.sprt), ..stored };
        let settings = read_settings(&self.folder).map(tested);
        settings.is_ok_and(|it| it == *self.standings.settings()) && self.is_same_log()
    }

    /// Counts the games that have been logged since the last look.
    pub(super) fn refresh(&mut self) -> Result<(), FileError> {
        self.count_until(&Stop::new(), |_| ()).map(drop)
    }

    fn is_same_log(&self) -> bool {
        let Some((start, entry)) = &self.last else { return true };
        let Ok(mut lines) = LogLines::open(&self.log, *start) else { return false };
        matches!(lines.next(), Some(Ok(found)) if found == *entry)
            && lines.bookmark.offset.abs_diff(self.end.offset) <= u64::from(self.end.is_mid_line)
    }

    /// Counts new games, and says whether it came to their end before `stop` was heeded.
    pub(super) fn count_until(
        &mut self,
        stop: &Stop,
        mut observe: impl FnMut(&Entry),
    ) -> Result<bool, FileError> {
        let mut lines = LogLines::open(&self.log, self.end)?;
        while let Some(entry) = lines.next() {
            let entry = entry?;
            self.standings.add(&entry).map_err(|cause| lines.error(cause))?;
            observe(&entry);
            self.last = Some((self.end, entry));
            self.end = lines.bookmark;
            if self.standings.games().is_multiple_of(GAMES_PER_BOOKMARK) {
                self.bookmarks.push(self.end);
                if stop.is_requested() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The games of the standings in the log's order, leaving out the first `skipped`.
    pub(super) fn games_from(
        &self,
        skipped: u64,
    ) -> Result<impl Iterator<Item = Result<Entry, FileError>> + use<>, FileError> {
        let games = self.standings.games();
        let skipped = skipped.min(games);
        let bookmark = self.bookmarks[(skipped / GAMES_PER_BOOKMARK) as usize];
        let lines = LogLines::open(&self.log, bookmark)?;
        Ok(lines.skip((skipped % GAMES_PER_BOOKMARK) as usize).take((games - skipped) as usize))
    }
}
