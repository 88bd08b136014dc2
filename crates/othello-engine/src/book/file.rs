//! The book file: a record for each position in the order of play, deflated.
//!
//! A record is the mover's and the opponent's discs (`u64`), the value (`i16`, in 64ths of a disc)
//! and the depth (`u8`); then the exit's value, depth and move. All are little-endian.

use std::path::Path;
use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use plywood_files::{FileError, Format, FormatError, MIB, UpdateLock, read_bytes, write_atomic};
use plywood_game::{Game, Score};
use plywood_othello::{Bitboard, Board, Move, Othello, Square};

use super::{Book, Entry, Exit, children};
use crate::root::ALL_MARGINS;

const FORMAT: Format = Format { name: "opening book", magic: *b"PLYOBOOK", version: 1 };
const RECORD_BYTES: usize = 23;
/// In place of the exit's move, which is otherwise a square's number, or 64 for a pass.
const NO_EXIT: u8 = 255;
const COMPRESSION_LEVEL: u8 = 6;
/// More than the largest book takes before it is deflated.
const LARGEST_FILE: u64 = 128 * MIB;

impl Book {
    /// What stands for the built-in book where a file's name could.
    pub const BUILTIN_NAME: &str = "builtin";

    /// The built-in book for its [name](Self::BUILTIN_NAME), and otherwise the file.
    pub fn named(name: &Path) -> Result<Arc<Self>, FileError> {
        if name == Self::BUILTIN_NAME {
            Ok(Self::builtin())
        } else {
            Self::load(name).map(Arc::new)
        }
    }

    /// Reads the book file at `path`.
    pub(super) fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(&read_bytes(path, LARGEST_FILE)?)
            .map_err(|cause| FileError::new(path, cause))
    }

    /// Writes the book to `path`, together with the positions of the book that is there already.
    /// So nothing that another program has added meanwhile is lost, and no other file is replaced.
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        let _turn = UpdateLock::acquire(path)?;
        if path.is_file() {
            self.merge(&Self::load(path)?);
        }
        if self.entries.len() > Self::MAX_POSITIONS {
            let limit = Self::MAX_POSITIONS;
            return Err(FileError::new(path, format_args!("would pass {limit} positions")));
        }
        write_atomic(path, self.to_bytes())
    }

    /// A checksum that tells this book from others.
    pub fn checksum(&self) -> u32 {
        let records = self.entries.iter().map(|(&board, &entry)| write_record(board, entry));
        records.fold(0, |sum, record| sum.wrapping_add(crc32fast::hash(&record)))
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::from_payload(FORMAT.open(bytes)?).ok_or(FORMAT.malformed())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let record = |board| write_record(board, self.entries[&board]);
        let records: Vec<_> = self.in_order_of_play().into_iter().flat_map(record).collect();
        FORMAT.seal(&compress_to_vec(&records, COMPRESSION_LEVEL))
    }

    fn from_payload(payload: &[u8]) -> Option<Self> {
        let bytes =
            decompress_to_vec_with_limit(payload, Self::MAX_POSITIONS * RECORD_BYTES).ok()?;
        let (records, []) = bytes.as_chunks() else { return None };
        Some(Self { entries: records.iter().map(read_record).collect::<Option<_>>()? })
    }
}

fn write_record(board: Board, entry: Entry) -> Vec<u8> {
    let exit = entry.exit;
    [
        &board.mover().0.to_le_bytes()[..],
        &board.opponent().0.to_le_bytes(),
        &(entry.value as i16).to_le_bytes(),
        &[entry.depth as u8],
        &exit.map_or(0, |exit| exit.value as i16).to_le_bytes(),
        &[exit.map_or(0, |exit| exit.depth as u8)],
        &[exit.map_or(NO_EXIT, |exit| Othello.move_index(exit.mv) as u8)],
    ]
    .concat()
}

fn read_record(record: &[u8; RECORD_BYTES]) -> Option<(Board, Entry)> {
    let [ref discs @ .., v0, v1, depth, e0, e1, exit_depth, exit_move] = *record;
    let bitboard = |side: usize| Bitboard(u64::from_le_bytes(discs.as_chunks().0[side]));
    let board = Board::new(bitboard(0), bitboard(1)).filter(|&it| it == it.canonical())?;
    let value = |bytes| {
        let value = Score::from(i16::from_le_bytes(bytes));
        (ALL_MARGINS.0..=ALL_MARGINS.1).contains(&value).then_some(value)
    };
    let exit = if exit_move == NO_EXIT {
        None
    } else {
        let mv = Square::new(exit_move.into()).map_or(Move::Pass, Move::Place);
        let is_legal = match mv {
            Move::Place(square) => board.moves().contains(square),
            Move::Pass => children(board).any(|(legal, _)| legal == Move::Pass),
        };
        Some(is_legal.then_some(Exit { mv, value: value([e0, e1])?, depth: exit_depth.into() })?)
    };
    Some((board, Entry { value: value([v0, v1])?, depth: depth.into(), exit }))
}
