//! The games of one file.

use derive_more::Display;

use super::errors::{Cause, MAX_GAMES, Problem, RecordsError};
use super::game::GameRecord;

/// A way of writing games down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display(rename_all = "UPPERCASE")]
pub enum Format {
    /// Lists of moves, such as `f5d6c3`.
    #[display("transcripts")]
    Transcript,
    /// The Generic Game Format of GGS and NBoard.
    Ggf,
    /// The French Othello Federation's binary database.
    Wthor,
    /// Tags and numbered moves, as in chess.
    Pgn,
    /// The JSON of the Othello Quest server.
    #[display("Othello Quest")]
    Quest,
}

/// All that a file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Collection {
    /// What the file turned out to be.
    pub format: Format,
    /// The games that could be replayed, in order.
    pub games: Vec<GameRecord>,
    /// The other games, in order.
    pub problems: Vec<Problem>,
}

/// What a reader makes of one game, and the line that the game begins on.
pub(super) type Entry = (Option<usize>, Result<GameRecord, Cause>);

impl Collection {
    /// Whether any game is damaged or illegal, as opposed to skipped.
    pub fn has_bad_games(&self) -> bool {
        self.problems.iter().any(Problem::is_bad)
    }

    pub(super) fn gather(
        format: Format,
        entries: impl Iterator<Item = Entry>,
        limit: usize,
    ) -> Result<Self, RecordsError> {
        let mut collection = Self { format, games: Vec::new(), problems: Vec::new() };
        for (number, (line, entry)) in (1..=limit).zip(entries) {
            match entry {
                _ if number > MAX_GAMES => return Err(RecordsError::TooManyGames),
                Ok(game) => collection.games.push(GameRecord { number, ..game }),
                Err(cause) => collection.problems.push(Problem { number, line, cause }),
            }
        }
        let is_empty = collection.games.is_empty() && collection.problems.is_empty();
        if is_empty { Err(RecordsError::NoGames) } else { Ok(collection) }
    }
}
