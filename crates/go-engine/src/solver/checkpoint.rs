//! The expensive part of the table, in a file.
//!
//! An entry says for itself on which paths it holds, so a checkpoint serves any position on its
//! board under its rules.

use std::path::Path;

use plywood_files::{FileError, Format, MIB, read_bytes, write_atomic};
use plywood_go::{Go, KoRule};

use super::table::{ProofTable, Words};

/// The payload is the four bytes of [`heading`], and then the entries' words, little-endian.
const FORMAT: Format = Format { name: "Go solver checkpoint", magic: *b"PLYPROOF", version: 1 };

/// An entry that took under 32 nodes is found again sooner than it is read.
const MIN_WORK: u8 = 6;

const MAX_BYTES: u64 = 16_384 * MIB;

fn heading(go: &Go) -> [u8; 4] {
    let rules = go.rules();
    let [width, height] = [go.size().width(), go.size().height()].map(|side| side as u8);
    [width, height, (rules.ko == KoRule::Situational).into(), rules.suicide.into()]
}

pub fn save(path: &Path, go: &Go, table: &ProofTable) -> Result<(), FileError> {
    let entries = table.most_expensive(MIN_WORK).flatten().flat_map(u64::to_le_bytes);
    let payload: Vec<u8> = heading(go).into_iter().chain(entries).collect();
    write_atomic(path, FORMAT.seal(&payload))
}

pub fn restore(path: &Path, go: &Go, table: &ProofTable) -> Result<(), FileError> {
    let bytes = read_bytes(path, MAX_BYTES)?;
    let malformed = || FileError::new(path, FORMAT.malformed());
    let payload = FORMAT.open(&bytes).map_err(|cause| FileError::new(path, cause))?;
    let (&found, entries) = payload.split_first_chunk().ok_or_else(malformed)?;
    if found != heading(go) {
        let [width, height, situational, suicide] = found;
        let ko = if situational == 1 { KoRule::Situational } else { KoRule::Positional };
        let suicide = if suicide == 1 { "with" } else { "without" };
        let cause = format!(
            "is of {width}x{height} under {ko} superko {suicide} suicide; name another file"
        );
        return Err(FileError::new(path, cause));
    }
    let (entries, []) = entries.as_chunks::<{ size_of::<Words>() }>() else {
        return Err(malformed());
    };
    for entry in entries {
        table.restore(std::array::from_fn(|word| u64::from_le_bytes(entry.as_chunks().0[word])));
    }
    Ok(())
}
