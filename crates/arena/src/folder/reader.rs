use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use plywood_files::FileError;
use plywood_game::Stop;

use super::log::{Bookmark, LogLines};
use super::{LOCK_FILE, LOG_FILE, SETTINGS_FILE, read_settings};
use crate::{Entry, Settings, Sprt, Standings};

/// Any game is found by reading fewer lines than this.
const GAMES_PER_BOOKMARK: u64 = 256;

/// Follows the folder of a match, running or finished, without disturbing it.
///
/// ```no_run
/// let mut reader = plywood_arena::MatchReader::open("results".as_ref())?;
/// while !reader.standings().is_finished() {
///     reader.refresh()?;
///     println!("{:?}", reader.standings().total(0).outcomes().elo());
/// }
/// let first_game = reader.games_from(0)?.next();
/// # Ok::<(), plywood_files::FileError>(())
/// ```
#[derive(Debug)]
pub struct MatchReader {
    folder: PathBuf,
    log: PathBuf,
    pub(super) standings: Standings,
    /// Where the games that have been counted end.
    pub(super) end: Bookmark,
    bookmarks: Vec<Bookmark>,
    /// The last game that was counted and where it begins, by which another log is told from this one.
    last: Option<(Bookmark, Entry)>,
    /// What replaces the folder's own test.
    test: Option<Sprt>,
    /// How often a [`refresh`](Self::refresh) has had to start again from the first game.
    pub recounts: u64,
}

impl MatchReader {
    /// Reads the settings in `folder`, and the games so far.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        Self::open_with_test(folder, None)
    }

    /// Reads `folder` as if its match had been run with `test`, if one is given.
    pub fn open_with_test(folder: &Path, test: Option<Sprt>) -> Result<Self, FileError> {
        let stored = read_settings(folder)?;
        let settings = Settings { sprt: test.or(stored.sprt), ..stored };
        Ok(Self { test, ..Self::recount(folder, settings, |_| ())? })
    }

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
            test: None,
            recounts: 0,
        })
    }

    /// Counts the games that have been logged since the last look, and follows the match if it
    /// has been extended, or removed and played again.
    pub fn refresh(&mut self) -> Result<(), FileError> {
        let stored = read_settings(&self.folder)?;
        let settings = Settings { sprt: self.test.or(stored.sprt), ..stored };
        if settings != *self.standings.settings() || !self.is_same_log() {
            let afresh = Self::before_any_game(&self.folder, settings)?;
            *self = Self { test: self.test, recounts: self.recounts + 1, ..afresh };
        }
        self.count_until(&Stop::new(), |_| ()).map(drop)
    }

    /// Whether `folder` has a match in it yet.
    pub fn is_match(folder: &Path) -> bool {
        folder.join(SETTINGS_FILE).exists()
    }

    /// Whether a runner is playing the match now, unless the file system has no locks to tell by.
    pub fn is_being_played(&self) -> Option<bool> {
        match File::open(self.folder.join(LOCK_FILE)).ok()?.try_lock_shared() {
            Ok(()) => Some(false),
            Err(TryLockError::WouldBlock) => Some(true),
            Err(TryLockError::Error(_)) => None,
        }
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

    /// The standings as of the last look.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// The games of the standings in the log's order, leaving out the first `skipped`.
    pub fn games_from(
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
