//! A position as much as it takes to draw it, with no knowledge of its game.

use plywood_game::Side;
use serde::Serialize;

/// Where a game stands after its moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Snapshot {
    /// How many cells make a row.
    pub columns: usize,
    /// The board, by rows from the top left.
    pub cells: Vec<Cell>,
    /// Whose turn it is.
    pub mover: Side,
    /// The legal moves, of which a finished game has none.
    pub legal: Vec<String>,
    /// Whether a pass is the only legal move.
    pub must_pass: bool,
    /// What each side has so far, in a game that counts something.
    pub totals: Option<Totals>,
    /// Black's margin in points, once the game is over.
    pub margin: Option<f64>,
    /// On request, how many moves stay if one side's last free move is taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub undo_to: Option<usize>,
    /// The stones that each side has captured, in Go.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub prisoners: Option<Totals>,
    /// The stones that the margin leaves out, once a game is over whose rules take dead ones off.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub dead: Option<Vec<String>>,
    /// In a game of Go that is over, the points at which a border is still open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub open: Option<Vec<String>>,
    /// And the points on which stones were added for the count.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub added: Option<Vec<String>>,
    /// On request, for each cell, from 1 if Black is sure to get it to -1 if White is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub ownership: Option<Vec<f32>>,
}

/// What more a [`Snapshot`] is to show, and how a position of Go is to be judged for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The dead stones of a finished game, in place of those that the judge finds.
    pub dead: Option<Vec<String>>,
    /// A stone whose group is dead if it was taken to be alive, and alive if dead.
    pub toggle: Option<String>,
    /// Whether to estimate who owns each point.
    pub ownership: bool,
    /// The side whose last move might be taken back.
    pub undo: Option<Side>,
    /// The seed of the judge's playouts.
    pub seed: u64,
}

/// A square, a point or a coin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    /// The move that plays here, whether or not it is legal.
    #[serde(rename = "move")]
    pub mv: Option<String>,
    /// Whose piece is on it.
    pub owner: Option<Side>,
    /// What is written on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub label: Option<String>,
    /// Whose territory or winning line it is part of, in a finished game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub scores_for: Option<Side>,
}

/// Each side's discs, points or coins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Totals {
    /// Black's.
    pub black: f64,
    /// White's, with any komi.
    pub white: f64,
}

/// The part of a [`Snapshot`] that each game draws for itself.
pub(crate) struct Grid {
    pub columns: usize,
    pub cells: Vec<Cell>,
}

impl Cell {
    pub(crate) fn new(mv: String, owner: Option<Side>) -> Self {
        Self { mv: Some(mv), owner, label: None, scores_for: None }
    }
}
