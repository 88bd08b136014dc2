use derive_setters::Setters;
use plywood_arena::Entry;
use serde::{Deserialize, Serialize};

use crate::rules::RuleValues;

/// Any game as text, in the words of a match's folder.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, Setters)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[setters(prefix = "with_")]
pub struct GameText {
    /// Which game it is, such as `go`.
    #[setters(skip)]
    pub name: String,
    /// A rule that is left out has its default.
    #[serde(default)]
    pub rules: RuleValues,
    /// The position before the first move, if it is not the usual one.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    #[setters(into)]
    pub start: Option<String>,
    /// Every move, passes included.
    #[serde(default)]
    #[setters(skip)]
    pub moves: Vec<String>,
}

impl GameText {
    /// The game of this name at its usual start, under its default rules.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), rules: RuleValues::new(), start: None, moves: Vec::new() }
    }

    /// This game with another value for one rule.
    #[must_use]
    pub fn with_rule(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.rules.insert(name.into(), value.into());
        self
    }

    /// This game with other moves.
    #[must_use]
    pub fn with_moves(self, moves: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { moves: moves.into_iter().map(Into::into).collect(), ..self }
    }

    /// This game with the start and the moves of one in a match's log.
    pub(crate) fn as_logged(&self, entry: &Entry) -> Self {
        self.clone().with_start(entry.start.clone()).with_moves(&entry.moves)
    }
}
