//! Saving a count part-way, and going on from there.
//!
//! The file is a series of envelopes: a [`Header`] in JSON, and then the counts of the pass under
//! way, a piece at a time, as little-endian words in the order of their ranks.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use plywood_files::{FileError, Format, FormatError, check_writable, read_bytes, write_atomic};
use serde::{Deserialize, Serialize};

use super::sweep::Sweep;
use super::tables::Tables;
use super::{CountError, Residues};

/// The version also stands for the choice of primes and the ranks of the borders.
const FORMAT: Format = Format { name: "count checkpoint", magic: *b"PLYSWEEP", version: 1 };

/// Small enough that sealing a piece takes no memory worth planning for.
const PIECE_WORDS: usize = 1 << 18;

/// Where and when a count saves its state.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// The file, which is read if it exists and replaced at each save.
    pub path: PathBuf,
    /// The time from one save to the next.
    pub interval: Duration,
}

#[derive(Serialize, Deserialize)]
struct Header {
    finished: Residues,
    primes_in_pass: usize,
    points: u64,
}

impl Checkpoint {
    /// Deletes the file, if there is one, once the result is safe elsewhere.
    pub fn discard(&self) -> Result<(), FileError> {
        if !self.path.is_file() {
            return Ok(());
        }
        let removal = std::fs::remove_file(&self.path);
        removal.map_err(|cause| self.error(format_args!("cannot be removed: {cause}")))
    }

    /// Reads the file, and makes sure that it belongs to `job` before anything replaces it.
    pub(super) fn open(&self, job: &Residues) -> Result<Saver<'_>, FileError> {
        check_writable(&self.path)?;
        let exists = self.path.exists();
        if self.path.as_os_str() == "-" || exists && !self.path.is_file() {
            return Err(self.error("cannot hold a checkpoint, which needs a plain file"));
        }
        let found = exists.then(|| self.read(job)).transpose()?;
        Ok(Saver { checkpoint: self, found, last_saved: Instant::now() })
    }

    fn read(&self, job: &Residues) -> Result<(Header, Vec<u8>), FileError> {
        let mut bytes = read_bytes(&self.path, isize::MAX as u64)?;
        let (header, pieces) = FORMAT.open_first(&bytes).map_err(|cause| self.error(cause))?;
        let header: Header =
            serde_json::from_slice(header).map_err(|_| self.error(FORMAT.malformed()))?;
        let Residues { board, shard, .. } = header.finished;
        if (board, shard) != (job.board, job.shard) {
            return Err(self.error(format_args!(
                "is a checkpoint of {board}, shard {shard}, not of {}, shard {}",
                job.board, job.shard
            )));
        }
        bytes.drain(..bytes.len() - pieces.len());
        Ok((header, bytes))
    }

    fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.path, cause)
    }
}

/// A checkpoint in use.
pub struct Saver<'a> {
    checkpoint: &'a Checkpoint,
    found: Option<(Header, Vec<u8>)>,
    last_saved: Instant,
}

impl Saver<'_> {
    /// Fills in the residues that were finished, and gives the pass that was under way. If that
    /// has more than `primes_at_once`, it no longer fits in memory and must be done again.
    pub fn restore<'a>(
        &mut self,
        finished: &mut Residues,
        tables: &'a Tables,
        primes: &'a [u32],
        primes_at_once: usize,
    ) -> Result<Option<Sweep<'a>>, CountError> {
        let Some((header, pieces)) = self.found.take() else { return Ok(None) };
        *finished = header.finished;
        let points = u64::from(finished.board.width())..=finished.board.area();
        let pass = primes
            .get(finished.values.len()..)
            .and_then(|unfinished| unfinished.get(..header.primes_in_pass))
            .filter(|pass| !pass.is_empty() && points.contains(&header.points))
            .ok_or_else(|| self.checkpoint.error(FORMAT.malformed()))?;
        if pass.len() > primes_at_once {
            return Ok(None);
        }
        let mut sweep = Sweep::blank(tables, pass, header.points)?;
        read_pieces(&pieces, sweep.counts_without_spare())
            .map_err(|cause| self.checkpoint.error(cause))?;
        Ok(Some(sweep))
    }

    pub fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= self.checkpoint.interval
    }

    pub fn save(&mut self, finished: &Residues, sweep: &mut Sweep) -> Result<(), FileError> {
        write_atomic(&self.checkpoint.path, encode(finished, sweep))?;
        self.last_saved = Instant::now();
        Ok(())
    }
}

fn encode(finished: &Residues, sweep: &mut Sweep) -> Vec<u8> {
    let primes_in_pass = sweep.primes.len();
    let points = sweep.points;
    let header = Header { finished: finished.clone(), primes_in_pass, points };
    let mut bytes = FORMAT.seal(&serde_json::to_vec(&header).expect("numbers are JSON"));
    let counts = sweep.counts_without_spare();
    let envelopes = counts.len().div_ceil(PIECE_WORDS) * FORMAT.seal(&[]).len();
    bytes.reserve_exact(size_of_val(counts) + envelopes);
    for piece in counts.chunks(PIECE_WORDS) {
        let words: Vec<_> = piece.iter().map(|count| count.to_le_bytes()).collect();
        bytes.extend(FORMAT.seal(words.as_flattened()));
    }
    bytes
}

fn read_pieces(mut bytes: &[u8], counts: &mut [u32]) -> Result<(), FormatError> {
    for piece in counts.chunks_mut(PIECE_WORDS) {
        if bytes.is_empty() {
            return Err(FormatError::Truncated(FORMAT.name));
        }
        let (payload, rest) = FORMAT.open_first(bytes)?;
        bytes = rest;
        if payload.len() != size_of_val(piece) {
            return Err(FORMAT.malformed());
        }
        for (count, &word) in piece.iter_mut().zip(payload.as_chunks().0) {
            *count = u32::from_le_bytes(word);
        }
    }
    if bytes.is_empty() { Ok(()) } else { Err(FORMAT.malformed()) }
}
