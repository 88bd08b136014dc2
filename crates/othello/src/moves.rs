use std::str::FromStr;

use derive_more::{Debug, Display};
use plywood_game::NotationError;

use crate::{Bitboard, Square, Squares};

/// One turn.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A disc on this square.
    #[debug("{_0}")]
    Place(Square),
    /// The only move of a side that can turn nothing over.
    // Only an argument is padded to a width, as a square is.
    #[display("{}", "pass")]
    #[debug("pass")]
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    #[inline]
    pub const fn square(self) -> Option<Square> {
        match self {
            Move::Place(square) => Some(square),
            Move::Pass => None,
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    /// Reads a square, or a pass as programs write it: `pass`, `pa`, `ps`, `--` or `@@@@`.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        if ["pass", "pa", "ps", "--", "@@@@"].iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
            return Ok(Move::Pass);
        }
        let unreadable = |_| NotationError::new(text, "a square from a1 to h8, or pass");
        text.parse().map(Move::Place).map_err(unreadable)
    }
}

/// The legal moves of an unfinished game: some squares, or else the pass.
#[derive(Clone, Debug)]
pub struct Moves {
    squares: Squares,
    pass: bool,
}

impl Moves {
    #[inline]
    pub(crate) fn new(squares: Bitboard) -> Self {
        Self { squares: squares.into_iter(), pass: squares.is_empty() }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let pass = || std::mem::take(&mut self.pass).then_some(Move::Pass);
        self.squares.next().map(Move::Place).or_else(pass)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.squares.len() + usize::from(self.pass);
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}
