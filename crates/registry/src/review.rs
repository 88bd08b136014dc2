//! What was lost at each move of a game.

use std::time::Duration;

use plywood_game::{Player, Record, Side, Stop};
use plywood_players::{SpecError, player};
use serde::Serialize;

use crate::error::Error;
use crate::registered::Registered;

/// How hard to look at each move. Each game takes only its own measure.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReviewOptions {
    /// For Othello.
    pub depth: Option<u32>,
    /// For Go.
    pub playouts: Option<u64>,
    /// Where the playouts come from.
    pub seed: u64,
}

/// Why a game refuses the other's measure.
pub(crate) const FOREIGN_MEASURE: &str = "depth is for othello, and playouts are for go";

/// One move beside the best. Values are in discs or points, for the side that moved.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Judgement {
    /// From 1, passes included.
    pub number: usize,
    pub(crate) side: Side,
    #[serde(rename = "move")]
    pub(crate) mv: String,
    pub(crate) value: f64,
    pub(crate) best: String,
    pub(crate) loss: f64,
    pub(crate) exact: bool,
    /// Whether it gave away a win or a draw: by proof in Othello, and in Go by half of the win rate.
    pub(crate) turns: bool,
    /// After the move, in Go.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub(crate) win_rate: Option<f64>,
}

/// Judges the move at an index of one game, unless it is stopped. It is quickest from the last back.
pub type Reviewer = Box<dyn FnMut(usize, &Stop) -> Option<Judgement> + Send>;

/// What gives the values of a game's moves.
pub(crate) trait Analysed: Registered {
    /// The player whose values are shown. It may go on for `time`, and is stopped after that.
    fn analyst(&self, _threads: usize, _: Duration) -> Result<Box<dyn Player<Self>>, SpecError> {
        player(self, "engine")
    }

    fn reviewer(_record: Record<Self>, _options: ReviewOptions) -> Result<Reviewer, Error> {
        Err(Error::unusable(format_args!("this is for othello and go, not {}", Self::NAME)))
    }
}
