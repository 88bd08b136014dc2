//! What was lost at each move of a game of Othello or Go.

use plywood_game::{Notation, Record, Side, Stop, substream};
use plywood_go::Go;
use plywood_go_engine::Appraisal;
use plywood_othello::Othello;
use plywood_othello_engine::{EngineOptions, Reviewer};
use plywood_othello_eval::Evaluation;
use plywood_registry::GameText;
use serde::{Deserialize, Serialize};

use super::{App, Given, Shared, check_range, replay};
use crate::limits;
use crate::refusal::{Code, Refusal};
use crate::searches::Findings;

/// An estimate can be ten discs out this near the end, where a proof takes a tenth of a second.
const SOLVED_EMPTIES: u32 = 20;

/// More than one position has time for.
const MAX_PLAYOUTS: u64 = 10_000_000;
const USUAL_PLAYOUTS: u64 = 3000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    game: GameText,
    /// For Othello.
    depth: Option<u32>,
    /// For Go.
    playouts: Option<u64>,
    /// How many of the first moves to leave out.
    #[serde(default)]
    skip: usize,
}

/// One move beside the best. Values are in discs or points, for the side that moved.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Judgement {
    /// From 1, passes included.
    number: usize,
    side: Side,
    #[serde(rename = "move")]
    mv: String,
    value: f64,
    best: String,
    loss: f64,
    exact: bool,
    /// After the move, in Go.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    win_rate: Option<f64>,
}

pub(super) async fn review(
    app: Shared,
    Given(Question { game, depth, playouts, skip }): Given<Question>,
) -> Result<Findings<Judgement>, Refusal> {
    let record = replay(&game)?;
    match (record.downcast_ref::<Othello>().cloned(), record.downcast_ref::<Go>().cloned()) {
        (Some(record), _) if playouts.is_none() => review_othello(&app, record, depth, skip).await,
        (_, Some(record)) if depth.is_none() => review_go(&app, record, playouts, skip).await,
        (None, None) => {
            Err(Refusal::bad_request(format_args!("this is for othello and go, not {}", game.name)))
        }
        _ => Err(Refusal::bad_request("depth is for othello, and playouts are for go")),
    }
}

async fn review_go(
    app: &App,
    mut record: Record<Go>,
    playouts: Option<u64>,
    skip: usize,
) -> Result<Findings<Judgement>, Refusal> {
    let playouts = playouts.unwrap_or(USUAL_PLAYOUTS);
    check_range("playouts are", playouts, 1..=MAX_PLAYOUTS)?;
    let options = plywood_go_engine::EngineOptions {
        playouts: Some(playouts),
        ..plywood_go_engine::EngineOptions::default()
    };
    let seed = app.seed;
    let findings = app.searches.start(limits::SEARCH_TIME, move |stop, send| {
        let appraise = |record: &Record<Go>| {
            let seed = substream(seed, record.moves().len() as u64);
            let appraisal = Appraisal::new(record, options, seed, stop);
            if stop.is_requested() { Err(out_of_time()) } else { Ok(appraisal) }
        };
        let mut after = appraise(&record)?;
        while record.moves().len() > skip
            && let Some(mv) = record.undo()
        {
            let before = appraise(&record)?;
            let verdict = before.judge(record.mover(), mv, &after);
            send(Judgement {
                number: record.moves().len() + 1,
                side: record.mover(),
                mv: record.game().write_move(mv),
                value: verdict.score,
                best: record.game().write_move(verdict.best),
                loss: (10.0 * verdict.score_loss).round() / 10.0,
                exact: false,
                win_rate: Some(verdict.win_rate),
            });
            after = before;
        }
        Ok(())
    });
    findings.await
}

async fn review_othello(
    app: &App,
    record: Record<Othello>,
    depth: Option<u32>,
    skip: usize,
) -> Result<Findings<Judgement>, Refusal> {
    if let Some(depth) = depth {
        check_range("depth is", depth, 1..=EngineOptions::MAX_DEPTH)?;
    }
    let findings = app.searches.start(limits::SEARCH_TIME, move |stop, send| {
        // From its usual depth up, the engine solves that many by itself.
        let is_shallow = depth.is_some_and(|depth| depth < EngineOptions::DEFAULT_DEPTH);
        let exact = is_shallow.then_some(SOLVED_EMPTIES);
        let options = EngineOptions { depth, exact, ..EngineOptions::default() };
        let mut reviewer = Reviewer::new(Evaluation::default(), options);
        // Backwards, since the end of a game is the quickest to judge.
        (skip..record.moves().len())
            .rev()
            .try_for_each(|index| judge(&mut reviewer, &record, index, stop).map(send))
    });
    findings.await
}

fn judge(
    reviewer: &mut Reviewer,
    record: &Record<Othello>,
    index: usize,
    stop: &Stop,
) -> Result<Judgement, Refusal> {
    let verdict = reviewer.judge(record, index, stop).ok_or_else(out_of_time)?;
    Ok(Judgement {
        number: index + 1,
        side: verdict.side,
        mv: verdict.played.to_string(),
        value: verdict.best_value - verdict.loss,
        best: verdict.best.to_string(),
        loss: verdict.loss,
        exact: verdict.is_exact,
        win_rate: None,
    })
}

fn out_of_time() -> Refusal {
    let most = limits::SEARCH_TIME.as_secs();
    Refusal::new(Code::OutOfTime, format!("the review reached its limit of {most} seconds"))
}
