use std::fmt::Display;

use plywood_arena::MatchError;
use plywood_files::FileError;
use plywood_game::{IllegalMove, PlayerError};
use plywood_players::SpecError;

/// Hears of what is amiss, but is no error.
pub(crate) type Warn<'a> = dyn FnMut(&str) + 'a;

/// Why text gives no game, or the game cannot do what was asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No game has this name, and these are the names that there are.
    #[error("there is no game {0:?}; expected one of {1}")]
    UnknownGame(String, String),
    /// This game has no rule of this name.
    #[error("{0} has no rule {1:?}")]
    UnknownRule(&'static str, String),
    /// A rule cannot have its value. The message begins with the rule's name.
    #[error("{0}")]
    RuleValue(String),
    /// A move is unreadable or illegal.
    #[error(transparent)]
    Move(#[from] IllegalMove),
    /// A move is illegal, in a game that can say which of its rules forbids it, such as `ko`.
    #[error("{1}")]
    BrokenRule(&'static str, String),
    /// The text specifies no player of this game.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// A player failed.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// A match cannot be played.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// A file cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// A file has more games than were allowed.
    #[error("the file has more than the limit of {0} games: split it")]
    TooManyGames(usize),
    /// Reading a file was stopped before its end.
    #[error("the file takes too long to replay")]
    Stopped,
    /// The input is unusable in some other way, which the message gives.
    #[error("{0}")]
    Unusable(String),
}

impl Error {
    pub(crate) fn start(cause: impl Display) -> Self {
        Self::Unusable(format!("start: {cause}"))
    }

    pub(crate) fn unusable(cause: impl Display) -> Self {
        Self::Unusable(cause.to_string())
    }
}

/// Lists what would have been accepted, as in "a, b or c".
pub(crate) fn alternatives(choices: &[&str]) -> String {
    match choices {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => choices.concat(),
    }
}
