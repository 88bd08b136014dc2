//! All that the programs need to know of a game.

use std::path::Path;
use std::time::Duration;

use plywood_arena::{Scorer, Solver, random_opening};
use plywood_files::FileError;
use plywood_game::{IllegalMove, Player, Record, Score, Stop};
use plywood_players::{Roster, SpecError, player};
use serde::Serialize;

use crate::batch::Ply;
use crate::error::{Error, alternatives};
use crate::formats::{Format, Reading, Source};
use crate::openings;
use crate::rules::{Control, Rule, RuleValues};
use crate::snapshot::{Grid, Snapshot, Totals, View};
use crate::text::GameText;

/// An opponent of some strength, for a person to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Level {
    /// A word that ranks it, such as "Casual".
    pub name: &'static str,
    /// Its specification.
    pub player: &'static str,
}

/// A game that every program offers. It needs only its names and the methods that have no default.
pub(crate) trait Registered: Roster {
    /// What commands, requests and match folders call it.
    const NAME: &str;

    /// What people call it.
    const TITLE: &str;

    // Rules

    const RULES: &[Rule] = &[];

    /// The rules that a form offers.
    const CONTROLS: &[Control] = &[];

    /// The game under these rules. The defaults for those that are left out stand here alone.
    fn from_rules(values: &RuleValues) -> Result<Self, Error>;

    /// The value of each of its rules.
    fn rule_values(&self) -> RuleValues {
        RuleValues::new()
    }

    /// Adds to the `values` that a command gives what it must take from the `stored` rules of the
    /// match that it resumes, since a default has changed.
    fn inherit_rules(_values: &mut RuleValues, _stored: &RuleValues) {}

    /// The rule that forbids `mv`, as a word and as a phrase, in a game that has several.
    fn broken_rule(_record: &Record<Self>, _mv: Self::Move) -> Option<(&'static str, String)> {
        None
    }

    // Positions

    /// A game with no moves yet, from the text of its start or else from the usual one.
    fn set_up(&self, start: Option<&str>) -> Result<Record<Self>, Error> {
        match start {
            Some(_) => Err(Error::start(format_args!("{} has only one", Self::NAME))),
            None => Ok(Record::new(self.clone())),
        }
    }

    /// The text of a game's start, unless that is the usual one.
    fn start_text(_record: &Record<Self>) -> Option<String> {
        None
    }

    /// The text of the present position, as a start.
    fn position_text(record: &Record<Self>) -> String;

    /// The rows and the columns, if a position is pieces on a board.
    fn board_shape(&self) -> Option<[usize; 2]> {
        None
    }

    /// Marks the mover's pieces in one plane of that shape, and the opponent's in the other.
    fn observe(&self, _state: &Self::State, _planes: [&mut [i8]; 2]) {}

    /// Every move that can ever be legal, by its index.
    fn actions(&self) -> Vec<Self::Move>;

    /// Adds to `values` the defaults in which a batch differs from a single game.
    fn batch_rules(_values: &mut RuleValues) {}

    /// The final margin for the side that would move, if the last move alone does not give it.
    fn judged_margin(&self, _state: &Self::State, _history: &Self::History) -> Option<Score> {
        None
    }

