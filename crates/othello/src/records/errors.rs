//! What can be wrong with one game of a file, or with the whole file.

use std::fmt;

/// The most games in one file, which bounds the memory that they take to about 1 GB.
pub const MAX_GAMES: usize = 2_000_000;

/// A game that was left out of a [`Collection`](super::Collection).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Which of the file's games it is, from 1.
    pub number: usize,
    /// The line that it begins on, in a text file.
    pub line: Option<usize>,
    /// Why it was left out.
    pub cause: Cause,
}

/// Why a game was left out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// It may be sound, but is not Othello on an 8x8 board. That is no failure.
    #[error("skipped: {0}")]
    Skipped(String),
    /// It is damaged, or has an illegal move.
    #[error("{0}")]
    Bad(String),
}

/// Why a file as a whole cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordsError {
    /// Nothing in it looks like a game.
    #[error("holds no Othello games: expected transcripts such as f5d6c3, GGF, PGN or WTHOR")]
    NoGames,
    /// It is known to be this other thing.
    #[error("is {0}: expected games as transcripts, GGF, PGN or WTHOR")]
    Other(&'static str),
    /// It has only a drawing that is nearly a board, with this fault on this line.
    #[error("has a faulty board at line {0}: {1}")]
    Board(usize, String),
    /// It has more than [`MAX_GAMES`].
    #[error("has more than the limit of {MAX_GAMES} games: split it")]
    TooManyGames,
}

impl Problem {
    /// Whether the game is damaged or illegal, as opposed to skipped.
    pub fn is_bad(&self) -> bool {
        matches!(self.cause, Cause::Bad(_))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "game {}", self.number)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl Cause {
    pub(super) fn bad(cause: impl fmt::Display) -> Self {
        Self::Bad(cause.to_string())
    }

    pub(super) fn other_size(size: impl fmt::Display) -> Self {
        Self::Skipped(format!("its board is of size {size}, not 8"))
    }

    pub(super) fn other_game() -> Self {
        Self::Skipped("it is not a game of Othello".to_owned())
    }

    pub(super) fn no_moves() -> Self {
        Self::Skipped("it has no moves".to_owned())
    }

    pub(super) fn anti() -> Self {
        Self::Skipped("it is anti-Othello".to_owned())
    }
}
