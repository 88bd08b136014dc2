//! What a game's readers and writers of other programs' files take and give.

use plywood_arena::Entry;
use plywood_game::{EndedBy, Game, Record, Stop};
use serde::Serialize;

use crate::details::{Details, RecordedResult};
use crate::error::{Error, alternatives};
use crate::registered::Registered;
use crate::text::GameText;

/// The files in which other programs keep a game.
pub(crate) trait Filed: Registered {
    /// The usual one first.
    const FORMATS: &[Format<Self>] = &[];

    /// Gives `add` at most `limit` games, and finds at most `limit` problems; fewer once `stop` is
    /// requested.
    fn import(_source: &Source, _limit: usize, _stop: &Stop, _add: &mut AddGame) -> Reading {
        Reading::Unlike(&[])
    }
}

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

/// Takes the games of a file one by one.
pub(crate) type AddGame<'a> = dyn FnMut(NamedGame) + 'a;

/// A file to read.
pub(crate) struct Source<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// The name and the bytes of each file that was given, this one too.
    pub beside: &'a [(&'a str, &'a [u8])],
}

/// What one game's reader makes of a file.
pub(crate) enum Reading {
    /// It is this game's, and has these problems.
    Recognised(Vec<String>),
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
    /// The game's [`earlier_parts`](GameText::earlier_parts).
    pub earlier: Vec<GameText>,
}

impl<'a> Header<'a> {
    pub fn new(black: &'a str, white: &'a str, mut details: Details) -> Self {
        // No format has another word for it.
        if let Some(result) =
            details.result.as_mut().filter(|it| it.ending == EndedBy::Adjudication)
        {
            result.ending = EndedBy::Resignation;
        }
        Self { black, white, comment: String::new(), details, earlier: Vec::new() }
    }

    /// For a game of a match.
    pub fn of(entry: &'a Entry) -> Self {
        let details = Details { result: Some(RecordedResult::of(entry)), ..Details::default() };
        Self { comment: entry.to_string(), ..Self::new(&entry.black, &entry.white, details) }
    }
}

/// The format of this name, or else the game's usual one.
pub(crate) fn find_format<G: Filed>(name: Option<&str>) -> Result<&'static Format<G>, Error> {
    let found = G::FORMATS.iter().find(|format| name.is_none_or(|name| name == format.name));
    found.ok_or_else(|| {
        let names: Vec<_> = G::FORMATS.iter().map(|format| format.name).collect();
        Error::Unusable(match name.filter(|_| !names.is_empty()) {
            Some(name) => format!("{} is written as {}, not {name}", G::NAME, alternatives(&names)),
            None => format!("{} has no format for its games", G::NAME),
        })
    })
}
