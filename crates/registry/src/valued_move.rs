//! What an analysis says of a move, in words that suit any game.

use plywood_game::{Candidate, Notation, Value};
use serde::Serialize;

/// A move and what a search makes of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ValuedMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: String,
    /// What the value measures.
    pub kind: ValueKind,
    /// For the side that makes the move.
    pub value: f64,
    /// The moves that are expected to follow.
    pub continuation: Vec<String>,
    /// How many plies the search looked ahead.
    pub depth: u32,
    /// The nodes or playouts that were spent on it.
    pub nodes: u64,
}

/// What the value of a move measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ValueKind {
    /// The final margin under perfect play.
    Exact,
    /// A guess at that margin.
    Estimate,
    /// The chance of winning, from 0 to 1.
    WinRate,
}

impl ValuedMove {
    pub(crate) fn of<G: Notation>(game: &G, candidate: &Candidate<G::Move>) -> Option<Self> {
        let (kind, value) = match candidate.value? {
            Value::Exact(margin) => (ValueKind::Exact, margin),
            Value::Estimate(margin) | Value::Heuristic(margin) => (ValueKind::Estimate, margin),
            Value::WinRate(rate) => (ValueKind::WinRate, rate),
        };
        Some(Self {
            mv: game.write_move(candidate.mv),
            kind,
            value,
            continuation: candidate.continuation.iter().map(|&mv| game.write_move(mv)).collect(),
            depth: candidate.depth,
            nodes: candidate.nodes,
        })
    }
}
