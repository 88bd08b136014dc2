//! Game records: transcripts, tables, GGF, WTHOR, PGN and Othello Quest's JSON, told
//! apart by their content.
//!
//! Every game is replayed as it is read, so a [`GameRecord`] holds only legal moves, with its
//! passes in place whether or not the file wrote them. A game that cannot be replayed becomes a
//! [`Problem`], and the others are kept.
//!
//! ```
//! use plywood_othello::records::{self, Format};
//!
//! let file = records::read("1. E6 F4 2. E3 F6\n3. G5 D6 4. E7 F5 5. C5\nf5 a1\n")?;
//! assert_eq!(file.format, Format::Transcript);
//! assert_eq!(file.games[0].margin(), Some(64));
//! assert_eq!(file.games[0].to_transcript(), "e6f4e3f6g5d6e7f5c5");
//! assert!(file.problems[0].to_string().starts_with("game 2, line 3: move 2: a1 is illegal"));
//! # Ok::<(), records::RecordsError>(())
//! ```

mod collection;
mod errors;
mod game;
pub mod ggf;
mod labels;
mod pgn;
mod quest;
mod replay;
#[cfg(test)]
mod tests;
mod transcript;
mod transcript_line;
mod words;
mod wthor;

use std::path::Path;

use plywood_files::{FileError, MIB, binary_kind, decode_text, read_bytes};

use crate::reading::{diagram_fault, flatten_diagrams};
pub use collection::{Collection, Format};
pub use errors::{Cause, MAX_GAMES, Problem, RecordsError};
pub use game::{GameRecord, Info, RecordedResult};
pub use wthor::NameLists;

/// The largest file that is read.
pub const MAX_BYTES: u64 = 1024 * MIB;

/// Reads the bytes of a file in any of the formats.
pub fn read(bytes: impl Into<Vec<u8>>) -> Result<Collection, RecordsError> {
    read_named(bytes.into(), usize::MAX, &NameLists::default())
}

/// Reads a file, or standard input for `-`. WTHOR games get their names from the `.jou` and
/// `.trn` files beside theirs, if there are such.
pub fn load(path: &Path) -> Result<Collection, FileError> {
    let bytes = read_bytes(path, MAX_BYTES)?;
    let is_wthor = wthor::recognises(&bytes);
    let names = if is_wthor { NameLists::beside(path) } else { NameLists::default() };
    read_named(bytes, usize::MAX, &names).map_err(|cause| FileError::new(path, cause))
}

/// [`read`] for the first `limit` games alone, good and bad, with the lists that give WTHOR games
/// their names.
pub fn read_named(
    bytes: Vec<u8>,
    limit: usize,
    names: &NameLists,
) -> Result<Collection, RecordsError> {
    if wthor::recognises(&bytes) {
        return Collection::gather(Format::Wthor, wthor::games(&bytes, names)?, limit);
    }
    if let Some(kind) = binary_kind(&bytes) {
        return Err(RecordsError::Other(kind));
    }
    let text = decode_text(bytes);
    if quest::recognises(&text)? {
        return Collection::gather(Format::Quest, quest::games(&text), limit);
    }
    if pgn::recognises(&text) {
        return Collection::gather(Format::Pgn, pgn::games(&text), limit);
    }
    if ggf::recognises(&text)? {
        return Collection::gather(Format::Ggf, ggf::games(&text), limit);
    }
    let text = flatten_diagrams(&text);
    if transcript::recognises(&text) {
        return Collection::gather(Format::Transcript, transcript::games(&text), limit);
    }
    let faulty_board = |(line, cause)| RecordsError::Board(line, cause);
    Err(diagram_fault(&text).map_or(RecordsError::NoGames, faulty_board))
}
