//! What a shard of a count yields, its file, and the merge.

use std::path::Path;

use num_bigint::BigUint;
use plywood_files::{
    FileError, Format, MIB, OutputKind, Shard, display_name, read_bytes, write_atomic,
};
use serde::{Deserialize, Serialize};

use super::CountError;
use super::plan::is_countable;
use super::primes::{combine, primes_for};
use crate::Rectangle;

/// The payload is the JSON of [`Residues`]. The version also stands for the choice of primes.
const FORMAT: Format = Format { name: "count shard", magic: *b"PLYCOUNT", version: 1 };

/// A board's number of legal positions, modulo the primes that fall to one shard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Residues {
    pub(super) board: Rectangle,
    pub(super) shard: Shard,
    /// In the order of the primes.
    pub(super) values: Vec<u32>,
}

impl Residues {
    /// The file that [`save`](Self::save) writes.
    pub const FILE: OutputKind =
        OutputKind { name: "a count", recognises: |start| FORMAT.matches(start) };

    /// The count itself, if this shard is the whole job.
    pub fn legal(&self) -> Option<BigUint> {
        (self.shard == Shard::WHOLE).then(|| combine(&primes_for(self.board), &self.values))
    }

    /// Writes the file that [`merge`] reads, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomic(path, FORMAT.seal(&serde_json::to_vec(self).expect("numbers are JSON")))
    }

    fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(path, MIB)?;
        let payload = FORMAT.open(&bytes).map_err(|cause| FileError::new(path, cause))?;
        let residues = serde_json::from_slice::<Self>(payload).ok();
        residues.filter(|residues| is_countable(residues.board)).ok_or_else(|| malformed(path))
    }
}

fn malformed(path: &Path) -> FileError {
    FileError::new(path, FORMAT.malformed())
}

/// The board and its count, from the files of all its shards in any order.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<(Rectangle, BigUint), CountError> {
    let mut parts: Vec<(&Path, Residues)> = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let part = Residues::load(path)?;
        if let Some((first_path, first)) =
            parts.first().filter(|(_, first)| first.board != part.board)
        {
            let own = part.board;
            let name = display_name(first_path);
            let cause = format!("is a shard of {own}, but {name} is one of {}", first.board);
            return Err(FileError::new(path, cause).into());
        }
        parts.push((path, part));
    }
    let shards: Vec<_> =
        parts.iter().map(|(path, part)| (display_name(path), part.shard)).collect();
    Shard::check_complete(&shards)?;

    let board = parts[0].1.board;
    let primes = primes_for(board);
    let mut values = vec![0; primes.len()];
    for (path, part) in &parts {
        let places = part.shard.items(primes.len() as u64);
        if places.clone().count() != part.values.len() {
            return Err(malformed(path).into());
        }
        places.zip(&part.values).for_each(|(place, &value)| values[place as usize] = value);
    }
    Ok((board, combine(&primes, &values)))
}
