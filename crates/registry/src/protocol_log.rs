//! A file of all that a match's programs were sent and answered.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use plywood_files::{FileError, read_start};

pub(crate) struct ProtocolLog {
    path: PathBuf,
    file: Mutex<File>,
    opened: Instant,
    first_failure: OnceLock<io::Error>,
}

impl ProtocolLog {
    /// Opens the file to add to its end, so that a resumed match keeps what it had.
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        if let Some(cause) = objection_to(path) {
            return Err(FileError::new(path, format_args!("{cause}; log to another file")));
        }
        let file = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::options().create(true).append(true).open(path));
        let file = Mutex::new(file.map_err(|cause| FileError::unwritable(path, &cause))?);
        let path = path.to_owned();
        Ok(Self { path, file, opened: Instant::now(), first_failure: OnceLock::new() })
    }

    /// Writes a line at once, since the last before a crash is the one that is wanted.
    pub(crate) fn write(&self, player: &str, line: &str) {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let seconds = self.opened.elapsed().as_secs_f64();
        if let Err(cause) = file.write_all(format!("{seconds:.3} {player} {line}\n").as_bytes()) {
            let _ = self.first_failure.set(cause);
        }
    }

    /// Why lines are missing, if any are.
    pub(crate) fn failure(&self) -> Option<FileError> {
        self.first_failure.get().map(|cause| FileError::unwritable(&self.path, cause))
    }
}

/// Why lines must not be added to the file, which may be any of a match's inputs or results.
fn objection_to(path: &Path) -> Option<&'static str> {
    let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if real_path.extension().is_some_and(|it| it == "json" || it == "jsonl") {
        // It may be empty still, or not be there yet.
        Some("is named as the files of a match are, and a protocol log is not JSON")
    } else if path.is_file() && read_start(path).is_ok_and(|start| !is_empty_or_a_log(&start)) {
        Some("holds something other than a protocol log")
    } else {
        None
    }
}

/// A log begins with a time to three decimals.
fn is_empty_or_a_log(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let is_time = |word: &str| word.parse().is_ok_and(|time: f64| format!("{time:.3}") == word);
    start.is_empty() || start.split_once(' ').is_some_and(|(first, _)| is_time(first))
}
