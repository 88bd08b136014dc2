//! What a record says of a game beside its players and its moves, in words that suit any game.

use plywood_arena::{Ending, Entry};
use plywood_game::{EndedBy, Side};
use serde::{Deserialize, Serialize};

/// Where and when a game was played, and how it came out. Text that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Details {
    /// The tournament or the server.
    pub event: String,
    /// When it was played, in the file's own spelling.
    pub date: String,
    /// The result on record. If there is none, a finished game is written with its count.
    pub result: Option<RecordedResult>,
}

/// A result on record, which need not be that on the board.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct RecordedResult {
    /// Who won, unless it was a draw.
    pub winner: Option<Side>,
    /// By how much, if that is on record.
    pub lead: Option<f64>,
    /// How the game came to its end.
    pub ending: EndedBy,
}

impl RecordedResult {
    /// The result by Black's `margin`.
    pub(crate) fn new(margin: f64, ending: EndedBy) -> Self {
        let winner = if margin > 0.0 { Side::Black } else { Side::White };
        Self { winner: (margin != 0.0).then_some(winner), lead: Some(margin.abs()), ending }
    }

    /// For a game of a match.
    pub(crate) fn of(entry: &Entry) -> Self {
        let ending = match &entry.ending {
            Some(Ending::Resignation { .. }) => EndedBy::Resignation,
            Some(Ending::Adjudication { .. }) => EndedBy::Adjudication,
            Some(ending) if ending.is_on_time() => EndedBy::Timeout,
            Some(Ending::Forfeit { .. }) => EndedBy::Forfeit,
            Some(Ending::Solved) => EndedBy::Agreement,
            _ => EndedBy::Normal,
        };
        Self::new(entry.margin, ending)
    }

    /// Black's margin, where a win by no stated lead counts as one by `whole_board`.
    pub(crate) fn margin(self, whole_board: f64) -> f64 {
        let lead = self.lead.unwrap_or(whole_board).abs();
        self.winner.map_or(0.0, |winner| if winner == Side::Black { lead } else { -lead })
    }
}
