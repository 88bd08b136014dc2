//! The review of a game of Go.

use plywood_game::{Notation, Record, Stop, substream};
use plywood_go::Go;
use plywood_go_engine::{Appraisal, EngineOptions};

use crate::error::Error;
use crate::review::{Judgement, ReviewOptions, Reviewer};

/// More than one position has time for.
const MAX_PLAYOUTS: u64 = 10_000_000;
const DEFAULT_PLAYOUTS: u64 = 3000;

pub(super) fn reviewer(record: Record<Go>, options: ReviewOptions) -> Result<Reviewer, Error> {
    let ReviewOptions { depth: None, playouts, seed } = options else {
        return Err(Error::unusable("depth is for othello, and playouts are for go"));
    };
    let playouts = playouts.unwrap_or(DEFAULT_PLAYOUTS);
    if !(1..=MAX_PLAYOUTS).contains(&playouts) {
        return Err(Error::Unusable(format!("playouts are 1 to {MAX_PLAYOUTS}, not {playouts}")));
    }
    let options = EngineOptions { playouts: Some(playouts), ..EngineOptions::default() };
    let mut appraisals = vec![None; record.states().len()];
    Ok(Box::new(move |index, stop: &Stop| {
        let (mv, side) = (*record.moves().get(index)?, record.first_mover().after(index));
        let mut appraise = |plies: usize| {
            if appraisals[plies].is_none() {
                let mut so_far = record.clone();
                so_far.truncate(plies);
                let appraisal =
                    Appraisal::new(&so_far, options, substream(seed, plies as u64), stop);
                appraisals[plies] = Some(appraisal).filter(|_| !stop.is_requested());
            }
            appraisals[plies]
        };
        let verdict = appraise(index)?.judge(side, mv, &appraise(index + 1)?);
        Some(Judgement {
            number: index + 1,
            side,
            mv: record.game().write_move(mv),
            value: verdict.score,
            best: record.game().write_move(verdict.best),
            loss: (10.0 * verdict.score_loss).round() / 10.0,
            exact: false,
            win_rate: Some(verdict.win_rate),
        })
    }))
}
