use plywood_arena::Entry;
use serde::{Deserialize, Serialize};

use crate::rules::RuleValues;

/// What comes before a position that stands among the moves.
pub(crate) const SET_UP: char = '=';

/// Any game as text, in the words of a match's folder.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct GameText {
    /// Which game it is, such as `go`.
    pub name: String,
    /// A rule that is left out has its default.
    #[serde(default)]
    pub rules: RuleValues,
    /// The position before the first move, if it is not the usual one.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub start: Option<String>,
    /// Every move, passes included. In Go, `=` and a position stands where stones are set up, or
    /// where a side moves twice.
    #[serde(default)]
    pub moves: Vec<String>,
}

impl GameText {
    /// The game of this name at its usual start, under its default rules.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), rules: RuleValues::new(), start: None, moves: Vec::new() }
    }

    /// The game as it stood before each position among its moves. A record has only the moves that
    /// follow the last.
    pub fn earlier_parts(&self) -> impl Iterator<Item = Self> {
        let ends = (0..self.moves.len()).filter(|&index| self.moves[index].starts_with(SET_UP));
        ends.map(|end| Self { moves: self.moves[..end].to_vec(), ..self.clone() })
    }

    /// This game with the start and the moves of one in a match's log.
    pub(crate) fn as_logged(&self, entry: &Entry) -> Self {
        Self { start: entry.start.clone(), moves: entry.moves.clone(), ..self.clone() }
    }
}
