//! The review of a game of Othello.

use std::time::Duration;

use plywood_game::{Player, Record, Stop};
use plywood_othello::Othello;
use plywood_othello_engine::{self as engine, EngineOptions};
use plywood_othello_eval::Evaluation;
use plywood_players::{SpecError, player};

use crate::error::Error;
use crate::review::{Analysed, FOREIGN_MEASURE, Judgement, ReviewOptions, Reviewer};

/// An estimate can be ten discs out this near the end, where a proof takes a tenth of a second.
const SOLVED_EMPTIES: u32 = 20;

/// Room for a minute of search. Only the part that a search touches is ever paid for.
const ANALYSIS_HASH_MIB: usize = 64;

impl Analysed for Othello {
    fn analyst(&self, threads: usize, _: Duration) -> Result<Box<dyn Player<Self>>, SpecError> {
        player(self, &format!("engine:threads={threads},hash={ANALYSIS_HASH_MIB}"))
    }

    fn reviewer(record: Record<Othello>, options: ReviewOptions) -> Result<Reviewer, Error> {
        let ReviewOptions { depth, playouts: None, .. } = options else {
            return Err(Error::unusable(FOREIGN_MEASURE));
        };
        let max = EngineOptions::MAX_DEPTH;
        if let Some(depth) = depth.filter(|depth| !(1..=max).contains(depth)) {
            return Err(Error::Unusable(format!("depth is 1 to {max}, not {depth}")));
        }
        // From its usual depth up, the engine solves that many by itself.
        let exact = depth.filter(|&it| it < EngineOptions::DEFAULT_DEPTH).map(|_| SOLVED_EMPTIES);
        let options = EngineOptions { depth, exact, ..EngineOptions::default() };
        // Made by the thread that searches, since it may have to load the network.
        let mut reviewer = None;
        Ok(Box::new(move |index, stop: &Stop| {
            let new = || engine::Reviewer::new(Evaluation::default(), options);
            let review = reviewer.get_or_insert_with(new).judge(&record, index, stop)?;
            let (value, result) = (review.best_value - review.loss, |it: f64| it.partial_cmp(&0.0));
            Some(Judgement {
                number: index + 1,
                side: review.side,
                mv: review.played.to_string(),
                value,
                best: review.best.to_string(),
                loss: review.loss,
                exact: review.is_exact,
                turns: review.is_exact && result(value) != result(review.best_value),
                win_rate: None,
            })
        }))
    }
}