    /// Steps the games of a batch. A game may have a quicker way than this.
    fn make_plies<'a>(&self, plies: impl Iterator<Item = Ply<'a, Self>>) {
        plies.for_each(|ply| ply.make(self));
    }

    /// The present position.
    fn grid(record: &Record<Self>) -> Grid;

    fn totals(_record: &Record<Self>) -> Option<Totals> {
        None
    }

    /// Adds to a snapshot what takes judgement, such as the dead stones.
    fn judge(_record: &Record<Self>, _view: &View, _snapshot: &mut Snapshot) -> Result<(), Error> {
        Ok(())
    }

    // Players

    /// The weakest first. A game with none is not offered for people to play.
    const LEVELS: &[Level] = &[];

    /// The player whose values are shown. It may go on for `time`, and is stopped after that.
    fn analyst(
        &self,
        _threads: usize,
        _time: Duration,
    ) -> Result<Box<dyn Player<Self>>, SpecError> {
        player(self, "engine")
    }

    // Files

    /// The usual one first.
    const FORMATS: &[Format<Self>] = &[];

    /// Reads at most `limit` games and `limit` problems, or fewer once `stop` is requested.
    fn import(_source: &Source, _limit: usize, _stop: &Stop) -> Reading {
        Reading::Unlike(&[])
    }

    // Matches

    /// Makes a solver of the positions that have at most so many empty cells.
    const SOLVER: Option<fn(u32) -> Solver<Self>> = None;

    /// The margin by which a game is lost that is not played out.
    fn whole_board(&self) -> f64 {
        1.0
    }

    /// What counts a game whose last move does not yet give the result.
    fn scorer(&self) -> Option<Box<dyn Scorer<Self>>> {
        None
    }

    /// How many random moves give variety and yet leave the game open.
    fn opening_plies(&self) -> usize {
        0
    }

    fn random_opening(&self, plies: usize, seed: u64) -> Record<Self> {
        random_opening(self, plies, seed)
    }

    /// Openings that are better than random ones, and so come first.
    fn built_in_openings(&self) -> Result<Vec<Record<Self>>, Error> {
        Ok(Vec::new())
    }

    /// The openings in the bytes of a user's file, each cut to at most `plies` moves.
    fn read_openings(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        plies: usize,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Vec<Record<Self>>, FileError> {
        openings::read_move_lists(self, path, bytes, plies, warn)
    }
}

/// The game under these rules, each of which must be one of its own.
pub(crate) fn read_rules<G: Registered>(values: &RuleValues) -> Result<G, Error> {
    let is_known = |name: &str| G::RULES.iter().any(|rule| rule.name == name);
    match values.keys().find(|name| !is_known(name)) {
        Some(unknown) => Err(Error::UnknownRule { game: G::NAME, rule: unknown.clone() }),
        None => G::from_rules(values),
    }
}

/// Sets a game up and plays its moves, of which none may be left out, not even a pass.
pub(crate) fn from_text<G: Registered>(text: &GameText) -> Result<Record<G>, Error> {
    let mut record = read_rules::<G>(&text.rules)?.set_up(text.start.as_deref())?;
    text.moves.iter().try_for_each(|word| play_word(&mut record, word))?;
    Ok(record)
}

pub(crate) fn play_word<G: Registered>(record: &mut Record<G>, word: &str) -> Result<(), Error> {
    let number = record.moves().len() + 1;
    let unreadable = |cause| IllegalMove::Unreadable { number, cause };
    let mv = record.game().parse_move(word).map_err(unreadable)?;
    record.try_play(mv).map_err(|cause| match G::broken_rule(record, mv) {
        Some((rule, reason)) => Error::BrokenRule { number, text: word.to_owned(), rule, reason },
        None => Error::Move(cause),
    })
}

pub(crate) fn to_text<G: Registered>(record: &Record<G>) -> GameText {
    GameText::new(G::NAME)
        .with_rules(record.game().rule_values())
        .with_start(G::start_text(record))
        .with_moves(record.written_moves())
}

/// The format of this name, or else the game's usual one.
pub(crate) fn find_format<G: Registered>(name: Option<&str>) -> Result<&'static Format<G>, Error> {
    let found = G::FORMATS.iter().find(|format| name.is_none_or(|name| name == format.name));
    found.ok_or_else(|| {
        let names: Vec<_> = G::FORMATS.iter().map(|format| format.name).collect();
        Error::Unusable(match name.filter(|_| !names.is_empty()) {
            Some(name) => format!("{} is written as {}, not {name}", G::NAME, alternatives(&names)),
            None => format!("{} has no format for its games", G::NAME),
        })
    })
}
