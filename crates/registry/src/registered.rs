//! What every game must say of itself. Each further capability is a trait beside the code that uses it.

use plywood_game::{IllegalMove, Record};
use plywood_players::Roster;
use serde::Serialize;

use crate::error::Error;
use crate::rules::{Control, Rule, RuleValues};
use crate::snapshot::{Grid, Snapshot, Totals, View};
use crate::text::{GameText, SET_UP};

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

    /// Whether a record may go on with `mv` although the game is over.
    fn resumes(_record: &Record<Self>, _mv: Self::Move) -> bool {
        false
    }

    /// A game with no moves yet, from the text of its start or else from the usual one.
    fn set_up(&self, start: Option<&str>) -> Result<Record<Self>, Error>;

    /// A game that goes on from the text of another position, with what `record` has to its name.
    fn set_up_again(_record: Record<Self>, _position: &str) -> Result<Record<Self>, Error> {
        Err(Error::unusable(format_args!("{} has no set-ups among its moves", Self::NAME)))
    }

    /// The text of a game's start, unless that is the usual one.
    fn start_text(record: &Record<Self>) -> Option<String>;

    /// The text of the present position, as a start.
    fn position_text(record: &Record<Self>) -> String;

    /// Every move that can ever be legal, by its index.
    fn actions(&self) -> Vec<Self::Move>;

    /// The present position.
    fn grid(record: &Record<Self>) -> Grid;

    fn totals(_record: &Record<Self>) -> Option<Totals> {
        None
    }

    /// Adds to a snapshot what takes judgement, such as the dead stones.
    fn judge(_record: &Record<Self>, _view: &View, _snapshot: &mut Snapshot) -> Result<(), Error> {
        Ok(())
    }

    /// The weakest first. A game with none is not offered for people to play.
    const LEVELS: &[Level] = &[];
}

/// The game under these rules, each of which must be one of its own.
pub(crate) fn read_rules<G: Registered>(values: &RuleValues) -> Result<G, Error> {
    let is_known = |name: &str| G::RULES.iter().any(|rule| rule.name == name);
    match values.keys().find(|name| !is_known(name)) {
        Some(unknown) => Err(Error::UnknownRule(G::NAME, unknown.clone())),
        None => G::from_rules(values),
    }
}

/// Sets a game up and plays its moves, of which none may be left out, not even a pass.
pub(crate) fn from_text<G: Registered>(text: &GameText) -> Result<Record<G>, Error> {
    let mut record = read_rules::<G>(&text.rules)?.set_up(text.start.as_deref())?;
    for (word, number) in text.moves.iter().zip(1..) {
        if let Some(position) = word.strip_prefix(SET_UP) {
            record = G::set_up_again(record, position)?;
            continue;
        }
        match record.game().parse_move(word) {
            Ok(mv) if G::resumes(&record, mv) => record.play(mv),
            _ => play_word(&mut record, word, number)?,
        }
    }
    Ok(record)
}

pub(crate) fn play_word<G: Registered>(
    record: &mut Record<G>,
    word: &str,
    number: usize,
) -> Result<(), Error> {
    let unreadable = |cause| IllegalMove::Unreadable(number, cause);
    let mv = record.game().parse_move(word).map_err(unreadable)?;
    record.try_play(mv).map_err(|cause| match G::broken_rule(record, mv) {
        Some((rule, reason)) => {
            Error::BrokenRule(rule, format!("move {number}: {word} is illegal: {reason}"))
        }
        None => Error::Move(cause),
    })
}

pub(crate) fn to_text<G: Registered>(record: &Record<G>) -> GameText {
    let (rules, start) = (record.game().rule_values(), G::start_text(record));
    GameText { name: G::NAME.to_owned(), rules, start, moves: record.written_moves() }
}
