//! Reversi on Botzone, where a bot is handed the game so far and prints its move.
//!
//! The game comes as a line of JSON, `{"requests":[{"x":-1,"y":-1}],"responses":[]}`, or in the
//! simple form: the turn's number, then a line of `x y` for each request and response. Requests
//! are the opponent's moves. (-1, -1) is a pass, or as the first request says that we are Black.
//! A bot that keeps running is sent only the new request on its later turns.

mod client;
mod server;

use derive_more::Display;
use plywood_othello::{Move, Square};
use serde::{Deserialize, Serialize};

pub use client::BotzonePlayer;
pub use server::{Options, serve};

const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

/// How requests and responses are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As JSON.
    Json,
    /// As lines of numbers.
    Simple,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[display("{x} {y}")]
struct Cell {
    x: i64,
    y: i64,
}

impl Cell {
    const NONE: Self = Self { x: -1, y: -1 };

    fn from_words(line: &str) -> Option<Self> {
        let (x, y) = line.split_once(char::is_whitespace)?;
        Some(Self { x: x.parse().ok()?, y: y.trim().parse().ok()? })
    }

    /// None if it is off the board.
    fn to_move(self) -> Option<Move> {
        let square = || Square::at(self.x.try_into().ok()?, self.y.try_into().ok()?);
        square().map(Move::Place).or((self == Self::NONE).then_some(Move::Pass))
    }
}

impl From<Move> for Cell {
    fn from(mv: Move) -> Self {
        mv.square().map_or(Self::NONE, |it| Self { x: it.column() as i64, y: it.row() as i64 })
    }
}
