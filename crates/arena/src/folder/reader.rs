use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use plywood_files::{FileError, Shard};

use super::{LOCK_FILE, LogReader, SETTINGS_FILE, ShardReader, read_settings};
use crate::{Entry, Sprt, Standings};

/// Follows the folder of a match or those of its shards, running or finished, without disturbing them.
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
    folders: Vec<PathBuf>,
    /// What replaces their own test.
    test: Option<Sprt>,
    source: Source,
    /// How often a [`refresh`](Self::refresh) has had to start again from the first game.
    pub recounts: u64,
}

#[derive(Debug)]
enum Source {
    Log(Box<LogReader>),
    Shards(Box<ShardReader>),
}

type Games = Box<dyn Iterator<Item = Result<Entry, FileError>> + Send>;

impl MatchReader {
    /// Reads the settings in `folder`, and the games so far.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        Self::open_all(&[folder.to_owned()], None)
    }

    /// Reads one folder, or those of any of a match's shards, as if the match had been run with
    /// `test`, if one is given. A shard that has not begun is passed over until it has.
    pub fn open_all(folders: &[PathBuf], test: Option<Sprt>) -> Result<Self, FileError> {
        let mut begun = folders.iter().filter(|folder| Self::is_match(folder));
        let first = begun.next().or(folders.first()).expect("there is a folder");
        let mut settings = read_settings(first)?;
        let source = if folders.len() == 1 && (test.is_none() || settings.shard == Shard::WHOLE) {
            settings.sprt = test.or(settings.sprt);
            Source::Log(Box::new(LogReader::recount(first, settings, |_| ())?))
        } else {
            let mut shards = ShardReader::new(first, test)?;
            begun.try_for_each(|folder| shards.add(folder, false))?;
            shards.refresh()?;
            shards.count_the_rest()?;
            Source::Shards(Box::new(shards))
        };
        Ok(Self { folders: folders.to_vec(), test, source, recounts: 0 })
    }

    /// Counts the games that have been logged since the last look, and follows the match if it
    /// has been extended, or removed and played again.
    pub fn refresh(&mut self) -> Result<(), FileError> {
        let is_new = |shards: &ShardReader, it: &Path| !shards.follows(it) && Self::is_match(it);
        match &mut self.source {
            Source::Log(log) if log.is_current(self.test) => log.refresh(),
            Source::Shards(shards)
                if shards.is_current() && !self.folders.iter().any(|it| is_new(shards, it)) =>
            {
                shards.refresh()
            }
            _ => {
                let afresh = Self::open_all(&self.folders, self.test)?;
                *self = Self { recounts: self.recounts + 1, ..afresh };
                Ok(())
            }
        }
    }

    /// Whether `folder` has a match in it yet.
    pub fn is_match(folder: &Path) -> bool {
        folder.join(SETTINGS_FILE).exists()
    }

    /// Whether a runner is playing the match now, unless the file system has no locks to tell by.
    pub fn is_being_played(&self) -> Option<bool> {
        let is_locked =
            |folder: &PathBuf| match File::open(folder.join(LOCK_FILE)).ok()?.try_lock_shared() {
                Ok(()) => Some(false),
                Err(TryLockError::WouldBlock) => Some(true),
                Err(TryLockError::Error(_)) => None,
            };
        self.folders.iter().filter_map(is_locked).max()
    }

    /// The standings as of the last look.
    pub fn standings(&self) -> &Standings {
        match &self.source {
            Source::Log(log) => &log.standings,
            Source::Shards(shards) => &shards.standings,
        }
    }

    /// What to tell the user if a test of shards is waiting for a game.
    pub fn gap_warning(&self) -> Option<String> {
        let Source::Shards(shards) = &self.source else { return None };
        shards.gap().filter(|_| shards.standings.verdict.is_none()).map(|(game, shard)| {
            format!(
                "a test takes its games in order, and so waits for game {game} of shard {shard}"
            )
        })
    }

    /// The games of the standings in the order in which they were counted, leaving out the first
    /// `skipped`.
    pub fn games_from(&self, skipped: u64) -> Result<Games, FileError> {
        Ok(match &self.source {
            Source::Log(log) => Box::new(log.games_from(skipped)?),
            Source::Shards(shards) => Box::new(shards.games_from(skipped)),
        })
    }
}
