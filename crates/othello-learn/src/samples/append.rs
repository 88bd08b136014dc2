//! A sample file that is being added to.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use plywood_files::{FileError, check_writable, write_atomic_with};

use super::file::{Reader, game_bytes, header_bytes};
use super::header::Header;
use super::{SampleGame, Summary};

pub(super) struct Appender {
    path: PathBuf,
    sink: Box<dyn Write>,
    pub summary: Summary,
}

impl Appender {
    /// Starts a file, or goes on with one that has the first games of the same series.
    pub fn open(path: &Path, header: &Header) -> Result<Self, FileError> {
        check_writable(path)?;
        let unwritable = |cause| FileError::unwritable(path, cause);
        let summary = Summary::before_any_game(header);
        let is_stream = path == "-" || (path.exists() && !path.is_file());
        if is_stream {
            let mut sink: Box<dyn Write> = match path == "-" {
                true => Box::new(io::stdout()),
                false => Box::new(File::create(path).map_err(unwritable)?),
            };
            sink.write_all(&header_bytes(header)).map_err(unwritable)?;
            return Ok(Self { path: path.to_owned(), sink, summary });
        }
        if !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            write_whole(path, header, std::iter::empty())?;
        }
        // The lock comes after the reading, which on some systems it would forbid.
        let mut old = read_through(path, header)?;
        let mut file = lock(path)?;
        if !old.is_current() || old.header != *header {
            drop(file);
            write_whole(path, header, Reader::open(path)?)?;
            old = read_through(path, header)?;
            file = lock(path)?;
        }
        // This drops a game that a killed run left cut short.
        file.set_len(old.offset).map_err(unwritable)?;
        file.seek(io::SeekFrom::End(0)).map_err(unwritable)?;
        Ok(Self { path: path.to_owned(), sink: Box::new(file), summary: old.summary })
    }

    pub fn append(&mut self, games: &[SampleGame]) -> Result<(), FileError> {
        let bytes: Vec<_> = games.iter().flat_map(game_bytes).collect();
        let written = self.sink.write_all(&bytes).and_then(|()| self.sink.flush());
        written.map_err(|cause| FileError::unwritable(&self.path, cause))?;
        games.iter().for_each(|game| self.summary.add(game));
        Ok(())
    }
}

/// Opens the file for writing, unless another run has it. Some file systems have no locks.
fn lock(path: &Path) -> Result<File, FileError> {
    let file = File::options()
        .write(true)
        .open(path)
        .map_err(|cause| FileError::unwritable(path, cause))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(FileError::new(path, "is being written by another run"))
        }
        _ => Ok(file),
    }
}

/// Reads the file to its end, and checks that its games are the first of those that `header` plans.
fn read_through(path: &Path, header: &Header) -> Result<Reader, FileError> {
    let refuse = |difference: &str| {
        let advice = "remove it or write to another file";
        Err(FileError::new(path, format_args!("holds samples made with {difference}; {advice}")))
    };
    let mut reader = Reader::open(path)?;
    if let Some(difference) = reader.header.series_difference(header) {
        return refuse(&difference);
    }
    reader.by_ref().try_for_each(|game| game.map(drop))?;
    if reader.summary.games > header.planned() { refuse("more games") } else { Ok(reader) }
}

/// Replaces the file at `path` atomically.
pub(super) fn write_whole(
    path: &Path,
    header: &Header,
    games: impl Iterator<Item = Result<SampleGame, FileError>>,
) -> Result<Summary, FileError> {
    let mut summary = Summary::before_any_game(header);
    write_atomic_with(path, |file| {
        let mut file = io::BufWriter::new(file);
        file.write_all(&header_bytes(header))?;
        for game in games {
            let game = game.map_err(io::Error::other)?;
            file.write_all(&game_bytes(&game))?;
            summary.add(&game);
        }
        file.flush()
    })?;
    Ok(summary)
}
