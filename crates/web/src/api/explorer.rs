//! The opening explorer, over the server's archive or one that the page has sent.

use axum::Json;
use plywood_game::Side;
use plywood_othello_explorer::{ExploredMove, Filter, Results, Visit};
use plywood_registry::{GameText, NamedGame};
use serde::{Deserialize, Serialize};

use super::{Given, Shared, beside_the_server, replay_othello};
use crate::limits;
use crate::refusal::Refusal;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    game: GameText,
    archive: Option<String>,
    player: Option<String>,
    side: Option<Side>,
    years: Option<String>,
    /// How many games to list.
    #[serde(default)]
    count: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Explored {
    opening: Option<String>,
    book: Option<f64>,
    #[serde(flatten)]
    results: Results,
    moves: Vec<ExploredMove>,
    /// The latest games, turned to pass through the position.
    listed: Vec<Listed>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Listed {
    record: NamedGame,
    /// How many of its moves lead to the position.
    ply: usize,
}

pub(super) async fn explore(
    app: Shared,
    Given(question): Given<Question>,
) -> Result<Json<Explored>, Refusal> {
    let game = replay_othello(&question.game)?;
    let explorer = app.archives.explorer(question.archive.as_deref())?;
    let years = question.years.map(|text| text.parse()).transpose();
    let filter = Filter {
        player: question.player,
        side: question.side,
        years: years.map_err(Refusal::bad_request)?,
    };
    let count = question.count.min(limits::LISTED_GAMES);
    beside_the_server(move || {
        let found = explorer.explore(&game, &filter);
        let listed = |visit: &Visit| Listed {
            record: NamedGame::of_othello(&visit.record(), visit.game.info.clone()),
            ply: visit.ply,
        };
        Ok(Explored {
            opening: found.opening.map(str::to_owned),
            book: found.book,
            results: found.results,
            moves: found.moves,
            listed: found.visits.iter().take(count).map(listed).collect(),
        })
    })
    .await
}
