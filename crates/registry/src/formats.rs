//! What a game's readers and writers of other programs' files take and give.

use plywood_arena::Entry;
use plywood_game::{Game, Record};
use serde::Serialize;

use crate::details::{Details, RecordedResult};
use crate::text::GameText;

/// What could be read of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Imported {
    /// The games, in order. A position is a game with no moves.
    pub records: Vec<NamedGame>,
    /// What was left out, and why.
    pub problems: Vec<String>,
}

/// A game and its players, whose names are empty if they are not known.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NamedGame {
    /// The rules, the start and the moves.
    pub game: GameText,
    /// Who played Black.
    pub black: String,
    /// Who played White.
    pub white: String,
    /// The rest of what its file says.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Details>", optional))]
    pub details: Details,
}

/// A file to read.
pub(crate) struct Source<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// The name and the bytes of each file that was given, this one too.
    pub beside: &'a [(&'a str, &'a [u8])],
}

/// What one game's reader makes of a file.
pub(crate) enum Reading {
    /// It is this game's.
    Recognised(Imported),
    /// Unless another game recognises it, this is what is wrong with it.
    Refused(String),
    /// It is none of these things, which are all that this game reads.
    Unlike(&'static [&'static str]),
}

/// A way of writing a game down.
pub(crate) struct Format<G: Game> {
    pub name: &'static str,
    pub write: fn(&Record<G>, &Header) -> String,
    /// What follows each game in a file of several.
    pub terminator: &'static str,
}

/// What is written of a game beside its moves.
pub(crate) struct Header<'a> {
    pub black: &'a str,
    pub white: &'a str,
    pub comment: String,
    pub details: Details,
}

impl<'a> Header<'a> {
    pub fn new(black: &'a str, white: &'a str, details: Details) -> Self {
        Self { black, white, comment: String::new(), details }
    }

    /// For a game of a match.
    pub fn of(entry: &'a Entry) -> Self {
        let details = Details { result: Some(RecordedResult::of(entry)), ..Details::default() };
        Self { comment: entry.to_string(), ..Self::new(&entry.black, &entry.white, details) }
    }
}
