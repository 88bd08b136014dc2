//! A player's move, and the analysis of a position.

use std::time::Duration;

use axum::Json;
use plywood_players::Scope;
use plywood_registry::{AnyRecord, GameText, ValuedMove};
use serde::{Deserialize, Serialize};

use super::{App, Given, Shared, replay};
use crate::limits;
use crate::refusal::Refusal;
use crate::searches::Findings;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MoveQuestion {
    game: GameText,
    player: String,
    seed: Option<u64>,
    seconds: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice {
    /// None if the player resigns.
    #[serde(rename = "move")]
    mv: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AnalysisQuestion {
    game: GameText,
    seconds: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Analysis {
    candidates: Vec<ValuedMove>,
}

pub(super) async fn choose(
    app: Shared,
    Given(question): Given<MoveQuestion>,
) -> Result<Json<Choice>, Refusal> {
    let record = replay_unfinished(&question.game)?;
    let seed = question.seed.unwrap_or(app.seed);
    let choice = app.searches.answer(search_time(question.seconds)?, move |stop| {
        // The scope is what keeps a request from naming a file or a program.
        let scope = Scope::built_in().against_a_person();
        let mv = record.choose(&question.player, scope, seed, stop)?;
        Ok(Choice { mv })
    });
    choice.await.map(Json)
}

pub(super) async fn analyze(
    app: Shared,
    Given(question): Given<AnalysisQuestion>,
) -> Result<Findings<Analysis>, Refusal> {
    let record = replay_unfinished(&question.game)?;
    let App { threads, seed, .. } = **app;
    let findings = app.searches.start(search_time(question.seconds)?, move |stop, send| {
        let report = &mut |candidates| send(Analysis { candidates });
        record.analyze(threads, limits::SEARCH_TIME, seed, stop, report).map_err(Refusal::failed)
    });
    findings.await
}

/// A finished game is refused here, before it waits for a place or its answer begins.
fn replay_unfinished(game: &GameText) -> Result<Box<dyn AnyRecord>, Refusal> {
    let record = replay(game)?;
    if record.is_over() { Err(Refusal::bad_request("the game is over")) } else { Ok(record) }
}

fn search_time(seconds: Option<f64>) -> Result<Duration, Refusal> {
    let most = limits::SEARCH_TIME.as_secs_f64();
    match seconds.unwrap_or(most) {
        seconds if seconds > 0.0 && seconds <= most => Ok(Duration::from_secs_f64(seconds)),
        other => Err(Refusal::bad_request(format_args!(
            "seconds is above 0 and at most {most}, not {other:?}"
        ))),
    }
}
