//! Ending a game whose result is no longer in doubt.

use std::sync::Arc;

use plywood_game::{Record, Side, Stop, Value};
use serde::{Deserialize, Serialize};

/// When a game is ended early. The default plays every game out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    /// With this many empty cells or fewer, the match's [`Solver`] gives the result.
    pub empties: Option<u32>,
    /// A side has won when both players put its lead at this many points or more.
    pub score: Option<f64>,
    /// The same for players who give a share of wins, from a half to 1.
    pub win_rate: Option<f64>,
    /// For how many moves in a row each player must think so.
    pub moves: u32,
}

/// Gives Black's margin with best play, once the game is near enough to its end for
/// [`Adjudication::empties`], and unless it is stopped.
pub type Solver<G> = Box<dyn FnMut(&Record<G>, &Stop) -> Option<f64> + Send>;

pub(crate) type SolverFactory<G> = Arc<dyn Fn() -> Solver<G> + Send + Sync>;

impl Default for Adjudication {
    fn default() -> Self {
        Self { empties: None, score: None, win_rate: None, moves: 3 }
    }
}

impl Adjudication {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if let Some(score) = self.score.filter(|score| !(score.is_finite() && *score > 0.0)) {
            Err(format!("the score that decides a game is above 0, not {score}"))
        } else if let Some(rate) = self.win_rate.filter(|rate| !(*rate > 0.5 && *rate <= 1.0)) {
            Err(format!("the win rate that decides a game is above 0.5 and at most 1, not {rate}"))
        } else if self.moves == 0 {
            Err("the players must agree on a result for at least 1 move".to_owned())
        } else {
            Ok(())
        }
    }

    /// Who has won, in the opinion of a `mover` that gave its move this `value`.
    fn winner(&self, mover: Side, value: Value) -> Option<Side> {
        let (lead, needed) = match value {
            // A proof is a win rate of 1.
            Value::Exact(margin) if self.win_rate.is_some() => (margin, f64::MIN_POSITIVE),
            Value::Exact(margin) | Value::Estimate(margin) => (margin, self.score?),
            Value::Heuristic(_) => return None,
            Value::WinRate(share) => (share - 0.5, self.win_rate? - 0.5),
        };
        (lead.abs() >= needed).then_some(if lead > 0.0 { mover } else { !mover })
    }
}

/// Follows one game for the moment at which it is decided.
#[derive(Default)]
pub(crate) struct Adjudicator {
    pub(crate) rules: Adjudication,
    /// Whom the last move's score favoured, and for how many moves each side has said the same.
    favourite: Option<Side>,
    agreeing: [u32; 2],
}

impl Adjudicator {
    /// Takes note of what `mover` thought of its move.
    pub(crate) fn hear(&mut self, mover: Side, value: Option<Value>) {
        let winner = value.and_then(|value| self.rules.winner(mover, value));
        if winner != self.favourite {
            self.favourite = winner;
            self.agreeing = [0; 2];
        }
        self.agreeing[mover.index()] += 1;
    }

    /// The side that both players have long enough held to be winning.
    pub(crate) fn agreed_winner(&self) -> Option<Side> {
        self.favourite.filter(|_| self.agreeing.iter().all(|&moves| moves >= self.rules.moves))
    }
}
