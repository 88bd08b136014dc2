//! The review of a game of Go.

use std::time::Duration;

use plywood_game::{Notation, Player, Record, Stop};
use plywood_go::Go;
use plywood_go_engine::Review;
use plywood_players::{SpecError, player};

use crate::error::Error;
use crate::review::{Analysed, FOREIGN_MEASURE, Judgement, ReviewOptions, Reviewer};

/// More than one position has time for.
const MAX_PLAYOUTS: u64 = 10_000_000;

impl Analysed for Go {
    fn analyst(&self, threads: usize, time: Duration) -> Result<Box<dyn Player<Self>>, SpecError> {
        player(self, &format!("engine:threads={threads},time={}", time.as_secs_f64()))
    }

    fn reviewer(record: Record<Go>, options: ReviewOptions) -> Result<Reviewer, Error> {
        let ReviewOptions { depth: None, playouts, seed } = options else {
            return Err(Error::unusable(FOREIGN_MEASURE));
        };
        if let Some(playouts) = playouts.filter(|it| !(1..=MAX_PLAYOUTS).contains(it)) {
            return Err(Error::Unusable(format!(
                "playouts are 1 to {MAX_PLAYOUTS}, not {playouts}"
            )));
        }
        let review = Review::new(record.moves().len(), playouts, seed);
        Ok(Box::new(move |index, stop: &Stop| {
            let (mv, side) = (*record.moves().get(index)?, record.first_mover().after(index));
            let verdict = review.judge(index, (side, mv), |plies| record.after(plies), stop)?;
            Some(Judgement {
                number: index + 1,
                side,
                mv: record.game().write_move(mv),
                value: verdict.score,
                best: record.game().write_move(verdict.best),
                loss: (10.0 * verdict.score_loss).round() / 10.0,
                exact: false,
                turns: verdict.win_rate_loss >= 0.5,
                win_rate: Some(verdict.win_rate),
            })
        }))
    }
}
