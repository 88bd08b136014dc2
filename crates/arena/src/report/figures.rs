use std::fmt;

use serde::Serialize;

use super::{UNDEFINED, estimate, percent, signed};
use crate::{Hypothesis, Outcomes, Sprt, Standings, Tally};

/// All that some [`Outcomes`] say about a player. It is shown as a line or two of text.
///
/// A figure that is undefined is `None`, never NaN. An error is half a 95% interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figures {
    /// Its share of the points, from 0 to 1.
    pub score: Option<f64>,
    /// Its Elo over its opponents.
    pub elo: Option<f64>,
    /// The error of that.
    pub elo_error: Option<f64>,
    /// After a sweep, what its Elo is above if it won, or below if it lost.
    pub elo_bound: Option<f64>,
    /// Its normalized Elo.
    pub normalized_elo: Option<f64>,
    /// The error of that.
    pub normalized_elo_error: Option<f64>,
    /// The likelihood that it is the stronger, from 0 to 1.
    pub los: Option<f64>,
    /// The test's log-likelihood ratio.
    pub llr: Option<f64>,
    /// The test's verdict.
    pub verdict: Option<Hypothesis>,
    #[serde(skip)]
    test: Option<Sprt>,
    /// Whether no more games will come.
    #[serde(skip)]
    has_ended: bool,
}

impl Figures {
    /// The figures of `outcomes`, and of `test` on them.
    pub fn new(outcomes: &Outcomes, test: Option<Sprt>) -> Self {
        let llr = test.and_then(|test| test.llr(outcomes));
        Self {
            score: outcomes.score(),
            elo: outcomes.elo(),
            elo_error: outcomes.elo_error(),
            elo_bound: outcomes.elo_bound(),
            normalized_elo: outcomes.normalized_elo(),
            normalized_elo_error: outcomes.normalized_elo_error(),
            los: outcomes.los(),
            llr,
            verdict: test.zip(llr).and_then(|(test, llr)| test.verdict(llr)),
            test,
            has_ended: false,
        }
    }

    /// The figures of some games. Their score and Elo are those of all, but how sure they are comes
    /// from the distinct pairs alone.
    pub fn of_tally(tally: &Tally) -> Self {
        Self {
            score: (tally.games() > 0).then(|| tally.score()),
            elo: tally.elo(),
            normalized_elo: tally.all_pairs().normalized_elo(),
            ..Self::new(&tally.outcomes(), None)
        }
    }

    /// The Elo with its error, or the bound that a sweep gives.
    pub fn elo_text(&self) -> String {
        match self.elo_bound.filter(|_| self.elo.is_none()) {
            Some(bound) if self.score > Some(0.5) => format!("> {}", signed(bound, 1)),
            Some(bound) => format!("< {}", signed(bound, 1)),
            None => estimate(self.elo, self.elo_error),
        }
    }

    /// The first player's figures in a match, whose test ended at its first verdict.
    pub(super) fn of(standings: &Standings) -> Self {
        Self {
            test: standings.settings().sprt,
            llr: standings.llr(),
            verdict: standings.verdict,
            has_ended: standings.is_finished(),
            ..Self::of_tally(&standings.total(0))
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let elo = self.elo_text();
        let normalized = estimate(self.normalized_elo, self.normalized_elo_error);
        let los = self.los.map_or(UNDEFINED.to_owned(), percent);
        write!(f, "Elo {elo}, normalized Elo {normalized}, LOS {los}")?;
        let Some(test) = self.test else { return Ok(()) };
        let ((lower, upper), llr) = (test.llr_bounds(), self.llr.unwrap_or(0.0));
        write!(f, "\nSPRT {test}: LLR {llr:.2} ({lower:.2}, {upper:.2}), ")?;
        f.write_str(match self.verdict {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None if self.has_ended => "ended with no verdict",
            None => "no verdict yet",
        })
    }
}
