use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use plywood_files::FileError;
use plywood_game::Stop;

use super::changes::{CHANGE_ADVICE, extended};
use super::{LOCK_FILE, LOG_FILE, LogReader, SETTINGS_FILE, VERSION, read_settings, versioned};
use crate::{Entry, MatchError, Settings, Standings};

/// A reader takes the lock for a moment to see whether it is free, so it is tried more than once.
const LOCK_WAITS: [Duration; 3] =
    [Duration::ZERO, Duration::from_millis(20), Duration::from_millis(200)];

/// The standings of a match that is being played, and its log if it keeps one.
pub(crate) struct Ledger {
    standings: Standings,
    log: Option<Log>,
}

/// A log that is open for appending. Its lock goes when the process does, however that ends.
struct Log {
    path: PathBuf,
    file: File,
    _lock: File,
}

impl Ledger {
    /// Starts a match in `folder`, or takes up the one that is there if `wanted` is the same
    /// match or an extension of it.
    pub(crate) fn open(
        wanted: &Settings,
        folder: Option<&Path>,
        stop: &Stop,
    ) -> Result<Self, MatchError> {
        let Some(folder) = folder else {
            return Ok(Self { standings: Standings::new(wanted.clone())?, log: None });
        };
        let mut log = Log::open(folder, LOCK_FILE)?;
        let stored =
            folder.join(SETTINGS_FILE).exists().then(|| read_settings(folder)).transpose()?;
        let has_no_game = log.attempt(|file| file.metadata())?.len() == 0;
        let settings = match &stored {
            Some(stored) => {
                let allowed = wanted.allow_changed_players || has_no_game;
                resumed(stored, wanted, allowed).map_err(|cause| FileError::new(folder, cause))?
            }
            None if has_no_game => wanted.clone(),
            None => {
                let cause =
                    format!("has a {LOG_FILE} but no {SETTINGS_FILE}; choose another folder");
                return Err(FileError::new(folder, cause).into());
            }
        };
        let mut reader = LogReader::before_any_game(folder, settings.clone())?;
        if !reader.count_until(stop, |_| ())? {
            return Err(MatchError::Stopped);
        }
        if stored.as_ref() != Some(&settings) {
            versioned::write(&folder.join(SETTINGS_FILE), VERSION, &settings)?;
        }
        log.shorten(reader.end.offset)?;
        if reader.end.is_mid_line {
            log.attempt(|file| file.write_all(b"\n"))?;
        }
        Ok(Self { standings: reader.standings, log: Some(log) })
    }

    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Logs and counts a game of this match that it does not have yet.
    pub(crate) fn enter(&mut self, entry: &Entry) -> Result<(), FileError> {
        self.standings.add(entry).map_err(|cause| FileError::new(Path::new(LOG_FILE), cause))?;
        let Some(log) = &mut self.log else { return Ok(()) };
        log.attempt(|file| {
            // One write for the whole line, so that it is seldom seen in part.
            let mut line = serde_json::to_vec(entry)?;
            line.push(b'\n');
            file.write_all(&line)
        })
    }

    /// Waits until the log is on the disk.
    pub(crate) fn close(self) -> Result<Standings, FileError> {
        if let Some(mut log) = self.log {
            log.attempt(|file| file.sync_data())?;
        }
        Ok(self.standings)
    }
}

/// The settings with which a folder that has `stored` goes on, or why it cannot.
fn resumed(stored: &Settings, wanted: &Settings, may_change: bool) -> Result<Settings, String> {
    const OTHER_ADVICE: &str = "A match can take more games, and new players after the others. \
        For any other change, choose another folder";

    let attempt =
        |allowed| extended(stored, &Settings { allow_changed_players: allowed, ..wanted.clone() });
    attempt(may_change).map_err(|differences| {
        let advice = match attempt(true) {
            Ok(_) => format!("{CHANGE_ADVICE}; otherwise choose another folder"),
            Err(_) => OTHER_ADVICE.to_owned(),
        };
        format!("holds a match in which {}. {advice}", differences.join("; "))
    })
}

/// Windows can neither lock nor shorten a file through a handle that only appends, so each of those
/// has a handle of its own.
impl Log {
    fn open(folder: &Path, lock_file: &str) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(|cause| FileError::unwritable(folder, cause))?;
        let lock = open_to_write(&folder.join(lock_file))?;
        // Some clusters' file systems have no locks, and a match must still run there.
        let is_taken = |wait| {
            std::thread::sleep(wait);
            matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
        };
        if LOCK_WAITS.into_iter().all(is_taken) {
            return Err(FileError::new(folder, "is in use: another runner is playing this match"));
        }
        let path = folder.join(LOG_FILE);
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(|cause| FileError::unwritable(&path, cause))?;
        Ok(Self { path, file, _lock: lock })
    }

    fn shorten(&self, length: u64) -> Result<(), FileError> {
        open_to_write(&self.path)?
            .set_len(length)
            .map_err(|cause| FileError::unwritable(&self.path, cause))
    }

    fn attempt<T>(&mut self, act: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T, FileError> {
        act(&mut self.file).map_err(|cause| FileError::unwritable(&self.path, cause))
    }
}

fn open_to_write(path: &Path) -> Result<File, FileError> {
    let file = File::options().create(true).write(true).truncate(false).open(path);
    file.map_err(|cause| FileError::unwritable(path, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_the_lock_file_of_windows_the_log_is_free_to_read_and_can_be_shortened() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = Log::open(folder.path(), "match.lock").unwrap();
        assert!(Log::open(folder.path(), "match.lock").is_err());
        File::open(&log.path).unwrap().try_lock().unwrap();

        log.attempt(|file| file.write_all(b"whole\nto")).unwrap();
        log.shorten(6).unwrap();
        log.attempt(|file| file.write_all(b"next\n")).unwrap();
        assert_eq!(fs::read_to_string(&log.path).unwrap(), "whole\nnext\n");
    }
}
