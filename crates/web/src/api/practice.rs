//! Positions of Othello to practise on.

use axum::Json;
use plywood_game::{Side, Stop};
use plywood_othello::records::Info;
use plywood_othello_explorer::practice::{self, Exercise, MAX_EMPTIES};
use plywood_registry::{GameText, NamedGame};
use serde::{Deserialize, Serialize};

use super::{Given, Shared, replay_othello};
use crate::limits;
use crate::refusal::{Code, Refusal};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Question {
    Opening { seed: u64 },
    Endgame { seed: u64, empties: u32, archive: Option<String> },
    Mistake { seed: u64, empties: u32, games: Vec<OwnGame> },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwnGame {
    game: GameText,
    side: Side,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Practice {
    /// The game up to the position.
    record: NamedGame,
    /// The final margin that the side to move can reach, in an endgame.
    score: Option<i32>,
}

pub(super) async fn practice(
    app: Shared,
    Given(question): Given<Question>,
) -> Result<Json<Practice>, Refusal> {
    match question {
        Question::Opening { seed } => {
            let record = NamedGame::of_othello(&practice::opening(seed), Info::default());
            Ok(Json(Practice { record, score: None }))
        }
        Question::Endgame { seed, empties, archive } => {
            let archive = app.archives.explorer(archive.as_deref())?.archive;
            let find = move |stop: &Stop| practice::endgame(&archive, empties, seed, stop);
            exercise(&app, empties, find, "no game has a choice that matters with").await
        }
        Question::Mistake { seed, empties, games } => {
            let replayed = |own: &OwnGame| Ok((replay_othello(&own.game)?, own.side));
            let games = games.iter().map(replayed).collect::<Result<Vec<_>, Refusal>>()?;
            let find = move |stop: &Stop| practice::mistake(&games, empties, seed, stop);
            exercise(&app, empties, find, "your games have no mistake within the last").await
        }
    }
}

async fn exercise(
    app: &Shared,
    empties: u32,
    find: impl FnOnce(&Stop) -> Option<Exercise> + Send + 'static,
    failure: &'static str,
) -> Result<Json<Practice>, Refusal> {
    if !(2..=MAX_EMPTIES).contains(&empties) {
        return Err(Refusal::bad_request(format_args!(
            "empties are 2 to {MAX_EMPTIES}, not {empties}"
        )));
    }
    let found = app.searches.answer(limits::SEARCH_TIME, move |stop| {
        let none = || Refusal::new(Code::NotFound, format!("{failure} {empties} empty squares"));
        let Exercise { game, info, score, .. } = find(stop).ok_or_else(none)?;
        Ok(Practice { record: NamedGame::of_othello(&game, info), score: Some(score) })
    });
    found.await.map(Json)
}
